//! Descriptions of a joint and of a rope.

use crate::{ParticleError, range};
use core::ops::Range;
use springald_math::internal::{check, direction};
use springald_math::{Checksum, Digest, IntoVector, Vector3};

/// Holds two particles a distance apart: rigid and unbreakable unless told otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("DistanceConstraint", "SpringJoint", "DampedSpringJoint"))]
pub struct DistanceJoint {
    /// The two particles.
    pub ends: [usize; 2],
    /// The rest length; `None` takes their distance when the joint is added.
    pub length: Option<f32>,
    /// Metres of stretch for each newton: one over a spring's stiffness, or 0 for a rigid joint.
    pub compliance: f32,
    /// The tension, in newtons and averaged over a step, above which it breaks.
    pub break_force: Option<f32>,
}

springald_math::versioned!(
    DistanceJoint { ends, length, compliance, break_force },
    |saved: &Self| { saved.validate(range::MAX_PARTICLES) }
);

impl DistanceJoint {
    /// Between particles `a` and `b`, at their present distance.
    pub const fn new(a: usize, b: usize) -> Self {
        Self { ends: [a, b], length: None, compliance: 0.0, break_force: None }
    }

    /// Sets [`length`](Self::length).
    #[must_use]
    pub const fn with_length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Sets [`compliance`](Self::compliance).
    #[must_use]
    pub const fn with_compliance(self, compliance: f32) -> Self {
        Self { compliance, ..self }
    }

    /// Sets [`break_force`](Self::break_force).
    #[must_use]
    pub const fn with_break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    pub(super) fn validate(&self, particles: usize) -> Result<(), ParticleError> {
        let [a, b] = self.ends.map(|end| range::particle(end, particles));
        range::require(a? != b?, "a joint needs two different particles")?;
        self.length.map(|length| check::within("length", length, range::LENGTH)).transpose()?;
        check::within("compliance", self.compliance, range::COMPLIANCE)?;
        self.break_force.map(|force| check::positive("break_force", force)).transpose()?;
        Ok(())
    }
}

impl Digest for DistanceJoint {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(self.ends, self.length, self.compliance, self.break_force));
    }
}

/// A chain of equal links between two points: taut, rigid, unbreakable and 0.1 kg a link unless told otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("Chain", "Cable", "CableComponent"))]
pub struct Rope {
    ends: [Vector3<f32>; 2],
    pub(super) links: usize,
    pub(super) link_mass: f32,
    length: Option<f32>,
    pub(super) joint: DistanceJoint,
}

/// Where a [`Rope`] went when it was added.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RopeParts {
    /// The particle at its start.
    pub first: usize,
    /// The particle at its end. Those between follow on from the first.
    pub last: usize,
    /// Its joints, in order.
    pub joints: Range<usize>,
}

springald_math::versioned!(RopeParts { first, last, joints });

impl Digest for RopeParts {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&[self.first, self.last, self.joints.start, self.joints.end]);
    }
}

impl Rope {
    /// `links` joints between `links + 1` particles.
    pub fn new(from: impl IntoVector<f32, 3>, to: impl IntoVector<f32, 3>, links: usize) -> Self {
        let ends = [from.into_vector(), to.into_vector()];
        Self { ends, links, link_mass: 0.1, length: None, joint: DistanceJoint::new(0, 1) }
    }

    /// The whole length, which must reach from end to end. A slack rope starts as a V that sags with gravity.
    #[must_use]
    pub const fn with_length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// The mass of each particle, in kilograms.
    #[must_use]
    pub const fn with_link_mass(self, link_mass: f32) -> Self {
        Self { link_mass, ..self }
    }

    /// Metres that the whole rope stretches for each newton.
    #[must_use]
    pub const fn with_compliance(self, compliance: f32) -> Self {
        Self { joint: self.joint.with_compliance(compliance), ..self }
    }

    /// The tension, in newtons, above which a link breaks.
    #[must_use]
    pub const fn with_break_force(self, force: f32) -> Self {
        Self { joint: self.joint.with_break_force(force), ..self }
    }

    /// The length of one link, and where the particles start.
    pub(super) fn lay(
        &self,
        gravity: Vector3<f32>,
    ) -> Result<(f32, Vec<Vector3<f32>>), ParticleError> {
        check::count("links", self.links, 1..=range::MAX_PARTICLES - 1)?;
        check::within("link_mass", self.link_mass, range::MASS)?;
        self.joint.validate(2)?;
        let from = range::position("from", self.ends[0])?;
        let to = range::position("to", self.ends[1])?;
        let span = (to - from).norm();
        let links = self.links as f32;
        let length = self.length.unwrap_or(span);
        check::within("a link's length", length / links, range::LENGTH)?;
        check::within("length", length, 0.999 * f64::from(span)..=f64::from(f32::MAX))?;

        let along = direction(to - from).unwrap_or_default();
        let across = |wanted: Vector3<f32>| wanted - along * along.dot(&wanted);
        let choices =
            [direction(gravity).unwrap_or_default(), Vector3::x(), Vector3::z()].map(across);
        let down = choices.into_iter().find(|choice| choice.norm() > 0.1).unwrap_or_default();
        let sag = down.normalize() * (length * length - span * span).max(0.0).sqrt();
        let place = |k: usize| {
            let fraction = k as f32 / links;
            let on_line = if k == self.links { to } else { from + (to - from) * fraction };
            range::position("the rope's sag", on_line + sag * fraction.min(1.0 - fraction))
        };
        Ok((length / links, (0..=self.links).map(place).collect::<Result<_, _>>()?))
    }
}
