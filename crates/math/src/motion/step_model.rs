//! How a physics engine moves a free body, so that predictions agree with it.

use super::flight::State;
use super::velocity::length;
use super::{FlightState, MAX_STEPS, Vertical, clamp_length};
use crate::internal::{check, convert, is_finite};
use crate::{IntoVector, InvalidValue, Real, SVector, Vector2};

/// Rounds of aiming off by the last miss, which cancel most of the engine's own rounding.
const CORRECTIONS: usize = 3;

/// The order of an engine's arithmetic. `h` is a substep, `dt` a whole step and `c` the linear damping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scheme {
    /// rapier. Each substep `v += g·h; p += v·h`, and after the last `v *= 1/(1 + dt·c)`.
    DampAfterStep,
    /// avian. Each substep `v *= 1/(1 + h·c); v += g·h; p += v·h`.
    DampBeforeGravity,
    /// planck.js, a port of Box2D 2. Each substep `v += g·h; v *= 1/(1 + h·c); p += v·h`.
    DampAfterGravity,
    /// Springald's own default. Each substep `a = g − c·v; p += v·h + a·h²/2; v += a·h`, where `c` is
    /// a linear drag over the mass, and at most `1/h`.
    Parabolic,
}

/// An engine's step, substeps, gravity, damping and speed limit, for a body that touches nothing.
///
/// The parabola of [`launch_velocity`](super::launch_velocity) misses by centimetres in an engine that steps
/// semi-implicitly, and by metres once there is damping. This repeats the engine's own arithmetic instead.
///
/// ```
/// use springald_math::motion::{FlightState, Scheme, StepModel};
/// use springald_math::Vector2;
///
/// let engine = StepModel::new(Scheme::DampAfterStep, 1.0 / 60.0, [0.0, -10.0])?
///     .with_substeps(4)?
///     .with_damping(0.5)?;
/// let target = Vector2::new(30.0, 5.0);
/// let velocity = engine.launch_velocity([0.0, 0.0], target, 120).unwrap();
/// let arrival = engine.fly(FlightState::new([0.0, 0.0], velocity), 120);
/// assert!((arrival.position - target).norm() < 1e-9);
/// # Ok::<(), springald_math::InvalidValue>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepModel<T: Real, const D: usize = 2> {
    scheme: Scheme,
    pub(super) dt: T,
    pub(super) substeps: u32,
    gravity: SVector<T, D>,
    damping: T,
    max_speed: Option<T>,
    pub(super) vertical: Vertical<T, D>,
}

impl<T: Real> StepModel<T> {
    /// A 2D engine that takes steps of `dt` seconds in one substep, with no damping or speed limit.
    /// `gravity` is the body's acceleration, its gravity scale included.
    ///
    /// # Errors
    /// Unless `dt` is above zero, and it and `gravity` are finite.
    pub fn new(
        scheme: Scheme,
        dt: T,
        gravity: impl IntoVector<T, 2>,
    ) -> Result<Self, InvalidValue> {
        Self::checked(scheme, dt, gravity)
    }
}

impl<T: Real> StepModel<T, 3> {
    /// [`new`](StepModel::new), in 3D.
    ///
    /// # Errors
    /// As for `new`.
    pub fn new_3d(
        scheme: Scheme,
        dt: T,
        gravity: impl IntoVector<T, 3>,
    ) -> Result<Self, InvalidValue> {
        Self::checked(scheme, dt, gravity)
    }
}

impl<T: Real, const D: usize> StepModel<T, D> {
    /// The most substeps in a step.
    pub const MAX_SUBSTEPS: u32 = 256;

    fn checked(
        scheme: Scheme,
        dt: T,
        gravity: impl IntoVector<T, D>,
    ) -> Result<Self, InvalidValue> {
        let dt = check::positive("dt", dt)?;
        let gravity = check::vector("gravity", gravity)?;
        Ok(Self { scheme, gravity, ..Self::plain(Vertical::default(), T::ZERO, dt) })
    }

    /// The model of [`flight_step`](super::flight_step), which refuses nothing.
    pub(super) fn plain(vertical: Vertical<T, D>, g: T, dt: T) -> Self {
        let scheme = Scheme::DampAfterGravity;
        let gravity = vertical.with_height(SVector::zeros(), -g);
        Self { scheme, dt, substeps: 1, gravity, damping: T::ZERO, max_speed: None, vertical }
    }

    /// Sets the up along which a floor's height is measured; by default +Y. It leaves gravity as it is.
    ///
    /// A body's predictions replace it with the body's own.
    #[must_use]
    pub fn with_vertical(self, vertical: Vertical<T, D>) -> Self {
        Self { vertical, ..self }
    }

    /// Splits each step into equal substeps.
    ///
    /// # Errors
    /// Unless `substeps` is from 1 to [`MAX_SUBSTEPS`](Self::MAX_SUBSTEPS).
    pub fn with_substeps(self, substeps: u32) -> Result<Self, InvalidValue> {
        check::count("substeps", substeps as usize, 1..=Self::MAX_SUBSTEPS as usize)?;
        Ok(Self { substeps, ..self })
    }

    /// Sets the body's linear damping, per second.
    ///
    /// # Errors
    /// If `damping` is negative or not finite.
    pub fn with_damping(self, damping: T) -> Result<Self, InvalidValue> {
        Ok(Self { damping: check::non_negative("damping", damping)?, ..self })
    }

    /// Sets the speed to which the engine slows a body before moving it.
    ///
    /// # Errors
    /// Unless `max_speed` is finite and above zero.
    pub fn with_max_speed(self, max_speed: T) -> Result<Self, InvalidValue> {
        Ok(Self { max_speed: Some(check::positive("max_speed", max_speed)?), ..self })
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> T {
        self.dt
    }

    /// The state after `ticks` steps.
    pub fn fly(&self, start: State<T, D>, ticks: u32) -> State<T, D> {
        let mut substep = self.stepper();
        self.substeps(ticks).fold(start, |state, (_, index)| substep(state, index))
    }

    /// The velocity that carries a body from `position` to `target` in exactly `ticks` steps.
    ///
    /// `None` if `ticks` is 0 or above [`MAX_STEPS`], a number is not finite, or the flight would break the speed limit.
    pub fn launch_velocity(
        &self,
        position: impl IntoVector<T, D>,
        target: impl IntoVector<T, D>,
        ticks: u32,
    ) -> Option<SVector<T, D>> {
        if !(1..=MAX_STEPS).contains(&ticks) {
            return None;
        }
        let position = position.into_vector();
        let target = target.into_vector();
        // Every scheme is linear: displacement = reach·velocity + drop·gravity. One flight measures both.
        let unit = StepModel {
            scheme: self.scheme,
            dt: self.dt.as_f64(),
            substeps: self.substeps,
            gravity: Vector2::y(),
            damping: self.damping.as_f64(),
            max_speed: None,
            vertical: Vertical::default(),
        };
        let response = unit.fly(FlightState::new([0.0; 2], [1.0, 0.0]), ticks).position;
        let reach = response.x;
        let drop = response.y;
        let wide = convert::<T, f64, D>;
        let mut velocity =
            convert((wide(target) - wide(position) - wide(self.gravity) * drop) / reach);

        let mut best: Option<(T, SVector<T, D>)> = None;
        for _ in 0..=CORRECTIONS {
            let Some(end) = self.fly_within_limit(FlightState::moving(position, velocity), ticks)
            else {
                break;
            };
            let miss = target - end.position;
            if is_finite(&miss) && best.is_none_or(|(least, _)| length(miss) < least) {
                best = Some((length(miss), velocity));
            }
            velocity += miss / T::of(reach);
        }
        best.map(|(_, velocity)| velocity)
    }

    /// As [`fly`](Self::fly), but `None` if the speed limit alters the flight.
    fn fly_within_limit(&self, start: State<T, D>, ticks: u32) -> Option<State<T, D>> {
        let free = Self { max_speed: None, ..*self };
        let end = free.fly(start, ticks);
        (self.max_speed.is_none() || end == self.fly(start, ticks)).then_some(end)
    }

    /// Each substep of `ticks` steps, as its step (from 1) and its place in that step (from 0).
    pub(super) fn substeps(&self, ticks: u32) -> impl Iterator<Item = (u32, u32)> + use<T, D> {
        let count = self.substeps;
        (1..=ticks.min(MAX_STEPS)).flat_map(move |tick| (0..count).map(move |index| (tick, index)))
    }

    /// Takes a flight's substeps in turn, each given its place in the step.
    ///
    /// avian sums a step's displacement apart from the position, which far from the origin rounds quite differently.
    pub(super) fn stepper(&self) -> impl FnMut(State<T, D>, u32) -> State<T, D> {
        let mut origin = SVector::<T, D>::zeros();
        let mut moved = SVector::<T, D>::zeros();
        move |state, index| {
            if self.scheme != Scheme::DampBeforeGravity {
                return self.substep(state, index);
            }
            // A bounce moves the body between two substeps.
            if index == 0 || state.position != origin + moved {
                (origin, moved) = (state.position, SVector::<T, D>::zeros());
            }
            let next = self.substep(FlightState { position: moved, ..state }, index);
            moved = next.position;
            FlightState { position: origin + moved, ..next }
        }
    }

    #[inline]
    fn substep(&self, state: State<T, D>, index: u32) -> State<T, D> {
        let FlightState { position, velocity } = state;
        let h = self.dt / T::of(self.substeps.into());
        let kept = |time: T| T::ONE / (T::ONE + time * self.damping);
        let limit = |velocity| {
            self.max_speed.and_then(|top| clamp_length(velocity, top)).unwrap_or(velocity)
        };
        let velocity = match self.scheme {
            Scheme::DampAfterStep => limit(velocity + self.gravity * h),
            Scheme::DampBeforeGravity => limit(velocity * kept(h) + self.gravity * h),
            Scheme::DampAfterGravity => limit((velocity + self.gravity * h) * kept(h)),
            Scheme::Parabolic => {
                let velocity = limit(velocity);
                let acceleration = self.gravity - velocity * super::min(self.damping, T::ONE / h);
                return FlightState {
                    position: position + (velocity + acceleration * (h * T::HALF)) * h,
                    velocity: velocity + acceleration * h,
                };
            }
        };
        let damps_now = self.scheme == Scheme::DampAfterStep && index + 1 == self.substeps;
        FlightState {
            position: position + velocity * h,
            velocity: if damps_now { velocity * kept(self.dt) } else { velocity },
        }
    }
}
