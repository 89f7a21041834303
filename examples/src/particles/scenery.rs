//! The boxes that the scenes stand on.

use super::Outcome;
use springald::math::Vector3;
use springald::physics::world::{Shape, StaticWorld};

/// A box along the axes.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Its middle.
    pub center: Vector3<f32>,
    /// Half its size.
    pub half_extents: Vector3<f32>,
    /// False for walls that would hide the scene.
    pub is_drawn: bool,
}

impl Block {
    pub(crate) fn new(center: [f32; 3], half_extents: [f32; 3]) -> Self {
        Self { center: center.into(), half_extents: half_extents.into(), is_drawn: true }
    }

    pub(super) fn unseen(self) -> Self {
        Self { is_drawn: false, ..self }
    }
}

/// Boxes to draw, and the world that they make.
#[derive(Clone, Debug)]
pub struct Scenery {
    /// The floor comes first.
    pub blocks: Vec<Block>,
    /// What the scene collides with.
    pub world: StaticWorld<3>,
}

impl Scenery {
    pub(crate) fn new(blocks: impl IntoIterator<Item = Block>) -> Outcome<Self> {
        let blocks: Vec<_> = blocks.into_iter().collect();
        let mut world = StaticWorld::new();
        for block in &blocks {
            world.insert(Shape::cuboid(block.center, block.half_extents))?;
        }
        Ok(Self { blocks, world })
    }
}
