//! NaN, infinities, zeros and huge values give no panic, no hang and no NaN.

use springald_ballistics::math::{InvalidValue, Real, Rng, SVector};
use springald_ballistics::physics::dynamics::{Pipeline, Projectile, UniformGravity};
use springald_ballistics::plane::{self, Bullet, CastHit, Grid, SegmentHit, Step};
use springald_ballistics::splash::{inverse_square, linear, splash};
use springald_ballistics::terrain::{
    Ground, Shell, Terrain, TerrainImpact, TerrainStepper, TrajectoryRunner,
};
use springald_ballistics::weapon::{Emitter, Inheritance, OnTargetDeath, spread, spread_cone};

pub(crate) fn number<T: Real>(rng: &mut Rng) -> T {
    let tiny = T::MIN_POSITIVE;
    let extreme = [
        T::ZERO,
        tiny * T::EPSILON,
        tiny.sqrt(),
        T::of(1e9),
        T::MAX.sqrt(),
        T::MAX,
        T::INFINITY,
        T::of(f64::NAN),
    ];
    let size =
        extreme.get(rng.int(0, 20) as usize).copied().unwrap_or(T::of(rng.int(0, 12) as f64 / 4.0));
    if rng.int(0, 3) == 0 { -size } else { size }
}

pub(crate) fn vector<T: Real, const D: usize>(rng: &mut Rng) -> SVector<T, D> {
    SVector::from_fn(|_, _| number(rng))
}

#[track_caller]
pub(crate) fn assert_finite<'a, T: Real>(numbers: impl IntoIterator<Item = &'a T>) {
    numbers.into_iter().for_each(|number| assert!(number.is_finite(), "{number}"));
}

fn pure_functions<T: Real>() {
    let rng = &mut Rng::new(1);
    for _ in 0..20_000 {
        let [a, b, c]: [SVector<T, 2>; 3] = [(); 3].map(|()| vector(rng));
        let [x, y]: [T; 2] = [(); 2].map(|()| number(rng));
        let cast = |from: SVector<T, 2>, to: SVector<T, 2>| {
            assert_finite(from.iter().chain(&to));
            plane::first_hit([
                (0, Some(SegmentHit::new(y, c, c))),
                (1, plane::raycast_sphere(from, to, c, y)),
            ])
        };
        let beam = plane::hitscan(a, b, x, cast).map_or(Step::Expired, Step::Struck);
        let bullet = Bullet::new(a, b, 1);
        for outcome in
            [beam, plane::step(bullet, x, cast), plane::step_with_gravity(bullet, y, x, cast)]
        {
            match outcome {
                Step::Flew(moved) => assert_finite(moved.position.iter().chain(&moved.velocity)),
                Step::Struck(hit) => {
                    assert_finite(hit.segment_hit().point.iter().chain(&hit.1.normal))
                }
                Step::Expired => {}
            }
        }

        assert_finite(&spread(a, x, rng));
        assert_finite(&spread_cone(vector(rng), x, rng));
        assert_finite(&Inheritance::new(x).unwrap_or_default().launch_velocity(a, y, b));
        assert_ne!(OnTargetDeath::Reacquire.target(0, a, [(1, b), (2, c)]), Some(0));
        for emitter in [Emitter::fan(2, x), Emitter::spiral(2, x)].into_iter().flatten() {
            emitter.velocities(a, y, u32::MAX).for_each(|velocity| assert_finite(&velocity));
            assert!(
                emitter.directions(a, 7).all(|unit| (unit.norm() - T::ONE).abs() < T::of(1e-6))
            );
        }

        assert_finite(&[linear(x)(y), inverse_square(x)(y)]);
        let curve = |share: T| {
            assert!(T::ZERO <= share && share <= T::ONE);
            y / share
        };
        splash(a, x, curve, &Grid::from_points(y, [(a, ()), (b, ()), (c, ())]))
            .for_each(|(_, value)| assert_finite([&value]));
    }
}

#[test]
fn the_step_weapons_and_splash_are_total() {
    pure_functions::<f32>();
    pure_functions::<f64>();
}

fn flight<T: Real>(
    ground: impl Ground<T>,
    rng: &mut Rng,
) -> Result<Option<TerrainImpact<T>>, InvalidValue> {
    let mut stepper = TerrainStepper::default().with_max_steps(3)?;
    for setter in
        [TerrainStepper::with_dt, TerrainStepper::with_radius, TerrainStepper::with_max_sweep]
    {
        stepper = setter(stepper, number(rng)).unwrap_or(stepper);
    }
    let terrain = match (Terrain::new(ground), rng.int(0, 3)) {
        (terrain, 0) => terrain.with_range(vector(rng), vector(rng))?,
        (terrain, 1) => terrain.with_detail(number(rng))?.with_peak(number(rng))?,
        (terrain, _) => terrain,
    };
    let shot = Shell::new(Projectile::new(vector(rng), vector(rng), T::ONE)?);
    let shot = shot
        .with_origin(vector(rng))
        .and_then(|shot| shot.with_start_time(number(rng)))
        .unwrap_or(shot);
    let pipeline = Pipeline::new().with(UniformGravity::new(vector(rng))?);
    let preview = TrajectoryRunner::new(stepper).preview(shot, &pipeline, &terrain, T::MAX, 3)?;
    assert_finite(preview.points.iter().flatten());
    Ok(preview.impact)
}

fn flights<T: Real>() {
    let rng = &mut Rng::new(2);
    let mut ended = 0;
    for _ in 0..5000 {
        let [near, far, slope]: [T; 3] = [(); 3].map(|()| number(rng));
        let impacts = [
            flight(|x: T, z: T| if x < T::ONE { near } else { far + slope * z }, rng),
            #[cfg(feature = "world-3d")]
            {
                use springald_ballistics::physics::world::Heightfield;
                let heights = [near, far, slope, near].map(T::as_f32);
                Heightfield::new(2, heights, [number(rng), 2.0])
                    .map_or(Ok(None), |field| flight(field, rng))
            },
        ];
        for impact in impacts.into_iter().flatten().flatten() {
            assert_finite(impact.position.iter().chain(&impact.velocity).chain(&impact.normal));
            assert_finite(&[impact.speed, impact.time, impact.distance]);
            ended += 1;
        }
    }
    assert!(ended > 1000, "{ended}");
}

#[test]
fn terrain_flight_is_total() {
    flights::<f32>();
    flights::<f64>();
}
