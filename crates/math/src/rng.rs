//! SplitMix64 (Steele, Lea and Flood, 2014).

use crate::{Checksum, Digest, Real};

/// The odd integer nearest 2⁶⁴ divided by the golden ratio.
pub(crate) const GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// A bijection on 64 bits in which every input bit reaches every output bit.
#[inline]
pub(crate) const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// A seeded random generator small enough to keep in game state: equal states have equal futures.
///
/// Every method uses exactly one draw, whatever its arguments. Not for secrets.
///
/// ```
/// let mut rng = springald_math::Rng::new(0);
/// let mut saved = rng;
/// assert_eq!(rng.int(1, 6), saved.int(1, 6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias("Random", "SeededRng", "PRNG", "RandomNumberGenerator"))]
pub struct Rng {
    state: u64,
}

crate::versioned!(Rng { state });

impl Rng {
    /// A generator from any seed.
    pub const fn new(seed: u64) -> Self {
        Self::from_state(seed.wrapping_add(GAMMA))
    }

    /// The generator whose [`state`](Self::state) this is. Any number is a valid state.
    pub const fn from_state(state: u64) -> Self {
        Self { state }
    }

    /// All that it remembers, to save or send without serde.
    pub const fn state(&self) -> u64 {
        self.state
    }

    /// 64 random bits.
    #[inline]
    pub const fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GAMMA);
        mix(self.state)
    }

    /// A number in [0, 1), from as many of the draw's top bits as `T` holds exactly.
    #[inline]
    pub fn unit<T: Real>(&mut self) -> T {
        let top = self.next_u64() >> (64 - T::DIGITS);
        T::of(top as i64 as f64 / (1_u64 << T::DIGITS) as f64)
    }

    /// `low + (high − low)·u` for `u` in [0, 1). Rounding can reach `high`.
    #[inline]
    pub fn between<T: Real>(&mut self, low: T, high: T) -> T {
        low + (high - low) * self.unit()
    }

    /// Heads or tails.
    #[inline]
    pub const fn bool(&mut self) -> bool {
        self.next_u64() >> 63 == 1
    }

    /// An integer from `low` to `high`, both included; `low` when `low ≥ high`.
    #[inline]
    pub const fn int(&mut self, low: i64, high: i64) -> i64 {
        let draw = self.next_u64();
        if low >= high {
            return low;
        }
        match high.abs_diff(low).checked_add(1) {
            Some(span) => low.wrapping_add_unsigned(draw % span),
            None => low.wrapping_add_unsigned(draw),
        }
    }

    /// An independent generator, so that one system's draws cannot disturb another's.
    #[must_use]
    pub const fn split(&mut self) -> Self {
        Self::from_state(mix(self.next_u64().wrapping_add(GAMMA)))
    }
}

impl Digest for Rng {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.state);
    }
}
