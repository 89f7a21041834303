//! Which way is up.

use super::velocity::length;
use super::{ContactFrame, Facing, heading, keep_minimum_speed_x, local_vector, world_vector};
use crate::internal::is_default_up;
use crate::{IntoVector, Real, SVector, Vector2};

/// A motion is straight up or down if it is level by no more than this many roundings of its height.
const PLUMB_ROUNDINGS: f64 = 8.0;

/// Which way is up, in 2D or 3D, with the formulas that depend on it. The default is +Y.
///
/// A height is `dot(p, up)`, so with +Y down a floor at `y = 400` is at a height of −400. With +Y up, each
/// formula touches `y` alone, and gives the bits of the free function of its name.
///
/// ```
/// use springald_math::Vector3;
/// use springald_math::motion::{FlightState, Vertical};
///
/// let z_up = Vertical::new([0.0, 0.0, 1.0]);
/// let thrown = FlightState::new_3d([0.0, 0.0, 0.0], [3.0, 1.0, 10.0]);
/// assert_eq!(z_up.position_at(thrown, 1.0, 10.0), Vector3::new(3.0, 1.0, 5.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertical<T: Real, const D: usize> {
    up: SVector<T, D>,
    /// Whether up is +Y, settled once for a flight's many steps.
    is_y: bool,
}

impl<T: Real, const D: usize> Default for Vertical<T, D> {
    #[inline]
    fn default() -> Self {
        const { assert!(D >= 2) };
        let mut up = [T::ZERO; D];
        up[1] = T::ONE;
        Self { up: up.into(), is_y: true }
    }
}

impl<T: Real, const D: usize> Vertical<T, D> {
    /// `up` is a unit vector by the caller's promise.
    #[inline]
    pub fn new(up: impl IntoVector<T, D>) -> Self {
        let up = up.into_vector();
        Self { up, is_y: is_default_up(&up) }
    }

    /// The unit vector against gravity.
    #[inline]
    pub fn up(self) -> SVector<T, D> {
        self.up
    }

    /// The height of a point, or the upward part of a velocity: `dot(v, up)`.
    #[inline]
    pub fn height(self, vector: impl IntoVector<T, D>) -> T {
        let vector = vector.into_vector();
        if self.is_y { vector[1] } else { vector.dot(&self.up) }
    }

    /// The velocity after falling for `dt`: `v − up·(g·dt·scale)`.
    #[inline]
    pub fn apply_gravity(
        self,
        velocity: impl IntoVector<T, D>,
        g: T,
        dt: T,
        scale: T,
    ) -> SVector<T, D> {
        self.lower(velocity.into_vector(), g * dt * scale)
    }

    /// The velocity with its level part sped up to `least`; `None` unless that part is slower. If there is none, it
    /// goes along `fallback`, a level unit vector.
    #[inline]
    pub fn keep_level_speed(
        self,
        velocity: impl IntoVector<T, D>,
        least: T,
        fallback: impl IntoVector<T, D>,
    ) -> Option<SVector<T, D>> {
        let velocity = velocity.into_vector();
        let rise = self.height(velocity);
        let level = self.lower(velocity, rise);
        let speed = length(level);
        (speed < least).then(|| {
            let is_plumb = speed <= rise.abs() * T::EPSILON * T::of(PLUMB_ROUNDINGS);
            let heading = if is_plumb { fallback.into_vector() } else { level / speed };
            self.with_height(heading * least, rise)
        })
    }

    /// `v − up·drop`.
    #[inline]
    pub(super) fn lower(self, mut vector: SVector<T, D>, drop: T) -> SVector<T, D> {
        if !self.is_y {
            return vector - self.up * drop;
        }
        vector[1] -= drop;
        vector
    }

    /// `v − up·dot(v, up) + up·height`, which is exact if up is along an axis.
    #[inline]
    pub(super) fn with_height(self, mut vector: SVector<T, D>, height: T) -> SVector<T, D> {
        self.set_height(&mut vector, height);
        vector
    }

    /// In place, so that a flight's loop keeps its state in float registers.
    #[inline(always)]
    pub(super) fn set_height(self, vector: &mut SVector<T, D>, height: T) {
        if self.is_y {
            vector[1] = height;
        } else {
            *vector = self.lower(*vector, self.height(*vector)) + self.up * height;
        }
    }
}

/// In 2D, an up of exactly −Y is a screen's: the scene is mirrored, and right is still +X. Any other is +Y turned,
/// and right turns with it.
impl<T: Real> Vertical<T, 2> {
    /// The level direction to the right: `(up.y, −up.x)`, or +X if up is −Y.
    #[inline]
    pub fn right(self) -> Vector2<T> {
        if self.is_y || self.is_mirrored() { Vector2::x() } else { self.cos_sin().into() }
    }

    /// How far right and how far up a vector goes: `(dot(v, right), dot(v, up))`.
    #[doc(hidden)]
    #[inline]
    pub fn side_view(self, vector: impl IntoVector<T, 2>) -> Vector2<T> {
        let vector = vector.into_vector();
        if self.is_y { vector } else { [vector.dot(&self.right()), self.height(vector)].into() }
    }

    /// `vector`, turned by the angle from +Y to up.
    #[doc(hidden)]
    #[inline]
    pub fn turned(self, vector: impl IntoVector<T, 2>) -> Vector2<T> {
        if self.is_y { vector.into_vector() } else { world_vector(self.cos_sin(), vector) }
    }

    /// `vector`, turned by the angle from up to +Y: a normal as [`up_angle`](super::up_angle) takes it.
    #[doc(hidden)]
    #[inline]
    pub fn turned_back(self, vector: impl IntoVector<T, 2>) -> Vector2<T> {
        if self.is_y {
            return vector.into_vector();
        }
        // Adding zero makes a −0 positive, or a zero normal would have the angle π.
        local_vector(self.cos_sin(), vector).add_scalar(T::ZERO)
    }

    /// [`heading`], for a nose that points [right](Self::right) or left at angle 0.
    #[inline]
    pub fn heading(self, direction: impl IntoVector<T, 2>, facing: Facing) -> Option<T> {
        let direction = direction.into_vector();
        heading(if self.is_mirrored() { direction } else { self.turned_back(direction) }, facing)
    }

    /// The frame of a surface, whose tangent on a floor is to the [right](Self::right).
    #[inline]
    pub fn contact_frame(self, normal: impl IntoVector<T, 2>) -> ContactFrame<T> {
        let frame = ContactFrame::on(normal);
        if self.is_mirrored() { frame.reversed() } else { frame }
    }

    /// [`keep_minimum_speed_x`], for the speed to the [right](Self::right).
    #[inline]
    pub fn keep_minimum_speed_x(
        self,
        velocity: impl IntoVector<T, 2>,
        least: T,
        fallback: T,
    ) -> Option<Vector2<T>> {
        if self.is_y || self.is_mirrored() {
            return keep_minimum_speed_x(velocity, least, fallback);
        }
        self.keep_level_speed(velocity, least, self.right() * fallback)
    }

    #[inline]
    fn is_mirrored(self) -> bool {
        self.up.x == T::ZERO && self.up.y == -T::ONE
    }

    #[inline]
    fn cos_sin(self) -> [T; 2] {
        [self.up.y, -self.up.x]
    }
}
