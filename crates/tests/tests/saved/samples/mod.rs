//! A small value of every saved type. Between them they have every variant, and no field at its default throughout.

mod bodies;
mod corpses;
mod diggings;
mod door;
mod machines;
mod orbits;
mod particles;
mod rounds;
mod strays;
mod terrain;
mod walkers;
mod worlds;

pub(crate) use {
    bodies::*, corpses::*, diggings::*, door::*, machines::*, orbits::*, particles::*, rounds::*,
    strays::*, terrain::*, walkers::*, worlds::*,
};

use serde::{Serialize, de::DeserializeOwned};
use springald::math::SVector;

pub(crate) trait Sample: Serialize + DeserializeOwned {
    /// The state that is saved.
    fn new() -> Self;

    /// Checks that this is that state, and that it goes on as it should. Later releases may correct
    /// their arithmetic, so whatever is stepped here is held to physics, not to bits.
    fn verify(self);

    /// Uses it, whatever valid values it holds.
    fn run(&mut self);
}

/// Calls a macro with each set of fixtures: its folder, how many times the quick and the long tests damage a sample, and
/// each sample's name, which is that of its files, and type.
macro_rules! each_sample {
    ($with:ident) => {
        $with! {
            "version-1", damaged 400 or 5000 times {
                math: Math,
                bodies: Bodies,
                verbs: Verbs,
                world_2d: Plane,
                world_3d: Space,
                shapes: Shapes,
                swarm_2d: Volley<2>,
                swarm_3d: Volley<3>,
                history_2d: Rewind<2>,
                history_3d: Rewind<3>,
                weapons: Weapons,
                terrain: Artillery,
                bouncing_sphere: Ball,
                sphere_pile: Pile,
                jointed_spheres: Rig,
                ragdolls: Crowd,
                cloth_sheet: Curtain,
                cloth_mesh: Patch,
                orbits: Sky,
            }
            "version-2", damaged 1000 or 20_000 times {
                bodies_2d: Bodies2,
                verbs_3d: Verbs3,
                diggings: Diggings,
                door: Door,
                machines: Machines,
                strays: Strays,
                walkers: Walkers,
                climbers: Climbers,
                corpses: Corpses,
                props: Props,
                plumb_line: Plumb,
            }
        }
    };
}
pub(crate) use each_sample;

/// A point of the plane, which in 3D stands a little off z = 0.
fn point<const D: usize>(x: f32, y: f32) -> SVector<f32, D> {
    SVector::from_fn(|axis, _| [x, y, 0.25][axis])
}

fn along_x<const D: usize>(length: f32) -> SVector<f32, D> {
    SVector::from_fn(|axis, _| if axis == 0 { length } else { 0.0 })
}

#[track_caller]
fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
