//! Swarms, aiming, previews and cover, with rapier's colliders as the only copy of the level.

use springald::ballistics::aim::{AimError, Target};
use springald::ballistics::splash::Blast;
use springald::math::SVector;
use springald::prelude::*;

const DT: f32 = 1.0 / 60.0;

/// Flat ground, and a wall 5 high from x = 22 to 23: on rapier, and in our own world.
macro_rules! level {
    ($rapier:ident, $dimensions:literal) => {{
        use $rapier::prelude::{ColliderBuilder, Cuboid, PhysicsWorld, SharedShape, Vector};
        let mut engine = PhysicsWorld::new();
        let mut ours = StaticWorld::<$dimensions>::new();
        for (center, half) in [([0.0, -1.0], [500.0, 1.0]), ([22.5, 2.5], [0.5, 2.5])] {
            let center = at::<$dimensions>(center);
            let half =
                SVector::<f32, $dimensions>::from_fn(|axis, _| *half.get(axis).unwrap_or(&500.0));
            let shape = SharedShape::new(Cuboid::new(Vector::from_array(half.into())));
            engine.insert_collider(
                ColliderBuilder::new(shape).translation(Vector::from_array(center.into())),
                None,
            );
            ours.insert(Shape::cuboid(center, half)).unwrap();
        }
        engine.step();
        (engine, ours)
    }};
}

macro_rules! on_both_engines {
    ($check:ident) => {
        let (engine, ours) = level!(rapier2d, 2);
        $check(&engine, &ours);
        let (engine, ours) = level!(rapier3d, 3);
        $check(&engine, &ours);
    };
}

fn at<const D: usize>(place: [f32; 2]) -> SVector<f32, D> {
    SVector::from_fn(|axis, _| *place.get(axis).unwrap_or(&0.0))
}

fn gravity<const D: usize>() -> Pipeline<UniformGravity<f32, D>> {
    Pipeline::from_forces(UniformGravity::new(at::<D>([0.0, -10.0])).unwrap())
}

#[test]
fn a_swarm_bounces_among_colliders_as_it_does_in_our_own_world() {
    fn landings<const D: usize>(world: &impl World<D>) -> Vec<(u32, u32, SVector<f32, D>)> {
        let rng = &mut Rng::new(1);
        let forces = gravity();
        let mut swarm = Swarm::new();
        let mut events = Events::new();
        for number in 0..200 {
            let round = Round::new(
                at::<D>([0.0, 1.0]),
                at::<D>([rng.between(5.0, 40.0), rng.between(-5.0, 15.0)]),
            );
            swarm.spawn(round.with_radius(0.1 * (number % 2) as f32).with_data(number)).unwrap();
        }
        let scene = Scene::new(&forces, world).on_impact(OnImpact::bounce(0.8, 0.1));
        let mut landings = Vec::new();
        for _ in 0..120 {
            swarm.step(&scene, 0.0, DT, &mut events).unwrap();
            landings.extend(
                events
                    .hits()
                    .map(|hit| (hit.data, hit.impact.object().unwrap().index(), hit.impact.point)),
            );
        }
        landings.sort_by_key(|landing| landing.0);
        landings
    }
    fn check<const D: usize>(engine: &impl World<D>, ours: &impl World<D>) {
        let got = landings(engine);
        let expected = landings(ours);
        assert!(
            got.len() == expected.len() && got.iter().filter(|landing| landing.1 == 1).count() > 20
        );
        for (got, expected) in got.iter().zip(&expected) {
            assert!(
                (got.0, got.1) == (expected.0, expected.1) && (got.2 - expected.2).norm() < 1e-3,
                "{got:?} {expected:?}"
            );
        }
    }
    on_both_engines!(check);
}

#[test]
fn a_swarm_has_the_same_bits_in_a_mirror_as_among_tumbling_bodies_and_is_cast_far_less() {
    use rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder, Vector};
    use springald::math::Digest;
    use springald::physics::world::Mirror;
    use springald_stage::Counted;

    let (mut engine, _) = level!(rapier3d, 3);
    let rng = &mut Rng::new(2);
    for number in 0..7 {
        let place = Vector::new(3.0 * number as f32, rng.between(2.0, 9.0), 0.0);
        let body = RigidBodyBuilder::dynamic().translation(place).angvel(Vector::splat(2.0));
        engine.insert(body, ColliderBuilder::cuboid(0.7, 0.5, 0.9));
    }
    let mut swarm = Swarm::new();
    for number in 0..200 {
        let velocity = [rng.between(1.0, 15.0), rng.between(0.0, 12.0), rng.between(-6.0, 6.0)];
        swarm
            .spawn(Round::new([-3.0, 1.0, 0.0], velocity).with_radius(0.1 * (number % 2) as f32))
            .unwrap();
    }
    let mut swarms = [swarm.clone(), swarm];
    let mut events = Events::new();
    let mut mirror = Mirror::new();
    let forces = gravity();
    let mut casts = [0; 2];
    let mut on_bodies = 0;
    for tick in 0..400 {
        if tick == 300 {
            let wall = engine.colliders.iter().nth(1).unwrap().0;
            engine.remove_collider(wall);
        }
        engine.step();
        let worlds: [&dyn World<3>; 2] = [&engine, &mirror.update(&engine)];
        let sums = [0, 1].map(|way| {
            let world = Counted::new(worlds[way]);
            let scene = Scene::new(&forces, &world).on_impact(OnImpact::bounce(0.3, 0.8));
            swarms[way].step(&scene, 0.0, DT, &mut events).unwrap();
            casts[way] += world.take_casts();
            (&swarms[way], &events).checksum()
        });
        assert_eq!(sums[0], sums[1], "tick {tick}");
        on_bodies += events.hits().filter(|hit| hit.impact.object().unwrap().index() > 1).count();
    }
    assert!(on_bodies > 10 && 3 * casts[1] < casts[0], "{on_bodies} {casts:?}");
}

#[test]
fn the_solver_lobs_over_a_collider_and_the_preview_lands_on_the_target() {
    fn check<const D: usize>(engine: &impl World<D>, _: &impl World<D>) {
        let forces = gravity();
        let gun = Gun::new(at::<D>([0.0, 1.0]), 30.0).unwrap();
        let target = at::<D>([45.0, 1.0]);
        let solver = Solver::new(&forces, DT).unwrap();
        let shot = solver.solve_in(engine, &gun, Target::moving(target, [0.0; D])).unwrap();
        assert!((shot.elevation.to_degrees() - 75.0).abs() < 0.02);

        let victim = [Hitbox::sphere(1, target, 0.05)];
        let preview =
            shot.round().preview(&Scene::new(&forces, engine).with_hitboxes(&victim), 0.0, DT, 600);
        assert_eq!(preview.unwrap().impacts[0].entity(), Some(1));

        let low_only = solver.solve_in(
            engine,
            &gun.with_elevation_limits(0.0..=1.0),
            Target::moving(target, [0.0; D]),
        );
        assert!(matches!(low_only, Err(AimError::Blocked(hit)) if hit.surface.object.index() == 1));
    }
    on_both_engines!(check);
}

#[test]
fn a_collider_gives_cover_from_a_blast() {
    fn check<const D: usize>(engine: &impl World<D>, _: &impl World<D>) {
        let people = [(1, 17.0), (2, 25.0)]
            .map(|(entity, x)| Hitbox::sphere(entity, at::<D>([x, 1.0]), 0.5));
        let mut victims = Vec::new();
        Blast::new(at::<D>([21.0, 1.0]), 8.0)
            .unwrap()
            .victims(|_| 1.0, engine, &people, &mut victims)
            .unwrap();
        let hurt: Vec<_> = victims
            .iter()
            .filter(|victim| victim.multiplier > 0.0)
            .map(|victim| (victim.entity, victim.exposure))
            .collect();
        assert_eq!(hurt, [(1, 1.0)]);
    }
    on_both_engines!(check);
}
