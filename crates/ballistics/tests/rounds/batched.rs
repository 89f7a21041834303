//! Forces that a swarm applies to many rounds at once, against one round at a time.

use crate::range::{DT, gravity};
use springald_ballistics::math::{Digest, Rng, SVector, sin};
use springald_ballistics::physics::dynamics::{
    Attractor, BoxedForce, Coriolis, DragLaw, ExponentialAtmosphere, ForceModel, Integrator,
    LinearDrag, Magnus, Pipeline, PointMasses, Projectile, QuadraticDrag, StandardAtmosphere,
    Wrench,
};
use springald_ballistics::physics::world::EmptyWorld;
use springald_ballistics::round::{Round, Scene};
use springald_ballistics::swarm::{Events, Swarm};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

type Shell<const D: usize> = Projectile<f32, D>;

/// At every speed from rest to Mach 6, and from below the sea to above the air. Some rounds are taken out as they go.
#[track_caller]
fn assert_same_bits<const D: usize>(forces: &Pipeline<impl ForceModel<Shell<D>>>) {
    let rng = &mut Rng::new(1);
    for count in [1, 7, 9, 10, 33, 300] {
        let mut swarm = Swarm::new();
        let mut fire = |number: usize| {
            let mut any = |most: f32| SVector::<f32, D>::from_fn(|_, _| rng.between(-most, most));
            let mut place = any(5000.0);
            place[1] = [place[1], 11_000.0, place[1].abs() * 20.0][number % 3];
            let velocity = any([1400.0, 250.0, 30.0, 1e-12, 0.0][number % 5]);
            let mut round = Round::new(place, velocity).with_mass(rng.between(0.01, 9.0));
            round.body.drag_scale = [1.0, 0.0, 2.5, 1.0][number % 4];
            (swarm.spawn(round.clone()).unwrap(), round)
        };
        let mut alone: Vec<_> = (0..count).map(&mut fire).collect();
        let scene = Scene::new(forces, &EmptyWorld);
        for tick in 0..12 {
            let time = tick as f32 * DT;
            swarm.step(&scene, time, DT, &mut Events::new()).unwrap();
            for (id, round) in &mut alone {
                round.step(&scene, time, DT, &mut Vec::new()).unwrap();
                assert_eq!(swarm.get(*id).checksum(), Some(&*round).checksum(), "{round:?}");
            }
            alone.retain(|(id, _)| rng.between(0.0, 1.0) < 0.9 || swarm.remove(*id).is_none());
        }
    }
}

fn table<const D: usize>() -> QuadraticDrag<f32, D> {
    QuadraticDrag::from_law(DragLaw::g7(), 1e-3).unwrap()
}

fn gust<const D: usize>(body: &Shell<D>, time: f32) -> Wrench<f32, D> {
    Wrench::from_force(body.velocity * (body.mass * sin(time + body.time + body.position[0])))
}

/// A game's own type round one of ours.
struct Wrapper<F>(F);

impl<F: ForceModel<Shell<D>>, const D: usize> ForceModel<Shell<D>> for Wrapper<F> {
    fn wrench(&self, body: &Shell<D>, time: f32) -> Wrench<f32, D> {
        self.0.wrench(body, time)
    }
}

macro_rules! assert_same_bits_under {
    ($($force:expr),+ $(,)?) => {$({
        fn run<const D: usize>() {
            assert_same_bits::<D>(&gravity().with($force));
        }
        run::<2>();
        run::<3>();
    })+};
}

#[test]
fn drag_tables_atmospheres_and_winds() {
    let crowded = DragLaw::by_mach(&[(0.0, 0.1), (0.999, 0.2), (1.0, 0.5), (3.0, 0.3)]).unwrap();
    assert_same_bits::<3>(&gravity().with(QuadraticDrag::from_law(crowded, 1e-3).unwrap()));
    assert_same_bits_under!(
        table::<D>().with_wind([5.0; D]).unwrap(),
        table::<D>().with_atmosphere(ExponentialAtmosphere::earth()),
        table::<D>()
            .with_atmosphere(StandardAtmosphere::earth().with_humidity(0.7).unwrap())
            .with_wind_field(|place: SVector<f32, D>, time: f32| place * (1e-3 * time)),
    );
}

#[test]
fn spin_and_planets() {
    let swerve = Magnus::new(0.1).unwrap().with_spin([30.0, -9.0, 4.0]).unwrap();
    let earth = Coriolis::earth(0.9, [0.0, 0.0, -1.0]).unwrap();
    assert_same_bits::<3>(
        &gravity().with(swerve.with_atmosphere(StandardAtmosphere::earth())).with(earth),
    );
    assert_same_bits::<2>(&gravity().with(Magnus::new(0.1).unwrap().with_spin(40.0).unwrap()));
    assert_same_bits_under!(PointMasses::new([Attractor::new(1e9, [9e3; D]).unwrap()]).unwrap());
}

#[test]
fn every_integrator_with_planets_that_pull_on_some_rounds() {
    fn run<const D: usize>() {
        let moon = Attractor::moving(1e8, |time| SVector::repeat(9e3 + 500.0 * time)).unwrap();
        let planets = PointMasses::new([moon, Attractor::new(1e9, [-7e3; D]).unwrap()]).unwrap();
        let when_heavy = |body: &Shell<D>, time| {
            if body.mass > 4.0 { planets.wrench(body, time) } else { Wrench::zero() }
        };
        for integrator in
            [Integrator::Flight, Integrator::SemiImplicitEuler, Integrator::Verlet, Integrator::Rk4]
        {
            let plain = gravity().with_integrator(integrator);
            assert_same_bits::<D>(&plain);
            let gusty = plain.with(table::<D>()).with(gust::<D>);
            assert_same_bits::<D>(&gusty.by_ref().with(planets.clone()));
            assert_same_bits::<D>(&gusty.with(when_heavy));
        }
    }
    run::<2>();
    run::<3>();
}

#[test]
fn another_integrator_is_batched_too() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = Attractor::moving(1e9, {
        let calls = Arc::clone(&calls);
        move |_| {
            calls.fetch_add(1, Relaxed);
            SVector::<f32, 3>::repeat(9e3)
        }
    });
    let forces = gravity().with(PointMasses::new([counted.unwrap()]).unwrap());
    let forces = forces.with_integrator(Integrator::Rk4);
    let mut swarm = Swarm::new();
    (0..320).for_each(|_| _ = swarm.spawn(Round::new([0.0; 3], [9.0; 3])).unwrap());
    swarm.step(&Scene::new(&forces, &EmptyWorld), 0.0, DT, &mut Events::new()).unwrap();
    assert!((4..320).contains(&calls.load(Relaxed)), "{calls:?}");
}

#[test]
fn closures_wrappers_boxes_and_groups() {
    assert_same_bits_under!(
        (gust::<D>, Wrapper(table::<D>())),
        (
            Some((table::<D>(), LinearDrag::new(0.1).unwrap())),
            [gust::<D>; 2],
            None::<Magnus<f32, D>>
        ),
        vec![Box::new(table::<D>()) as BoxedForce<Shell<D>>, Box::new(gust::<D>)],
    );
}
