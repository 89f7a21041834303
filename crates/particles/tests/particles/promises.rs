//! What every simulation promises.

use crate::cloth::{level, skirt};
use crate::stage::*;
use crate::stairs::{humanoids, random_pose};
use crate::troupe::Troupe;
use springald_math::Rng;
use springald_particles::cloth::{Cloth, ClothOptions, PinMode};
use springald_particles::joints::{JointOptions, JointedSpheres, Rope};
use springald_particles::spheres::{PileOptions, SpherePile};
use springald_particles::{Pusher, Shockwave};
use springald_physics::world::{
    Cast, Contact, EmptyWorld, Hit, Layers, Object, Probe, StaticWorld, World,
};
use springald_stage::OnlyCast;

#[test]
fn warm_steps_and_copies_allocate_nothing() {
    let world = staircase(V::zeros());
    let mut troupe = Troupe::new();
    troupe.run_to(2, &world);
    let mut saved = troupe.clone();
    let counted = allocation_counter::measure(|| {
        troupe.run_to(240, &world);
        troupe.clone_from(&saved);
        troupe.run_to(30, &world);
        saved.clone_from(&troupe);
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_rollback_replays_the_same_bits() {
    let world = staircase(V::zeros());
    let mut troupe = Troupe::new();
    troupe.run_to(50, &world);
    let saved = troupe.clone();
    troupe.run_to(120, &world);
    let expected = troupe.checksums();
    troupe.clone_from(&saved);
    assert!(troupe.checksums().iter().zip(expected).all(|(&a, b)| a != b));
    troupe.run_to(120, &world);
    assert_eq!(troupe.checksums(), expected);
}

/// Gives the same answers as the world inside, but proves nothing free and has no revision.
struct Forgetful(StaticWorld<3>);

impl World<3> for Forgetful {
    fn cast(&self, cast: &Cast<3>) -> Option<Hit<3>> {
        self.0.cast(cast)
    }

    fn overlap(&self, probe: &Probe<3>, contacts: &mut Vec<Contact<3>>) {
        self.0.overlap(probe, contacts);
    }
}

#[test]
fn results_do_not_depend_on_the_worlds_shortcuts() {
    let mut quick = Troupe::new();
    let mut slow = Troupe::new();
    quick.run_to(300, &staircase(V::zeros()));
    slow.run_to(300, &Forgetful(staircase(V::zeros())));
    assert_eq!(quick.checksums(), slow.checksums());
}

/// Blows everything apart at `speed` in a sealed room, and rams it into the walls.
fn assert_contained(origin: V, speed: f32, world: &dyn World<3>, rng: &mut Rng) {
    let mut pile =
        SpherePile::new(PileOptions::default().with_max_speed(1e5).with_radius(0.05)).unwrap();
    (0..16).for_each(|_| {
        _ = pile.push(origin + V::from_fn(|_, _| rng.between(-1.0, 1.0)), [0.0; 3]).unwrap()
    });
    let mut rope =
        JointedSpheres::new(JointOptions::default().with_max_speed(1e5).with_radius(0.01)).unwrap();
    rope.add_rope(Rope::new(origin - V::x(), origin + V::y(), 15)).unwrap();
    let mut ragdolls = humanoids();
    (0..4).for_each(|_| _ = ragdolls.spawn(random_pose(origin, rng)).unwrap());
    let options =
        ClothOptions::default().with_max_speed(1e5).with_radius(0.002).with_air_density(0.0);
    let mut cloth = Cloth::sheet(level(origin, 7).with_pins(PinMode::None), options).unwrap();
    for tick in 0..60 {
        let mut point = |reach: f32| origin + V::from_fn(|_, _| rng.between(-reach, reach));
        let shockwave =
            Shockwave::new(point(2.0), 20.0).with_speed(if tick % 20 == 0 { speed } else { 0.0 });
        let ram = [Pusher::sphere(point(1.0), point(4.0), 1.0)];
        let rams = &ram[..usize::from(tick % 7 == 6)];
        pile.kick(&shockwave).and(pile.step_with(world, rams, DT)).unwrap();
        rope.kick(&shockwave).and(rope.step_with(world, rams, DT)).unwrap();
        ragdolls.kick(&shockwave).and(ragdolls.step_with(world, rams, DT)).unwrap();
        cloth.kick(&shockwave).and(cloth.step_with(world, rams, DT)).unwrap();
        let all = [pile.positions(), rope.positions(), cloth.positions()]
            .into_iter()
            .chain(ragdolls.iter().map(|figure| figure.positions()));
        for (which, positions) in all.enumerate() {
            assert!(
                greatest(positions.iter().map(|at| (at - origin).amax())) < 2.0,
                "{which} at {speed} m/s, tick {tick}, {origin:?}"
            );
        }
    }
}

#[test]
fn nothing_leaves_a_room_of_thin_walls_at_any_speed() {
    let mut rng = Rng::new(12);
    for origin in [V::zeros(), FAR] {
        for speed in [5.0, 30.0, 300.0, 3e3, 1e5] {
            assert_contained(origin, speed, &room(origin, 2.0), &mut rng);
            assert_contained(origin, speed, &OnlyCast(room(origin, 2.0)), &mut rng);
        }
    }
}

#[test]
fn free_motion_is_the_same_five_kilometres_out() {
    let [near, far] = [V::zeros(), FAR].map(|offset| {
        let mut rope = JointedSpheres::new(JointOptions::default()).unwrap();
        rope.add_rope(Rope::new([0.0; 3], [2.0, -2.0, 0.0], 8)).unwrap();
        let mut skirt = skirt(V::zeros());
        rope.pin(0, [0.0; 3]).and(rope.teleport(offset)).unwrap();
        skirt.pins().collect::<Vec<_>>().into_iter().for_each(|pin| skirt.unpin(pin).unwrap());
        skirt.teleport(offset).unwrap();
        for _ in 0..40 {
            rope.step(&EmptyWorld, DT).and(skirt.step(&EmptyWorld, DT)).unwrap();
        }
        rope.positions().iter().chain(skirt.positions()).map(|at| at - offset).collect::<Vec<_>>()
    });
    assert!(greatest(near.iter().zip(far).map(|(near, far)| (near - far).norm())) < 0.002);
}

#[test]
fn a_simulation_sees_only_its_layers() {
    let mut world = StaticWorld::new();
    world
        .insert(Object::new(pane(V::zeros(), V::x(), V::z())).with_layers(Layers::only(2)))
        .unwrap();
    for (layer, is_held) in [(2, true), (3, false)] {
        let mut pile =
            SpherePile::new(PileOptions::default().with_layers(Layers::only(layer))).unwrap();
        pile.push([0.0, 0.3, 0.0], [0.0; 3]).unwrap();
        (0..60).for_each(|_| _ = pile.step(&world, DT).unwrap());
        assert_eq!(pile.positions()[0].y > 0.0, is_held);
    }
}
