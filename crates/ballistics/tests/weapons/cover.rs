use core::f64::consts::{FRAC_PI_2, PI};
use springald_ballistics::hitbox::Hitbox;
use springald_ballistics::math::{Rng, SVector, Vector3, rotation_about};
use springald_ballistics::physics::world::{
    Layers, Mesh, Object, RigidMotion, Shape, StaticWorld, World,
};
use springald_ballistics::splash::Blast;
use springald_stage::{Grouping, Setting};

fn exposure<const D: usize>(blast: Blast<D>, world: &impl World<D>, hitboxes: &[Hitbox<D>]) -> f32 {
    let mut victims = Vec::new();
    blast.victims(|_| 0.5, world, hitboxes, &mut victims).unwrap();
    assert_eq!(victims[0].multiplier, 0.5 * victims[0].exposure);
    victims[0].exposure
}

/// A person 1.8 tall.
fn person(feet: impl Into<Vector3<f32>>) -> [Hitbox<3>; 1] {
    let feet = feet.into();
    [Hitbox::capsule(1, feet + Vector3::y() * 0.3, feet + Vector3::y() * 1.5, 0.3)]
}

fn blast(center: impl Into<Vector3<f32>>) -> Blast<3> {
    Blast::new(center.into(), 6.0).unwrap()
}

/// A square of no thickness, across `axis`.
fn sheet(center: Vector3<f32>, axis: usize, triangles: [[u32; 3]; 2]) -> Mesh {
    let [u, v] = [1, 2].map(|turn| Vector3::ith((axis + turn) % 3, 20.0));
    Mesh::new([center - u - v, center + u - v, center + u + v, center - u + v], triangles.to_vec())
        .unwrap()
}

const WINDINGS: [[[u32; 3]; 2]; 2] = [[[0, 1, 2], [0, 2, 3]], [[0, 2, 1], [0, 3, 2]]];

fn world<const D: usize, const N: usize>(objects: [Object<D>; N]) -> StaticWorld<D> {
    let mut world = StaticWorld::new();
    objects.into_iter().for_each(|object| _ = world.insert(object).unwrap());
    world
}

#[test]
fn the_open_takes_all_a_hidden_head_part_and_full_cover_none_on_any_floor() {
    for origin in [Vector3::zeros(), Vector3::repeat(5000.0)] {
        let at = |x, y| origin + Vector3::new(x, y, 0.0);
        let slab = Shape::cuboid(at(0.0, -1.0), [20.0, 1.0, 20.0]);
        let [up, down] = WINDINGS.map(|winding| Object::from(sheet(origin, 1, winding)));
        for floor in [up, down, slab.into()] {
            for height in [0.0, -5e-5, 5e-5, 0.01, 0.3] {
                let behind = |y, half_height| {
                    let wall = Shape::cuboid(at(1.65, y), [0.02, half_height, 5.0]);
                    exposure(
                        blast(at(0.0, height)),
                        &world([floor.clone(), wall.into()]),
                        &person(at(2.0, 0.0)),
                    )
                };
                assert_eq!([behind(9.0, 1.0), behind(1.0, 1.0)], [1.0, 0.0], "{height}");
                assert!(
                    (0.7..0.95).contains(&behind(2.25, 1.0)),
                    "{height}: {}",
                    behind(2.25, 1.0)
                );
            }
        }
    }
}

#[test]
fn exposure_is_the_share_of_a_box_that_an_edge_leaves_in_view() {
    let crate_ = [Hitbox::cuboid(1, [5.0, 0.0, 0.0], [0.001, 1.0, 1.0])];
    for axis in [1, 2] {
        for share in [0.1, 0.25, 0.5, 0.8] {
            // Halfway to the box, the edge's shadow is twice as far from the middle.
            let center = Vector3::x() * 2.5 + Vector3::ith(axis, share - 0.5 + 9.0);
            let wall = world([Shape::cuboid(center, [0.001, 9.0, 9.0]).into()]);
            assert!((exposure(blast([0.0; 3]), &wall, &crate_) - share).abs() < 0.07);
            assert!(
                (exposure(blast([0.0; 3]).with_samples(1000).unwrap(), &wall, &crate_) - share)
                    .abs()
                    < 0.005
            );
        }
    }
}

#[test]
fn an_entitys_hitboxes_count_by_size_even_beyond_the_radius() {
    let parts =
        [Hitbox::cuboid(1, [3.0, 0.0], [0.75, 0.75]), Hitbox::cuboid(1, [3.0, 9.0], [0.25, 0.25])];
    let roof = world([Shape::segment([-9.0, 4.0], [9.0, 4.0]).into()]);
    assert!((exposure(Blast::new([0.0, 0.0], 4.0).unwrap(), &roof, &parts) - 0.75).abs() < 1e-5);
}

#[test]
fn a_thin_wall_shields_a_box_that_is_flush_behind_it() {
    let wall = world([Shape::segment([2.0, -9.0], [2.0, 9.0]).into()]);
    let flush = [Hitbox::cuboid(1, [2.5, 0.0], [0.5, 1.0])];
    let from = |x| exposure(Blast::new([x, 0.3], 4.0).unwrap(), &wall, &flush);
    assert_eq!([from(0.0), from(5.0)], [0.0, 1.0]);
}

#[test]
fn in_the_plane_the_ground_is_no_cover_but_a_low_wall_is_some() {
    let person = [Hitbox::capsule(1, [2.0, 0.3], [2.0, 1.5], 0.3)];
    for ends in [[-9.0, 9.0], [9.0, -9.0]] {
        let behind = |height| {
            let [floor, wall] = [([ends[0], 0.0], [ends[1], 0.0]), ([1.6, -1.0], [1.6, height])];
            let world = world([floor, wall].map(|(from, to)| Shape::segment(from, to).into()));
            exposure(Blast::new([0.0, 0.0], 6.0).unwrap(), &world, &person)
        };
        assert_eq!([behind(-0.5), behind(2.0)], [1.0, 0.0]);
        assert!((0.4..0.6).contains(&behind(0.72)));
    }
}

#[test]
fn a_blast_on_a_thin_wall_or_ceiling_stays_on_the_side_that_was_struck() {
    let mut rng = Rng::new(1);
    for case in 0..200 {
        let axis = case % 3;
        let side = if rng.bool() { 1.0 } else { -1.0 };
        let center = Vector3::from_fn(|_, _| rng.between(-500.0, 500.0));
        let world = world([sheet(center, axis, WINDINGS[case % 2]).into()]);
        let [near, far] = [side, -side].map(|side| center + Vector3::ith(axis, 3.0 * side));
        let hit = world.raycast(near + Vector3::repeat(0.3), far).unwrap();
        let blast = blast(hit.point).with_normal(hit.normal).unwrap();
        assert_eq!([near, far].map(|at| exposure(blast, &world, &person(at))), [1.0, 0.0]);
    }
}

#[test]
fn a_blast_under_a_solid_ceiling_in_a_crack_or_buried_does_not_leak_upward() {
    let above = person([2.0, 0.02, 0.0]);
    let below = person([2.0, -3.0, 0.0]);
    let ceiling = world([Shape::cuboid([0.0, 0.01, 0.0], [20.0, 0.01, 20.0]).into()]);
    assert_eq!(
        [above, below].map(|person| exposure(blast([0.0; 3]), &ceiling, &person)),
        [0.0, 1.0]
    );

    let crack = world([0.0, 0.02].map(|y| sheet(Vector3::y() * y, 1, WINDINGS[0]).into()));
    assert_eq!(
        [above, below].map(|person| exposure(blast([0.0, 0.005, 0.0]), &crack, &person)),
        [0.0; 2]
    );

    let rock = world([Shape::sphere([0.0; 3], 1.0).into()]);
    assert_eq!(exposure(blast([0.0; 3]), &rock, &above), 0.0);
}

#[test]
fn a_blast_in_a_corner_reaches_a_target_that_leans_into_the_wall() {
    let [floor, wall] = [
        Shape::cuboid([0.0, -1.0, 0.0], [20.0, 1.0, 20.0]),
        Shape::cuboid([-1.0, 0.0, 0.0], [1.0, 9.0, 20.0]),
    ];
    let room = world([floor.into(), wall.into()]);
    assert_eq!(exposure(blast([0.0; 3]), &room, &person([0.3, 0.0, 3.0])), 1.0);
    assert_eq!(exposure(blast([3.0, 0.0, 0.0]), &room, &person([0.1, 0.0, 0.0])), 1.0);
}

#[test]
fn only_the_chosen_layers_are_cover_and_a_warm_blast_allocates_nothing() {
    let glass =
        world([Object::new(Shape::cuboid([1.0, 0.0, 0.0], [0.1, 9.0, 9.0]))
            .with_layers(Layers::only(3))]);
    let target = person([2.0, 0.0, 0.0]);
    let mut victims = Vec::with_capacity(1);
    assert_eq!(exposure(blast([0.0; 3]), &glass, &target), 0.0);
    let allocations = allocation_counter::measure(|| {
        blast([0.0; 3])
            .with_cover(!Layers::only(3))
            .victims(|_| 1.0, &glass, &target, &mut victims)
            .unwrap();
    });
    assert_eq!((victims[0].exposure, allocations.count_total), (1.0, 0));
}

/// A sealed room 3 high, of faces with no thickness, round a plan of x and z.
fn room(setting: &Setting<3>, plan: [[f64; 2]; 3]) -> StaticWorld<3> {
    let corners = [0.0, 3.0].map(|y| plan.map(|[x, z]| setting.point([x, y, z])));
    let walls = (0..3).map(|side| [side, (side + 1) % 3]);
    let walls = walls.flat_map(|[a, b]| [[a, b, b + 3], [a, b + 3, a + 3]]);
    let triangles: Vec<_> = walls.chain([[0, 2, 1], [3, 4, 5]]).collect();
    let mut world = StaticWorld::new();
    for group in triangles.chunks(if setting.grouping == Grouping::OneMesh { 8 } else { 2 }) {
        world.insert(Mesh::new(corners.concat(), group.to_vec()).unwrap()).unwrap();
    }
    world
}

/// The exposures inside and outside when a rocket from the first of two places flies at `corner`.
fn exposures<const D: usize>(
    setting: &Setting<D>,
    world: &impl World<D>,
    places: [[f64; 3]; 2],
    corner: [f64; 3],
) -> Option<[f32; 2]> {
    let [gun, corner] = [places[0], corner].map(|place| setting.point(place));
    let hit = world.raycast(gun, corner + (corner - gun) * 0.01)?;
    let blast = Blast::new(hit.point, 100.0).unwrap().with_normal(hit.normal).unwrap();
    let target = |place| [Hitbox::sphere(1, setting.point(place), setting.length(0.05))];
    Some(places.map(|place| exposure(blast, world, &target(place))))
}

/// A triangle with a corner of 20° to 140°, or of about 60°, at (0, 2.5).
fn plan(rng: &mut Rng) -> [[f64; 2]; 3] {
    let half_width = [2.0, rng.between(0.62, 2.0), rng.between(2.0, 9.0)][rng.int(0, 2) as usize];
    [[-half_width, -1.0], [half_width, -1.0], [0.0, 2.5]]
}

/// Exactly at the corner, or a few roundings from it.
fn aside<const D: usize>(setting: &mut Setting<D>) -> f64 {
    let most = [0.0, 4.0 * setting.rounding(3.0), 3e-4][setting.rng.int(0, 2) as usize];
    most * setting.rng.between(-1.0, 1.0)
}

#[test]
fn a_blast_in_a_corner_of_a_sealed_room_stays_in_the_room() {
    for mut setting in Setting::<3>::many(1, 900) {
        let plan = plan(&mut setting.rng);
        let height = [1.5, 1.5, 0.0, 3.0][setting.rng.int(0, 3) as usize];
        let corner = [aside(&mut setting), height, 2.5];
        let places = [[setting.rng.between(-0.2, 0.2), 1.2, 0.0], [0.0, 1.5, 4.0]];
        let found = exposures(&setting, &room(&setting, plan), places, corner);
        assert_eq!(found, Some([1.0, 0.0]), "{plan:?} {corner:?} {setting:?}");
    }
    for mut setting in Setting::<2>::many(2, 600) {
        let plan = plan(&mut setting.rng);
        let outline = [0, 1, 2, 0].map(|at| setting.point([plan[at][0], plan[at][1], 0.0]));
        let corner = [aside(&mut setting), 2.5, 0.0];
        let places = [[setting.rng.between(-0.2, 0.2), 0.0, 0.0], [0.0, 4.0, 0.0]];
        let found = exposures(&setting, &world([Shape::polyline(outline).into()]), places, corner);
        assert_eq!(found, Some([1.0, 0.0]), "{plan:?} {corner:?} {setting:?}");
    }
}

#[test]
fn a_blast_on_the_outside_of_a_corner_or_at_the_foot_of_a_partition_stays_on_its_side() {
    let mut hits = 0;
    for mut setting in Setting::<3>::many(3, 300) {
        let plan = plan(&mut setting.rng);
        let corner = [aside(&mut setting), 1.5, 2.5];
        let places = [[0.0, 1.5, 5.0], [0.0, 1.2, 0.0]];
        let found = exposures(&setting, &room(&setting, plan), places, corner);
        hits += found
            .inspect(|found| assert_eq!(*found, [1.0, 0.0], "{plan:?} {corner:?} {setting:?}"))
            .iter()
            .count();
    }
    assert!(hits > 200);
    for mut setting in Setting::<2>::many(4, 600) {
        let lean = setting.rng.between(-3.0, 3.0);
        let segment = |from, to| Shape::segment(setting.point(from), setting.point(to)).into();
        let world = world([
            segment([-9.0, 0.0, 0.0], [9.0, 0.0, 0.0]),
            segment([-lean, -3.0, 0.0], [lean, 3.0, 0.0]),
        ]);
        // Near enough to be in the corner, but not so near that the side is lost in rounding.
        let skin = (1e-4 / setting.size).max(4.0 * setting.rounding(3.0));
        let foot = [-skin * setting.rng.between(1.0, 3.0), 0.0, 0.0];
        let found = exposures(&setting, &world, [[-4.0, 1.0, 0.0], [4.0, 1.0, 0.0]], foot);
        assert_eq!(found, Some([1.0, 0.0]), "{lean} {foot:?} {setting:?}");
    }
}

#[test]
fn a_door_shields_from_a_blast_only_once_it_has_shut() {
    let mut world = StaticWorld::new();
    let door = world.insert(Shape::cuboid([2.0, 1.0, 10.0], [0.05, 3.0, 3.0])).unwrap();
    world.move_by(door, RigidMotion::shift_by([0.0, 0.0, -10.0]), 0.1).unwrap();
    let at = |moment| {
        let blast = blast([0.0, 1.0, 0.0]).with_moment(moment).unwrap();
        exposure(blast, &world, &person([4.0, 0.0, 0.0]))
    };
    assert_eq!([0.0, 0.6, 0.8, 1.0].map(at), [1.0, 1.0, 0.0, 0.0]);
}

/// +Y down; +Z up, or in 2D −X; and some off the axes and far out.
fn turned<const D: usize>() -> impl Iterator<Item = Setting<D>> {
    let axis = if D == 2 { Vector3::z() } else { Vector3::x() };
    let square = [PI, FRAC_PI_2]
        .map(|angle| Setting { rotation: rotation_about(axis, angle), ..Setting::plain() });
    square.into_iter().chain(Setting::many(8, 12).map(|setting| Setting { size: 1.0, ..setting }))
}

/// What a blast on a floor of no thickness does to a person, behind a wall of `height`.
fn behind_a_wall<const D: usize>(
    setting: &Setting<D>,
    sheet: impl Fn([[f64; 3]; 4]) -> Object<D>,
    height: f64,
) -> (f32, Vector3<f64>)
where
    StaticWorld<D>: World<D>,
{
    let floor = [[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [9.0, 0.0, 9.0], [-9.0, 0.0, 9.0]];
    let wall = [[1.6, 0.0, -9.0], [1.6, height, -9.0], [1.6, height, 9.0], [1.6, 0.0, 9.0]];
    let [hips, neck] = [0.3, 1.5].map(|y| setting.point([2.0, y, 0.0]));
    let blast = Blast::new(setting.point([0.0; 3]), 6.0).unwrap();
    let blast = blast.with_up(setting.vector([0.0, 3.0, 0.0])).unwrap().with_samples(400).unwrap();
    let blast = blast.with_knockback(1.0).unwrap().with_lift(1.1).unwrap();
    let mut victims = Vec::new();
    let person = [Hitbox::capsule(1, hips, neck, 0.3)];
    blast.victims(|_| 1.0, &world([floor, wall].map(sheet)), &person, &mut victims).unwrap();
    (victims[0].exposure, setting.local_vector(victims[0].impulse))
}

#[test]
fn cover_and_knockback_are_the_same_whichever_way_is_up() {
    fn check<const D: usize>(sheet: impl Fn([SVector<f32, D>; 4]) -> Object<D>)
    where
        StaticWorld<D>: World<D>,
    {
        let judge = |setting: &Setting<D>, height| {
            behind_a_wall(setting, |corners| sheet(corners.map(|at| setting.point(at))), height)
        };
        for (height, range) in [(0.01, 0.98..=1.0), (0.8, 0.4..=0.6), (3.0, 0.0..=0.0)] {
            let (upright, _) = judge(&Setting::plain(), height);
            assert!(range.contains(&upright), "{upright}");
            for setting in turned::<D>() {
                let (exposure, impulse) = judge(&setting, height);
                assert!((exposure - upright).abs() < 0.02, "{exposure} {upright} {setting:?}");
                // The middle is 2 m along, and 2 m above where the lift puts the blast.
                let wanted = Vector3::new(1.0, 1.0, 0.0).normalize() * f64::from(exposure);
                assert!((impulse - wanted).norm() < 1e-3, "{impulse} {setting:?}");
            }
        }
    }
    check::<2>(|corners| Shape::segment(corners[0], corners[1]).into());
    for winding in WINDINGS {
        check::<3>(|corners| Mesh::new(corners, winding.to_vec()).unwrap().into());
    }
    let on_screen = Blast::new([4.0, 4.0], 1.0).unwrap().with_knockback(5.0).unwrap();
    assert_eq!(on_screen.with_up([0.0, -2.0]).unwrap().impulse([4.0, 4.0], 1.0).y, -5.0);
    assert_eq!(on_screen.with_up([0.0, 0.0]).unwrap_err().name, "up");
}
