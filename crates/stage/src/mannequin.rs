//! A person's skeleton as different tools export it, with poses for it and measures of them.

use springald_physics::math::nalgebra::Quaternion;
use springald_physics::math::{
    Rng, UnitQuaternion, Vector3, atan2, rotation_about, rotation_between,
};
use springald_physics::rig::{Rig, RigBone, RigJoint};
use springald_physics::world::{ShapePose, World};
use std::f32::consts::{FRAC_PI_2, PI};

type Vector = Vector3<f32>;
type Pose = ShapePose<3>;

/// Names by [`Mannequin`], the parent's row, and the place in a T pose: in metres, facing +Z with +Y up. `#` stands for
/// the side, and such a joint is given for the left.
const JOINTS: [([&str; 3], usize, [f32; 3]); 16] = [
    (["Hips", "pelvis", "hips"], 0, [0.0, 0.99, 0.0]),
    (["Spine", "spine_01", "spine"], 0, [0.0, 1.09, -0.01]),
    (["Spine1", "spine_02", "chest"], 1, [0.0, 1.21, -0.02]),
    (["Spine2", "spine_03", "upperChest"], 2, [0.0, 1.34, -0.03]),
    (["Neck", "neck_01", "neck"], 3, [0.0, 1.52, -0.03]),
    (["Head", "head", "head"], 4, [0.0, 1.62, 0.0]),
    (["HeadTop_End", "head_end", "hair"], 5, [0.0, 1.8, 0.02]),
    (["#Shoulder", "clavicle_#", "#Shoulder"], 3, [0.06, 1.46, -0.03]),
    (["#Arm", "upperarm_#", "#UpperArm"], 7, [0.19, 1.45, -0.03]),
    (["#ForeArm", "lowerarm_#", "#LowerArm"], 8, [0.47, 1.45, -0.04]),
    (["#Hand", "hand_#", "#Hand"], 9, [0.74, 1.45, -0.03]),
    (["#HandMiddle1", "middle_01_#", "#MiddleProximal"], 10, [0.84, 1.45, -0.03]),
    (["#UpLeg", "thigh_#", "#UpperLeg"], 0, [0.095, 0.93, 0.0]),
    (["#Leg", "calf_#", "#LowerLeg"], 12, [0.1, 0.51, 0.01]),
    (["#Foot", "foot_#", "#Foot"], 13, [0.1, 0.09, -0.02]),
    (["#ToeBase", "ball_#", "#Toes"], 14, [0.1, 0.02, 0.11]),
];

/// The first row that has a side, and the rows of the arm.
const SIDED: usize = 7;
const ARM: std::ops::RangeInclusive<usize> = 8..=11;

/// One person of 25 joints and 1.8 m, under a node for the armature. That is joint 0, and the hips are joint 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mannequin {
    /// In centimetres under an armature that scales them, with Y along each bone.
    Mixamo,
    /// In an A pose and in centimetres, with +Z up, facing −Y, and X along each bone.
    Unreal,
    /// Facing −Z, with no joint turned.
    Vrm,
}

impl Mannequin {
    /// Each of them.
    pub const ALL: [Self; 3] = [Self::Mixamo, Self::Unreal, Self::Vrm];

    /// The place of a model that stands upright on `feet`, facing +Z, in metres.
    pub fn standing(self, feet: Vector) -> Pose {
        match self {
            Self::Mixamo => Pose::at(feet),
            Self::Unreal => Pose::at(feet)
                .with_rotation(rotation_about(Vector::x(), -FRAC_PI_2))
                .with_scale(0.01),
            Self::Vrm => Pose::at(feet).with_rotation(rotation_about(Vector::y(), PI)),
        }
    }

    /// The index of the joint that Mixamo calls `name`, such as `LeftHand`.
    pub fn joint(name: &str) -> usize {
        let is_named = |joint: &RigJoint| joint.name.strip_prefix("mixamorig:") == Some(name);
        Self::Mixamo.joints().iter().position(is_named).expect("Mixamo has that name")
    }

    /// Its joints, with no bones.
    pub fn joints(self) -> Vec<RigJoint> {
        let model = self.standing(Vector::zeros());
        let scale = if self == Self::Vrm { 1.0 } else { 0.01 };
        let mut joints =
            vec![RigJoint::new("Armature", None, Pose::default().with_scale(scale / model.scale))];
        let mut world = vec![model.compose(&joints[0].bind)];
        let rows =
            (0..JOINTS.len()).map(|row| (row, 0)).chain((SIDED..JOINTS.len()).map(|row| (row, 1)));
        for (row, side) in rows {
            let (names, parent, _) = JOINTS[row];
            let name = match self {
                Self::Mixamo => {
                    format!("mixamorig:{}", names[0].replace('#', ["Left", "Right"][side]))
                }
                Self::Unreal => names[1].replace('#', ["l", "r"][side]),
                Self::Vrm => names[2].replace('#', ["left", "right"][side]),
            };
            let along = self.place((row + 1) % JOINTS.len(), side) - self.place(row, side);
            let rotation = match self {
                Self::Mixamo => rotation_between(Vector::y(), along),
                Self::Unreal => rotation_between(Vector::x(), along),
                Self::Vrm => model.rotation,
            };
            let parent = match row {
                0 => 0,
                _ => 1 + parent + if parent < SIDED { 0 } else { side * (JOINTS.len() - SIDED) },
            };
            let pose = Pose::at(self.place(row, side)).with_rotation(rotation).with_scale(scale);
            joints.push(RigJoint::new(name, Some(parent), world[parent].relative(&pose)));
            world.push(pose);
        }
        joints
    }

    fn place(self, row: usize, side: usize) -> Vector {
        let mut place = Vector::from(JOINTS[row].2);
        if self == Self::Unreal && ARM.contains(&row) {
            let shoulder = Vector::from(JOINTS[*ARM.start()].2);
            place = shoulder + rotation_about(Vector::z(), -0.8) * (place - shoulder);
        }
        Vector::new([place.x, -place.x][side], place.y, place.z)
    }

    /// With the humanoid's bones.
    pub fn rig(self) -> Rig {
        Rig::humanoid(self.joints()).expect("it is a person")
    }
}

/// The axes of a bone's limits in the middle of its bend, and where it points as it is bound: as `BoneLimits` says.
fn limit_frames(bone: &RigBone) -> ([Vector; 3], UnitQuaternion<f32>) {
    let [along, rest, axis] = bone.directions().expect("the rig was valid");
    let middle = rotation_about(axis, 0.5 * (bone.limits.bend[0] + bone.limits.bend[1]));
    ([middle * rest, middle * axis.cross(&rest), axis], middle * rotation_between(along, rest))
}

/// A pose of a model at `model` in which each bone has any angles within `fraction` of its ranges, about their middles.
pub fn any_pose(rig: &Rig, model: &Pose, fraction: f32, rng: &mut Rng) -> Vec<Pose> {
    let mut pose: Vec<_> = rig.joints().iter().map(|joint| joint.bind).collect();
    let bones = rig.order().iter().filter_map(|&joint| Some((joint, rig.joints()[joint].bone?)));
    for (joint, bone) in bones.skip(1) {
        let ([x, y, z], to_middle) = limit_frames(&bone);
        let mut any = |[min, max]: [f32; 2]| {
            0.5 * (min + max) + 0.5 * (max - min) * rng.between(-fraction, fraction)
        };
        let tangent = |angle: f32| springald_physics::math::tan(0.5 * angle);
        let limits = bone.limits;
        let bend = any(limits.bend) - 0.5 * (limits.bend[0] + limits.bend[1]);
        let swing =
            Quaternion::from_parts(1.0, z * tangent(bend) + y * tangent(any(limits.sideways)));
        pose[joint].rotation *=
            UnitQuaternion::new_normalize(swing) * rotation_about(x, any(limits.twist)) * to_middle;
    }
    rig.to_world(model, &mut pose).expect("the pose is valid");
    pose
}

/// The bend, sideways angle and twist of the bone of `joint` in `pose`; `None` for the root bone, or no bone.
pub fn angles(rig: &Rig, pose: &[Pose], joint: usize) -> Option<[f32; 3]> {
    let joints = rig.joints();
    let bone = joints[joint].bone?;
    let mut above = std::iter::successors(joints[joint].parent, |&it| joints[it].parent);
    let parent = above.find(|&it| joints[it].bone.is_some())?;
    let relative = |pose: &[Pose]| pose[parent].rotation.inverse() * pose[joint].rotation;
    let ([x, y, z], to_middle) = limit_frames(&bone);
    let turn = relative(rig.bind_pose()).inverse() * relative(pose) * to_middle.inverse();
    let swing = rotation_between(x, turn * x);
    let about = |turn: UnitQuaternion<f32>, axis: Vector| {
        2.0 * atan2(turn.imag().dot(&axis) * turn.w.signum(), turn.w.abs())
    };
    let middle = 0.5 * (bone.limits.bend[0] + bone.limits.bend[1]);
    Some([about(swing, z) + middle, about(swing, y), about(swing.inverse() * turn, x)])
}

/// The most radians by which any bone of `pose` is beyond a limit.
pub fn beyond_limits(rig: &Rig, pose: &[Pose]) -> f32 {
    let beyond = |joint: usize| {
        let limits = rig.joints()[joint].bone?.limits;
        let ranges =
            [limits.bend, limits.sideways, limits.twist].into_iter().zip(angles(rig, pose, joint)?);
        ranges.map(|([min, max], angle)| (min - angle).max(angle - max)).reduce(f32::max)
    };
    (0..pose.len()).filter_map(beyond).fold(0.0, f32::max)
}

/// Whether a surface of `world` crosses any bone of `pose`, or the way from its middle by its joint to that of the bone above.
pub fn is_through(rig: &Rig, pose: &[Pose], world: &impl World<3>) -> bool {
    let mut middles = vec![None; pose.len()];
    rig.bones(pose, pose).expect("the pose is valid").any(|bone| {
        let middle = bone.ends[0].lerp(&bone.ends[1], 0.5);
        middles[bone.joint] = Some(middle);
        let parent = |&joint: &usize| rig.joints()[joint].parent;
        let above = std::iter::successors(parent(&bone.joint), parent).find_map(|it| middles[it]);
        let joint = pose[bone.joint].position;
        let lines = above.into_iter().flat_map(|above| [[above, joint], [joint, middle]]);
        lines.chain([bone.ends]).any(|[from, to]| !world.line_of_sight(from, to))
    })
}
