//! Figures pushed down a flight of stairs, beside a load that swings on a rope.

use super::{Block, DT, Outcome, Scenery};
use core::f32::consts::PI;
use springald::math::{Checksum, Digest, Rng, Vector3, rotation_about};
use springald::particles::Pusher;
use springald::particles::joints::{JointOptions, JointedSpheres, Rope};
use springald::particles::ragdoll::{Humanoid, Pose, RagdollOptions, RagdollStats, Ragdolls};

const STEPS: usize = 12;
const RISE: f32 = 0.2;
const TREAD: f32 = 0.3;
const HALF_WIDTH: f32 = 3.0;

/// A landing that ends at z = 0, and steps that descend from it towards +Z.
#[derive(Clone, Debug)]
pub struct Stairs {
    /// The floor, the landing and the steps.
    pub scenery: Scenery,
    /// The figures.
    pub ragdolls: Ragdolls,
    /// A rope whose last particle is a wrecking ball.
    pub rope: JointedSpheres,
}

impl Stairs {
    /// The height of the landing.
    pub const TOP: f32 = STEPS as f32 * RISE;

    /// The radius of the wrecking ball.
    pub const BALL_RADIUS: f32 = 0.35;

    /// With `figures` in a row along the top step, each just shoved in the back.
    pub fn new(figures: usize, seed: u64) -> Outcome<Self> {
        let step = |k: usize| {
            let half_height = 0.5 * (Self::TOP - RISE * k as f32);
            Block::new(
                [0.0, half_height, TREAD * (k as f32 - 0.5)],
                [HALF_WIDTH, half_height, 0.5 * TREAD],
            )
        };
        let floor = Block::new([0.0, -0.5, 0.0], [60.0, 0.5, 60.0]);
        let landing = Block::new([0.0, 0.5 * Self::TOP, -1.0], [HALF_WIDTH, 0.5 * Self::TOP, 1.0]);
        let scenery = Scenery::new([floor, landing].into_iter().chain((1..STEPS).map(step)))?;

        let mut ragdolls = Ragdolls::new(Humanoid::skeleton(), RagdollOptions::default())?;
        let mut rng = Rng::new(seed);
        for index in 0..figures {
            let x = (HALF_WIDTH - 0.3) * ((2 * index + 1) as f32 / figures as f32 - 1.0);
            let figure = Humanoid::standing([x, Self::TOP, -0.25])
                .with_height(rng.between(1.6, 1.95))
                .with_heading(rng.between(-0.8, 0.8));
            let id = ragdolls.spawn(Pose::from(figure).with_velocity([
                0.0,
                0.0,
                rng.between(1.5, 2.5),
            ]))?;
            ragdolls.apply_impulse(
                id,
                [x, Self::TOP + 1.3, -0.3],
                [0.0, 0.0, rng.between(40.0, 90.0)],
            )?;
        }

        let mut rope = JointedSpheres::new(JointOptions::default())?;
        let hook = [0.0, 5.8, 6.5];
        let parts = rope.add_rope(Rope::new(hook, [-3.0, 1.8, 6.5], 20))?;
        rope.pin(parts.first, hook)?;
        rope.set_mass(parts.last, 100.0)?;
        Ok(Self { scenery, ragdolls, rope })
    }

    /// The centre of the wrecking ball.
    pub fn ball(&self) -> Vector3<f32> {
        self.rope.positions().last().copied().unwrap_or_default()
    }

    /// Advances one tick.
    pub fn step(&mut self) -> Outcome<RagdollStats> {
        let from = self.ball();
        self.rope.step(&self.scenery.world, DT)?;
        let ball = Pusher::sphere(from, self.ball(), Self::BALL_RADIUS);
        Ok(self.ragdolls.step_with(&self.scenery.world, &[ball], DT)?)
    }
}

impl Digest for Stairs {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.ragdolls).add(&self.rope);
    }
}

/// A humanoid with its hip at `hip`, turned any way, with its limbs askew.
pub fn random_pose(hip: Vector3<f32>, rng: &mut Rng) -> Pose {
    let mut turn = |most: f32| {
        let axis = Vector3::from_fn(|_, _| rng.between(-1.0, 1.0));
        rotation_about(axis, rng.between(-most, most))
    };
    let skeleton = Humanoid::skeleton();
    let body = turn(PI);
    let mut positions = vec![hip];
    for bone in skeleton.bones() {
        if let Some(parent) = bone.parent {
            let rest = bone.position - skeleton.bones()[parent].position;
            positions.push(positions[parent] + body * turn(0.8) * rest);
        }
    }
    Pose::new(positions)
}
