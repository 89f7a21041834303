//! Why a rig or a pose was refused.

use springald_math::InvalidValue;

/// A refused call, which has changed nothing. Joints are named by their indices.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RigError {
    /// There are too many or too few joints or bones, or a number that belongs to no one joint is out of range.
    #[error(transparent)]
    Invalid(#[from] InvalidValue),
    /// A number of one joint, or of its pose, is out of range.
    #[error("joint {joint}: {cause}")]
    BadJoint {
        /// The joint.
        joint: usize,
        /// The number.
        cause: InvalidValue,
    },
    /// Following a joint's parents leads out of the list, or round in a circle.
    #[error("the parents of joint {0} do not lead to a root")]
    NoRoot(usize),
    /// Two joints have a bone with no bone above it, so nothing would hold them together.
    #[error("the bones of joints {} and {} do not hang from one bone", .0[0], .0[1])]
    TwoRoots([usize; 2]),
    /// A humanoid lacks the joint with this VRM name, or has it in the wrong place.
    #[error(
        "found no `{0}` in its place in the skeleton, by Mixamo's, Unreal's or VRM's name for it"
    )]
    MissingJoint(&'static str),
    /// A pose is not as long as the list of joints.
    #[error("a pose must have {expected} joints, but has {found}")]
    WrongLength {
        /// How many joints the rig has.
        expected: usize,
        /// How many the pose has.
        found: usize,
    },
}
