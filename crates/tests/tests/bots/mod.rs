//! Bots walk, jump and crouch at random, and brute force judges every step.

mod bot;
mod oracle;

use bot::{Course, Tally};
use rayon::prelude::*;
use springald::physics::import;
use springald::physics::world::{Mesh, World};
use springald_examples::level;
use springald_stage::OnlyCast;
use std::path::Path;

fn generated_levels() -> Vec<Mesh> {
    let castle = level::castle().buildings;
    [level::plaza().geometry, level::dungeon().geometry, castle].map(|it| it.mesh().unwrap()).into()
}

/// Runs `steps` over each of `meshes`, in the world that `view` makes of it.
fn expect_no_fault(
    meshes: Vec<Mesh>,
    steps: usize,
    view: impl for<'a> Fn(&'a dyn World<3>) -> Box<dyn World<3> + 'a> + Sync,
) {
    let run = |(seed, mesh)| {
        let course = Course::new(mesh);
        let mut tally = Tally::new();
        let faults = course.run(&*view(&course.world), seed as u64, steps, &mut tally);
        println!("level {seed}: {tally:?}");
        assert!(faults.is_empty(), "level {seed}: {} faults, as {:?}", faults.len(), faults[0]);
        tally
    };
    let tallies: Vec<_> = meshes.into_par_iter().enumerate().map(run).collect();
    for deed in ["at a wall", "at a ceiling", "on stairs", "landings", "blocked"] {
        assert!(tallies.iter().any(|tally| tally.get(deed) > Some(&0)), "none was {deed}");
    }
}

#[test]
#[ignore = "long"]
fn no_bot_crosses_sinks_jitters_or_sticks() {
    expect_no_fault(generated_levels(), 500_000, |world| Box::new(world));
}

#[test]
#[ignore = "long"]
fn nor_does_one_in_a_world_that_has_only_cast() {
    expect_no_fault(generated_levels(), 500_000, |world| Box::new(OnlyCast(world)));
}

/// On Recast Navigation's meshes, if `SPRINGALD_DATA` names their folder.
#[test]
#[ignore = "long"]
fn nor_in_ten_million_steps() {
    let meshes = std::env::var_os("SPRINGALD_DATA").map_or_else(generated_levels, |folder| {
        let load = |file| import::load_mesh(Path::new(&folder).join(file)).unwrap();
        ["dungeon.obj", "nav_test.obj", "undulating.obj"].map(load).into()
    });
    expect_no_fault(meshes, 3_400_000, |world| Box::new(world));
}
