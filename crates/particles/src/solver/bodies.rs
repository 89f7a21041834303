//! Particles laid out for one tick, in blocks of eight lanes. Slot `s` is lane `s % 8` of block `s / 8`.

use springald_math::Vector3;
use springald_math::internal::lanes::{Lanes, Mask, One, Packed, Vector};

pub(crate) const LANES: usize = 8;

/// A number for each lane.
pub(crate) type Row = [f32; LANES];

/// Eight `f32`s in registers.
pub(crate) trait Wide: Packed<LANES, Scalar = f32> {}

impl<F: Packed<LANES, Scalar = f32>> Wide for F {}

pub(crate) type Vector3s<L> = Vector<L, 3>;

/// Added under roots and divisions, so that a degenerate lane gives zero in place of NaN.
pub(crate) const TINY: f64 = 1e-24;

#[inline(always)]
pub(crate) fn any(mask: impl Mask) -> bool {
    mask.bits() != 0
}

#[inline(always)]
pub(crate) fn rotated<F: Wide>(vector: Vector3s<F>, by: usize) -> Vector3s<F> {
    let Vector([x, y, z]) = vector;
    if by == 0 { vector } else { Vector([x.rotate(by), y.rotate(by), z.rotate(by)]) }
}

/// A vector for each lane, aligned so that no load straddles a cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Block(pub [Row; 3]);

impl Block {
    #[inline(always)]
    pub(crate) fn load<F: Wide>(&self) -> Vector3s<F> {
        Vector::load(&self.0)
    }

    #[inline(always)]
    pub(crate) fn store<F: Wide>(&mut self, vectors: Vector3s<F>) {
        self.0 = vectors.to_arrays();
    }

    #[inline(always)]
    pub(crate) fn add<F: Wide>(&mut self, vectors: Vector3s<F>) {
        self.store(self.load::<F>() + vectors);
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> Vector3<f32> {
        Vector3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, vector: Vector3<f32>) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] = vector.data.0[0];
    }
}

/// Reads and writes an array of blocks one slot at a time.
pub(crate) trait Slots {
    fn at(&self, slot: usize) -> Vector3<f32>;
    fn put(&mut self, slot: usize, vector: Vector3<f32>);

    #[inline(always)]
    fn add_at(&mut self, slot: usize, change: Vector3<f32>) {
        self.put(slot, self.at(slot) + change);
    }
}

impl Slots for [Block] {
    #[inline(always)]
    fn at(&self, slot: usize) -> Vector3<f32> {
        self[slot / LANES].get(slot % LANES)
    }

    #[inline(always)]
    fn put(&mut self, slot: usize, vector: Vector3<f32>) {
        self[slot / LANES].set(slot % LANES, vector);
    }
}

/// A particle is at `origin + shift`, but the sum is never formed during a tick: far from the world's
/// origin it would round away a substep's motion.
#[derive(Default)]
pub(crate) struct Bodies {
    pub origin: Vec<Block>,
    pub shift: Vec<Block>,
    /// The shift when the substep began.
    pub previous: Vec<Block>,
    pub velocity: Vec<Block>,
    /// Inverse mass; zero for pins and for padding.
    pub inverse_mass: Vec<Row>,
}

impl Bodies {
    pub(crate) fn reset(&mut self, blocks: usize) {
        for field in [&mut self.origin, &mut self.shift, &mut self.previous, &mut self.velocity] {
            refill(field, blocks, Block::default());
        }
        refill(&mut self.inverse_mass, blocks, [0.0; LANES]);
    }

    #[inline(always)]
    pub(crate) fn inverse_mass_at(&self, slot: usize) -> f32 {
        self.inverse_mass.as_flattened()[slot]
    }

    #[inline(always)]
    pub(crate) fn line_at(&self, a: usize, b: usize) -> Vector3<f32> {
        (self.origin.at(b) - self.origin.at(a)) + (self.shift.at(b) - self.shift.at(a))
    }
}

/// Makes `list` hold `length` copies of `value`, in the memory that it has.
pub(crate) fn refill<T: Clone>(list: &mut Vec<T>, length: usize, value: T) {
    list.clear();
    list.resize(length, value);
}

/// What a constraint needs of its particles, whether an index names one slot or a whole block.
pub(crate) trait Points<L: Lanes<Scalar = f32>> {
    /// From `a` to `b`.
    fn line(&self, a: usize, b: usize) -> Vector3s<L>;
    fn inverse_mass(&self, index: usize) -> L;
    fn translate(&mut self, index: usize, by: Vector3s<L>);
}

/// Indexed by block.
pub(crate) struct ByBlock<'a> {
    origin: &'a [Block],
    shift: &'a mut [Block],
    inverse_mass: &'a [Row],
}

impl<'a> ByBlock<'a> {
    /// Slices of one known length let one bounds check serve for all three.
    #[inline(always)]
    pub(crate) fn new(bodies: &'a mut Bodies) -> Self {
        let blocks = bodies.shift.len();
        Self {
            origin: &bodies.origin[..blocks],
            shift: &mut bodies.shift,
            inverse_mass: &bodies.inverse_mass[..blocks],
        }
    }

    /// From each lane of block `a` to the lane of `b` that is `rotation` further round.
    #[inline(always)]
    pub(crate) fn rotated_line<F: Wide>(&self, [a, b]: [usize; 2], rotation: usize) -> Vector3s<F> {
        if rotation == 0 {
            return self.line(a, b);
        }
        (rotated(self.origin[b].load::<F>(), rotation) - self.origin[a].load())
            + (rotated(self.shift[b].load::<F>(), rotation) - self.shift[a].load())
    }
}

impl<F: Wide> Points<F> for ByBlock<'_> {
    #[inline(always)]
    fn line(&self, a: usize, b: usize) -> Vector3s<F> {
        (self.origin[b].load::<F>() - self.origin[a].load())
            + (self.shift[b].load::<F>() - self.shift[a].load())
    }

    #[inline(always)]
    fn inverse_mass(&self, index: usize) -> F {
        F::load(&self.inverse_mass[index])
    }

    #[inline(always)]
    fn translate(&mut self, index: usize, by: Vector3s<F>) {
        self.shift[index].add(by);
    }
}

impl Points<One<f32>> for Bodies {
    #[inline(always)]
    fn line(&self, a: usize, b: usize) -> Vector3s<One<f32>> {
        Vector::splat(&self.line_at(a, b))
    }

    #[inline(always)]
    fn inverse_mass(&self, index: usize) -> One<f32> {
        One(self.inverse_mass_at(index))
    }

    #[inline(always)]
    fn translate(&mut self, index: usize, by: Vector3s<One<f32>>) {
        self.shift.add_at(index, by.get());
    }
}
