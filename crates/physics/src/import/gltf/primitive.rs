//! From glTF's meshes to triangles.

use super::accessor::Accessor;
use super::buffer::Buffers;
use super::document::{Document, Primitive};
use super::nodes::{Hierarchy, from_parts};
use super::skin::Skinning;
use super::{bad_index, extensions, lookup};
use crate::import::error::at_most;
use crate::import::{Affine, ImportErrorKind, MAX_TRIANGLES, Soup};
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

/// Reads the meshes of one file.
pub(super) struct Assembly<'a> {
    buffers: &'a Buffers<'a>,
    pub(super) hierarchy: &'a Hierarchy,
    pub(super) material_names: Vec<String>,
    reads: usize,
}

/// What a node does to its mesh, besides moving it.
#[derive(Default)]
pub(super) struct Deformation<'a> {
    /// In place of the mesh's own morph weights.
    pub(super) weights: Option<&'a [f64]>,
    /// The skin, and what follows its joints' ways to the world.
    pub(super) skin: Option<(usize, &'a Affine)>,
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
    pub(super) fn new(buffers: &'a Buffers<'a>, hierarchy: &'a Hierarchy) -> Self {
        let names = buffers.document.materials.iter().map(|material| material.name.clone());
        let material_names = names.map(Option::unwrap_or_default).collect();
        Self { buffers, hierarchy, material_names, reads: 0 }
    }

    pub(super) fn document(&self) -> &'a Document {
        self.buffers.document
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

    /// Where each copy of a node's mesh is, in the node's coordinates.
    pub(super) fn instances(
        &mut self,
        node: usize,
    ) -> Result<impl Iterator<Item = Affine> + use<'a>, ImportErrorKind> {
        let copies = self.document().copies_of(node);
        let lists = self.document().nodes[node].instances();
        let [translations, rotations, scales] =
            lists.map_or([None; 3], |lists| [lists.translation, lists.rotation, lists.scale]);
        let place = format_args!("the instances of node {node}");
        let translations = translations.map(|list| self.open(list, place)).transpose()?;
        let rotations = rotations.map(|list| self.open(list, place)).transpose()?;
        let scales = scales.map(|list| self.open(list, place)).transpose()?;
        if rotations.as_ref().is_some_and(|list| list.count != copies)
            || scales.as_ref().is_some_and(|list| list.count != copies)
        {
            return Err(ImportErrorKind::malformed(place, "their lists differ in length"));
        }
        self.charge(copies.saturating_mul(8))?;
        Ok((0..copies).map(move |copy| {
            from_parts(
                translations.as_ref().map(|list| list.get(copy)),
                rotations.as_ref().map(|list| list.get(copy)),
                scales.as_ref().map(|list| list.get(copy)),
            )
        }))
    }

    /// Adds what a node draws, where it is in the world and then under `outer`.
    pub(super) fn add_node(
        &mut self,
        soup: &mut Soup,
        index: usize,
        outer: &Affine,
    ) -> Result<(), ImportErrorKind> {
        let node = &self.document().nodes[index];
        let Some(mesh) = node.mesh else { return Ok(()) };
        if lookup(&self.document().meshes, "mesh", mesh, format_args!("node {index}"))?
            .primitives
            .is_empty()
        {
            return Ok(());
        }
        let transform = outer.after(&self.hierarchy.transform(index, "the scene")?);
        let deformation = Deformation {
            weights: node.weights.as_deref(),
            skin: node.skin.map(|skin| (skin, outer)),
        };
        for copy in self.instances(index)? {
            self.add_mesh(soup, mesh, &deformation, &transform.after(&copy))?;
        }
        Ok(())
    }

    /// `transform` places those of its primitives that no skin does.
    pub(super) fn add_mesh(
        &mut self,
        soup: &mut Soup,
        index: usize,
        deformation: &Deformation<'_>,
        transform: &Affine,
    ) -> Result<(), ImportErrorKind> {
        let mesh = lookup(&self.document().meshes, "mesh", index, "a collider")?;
        self.charge(mesh.primitives.len())?;
        let triangles = self.document().triangles_in(mesh);
        at_most(soup.triangles.len().saturating_add(triangles), MAX_TRIANGLES, "triangles")?;
        let weights = deformation.weights.or(Some(&mesh.weights));
        let deformation = Deformation { weights, ..*deformation };
        for (number, primitive) in mesh.primitives.iter().enumerate() {
            let place = format_args!("mesh {index}, primitive {number}");
            self.add_primitive(soup, primitive, (&deformation, transform), place)?;
        }
        Ok(())
    }

    fn add_primitive(
        &mut self,
        soup: &mut Soup,
        primitive: &Primitive,
        (deformation, transform): (&Deformation<'_>, &Affine),
        place: fmt::Arguments<'_>,
    ) -> Result<(), ImportErrorKind> {
        self.charge(primitive.targets.len())?;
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
            return Err(extensions::unsupported("KHR_draco_mesh_compression"));
        }

        // Primitives often share one long list of vertices, so each takes only those that it uses.
        let corners = self.corners(primitive, positions.count, place)?;
        let mut used = corners.clone();
        used.sort_unstable();
        used.dedup();
        let mut points: Vec<Vector3<f64>> =
            used.iter().map(|&at| positions.get(at as usize).into()).collect();
        for (target, &weight) in
            primitive.targets.iter().zip(deformation.weights.unwrap_or_default())
        {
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
        let attributes = (&primitive.attributes, positions.count);
        let skin = deformation.skin.map(|skin| Skinning::open(self, skin, attributes, place));
        let skin = skin.transpose()?.flatten();
        self.charge(
            used.len().saturating_mul(skin.as_ref().map_or(0, Skinning::reads_per_vertex)),
        )?;
        let first = soup.vertices.len();
        let mut is_mirrored = Vec::with_capacity(used.len());
        for (point, &at) in points.iter().zip(&used) {
            let transform =
                skin.as_ref().map_or(Ok(*transform), |skin| skin.transform(at as usize, place))?;
            soup.push_vertex(transform.apply(point).cast().into(), place)?;
            is_mirrored.push(transform.is_mirrored());
        }

        let triangles = (0..triangle_count(primitive, corners.len())).map(|index| {
            let [a, b, c] = match mode {
                STRIP => [index, index + 1 + index % 2, index + 2 - index % 2],
                FAN => [0, index + 1, index + 2],
                _ => [3 * index, 3 * index + 1, 3 * index + 2],
            };
            let [a, b, c] = [a, b, c].map(|at| used.partition_point(|&own| own < corners[at]));
            if is_mirrored[a] { [a, c, b] } else { [a, b, c] }.map(|at| (first + at) as u32)
        });
        soup.triangles.extend(triangles);
        let material = self.material(primitive, place)?;
        soup.materials.resize(soup.triangles.len(), material);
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
                self.material_names.resize(materials.len() + 1, String::new());
                materials.len()
            }
        };
        Ok(Material(index as u32))
    }
}
