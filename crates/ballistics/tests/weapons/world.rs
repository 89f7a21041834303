use crate::flight::{flat, fly, gravity, shell, stepper};
use springald_ballistics::math::{Rng, Vector3};
use springald_ballistics::physics::dynamics::Pipeline;
use springald_ballistics::physics::world::{Heightfield, Mesh, Objects, StaticWorld};
use springald_ballistics::terrain::{ImpactReason, NoGround, Terrain, TrajectoryRunner};

fn triangle(corners: [[f32; 3]; 3]) -> Mesh {
    Mesh::new(corners, vec![[0, 1, 2]]).unwrap()
}

fn wall_at(x: f32) -> Mesh {
    triangle([[x, -99.0, -99.0], [x, -99.0, 99.0], [x, 99.0, 0.0]])
}

#[test]
fn a_floor_triangle_stops_a_round_at_any_speed() {
    let mut world = StaticWorld::new();
    let floor =
        world.insert(triangle([[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]])).unwrap();
    let terrain = Terrain::new(NoGround).with_world(&world);
    for (height, speed, dt) in [(6.0, 25.0, 1.0 / 120.0), (120.0, 250.0, 0.35), (500.0, 9e4, 1.0)] {
        let impact = fly(
            stepper(dt, 0.15),
            &gravity(),
            &terrain,
            shell([0.0, height, 0.0], [0.0, -speed, 0.0]),
        );
        assert_eq!((impact.reason, impact.surface.unwrap().object), (ImpactReason::World, floor));
        assert!((impact.position.y - 0.15).abs() < 1e-4 && impact.normal.y > 0.9999);
    }
}

#[test]
fn the_earliest_of_wall_ground_and_boundary_wins_within_one_step() {
    for (wall, ground, boundary, reason) in [
        (10.0, 10.1, 10.2, ImpactReason::World),
        (10.0, 40.0, 10.1, ImpactReason::World),
        (10.1, 10.0, 10.2, ImpactReason::Ground),
        (10.1, 10.2, 10.0, ImpactReason::OutOfRange),
    ] {
        let mut world = StaticWorld::new();
        world.insert(wall_at(wall)).unwrap();
        let terrain =
            Terrain::new(flat).with_world(world).with_range([-1.0; 2], [boundary; 2]).unwrap();
        let impact = fly(
            stepper(1.0, 0.0),
            &Pipeline::new(),
            &terrain,
            shell([0.0, ground, 0.0], [50.0, -50.0, 0.0]),
        );
        assert_eq!(impact.reason, reason);
        assert!((impact.time - 0.2).abs() < 1e-6);
    }
}

#[test]
fn a_preview_sees_the_world_through_its_filter_with_the_real_radius() {
    let mut world = StaticWorld::new();
    let own_shield = world.insert(wall_at(2.0)).unwrap();
    world.insert(wall_at(30.0)).unwrap();
    let terrain = Terrain::new(flat).with_world(&world).with_filter(Objects::Except(own_shield));
    let stepper = stepper(0.02, 0.5);
    let lob = shell([0.0, 1.0, 0.0], [20.0, 20.0, 0.0]);
    let impact = TrajectoryRunner::new(stepper)
        .preview(lob, &gravity(), &terrain, 9.0, 8)
        .unwrap()
        .impact
        .unwrap();
    assert_eq!(impact, fly(stepper, &gravity(), &terrain, lob));
    assert!((impact.position.x - 29.5).abs() < 1e-5);
}

#[test]
fn a_heightfield_gives_the_landing_of_a_ray_against_its_triangles() {
    let mut rng = Rng::new(1);
    let mut landed = 0;
    let heights: Vec<f32> = (0..17 * 12).map(|_| rng.between(0.0, 3.0)).collect();
    let field =
        Heightfield::new(17, heights, [1.0, 2.0]).unwrap().with_origin([-8.0, 1.0, -11.0]).unwrap();
    let mut world = StaticWorld::new();
    world.insert(field.clone()).unwrap();
    let as_ground = Terrain::new(field);
    let as_world = Terrain::new(NoGround).with_world(world);
    for case in 0..3000 {
        // Half the shots run along seams, or straight down onto them.
        let mut across =
            || if case % 2 == 0 { rng.int(-3, 3) as f64 * 2.0 } else { rng.between(-7.0, 7.0) };
        let shot = shell([across(), 5.0, across() + 1.0], [across(), -3.0, across()]);
        let stepper =
            stepper(if case % 3 == 0 { 9.0 } else { 0.11 }, 0.0).with_max_steps(20).unwrap();
        let found = fly(stepper, &Pipeline::new(), &as_ground, shot);
        let expected = fly(stepper, &Pipeline::new(), &as_world, shot);
        assert!((found.position - expected.position).norm() < 1e-3, "{found:?} {expected:?}");
        if found.reason == ImpactReason::Ground && case % 2 == 1 {
            assert!((found.normal - expected.normal).norm() < 1e-5);
            landed += 1;
        }
    }
    assert!(landed > 700);
}

#[test]
fn a_heightfields_knife_edge_is_caught_and_a_shot_can_leave_its_surface() {
    let heights: Vec<f32> =
        (0..2000).map(|sample| if sample % 1000 == 700 { 5.0 } else { 0.0 }).collect();
    let terrain = Terrain::new(Heightfield::new(1000, heights, [0.001, 1.0]).unwrap());
    let level = fly(
        stepper(1.0, 0.5),
        &Pipeline::new(),
        &terrain,
        shell([-50.0, 3.0, 0.5], [900.0, 0.0, 0.0]),
    );
    assert!((level.position - Vector3::new(0.6995, 3.0, 0.5)).norm() < 1e-6);
    let hop =
        fly(stepper(0.01, 0.08), &gravity(), &terrain, shell([0.0, 0.0, 0.0], [0.1, 5.0, 0.1]));
    assert!((hop.time - 0.9837).abs() < 1e-3);
}
