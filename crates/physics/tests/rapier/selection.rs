//! Which colliders a query sees, and what it says of them.

use rapier3d::prelude::*;
use springald_physics::rapier::Colliders;
use springald_physics::world::{Cast, Layers, Material, Objects, World};

/// Balls along +x, 10 m apart: a sensor, one on layer 1, one on layer 2 with user data, and a disabled one.
fn row() -> (PhysicsWorld, [ColliderHandle; 4]) {
    let on = |group| InteractionGroups::all().with_memberships(group);
    let ball = |x| ColliderBuilder::ball(1.0).translation(Vector::X * x);
    let mut world = PhysicsWorld::new();
    let handles = [
        ball(10.0).sensor(true),
        ball(20.0).collision_groups(on(Group::GROUP_2)),
        ball(30.0).collision_groups(on(Group::GROUP_3)).user_data(7),
        ball(40.0).enabled(false),
    ]
    .map(|collider| world.insert_collider(collider, None));
    world.step();
    (world, handles)
}

fn along() -> Cast<3> {
    Cast::ray([0.0; 3], [100.0, 0.0, 0.0])
}

fn seen(world: &impl World<3>, cast: Cast<3>) -> Vec<ColliderHandle> {
    let mut hits = Vec::new();
    world.cast_all(&cast, &mut hits);
    assert_eq!(world.cast(&cast).as_ref(), hits.first());
    hits.iter().map(|hit| hit.surface.object.into()).collect()
}

#[test]
fn sensors_layers_and_filters_choose_the_colliders() {
    let (world, [sensor, near, far, _]) = row();
    assert_eq!(seen(&world, along()), [near, far]);
    assert_eq!(seen(&world, along().with_filter(Layers::only(2))), [far]);
    assert_eq!(seen(&world, along().with_filter(Objects::Except(near.into()))), [far]);
    assert_eq!(seen(&world, along().with_filter(Objects::Only(near.into()))), [near]);

    let view = Colliders::new(&world.colliders, &world.bodies, &world.broad_phase);
    assert_eq!(seen(&view.with_sensors(), along()), [sensor, near, far]);
    assert_eq!(seen(&view.with_filter(&|_, collider| collider.user_data == 7), along()), [far]);
    let filter = QueryFilter::new().exclude_collider(near);
    assert_eq!(seen(&world.query_pipeline_with_filter(filter), along()), [sensor, far]);
}

#[test]
fn a_view_gives_materials_on_any_thread_and_proves_nothing_free() {
    let (world, _) = row();
    let view =
        Colliders::from(&world).with_materials(&|collider, _| Material(collider.user_data as u32));
    let backward = || view.raycast([100.0, 0.0, 0.0], [0.0; 3]).unwrap().surface.material;
    let nearest = || world.raycast([0.0; 3], [100.0, 0.0, 0.0]).unwrap().surface.material;
    let found = std::thread::scope(|scope| {
        [scope.spawn(backward).join().unwrap(), scope.spawn(nearest).join().unwrap()]
    });
    assert_eq!(found, [Material(7), Material(0)]);
    assert_eq!((view.revision(), world.revision()), (None, None));
}

#[test]
fn a_removed_collider_vanishes_at_once_and_its_id_is_not_reused() {
    let (mut world, [_, near, far, _]) = row();
    world.remove_collider(near);
    assert_eq!(seen(&world, along()), [far]);
    let twin =
        world.insert_collider(ColliderBuilder::ball(1.0).translation(Vector::X * 30.0), None);
    world.step();
    // It took the lower slot, so it wins the tie.
    assert_eq!(seen(&world, along()), [twin, far]);
    assert_eq!(seen(&world, along().with_filter(Objects::Only(near.into()))), []);
}

#[test]
fn a_fast_body_is_found_where_each_step_leaves_it() {
    let mut world = PhysicsWorld::new();
    let (body, _) = world
        .insert(RigidBodyBuilder::dynamic().linvel(Vector::X * 200.0), ColliderBuilder::ball(0.25));
    for _ in 0..30 {
        world.step();
        let center = world.bodies[body].translation();
        let hit = world.raycast(center + Vector::Z, center).unwrap();
        assert!((hit.distance - 0.75).abs() < 1e-6);
    }
}

#[test]
fn queries_do_not_allocate_and_bad_ones_hit_nothing() {
    let (world, _) = row();
    let used = allocation_counter::measure(|| {
        assert!(world.sweep_sphere([0.0; 3], [99.0, 0.0, 0.0], 0.5).is_some())
    });
    assert_eq!(used.count_total, 0);
    assert_eq!(world.raycast([0.0; 3], [f32::INFINITY, 0.0, 0.0]), None);
    assert_eq!(world.closest_point([f32::NAN; 3], 9.0), None);
    assert_eq!(PhysicsWorld::new().cast(&along()), None);
}

#[test]
fn a_collider_in_no_group_is_seen_just_when_rapier_sees_it() {
    let (mut world, _) = row();
    let ghost = ColliderBuilder::ball(1.0).translation(Vector::X * 5.0);
    let ghost = world.insert_collider(ghost.collision_groups(InteractionGroups::none()), None);
    let mut mirror = springald_physics::world::Mirror::default();
    for _ in 0..70 {
        world.step();
        mirror.update(&world);
    }
    let second = QueryFilter::new().groups(InteractionGroups::all().with_filter(Group::GROUP_2));
    for (layers, filter, sees_it) in
        [(Layers::ALL, QueryFilter::new(), true), (Layers::only(1), second, false)]
    {
        let ray = Ray::new(Vector::ZERO, Vector::X);
        let pipeline = world.query_pipeline_with_filter(filter.exclude_sensors());
        let (expected, _) = pipeline.cast_ray(&ray, 100.0, true).unwrap();
        assert_eq!(expected == ghost, sees_it);
        assert_eq!(seen(&world, along().with_filter(layers))[0], expected);
        assert_eq!(seen(&mirror.update(&world), along().with_filter(layers))[0], expected);
    }
}
