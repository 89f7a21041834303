//! Moving through the air, under gravity or in flight.

use super::footing::Footing;
use super::snap::TOUCHING;
use super::sweep::{LEAST_SLIDE, MAX_SLIDES};
use super::{Step, positive};
use crate::character::bounded;
use crate::contact::Ground;
use crate::{CharacterContact, Exact};
use springald_math::SVector;
use springald_math::internal::{convert, direction};
use springald_physics::world::internal::ContactPlanes;

/// A wall whose normal has less of up than this is sheer, and nothing slides out from it.
const SHEER: f64 = 0.01;

/// What it has met in this fall.
#[derive(Default)]
struct Walls<const D: usize> {
    planes: ContactPlanes<D>,
    /// Steep slopes, stood upright, so that pushing at one neither climbs it nor slows the slide.
    fences: ContactPlanes<D>,
}

impl<const D: usize> Step<'_, D> {
    /// Falls or flies for the tick, with `drift` besides. If it lands, it walks the rest.
    pub(super) fn fall(&mut self, drift: Exact<D>) {
        let gravity = if self.character.is_flying { 0.0 } else { self.character.options.gravity };
        let gain = self.up * (-f64::from(gravity) * self.dt);
        let mut velocity = self.velocity() + gain;
        let mut wanted = (velocity - gain * 0.5) * self.dt + drift;
        let least = LEAST_SLIDE * LEAST_SLIDE * wanted.norm_squared();
        let mut walls = Walls::default();
        let mut left = 1.0;
        let mut nudge = Exact::zeros();
        for _ in 0..MAX_SLIDES {
            let motion = self.clip(&walls, wanted * left);
            // However hard it pushes at a wall, it still falls.
            if motion.norm_squared() <= least && (gravity == 0.0 || self.height(motion) == 0.0) {
                break;
            }
            let Some(obstacle) = self.advance(motion + nudge) else { break };
            left *= 1.0 - obstacle.fraction;
            nudge = obstacle.normal * obstacle.shortfall;
            let in_world =
                velocity - gain * left + convert::<f32, f64, D>(self.character.inherited);
            let ground = match self.footing(&obstacle, None) {
                Footing::Floor(ground) if self.rise_from(&ground, in_world + gain * left) > 0.0 => {
                    // A jump is not cut short by a ramp or a ledge that it clips on the way up.
                    let rise = self.rise_over(obstacle.normal, motion) - self.height(motion);
                    wanted += self.up * (positive(rise) / left * (1.0 - obstacle.fraction));
                    continue;
                }
                Footing::Floor(ground) => Some(ground),
                Footing::Riser(..) | Footing::Wall => {
                    let contact = self.contact(&obstacle.hit, obstacle.owner, obstacle.normal);
                    self.report(contact, in_world);
                    self.add_wall(&mut walls, obstacle.normal);
                    velocity += self.disinherit(&contact);
                    self.rest_in_wedge(&walls, wanted)
                }
            };
            if let Some(ground) = ground {
                self.set_velocity(self.clip(&walls, self.level(velocity)));
                return self.land(ground, in_world, self.level(wanted * left));
            }
        }
        self.set_velocity(self.clip(&walls, velocity));
    }

    fn add_wall(&self, walls: &mut Walls<D>, normal: Exact<D>) {
        walls.planes.add(normal);
        if self.height(normal) > 0.0 && !self.character.is_flying {
            walls.fences.add(direction(self.level(normal)).unwrap_or(Exact::zeros()));
        }
    }

    #[inline]
    fn clip(&self, walls: &Walls<D>, vector: Exact<D>) -> Exact<D> {
        if walls.planes.normals().next().is_none() {
            return vector;
        }
        let level = self.level(vector);
        walls.planes.clip(vector + (walls.fences.clip(level) - level))
    }

    /// How fast what has `velocity` in the world rises from `ground`.
    fn rise_from(&self, ground: &Ground<D>, velocity: Exact<D>) -> f64 {
        self.height(velocity - convert::<f32, f64, D>(ground.contact.velocity))
    }

    /// Takes from its inherited velocity the part that runs into `wall`, and returns that for its own to deal with.
    fn disinherit(&mut self, wall: &CharacterContact<D>) -> Exact<D> {
        let inherited = &mut self.character.inherited;
        let into = inherited.dot(&wall.normal).max((*inherited - wall.velocity).dot(&wall.normal));
        let part = wall.normal * -positive(-f64::from(into)) as f32;
        *inherited = bounded(*inherited - part);
        convert(part)
    }

    /// Its ground, if it is coming down between walls that hold it.
    fn rest_in_wedge(&mut self, walls: &Walls<D>, wanted: Exact<D>) -> Option<Ground<D>> {
        self.wedge(walls.planes).filter(|_| self.height(wanted) < 0.0)?;
        // It may have passed the first of them by now.
        let reach = TOUCHING * self.margin;
        let below = self.advance(self.up * -reach)?;
        self.slide_down(below, None, reach)
    }

    /// Comes down on `ground` at `velocity` in the world, with some of its `walk` still to go.
    fn land(&mut self, ground: Ground<D>, velocity: Exact<D>, walk: Exact<D>) {
        let closing = convert::<f32, f64, D>(ground.contact.velocity) - velocity;
        self.character.landing_speed = Some(positive(self.height(closing)) as f32);
        self.character.inherited = SVector::zeros();
        self.walk(ground, walk);
        if let Some(Ground { contact, .. }) = &mut self.character.ground {
            contact.impact_speed = positive(closing.dot(&convert(ground.contact.normal))) as f32;
        }
    }

    /// Gives back the level speed of a slide down a steep slope, which a game that sets its walk each tick has
    /// taken. Returns a slight press into the slope, by which it finds that again.
    pub(super) fn resume_slide(&mut self) -> Exact<D> {
        let mut press = Exact::zeros();
        for wall in self.character.walls() {
            let normal = convert(wall.normal);
            let outward = self.level(normal);
            let is_slope = self.height(normal) > SHEER && self.height(normal) < self.least_up;
            let into = self.velocity().dot(&normal);
            if is_slope && self.character.rise() < 0.0 && into < 0.0 {
                self.set_velocity(self.velocity() - outward * (into / outward.norm_squared()));
                press -= normal * (TOUCHING * self.margin);
            }
        }
        press
    }
}
