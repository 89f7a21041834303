//! Moving on the ground. The motion is level, and is lifted onto whatever slope is underfoot, so it keeps its speed.

use super::Step;
use super::footing::Footing;
use super::sweep::{LEAST_SLIDE, MAX_SLIDES, Obstacle};
use crate::Exact;
use crate::contact::Ground;
use springald_math::internal::{convert, direction};
use springald_physics::world::internal::ContactPlanes;

impl<const D: usize> Step<'_, D> {
    /// Walks from `ground` by the level motion `wanted`, and finds its ground again or leaves it.
    pub(super) fn walk(&mut self, ground: Ground<D>, wanted: Exact<D>) {
        let start = self.character.center - self.freed_by;
        let base = self.slide_along(ground, wanted);
        let start = start + self.freed_by;
        let climbed = self.height(self.character.center - start).max(0.0);
        let mut found = self.snap(&base, climbed, wanted);
        if found.is_some_and(|found| found.has_slid)
            && (self.character.center - start).dot(&wanted) < 0.0
        {
            // It slid back further than it came, and would only try again.
            self.character.center = start;
            found = self.snap(&ground, 0.0, wanted);
        }
        let Some(found) = found else { return self.leave(&base) };
        self.character.ground = Some(found.ground);
        self.smooth_camera([&ground, &found.ground], start);
    }

    /// Slides along walls, and up slopes and steps. Returns the last ground that it was on.
    fn slide_along(&mut self, mut base: Ground<D>, wanted: Exact<D>) -> Ground<D> {
        let mut velocity = self.level(self.velocity());
        let least = LEAST_SLIDE * LEAST_SLIDE * wanted.norm_squared();
        let mut slope = self.walkable_or_up(base.slope);
        let mut walls = ContactPlanes::default();
        let mut left = wanted;
        let mut level = wanted;
        let mut nudge = Exact::zeros();
        for _ in 0..MAX_SLIDES {
            if level.norm_squared() <= least {
                break;
            }
            let motion = level + self.up * self.rise_over(slope, level);
            let Some(obstacle) = self.advance(motion + nudge) else { break };
            left *= 1.0 - obstacle.fraction;
            nudge = obstacle.normal * obstacle.shortfall;
            match self.footing(&obstacle, Some(&base)) {
                Footing::Floor(ground) => {
                    base = ground;
                    slope = obstacle.normal;
                }
                Footing::Riser(_, top)
                    if self.step_up(&obstacle, top, level * (1.0 - obstacle.fraction)) =>
                {
                    slope = self.up;
                    nudge = Exact::zeros();
                }
                Footing::Riser(..) | Footing::Wall => {
                    let contact = self.contact(&obstacle.hit, obstacle.owner, obstacle.normal);
                    self.report(contact, convert(self.character.velocity + base.contact.velocity));
                    walls.add(obstacle.normal);
                    nudge -= self.up * (nudge.dot(&slope).min(0.0) / self.height(slope));
                    velocity = self.fences(walls, slope).clip(velocity);
                }
            }
            level = self.fences(walls, slope).clip(left);
        }
        self.set_velocity(velocity);
        base
    }

    /// `walls` as level planes, each along the crease that it makes with the `slope`. So none can be climbed, and a
    /// ceiling does not press it into the floor.
    fn fences(&self, walls: ContactPlanes<D>, slope: Exact<D>) -> ContactPlanes<D> {
        let mut fences = ContactPlanes::default();
        for wall in walls.normals().rev() {
            let across = wall - slope * (self.height(wall) / self.height(slope));
            fences.add(direction(self.level(across)).unwrap_or(Exact::zeros()));
        }
        fences
    }

    /// Rises as far toward the `top` of a riser as the rest of its `level` motion needs. False if it cannot rise.
    fn step_up(&mut self, riser: &Obstacle<D>, top: f64, level: Exact<D>) -> bool {
        let mut rise = top - self.height(self.character.exact_feet());
        let tilt = self.height(riser.normal);
        if tilt > 0.0 {
            rise = rise.min(self.margin + (-level.dot(&riser.normal)).max(0.0) / tilt);
        }
        if rise < 0.5 * self.margin {
            return false;
        }
        let ceiling = self.advance_by(self.figure.end(1.0), self.up * rise);
        ceiling.is_none_or(|ceiling| ceiling.fraction * rise >= 0.5 * self.margin)
    }

    /// Holds the camera back by whatever rise since `start` the slopes of its two `grounds` do not account for.
    fn smooth_camera(&mut self, grounds: [&Ground<D>; 2], start: Exact<D>) {
        let motion = self.character.center - start;
        let rise = self.height(motion);
        let [first, last] = grounds
            .map(|ground| self.rise_over(self.walkable_or_up(ground.contact.normal), motion));
        let jolt = rise - rise.max(first.min(last)).min(first.max(last));
        let options = &self.character.options;
        if jolt.abs() > self.margin && options.camera_smoothing > 0.0 {
            let most = options.step_height.max(options.snap);
            let offset = self.character.camera_offset - jolt as f32;
            self.character.camera_offset = offset.clamp(-most, most);
        }
    }
}
