//! A lone round.

use super::forces::Ballistics;
use super::hitboxes::HitboxIndex;
use super::scene::{Rule, Script};
use super::slots::{Address, List, answer, next};
use super::world::World;
use super::{Outcome, Vector};
use crate::D;
use springald_ballistics::round::{self as library, Homing, Impact};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

/// A script's rounds carry a number.
pub(super) type Carrier = library::Round<f32, D, u32>;

thread_local! {
    static IMPACTS: RefCell<Vec<Impact<f32, D>>> = const { RefCell::new(Vec::new()) };
}

arguments! {
    Homing => match (next(), next(), next()) {
        (target, turn_rate, Some(gain)) => Homing::proportional(target, turn_rate, gain),
        (target, turn_rate, None) => Homing::pursuit(target, turn_rate),
    };
    Carrier => {
        let mut round = library::Round::new(next::<Vector>(), next::<Vector>()).with_data(0);
        change_by_next(&mut round);
        round
    };
}

answers! {
    &Carrier => |round| [
        round.body.position, round.previous_position(), round.body.velocity, round.radius,
        round.body.time, round.ticks_remaining, round.data,
    ];
}

/// Reads each field that the script has given.
pub(super) fn change_by_next(round: &mut Carrier) {
    macro_rules! fields {
        ($($($field:ident).+),*) => {$(
            if let Some(value) = next() {
                round.$($field).+ = value;
            }
        )*};
    }
    fields!(body.position, body.velocity, body.mass, body.drag_scale);
    fields!(radius, proximity, ticks_remaining, layers, shooter, homing, data);
}

state!(Round(Carrier));

#[wasm_bindgen]
impl Round {
    pub fn create() -> Outcome<Self> {
        let round: Carrier = next();
        round.validate()?;
        Ok(Self(round))
    }

    pub fn view(&self) -> Address {
        answer(&self.0)
    }

    pub fn update(&mut self) -> Outcome {
        let mut changed = self.0.clone();
        change_by_next(&mut changed);
        changed.validate()?;
        self.0 = changed;
        Ok(())
    }

    /// One step or, given a range, a hitscan.
    pub fn fly(
        &mut self,
        forces: &Ballistics,
        world: &World,
        hitboxes: &HitboxIndex,
        script: Option<Script>,
    ) -> Outcome<Address> {
        let rule = Rule::next(script);
        let scene = rule.scene(forces, world, hitboxes);
        IMPACTS.with_borrow_mut(|impacts| {
            let status = rule.undoably(&mut self.0, &mut None, |round| match next() {
                Some(range) => round.hitscan(&scene, range, impacts),
                None => round.step(&scene, next(), next(), impacts),
            })??;
            Ok(answer((status, List(impacts.iter()))))
        })
    }

    pub fn preview(
        &self,
        forces: &Ballistics,
        world: &World,
        hitboxes: &HitboxIndex,
        script: Option<Script>,
    ) -> Outcome<Address> {
        let rule = Rule::next(script);
        let scene = rule.scene(forces, world, hitboxes);
        let fly = |_: &mut ()| self.0.preview(&scene, next(), next(), next());
        let flight = rule.undoably(&mut (), &mut None, fly)??;
        let ending = (flight.status, List(flight.impacts));
        Ok(answer((ending, (flight.ticks, List(flight.points)))))
    }

    pub fn clear_muzzle(
        &mut self,
        forces: &Ballistics,
        world: &World,
        hitboxes: &HitboxIndex,
    ) -> Outcome<bool> {
        let scene = library::Scene::new(&forces.0, &world.0).with_hitbox_index(&hitboxes.index);
        Ok(self.0.clear_muzzle(next::<Vector>(), &scene)?)
    }
}
