//! Triangles as a reader gathers them.

use super::error::at_most;
use super::{Affine, ImportErrorKind, MAX_TRIANGLES};
use crate::world::{MAX_COORDINATE, Material, Mesh};
use springald_math::Vector3;
use std::collections::BTreeMap;

/// Triangles that have no tree yet.
#[derive(Clone, Debug, Default)]
pub struct Soup {
    /// What the triangles index.
    pub vertices: Vec<[f32; 3]>,
    /// Anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
    /// One for each triangle, or none.
    pub materials: Vec<Material>,
}

impl Soup {
    pub(super) fn push_vertex(
        &mut self,
        position: [f32; 3],
        place: impl ToString,
    ) -> Result<(), ImportErrorKind> {
        if !position.iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE) {
            return Err(ImportErrorKind::BadVertex { place: place.to_string(), position });
        }
        at_most(self.vertices.len() + 1, MAX_TRIANGLES, "vertices")?;
        self.vertices.push(position);
        Ok(())
    }

    /// Adds `other` where `transform` puts it, with its fronts kept.
    pub fn append(&mut self, other: &Self, transform: &Affine) {
        let first = self.vertices.len() as u32;
        let place =
            |&vertex| -> [f32; 3] { transform.apply(&Vector3::from(vertex).cast()).cast().into() };
        self.vertices.extend(other.vertices.iter().map(place));
        let is_mirrored = transform.is_mirrored();
        self.triangles.extend(other.triangles.iter().map(|&[a, b, c]| {
            if is_mirrored { [a, c, b] } else { [a, b, c] }
                .map(|corner| corner.saturating_add(first))
        }));
        self.materials.extend(&other.materials);
    }

    pub(super) fn into_mesh(self) -> Result<Mesh, ImportErrorKind> {
        Ok(Mesh::new(self.vertices, self.triangles)?.with_materials(self.materials)?)
    }

    /// The different corners of each piece that hangs together, or of the whole, with the material of its first triangle.
    pub(super) fn clouds(&self, by_piece: bool) -> Vec<(Vec<[f32; 3]>, Material)> {
        // Tools split a vertex wherever its normal or texture does, so corners are the same by their position.
        let mut numbers = BTreeMap::new();
        let mut points = Vec::new();
        let mut number = |corner: u32| {
            let point = *self.vertices.get(corner as usize)?;
            Some(*numbers.entry(point.map(|at| (at + 0.0).to_bits())).or_insert_with(|| {
                points.push(point);
                points.len() - 1
            }))
        };
        let triangles: Vec<_> =
            self.triangles.iter().map(|corners| corners.map(&mut number)).collect();

        // Union and find: each point leads towards the one that stands for its piece.
        let mut leads: Vec<usize> =
            (0..points.len()).map(|at| if by_piece { at } else { 0 }).collect();
        let root = |leads: &mut [usize], mut at: usize| {
            while leads[at] != at {
                leads[at] = leads[leads[at]];
                at = leads[at];
            }
            at
        };
        for corners in &triangles {
            let roots = corners.map(|corner| corner.map(|at| root(&mut leads, at)));
            let least = roots.iter().flatten().copied().min().unwrap_or_default();
            roots.into_iter().flatten().for_each(|at| leads[at] = least);
        }
        let mut clouds = BTreeMap::new();
        for (index, corners) in triangles.iter().enumerate() {
            let material = self.materials.get(index).copied().unwrap_or_default();
            for &corner in corners.iter().flatten() {
                clouds.entry(root(&mut leads, corner)).or_insert((Vec::new(), material));
            }
        }
        for (at, point) in points.into_iter().enumerate() {
            clouds.entry(root(&mut leads, at)).and_modify(|(cloud, _)| cloud.push(point));
        }
        clouds.into_values().collect()
    }
}
