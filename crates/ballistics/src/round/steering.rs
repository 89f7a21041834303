//! The homing laws, written once for one round and for SIMD lanes of them.
//!
//! Every case is worked out and one is chosen, so a lane in which a case does not arise may hold NaN for it.

use springald_math::Real;
use springald_math::internal::lanes::{Lanes, Mask, Vector};

/// A round runs out to this many of its tightest circles, so that whole ticks of turning do not leave it just wide.
const ROOM_TO_TURN: f64 = 1.1;

/// A round, its target and how it steers.
#[derive(Clone, Copy)]
pub(crate) struct Chase<L, const D: usize> {
    pub(crate) velocity: Vector<L, D>,
    /// From the round to the target.
    pub(crate) apart: Vector<L, D>,
    pub(crate) target_velocity: Vector<L, D>,
    pub(crate) turn_rate: L,
    /// That of proportional navigation; negative for pursuit.
    pub(crate) gain: L,
}

impl<L: Lanes, const D: usize> Chase<L, D> {
    /// The velocity after steering for `dt`. Where a length is zero or out of range, it is as it was.
    #[inline(always)]
    pub(crate) fn steer(&self, dt: L) -> Vector<L, D> {
        let Self { velocity, apart, target_velocity, turn_rate, gain } = *self;
        let [zero, one] = [L::of(0.0), L::of(1.0)];
        let speed = velocity.length();
        let range = apart.length();
        let nearness = one / range;
        let heading = velocity * (one / speed);
        let sight = apart * nearness;
        let ahead = heading.dot(sight);
        let aside = sight - heading * ahead;
        let squared_aside = aside.dot(aside);

        // Chasing something that is coming the other way ends in a turn too tight to make, so that is led.
        let approach = -target_velocity.dot(sight);
        let oncoming = (approach + approach) / target_velocity.length();
        let lead = oncoming.max(zero).min(one) / (speed + approach.max(zero));
        let aim = sight + target_velocity * lead;
        let mut toward = aim;
        let mut forward = heading.dot(aim);
        let mut most = turn_rate * dt;

        // Dead astern, any side will do.
        let is_astern = ahead.lt(zero) & squared_aside.lt(L::splat(L::Scalar::EPSILON));
        if is_astern.bits() != 0 {
            toward = Vector::select(is_astern, least_axis(heading), toward);
        }

        let relative = target_velocity - velocity;
        let closing = -relative.dot(sight);
        let navigates = zero.le(gain) & zero.lt(ahead) & zero.lt(closing);
        if navigates.bits() != 0 {
            let swing = (relative + sight * closing) * nearness;
            let turn = swing * ahead - sight * swing.dot(heading);
            // Head on, the line of sight swings faster than the round's own speed accounts for.
            let angle = turn.length() * gain * (closing / speed).max(one) * dt;
            toward = Vector::select(navigates, turn, toward);
            most = L::select(navigates, angle.min(most), most);
        }

        let side = toward - heading * heading.dot(toward);
        let sideways = side.length();
        let [sin, cos] = sin_cos(most.min(L::of(core::f64::consts::PI)));
        let is_within_reach = (sideways * cos).le(forward * sin) & !(is_astern | navigates);
        let sin = L::select(is_within_reach, one, sin / sideways);
        forward = L::select(is_within_reach, forward, cos);
        let turned = heading * forward + side * sin;
        let turned = turned * (speed / turned.length());

        let room = L::of(2.0 * ROOM_TO_TURN) * speed * squared_aside.sqrt();
        let needs_room = ahead.le(zero) & (range * turn_rate).lt(room);
        let tiny = L::splat(L::Scalar::MIN_POSITIVE / L::Scalar::EPSILON).sqrt();
        let is_sound = tiny.lt(speed.min(range).min(sideways))
            & range.le(L::splat(L::Scalar::MAX))
            & turned.abs().all_le(Vector([L::splat(L::Scalar::MAX); D]));
        Vector::select(is_sound & !needs_room, turned, velocity)
    }
}

/// The unit vector along the axis on which `vector` is least.
#[inline(always)]
fn least_axis<L: Lanes, const D: usize>(vector: Vector<L, D>) -> Vector<L, D> {
    let sizes = vector.abs().0;
    let mut least = L::splat(L::Scalar::INFINITY);
    let mut unit = Vector::zero();
    for axis in 0..D {
        let mut along = Vector::zero();
        along.0[axis] = L::of(1.0);
        unit = Vector::select(sizes[axis].lt(least), along, unit);
        least = sizes[axis].min(least);
    }
    unit
}

/// For an `angle` from 0 to π, by the Taylor series of half of it.
#[inline(always)]
fn sin_cos<L: Lanes>(angle: L) -> [L; 2] {
    let terms = if L::Scalar::EPSILON.as_f64() > f64::EPSILON { 6 } else { 11 };
    let half = angle * L::of(0.5);
    let square = half * half;
    let mut sin = L::of(1.0);
    let mut cos = sin;
    for term in (1..=terms).rev() {
        let order = f64::from(2 * term);
        sin = L::of(1.0) - square * L::of(1.0 / (order * (order + 1.0))) * sin;
        cos = L::of(1.0) - square * L::of(1.0 / (order * (order - 1.0))) * cos;
    }
    sin = sin * half;
    [(sin + sin) * cos, (cos - sin) * (cos + sin)]
}
