//! Long beams, thin things, walls, and what they cost.

use crate::{DT, OnlyCast, sweep};
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::math::{Rng, Vector3, asin, atan2, sin_cos};
use springald_ballistics::melee::{MeleeBlade, Swing};
use springald_ballistics::physics::world::{
    Cast, EmptyWorld, Hit, Mesh, RigidMotion, Shape, ShapePose, StaticWorld, Surface, World,
};
use springald_ballistics::round::Impact;
use springald_stage::Setting;

fn heading(angle: f64, length: f64) -> [f64; 3] {
    let (sin, cos) = sin_cos(angle);
    [length * cos, length * sin, 0.0]
}

/// From the origin along X, turning toward Y.
fn beam(length: f32, turn: f32) -> MeleeBlade<3> {
    let motion = RigidMotion::turn_about([0.0; 3], [0.0, 0.0, turn]);
    MeleeBlade::new([0.0; 3], [length, 0.0, 0.0], 0.0).moving_by(motion, DT)
}

fn level<const D: usize>(shapes: impl IntoIterator<Item = Shape<D>>) -> StaticWorld<D> {
    let mut world = StaticWorld::new();
    for shape in shapes {
        world.insert(shape).unwrap();
    }
    world
}

fn a_turning_beam_skips_no_distant_target<const D: usize>()
where
    StaticWorld<D>: World<D>,
{
    for (case, setting) in Setting::<D>::many(3, 20).enumerate() {
        let setting = Setting { size: 1.0, ..setting };
        let ticks = setting.ticks(0.5);
        let step = 2.0 * f64::from(setting.dt);
        let radius = [0.5, 0.01, 0.0][case % 3];
        // Some lie just where one tick ends and the next begins.
        let rng = &mut Rng::new(case as u64);
        let mut angles: Vec<_> = (0..40).map(|_| rng.between(0.01, 0.99)).collect();
        angles.extend((1..10).map(|tick| f64::from(tick) * step));
        let places = angles.iter().map(|&angle| setting.point(heading(angle, 400.0)));
        let targets: Vec<_> = places
            .clone()
            .zip(0..)
            .map(|(at, entity)| Hitbox::sphere(entity, at, radius))
            .collect();
        let posts = level(places.map(|at| Shape::sphere(at, 0.001)));

        for (world, targets) in [(&level([]), &targets[..]), (&posts, &[])] {
            let hilt = setting.point([0.0; 3]);
            let tip = |tick: u32| setting.point(heading(f64::from(tick) * step, 1000.0));
            let mut swing = Swing::new();
            let mut impacts = Vec::new();
            let mut struck = 0;
            for tick in 0..ticks {
                let blade = MeleeBlade::new(hilt, tip(tick), 0.0).moving_to(
                    hilt,
                    tip(tick + 1),
                    setting.dt,
                );
                swing.sweep(&blade, world, targets, &mut impacts).unwrap();
                for impact in &impacts {
                    let (index, radius) = match impact.object() {
                        Some(post) => (post.index() as usize, 0.001),
                        None => (impact.entity().unwrap() as usize, f64::from(radius)),
                    };
                    let angle = (f64::from(tick) + f64::from(impact.fraction)) * step;
                    let error = 400.0 * (angles[index] - asin(radius / 400.0) - angle);
                    let tolerance = 1e-4 + 6.0 * setting.rounding(1000.0);
                    assert!(error.abs() < tolerance, "{case}: {error}");
                    assert!((impact.velocity.norm() - 800.0).abs() < 0.2, "{case}: {impact:?}");
                }
                struck += impacts.len();
            }
            assert_eq!(struck, angles.len(), "{case}");
        }
    }
}

#[test]
fn a_turning_beam_skips_no_distant_target_in_the_plane() {
    a_turning_beam_skips_no_distant_target::<2>();
}

#[test]
fn a_turning_beam_skips_no_distant_target_in_space() {
    a_turning_beam_skips_no_distant_target::<3>();
}

#[test]
fn a_segment_meets_a_sliver_of_mesh_at_any_range_for_few_casts() {
    for range in [0.05, 1.0, 30.0, 900.0] {
        let y = 0.02 * range;
        let corners = [[range, y, -1.0], [range, y, 1.0], [range, y + 1e-3, 0.0]];
        let world = level([Mesh::new(corners, [[0, 1, 2]]).unwrap().into()]);
        let (impacts, casts) = OnlyCast::cost(&world, &beam(1000.0, 0.03));
        let error = (0.03 * impacts[0].fraction - atan2(y, range)) * range;
        assert!(error.abs() < 1e-4 + 4e-7 * range, "{range}: {error}");
        assert!((impacts[0].point - Vector3::new(range, y, 0.0)).norm() < 2e-3, "{impacts:?}");
        // Near the hilt, cutting the tick alone would take 150,000.
        assert!(casts < 300, "{range}: {casts}");
    }
}

#[test]
fn a_beam_that_comes_round_a_corner_strikes_the_sliver_of_a_target_that_shows() {
    let world = level([Shape::cuboid([10.0, -4.9, 0.0], [0.1, 5.0, 5.0])]);
    let corner = atan2(0.1_f32, 9.9);
    for showing in [0.4, 0.01, -0.01] {
        let (sin, cos) = sin_cos(corner + (showing - 0.25) / 400.0);
        let head = Hitbox::sphere(1, [400.0 * cos, 400.0 * sin, 0.0], 0.25);
        let impacts = sweep(&beam(1000.0, 0.03), &world, &[head]);
        assert!(impacts[0].object().is_some() && impacts[0].point == Vector3::new(9.9, 0.0, 0.0));
        assert_eq!(impacts.len(), if showing > 0.0 { 2 } else { 1 });
        assert!(impacts[1..].iter().all(|it| (0.03 * it.fraction - corner).abs() < 5e-6));
    }
}

#[test]
fn a_door_that_slides_open_lets_a_still_beam_through() {
    let mut world = level([Shape::cuboid([20.0, 0.0], [0.1, 5.0])]);
    let door = world.insert(Shape::segment([5.0, -0.3], [5.0, 2.0])).unwrap();
    world.move_to(door, ShapePose::at([0.0, 1.0]), DT).unwrap();
    let guards = [Hitbox::sphere(1, [9.0, 0.0], 0.5), Hitbox::sphere(2, [25.0, 0.0], 0.5)];
    let impacts = sweep(&MeleeBlade::new([0.0; 2], [99.0, 0.0], 0.0), &world, &guards);
    let mut places: Vec<_> = impacts.iter().map(|it| (it.point.x, it.fraction)).collect();
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(places.len(), 3);
    for (found, expected) in places.into_iter().zip([(5.0, 0.0), (8.5, 0.3), (19.9, 0.3)]) {
        assert!((found.0 - expected.0).abs() + (found.1 - expected.1).abs() < 1e-4, "{found:?}");
    }
}

#[test]
fn nothing_is_struck_through_a_wall_by_a_thick_blade_or_from_within_it() {
    let guard = [Hitbox::sphere(1, [0.6, 0.41], 0.2)];
    let thrust = |y| {
        MeleeBlade::new([-2.0, y], [-1.0, y], 0.3).moving_by(RigidMotion::shift_by([2.0, 0.0]), DT)
    };
    assert_eq!(sweep(&thrust(0.1), &EmptyWorld, &guard).len(), 1);
    for wall in [Shape::segment([-5.0, 0.2], [5.0, 0.2]), Shape::cuboid([0.0, 0.1], [5.0, 0.1])] {
        let impacts = sweep(&thrust(0.1), &level([wall]), &guard);
        assert!(impacts.len() == 1 && impacts[0].object().is_some(), "{impacts:?}");
    }
}

#[test]
fn walls_behind_the_first_cost_nothing() {
    let wall = |at: u16| Shape::cuboid([10.0 + 5.0 * f32::from(at), 0.0, 0.0], [0.1, 50.0, 5.0]);
    let [one, many] = [1, 190].map(|count| {
        let (impacts, casts) = OnlyCast::cost(&level((0..count).map(wall)), &beam(1000.0, 0.03));
        assert_eq!(impacts.len(), 1);
        casts
    });
    assert!(many == one && one < 40, "{one}, {many}");
}

#[test]
fn a_blade_that_skims_a_floor_misses_it_and_strikes_what_stands_there() {
    for (length, turn, clearance, most) in
        [(1.0, 0.3, 0.02, 60), (1.0, 0.3, 5e-4, 1000), (1000.0, 0.03, 0.1, 600)]
    {
        let floor = Shape::cuboid([0.0, 0.0, -1.0 - clearance], [2e3, 2e3, 1.0]);
        let post = Shape::cuboid([0.9 * length, 0.8 * length * turn, 0.0], [0.01, 0.01, 1.0]);
        let (impacts, casts) = OnlyCast::cost(&level([floor, post]), &beam(length, turn));
        assert!(matches!(impacts[..], [it] if it.object().unwrap().index() == 1), "{impacts:?}");
        assert!(casts < most, "{length}, {clearance}: {casts}");
    }
}

#[test]
fn the_work_of_a_very_near_miss_is_bounded() {
    let floor = level([Shape::cuboid([0.0, 0.0, -1.001], [2e3, 2e3, 1.0])]);
    let (_, casts) = OnlyCast::cost(&floor, &beam(1000.0, 30.0));
    assert!(casts < 30_000, "{casts}");
}

/// Flat ground at y = 0, which takes no notice of filters.
struct Ground;

impl World<2> for Ground {
    fn cast(&self, cast: &Cast<2>) -> Option<Hit<2>> {
        let reach = cast.radius + cast.half_axis.y.abs();
        let [from, to] = [cast.start.y - reach, cast.end.y - reach];
        let fraction = from.max(0.0) / (from - to);
        (to <= 0.0 && to < from).then(|| Hit::new(cast, fraction, [0.0, 1.0], Surface::default()))
    }
}

#[test]
fn a_world_that_ignores_filters_is_struck_once() {
    let chop = RigidMotion::turn_by_angle([0.0, 0.5], -1.0);
    let axe = MeleeBlade::new([0.0, 0.5], [1.0, 0.5], 0.0).moving_by(chop, DT);
    let moles = [Hitbox::sphere(1, [0.7, 0.2], 0.05), Hitbox::sphere(2, [0.7, -0.1], 0.05)];
    let impacts = sweep(&axe, &Ground, &moles);
    assert_eq!(impacts.iter().map(Impact::entity).collect::<Vec<_>>(), [Some(1), None]);
    assert!((impacts[1].fraction - asin(0.5_f32)).abs() < 2e-4, "{impacts:?}");
}
