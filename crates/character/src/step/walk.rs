//! Moving on the ground. The motion is level, and is lifted onto whatever slope is underfoot, so it keeps its speed.

use super::footing::Footing;
use super::snap::Snap;
use super::sweep::{LEAST_SLIDE, MAX_SLIDES, Obstacle};
use super::{Step, positive};
use crate::Exact;
use crate::contact::Ground;
use springald_math::internal::{convert, direction};
use springald_physics::world::internal::ContactPlanes;

/// A slide that keeps less than this fraction of the walk, and turns back on the last, is across a shallow crease.
const DITHER: f64 = 0.25;

/// A stride is square to the walk if the cosine between them is within this of zero.
const SQUARE: f64 = 0.05;

/// A stride of more than this many margins may have passed over ground, so a shorter one is tried.
const SHORT_STRIDE: f64 = 16.0;

/// A way to make a walk. Each is tried when the one before has ended on something too steep.
#[derive(Clone, Copy)]
enum Attempt<const D: usize> {
    Straight,
    /// Along the upright plane with this normal.
    Beside(Exact<D>),
    WithoutSteps,
}

impl<const D: usize> Step<'_, D> {
    /// Walks from `ground` by the level motion `wanted`, and finds its ground again or leaves it.
    pub(super) fn walk(&mut self, mut ground: Ground<D>, mut wanted: Exact<D>) {
        let start = self.character.center - self.freed_by;
        let velocity = self.character.velocity;
        let mut attempt = Attempt::Straight;
        loop {
            let base = self.slide_along(ground, wanted, attempt);
            let across = self.character.center - (start + self.freed_by);
            let snap = self.snap(&base, wanted, across);
            let start = start + self.freed_by;
            let motion = self.character.center - start;
            match (snap, attempt) {
                (Snap::Air, _) => return self.leave(&base),
                // A wall may be head on along an edge's tangent, and not along its tread.
                (Snap::Ground(_), Attempt::Straight)
                    if ground.slope != ground.contact.normal
                        && motion.norm() < LEAST_SLIDE * wanted.norm() =>
                {
                    ground.slope = ground.contact.normal;
                }
                (Snap::Ground(found), _) if !self.dithers(motion, wanted) => {
                    return self.arrive(&ground, found, motion);
                }
                (Snap::Barred(slope), Attempt::Straight) => {
                    self.press_on(&slope, &ground);
                    let normal = direction(self.level(slope.normal));
                    attempt = normal.map_or(Attempt::WithoutSteps, Attempt::Beside);
                }
                (_, Attempt::Beside(_)) => attempt = Attempt::WithoutSteps,
                (Snap::Barred(_), _) if wanted.norm() > SHORT_STRIDE * self.margin => {
                    wanted *= 0.25;
                    attempt = Attempt::Straight;
                }
                // Standing still is never barred, and never dithers.
                _ => wanted = Exact::zeros(),
            }
            self.character.center = start;
            if wanted != Exact::<D>::zeros() {
                self.character.velocity = velocity;
            }
        }
    }

    /// Whether `motion` is what little walls left of the `walk`, and undoes a last stride that did not oppose it.
    #[inline]
    fn dithers(&self, motion: Exact<D>, walk: Exact<D>) -> bool {
        let stride = self.level(motion);
        let last = convert(self.character.stride);
        stride.norm_squared() < DITHER * DITHER * walk.norm_squared()
            && stride.dot(&last) < 0.0
            && walk.dot(&last) > -SQUARE * walk.norm() * last.norm()
    }

    /// Stands on `ground`, having come by `motion` from the `last`.
    #[inline]
    fn arrive(&mut self, last: &Ground<D>, ground: Ground<D>, motion: Exact<D>) {
        let stride = self.level(motion);
        if stride.norm_squared() > LEAST_SLIDE * self.margin * self.margin {
            self.character.stride = convert(stride);
        }
        self.smooth_camera([last, &ground], motion);
        self.character.ground = Some(ground);
    }

    fn press_on(&mut self, wall: &Obstacle<D>, ground: &Ground<D>) {
        let contact = self.contact(&wall.hit, wall.owner, wall.normal);
        self.report(contact, convert(self.character.velocity + ground.contact.velocity));
    }

    /// Slides along walls, and up slopes and steps. Returns the last ground that it was on.
    fn slide_along(
        &mut self,
        mut base: Ground<D>,
        wanted: Exact<D>,
        attempt: Attempt<D>,
    ) -> Ground<D> {
        let mut walls = ContactPlanes::default();
        if let Attempt::Beside(barrier) = attempt {
            walls.add(barrier);
        }
        let may_step = !matches!(attempt, Attempt::WithoutSteps);
        let mut velocity = walls.clip(self.level(self.velocity()));
        let least = LEAST_SLIDE * LEAST_SLIDE * wanted.norm_squared();
        let mut slope = self.walkable_or_up(base.slope);
        let mut left = wanted;
        let mut level = walls.clip(wanted);
        let mut nudge = Exact::zeros();
        let mut has_ducked = false;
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
                    if may_step
                        && self.step_up(&obstacle, top, level * (1.0 - obstacle.fraction)) =>
                {
                    slope = self.up;
                    nudge = Exact::zeros();
                }
                // The ground may have levelled off beneath it, and left room under this ceiling.
                _ if !has_ducked
                    && self.is_ceiling(obstacle.normal)
                    && self.height(motion) > self.margin =>
                {
                    has_ducked = true;
                    let risen = self.height(motion) * obstacle.fraction;
                    self.advance_by(self.figure.end(-1.0), self.up * -risen);
                    slope = self.up;
                }
                Footing::Riser(..) | Footing::Wall => {
                    if has_ducked && self.is_ceiling(obstacle.normal) {
                        slope = self.walkable_or_up(base.slope);
                    }
                    self.press_on(&obstacle, &base);
                    walls.add(obstacle.normal);
                    nudge += self.up * (positive(-nudge.dot(&slope)) / self.height(slope));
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
            rise = rise.min(self.margin + positive(-level.dot(&riser.normal)) / tilt);
        }
        if rise < 0.5 * self.margin {
            return false;
        }
        let ceiling = self.advance_by(self.figure.end(1.0), self.up * rise);
        ceiling.is_none_or(|ceiling| ceiling.fraction * rise >= 0.5 * self.margin)
    }

    /// Holds the camera back by whatever rise of `motion` the slopes of its two `grounds` do not account for.
    fn smooth_camera(&mut self, grounds: [&Ground<D>; 2], motion: Exact<D>) {
        let rise = self.height(motion);
        let over =
            |ground: &Ground<D>| self.rise_over(self.walkable_or_up(ground.contact.normal), motion);
        let first = over(grounds[0]);
        let last = over(grounds[1]);
        let jolt = rise - rise.max(first.min(last)).min(first.max(last));
        let options = &self.character.options;
        if jolt.abs() > self.margin && options.camera_smoothing > 0.0 {
            // Either option may be −0, and `max` of two zeros is either.
            let most = options.step_height.max(options.snap_distance).abs();
            let offset = self.character.camera_offset - jolt as f32;
            self.character.camera_offset = offset.clamp(-most, most);
        }
    }
}
