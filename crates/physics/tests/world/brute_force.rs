//! Random queries on random worlds, at the origin and 5 km from it, against the oracle.

use crate::oracle::{first_within, gap};
use crate::scenery::{Scenery, in_space, in_the_plane, scatter};
use springald_physics::math::{Aabb, Rng};
use springald_physics::world::{Cast, Layers, Probe, World};

/// What the oracle resolves, and what `f32` rotations leave uncertain, in metres.
const MARGIN: f64 = 2e-6;

/// Runs `$check` on eight worlds of each dimension, and requires it to have counted `$least` telling cases.
macro_rules! on_all_scenery {
    ($check:ident, $least:expr) => {
        let mut flat = 0;
        let mut solid = 0;
        for seed in 0..8 {
            let rng = &mut Rng::new(seed);
            let offset = if seed % 2 == 0 { 0.0 } else { 5000.0 };
            let scenery = in_the_plane(rng, offset);
            flat += $check(&scenery, &scenery.world, rng);
            let scenery = in_space(rng, offset);
            solid += $check(&scenery, &scenery.world, rng);
        }
        assert!(flat >= $least && solid >= $least, "only {flat} and {solid} telling cases");
    };
}

fn random_cast<const D: usize>(scenery: &Scenery<D>, rng: &mut Rng) -> Cast<D> {
    let start = scenery.spot(rng);
    let end = scenery.spot(rng);
    let radius = rng.between(0.02, 0.6);
    match rng.int(0, 5) {
        0 | 1 => Cast::ray(start, end),
        2 | 3 => Cast::sphere(start, end, radius),
        4 => Cast::capsule(start, end, radius, scatter::<D>(rng, 1.0)),
        _ => Cast::capsule(start, end, 0.0, scatter::<D>(rng, 1.0)),
    }
}

fn least_gap<const D: usize>(scenery: &Scenery<D>, cast: &Cast<D>, fraction: f64) -> f64 {
    scenery.pieces.iter().map(|piece| gap(piece, cast, fraction)).fold(f64::MAX, f64::min)
}

/// The spacing of `f32`s at the scenery, with a floor for the oracle's sake.
fn grain<const D: usize>(scenery: &Scenery<D>) -> f64 {
    2.0 * f64::from(f32::EPSILON * (scenery.center.amax() + 50.0))
}

#[test]
fn casts_stop_at_the_first_contact() {
    fn check<const D: usize>(scenery: &Scenery<D>, world: &impl World<D>, rng: &mut Rng) -> usize {
        let mut hits = 0;
        for _ in 0..90 {
            let cast = random_cast(scenery, rng);
            if least_gap(scenery, &cast, 0.0) < 1e-3 {
                continue;
            }
            let hit = world.cast(&cast);
            let near = first_within(&scenery.pieces, &cast, MARGIN);
            assert_eq!(world.is_blocked(&cast), hit.is_some());
            let Some(hit) = hit else {
                assert_eq!(near, None, "{cast:?}");
                continue;
            };
            hits += 1;
            let late = (f64::from(hit.fraction) - near.unwrap())
                * f64::from((cast.end - cast.start).norm());
            assert!((-1e-5..1e-3).contains(&late), "{late} m late: {cast:?} {hit:?}");
            assert!(
                least_gap(scenery, &cast, hit.fraction.into()).abs() < 1e-5,
                "{cast:?} {hit:?}"
            );

            assert!(
                (hit.normal.norm() - 1.0).abs() < 1e-6
                    && hit.normal.dot(&(cast.end - cast.start)) < 0.0
            );
            assert!(
                least_gap(scenery, &Cast::ray(hit.point, hit.point), 0.0).abs() < grain(scenery),
                "{hit:?}"
            );
            let on_axis = (hit.point + hit.normal * cast.radius - hit.center).cast();
            let axis = cast.half_axis.cast::<f64>();
            assert!(
                crate::oracle::to_segment(on_axis, -axis, axis) < 2.0 * grain(scenery),
                "{cast:?} {hit:?}"
            );
        }
        hits
    }
    on_all_scenery!(check, 250);
}

#[test]
fn all_hits_are_those_of_each_piece_in_path_order() {
    fn check<const D: usize>(scenery: &Scenery<D>, world: &impl World<D>, rng: &mut Rng) -> usize {
        let mut hits = Vec::new();
        let mut several = 0;
        for _ in 0..40 {
            let cast = random_cast(scenery, rng);
            if cast.half_axis.norm() > 0.0 || least_gap(scenery, &cast, 0.0) < 1e-3 {
                continue;
            }
            let mut expected: Vec<_> =
                scenery.pieces.chunks(1).filter_map(|one| first_within(one, &cast, 1e-8)).collect();
            expected.sort_by(f64::total_cmp);
            world.cast_all(&cast, &mut hits);
            assert_eq!(hits.len(), expected.len(), "{cast:?}");
            assert!(
                hits.iter()
                    .zip(expected)
                    .all(|(hit, fraction)| (f64::from(hit.fraction) - fraction).abs() < 1e-4)
            );
            several += usize::from(hits.len() > 1);
        }
        several
    }
    on_all_scenery!(check, 30);
}

#[test]
fn probes_find_every_piece_in_reach_and_the_nearest() {
    fn check<const D: usize>(scenery: &Scenery<D>, world: &impl World<D>, rng: &mut Rng) -> usize {
        let mut contacts = Vec::new();
        let mut touching = 0;
        for _ in 0..100 {
            let half_axis = scatter::<D>(rng, 1.0) * f32::from(rng.bool());
            let probe = Probe::capsule(scenery.spot(rng), rng.between(0.1, 2.0), half_axis);
            let core = Cast::capsule(probe.center, probe.center, 0.0, half_axis);
            let distances = || scenery.pieces.iter().map(|piece| gap(piece, &core, 0.0));
            world.overlap(&probe, &mut contacts);
            assert_eq!(
                contacts.len(),
                distances().filter(|&distance| distance <= probe.radius.into()).count()
            );
            let Some(nearest) = world.closest(&probe) else {
                assert!(contacts.is_empty());
                continue;
            };
            touching += 1;
            assert!(
                contacts.contains(&nearest)
                    && contacts.iter().all(|other| other.distance >= nearest.distance)
            );
            let expected = least_gap(scenery, &core, 0.0);
            if expected > MARGIN || half_axis.norm() == 0.0 {
                assert!(
                    (f64::from(nearest.distance) - expected).abs() < 1e-5,
                    "{probe:?} {nearest:?} {expected}"
                );
            } else {
                assert!(
                    f64::from(nearest.distance) < expected + 1e-5,
                    "{probe:?} {nearest:?} {expected}"
                );
            }
        }
        touching
    }
    on_all_scenery!(check, 200);
}

#[test]
fn moving_out_by_the_depth_frees_an_overlapping_shape() {
    fn check<const D: usize>(scenery: &Scenery<D>, world: &impl World<D>, rng: &mut Rng) -> usize {
        let mut contacts = Vec::new();
        let mut overlaps = 0;
        for _ in 0..200 {
            let mut cast = random_cast(scenery, rng);
            cast.end = cast.start;
            let Some(hit) = world.cast(&cast) else { continue };
            overlaps += 1;
            assert_eq!((hit.fraction, hit.distance), (0.0, 0.0));
            for (extra, still_touches) in [(-0.005, true), (0.005, false)] {
                let moved = cast.start + hit.normal * (hit.depth + extra);
                world.overlap(
                    &Probe::capsule(moved, cast.radius + 1e-3, cast.half_axis),
                    &mut contacts,
                );
                let touches = contacts.iter().any(|contact| contact.surface == hit.surface);
                assert!(touches == still_touches || hit.depth < 0.005, "{cast:?} {hit:?}");
            }
        }
        overlaps
    }
    on_all_scenery!(check, 100);
}

#[test]
fn nothing_inside_a_proven_clearance_hits() {
    fn check<const D: usize>(scenery: &Scenery<D>, world: &impl World<D>, rng: &mut Rng) -> usize {
        let mut cut_short = 0;
        for _ in 0..300 {
            let from = Aabb::around(scenery.spot(rng), scatter::<D>(rng, 0.3).abs());
            let to = Aabb::around(scenery.spot(rng), scatter::<D>(rng, 1.0).abs());
            let to = if rng.bool() { to.union(&from) } else { to };
            let free = world.clearance(&from, &to, Layers::ALL);
            assert!((0.0..=1.0).contains(&free));
            cut_short += usize::from(free > 0.05 && free < 1.0);
            for _ in 0..if free > 0.0 { 60 } else { 0 } {
                // Corners and faces, at the very end, are where a false proof shows.
                let mut inside = || {
                    let fraction = free * rng.between(0.0_f32, 3.0).min(1.0);
                    let min = from.min.lerp(&to.min, fraction);
                    let max = from.max.lerp(&to.max, fraction);
                    min.zip_map(&max, |min, max| {
                        rng.between(2.0 * min - max, 2.0 * max - min).max(min).min(max)
                    })
                };
                assert_eq!(
                    world.cast(&Cast::ray(inside(), inside()).with_exits()),
                    None,
                    "{from:?} {to:?} {free}"
                );
            }
        }
        cut_short
    }
    on_all_scenery!(check, 500);
}

#[test]
fn a_batch_gives_each_cast_its_own_answer() {
    let rng = &mut Rng::new(1);
    let scenery = in_space(rng, 0.0);
    let casts: Vec<_> = (0..1000).map(|_| random_cast(&scenery, rng)).collect();
    let alone: Vec<_> = casts.iter().map(|cast| scenery.world.cast(cast)).collect();
    let mut hits = vec![None; 3];
    scenery.world.cast_batch(&casts, &mut hits);
    assert_eq!(hits, alone);
    #[cfg(feature = "parallel")]
    {
        hits.truncate(3);
        scenery.world.par_cast_batch(&casts, &mut hits);
        assert_eq!(hits, alone);
    }
}
