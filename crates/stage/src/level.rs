//! Levels made of blocks.

use crate::Setting;
use springald_physics::math::atan2;
use springald_physics::world::{Material, Mesh, Object, Shape, StaticWorld};

/// A box's triangles, facing out. Bit `axis` of a corner's index says that it is at the greater end of that axis.
#[rustfmt::skip]
const TRIANGLES: [[u32; 3]; 12] = [
    [0, 4, 6], [0, 6, 2], [1, 3, 7], [1, 7, 5],
    [0, 1, 5], [0, 5, 4], [2, 6, 7], [2, 7, 3],
    [0, 2, 3], [0, 3, 1], [4, 5, 7], [4, 7, 6],
];

/// What a level's blocks are made into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// A solid box each.
    Solids,
    /// A closed mesh each; in 2D, a closed polyline.
    Meshes,
    /// One mesh, with a material for each triangle. A polyline is one chain, so in 2D this is `Meshes`.
    OneMesh,
}

/// A box on the scene's axes.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Its least corner.
    pub min: [f64; 3],
    /// Its greatest.
    pub max: [f64; 3],
    /// What it is made of.
    pub material: Material,
}

impl Block {
    /// The box between two corners, of material 0.
    pub fn new(min: [f64; 3], max: [f64; 3]) -> Self {
        Self { min, max, material: Material::default() }
    }

    /// The same, made of `material`.
    #[must_use]
    pub fn with_material(self, material: Material) -> Self {
        Self { material, ..self }
    }

    fn corner(&self, index: usize) -> [f64; 3] {
        [0, 1, 2].map(|axis| if index >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] })
    }

    fn center(&self) -> [f64; 3] {
        [0, 1, 2].map(|axis| (self.min[axis] + self.max[axis]) / 2.0)
    }

    fn half_extents(&self, size: f64) -> [f32; 3] {
        [0, 1, 2].map(|axis| ((self.max[axis] - self.min[axis]) / 2.0 * size) as f32)
    }
}

/// Builds levels. A test that is generic over `D` asks for `Setting<D>: Level<D>`.
pub trait Level<const D: usize> {
    /// `blocks`, placed and grouped as the setting says.
    fn objects(&self, blocks: &[Block]) -> Vec<Object<D>>;

    /// A world of [those objects](Self::objects).
    fn level(&self, blocks: &[Block]) -> StaticWorld<D>;
}

impl Level<2> for Setting<2> {
    fn objects(&self, blocks: &[Block]) -> Vec<Object<2>> {
        let shape = |block: &Block| {
            if self.grouping != Grouping::Solids {
                return Shape::polyline([0, 1, 3, 2, 0].map(|at| self.point(block.corner(at))));
            }
            let [width, height, _] = block.half_extents(self.size);
            let x = self.direction([1.0, 0.0, 0.0]);
            Shape::rectangle(self.point(block.center()), [width, height], atan2(x.y, x.x))
        };
        blocks.iter().map(|block| Object::new(shape(block)).with_material(block.material)).collect()
    }

    fn level(&self, blocks: &[Block]) -> StaticWorld<2> {
        let mut world = StaticWorld::new();
        for object in self.objects(blocks) {
            world.insert(object).expect("a block is finite");
        }
        world
    }
}

impl Level<3> for Setting<3> {
    fn objects(&self, blocks: &[Block]) -> Vec<Object<3>> {
        let solid = |block: &Block| {
            let center = self.point(block.center());
            let half_extents = block.half_extents(self.size);
            Object::new(Shape::oriented_cuboid(center, half_extents, self.rotation.cast()))
                .with_material(block.material)
        };
        match self.grouping {
            Grouping::Solids => blocks.iter().map(solid).collect(),
            Grouping::Meshes => blocks.chunks(1).map(|block| mesh(self, block)).collect(),
            Grouping::OneMesh => vec![mesh(self, blocks)],
        }
    }

    fn level(&self, blocks: &[Block]) -> StaticWorld<3> {
        let mut world = StaticWorld::new();
        for object in self.objects(blocks) {
            world.insert(object).expect("a block is finite");
        }
        world
    }
}

fn mesh(setting: &Setting<3>, blocks: &[Block]) -> Object<3> {
    let corners = blocks.iter().flat_map(|block| (0..8).map(|at| setting.point(block.corner(at))));
    let triangles: Vec<_> = (0..blocks.len() as u32)
        .flat_map(|block| TRIANGLES.map(|triangle| triangle.map(|corner| 8 * block + corner)))
        .collect();
    let materials: Vec<_> = blocks.iter().flat_map(|block| [block.material; 12]).collect();
    let mesh = Mesh::new(corners, triangles).and_then(|mesh| mesh.with_materials(materials));
    mesh.expect("a block is finite").into()
}
