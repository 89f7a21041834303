//! Wings and fins.

use super::wind::airborne;
use super::wrench::{from_space, in_space};
use super::{Air, Atmosphere, Body, ForceModel, LiftCurve, Motion, Wind, Wrench};
use springald_math::internal::{check, direction};
use springald_math::{IntoVector, InvalidValue, Real, SVector, Vector3, atan2};

/// Below this air speed, in m/s, the flow has no direction.
const STILL: f64 = 1e-6;

/// A wing or fin fixed to the body. With Q = ½ρ·A·|u|², drag is Q·C_D against the flow u, and lift is Q·C_L
/// along the part of the wing's up that is square to u.
///
/// The nose is the body's +Z in 3D and +X in 2D, and the wing's up is the body's +Y, unless
/// [`with_axes`](Self::with_axes) says otherwise. Add one for each surface of an aircraft.
///
/// ```
/// use springald_physics::dynamics::{LiftCurve, LiftDrag, Pipeline, RigidBody3};
///
/// let wing = LiftDrag::new(0.35, 2.0, LiftCurve::stalling(0.8, 1.5, 0.26)?)?;
/// let glider = RigidBody3::new(80.0, [30.0, 50.0, 30.0])?.with_velocity([0.0, 0.0, 30.0]);
/// assert!(Pipeline::new().with(wing).wrench(&glider, 0.0).force().y > 80.0 * 9.81);
/// # Ok::<(), springald_physics::math::InvalidValue>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("Airfoil", "Aerofoil", "Wing"))]
pub struct LiftDrag<T: Real, const D: usize, A = Air<T>, W = SVector<T, D>> {
    shape: Wing<T, D>,
    atmosphere: A,
    wind: W,
    up: SVector<T, D>,
}

/// Vectors are in the body's axes.
#[derive(Clone, Debug, PartialEq)]
struct Wing<T: Real, const D: usize> {
    area: T,
    drag_coefficient: T,
    induced_drag: T,
    lift: LiftCurve<T>,
    nose: SVector<T, D>,
    up: SVector<T, D>,
    center_of_pressure: SVector<T, D>,
}

airborne!(LiftDrag, Wing<T, D>);

impl<T: Real, const D: usize> LiftDrag<T, D> {
    /// A wing of `area` m² at the centre of mass. Neither number may be negative.
    pub fn new(drag_coefficient: T, area: T, lift: LiftCurve<T>) -> Result<Self, InvalidValue> {
        let shape = Wing {
            area: check::non_negative("area", area)?,
            drag_coefficient: check::non_negative("drag_coefficient", drag_coefficient)?,
            induced_drag: T::ZERO,
            lift,
            nose: from_space(if D == 2 { Vector3::x() } else { Vector3::z() }),
            up: from_space(Vector3::y()),
            center_of_pressure: SVector::zeros(),
        };
        Ok(Self::in_still_air(shape))
    }
}

impl<T: Real, const D: usize, A, W> LiftDrag<T, D, A, W> {
    /// The same wing facing along `nose`, in the body's axes. The part of `up` along `nose` is dropped.
    pub fn with_axes(
        mut self,
        nose: impl IntoVector<T, D>,
        up: impl IntoVector<T, D>,
    ) -> Result<Self, InvalidValue> {
        let nose = check::direction("nose", nose)?;
        let up = check::direction("up", up)?;
        let square = square_to(nose, up).unwrap_or(SVector::zeros());
        self.shape.nose = nose;
        self.shape.up = check::direction("up, square to nose", square)?;
        Ok(self)
    }

    /// The same wing with its force at `offset` from the centre of mass, in the body's axes. Behind the centre it
    /// turns the nose into the flow; it also meets the air at that point's speed, which damps the swing.
    pub fn with_center_of_pressure(
        mut self,
        offset: impl IntoVector<T, D>,
    ) -> Result<Self, InvalidValue> {
        self.shape.center_of_pressure = check::vector("center_of_pressure", offset)?;
        Ok(self)
    }

    /// Adds `factor`·C_L² to the drag coefficient: about 1/(π·aspect ratio). It must not be negative.
    pub fn with_induced_drag(mut self, factor: T) -> Result<Self, InvalidValue> {
        self.shape.induced_drag = check::non_negative("induced_drag", factor)?;
        Ok(self)
    }
}

/// The direction of the part of unit `vector` that is square to unit `axis`, if that is more than rounding.
#[inline]
pub(super) fn square_to<T: Real, const D: usize>(
    axis: SVector<T, D>,
    vector: SVector<T, D>,
) -> Option<SVector<T, D>> {
    let part = vector - axis * axis.dot(&vector);
    direction(part).filter(|_| part.norm_squared() > T::EPSILON)
}

impl<T: Real, const D: usize, A: Atmosphere<T>, W: Wind<T, D>, B: Body<State: Motion<T, D>>>
    ForceModel<B> for LiftDrag<T, D, A, W>
{
    fn wrench(&self, body: &B, time: T) -> Wrench<T, D> {
        let state = body.state();
        let wing = &self.shape;
        let arm = state.to_world(wing.center_of_pressure);
        let swing: SVector<T, D> = from_space(state.world_spin().cross(&in_space(arm)));
        let air_velocity = state.velocity() + swing - self.wind.velocity(state.position(), time);
        let speed = air_velocity.norm();
        if speed < T::of(STILL) {
            return Wrench::zero();
        }
        let nose = state.to_world(wing.nose);
        let up = state.to_world(wing.up);
        let lift = wing.lift.coefficient(atan2(-air_velocity.dot(&up), air_velocity.dot(&nose)));
        let drag = wing.drag_coefficient + wing.induced_drag * lift * lift;
        let density = self.air_at(state.position()).density;
        let flow = T::HALF * density * wing.area * state.drag_scale() * speed;
        let upward = square_to(air_velocity / speed, up).unwrap_or(SVector::zeros());
        (Wrench::from_drag(air_velocity, flow * drag)
            + Wrench::from_force(upward * (flow * speed * lift)))
        .acting_at(arm)
    }
}
