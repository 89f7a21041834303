//! Gravity, drag and wind.

use super::slots::{next, next_list};
use super::{Outcome, Vector};
use crate::D;
use springald_ballistics::flight;
use springald_math::InvalidValue;
use springald_physics::dynamics::{Air, DragLaw, Integrator, QuadraticDrag, StandardAtmosphere};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Ballistics(pub(crate) flight::Ballistics<f32, D>);

arguments! {
    Integrator => match next::<u8>() {
        0 => Integrator::Flight,
        1 => Integrator::SemiImplicitEuler,
        2 => Integrator::Verlet,
        _ => Integrator::Rk4,
    };
}

fn next_drag() -> Result<QuadraticDrag<f32, D>, InvalidValue> {
    let law = match next::<u8>() {
        0 => DragLaw::g1(),
        1 => DragLaw::g7(),
        2 => DragLaw::by_mach(&next_list().collect::<Vec<_>>())?,
        _ => DragLaw::constant(next())?,
    };
    match next() {
        Some(coefficient) => QuadraticDrag::from_ballistic_coefficient(law, coefficient),
        None => QuadraticDrag::from_law(law, next()),
    }
}

#[wasm_bindgen]
impl Ballistics {
    pub fn create() -> Outcome<Self> {
        let forces = flight::Ballistics::new();
        let mut forces =
            with_next!(try forces, with_up(Vector), with_gravity(Vector), with_wind(Vector));
        if next() {
            forces = forces.with_drag(next_drag()?);
        }
        forces = match next::<Option<Option<[f32; 2]>>>() {
            Some(Some([density, kelvin])) => forces.with_atmosphere(Air::new(density, kelvin)?),
            Some(None) => forces.with_atmosphere(StandardAtmosphere::earth()),
            None => forces,
        };
        Ok(Self(with_next!(forces, with_integrator(Integrator))))
    }

    pub fn set_wind(&mut self) -> Outcome {
        self.0 = self.0.clone().with_wind(next::<Vector>())?;
        Ok(())
    }
}
