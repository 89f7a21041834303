//! A sealed room whose walls have no thickness, in which crates appear, move and vanish on top of whatever is there.

use springald::math::SVector;
use springald::physics::world::ObjectId;
use springald::prelude::*;

/// From the middle of the room to each wall.
pub(crate) const REACH: f32 = 3.0;
pub(crate) const CRATE: Material = Material(1);

pub(crate) struct Arena<const D: usize> {
    pub(crate) world: StaticWorld<D>,
    pub(crate) rng: Rng,
    crates: [Option<ObjectId>; 6],
}

impl Arena<2> {
    pub(crate) fn plane() -> Self {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        Self::within(Shape::polyline(corners.map(|corner| corner.map(|at| at * REACH))))
    }
}

impl Arena<3> {
    pub(crate) fn space() -> Self {
        let corners = (0..8).map(|bits| [0, 1, 2].map(|axis| [-REACH, REACH][bits >> axis & 1]));
        let faces =
            [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
        let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        Self::within(Mesh::new(corners, triangles.collect::<Vec<_>>()).unwrap().into())
    }

    /// A ball that crosses the floor and back every four seconds, and goes on through the walls.
    pub(crate) fn pusher(tick: u32) -> Pusher {
        let place = |tick: u32| {
            let x = (tick % 240).abs_diff(120) as f32 / 60.0 - 1.0;
            [1.2 * REACH * x, 0.3 - REACH, 0.8 * REACH * math::sin(tick as f32 / 500.0)]
        };
        Pusher::sphere(place(tick), place(tick + 1), 0.5)
    }

    pub(crate) fn shockwave(&mut self) -> Shockwave {
        Shockwave::new(self.place(), 4.0).with_speed(self.rng.between(1.0, 40.0))
    }
}

impl<const D: usize> Arena<D> {
    fn within(walls: Shape<D>) -> Self {
        let mut world = StaticWorld::new();
        world.insert(walls).unwrap();
        Self { world, rng: Rng::new(D as u64), crates: [None; 6] }
    }

    pub(crate) fn once_in(&mut self, ticks: i64) -> bool {
        self.rng.int(1, ticks) == 1
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.rng.int(0, count as i64 - 1) as usize
    }

    pub(crate) fn vector(&mut self, most: f32) -> SVector<f32, D> {
        SVector::from_fn(|_, _| self.rng.between(-most, most))
    }

    /// Somewhere clear of the walls.
    pub(crate) fn place(&mut self) -> SVector<f32, D> {
        self.vector(REACH - 0.5)
    }

    /// About once a second, changes a crate. Half of them stand on the floor, and they may jut through the walls.
    pub(crate) fn edit(&mut self) {
        if !self.once_in(60) {
            return;
        }
        let slot = self.below(6);
        let mut center = self.vector(REACH);
        let size = self.vector(0.8).abs();
        if self.rng.bool() {
            center[1] = size[1] - REACH;
        }
        let shape = if self.rng.bool() {
            Shape::cuboid(center, size)
        } else {
            Shape::sphere(center, size[1])
        };
        let object = Object::new(shape).with_material(CRATE);
        match self.crates[slot] {
            None => self.crates[slot] = Some(self.world.insert(object).unwrap()),
            Some(id) if self.rng.bool() => drop(self.world.replace(id, object).unwrap()),
            Some(id) => drop((self.world.remove(id).unwrap(), self.crates[slot].take())),
        }
    }
}

/// NaN is outside.
#[track_caller]
pub(crate) fn assert_inside<const D: usize>(
    tick: u32,
    positions: &[SVector<f32, D>],
    velocities: &[SVector<f32, D>],
) {
    for (position, velocity) in positions.iter().zip(velocities) {
        let is_well = position.iter().all(|at| at.abs() <= REACH) && velocity.norm() < 2000.0;
        assert!(is_well, "tick {tick}: at {position:?}, moving at {velocity:?}");
    }
}
