//! Many rays at once. The short ones go down each large mesh together, as a [`Stream`].

use super::StaticWorld;
use super::queries::{owner, search_3d};
use crate::world::search::{Found, RaySearch, Want};
use crate::world::shape::Geometry;
use crate::world::tree::Stream;
use crate::world::{Cast, Hit, Surface, World};
use arrayvec::ArrayVec;
use springald_math::internal::lanes::{Kernel, SetBits, Simd};

/// Rays in a stream: a bit each in a `u32`.
const GROUP: usize = 32;

/// Meshes that a group is streamed down. It is walked down any others.
const MOST_MESHES: usize = 4;

/// A stream visits all that a ray passes, where a walk stops at the first hit. So it is for rays up to this share of a mesh's size.
const SHORT: f32 = 0.1;

pub(super) struct Batch<'a> {
    pub(super) world: &'a StaticWorld<3>,
    pub(super) casts: &'a [Cast<3>],
    pub(super) hits: &'a mut Vec<Option<Hit<3>>>,
}

/// A mesh, and the rays that wait to go down it.
struct Deferred<'a> {
    geometry: &'a Geometry<3>,
    surface: Surface,
    longest: f32,
    rays: u32,
}

impl Kernel for Batch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let (mut stream, mut meshes) =
            (Stream::EMPTY, ArrayVec::<Deferred<'_>, MOST_MESHES>::new());
        let mut rays = ArrayVec::<RaySearch<'_, 3>, GROUP>::new();
        for casts in self.casts.chunks(GROUP) {
            rays.clear();
            let mut alone = 0_u32;
            for (number, cast) in casts.iter().enumerate() {
                rays.push(RaySearch::new(Found::new(cast, Want::First)));
                if !(cast.is_ray() && cast.is_valid()) {
                    alone |= 1 << number;
                    continue;
                }
                let length = (cast.end - cast.start).abs().sum();
                self.world.visit::<S::F32x8, _>(
                    &mut rays[number],
                    cast.filter,
                    #[inline(always)]
                    |ray, geometry, surface| {
                        let known =
                            meshes.iter().position(|mesh| mesh.surface.object == surface.object);
                        let place = known.or_else(|| {
                            let longest = SHORT * triangles_size(geometry)?;
                            meshes
                                .try_push(Deferred { geometry, surface, longest, rays: 0 })
                                .ok()?;
                            Some(meshes.len() - 1)
                        });
                        match place.map(|place| &mut meshes[place]) {
                            Some(mesh) if length <= mesh.longest => mesh.rays |= 1 << number,
                            _ => search_3d::<S::F32x8, _>(ray, geometry, surface),
                        }
                    },
                );
            }
            for mesh in meshes.iter_mut().filter(|mesh| mesh.rays != 0) {
                let (group, owner) =
                    ((rays.as_mut_slice(), core::mem::take(&mut mesh.rays)), owner(mesh.surface));
                alone |= match mesh.geometry {
                    Geometry::Mesh(mesh) => mesh.stream::<S::F32x8, _>(group, &mut stream, owner),
                    Geometry::Heightfield(ground) => {
                        ground.stream::<S::F32x8, _>(group, &mut stream, owner)
                    }
                    _ => 0,
                };
            }
            let first = self.hits.len();
            self.hits.extend(rays.iter().map(|ray| ray.found.first()));
            for number in SetBits(alone) {
                self.hits[first + number] = self.world.cast(&casts[number]);
            }
        }
    }
}

/// The sum of the sides of a large mesh's or heightfield's box; `None` for anything else.
fn triangles_size(geometry: &Geometry<3>) -> Option<f32> {
    const LARGE: usize = 256;
    match geometry {
        Geometry::Mesh(mesh) if mesh.triangles().len() >= LARGE => Some(mesh.bounds().size().sum()),
        Geometry::Heightfield(ground) if ground.heights().len() >= LARGE => {
            Some(ground.bounds().size().sum())
        }
        _ => None,
    }
}
