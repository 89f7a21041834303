//! Shorthand for the terrain tests.

use springald_ballistics::physics::dynamics::{ForceModel, Pipeline, Projectile, UniformGravity};
use springald_ballistics::physics::world::World;
use springald_ballistics::terrain::{
    Ground, Terrain, TerrainImpact, TerrainStepper, TrajectoryRunner,
};

pub(crate) type Ball = Projectile<f64, 3>;

pub(crate) fn shell(position: [f64; 3], velocity: [f64; 3]) -> Ball {
    Projectile::new(position, velocity, 1.0).unwrap()
}

pub(crate) fn gravity() -> Pipeline<UniformGravity<f64, 3>> {
    Pipeline::from_forces(UniformGravity::downward(10.0).unwrap())
}

pub(crate) fn stepper(dt: f64, radius: f64) -> TerrainStepper<f64> {
    TerrainStepper::default().with_dt(dt).unwrap().with_radius(radius).unwrap()
}

pub(crate) fn flat(_x: f64, _z: f64) -> f64 {
    0.0
}

pub(crate) fn fly(
    stepper: TerrainStepper<f64>,
    pipeline: &Pipeline<impl ForceModel<Ball>>,
    terrain: &Terrain<f64, impl Ground<f64>, impl World<3>>,
    shell: Ball,
) -> TerrainImpact<f64> {
    let mut runner = TrajectoryRunner::new(stepper);
    runner.launch(shell).unwrap();
    runner.advance(pipeline, terrain, u32::MAX).unwrap();
    runner.impact().unwrap()
}
