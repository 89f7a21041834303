//! Shells over terrain, in every phase.

use super::{Sample, assert_near};
use springald::ballistics::terrain::{
    Ground, ImpactReason, Phase, Shell, Terrain, TerrainStepper, Trail, TrajectoryRunner,
};
use springald::prelude::*;

/// In flight, against a wall, and ready; then a shell on its own.
pub(crate) type Artillery = ([TrajectoryRunner<f64>; 3], Shell<f64>, [ImpactReason; 4]);

/// Flat ground, with a wall at x = −5.
fn range() -> Terrain<f64, impl Ground<f64>, StaticWorld<3>> {
    let mut world = StaticWorld::new();
    let wall = Object::new(Shape::cuboid([-6.0, 0.0, 0.0], [1.0, 50.0, 50.0]));
    world.insert(wall.with_material(Material(3))).unwrap();
    Terrain::new(|_: f64, _: f64| 0.0).with_peak(0.0).unwrap().with_world(world)
}

fn gravity() -> Pipeline<impl ForceModel<Projectile<f64, 3>>> {
    Pipeline::new().with(UniformGravity::new([0.0, -10.0, 0.0]).unwrap())
}

fn stepper() -> TerrainStepper<f64> {
    let stepper = TerrainStepper::default().with_dt(0.125).unwrap().with_radius(0.5).unwrap();
    stepper.with_max_sweep(2.0).unwrap().with_max_steps(500).unwrap()
}

/// Unless it meets the wall, it lands after two seconds.
fn shell(speed: f64) -> Shell<f64> {
    let body = Projectile::new([0.0, 0.5, 0.0], [speed, 10.0, 0.0], 3.0).unwrap();
    Shell::new(body).with_origin([-1.0, 0.0, 0.0]).unwrap().with_start_time(7.0).unwrap()
}

impl Sample for Artillery {
    fn new() -> Self {
        let flights = [(Trail::Capped(4), 20.0), (Trail::Full, -16.0), (Trail::Off, 0.0)];
        let mut runners = flights.map(|(trail, speed)| {
            let mut runner = TrajectoryRunner::new(stepper()).with_trail(trail).unwrap();
            runner.launch(shell(speed)).unwrap();
            runner.advance(&gravity(), &range(), 8).unwrap();
            runner
        });
        runners[2].reset();
        use ImpactReason::{Ground, OutOfRange, StepLimit, World};
        (runners, shell(5.0), [Ground, World, OutOfRange, StepLimit])
    }

    fn verify(self) {
        let ([mut flying, stopped, mut ready], lone, reasons) = self;
        assert_eq!((lone, reasons, flying.stepper()), (shell(5.0), Self::new().2, &stepper()));
        let phases = [&flying, &stopped, &ready].map(TrajectoryRunner::phase);
        assert_eq!(phases, [Phase::InFlight, Phase::Impacted, Phase::Ready]);
        assert_eq!(
            flying.trail(),
            [[0.0, 0.5, 0.0], [10.0, 4.25, 0.0], [20.0, 5.5, 0.0]].map(Vector3::from)
        );

        let impact = stopped.impact().unwrap();
        assert_eq!(
            (impact.reason, impact.surface.unwrap().material),
            (ImpactReason::World, Material(3))
        );
        assert_eq!((stopped.trail().len(), impact.normal), (4, Vector3::x()));
        assert_near(impact.time, 4.5 / 16.0, 1e-5);
        assert_near(impact.distance, 3.5, 1e-4);

        flying.advance(&gravity(), &range(), 99).unwrap();
        assert_near(flying.impact().unwrap().distance, 41.0, 1e-3);
        assert!(flying.trail().len() <= 4);
        ready.launch(lone).unwrap();
        ready.advance(&gravity(), &range(), 99).unwrap();
        assert_near(ready.impact().unwrap().time, 2.0, 1e-4);
        assert!(ready.trail().is_empty());
    }

    fn run(&mut self) {
        let (runners, shell, _) = self;
        let range = range();
        for runner in runners {
            if runner.phase() != Phase::InFlight {
                runner.launch(*shell).unwrap();
            }
            _ = runner.advance(&gravity(), &range, 12);
        }
        _ = stepper().step(shell, &gravity(), &range);
    }
}
