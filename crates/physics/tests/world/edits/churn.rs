//! Large worlds that are loaded in awkward orders, and edited without end.

use crate::scenery::scatter;
use allocation_counter::measure;
use springald_physics::math::{Aabb, Rng, SVector};
use springald_physics::world::{Cast, ObjectId, Shape, StaticWorld, World};

#[derive(Clone, Copy, Debug)]
enum Layout {
    Scattered,
    Line,
    Rows,
    Identical,
    /// Each box is larger than the last, and holds it.
    Nested,
    AmongHugeOnes,
    WithOutliers,
}

use Layout::*;

const LAYOUTS: [Layout; 7] =
    [Scattered, Line, Rows, Identical, Nested, AmongHugeOnes, WithOutliers];

impl Layout {
    /// Box number `step`. Its corners are whole numbers, so they are not rounded.
    fn bounds<const D: usize>(self, step: usize, rng: &mut Rng) -> Aabb<f32, D> {
        let spot = scatter::<D>(rng, 40.0).map(f32::round);
        let cell = |x: usize, y: usize| SVector::from_fn(|axis, _| 3.0 * [x, y, 0][axis] as f32);
        let (center, half) = match self {
            Line => (cell(step, 0), 1.0),
            Rows => (cell(step % 40, step / 40), 1.0),
            Identical => (cell(0, 0), 1.0),
            Nested => (cell(0, 0), 1.0 + step as f32),
            AmongHugeOnes if step % 300 == 7 => (spot, 5000.0),
            WithOutliers if step % 50 == 3 => (spot * 1000.0, 1.0),
            Scattered | AmongHugeOnes | WithOutliers => (spot, rng.int(1, 3) as f32),
        };
        Aabb::around(center, [half; D])
    }
}

fn cuboid<const D: usize>(bounds: &Aabb<f32, D>) -> Shape<D> {
    Shape::cuboid(bounds.center(), bounds.size() / 2.0)
}

/// A world, and a plain list of what is in it.
#[derive(Clone, Default)]
struct Ledger<const D: usize> {
    world: StaticWorld<D>,
    boxes: Vec<(ObjectId, Aabb<f32, D>)>,
}

impl<const D: usize> Ledger<D>
where
    StaticWorld<D>: World<D>,
{
    fn insert(&mut self, bounds: Aabb<f32, D>) {
        self.boxes.push((self.world.insert(cuboid(&bounds)).unwrap(), bounds));
    }

    fn pick(&self, rng: &mut Rng) -> usize {
        rng.int(0, self.boxes.len() as i64 - 1) as usize
    }

    fn replace(&mut self, place: usize, bounds: Aabb<f32, D>) {
        self.world.replace(self.boxes[place].0, cuboid(&bounds)).unwrap();
        self.boxes[place].1 = bounds;
    }

    fn remove(&mut self, place: usize) {
        self.world.remove(self.boxes.swap_remove(place).0).unwrap();
    }

    /// A ray right across the world meets just the boxes in its way, and the world's box is as tight as a new one's.
    fn check(&self, rng: &mut Rng) {
        let all = self.boxes.iter().fold(Aabb::empty(), |all, (_, bounds)| all.union(bounds));
        let Some((_, target)) = self.boxes.get(self.pick(rng)) else {
            return assert!(self.world.bounds().is_empty());
        };
        let mut rim = StaticWorld::new();
        for (_, bounds) in &self.boxes {
            if (0..D)
                .any(|axis| bounds.min[axis] == all.min[axis] || bounds.max[axis] == all.max[axis])
            {
                rim.insert(cuboid(bounds)).unwrap();
            }
        }
        assert_eq!(self.world.bounds(), rim.bounds());

        let axis = rng.int(0, D as i64 - 1) as usize;
        let mut ray = Aabb::around(target.center().add_scalar(0.5), [0.0; D]);
        ray.min[axis] = all.min[axis] - 1.0;
        ray.max[axis] = all.max[axis] + 1.0;
        let mut hits = Vec::new();
        self.world.cast_all(&Cast::ray(ray.min, ray.max), &mut hits);
        let mut found: Vec<_> = hits.iter().map(|hit| hit.surface.object.index()).collect();
        let met = self.boxes.iter().filter(|(_, bounds)| bounds.touches(&ray));
        let mut expected: Vec<_> = met.map(|(id, _)| id.index()).collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected);
    }
}

fn grow_churn_and_shrink<const D: usize>(layout: Layout, count: usize)
where
    StaticWorld<D>: World<D>,
{
    let rng = &mut Rng::new(count as u64);
    let mut ledger = Ledger::<D>::default();
    let mut saved = ledger.clone();
    for step in 0.. {
        match step / count {
            0 => ledger.insert(layout.bounds(step, rng)),
            1 => ledger.replace(ledger.pick(rng), layout.bounds(step, rng)),
            2 => {
                let place = ledger.pick(rng);
                let bounds = ledger.boxes[place].1;
                let nudge = scatter::<D>(rng, 1.5).map(f32::round);
                ledger.replace(place, Aabb::new(bounds.min + nudge, bounds.max + nudge));
            }
            _ if ledger.boxes.is_empty() => break,
            _ => ledger.remove(ledger.pick(rng)),
        }
        if step.is_multiple_of(1 + count / 20) {
            ledger.check(rng);
        }
        // A copy carries on in the place of the original.
        if step % 97 == 5 {
            saved.world.clone_from(&ledger.world);
            core::mem::swap(&mut saved.world, &mut ledger.world);
        }
    }
    ledger.check(rng);
}

#[test]
fn every_box_is_found_as_a_world_grows_churns_and_shrinks() {
    for layout in LAYOUTS {
        for count in [1, 7, 9, 70, 1200] {
            grow_churn_and_shrink::<2>(layout, count);
            grow_churn_and_shrink::<3>(layout, count);
        }
    }
}

#[test]
fn a_world_of_steady_size_is_edited_and_copied_without_allocating() {
    let rng = &mut Rng::new(2);
    for (layout, count) in LAYOUTS.into_iter().zip([3000, 1030, 500, 260, 65, 17, 9]) {
        let mut ledger = Ledger::<3>::default();
        (0..count).for_each(|step| ledger.insert(layout.bounds(step, rng)));
        let mut churn = |ledger: &mut Ledger<3>, edits: usize| {
            for step in 0..edits {
                ledger.remove(ledger.pick(rng));
                ledger.insert(layout.bounds(step, rng));
                ledger.replace(ledger.pick(rng), layout.bounds(step, rng));
            }
        };
        churn(&mut ledger, count + 64);
        let mut saved = ledger.world.clone();
        let allocations = measure(|| {
            for _ in 0..20 {
                churn(&mut ledger, 200);
                saved.clone_from(&ledger.world);
            }
        });
        assert_eq!(allocations.count_total, 0, "{layout:?}");
    }
}

/// A build allocates dozens of times. An insertion may at most lengthen each of the world's few lists.
#[test]
fn no_insertion_builds_a_tree() {
    let rng = &mut Rng::new(3);
    let mut world = StaticWorld::<3>::new();
    for step in 0..10_000 {
        let shape = cuboid(&Rows.bounds(step, rng));
        let allocations = measure(|| assert!(world.insert(shape).is_ok()));
        assert!(allocations.count_total <= 8, "{allocations:?} at {step}");
    }
}
