//! Questions about where a body is going.

use springald_math::motion::{self, FlightState, Touchdown, Vertical, ZoneEntry};
use springald_math::{Aabb, IntoVector, Real, Vector2};
use springald_physics::body2d::Body2;

/// Questions about the future. Every [`Body2`] has them, and none writes to it.
///
/// They ignore drag, and take the origin for the centre of mass. A flight step is `v.y ← v.y − g·dt`, then
/// `p ← p + v·dt`, with `g` in units/s²; a count above [`MAX_STEPS`](motion::MAX_STEPS) acts as that limit. To
/// agree with an engine's substeps and damping, use [`EnginePredictions`](crate::EnginePredictions).
///
/// The formulas are written for +Y up. With [another](Body2::with_up), read `.y` as the part along it.
pub trait Predictions: Body2 {
    crate::shared::predictions!(2);

    /// [`will_enter`](Self::will_enter) for `zone.grow([margin_x, margin_y])`, as if the body had this
    /// `velocity`. Negative margins shrink the zone.
    ///
    /// ```
    /// # use springald_verbs::prelude::*;
    /// let ball = MotionSnapshot::at([0.0, 6.0]);
    /// let goal = Aabb::new([9.0, 0.0], [11.0, 3.0]);
    /// assert!(ball.will_enter_with(goal, 10.0, 2.0, 40, -0.25, -0.25, [10.0, 0.0]));
    /// ```
    #[inline]
    #[expect(clippy::too_many_arguments)]
    fn will_enter_with(
        &self,
        zone: Aabb<Self::Real, 2>,
        g: Self::Real,
        lookahead: Self::Real,
        steps: u32,
        margin_x: Self::Real,
        margin_y: Self::Real,
        velocity: impl IntoVector<Self::Real, 2>,
    ) -> bool {
        let start = FlightState::new(self.position(), velocity);
        vertical(self).enters_zone(start, zone.grow([margin_x, margin_y]), g, lookahead, steps)
    }
}

impl<B: Body2 + ?Sized> Predictions for B {}

#[inline]
fn flight<B: Body2 + ?Sized>(body: &B) -> FlightState<Vector2<B::Real>> {
    FlightState::new(body.position(), body.linear_velocity())
}

#[inline]
fn vertical<B: Body2 + ?Sized>(body: &B) -> Vertical<B::Real, 2> {
    Vertical::new(body.against_gravity())
}
