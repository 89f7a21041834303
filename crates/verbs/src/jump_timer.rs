//! Forgiving jumps, counted in ticks.

use springald_math::internal::is_finite;
use springald_math::{Checksum, Digest, IntoVector, Real, SVector};

/// An engine finds contacts as a step begins, so it may report the ground for this many ticks after a jump.
const STALE_TICKS: u32 = 2;

/// How long after a jump the ground that was left earns no coyote time.
fn takeoff_ticks(coyote_ticks: u32) -> u32 {
    coyote_ticks.max(STALE_TICKS)
}

/// Decides when a press of the jump button becomes a jump, forgiving one that is a little late or early.
///
/// *Coyote time* honours a press just after the body has left the ground; *buffering* holds one made just
/// before it lands. Each press gives at most one jump, and each stay on the ground at most one late jump.
/// Ground that is still reported on the two ticks after a jump is the ground just left, and gives no second one.
///
/// ```
/// use springald_verbs::prelude::*;
///
/// let mut hero = RigidBody2::new(70.0, 10.0)?;
/// let mut jump = JumpTimer::new().with_coyote_ticks(6).with_buffer_ticks(4);
///
/// // The hero runs off a ledge, and presses two ticks too late.
/// for (ground, pressed) in [(Some([0.0, 1.0]), false), (None, false), (None, true)] {
///     if let Some(normal) = jump.step(ground, pressed) {
///         hero.jump_off(normal, 9.0);
///     }
/// }
/// assert_eq!(hero.velocity.y, 9.0);
/// # Ok::<(), springald_verbs::math::InvalidValue>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("CoyoteTime", "JumpBuffer"))]
pub struct JumpTimer<T: Real, const D: usize = 2> {
    coyote_ticks: u32,
    buffer_ticks: u32,
    /// The last ground's normal.
    normal: SVector<T, D>,
    /// Further ticks on which that ground can still be jumped off.
    coyote_left: u32,
    /// Further ticks on which the last press still counts.
    buffer_left: u32,
    /// Counts down from [`takeoff_ticks`] while the ground that was jumped off is still reported.
    takeoff_left: u32,
}

impl<T: Real> JumpTimer<T> {
    /// A 2D timer that forgives nothing: only a press while on the ground jumps.
    pub fn new() -> Self {
        Self::idle(0, 0)
    }
}

impl<T: Real> JumpTimer<T, 3> {
    /// [`new`](JumpTimer::new), for 3D normals.
    pub fn new_3d() -> Self {
        Self::idle(0, 0)
    }
}

// For 2D alone, like `new`, so that the dimension of `JumpTimer::default()` never needs inferring.
impl<T: Real> Default for JumpTimer<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Real, const D: usize> JumpTimer<T, D> {
    fn idle(coyote_ticks: u32, buffer_ticks: u32) -> Self {
        let normal = SVector::zeros();
        Self { coyote_ticks, buffer_ticks, normal, coyote_left: 0, buffer_left: 0, takeoff_left: 0 }
    }

    /// Honours a press on the first `ticks` ticks in the air.
    #[must_use]
    pub fn with_coyote_ticks(self, ticks: u32) -> Self {
        let coyote_left = self.coyote_left.min(ticks);
        let since_jump = takeoff_ticks(self.coyote_ticks) - self.takeoff_left;
        let takeoff_left = match self.takeoff_left {
            0 => 0,
            _ => takeoff_ticks(ticks).saturating_sub(since_jump),
        };
        Self { coyote_ticks: ticks, coyote_left, takeoff_left, ..self }
    }

    /// Holds a press for `ticks` more ticks.
    #[must_use]
    pub fn with_buffer_ticks(self, ticks: u32) -> Self {
        Self { buffer_ticks: ticks, buffer_left: self.buffer_left.min(ticks), ..self }
    }

    /// Advances one tick, and returns the normal to jump off if the body should jump now.
    ///
    /// `ground` is the normal of whatever the body stands on; one that is not finite counts as none.
    /// `pressed` is whether the button went down on this tick, not whether it is held.
    pub fn step(
        &mut self,
        ground: Option<impl IntoVector<T, D>>,
        pressed: bool,
    ) -> Option<SVector<T, D>> {
        let ground = ground.map(IntoVector::into_vector).filter(is_finite);
        let just_jumped = takeoff_ticks(self.coyote_ticks) - self.takeoff_left < STALE_TICKS;
        let last_ground = (self.coyote_left > 0).then_some(self.normal);
        let footing = ground.filter(|_| !just_jumped).or(last_ground);
        if footing.is_some() && (pressed || self.buffer_left > 0) {
            self.clear();
            self.takeoff_left = takeoff_ticks(self.coyote_ticks);
            return footing;
        }
        self.buffer_left =
            if pressed { self.buffer_ticks } else { self.buffer_left.saturating_sub(1) };
        match ground {
            Some(normal) if self.takeoff_left == 0 => {
                self.normal = normal;
                self.coyote_left = self.coyote_ticks;
            }
            Some(_) => self.takeoff_left -= 1,
            None => {
                self.coyote_left = self.coyote_left.saturating_sub(1);
                self.takeoff_left = 0;
            }
        }
        None
    }

    /// Forgets the last ground and any held press, as after a respawn or a knock-back.
    pub fn clear(&mut self) {
        *self = Self::idle(self.coyote_ticks, self.buffer_ticks);
    }
}

impl<T: Real, const D: usize> Digest for JumpTimer<T, D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&[self.coyote_ticks, self.buffer_ticks]).add(&self.normal);
        sum.add(&[self.coyote_left, self.buffer_left, self.takeoff_left]);
    }
}

springald_math::versioned!(JumpTimer<T: Real, const D> {
    coyote_ticks, buffer_ticks, normal, coyote_left, buffer_left, takeoff_left
}, |saved: &Self| {
    use springald_math::internal::check;
    check::vector("normal", saved.normal)?;
    check::count("coyote_left", saved.coyote_left as usize, 0..=saved.coyote_ticks as usize)?;
    check::count("buffer_left", saved.buffer_left as usize, 0..=saved.buffer_ticks as usize)?;
    check::count("takeoff_left", saved.takeoff_left as usize, 0..=takeoff_ticks(saved.coyote_ticks) as usize)
});
