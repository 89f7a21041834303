//! Coming down onto the ground after a walk.

use super::footing::Footing;
use super::sweep::{LEAST_SLIDE, Obstacle};
use super::{Step, positive};
use crate::Exact;
use crate::contact::Ground;
use springald_math::internal::{convert, direction};
use springald_physics::world::internal::{ContactPlanes, Touching};

/// The most steep surfaces that it slides down on the way: a corner's three, and the floor.
const MAX_SLIDES: usize = 4;

/// A slide to the ground may take it aside by two strides and this many radii. Further would be seen, so it falls.
const SLIP: f64 = 0.125;

/// A slide that leaves less than this fraction of a stride has undone it.
const UNDONE: f64 = 0.05;

/// Ground that is within this many margins beneath it is touched.
pub(super) const TOUCHING: f64 = 2.0;

/// The ground is nearly always within this many margins, so it looks there first: a short sweep is the cheaper.
const NEAR: f64 = 32.0;

/// How a walk ends.
pub(super) enum Snap<const D: usize> {
    Ground(Ground<D>),
    Air,
    /// It has gone over something too steep to stand on, which it should have taken for a wall.
    Barred(Obstacle<D>),
}

impl<const D: usize> Step<'_, D> {
    /// Comes down to ground that is within its snap of `base`, after a `walk` that took it `across` from where it
    /// began. If there is none, it stays where it is.
    #[inline]
    pub(super) fn snap(&mut self, base: &Ground<D>, walk: Exact<D>, across: Exact<D>) -> Snap<D> {
        let climbed = positive(self.height(across));
        let touching = climbed + TOUCHING * self.margin;
        let reach = touching + f64::from(self.character.options.snap_distance);
        let bottom = self.figure.end(-1.0);
        let mut swept = reach.min(touching + NEAR * self.margin);
        let below = loop {
            match self.sweep(bottom, self.up * -swept) {
                Some(below) => break below,
                None if swept < reach => swept = reach,
                None => return Snap::Air,
            }
        };
        let start = self.character.center;
        let drop = swept * below.fraction;
        self.character.center -= self.up * drop;
        let ground = match self.footing(&below, Some(base)) {
            Footing::Floor(ground) => Some(ground),
            Footing::Riser(ground, _) => Some(ground)
                .filter(|_| below.normal.dot(&walk) <= 0.0 || self.has_floor_past(&below)),
            Footing::Wall if self.is_foothold(base, &below) => Some(*base),
            Footing::Wall => {
                let ground = self.slide_down(below, Some(base), reach - drop);
                let stride = self.level(across);
                let slid = self.level(self.character.center - start);
                let most = 2.0 * stride.norm() + SLIP * f64::from(self.character.options.radius);
                let ground = ground.filter(|_| slid.norm() <= most);
                let is_barred = match ground {
                    Some(_) => (stride + slid).dot(&walk) < UNDONE * stride.dot(&walk),
                    None => {
                        below.normal.dot(&stride) < -LEAST_SLIDE * stride.norm() && drop <= touching
                    }
                };
                if is_barred && walk != Exact::<D>::zeros() {
                    return Snap::Barred(below);
                }
                ground
            }
        };
        let is_pulled = self.height(start - self.character.center) > touching;
        match ground {
            Some(ground) if !is_pulled || self.is_within_snap(base, &ground) => {
                Snap::Ground(ground)
            }
            _ => {
                self.character.center = start;
                Snap::Air
            }
        }
    }

    /// Whether `below` is the very spot on a riser where it already stands. Seen from there the step may be none, but
    /// to slip off would be to climb it again.
    fn is_foothold(&self, base: &Ground<D>, below: &Obstacle<D>) -> bool {
        base.is_riser
            && f64::from((below.hit.point - base.contact.point).norm()) < 0.5 * self.margin
            && self.is_walkable(convert(base.contact.normal))
    }

    /// Judged by the contacts, since a capsule sinks as it rolls over an edge, and further at a creep than at a run.
    #[inline]
    fn is_within_snap(&self, base: &Ground<D>, ground: &Ground<D>) -> bool {
        let stride = convert(ground.contact.point - base.contact.point);
        let expected = -positive(-self.rise_over(self.walkable_or_up(base.contact.normal), stride));
        expected - self.height(stride)
            <= f64::from(self.character.options.snap_distance) + self.margin
    }

    /// Slides down a steep `obstacle`, and any that follow it, by up to `reach`. Returns what holds it, if anything does.
    pub(super) fn slide_down(
        &mut self,
        mut obstacle: Obstacle<D>,
        base: Option<&Ground<D>>,
        mut reach: f64,
    ) -> Option<Ground<D>> {
        let mut planes = ContactPlanes::default();
        for _ in 0..MAX_SLIDES {
            planes.add(obstacle.normal);
            if let Some(normal) = self.wedge(planes) {
                let ground = self.ground(&obstacle, &obstacle.hit, normal);
                return Some(Ground { is_riser: false, ..ground });
            }
            let way = planes.clip(-self.up);
            let motion = way * (reach / way.norm_squared().max(LEAST_SLIDE));
            obstacle = self.advance(motion + obstacle.normal * obstacle.shortfall)?;
            reach *= 1.0 - obstacle.fraction;
            if let Footing::Floor(ground) | Footing::Riser(ground, _) =
                self.footing(&obstacle, base)
            {
                return Some(ground);
            }
        }
        None
    }

    /// If steep `planes` hold it between them, the normal of the crease that it can walk along.
    pub(super) fn wedge(&self, planes: ContactPlanes<D>) -> Option<Exact<D>> {
        planes.normals().nth(1)?;
        direction(planes.clip(-self.up) + self.up).filter(|normal| self.is_walkable(*normal))
    }

    /// Whether there is anything to come down on, once it is clear of the `edge` that it hangs on.
    fn has_floor_past(&self, edge: &Obstacle<D>) -> bool {
        let outward = direction(self.level(edge.normal)).unwrap_or(Exact::zeros());
        let point: Exact<D> = convert(edge.hit.point);
        let options = &self.character.options;
        let clear =
            f64::from(options.radius) + self.margin - (self.character.center - point).dot(&outward);
        let sunk = self.height(point - self.character.exact_feet());
        let reach = positive(f64::from(options.snap_distance) - sunk) + TOUCHING * self.margin;
        let mut bottom = self.figure.end(-1.0);
        bottom.offset += outward * clear;
        let cast = self.solid_cast(&bottom, self.up * -reach).with_touching(Touching::Hits);
        self.world.is_blocked(&cast.with_filter(options.layers))
    }
}
