//! What a bot decides each tick.

use super::bot::{Bot, at_most, level};
use super::route::Route;
use super::waypoints::{STOREY, Waypoint};
use super::{Arena, Orders, Vector, Weapon};
use crate::level::WOOD;
use crate::particles::Outcome;
use springald::math::Rollback;
use springald::prelude::*;

/// A bot looks round once in this many ticks, and sees this many metres.
const GLANCE: u32 = 8;
const SIGHT: f32 = 24.0;
/// How hard it dodges, as a fraction of its speed. Its route pulls harder, so it stays near that.
const DODGE: f32 = 0.6;
/// A swordsman leaves his route to charge a foe who is this near.
const CHARGE: f32 = 4.0;
/// How near a rocketeer goes to a foe in sight, and anyone to a flag.
const STAND_OFF: f32 = 9.0;
const GATHERED: f32 = 2.5;
/// Clears 0.9 m.
const JUMP_SPEED: f32 = 6.0;

#[derive(Copy, Debug, Rollback)]
pub(super) struct Mind {
    pub route: Route,
    /// The nearest foe that it can attack, or else the nearest of all.
    quarry: Option<usize>,
    has_clear_shot: bool,
}

impl Mind {
    pub(super) fn at(waypoint: Waypoint) -> Self {
        Self { route: Route::at(waypoint), quarry: None, has_clear_shot: false }
    }
}

impl Arena {
    /// One bot's turn: it looks, moves, turns and attacks.
    pub(super) fn play(&mut self, id: usize, orders: Orders) -> Outcome<()> {
        self.bots[id].begin_tick();
        if !self.bots[id].is_alive() {
            return Ok(());
        }
        if self.tick % GLANCE == id as u32 % GLANCE {
            self.bots[id].mind = self.look(&self.bots[id]);
        }
        self.follow_route(id, orders);
        let way = self.way(&self.bots[id], orders);

        let quarry = self.quarry(&self.bots[id]).map(|foe| foe.body);
        let bot = &mut self.bots[id];
        bot.run(way * bot.weapon().running_speed());
        // A grenade can go over cover.
        let is_engaged = bot.mind.has_clear_shot || bot.weapon() == Weapon::Grenade;
        match quarry.filter(|foe| is_engaged && (foe.feet() - bot.body.feet()).norm() < SIGHT) {
            Some(foe) if bot.face(foe.feet() - bot.body.feet()) => self.attack(id, &foe)?,
            None if way != Vector::zeros() => _ = bot.face(way),
            _ => {}
        }
        Ok(())
    }

    fn quarry(&self, bot: &Bot) -> Option<&Bot> {
        bot.mind.quarry.map(|foe| &self.bots[foe]).filter(|foe| foe.is_alive())
    }

    fn look(&self, bot: &Bot) -> Mind {
        let foes = self.bots.iter().filter(|other| other.is_alive() && other.team() != bot.team());
        let distance = |foe: &Bot| (foe.body.feet() - bot.body.feet()).norm();
        let nearer = |a: &&Bot, b: &&Bot| distance(a).total_cmp(&distance(b));
        // Wood is no cover from a rifle.
        let is_exposed = |foe: &&Bot| {
            let cover = self.world.raycast(bot.eye(), foe.body.center());
            cover.is_none_or(|it| bot.weapon() == Weapon::Rifle && it.surface.material == WOOD)
        };
        let exposed =
            foes.clone().filter(|foe| distance(foe) < SIGHT).filter(is_exposed).min_by(nearer);
        let quarry = exposed.or_else(|| foes.min_by(nearer)).map(|foe| foe.id);
        Mind { quarry, has_clear_shot: exposed.is_some(), ..bot.mind }
    }

    /// Those with swords and rockets hunt their quarry. Riflemen take the flag that they are sent to, and grenadiers
    /// those on either side of it.
    fn follow_route(&mut self, id: usize, orders: Orders) {
        let bot = &self.bots[id];
        let (goal, range) = match (bot.weapon(), self.quarry(bot)) {
            (Weapon::Sword, Some(foe)) => (foe.mind.route.to, 0.0),
            (Weapon::Rocket, Some(foe)) if bot.mind.has_clear_shot => {
                (foe.mind.route.to, STAND_OFF)
            }
            (Weapon::Rocket, Some(foe)) => (foe.mind.route.to, 0.0),
            (Weapon::Rifle, _) => (self.map.flag(orders.flag), GATHERED),
            _ => (self.map.flag(orders.flag.wrapping_add(1 + 2 * (id / 8) as u8)), GATHERED),
        };
        let route = bot.mind.route;
        let has_ridden = route.lift(&self.map).is_some() && route.is_done(bot, &self.map);
        self.score.lift_rides += u32::from(has_ridden);
        let next = route.followed(bot, goal, range, &self.map, &self.world);

        let bot = &mut self.bots[id];
        bot.mind.route = next;
        if route.is_overdue(&self.map) && bot.body.is_on_ground() {
            bot.body.jump(JUMP_SPEED);
        }
    }

    /// Where it wants to run, as a fraction of its speed.
    fn way(&self, bot: &Bot, orders: Orders) -> Vector {
        let feet = bot.body.feet();
        let route = bot.mind.route;
        let onward = at_most(level(route.aim(bot, &self.map, self.tick) - feet), 1.0);
        let foe = self.quarry(bot).filter(|_| bot.mind.has_clear_shot);
        let Some(gap) = foe.map(|foe| foe.body.feet() - feet) else { return onward };
        if bot.weapon() == Weapon::Sword && gap.norm() < CHARGE && gap.y.abs() < STOREY {
            at_most(level(gap), 1.0)
        } else if route.lift(&self.map).is_some() {
            onward
        } else {
            let aside = bot.stance().direction_to_world([f32::from(orders.sidestep), 0.0, 0.0]);
            at_most(onward + aside * DODGE, 1.0)
        }
    }
}
