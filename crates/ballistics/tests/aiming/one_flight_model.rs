//! The solver, a bare projectile, a round and a swarm take the same steps.

use crate::proving_ground::miss;
use springald_ballistics::aim::{Gun, Solver};
use springald_ballistics::math::Vector2;
use springald_ballistics::physics::dynamics::{
    Attractor, BoxedForce, ForceModel, Pipeline, PointMasses, Projectile, UniformGravity,
};
use springald_ballistics::physics::world::EmptyWorld;
use springald_ballistics::round::{Round, Scene};
use springald_ballistics::swarm::{Events, Swarm};

const DT: f32 = 1.0 / 60.0;

type Shell = Projectile<f32, 2>;

/// Where `shell` is after each tick, having checked that a round and a swarm put it there too.
fn path(pipeline: &Pipeline<BoxedForce<Shell>>, mut shell: Shell, ticks: u32) -> Vec<Vector2<f32>> {
    let scene = Scene::new(pipeline, &EmptyWorld);
    let mut round = Round::from(shell).with_lifetime(ticks + 1);
    let mut swarm = Swarm::new();
    let id = swarm.spawn(round.clone()).unwrap();
    let mut events = Events::new();
    let tick = |_| {
        pipeline.step(&mut shell, 0.0, DT).unwrap();
        round.step(&scene, 0.0, DT, &mut Vec::new()).unwrap();
        swarm.step(&scene, 0.0, DT, &mut events).unwrap();
        assert_eq!(round.body.position, shell.position);
        assert_eq!(swarm.get(id).unwrap().body.position, shell.position);
        shell.position
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn rounds_keep_an_orbit_for_a_hundred_turns_on_the_default_step() {
    let planet = PointMasses::new([Attractor::new(1e6, [0.0, 0.0]).unwrap()]).unwrap();
    let moon = Projectile::new([100.0, 0.0], [0.0, 100.0], 1.0).unwrap();
    // A turn takes 2π seconds.
    let path = path(&Pipeline::new().with(planet).boxed(), moon, 37_700);
    assert!(path.iter().all(|position| (position.norm() - 100.0).abs() < 1.0));
}

#[test]
fn a_custom_integrator_is_aimed_with_and_flown() {
    let explicit_euler = |forces: &dyn ForceModel<Shell>, shell: &Shell, time, dt: f32| {
        let mut next = *shell;
        next.position += shell.velocity * dt;
        next.velocity += forces.wrench(shell, time).acceleration(shell.mass, dt) * dt;
        next
    };
    let parabolic = Pipeline::new().with(UniformGravity::downward(10.0).unwrap());
    let custom = parabolic.with_custom_integrator(explicit_euler).boxed();
    let target = [80.0, 0.0];
    let gun = Gun::new([0.0, 0.0], 30.0).unwrap();
    let shot = Solver::new(&custom, DT).unwrap().solve(&gun, target).unwrap();
    assert!(miss(&custom, &shot, DT, target) <= 0.01);
    assert!(miss(&parabolic, &shot, DT, target) > 0.2);

    // After n steps explicit Euler has fallen g·dt²·n(n − 1)/2.
    let fall = 10.0 * DT * DT * 60.0 * 59.0 / 2.0;
    let wanted = shot.body.velocity - Vector2::new(0.0, fall);
    assert!((path(&custom, shot.body, 60)[59] - wanted).norm() < 1e-3);
}
