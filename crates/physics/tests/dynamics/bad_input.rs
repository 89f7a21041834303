//! NaN, infinities, zeros and huge values, fed to everything.

use crate::INTEGRATORS;
use springald_physics::dynamics::*;
use springald_physics::math::{Digest, InvalidValue, Real, Rng, Vector3};

/// Mostly ordinary, and now and then awkward.
fn number<T: Real>(rng: &mut Rng) -> T {
    let tiny = T::MIN_POSITIVE;
    let awkward = [
        T::of(f64::NAN),
        T::INFINITY,
        -T::INFINITY,
        T::MAX,
        -T::MAX,
        T::MAX.sqrt(),
        -T::ONE,
        tiny,
        tiny * T::EPSILON,
        T::ZERO,
    ];
    awkward
        .get(rng.int(0, 79) as usize)
        .copied()
        .unwrap_or_else(|| rng.between(T::of(0.02), T::ONE))
}

fn vector<T: Real>(rng: &mut Rng) -> Vector3<T> {
    Vector3::from_fn(|_, _| number(rng))
}

fn model<T: Real>(rng: &mut Rng) -> Result<BoxedForce<RigidBody3<T>>, InvalidValue> {
    let [a, b, c, d] = [(); 4].map(|()| number::<T>(rng));
    let [u, v] = [(); 2].map(|()| vector::<T>(rng));
    let finite_air = |air: Air<T>| {
        assert!(
            [air.density, air.pressure, air.temperature, air.speed_of_sound]
                .iter()
                .all(T::is_finite),
            "{air:?}"
        )
    };
    Ok(match rng.int(0, 9) {
        0 => Box::new((UniformGravity::new(u)?, UniformGravity::downward(a)?)),
        1 => Box::new(LinearDrag::new(a)?.with_wind(u)?),
        2 => {
            let air = ExponentialAtmosphere::new(Air::new(a, b)?, c)?;
            finite_air(air.air(u.y));
            Box::new(QuadraticDrag::new(d, a)?.with_atmosphere(air))
        }
        3 => {
            let air = StandardAtmosphere::earth()
                .with_temperature(a * T::of(400.0))?
                .with_pressure(b * T::of(1e8))?;
            let air = air.with_lapse_rate(c * T::of(0.01))?.with_humidity(d)?;
            finite_air(air.air(u.y));
            Box::new(
                QuadraticDrag::from_ballistic_coefficient(DragLaw::g7(), v.x)?.with_atmosphere(air),
            )
        }
        4 => {
            let law = DragLaw::by_mach(&[(a, b), (c, d)])?;
            assert!(law.coefficient(u.x).is_finite());
            Box::new(QuadraticDrag::from_law(law, u.y)?)
        }
        5 => {
            let curve = LiftCurve::stalling(a, b, c)?;
            assert!(curve.coefficient(u.x).is_finite());
            Box::new(
                LiftDrag::new(d, a, curve)?
                    .with_axes(u, v)?
                    .with_center_of_pressure(v)?
                    .with_induced_drag(b)?,
            )
        }
        6 => Box::new(Magnus::new(a)?.with_spin(u)?.with_lift_slope(b)?.with_lift_limit(c)?),
        7 => Box::new((Coriolis::earth(a, u)?, Coriolis::new(v)?)),
        8 => {
            let masses = PointMasses::new([
                Attractor::new(a, u)?.with_softening(b)?,
                Attractor::moving(c, move |time| v * time)?,
            ])?;
            assert!(masses.acceleration(vector(rng), d).iter().all(T::is_finite));
            assert!(masses.governing(vector(rng), d).is_none_or(|index| index < 2));
            Box::new(masses)
        }
        _ => {
            let system = PatchedConic::new(Attractor::new(a, u)?)
                .with(Attractor::new(b, v)?, c)?
                .with_orbiting_sources();
            assert!(system.acceleration(vector(rng), d).iter().all(T::is_finite));
            Box::new(system)
        }
    })
}

fn steps_are_total<T: Real>() {
    let rng = &mut Rng::new(4);
    let mut outcomes = [0, 0];
    for case in 0..30_000 {
        let (Ok(model), Ok(body)) = (model::<T>(rng), RigidBody3::new(number(rng), vector(rng)))
        else {
            continue;
        };
        let mut body =
            body.with_position(vector(rng)).with_velocity(vector(rng)).with_spin(vector(rng));
        let pipeline = Pipeline::from_forces(model).with_integrator(INTEGRATORS[case % 4]);
        let before = body.checksum();
        let stepped = pipeline.step(&mut body, number(rng), number(rng)).is_ok();
        assert!(
            if stepped { body.validate().is_ok() } else { body.checksum() == before },
            "case {case}"
        );
        outcomes[usize::from(stepped)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 2000), "{outcomes:?}");
}

#[test]
fn a_step_leaves_a_valid_body_or_fails_and_changes_nothing() {
    steps_are_total::<f32>();
    steps_are_total::<f64>();
}

#[test]
fn errors_name_the_value() {
    let mut shell = Projectile::new([0.0, 0.0], [1.0, 0.0], 1.0).unwrap();
    let broken =
        Pipeline::new().with(|_: &Projectile<f64, 2>, _| Wrench::from_force([f64::NAN, 0.0]));
    assert_eq!(broken.step(&mut shell, 0.0, 0.0).unwrap_err().name, "dt");
    assert_eq!(broken.step(&mut shell, f64::NAN, 0.1).unwrap_err().name, "time");
    assert_eq!(broken.step(&mut shell, 0.0, 0.1).unwrap_err().name, "force");
    shell.mass = 0.0;
    assert_eq!(broken.step(&mut shell, 0.0, 0.1).unwrap_err().name, "mass");
    assert_eq!(RigidBody2::new(1.0, -1.0).unwrap_err().name, "inertia");
    assert_eq!(Coriolis::earth(1.0, [0.0, 1.0, 0.0]).unwrap_err().name, "north");
    assert_eq!(
        PointMasses::new(std::iter::repeat(Attractor::new(1.0, [0.0; 2]).unwrap()))
            .unwrap_err()
            .name,
        "sources"
    );
}
