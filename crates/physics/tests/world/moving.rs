//! Objects that move and turn during a tick.

use crate::oracle::V;
use crate::poses::{any_pose, any_turn, from_3d, in_3d, lumpy_ball};
use crate::scenery::{Scenery, in_space, in_the_plane, scatter};
use springald_physics::math::{Aabb, Digest, Rng, SVector, Vector2, Vector3, rotation_about};
use springald_physics::world::*;

const DT: f32 = 1.0 / 60.0;

/// Where what is at `point` at `moment` was as the tick began.
fn rewound<const D: usize>(motion: &RigidMotion<D>, point: V<D>, moment: f64) -> V<D> {
    let turn = motion.turn.cast::<f64>();
    let arm = point - motion.pivot.cast() - motion.shift.cast() * moment;
    motion.pivot.cast() + from_3d::<D>(rotation_about(turn, -turn.norm() * moment) * in_3d(arm))
}

fn agrees_with_the_oracle<const D: usize>(build: fn(&mut Rng, f32) -> Scenery<D>)
where
    StaticWorld<D>: World<D>,
{
    let mut rng = Rng::new(10 + D as u64);
    let mut hits = [0; 3];
    for (distance, angle) in [(0.0, 0.05), (30.0, 1.0), (5000.0, 0.3), (0.0, 5.0), (5000.0, 0.0)] {
        let mut scenery = build(&mut rng, 0.0);
        let pose = any_pose::<D>(&mut rng, distance).with_scale(rng.between(0.5, 1.5));
        scenery.set_pose(pose);
        let pivot = pose.to_world(scenery.spot(&mut rng));
        let wanted = RigidMotion::turn_about(pivot, any_turn::<D>(&mut rng, angle));
        for id in scenery.ids() {
            scenery.world.move_by(id, wanted.with_shift([0.75; D]), DT).unwrap();
        }
        let motion = scenery.world.motion_of(scenery.ids()[0]).unwrap();
        for case in 0..90 {
            let start = pose.to_world(scenery.spot(&mut rng));
            let end = start + scatter::<D>(&mut rng, [0.0, 1.0, 8.0, 8.0][case % 4]);
            let radius = if case % 3 == 0 { 0.0 } else { 0.2 };
            let half_axis = scatter::<D>(&mut rng, if case % 3 == 2 { 0.6 } else { 0.0 });
            let [first, last] = if case % 5 == 0 { [0.25, 0.75] } else { [0.0, 1.0] };
            let gap = |fraction: f64, along: f64| {
                let center = start.cast::<f64>().lerp(&end.cast(), fraction);
                let moment = f64::from(first) + f64::from(last - first) * fraction;
                let point = rewound(&motion, center + half_axis.cast() * along, moment);
                scenery.distance(&pose, point) - f64::from(radius)
            };
            let along_axis = if case % 3 == 2 { -3..=3 } else { 0..=0 };
            let least = |fraction| {
                along_axis.clone().map(|at| gap(fraction, f64::from(at) / 3.0)).fold(9.0, f64::min)
            };
            if least(0.0) < 0.15 {
                continue;
            }
            let cast = Cast::capsule(start, end, radius, half_axis).during(first, last);
            let hit = scenery.world.cast(&cast);
            assert_eq!(scenery.world.is_blocked(&cast), hit.is_some());
            let reached = hit.map_or(1.0, |hit| f64::from(hit.fraction));
            // A sweep may sink by a few steps of an `f32`, as it does along any surface.
            let slop = 3e-4 + 6e-7 * f64::from(distance);
            for step in 0..=30 {
                let gap = least(reached * f64::from(step) / 30.0);
                assert!(gap > -slop, "{cast:?} got {gap} deep before {hit:?}");
            }
            let Some(hit) = hit else { continue };
            hits[case % 3] += 1;
            let moment = f64::from(cast.moment_of(&hit));
            let was = rewound(&motion, hit.point.cast(), moment);
            assert!(scenery.distance(&pose, was).abs() < slop, "{hit:?} is on no surface");
            assert!(f64::from((pose.to_world(hit.local_point) - was.cast()).norm()) < slop);
            let just_before = rewound(&motion, hit.point.cast(), 0.0) - motion.pivot.cast();
            let arm = in_3d(just_before - motion.shift.cast() * moment);
            let velocity = motion.shift.cast() + from_3d::<D>(motion.turn.cast().cross(&arm));
            assert!((hit.surface_velocity.cast::<f64>() * f64::from(DT) - velocity).norm() < 1e-4);
            if case % 3 == 1 {
                assert!(((hit.center - hit.point).dot(&hit.normal) - radius).abs() < slop as f32);
                let ahead = hit.point.cast::<f64>() + hit.normal.cast() * f64::from(radius);
                let room = scenery.distance(&pose, rewound(&motion, ahead, moment));
                assert!((room - f64::from(radius)).abs() < slop, "{hit:?} has the wrong normal");
            }
        }
    }
    assert!(hits.iter().all(|&count| count > 10), "too few hit: {hits:?}");
}

#[test]
fn points_spheres_and_capsules_meet_every_moving_shape_where_brute_force_does() {
    agrees_with_the_oracle(in_space);
    agrees_with_the_oracle(in_the_plane);
}

#[test]
fn a_point_that_is_never_hit_stays_inside_a_mesh_that_shakes_and_spins() {
    let mut rng = Rng::new(12);
    let ball = lumpy_ball(&mut rng);
    for distance in [0.0, 5000.0] {
        let home = any_pose::<3>(&mut rng, distance).with_scale(1.0);
        let mut world = StaticWorld::new();
        let id = world.insert(Object::new(ball.clone()).with_pose(home)).unwrap();
        let mut escapes = 0;
        for _ in 0..400 {
            let from = world.pose_of(id).unwrap();
            let mut to = any_pose::<3>(&mut rng, 0.0).with_scale(1.0);
            to.position = home.position + scatter::<3>(&mut rng, 2.0);
            world.move_to(id, to, DT).unwrap();
            for _ in 0..10 {
                // From inside to just outside a corner, in two legs.
                let corner = ball.vertices()[rng.between(0.0, 65.9_f32) as usize];
                let start = from.to_world(scatter::<3>(&mut rng, 0.5));
                let end = to.to_world(corner * 1.001);
                let moment = rng.unit::<f32>();
                let middle = start.lerp(&end, moment);
                let legs = [
                    Cast::ray(start, middle).during(0.0, moment),
                    Cast::ray(middle, end).during(moment, 1.0),
                ];
                escapes += usize::from(!legs.iter().any(|leg| world.is_blocked(leg)));
            }
            world.end_tick();
            assert_eq!(world.pose_of(id), Some(to));
        }
        assert_eq!(escapes, 0);
    }
}

#[test]
fn a_door_meets_a_still_point_at_the_angle_that_geometry_gives() {
    for shape in
        [Shape::segment([0.0; 2], [2.0, 0.0]), Shape::polyline([[0.0; 2], [1.0, 0.0], [2.0, 0.0]])]
    {
        let mut world = StaticWorld::new();
        let hinge = ShapePose::at([5.0, 5.0]);
        let door = world.insert(Object::new(shape).with_pose(hinge)).unwrap();
        world.move_to(door, hinge.with_angle(1.5), 0.5).unwrap();
        let fly = Cast::ray([6.0, 6.0], [6.0, 6.0]);
        assert_eq!(world.cast(&fly), None);
        let hit = world.cast(&fly.during(0.0, 1.0)).unwrap();
        assert!((hit.fraction * 1.5 - std::f32::consts::FRAC_PI_4).abs() < 1e-4);
        assert!((hit.normal - Vector2::new(-1.0, 1.0).normalize()).norm() < 1e-4);
        assert!((hit.surface_velocity - Vector2::new(-3.0, 3.0)).norm() < 1e-4);
        assert!((hit.local_point - Vector2::new(2_f32.sqrt(), 0.0)).norm() < 1e-4);

        // Three times round, a point is crossed three times, and a ball first touched once for each part.
        world.move_by(door, RigidMotion::turn_by_angle([5.0; 2], 19.0), 0.5).unwrap();
        let mut hits = Vec::new();
        world.cast_all(&fly.during(0.0, 1.0), &mut hits);
        assert_eq!(hits.len(), 3);
        world.cast_all(&Cast::sphere([6.2, 6.2], [6.2, 6.2], 0.1).during(0.0, 1.0), &mut hits);
        assert_eq!(hits.len(), 1);
    }
}

#[test]
fn a_conveyor_runs_along_each_face_and_turns_with_its_object() {
    let mut world = StaticWorld::new();
    let pose = ShapePose::default()
        .with_rotation(rotation_about([0.0, 1.0, 0.0], std::f32::consts::FRAC_PI_2));
    let belt = Object::new(Shape::cuboid([0.0; 3], [4.0, 0.5, 1.0])).with_conveyor([2.0, 0.0, 0.0]);
    let id = world.insert(belt.with_pose(pose)).unwrap();
    let top = world.raycast([0.0, 3.0, 0.0], [0.0; 3]).unwrap();
    assert!((top.surface_velocity - Vector3::new(0.0, 0.0, -2.0)).norm() < 1e-6);
    let near = world.closest_point([0.0, 3.0, 0.0], 9.0).unwrap();
    assert_eq!(near.surface_velocity, top.surface_velocity);
    assert!(world.raycast([0.0, 0.0, -9.0], [0.0; 3]).unwrap().surface_velocity.norm() < 1e-6);
    assert_eq!(world.motion_of(id), None);
}

#[test]
fn a_move_lasts_one_tick_and_the_last_word_counts() {
    let mut world = StaticWorld::new();
    let lift = world.insert(Shape::cuboid([0.0, -0.5], [1.0, 0.5])).unwrap();
    let height = |world: &StaticWorld<2>, moment: f32| {
        let contact = world.closest(&Probe::sphere([0.0, 10.0], 20.0).at_moment(moment)).unwrap();
        (contact.point.y, contact.surface_velocity.y)
    };
    world.move_to(lift, ShapePose::at([0.0, 9.0]), 0.5).unwrap();
    world.move_to(lift, ShapePose::at([0.0, 2.0]), 0.5).unwrap();
    assert_eq!([0.0, 0.5, 1.0].map(|at| height(&world, at)), [(0.0, 4.0), (1.0, 4.0), (2.0, 0.0)]);
    assert!(world.has_movers_within(&Aabb::around([0.0, 1.9], [0.0; 2]), Layers::ALL));
    assert!(!world.has_movers_within(&Aabb::around([0.0, 2.1], [0.0; 2]), Layers::ALL));
    assert!(!world.has_movers_within(&Aabb::around([0.0, 1.9], [0.0; 2]), Layers::NONE));
    world.end_tick();
    assert_eq!([0.0, 1.0].map(|at| height(&world, at)), [(2.0, 0.0); 2]);
    assert!((world.bounds().max.y - 2.0).abs() < 1e-5);

    world.move_to(lift, ShapePose::at([0.0, 3.0]), 0.5).unwrap();
    world.set_pose(lift, ShapePose::at([0.0, 5.0])).unwrap();
    world.end_tick();
    assert_eq!(height(&world, 0.5), (5.0, 0.0));
    world.move_to(lift, ShapePose::at([0.0, 6.0]), 0.5).unwrap();
    world.remove(lift);
    world.end_tick();
    assert!(world.is_empty() && world.bounds().is_empty());
}

#[test]
fn space_that_was_proved_free_stays_free_outside_what_the_world_says_was_added() {
    let mut rng = Rng::new(13);
    let mut world = StaticWorld::<3>::new();
    let ids: Vec<_> = (0..9)
        .map(|_| world.insert(Shape::cuboid([1.0, 0.0, 0.0], [1.0, 1.0, 0.1])).unwrap())
        .collect();
    let velocities: Vec<_> = ids.iter().map(|_| scatter::<3>(&mut rng, 0.08)).collect();
    let mut free = Vec::<Aabb<f32, 3>>::new();
    let mut revision = world.revision().unwrap();
    let mut checked = 0;
    for tick in 0..600 {
        // Each in turn rests for long enough to be filed as still.
        for (number, (&id, velocity)) in ids.iter().zip(&velocities).enumerate() {
            if (tick / 200 + number) % 3 != 0 {
                let pivot = world.pose_of(id).unwrap().position;
                let motion =
                    RigidMotion::turn_about(pivot, [0.0, 0.05, 0.01]).with_shift(*velocity);
                world.move_by(id, motion, DT).unwrap();
            }
        }
        assert!(
            world.visit_edits_since(revision, &mut |edit| free
                .retain(|it| !it.touches(&edit.added)))
        );
        revision = world.revision().unwrap();
        let near = world.pose_of(ids[tick % 9]).unwrap().position;
        let fresh = Aabb::around(near + scatter::<3>(&mut rng, 4.0), [0.3; 3]);
        free.extend((world.clearance(&fresh, &fresh, Layers::ALL) >= 1.0).then_some(fresh));
        for center in free.iter().map(Aabb::center) {
            assert!(!world.is_blocked(&Cast::sphere(center, center, 0.299).during(0.0, 1.0)));
            checked += 1;
        }
        world.end_tick();
    }
    assert!(checked > 10_000);
}

#[test]
fn a_door_that_has_long_been_shut_takes_up_no_more_room_than_a_wall() {
    let mut world = StaticWorld::new();
    let door = world.insert(Shape::segment([0.0; 2], [2.0, 0.0])).unwrap();
    world.move_to(door, ShapePose::default().with_angle(0.8), DT).unwrap();
    let beside = Aabb::around([1.2, 0.3], [0.1; 2]);
    assert_eq!(world.clearance(&beside, &beside, Layers::ALL), 0.0);
    (0..200).for_each(|_| world.end_tick());
    assert_eq!(world.clearance(&beside, &beside, Layers::ALL), 1.0);
}

#[test]
fn a_copy_or_a_snapshot_in_mid_tick_goes_on_alike_and_warm_ticks_allocate_nothing() {
    let mut rng = Rng::new(14);
    let mut scenery = in_space(&mut rng, 0.0);
    let ids = scenery.ids();
    let begin_tick = |world: &mut StaticWorld<3>, tick: u32| {
        for &id in ids.iter().rev().step_by(2) {
            let way = if (tick / 8).is_multiple_of(2) { 1.0 } else { -1.0 };
            let motion = RigidMotion::turn_about([1.0; 3], [0.02 * way, 0.1 * way, 0.0]);
            world.move_by(id, motion, DT).unwrap();
        }
    };
    let mut copy = scenery.world.clone();
    let mut run = |world: &mut StaticWorld<3>| {
        for tick in 0..160 {
            world.end_tick();
            begin_tick(world, tick);
            copy.clone_from(world);
        }
    };
    run(&mut scenery.world);
    assert_eq!(allocation_counter::measure(|| run(&mut scenery.world)).count_total, 0);

    #[cfg(feature = "serde")]
    let copy: StaticWorld<3> =
        serde_json::from_str(&serde_json::to_string(&copy).unwrap()).unwrap();
    assert_eq!(copy.checksum(), scenery.world.checksum());
    let casts: Vec<_> = (0..200)
        .map(|case| {
            let radius = (case % 2) as f32 * 0.2;
            Cast::sphere(scenery.spot(&mut rng), scenery.spot(&mut rng), radius).during(0.0, 1.0)
        })
        .collect();
    let mut hits = Vec::new();
    copy.cast_batch(&casts, &mut hits);
    assert!(hits.iter().flatten().any(|hit| hit.surface_velocity != SVector::<f32, 3>::zeros()));
    assert!(casts.iter().zip(hits).all(|(cast, hit)| scenery.world.cast(cast) == hit));
}
