//! The SIMD form of the flight step has the pipeline's bits.

use springald_math::internal::lanes::{self, Kernel, Lanes, Packed, Simd, Vector};
use springald_physics::dynamics::{
    BoxedForce, DragLaw, Integrator, LinearDrag, Pipeline, Projectile, QuadraticDrag, SimdForces,
    StandardAtmosphere, UniformGravity,
};
use springald_physics::math::{Digest, Rng, Vector3, pow};

type Round = Projectile<f32, 3>;

#[derive(Clone, Copy)]
struct EightSteps(SimdForces<f32, 3>, [Round; 8], f32);

impl Kernel for EightSteps {
    type Output = [u64; 8];

    #[inline(always)]
    fn run<S: Simd>(self) -> [u64; 8] {
        let Self(simd, rounds, dt) = self;
        let (position, velocity) = simd.step(
            Vector::load(&[0, 1, 2].map(|axis| rounds.map(|round| round.position[axis]))),
            Vector::load(&[0, 1, 2].map(|axis| rounds.map(|round| round.velocity[axis]))),
            S::F32x8::load(&rounds.map(|round| round.mass)),
            S::F32x8::load(&rounds.map(|round| round.drag_scale)),
            S::F32x8::splat(dt),
        );
        let state = [position.to_arrays(), velocity.to_arrays()];
        std::array::from_fn(|lane| state.map(|axes| axes.map(|axis| axis[lane])).checksum())
    }
}

/// Often a zero of either sign.
fn vector(rng: &mut Rng) -> Vector3<f32> {
    Vector3::from_fn(|_, _| [0.0, -0.0, rng.between(-100.0, 100.0)][rng.int(0, 3).min(2) as usize])
}

fn size(rng: &mut Rng) -> f32 {
    pow(10.0, rng.between(-4.0, 2.0))
}

#[test]
fn lanes_match_the_pipeline_for_any_plain_forces_in_any_order() {
    let rng = &mut Rng::new(3);
    for case in 0..5000 {
        let mut forces: Vec<BoxedForce<Round>> = vec![
            Box::new(UniformGravity::new(vector(rng)).unwrap()),
            Box::new((UniformGravity::new(vector(rng)).unwrap(), UniformGravity::earth())),
            Box::new(QuadraticDrag::new(0.47, size(rng)).unwrap().with_wind(vector(rng)).unwrap()),
            Box::new(LinearDrag::new(size(rng)).unwrap().with_wind(vector(rng)).unwrap()),
        ];
        (0..4).for_each(|index| forces.swap(index, rng.int(0, 3) as usize));
        forces.retain(|_| rng.bool());
        let pipeline = Pipeline::from_forces(forces);
        let dt = size(rng) * 0.01;
        let rounds = [(); 8].map(|()| {
            let round = Projectile::new(vector(rng), vector(rng), size(rng)).unwrap();
            round.with_drag_scale(rng.int(0, 3) as f32 * 0.7).unwrap()
        });
        let wanted = rounds.map(|mut round| {
            pipeline.step(&mut round, 0.0, dt).unwrap();
            [round.position, round.velocity].checksum()
        });
        let steps = EightSteps(pipeline.simd_forces().unwrap(), rounds, dt);
        assert_eq!(
            [lanes::dispatch(steps), lanes::run_baseline(steps)],
            [wanted; 2],
            "case {case}"
        );
    }
}

#[test]
fn only_plain_pipelines_say_that_they_are() {
    let is_free = |simd: Option<SimdForces<f32, 3>>| simd.map(|simd| simd.is_force_free());
    let falling = Pipeline::new().with(UniformGravity::earth());
    let drag = QuadraticDrag::new(0.5, 0.1).unwrap();
    assert_eq!(is_free(Pipeline::new().simd_forces()), Some(true));
    assert_eq!(is_free(falling.simd_forces()), Some(false));
    assert_eq!(is_free(Pipeline::new().with(drag.clone()).simd_forces()), Some(false));
    assert_eq!(is_free(falling.with_integrator(Integrator::Rk4).simd_forces()), None);
    assert_eq!(is_free(falling.with([drag.clone(), drag.clone()]).simd_forces()), None);
    assert_eq!(
        is_free(falling.with(drag.clone().with_wind_field(|position, _| position)).simd_forces()),
        None
    );
    assert_eq!(
        is_free(falling.with(drag.with_atmosphere(StandardAtmosphere::earth())).simd_forces()),
        None
    );
    assert_eq!(
        is_free(falling.with(QuadraticDrag::from_law(DragLaw::g1(), 0.1).unwrap()).simd_forces()),
        None
    );
}
