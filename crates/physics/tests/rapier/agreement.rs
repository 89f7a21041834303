//! Random questions, put to two worlds that should answer alike. `springald-bevy` puts them to avian's colliders too.

use springald_physics::math::{Rng, SVector};
use springald_physics::world::{Cast, Hit, Probe, World};

/// The two worlds round their poses and corners to `f32` differently, and a grazing hit magnifies that.
const TOLERANCE: f32 = 2e-4;

pub(crate) fn point<const D: usize>(rng: &mut Rng, reach: f32) -> SVector<f32, D> {
    SVector::from_fn(|_, _| rng.between(-reach, reach))
}

#[track_caller]
fn assert_same_hit<const D: usize>(cast: &Cast<D>, ours: &Hit<D>, expected: &Hit<D>) {
    let along = (cast.end - cast.start)
        .try_normalize(0.0)
        .map_or(1.0, |motion| motion.dot(&ours.normal).abs());
    let alike = (ours.distance - expected.distance).abs() * along < TOLERANCE
        && (ours.depth - expected.depth).abs() < TOLERANCE
        && (ours.normal - expected.normal).norm() < 50.0 * TOLERANCE
        && (ours.point - expected.point).dot(&ours.normal).abs() < 50.0 * TOLERANCE
        && (!cast.is_ray() || ours.from_behind == expected.from_behind);
    assert!(alike, "{cast:?}\n{ours:?}\n{expected:?}");
}

/// Both worlds hold the same shapes, within a few metres of the origin.
#[track_caller]
pub(crate) fn assert_agree<const D: usize>(ours: &impl World<D>, expected: &impl World<D>) {
    let mut rng = Rng::new(4);
    let mut hits = 0;
    let mut overlaps = 0;
    let mut all = Vec::new();
    let mut all_expected = Vec::new();
    for round in 0..crate::QUESTIONS {
        let start = point(&mut rng, if round % 7 == 0 { 900.0 } else { 4.0 });
        let end = point(&mut rng, 3.0);
        let cast = match round % 4 {
            0 => Cast::ray(start, end),
            1 => Cast::ray(start, end).with_exits(),
            2 => Cast::sphere(start, end, rng.between(0.01, 1.0)),
            _ => Cast::capsule(start, end, rng.between(0.01, 1.0), point(&mut rng, 0.6)),
        };
        let probe = Probe::capsule(start, 2000.0, cast.half_axis);
        let near = ours.closest(&probe).unwrap();
        let near_expected = expected.closest(&probe).unwrap();
        if near_expected.distance < 0.0 && round % 4 == 3 {
            // A pierced shape has many ways out. Ours may not be the shortest, but must be enough.
            assert!(
                near.distance <= near_expected.distance + TOLERANCE,
                "{near:?}\n{near_expected:?}"
            );
            continue;
        }
        // Each distance is itself rounded, which counts from a kilometre away.
        let rounding = 2.0 * f32::EPSILON * near.distance.abs();
        assert!(
            (near.distance - near_expected.distance).abs() < TOLERANCE + rounding,
            "{probe:?}\n{near:?}\n{near_expected:?}"
        );

        let first = ours.cast(&cast);
        let first_expected = expected.cast(&cast);
        assert_eq!(
            first.is_some(),
            first_expected.is_some(),
            "{cast:?}\n{first:?}\n{first_expected:?}"
        );
        assert_eq!(ours.is_blocked(&cast), first.is_some());
        if let Some((first, first_expected)) = first.zip(first_expected) {
            assert_same_hit(&cast, &first, &first_expected);
            hits += 1;
            overlaps += usize::from(first.depth > 0.0);
        }
        ours.cast_all(&cast, &mut all);
        expected.cast_all(&cast, &mut all_expected);
        assert_eq!(all.len(), all_expected.len(), "{cast:?}\n{all:?}\n{all_expected:?}");
        all.iter()
            .zip(&all_expected)
            .for_each(|(hit, expected)| assert_same_hit(&cast, hit, expected));

        let probe = Probe::capsule(start, cast.radius, cast.half_axis);
        let mut contacts = Vec::new();
        let mut contacts_expected = Vec::new();
        ours.overlap(&probe, &mut contacts);
        expected.overlap(&probe, &mut contacts_expected);
        assert_eq!(contacts.len(), contacts_expected.len(), "{probe:?}");
        assert!(
            contacts.is_sorted_by_key(|contact| (contact.surface.object, contact.surface.part))
        );
    }
    assert!(hits > crate::QUESTIONS / 15 && overlaps > 3, "{hits} hits, {overlaps} from overlap");
    assert_batch_is_as_alone(ours);
}

/// Many of the casts are wholly outside the box round the shapes, or reach into it only by their breadth.
#[track_caller]
fn assert_batch_is_as_alone<const D: usize>(world: &impl World<D>) {
    let rng = &mut Rng::new(5);
    let casts = (0..crate::QUESTIONS).map(|round| {
        let start = point(rng, 4.0);
        let end = start + point(rng, 1.5);
        match round % 3 {
            0 => Cast::ray(start, end),
            1 => Cast::sphere(start, end, rng.between(0.01, 2.0)),
            _ => Cast::capsule(start, end, 0.1, point(rng, 2.0)),
        }
    });
    let casts: Vec<_> = casts.collect();
    let mut hits = Vec::new();
    world.cast_batch(&casts, &mut hits);
    assert_eq!(hits, casts.iter().map(|cast| world.cast(cast)).collect::<Vec<_>>());
    assert!(hits.iter().any(Option::is_some));
}
