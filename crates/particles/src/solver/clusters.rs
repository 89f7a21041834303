//! The broad phase for cloth, whose particles move fast together and seldom touch.
//!
//! Each tick sorts them into clusters of eight that lie close. Each substep measures the clusters whose boxes meet against
//! each other, in lanes, so its cost does not depend on how far anything has moved.

use super::broad_phase::{BroadPhase, Candidate, Filter, sort};
use super::{Block, Bodies, LANES, Slots, Substep, Wide};
use springald_math::internal::lanes::{Kernel, Mask, SetBits, Simd, Vector, dispatch};
use springald_math::{Aabb, Vector3};
use springald_physics::world::internal::BoxTree;

/// Pairs are listed within this many contact distances, since solving one moves others.
const REACH: f32 = 1.05;

/// The most other clusters that one is measured against, and about the most pairs that it lists. Only particles that are
/// heaped inside each other reach these, and they keep that linear.
const MAX_NEIGHBOURS: usize = 256;
const MAX_PAIRS: usize = 24 * LANES;

#[derive(Clone, Copy)]
struct Member {
    origin: [f32; 3],
    slot: u32,
}

#[derive(Default)]
pub(crate) struct Clusters {
    /// Cluster by cluster.
    members: Vec<Member>,
    /// Each cluster's members, from a point amid the cloth. A spare lane repeats the first.
    places: Vec<Block>,
    /// Round each cluster, grown by half the reach.
    boxes: Vec<Aabb<f32, 3>>,
    tree: BoxTree<3>,
    neighbours: Vec<usize>,
    found: Vec<Candidate>,
    reach: f32,
    /// Pairs of clusters measured in this tick.
    tests: usize,
}

impl Clusters {
    /// Takes the `slots` that hold particles, before a tick begins.
    pub(crate) fn load(&mut self, bodies: &Bodies, slots: impl Iterator<Item = usize>) {
        self.members.clear();
        self.members.extend(
            slots.map(|slot| Member { origin: bodies.origin.at(slot).into(), slot: slot as u32 }),
        );
        divide(&mut self.members);
    }

    fn place(&mut self, bodies: &Bodies) {
        let amid = self.members[self.members.len() / (2 * LANES) * LANES..].iter().take(LANES);
        let middle = Aabb::from_points(amid.map(|member| member.origin)).min;
        self.places.clear();
        self.boxes.clear();
        for cluster in self.members.chunks(LANES) {
            let mut places = Block::default();
            for lane in 0..LANES {
                let Member { origin, slot } = *cluster.get(lane).unwrap_or(&cluster[0]);
                places.set(lane, (Vector3::from(origin) - middle) + bodies.shift.at(slot as usize));
            }
            let bounds = Aabb::from_points((0..LANES).map(|lane| places.get(lane)));
            self.boxes.push(bounds.grow([0.5 * self.reach + rounding(&bounds); 3]));
            self.places.push(places);
        }
        self.tree.update(&self.boxes);
    }

    /// Lists `cluster` and the later ones that it meets, in order.
    fn find_neighbours(&mut self, cluster: usize) {
        let Self { tree, boxes, neighbours, .. } = self;
        neighbours.clear();
        let mut met = 0;
        let is_heaped = tree.any_touching(&boxes[cluster], &mut |other| {
            if other >= cluster {
                neighbours.push(other);
            }
            met += 1;
            met > MAX_NEIGHBOURS
        });
        if is_heaped {
            // Which of them came first depends on the tree's past, which a snapshot does not hold.
            neighbours.clear();
            neighbours.extend(cluster..boxes.len().min(cluster + 2));
        }
        neighbours.sort_unstable();
    }

    /// A byte for each member of cluster `a`, with a bit for each of `b` that may be within `reach`.
    #[inline(always)]
    fn sift<F: Wide>(&self, [a, b]: [usize; 2], reach: f32) -> [u8; LANES] {
        let others = self.places[b].load::<F>();
        let mut near = [0; LANES];
        for lane in 0..LANES {
            let line = others - Vector::splat(&self.places[a].get(lane));
            let later = if a == b { u32::MAX << 1 << lane } else { u32::MAX };
            near[lane] = (line.dot(line).le(F::splat(reach * reach)).bits() & later) as u8;
        }
        near
    }

    /// Lists those of the sifted pairs that are in reach, and collide.
    fn list(&mut self, [a, b]: [usize; 2], near: [u8; LANES], bodies: &Bodies, filter: Filter<'_>) {
        for (first, near) in self.members[a * LANES..].iter().zip(near) {
            for second in SetBits(near.into()).filter_map(|lane| self.members.get(b * LANES + lane))
            {
                let slots = [first.slot.min(second.slot), first.slot.max(second.slot)];
                let [low, high] = slots.map(|slot| slot as usize);
                if filter(low, high)
                    && bodies.inverse_mass_at(low) + bodies.inverse_mass_at(high) > 0.0
                    && bodies.line_at(low, high).norm_squared() < self.reach * self.reach
                {
                    self.found.push(slots);
                }
            }
        }
    }
}

impl BroadPhase for Clusters {
    fn begin(
        &mut self,
        bodies: &Bodies,
        count: usize,
        distance: f32,
        at: Substep,
        filter: Filter<'_>,
    ) {
        self.reach = REACH * distance;
        self.tests = 0;
        self.found.clear();
        self.found.reserve(8 * count);
        self.neighbours.clear();
        self.neighbours.reserve(MAX_NEIGHBOURS + 1);
        self.update(bodies, 0.0, at, filter);
    }

    /// Cloth does not bounce, and so never looks ahead.
    fn update(&mut self, bodies: &Bodies, _: f32, _: Substep, filter: Filter<'_>) -> bool {
        self.place(bodies);
        self.found.clear();
        dispatch(Search { clusters: self, bodies, filter });
        sort(&mut self.found);
        true
    }

    fn is_new(&self, _: usize) -> bool {
        true
    }

    fn found(&mut self) -> &mut Vec<Candidate> {
        &mut self.found
    }
}

struct Search<'a> {
    clusters: &'a mut Clusters,
    bodies: &'a Bodies,
    filter: Filter<'a>,
}

impl Kernel for Search<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let Self { clusters, bodies, filter } = self;
        for cluster in 0..clusters.boxes.len() {
            clusters.find_neighbours(cluster);
            let reach = clusters.reach + 2.0 * rounding(&clusters.boxes[cluster]);
            let most = clusters.found.len() + MAX_PAIRS;
            for neighbour in 0..clusters.neighbours.len() {
                let pair = [cluster, clusters.neighbours[neighbour]];
                let near = clusters.sift::<S::F32x8>(pair, reach);
                clusters.tests += 1;
                if near != [0; LANES] {
                    clusters.list(pair, near, bodies, filter);
                    if clusters.found.len() >= most {
                        break;
                    }
                }
            }
        }
    }
}

/// How far a place within `bounds` may be from the truth.
#[inline(always)]
fn rounding(bounds: &Aabb<f32, 3>) -> f32 {
    4.0 * f32::EPSILON * bounds.min.abs().sup(&bounds.max.abs()).max()
}

/// Halves `members` across their longest side, between two clusters, again and again.
fn divide(members: &mut [Member]) {
    if members.len() <= LANES {
        return;
    }
    let axis = Aabb::from_points(members.iter().map(|member| member.origin)).size().imax();
    let middle = members.len().div_ceil(2 * LANES) * LANES;
    members.select_nth_unstable_by(middle, |a, b| {
        a.origin[axis].total_cmp(&b.origin[axis]).then(a.slot.cmp(&b.slot))
    });
    let (first, second) = members.split_at_mut(middle);
    divide(first);
    divide(second);
}

#[cfg(test)]
mod tests {
    use super::*;
    use springald_math::Rng;

    const DISTANCE: f32 = 0.09;

    /// Searches particles that start at `origin` and have moved by `shift`.
    fn search(
        count: usize,
        mut place: impl FnMut(usize) -> [Vector3<f32>; 2],
    ) -> (Bodies, Clusters) {
        let mut bodies = Bodies::default();
        bodies.reset(count.div_ceil(LANES));
        for slot in 0..count {
            let [origin, shift] = place(slot);
            bodies.origin.put(slot, origin);
            bodies.shift.put(slot, shift);
            bodies.inverse_mass.as_flattened_mut()[slot] = 1.0;
        }
        let at = Substep {
            index: 0,
            length: 0.0,
            end: 0.0,
            fraction: 0.0,
            time_left: 0.0,
            position_only: false,
        };
        let mut clusters = Clusters::default();
        clusters.load(&bodies, 0..count);
        clusters.begin(&bodies, count, DISTANCE, at, &|_, _| true);
        (bodies, clusters)
    }

    #[test]
    fn it_finds_the_pairs_that_trying_all_does() {
        let rng = &mut Rng::new(1);
        let mut total = 0;
        for (count, far) in
            [1, 7, 8, 9, 1001].into_iter().flat_map(|count| [(count, 0.0), (count, 5000.0)])
        {
            let mut scatter = |reach: f32| Vector3::from_fn(|_, _| rng.between(-reach, reach));
            // Two clouds, which may be far apart.
            let place =
                |slot: usize| [scatter(0.4).add_scalar(far * (slot % 2) as f32), scatter(0.05)];
            let (bodies, clusters) = search(count, place);
            let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
            let near = all.filter(|&[a, b]| bodies.line_at(a, b).norm() < REACH * DISTANCE);
            assert_eq!(
                clusters.found,
                near.map(|pair| pair.map(|slot| slot as u32)).collect::<Vec<_>>()
            );
            total += clusters.found.len();
        }
        assert!(total > 3000, "only {total} pairs");
    }

    #[test]
    fn its_work_is_linear_for_a_sheet_at_any_speed_and_for_a_heap_on_one_spot() {
        for side in [16, 100] {
            let count = side * side;
            let on_sheet =
                |slot: usize| Vector3::new((slot % side) as f32, (slot / side) as f32, 0.0) * 0.1;
            for shift in [0.0, 20.0].map(Vector3::repeat) {
                assert!(search(count, |slot| [on_sheet(slot), shift]).1.tests < count);
            }
            let (_, heap) = search(count, |_| [Vector3::zeros(); 2]);
            assert!(heap.tests < count && (count..40 * count).contains(&heap.found.len()));
        }
    }
}
