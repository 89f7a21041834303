//! Moving targets: as our hitboxes, and as parry shapes in a `Bvh` that is refitted each tick.

use super::usual::Struck;
use springald::ballistics::hitbox::Hitbox;
use springald::math::{Rng, SVector};
use springald_examples::barrage::DT;

macro_rules! targets {
    ($build:ident, $name:ident, $parry:ident, $dimensions:literal, $level:expr) => {
        pub(super) struct $name {
            shapes: Vec<$parry::shape::SharedShape>,
            /// Each one's centre and motion this tick.
            poses: Vec<[$parry::math::Vector; 2]>,
            bvh: $parry::partitioning::Bvh,
            workspace: $parry::partitioning::BvhWorkspace,
        }

        /// Balls, boxes and capsules in turn, one to four metres across, at up to 6 m/s on each level axis.
        pub(super) fn $build(
            homes: Vec<SVector<f32, $dimensions>>,
            rng: &mut Rng,
        ) -> (Vec<Hitbox<$dimensions>>, $name) {
            use $parry::{
                math::Vector,
                shape::{Cuboid, SharedShape},
            };
            let (hitboxes, shapes) = (homes.into_iter().zip(0..))
                .map(|(home, entity)| {
                    let size = rng.between(0.5, 1.0);
                    let up = SVector::<f32, $dimensions>::y() * size;
                    let (hitbox, shape) = match entity % 3 {
                        0 => (Hitbox::sphere(entity, home, size), SharedShape::ball(size)),
                        1 => (
                            Hitbox::cuboid(entity, home, [size; $dimensions]),
                            SharedShape::new(Cuboid::new(Vector::splat(size))),
                        ),
                        _ => (
                            Hitbox::capsule(entity, home - up, home + up, size),
                            SharedShape::capsule_y(size, size),
                        ),
                    };
                    (
                        hitbox.with_motion(
                            $level.map(|level: f32| level * rng.between(-6.0, 6.0) * DT),
                        ),
                        shape,
                    )
                })
                .unzip();
            (
                hitboxes,
                $name {
                    shapes,
                    poses: Vec::new(),
                    bvh: Default::default(),
                    workspace: Default::default(),
                },
            )
        }

        impl $name {
            pub(super) fn update(&mut self, hitboxes: &[Hitbox<$dimensions>]) {
                use $parry::{
                    bounding_volume::BoundingVolume,
                    math::Vector,
                    partitioning::{Bvh, BvhBuildStrategy},
                };
                self.poses.clear();
                self.poses.extend(hitboxes.iter().map(|hitbox| {
                    [hitbox.center(), hitbox.motion].map(|vector| Vector::from_array(vector.into()))
                }));
                let swept = self.shapes.iter().zip(&self.poses).map(|(shape, [center, motion])| {
                    let bounds = shape.compute_local_aabb().translated(*center);
                    bounds.merged(&bounds.translated(*motion))
                });
                if self.bvh.is_empty() {
                    self.bvh = Bvh::from_iter(BvhBuildStrategy::Binned, swept.enumerate());
                    return;
                }
                for (bounds, index) in swept.zip(0..) {
                    self.bvh.insert_or_update_partially(bounds, index, 0.0);
                }
                self.bvh.refit(&mut self.workspace);
            }

            /// What the ray hits first, given when it hits a wall. Each target is tested in its own frame.
            pub(super) fn or_wall(
                &self,
                ray: &$parry::query::Ray,
                wall: Option<f32>,
            ) -> Option<Struck> {
                let target = self.bvh.cast_ray(ray, wall.unwrap_or(1.0), |index, best| {
                    let [center, motion] = self.poses[index as usize];
                    let relative = $parry::query::Ray::new(ray.origin - center, ray.dir - motion);
                    self.shapes[index as usize].cast_local_ray(&relative, best, true)
                });
                target.map(|_| Struck::Target).or(wall.map(|_| Struck::Wall))
            }
        }
    };
}

targets!(in_space, Targets3, parry3d, 3, [1.0, 0.0, 1.0]);
targets!(in_the_plane, Targets2, parry2d, 2, [1.0, 1.0]);
