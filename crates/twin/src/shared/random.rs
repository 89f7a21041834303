//! The seeded generator.

use super::slots::{Address, answer, next};
use super::{Outcome, Vector};
use springald_math as math;
use wasm_bindgen::prelude::*;

state!(Rng(math::Rng));

#[wasm_bindgen]
impl Rng {
    pub fn seeded(seed: u64) -> Self {
        Self(math::Rng::new(seed))
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn between(&mut self) -> f32 {
        self.0.between(next(), next())
    }

    pub fn bool(&mut self) -> bool {
        self.0.bool()
    }

    pub fn int(&mut self) -> f64 {
        self.0.int(next(), next()) as f64
    }

    pub fn spread(&mut self) -> Address {
        answer(crate::spread(next::<Vector>(), next(), &mut self.0))
    }

    pub fn split(&mut self) -> Self {
        Self(self.0.split())
    }
}
