//! Cases whose answers can be worked out on paper.

use springald_physics::math::{Aabb, Rng, Vector3};
use springald_physics::world::{
    Cast, EmptyWorld, Heightfield, Layers, Material, Mesh, Object, Objects, Shape, StaticWorld,
    World,
};
use springald_stage::OnlyCast;

pub(crate) fn world_of<const D: usize>(object: impl Into<Object<D>>) -> StaticWorld<D> {
    let mut world = StaticWorld::new();
    world.insert(object).unwrap();
    world
}

fn floor() -> StaticWorld<3> {
    world_of(Mesh::new([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [0.0, 0.0, 10.0]], [[0, 1, 2]]).unwrap())
}

fn square(half: f32) -> Mesh {
    let corners = [[-half, 0.0, -half], [-half, 0.0, half], [half, 0.0, half], [half, 0.0, -half]];
    Mesh::new(corners, [[0, 1, 2], [0, 2, 3]]).unwrap()
}

#[track_caller]
fn assert_near(got: f32, expected: f32) {
    assert!((got - expected).abs() < 1e-6, "{got} is not {expected}");
}

#[test]
fn a_ray_hits_a_triangle_from_either_side_with_the_normal_facing_it() {
    let down = floor().raycast([1.0, 2.0, 1.0], [1.0, -8.0, 1.0]).unwrap();
    assert_eq!(
        (down.distance, down.point, down.normal),
        (2.0, Vector3::new(1.0, 0.0, 1.0), Vector3::y())
    );
    let up = floor().raycast([1.0, -1.0, 1.0], [1.0, 1.0, 1.0]).unwrap();
    assert_eq!((up.normal, up.from_behind, down.from_behind), (-Vector3::y(), false, true));
    assert!(floor().line_of_sight([5.0, 5.0, 5.0], [5.0, 50.0, 5.0]));
}

#[test]
fn a_sphere_reports_both_its_centre_and_the_contact() {
    let hit = floor().sweep_sphere([1.0, 2.0, 1.0], [1.0, -2.0, 1.0], 0.15).unwrap();
    assert_near(hit.distance, 1.85);
    assert_near(hit.center.y, 0.15);
    assert_near(hit.point.y, 0.0);
}

#[test]
fn a_sphere_that_falls_short_hits_on_a_later_move() {
    assert_eq!(floor().sweep_sphere([1.0, 5.0, 1.0], [1.0, 1.0, 1.0], 0.15), None);
    let moves = (0..10).map(|step| 1.0 - 0.2 * step as f32);
    let first = moves
        .map(|y| floor().sweep_sphere([1.0, y, 1.0], [1.0, y - 0.2, 1.0], 0.15))
        .position(|hit| hit.is_some());
    assert_eq!(first, Some(4));
}

#[test]
fn a_slanted_sphere_does_not_sink() {
    assert_near(
        floor().sweep_sphere([1.0, 1.0, 1.0], [3.0, -1.0, 1.0], 0.5).unwrap().distance,
        0.5_f32.sqrt(),
    );
}

#[test]
fn a_sphere_hits_an_edge_and_a_corner_that_its_centre_misses() {
    let edge = floor().sweep_sphere([-0.3, 2.0, 1.0], [-0.3, -2.0, 1.0], 0.5).unwrap();
    assert_near(edge.center.y, 0.4);
    assert!((edge.normal - Vector3::new(-0.6, 0.8, 0.0)).norm() < 1e-6);
    let corner = floor().sweep_sphere([-0.2, 2.0, -0.1], [-0.2, -2.0, -0.1], 0.3).unwrap();
    assert_near(corner.center.y, 0.2);
    assert_near(corner.point.norm(), 0.0);
}

#[test]
fn a_sphere_in_overlap_hits_at_once_unless_it_is_leaving_or_sliding() {
    for height in [0.4, 0.05, 0.0] {
        let hit = floor().sweep_sphere([1.0, height, 1.0], [1.0, height - 0.05, 1.0], 0.5).unwrap();
        assert_eq!((hit.distance, hit.normal), (0.0, Vector3::y()));
        assert_near(hit.depth, 0.5 - height);
    }
    assert_eq!(floor().sweep_sphere([1.0, 0.1, 1.0], [1.0, 0.2, 1.0], 0.5), None);
    assert_eq!(floor().sweep_sphere([1.0, 0.1, 1.0], [2.0, 0.1, 1.0], 0.5), None);
}

#[test]
fn a_sphere_resting_on_a_floor_slides_over_its_seams() {
    let world = world_of(Heightfield::new(9, [0.0; 81], [1.0, 1.0]).unwrap());
    let rng = &mut Rng::new(3);
    for _ in 0..1000 {
        let mut spot = || [rng.between(0.0, 8.0), 0.3, rng.between(0.0, 8.0)];
        assert_eq!(world.sweep_sphere(spot(), spot(), 0.3), None);
    }
}

#[test]
fn a_capsule_lands_on_its_end_and_is_stopped_by_its_shaft() {
    assert_near(
        floor()
            .sweep_capsule([1.0, 3.0, 1.0], [1.0, -2.0, 1.0], 0.4, [0.0, 1.0, 0.0])
            .unwrap()
            .distance,
        1.6,
    );
    let side =
        floor().sweep_capsule([-3.0, 0.5, 2.0], [3.0, 0.5, 2.0], 0.4, [0.0, 2.0, 0.0]).unwrap();
    assert_near(side.distance, 2.6);
    assert!((side.point - Vector3::new(0.0, 0.0, 2.0)).norm() < 1e-6);
}

#[test]
fn a_sphere_lands_as_exactly_on_a_huge_floor_as_on_a_small_one() {
    let rng = &mut Rng::new(2);
    for half in [5.0, 50.0, 500.0] {
        for world in [world_of(Shape::cuboid([0.0, -half, 0.0], [half; 3])), world_of(square(half))]
        {
            for _ in 0..1000 {
                let x = rng.between(-half, half);
                let z = rng.between(-half, half);
                assert_near(
                    world.sweep_sphere([x, 2.0, z], [x, -1.0, z], 0.5166).unwrap().distance,
                    2.0 - 0.5166,
                );
            }
        }
    }
}

#[test]
fn a_small_sphere_from_100_km_away_clips_an_edge() {
    let hit = floor().sweep_sphere([-0.003, 1e5, 1.0], [-0.003, -1e5, 1.0], 0.005).unwrap();
    assert_near(hit.center.y, 0.004);
    assert_eq!(floor().sweep_sphere([-0.005_01, 1e5, 1.0], [-0.005_01, -1e5, 1.0], 0.005), None);
}

#[test]
fn empty_worlds_and_meshes_never_hit() {
    let nothing = Mesh::new([[0.0; 3]; 0], Vec::new()).unwrap();
    for world in [&EmptyWorld as &dyn World<3>, &StaticWorld::new(), &world_of(nothing)] {
        assert_eq!(world.cast(&Cast::sphere([0.0; 3], [1.0; 3], 5.0)), None);
        assert_eq!(
            world.clearance(
                &Aabb::new([0.0; 3], [0.0; 3]),
                &Aabb::new([-9.0; 3], [9.0; 3]),
                Layers::ALL
            ),
            1.0
        );
    }
}

#[test]
fn a_ray_leaves_a_solid_unhindered_unless_it_asks_for_exits() {
    for shape in [
        Shape::cuboid([0.0; 3], [1.0; 3]),
        Shape::sphere([0.0; 3], 1.0),
        Shape::capsule([0.0, -1.0, 0.0], [0.0, 1.0, 0.0], 1.0),
    ] {
        let world = world_of(shape);
        let outward = Cast::ray([0.0; 3], [4.0, 0.0, 0.0]);
        assert_eq!(world.cast(&outward), None);
        assert_eq!(world.raycast([1.0, 0.0, 0.0], [4.0, 0.0, 0.0]), None);
        assert_eq!(world.raycast([1.0, 0.0, 0.0], [0.0; 3]).unwrap().fraction, 0.0);
        let exit = world.cast(&outward.with_exits()).unwrap();
        assert_eq!((exit.distance, exit.normal, exit.from_behind), (1.0, -Vector3::x(), true));

        let mut hits = Vec::new();
        world.cast_all(&Cast::ray([-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]).with_exits(), &mut hits);
        assert_eq!(hits.iter().map(|hit| hit.distance).collect::<Vec<_>>(), [3.0, 5.0]);
    }
}

#[test]
fn a_ray_may_leave_a_heightfield_from_its_surface() {
    let world = world_of(Heightfield::new(2, [0.0; 4], [4.0, 4.0]).unwrap());
    assert_eq!(world.raycast([1.0, 0.0, 1.0], [2.0, 1.0, 1.0]), None);
    assert_eq!(world.raycast([1.0, 0.0, 1.0], [2.0, -1.0, 1.0]).unwrap().fraction, 0.0);
}

#[test]
fn filters_choose_by_layer_and_by_object() {
    let mut world = StaticWorld::new();
    let [glass, wall] = [1, 2].map(|n| {
        let shape = Shape::cuboid([n as f32, 0.0], [0.1, 1.0]);
        world
            .insert(Object::new(shape).with_layers(Layers::only(n)).with_material(Material(n)))
            .unwrap()
    });
    let ray = Cast::ray([0.0, 0.0], [5.0, 0.0]);
    let struck = |cast| world.cast(&cast).map(|hit| (hit.surface.object, hit.surface.material.0));
    assert_eq!(struck(ray), Some((glass, 1)));
    assert_eq!(struck(ray.with_filter(!Layers::only(1))), Some((wall, 2)));
    assert_eq!(struck(ray.with_filter(Objects::Except(glass))), Some((wall, 2)));
    assert_eq!(struck(ray.with_filter(Objects::Only(wall))), Some((wall, 2)));
    assert_eq!(struck(ray.with_filter(Layers::only(3))), None);
}

#[test]
fn a_hit_names_the_triangle_and_its_own_material() {
    let world = world_of(square(1.0).with_materials([Material(7), Material(9)]).unwrap());
    let surface = world.raycast([0.5, 1.0, -0.5], [0.5, -1.0, -0.5]).unwrap().surface;
    assert_eq!((surface.part, surface.material), (1, Material(9)));
}

#[test]
fn a_tie_goes_to_the_lower_object_and_part_and_a_seam_is_crossed_once() {
    let mut world = StaticWorld::new();
    let first = world.insert(square(3.0)).unwrap();
    world.insert(Shape::cuboid([0.0, -1.0, 0.0], [2.0, 1.0, 2.0])).unwrap();
    let ray = Cast::ray([0.3, 0.7, 0.3], [0.9, -0.6, 0.9]);
    let surface = world.cast(&ray).unwrap().surface;
    assert_eq!((surface.object, surface.part), (first, 0));
    let mut hits = Vec::new();
    world.cast_all(&ray, &mut hits);
    assert_eq!(hits.len(), 2);
}

#[test]
fn a_placed_mesh_is_turned_and_then_moved() {
    let upright =
        springald_physics::math::rotation_about([0.0, 0.0, 1.0], std::f32::consts::FRAC_PI_2);
    let world = world_of(square(1.0).placed([3.0, 0.0, 0.0], upright).unwrap());
    assert_near(world.raycast([0.0, 0.5, 0.0], [9.0, 0.5, 0.0]).unwrap().distance, 3.0);
}

#[test]
fn a_world_that_only_casts_answers_the_other_questions_too() {
    let world =
        OnlyCast(world_of(Shape::polyline([[1.0, 1.0], [1.0, -1.0], [3.0, -1.0], [3.0, 1.0]])));
    let mut hits = Vec::new();
    world.cast_all(&Cast::ray([0.0, 0.0], [4.0, 0.0]), &mut hits);
    assert_eq!(hits.len(), 2);
    assert_near(hits[1].distance, 3.0);
    assert_near(hits[1].fraction, 0.75);
    assert_near(world.closest_point([2.5, 0.0], 2.0).unwrap().distance, 0.5);
    assert_eq!((world.revision(), world.added_since(0)), (None, None));
}

#[test]
fn ground_from_a_function_is_as_high_as_the_function_says() {
    let slope = Heightfield::from_fn([5, 3], [2.0, 4.0], |x, z| 0.5 * x + 0.25 * z).unwrap();
    let hit = world_of(slope).raycast([7.0, 20.0, 6.0], [7.0, -20.0, 6.0]).unwrap();
    assert!((hit.point.y - 5.0).abs() < 1e-5);
    for size in [[1, 9], [usize::MAX; 2], [60_000; 2]] {
        assert!(Heightfield::from_fn(size, [1.0; 2], |_, _| unreachable!()).is_err());
    }
}
