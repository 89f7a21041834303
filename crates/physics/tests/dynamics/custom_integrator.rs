//! Integrators that a game writes for itself.

use crate::{assert_near, run};
use springald_physics::dynamics::{
    ForceModel, Integrate, Integrator, LinearDrag, Pipeline, Projectile, RigidBody2,
    UniformGravity, Wrench,
};

type Ball = Projectile<f64, 2>;

/// `p += v·dt; v += a·dt`, which no built-in integrator does.
#[derive(Clone, Copy)]
struct ExplicitEuler;

impl Integrate<Ball> for ExplicitEuler {
    fn advance(&self, forces: &dyn ForceModel<Ball>, ball: &Ball, time: f64, dt: f64) -> Ball {
        let mut next = *ball;
        next.position += ball.velocity * dt;
        next.velocity += forces.wrench(ball, time).acceleration(ball.mass, dt) * dt;
        next
    }
}

fn at_rest() -> Ball {
    Projectile::new([0.0, 0.0], [0.0, 0.0], 2.0).unwrap()
}

fn gravity(down: f64) -> UniformGravity<f64, 2> {
    UniformGravity::downward(down).unwrap()
}

/// How far a ball falls in four steps of a second: g·n(n − 1)/2 = 6g by explicit Euler, and 8g on the parabola.
fn fall(pipeline: &Pipeline<impl ForceModel<Ball>>) -> f64 {
    -run(pipeline, at_rest(), 4, 1.0).position.y
}

#[test]
fn it_steps_every_force_however_the_pipeline_is_put_together() {
    let pipeline = Pipeline::new().with(gravity(1.0)).with_custom_integrator(ExplicitEuler);
    assert_eq!(pipeline.integrator(), Integrator::Custom);
    assert_eq!(fall(&pipeline), 6.0);
    assert_eq!(fall(&pipeline.with(gravity(2.0))), 18.0);
    assert_eq!(fall(&pipeline.boxed().by_ref().with(gravity(2.0))), 18.0);
    assert!(pipeline.simd_forces().is_none());
}

#[test]
fn the_last_choice_of_the_outermost_pipeline_wins() {
    let plain = Pipeline::new().with(gravity(1.0));
    let custom = plain.with_custom_integrator(ExplicitEuler);
    assert_eq!(fall(&custom.with_integrator(Integrator::Flight)), 8.0);
    assert_eq!(fall(&custom.with_custom_integrator(Integrator::SemiImplicitEuler)), 10.0);
    assert_eq!(fall(&Pipeline::new().with(&custom)), 8.0);
    assert_eq!(fall(&plain.with_integrator(Integrator::Custom)), 8.0);
}

#[test]
fn a_closure_can_split_a_rigid_bodys_step() {
    let substeps =
        |forces: &dyn ForceModel<RigidBody2<f64>>, body: &RigidBody2<f64>, time, dt: f64| {
            let halfway = Integrator::Verlet.advance(forces, body, time, dt / 2.0);
            Integrator::Verlet.advance(forces, &halfway, time + dt / 2.0, dt / 2.0)
        };
    let spring = |body: &RigidBody2<f64>, time: f64| Wrench::from_torque(time - 9.0 * body.angle);
    let pipeline = Pipeline::new().with(gravity(1.0)).with(spring);
    let start = RigidBody2::new(1.0, 1.0).unwrap().with_spin(2.0);
    assert_eq!(
        run(&pipeline.with_custom_integrator(substeps), start, 8, 0.25),
        run(&pipeline.with_integrator(Integrator::Verlet), start, 16, 0.125)
    );
}

#[test]
fn the_pipeline_keeps_a_projectiles_clock_and_limits_its_drag() {
    let syrup = Pipeline::new().with(LinearDrag::new(1e9).unwrap());
    let thrown = Projectile::new([0.0, 0.0], [8.0, 0.0], 1.0).unwrap();
    let end = run(&syrup.with_custom_integrator(ExplicitEuler), thrown, 1, 0.25);
    assert_eq!(end.time, 0.25);
    assert!(end.velocity.x >= 0.0);
    assert_near(end.velocity.x, 0.0, 1e-3);
}

#[test]
fn a_step_that_is_not_finite_is_refused_and_changes_nothing() {
    let broken = |_: &dyn ForceModel<Ball>, ball: &Ball, _, _| {
        let mut next = *ball;
        next.velocity.x = f64::NAN;
        next
    };
    let mut ball = at_rest();
    assert!(Pipeline::new().with_custom_integrator(broken).step(&mut ball, 0.0, 0.1).is_err());
    assert_eq!(ball, at_rest());
}
