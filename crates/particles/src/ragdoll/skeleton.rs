//! The shape that a set of ragdolls shares.

use crate::joints::{
    BoneFrame, Carrier, FLAT_FRAME, Limit, LimitConstraint, MAX_CARRIERS, SPACING, Shape, basis,
};
use crate::state::{snapshot, state};
use crate::{ParticleError, range};
use springald_math::internal::check;
use springald_math::nalgebra::Matrix3;
use springald_math::{Checksum, Digest, IntoVector, Vector3};

/// The most entries in a [`Skeleton`]. Every pair of them is tested for collision.
pub const MAX_BONES: usize = 128;

/// A particle of a [`Skeleton`], and the bone that leads to it from its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// An earlier entry; `None` for the root, which comes first.
    pub parent: Option<usize>,
    /// Where the particle is in the rest pose.
    pub position: Vector3<f32>,
    /// The particle's mass in kilograms; 5 by default.
    pub mass: f32,
    /// The particle's radius in metres; 0.1 by default.
    pub radius: f32,
    /// Where the bone may point, from its direction in the rest pose, in which a hinge's axis is also given.
    pub limit: Option<Limit>,
}

springald_math::versioned!(Bone { parent, position, mass, radius, limit }, Self::validate);

impl Bone {
    /// The first entry, which is a particle alone.
    pub fn root(position: impl IntoVector<f32, 3>) -> Self {
        Self { parent: None, position: position.into_vector(), mass: 5.0, radius: 0.1, limit: None }
    }

    /// A bone from entry `parent` to a new particle at `position`.
    pub fn new(parent: usize, position: impl IntoVector<f32, 3>) -> Self {
        Self { parent: Some(parent), ..Self::root(position) }
    }

    /// Sets [`mass`](Self::mass).
    #[must_use]
    pub const fn with_mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Sets [`radius`](Self::radius).
    #[must_use]
    pub const fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets [`limit`](Self::limit).
    #[must_use]
    pub const fn with_limit(self, limit: Limit) -> Self {
        Self { limit: Some(limit), ..self }
    }

    fn validate(&self) -> Result<(), ParticleError> {
        check::count("parent", self.parent.unwrap_or(0), 0..=MAX_BONES - 1)?;
        range::position("position", self.position)?;
        check::within("mass", self.mass, range::MASS)?;
        check::within("radius", self.radius, range::RADIUS)?;
        Ok(())
    }
}

impl Digest for Bone {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&(self.parent, self.position, self.mass, self.radius)).add(&self.limit);
    }
}

state! {
    struct State as "Skeleton" {
        bones: Vec<Bone> as Bounded,
        torso: BoneFrame,
    }
}

/// A tree of bones in its rest pose, with their masses and limits.
#[derive(Debug)]
pub struct Skeleton {
    state: State,
    /// The torso's axes in the rest pose.
    pub(super) basis: Matrix3<f32>,
    pub(super) limit_constraints: Vec<LimitConstraint>,
    /// The pairs that collide, and how far apart they stay.
    pub(super) pairs: Vec<([usize; 2], f32)>,
}

impl Clone for Skeleton {
    springald_math::clone_fields!(state, basis, limit_constraints, pairs);
}

snapshot!(Skeleton);

impl Skeleton {
    /// `torso` says which way the body faces. A bone that hangs from either end of its up line is measured
    /// against it; any other turns with its parent bone. The bone along that line, if limited, needs
    /// [a frame of its own](Limit::with_frame).
    ///
    /// Particles collide with each other unless a bone joins them or they overlap in the rest pose.
    pub fn new(
        bones: impl IntoIterator<Item = Bone>,
        torso: BoneFrame,
    ) -> Result<Self, ParticleError> {
        let bones = bones.into_iter().take(MAX_BONES + 1).collect();
        Self::restore(State { bones, torso })
    }

    fn restore(state: State) -> Result<Self, ParticleError> {
        let count = check::count("bones", state.bones.len(), 3..=MAX_BONES)?;
        state.torso.validate(count)?;
        let mut skeleton = Self {
            state,
            basis: Matrix3::identity(),
            limit_constraints: Vec::new(),
            pairs: Vec::new(),
        };
        for (index, bone) in skeleton.state.bones.iter().enumerate() {
            bone.validate()?;
            let is_in_order = bone.parent.map_or(index == 0, |parent| parent < index);
            range::require(
                is_in_order,
                "the root must come first, and every other bone after its parent",
            )?;
            range::require(index > 0 || bone.limit.is_none(), "the root has no bone to limit")?;
            if index > 0 {
                check::within("a bone's length", skeleton.rest(index).norm(), range::LENGTH)?;
            }
            for (earlier, other) in skeleton.state.bones[..index].iter().enumerate() {
                let min_distance = SPACING * (bone.radius + other.radius);
                if bone.parent != Some(earlier)
                    && (bone.position - other.position).norm() >= min_distance
                {
                    skeleton.pairs.push(([earlier, index], min_distance));
                }
            }
        }
        skeleton.basis = skeleton.rest_basis(skeleton.torso())?;
        for index in 1..count {
            if let Some(limit) = skeleton.bones()[index].limit {
                skeleton.limit_constraints.push(skeleton.constraint(index, limit)?);
            }
        }
        Ok(skeleton)
    }

    /// Its entries, in the order of a ragdoll's particles.
    pub fn bones(&self) -> &[Bone] {
        &self.state.bones
    }

    pub(super) fn torso(&self) -> BoneFrame {
        self.state.torso
    }

    /// The root counts as its own parent.
    #[inline(always)]
    pub(super) fn parent(&self, index: usize) -> usize {
        self.state.bones[index].parent.unwrap_or(0)
    }

    /// From the parent to the particle, in the rest pose.
    pub(super) fn rest(&self, index: usize) -> Vector3<f32> {
        self.bones()[index].position - self.bones()[self.parent(index)].position
    }

    /// The unit axis, in the rest pose, of a bone's hinge.
    pub(super) fn hinge(&self, index: usize) -> Option<Vector3<f32>> {
        match self.bones()[index].limit?.shape {
            Shape::Hinge { axis, .. } => springald_math::internal::direction(axis),
            Shape::Swing { .. } => None,
        }
    }

    /// The bone that bone `index` turns with; `None` if that is the torso.
    pub(super) fn carrier(&self, index: usize) -> Option<usize> {
        Some(self.parent(index)).filter(|parent| *parent != 0 && !self.torso().up.contains(parent))
    }

    fn rest_basis(&self, frame: BoneFrame) -> Result<Matrix3<f32>, ParticleError> {
        let line = |[a, b]: [usize; 2]| self.bones()[b].position - self.bones()[a].position;
        basis(line(frame.up), line(frame.side)).ok_or(FLAT_FRAME)
    }

    fn constraint(&self, index: usize, mut limit: Limit) -> Result<LimitConstraint, ParticleError> {
        limit.validate(self.bones().len())?;
        let frame = limit.frame.unwrap_or(self.torso());
        let basis = self.rest_basis(frame)?;
        let first = self.carrier(index).filter(|_| limit.frame.is_none());
        let mut carriers: Vec<_> = core::iter::successors(first, |&bone| self.carrier(bone))
            .take(MAX_CARRIERS)
            .map(|bone| {
                let axis = self.hinge(bone).map(|axis| basis.tr_mul(&axis));
                Carrier::new([self.parent(bone), bone], basis.tr_mul(&self.rest(bone)), axis)
            })
            .collect();
        carriers.reverse();
        if let Shape::Hinge { axis, .. } = &mut limit.shape {
            *axis = basis.tr_mul(&check::direction("axis", *axis)?);
        }
        LimitConstraint::new(
            [self.parent(index), index],
            basis.tr_mul(&self.rest(index)),
            &limit,
            Some(frame),
            &carriers,
        )
    }
}
