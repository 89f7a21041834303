//! Following waypoints, and taking lifts.

use super::bot::{Bot, level};
use super::machines::Lift;
use super::waypoints::{STOREY, Waypoint};
use super::{Map, Vector};
use springald::math::Rollback;
use springald::prelude::*;

/// How near to a waypoint counts as there, and how far from it as off the route, in metres.
const ARRIVED: f32 = 0.8;
const ASTRAY: f32 = 3.5;
/// The ticks in which a link should have been walked, or ridden.
const PATIENCE: u32 = 70;
const LIFT_PATIENCE: u32 = 600;
/// A lift's deck that is this near a landing's height has arrived.
const FLUSH: f32 = 0.1;

/// The link that a bot is on.
#[derive(Copy, Debug, Rollback)]
pub(super) struct Route {
    from: Waypoint,
    pub to: Waypoint,
    ticks: u32,
}

impl Route {
    pub(super) fn at(waypoint: Waypoint) -> Self {
        Self { from: waypoint, to: waypoint, ticks: 0 }
    }

    pub(super) fn lift<'a>(&self, map: &'a Map) -> Option<&'a Lift> {
        map.lift_between([self.from, self.to])
    }

    pub(super) fn is_done(&self, bot: &Bot, map: &Map) -> bool {
        let gap = map.waypoints.place(self.to) - bot.body.feet();
        level(gap).norm() < ARRIVED && gap.y.abs() < STOREY
    }

    pub(super) fn is_overdue(&self, map: &Map) -> bool {
        self.ticks > if self.lift(map).is_some() { LIFT_PATIENCE } else { PATIENCE }
    }

    /// The route a tick later, for a bot that wants to be within `range` metres of `goal`.
    pub(super) fn followed(
        self,
        bot: &Bot,
        goal: Waypoint,
        range: f32,
        map: &Map,
        world: &StaticWorld<3>,
    ) -> Self {
        let ways = &map.waypoints;
        let feet = bot.body.feet();
        let is_astray = self.lift(map).is_none() && (ways.place(self.to) - feet).norm() > ASTRAY;
        if self.is_done(bot, map) {
            let next = ways.next(self.to, goal).filter(|_| ways.length(self.to, goal) > range);
            Self { to: next.unwrap_or(self.to), ..Self::at(self.to) }
        } else if bot.body.is_on_ground() && (is_astray || self.is_overdue(map)) {
            let is_open = |&it: &Waypoint| {
                let place = ways.place(it);
                (place.y - feet.y).abs() < STOREY
                    && world.line_of_sight(bot.body.center(), place + Vector::y() * 0.5)
            };
            Self::at(ways.nearest(ways.around(feet).filter(is_open), feet).unwrap_or(self.to))
        } else {
            Self { ticks: self.ticks + 1, ..self }
        }
    }

    /// The place to walk to. For a lift: wait at the landing, step aboard, stand in the middle, and step off.
    pub(super) fn aim(&self, bot: &Bot, map: &Map, tick: u32) -> Vector {
        let [from, to] = [self.from, self.to].map(|waypoint| map.waypoints.place(waypoint));
        let Some(lift) = self.lift(map) else { return to };
        let deck = lift.pose(tick).position;
        let is_at = |landing: Vector| (deck.y - landing.y).abs() < FLUSH;
        if lift.carries(bot) {
            if is_at(to) { to } else { deck }
        } else if (bot.body.feet().y - to.y).abs() < STOREY {
            to
        } else if is_at(from) {
            deck
        } else {
            from
        }
    }
}
