//! A sweep along a surface that it touches is not stopped by that surface, and nothing creeps through.

use springald_physics::math::{SVector, Vector2, sin_cos};
use springald_physics::world::{Cast, Mesh, Shape, StaticWorld, World};
use springald_stage::{Block, Level, Setting};

/// A floor at y = 0, of tiles 4 square, from −4 to 12 in x and −4 to 4 in z.
fn tiles<const D: usize>() -> Vec<Block> {
    let rows: &[f64] = if D == 2 { &[0.0] } else { &[-4.0, 0.0] };
    let row = |z| [-4.0, 0.0, 4.0, 8.0].map(|x| Block::new([x, -1.0, z], [x + 4.0, 0.0, z + 4.0]));
    rows.iter().copied().flat_map(row).collect()
}

/// The controller that everyone writes first: at each hit, move out and slide the rest.
fn collide_and_slide<const D: usize>(world: &dyn World<D>, mut cast: Cast<D>) -> SVector<f32, D> {
    for _ in 0..4 {
        let Some(hit) = world.cast(&cast) else { return cast.end };
        let rest = (cast.end - cast.start) * (1.0 - hit.fraction);
        cast.start = hit.center + hit.normal * hit.depth;
        cast.end = cast.start + (rest - hit.normal * rest.dot(&hit.normal));
    }
    cast.start
}

#[test]
fn a_capsule_walks_up_every_slope() {
    for degrees in 1..=40_u8 {
        let angle = f32::from(degrees).to_radians();
        let (sin, cos) = sin_cos(angle);
        let mut world = StaticWorld::new();
        world.insert(Shape::rectangle([sin, -cos], [100.0, 1.0], angle)).unwrap();
        let step = Vector2::new(5.0, -1.0) / 60.0;
        let mut center = Vector2::new(0.0, 0.5 + 0.4 / cos);
        for tick in 0..300 {
            let next =
                collide_and_slide(&world, Cast::capsule(center, center + step, 0.4, [0.0, 0.5]));
            let advance = (next - center).dot(&Vector2::new(cos, sin));
            assert!((advance - (5.0 * cos - sin) / 60.0).abs() < 1e-4, "{degrees}°, tick {tick}");
            center = next;
        }
    }
}

#[test]
fn a_capsule_that_has_landed_sweeps_over_a_seam() {
    let corners = [[0.0, 0.0, 0.0], [8.0, 0.0, 0.0], [8.0, 0.0, 8.0], [0.0, 0.0, 8.0]];
    let mut world = StaticWorld::new();
    world.insert(Mesh::new(corners, [[0, 2, 1], [0, 3, 2]]).unwrap()).unwrap();
    let sweep = |from, to| world.sweep_capsule(from, to, 0.35, [0.0, 0.55, 0.0]);
    let landed: [f32; 3] = sweep([1.0, 3.0, 4.0], [1.0, 0.0, 4.0]).unwrap().center.into();
    assert_eq!(sweep(landed, [7.0, landed[1], 4.0]), None);
}

/// A sphere or a leaning capsule, above the floor.
fn mover<const D: usize>(setting: &mut Setting<D>) -> Cast<D> {
    let radius = setting.rng.between(0.1, 0.5);
    let is_sphere = setting.rng.unit::<f64>() < 0.3;
    let axis = if is_sphere { [0.0; 3] } else { [setting.rng.between(-0.3, 0.3), 0.5, 0.0] };
    let start = setting.point([-2.0, 2.0, if D == 2 { 0.0 } else { -1.0 }]);
    let end = start + setting.vector([0.0, -2.0, 0.0]);
    Cast::capsule(start, end, setting.length(radius), setting.vector(axis))
}

/// How far a mover centred on `center` is above the floor, in the scene's units.
fn height<const D: usize>(setting: &Setting<D>, mover: &Cast<D>, center: SVector<f32, D>) -> f64 {
    let reach =
        setting.local_vector(mover.half_axis).y.abs() + f64::from(mover.radius) / setting.size;
    setting.local_point(center).y - reach
}

fn slides_over_tiles<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    for mut setting in Setting::<D>::many(4, 240) {
        let world = setting.level(&tiles::<D>());
        let mut cast = mover(&mut setting);
        let landed = world.cast(&cast).unwrap().center;
        let drift = if D == 2 { 0.0 } else { 0.3 };

        cast.start = landed;
        cast.end = landed + setting.vector([12.0, 0.0, 12.0 * drift]);
        assert_eq!(world.cast(&cast), None, "{setting:?}");
        assert!(!world.is_blocked(&cast));

        let step = setting.vector([5.0, -1.0, 5.0 * drift]) * setting.dt;
        let rounding = setting.rounding(16.0);
        for tick in 0..setting.ticks(2.0) {
            cast.end = cast.start + step;
            let next = collide_and_slide(&world, cast);
            let advance = setting.local_vector(next - cast.start).x / f64::from(setting.dt);
            assert!(advance > 2.5, "{advance} on tick {tick} of {setting:?}");
            assert!(height(&setting, &cast, next) > -8.0 * rounding - 2e-5, "{setting:?}");
            cast.start = next;
        }
    }
}

#[test]
fn a_mover_that_has_landed_slides_over_any_floor() {
    slides_over_tiles::<2>();
    slides_over_tiles::<3>();
}

/// Shuffles to and fro, always a little downward, and stays put when it is stopped.
fn never_creeps<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    for mut setting in Setting::<D>::many(5, 60) {
        let world = setting.level(&tiles::<D>());
        let mut cast = mover(&mut setting);
        let landed = world.cast(&cast).unwrap().center;
        let rounding = setting.rounding(4.0);
        for depth in [0.0, 0.003, 0.02] {
            cast.start = landed + setting.vector([0.0, -depth, 0.0]);
            for step in 0..1000 {
                let across = if setting.local_point(cast.start).x < -2.0 { 0.1 } else { -0.1 };
                let sink = setting.rng.between(0.0, 4.0 * rounding + 1e-5);
                cast.end = cast.start + setting.vector([across, -sink, 0.0]);
                if world.cast(&cast).is_none() {
                    cast.start = cast.end;
                }
                let sunk = -height(&setting, &cast, cast.start);
                assert!(
                    sunk < 2.0 * depth + 12.0 * rounding + 3e-5,
                    "{sunk}, step {step} of {setting:?}"
                );
            }
        }
    }
}

#[test]
fn no_number_of_shallow_sweeps_sinks_through() {
    never_creeps::<2>();
    never_creeps::<3>();
}

#[test]
fn a_mover_in_overlap_slides_along_a_slope() {
    for mut setting in Setting::<3>::many(6, 240).filter(|setting| setting.origin.norm() < 1.0) {
        setting.grouping = springald_stage::Grouping::Solids;
        let world = setting.level(&[Block::new([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])]);
        let height = setting.rng.between(0.45, 0.49);
        let [start, end] = [0.0, 0.1].map(|x| setting.point([x, height, 0.0]));
        assert_eq!(world.sweep_sphere(start, end, setting.length(0.5)), None, "{setting:?}");
    }
}

#[test]
fn a_low_kerb_and_a_short_drop_still_stop_a_sweep() {
    for setting in Setting::<3>::many(7, 60) {
        let rounding = setting.rounding(16.0);
        let kerb = 10.0 * rounding + 1e-4;
        let mut blocks = tiles::<3>();
        blocks.push(Block::new([5.0, -1.0, -4.0], [6.0, kerb, 4.0]));
        let world = setting.level(&blocks);
        let sweep = |from, to| {
            world.sweep_sphere(setting.point(from), setting.point(to), setting.length(0.4))
        };

        let hit = sweep([1.0, 0.4, 1.0], [9.0, 0.4, 1.0]).expect("the kerb");
        assert!((setting.local_point(hit.point).x - 5.0).abs() < 4.0 * rounding, "{setting:?}");
        let drop = 3.0 * rounding;
        assert!(sweep([1.0, 0.4 + drop, 1.0], [1.0, 0.4 - drop, 1.0]).is_some(), "{setting:?}");
    }
}

#[test]
fn a_ball_slides_over_a_row_of_turned_hulls() {
    for setting in Setting::<3>::many(8, 60) {
        let mut world = StaticWorld::new();
        for Block { min, max, .. } in tiles::<3>() {
            let corner = |at: usize| [0, 1, 2].map(|axis| [min, max][at >> axis & 1][axis]);
            world.insert(Shape::convex_hull((0..8).map(|at| setting.point(corner(at))))).unwrap();
        }
        let radius = setting.length(0.3);
        let above = setting.point([-2.0, 2.0, -1.0]);
        let landed =
            world.sweep_sphere(above, setting.point([-2.0, 0.0, -1.0]), radius).unwrap().center;
        let end = landed + setting.vector([12.0, 0.0, 3.0]);
        assert_eq!(world.sweep_sphere(landed, end, radius), None, "{setting:?}");
    }
}
