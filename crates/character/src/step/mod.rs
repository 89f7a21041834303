//! One tick of one character.
//!
//! First the world moves, and [carries](carry) or pushes it. Then it moves itself through the world as that leaves it:
//! on the ground it [walks](walk) and [snaps](snap) down, and otherwise it [falls](fall).
//!
//! Whatever it meets only takes from its motion, and never pushes it back. So with one wish it only ever gains
//! ground, and cannot jitter.

mod carry;
mod depenetrate;
mod fall;
mod footing;
mod snap;
mod sweep;
mod walk;

use crate::character::bounded;
use crate::contact::Ground;
use crate::figure::{self, Figure};
use crate::neighbours::Neighbours;
use crate::{Character, Exact};
use springald_math::internal::{check, convert, direction};
use springald_math::{Aabb, InvalidValue, SVector, cos, exp};
use springald_physics::world::World;

/// Ground of exactly the steepest slope is walkable, though its normal was rounded by this much.
const SLOPE_ROUNDING: f64 = 1e-4;

/// How many margins it is put down to drop through a platform: past the gap, and the rounding that worlds allow.
const DROP_MARGINS: f64 = 4.0;

/// The radii a second at which characters that overlap ease apart.
const PARTING_RATE: f64 = 10.0;

/// `value` if it is above zero, and otherwise +0. For −0, `max(0.0)` gives either zero, as the target pleases, and
/// `motion::max` would pass a NaN on.
#[inline]
fn positive(value: f64) -> f64 {
    if value > 0.0 { value } else { 0.0 }
}

pub(crate) struct Step<'a, const D: usize> {
    character: &'a mut Character<D>,
    world: &'a dyn World<D>,
    neighbours: Neighbours<'a, D>,
    dt: f64,
    up: Exact<D>,
    margin: f64,
    figure: Figure<D>,
    /// The least upward part of a walkable normal.
    least_up: f64,
    /// Whether a sweep has yet looked for an overlap. The first does, so that most ticks need no query for it.
    is_checked: bool,
    /// How far it has been moved to free it, which is no part of its walk.
    freed_by: Exact<D>,
}

impl<'a, const D: usize> Step<'a, D> {
    pub(crate) fn duration(dt: f32) -> Result<f64, InvalidValue> {
        check::within("dt", dt, 1e-6..=1.0).map(f64::from)
    }

    #[inline]
    pub(crate) fn new(character: &'a mut Character<D>, world: &'a dyn World<D>, dt: f64) -> Self {
        let margin = figure::margin(character);
        Self {
            world,
            neighbours: Neighbours::NONE,
            dt,
            up: character.up,
            margin,
            figure: Figure::of(character, margin),
            least_up: f64::from(cos(character.options.max_slope)) - SLOPE_ROUNDING,
            is_checked: false,
            freed_by: Exact::zeros(),
            character,
        }
    }

    /// A box round everywhere that `character` is likely to go as it moves itself.
    pub(crate) fn reach(character: &Character<D>, drift: Exact<D>, dt: f64) -> Aabb<f32, D> {
        let options = character.options;
        let level = f64::from(character.velocity.norm()) * dt
            + drift.norm()
            + f64::from(options.radius) * (1.0 + PARTING_RATE * dt);
        let half_height = 0.5 * f64::from(options.height);
        let rise = f64::from(options.step_height.max(options.snap_distance))
            + f64::from(options.gravity) * dt * dt
            + positive(half_height - f64::from(options.radius));
        let reach = (character.up.abs() * rise).add_scalar(level + f64::from(character.skin()));
        let center = character.exact_feet() + character.up * half_height;
        Aabb::around(convert::<f64, f32, D>(center), convert::<f64, f32, D>(reach))
    }

    /// Makes the character's own move, and `drift` besides.
    pub(crate) fn move_itself(&mut self, drift: Exact<D>, neighbours: Neighbours<'a, D>) {
        let start = self.character.center;
        self.neighbours = neighbours;
        self.ease_camera();
        if self.character.wants_to_crouch != self.character.is_crouching {
            self.crouch_or_stand();
        }
        if !neighbours.places.is_empty() {
            self.part_from_neighbours();
        }
        let wants_to_jump = core::mem::take(&mut self.character.wants_to_jump);
        let wants_to_drop = core::mem::take(&mut self.character.wants_to_drop);
        let ground = self.character.ground;
        match ground {
            None => self.fall(drift),
            Some(ground)
                if wants_to_jump && self.character.rise() > 0.0 || wants_to_drop && self.sink() =>
            {
                self.leave(&ground);
                self.fall(drift);
            }
            Some(ground) => self.walk(ground, self.level(self.velocity() * self.dt + drift)),
        }
        if !self.is_checked {
            self.depenetrate();
        }
        let range = self.character.options.range();
        let feet = self.character.exact_feet();
        if feet.iter().any(|coordinate| coordinate.is_nan()) {
            // A world of the game's own has answered with nonsense.
            self.character.center = start;
        } else if feet.amax() > range {
            self.character.stand_at(feet.map(|coordinate| coordinate.clamp(-range, range)));
        }
    }

    fn ease_camera(&mut self) {
        let Character { camera_offset, options, .. } = self.character;
        if *camera_offset != 0.0 {
            // The option may be −0, which would make the offset infinite.
            let eased = *camera_offset * exp(-self.dt as f32 / options.camera_smoothing.abs());
            *camera_offset = if f64::from(eased.abs()) < self.margin { 0.0 } else { eased };
        }
    }

    fn crouch_or_stand(&mut self) {
        let growth = self.character.options.height - self.character.height();
        if growth > 0.0 {
            // An exact fit is room enough.
            let head = self.figure.end(1.0);
            if self.sweep(head, self.up * (f64::from(growth) - 0.5 * self.margin)).is_some() {
                return;
            }
        }
        let feet = self.character.exact_feet();
        self.character.is_crouching = self.character.wants_to_crouch;
        self.character.stand_at(feet);
        self.figure = Figure::of(self.character, self.margin);
    }

    fn part_from_neighbours(&mut self) {
        let at_rest = self.figure.cast(self.character.center, Exact::zeros());
        let Some(overlap) = self.figure.hit(&self.neighbours, &at_rest) else { return };
        let normal = convert(overlap.normal);
        let depth = f64::from(overlap.depth) + self.margin;
        let most = PARTING_RATE * f64::from(self.character.options.radius) * self.dt;
        // Of two who are stacked, the upper rises and the lower stays.
        let motion = if self.is_walkable(normal) {
            self.up * (depth / self.height(normal))
        } else if self.is_walkable(-normal) {
            return;
        } else {
            let way_out = if self.character.is_flying { normal } else { self.level(normal) };
            direction(way_out).unwrap_or(Exact::zeros()) * depth.min(most)
        };
        // One in the midst of several would be blocked every way.
        let neighbours = core::mem::replace(&mut self.neighbours, Neighbours::NONE);
        self.advance(motion);
        self.neighbours = neighbours;
    }

    /// Puts its feet just beneath the ground, where one-way surfaces no longer hold it. False if anything solid would.
    fn sink(&mut self) -> bool {
        let center = self.character.center - self.up * (DROP_MARGINS * self.margin / self.least_up);
        let at_rest = self.figure.cast(center, Exact::zeros());
        let is_free =
            self.overlap(center).is_none() && self.figure.hit(&self.neighbours, &at_rest).is_none();
        if is_free {
            self.character.center = center;
        }
        is_free
    }

    /// Takes to the air.
    fn leave(&mut self, ground: &Ground<D>) {
        self.character.ground = None;
        if self.character.options.keeps_ground_velocity {
            self.character.inherited = bounded(ground.contact.velocity);
        }
    }

    /// How far along up `vector` reaches.
    #[inline]
    fn height(&self, vector: Exact<D>) -> f64 {
        vector.dot(&self.up)
    }

    /// The part of `vector` across up.
    #[inline]
    fn level(&self, vector: Exact<D>) -> Exact<D> {
        vector - self.up * self.height(vector)
    }

    /// How far the walkable plane with this `normal` rises over the level part of `motion`.
    #[inline]
    fn rise_over(&self, normal: Exact<D>, motion: Exact<D>) -> f64 {
        self.height(motion) - motion.dot(&normal) / self.height(normal)
    }

    #[inline]
    fn is_walkable(&self, normal: Exact<D>) -> bool {
        self.height(normal) >= self.least_up && !self.character.is_flying
    }

    #[inline]
    fn velocity(&self) -> Exact<D> {
        convert(self.character.velocity)
    }

    #[inline]
    fn set_velocity(&mut self, velocity: Exact<D>) {
        self.character.velocity = bounded::<D>(convert(velocity));
    }

    /// The unit vector that `normal` was rounded from, if that is walkable, and otherwise up.
    #[inline]
    fn walkable_or_up(&self, normal: SVector<f32, D>) -> Exact<D> {
        let normal = convert(normal);
        if self.is_walkable(normal) { normal } else { self.up }
    }
}
