//! Doors that open for whoever comes near, and lifts that keep to a timetable.

use super::Vector;
use super::bot::Bot;
use super::waypoints::Waypoint;
use crate::level::Shaft;
use crate::particles::{DT, Outcome};
use springald::answers::ObjectId;
use springald::math::motion::{approach, clamp};
use springald::math::{Rollback, rotation_between};
use springald::physics::world::ShapePose;
use springald::prelude::*;

/// How near a bot must be for a door to open, in metres, and the seconds that it then takes.
const DOOR_REACH: f32 = 2.4;
const DOOR_SECONDS: f32 = 0.35;

/// The ticks for which a lift waits at each stop, and travels between them.
const WAIT: u32 = 70;
const TRAVEL: u32 = 80;

/// It slides into the wall beyond its second jamb.
#[derive(Copy, Debug, Rollback)]
pub(super) struct Door {
    pub id: ObjectId,
    jambs: [Vector; 2],
    /// From 0 to 1.
    openness: f32,
}

impl Door {
    pub(super) fn hang(
        mesh: &Mesh,
        jambs: [Vector; 2],
        world: &mut StaticWorld<3>,
    ) -> Outcome<Self> {
        let id = world.insert(Object::new(mesh.clone()).with_pose(Self::pose(jambs, 0.0)))?;
        Ok(Self { id, jambs, openness: 0.0 })
    }

    fn pose([from, to]: [Vector; 2], openness: f32) -> ShapePose<3> {
        ShapePose::at(from.lerp(&to, openness))
            .with_rotation(rotation_between(Vector::x(), to - from))
    }

    pub(super) fn middle(&self) -> Vector {
        self.jambs[0].lerp(&self.jambs[1], 0.5)
    }

    pub(super) fn is_shut(&self) -> bool {
        self.openness == 0.0
    }

    /// Whether it is about half open.
    #[cfg(feature = "native")]
    pub(super) fn is_ajar(&self) -> bool {
        (self.openness - 0.5).abs() < 0.1
    }

    pub(super) fn slide(&mut self, bots: &[Bot], world: &mut StaticWorld<3>) -> Outcome<()> {
        let is_near = |bot: &Bot| (bot.body.feet() - self.middle()).norm() < DOOR_REACH;
        let is_wanted = bots.iter().any(|bot| bot.is_alive() && is_near(bot));
        self.openness = approach(self.openness, f32::from(is_wanted), DT / DOOR_SECONDS);
        Ok(world.move_to(self.id, Self::pose(self.jambs, self.openness), DT)?)
    }
}

#[derive(Debug)]
pub(super) struct Lift {
    pub id: ObjectId,
    pub shaft: Shaft,
    /// The waypoints at its landings.
    pub landings: [Waypoint; 2],
}

impl Lift {
    /// The middle of its deck as `tick` starts. At tick 0 it is half way up.
    pub(super) fn pose(&self, tick: u32) -> ShapePose<3> {
        let leg = WAIT + TRAVEL;
        let since_low = (tick + TRAVEL / 2) % (2 * leg);
        let fraction = clamp((since_low % leg) as f32 / TRAVEL as f32, 0.0, 1.0);
        let [low, high] = self.shaft.stops;
        let [from, to] = if since_low < leg { [low, high] } else { [high, low] };
        ShapePose::at(from.lerp(&to, fraction * fraction * (3.0 - 2.0 * fraction)))
    }

    pub(super) fn carries(&self, bot: &Bot) -> bool {
        bot.body.ground().is_some_and(|ground| ground.surface.object == self.id)
    }
}
