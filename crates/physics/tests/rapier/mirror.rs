//! A mirror gives the bits that the colliders themselves give, however those change; and grids are searched without loss.

use crate::agreement::point;
use springald_physics::math::{Aabb, Digest, Rng, SVector};
use springald_physics::world::{Cast, Layers, Material, Mirror, Probe, World};

fn any_cast<const D: usize>(rng: &mut Rng, center: SVector<f32, D>, number: usize) -> Cast<D> {
    let start = center + point(rng, 9.0);
    let mut end = start + point(rng, [0.5, 3.0, 30.0][number % 3]);
    // Along the axes and the grids' lines too.
    if number.is_multiple_of(5) {
        end[0] = start[0];
    }
    let start = if number.is_multiple_of(10) { start.map(f32::round) } else { start };
    let end = if number.is_multiple_of(10) { end.map(f32::round) } else { end };
    match number % 4 {
        0 => Cast::ray(start, end),
        1 => Cast::ray(start, end).with_exits().with_filter(Layers(rng.int(1, 3) as u32)),
        2 => Cast::sphere(start, end, rng.between(0.01, 1.0)),
        _ => Cast::capsule(start, end, rng.between(0.01, 1.0), point(rng, 0.6)),
    }
}

/// Returns how many casts hit.
#[track_caller]
fn assert_same<const D: usize>(
    [ours, expected]: [&dyn World<D>; 2],
    rng: &mut Rng,
    center: SVector<f32, D>,
    count: usize,
) -> usize {
    let casts: Vec<_> = (0..count).map(|number| any_cast(rng, center, number)).collect();
    let mut batch = Vec::new();
    ours.cast_batch(&casts, &mut batch);
    for (cast, batched) in casts.iter().zip(&batch) {
        let probe = Probe::capsule(cast.start, 1.5, cast.half_axis);
        let [answers, expected] = [ours, expected].map(|world| {
            let (mut all, mut contacts) = (Vec::new(), Vec::new());
            world.cast_all(cast, &mut all);
            world.overlap(&probe, &mut contacts);
            ((world.cast(cast), world.is_blocked(cast)), all, world.closest(&probe), contacts)
        });
        assert_eq!(answers, expected, "{cast:?}");
        assert_eq!(answers.checksum(), expected.checksum(), "{cast:?}");
        assert_eq!(*batched, expected.0.0, "{cast:?}");

        let [from, to] = [cast.start, cast.end].map(|at| Aabb::around(at, [0.0; D]));
        let first = ours.cast(&Cast::ray(cast.start, cast.end)).map_or(1.0, |hit| hit.fraction);
        assert!(ours.clearance(&from, &to, Layers::ALL) <= first, "{cast:?}");
    }
    batch.iter().flatten().count()
}

macro_rules! mirror_tests {
    ($rapier:ident, $dimensions:literal) => {
        use super::*;
        use springald_physics::math::Aabb;
        use springald_physics::rapier::Colliders;
        use springald_physics::world::{Shape, StaticWorld};
        use $rapier::prelude::*;

        const D: usize = $dimensions;

        fn glam(vector: SVector<f32, D>) -> Vector {
            Vector::from_array(vector.into())
        }

        fn voxels(rng: &mut Rng) -> SharedShape {
            let key = |_| point::<D>(rng, 6.0).map(|it| it as i32).data.0[0].into();
            SharedShape::voxels(Vector::splat(0.75), &(0..30 * D * D).map(key).collect::<Vec<_>>())
        }

        fn shapes(rng: &mut Rng) -> Vec<SharedShape> {
            let crate_ = SharedShape::new(Cuboid::new(Vector::splat(0.8)));
            let parts = vec![
                (any_pose(rng, 1.0), crate_.clone()),
                (Pose::IDENTITY, SharedShape::ball(0.7)),
            ];
            let corners: Vec<_> = (0..60).map(|_| glam(point(rng, 3.0))).collect();
            let triangles = (0..20).map(|first| [first, first + 20, first + 40]).collect();
            vec![
                crate_,
                SharedShape::capsule_y(0.6, 0.4),
                SharedShape::compound(parts),
                SharedShape::convex_hull(&corners[..9]).unwrap(),
                SharedShape::trimesh(corners, triangles).unwrap(),
                ground(rng),
                voxels(rng),
            ]
        }

        #[test]
        fn a_mirror_gives_the_same_bits_while_colliders_come_go_move_and_change() {
            for (seed, offset) in [(1, 0.0), (2, 5000.0)] {
                let rng = &mut Rng::new(seed);
                let center = SVector::<f32, D>::repeat(offset);
                let place =
                    |rng: &mut Rng| Pose::from_translation(glam(center)) * any_pose(rng, 6.0);
                let mut physics = PhysicsWorld::new();
                let mut fixed = Vec::new();
                for (shape, number) in shapes(rng).into_iter().cycle().zip(0..14) {
                    let pose =
                        if number < 7 { Pose::from_translation(glam(center)) } else { place(rng) };
                    let groups = InteractionGroups::all()
                        .with_memberships(Group::from_bits_retain(1 + number % 3));
                    let collider =
                        ColliderBuilder::new(shape).position(pose).collision_groups(groups);
                    fixed.push(physics.insert_collider(collider.user_data(number.into()), None));
                }
                for _ in 0..3 {
                    let body = RigidBodyBuilder::kinematic_velocity_based()
                        .pose(place(rng))
                        .linvel(glam(point(rng, 3.0)));
                    physics.insert(body, ColliderBuilder::ball(0.6));
                }

                let mut mirror = Mirror::new();
                let mut hits = 0;
                for tick in 0..150 {
                    let chosen = fixed[tick % fixed.len()];
                    match tick {
                        2 | 5 => drop(physics.remove_collider(chosen)),
                        3 | 6 => drop(physics.insert_collider(
                            ColliderBuilder::ball(1.0).position(place(rng)),
                            None,
                        )),
                        4 | 11 => physics.colliders[chosen].set_position(place(rng)),
                        7 => physics.colliders[chosen].set_enabled(false),
                        8 => physics.colliders[chosen].set_sensor(true),
                        9 => physics.colliders[chosen]
                            .set_collision_groups(InteractionGroups::none()),
                        10 => physics.colliders[chosen].user_data = 99,
                        13 => drop(
                            physics.colliders[chosen]
                                .shape_mut()
                                .as_voxels_mut()
                                .unwrap()
                                .set_voxel([9; D].into(), true),
                        ),
                        14 => physics.colliders[chosen].set_shape(SharedShape::ball(2.0)),
                        _ => {}
                    }
                    physics.step();
                    let paint = |collider: &Collider, part: u32| {
                        Material(collider.user_data as u32 + part % 2)
                    };
                    let colliders = Colliders::from(&physics).with_materials(&paint);
                    let count = if (16..=145).contains(&tick) { 0 } else { 80 };
                    hits +=
                        assert_same([&mirror.update(&colliders), &colliders], rng, center, count);
                }
                assert!(hits > 400, "{hits}");
            }
        }

        #[test]
        fn a_mirror_proves_space_free_above_any_floor_and_keeps_its_revision_while_nothing_changes()
        {
            let rng = &mut Rng::new(3);
            for floor in shapes(rng).into_iter().chain([SharedShape::halfspace(Vector::Y)]) {
                let mut physics = PhysicsWorld::new();
                physics.insert_collider(ColliderBuilder::new(floor), None);
                let far = RigidBodyBuilder::dynamic()
                    .translation(Vector::splat(100.0))
                    .gravity_scale(0.0);
                let (ball, _) = physics.insert(far, ColliderBuilder::ball(1.0));
                physics.step();
                let mut mirror = Mirror::new();
                let [from, to] = [12.0, 200.0].map(|at| Aabb::around([at; D], [1.0; D]));
                let fraction = mirror.update(&physics).clearance(&from, &to, Layers::ALL);
                assert!((0.4..=86.0 / 188.0).contains(&fraction), "{fraction}");

                let revision = mirror.update(&physics).revision();
                physics.step();
                assert_eq!(mirror.update(&physics).revision(), revision);
                physics.bodies[ball].set_linvel(Vector::X, true);
                assert_ne!(mirror.update(&physics).revision(), revision);
            }
        }

        /// A copy is under a tree of our own, which owes nothing to the scan of a grid.
        #[test]
        fn heightfields_and_voxels_give_the_hits_of_their_copies() {
            let rng = &mut Rng::new(4);
            for shape in [ground(rng), ground(rng), ground(rng), voxels(rng)] {
                let mut physics = PhysicsWorld::new();
                physics.insert_collider(ColliderBuilder::new(shape.clone()), None);
                physics.step();
                let mut copy = StaticWorld::new();
                copy.insert(Shape::from_parry(shape, Pose::IDENTITY)).unwrap();
                let mut hits = 0;
                for number in 0..2000 {
                    let cast = any_cast::<D>(rng, SVector::zeros(), number);
                    let [ours, expected] = [&physics as &dyn World<D>, &copy].map(|world| {
                        let hit = world.cast(&cast).map(|hit| (hit.fraction, hit.surface.part));
                        (
                            hit,
                            world
                                .closest(&Probe::sphere(cast.start, 1e4))
                                .map(|near| near.distance),
                        )
                    });
                    assert_eq!(ours, expected, "{cast:?}");
                    hits += usize::from(ours.0.is_some());
                }
                assert!(hits > 100, "{hits}");
            }
        }
    };
}

#[cfg(feature = "rapier2d-036")]
mod plane {
    mirror_tests!(rapier2d, 2);

    fn any_pose(rng: &mut Rng, reach: f32) -> Pose {
        let (sin, cos) = springald_physics::math::sin_cos(rng.between(0.0, 6.3));
        Pose::from_parts(glam(point(rng, reach)), Rotation::from_cos_sin_unchecked(cos, sin))
    }

    fn ground(rng: &mut Rng) -> SharedShape {
        let heights = (0..rng.int(2, 40)).map(|_| rng.between(-1.0, 1.0)).collect();
        SharedShape::heightfield(heights, Vector::new(14.0, 2.0))
    }
}

#[cfg(feature = "rapier3d-036")]
mod space {
    use rapier3d::parry::shape::HeightFieldCellStatus;
    use rapier3d::parry::utils::Array2;

    mirror_tests!(rapier3d, 3);

    fn any_pose(rng: &mut Rng, reach: f32) -> Pose {
        let turn =
            springald_physics::math::rotation_about(point::<3>(rng, 1.0), rng.between(0.0, 6.3));
        Pose::from_parts(glam(point(rng, reach)), Rotation::from_array(turn.coords.into()))
    }

    /// Of any proportions, with cells that are cut either way or lack a half.
    fn ground(rng: &mut Rng) -> SharedShape {
        let [rows, columns] = [rng.int(2, 40) as usize, rng.int(2, 40) as usize];
        let heights = (0..rows * columns).map(|_| rng.between(-1.0, 1.0)).collect();
        let mut ground =
            HeightField::new(Array2::new(rows, columns, heights), Vector::new(14.0, 2.0, 17.0));
        for cell in 0..(rows - 1) * (columns - 1) {
            let status = HeightFieldCellStatus::from_bits_retain(rng.int(0, 20).min(8) as u8 % 8);
            ground.set_cell_status(cell % (rows - 1), cell / (rows - 1), status);
        }
        SharedShape::new(ground)
    }

    #[test]
    fn a_heightfield_that_is_copied_in_has_the_triangles_that_parry_gives_it() {
        let rng = &mut Rng::new(5);
        let shape = ground(rng);
        let pose = any_pose(rng, 3.0);
        let corners = shape.as_heightfield().unwrap().triangles().flat_map(|it| [it.a, it.b, it.c]);
        let corners: Vec<_> = corners.map(|corner| (pose * corner).to_array()).collect();
        let triangles: Vec<_> =
            (0..corners.len() as u32 / 3).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
        let [mut copy, mut mesh] = [StaticWorld::new(), StaticWorld::new()];
        copy.insert(Shape::from_parry(shape, pose)).unwrap();
        mesh.insert(springald_physics::world::Mesh::new(corners, triangles).unwrap()).unwrap();
        for _ in 0..500 {
            let place = point::<3>(rng, 9.0);
            let [ours, expected] =
                [&copy, &mesh].map(|world| world.closest_point(place, 1e3).unwrap().distance);
            assert!((ours - expected).abs() < 1e-5, "{ours} and {expected}");
        }
    }

    #[test]
    fn a_heightfield_that_is_copied_in_takes_about_the_memory_of_ours() {
        const SIDE: usize = 257;
        let heights = vec![0.0; SIDE * SIDE];
        let shape = SharedShape::heightfield(
            Array2::new(SIDE, SIDE, heights.clone()),
            Vector::splat(256.0),
        );
        let kept = |make: &dyn Fn() -> Shape<3>| {
            let mut shape = None;
            allocation_counter::measure(|| shape = Some(make())).bytes_current
        };
        let ours = kept(&|| {
            springald_physics::world::Heightfield::new(SIDE, heights.clone(), [1.0; 2])
                .unwrap()
                .into()
        });
        let copied = kept(&|| Shape::from_parry(shape.clone(), Pose::IDENTITY));
        assert!(10 * copied < 11 * ours, "{copied} and {ours}");
    }
}
