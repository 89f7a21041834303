//! From a glTF primitive to triangles in the world.

use super::accessor::Accessor;
use super::buffer::Buffers;
use super::document::Primitive;
use super::scene::Transform;
use super::{bad_index, lookup, unsupported_extension};
use crate::import::error::at_most;
use crate::import::model::Soup;
use crate::import::{ImportErrorKind, MAX_TRIANGLES};
use crate::world::Material;
use springald_math::Vector3;
use std::fmt;

/// A small file can name the same data over and over, so the elements read are limited too.
const MAX_READS: usize = 8 * MAX_TRIANGLES;
/// What opening an accessor counts as.
const READS_TO_OPEN: usize = 4;

const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

/// Gathers the primitives of a scene.
pub(super) struct Assembly<'a> {
    buffers: &'a Buffers<'a>,
    pub(super) soup: Soup,
    reads: usize,
}

/// The triangles of a primitive of `corners` indices or vertices.
pub(super) fn triangle_count(primitive: &Primitive, corners: usize) -> usize {
    match primitive.mode.unwrap_or(TRIANGLES) {
        TRIANGLES => corners / 3,
        STRIP | FAN => corners.saturating_sub(2),
        _ => 0,
    }
}

impl<'a> Assembly<'a> {
    pub(super) fn new(buffers: &'a Buffers<'a>) -> Self {
        let names = buffers.document.materials.iter().map(|material| material.name.clone());
        let material_names = names.map(Option::unwrap_or_default).collect();
        Self { buffers, soup: Soup { material_names, ..Soup::default() }, reads: 0 }
    }

    pub(super) fn charge(&mut self, reads: usize) -> Result<(), ImportErrorKind> {
        self.reads = self.reads.saturating_add(reads);
        at_most(self.reads, MAX_READS, "elements to read")
    }

    pub(super) fn open<const N: usize>(
        &mut self,
        index: usize,
        place: fmt::Arguments<'_>,
    ) -> Result<Accessor<'a, N>, ImportErrorKind> {
        let accessor = Accessor::open(self.buffers, index, place)?;
        self.charge(READS_TO_OPEN + accessor.cost()).map(|()| accessor)
    }

    /// Adds a primitive, shaped by the `weights` of its morph targets.
    pub(super) fn add(
        &mut self,
        primitive: &Primitive,
        weights: &[f64],
        transform: &Transform,
        place: fmt::Arguments<'_>,
    ) -> Result<(), ImportErrorKind> {
        self.charge(1 + primitive.targets.len())?;
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        let positions = match (mode, primitive.attributes.position) {
            (..TRIANGLES, _) | (_, None) => return Ok(()),
            (..=FAN, Some(positions)) => self.open::<3>(positions, place)?,
            _ => {
                return Err(ImportErrorKind::malformed(
                    place,
                    format!("{mode} is no primitive mode"),
                ));
            }
        };
        let draco = primitive.extensions.as_ref().is_some_and(|known| known.draco.is_some());
        if draco && !positions.is_stored() {
            return Err(unsupported_extension("KHR_draco_mesh_compression"));
        }

        // Primitives often share one long list of vertices, so each takes only those that it uses.
        let corners = self.corners(primitive, positions.count, place)?;
        let mut used = corners.clone();
        used.sort_unstable();
        used.dedup();
        let mut points: Vec<Vector3<f64>> =
            used.iter().map(|&at| positions.get(at as usize).into()).collect();
        for (target, &weight) in primitive.targets.iter().zip(weights) {
            let Some(shifts) = target.position.filter(|_| weight != 0.0) else { continue };
            let shifts = self.open::<3>(shifts, place)?;
            if shifts.count != positions.count {
                return Err(ImportErrorKind::malformed(place, "a morph target differs in length"));
            }
            self.charge(used.len())?;
            for (point, &at) in points.iter_mut().zip(&used) {
                *point += Vector3::from(shifts.get(at as usize)) * weight;
            }
        }
        let first = self.soup.vertices.len();
        for point in points {
            self.soup.push_vertex(transform.apply(&point).cast().into(), place)?;
        }

        let mirrored = transform.is_mirrored();
        let triangles = (0..triangle_count(primitive, corners.len())).map(|index| {
            let [a, b, c] = match mode {
                STRIP => [index, index + 1 + index % 2, index + 2 - index % 2],
                FAN => [0, index + 1, index + 2],
                _ => [3 * index, 3 * index + 1, 3 * index + 2],
            };
            let vertex =
                |at: usize| (first + used.partition_point(|&own| own < corners[at])) as u32;
            if mirrored { [a, c, b] } else { [a, b, c] }.map(vertex)
        });
        self.soup.triangles.extend(triangles);
        let material = self.material(primitive, place)?;
        self.soup.materials.resize(self.soup.triangles.len(), material);
        Ok(())
    }

    /// The vertex at each corner, checked against the number of `vertices`.
    fn corners(
        &mut self,
        primitive: &Primitive,
        vertices: usize,
        place: fmt::Arguments<'_>,
    ) -> Result<Vec<u32>, ImportErrorKind> {
        let indices =
            primitive.indices.map(|index| self.open::<1>(index, place)?.into_indices(place));
        let indices = indices.transpose()?;
        let count = indices.as_ref().map_or(vertices, |indices| indices.count);
        if primitive.mode.unwrap_or(TRIANGLES) == TRIANGLES && !count.is_multiple_of(3) {
            return Err(ImportErrorKind::malformed(
                place,
                format!("{count} corners do not make whole triangles"),
            ));
        }
        self.charge(count)?;
        let corners = (0..count).map(|corner| {
            let vertex = indices.as_ref().map_or(corner, |indices| indices.get(corner)[0] as usize);
            if vertex < vertices {
                Ok(vertex as u32)
            } else {
                Err(bad_index("vertex", vertex, vertices, place))
            }
        });
        corners.collect()
    }

    /// A primitive without a material gets the number after the file's last.
    fn material(
        &mut self,
        primitive: &Primitive,
        place: fmt::Arguments<'_>,
    ) -> Result<Material, ImportErrorKind> {
        let materials = &self.buffers.document.materials;
        let index = match primitive.material {
            Some(index) => lookup(materials, "material", index, place).map(|_| index)?,
            None => {
                self.soup.material_names.resize(materials.len() + 1, String::new());
                materials.len()
            }
        };
        Ok(Material(index as u32))
    }
}
