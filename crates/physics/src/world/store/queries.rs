//! The static world's answers: each query is a kernel that takes a search down the trees.

use super::StaticWorld;
use crate::world::search::{
    ClearanceSearch, Found, NearSearch, RaySearch, SearchPieces, SweepSearch, Want,
};
use crate::world::shape::Geometry;
use crate::world::tree::{Search, WIDTH};
use crate::world::{Cast, Contact, Filter, Hit, Layers, ObjectId, Probe, Surface, World};
use springald_math::Aabb;
use springald_math::internal::lanes::{Kernel, Packed, Simd, dispatch};

/// A search, ready to be run on any instruction set.
struct Visit<'a, Q, const D: usize> {
    world: &'a StaticWorld<D>,
    search: &'a mut Q,
    filter: Filter,
}

/// A cast, which sets its search up inside the kernel so that the search can stay in registers.
struct Find<'a, const D: usize, const IS_RAY: bool> {
    world: &'a StaticWorld<D>,
    cast: &'a Cast<D>,
    want: Want<'a, D>,
}

impl<const D: usize> StaticWorld<D> {
    /// Takes `search` to each object that it might care for, and `filter` admits.
    #[inline(always)]
    pub(super) fn visit<'a, L: Packed<WIDTH, Scalar = f32>, Q: Search<L, D>>(
        &'a self,
        search: &mut Q,
        filter: Filter,
        mut visit: impl FnMut(&mut Q, &'a Geometry<D>, Surface),
    ) {
        self.tree.walk(
            search,
            |_| (),
            #[inline(always)]
            |search, index| {
                let slot = &self.slots[index as usize];
                let id = ObjectId::new(index, slot.generation);
                if let Some(object) = &slot.object
                    && let Ok(geometry) = &object.shape.0
                    && filter.admits(id, object.layers)
                {
                    visit(search, geometry, Surface::new(id, 0, object.material));
                }
            },
        );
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
        Geometry::Hulled(hulled) => search.piece(&hulled.placed, surface),
        Geometry::Solid(solid) => search.piece(solid, surface),
        #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
        Geometry::Parry(pieces) => pieces.search(search, surface),
        #[cfg(feature = "world-2d")]
        Geometry::Polygon(_) | Geometry::Polyline(_) => {}
    }
}

#[cfg(feature = "world-2d")]
#[inline(always)]
fn search_2d<L, Q>(search: &mut Q, geometry: &Geometry<2>, surface: Surface)
where
    L: Packed<WIDTH, Scalar = f32>,
    Q: Search<L, 2> + SearchPieces<2>,
{
    match geometry {
        Geometry::Solid(solid) => search.piece(solid, surface),
        #[cfg(any(feature = "parry2d-031", feature = "parry3d-031"))]
        Geometry::Parry(pieces) => pieces.search(search, surface),
        Geometry::Polygon(outline) => search.piece(&**outline, surface),
        Geometry::Polyline(line) => line.search(search, surface),
        #[cfg(feature = "world-3d")]
        Geometry::Mesh(_) | Geometry::Heightfield(_) | Geometry::Hulled(_) => {}
    }
}

/// Written for each dimension, not over `D`, so that the kernels are compiled once, here, and not in every game.
macro_rules! answers {
    ($dimensions:literal, $search_geometry:ident { $($more:item)* }) => {
        answers!($dimensions, $search_geometry: NearSearch, ClearanceSearch);
        answers!($dimensions, $search_geometry, RaySearch = true, SweepSearch = false);

        impl StaticWorld<$dimensions> {
            /// The first hit, if that is what is wanted; and whether [`Want::Any`] found one.
            #[inline(always)]
            fn find<'a>(&'a self, cast: &'a Cast<$dimensions>, want: Want<'a, $dimensions>) -> (Option<Hit<$dimensions>>, bool) {
                if cast.is_ray() {
                    dispatch(Find::<$dimensions, true> { world: self, cast, want })
                } else {
                    dispatch(Find::<$dimensions, false> { world: self, cast, want })
                }
            }

            fn near(
                &self,
                probe: &Probe<$dimensions>,
                all: Option<&mut Vec<Contact<$dimensions>>>,
            ) -> Option<Contact<$dimensions>> {
                let search = &mut NearSearch::new(probe, all);
                if probe.at_rest().is_valid() {
                    dispatch(Visit { world: self, search, filter: probe.filter });
                }
                search.nearest
            }
        }

        impl World<$dimensions> for StaticWorld<$dimensions> {
            $($more)*

            fn cast(&self, cast: &Cast<$dimensions>) -> Option<Hit<$dimensions>> {
                self.find(cast, Want::First).0
            }

            fn is_blocked(&self, cast: &Cast<$dimensions>) -> bool {
                self.find(cast, Want::Any).1
            }

            /// A ray's every crossing, once each even at a seam; a sweep's first contact with every piece.
            fn cast_all(&self, cast: &Cast<$dimensions>, hits: &mut Vec<Hit<$dimensions>>) {
                hits.clear();
                self.find(cast, Want::All(hits));
                Found::tidy(cast, hits);
            }

            fn overlap(&self, probe: &Probe<$dimensions>, contacts: &mut Vec<Contact<$dimensions>>) {
                contacts.clear();
                self.near(probe, Some(contacts));
                contacts.sort_unstable_by_key(|contact| (contact.surface.object, contact.surface.part));
            }

            fn closest(&self, probe: &Probe<$dimensions>) -> Option<Contact<$dimensions>> {
                self.near(probe, None)
            }

            fn revision(&self) -> Option<u64> {
                Some(self.journal.revision)
            }

            fn added_since(&self, revision: u64) -> Option<Aabb<f32, $dimensions>> {
                self.journal.added_since(revision)
            }

            fn clearance(&self, from: &Aabb<f32, $dimensions>, to: &Aabb<f32, $dimensions>, layers: Layers) -> f32 {
                let search = &mut ClearanceSearch::new(from, to);
                if search.limit > 0.0 {
                    dispatch(Visit { world: self, search, filter: layers.into() });
                }
                search.limit
            }
        }
    };
    ($dimensions:literal, $search_geometry:ident, $($search:ident = $is_ray:literal),*) => {$(
        impl Kernel for Find<'_, $dimensions, $is_ray> {
            type Output = (Option<Hit<$dimensions>>, bool);

            #[inline(always)]
            fn run<S: Simd>(self) -> Self::Output {
                let Self { world, cast, want } = self;
                if !cast.is_valid() {
                    return (None, false);
                }
                let search = &mut $search::new(Found::new(cast, want));
                world.visit::<S::F32x8, _>(
                    search,
                    cast.filter,
                    #[inline(always)]
                    |search, geometry, surface| $search_geometry::<S::F32x8, _>(search, geometry, surface),
                );
                (search.found.first(), search.found.any())
            }
        }
    )*};
    ($dimensions:literal, $search_geometry:ident: $($search:ident),*) => {$(
        impl Kernel for Visit<'_, $search<'_, $dimensions>, $dimensions> {
            type Output = ();

            #[inline(always)]
            fn run<S: Simd>(self) {
                self.world.visit::<S::F32x8, _>(
                    self.search,
                    self.filter,
                    #[inline(always)]
                    |search, geometry, surface| $search_geometry::<S::F32x8, _>(search, geometry, surface),
                );
            }
        }
    )*};
}

#[cfg(feature = "world-2d")]
answers!(2, search_2d {});
#[cfg(feature = "world-3d")]
answers!(3, search_3d {
    fn cast_batch(&self, casts: &[Cast<3>], hits: &mut Vec<Option<Hit<3>>>) {
        super::batch::ask_all(self, casts, hits);
    }

    fn clearance_batch(&self, questions: &[([Aabb<f32, 3>; 2], Layers)], fractions: &mut Vec<f32>) {
        super::batch::ask_all(self, questions, fractions);
    }
});
