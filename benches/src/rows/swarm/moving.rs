//! Lobs over a terrain on which doors swing and lifts go up and down.

use super::usual::{Struck, UsualLoop};
use super::{Ours, ROUNDS, SAME_HITS, one_case, over};
use crate::meshes::{Level, glam};
use crate::rows::movers::{ParryWorld, Twin, our_world};
use crate::{Lap, Setup};
use parry3d::query::Ray;
use springald::math::{Rng, Vector3, cos, rotation_about};
use springald::physics::world::{Mesh, ShapePose};
use springald_examples::barrage::{self, DT, Gunnery, Surfaces};

const MOVERS: usize = 200;
const TICKS: usize = 60;

/// Where each is at the end of `tick`: the even ones are doors, and the odd ones lifts that rise by 8 m.
fn poses(homes: &[Vector3<f32>], tick: u32) -> Vec<ShapePose<3>> {
    let pose = |(number, home): (usize, &Vector3<f32>)| {
        let way = 0.5 - 0.5 * cos(tick as f32 * DT * (0.7 + 0.01 * number as f32));
        match number % 2 {
            0 => ShapePose::at(home).with_rotation(rotation_about(Vector3::y(), 1.6 * way)),
            _ => ShapePose::at(home + Vector3::y() * (8.0 * way)),
        }
    };
    homes.iter().enumerate().map(pose).collect()
}

pub(super) fn among_movers() -> Setup {
    let level = Level::terrain()?;
    let rng = &mut Rng::new(6);
    let ground = Surfaces::of(&level.mesh, |_| true);
    let homes: Vec<_> = (0..MOVERS).map(|_| ground.point(rng)).collect();
    let panel = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 3.0, 0.0], [0.0, 3.0, 0.0]];
    let shapes =
        [Twin::mesh(Mesh::new(panel, [[0, 1, 2], [0, 2, 3]])?)?, Twin::cuboid([1.5, 0.1, 1.5])];
    let mut objects = vec![(Twin::mesh(level.mesh.clone())?, ShapePose::default())];
    objects.extend(shapes.into_iter().cycle().zip(poses(&homes, 0)));

    let (world, ids) = our_world(&objects)?;
    let mut ours =
        Ours { barrage: over(&level, Gunnery::LOBS, ROUNDS)?, forces: barrage::forces()?, world };
    let our_homes = homes.clone();
    let run = move |ours: &mut Ours<3, _>, ticks: usize| {
        let tick = |_| {
            for (&id, pose) in ids[1..].iter().zip(poses(&our_homes, ours.barrage.tick + 1)) {
                ours.world.move_to(id, pose, DT).expect("the pose is valid");
            }
            let work = ours.run(1, false);
            ours.world.end_tick();
            work
        };
        (0..ticks).map(tick).sum::<f64>()
    };
    run(&mut ours, 1200);

    let mut world = ParryWorld::new(&objects);
    let mut usual = UsualLoop::from(&ours.barrage);
    let mut tick = ours.barrage.tick;
    let peer = move || {
        usual.lap(TICKS, |usual| {
            tick += 1;
            world.update(1, &poses(&homes, tick));
            usual.step::<true>(|start, motion| {
                world.cast(&Ray::new(glam(start), glam(motion))).map(|_| Struck::Wall)
            })
        })
    };
    let ours = move || Lap::time(TICKS * ROUNDS, || run(&mut ours, TICKS));
    one_case(level.name, Box::new(ours), Box::new(peer), SAME_HITS)
}
