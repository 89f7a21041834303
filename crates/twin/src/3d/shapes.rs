//! The shapes that only 3D has, and edits to a heightfield.

use crate::shared::geometry::Region;
use crate::shared::slots::{Address, List, answer, next};
use crate::shared::world::{Shape, World};
use crate::shared::{Outcome, Vector};
use springald_physics::world::{self as library, Heightfield, Material, Mesh};
use wasm_bindgen::prelude::*;

fn points(coordinates: &[f32]) -> &[[f32; 3]] {
    coordinates.as_chunks().0
}

#[wasm_bindgen]
impl Shape {
    pub fn cylinder() -> Outcome<Self> {
        Self::checked(library::Shape::cylinder(next::<Vector>(), next::<Vector>(), next()))
    }

    pub fn cone() -> Outcome<Self> {
        Self::checked(library::Shape::cone(next::<Vector>(), next::<Vector>(), next()))
    }

    pub fn convex_hull(positions: &[f32]) -> Outcome<Self> {
        Self::checked(library::Shape::convex_hull(points(positions)))
    }

    pub fn mesh(positions: &[f32], indices: &[u32], materials: &[u32]) -> Outcome<Self> {
        let materials: Vec<_> = materials.iter().copied().map(Material).collect();
        let mesh = Mesh::new(points(positions), indices.as_chunks().0)?;
        Self::checked(mesh.with_materials(materials)?)
    }

    pub fn heightfield(heights: Vec<f32>) -> Outcome<Self> {
        let ground = Heightfield::new(next(), heights, next())?;
        Self::checked(with_next!(try ground, with_origin(Vector)))
    }
}

#[wasm_bindgen]
impl World {
    pub fn dig_crater(&mut self) -> Outcome {
        Ok(self.0.dig_crater(next(), next::<Vector>(), next())?)
    }

    pub fn set_heights(&mut self, heights: &[f32]) -> Outcome {
        let id = next();
        let region: Region = next();
        let height = |place, old| heights.get(region.index_of(place)).copied().unwrap_or(old);
        Ok(self.0.set_heights(id, region.ranges(), height)?)
    }

    pub fn set_holes(&mut self) -> Outcome {
        let id = next();
        let region: Region = next();
        let is_hole = next();
        Ok(self.0.set_holes(id, region.ranges(), |_, _| is_hole)?)
    }

    pub fn heights(&self) -> Address {
        let heights = self.0.heightfield(next()).map(Heightfield::heights);
        answer(heights.map(List))
    }
}
