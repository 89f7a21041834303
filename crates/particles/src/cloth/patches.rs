//! The triangles in groups that lie together, by which the world is searched.

use super::batches::Layout;
use super::topology::{NONE, Topology};
use crate::solver::{Span, SpanSearch, Spans};
use core::ops::Range;
use springald_math::{Aabb, Vector3};

/// The most triangles in a patch, and in each part of one: four cells by four, and two by two.
const PATCH: usize = 32;
const PART: usize = 8;

#[derive(Debug)]
struct Group {
    /// In the list of faces for a part, and of parts for a patch.
    members: Range<usize>,
    /// The slots of its corners, each once.
    slots: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Patches {
    faces: Vec<u32>,
    parts: Vec<Group>,
    patches: Vec<Group>,
    slots: Vec<u32>,
    /// Every particle once, in the order of the patches.
    pub particles: Vec<u32>,
}

/// Halves `faces` along their longest side until each run has at most `most`, and shows those to `visit`.
fn divide(
    faces: &mut [u32],
    most: usize,
    center: &impl Fn(u32) -> Vector3<f32>,
    visit: &mut impl FnMut(&mut [u32]),
) {
    if faces.len() <= most {
        return visit(faces);
    }
    let axis = Aabb::from_points(faces.iter().map(|&face| center(face))).size().imax();
    let middle = faces.len().div_ceil(2 * most) * most;
    faces.sort_by(|&a, &b| center(a)[axis].total_cmp(&center(b)[axis]));
    let (first, second) = faces.split_at_mut(middle);
    divide(first, most, center, visit);
    divide(second, most, center, visit);
}

impl Patches {
    pub(super) fn new(topology: &Topology, rest: &[Vector3<f32>], layout: Layout) -> Self {
        let corners = |face: u32| topology.faces[face as usize].corners;
        // The middle of a triangle's box, which both halves of a cell share.
        let centers: Vec<_> = (0..topology.faces.len() as u32)
            .map(|face| {
                Aabb::from_points(corners(face).map(|corner| rest[corner as usize])).center()
            })
            .collect();
        let center = |face: u32| centers[face as usize];
        let mut all = Self::default();
        let group = |slots: &mut Vec<u32>, faces: &[u32], members: Range<usize>| {
            let mut own: Vec<_> = faces.iter().flat_map(|&face| corners(face)).collect();
            own.sort_unstable();
            own.dedup();
            slots.extend(own.iter().map(|&particle| layout.slot(particle as usize) as u32));
            Group { members, slots: slots.len() - own.len()..slots.len() }
        };
        divide(&mut (0..centers.len() as u32).collect::<Vec<_>>(), PATCH, &center, &mut |patch| {
            let first = all.parts.len();
            divide(patch, PART, &center, &mut |part| {
                all.faces.extend(&*part);
                all.parts.push(group(
                    &mut all.slots,
                    part,
                    all.faces.len() - part.len()..all.faces.len(),
                ));
            });
            all.patches.push(group(&mut all.slots, patch, first..all.parts.len()));
        });
        let mut is_listed = vec![false; rest.len()];
        let every = all.faces.iter().flat_map(|&face| corners(face)).chain(0..rest.len() as u32);
        all.particles =
            every.filter(|&it| !core::mem::replace(&mut is_listed[it as usize], true)).collect();
        all
    }
}

/// A cloth's triangles, and the links that have lost theirs.
pub(super) struct Fabric<'a> {
    pub patches: &'a Patches,
    pub topology: &'a Topology,
    pub is_cut: &'a [bool],
    pub layout: Layout,
}

impl Spans for Fabric<'_> {
    fn search(&self, search: &mut SpanSearch<'_>) {
        let Patches { faces, parts, patches, slots, .. } = self.patches;
        for patch in patches {
            if !search.may_snag(&slots[patch.slots.clone()]) {
                continue;
            }
            for part in &parts[patch.members.clone()] {
                if search.may_snag(&slots[part.slots.clone()]) {
                    faces[part.members.clone()]
                        .iter()
                        .for_each(|&face| self.search_face(face as usize, search));
                }
            }
        }
    }
}

impl Fabric<'_> {
    fn search_face(&self, index: usize, search: &mut SpanSearch<'_>) {
        let face = &self.topology.faces[index];
        let [a, b, c] = face.corners.map(|corner| self.layout.slot(corner as usize) as u32);
        let is_whole = self.topology.is_whole(index, self.is_cut);
        if is_whole && search.may_snag(&[a, b, c]) {
            search.add(Span([a, b, c]));
            [[a, b], [b, c], [c, a]].into_iter().for_each(|ends| search.add(Span::link(ends)));
        }
        let left = face
            .edges
            .into_iter()
            .filter(|&it| !is_whole && it != NONE && !self.is_cut[it as usize]);
        for link in left {
            let ends = self.topology.links[link as usize].ends;
            let ends = ends.map(|end| self.layout.slot(end as usize) as u32);
            if search.may_snag(&ends) {
                search.add(Span::link(ends));
            }
        }
    }
}
