//! Every wall that a round enters gives one impact, whatever the level's grouping and wherever ticks end.

use crate::range::{DT, WEIGHTLESS, assert_near, fly, gravity, world_of};
use springald_ballistics::math::{Digest, Rng, sin_cos};
use springald_ballistics::physics::world::{
    Heightfield, Material, Mesh, Object, Shape, StaticWorld, World,
};
use springald_ballistics::round::{Impact, OnImpact, Outcome, Round, Scene, Status};
use springald_ballistics::swarm::{Events, Swarm};
use springald_stage::{Block, Grouping, Level, Setting};
use std::f64::consts::PI;

const STEEL: Material = Material(100);
const RUBBER: Material = Material(101);
const SHEET: f32 = 0.03;

/// A round carries the joules that a metre of anything else takes.
fn rule<const D: usize>(impact: &Impact<f32, D>, resistance: &f32) -> OnImpact {
    match impact.material {
        STEEL => OnImpact::STOP,
        RUBBER => OnImpact::bounce(1.0, 0.0),
        _ => OnImpact::pierce(*resistance).with_sheet_thickness(SHEET),
    }
}

fn thickness<const D: usize>(impact: &Impact<f32, D>) -> Option<f32> {
    if let Outcome::Pierced { thickness, .. } = impact.outcome { Some(thickness) } else { None }
}

fn slab([from, to]: [f64; 2], material: Material) -> Block {
    Block::new([from, -20.0, -20.0], [to, 20.0, 20.0]).with_material(material)
}

/// A round of 10 g that is about to cross the scene's x axis at a slant, which is its cosine.
struct Shot<const D: usize> {
    round: Round<f32, D, f32>,
    slant: f64,
    /// Enough to fly ten units along x, however it is slowed.
    ticks: u32,
}

fn shot<const D: usize>(setting: &mut Setting<D>) -> Shot<D> {
    let rng = &mut setting.rng;
    let speed = [400.0, 60.0, 60.0, 8.0][rng.int(0, 3) as usize];
    let radius = [0.0, 0.0, 0.004, 0.05][rng.int(0, 3) as usize];
    let lean = if rng.bool() { 0.0 } else { 0.8 };
    let [y, z] = [lean, if D == 3 { lean } else { 0.0 }].map(|most| most * rng.between(-1.0, 1.0));
    let slant = 1.0 / f64::sqrt(1.0 + y * y + z * z);
    let start = [rng.between(-1.0, 0.5), 0.0, 0.0];
    let velocity = setting.vector([1.0, y, z].map(|part| part * slant * speed));
    // Ten units of wall would take all its energy.
    let resistance = 0.005 * velocity.norm_squared() / setting.length(10.0);
    let round = Round::new(setting.point(start), velocity).with_mass(0.01);
    let round = round.with_radius(setting.length(radius)).with_data(resistance);
    Shot { round, slant, ticks: setting.ticks(14.0 / (slant * speed)) + 1 }
}

/// Flies a round alone, and checks that a swarm gives it the same bits.
fn flight<const D: usize>(
    setting: &Setting<D>,
    world: &dyn World<D>,
    Shot { round, ticks, .. }: &mut Shot<D>,
) -> (Status, Vec<Impact<f32, D>>) {
    let scene = Scene::new(WEIGHTLESS, world).on_impact_with(rule);
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let id = swarm.spawn(round.clone()).unwrap();
    let mut all = Vec::new();
    let mut impacts = Vec::new();
    for _ in 0..*ticks {
        let status = round.step(&scene, 0.0, setting.dt, &mut impacts).unwrap();
        swarm.step(&scene, 0.0, setting.dt, &mut events).unwrap();
        assert!(events.hits().map(|hit| &hit.impact).eq(&impacts));
        all.append(&mut impacts);
        if status != Status::Flying {
            return (status, all);
        }
        assert_eq!(swarm.get(id).unwrap().checksum(), round.checksum());
        #[cfg(feature = "serde")]
        {
            let saved = postcard::to_allocvec(round).unwrap();
            assert_eq!(&postcard::from_bytes::<Round<f32, D, f32>>(&saved).unwrap(), round);
        }
    }
    (Status::Flying, all)
}

/// Up to five spans along x, each of which abuts the last, starts within it, or stands apart. Some end together.
fn spans(rng: &mut Rng) -> Vec<[f64; 2]> {
    let mut spans = vec![[1.0, 1.0 + rng.between(0.2, 0.6)]];
    let mut end: f64 = spans[0][1];
    for _ in 0..rng.int(1, 4) {
        let [last_from, last_to] = spans[spans.len() - 1];
        let from = match rng.int(0, 3) {
            0 | 1 => end,
            2 if last_to - last_from > 0.1 => {
                last_from + (last_to - last_from) * rng.between(0.4, 0.6)
            }
            _ => end + rng.between(0.05, 0.5),
        };
        let is_flush = from < end && rng.int(0, 2) == 0;
        spans.push([from, if is_flush { end } else { from + rng.between(0.1, 0.6) }]);
        end = end.max(spans[spans.len() - 1][1]);
    }
    spans
}

fn each_wall_is_met_and_charged_once<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    for mut setting in Setting::<D>::many(1, 1200) {
        let spans = spans(&mut setting.rng);
        let is_mixed = setting.rng.bool();
        let material = |place: usize| Material(u32::from(is_mixed) * place as u32);
        let mut blocks: Vec<_> =
            spans.iter().enumerate().map(|(place, span)| slab(*span, material(place))).collect();
        let turn = setting.rng.int(0, blocks.len() as i64 - 1) as usize;
        blocks.rotate_left(turn);
        let mut shot = shot(&mut setting);
        let before = shot.round.clone();
        let (status, impacts) = flight(&setting, &setting.level(&blocks), &mut shot);

        let case = format!("{spans:?} {before:?} {setting:?} {impacts:#?}");
        assert_eq!((status, impacts.len()), (Status::Flying, spans.len()), "{case}");
        let rounding = 4.0 * setting.rounding(30.0) / shot.slant;
        for (place, (impact, [from, _])) in impacts.iter().zip(&spans).enumerate() {
            assert_eq!(impact.material, material(place), "{case}");
            assert!((setting.local_point(impact.point).x - from).abs() < rounding, "{case}");
        }
        let charged: Vec<_> =
            impacts.iter().map(|impact| f64::from(thickness(impact).unwrap())).collect();
        let expected: Vec<_> =
            spans.iter().map(|[from, to]| (to - from) / shot.slant * setting.size).collect();
        let total: f64 = expected.iter().sum();
        let tolerance = rounding * setting.size;
        assert!((charged.iter().sum::<f64>() - total).abs() < 5.0 * tolerance, "{case}");
        // Of two walls alike that overlap in one mesh, either may have been given the other's far side.
        if is_mixed || setting.grouping != Grouping::OneMesh {
            assert!(
                charged.iter().zip(&expected).all(|(a, b)| (a - b).abs() < tolerance),
                "{case}"
            );
        }
        let left = shot.round.body.velocity.norm_squared() / before.body.velocity.norm_squared();
        assert_near(left, (1.0 - total / (10.0 * setting.size)) as f32, 1e-4 + rounding as f32);
    }
}

#[test]
fn walls_that_abut_overlap_or_stand_apart_are_each_met_and_charged_once() {
    each_wall_is_met_and_charged_once::<2>();
    each_wall_is_met_and_charged_once::<3>();
}

fn steel_stops_it<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    for mut setting in Setting::<D>::many(2, 600) {
        // Flush with the wood's near side, inside it, flush with its far side, and beyond.
        let from = [1.0, 1.5, 2.0, 2.02][setting.rng.int(0, 3) as usize];
        let mut blocks = [slab([1.0, 2.0], Material(1)), slab([from, from + 0.3], STEEL)];
        blocks.rotate_left(setting.rng.int(0, 1) as usize);
        let mut shot = shot(&mut setting);
        let before = shot.round.clone();
        let (status, impacts) = flight(&setting, &setting.level(&blocks), &mut shot);
        let case = format!("{from} {before:?} {setting:?} {impacts:#?}");
        let last = impacts.last().unwrap();
        assert_eq!((status, last.material), (Status::Stopped, STEEL), "{case}");
        assert!(impacts.len() == 2 || impacts.len() == 1 && from == 1.0, "{case}");
        let reached = setting.local_point(last.point).x;
        assert!((reached - from).abs() < 4.0 * setting.rounding(30.0), "{case}");
    }
}

#[test]
fn steel_in_or_behind_wood_stops_a_round_at_its_own_face() {
    steel_stops_it::<2>();
    steel_stops_it::<3>();
}

fn it_leaves_unreported<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    for mut setting in Setting::<D>::many(3, 300) {
        let from = [1.6, 2.0][setting.rng.int(0, 1) as usize];
        let blocks = [slab([1.0, 2.0], Material(1)), slab([from, 3.0], RUBBER)];
        let mut shot = shot(&mut setting);
        let before = shot.round.clone();
        let (_, impacts) = flight(&setting, &setting.level(&blocks), &mut shot);
        let case = format!("{from} {before:?} {setting:?} {impacts:#?}");
        assert!(impacts.iter().map(|impact| impact.material).eq([Material(1), RUBBER]), "{case}");
        assert!(setting.local_point(shot.round.body.position).x < 0.0, "{case}");
    }
}

#[test]
fn a_round_that_bounces_inside_a_wall_leaves_it_without_another_impact() {
    it_leaves_unreported::<2>();
    it_leaves_unreported::<3>();
}

fn it_is_one_impact<const D: usize>()
where
    Setting<D>: Level<D>,
    StaticWorld<D>: World<D>,
{
    for mut setting in Setting::<D>::many(4, 300) {
        let side = setting.rng.between(-0.04, 0.04);
        let beam = Block::new([1.0, side, -0.5], [6.0, 1.0, 0.5]);
        let mut shot = shot(&mut setting);
        let [y, z] = [0.02, 0.0];
        let speed = shot.round.body.velocity.norm() / setting.length(1.0);
        shot.round.body.position = setting.point([0.0, y, z]);
        shot.round.body.velocity = setting.vector([speed.into(), 0.0, 0.0]);
        shot.round.radius = setting.length(0.1);
        let (_, impacts) = flight(&setting, &setting.level(&[beam]), &mut shot);
        assert_eq!(impacts.len(), 1, "{side} {speed} {setting:?} {impacts:#?}");
    }
}

#[test]
fn a_ball_that_runs_along_the_side_of_a_beam_meets_it_once() {
    it_is_one_impact::<2>();
    it_is_one_impact::<3>();
}

/// Squares across the scene's x axis, each at its place and facing the round, away from it, or both ways.
fn panes(setting: &Setting<3>, panes: &[(f64, &[bool], Material)]) -> StaticWorld<3> {
    let mesh = |panes: &[(f64, &[bool], Material)]| {
        let mut corners = Vec::new();
        let mut triangles = Vec::new();
        let mut materials = Vec::new();
        for &(x, sides, material) in panes {
            let first = corners.len() as u32;
            let square = [[-20.0, -20.0], [-20.0, 20.0], [20.0, 20.0], [20.0, -20.0]];
            corners.extend(square.map(|[y, z]| setting.point([x, y, z])));
            for &faces_round in sides {
                let halves =
                    if faces_round { [[0, 1, 2], [0, 2, 3]] } else { [[0, 3, 1], [1, 3, 2]] };
                triangles.extend(halves.map(|half| half.map(|corner| first + corner)));
                materials.extend([material; 2]);
            }
        }
        Mesh::new(corners, triangles).unwrap().with_materials(materials).unwrap()
    };
    world_of(
        panes.chunks(if setting.grouping == Grouping::OneMesh { panes.len() } else { 1 }).map(mesh),
    )
}

#[test]
fn panes_that_enclose_nothing_are_each_a_sheet_whichever_way_they_face() {
    for mut setting in Setting::<3>::many(5, 600) {
        let is_mixed = setting.rng.bool();
        let gap = if is_mixed { setting.rng.between(0.03, 3.0) } else { 3.1 };
        let list = [0, 1, 2].map(|place| {
            let sides: [&[bool]; 3] = [&[true], &[false], &[true, false]];
            let sides = sides[setting.rng.int(0, 2) as usize];
            (1.0 + f64::from(place) * gap, sides, Material(u32::from(is_mixed) * place))
        });
        let mut shot = shot(&mut setting);
        let before = shot.round.clone();
        let (_, impacts) = flight(&setting, &panes(&setting, &list), &mut shot);
        let found = impacts.iter().map(|impact| (impact.material, thickness(impact)));
        let expected = list.map(|(.., material)| (material, Some(SHEET)));
        assert!(found.eq(expected), "{list:?} {before:?} {setting:?} {impacts:#?}");
    }
}

#[test]
fn a_steel_sheet_flush_with_either_side_of_a_wall_in_one_mesh_stops_a_round() {
    for mut setting in Setting::<3>::many(6, 300) {
        setting.grouping = Grouping::OneMesh;
        setting.size = 1.0;
        let place = [1.0, 2.0][setting.rng.int(0, 1) as usize];
        let side = [setting.rng.bool()];
        let wood = Material(1);
        let mut list = [(1.0, &[true][..], wood), (2.0, &[false], wood), (place, &side, STEEL)];
        list.rotate_left(2 * setting.rng.int(0, 1) as usize);
        let mut shot = shot(&mut setting);
        let (status, impacts) = flight(&setting, &panes(&setting, &list), &mut shot);
        let last = impacts.last().unwrap();
        assert_eq!(
            (status, last.material),
            (Status::Stopped, STEEL),
            "{list:?} {setting:?} {impacts:#?}"
        );
        assert!((setting.local_point(last.point).x - place).abs() < 4.0 * setting.rounding(30.0));
    }
}

fn thicknesses(world: &StaticWorld<3>, start: [f32; 3], velocity: [f32; 3]) -> Vec<Option<f32>> {
    let scene = Scene::new(WEIGHTLESS, world).on_impact_with(rule);
    let mut round = Round::new(start, velocity).with_mass(0.01).with_data(10.0);
    let rounded = |thickness: f32| (thickness * 1000.0).round() / 1000.0;
    fly(&mut round, &scene, 60).1.iter().map(|impact| thickness(impact).map(rounded)).collect()
}

#[test]
fn one_mesh_of_a_crate_on_a_floor_two_boxes_or_a_pane_and_a_fence_is_two_walls() {
    let setting = Setting::<3> { grouping: Grouping::OneMesh, ..Setting::plain() };
    let floor = Block::new([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]).with_material(STEEL);
    let stack = setting.level(&[Block::new([-0.5, 0.0, -0.5], [0.5, 1.0, 0.5]), floor]);
    assert_eq!(thicknesses(&stack, [0.0, 5.0, 0.0], [0.0, -400.0, 0.0]), [Some(1.0), None]);

    let fenced = panes(&setting, &[(5.0, &[true], Material(0)), (15.0, &[false], Material(0))]);
    assert_eq!(thicknesses(&fenced, [0.0; 3], [400.0, 0.0, 0.0]), [Some(SHEET); 2]);

    for grouping in [Grouping::OneMesh, Grouping::Meshes] {
        let boxes = [[1.0, 1.3], [1.3, 1.6]].map(|span| slab(span, Material(0)));
        let boxes = Setting::<3> { grouping, ..Setting::plain() }.level(&boxes);
        for start in (0..100_u8).map(|place| f32::from(place) / 100.0) {
            assert_eq!(thicknesses(&boxes, [start, 0.0, 0.0], [60.0, 0.0, 0.0]), [Some(0.3); 2]);
        }
    }
}

#[test]
fn a_thick_block_a_box_with_no_floor_or_lid_and_a_long_ridge_are_walls() {
    let setting = Setting::<3> { grouping: Grouping::Meshes, ..Setting::plain() };
    let block = setting.level(&[Block::new([1.0, -2.0, -2.0], [31.0, 2.0, 2.0])]);
    let scene = Scene::new(WEIGHTLESS, &block).on_impact(OnImpact::pierce(0.0));
    let (_, impacts) = fly(&mut Round::new([0.0; 3], [400.0, 0.0, 0.0]), &scene, 9);
    assert!(impacts.len() == 1 && (thickness(&impacts[0]).unwrap() - 30.0).abs() < 1e-3);

    let plan = [[1.0, -2.0], [1.0, 2.0], [4.0, 2.0], [4.0, -2.0]];
    let corners = plan.into_iter().flat_map(|[x, z]| [[x, -1.0, z], [x, 1.0, z]]);
    let sides = (0..4).map(|side| [2 * side, (2 * side + 2) % 8]);
    let triangles: Vec<_> = sides.flat_map(|[a, b]| [[a, b, b + 1], [a, b + 1, a + 1]]).collect();
    let tube = world_of([Mesh::new(corners, triangles).unwrap()]);
    assert_eq!(thicknesses(&tube, [0.0, 0.3, 0.2], [400.0, 0.0, 0.0]), [Some(3.0)]);

    let ridge = Heightfield::from_fn([9, 9], [1.0; 2], |x, _| (2.0 - (x - 4.0).abs()).max(0.0));
    let ridge = world_of([ridge.unwrap()]);
    assert_eq!(thicknesses(&ridge, [0.0, 0.5, 3.3], [400.0, 0.0, 0.0]), [Some(3.0)]);
}

/// A ball of radius 1 about x = 3, of 2,304 triangles.
fn boulder(setting: &Setting<3>) -> Mesh {
    const RINGS: u32 = 24;
    const AROUND: u32 = 48;
    let corners = (0..=RINGS).flat_map(|ring| {
        (0..AROUND).map(move |step| {
            let (across, up) = sin_cos(PI * f64::from(ring) / f64::from(RINGS));
            let (z, x) = sin_cos(2.0 * PI * f64::from(step) / f64::from(AROUND));
            setting.point([3.0 + across * x, up, across * z])
        })
    });
    let quads = (0..RINGS * AROUND).map(|at| [at, at - at % AROUND + (at + 1) % AROUND]);
    let triangles = quads.flat_map(|[a, b]| [[a, b, b + AROUND], [a, b + AROUND, a + AROUND]]);
    Mesh::new(corners, triangles.collect::<Vec<_>>()).unwrap()
}

#[test]
fn a_boulder_of_many_triangles_is_one_wall_as_thick_as_its_chord() {
    for mut setting in Setting::<3>::many(7, 240) {
        let mut shot = shot(&mut setting);
        let [y, z] = [(); 2].map(|()| setting.rng.between(-0.65, 0.65));
        let speed = shot.round.body.velocity.norm();
        shot.round.body.position = setting.point([0.0, y, z]);
        shot.round.body.velocity = setting.direction([speed.into(), 0.0, 0.0]);
        let before = shot.round.clone();
        let (_, impacts) = flight(&setting, &world_of([boulder(&setting)]), &mut shot);
        assert_eq!(impacts.len(), 1, "{before:?} {setting:?} {impacts:#?}");
        let chord = 2.0 * (3.0 - setting.local_point(impacts[0].point).x);
        assert_near(thickness(&impacts[0]).unwrap(), setting.length(chord), setting.length(0.02));
    }
}

#[test]
fn a_round_that_has_been_through_a_wall_goes_through_more_without_allocating() {
    let setting = Setting::<3> { grouping: Grouping::OneMesh, ..Setting::plain() };
    let world = setting.level(&[1.0, 3.0, 5.0, 7.0].map(|x| slab([x, x + 1.0], Material(0))));
    let scene = Scene::new(WEIGHTLESS, &world).on_impact(OnImpact::pierce(0.0));
    let mut round = Round::new([0.0; 3], [10.0, 1.0, 0.0]);
    let mut swarm = Swarm::new();
    swarm.spawn(round.clone()).unwrap();
    let mut events = Events::new();
    let mut impacts = Vec::new();
    let mut pierced = 0;
    let mut play = |ticks| {
        for _ in 0..ticks {
            round.step(&scene, 0.0, DT, &mut impacts).unwrap();
            swarm.step(&scene, 0.0, DT, &mut events).unwrap();
            pierced += impacts.len() + events.hits().len();
        }
    };
    play(15);
    assert_eq!(allocation_counter::measure(|| play(45)).count_total, 0);
    assert_eq!(pierced, 8);
}

#[test]
fn gravity_takes_a_round_again_once_it_is_out_of_the_last_wall() {
    let setting = Setting::<3> { grouping: Grouping::OneMesh, ..Setting::plain() };
    let world = setting.level(&[[1e-3, 0.5], [0.5, 1.0]].map(|span| slab(span, Material(0))));
    let forces = gravity();
    let scene = Scene::new(&forces, &world).on_impact(OnImpact::pierce(0.0));
    let mut round = Round::new([0.0; 3], [2.0, 0.0, 0.0]);
    fly(&mut round, &scene, 60);
    // Half of the second was spent in the walls.
    assert_near(round.body.velocity.y, -5.0, 0.02);
}

#[test]
fn a_round_stops_at_the_wall_after_the_256th_that_it_is_in_but_passes_any_number_in_a_row() {
    let wall = |from: f32, to: f32| {
        Object::new(Shape::cuboid([(from + to) / 2.0, 0.0], [(to - from) / 2.0, 1.0]))
    };
    let places = (1..=300_u16).map(f32::from);
    let nested = world_of(places.clone().map(|x| wall(x, 400.0)));
    let in_a_row = world_of(places.map(|x| wall(x, x + 1.0)));
    for (world, expected) in [(nested, (Status::Stopped, 257)), (in_a_row, (Status::Flying, 300))] {
        let scene = Scene::new(WEIGHTLESS, &world).on_impact(OnImpact::pierce(0.0));
        let (status, impacts) = fly(&mut Round::new([0.0; 2], [7.0 / DT, 0.0]), &scene, 60);
        assert_eq!((status, impacts.len()), expected);
    }
}
