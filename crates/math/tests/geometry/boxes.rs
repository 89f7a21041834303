use crate::random_point;
use springald_math::geometry::{raycast_box, swept_intersects};
use springald_math::{Aabb, Rng, Vector3};

fn cast(start: [f64; 2], end: [f64; 2]) -> Option<(f64, [f64; 2])> {
    let hit = raycast_box(start, end, &Aabb::new([0.0, 0.0], [4.0, 2.0]))?;
    Some((hit.fraction, hit.normal.into()))
}

#[test]
fn each_face_has_its_outward_normal() {
    assert_eq!(cast([-2.0, 1.0], [6.0, 1.0]), Some((0.25, [-1.0, 0.0])));
    assert_eq!(cast([6.0, 1.0], [2.0, 1.0]), Some((0.5, [1.0, 0.0])));
    assert_eq!(cast([1.0, -3.0], [2.0, 1.0]), Some((0.75, [0.0, -1.0])));
    assert_eq!(cast([1.0, 3.0], [1.0, -5.0]), Some((0.125, [0.0, 1.0])));
}

#[test]
fn inside_behind_short_and_still_segments_miss() {
    assert_eq!(cast([1.0, 1.0], [9.0, 1.0]), None);
    assert_eq!(cast([5.0, 1.0], [9.0, 1.0]), None);
    assert_eq!(cast([-5.0, 1.0], [-0.001, 1.0]), None);
    assert_eq!(cast([0.0, 1.0], [0.0, 1.0]), None);
}

#[test]
fn the_surface_is_hit_heading_in_or_arriving_but_not_leaving() {
    assert_eq!(cast([0.0, 1.0], [1.0, 1.0]), Some((0.0, [-1.0, 0.0])));
    assert_eq!(cast([-1.0, 1.0], [0.0, 1.0]), Some((1.0, [-1.0, 0.0])));
    assert_eq!(cast([0.0, 1.0], [-1.0, 1.0]), None);
    assert_eq!(cast([0.0, 2.0], [1.0, 3.0]), None);
}

#[test]
fn grazes_hit_and_a_corner_takes_the_x_face() {
    assert_eq!(cast([-1.0, 1.0], [1.0, 3.0]), Some((0.5, [-1.0, 0.0])));
    assert_eq!(cast([-2.0, 2.0], [6.0, 2.0]), Some((0.25, [-1.0, 0.0])));
    assert_eq!(cast([-1.0, -1.0], [1.0, 1.0]), Some((0.5, [-1.0, 0.0])));
}

#[test]
fn a_flat_box_blocks_but_an_inverted_or_nan_one_does_not() {
    let through = |min, max| raycast_box([0.0, 0.0], [4.0, 0.0], &Aabb::new(min, max));
    assert_eq!(through([1.0, -1.0], [1.0, 1.0]).unwrap().fraction, 0.25);
    assert_eq!(through([2.0, -1.0], [1.0, 1.0]), None);
    assert_eq!(through([1.0, f64::NAN], [2.0, 1.0]), None);
}

#[test]
fn a_segment_longer_than_the_largest_number_still_hits() {
    let wall = Aabb::new([0.0, -1.0], [1.0, 1.0]);
    assert_eq!(raycast_box([-f32::MAX, 0.0], [f32::MAX, 0.0], &wall).unwrap().fraction, 0.5);
}

#[test]
fn agrees_with_testing_each_face_in_three_dimensions() {
    let mut rng = Rng::new(1);
    let mut hits = 0;
    for _ in 0..20_000 {
        let [a, b, start, end]: [Vector3<f64>; 4] =
            [3.0, 3.0, 4.0, 4.0].map(|reach| random_point(&mut rng, reach));
        let bounds = Aabb::from_corners(a, b);
        let faces = (0..3).flat_map(|axis| [(axis, a[axis]), (axis, b[axis])]);
        let expected = faces
            .map(|(axis, plane)| (plane - start[axis]) / (end[axis] - start[axis]))
            .filter(|t| (0.0..=1.0).contains(t) && !bounds.contains(start))
            .filter(|&t| bounds.grow([1e-12; 3]).contains(start.lerp(&end, t)))
            .min_by(f64::total_cmp);
        let hit = raycast_box(start, end, &bounds);
        assert_eq!(hit.map(|hit| hit.fraction), expected);
        if let Some(hit) = hit {
            assert!((hit.point - start.lerp(&end, hit.fraction)).norm() < 1e-12);
            hits += 1;
        }
    }
    assert!(hits > 1000);
}

#[test]
fn a_step_that_ends_on_a_face_always_hits() {
    let mut rng = Rng::new(2);
    for _ in 0..20_000 {
        let face = rng.between(4000.0_f32, 5000.0);
        let wall = Aabb::new([face, -9.0], [face + 0.01, 9.0]);
        let start = random_point(&mut rng, 3000.0);
        let end = [face, rng.between(-9.0, 9.0)];
        assert!(raycast_box(start, end, &wall).is_some());
    }
}

#[test]
fn a_swept_box_counts_the_start_the_end_between_and_touching() {
    let round = Aabb::new([0.0, 0.0], [1.0, 1.0]);
    let wall = Aabb::new([5.0, 0.0], [6.0, 3.0]);
    assert!(swept_intersects(&round, [20.0, 0.0], &wall));
    assert!(swept_intersects(&round, [4.0, 0.0], &wall));
    assert!(swept_intersects(&round, [8.0, -2.0], &wall));
    assert!(swept_intersects(&wall, [-20.0, 0.0], &round));
    assert!(swept_intersects(&round, [-3.0, 0.0], &round));
    assert!(!swept_intersects(&round, [3.999, 0.0], &wall));
    assert!(!swept_intersects(&round, [8.0, -2.001], &wall));
    assert!(!swept_intersects(&round, [-20.0, 0.0], &wall));
    assert!(!swept_intersects(&round, [f64::INFINITY, 0.0], &wall));
    assert!(swept_intersects(&round, [0.0, 0.0], &Aabb::new([1.0, 1.0], [2.0, 2.0])));
    assert!(!swept_intersects(&round, [0.0, 0.0], &wall));
}

#[test]
fn a_swept_box_agrees_with_stepping_it_along() {
    // Whole coordinates up to 6 meet only at multiples of 1/60 of the way, so sixty steps see every touch.
    let mut rng = Rng::new(3);
    let mut touches = 0;
    let mut point = || [(); 2].map(|()| rng.int(-6, 6) as f64 * 60.0);
    for _ in 0..5000 {
        let [moving, target] = [(); 2].map(|()| Aabb::from_corners(point(), point()));
        let displacement = springald_math::Vector2::from(point());
        let expected = (0..=60).any(|step| {
            let shift = displacement / 60.0 * f64::from(step);
            Aabb::new(moving.min + shift, moving.max + shift).touches(&target)
        });
        assert_eq!(swept_intersects(&moving, displacement, &target), expected);
        touches += usize::from(expected);
    }
    assert!((1000..4500).contains(&touches));
}
