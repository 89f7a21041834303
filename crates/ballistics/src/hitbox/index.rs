//! A tick's hitboxes, arranged so that a query looks only at those near it.

use super::movement::SweepAll;
use super::scan::Scan;
use super::{Hitbox, validate};
use crate::impact::Impact;
use springald_math::internal::lanes::dispatch;
use springald_math::{Aabb, InvalidValue};
use springald_physics::world::internal::BoxTree;
use springald_physics::world::{Cast, World};

/// A tick's hitboxes, checked once and arranged so that each shot looks only at those near it.
///
/// Keep one, and [`update`](Self::update) it each tick. It then serves [`hitscan`](Self::hitscan),
/// [blasts](crate::splash::Blast::victims_in), and [rounds and swarms](crate::round::Scene::with_hitbox_index).
/// Every answer is, bit for bit, the one that the plain list gives, so an index need not be saved or rolled back.
///
/// ```
/// use springald_ballistics::hitbox::{Hitbox, HitboxIndex};
/// use springald_ballistics::physics::world::{Cast, EmptyWorld};
///
/// let crowd: Vec<_> = (0..500).map(|id| Hitbox::sphere(id, [20.0, id as f32], 0.4)).collect();
/// let mut index = HitboxIndex::new();
/// index.update(&crowd)?;
///
/// let shot = Cast::ray([0.0, 7.0], [50.0, 7.0]);
/// assert_eq!(index.hitscan(&shot, &EmptyWorld, None).and_then(|impact| impact.entity()), Some(7));
/// # Ok::<(), springald_ballistics::math::InvalidValue>(())
/// ```
#[doc(alias = "BroadPhase", alias = "Bvh")]
#[derive(Debug, Default)]
pub struct HitboxIndex<const D: usize> {
    hitboxes: Vec<Hitbox<D>>,
    /// Round everywhere that each goes in the tick.
    boxes: Vec<Aabb<f32, D>>,
    tree: BoxTree<D>,
    /// Each hitbox's entity and index, sorted.
    entities: Vec<(u64, u32)>,
}

impl<const D: usize> HitboxIndex<D> {
    /// An index with no hitboxes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces its hitboxes with a copy of these.
    ///
    /// It is quickest when they come in the same order as last time. It allocates only when there are more than ever before.
    ///
    /// # Errors
    ///
    /// A hitbox is invalid, or there are too many. The index is then left as it was.
    pub fn update(&mut self, hitboxes: &[Hitbox<D>]) -> Result<(), InvalidValue> {
        validate(hitboxes)?;
        self.fill(hitboxes);
        Ok(())
    }

    /// Its hitboxes, in the order given.
    pub fn hitboxes(&self) -> &[Hitbox<D>] {
        &self.hitboxes
    }

    /// [`hitscan`](super::hitscan) against its hitboxes.
    pub fn hitscan<W: World<D> + ?Sized>(
        &self,
        cast: &Cast<D>,
        world: &W,
        shooter: Option<u64>,
    ) -> Option<Impact<f32, D>> {
        let mut scan = Scan::new(cast, world, shooter)?;
        self.visit_along(cast, scan.limit(), &mut |index| {
            let hitbox = &self.hitboxes[index];
            if scan.sees(hitbox) {
                scan.offer(index, hitbox);
            }
            scan.limit()
        });
        scan.finish()
    }

    /// [`update`](Self::update), with hitboxes that are known to be valid.
    pub(crate) fn fill(&mut self, hitboxes: &[Hitbox<D>]) {
        hitboxes.clone_into(&mut self.hitboxes);
        self.boxes.resize(hitboxes.len(), Aabb::empty());
        dispatch(SweepAll { hitboxes, boxes: &mut self.boxes });
        self.tree.update(&self.boxes);

        let is_current = |&(entity, index): &(u64, u32)| hitboxes[index as usize].entity == entity;
        if !(self.entities.len() == hitboxes.len() && self.entities.iter().all(is_current)) {
            self.entities.clear();
            self.entities.extend(hitboxes.iter().map(|hitbox| hitbox.entity).zip(0..));
            self.entities.sort_unstable();
        }
    }

    /// Takes on the order that `other` has found, so that filling it with much the same hitboxes is quick.
    pub(super) fn start_from(&mut self, other: &Self) {
        self.tree.clone_from(&other.tree);
        self.entities.clone_from(&other.entities);
    }

    /// Has queries find each hitbox anywhere in its one of `boxes`, until it is next filled.
    pub(super) fn widen(&mut self, boxes: &[Aabb<f32, D>]) {
        debug_assert_eq!(boxes.len(), self.boxes.len());
        self.tree.update(boxes);
    }

    /// For each hitbox, a box round everywhere that it goes in the tick.
    pub(crate) fn boxes(&self) -> &[Aabb<f32, D>] {
        &self.boxes
    }

    /// The indices of `entity`'s hitboxes, in rising order.
    pub(crate) fn parts_of(&self, entity: u64) -> impl Iterator<Item = usize> {
        let rest = &self.entities[self.entities.partition_point(|other| other.0 < entity)..];
        rest.iter().take_while(move |other| other.0 == entity).map(|&(_, index)| index as usize)
    }

    /// Calls `visit`, once each and in no order, with the hitboxes whose [boxes](Self::boxes) touch `bounds`.
    #[inline]
    pub(crate) fn visit_touching(&self, bounds: &Aabb<f32, D>, visit: &mut impl FnMut(usize)) {
        self.tree.any_touching(bounds, &mut |index| {
            visit(index);
            false
        });
    }

    /// Calls `visit`, once each and roughly nearest first, with the hitboxes whose [boxes](Self::boxes) a valid `cast`
    /// may touch by the fraction `limit`. `visit` returns the limit from then on.
    #[inline]
    pub(crate) fn visit_along(
        &self,
        cast: &Cast<D>,
        limit: f32,
        visit: &mut dyn FnMut(usize) -> f32,
    ) {
        self.tree.visit_along(cast, limit, visit);
    }
}

impl<const D: usize> Clone for HitboxIndex<D> {
    springald_math::clone_fields!(hitboxes, boxes, tree, entities);
}
