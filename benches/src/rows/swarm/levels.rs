//! Plain rounds at the loop's best: one alone, over a grid of heights, and in a level of many meshes.

use super::usual::{Struck, UsualLoop};
use super::{Ours, SAME_HITS, VOLLEY, in_space, one_case, over, strike};
use crate::Setup;
use crate::meshes::{Level, glam};
use crate::rows::movers::{ParryWorld, Twin, our_world};
use parry3d::query::Ray;
use springald::math::{Aabb, Vector3};
use springald::physics::world::{Mesh, ShapePose};
use springald_examples::barrage::{self, Gunnery};
use std::collections::BTreeMap;
use std::error::Error;

pub(super) fn one_lob() -> Setup {
    const TICKS: usize = 200_000;
    let level = Level::terrain()?;
    let mut barrage = over(&level, Gunnery::LOBS, 1)?;
    barrage.shots = super::shots(&level, Gunnery::LOBS, VOLLEY);
    let ours = in_space(&level, barrage, 0)?;
    let mesh = level.trimesh()?;
    let mut usual = UsualLoop::from(&ours.barrage);
    let peer = move || {
        usual.lap(TICKS, |usual| usual.step::<true>(|start, motion| strike(&mesh, start, motion)))
    };
    one_case(level.name, ours.side(TICKS), Box::new(peer), SAME_HITS)
}

/// The greatest height near each square of a level.
struct Heights {
    corner: Vector3<f32>,
    columns: usize,
    greatest: Vec<f32>,
}

impl Heights {
    /// The side of a square, in metres.
    const CELL: f32 = 8.0;

    /// No lob goes further in a step.
    const STEP: f32 = 2.0;

    fn new(mesh: &Mesh, airspace: &Aabb<f32, 3>) -> Self {
        let area = airspace.grow([Self::STEP; 3]);
        let [columns, _, rows] = area.size().map(|side| (side / Self::CELL) as usize + 1).into();
        let mut heights =
            Self { corner: area.min, columns, greatest: vec![f32::MIN; columns * rows] };
        for corners in mesh.triangles() {
            let bounds = Aabb::from_points(corners.map(|index| mesh.vertices()[index as usize]));
            let near = bounds.grow([Self::STEP; 3]);
            let [first, last] = [near.min, near.max].map(|corner| heights.square(&corner));
            for row in first[1]..=last[1] {
                for height in &mut heights.greatest[row * columns..][first[0]..=last[0]] {
                    *height = height.max(bounds.max.y);
                }
            }
        }
        heights
    }

    #[inline(always)]
    fn square(&self, point: &Vector3<f32>) -> [usize; 2] {
        [0, 2].map(|axis| ((point[axis] - self.corner[axis]) / Self::CELL) as i32 as usize)
    }

    #[inline(always)]
    fn is_above(&self, start: &Vector3<f32>, motion: &Vector3<f32>) -> bool {
        let [column, row] = self.square(start);
        start.y + motion.y.min(0.0) > self.greatest[row * self.columns + column]
    }
}

pub(super) fn culled() -> Setup {
    const TICKS: usize = 600;
    let level = Level::terrain()?;
    let ours = in_space(&level, over(&level, Gunnery::LOBS, VOLLEY)?, 1200)?;
    let mesh = level.trimesh()?;
    let heights = Heights::new(&level.mesh, &ours.barrage.bounds);
    let mut usual = UsualLoop::from(&ours.barrage);
    let peer = move || {
        usual.lap(TICKS, |usual| {
            usual.step::<true>(|start, motion| {
                if heights.is_above(start, motion) { None } else { strike(&mesh, start, motion) }
            })
        })
    };
    one_case(level.name, ours.side(TICKS), Box::new(peer), SAME_HITS)
}

/// `level`, cut into squares. If they `are_posed`, each has a frame of its own, as the pieces of a kit do.
fn pieces(level: &Level, are_posed: bool) -> Result<Vec<(Twin, ShapePose<3>)>, Box<dyn Error>> {
    /// The side of a square, in metres.
    const SIDE: f32 = 7.35;
    let vertices = level.mesh.vertices();
    let mut squares = BTreeMap::<_, Vec<[u32; 3]>>::new();
    for corners in level.mesh.triangles() {
        let place = (vertices[corners[0] as usize] - level.mesh.bounds().min) / SIDE;
        squares.entry([place.x as i32, place.z as i32]).or_default().push(*corners);
    }
    let piece = |triangles: Vec<[u32; 3]>| {
        let origin = vertices[triangles[0][0] as usize] * f32::from(are_posed);
        let mesh = Mesh::new(vertices.iter().map(|vertex| vertex - origin), triangles)?;
        Ok((Twin::mesh(mesh)?, ShapePose::at(origin)))
    };
    squares.into_values().map(piece).collect()
}

pub(super) fn many_meshes(are_posed: bool) -> Setup {
    const TICKS: usize = 60;
    let level = Level::dungeon()?;
    let objects = pieces(&level, are_posed)?;
    let barrage = over(&level, Gunnery::POINT_BLANK, VOLLEY)?;
    let mut ours = Ours { barrage, forces: barrage::forces()?, world: our_world(&objects)?.0 };
    ours.run(30, false);
    let world = ParryWorld::new(&objects);
    let mut usual = UsualLoop::from(&ours.barrage);
    let peer = move || {
        usual.lap(TICKS, |usual| {
            usual.step::<true>(|start, motion| {
                world.cast(&Ray::new(glam(start), glam(motion))).map(|_| Struck::Wall)
            })
        })
    };
    one_case(&format!("{} meshes", objects.len()), ours.side(TICKS), Box::new(peer), SAME_HITS)
}
