//! Bodies under every integrator, and a shell over terrain.

use crate::{Log, Outcome, require};
use springald::ballistics::terrain::{Phase, Terrain, TerrainStepper, TrajectoryRunner};
use springald::math::{self, Real};
use springald::physics::dynamics::{
    Attractor, Coriolis, DragLaw, Integrator, LiftCurve, LiftDrag, LinearDrag, Magnus, Pipeline,
    PointMasses, Projectile, QuadraticDrag, RigidBody3, StandardAtmosphere, UniformGravity,
};

pub(crate) fn pipelines<T: Real>(log: &mut Log) -> Outcome {
    let of = T::of;
    let dt = of(1.0 / 60.0);
    let air = StandardAtmosphere::earth().with_humidity(of(0.6))?;
    let drag = QuadraticDrag::from_law(DragLaw::g7(), of(0.019))?.with_atmosphere(air);
    let gunnery = (
        UniformGravity::earth(),
        drag.with_wind([0.0, 0.0, 9.0].map(of))?,
        Coriolis::earth(T::ONE, [0.0, 0.0, -1.0].map(of))?,
        Magnus::new(of(0.08))?.with_spin([0.0, 60.0, 10.0].map(of))?,
    );
    let wing = LiftDrag::new(of(0.03), of(10.0), LiftCurve::stalling(of(0.4), of(1.4), of(0.25))?)?;
    let gliding =
        (UniformGravity::earth(), wing.with_center_of_pressure([0.0, 0.0, -0.4].map(of))?);
    let planets = PointMasses::new([
        Attractor::new(of(900.0), [T::ZERO; 2])?,
        Attractor::new(of(50.0), [40.0, 0.0].map(of))?,
    ])?;
    let orbiting = (planets, LinearDrag::new(of(0.01))?);

    for integrator in
        [Integrator::Flight, Integrator::SemiImplicitEuler, Integrator::Verlet, Integrator::Rk4]
    {
        let gunnery = Pipeline::from_forces(gunnery.clone()).with_integrator(integrator);
        let gliding = Pipeline::from_forces(gliding.clone()).with_integrator(integrator);
        let orbiting = Pipeline::from_forces(orbiting.clone()).with_integrator(integrator);
        let mut shell = Projectile::new([T::ZERO; 3], [300.0, 220.0, 0.0].map(of), of(9.0))?;
        let mut glider = RigidBody3::new(of(200.0), [300.0, 900.0, 700.0].map(of))?
            .with_velocity([0.0, 0.0, 28.0].map(of))
            .with_spin([0.1, 0.2, 0.5].map(of));
        let mut moon = Projectile::new([10.0, 0.0].map(of), [0.0, 10.5].map(of), T::ONE)?;
        for tick in 0..150 {
            let time = of(tick.into()) * dt;
            gunnery.step(&mut shell, time, dt)?;
            gliding.step(&mut glider, time, dt)?;
            orbiting.step(&mut moon, time, dt)?;
            log.add(&shell).add(&glider).add(&moon).end_tick();
        }
    }
    Ok(())
}

pub(crate) fn terrain(log: &mut Log) -> Outcome {
    let forces =
        Pipeline::new().with(UniformGravity::earth()).with(QuadraticDrag::new(0.47, 0.01)?);
    let dunes =
        Terrain::new(|x: f64, z: f64| 6.0 * math::sin(x / 40.0 + z / 9.0)).with_peak(6.0)?;
    let mut runner = TrajectoryRunner::new(TerrainStepper::default().with_radius(0.06)?);
    runner.launch(Projectile::new([0.0, 2.0, 0.0], [90.0, 25.0, 4.0], 10.0)?)?;
    while runner.advance(&forces, &dunes, 4)? == Phase::InFlight {
        log.add(&runner).end_tick();
    }
    log.add(&runner).end_tick();
    require(runner.impact().is_some(), "an impact")
}
