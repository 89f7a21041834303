//! Rounds with something to remember: one inside a mesh's wall, one that has been through a crowd, and one at rest.

use super::{Sample, assert_near};
use springald::ballistics::hitbox::Hits;
use springald::prelude::*;

const DT: f32 = 0.125;

pub(crate) type Strays = (Swarm<3>, [RoundId; 3], Hits);

/// A floor at y = −1, and a tetrahedron that reaches from x = 1 to x = 5.
fn world() -> StaticWorld<3> {
    let corners = [[1.0, -1.0, -1.0], [1.0, -1.0, 1.0], [1.0, 1.0, 0.0], [5.0, 0.5, 0.0]];
    let wall = Mesh::new(corners, [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]]).unwrap();
    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid([0.0, -2.0, 0.0], [50.0, 1.0, 50.0])).unwrap();
    world.insert(wall.with_materials([Material(5); 4]).unwrap()).unwrap();
    world
}

/// Each is still round the round when that has been saved.
fn crowd() -> [Hitbox<3>; 5] {
    let body = |entity| Hitbox::capsule(entity, [1.0, 5.0, 0.0], [5.0, 5.0, 0.0], 0.5);
    let hand = body(4).with_tag(6).with_hits(Hits::OncePerTag);
    [body(1), body(2).into_trigger(), body(3), body(3).into_trigger(), hand]
}

/// What is slow stays on the floor, and what is fast goes through anything.
fn step(swarm: &mut Swarm<3>) -> usize {
    let forces = Pipeline::new().with(UniformGravity::new([0.0, -1.0, 0.0]).unwrap());
    let (world, crowd) = (world(), crowd());
    let scene = Scene::new(&forces, &world).with_hitboxes(&crowd).on_impact_with(|impact, _| {
        if impact.velocity.x > 1.0 { OnImpact::pierce(0.0) } else { OnImpact::bounce(0.0, 0.5) }
    });
    let mut events = Events::new();
    swarm.step(&scene, 0.0, DT, &mut events).unwrap();
    events.hits().len()
}

impl Sample for Strays {
    fn new() -> Self {
        let mut swarm = Swarm::new();
        let lying = Round::new([-5.0, -0.74, 0.0], [0.0; 3]).with_radius(0.25);
        let lying = swarm.spawn(lying).unwrap();
        (0..4).for_each(|_| _ = step(&mut swarm));
        let [walled, crowded] =
            [0.0, 5.0].map(|y| swarm.spawn(Round::new([0.0, y, 0.0], [16.0, 0.0, 0.0])).unwrap());
        assert_eq!(step(&mut swarm), 6);
        (swarm, [lying, walled, crowded], Hits::EveryTime)
    }

    fn verify(self) {
        let (mut swarm, [lying, walled, crowded], hits) = self;
        assert_eq!(hits, Hits::EveryTime);
        assert_eq!(swarm.get(crowded).unwrap().victims(), [1, 2, 3, 4]);
        assert_eq!([(); 3].map(|()| step(&mut swarm)), [0; 3], "nothing is met twice");
        assert_near(swarm.get(lying).unwrap().body.position.y, -0.75, 1e-3);
        for id in [walled, crowded] {
            assert_near(swarm.get(id).unwrap().body.position.x, 8.0, 0.01);
        }
    }

    fn run(&mut self) {
        step(&mut self.0);
        step(&mut self.0);
        self.0.remove(self.1[0]);
    }
}
