//! The forces on many projectiles at once.
//!
//! Each model adds its part in a loop of its own over arrays, which the compiler turns into SIMD code. So a game's own
//! model, or its wrapper round one of ours, needs to do nothing to be quick, and a slow model holds up no other.

use super::body::Advance;
use super::simd_forces::{acceleration, lanes};
use super::{Body, BodyState, Projectile, Wrench};
use springald_math::internal::lanes::{Packed, Vector};
use springald_math::{Real, SVector};

/// The bodies in a batch: enough to share the cost of a boxed model, and few enough to stay in the nearest cache.
pub const BATCH: usize = 32;

/// A number for each body.
pub(super) type Column<T> = [T; BATCH];

/// Projectiles, and the sum so far of the forces on each.
#[derive(Debug)]
#[repr(C, align(32))]
#[expect(missing_docs, reason = "the fields are a `Projectile`'s")]
pub struct ForceBatch<T, const D: usize> {
    pub position: [Column<T>; D],
    pub velocity: [Column<T>; D],
    pub mass: Column<T>,
    pub time: Column<T>,
    pub drag_scale: Column<T>,
    sum: Sum<T, D>,
}

/// The parts of a [`Wrench`] that move a point mass.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Sum<T, const D: usize> {
    push: [Column<T>; D],
    gravity: [Column<T>; D],
    drag: [Column<T>; D],
    damping: Column<T>,
    /// A bit for each body.
    gravity_varies: u32,
    is_empty: bool,
}

impl<T: Real, const D: usize> Sum<T, D> {
    #[inline(always)]
    fn empty() -> Self {
        // As in `Wrench::zero`.
        let damping = [-T::ZERO; BATCH];
        let none = [damping; D];
        Self { push: none, gravity: none, drag: none, damping, gravity_varies: 0, is_empty: true }
    }

    /// Returns the body's bit if the wrench's gravity varies.
    #[inline(always)]
    fn add_to(&mut self, body: usize, wrench: &Wrench<T, D>) -> u32 {
        for axis in 0..D {
            self.push[axis][body] += lanes(wrench.push).0[axis].0;
            self.gravity[axis][body] += lanes(wrench.gravity).0[axis].0;
            self.drag[axis][body] += lanes(wrench.drag).0[axis].0;
        }
        self.damping[body] += wrench.damping();
        u32::from(wrench.gravity_varies()) << body
    }

    #[inline(always)]
    fn finish_term(&mut self, gravity_varies: u32) {
        self.gravity_varies |= gravity_varies;
        self.is_empty = false;
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for body in 0..BATCH {
            for axis in 0..D {
                self.push[axis][body] += other.push[axis][body];
                self.gravity[axis][body] += other.gravity[axis][body];
                self.drag[axis][body] += other.drag[axis][body];
            }
            self.damping[body] += other.damping[body];
        }
        self.finish_term(other.gravity_varies);
    }
}

/// One body's vector.
#[inline(always)]
pub(super) fn row<T: Real, const D: usize>(columns: &[Column<T>; D], body: usize) -> SVector<T, D> {
    let mut vector = [T::ZERO; D];
    for axis in 0..D {
        vector[axis] = columns[axis][body];
    }
    vector.into()
}

impl<T: Real, const D: usize> Default for ForceBatch<T, D> {
    #[inline(always)]
    fn default() -> Self {
        let zeros = [T::ZERO; BATCH];
        Self {
            position: [zeros; D],
            velocity: [zeros; D],
            mass: zeros,
            time: zeros,
            drag_scale: zeros,
            sum: Sum::empty(),
        }
    }
}

impl<T: Real, const D: usize> ForceBatch<T, D> {
    /// One of the bodies.
    #[inline(always)]
    pub fn body(&self, body: usize) -> Projectile<T, D> {
        Projectile {
            position: row(&self.position, body),
            velocity: row(&self.velocity, body),
            mass: self.mass[body],
            time: self.time[body],
            drag_scale: self.drag_scale[body],
        }
    }

    /// Adds what `wrench` gives for each body, whose place it is also told.
    #[inline(always)]
    pub(super) fn add(&mut self, wrench: impl Fn(usize, Projectile<T, D>) -> Wrench<T, D>) {
        let mut gravity_varies = 0;
        for body in 0..BATCH {
            gravity_varies |= self.sum.add_to(body, &wrench(body, self.body(body)));
        }
        self.sum.finish_term(gravity_varies);
    }

    /// Adds the same `gravity` for every body.
    #[inline(always)]
    pub(super) fn add_gravity(&mut self, gravity: SVector<T, D>) {
        for axis in 0..D {
            let gravity = lanes(gravity).0[axis].0;
            for body in 0..BATCH {
                self.sum.gravity[axis][body] += gravity;
            }
        }
        self.sum.finish_term(0);
    }

    /// A bit for each body that planets pull on, so that its default step needs a second sample.
    #[inline(always)]
    pub fn gravity_varies(&self) -> u32 {
        self.sum.gravity_varies
    }

    /// As [`Wrench::acceleration`], for the `block`th `N` bodies.
    #[inline(always)]
    pub fn acceleration<L: Packed<N, Scalar = T>, const N: usize>(
        &self,
        block: usize,
        dt: T,
    ) -> Vector<L, D> {
        let Sum { push, gravity, drag, damping, .. } = &self.sum;
        let mut parts = [Vector::<L, D>::zero(); 3];
        for axis in 0..D {
            parts[0].0[axis] = L::load(&gravity[axis].as_chunks().0[block]);
            parts[1].0[axis] = L::load(&push[axis].as_chunks().0[block]);
            parts[2].0[axis] = L::load(&drag[axis].as_chunks().0[block]);
        }
        let damping = L::load(&damping.as_chunks().0[block]);
        acceleration(parts, damping, L::load(&self.mass.as_chunks().0[block]), L::splat(dt))
    }
}

/// Adding to a batch without knowing its dimension.
#[allow(unreachable_pub, reason = "it bounds a public associated type, which Rust 1.94 overlooks")]
pub trait AddWrenches<S: BodyState> {
    /// Adds what `wrench` gives for each body, as a `B` that is otherwise like `like`.
    fn add_each<B: Body<State = S>>(&mut self, like: &B, wrench: impl Fn(&B) -> S::Wrench);

    /// Adds, as one term, the sum of the `terms` that `add` adds. Sums are rounded, so their brackets matter.
    fn add_sum(&mut self, terms: usize, add: impl FnOnce(&mut Self));
}

impl<T: Real, const D: usize, S: BodyState<Wrench = Wrench<T, D>> + Advance<T, D>> AddWrenches<S>
    for ForceBatch<T, D>
{
    /// A `wrench` that is not inlined reads its body from memory, and waits for it if it has only just been written. So four
    /// are written at a time.
    #[inline(always)]
    fn add_each<B: Body<State = S>>(&mut self, like: &B, wrench: impl Fn(&B) -> Wrench<T, D>) {
        const APART: usize = BATCH / 4;
        let mut gravity_varies = 0;
        for first in 0..APART {
            macro_rules! in_turn {
                ($($body:ident $number:literal),*) => {
                    $(let mut $body = like.clone();
                    $body.set_state(like.state().placed_as(self.body(first + $number * APART)));)*
                    $(gravity_varies |= self.sum.add_to(first + $number * APART, &wrench(&$body));)*
                };
            }
            in_turn!(a 0, b 1, c 2, d 3);
        }
        self.sum.finish_term(gravity_varies);
    }

    #[inline(always)]
    fn add_sum(&mut self, terms: usize, add: impl FnOnce(&mut Self)) {
        let mut earlier = None;
        if terms > 1 && !self.sum.is_empty {
            earlier = Some(core::mem::replace(&mut self.sum, Sum::empty()));
        }
        add(self);
        if let Some(earlier) = &earlier {
            self.sum.add(earlier);
        }
    }
}
