//! Many queries at once. The short ones go down a crowded world, and each large mesh, together, as a [`BatchTraversal`].

use super::StaticWorld;
use super::posed::SearchPosed;
use super::queries::{owner, search_3d};
use crate::world::search::{
    ClearanceSearch, Found, RaySearch, SearchPieces, SearchTriangles, Want, margin,
};
use crate::world::shape::Geometry;
use crate::world::tree::{BatchTraversal, Slab, WIDTH};
use crate::world::{Cast, Filter, Hit, Layers, Surface, World};
use arrayvec::ArrayVec;
use springald_math::Aabb;
use springald_math::internal::lanes::{Kernel, Packed, Simd, dispatch};
use springald_math::internal::prefetch;

/// Queries in a traversal: a bit each in a `u32`.
const GROUP: usize = 32;

/// Fewer queries than this do not fill a batch.
const FEW: usize = 4;

/// Meshes that a group goes down together. It is walked down any others.
const MOST_MESHES: usize = 4;

/// Batching pays on meshes of at least this many triangles.
const LARGE: usize = 256;

/// A batch visits all that a query passes, where a walk stops at the first hit. So it is for those up to this fraction of a mesh's size.
const SHORT: f32 = 0.15;

/// Batching pays among at least this many objects.
const CROWD: usize = 64;

/// Among objects, it is for those that pass about this many, were they spread over a plane.
const PASSED: f32 = 3.0;

/// A query that can be asked in a batch.
pub(super) trait Question {
    type Search<'a, L: Packed<WIDTH, Scalar = f32>>: SearchTriangles<L>
        + SearchPieces<3>
        + SearchPosed<3>
    where
        Self: 'a;
    type Answer;

    /// Its search, unless it must be asked alone.
    fn begin<L: Packed<WIDTH, Scalar = f32>>(&self) -> Option<Self::Search<'_, L>>;
    /// Its filter, and the sum of how far it reaches along each axis.
    fn scope(&self) -> (Filter, f32);
    fn read<L: Packed<WIDTH, Scalar = f32>>(
        search: &Self::Search<'_, L>,
        world: &StaticWorld<3>,
    ) -> Self::Answer;
    fn ask_alone(&self, world: &StaticWorld<3>) -> Self::Answer;
}

impl Question for Cast<3> {
    type Search<'a, L: Packed<WIDTH, Scalar = f32>> = RaySearch<'a, Found<'a, 3>, 3>;
    type Answer = Option<Hit<3>>;

    #[inline(always)]
    fn begin<L: Packed<WIDTH, Scalar = f32>>(&self) -> Option<Self::Search<'_, L>> {
        if !(self.is_ray() && self.is_valid()) {
            return None;
        }
        Some(RaySearch::new::<L>(self, Found::new(self, Want::FIRST)))
    }

    #[inline(always)]
    fn scope(&self) -> (Filter, f32) {
        (self.filter, (self.end - self.start).abs().sum())
    }

    #[inline(always)]
    fn read<L: Packed<WIDTH, Scalar = f32>>(
        search: &Self::Search<'_, L>,
        world: &StaticWorld<3>,
    ) -> Option<Hit<3>> {
        Some(world.describe(search.found.cast, search.found.first(&world.raycaster())?))
    }

    fn ask_alone(&self, world: &StaticWorld<3>) -> Option<Hit<3>> {
        world.cast(self)
    }
}

impl Question for ([Aabb<f32, 3>; 2], Layers) {
    type Search<'a, L: Packed<WIDTH, Scalar = f32>> = ClearanceSearch<'a, Slab<3>, 3>;
    type Answer = f32;

    /// Only a box that slides: one that grows relies on meeting the nearest things first.
    #[inline(always)]
    fn begin<L: Packed<WIDTH, Scalar = f32>>(&self) -> Option<Self::Search<'_, L>> {
        let boxes = self.0.each_ref();
        let margin = margin(self.0.each_ref())?;
        Some(ClearanceSearch::new(boxes, margin, Slab::sliding::<L>(boxes, margin)?))
    }

    #[inline(always)]
    fn scope(&self) -> (Filter, f32) {
        let ([from, to], layers) = self;
        ((*layers).into(), (to.min - from.min).abs().sum() + to.size().sum())
    }

    #[inline(always)]
    fn read<L: Packed<WIDTH, Scalar = f32>>(
        search: &Self::Search<'_, L>,
        _: &StaticWorld<3>,
    ) -> f32 {
        search.limit
    }

    fn ask_alone(&self, world: &StaticWorld<3>) -> f32 {
        world.clearance(&self.0[0], &self.0[1], self.1)
    }
}

/// Replaces `answers` with the answer to each of `questions`.
pub(super) fn ask_all<Q: Question>(
    world: &StaticWorld<3>,
    questions: &[Q],
    answers: &mut Vec<Q::Answer>,
) {
    answers.clear();
    if questions.len() < FEW {
        answers.extend(questions.iter().map(|question| question.ask_alone(world)));
    } else {
        dispatch(Batch { world, questions, answers });
    }
}

struct Batch<'a, Q: Question> {
    world: &'a StaticWorld<3>,
    questions: &'a [Q],
    answers: &'a mut Vec<Q::Answer>,
}

/// A mesh, and the queries that wait to go down it.
struct Deferred<'a> {
    geometry: &'a Geometry<3>,
    surface: Surface,
    longest: f32,
    waiting: u32,
}

/// Has the `number`th search, which reaches this `length`, wait for `geometry` if that pays, and otherwise searches it.
#[inline(always)]
fn defer<'a, L: Packed<WIDTH, Scalar = f32>, Q: SearchTriangles<L> + SearchPieces<3>>(
    meshes: &mut ArrayVec<Deferred<'a>, MOST_MESHES>,
    (search, number, length): (&mut Q, usize, f32),
    geometry: &'a Geometry<3>,
    surface: Surface,
) {
    let known = meshes.iter().position(|mesh| mesh.surface.object == surface.object);
    let place = known.or_else(|| {
        let longest = SHORT * triangles_size(geometry)?;
        meshes.try_push(Deferred { geometry, surface, longest, waiting: 0 }).ok()?;
        Some(meshes.len() - 1)
    });
    match place.map(|place| &mut meshes[place]) {
        Some(mesh) if length <= mesh.longest => mesh.waiting |= 1 << number,
        _ => search_3d::<L, _>(search, geometry, surface),
    }
}

/// How far a query may reach, and go among `world`'s objects in a batch; negative if none should.
fn longest_among(world: &StaticWorld<3>) -> f32 {
    if world.len() < CROWD {
        return -1.0;
    }
    let trees = world.broad_phase.trees().iter();
    let bounds = trees.fold(Aabb::empty(), |all, tree| all.union(&tree.bounds()));
    bounds.size().sum() * SHORT.min(PASSED / (world.len() as f32).sqrt())
}

impl<Q: Question> Kernel for Batch<'_, Q> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self) {
        let world = self.world;
        let longest = longest_among(world);
        let mut traversal = BatchTraversal::EMPTY;
        let mut meshes = ArrayVec::<Deferred<'_>, MOST_MESHES>::new();
        let mut searches = ArrayVec::<Q::Search<'_, S::F32x8>, GROUP>::new();
        // The place in its group of each search's question.
        let mut places = [0_u8; GROUP];
        for questions in self.questions.chunks(GROUP) {
            searches.clear();
            // A bit for each question that has no search, for each search that goes among the objects in a batch, and
            // for each that was left unfinished.
            let mut alone = 0_u32;
            let mut together = 0_u32;
            let mut dropped = 0_u32;
            for (asked, question) in questions.iter().enumerate() {
                let Some(search) = question.begin::<S::F32x8>() else {
                    alone |= 1 << asked;
                    continue;
                };
                let number = searches.len();
                let (filter, length) = question.scope();
                searches.push(search);
                if length <= longest {
                    together |= 1 << number;
                    places[number] = asked as u8;
                    continue;
                }
                world.visit::<S::F32x8, _>(
                    &mut searches[number],
                    filter,
                    #[inline(always)]
                    |search, geometry, surface| {
                        defer::<S::F32x8, _>(
                            &mut meshes,
                            (search, number, length),
                            geometry,
                            surface,
                        );
                    },
                );
            }
            for tree in if together == 0 { &[] } else { world.broad_phase.trees() } {
                dropped |= tree.view().walk_batch::<S::F32x8, _>(
                    (&mut searches, together),
                    &mut traversal,
                    #[inline(always)]
                    |searches, reached| {
                        reached.pairs().for_each(|(_, slot)| prefetch(&world.slots[slot as usize]));
                        for (number, slot) in reached.pairs() {
                            let (filter, length) = questions[usize::from(places[number])].scope();
                            world.meet(
                                &mut searches[number],
                                filter,
                                slot,
                                #[inline(always)]
                                |search, geometry, surface| {
                                    defer::<S::F32x8, _>(
                                        &mut meshes,
                                        (search, number, length),
                                        geometry,
                                        surface,
                                    );
                                },
                            );
                        }
                    },
                );
            }
            for mesh in meshes.iter_mut().filter(|mesh| mesh.waiting != 0) {
                let group = (searches.as_mut_slice(), core::mem::take(&mut mesh.waiting));
                let owner = owner(mesh.surface);
                dropped |= match mesh.geometry {
                    Geometry::Mesh(mesh) => {
                        mesh.search_batch::<S::F32x8, _>(group, &mut traversal, owner)
                    }
                    Geometry::Heightfield(ground) => {
                        ground.search_batch::<S::F32x8, _>(group, &mut traversal, owner)
                    }
                    _ => 0,
                };
            }
            if alone | dropped == 0 {
                self.answers
                    .extend(searches.iter().map(|search| Q::read::<S::F32x8>(search, world)));
                continue;
            }
            let mut number = 0;
            for (asked, question) in questions.iter().enumerate() {
                let has_search = alone >> asked & 1 == 0;
                if has_search && dropped >> number & 1 == 0 {
                    self.answers.push(Q::read::<S::F32x8>(&searches[number], world));
                } else {
                    self.answers.push(question.ask_alone(world));
                }
                number += usize::from(has_search);
            }
        }
    }
}

/// The sum of the sides of a large mesh's or heightfield's box; `None` for anything else.
fn triangles_size(geometry: &Geometry<3>) -> Option<f32> {
    match geometry {
        Geometry::Mesh(mesh) if mesh.triangles().len() >= LARGE => Some(mesh.bounds().size().sum()),
        Geometry::Heightfield(ground) if ground.triangles().len() >= LARGE => {
            Some(ground.bounds().size().sum())
        }
        _ => None,
    }
}
