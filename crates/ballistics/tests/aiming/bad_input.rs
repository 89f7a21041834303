//! NaN, infinities, zeros and huge values, fed to everything.

use crate::proving_ground::miss;
use springald_ballistics::aim::{
    Gun, Landing, Launch, Loft, Path, Solver, Target, Throw, best_range, intercept,
};
use springald_ballistics::flight::{Ballistics, plane_impact};
use springald_ballistics::math::{Real, Rng, Vector3};
use springald_ballistics::physics::dynamics::{BodyState, Projectile, QuadraticDrag};
use springald_ballistics::physics::world::EmptyWorld;
use springald_ballistics::weapon::Inheritance;

/// Gives ordinary numbers, and an awkward one once in `rarity` draws.
struct Source {
    rng: Rng,
    rarity: i64,
}

impl Source {
    fn number<T: Real>(&mut self, usual: f64) -> T {
        if self.rng.int(1, self.rarity) > 1 {
            return T::of(usual * self.rng.between(0.5, 1.5));
        }
        let tiny = T::MIN_POSITIVE;
        let sizes = [
            T::of(f64::NAN),
            T::INFINITY,
            T::MAX,
            T::MAX.sqrt(),
            T::of(1e12),
            T::ONE,
            T::of(1e-12),
            tiny.sqrt(),
            tiny,
            tiny * T::EPSILON,
            T::ZERO,
        ];
        let size = sizes[self.rng.int(0, 10) as usize];
        if self.rng.int(0, 2) == 0 { -size } else { size }
    }

    fn vector<T: Real>(&mut self, usual: f64) -> Vector3<T> {
        if self.rng.int(0, 2 * self.rarity) == 0 {
            return Vector3::repeat(self.number(0.0));
        }
        Vector3::from_fn(|_, _| {
            let usual = self.rng.between(-usual, usual);
            self.number(usual)
        })
    }
}

#[track_caller]
fn assert_finite<T: Real>(vectors: &[Vector3<T>], numbers: &[T]) {
    assert!(
        vectors.iter().flatten().chain(numbers).all(|number| number.is_finite()),
        "{vectors:?} {numbers:?}"
    );
}

fn closed_forms_are_total<T: Real>() {
    let mut any = Source { rng: Rng::new(8), rarity: 5 };
    let mut answered = 0;
    for _ in 0..20_000 {
        let [from, to, velocity, acceleration] =
            [30.0, 30.0, 5.0, 2.0].map(|usual| any.vector::<T>(usual));
        let [speed, gravity, angle] = [30.0, 10.0, 0.8].map(|usual| any.number::<T>(usual));
        let throw = Throw::new(from, to, gravity);
        let lead = throw.leading(velocity).with_acceleration(acceleration);
        let launches = [
            throw.at_speed(speed, Loft::Low),
            throw.at_speed(speed, Loft::High),
            throw.at_elevation(angle),
            throw.least_speed(),
            throw.in_time(speed),
            throw.over_apex(speed),
            throw.at_ground_speed(speed),
            lead.at_speed(speed, Loft::Low),
            lead.at_speed(speed, Loft::High),
            lead.in_time(speed),
        ];
        for Launch { velocity, speed, elevation, time, .. } in
            launches.into_iter().flatten().chain(lead.all_at_speed(speed))
        {
            assert_finite(&[velocity, from, to], &[speed, elevation, time, gravity]);
            answered += 1;
        }
        for landing in [Landing::Height(angle), Landing::Slope(angle)] {
            if let Some(best) = best_range(speed, landing, gravity) {
                assert_finite(&[], &[best.elevation, best.range, best.time, speed, gravity, angle]);
            }
        }
        let walked = Path::new([to, velocity, acceleration]).ok().and_then(|path| {
            assert_finite(&[path.point_at(angle)], &[path.length()]);
            path.walk(gravity).starting_at(angle).intercept(from, speed)
        });
        for met in walked.into_iter().chain(intercept(from, speed, to, velocity)) {
            assert_finite(&[met.point, from, to, velocity], &[met.time, speed]);
        }
    }
    assert!(answered > 20_000);
}

fn flights_are_total<T: Real>() {
    let mut any = Source { rng: Rng::new(9), rarity: 8 };
    for _ in 0..20_000 {
        let mut round = Projectile::new([T::ZERO; 3], [T::ZERO; 3], T::ONE).unwrap();
        (round.position, round.velocity, round.mass) =
            (any.vector(1.0), any.vector(50.0), any.number(1.0));
        let before = round;
        let mut other = round;
        other.position = any.vector(1.0);
        let air = Ballistics::new().with_drag(QuadraticDrag::new(T::ONE, T::ONE).unwrap());
        let stepped = air
            .with_gravity(any.vector(10.0))
            .and_then(|air| air.with_wind(any.vector(10.0))?.step(&mut round, any.number(0.02)));
        assert!(stepped.is_err() || round.validate().is_ok());
        assert!(plane_impact(&before, &other).is_none_or(|landed| landed.validate().is_ok()));
    }
}

fn the_solver_is_total<T: Real>() {
    let mut any = Source { rng: Rng::new(10), rarity: 25 };
    let mut solved = 0;
    for case in 0..6000 {
        let air = QuadraticDrag::new(T::HALF, any.number(0.003))
            .and_then(|drag| Ballistics::new().with_drag(drag).with_gravity(any.vector(6.0)));
        let (Ok(air), Ok(gun)) = (air, Gun::new(any.vector::<T>(20.0), any.number(50.0))) else {
            continue;
        };
        let dt = any.number(0.02);
        let Ok(solver) = Solver::new(&air, dt) else { continue };
        let mut gun = gun
            .with_mass(any.number(1.0))
            .with_drag_scale(any.number(1.0))
            .with_radius(any.number(0.1))
            .with_muzzle_offset(any.vector(0.5))
            .with_velocity(any.vector(5.0), Inheritance::new(any.number(1.0)).unwrap_or_default())
            .with_elevation_limits(any.number(-2.0)..=any.number(2.0));
        if case % 3 == 0 {
            gun = gun.with_fixed_elevation(any.number(0.7));
        }
        assert!(
            gun.fire(any.vector(1.0), any.number(50.0))
                .iter()
                .all(|round| round.validate().is_ok())
        );

        let [position, velocity, acceleration] = [40.0, 5.0, 1.0].map(|usual| any.vector(usual));
        let function = |time: T| position + velocity * time.sqrt();
        let path = Path::new([position, velocity]);
        let target = match (case % 4, &path) {
            (0, _) => Target::following(&function),
            (1, Ok(path)) => path.walk(any.number(5.0)).starting_at(any.number(5.0)).into(),
            _ => Target::accelerating(position, velocity, acceleration),
        };
        let tolerance = any.number(0.05);
        let solver = solver
            .with_max_steps(20_000)
            .with_tolerance(tolerance)
            .with_max_time(any.number(100.0));
        let solver = solver
            .with_start_time(any.number(1.0))
            .with_preferred_loft(if any.rng.bool() { Loft::Low } else { Loft::High });
        if let Ok(shot) = solver.solve_in(&EmptyWorld, &gun, target.with_radius(any.number(1.0))) {
            assert_finite(
                &[shot.direction, shot.point, shot.impact_velocity],
                &[shot.elevation, shot.muzzle_speed, shot.time, shot.miss],
            );
            assert!(shot.body.validate().is_ok() && shot.miss <= tolerance, "case {case}");
            if shot.body.position.amax() < T::of(1e3)
                && shot.point.amax() < T::of(1e3)
                && shot.body.velocity.amax() < T::of(1e3)
            {
                assert!(
                    miss(&air, &shot, dt, shot.point) <= tolerance.as_f64() + 1e-3,
                    "case {case}"
                );
            }
            solved += 1;
        }
    }
    assert!(solved > 1000, "only {solved} were solved");
}

#[test]
fn closed_forms_give_finite_answers_or_none() {
    closed_forms_are_total::<f32>();
    closed_forms_are_total::<f64>();
}

#[test]
fn flights_stay_finite_or_are_refused() {
    flights_are_total::<f32>();
    flights_are_total::<f64>();
}

#[test]
fn the_solver_gives_a_true_shot_or_a_reason() {
    the_solver_is_total::<f32>();
    the_solver_is_total::<f64>();
}
