//! Finding a person's joints by the names that tools give them.

use super::RigError;
use super::skeleton::Tree;

/// What tools put before every name, once that is in plain letters and digits.
const PREFIXES: [&str; 4] = ["mixamorig", "jbipc", "jbip", "bip"];

/// A joint that a person has on each side.
struct Paired {
    /// VRM's names for the left and the right.
    names: [&'static str; 2],
    /// What it is called with no side.
    stems: &'static [&'static str],
}

const ARM: [Paired; 3] = [
    Paired { names: ["leftUpperArm", "rightUpperArm"], stems: &["upperarm", "arm"] },
    Paired { names: ["leftLowerArm", "rightLowerArm"], stems: &["lowerarm", "forearm"] },
    Paired { names: ["leftHand", "rightHand"], stems: &["hand"] },
];

const LEG: [Paired; 3] = [
    Paired { names: ["leftUpperLeg", "rightUpperLeg"], stems: &["upperleg", "upleg", "thigh"] },
    Paired {
        names: ["leftLowerLeg", "rightLowerLeg"],
        stems: &["lowerleg", "leg", "calf", "shin"],
    },
    Paired { names: ["leftFoot", "rightFoot"], stems: &["foot"] },
];

const TOES: Paired =
    Paired { names: ["leftToes", "rightToes"], stems: &["toes", "toebase", "toe", "ball"] };

/// A person's joints. Pairs have the left first.
pub(super) struct Person {
    pub hips: usize,
    /// From the one above the hips to the one that both arms hang from; at least one.
    pub spine: Vec<usize>,
    pub head: usize,
    /// Shoulder, elbow and wrist.
    pub arms: [[usize; 3]; 2],
    /// Hip, knee and ankle.
    pub legs: [[usize; 3]; 2],
    pub toes: [Option<usize>; 2],
}

/// A name with no namespace, prefix, case or punctuation, and without the numbers by which exporters make it unique.
fn plain(name: &str) -> String {
    let last = name.rsplit([':', '|', '/']).next().unwrap_or(name);
    let letters: String = last.chars().filter(char::is_ascii_alphanumeric).collect();
    let letters = letters.to_ascii_lowercase();
    let bare = PREFIXES.iter().find_map(|prefix| letters.strip_prefix(prefix)).unwrap_or(&letters);
    bare.trim_matches(|letter: char| letter.is_ascii_digit()).to_owned()
}

struct Finder<'a> {
    tree: &'a Tree,
    names: Vec<String>,
}

impl Finder<'_> {
    /// The joints under `parent` whose names pass, the highest first.
    fn under(
        &self,
        parent: Option<usize>,
        passes: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = usize> {
        self.tree.order.iter().copied().filter(move |&joint| {
            passes(&self.names[joint])
                && parent.is_none_or(|parent| self.tree.above(joint).any(|it| it == parent))
        })
    }

    fn paired(&self, parent: usize, joint: &Paired, side: usize) -> Result<usize, RigError> {
        let marks = [["left", "l"], ["right", "r"]][side];
        let passes = |name: &str| {
            let stems = marks.map(|mark| [name.strip_prefix(mark), name.strip_suffix(mark)]);
            stems.as_flattened().iter().flatten().any(|stem| joint.stems.contains(stem))
        };
        self.under(Some(parent), passes).next().ok_or(RigError::MissingJoint(joint.names[side]))
    }

    fn limbs(&self, hips: usize, joints: &[Paired; 3]) -> Result<[[usize; 3]; 2], RigError> {
        let limb = |side: usize| -> Result<_, RigError> {
            let upper = self.paired(hips, &joints[0], side)?;
            let lower = self.paired(upper, &joints[1], side)?;
            Ok([upper, lower, self.paired(lower, &joints[2], side)?])
        };
        Ok([limb(0)?, limb(1)?])
    }

    fn person(&self, hips: usize) -> Result<Person, RigError> {
        let legs = self.limbs(hips, &LEG)?;
        let arms = self.limbs(hips, &ARM)?;
        let carries_right = |joint: &usize| self.tree.above(arms[1][0]).any(|it| it == *joint);
        let trunk = self.tree.above(arms[0][0]).take_while(|&joint| joint != hips);
        let mut spine: Vec<_> = trunk.filter(carries_right).collect();
        spine.reverse();
        let waist = *spine.first().ok_or(RigError::MissingJoint("spine"))?;
        let head = self.under(Some(waist), |name| name == "head").next();
        let toes = [0, 1].map(|side| self.paired(legs[side][2], &TOES, side).ok());
        Ok(Person {
            hips,
            spine,
            head: head.ok_or(RigError::MissingJoint("head"))?,
            arms,
            legs,
            toes,
        })
    }
}

impl Person {
    /// The first in the skeleton. Other nodes may have the name of the hips, such as a mesh.
    pub(super) fn find(tree: &Tree) -> Result<Self, RigError> {
        let finder = Finder { tree, names: tree.joints.iter().map(|it| plain(&it.name)).collect() };
        let is_parent = |&joint: &usize| tree.joints.iter().any(|it| it.parent == Some(joint));
        let hips = finder.under(None, |name| ["hips", "pelvis"].contains(&name)).find(is_parent);
        finder.person(hips.ok_or(RigError::MissingJoint("hips"))?)
    }
}
