//! Doors, presses and pushers that turn.

use crate::cargo::*;
use crate::stage::*;
use springald_math::{Aabb, rotation_about, sin_cos};
use springald_particles::Pusher;
use springald_particles::spheres::{BouncingSphere, SphereOptions};
use springald_physics::world::{
    Cast, Contact, EmptyWorld, Hit, Layers, ObjectId, Probe, RigidMotion, Shape, ShapePose, Solid,
    StaticWorld, World,
};

/// A wall across X: a box, a closed mesh, and one sheet. The face of each is at its origin.
fn walls(reach: f32) -> [(Shape<3>, V); 3] {
    let half = v(0.02, reach, reach);
    [
        (Shape::cuboid([0.0; 3], half), V::x() * -half.x),
        (shell(half), V::x() * -half.x),
        (pane(V::zeros(), V::y() * reach, V::z() * reach), V::zeros()),
    ]
}

#[test]
fn a_sliding_door_bats_what_rests_at_any_speed() {
    for (origin, speed) in [(V::zeros(), 8.0), (FAR, 60.0), (V::zeros(), 600.0)] {
        for (kind, (wall, offset)) in
            KINDS.into_iter().flat_map(|kind| walls(3.0).map(|wall| (kind, wall)))
        {
            let mut world = world_of([pane(origin, V::x() * 500.0, V::z() * 500.0)]);
            let door = put(&mut world, wall, origin + offset - V::x() * 1.5);
            let mut cargo = kind.lying(origin, &world);
            let mut top = 0.0_f32;
            for tick in 1..=20 {
                cargo.tick(&mut world, (door, RigidMotion::shift_by(V::x() * speed * DT)), DT);
                let face = origin.x - 1.5 + speed * DT * tick as f32;
                let behind = greatest(cargo.positions().iter().map(|at| face - at.x));
                assert!(
                    behind < -0.4 * kind.radius(),
                    "{kind:?} at {speed}, tick {tick}: {behind}"
                );
                top = top.max(cargo.mean_velocity().x);
            }
            let expected = match kind {
                Kind::Ball => 1.5 * speed,
                Kind::Pile => (1.5 * speed).min(18.0),
                _ => speed,
            };
            // Limbs and links spring back, with no more than the energy of the blow.
            let most = if matches!(kind, Kind::Ball | Kind::Pile) { 1.001 } else { 2.0 };
            assert!((0.9..most).contains(&(top / expected)), "{kind:?} at {speed}: {top}");
        }
    }
}

#[test]
fn a_swinging_door_bats_a_ball_by_the_speed_of_the_point_that_strikes() {
    let options = SphereOptions::default().with_gravity([0.0; 3]).with_restitution(0.5);
    for angle in [0.05, 0.7, 3.0] {
        let mut world = StaticWorld::new();
        let door = put(&mut world, pane(V::x(), V::x(), V::y()), V::zeros());
        let leaf = Solid::aligned(V::x(), v(1.0, 1.0, 0.0));
        let swing = RigidMotion::turn_about([0.0; 3], V::y() * angle);
        let (sin, cos) = sin_cos(0.3 * angle);
        let normal = v(-sin, 0.0, -cos);
        let start = v(cos, 0.0, -sin) * 1.5 + normal * options.radius;
        let [mut ball, mut pushed] =
            [0; 2].map(|_| BouncingSphere::new(start, [0.0; 3], options).unwrap());
        world.move_by(door, swing, DT).unwrap();
        assert_eq!(ball.step(&world, DT).unwrap(), 1);
        assert_eq!(pushed.step_with(&EmptyWorld, &[Pusher::solid(leaf, swing)], DT).unwrap(), 1);
        let expected = normal * (1.5 * 1.5 * angle / DT);
        for found in [ball.velocity(), pushed.velocity()] {
            assert!((found - expected).norm() < 1e-3 * expected.norm(), "{angle}: {found:?}");
        }
    }
}

#[test]
fn a_swinging_door_or_pusher_sweeps_everything_before_it() {
    for (kind, angle) in KINDS.into_iter().flat_map(|kind| [0.1, 1.2].map(|angle| (kind, angle))) {
        for is_pusher in [false, true] {
            let mut world = floor(V::zeros());
            let mut cargo = kind.lying(V::z() * -2.0, &world);
            let half = v(20.0, 20.0, 0.01);
            let door = put(&mut world, shell(half), V::y() * if is_pusher { 99.0 } else { 0.0 });
            let swing = RigidMotion::turn_about([0.0; 3], V::y() * angle);
            for tick in 0..(2.5 / angle) as usize {
                let [from, to] =
                    [tick, tick + 1].map(|tick| rotation_about(V::y(), angle * tick as f32));
                let pusher = [Pusher::solid(Solid::<3>::turned(V::zeros(), half, from), swing)];
                world.move_by(door, swing, DT).unwrap();
                cargo.step(&world, &pusher[..usize::from(is_pusher)], DT);
                world.end_tick();
                let behind = greatest(cargo.positions().iter().map(|at| (to.inverse() * at).z));
                assert!(behind < 0.0, "{kind:?} {angle} {is_pusher}, tick {tick}: {behind}");
            }
            // No more than the end of the door's swing could give it, from where it now is.
            let arm = greatest(cargo.positions().iter().map(V::norm));
            assert!(cargo.top_speed() < 2.0 * arm * angle / DT, "{kind:?} {angle} {is_pusher}");
        }
    }
}

#[test]
fn a_solid_pusher_with_bad_numbers_is_refused() {
    let mut ball = BouncingSphere::new([0.0; 3], [0.0; 3], SphereOptions::default()).unwrap();
    let block = |half: f32| Solid::aligned(V::zeros(), V::repeat(half));
    for pusher in [
        Pusher::solid(block(-1.0), RigidMotion::default()),
        Pusher::solid(block(1.0), RigidMotion::shift_by([f32::NAN; 3])),
        Pusher::solid(block(1.0), RigidMotion::shift_by([1e8; 3])),
        Pusher::solid(block(1.0), RigidMotion::turn_about([0.0; 3], [1e3; 3])),
    ] {
        assert!(ball.step_with(&EmptyWorld, &[pusher], DT).is_err(), "{pusher:?}");
    }
}

#[test]
fn what_a_press_crushes_stays_under_it_and_is_not_flung() {
    let down = rotation_about(V::z(), -core::f32::consts::FRAC_PI_2);
    for (origin, closing_ticks, gap) in
        [(V::zeros(), 40, 0.05), (V::zeros(), 1, 0.05), (FAR, 8, 0.2)]
    {
        for (kind, (wall, offset)) in
            KINDS.into_iter().flat_map(|kind| walls(3.0).map(|wall| (kind, wall)))
        {
            let mut world = floor(origin);
            let mut cargo = kind.lying(origin, &world);
            let pose = |height: f32| {
                ShapePose::at(origin + V::y() * height + down * offset).with_rotation(down)
            };
            let press = put(&mut world, wall, origin);
            world.set_pose(press, pose(0.6)).unwrap();
            let first = cargo.positions();
            let least = gap * kind.radius();
            let closing = (1..=closing_ticks).map(|tick| 1.0 - tick as f32 / closing_ticks as f32);
            let opening = closing.clone().map(|open| 1.0 - open);
            let mut top = 0.0_f32;
            for (tick, open) in closing.chain([0.0; 10]).chain(opening).chain([1.0; 20]).enumerate()
            {
                let height = least + (0.6 - least) * open;
                world.move_to(press, pose(height), DT).unwrap();
                cargo.step(&world, &[], DT);
                world.end_tick();
                let roof = (origin.y + height) - origin.y;
                for at in cargo.positions() {
                    let y = at.y - origin.y;
                    assert!(
                        0.0 < y && y < roof,
                        "{kind:?} {closing_ticks}, tick {tick}: {y} of {roof}"
                    );
                }
                if tick >= closing_ticks + 10 {
                    top = top.max(cargo.top_speed());
                }
            }
            let error = cargo.error(&first, |at| at);
            // A ragdoll's raised limbs are splayed, and may drop from as high as the press lets them.
            let fall = (2.0 * G * 0.6).sqrt();
            let [speed, distance] = if kind == Kind::Ragdoll { [fall, 0.1] } else { [0.5, 0.02] };
            assert!(
                top < speed && error < distance,
                "{kind:?} {closing_ticks}: {top} m/s, {error} m"
            );
        }
    }
}

#[test]
fn a_press_that_sinks_into_the_floor_passes_over_what_lies_there() {
    for (kind, origin) in KINDS.into_iter().flat_map(|kind| [V::zeros(), FAR].map(|at| (kind, at)))
    {
        let mut world = floor(origin);
        let mut cargo = kind.lying(origin, &world);
        let block = Shape::cuboid([0.0; 3], [3.0, 0.3, 3.0]);
        let press = put(&mut world, block, origin + V::y() * 0.9);
        for tick in 0..60 {
            cargo.tick(&mut world, (press, RigidMotion::shift_by(V::y() * -0.03)), DT);
            let depth = greatest(cargo.positions().iter().map(|at| origin.y - at.y));
            assert!(depth < 0.0, "{kind:?} {origin:?}, tick {tick}");
        }
    }
}

#[test]
fn a_sleeper_wakes_only_in_the_tick_that_something_reaches_it() {
    for kind in [Kind::Pile, Kind::Ragdoll] {
        let mut world = floor(V::zeros());
        let mut cargo = kind.lying(V::zeros(), &world);
        let edge = -greatest(cargo.positions().iter().map(|at| kind.radius() - at.x));
        let door = put(&mut world, pane(V::zeros(), V::y(), V::z() * 2.0), V::x() * (edge - 2.01));
        for tick in 0..11 {
            cargo.tick(&mut world, (door, RigidMotion::shift_by(V::x() * 0.2)), DT);
            assert_eq!(cargo.is_asleep(), Some(tick < 10), "{kind:?}, tick {tick}");
        }
    }
}

/// Gives the same answers as the world inside, but proves nothing free and has no revision.
struct Forgetful<'a>(&'a StaticWorld<3>);

impl World<3> for Forgetful<'_> {
    fn cast(&self, cast: &Cast<3>) -> Option<Hit<3>> {
        self.0.cast(cast)
    }

    fn overlap(&self, probe: &Probe<3>, contacts: &mut Vec<Contact<3>>) {
        self.0.overlap(probe, contacts);
    }

    fn cast_all(&self, cast: &Cast<3>, hits: &mut Vec<Hit<3>>) {
        self.0.cast_all(cast, hits);
    }

    fn closest(&self, probe: &Probe<3>) -> Option<Contact<3>> {
        self.0.closest(probe)
    }

    fn motion_of(&self, object: ObjectId) -> Option<RigidMotion<3>> {
        self.0.motion_of(object)
    }

    fn has_movers_within(&self, bounds: &Aabb<f32, 3>, layers: Layers) -> bool {
        self.0.has_movers_within(bounds, layers)
    }
}

#[test]
fn steps_among_movers_depend_on_no_cache_and_allocate_nothing() {
    for kind in KINDS {
        let mut world = room(V::y() * 4.0, 4.0);
        let mut quick = kind.lying(V::z() * -2.0, &world);
        let mut slow = quick.clone();
        let door = put(&mut world, shell(v(3.5, 1.0, 0.05)), V::zeros());
        let first = (world.clone(), quick.clone());
        let swing = |tick: u32| V::y() * if tick % 200 < 40 { 0.1 } else { 0.0 };
        for tick in 0..400 {
            quick.tick(&mut world, (door, RigidMotion::turn_about([0.0; 3], swing(tick))), DT);
        }
        world.clone_from(&first.0);
        quick.clone_from(&first.1);
        for tick in 0..400 {
            world.move_by(door, RigidMotion::turn_about([0.0; 3], swing(tick)), DT).unwrap();
            let counted = allocation_counter::measure(|| _ = quick.step(&world, &[], DT));
            assert_eq!(counted.count_total, 0, "{kind:?}, tick {tick}");
            slow.step(&Forgetful(&world), &[], DT);
            world.end_tick();
            assert_eq!(quick.checksum(), slow.checksum(), "{kind:?}, tick {tick}");
        }
    }
}
