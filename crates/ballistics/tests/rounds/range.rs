//! The firing range: what most tests set up.

use springald_ballistics::math::Real;
use springald_ballistics::physics::dynamics::{ForceModel, Pipeline, Projectile, UniformGravity};
use springald_ballistics::physics::world::{Object, StaticWorld, World};
use springald_ballistics::round::{Impact, ImpactRule, Round, Scene, Status};

pub(crate) const DT: f32 = 1.0 / 60.0;

pub(crate) const WEIGHTLESS: &Pipeline<()> = &Pipeline::new();

/// 10 m/s² toward −Y.
pub(crate) fn gravity<T: Real, const D: usize>() -> Pipeline<UniformGravity<T, D>> {
    let down: [T; D] = core::array::from_fn(|axis| T::of(if axis == 1 { -10.0 } else { 0.0 }));
    Pipeline::from_forces(UniformGravity::new(down).unwrap())
}

pub(crate) fn world_of<const D: usize>(
    objects: impl IntoIterator<Item: Into<Object<D>>>,
) -> StaticWorld<D> {
    let mut world = StaticWorld::new();
    for object in objects {
        world.insert(object).unwrap();
    }
    world
}

/// Steps a round until it ends or `ticks` have passed, and gives every impact.
pub(crate) fn fly<T: Real, const D: usize, U, F, W, R>(
    round: &mut Round<T, D, U>,
    scene: &Scene<'_, T, D, F, W, R>,
    ticks: u32,
) -> (Status, Vec<Impact<T, D>>)
where
    F: ForceModel<Projectile<T, D>>,
    W: World<D>,
    R: ImpactRule<T, D, U>,
{
    let mut all = Vec::new();
    let mut impacts = Vec::new();
    let mut status = Status::Flying;
    for _ in 0..ticks {
        status = round.step(scene, T::ZERO, T::of(1.0 / 60.0), &mut impacts).unwrap();
        all.append(&mut impacts);
        if status != Status::Flying {
            break;
        }
    }
    (status, all)
}

#[track_caller]
pub(crate) fn assert_near(got: f32, expected: f32, tolerance: f32) {
    assert!((got - expected).abs() <= tolerance, "{got} is not {expected} ± {tolerance}");
}
