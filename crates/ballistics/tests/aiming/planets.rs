//! Aiming among planets, where many arcs reach one point.

use crate::proving_ground::{miss, within};
use springald_ballistics::aim::{AimError, Gun, Loft, Shot, Solver};
use springald_ballistics::math::{Rng, SVector, Vector2, sin_cos};
use springald_ballistics::physics::dynamics::{
    Attractor, Integrator, Pipeline, PointMasses, Projectile,
};
use springald_ballistics::physics::world::{Cast, Shape, StaticWorld, World};

/// Solid planets, each with gm = 30·r³.
struct System<const D: usize> {
    pipeline: Pipeline<PointMasses<f64, D>>,
    world: StaticWorld<D>,
    dt: f64,
}

impl<const D: usize> System<D>
where
    StaticWorld<D>: World<D>,
{
    fn new(planets: &[(SVector<f64, D>, f64)], dt: f64) -> Self {
        let mut world = StaticWorld::new();
        let sources = planets.iter().map(|&(center, radius)| {
            world.insert(Shape::sphere(center.cast::<f32>(), radius as f32)).unwrap();
            Attractor::new(30.0 * radius * radius * radius, center).unwrap()
        });
        let pipeline = Pipeline::from_forces(PointMasses::new(sources).unwrap());
        Self { pipeline: pipeline.with_integrator(Integrator::Verlet), world, dt }
    }

    fn solver(&self) -> Solver<'_, f64, PointMasses<f64, D>> {
        Solver::new(&self.pipeline, self.dt).unwrap()
    }

    /// Where `round` is after `time`, or where it hits a planet before then.
    fn fly(&self, mut round: Projectile<f64, D>, time: f64) -> SVector<f64, D> {
        loop {
            let before = round;
            self.pipeline.step(&mut round, 0.0, self.dt).unwrap();
            let end =
                before.position.lerp(&round.position, ((time - before.time) / self.dt).min(1.0));
            match self.world.cast(&Cast::ray(before.position.cast::<f32>(), end.cast::<f32>())) {
                Some(hit) => return hit.point.cast(),
                None if round.time >= time => return end,
                None => {}
            }
        }
    }

    #[track_caller]
    fn assert_hits(&self, shot: &Shot<f64, D>, target: SVector<f64, D>) {
        assert!(miss(&self.pipeline, shot, self.dt, target) <= 0.01);
        let short = (self.fly(shot.body, shot.time) - target).norm();
        assert!(short <= 0.03, "it stops {short} from {target:?}");
    }
}

#[test]
fn a_shot_that_swings_between_two_planets_is_found() {
    let planets = [(Vector2::new(300.0, 100.0), 30.0), (Vector2::new(300.0, 500.0), 60.0)];
    let system = System::new(&planets, 1.0 / 60.0);
    let gun = Gun::new([50.0, 350.0], 250.0).unwrap();
    let target = Vector2::new(980.69, 680.46);
    for loft in [Loft::Low, Loft::High] {
        let shot = system.solver().with_preferred_loft(loft).solve_in(&system.world, &gun, target);
        system.assert_hits(&shot.unwrap(), target);
    }
}

fn points_of_free_flights_are_hit<const D: usize>(seed: u64, cases: usize)
where
    StaticWorld<D>: World<D>,
{
    let mut rng = Rng::new(seed);
    for case in 0..cases {
        let origin = SVector::<f64, D>::repeat([0.0, 3000.0][case % 2]);
        let mut planets: Vec<(SVector<f64, D>, f64)> = Vec::new();
        while planets.len() < [6, 2, 6][case % 3] {
            let center = origin + within::<D>(&mut rng, 300.0);
            let radius = rng.between(20.0, 70.0);
            if planets.iter().all(|(other, size)| (other - center).norm() > radius + size) {
                planets.push((center, radius));
            }
        }
        let system = System::new(&planets, 1.0 / [60.0, 30.0, 60.0, 120.0, 240.0][case % 5]);
        let speed = rng.between(150.0, 350.0);
        let mut pivot = origin;
        pivot[0] -= 400.0;
        let gun = Gun::new(pivot, speed).unwrap();
        let mut direction = within::<D>(&mut rng, 0.8);
        direction[0] = 1.0;
        let target = system.fly(gun.fire(direction, speed).unwrap().body, rng.between(1.0, 6.0));
        let shot = system.solver().solve_in(&system.world, &gun, target);
        system.assert_hits(&shot.unwrap_or_else(|error| panic!("case {case}: {error}")), target);
    }
}

#[test]
fn points_of_free_flights_among_planets_are_hit() {
    points_of_free_flights_are_hit::<2>(13, 120);
    points_of_free_flights_are_hit::<3>(14, 20);
}

#[test]
fn a_gun_that_may_only_fire_away_from_its_target_goes_round_the_planet() {
    let system = System::new(&[(Vector2::zeros(), 50.0)], 1.0 / 60.0);
    // The speed of a circle of radius 100; and the point 0.5 radians down that circle.
    let gun = Gun::new([100.0, 0.0], 37_500_f64.sqrt()).unwrap().with_elevation_limits(1.5..=1.6);
    let (sin, cos) = sin_cos(-0.5);
    let target = Vector2::new(cos, sin) * 100.0;
    let shot = system.solver().solve_in(&system.world, &gun, target).unwrap();
    system.assert_hits(&shot, target);
    assert!(shot.elevation >= 1.5 && shot.time > 2.5, "{shot:?}");
}

#[test]
fn refusals_among_planets_say_why() {
    let system = System::new(&[(Vector2::zeros(), 50.0)], 1.0 / 60.0);
    let solver = system.solver().with_max_time(4.0);
    let gun = Gun::new([100.0, 0.0], 120.0).unwrap();
    let buried = solver.solve_in(&system.world, &gun, [20.0, 30.0]);
    assert!(matches!(buried, Err(AimError::Blocked(_))), "{buried:?}");
    // Its energy takes a round no further than 1 / (1/100 − 120² / 2gm) = 124 from the centre.
    assert_eq!(solver.solve_in(&system.world, &gun, [130.0, 0.0]), Err(AimError::OutOfRange));
    assert_eq!(solver.with_max_steps(500).solve(&gun, [130.0, 0.0]), Err(AimError::NotConverged));
}
