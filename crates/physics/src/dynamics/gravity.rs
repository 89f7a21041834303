//! Gravity that is the same everywhere.

use super::simd_forces::Merge;
use super::{Body, ForceBatch, ForceModel, Motion, SimdForces, Wrench};
use springald_math::internal::check;
use springald_math::{IntoVector, InvalidValue, Real, SVector};

/// The Earth's standard gravity, in m/s².
pub const STANDARD_GRAVITY: f64 = 9.80665;

/// The force m·g, in any direction.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("Gravity", "ConstantGravity"))]
pub struct UniformGravity<T: Real, const D: usize> {
    acceleration: SVector<T, D>,
}

impl<T: Real, const D: usize> UniformGravity<T, D> {
    /// Gravity as a finite vector, in m/s².
    pub fn new(gravity: impl IntoVector<T, D>) -> Result<Self, InvalidValue> {
        Ok(Self { acceleration: check::vector("gravity", gravity)? })
    }

    /// `gravity` m/s² towards −Y. It must not be negative.
    pub fn downward(gravity: T) -> Result<Self, InvalidValue> {
        check::non_negative("gravity", gravity).map(Self::along_y)
    }

    /// [`STANDARD_GRAVITY`] towards −Y.
    pub fn earth() -> Self {
        Self::along_y(T::of(STANDARD_GRAVITY))
    }

    fn along_y(gravity: T) -> Self {
        const { assert!(D >= 2, "there is no Y axis") };
        Self {
            acceleration: SVector::from_fn(|axis, _| if axis == 1 { -gravity } else { T::ZERO }),
        }
    }

    /// A finite `gravity` against the unit vector `up`.
    #[doc(hidden)]
    pub fn against(up: SVector<T, D>, gravity: T) -> Self {
        // Subtracted from zero, since a product would put −0 on the level axes.
        Self { acceleration: SVector::<T, D>::zeros() - up * gravity }
    }

    /// The vector g.
    pub fn acceleration(&self) -> SVector<T, D> {
        self.acceleration
    }

    /// −m·g·x, in joules: zero at the origin.
    pub fn potential_energy(&self, body: &impl Body<State: Motion<T, D>>) -> T {
        let state = body.state();
        -state.mass() * self.acceleration.dot(&state.position())
    }
}

impl<T: Real, const D: usize, B: Body<State: Motion<T, D>>> ForceModel<B> for UniformGravity<T, D> {
    #[inline(always)]
    fn wrench(&self, body: &B, _time: T) -> Wrench<T, D> {
        Wrench::from_gravity(self.acceleration, body.state().mass())
    }

    #[inline(always)]
    fn add_wrenches(&self, batch: &mut ForceBatch<T, D>, _: &B, _time: T) {
        batch.add_gravity(self.acceleration);
    }

    #[inline]
    fn simd_forces(&self) -> Option<SimdForces<T, D>> {
        Some(SimdForces { gravity: self.acceleration, ..SimdForces::empty() })
    }
}
