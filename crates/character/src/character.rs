//! A character's state, what a game tells it, and what it tells the game.

use crate::contact::Ground;
use crate::neighbours::Neighbours;
use crate::step::Step;
use crate::{CharacterContact, CharacterOptions, Exact, figure};
use springald_math::internal::{check, convert, direction, finite_or_zero};
use springald_math::{Checksum, Digest, IntoVector, InvalidValue, SVector};
use springald_physics::world::internal::along_axis;
use springald_physics::world::{Solid, World};

/// The greatest speed along each axis, in units a second.
const MAX_SPEED: f32 = 1e7;

/// A velocity that leaves a plane at a smaller angle than this is along it.
const ALONG: f32 = 1e-3;

/// An upright capsule, or in 2D a box, that walks through a world. It is plain data: to roll it back, copy it.
///
/// Each tick, tell it what to do, [`step`](Self::step) it, and read what it met. *Level* means across its
/// [up](Self::up). A velocity that is not finite counts as zero, and one over 10⁷ on an axis is cut to that.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "CharacterController", alias = "KinematicCharacterController")]
#[doc(alias = "CharacterVirtual", alias = "CharacterBody", alias = "move_and_slide")]
pub struct Character<const D: usize> {
    pub(crate) options: CharacterOptions,
    pub(crate) center: Exact<D>,
    pub(crate) up: Exact<D>,
    /// Relative to its ground, or in the air to `inherited`.
    pub(crate) velocity: SVector<f32, D>,
    /// In the air, the velocity of the ground that it left.
    pub(crate) inherited: SVector<f32, D>,
    pub(crate) ground: Option<Ground<D>>,
    /// The last level move that it made on the ground.
    pub(crate) stride: SVector<f32, D>,
    /// The latest first.
    pub(crate) walls: [Option<CharacterContact<D>>; 3],
    pub(crate) ceiling: Option<CharacterContact<D>>,
    pub(crate) landing_speed: Option<f32>,
    pub(crate) camera_offset: f32,
    pub(crate) is_flying: bool,
    pub(crate) is_crouching: bool,
    pub(crate) is_crushed: bool,
    pub(crate) wants_to_crouch: bool,
    pub(crate) wants_to_jump: bool,
    pub(crate) wants_to_drop: bool,
}

impl<const D: usize> Character<D> {
    /// A character at rest, with +Y up. `feet` is the middle of its underside. Its first step finds the ground.
    ///
    /// # Errors
    ///
    /// An option out of range, a box in 3D, or feet over a million radii from the origin.
    pub fn new(
        feet: impl IntoVector<f32, D>,
        options: CharacterOptions,
    ) -> Result<Self, InvalidValue> {
        options.validate_in::<D>()?;
        let mut character = Self {
            options,
            center: Exact::zeros(),
            up: along_axis(1, 1.0),
            velocity: SVector::zeros(),
            inherited: SVector::zeros(),
            ground: None,
            stride: SVector::zeros(),
            walls: [None; 3],
            ceiling: None,
            landing_speed: None,
            camera_offset: 0.0,
            is_flying: false,
            is_crouching: false,
            is_crushed: false,
            wants_to_crouch: false,
            wants_to_jump: false,
            wants_to_drop: false,
        };
        character.teleport(feet)?;
        Ok(character)
    }

    /// The same character, with its feet where they are and another up: `[0.0, -1.0]` where Y points down.
    ///
    /// # Errors
    ///
    /// A direction that is zero or not finite.
    pub fn with_up(mut self, up: impl IntoVector<f32, D>) -> Result<Self, InvalidValue> {
        let feet = self.exact_feet();
        self.set_up(up)?;
        self.stand_at(feet);
        Ok(self)
    }

    /// Moves it through one tick of `dt` seconds. Give the world this tick's moves first, and end its tick after.
    ///
    /// # Errors
    ///
    /// A `dt` that is not from 10⁻⁶ to 1.
    pub fn step(&mut self, world: &impl World<D>, dt: f32) -> Result<(), InvalidValue> {
        let dt = Step::<D>::duration(dt)?;
        let mut step = Step::new(self, world, dt);
        let drift = step.be_carried();
        step.move_itself(drift, Neighbours::NONE);
        Ok(())
    }

    /// Sets the level part of its own velocity, until it is set again or a wall takes from it. A character that
    /// [flies](Self::fly) takes all of `velocity`.
    pub fn walk(&mut self, velocity: impl IntoVector<f32, D>) {
        let wanted: Exact<D> = convert(bounded(velocity.into_vector()));
        let rise = if self.is_flying { 0.0 } else { self.rise() - wanted.dot(&self.up) };
        self.velocity = bounded(convert(wanted + self.up * rise));
    }

    /// Sets its speed along up. It does so in the air too, so check [`is_on_ground`](Self::is_on_ground) first.
    pub fn jump(&mut self, speed: f32) {
        let speed = if speed.is_finite() { speed.clamp(-MAX_SPEED, MAX_SPEED) } else { 0.0 };
        let change = self.up * (f64::from(speed) - self.rise());
        self.velocity = bounded(convert(convert::<f32, f64, D>(self.velocity) + change));
        self.wants_to_jump = speed > 0.0;
    }

    /// Replaces its own [velocity](Self::velocity). A change that leads both up and away from its ground is a jump; of
    /// any other, the ground keeps only the level part.
    pub fn set_velocity(&mut self, velocity: impl IntoVector<f32, D>) {
        let velocity = bounded(velocity.into_vector());
        let change = velocity - self.velocity;
        let leads_from = |normal: SVector<f32, D>| change.dot(&normal) > ALONG * change.norm();
        self.wants_to_jump |=
            self.ground().is_some_and(|ground| leads_from(ground.normal) && leads_from(self.up()));
        self.velocity = velocity;
    }

    /// Crouches in the next step, or stands in the first that has room. Its feet stay where they are.
    pub fn crouch(&mut self, is_held: bool) {
        self.wants_to_crouch = is_held;
    }

    /// In the next step, drops through the one-way platform or tile that it stands on. On solid ground, nothing.
    pub fn drop_through(&mut self) {
        self.wants_to_drop = true;
    }

    /// Switches to or from a mode with no gravity and no ground, for flying, swimming, ladders and top-down games.
    /// Every solid is then a wall to slide along, and one-way platforms are not there.
    pub fn fly(&mut self, is_flying: bool) {
        self.is_flying = is_flying;
        if is_flying {
            self.ground = None;
            self.inherited = SVector::zeros();
        }
    }

    /// Puts its feet somewhere else at once. It keeps its own velocity, and forgets all that it touched.
    ///
    /// # Errors
    ///
    /// As [`Character::new`].
    pub fn teleport(&mut self, feet: impl IntoVector<f32, D>) -> Result<(), InvalidValue> {
        let range = self.options.range();
        self.stand_at(convert(check::vector_within("feet", feet, -range..=range)?));
        self.forget_contacts();
        self.ground = None;
        self.inherited = SVector::zeros();
        self.stride = SVector::zeros();
        self.camera_offset = 0.0;
        self.is_crushed = false;
        Ok(())
    }

    /// Turns it about its centre, as on a small planet. On the ground its velocity turns with it.
    ///
    /// # Errors
    ///
    /// A direction that is zero or not finite.
    pub fn set_up(&mut self, up: impl IntoVector<f32, D>) -> Result<(), InvalidValue> {
        let up = check::direction("up", convert::<f32, f64, D>(up.into_vector()))?;
        if self.ground.is_some() && up != self.up {
            let level = convert::<f32, f64, D>(self.velocity) - self.up * self.rise();
            let heading = direction(level - up * level.dot(&up)).unwrap_or(Exact::zeros());
            self.velocity = bounded(convert(heading * level.norm() + up * self.rise()));
        }
        self.up = up;
        Ok(())
    }

    /// Replaces its options. Its feet stay where they are, and its next step frees it from any overlap.
    ///
    /// # Errors
    ///
    /// As [`Character::new`].
    pub fn set_options(&mut self, options: CharacterOptions) -> Result<(), InvalidValue> {
        options.validate_in::<D>()?;
        let feet =
            check::vector_within("feet", self.exact_feet(), -options.range()..=options.range())?;
        self.options = options;
        self.stand_at(feet);
        Ok(())
    }

    /// Its options.
    pub fn options(&self) -> CharacterOptions {
        self.options
    }

    /// The middle of its underside.
    pub fn feet(&self) -> SVector<f32, D> {
        convert(self.exact_feet())
    }

    /// Its middle, half way up.
    pub fn center(&self) -> SVector<f32, D> {
        convert(self.center)
    }

    /// Its height as it stands or crouches.
    pub fn height(&self) -> f32 {
        if self.is_crouching { self.options.crouched_height() } else { self.options.height }
    }

    /// Its outline, for a hitbox, a pusher or a picture.
    pub fn solid(&self) -> Solid<D> {
        figure::solid(self)
    }

    /// How far a surface may sink into it: a 256th of its radius or, far from the origin, four steps of an `f32`.
    pub fn skin(&self) -> f32 {
        (2.0 * figure::margin(self)) as f32
    }

    /// Its unit up direction.
    pub fn up(&self) -> SVector<f32, D> {
        convert(self.up)
    }

    /// Its own velocity: relative to its ground, or to the ground that it [left](CharacterOptions::keeps_ground_velocity).
    /// After a step on the ground it is level, even on a slope.
    pub fn velocity(&self) -> SVector<f32, D> {
        self.velocity
    }

    /// Its own velocity and its ground's together: what something that it throws should inherit.
    pub fn world_velocity(&self) -> SVector<f32, D> {
        self.velocity + self.ground().map_or(self.inherited, |ground| ground.velocity)
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<CharacterContact<D>> {
        self.ground.map(|ground| ground.contact)
    }

    /// Whether it has a [ground](Self::ground).
    #[doc(alias = "is_grounded", alias = "is_on_floor")]
    pub fn is_on_ground(&self) -> bool {
        self.ground.is_some()
    }

    /// The latest of its [walls](Self::walls).
    pub fn wall(&self) -> Option<CharacterContact<D>> {
        self.walls[0]
    }

    /// Up to three walls and steep slopes that it pressed on or was pushed by in the last step, the latest first.
    pub fn walls(&self) -> impl Iterator<Item = CharacterContact<D>> + use<D> {
        self.walls.into_iter().flatten()
    }

    /// What it met in the last step that faces within 45° of straight down.
    pub fn ceiling(&self) -> Option<CharacterContact<D>> {
        self.ceiling
    }

    /// If it landed in the last step, how fast it was falling toward that ground.
    pub fn landing_speed(&self) -> Option<f32> {
        self.landing_speed
    }

    /// Add this to a camera's position, or a model's, and it glides over the steps that the character takes at once.
    pub fn camera_offset(&self) -> SVector<f32, D> {
        self.up() * self.camera_offset
    }

    /// Whether it is crouched, by choice or for want of room.
    pub fn is_crouching(&self) -> bool {
        self.is_crouching
    }

    /// Whether it [flies](Self::fly).
    pub fn is_flying(&self) -> bool {
        self.is_flying
    }

    /// Whether the last step left it with no room. It stays on its own side of the level, and may still walk out.
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }

    /// Its own speed along up.
    pub(crate) fn rise(&self) -> f64 {
        convert::<f32, f64, D>(self.velocity).dot(&self.up)
    }

    pub(crate) fn exact_feet(&self) -> Exact<D> {
        self.center - self.up * (0.5 * f64::from(self.height()))
    }

    pub(crate) fn stand_at(&mut self, feet: Exact<D>) {
        self.center = feet + self.up * (0.5 * f64::from(self.height()));
    }

    pub(crate) fn forget_contacts(&mut self) {
        self.walls = [None; 3];
        self.ceiling = None;
        self.landing_speed = None;
    }
}

/// `velocity` within its limits.
#[inline]
pub(crate) fn bounded<const D: usize>(velocity: SVector<f32, D>) -> SVector<f32, D> {
    if velocity.iter().all(|speed| speed.abs() <= MAX_SPEED) {
        return velocity;
    }
    finite_or_zero(velocity).map(|speed| speed.clamp(-MAX_SPEED, MAX_SPEED))
}

springald_math::versioned!(Character<const D> {
    options, center, up, velocity, inherited, ground, stride, walls, ceiling, landing_speed, camera_offset,
    is_flying, is_crouching, is_crushed, wants_to_crouch, wants_to_jump, wants_to_drop
}, |saved: &Self| {
    saved.options.validate_in::<D>()?;
    let range = saved.options.range() + f64::from(saved.options.height);
    let speeds = -f64::from(MAX_SPEED)..=MAX_SPEED.into();
    check::vector_within("center", saved.center, -range..=range)?;
    check::within("up's length", saved.up.norm(), 1.0 - 1e-9..=1.0 + 1e-9)?;
    check::vector_within("velocity", saved.velocity, speeds.clone())?;
    check::vector_within("inherited", saved.inherited, speeds)?;
    check::vector("stride", saved.stride)?;
    check::finite("landing_speed", saved.landing_speed.unwrap_or(0.0))?;
    check::finite("camera_offset", saved.camera_offset)
});

impl<const D: usize> Digest for Character<D> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.options).add(&[self.center, self.up]).add(&[self.velocity, self.inherited]);
        sum.add(&self.ground).add(&self.stride).add(&self.walls).add(&self.ceiling);
        sum.add(&self.landing_speed).add(&self.camera_offset);
        sum.add(&[self.is_flying, self.is_crouching, self.is_crushed]);
        sum.add(&[self.wants_to_crouch, self.wants_to_jump, self.wants_to_drop]);
    }
}
