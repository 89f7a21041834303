//! A limit in the form that the solver enforces.
//!
//! The constraint is the angle from the bone to the nearest direction allowed. Its gradient is followed
//! back through the frame to every particle that the frame is built from, so a correction conserves both
//! linear and angular momentum, and a body cannot turn or crawl by pressing on its own limits.

use super::frame::{Carrier, basis, combine, resolve, unit};
use super::limit::{BoneFrame, Limit, Shape};
use crate::ParticleError;
use crate::solver::{Points, TINY, Vector3s, any};
use core::f32::consts::FRAC_PI_2;
use springald_math::internal::lanes::{Lanes, Vector};
use springald_math::{Vector3, asin, sin, sin_cos};

/// The most bones that carry a frame from the torso to a limit.
pub(crate) const MAX_CARRIERS: usize = 8;

/// A chain of carriers, the bone at its end, and the frame's two lines.
const MAX_INVOLVED: usize = MAX_CARRIERS + 2 + 4;

/// The most, in radians, that one projection corrects: it moves along tangents, so more would overshoot.
pub(crate) const MAX_TURN: f32 = 0.5;

/// In metres: far below the shortest rest length, and above the length at which [`unit`] gives up.
const MIN_BONE_LENGTH: f64 = 2e-6;

/// Two places in [`LimitConstraint::particles`].
type Line = [usize; 2];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LimitConstraint {
    particles: [usize; MAX_INVOLVED],
    involved: usize,
    bone: Line,
    /// The frame's up and side; `None` for the world's frame.
    base: Option<[Line; 2]>,
    carriers: [Carrier; MAX_CARRIERS],
    carried: usize,
    /// In the frame: the middle of the allowed directions, a tangent, and a hinge's axis.
    axes: [Vector3<f32>; 3],
    /// The sine and cosine of the greatest angle from the middle.
    rim: (f32, f32),
    /// A hinge's least and greatest coordinate along its axis.
    band: Option<[f32; 2]>,
}

/// What is known of a carrier between the way out along the chain and the way back.
#[derive(Clone, Copy)]
struct Swing<L> {
    direction: Vector3s<L>,
    inverse_length: L,
    twist_axis: Vector3s<L>,
}

/// Room for [`LimitConstraint::enforce`] to work in.
pub(crate) struct LimitScratch<L> {
    swings: [Swing<L>; MAX_CARRIERS],
    gradients: [Vector3s<L>; MAX_INVOLVED],
}

impl<L: Lanes> LimitScratch<L> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let swing = Swing {
            direction: Vector::zero(),
            inverse_length: L::of(0.0),
            twist_axis: Vector::zero(),
        };
        Self { swings: [swing; MAX_CARRIERS], gradients: [Vector::zero(); MAX_INVOLVED] }
    }

    #[inline(always)]
    fn add_couple(&mut self, [start, end]: Line, force: Vector3s<L>) {
        self.gradients[start] = self.gradients[start] - force;
        self.gradients[end] = self.gradients[end] + force;
    }
}

impl LimitConstraint {
    /// `rest`, the limit's axis and the carriers are given in the frame's own coordinates.
    pub(crate) fn new(
        bone: [usize; 2],
        rest: Vector3<f32>,
        limit: &Limit,
        frame: Option<BoneFrame>,
        carriers: &[Carrier],
    ) -> Result<Self, ParticleError> {
        let is_own = |line: [usize; 2]| line == bone || line == [bone[1], bone[0]];
        crate::range::require(bone[0] != bone[1], "a bone needs two different particles")?;
        crate::range::require(
            !frame.is_some_and(|frame| is_own(frame.up)),
            "a limit's frame must not be built on the bone that it limits",
        )?;
        let rest = springald_math::internal::check::direction("rest", rest)?;
        let mut constraint = Self { carried: carriers.len(), ..Self::default() };
        constraint.bone = constraint.involve(bone);
        constraint.base =
            frame.map(|frame| [constraint.involve(frame.up), constraint.involve(frame.side)]);
        for (place, &carrier) in carriers.iter().enumerate() {
            constraint.carriers[place] =
                Carrier { line: constraint.involve(carrier.line), ..carrier };
        }
        match limit.shape {
            Shape::Swing { angle } => {
                let other = if rest.x.abs() < 0.5 { Vector3::x() } else { Vector3::y() };
                let tangent = rest.cross(&other).normalize();
                constraint.axes = [rest, tangent, rest.cross(&tangent)];
                constraint.rim = sin_cos(angle);
            }
            Shape::Hinge { axis, min, max } => {
                let parallel =
                    ParticleError::Inconsistent("a hinge's axis must not lie along its bone");
                let plane = basis(axis, rest).ok_or(parallel)?;
                let axis: Vector3<f32> = plane.column(1).into();
                let start: Vector3<f32> = plane.column(0).into();
                let (sine, cosine) = sin_cos(0.5 * (min + max));
                let middle = start * cosine + axis.cross(&start) * sine;
                constraint.axes = [middle, axis.cross(&middle), axis];
                constraint.rim = sin_cos(0.5 * (max - min));
                let latitude = asin(rest.dot(&axis));
                let edge = |side: f32| {
                    sin((latitude + side * limit.sideways).clamp(-FRAC_PI_2, FRAC_PI_2))
                };
                constraint.band = Some([edge(-1.0), edge(1.0)]);
            }
        }
        Ok(constraint)
    }

    /// The particle at the end of the bone.
    pub(super) fn tip(&self) -> usize {
        self.particles[self.bone[1]]
    }

    /// Every particle that it reads.
    pub(super) fn involved(&self) -> &[usize] {
        &self.particles[..self.involved]
    }

    fn involve(&mut self, line: [usize; 2]) -> Line {
        line.map(|particle| {
            let known = self.particles[..self.involved].iter().position(|&other| other == particle);
            known.unwrap_or_else(|| {
                self.particles[self.involved] = particle;
                self.involved += 1;
                self.involved - 1
            })
        })
    }

    #[inline(always)]
    fn line<L: Lanes<Scalar = f32>>(&self, points: &impl Points<L>, [a, b]: Line) -> Vector3s<L> {
        points.line(self.particles[a], self.particles[b])
    }

    /// In which of `lanes` the unit vector `bone`, given in [`Self::axes`], is outside, and the nearest allowed direction.
    #[inline(always)]
    fn nearest<L: Lanes<Scalar = f32>>(
        &self,
        bone: Vector3s<L>,
        lanes: L::Mask,
    ) -> Option<(L::Mask, Vector3s<L>)> {
        let Vector([x, y, z]) = bone;
        let sine = L::splat(self.rim.0);
        let cosine = L::splat(self.rim.1);
        let Some([low, high]) = self.band else {
            let outside = lanes & x.lt(cosine);
            if !any(outside) {
                return None;
            }
            // A bone that points straight away from the cone has to start round one way or another.
            let y = y + L::of(1e-9);
            let scale = sine / (y * y + z * z).max(L::of(TINY)).sqrt();
            return Some((outside, Vector([cosine, y * scale, z * scale])));
        };
        let in_plane = (x * x + y * y).sqrt();
        let is_past = x.lt(cosine * in_plane);
        let outside = lanes & (is_past | z.lt(L::splat(low)) | L::splat(high).lt(z));
        if !any(outside) {
            return None;
        }
        let z = z.max(L::splat(low)).min(L::splat(high));
        let width = (L::of(1.0) - z * z).sqrt();
        let scale = width / in_plane.max(L::of(1e-12));
        let sine = L::select(y.lt(L::of(0.0)), -sine, sine);
        let x = L::select(is_past, cosine * width, x * scale);
        let y = L::select(is_past, sine * width, y * scale);
        Some((outside, Vector([x, y, z])))
    }

    /// Turns the bone, and the frame the other way, towards where the bone is allowed, by up to `max_turn`.
    /// Returns about how far it turned, in radians.
    #[inline(always)]
    pub(crate) fn enforce<L: Lanes<Scalar = f32>>(
        &self,
        points: &mut impl Points<L>,
        work: &mut LimitScratch<L>,
        max_turn: f32,
    ) -> L {
        let zero = L::of(0.0);
        let one = L::of(1.0);
        let mut base =
            [Vector([one, zero, zero]), Vector([zero, one, zero]), Vector([zero, zero, one])];
        let mut inverse_up = zero;
        let mut inverse_side = zero;
        let mut lean = zero;
        if let Some([up, side]) = self.base {
            let side = self.line(points, side);
            (base[1], inverse_up) = unit(self.line(points, up));
            lean = side.dot(base[1]);
            (base[0], inverse_side) = unit(side - base[1] * lean);
            base[2] = base[0].cross(base[1]);
        }
        let mut frame = base;
        for (swing, carrier) in work.swings.iter_mut().zip(&self.carriers[..self.carried]) {
            let (direction, inverse_length) = unit(self.line(points, carrier.line));
            *swing = Swing {
                direction,
                inverse_length,
                twist_axis: carrier.carry(&mut frame, direction),
            };
        }

        let (bone, inverse_length) = unit(self.line(points, self.bone));
        let axes = [
            Vector::splat(&self.axes[0]),
            Vector::splat(&self.axes[1]),
            Vector::splat(&self.axes[2]),
        ];
        let local = resolve(&axes, resolve(&frame, bone));
        // A bone of no length, as in a batch's empty lanes, has no direction to limit.
        let has_length = inverse_length.lt(L::of(1.0 / MIN_BONE_LENGTH));
        let Some((outside, target)) = self.nearest(local, has_length) else { return zero };
        let angle = L::select(outside, (target - local).length().min(L::splat(max_turn)), zero);
        let (turn, _) = unit(combine(&frame, combine(&axes, local.cross(target))));

        for gradient in &mut work.gradients[..self.involved] {
            *gradient = Vector::zero();
        }
        work.add_couple(self.bone, turn.cross(bone) * inverse_length);
        let mut torque = -turn;
        for carrier in (0..self.carried).rev() {
            let Swing { direction, inverse_length, twist_axis } = work.swings[carrier];
            let passed = twist_axis * torque.dot(direction);
            work.add_couple(
                self.carriers[carrier].line,
                (torque - passed).cross(direction) * inverse_length,
            );
            torque = passed;
        }
        if let Some([up, side]) = self.base {
            let twist = base[2] * -(torque.dot(base[1]) * inverse_side);
            work.add_couple(side, twist);
            work.add_couple(up, (torque.cross(base[1]) - twist * lean) * inverse_up);
        }

        let involved = &self.particles[..self.involved];
        let mut mobility = zero;
        for (&particle, &gradient) in involved.iter().zip(&work.gradients) {
            mobility = mobility + points.inverse_mass(particle) * gradient.dot(gradient);
        }
        // With an axis lost in rounding, `turn` is short, and dividing by its square would magnify the noise.
        let multiplier = angle * turn.dot(turn) / mobility.max(L::of(TINY));
        for (&particle, &gradient) in involved.iter().zip(&work.gradients) {
            points.translate(particle, gradient * (multiplier * points.inverse_mass(particle)));
        }
        angle
    }
}
