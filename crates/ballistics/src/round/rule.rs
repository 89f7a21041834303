//! What rounds do when they hit.

use crate::impact::Impact;
use springald_math::{Checksum, Digest, Real};

/// What a round does at one impact. The default is to stop.
///
/// Numbers are brought into their range, with NaN counting as the value that stops a round soonest.
#[doc(alias = "CollisionResponse")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OnImpact {
    pub(super) bounce: Option<Bounce>,
    pub(super) pierce: Option<Pierce>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounce {
    /// The sine of the steepest angle to the surface at which it bounces.
    pub(super) steepest: f32,
    pub(super) restitution: f32,
    pub(super) friction: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pierce {
    pub(super) resistance: f32,
    pub(super) sheet_thickness: f32,
}

impl Digest for OnImpact {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(
            &self.bounce.map(|Bounce { steepest, restitution, friction }| {
                [steepest, restitution, friction]
            }),
        );
        sum.add(
            &self
                .pierce
                .map(|Pierce { resistance, sheet_thickness }| [resistance, sheet_thickness]),
        );
    }
}

/// `value` from 0 to `most`, or `most` for NaN.
fn at_most(value: f32, most: f32) -> f32 {
    if value < most { value.max(0.0) } else { most }
}

/// `value` from 0 to `most`, or 0 for NaN.
fn at_least_zero(value: f32, most: f32) -> f32 {
    if value > 0.0 { value.min(most) } else { 0.0 }
}

impl OnImpact {
    /// The flight ends.
    pub const STOP: Self = Self { bounce: None, pierce: None };

    /// Gives back `choose`, whose parameters then need no types: for a rule that is bound with `let`.
    ///
    /// ```
    /// use springald_ballistics::prelude::*;
    ///
    /// let rule = OnImpact::rule(|impact, _| match impact.material {
    ///     Material(1) => OnImpact::pierce(4000.0),
    ///     _ => OnImpact::STOP,
    /// });
    /// let forces = Pipeline::new();
    /// let scene = Scene::new(&forces, &EmptyWorld).on_impact_with(rule);
    /// Round::new([0.0, 0.0], [400.0, 0.0]).preview(&scene, 0.0, 1.0 / 60.0, 10)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rule<T: Real, const D: usize, U, C: Fn(&Impact<T, D>, &U) -> Self>(choose: C) -> C {
        choose
    }

    #[inline(always)]
    pub(crate) fn is_stop(&self) -> bool {
        self.bounce.is_none() && self.pierce.is_none()
    }

    /// It leaves with `restitution` (0 to 1) of the speed at which it closed. `friction` is Coulomb's
    /// coefficient: each metre a second of that change takes so much from its speed along the surface.
    ///
    /// A round that no longer leaves the ground slides or rests there, without reporting impacts.
    pub fn bounce(restitution: f32, friction: f32) -> Self {
        Self::ricochet(core::f32::consts::PI, restitution, friction)
    }

    /// It [bounces](Self::bounce) if its [angle](Impact::angle) to the surface is at most `steepest` radians, and otherwise stops.
    pub fn ricochet(steepest: f32, restitution: f32, friction: f32) -> Self {
        let is_any_angle = steepest >= core::f32::consts::FRAC_PI_2;
        let steepest = if is_any_angle {
            f32::MAX
        } else {
            springald_math::sin(at_least_zero(steepest, f32::MAX))
        };
        let restitution = at_least_zero(restitution, 1.0);
        let friction = at_most(friction, 1e6);
        Self { bounce: Some(Bounce { steepest, restitution, friction }), pierce: None }
    }

    /// It goes through, losing `resistance` joules for each metre of thickness, or stops at the surface if it has too few.
    ///
    /// Thickness is measured along its path, to where it leaves the solid, or that wall of the mesh.
    #[doc(alias = "penetrate", alias = "wallbang")]
    pub fn pierce(resistance: f32) -> Self {
        Self::STOP.or_pierce(resistance)
    }

    /// The same, but where it would stop it tries to [pierce](Self::pierce).
    #[must_use]
    pub fn or_pierce(self, resistance: f32) -> Self {
        Self {
            pierce: Some(Pierce {
                resistance: at_most(resistance, f32::MAX),
                sheet_thickness: 0.01,
            }),
            ..self
        }
    }

    /// The same piercing, taking a surface with no far side (a lone pane, a segment, terrain) to be `thickness` metres thick, not 1 cm.
    #[must_use]
    pub fn with_sheet_thickness(self, thickness: f32) -> Self {
        let sheet_thickness = at_most(thickness, f32::MAX);
        Self { pierce: self.pierce.map(|pierce| Pierce { sheet_thickness, ..pierce }), ..self }
    }
}

/// Chooses what a round does at each impact: one [`OnImpact`] for all, or a closure that sees the
/// impact and the round's data. It must give the same answer whenever it is asked the same.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an impact rule for rounds that carry `{U}`",
    note = "a rule is an `OnImpact`, or a closure that takes `&Impact<{T}, {D}>` and `&{U}` and returns one",
    note = "to bind the closure with `let`, write `let rule = OnImpact::rule(|impact, data| ...);`"
)]
pub trait ImpactRule<T: Real, const D: usize, U> {
    /// What the round that carries `data` does at `impact`.
    fn on_impact(&self, impact: &Impact<T, D>, data: &U) -> OnImpact;

    /// The answer, if it is always the same, so that a swarm need not ask.
    #[doc(hidden)]
    fn constant_response(&self) -> Option<OnImpact> {
        None
    }
}

impl<T: Real, const D: usize, U> ImpactRule<T, D, U> for OnImpact {
    #[inline(always)]
    fn on_impact(&self, _: &Impact<T, D>, _: &U) -> OnImpact {
        *self
    }

    #[inline]
    fn constant_response(&self) -> Option<OnImpact> {
        Some(*self)
    }
}

impl<T: Real, const D: usize, U, C: Fn(&Impact<T, D>, &U) -> OnImpact> ImpactRule<T, D, U> for C {
    #[inline]
    fn on_impact(&self, impact: &Impact<T, D>, data: &U) -> OnImpact {
        self(impact, data)
    }
}
