//! A man's mesh, bound to the skeleton and skinned as a game's renderer would.

use super::model::{TO_RIGHT, joint};
use crate::picture::{Canvas3, Color, Finish, Paint};
use core::f32::consts::TAU;
use springald::math::{Vector3, sin_cos};
use springald::physics::rig::Rig;
use springald::physics::world::ShapePose;

const SIDES: u32 = 12;

/// What covers a triangle.
#[derive(Clone, Copy)]
enum Wear {
    Bare,
    Hair,
    Shirt,
    Trousers,
    Boot,
}

use Wear::{Bare, Boot, Hair, Shirt, Trousers};

/// A ring of a tube: its middle, its two radii, the two joints that share it, and what covers the way to the next.
type Ring = ([f32; 3], [f32; 2], [&'static str; 2], Wear);

const BODY: [Ring; 15] = [
    ([0.0, 0.86, 0.0], [0.0, 0.0], ["Hips"; 2], Trousers),
    ([0.0, 0.89, 0.0], [0.15, 0.09], ["Hips"; 2], Trousers),
    ([0.0, 0.98, 0.0], [0.17, 0.11], ["Hips"; 2], Trousers),
    ([0.0, 1.06, 0.0], [0.155, 0.105], ["Hips", "Spine"], Shirt),
    ([0.0, 1.18, 0.0], [0.15, 0.105], ["Spine", "Spine1"], Shirt),
    ([0.0, 1.32, 0.0], [0.17, 0.115], ["Spine1", "Spine2"], Shirt),
    ([0.0, 1.44, -0.01], [0.2, 0.105], ["Spine2"; 2], Shirt),
    ([0.0, 1.51, -0.02], [0.07, 0.06], ["Spine2", "Neck"], Bare),
    ([0.0, 1.56, -0.01], [0.05, 0.05], ["Neck", "Head"], Bare),
    ([0.0, 1.59, 0.02], [0.062, 0.08], ["Head"; 2], Bare),
    ([0.0, 1.66, 0.02], [0.08, 0.1], ["Head"; 2], Bare),
    ([0.0, 1.71, 0.015], [0.082, 0.1], ["Head"; 2], Hair),
    ([0.0, 1.76, 0.01], [0.072, 0.088], ["Head"; 2], Hair),
    ([0.0, 1.79, 0.01], [0.04, 0.05], ["Head"; 2], Hair),
    ([0.0, 1.8, 0.01], [0.0, 0.0], ["Head"; 2], Hair),
];

const ARM: [Ring; 9] = [
    ([0.12, 1.44, -0.01], [0.06, 0.07], ["LeftShoulder"; 2], Shirt),
    ([0.2, 1.44, -0.01], [0.062, 0.062], ["LeftShoulder", "LeftArm"], Shirt),
    ([0.28, 1.44, -0.01], [0.055, 0.055], ["LeftArm"; 2], Shirt),
    ([0.42, 1.44, -0.01], [0.046, 0.046], ["LeftArm"; 2], Shirt),
    ([0.47, 1.44, -0.01], [0.048, 0.048], ["LeftArm", "LeftForeArm"], Bare),
    ([0.53, 1.44, -0.01], [0.043, 0.043], ["LeftForeArm"; 2], Bare),
    ([0.73, 1.44, -0.01], [0.025, 0.03], ["LeftForeArm", "LeftHand"], Bare),
    ([0.82, 1.44, -0.01], [0.02, 0.045], ["LeftHand"; 2], Bare),
    ([0.9, 1.44, -0.01], [0.0, 0.02], ["LeftHand"; 2], Bare),
];

const LEG: [Ring; 8] = [
    ([0.095, 0.05, 0.0], [0.04, 0.045], ["LeftFoot"; 2], Boot),
    ([0.095, 0.12, 0.0], [0.04, 0.045], ["LeftLeg", "LeftFoot"], Boot),
    ([0.095, 0.25, 0.0], [0.05, 0.052], ["LeftLeg"; 2], Trousers),
    ([0.095, 0.43, 0.0], [0.058, 0.062], ["LeftLeg"; 2], Trousers),
    ([0.095, 0.51, 0.0], [0.06, 0.066], ["LeftUpLeg", "LeftLeg"], Trousers),
    ([0.095, 0.59, 0.0], [0.066, 0.07], ["LeftUpLeg"; 2], Trousers),
    ([0.09, 0.84, 0.0], [0.085, 0.09], ["LeftUpLeg"; 2], Trousers),
    ([0.08, 0.97, 0.0], [0.08, 0.095], ["Hips", "LeftUpLeg"], Trousers),
];

const FOOT: [Ring; 5] = [
    ([0.095, 0.04, -0.07], [0.0, 0.0], ["LeftFoot"; 2], Boot),
    ([0.095, 0.05, -0.04], [0.04, 0.045], ["LeftFoot"; 2], Boot),
    ([0.095, 0.05, 0.05], [0.045, 0.045], ["LeftFoot"; 2], Boot),
    ([0.095, 0.035, 0.16], [0.045, 0.03], ["LeftFoot", "LeftToeBase"], Boot),
    ([0.095, 0.03, 0.2], [0.0, 0.0], ["LeftToeBase"; 2], Boot),
];

#[derive(Default)]
pub(crate) struct Skin {
    /// In the bind pose, with the two joints that move each equally.
    vertices: Vec<(Vector3<f32>, [usize; 2])>,
    triangles: Vec<[u32; 3]>,
    wear: Vec<Wear>,
}

impl Skin {
    pub(crate) fn new() -> Self {
        let mut skin = Self::default();
        skin.add_tube(&BODY, [0, 2], 1.0);
        for side in [1.0, -1.0] {
            skin.add_tube(&ARM, [1, 2], side);
            skin.add_tube(&LEG, [0, 2], side);
            skin.add_tube(&FOOT, [0, 1], side);
        }
        skin
    }

    /// Its radii lie along `axes`. With a `side` of −1 it is the twin on the right.
    fn add_tube(&mut self, rings: &[Ring], axes: [usize; 2], side: f32) {
        for (index, &(middle, radii, names, wear)) in rings.iter().enumerate() {
            let first = self.vertices.len() as u32;
            let twin =
                |name: &str| if side < 0.0 && name.starts_with("Left") { TO_RIGHT } else { 0 };
            for corner in 0..SIDES {
                let (sine, cosine) = sin_cos(TAU * corner as f32 / SIDES as f32);
                let mut vertex = Vector3::from(middle);
                vertex[axes[0]] += radii[0] * cosine;
                vertex[axes[1]] += radii[1] * sine;
                vertex.x *= side;
                self.vertices.push((vertex, names.map(|name| joint(name) + twin(name))));
                if index + 1 < rings.len() {
                    let [a, b] = [corner, (corner + 1) % SIDES].map(|it| first + it);
                    self.triangles.extend([[a, b, b + SIDES], [a, b + SIDES, a + SIDES]]);
                    self.wear.extend([wear; 2]);
                }
            }
        }
    }

    /// Draws the man in `pose`.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas3,
        rig: &Rig,
        pose: &[ShapePose<3>],
        [shirt, trousers]: [Color; 2],
    ) {
        let color = |wear: &Wear| match wear {
            Bare => Color::hex(0xd9a583),
            Hair | Boot => Color::hex(0x3a2a20),
            Shirt => shirt,
            Trousers => trousers,
        };
        let colors: Vec<_> = self.wear.iter().map(color).collect();
        let vertices = self.posed(rig, pose);
        canvas.mesh(&vertices, &self.triangles, Paint::Triangles(&colors), Finish::Smooth);
    }

    /// Linear blend skinning.
    fn posed(&self, rig: &Rig, pose: &[ShapePose<3>]) -> Vec<Vector3<f32>> {
        let skinned = |&(vertex, joints): &(Vector3<f32>, [usize; 2])| {
            let [a, b] = joints.map(|it| pose[it].to_world(rig.bind_pose()[it].to_local(vertex)));
            (a + b) * 0.5
        };
        self.vertices.iter().map(skinned).collect()
    }
}
