use crate::random_point;
use springald_math::geometry::raycast_sphere;
use springald_math::{Real, Rng, SVector, Vector2, Vector3};

fn cast(start: [f64; 2], end: [f64; 2]) -> Option<f64> {
    raycast_sphere(start, end, [0.0, 0.0], 5.0).map(|hit| hit.fraction)
}

#[test]
fn the_hit_has_the_point_and_normal_of_a_3_4_5_triangle() {
    let hit = raycast_sphere([-7.0, 5.0], [9.0, 5.0], [1.0, 2.0], 5.0).unwrap();
    assert_eq!(hit.fraction, 0.25);
    assert_eq!((hit.point, hit.normal), (Vector2::new(-3.0, 5.0), Vector2::new(-0.8, 0.6)));
}

#[test]
fn inside_behind_short_still_and_empty_miss() {
    assert_eq!(cast([1.0, 0.0], [9.0, 0.0]), None);
    assert_eq!(cast([6.0, 0.0], [9.0, 0.0]), None);
    assert_eq!(cast([9.0, 0.0], [5.001, 0.0]), None);
    assert_eq!(cast([5.0, 0.0], [5.0, 0.0]), None);
    for radius in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(raycast_sphere([-9.0, 0.0], [9.0, 0.0], [0.0, 0.0], radius), None);
    }
}

#[test]
fn the_surface_is_hit_heading_in_arriving_or_on_a_tangent() {
    assert_eq!(cast([3.0, 4.0], [-30.0, -40.0]), Some(0.0));
    assert_eq!(cast([6.0, 8.0], [3.0, 4.0]), Some(1.0));
    assert_eq!(cast([-1.0, 7.0], [15.0, -5.0]), Some(0.25));
    assert_eq!(cast([3.0, 4.0], [6.0, 8.0]), None);
    assert_eq!(cast([3.0, 4.0], [7.0, 1.0]), None);
}

fn no_gap<T: Real, const D: usize>() {
    let mut rng = Rng::new(4);
    for _ in 0..30_000 {
        let center: SVector<T, D> = random_point(&mut rng, 100.0);
        let radius = T::of(rng.between(0.05, 3.0));
        let rim = center + random_point::<T, D>(&mut rng, 1.0).normalize() * radius;
        let step = (rim - center + random_point(&mut rng, radius.as_f64() * 0.5)) * T::of(9.0);
        let first = raycast_sphere(rim + step, rim, center, radius);
        assert!(first.is_some() || (rim - center).norm_squared() > radius * radius);
        assert!(first.or(raycast_sphere(rim, rim - step, center, radius)).is_some());
    }
}

#[test]
fn a_round_that_pauses_on_the_rim_never_passes_through() {
    no_gap::<f32, 2>();
    no_gap::<f32, 3>();
    no_gap::<f64, 2>();
    no_gap::<f64, 3>();
}

#[test]
fn a_small_distant_ball_keeps_its_edge_and_its_normal() {
    let near =
        |aside: f32| raycast_sphere([-5000.0, aside, 0.0], [5000.0, aside, 0.0], [0.0; 3], 0.005);
    assert!((near(0.003).unwrap().normal - Vector3::new(-0.8, 0.6, 0.0)).norm() < 1e-6);
    assert!(near(0.00499).is_some() && near(0.00501).is_none());
    let far = |aside: f64| raycast_sphere([-1e12, aside], [1e12, aside], [0.0; 2], 0.005);
    assert!((far(0.003).unwrap().normal - Vector2::new(-0.8, 0.6)).norm() < 1e-12);
    assert!(far(0.00499).is_some() && far(0.00501).is_none());
}

#[test]
fn the_answer_is_the_same_at_every_scale() {
    for scale in [1e-300, 1e-160, 1e-60, 1e60, 1e160, 1.9e307] {
        let start = [-8.0 * scale, 3.0 * scale];
        let end = [8.0 * scale, 3.0 * scale];
        let hit = raycast_sphere(start, end, [0.0; 2], 5.0 * scale).unwrap();
        assert!((hit.fraction - 0.25_f64).abs() < 1e-14, "{scale}");
        assert!((hit.normal - Vector2::new(-0.8, 0.6)).norm() < 1e-14, "{scale}");
    }
}

#[test]
fn agrees_with_bisection_in_three_dimensions() {
    let mut rng = Rng::new(5);
    let mut hits = 0;
    for _ in 0..10_000 {
        let [start, end, center]: [Vector3<f64>; 3] = [(); 3].map(|()| random_point(&mut rng, 4.0));
        let inside = |t: f64| (start.lerp(&end, t) - center).norm() < 2.0;
        let nearest = (center - start).dot(&(end - start)) / (end - start).norm_squared();
        let mut low = 0.0;
        let mut high = nearest.clamp(0.0, 1.0);
        let hit = raycast_sphere(start, end, center, 2.0);
        assert_eq!(hit.is_some(), !inside(low) && inside(high));
        let Some(hit) = hit else { continue };
        for _ in 0..60 {
            let middle = (low + high) / 2.0;
            *(if inside(middle) { &mut high } else { &mut low }) = middle;
        }
        assert!((hit.fraction - low).abs() < 1e-10);
        assert!((center + hit.normal * 2.0 - hit.point).norm() < 1e-10);
        hits += 1;
    }
    assert!(hits > 1000);
}
