//! Coming down onto the ground after a walk.

use super::Step;
use super::footing::Footing;
use super::sweep::{LEAST_SLIDE, Obstacle};
use crate::Exact;
use crate::contact::Ground;
use springald_math::internal::{convert, direction};
use springald_physics::world::internal::{ContactPlanes, Touching};

/// The most steep surfaces that it slides down on the way: a corner's three, and the floor.
const MAX_SLIDES: usize = 4;

/// Ground that is within this many margins beneath it is touched.
pub(super) const TOUCHING: f64 = 2.0;

/// Where a way down ends.
#[derive(Clone, Copy)]
pub(super) struct Support<const D: usize> {
    pub(super) ground: Ground<D>,
    /// Whether it slid down something steep to get there.
    pub(super) has_slid: bool,
    /// If it rests on the steep edge of a step, the normal of that contact.
    riser: Option<Exact<D>>,
}

impl<const D: usize> Step<'_, D> {
    /// Comes down to ground that is within its snap of `base`, after a `walk` in which it `climbed`. If there is none,
    /// it stays where it is.
    #[inline]
    pub(super) fn snap(
        &mut self,
        base: &Ground<D>,
        climbed: f64,
        walk: Exact<D>,
    ) -> Option<Support<D>> {
        let start = self.character.center - self.freed_by;
        let snap = f64::from(self.character.options.snap);
        let touching = climbed + TOUCHING * self.margin;
        let support = self.descend(Some(base), touching + snap);
        let start = start + self.freed_by;
        let support = support.filter(|support| {
            let motion = self.character.center - start;
            let stride = convert::<f32, f64, D>(support.ground.contact.point - base.contact.point);
            let expected =
                self.rise_over(self.walkable_or_up(base.contact.normal), stride).min(0.0);
            let is_near = -self.height(motion) <= touching
                || expected - self.height(stride) <= snap + self.margin;
            let slid_too_far = support.has_slid
                && self.level(motion).norm()
                    > f64::from(self.character.options.radius) + walk.norm();
            let leaves_ledge =
                |riser: Exact<D>| riser.dot(&walk) > 0.0 && !self.has_floor_past(support, riser);
            is_near && !slid_too_far && !support.riser.is_some_and(leaves_ledge)
        });
        if support.is_none() {
            self.character.center = start;
        }
        support
    }

    /// Goes down by up to `reach`, sliding along what is steep, until something holds it.
    #[inline]
    pub(super) fn descend(
        &mut self,
        base: Option<&Ground<D>>,
        mut reach: f64,
    ) -> Option<Support<D>> {
        let mut obstacle = self.advance_by(self.figure.end(-1.0), self.up * -reach)?;
        let mut planes = ContactPlanes::default();
        for slides in 0..MAX_SLIDES {
            let has_slid = slides > 0;
            match self.footing(&obstacle, base) {
                Footing::Floor(ground) => return Some(Support { ground, has_slid, riser: None }),
                Footing::Riser(ground, _) => {
                    return Some(Support { ground, has_slid, riser: Some(obstacle.normal) });
                }
                Footing::Wall => planes.add(obstacle.normal),
            }
            if let Some(normal) = self.wedge(planes) {
                let ground = self.wedged_on(&obstacle, normal);
                return Some(Support { ground, has_slid, riser: None });
            }
            reach *= 1.0 - obstacle.fraction;
            let way = planes.clip(-self.up);
            let motion = way * (reach / way.norm_squared().max(LEAST_SLIDE));
            obstacle = self.advance(motion + obstacle.normal * obstacle.shortfall)?;
        }
        None
    }

    /// If steep `planes` hold it between them, the normal of the crease that it can walk along.
    pub(super) fn wedge(&self, planes: ContactPlanes<D>) -> Option<Exact<D>> {
        planes.normals().nth(1)?;
        direction(planes.clip(-self.up) + self.up).filter(|normal| self.is_walkable(*normal))
    }

    fn wedged_on(&self, obstacle: &Obstacle<D>, normal: Exact<D>) -> Ground<D> {
        Ground { slope: convert(normal), ..self.ground(obstacle, &obstacle.hit, normal) }
    }

    /// Whether there is anything to come down on, once it is clear of the edge whose contact has the normal `riser`.
    fn has_floor_past(&self, support: &Support<D>, riser: Exact<D>) -> bool {
        let outward = direction(self.level(riser)).unwrap_or(Exact::zeros());
        let edge: Exact<D> = convert(support.ground.contact.point);
        let options = &self.character.options;
        let clear =
            f64::from(options.radius) + self.margin - (self.character.center - edge).dot(&outward);
        let sunk = self.height(edge - self.character.exact_feet());
        let reach = (f64::from(options.snap) - sunk).max(0.0) + TOUCHING * self.margin;
        let mut bottom = self.figure.end(-1.0);
        bottom.offset += outward * clear;
        let cast = self.solid_cast(&bottom, self.up * -reach).with_touching(Touching::Hits);
        self.world.is_blocked(&cast.with_filter(options.layers))
    }
}
