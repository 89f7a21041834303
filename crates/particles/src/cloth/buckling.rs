//! Cloth that is exactly flat, and squashed in its own plane, has no side to buckle to. It would stand like a board,
//! so it is given one.

use super::Cloth;
use super::topology::LinkKind;
use springald_math::internal::direction;
use springald_math::{Vector3, sin};

/// It is flat if no particle is further from its plane than this fraction of its spacing.
const FLAT: f32 = 1e-3;

/// It is squashed if a link is shorter than this fraction of its length.
const SQUASHED: f32 = 0.995;

/// The nudge is a wave across it, of this many spacings a second at most, and these radians a spacing on each axis.
const NUDGE: f32 = 0.5;
const WAVE: Vector3<f32> = Vector3::new(0.61, 0.37, 0.47);

impl Cloth {
    /// Only its first piece is looked at: cloth does not stay flat for long enough to be cut up.
    pub(super) fn buckle_if_flat(&mut self) {
        let topology = &*self.topology;
        let state = &mut self.state;
        let particles = &mut state.particles;
        let mut faces = 0..topology.faces.len();
        let Some(face) = faces.find(|&face| topology.is_whole(face, &state.is_cut)) else { return };
        let [a, b, c] = topology.faces[face].corners.map(|corner| corner as usize);
        let piece = (0..particles.len()).filter(|&index| self.labels[index] == self.labels[a]);
        let Some(normal) = direction(particles.line(a, b).cross(&particles.line(a, c))) else {
            return;
        };
        let is_in_plane = |index: usize| {
            let line = particles.line(a, index);
            // The normal of one small triangle is rounded, which tells more the further a particle is.
            line.dot(&normal).abs() <= FLAT * (topology.spacing + 0.1 * line.norm())
        };
        let mut links = topology
            .links
            .iter()
            .zip(&state.is_cut)
            .filter(|&(link, &is_cut)| !is_cut && link.kind != LinkKind::Bend);
        let is_squashed = |ends: [u32; 2], length: f32| {
            particles.line(ends[0] as usize, ends[1] as usize).norm_squared()
                < SQUASHED * SQUASHED * length * length
        };
        if !(piece.clone().rev().all(is_in_plane)
            && links.any(|(link, _)| is_squashed(link.ends, link.length)))
        {
            return;
        }
        let rest = &state.pattern.rest;
        for index in piece {
            if particles.inverse_masses[index] > 0.0 {
                let phase = (rest[index] - rest[a]).dot(&WAVE) / topology.spacing;
                particles.add_velocity(index, normal * (NUDGE * topology.spacing * sin(phase)));
            }
        }
    }
}
