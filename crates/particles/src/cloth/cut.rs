//! Cutting links, and all that follows from it.

use super::topology::{LinkKind, NONE, Needs};
use super::{Blade, Cloth};
use crate::solver::refill;
use crate::{ParticleError, Shockwave};
use springald_math::{Aabb, Vector3};

/// A link between two particles of a [`Cloth`], as it now stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The two particles, the lower first.
    pub particles: [usize; 2],
    /// Where they are.
    pub ends: [Vector3<f32>; 2],
    /// Its length at rest.
    pub rest_length: f32,
    /// Its length over its length at rest.
    pub stretch: f32,
    /// What it resists.
    pub kind: LinkKind,
}

/// What a cut did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// The links that went, counting the shear and bend links that would have spanned the gap.
    pub severed: usize,
    /// The links that are left.
    pub remaining: usize,
    /// How many separate pieces the cloth is now in. A particle with no links is a piece.
    pub pieces: usize,
}

impl Cloth {
    fn link(&self, index: usize) -> Link {
        let link = &self.topology.links[index];
        let state = &self.state.particles;
        let particles = link.ends.map(|end| end as usize);
        let stretch = state.line(particles[0], particles[1]).norm() / link.length;
        let ends = particles.map(|particle| state.positions[particle]);
        Link { particles, ends, rest_length: link.length, stretch, kind: link.kind }
    }

    /// The links that are left.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        (0..self.topology.links.len())
            .filter(|&index| !self.state.is_cut[index])
            .map(|index| self.link(index))
    }

    /// For each particle, which piece it is in. Pieces are numbered from 0, in order of their first particles.
    pub fn pieces(&self) -> &[u32] {
        &self.labels
    }

    /// Cuts the links for which `should_cut` is true. The triangles along them go too.
    pub fn cut_where(&mut self, should_cut: impl FnMut(&Link) -> bool) -> Cut {
        let severed = self.mark(should_cut);
        self.finish_cut(severed)
    }

    /// The same, but the links that are then left with no triangle go too.
    pub(super) fn sever(&mut self, should_cut: impl FnMut(&Link) -> bool) -> Cut {
        let mut severed = self.mark(should_cut);
        if severed > 0 {
            severed += self.cut_bare_links();
        }
        self.finish_cut(severed)
    }

    fn mark(&mut self, mut should_cut: impl FnMut(&Link) -> bool) -> usize {
        let mut severed = 0;
        for index in 0..self.topology.links.len() {
            if !self.state.is_cut[index] && should_cut(&self.link(index)) {
                self.state.is_cut[index] = true;
                severed += 1;
            }
        }
        severed
    }

    fn finish_cut(&mut self, mut severed: usize) -> Cut {
        if severed > 0 {
            severed += self.cut_dangling_links();
            self.apply_cuts();
            self.state.rest.wake();
        }
        let remaining = self.state.is_cut.iter().filter(|&&is_cut| !is_cut).count();
        Cut { severed, remaining, pieces: self.piece_count }
    }

    /// Cuts the links that `blade` comes within its half-thickness of, and those that this leaves with no triangle.
    ///
    /// Its sweep takes place during the last step, while the cloth moves as it did then. So call this after every step
    /// for as long as the blade is out, even if it stands still. A sweep that goes on from where another has ended,
    /// with no step between, meets the cloth as that now lies.
    pub fn cut_with_blade(&mut self, blade: &Blade) -> Result<Cut, ParticleError> {
        let bounds = blade.bounds()?;
        let goes_on = self.state.blade.replace(blade.to) == Some(blade.from);
        let moves = core::mem::take(&mut self.state.moves);
        let cut = self.sever(|&Link { particles, ends, .. }| {
            let moves =
                particles.map(|it| moves.get(it).filter(|_| !goes_on).copied().unwrap_or_default());
            let covered =
                Aabb::from_points([ends[0], ends[1], ends[0] - moves[0], ends[1] - moves[1]]);
            bounds.touches(&covered) && blade.meets(ends, moves)
        });
        self.state.moves = moves;
        Ok(cut)
    }

    /// Cuts the links whose midpoints `shockwave` reaches, and those that this leaves with no triangle.
    /// [`kick`](Self::kick) throws the particles.
    pub fn cut_with_shockwave(&mut self, shockwave: &Shockwave) -> Result<Cut, ParticleError> {
        shockwave.validate()?;
        Ok(self.sever(|&Link { ends: [a, b], .. }| {
            ((a - shockwave.center) + (b - shockwave.center)).norm() <= 2.0 * shockwave.radius
        }))
    }

    /// Drops the links that could hold two pieces together unseen, and counts them: those that lie along no triangle,
    /// unless they cross two.
    fn cut_bare_links(&mut self) -> usize {
        let topology = &self.topology;
        let is_cut = &mut self.state.is_cut;
        let is_shown = &mut self.scratch.0.is_shown;
        refill(is_shown, is_cut.len(), false);
        for face in (0..topology.faces.len()).filter(|&face| topology.is_whole(face, is_cut)) {
            let edges = topology.faces[face].edges.into_iter().filter(|&edge| edge != NONE);
            edges.for_each(|edge| is_shown[edge as usize] = true);
        }
        let mut dropped = 0;
        for (index, link) in topology.links.iter().enumerate() {
            let is_bare = match link.needs {
                _ if is_cut[index] || is_shown[index] => false,
                Needs::Nothing => true,
                Needs::EitherFace(faces) => {
                    !faces.iter().all(|&it| topology.is_whole(it as usize, is_cut))
                }
                Needs::BothFaces(_) | Needs::BothLinks(_) => false,
            };
            is_cut[index] |= is_bare;
            dropped += usize::from(is_bare);
        }
        dropped
    }

    /// Drops the links that would span a gap, and counts them. A diagonal goes only once both its triangles
    /// have, so one pass leaves nothing more to drop.
    pub(super) fn cut_dangling_links(&mut self) -> usize {
        let topology = &self.topology;
        let is_cut = &mut self.state.is_cut;
        let mut dropped = 0;
        for (index, link) in topology.links.iter().enumerate() {
            let is_whole = |&face: &u32| topology.is_whole(face as usize, is_cut);
            let is_supported = match link.needs {
                Needs::Nothing => true,
                Needs::EitherFace(faces) => faces.iter().any(is_whole),
                Needs::BothFaces(faces) => faces.iter().all(is_whole),
                Needs::BothLinks(links) => links.iter().all(|&link| !is_cut[link as usize]),
            };
            if !is_supported && !is_cut[index] {
                is_cut[index] = true;
                dropped += 1;
            }
        }
        dropped
    }

    /// Brings the solver's batches, the triangles and the pieces into line with the cuts.
    pub(super) fn apply_cuts(&mut self) {
        let topology = &self.topology;
        let is_cut = &self.state.is_cut;
        (0..is_cut.len()).filter(|&index| is_cut[index]).for_each(|index| self.batches.cut(index));
        let broken = (0..topology.faces.len()).filter(|&face| !topology.is_whole(face, is_cut));
        broken.for_each(|face| self.faces.remove(face));
        let graph = &mut self.scratch.0.graph;
        graph.connect(topology, is_cut);
        self.piece_count = graph.label(&mut self.labels);
        self.are_tethers_stale = true;
    }
}
