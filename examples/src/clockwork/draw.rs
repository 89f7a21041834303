//! A picture of the yard.

use super::{Ammo, BELT, BELT_SPEED, Clockwork, LIFT, WALLS};
use crate::level::draw_machine;
use crate::picture::{Canvas3, Color};
use springald::math::Vector3;
use springald::physics::world::World;

const ARROW_LENGTH: f32 = 0.75;

impl Clockwork {
    /// The yard as it stands. Sleeping balls are blue.
    pub fn canvas(&self) -> Canvas3 {
        let mut canvas = Canvas3::new().with_sun([0.4, 1.0, 0.7]);
        canvas.cuboid([0.0, -0.5, 0.0], [60.0, 0.5, 60.0], Color::GRASS);
        for [center, half_extents] in WALLS {
            canvas.cuboid(center, half_extents, Color::STONE);
        }
        self.draw_machines(&mut canvas);
        canvas.ragdolls(&self.ragdolls);
        for (index, center) in self.balls.positions().iter().enumerate() {
            let color = if self.balls.is_asleep(index) { Color::BLUE } else { Color::YELLOW };
            canvas.sphere(center, self.balls.options().radius, color);
        }
        for round in self.swarm.iter() {
            match round.data {
                Ammo::Grenade => canvas.sphere(round.position, round.radius, Color::RED),
                Ammo::Arrow => draw_arrow(&mut canvas, round.position, round.velocity.normalize()),
            }
        }
        for pose in self.arrows.iter().filter_map(|arrow| arrow.pose(&self.world, &[])) {
            draw_arrow(&mut canvas, pose.position, pose.direction_to_world(Vector3::x()));
        }
        canvas
    }

    fn draw_machines(&self, canvas: &mut Canvas3) {
        for (machine, mesh) in &self.machines {
            let Some(pose) = self.world.pose_of(*machine) else { continue };
            draw_machine(canvas, mesh, &pose);
        }
        for side in [-1.35, 1.35] {
            let foot = Vector3::from(LIFT) + Vector3::x() * side;
            canvas.capsule(foot, foot + Vector3::y() * 3.0, 0.06, Color::GREY);
        }

        // The belt stands still: only its slats are drawn moving.
        let [[x, y, z], [half_length, half_height, half_width]] = BELT;
        canvas.cuboid(BELT[0], BELT[1], Color::INK);
        for slat in 0..10 {
            let along = (0.6 * slat as f32 + BELT_SPEED * self.seconds()) % (2.0 * half_length);
            let center = [x - half_length + along, y + half_height, z];
            canvas.cuboid(center, [0.03, 0.004, half_width], Color::GREY);
        }
    }
}

fn draw_arrow(canvas: &mut Canvas3, tip: Vector3<f32>, heading: Vector3<f32>) {
    let nock = tip - heading * ARROW_LENGTH;
    canvas.capsule(tip, nock, 0.015, Color::PAPER);
    canvas.capsule(nock, nock + heading * 0.12, 0.035, Color::TEAL);
}
