//! The queries that can be asked in a batch.

use crate::world::contact::convex::Mover;
use crate::world::contact::track::{Chord, Track};
use crate::world::search::{
    ClearanceSearch, Found, InFrame, RaySearch, SearchPieces, SearchTriangles, SweepSearch, Want,
    margin, stand_in,
};
use crate::world::store::StaticWorld;
use crate::world::store::posed::SearchPosed;
use crate::world::tree::{Leaves, Search, Slab, WIDTH};
use crate::world::{Cast, Filter, Hit, Layers, RigidMotion, ShapePose, World};
use springald_math::Aabb;
use springald_math::internal::lanes::Packed;

use super::visits::Contents;

/// A kind of query.
pub(super) trait Question {
    type Asked;
    type Answer;
    type Search<'a, L: Packed<WIDTH, Scalar = f32>>: SearchTriangles<L>
        + Search<L, 3, Sieve = Slab<3>>
        + SearchPieces<3>
        + SearchPosed<3>;

    /// Its search, unless it must be asked alone.
    fn begin<L: Packed<WIDTH, Scalar = f32>>(asked: &Self::Asked) -> Option<Self::Search<'_, L>>;

    /// Its filter, and the sum of how far it reaches along each axis.
    fn scope(asked: &Self::Asked) -> (Filter, f32);

    fn read<L: Packed<WIDTH, Scalar = f32>>(
        search: &Self::Search<'_, L>,
        world: &StaticWorld<3>,
    ) -> Self::Answer;

    fn ask_alone(asked: &Self::Asked, world: &StaticWorld<3>) -> Self::Answer;

    /// The cast, if it is one: only a cast goes down a posed shape in a batch.
    fn cast(_: &Self::Asked) -> Option<&Cast<3>> {
        None
    }

    /// Shows such a cast one leaf of that shape.
    fn search_in_frame<L: Packed<WIDTH, Scalar = f32>>(
        _: &mut Self::Search<'_, L>,
        _: &ShapePose<3>,
        _: (&Contents<'_>, u32),
    ) {
    }
}

/// Casts of points, or else of spheres and capsules.
pub(super) struct Casts<const ARE_RAYS: bool>;

macro_rules! casts {
    ($($search:ident = $are_rays:literal),*) => {$(
        impl Question for Casts<$are_rays> {
            type Asked = Cast<3>;
            type Answer = Option<Hit<3>>;
            type Search<'a, L: Packed<WIDTH, Scalar = f32>> = $search<'a, Found<'a, 3>, 3>;

            #[inline(always)]
            fn begin<L: Packed<WIDTH, Scalar = f32>>(cast: &Cast<3>) -> Option<Self::Search<'_, L>> {
                if !(cast.is_ray() == $are_rays && cast.is_valid()) {
                    return None;
                }
                Some($search::new::<L>(cast, Found::new(cast, Want::FIRST)))
            }

            #[inline(always)]
            fn scope(cast: &Cast<3>) -> (Filter, f32) {
                let breadth = if $are_rays { 0.0 } else { 6.0 * cast.radius + 2.0 * cast.half_axis.abs().sum() };
                (cast.filter, (cast.end - cast.start).abs().sum() + breadth)
            }

            #[inline(always)]
            fn read<L: Packed<WIDTH, Scalar = f32>>(search: &Self::Search<'_, L>, world: &StaticWorld<3>) -> Option<Hit<3>> {
                Some(world.describe(search.found.cast, search.found.first(&world.raycaster())?))
            }

            fn ask_alone(cast: &Cast<3>, world: &StaticWorld<3>) -> Option<Hit<3>> {
                world.cast(cast)
            }

            #[inline(always)]
            fn cast(cast: &Cast<3>) -> Option<&Cast<3>> {
                Some(cast)
            }

            #[inline(always)]
            fn search_in_frame<L: Packed<WIDTH, Scalar = f32>>(
                search: &mut Self::Search<'_, L>,
                pose: &ShapePose<3>,
                (contents, code): (&Contents<'_>, u32),
            ) {
                let track = Track { start: pose, motion: &RigidMotion::default(), end: Some(pose) };
                let mover = Mover::new(search.found.cast);
                let way = (&track.path(&mover, [0.0; 2]), &Chord::still(pose.placement(), &mover));
                let (cast, blur) = stand_in(&way.1.mover);
                let search = &mut $search::new::<L>(&cast, InFrame::new(&mut search.found, way, blur));
                match Leaves::<L, _>::sift(contents, search, code) {
                    0 => {}
                    sifted => Leaves::<L, _>::test_exactly(contents, search, code, sifted),
                }
            }
        }
    )*};
}

casts!(RaySearch = true, SweepSearch = false);

/// Proofs of free space.
pub(super) struct Clearances;

impl Question for Clearances {
    type Asked = ([Aabb<f32, 3>; 2], Layers);
    type Answer = f32;
    type Search<'a, L: Packed<WIDTH, Scalar = f32>> = ClearanceSearch<'a, Slab<3>, 3>;

    /// Only a box that slides: one that grows relies on meeting the nearest things first.
    #[inline(always)]
    fn begin<L: Packed<WIDTH, Scalar = f32>>(
        (boxes, _): &Self::Asked,
    ) -> Option<Self::Search<'_, L>> {
        let boxes = boxes.each_ref();
        let margin = margin(boxes)?;
        Some(ClearanceSearch::new(boxes, margin, Slab::sliding::<L>(boxes, margin)?))
    }

    #[inline(always)]
    fn scope(([from, to], layers): &Self::Asked) -> (Filter, f32) {
        ((*layers).into(), (to.min - from.min).abs().sum() + to.size().sum())
    }

    #[inline(always)]
    fn read<L: Packed<WIDTH, Scalar = f32>>(
        search: &Self::Search<'_, L>,
        _: &StaticWorld<3>,
    ) -> f32 {
        search.limit
    }

    fn ask_alone(([from, to], layers): &Self::Asked, world: &StaticWorld<3>) -> f32 {
        world.clearance(from, to, *layers)
    }
}
