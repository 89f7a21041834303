//! What rounds fly through, and the rule for impacts, which may be a script's function.

use super::forces::Ballistics;
use super::hitboxes::HitboxIndex;
use super::slots::{Address, Answer, answer, next};
use super::world::World;
use super::{Outcome, Thrown};
use crate::D;
use springald_ballistics::flight::FlightForces;
use springald_ballistics::round::{self, Impact, ImpactRule, OnImpact, Status, Struck};
use springald_math::Aabb;
use springald_physics::world::StaticWorld;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A script's rule. It reads an impact and a round's data, and leaves its response among the arguments.
    #[wasm_bindgen(typescript_type = "{ ask(impact: number): void }")]
    pub type Script;

    #[wasm_bindgen(method, catch)]
    fn ask(this: &Script, impact: Address) -> Result<(), JsValue>;
}

pub(super) type Scene<'a> =
    round::Scene<'a, f32, D, FlightForces<f32, D>, StaticWorld<D>, &'a Rule>;

pub(super) enum Rule {
    Constant(OnImpact),
    /// With what it has thrown, after which it is asked no more.
    Script(Script, RefCell<Option<JsValue>>),
}

impl Rule {
    pub(super) fn next(script: Option<Script>) -> Self {
        script.map_or_else(|| Self::Constant(next()), |script| Self::Script(script, None.into()))
    }

    /// Reads the rest of the scene.
    pub(super) fn scene<'a>(
        &'a self,
        forces: &'a Ballistics,
        world: &'a World,
        hitboxes: &'a HitboxIndex,
    ) -> Scene<'a> {
        let scene = round::Scene::new(&forces.0, &world.0).with_hitbox_index(&hitboxes.index);
        with_next!(scene, with_bounds(Aabb<f32, D>)).with_rule(self)
    }

    /// Lets `fly` at `state`. If the script throws meanwhile, `state` is put back as it was, by way of `spare`.
    pub(super) fn undoably<S: Clone, T>(
        &self,
        state: &mut S,
        spare: &mut Option<S>,
        fly: impl FnOnce(&mut S) -> T,
    ) -> Outcome<T> {
        let Self::Script(_, thrown) = self else { return Ok(fly(state)) };
        let before = spare.get_or_insert_with(|| state.clone());
        before.clone_from(state);
        let answer = fly(state);
        thrown.take().map_or(Ok(answer), |error| {
            std::mem::swap(state, before);
            Err(Thrown(error))
        })
    }
}

impl ImpactRule<f32, D, u32> for &Rule {
    fn on_impact(&self, impact: &Impact<f32, D>, data: &u32) -> OnImpact {
        match self {
            Rule::Constant(response) => *response,
            Rule::Script(_, thrown) if thrown.borrow().is_some() => OnImpact::STOP,
            Rule::Script(script, thrown) => match script.ask(answer((impact, data))) {
                Ok(()) => next(),
                Err(error) => {
                    thrown.replace(Some(error));
                    OnImpact::STOP
                }
            },
        }
    }

    fn constant_response(&self) -> Option<OnImpact> {
        if let Rule::Constant(response) = self { Some(*response) } else { None }
    }
}

arguments! {
    OnImpact => {
        let bounce = next::<Option<([f32; 2], Option<f32>)>>();
        let response = match bounce {
            Some(([restitution, friction], Some(steepest))) => {
                OnImpact::ricochet(steepest, restitution, friction)
            }
            Some(([restitution, friction], None)) => OnImpact::bounce(restitution, friction),
            None => OnImpact::STOP,
        };
        with_next!(response, or_pierce(f32), with_sheet_thickness(f32))
    };
}

answers! {
    Impact<f32, D> => |impact| [
        impact.struck, impact.material, impact.fraction, impact.position, impact.point,
        impact.normal, impact.velocity, impact.outcome, impact.face_normal, impact.local_point,
        impact.surface_velocity,
    ];
    Status => |status| [status as u8];
    round::Outcome => |outcome| [match outcome {
        round::Outcome::Bounced => (1_u8, 0.0),
        round::Outcome::Pierced { thickness, .. } => (2, thickness),
        round::Outcome::Triggered => (3, 0.0),
        _ => (0, 0.0),
    }];
}

/// An object and its part, or else an entity and its tag.
impl Answer for Struck {
    fn write(self, slots: &mut Vec<f64>) {
        match self {
            Self::World { object, part, .. } => (true, (object, part)).write(slots),
            Self::Hitbox { entity, tag, .. } => (false, (entity, tag)).write(slots),
            _ => unreachable!("a round meets only the world and hitboxes"),
        }
    }
}
