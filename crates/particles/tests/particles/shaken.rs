//! Nothing leaves a closed room that shakes and spins.

use crate::cargo::*;
use crate::stage::*;
use springald_math::{Rng, rotation_about};
use springald_physics::world::{Object, RigidMotion, Shape, ShapePose, StaticWorld, World};

/// From the middle of a room to its walls, in metres.
const HALF: f32 = 1.5;

#[derive(Clone, Copy, Debug)]
struct Room {
    origin: V,
    dt: f32,
    is_mesh: bool,
    /// The most metres and radians in a tick, on each axis.
    violence: f32,
    seed: u64,
}

impl Room {
    /// One mesh, or four boxes to each wall.
    fn shapes(&self, half: f32) -> Vec<Shape<3>> {
        if self.is_mesh {
            return vec![shell(V::repeat(half))];
        }
        let tile = |k: usize| {
            let axis = |next: usize| V::ith((k / 8 + next) % 3, half);
            let side = |bit: usize| [-1.0, 1.0][k >> bit & 1];
            let center = axis(0) * 1.02 * side(0) + (axis(1) * side(1) + axis(2) * side(2)) * 0.52;
            Shape::cuboid(center, axis(0) * 0.02 + (axis(1) + axis(2)) * 0.52)
        };
        (0..24).map(tile).collect()
    }

    fn shake(&self, kind: Kind, ticks: usize) {
        let mut rng = Rng::new(self.seed);
        let scale = rng.between(0.2, 5.0);
        let mut pose = ShapePose::at(self.origin).with_scale(scale);
        let mut world = StaticWorld::new();
        let insert = |shape| world.insert(Object::new(shape).with_pose(pose)).unwrap();
        let walls: Vec<_> = self.shapes(HALF / scale).into_iter().map(insert).collect();
        let mut cargo =
            kind.above(self.origin - V::y() * 1.4, rng.between(-0.3, 1.3_f32).clamp(0.0, 1.0));
        let mut random = |most: f32| V::from_fn(|_, _| rng.between(-most, most));
        let drift = random(self.violence);
        for tick in 0..ticks {
            let turn = drift + random(self.violence);
            let shift = random(2.0 * self.violence);
            let next = ShapePose::at(pose.position + shift).with_scale(scale);
            let next = next.with_rotation(rotation_about(turn, turn.norm()) * pose.rotation);
            // Odd seeds turn about a point off the middle, and maybe by over half a circle.
            let motion =
                RigidMotion::turn_about(pose.position + random(1.0), turn).with_shift(shift);
            for &wall in &walls {
                match self.seed % 2 {
                    0 => world.move_to(wall, next, self.dt).unwrap(),
                    _ => world.move_by(wall, motion, self.dt).unwrap(),
                }
            }
            cargo.step(&world, &[], self.dt);
            world.end_tick();
            pose = world.pose_of(walls[0]).unwrap();
            let furthest =
                greatest(cargo.positions().iter().map(|at| pose.to_local(at).amax() * scale));
            assert!(furthest < HALF, "{kind:?} is {furthest} out at tick {tick} of {self:?}");
        }
    }
}

fn shake_every_room(round: u64, ticks: usize) {
    let mut seed = 1000 * round;
    for origin in [V::zeros(), FAR] {
        for dt in [1.0 / 30.0, 1.0 / 240.0] {
            for is_mesh in [true, false] {
                for violence in [0.3 * dt, 0.1, 1.2] {
                    seed += 1;
                    let room = Room { origin, dt, is_mesh, violence, seed: seed + round };
                    KINDS.into_iter().for_each(|kind| room.shake(kind, ticks));
                }
            }
        }
    }
}

#[test]
fn nothing_leaves_a_room_that_shakes_and_spins() {
    shake_every_room(0, 30);
}

#[test]
#[ignore = "long"]
fn nothing_leaves_a_room_that_shakes_and_spins_for_long() {
    (1..=3).for_each(|round| shake_every_room(round, 200));
}
