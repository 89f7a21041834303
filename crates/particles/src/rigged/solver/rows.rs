//! Bones as the constraints reach them: eight numbers a line, which are gathered into lanes eight bones at a time.

use crate::rigged::{Rotation, Vector};
use crate::solver::{LANES, Row, TINY, Vector3s, Wide};
use springald_math::internal::lanes::Vector as Lanes3;

/// Two vectors of one bone, each followed by a number.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Line(pub Row);

impl Line {
    #[inline(always)]
    pub(super) fn new(a: Vector, b: Vector, [first, second]: [f32; 2]) -> Self {
        Self([a.x, a.y, a.z, first, b.x, b.y, b.z, second])
    }

    #[inline(always)]
    pub(super) fn vectors(&self) -> [Vector; 2] {
        let [x, y, z, _, u, v, w, _] = self.0;
        [Vector::new(x, y, z), Vector::new(u, v, w)]
    }
}

/// Which line each lane has.
pub(super) type Indices = [u32; LANES];

/// A line in each lane.
#[derive(Clone, Copy)]
pub(super) struct Lines<F> {
    pub first: Vector3s<F>,
    pub second: Vector3s<F>,
    pub numbers: [F; 2],
}

impl<F: Wide> Lines<F> {
    #[inline(always)]
    pub(super) fn gather(lines: &[Line], indices: &Indices) -> Self {
        let mut rows = [F::of(0.0); LANES];
        for lane in 0..LANES {
            rows[lane] = F::load(&lines[indices[lane] as usize].0);
        }
        let [x, y, z, first, u, v, w, second] = F::transpose(rows);
        Self { first: Lanes3([x, y, z]), second: Lanes3([u, v, w]), numbers: [first, second] }
    }

    #[inline(always)]
    pub(super) fn scatter(self, lines: &mut [Line], indices: &Indices) {
        let Self { first: Lanes3([x, y, z]), second: Lanes3([u, v, w]), numbers } = self;
        let rows = F::transpose([x, y, z, numbers[0], u, v, w, numbers[1]]);
        for lane in 0..LANES {
            lines[indices[lane] as usize].0 = rows[lane].to_array();
        }
    }
}

/// The lines of every bone, then those of the pins, and then of things that stand still, to a whole number of blocks.
#[derive(Default)]
pub(super) struct Rows {
    /// Velocity and inverse mass; spin and inverse inertia.
    pub speeds: Vec<Line>,
    /// Shift since the stride began; rotation.
    pub turns: Vec<Line>,
    /// The same shift; half axis and radius.
    pub places: Vec<Line>,
    /// Half axis on the joint's own axes; nothing.
    pub shapes: Vec<Line>,
}

impl Rows {
    pub(super) fn clear(&mut self, room: usize) {
        for lines in [&mut self.speeds, &mut self.turns, &mut self.places, &mut self.shapes] {
            lines.clear();
            lines.reserve(room + LANES);
        }
    }

    /// Adds something that nothing can move, and gives its index.
    pub(super) fn push_kinematic(&mut self, velocity: Vector) -> u32 {
        self.speeds.push(Line::new(velocity, Vector::zeros(), [0.0; 2]));
        self.turns.push(Line::new(Vector::zeros(), Vector::zeros(), [0.0, 1.0]));
        self.places.push(Line::default());
        self.shapes.push(Line::default());
        self.speeds.len() as u32 - 1
    }
}

/// The velocities of eight bones.
#[derive(Clone, Copy)]
pub(super) struct Speeds<F>(pub Lines<F>);

impl<F: Wide> Speeds<F> {
    #[inline(always)]
    pub(super) fn spin(&self) -> Vector3s<F> {
        self.0.second
    }

    /// The velocity at the end of `arm`.
    #[inline(always)]
    pub(super) fn at(&self, arm: Vector3s<F>) -> Vector3s<F> {
        self.0.first + self.0.second.cross(arm)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, arm: Vector3s<F>, impulse: Vector3s<F>) {
        self.0.first = self.0.first + impulse * self.0.numbers[0];
        self.twist(arm.cross(impulse));
    }

    #[inline(always)]
    pub(super) fn twist(&mut self, impulse: Vector3s<F>) {
        self.0.second = self.0.second + impulse * self.0.numbers[1];
    }
}

/// A rotation in each lane.
#[derive(Clone, Copy)]
pub(super) struct Rotations<F> {
    pub axis: Vector3s<F>,
    pub w: F,
}

/// The same in memory.
#[derive(Clone, Copy, Default)]
pub(super) struct RotationBlock([Row; 4]);

impl RotationBlock {
    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, rotation: &Rotation) {
        (0..4).for_each(|part| self.0[part][lane] = rotation.coords[part]);
    }

    #[inline(always)]
    pub(super) fn load<F: Wide>(&self) -> Rotations<F> {
        let [x, y, z, w] = &self.0;
        Rotations { axis: Lanes3([F::load(x), F::load(y), F::load(z)]), w: F::load(w) }
    }
}

impl<F: Wide> Rotations<F> {
    #[inline(always)]
    pub(super) fn of(turns: &Lines<F>) -> Self {
        Self { axis: turns.second, w: turns.numbers[1] }
    }

    #[inline(always)]
    pub(super) fn apply(self, vector: Vector3s<F>) -> Vector3s<F> {
        let twice = self.axis.cross(vector + vector);
        vector + twice * self.w + self.axis.cross(twice)
    }

    /// This after `first`.
    #[inline(always)]
    pub(super) fn after(self, first: Self) -> Self {
        Self {
            axis: first.axis * self.w + self.axis * first.w + self.axis.cross(first.axis),
            w: self.w * first.w - self.axis.dot(first.axis),
        }
    }

    #[inline(always)]
    pub(super) fn inverse(self) -> Self {
        Self { axis: -self.axis, w: self.w }
    }

    #[inline(always)]
    pub(super) fn normalized(self) -> Self {
        let scale = F::of(1.0) / (self.axis.dot(self.axis) + self.w * self.w).sqrt();
        Self { axis: self.axis * scale, w: self.w * scale }
    }
}

/// `vector`, shortened to `most` if it is longer.
#[inline(always)]
pub(super) fn shortened<F: Wide>(vector: Vector3s<F>, most: F) -> Vector3s<F> {
    vector * (most / vector.length().max(F::of(TINY))).min(F::of(1.0))
}
