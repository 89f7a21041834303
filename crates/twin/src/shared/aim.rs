//! The aim solver.

use super::forces::Ballistics;
use super::slots::{Address, answer, next};
use super::world::World;
use super::{Outcome, Vector};
use crate::D;
use springald_ballistics::aim::{AimError, Gun, Loft, Shot, Solver, Target};
use springald_ballistics::round::Round;
use springald_ballistics::weapon::Inheritance;
use springald_physics::world::Layers;
use wasm_bindgen::prelude::*;

arguments! {
    Loft => if next() { Loft::High } else { Loft::Low };
    Target<'static, f32, D> => {
        let position: Vector = next();
        let target = match next::<[Option<Vector>; 2]>() {
            [velocity, Some(pull)] => Target::accelerating(position, velocity.unwrap_or_default(), pull),
            [Some(velocity), None] => Target::moving(position, velocity),
            [None, None] => Target::at(position),
        };
        with_next!(target, with_radius(f32))
    };
}

answers! {
    Round<f32, D> => |round| [
        round.body.position, round.body.velocity, round.body.mass, round.body.drag_scale,
        round.radius, round.layers,
    ];
    Shot<f32, D> => |shot| [
        shot.direction, shot.elevation, shot.muzzle_speed, shot.time, shot.point,
        shot.impact_velocity, shot.miss, shot.round(),
    ];
}

fn next_gun() -> Outcome<Gun<f32, D>> {
    let mut gun = Gun::new(next::<Vector>(), next())?;
    if let Some([least, most]) = next::<Option<[f32; 2]>>() {
        gun = gun.with_elevation_limits(least..=most);
    }
    if let Some((velocity, share)) = next::<Option<(Vector, f32)>>() {
        gun = gun.with_velocity(velocity, Inheritance::new(share)?);
    }
    Ok(with_next!(
        gun,
        with_up(Vector),
        with_fixed_elevation(f32),
        with_muzzle_offset(Vector),
        with_mass(f32),
        with_drag_scale(f32),
        with_radius(f32),
        with_layers(Layers)
    ))
}

#[wasm_bindgen]
pub fn fire() -> Outcome<Address> {
    Ok(answer(next_gun()?.fire(next::<Vector>(), next())?))
}

/// Answers with a number for the verdict, and then its details.
#[wasm_bindgen]
pub fn solve(forces: &Ballistics, world: &World) -> Outcome<Address> {
    let solver = with_next!(
        Solver::new(&forces.0, next())?,
        with_tolerance(f32),
        with_loft(Loft),
        with_preferred_loft(Loft),
        with_start_time(f32),
        with_max_time(f32),
        with_max_steps(u32)
    );
    let gun = next_gun()?;
    let target: Target<'_, f32, D> = next();
    let verdict =
        if next() { solver.solve_in(&world.0, &gun, target) } else { solver.solve(&gun, target) };
    Ok(match verdict {
        Ok(shot) => answer((0_u8, shot)),
        Err(AimError::Blocked(hit)) => answer((1_u8, hit)),
        Err(AimError::OutsideLimits { elevation, .. }) => answer((2_u8, elevation)),
        Err(AimError::TooClose) => answer(3_u8),
        Err(AimError::NotConverged) => answer(4_u8),
        Err(AimError::OutOfRange) => answer(5_u8),
        Err(error) => return Err(error.into()),
    })
}
