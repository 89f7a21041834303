//! The static world's answers: each query is a kernel that takes a search down the trees.

use super::StaticWorld;
use super::nearby::AnyMover;
use super::posed::{Local, SearchPosed};
use super::rewound::Rewound;
use crate::world::past::{Move, Past};
use crate::world::search::{
    ClearanceSearch, Finder, Found, InFrame, NearSearch, RaySearch, SearchPieces, SweepSearch,
    Want, margin, meet,
};
use crate::world::shape::Geometry;
use crate::world::tree::{Drift, Search, Slab, WIDTH};
use crate::world::{
    Cast, Contact, Edit, Filter, Hit, Layers, ObjectId, Probe, RigidMotion, ShapePose, Surface,
    World,
};
use springald_math::Aabb;
use springald_math::internal::lanes::{Kernel, Packed, Simd, dispatch};

/// A world and what a query sees of it, or one shape and whose it is.
type InWorld<'a, const D: usize> = (&'a StaticWorld<D>, Filter);
type InShape<'a, const D: usize> = (&'a Geometry<D>, Surface);

/// An overlap or a closest point.
struct Near<'a, 'b, Within, const D: usize> {
    within: Within,
    search: &'a mut NearSearch<'b, D>,
}

/// A proof of free space.
struct Clear<'a, Within, const D: usize> {
    within: Within,
    boxes: [&'a Aabb<f32, D>; 2],
}

/// A chord of a cast, in the frame of one shape.
struct FindInFrame<'a, 'b, const D: usize, const IS_RAY: bool> {
    within: InShape<'a, D>,
    cast: &'a Cast<D>,
    finder: InFrame<'a, 'b, D>,
}

/// A cast, which sets its search up inside the kernel so that the search can stay in registers.
struct Find<'a, const D: usize, const IS_RAY: bool> {
    world: &'a StaticWorld<D>,
    cast: &'a Cast<D>,
    want: Want<'a, D>,
}

impl<const D: usize> StaticWorld<D> {
    /// Takes `search` to each object that it might care for, and `filter` admits. `visit` gets the plain ones.
    #[inline(always)]
    pub(super) fn visit<'a, L: Packed<WIDTH, Scalar = f32>, Q: Search<L, D> + SearchPosed<D>>(
        &'a self,
        search: &mut Q,
        filter: Filter,
        mut visit: impl FnMut(&mut Q, &'a Geometry<D>, Surface),
    ) {
        for tree in self.broad_phase.trees() {
            tree.walk(
                search,
                |_| (),
                #[inline(always)]
                |search, index| {
                    let Some((geometry, surface)) = self.admitted(filter, index) else { return };
                    match self.posed(surface.object) {
                        None => visit(search, geometry, surface),
                        Some(posed) => search.posed(posed),
                    }
                },
            );
        }
    }

    /// The shape in one slot, and whose it is, if `filter` admits it.
    #[inline(always)]
    pub(super) fn admitted(&self, filter: Filter, index: u32) -> Option<(&Geometry<D>, Surface)> {
        let slot = &self.slots[index as usize];
        let id = ObjectId::new(index, slot.generation);
        let object = slot.object.as_ref().filter(|object| filter.admits(id, object.layers))?;
        Some((object.shape.0.as_ref().ok()?, Surface::new(id, 0, object.material)))
    }

    /// `hit`, with what depends on how its object stands and moves.
    #[inline(always)]
    pub(super) fn describe(&self, cast: &Cast<D>, hit: Hit<D>) -> Hit<D> {
        match self.posed(hit.surface.object) {
            None => hit,
            Some(posed) => posed.describe_hit(cast, hit),
        }
    }

    fn describe_contact(&self, probe: &Probe<D>, contact: &mut Contact<D>) {
        if let Some(posed) = self.posed(contact.surface.object) {
            posed.describe_contact(probe.moment, contact);
        }
    }
}

#[cfg(feature = "world-3d")]
#[inline(always)]
pub(super) fn owner(
    Surface { object, material, .. }: Surface,
) -> crate::world::search::Owner<'static> {
    crate::world::search::Owner { object, material, materials: &[], is_ground: false }
}

#[cfg(feature = "world-3d")]
#[inline(always)]
pub(super) fn search_3d<L, Q>(search: &mut Q, geometry: &Geometry<3>, surface: Surface)
where
    L: Packed<WIDTH, Scalar = f32>,
    Q: crate::world::search::SearchTriangles<L> + SearchPieces<3>,
{
    match geometry {
        Geometry::Mesh(mesh) => mesh.search(search, owner(surface)),
        Geometry::Heightfield(ground) => ground.search(search, owner(surface)),
        #[cfg(feature = "parry3d-031")]
        Geometry::Ground(ground) => {
            let patches = crate::world::shape::Patches { grid: &**ground, owner: owner(surface) };
            ground.tree.view().search(search, &patches);
        }
        Geometry::Hulled(hulled) => search.piece(&hulled.placed, surface),
        Geometry::Solid(solid) => search.piece(solid, surface),
        #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
        Geometry::Assembly(pieces) => pieces.search(search, surface),
        #[cfg(feature = "world-2d")]
        Geometry::Polygon(_) | Geometry::Polyline(_) | Geometry::Tiles(_) => {}
    }
}

#[cfg(feature = "world-2d")]
#[inline(always)]
fn search_2d<L, Q>(search: &mut Q, geometry: &Geometry<2>, surface: Surface)
where
    L: Packed<WIDTH, Scalar = f32>,
    Q: crate::world::search::SearchTiles<L> + SearchPieces<2>,
{
    match geometry {
        Geometry::Solid(solid) => search.piece(solid, surface),
        #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
        Geometry::Assembly(pieces) => pieces.search(search, surface),
        Geometry::Polygon(outline) => search.piece(&**outline, surface),
        Geometry::Polyline(line) => line.search(search, surface),
        Geometry::Tiles(map) => map.search(search, surface),
        #[cfg(feature = "world-3d")]
        Geometry::Mesh(_) | Geometry::Heightfield(_) | Geometry::Hulled(_) => {}
        #[cfg(feature = "parry3d-031")]
        Geometry::Ground(_) => {}
    }
}

/// Written for each dimension, not over `D`, so that the kernels are compiled once, here, and not in every game.
macro_rules! answers {
    ($dimensions:literal, $search_geometry:ident, $search_leaves:path { $($more:item)* }) => {
        answers!(@casts $dimensions, $search_geometry, RaySearch = true, SweepSearch = false);

        answers!(@within $dimensions, InWorld, |(world, filter), search| world.search::<S::F32x8, _>(search, filter));
        answers!(@within $dimensions, InShape, |(geometry, surface), search| $search_geometry::<S::F32x8, _>(search, geometry, surface));

        impl Local<$dimensions> for Geometry<$dimensions> {
            #[inline]
            fn cast(&self, cast: &Cast<$dimensions>, mut finder: InFrame<'_, '_, $dimensions>, surface: Surface) {
                let within = (self, surface);
                match (self, finder.mover().is_ray()) {
                    (Self::Solid(solid), true) => meet(&mut finder, solid, surface),
                    (_, true) => dispatch(FindInFrame::<$dimensions, true> { within, cast, finder }),
                    (_, false) => dispatch(FindInFrame::<$dimensions, false> { within, cast, finder }),
                }
            }

            fn near(&self, search: &mut NearSearch<'_, $dimensions>, surface: Surface) {
                dispatch(Near { within: (self, surface), search });
            }

            fn clearance(&self, boxes: [&Aabb<f32, $dimensions>; 2]) -> f32 {
                dispatch(Clear { within: (self, Surface::default()), boxes })
            }
        }

        impl StaticWorld<$dimensions> {
            /// Takes `search` through each object that `filter` admits.
            #[inline(always)]
            fn search<L: Packed<WIDTH, Scalar = f32>, Q: $search_leaves + SearchPieces<$dimensions> + SearchPosed<$dimensions>>(&self, search: &mut Q, filter: Filter) {
                self.visit::<L, _>(
                    search,
                    filter,
                    #[inline(always)]
                    |search, geometry, surface| $search_geometry::<L, _>(search, geometry, surface),
                );
            }

            /// The first hit, if that is what is wanted.
            #[inline(always)]
            fn find<'a>(&'a self, cast: &'a Cast<$dimensions>, want: Want<'a, $dimensions>) -> Option<Hit<$dimensions>> {
                if cast.is_ray() {
                    dispatch(Find::<$dimensions, true> { world: self, cast, want })
                } else {
                    dispatch(Find::<$dimensions, false> { world: self, cast, want })
                }
            }

            /// How a search asks again, round a seam.
            #[inline(always)]
            pub(super) fn raycaster(&self) -> impl Fn(&Cast<$dimensions>, usize) -> Option<Hit<$dimensions>> {
                |cast, retries| self.find(cast, Want::First { retries })
            }

            fn near(
                &self,
                probe: &Probe<$dimensions>,
                all: Option<&mut Vec<Contact<$dimensions>>>,
            ) -> Option<Contact<$dimensions>> {
                let search = &mut NearSearch::new(probe, all);
                if probe.at_rest().is_valid() {
                    dispatch(Near { within: (self, probe.filter), search });
                }
                search.nearest
            }
        }

        impl World<$dimensions> for StaticWorld<$dimensions> {
            $($more)*

            fn cast(&self, cast: &Cast<$dimensions>) -> Option<Hit<$dimensions>> {
                self.find(cast, Want::FIRST)
            }

            fn is_blocked(&self, cast: &Cast<$dimensions>) -> bool {
                let mut is_found = false;
                self.find(cast, Want::Any(&mut is_found));
                is_found
            }

            /// A ray's every crossing, once each even at a seam; a sweep's first contact with every piece.
            fn cast_all(&self, cast: &Cast<$dimensions>, hits: &mut Vec<Hit<$dimensions>>) {
                hits.clear();
                self.find(cast, Want::All(hits));
                hits.iter_mut().for_each(|hit| *hit = self.describe(cast, *hit));
            }

            fn overlap(&self, probe: &Probe<$dimensions>, contacts: &mut Vec<Contact<$dimensions>>) {
                contacts.clear();
                self.near(probe, Some(contacts));
                NearSearch::sort(contacts);
                contacts.iter_mut().for_each(|contact| self.describe_contact(probe, contact));
            }

            fn closest(&self, probe: &Probe<$dimensions>) -> Option<Contact<$dimensions>> {
                let mut contact = self.near(probe, None)?;
                self.describe_contact(probe, &mut contact);
                Some(contact)
            }

            fn pose_of(&self, object: ObjectId) -> Option<ShapePose<$dimensions>> {
                Some(self.get(object)?.pose)
            }

            fn motion_of(&self, object: ObjectId) -> Option<RigidMotion<$dimensions>> {
                self.get(object)?;
                Some(self.posed(object)?.step?.motion)
            }

            fn visit_moves(&self, visit: &mut dyn FnMut(&Move<$dimensions>)) {
                self.movers.moves.iter().for_each(visit);
            }

            fn ask_in_past(&self, past: &dyn Past<$dimensions>, ask: &mut dyn FnMut(&dyn World<$dimensions>)) {
                let mut ticks = (0..).map_while(|later| past.moves(later));
                if self.movers.moves.is_empty() && ticks.all(|moves| moves.list().is_empty()) {
                    ask(self);
                } else {
                    ask(&Rewound { world: self, past });
                }
            }

            fn has_movers_within(&self, bounds: &Aabb<f32, $dimensions>, layers: Layers) -> bool {
                !self.movers.moves.is_empty() && dispatch(AnyMover { world: self, bounds, layers })
            }

            fn revision(&self) -> Option<u64> {
                Some(self.journal.revision)
            }

            fn added_since(&self, revision: u64) -> Option<Aabb<f32, $dimensions>> {
                let mut all = Aabb::empty();
                self.journal.visit_since(revision, |edit| all = all.union(&edit.added)).then_some(all)
            }

            fn visit_edits_since(&self, revision: u64, visit: &mut dyn FnMut(&Edit<$dimensions>)) -> bool {
                self.journal.visit_since(revision, visit)
            }

            fn clearance(&self, from: &Aabb<f32, $dimensions>, to: &Aabb<f32, $dimensions>, layers: Layers) -> f32 {
                dispatch(Clear { within: (self, Filter::from(layers)), boxes: [from, to] })
            }
        }
    };
    (@within $dimensions:literal, $within:ident, |$parts:pat_param, $search:ident| $run:expr) => {
        impl Kernel for Near<'_, '_, $within<'_, $dimensions>, $dimensions> {
            type Output = ();

            #[inline(always)]
            fn run<S: Simd>(self) {
                let Self { within: $parts, search: $search } = self;
                $run;
            }
        }

        impl Kernel for Clear<'_, $within<'_, $dimensions>, $dimensions> {
            type Output = f32;

            #[inline(always)]
            fn run<S: Simd>(self) -> f32 {
                let Self { within: $parts, boxes } = self;
                let Some(margin) = margin(boxes) else { return 0.0 };
                if let Some(slab) = Slab::sliding::<S::F32x8>(boxes, margin) {
                    let $search = &mut ClearanceSearch::new(boxes, margin, slab);
                    $run;
                    return $search.limit;
                }
                let $search = &mut ClearanceSearch::new(boxes, margin, Drift::new(boxes, margin));
                $run;
                $search.limit
            }
        }
    };
    (@casts $dimensions:literal, $search_geometry:ident, $($search:ident = $is_ray:literal),*) => {$(
        impl Kernel for FindInFrame<'_, '_, $dimensions, $is_ray> {
            type Output = ();

            #[inline(always)]
            fn run<S: Simd>(self) {
                let Self { within: (geometry, surface), cast, finder } = self;
                let search = &mut $search::new::<S::F32x8>(cast, finder);
                $search_geometry::<S::F32x8, _>(search, geometry, surface);
            }
        }

        impl Kernel for Find<'_, $dimensions, $is_ray> {
            type Output = Option<Hit<$dimensions>>;

            #[inline(always)]
            fn run<S: Simd>(self) -> Self::Output {
                let Self { world, cast, want } = self;
                if !cast.is_valid() {
                    return None;
                }
                let search = &mut $search::new::<S::F32x8>(cast, Found::new(cast, want));
                world.search::<S::F32x8, _>(search, cast.filter);
                Some(world.describe(cast, search.found.finish(&world.raycaster())?))
            }
        }
    )*};
}

#[cfg(feature = "world-2d")]
answers!(2, search_2d, crate::world::search::SearchTiles<L> {});
#[cfg(feature = "world-3d")]
answers!(3, search_3d, crate::world::search::SearchTriangles<L> {
    fn cast_batch(&self, casts: &[Cast<3>], hits: &mut Vec<Option<Hit<3>>>) {
        super::batch::cast_each(self, casts, hits);
    }

    fn clearance_batch(&self, questions: &[([Aabb<f32, 3>; 2], Layers)], fractions: &mut Vec<f32>) {
        super::batch::clear_each(self, questions, fractions);
    }
});
