//! A closed room, in which one ball bounces and many more are poured into a heap.

use super::{Block, DT, Outcome, Scenery};
use springald::math::{Checksum, Digest, Rng};
use springald::particles::Pusher;
use springald::particles::spheres::{
    BouncingSphere, PileOptions, PileStats, SphereOptions, SpherePile,
};

/// A room 6 m square and 5 m high, with a bench along its back wall.
#[derive(Clone, Debug)]
pub struct Room {
    /// The floor, walls, ceiling and bench.
    pub scenery: Scenery,
    /// A big ball, which ploughs through the rest.
    pub ball: BouncingSphere,
    /// The rest.
    pub pile: SpherePile,
}

impl Room {
    /// With `spheres` in the pile; up to 300 start clear of each other.
    pub fn new(spheres: usize, seed: u64) -> Outcome<Self> {
        let scenery = Scenery::new([
            Block::new([0.0, -0.1, 0.0], [3.2, 0.1, 3.2]),
            Block::new([-3.1, 2.5, 0.0], [0.1, 2.5, 3.2]),
            Block::new([0.0, 2.5, -3.1], [3.2, 2.5, 0.1]),
            Block::new([0.0, 0.4, -2.4], [3.0, 0.4, 0.6]),
            Block::new([3.1, 2.5, 0.0], [0.1, 2.5, 3.2]).unseen(),
            Block::new([0.0, 2.5, 3.1], [3.2, 2.5, 0.1]).unseen(),
            Block::new([0.0, 5.1, 0.0], [3.2, 0.1, 3.2]).unseen(),
        ])?;
        let options =
            SphereOptions::default().with_radius(0.35).with_restitution(0.82).with_friction(0.05);
        let ball =
            BouncingSphere::new([2.0, 3.5, 2.2], [-5.0, 1.0, -1.5], options.with_drag(0.048))?;

        let mut pile = SpherePile::new(PileOptions::default())?;
        let mut rng = Rng::new(seed);
        for index in 0..spheres {
            let [x, z, y] =
                [index % 7, index / 7 % 7, index / 49 % 7].map(|cell| 0.5 * cell as f32);
            let velocity = [rng.between(-1.0, 1.0), 0.0, rng.between(-1.0, 1.0)];
            pile.push([x - 2.6, y + 1.6, z - 2.6], velocity)?;
        }
        pile.depenetrate(&scenery.world);
        Ok(Self { scenery, ball, pile })
    }

    /// Advances one tick.
    pub fn step(&mut self) -> Outcome<PileStats> {
        let from = self.ball.position();
        self.ball.step(&self.scenery.world, DT)?;
        let ball = Pusher::sphere(from, self.ball.position(), self.ball.options().radius);
        Ok(self.pile.step_with(&self.scenery.world, &[ball], DT)?)
    }
}

impl Digest for Room {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.ball).add(&self.pile);
    }
}
