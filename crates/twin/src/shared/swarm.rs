//! A swarm.

use super::Outcome;
use super::forces::Ballistics;
use super::hitboxes::HitboxIndex;
use super::round::{Round, change_by_next};
use super::scene::{Rule, Script};
use super::slots::{Address, List, answer, next};
use super::world::World;
use crate::D;
use springald_ballistics::swarm::{self as library, Events, Expiry, RoundHit, RoundId};
use springald_ballistics::weapon::OnTargetDeath;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

type Pool = library::Swarm<D, u32>;

/// An id is one number: its generation, times this, plus its index.
const ROUND_SLOTS: u64 = Pool::MAX_ROUNDS as u64;

thread_local! {
    /// A step's events, and the swarm to go back to if the rule throws.
    static STEP: RefCell<(Events<D, u32>, Option<Pool>)> = RefCell::default();
    static POSITIONS: RefCell<Vec<[f32; D]>> = const { RefCell::new(Vec::new()) };
}

arguments! {
    RoundId => {
        let id: u64 = next();
        RoundId::new((id % ROUND_SLOTS) as u32, (id / ROUND_SLOTS) as u32)
    };
}

answers! {
    RoundId => |id| [u64::from(id.generation()) * ROUND_SLOTS + u64::from(id.index())];
    RoundHit<D, u32> => |hit| [hit.round, hit.impact, hit.data];
    Expiry<D, u32> => |expiry| [
        expiry.round, expiry.status, expiry.position, expiry.velocity, expiry.data,
    ];
}

state!(Swarm(Pool));

#[wasm_bindgen]
impl Swarm {
    pub fn empty() -> Self {
        Self(Pool::new())
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn spawn(&mut self) -> Outcome<Address> {
        Ok(answer(self.0.spawn(next())?))
    }

    pub fn spawn_copy(&mut self, round: &Round) -> Outcome<Address> {
        Ok(answer(self.0.spawn(round.0.clone())?))
    }

    pub fn view(&self) -> Address {
        answer(self.0.get(next()).as_ref())
    }

    pub fn update(&mut self) -> Outcome<bool> {
        Ok(self.0.update(next(), change_by_next)?)
    }

    pub fn remove(&mut self) -> bool {
        self.0.remove(next()).is_some()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn retarget(&mut self, hitboxes: &HitboxIndex) {
        let policy = if next() { OnTargetDeath::Reacquire } else { OnTargetDeath::Fizzle };
        self.0.retarget(policy, hitboxes.index.hitboxes());
    }

    pub fn step(
        &mut self,
        forces: &Ballistics,
        world: &World,
        hitboxes: &HitboxIndex,
        script: Option<Script>,
    ) -> Outcome<Address> {
        let rule = Rule::next(script);
        let scene = rule.scene(forces, world, hitboxes);
        STEP.with_borrow_mut(|(events, spare)| {
            rule.undoably(&mut self.0, spare, |pool| pool.step(&scene, next(), next(), events))??;
            Ok(answer((List(events.hits()), List(events.expiries()))))
        })
    }

    pub fn remember_positions(&mut self) {
        self.0.remember_positions();
    }

    /// The address of `size()` positions, as `f32`s: these are asked for in every frame.
    pub fn positions(&self) -> *const f32 {
        POSITIONS.with_borrow_mut(|positions| {
            self.0.blend_positions(next(), positions);
            positions.as_flattened().as_ptr()
        })
    }

    pub fn velocities(&self) -> Address {
        answer(List(self.0.iter().map(|round| round.velocity)))
    }

    pub fn data(&self) -> Address {
        answer(List(self.0.iter().map(|round| round.data)))
    }

    pub fn ids(&self) -> Address {
        answer(List(self.0.iter().map(|round| round.id)))
    }
}
