//! Bullet patterns in the plane.

use super::spread::turned;
use core::f64::consts::TAU;
use springald_math::internal::{check, direction, finite_or_zero};
use springald_math::{Checksum, Digest, IntoVector, InvalidValue, Real, Vector2};

/// A pattern of rounds fired together, which may turn from one volley to the next.
///
/// It is plain data with no clock: pass the volley's number, and any volley can be replayed.
///
/// ```
/// use springald_ballistics::weapon::Emitter;
///
/// let spiral = Emitter::spiral(3, 0.2)?;
/// for volley in 0..100 {
///     for velocity in spiral.velocities([1.0_f32, 0.0], 40.0, volley) {
///         assert!((velocity.norm() - 40.0).abs() < 1e-4);
///     }
/// }
/// # Ok::<(), springald_ballistics::math::InvalidValue>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emitter<T: Real> {
    count: usize,
    /// From the first round to the last; `None` for a whole ring.
    arc: Option<T>,
    turn: T,
}

impl<T: Real> Emitter<T> {
    /// The most rounds in a volley.
    pub const MAX_COUNT: usize = 1 << 20;

    /// `count` rounds evenly round the circle: the first along the aim, the rest counter-clockwise from it.
    pub fn ring(count: usize) -> Result<Self, InvalidValue> {
        Ok(Self {
            count: check::count("count", count, 1..=Self::MAX_COUNT)?,
            arc: None,
            turn: T::ZERO,
        })
    }

    /// `count` rounds centred on the aim, counter-clockwise, with `arc` radians (0 to 2π) from first to last.
    pub fn fan(count: usize, arc: T) -> Result<Self, InvalidValue> {
        Ok(Self { arc: Some(check::within("arc", arc, 0.0..=TAU)?), ..Self::ring(count)? })
    }

    /// A [ring](Self::ring) of `arms` rounds that [turns](Self::with_turn) with each volley.
    pub fn spiral(arms: usize, turn: T) -> Result<Self, InvalidValue> {
        Self::ring(arms)?.with_turn(turn)
    }

    /// The same pattern, turning counter-clockwise by `turn` radians (within ±2π) with each volley.
    pub fn with_turn(self, turn: T) -> Result<Self, InvalidValue> {
        Ok(Self { turn: check::within("turn", turn, -TAU..=TAU)?, ..self })
    }

    /// How many rounds a volley has.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The unit direction of each round in volley number `volley`, counted from 0.
    ///
    /// `aim` may have any length. One that is zero or not finite counts as +X.
    pub fn directions<V: IntoVector<T, 2>>(
        &self,
        aim: V,
        volley: u32,
    ) -> impl ExactSizeIterator<Item = Vector2<T>> + Clone + use<T, V> {
        let aim = direction(aim.into_vector()).unwrap_or(Vector2::x());
        let gaps = (self.count - 1) as f64;
        let (spacing, middle) = match self.arc {
            None => (TAU / self.count as f64, 0.0),
            Some(arc) => (arc.as_f64() / gaps.max(1.0), gaps / 2.0),
        };
        // Reduced in `f64`, so that an hour-old spiral is as even as a new one.
        let heading = self.turn.as_f64() * f64::from(volley) % TAU;
        (0..self.count)
            .map(move |round| turned(aim, T::of(heading + (round as f64 - middle) * spacing)))
    }

    /// The [directions](Self::directions) times `muzzle_speed`; zero if that is not finite.
    pub fn velocities<V: IntoVector<T, 2>>(
        &self,
        aim: V,
        muzzle_speed: T,
        volley: u32,
    ) -> impl ExactSizeIterator<Item = Vector2<T>> + Clone + use<T, V> {
        self.directions(aim, volley).map(move |direction| finite_or_zero(direction * muzzle_speed))
    }
}

impl<T: Real> Digest for Emitter<T> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.count).add(&self.arc).add(&self.turn);
    }
}

springald_math::versioned!(Emitter<T: Real> { count, arc, turn }, |saved: &Self| {
    Self::fan(saved.count, saved.arc.unwrap_or(T::ZERO))?.with_turn(saved.turn)
});
