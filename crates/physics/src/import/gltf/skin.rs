//! Putting a skinned mesh where its joints hold it.

use super::accessor::Accessor;
use super::document::Attributes;
use super::primitive::Assembly;
use super::{bad_index, lookup};
use crate::import::{Affine, ImportErrorKind};
use springald_math::Vector3;
use std::fmt;

/// A skin, with the joints and weights of one primitive.
pub(super) struct Skinning<'a> {
    /// For each joint, from the mesh's coordinates to the world's.
    matrices: Vec<Affine>,
    /// Each set has four joints a vertex, and their weights.
    sets: Vec<[Accessor<'a, 4>; 2]>,
}

impl<'a> Skinning<'a> {
    /// `None` for a primitive without weights, which stays with its node. `outer` follows the way to the world.
    pub(super) fn open(
        assembly: &mut Assembly<'a>,
        (index, outer): (usize, &Affine),
        (attributes, vertices): (&Attributes, usize),
        place: fmt::Arguments<'_>,
    ) -> Result<Option<Self>, ImportErrorKind> {
        let mut sets = Vec::new();
        for &set in attributes.influences.values() {
            let [Some(joints), Some(weights)] = set else { continue };
            let set = [assembly.open(joints, place)?, assembly.open(weights, place)?];
            if set.iter().any(|list| list.count != vertices) {
                return Err(ImportErrorKind::malformed(
                    place,
                    "its joints or weights differ in length",
                ));
            }
            sets.push(set);
        }
        if sets.is_empty() {
            return Ok(None);
        }

        let skin = lookup(&assembly.document().skins, "skin", index, place)?;
        let place = format_args!("skin {index}");
        let binds =
            skin.inverse_bind_matrices.map(|list| assembly.open::<16>(list, place)).transpose()?;
        if binds.as_ref().is_some_and(|binds| binds.count < skin.joints.len()) {
            return Err(ImportErrorKind::malformed(
                place,
                "it has fewer inverse bind matrices than joints",
            ));
        }
        assembly.charge(skin.joints.len().saturating_mul(16))?;
        let matrices = skin.joints.iter().enumerate().map(|(joint, &node)| {
            let bind = binds
                .as_ref()
                .map_or(Affine::IDENTITY, |binds| Affine::from_columns(&binds.get(joint)));
            Ok(outer.after(&assembly.hierarchy.transform(node, place)?.after(&bind)))
        });
        Ok(Some(Self { matrices: matrices.collect::<Result<_, ImportErrorKind>>()?, sets }))
    }

    /// The elements that are read for each vertex.
    pub(super) fn reads_per_vertex(&self) -> usize {
        2 * self.sets.len()
    }

    /// The blend of a vertex's joints. Weights are scaled to sum to 1; with none, it goes with its first joint, as viewers have it.
    pub(super) fn transform(
        &self,
        vertex: usize,
        place: impl ToString,
    ) -> Result<Affine, ImportErrorKind> {
        let influences = self
            .sets
            .iter()
            .flat_map(|[joints, weights]| joints.get(vertex).into_iter().zip(weights.get(vertex)));
        let total: f64 = influences.clone().map(|(_, weight)| weight).sum();
        let mut blend = Affine { axes: [Vector3::zeros(); 3], ..Affine::IDENTITY };
        for (number, (joint, weight)) in influences.enumerate() {
            let share = if total == 0.0 { f64::from(number == 0) } else { weight / total };
            if share == 0.0 {
                continue;
            }
            let Some(matrix) = self.matrices.get(joint as usize) else {
                return Err(bad_index("joint", joint as usize, self.matrices.len(), place));
            };
            blend.origin += matrix.origin * share;
            blend.axes.iter_mut().zip(matrix.axes).for_each(|(sum, axis)| *sum += axis * share);
        }
        Ok(blend)
    }
}
