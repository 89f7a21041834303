//! The links and triangles of a pattern, and how they depend on each other.

use super::pattern::{Lattice, Pattern};
use crate::ParticleError;
use crate::range::{self, MAX_PARTICLES};
use springald_math::internal::check;

pub(super) const NONE: u32 = u32::MAX;

/// The most triangles round one vertex of a mesh. It bounds the time taken to batch the links.
const MAX_FAN: usize = 256;

/// What a link resists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum LinkKind {
    /// Joins neighbours in a sheet, or follows an edge of a mesh.
    Stretch,
    /// Crosses a cell of a sheet.
    Shear,
    /// Skips a particle of a sheet, or crosses an edge of a mesh.
    Bend,
}

/// What must be left for a link to stay.
#[derive(Clone, Copy, Debug)]
pub(super) enum Needs {
    Nothing,
    EitherFace([u32; 2]),
    BothFaces([u32; 2]),
    BothLinks([u32; 2]),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct RestLink {
    pub ends: [u32; 2],
    pub length: f32,
    pub kind: LinkKind,
    pub needs: Needs,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub corners: [u32; 3],
    /// The links along its edges; `NONE` for a sheet's missing diagonal.
    pub edges: [u32; 3],
}

/// Snapshots name links by their place here, so the order is part of their format.
#[derive(Debug, Default)]
pub(super) struct Topology {
    pub links: Vec<RestLink>,
    pub faces: Vec<Face>,
    /// The area that each particle stands for.
    pub areas: Vec<f32>,
    /// The mean length of the stretch links.
    pub spacing: f32,
}

impl Topology {
    pub(super) fn new(pattern: &Pattern) -> Result<Self, ParticleError> {
        let count = check::count("vertices", pattern.rest.len(), 3..=MAX_PARTICLES)?;
        pattern.rest.iter().try_for_each(|vertex| range::position("vertex", vertex).map(drop))?;
        let mut topology = Self { areas: vec![0.0; count], ..Self::default() };
        match &pattern.lattice {
            Some(lattice) => {
                let columns = check::count("columns", lattice.columns, 2..=count / 2)?;
                let is_bare = pattern.triangles.is_empty() && pattern.uvs.is_empty();
                range::require(
                    count % columns == 0 && is_bare,
                    "a sheet must be whole rows, and no mesh",
                )?;
                topology.grid(lattice, count / columns);
            }
            None => topology.mesh(pattern)?,
        }
        let mut total = 0.0;
        let mut stretch_links = 0.0;
        for link in &mut topology.links {
            let [a, b] = link.ends.map(|end| pattern.rest[end as usize]);
            link.length = (b - a).norm();
            if link.kind == LinkKind::Stretch {
                total += f64::from(check::within("an edge's length", link.length, 0.5e-4..=2e5)?);
                stretch_links += 1.0;
            }
        }
        topology.spacing = (total / stretch_links) as f32;
        for face in &topology.faces {
            let [a, b, c] = face.corners.map(|corner| pattern.rest[corner as usize]);
            let third = (b - a).cross(&(c - a)).norm() / 6.0;
            face.corners.iter().for_each(|&corner| topology.areas[corner as usize] += third);
        }
        Ok(topology)
    }

    fn add(&mut self, ends: [u32; 2], kind: LinkKind, needs: Needs) -> u32 {
        self.links.push(RestLink { ends, length: 0.0, kind, needs });
        self.links.len() as u32 - 1
    }

    fn grid(&mut self, lattice: &Lattice, rows: usize) {
        let columns = lattice.columns as u32;
        let rows = rows as u32;
        let cells = |rows: u32, width: u32| {
            (0..rows).flat_map(move |row| (0..width).map(move |column| row * columns + column))
        };
        // The links that lead right and down from a particle.
        let right = |at: u32| at - at / columns;
        let down = |at: u32| rows * (columns - 1) + at;
        for at in cells(rows, columns - 1) {
            self.add([at, at + 1], LinkKind::Stretch, Needs::Nothing);
        }
        for at in cells(rows - 1, columns) {
            self.add([at, at + columns], LinkKind::Stretch, Needs::Nothing);
        }
        for at in cells(rows - 1, columns - 1) {
            let below = at + columns;
            let face = self.faces.len() as u32;
            let mut diagonal = NONE;
            if lattice.shear {
                let needs = Needs::EitherFace([face, face + 1]);
                self.add([at, below + 1], LinkKind::Shear, needs);
                diagonal = self.add([at + 1, below], LinkKind::Shear, needs);
            }
            self.faces.push(Face {
                corners: [at, below, at + 1],
                edges: [down(at), diagonal, right(at)],
            });
            self.faces.push(Face {
                corners: [at + 1, below, below + 1],
                edges: [diagonal, right(below), down(at + 1)],
            });
        }
        if lattice.bend {
            for at in cells(rows, columns - 2) {
                self.add(
                    [at, at + 2],
                    LinkKind::Bend,
                    Needs::BothLinks([right(at), right(at + 1)]),
                );
            }
            for at in cells(rows - 2, columns) {
                self.add(
                    [at, at + 2 * columns],
                    LinkKind::Bend,
                    Needs::BothLinks([down(at), down(at + columns)]),
                );
            }
        }
    }

    fn mesh(&mut self, pattern: &Pattern) -> Result<(), ParticleError> {
        let count = pattern.rest.len();
        check::count("triangles", pattern.triangles.len(), 1..=2 * MAX_PARTICLES)?;
        range::same_length("uvs", pattern.uvs.len(), count)?;
        pattern.uvs.as_flattened().iter().try_for_each(|&uv| check::finite("uv", uv).map(drop))?;
        let mut sides = Vec::new();
        let mut fans = vec![0; count];
        for (face, &corners) in pattern.triangles.iter().enumerate() {
            for side in 0..3 {
                let [a, b] = [corners[side], corners[(side + 1) % 3]];
                fans[range::particle(a as usize, count)?] += 1;
                check::count("the triangles round a vertex", fans[a as usize], 0..=MAX_FAN)?;
                range::require(a != b, "a triangle needs three different vertices")?;
                sides.push(([a.min(b), a.max(b)], face, side));
            }
            self.faces.push(Face { corners, edges: [NONE; 3] });
        }
        sides.sort_unstable();
        for edge in sides.chunk_by(|a, b| a.0 == b.0) {
            let link = self.add(edge[0].0, LinkKind::Stretch, Needs::Nothing);
            edge.iter().for_each(|&(_, face, side)| self.faces[face].edges[side] = link);
            if let [first, second] = *edge {
                let [a, b] =
                    [first, second].map(|(_, face, side)| self.faces[face].corners[(side + 2) % 3]);
                if pattern.rest[a as usize] != pattern.rest[b as usize] {
                    self.add(
                        [a.min(b), a.max(b)],
                        LinkKind::Bend,
                        Needs::BothFaces([first.1 as u32, second.1 as u32]),
                    );
                }
            }
        }
        Ok(())
    }

    /// Whether none of a face's edges has been cut.
    pub(super) fn is_whole(&self, face: usize, is_cut: &[bool]) -> bool {
        self.faces[face].edges.iter().all(|&edge| edge == NONE || !is_cut[edge as usize])
    }

    /// The corners of each face that is left.
    pub(super) fn whole_faces(&self, is_cut: &[bool]) -> impl Iterator<Item = [u32; 3]> {
        let whole = (0..self.faces.len()).filter(|&face| self.is_whole(face, is_cut));
        whole.map(|face| self.faces[face].corners)
    }
}
