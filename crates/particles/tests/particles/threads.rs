//! Steps on threads, against steps on one.

use crate::stage::*;
use crate::stairs::{humanoids, random_pose};
use springald_math::{Digest, Rng, rotation_about};
use springald_particles::Pusher;
use springald_particles::spheres::{PileOptions, SpherePile};
use springald_physics::world::{Shape, ShapePose};

/// Steps `$start` both ways down a staircase, past a pusher and a paddle that turns, until some of it sleeps.
macro_rules! assert_same_on_threads {
    ($start:expr, $threads:expr) => {{
        let mut world = staircase(V::zeros());
        let hub = v(0.0, 2.5, -1.0);
        let paddle = put(&mut world, Shape::cuboid([0.0; 3], [1.5, 0.3, 0.1]), hub);
        let pool = rayon::ThreadPoolBuilder::new().num_threads($threads).build().unwrap();
        let [mut alone, mut shared] = [$start.clone(), $start];
        let mut has_slept = false;
        for tick in 0..240 {
            let turned = rotation_about(V::y(), 0.02 * (tick + 1).min(90) as f32);
            world.end_tick();
            world.move_to(paddle, ShapePose::at(hub).with_rotation(turned), DT).unwrap();
            let place = |tick: u32| v(0.1 * tick as f32 - 4.0, 2.6, -2.0);
            let pushers = [Pusher::sphere(place(tick), place(tick + 1), 0.3)];
            let stats = alone.step_with(&world, &pushers, DT).unwrap();
            assert_eq!(pool.install(|| shared.par_step_with(&world, &pushers, DT)), Ok(stats));
            assert_eq!(alone.checksum(), shared.checksum(), "tick {tick}");
            has_slept |= stats.asleep > 0;
        }
        assert!(
            shared.par_step(&world, f32::NAN).is_err() && alone.checksum() == shared.checksum()
        );
        has_slept
    }};
}

const COUNTS_AND_THREADS: [(usize, usize); 5] = [(0, 2), (1, 2), (7, 1), (9, 3), (43, 2)];

#[test]
fn ragdolls_step_the_same_on_any_number_of_threads() {
    let rng = &mut Rng::new(1);
    let slept = COUNTS_AND_THREADS.map(|(count, threads)| {
        let mut set = humanoids();
        let mut spawn =
            |k: usize| set.spawn(random_pose(v(0.3 * k as f32, 3.8, -1.5), rng)).unwrap();
        let ids: Vec<_> = (0..=count).map(&mut spawn).collect();
        assert!(set.remove(ids[count / 2]));
        assert_same_on_threads!(set, threads)
    });
    assert!(slept.contains(&true));
}

#[test]
fn a_pile_steps_the_same_on_any_number_of_threads() {
    let rng = &mut Rng::new(1);
    let slept = COUNTS_AND_THREADS.map(|(count, threads)| {
        let mut pile = SpherePile::new(PileOptions::default()).unwrap();
        for _ in 0..count * count / 4 + count {
            let place = v(rng.between(-9.0, 9.0), rng.between(2.7, 4.0), rng.between(-4.0, 1.0));
            pile.push(place, [0.0; 3]).unwrap();
        }
        assert_same_on_threads!(pile, threads)
    });
    assert!(slept.contains(&true));
}
