//! Cloth and ropes that droop, sleep and wake.

use crate::stage::*;
use springald_math::Digest;
use springald_particles::cloth::{Blade, Cloth, ClothOptions, PinMode, Sheet};
use springald_particles::joints::{JointOptions, JointedSpheres, Rope};
use springald_particles::{Pusher, Shockwave};
use springald_physics::world::{EmptyWorld, RigidMotion, Shape, StaticWorld, World};
use springald_stage::Setting;

#[test]
fn a_flat_flag_in_still_air_droops_and_sleeps() {
    for (case, setting) in Setting::<3>::many(1, 12).enumerate() {
        let [right, down] = [[1.0, 0.0, 0.0], [0.0, -1.0, 0.0]].map(|axis| setting.direction(axis));
        let columns = [7, 9, 24][case % 3];
        let sheet = Sheet::new(setting.point([0.0; 3]), right, down)
            .with_size(columns, 2 * columns / 3)
            .with_spacing(1.5 / (columns - 1) as f32);
        let options = ClothOptions::default().with_gravity(down * G);
        let mut flag = Cloth::sheet(sheet.with_pins(PinMode::LeftColumn), options).unwrap();
        (0..setting.ticks(4.0)).for_each(|_| _ = flag.step(&EmptyWorld, setting.dt).unwrap());
        let fly = flag.positions()[columns - 1] - flag.positions()[0];
        assert!(fly.dot(&down) > 1.0, "it fell by {} in {setting:?}", fly.dot(&down));
        let sleeps = (0..setting.ticks(15.0))
            .any(|_| flag.step(&EmptyWorld, setting.dt).is_ok() && flag.is_asleep());
        assert!(sleeps, "{} m/s in {setting:?}", greatest(flag.velocities().iter().map(V::norm)));
    }
}

/// A table at the origin, over a floor.
fn furnished(origin: V) -> StaticWorld<3> {
    world_of([
        Shape::cuboid(origin, [0.4, 0.05, 0.4]),
        pane(origin - V::y(), V::x() * 9.0, V::z() * 9.0),
    ])
}

fn tablecloth(origin: V, world: &impl World<3>, dt: f32) -> Cloth {
    let sheet = Sheet::new(origin + v(-0.62, 0.2, -0.58), V::x(), V::z())
        .with_size(13, 13)
        .with_spacing(0.1);
    let mut cloth = Cloth::sheet(sheet.with_pins(PinMode::None), ClothOptions::default()).unwrap();
    let sleeps =
        (0..(10.0 / dt) as usize).any(|_| cloth.step(world, dt).is_ok() && cloth.is_asleep());
    assert!(sleeps, "{} m/s", greatest(cloth.velocities().iter().map(V::norm)));
    cloth
}

fn coil(origin: V, world: &impl World<3>, dt: f32) -> JointedSpheres {
    let mut set = JointedSpheres::new(JointOptions::default().with_drag(0.5)).unwrap();
    set.add_rope(Rope::new(origin + v(-2.0, 0.2, 0.1), origin + v(2.1, 0.2, -0.1), 16)).unwrap();
    let sleeps = (0..(25.0 / dt) as usize).any(|_| set.step(world, dt).is_ok() && set.is_asleep());
    assert!(sleeps, "{} m/s", greatest(set.velocities().iter().map(V::norm)));
    set
}

#[test]
fn what_lies_on_a_table_sleeps_until_the_table_goes() {
    for (origin, dt) in [(V::zeros(), DT), (FAR, DT), (V::zeros(), 1.0 / 30.0), (FAR, 1.0 / 240.0)]
    {
        let mut world = furnished(origin);
        let mut cloth = tablecloth(origin, &world, dt);
        let mut rope = coil(origin, &world, dt);
        let asleep = (cloth.positions().to_vec(), rope.positions().to_vec());
        for tick in 0..20 {
            world.insert(Shape::sphere(origin + v(20.0, tick as f32, 0.0), 0.5)).unwrap();
            let passer =
                [Pusher::sphere(origin + v(0.0, 0.0, 3.0), origin + v(0.1, 0.0, 3.0), 0.3)];
            cloth.step_with(&world, &passer, dt).and(rope.step_with(&world, &passer, dt)).unwrap();
            assert!(cloth.is_asleep() && rope.is_asleep());
        }
        assert!(asleep.0 == cloth.positions() && asleep.1 == rope.positions());

        let bare = floor(origin - V::y());
        for _ in 0..(2.0 / dt) as usize {
            cloth.step(&bare, dt).and(rope.step(&bare, dt)).unwrap();
        }
        let all = cloth.positions().iter().chain(rope.positions());
        assert!(greatest(all.map(|at| at.y - origin.y)) < -0.6);
    }
}

#[test]
fn whatever_would_move_sleeping_cloth_wakes_it() {
    let world = furnished(V::zeros());
    let asleep = tablecloth(V::zeros(), &world, DT);
    let hem = asleep.positions()[6];
    let causes: [&dyn Fn(&mut Cloth); 9] = [
        &|cloth| cloth.set_wind([3.0, 0.0, 0.0]).unwrap(),
        &|cloth| cloth.pin(6, hem + V::y() * 0.02).unwrap(),
        &|cloth| cloth.leash(6, hem + V::y(), 0.5).unwrap(),
        &|cloth| cloth.apply_impulse(6, [0.0, 1e-3, 0.0]).unwrap(),
        &|cloth| _ = cloth.kick(&Shockwave::new(hem, 0.3).with_speed(1.0)).unwrap(),
        &|cloth| {
            _ = cloth.cut_with_blade(&Blade::new([-1.0, 0.0, 0.45], [1.0, 0.0, 0.45])).unwrap()
        },
        &|cloth| cloth.teleport([0.0, 0.1, 0.0]).unwrap(),
        &|cloth| {
            _ = cloth.step_with(&world, &[Pusher::sphere(hem - V::z(), hem, 0.1)], DT).unwrap()
        },
        &|cloth| {
            let mut world = world.clone();
            let door = world.insert(Shape::sphere(hem - V::z(), 0.1)).unwrap();
            cloth.step(&world, DT).unwrap();
            world.move_by(door, RigidMotion::shift_by(V::z()), DT).unwrap();
            cloth.step(&world, DT).unwrap();
        },
    ];
    for (index, cause) in causes.iter().enumerate() {
        let mut cloth = asleep.clone();
        cause(&mut cloth);
        cloth.step(&world, DT).unwrap();
        assert!(!cloth.is_asleep() && cloth.positions() != asleep.positions(), "cause {index}");
    }
}

#[test]
fn a_rope_that_hangs_sleeps_with_its_tension_though_its_anchor_is_set_every_tick() {
    let mut set = JointedSpheres::new(JointOptions::default()).unwrap();
    let rope = set.add_rope(Rope::new([0.0; 3], [0.0, -2.0, 0.0], 8)).unwrap();
    set.set_mass(rope.last, 10.0).unwrap();
    for _ in 0..60 {
        set.pin(rope.first, [0.0; 3]).and(set.step(&EmptyWorld, DT)).unwrap();
    }
    assert!(set.is_asleep());
    assert_near(set.tension(7).unwrap(), 10.0 * G, 0.1);
    let causes: [&dyn Fn(&mut JointedSpheres); 6] = [
        &|set| set.pin(0, [0.01, 0.0, 0.0]).unwrap(),
        &|set| set.unpin(0).unwrap(),
        &|set| set.cut(3).unwrap(),
        &|set| set.reel(&rope, 1.9).unwrap(),
        &|set| set.set_velocity(8, [1.0, 0.0, 0.0]).unwrap(),
        &|set| set.remove_particle(2).unwrap(),
    ];
    for (index, cause) in causes.iter().enumerate() {
        let mut woken = set.clone();
        cause(&mut woken);
        woken.step(&EmptyWorld, DT).unwrap();
        assert!(!woken.is_asleep() && woken.positions() != set.positions(), "cause {index}");
    }
}

#[test]
fn nothing_sleeps_in_flight_or_when_told_not_to() {
    let sheet = Sheet::new([0.0; 3], V::x(), V::z()).with_pins(PinMode::None);
    let mut falling =
        Cloth::sheet(sheet, ClothOptions::default().with_gravity([0.0, -0.005, 0.0])).unwrap();
    let mut told = JointedSpheres::new(JointOptions::default().with_sleep_speed(0.0)).unwrap();
    told.add_rope(Rope::new([0.0; 3], [0.0, -2.0, 0.0], 8)).unwrap();
    told.pin(0, [0.0; 3]).unwrap();
    for _ in 0..120 {
        falling.step(&EmptyWorld, DT).and(told.step(&EmptyWorld, DT)).unwrap();
        assert!(!falling.is_asleep() && !told.is_asleep());
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_sleeper_that_is_restored_each_tick_does_just_what_one_that_is_not_does() {
    let mut world = furnished(V::zeros());
    let ram = world.insert(Shape::sphere([0.0, -0.1, -2.0], 0.3)).unwrap();
    let mut kept = (tablecloth(V::zeros(), &world, DT), coil(V::zeros(), &world, DT));
    let mut restored = kept.clone();
    for tick in 0..60 {
        if tick % 3 > 0 {
            world.move_by(ram, RigidMotion::shift_by([0.0, 0.0, 0.05]), DT).unwrap();
        }
        restored = postcard::from_bytes(&postcard::to_allocvec(&restored).unwrap()).unwrap();
        for (cloth, rope) in [&mut kept, &mut restored] {
            cloth.step(&world, DT).and(rope.step(&world, DT)).unwrap();
        }
        world.end_tick();
        assert_eq!(kept.checksum(), restored.checksum(), "tick {tick}");
        assert!(tick > 20 || kept.0.is_asleep());
    }
    assert!(!kept.0.is_asleep());
}
