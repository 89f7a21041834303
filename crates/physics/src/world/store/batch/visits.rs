//! The meshes and heightfields that a group of queries has come to, and that it goes down all at once.

use super::question::Question;
use crate::world::search::{SearchTriangles, Shear};
#[cfg(feature = "parry3d-031")]
use crate::world::shape::ground::Ground;
use crate::world::shape::{Geometry, HeightGrid, MeshLeaves, Patches};
use crate::world::store::StaticWorld;
use crate::world::store::posed::SearchPosed;
use crate::world::store::queries::{owner, search_3d};
use crate::world::tree::{
    BatchLeaves, Leaves, MOST_WALKERS, MovingBox, Slab, TreeView, WIDTH, Walker,
};
use crate::world::{Filter, Layers, ObjectId, ShapePose, Surface};
use arrayvec::ArrayVec;
use springald_math::internal::lanes::Packed;

/// A batch visits all that a query passes, where a walk stops at the first hit. So it is for those up to this fraction of a shape's size.
pub(super) const SHORT: f32 = 0.15;

/// Or for any, in a mesh of at most this many triangles.
const SMALL: usize = 2048;

/// What is at the leaves of a shape's tree.
pub(super) enum Contents<'a> {
    Mesh(MeshLeaves<'a>),
    Heightfield(Patches<'a, HeightGrid>),
    #[cfg(feature = "parry3d-031")]
    Ground(Patches<'a, Ground>),
}

macro_rules! either {
    ($contents:expr, $method:ident($($argument:expr),*)) => {
        match $contents {
            Contents::Mesh(leaves) => Leaves::<L, Q>::$method(leaves, $($argument),*),
            Contents::Heightfield(leaves) => Leaves::<L, Q>::$method(leaves, $($argument),*),
            #[cfg(feature = "parry3d-031")]
            Contents::Ground(leaves) => Leaves::<L, Q>::$method(leaves, $($argument),*),
        }
    };
}

impl<L: Packed<WIDTH, Scalar = f32>, Q: SearchTriangles<L>> Leaves<L, Q> for Contents<'_> {
    #[inline(always)]
    fn expect(&self, code: u32) {
        either!(self, expect(code));
    }

    #[inline(always)]
    fn sift(&self, search: &Q, code: u32) -> u32 {
        either!(self, sift(search, code))
    }

    #[inline(always)]
    fn test_exactly(&self, search: &mut Q, code: u32, sifted: u32) {
        either!(self, test_exactly(search, code, sifted));
    }
}

/// A shape that some query visits.
struct Visited<'a> {
    contents: Contents<'a>,
    object: ObjectId,
    /// `None` if it has none.
    pose: Option<&'a ShapePose<3>>,
    /// How far a query may reach, and go down it in a batch.
    longest: f32,
}

/// A search in the frame of a shape that has a pose. This rough copy only sifts: the exact tests bring the cast in again.
struct Framed {
    search: u8,
    /// For a ray, with how far it may stray from the true one.
    ray: Option<(Shear, f32)>,
}

/// The visits that wait.
pub(super) struct Visits<'a> {
    pub(super) walkers: ArrayVec<Walker, MOST_WALKERS>,
    /// Each search's box, and then that of each of the `frames`.
    pub(super) movers: ArrayVec<Slab<3>, MOST_WALKERS>,
    frames: ArrayVec<Framed, MOST_WALKERS>,
    /// The shapes, and the tree of each.
    shapes: ArrayVec<Visited<'a>, MOST_WALKERS>,
    pub(super) trees: ArrayVec<TreeView<'a, 3>, MOST_WALKERS>,
    /// By the low bits of its slot, the place that a shape last had among those.
    lately: [u8; MOST_WALKERS],
}

impl<'a> Visits<'a> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self {
            walkers: ArrayVec::new(),
            movers: ArrayVec::new(),
            frames: ArrayVec::new(),
            shapes: ArrayVec::new(),
            trees: ArrayVec::new(),
            lately: [0; MOST_WALKERS],
        }
    }

    /// The search that a mover stands for.
    #[inline(always)]
    pub(super) fn search_of(&self, mover: usize) -> usize {
        let frame = mover.wrapping_sub(self.movers.len() - self.frames.len());
        self.frames.get(frame).map_or(mover, |framed| framed.search.into())
    }

    /// The place of a shape that has triangles and stands still, which is added if it is new and there is room.
    #[inline(always)]
    fn find(
        &mut self,
        (geometry, surface): (&'a Geometry<3>, Surface),
        pose: Option<&'a ShapePose<3>>,
    ) -> Option<u8> {
        let lately = &mut self.lately[surface.object.index() as usize % MOST_WALKERS];
        if self.shapes.get(usize::from(*lately)).is_some_and(|it| it.object == surface.object) {
            return Some(*lately);
        }
        let (tree, contents, size) = match geometry {
            _ if self.shapes.is_full() => return None,
            Geometry::Mesh(mesh) => {
                let is_small = mesh.triangles().len() <= SMALL;
                let size = if is_small { f32::INFINITY } else { mesh.bounds().size().sum() };
                (mesh.tree(), Contents::Mesh(mesh.leaves(owner(surface))), size)
            }
            Geometry::Heightfield(ground) => {
                let contents = Contents::Heightfield(ground.leaves(owner(surface)));
                (ground.tree(), contents, ground.bounds().size().sum())
            }
            #[cfg(feature = "parry3d-031")]
            Geometry::Ground(ground) => {
                let contents = Contents::Ground(Patches { grid: &**ground, owner: owner(surface) });
                (ground.tree.view(), contents, ground.tree.bounds().size().sum())
            }
            _ => return None,
        };
        *lately = self.shapes.len() as u8;
        let longest = SHORT * size * pose.map_or(1.0, |pose| pose.scale);
        self.shapes.push(Visited { contents, object: surface.object, pose, longest });
        self.trees.push(tree);
        Some(*lately)
    }

    /// If the world is one shape with no pose, makes that the first, so that queries need not look for it. Gives its id,
    /// its layers, and how far they may reach.
    #[inline(always)]
    pub(super) fn find_level(
        &mut self,
        world: &'a StaticWorld<3>,
    ) -> Option<(ObjectId, Layers, f32)> {
        let [slot] = &world.slots[..] else { return None };
        let shape = world.admitted(Filter::default(), 0).filter(|_| slot.is_plain)?;
        self.find(shape, None)?;
        Some((shape.1.object, slot.object.as_ref()?.layers, self.shapes[0].longest))
    }

    /// Has the `number`th search wait for the object in a slot of `world` if that pays, and otherwise searches it.
    #[inline(always)]
    pub(super) fn meet<L: Packed<WIDTH, Scalar = f32>, Q: Question>(
        &mut self,
        (search, number): (&mut Q::Search<'_, L>, u8),
        asked: &Q::Asked,
        (world, slot): (&'a StaticWorld<3>, u32),
    ) {
        let (filter, length) = Q::scope(asked);
        let Some(shape @ (geometry, surface)) = world.admitted(filter, slot) else { return };
        let posed = world.posed(surface.object);
        let can_wait = !self.walkers.is_full()
            && posed.is_none_or(|it| {
                it.step.is_none() && Q::cast(asked).is_some() && !self.movers.is_full()
            });
        let tree = if can_wait { self.find(shape, posed.map(|it| it.pose)) } else { None };
        let tree = tree.filter(|tree| length <= self.shapes[usize::from(*tree)].longest);
        match (tree, posed, Q::cast(asked)) {
            (Some(tree), None, _) => self.walkers.push(Walker { mover: number, tree }),
            (Some(tree), Some(object), Some(cast)) => {
                let (local, stray) = object.pose.roughly_local(cast);
                let path = [&local.start, &local.end];
                let can_shear = cast.is_ray() && local.start != local.end;
                self.walkers.push(Walker { mover: self.movers.len() as u8, tree });
                let half_extents = local.half_axis.abs().add_scalar(local.radius + stray);
                self.movers.push(Slab::around::<L>(path, &half_extents));
                self.frames.push(Framed {
                    search: number,
                    ray: can_shear.then_some((Shear::new(path), stray)),
                });
            }
            (_, Some(object), _) => search.posed(object),
            (None, None, _) => search_3d::<L, _>(search, geometry, surface),
        }
    }
}

/// The searches of a group, and the shapes that they visit.
pub(super) struct Visiting<'a, 'b, 'c, L: Packed<WIDTH, Scalar = f32>, Q: Question> {
    pub(super) visits: &'a Visits<'b>,
    pub(super) searches: &'a mut [Q::Search<'c, L>],
}

impl<L: Packed<WIDTH, Scalar = f32>, Q: Question> BatchLeaves<L> for Visiting<'_, '_, '_, L, Q> {
    #[inline(always)]
    fn expect(&self, walker: Walker, code: u32) {
        let shape = &self.visits.shapes[usize::from(walker.tree)];
        Leaves::<L, Q::Search<'_, L>>::expect(&shape.contents, code);
    }

    #[inline(always)]
    fn sift(&self, walker: Walker, code: u32) -> u32 {
        let mover = usize::from(walker.mover);
        let Contents::Mesh(leaves) = &self.visits.shapes[usize::from(walker.tree)].contents else {
            return 1;
        };
        let (leaf, lanes) = leaves.leaf(code);
        if let Some(search) = self.searches.get(mover) {
            return search.sift(leaf, lanes);
        }
        match &self.visits.frames[mover - self.searches.len()].ray {
            Some((shear, stray)) => shear.sift::<L>((leaf, lanes), *stray, 1.0),
            None => self.visits.movers[mover].window::<L>(&leaf.boxes::<L>(), 1.0).open() & lanes,
        }
    }

    #[inline(always)]
    fn test_exactly(&mut self, walker: Walker, code: u32, sifted: u32) {
        let Visited { contents, pose, .. } = &self.visits.shapes[usize::from(walker.tree)];
        let search = &mut self.searches[self.visits.search_of(walker.mover.into())];
        match pose {
            None => contents.test_exactly(search, code, sifted),
            Some(pose) => Q::search_in_frame::<L>(search, pose, (contents, code)),
        }
    }
}
