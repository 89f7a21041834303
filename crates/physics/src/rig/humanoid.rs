//! Fitting bones to a person's skeleton. All of it is worked out in the model's frame, from where the joints are, so
//! neither the joints' own axes nor the model's units, up or heading matter.

use super::names::Person;
use super::skeleton::Tree;
use super::{BoneLimits, Rig, RigBone, RigError, RigJoint};
use springald_math::Vector3;
use springald_math::internal::check;

type Vector = Vector3<f32>;

/// From the ankles to the base of the skull, as a fraction of a person's height.
const ANKLE_TO_HEAD: f32 = 0.86;

/// Mass over height cubed: 75 kg at 1.8 m.
const BULK: f32 = 75.0 / (1.8 * 1.8 * 1.8);

/// The sine of the angle beyond which an elbow that is bound bent shows which way it bends.
const BENT: f32 = 0.2;

/// One part of a body.
struct Part {
    /// As a fraction of the height.
    radius: f32,
    /// As a fraction of the whole.
    mass: f32,
    /// In degrees.
    bend: [f32; 2],
    sideways: f32,
    twist: f32,
}

const fn part(radius: f32, mass: f32, bend: [f32; 2], [sideways, twist]: [f32; 2]) -> Part {
    Part { radius, mass, bend, sideways, twist }
}

const PELVIS: Part = part(0.06, 0.17, [0.0; 2], [0.0; 2]);
const BELLY: Part = part(0.057, 0.13, [-15.0, 35.0], [18.0, 20.0]);
const CHEST: Part = part(0.063, 0.19, [-15.0, 30.0], [18.0, 22.0]);
const HEAD: Part = part(0.055, 0.07, [-45.0, 50.0], [35.0, 65.0]);
const UPPER_ARM: Part = part(0.028, 0.03, [-80.0, 100.0], [80.0, 75.0]);
const FOREARM: Part = part(0.023, 0.02, [-2.0, 145.0], [3.0, 45.0]);
const HAND: Part = part(0.02, 0.01, [-25.0, 25.0], [55.0, 20.0]);
const THIGH: Part = part(0.043, 0.1, [-20.0, 115.0], [30.0, 35.0]);
const SHIN: Part = part(0.031, 0.045, [-2.0, 140.0], [3.0, 6.0]);
const FOOT: Part = part(0.023, 0.015, [-25.0, 45.0], [15.0, 20.0]);

/// How a part stands in the bind pose.
#[derive(Clone, Copy)]
struct Stance {
    ends: [Vector; 2],
    along: Vector,
    rest: Vector,
    /// Where a bend of above zero takes it.
    toward: Vector,
}

struct Fitter {
    tree: Tree,
    height: f32,
    up: Vector,
    left: Vector,
    forward: Vector,
}

impl Rig {
    /// A rig for a person, in a T or an A pose, whose joints have Mixamo's, Unreal's or VRM's usual names.
    ///
    /// It gives bones to the hips, two joints of the spine, the head, and three joints of each limb: 75 kg at a height
    /// of 1.8 m. Any joint that already has a bone keeps it. Facing +Z with +Y up, a person's left is at +X, as in glTF;
    /// but if the toes point the other way, it follows those.
    ///
    /// # Errors
    ///
    /// As [`Rig::new`]; a joint that it cannot find; or joints that are all in one place or line.
    pub fn humanoid(joints: impl IntoIterator<Item = RigJoint>) -> Result<Self, RigError> {
        let tree = Tree::new(joints)?;
        let person = Person::find(&tree)?;
        let mut fitter = Fitter::new(tree, &person)?;
        fitter.fit_trunk(&person);
        for (side, outward) in [fitter.left, -fitter.left].into_iter().enumerate() {
            fitter.fit_arm(person.arms[side], outward);
            fitter.fit_leg(person.legs[side], person.toes[side], outward);
        }
        Self::new(fitter.tree.joints)
    }
}

impl Fitter {
    fn new(tree: Tree, person: &Person) -> Result<Self, RigError> {
        let at = |joint: usize| tree.bind[joint].position;
        let [[left_hip, _, left_ankle], [right_hip, _, right_ankle]] =
            person.legs.map(|leg| leg.map(at));
        let upright = at(person.head) - (left_ankle + right_ankle) * 0.5;
        let up = check::direction("the line from the feet to the head", upright)?;
        let across = left_hip - right_hip;
        let left = check::direction("the line across the hips", across - up * across.dot(&up))?;
        let mut forward = left.cross(&up);
        if person.toes[0].is_some_and(|toes| (at(toes) - left_ankle).dot(&forward) < 0.0) {
            forward = -forward;
        }
        Ok(Self { height: upright.norm() / ANKLE_TO_HEAD, up, left, forward, tree })
    }

    fn at(&self, joint: usize) -> Vector {
        self.tree.bind[joint].position
    }

    fn fit(&mut self, joint: usize, part: &Part, stance: Stance) {
        let frame = self.tree.bind[joint];
        let either_way = |angle: f32| -angle.to_radians()..=angle.to_radians();
        let axis = frame.direction_to_local(stance.rest.cross(&stance.toward));
        let limits = BoneLimits::hinge(axis, part.bend[0].to_radians()..=part.bend[1].to_radians())
            .with_sideways(either_way(part.sideways))
            .with_twist(either_way(part.twist))
            .with_along(frame.direction_to_local(stance.along))
            .with_rest(frame.direction_to_local(stance.rest));
        let [start, end] = stance.ends.map(|end| frame.to_local(end));
        let height = self.height / frame.scale;
        let bone = RigBone::capsule(start, end, part.radius * height).with_limits(limits);
        let density = part.mass * BULK * height * height * height / bone.volume();
        self.tree.joints[joint].bone.get_or_insert(bone.with_density(density));
    }

    /// The trunk's capsules lie across it, so that it is broad and flat, and does not roll like a log.
    fn fit_trunk(&mut self, person: &Person) {
        let [hips, shoulders] = [person.legs, person.arms].map(|[left, right]| {
            let [left, right] = [left[0], right[0]].map(|joint| self.at(joint));
            ((left + right) * 0.5, 0.5 * (left - right).norm())
        });
        let trunk = shoulders.0 - hips.0;
        let nearest = |joints: &[usize], fraction: f32| {
            let miss =
                |index: &usize| (self.at(joints[*index]) - (hips.0 + trunk * fraction)).norm();
            (0..joints.len()).min_by(|a, b| miss(a).total_cmp(&miss(b)))
        };
        let chest = nearest(&person.spine[1..], 0.62).map_or(0, |index| index + 1);
        let belly = nearest(&person.spine[..chest], 0.28);
        let upright =
            Stance { ends: [hips.0; 2], along: self.up, rest: self.up, toward: self.forward };
        let across = |fraction: f32, reach: f32| {
            let ends = [-reach, reach].map(|side| hips.0 + trunk * fraction + self.left * side);
            Stance { ends, ..upright }
        };
        let chest_reach = (shoulders.1 - 0.8 * CHEST.radius * self.height).max(0.02 * self.height);
        let (low, high) = if belly.is_some() { (0.1, 0.82) } else { (0.25, 0.72) };
        let parts = [
            (Some(person.hips), PELVIS, across(low, 0.75 * hips.1)),
            (belly.map(|index| person.spine[index]), BELLY, across(0.46, 0.6 * hips.1)),
            (Some(person.spine[chest]), CHEST, across(high, chest_reach)),
        ];
        for (joint, part, stance) in parts {
            joint.into_iter().for_each(|joint| self.fit(joint, &part, stance));
        }
        let skull = self.at(person.head) + self.forward * (0.01 * self.height);
        let ends = [-0.005, 0.04].map(|rise| skull + self.up * (rise * self.height));
        self.fit(person.head, &HEAD, Stance { ends, ..upright });
    }

    /// A part that leads from `joint` to `end`, and at rest goes on along `rest`.
    fn fit_limb(&mut self, joint: usize, part: &Part, end: Vector, [rest, toward]: [Vector; 2]) {
        let along = end - self.at(joint);
        // Its cap stops short of the next joint, so that it does not fill the fold there.
        let inset = along * (0.5 * part.radius * self.height / along.norm()).min(0.25);
        let ends = [self.at(joint) + inset, end - inset];
        self.fit(joint, part, Stance { ends, along, rest, toward });
    }

    fn fit_arm(&mut self, [shoulder, elbow, wrist]: [usize; 3], outward: Vector) {
        let upper = (self.at(elbow) - self.at(shoulder)).normalize();
        let lower = (self.at(wrist) - self.at(elbow)).normalize();
        let bent = lower - upper * lower.dot(&upper);
        let front = if bent.norm() > BENT { bent } else { self.forward };
        let neutral = outward * 0.8 + self.forward * 0.35 - self.up * 0.45;
        self.fit_limb(shoulder, &UPPER_ARM, self.at(elbow), [neutral, self.up]);
        self.fit_limb(elbow, &FOREARM, self.at(wrist), [upper, front]);
        let fingers = self.at(wrist) + lower * (0.08 * self.height);
        self.fit_limb(wrist, &HAND, fingers, [lower, upper.cross(&front).cross(&lower)]);
    }

    fn fit_leg(&mut self, [hip, knee, ankle]: [usize; 3], toes: Option<usize>, outward: Vector) {
        let thigh = self.at(knee) - self.at(hip);
        self.fit_limb(hip, &THIGH, self.at(knee), [outward * 0.2 - self.up, self.forward]);
        self.fit_limb(knee, &SHIN, self.at(ankle), [thigh, -self.forward]);
        let to_sole = toes.map_or(0.045, |toes| {
            (self.at(ankle) - self.at(toes)).dot(&self.up) / self.height + 0.01
        });
        let heel = self.at(ankle) - self.up * ((to_sole - FOOT.radius) * self.height);
        let ends = [-0.01, 0.085].map(|reach| heel + self.forward * (reach * self.height));
        self.fit(
            ankle,
            &FOOT,
            Stance { ends, along: self.forward, rest: self.forward, toward: -self.up },
        );
    }
}
