//! What a surface is to a walker: floor, the edge of a step, or a wall.
//!
//! A step is judged by the level itself, and not by how far the character gets in one tick. So its height is exact, and
//! the same at a creep as at a run.

use super::sweep::{Obstacle, Owner};
use super::{Step, positive};
use crate::Exact;
use crate::character::bounded;
use crate::contact::Ground;
use springald_math::internal::{convert, direction};
use springald_physics::world::Hit;
use springald_physics::world::internal::SAME_PLANE;

/// A step's top must be this many radii deep, so that a cliff of narrow ledges is no ladder.
const TREAD: f64 = 1.0 / 3.0;

/// It must begin within this many treads of the contact. So a bevel or a pipe is a step.
const MAX_TREADS: u32 = 6;

pub(super) enum Footing<const D: usize> {
    Floor(Ground<D>),
    /// Too steep to walk on, but part of a step whose top is at this height.
    Riser(Ground<D>, f64),
    Wall,
}

impl<const D: usize> Step<'_, D> {
    /// What `obstacle` is to one that comes from the ground `base`, or through the air.
    #[inline]
    pub(super) fn footing(&self, obstacle: &Obstacle<D>, base: Option<&Ground<D>>) -> Footing<D> {
        let Obstacle { hit, normal, owner, .. } = obstacle;
        let is_walkable = self.is_walkable(*normal);
        let is_face = f64::from(hit.face_normal.dot(&hit.normal)) > SAME_PLANE;
        match base {
            _ if is_walkable && (is_face || *owner != Owner::World) => {
                Footing::Floor(self.ground(obstacle, hit, *normal))
            }
            _ if is_walkable => self.edge(obstacle, base),
            Some(base) if *owner == Owner::World => {
                self.riser(obstacle, base).unwrap_or(Footing::Wall)
            }
            _ => Footing::Wall,
        }
    }

    /// Standing on `obstacle`, whose `top` has this `normal`.
    #[inline]
    pub(super) fn ground(
        &self,
        obstacle: &Obstacle<D>,
        top: &Hit<D>,
        normal: Exact<D>,
    ) -> Ground<D> {
        let mut contact = self.contact(top, obstacle.owner, normal);
        contact.point = obstacle.hit.point;
        let is_riser = !self.is_walkable(obstacle.normal);
        let slope = convert(if is_riser { normal } else { obstacle.normal });
        Ground { contact, slope, belt: bounded(top.surface_velocity), is_riser }
    }

    /// An edge that it could roll over.
    fn edge(&self, obstacle: &Obstacle<D>, base: Option<&Ground<D>>) -> Footing<D> {
        let hit = &obstacle.hit;
        let point = convert(hit.point);
        if let Some(base) = base {
            let stood = self.height(convert(base.contact.point));
            let is_over = |foot: f64| self.height(point) > foot + self.step_height();
            if is_over(stood) && self.foot(obstacle, stood).is_none_or(is_over) {
                return Footing::Wall;
            }
        }
        let face = convert(hit.face_normal);
        if self.is_walkable(face) {
            return Footing::Floor(self.ground(obstacle, hit, face));
        }
        let beyond = direction(self.level(-face)).unwrap_or(Exact::zeros()) * (2.0 * self.margin);
        let slack = self.up * (2.0 * self.margin / self.least_up);
        let tread = self.ray(point + beyond + slack, -2.0 * slack);
        Footing::Floor(self.on_tread(obstacle, tread))
    }

    fn on_tread(&self, obstacle: &Obstacle<D>, tread: Option<Hit<D>>) -> Ground<D> {
        match tread.filter(|tread| self.is_walkable(convert(tread.normal))) {
            Some(tread) => self.ground(obstacle, &tread, convert(tread.normal)),
            None => self.ground(obstacle, &obstacle.hit, self.up),
        }
    }

    /// The height of any floor just in front of `obstacle` that is above `stood`.
    fn foot(&self, obstacle: &Obstacle<D>, stood: f64) -> Option<f64> {
        let before = direction(self.level(obstacle.normal)).unwrap_or(Exact::zeros());
        let start = convert(obstacle.hit.point) + (before + self.up) * (2.0 * self.margin);
        let floor = self.ray(start, self.up * -positive(self.height(start) - stood))?;
        self.is_walkable(convert(floor.normal)).then(|| self.height(convert(floor.point)))
    }

    /// A steep surface is a riser if a tread follows it, no more than a step above the floor.
    fn riser(&self, obstacle: &Obstacle<D>, base: &Ground<D>) -> Option<Footing<D>> {
        let point = convert(obstacle.hit.point);
        let touched = self.height(point);
        let stood_at = convert(base.contact.point);
        let stood = self.height(stood_at);
        let ramp =
            positive(self.rise_over(self.walkable_or_up(base.contact.normal), point - stood_at));
        if self.character.options.step_height == 0.0 || touched > stood + ramp + self.step_height()
        {
            return None;
        }
        let foot = if ramp > self.margin { self.foot(obstacle, stood) } else { None };
        let limit = foot.map_or(stood, |foot| foot.min(stood + ramp)) + self.step_height();
        let inward = direction(self.level(-obstacle.normal)).filter(|_| touched <= limit)?;

        // A level ray at that height shows how far in there is room to look.
        let depth = f64::from(self.character.options.radius) * TREAD;
        let center = self.character.center;
        let eye = center + self.up * (limit - self.height(center));
        let first = (point - eye).dot(&inward) + 2.0 * self.margin;
        let last = first + f64::from(MAX_TREADS) * depth + self.margin;
        let ahead = self.ray(eye, inward * last);
        let room = ahead.map_or(last, |hit| f64::from(hit.distance) - self.margin);
        // Where the room runs out, it is a step only if a ramp has taken over by that height.
        let onto_ramp = || {
            let ramp = ahead.filter(|hit| self.is_walkable(convert(hit.normal)))?;
            Some(Footing::Riser(self.on_tread(obstacle, Some(ramp)), limit))
        };
        if room < first + depth {
            return onto_ramp();
        }

        // Rays come down from it a tread apart, until two in a row are no steeper than it can walk.
        let down = self.up * (touched - 2.0 * self.margin - limit);
        let distances = (0..=MAX_TREADS).map(|count| first + f64::from(count) * depth);
        let mut samples = distances
            .take_while(|&distance| distance <= room)
            .map(|distance| self.ray(eye + inward * distance, down));
        let Some(mut near) = samples.next()? else {
            // It is thin, so only trying will tell how high it is.
            return Some(Footing::Riser(self.on_tread(obstacle, None), limit));
        };
        let most_rise = depth * (1.0 - self.least_up * self.least_up).sqrt() / self.least_up;
        let is_flank = |hit: &Hit<D>| {
            let normal = convert(hit.normal);
            !self.is_walkable(normal) && normal.dot(&inward) < 0.0
        };
        let climbs = |near: &Hit<D>, far: &Hit<D>| {
            self.height(convert(far.point - near.point)) > most_rise + self.margin || is_flank(far)
        };
        loop {
            match samples.next() {
                None => return onto_ramp(),
                Some(Some(far)) if climbs(&near, &far) => near = far,
                Some(_) => break,
            }
        }
        // A ridge's crest lies between two rays.
        let top =
            if is_flank(&near) { limit } else { self.height(convert(near.point)).max(touched) };
        Some(Footing::Riser(self.on_tread(obstacle, Some(near)), top))
    }

    /// With room for rounding.
    fn step_height(&self) -> f64 {
        f64::from(self.character.options.step_height) + self.margin
    }
}
