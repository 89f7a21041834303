//! Shells over hills, and bodies in orbit.

use super::arena::Arena;
use super::soak;
use springald::ballistics::terrain::{
    ImpactReason, Phase, Terrain, TerrainStepper, Trail, TrajectoryRunner,
};
use springald::prelude::*;

#[test]
#[ignore = "long"]
fn a_runner_fires_shell_after_shell_and_none_goes_underground() {
    let mut arena = Arena::space();
    let mut endings = [0; 2];
    let hills =
        Heightfield::from_fn([33; 2], [0.25; 2], |x, z| 0.5 * math::sin(2.0 * x) * math::cos(z));
    let hills = hills.unwrap().with_origin([-4.0, -2.0, -4.0]).unwrap();
    let forces =
        Pipeline::new().with(UniformGravity::earth()).with(QuadraticDrag::new(0.5, 0.01).unwrap());
    let runner = TrajectoryRunner::new(TerrainStepper::default());
    soak(&mut runner.with_trail(Trail::Capped(32)).unwrap(), |runner, tick| {
        arena.edit();
        if runner.phase() != Phase::InFlight {
            let shell = Projectile::new(arena.place() * 0.4, arena.vector(9.0), 1.0);
            runner.launch(shell.unwrap()).unwrap();
        }
        runner.advance(&forces, &Terrain::new(hills.clone()).with_world(&arena.world), 1).unwrap();
        let at = runner.trail().last().unwrap();
        assert!(
            hills.height_at(at.x, at.z).is_some_and(|ground| at.y > ground),
            "tick {tick}: {at}"
        );
        super::arena::assert_inside(tick, &[*at], &[Vector3::zeros()]);
        if let Some(impact) = runner.impact() {
            assert!(matches!(impact.reason, ImpactReason::Ground | ImpactReason::World));
            endings[usize::from(impact.reason == ImpactReason::Ground)] += 1;
        }
    });
    assert!(endings.iter().all(|&count| count > 300), "{endings:?}");
}

#[test]
#[ignore = "long"]
fn orbits_keep_their_energy_while_others_come_and_go() {
    let mut rng = Rng::new(4);
    let mut energies = Vec::new();
    soak(&mut OrbitBatch::new(1.0, []).unwrap(), |batch, tick| {
        if tick < 20 || rng.int(0, 9) == 0 {
            let state = OrbitState::new(
                [1.0, 0.0, 0.0],
                [0.0, rng.between(0.8, 1.2), rng.between(0.0, 0.3)],
            );
            batch.push(state).unwrap();
            energies.push(state.energy(1.0));
        }
        // The first ten stay to the end: over a hundred turns.
        if batch.len() > 21 {
            let index = rng.int(10, 21) as usize;
            batch.swap_remove(index).unwrap();
            energies.swap_remove(index);
        }
        batch.step(0.02).unwrap();
        let drifts =
            batch.states().zip(&energies).map(|(state, energy)| state.energy(1.0) - energy);
        drifts.for_each(|drift| assert!(drift.abs() < 1e-3, "tick {tick}: {drift}"));
    });
}
