//! Long-range attachments (Kim, Chentanez and Müller, 2012), and the labelling of pieces.
//!
//! A particle may be no further from a pin than the way to it through the cloth. Holding it to that
//! carries the weight of a large sheet to the pins at once, where links pass it on a row a substep.

use super::batches::Layout;
use super::leashes::Leash;
use super::topology::{LinkKind, NONE, Topology};
use crate::solver::{Block, Bodies, LANES, Particles, Row, Slots, Wide, any, refill};
use core::cmp::Reverse;
use std::collections::BinaryHeap;

/// Tethers for each particle. Two hold a sheet that hangs between two corners.
const TETHERS: usize = 2;

/// In m/s: how fast a leash draws in a particle that starts beyond it.
const DRAWING_SPEED: f32 = 3.0;

/// A pin, and how far away it is through the cloth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tether {
    pin: u32,
    length: f32,
}

pub(super) type Nearest = [Tether; TETHERS];

const UNTETHERED: Nearest = [Tether { pin: NONE, length: f32::MAX }; TETHERS];

/// Working memory for walking the links that are left.
#[derive(Default)]
pub(super) struct LinkGraph {
    starts: Vec<u32>,
    neighbours: Vec<(u32, f32)>,
    /// The bits of a distance, which order as it does; a particle; a pin.
    frontier: BinaryHeap<Reverse<(u32, u32, u32)>>,
    stack: Vec<u32>,
}

impl LinkGraph {
    pub(super) fn reserve(&mut self, topology: &Topology) {
        let particles = topology.areas.len();
        self.stack.reserve(particles);
        self.frontier.reserve(2 * topology.links.len());
        refill(&mut self.starts, particles + 1, 0);
        self.neighbours.clear();
        self.neighbours.reserve(2 * topology.links.len());
    }

    pub(super) fn connect(&mut self, topology: &Topology, is_cut: &[bool]) {
        self.reserve(topology);
        let all = topology.links.iter().zip(is_cut);
        let links = all.filter(|&(link, &is_cut)| !is_cut && link.kind != LinkKind::Bend);
        links
            .clone()
            .flat_map(|(link, _)| link.ends)
            .for_each(|end| self.starts[end as usize] += 1);
        for particle in 1..self.starts.len() {
            self.starts[particle] += self.starts[particle - 1];
        }
        self.neighbours.resize(self.starts[self.starts.len() - 1] as usize, (0, 0.0));
        for (link, _) in links {
            for [from, to] in [link.ends, [link.ends[1], link.ends[0]]] {
                self.starts[from as usize] -= 1;
                self.neighbours[self.starts[from as usize] as usize] = (to, link.length);
            }
        }
    }

    fn span(&self, particle: u32) -> core::ops::Range<usize> {
        self.starts[particle as usize] as usize..self.starts[particle as usize + 1] as usize
    }

    /// Numbers the pieces in order of their first particles, and counts them.
    pub(super) fn label(&mut self, labels: &mut Vec<u32>) -> usize {
        refill(labels, self.starts.len() - 1, NONE);
        let mut pieces = 0;
        for first in 0..labels.len() {
            if labels[first] != NONE {
                continue;
            }
            labels[first] = pieces;
            self.stack.push(first as u32);
            while let Some(particle) = self.stack.pop() {
                for &(next, _) in &self.neighbours[self.span(particle)] {
                    if core::mem::replace(&mut labels[next as usize], pieces) == NONE {
                        self.stack.push(next);
                    }
                }
            }
            pieces += 1;
        }
        pieces as usize
    }

    /// Finds each particle's nearest pins, by Dijkstra's algorithm from all of them at once, and lists the
    /// links in the order in which it reaches their far ends.
    pub(super) fn tether(
        &mut self,
        particles: &Particles,
        layout: Layout,
        nearest: &mut Vec<Nearest>,
        leads: &mut Vec<Lead>,
    ) {
        leads.clear();
        leads.reserve(self.neighbours.len() / 2);
        refill(nearest, particles.len(), UNTETHERED);
        let pins = (0..particles.len() as u32)
            .filter(|&index| particles.inverse_masses[index as usize] == 0.0);
        self.frontier.extend(pins.map(|pin| Reverse((0, pin, pin))));
        let vacancy = |tethers: &Nearest, pin: u32| {
            tethers
                .iter()
                .take_while(|tether| tether.pin != pin)
                .position(|tether| tether.pin == NONE)
        };
        while let Some(Reverse((bits, particle, pin))) = self.frontier.pop() {
            let Some(place) = vacancy(&nearest[particle as usize], pin) else { continue };
            let length = f32::from_bits(bits);
            nearest[particle as usize][place] = Tether { pin, length };
            for &(next, step) in &self.neighbours[self.span(particle)] {
                if place == 0 && particle != pin && nearest[next as usize][0].pin != NONE {
                    let [leader, follower] =
                        [next, particle].map(|particle| layout.slot(particle as usize) as u32);
                    leads.push(Lead { leader, follower, length: step });
                }
                if vacancy(&nearest[next as usize], pin).is_some() {
                    self.frontier.push(Reverse(((length + step).to_bits(), next, pin)));
                }
            }
        }
    }
}

/// A link, as two slots of which the leader is the nearer to a pin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lead {
    leader: u32,
    follower: u32,
    length: f32,
}

/// Works outwards from the pins, drawing each particle within `max_stretch` of the neighbours that came before
/// it. Those are not moved again, so one pass does what takes hundreds when both ends of each link give.
pub(super) fn follow_leaders(bodies: &mut Bodies, leads: &[Lead], max_stretch: f32) {
    /// Turns round a particle's leaders, whose reaches may overlap only narrowly.
    const TURNS: usize = 8;
    for leads in leads.chunk_by(|a, b| a.follower == b.follower) {
        for _ in 0..TURNS {
            let mut worst = 1.0_f32;
            for lead in leads {
                let line = bodies.line_at(lead.follower as usize, lead.leader as usize);
                let allowed = lead.length * max_stretch;
                if line.norm_squared() > allowed * allowed {
                    let fraction = allowed / line.norm();
                    bodies.shift.add_at(lead.follower as usize, line * (1.0 - fraction));
                    worst = worst.min(fraction);
                }
            }
            if worst > 0.999 {
                break;
            }
        }
    }
}

/// How many times their length a particle's tethers must be to reach from one pin to the other; at least 1.
#[inline]
fn forced_stretch(particles: &Particles, [first, second]: &Nearest) -> f32 {
    if second.pin == NONE {
        return 1.0;
    }
    let span = particles.positions[second.pin as usize] - particles.positions[first.pin as usize];
    let reach = first.length + second.length;
    if span.norm_squared() > reach * reach { span.norm() / reach } else { 1.0 }
}

/// One tether for each particle of a block.
#[derive(Clone, Copy, Default)]
struct TetherBlock {
    /// From the pin, at the start of the tick, to the particle's origin.
    offset: Block,
    pin_velocity: Block,
    length: Row,
}

impl TetherBlock {
    fn loose() -> Self {
        Self { length: [1e18; LANES], ..Self::default() }
    }

    /// Draws in the particles at `shift` that are further out than `allowed`, `time` into the tick. False if none was.
    #[inline(always)]
    fn project<F: Wide>(&self, shift: &mut Block, allowed: F, time: f32) -> bool {
        let line = self.offset.load::<F>()
            + (shift.load::<F>() - self.pin_velocity.load::<F>() * F::splat(time));
        let squared = line.dot(line);
        let is_taut = (allowed * allowed).lt(squared);
        if any(is_taut) {
            shift.add(line * F::select(is_taut, allowed / squared.sqrt() - F::of(1.0), F::of(0.0)));
        }
        any(is_taut)
    }
}

/// The tethers as one tick uses them.
#[derive(Default)]
pub(super) struct TetherBlocks {
    to_pins: Vec<[TetherBlock; TETHERS]>,
    /// A leash is a tether to a point that the game moves. Each comes with how far from that its particle starts.
    leashes: Vec<(TetherBlock, Row)>,
}

impl TetherBlocks {
    /// Lengthens by `slack` and, so that a particle's two never pull against each other, by the stretch that
    /// their pins force. Returns the greatest such stretch.
    pub(super) fn load(
        &mut self,
        particles: &Particles,
        nearest: &[Nearest],
        layout: Layout,
        slack: f32,
    ) -> f32 {
        let mut greatest = 1.0_f32;
        let is_pinned = nearest.iter().any(|tethers| tethers[0].pin != NONE);
        refill(
            &mut self.to_pins,
            if is_pinned { layout.blocks } else { 0 },
            [TetherBlock::loose(); TETHERS],
        );
        for (block, tether_blocks) in self.to_pins.iter_mut().enumerate() {
            for lane in 0..LANES {
                let particle = layout.particle(block * LANES + lane);
                let Some(tethers) = nearest.get(particle) else { continue };
                let stretch = forced_stretch(particles, tethers);
                greatest = greatest.max(stretch);
                if particles.inverse_masses[particle] == 0.0 {
                    continue;
                }
                for (lanes, tether) in
                    tether_blocks.iter_mut().zip(tethers).filter(|(_, tether)| tether.pin != NONE)
                {
                    let pin = tether.pin as usize;
                    lanes.offset.set(
                        lane,
                        particles.positions[particle]
                            - particles.positions[pin]
                            - particles.remainders[pin],
                    );
                    lanes.pin_velocity.set(lane, particles.velocities[pin]);
                    lanes.length[lane] = tether.length * (slack * stretch);
                }
            }
        }
        greatest
    }

    pub(super) fn load_leashes(
        &mut self,
        particles: &Particles,
        leashes: &[Leash],
        layout: Layout,
        dt: f32,
    ) {
        refill(
            &mut self.leashes,
            if leashes.is_empty() { 0 } else { layout.blocks },
            (TetherBlock::loose(), [0.0; LANES]),
        );
        for leash in leashes.iter().filter(|leash| particles.inverse_masses[leash.particle] > 0.0) {
            let slot = layout.slot(leash.particle);
            let (block, start) = &mut self.leashes[slot / LANES];
            let offset = particles.positions[leash.particle] - leash.place;
            block.offset.set(slot % LANES, offset);
            block.pin_velocity.set(slot % LANES, (leash.target - leash.place) / dt);
            block.length[slot % LANES] = leash.length;
            start[slot % LANES] = (offset + particles.remainders[leash.particle]).norm();
        }
    }

    #[inline(always)]
    pub(super) fn project<F: Wide>(&self, bodies: &mut Bodies, time: f32) {
        for (shift, tether_blocks) in bodies.shift.iter_mut().zip(&self.to_pins) {
            for tethers in tether_blocks {
                tethers.project::<F>(shift, F::load(&tethers.length), time);
            }
        }
    }

    /// False if all were slack.
    #[inline(always)]
    pub(super) fn project_leashes<F: Wide>(&self, bodies: &mut Bodies, time: f32) -> bool {
        let mut is_taut = false;
        for (shift, (leashes, start)) in bodies.shift.iter_mut().zip(&self.leashes) {
            let allowed =
                F::load(&leashes.length).max(F::load(start) - F::splat(DRAWING_SPEED * time));
            is_taut |= leashes.project::<F>(shift, allowed, time);
        }
        is_taut
    }
}
