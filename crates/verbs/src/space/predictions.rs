//! Questions about where a body is going.

use springald_math::motion::{self, FlightState, Touchdown, Vertical, ZoneEntry};
use springald_math::{Aabb, IntoVector, Real, Vector3};
use springald_physics::body3d::Body3;

/// [`Predictions`](crate::Predictions) in 3D, whose formulas and examples they show. Every [`Body3`] has them.
///
/// Read `.y` as the part along [up](Body3::with_up), and `.x` as the level part.
pub trait Predictions3: Body3 {
    crate::shared::predictions!(3);

    /// [`will_enter`](Self::will_enter) for `zone.grow(margins)`, as if the body had this `velocity`. Negative
    /// margins shrink the zone.
    #[inline]
    fn will_enter_with(
        &self,
        zone: Aabb<Self::Real, 3>,
        g: Self::Real,
        lookahead: Self::Real,
        steps: u32,
        margins: impl IntoVector<Self::Real, 3>,
        velocity: impl IntoVector<Self::Real, 3>,
    ) -> bool {
        let start = FlightState::new_3d(self.position(), velocity);
        vertical(self).enters_zone(start, zone.grow(margins), g, lookahead, steps)
    }
}

impl<B: Body3 + ?Sized> Predictions3 for B {}

#[inline]
fn flight<B: Body3 + ?Sized>(body: &B) -> FlightState<Vector3<B::Real>> {
    FlightState::new_3d(body.position(), body.linear_velocity())
}

#[inline]
fn vertical<B: Body3 + ?Sized>(body: &B) -> Vertical<B::Real, 3> {
    Vertical::new(body.against_gravity())
}
