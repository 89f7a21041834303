//! Against distances and rays, sampled densely through the tick.

use crate::{OnlyCast, sweep};
use springald_ballistics::hitbox::{Hitbox, hitscan};
use springald_ballistics::math::{Rng, SVector, Vector3, rotation_about};
use springald_ballistics::melee::MeleeBlade;
use springald_ballistics::physics::world::{
    Cast, EmptyWorld, RigidMotion, Shape, Solid, StaticWorld, World,
};
use springald_ballistics::round::Impact;
use springald_stage::{Block, Level, Setting};
use std::collections::BTreeMap;

type V<const D: usize> = SVector<f64, D>;

/// Where what is at `point` at one moment is at another.
fn carry<const D: usize>(motion: &RigidMotion<D>, point: V<D>, [from, to]: [f64; 2]) -> V<D> {
    let pivot = |moment: f64| motion.pivot.cast::<f64>() + motion.shift.cast::<f64>() * moment;
    let turn = motion.turn.cast::<f64>();
    let arm: Vector3<f64> = (point - pivot(from)).fixed_resize(0.0);
    pivot(to) + (rotation_about(turn, turn.norm() * (to - from)) * arm).fixed_resize::<D, 1>(0.0)
}

fn distance<const D: usize>(solid: &Solid<D>, point: V<D>) -> f64 {
    match *solid {
        Solid::Capsule { ends: [a, b], radius } => {
            let [from_a, axis] = [point, b.cast()].map(|it| it - a.cast::<f64>());
            let along = from_a.dot(&axis) / axis.norm_squared().max(f64::MIN_POSITIVE);
            (from_a - axis * along.clamp(0.0, 1.0)).norm() - f64::from(radius)
        }
        Solid::Cuboid { center, half_extents, axes } => {
            let local = axes.cast::<f64>().tr_mul(&(point - center.cast::<f64>()));
            (local.abs() - half_extents.cast::<f64>()).sup(&V::zeros()).norm()
        }
        _ => unreachable!(),
    }
}

/// The least of a convex function on [0, 1].
fn least(function: impl Fn(f64) -> f64) -> f64 {
    let [mut low, mut high] = [0.0, 1.0];
    for _ in 0..26 {
        let middle = 0.5 * (low + high);
        *(if function(middle) < function(middle + 1e-9) { &mut high } else { &mut low }) = middle;
    }
    function(low)
}

fn within(rng: &mut Rng, reach: f64) -> [f64; 3] {
    [(); 3].map(|()| rng.between(-reach, reach))
}

fn any_motion<const D: usize>(
    setting: &Setting<D>,
    rng: &mut Rng,
    near: [f64; 3],
) -> RigidMotion<D> {
    let offset = within(rng, 0.3);
    let pivot = setting.point([0, 1, 2].map(|axis| near[axis] + offset[axis]));
    let fastest = [0.0, 0.3, 1.5, 5.0][rng.between(0.0, 3.999) as usize];
    let [x, y, z] = within(rng, 1.0).map(|turn| (turn * fastest) as f32);
    let turn = if D == 2 { [0.0, 0.0, z] } else { [x, y, z] };
    RigidMotion::turn_about(pivot, turn).with_shift(setting.vector(within(rng, 0.6)))
}

fn first_contacts_are_those_of_dense_samples<const D: usize>()
where
    StaticWorld<D>: World<D>,
{
    const SAMPLES: u32 = 300;
    let [mut hits, mut misses] = [0; 2];
    for (case, setting) in Setting::<D>::many(1, 600).enumerate() {
        let rng = &mut setting.rng.clone();
        let ends = [within(rng, 0.2), within(rng, 1.5)].map(|end| setting.point(end));
        let radius = [0.0, 0.02, 0.15][case % 3];
        let motion = any_motion(&setting, rng, [0.0; 3]);
        let blade = MeleeBlade::new(ends[0], ends[1], radius).moving_by(motion, setting.dt);

        let place = within(rng, 0.9);
        let center = setting.point(place);
        let size = setting.vector(within(rng, 0.4));
        let mut world = StaticWorld::new();
        let (hitbox, shape) = if case / 3 % 2 == 0 {
            let [a, b] = [center - size, center + size];
            (Hitbox::capsule(1, a, b, 0.1), Shape::capsule(a, b, 0.1))
        } else {
            (Hitbox::cuboid(1, center, size.abs()), Shape::cuboid(center, size.abs()))
        };
        let object = world.insert(shape).unwrap();
        world.move_by(object, any_motion(&setting, rng, place), setting.dt).unwrap();
        let its = world.motion_of(object).unwrap();
        let solid = hitbox.solid();

        let gap = |moment: f64| {
            let seen = |end: SVector<f32, D>| {
                carry(&its, carry(&motion, end.cast(), [0.0, moment]), [moment, 0.0])
            };
            let [hilt, tip] = ends.map(seen);
            least(|along| distance(&solid, hilt.lerp(&tip, along))) - f64::from(radius)
        };
        let rounding = setting.rounding(4.0) * setting.size;
        let mut moments = (0..=SAMPLES).map(|sample| f64::from(sample) / f64::from(SAMPLES));
        let sampled = moments.find(|&moment| gap(moment) <= 0.0);
        *(if sampled.is_some() { &mut hits } else { &mut misses }) += 1;

        let on_hitbox = sweep(&blade, &EmptyWorld, &[hitbox.moving_by(its)]);
        for impacts in [on_hitbox, sweep(&blade, &world, &[])] {
            let Some(impact) = impacts.first() else {
                assert_eq!(sampled, None, "{case}");
                continue;
            };
            let moment = f64::from(impact.fraction);
            let tolerance = 1.5e-4 + 4.0 * rounding;
            assert!(impacts.len() == 1 && gap(moment) <= tolerance, "{case}: {}", gap(moment));
            assert!(sampled.is_none_or(|sampled| moment <= sampled), "{case}");
            if moment == 0.0 {
                continue;
            }
            assert!(gap(moment) >= 0.0, "{case}: {}", gap(moment));
            let point = impact.point.cast::<f64>();
            let as_it_stood = carry(&its, point, [moment, 0.0]);
            assert!(distance(&solid, as_it_stood).abs() < tolerance, "{case}");
            let to_axis = impact.position - impact.point;
            for length in [to_axis.norm(), to_axis.dot(&impact.normal)] {
                assert!(f64::from(length - radius).abs() < tolerance, "{case}: {to_axis}");
            }
            let frame = impact.entity().map_or(world.pose_of(object).unwrap(), |_| hitbox.pose());
            let stuck = frame.to_world(impact.local_point).cast::<f64>();
            assert!((stuck - as_it_stood).norm() < tolerance, "{case}");
            for (told, motion) in [(impact.velocity, motion), (impact.surface_velocity, its)] {
                let [before, after] =
                    [-1e-4, 1e-4].map(|by| carry(&motion, point, [moment, moment + by]));
                let error = (after - before) / 2e-4 - (told * setting.dt).cast::<f64>();
                assert!(error.norm() < 1e-4, "{case}: {error}");
            }
        }
    }
    assert!(hits > 100 && misses > 100, "{hits} hits, {misses} misses");
}

#[test]
fn first_contacts_are_those_of_dense_samples_in_the_plane() {
    first_contacts_are_those_of_dense_samples::<2>();
}

#[test]
fn first_contacts_are_those_of_dense_samples_in_space() {
    first_contacts_are_those_of_dense_samples::<3>();
}

/// Pillars and targets stand in a fan. Whatever one of many rays reaches is struck by then, and nothing else is.
fn a_segment_strikes_what_dense_rays_reach<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    const RAYS: u32 = 4000;
    let [mut seen, mut hidden] = [0; 2];
    for (case, setting) in Setting::<D>::many(2, 120).enumerate() {
        let rng = &mut setting.rng.clone();
        // Short blades see the world whole, and long ones by sectors.
        let length = if case % 5 == 0 { 3.9 / setting.size } else { 30.0 };
        let spot = |rng: &mut Rng| {
            let x = rng.between(0.2, 0.9) * length;
            [x, x * rng.between(0.0, 0.5), 0.0]
        };
        let pillar = |rng: &mut Rng| {
            let [x, y, _] = spot(rng);
            let [width, depth] = [(); 2].map(|()| length * rng.between(0.002, 0.03));
            Block::new([x - width, y - depth, -1.0], [x + width, y + depth, 1.0])
        };
        let world = setting.level(&[(); 7].map(|()| pillar(rng)));
        let radius = setting.length(length * 0.01);
        let targets: Vec<_> =
            (0..9).map(|entity| Hitbox::sphere(entity, setting.point(spot(rng)), radius)).collect();
        let [hilt, tip] = [0.0, length].map(|x| setting.point([x, 0.0, 0.0]));
        let turn = (setting.rotation * Vector3::z() * 0.5).cast::<f32>();
        let blade = MeleeBlade::new(hilt, tip, 0.0)
            .moving_by(RigidMotion::turn_about(hilt, turn), setting.dt);

        let name = |impact: &Impact<f32, D>| (impact.entity(), impact.object());
        let mut reached = BTreeMap::new();
        for moment in (0..=RAYS).map(|ray| ray as f32 / RAYS as f32) {
            let ray = Cast::ray(hilt, blade.ends_at(moment)[1]);
            for first in targets.iter().filter_map(|target| hitscan(&ray, &world, [target], None)) {
                reached.entry(name(&first)).or_insert(moment);
            }
        }
        // How much of the tick the blade takes to cross its own tolerance.
        let blur = 2.0 / RAYS as f32 + (200.0 * setting.rounding(length) / length) as f32;
        // With only `cast`, two solids that overlap can mask a third for a while.
        let masked = (sweep(&blade, &OnlyCast::new(&world), &targets), 1.0 / 16.0);
        for (impacts, delay) in [(sweep(&blade, &world, &targets), 0.0), masked] {
            assert_eq!(impacts.len(), reached.len(), "{case}");
            for impact in &impacts {
                let late = impact.fraction - reached[&name(impact)];
                let delay = if impact.object().is_some() { delay } else { 0.0 };
                assert!(-blur < late && late < blur + delay, "{case}: {late} {impact:?}");
            }
            let struck = impacts.iter().filter_map(Impact::entity).count();
            seen += struck;
            hidden += targets.len() - struck;
        }
    }
    assert!(seen > 500 && hidden > 200, "{seen} seen, {hidden} hidden");
}

#[test]
fn a_segment_strikes_what_dense_rays_reach_in_the_plane() {
    a_segment_strikes_what_dense_rays_reach::<2>();
}

#[test]
fn a_segment_strikes_what_dense_rays_reach_in_space() {
    a_segment_strikes_what_dense_rays_reach::<3>();
}
