//! A round's state, and stepping it alone.

use super::bare::{self, BareRound};
use super::flight::{Course, Flight};
use super::homing::Homing;
use super::lookahead::Lookahead;
use super::memory::Memory;
use super::reach::Reach;
use super::rule::ImpactRule;
use super::scene::Scene;
use super::status::Status;
use super::tick::Tick;
use crate::hitbox::hitscan;
use crate::impact::Impact;
use springald_math::internal::{check, convert};
use springald_math::{Checksum, Digest, IntoVector, InvalidValue, Real, SVector};
use springald_physics::dynamics::{ForceModel, Projectile};
use springald_physics::world::internal::coordinates;
use springald_physics::world::{Cast, Hit, Layers, World};

/// A point or sphere in flight, carrying the game's `data`.
///
/// Its numbers are checked when it is stepped or spawned, so that describing one needs no `?`.
#[doc(alias = "Bullet", alias = "Shell", alias = "Missile", alias = "Grenade")]
#[derive(Debug)]
pub struct Round<T: Real, const D: usize, U = ()> {
    /// Its position, velocity, mass and drag.
    pub body: Projectile<T, D>,
    /// In metres; 0 for a point.
    pub radius: f32,
    /// The reach of its proximity fuse, in metres beyond its radius; 0 for none.
    pub proximity: f32,
    /// The moves that it has left. The step after the last one reports it [expired](Status::Expired).
    pub ticks_remaining: u32,
    /// It hits only objects and hitboxes on these layers.
    pub layers: Layers,
    /// The entity that it never hits.
    pub shooter: Option<u64>,
    /// How it steers, if it does.
    pub homing: Option<Homing>,
    /// The game's own: damage, ammunition type, team.
    pub data: U,
    pub(crate) memory: Memory,
    pub(crate) is_supported: bool,

    // The rest has no effect on its flight, and so is not compared, digested or saved.
    pub(crate) previous_position: Option<SVector<T, D>>,
    lookahead: Lookahead<D>,
    /// Room for looking through walls; empty between steps.
    crossings: Vec<Hit<D>>,
}

impl<T: Real, const D: usize> Round<T, D> {
    /// A point of 1 kg that hits every layer and lives for `u32::MAX` ticks.
    #[inline]
    pub fn new(position: impl IntoVector<T, D>, velocity: impl IntoVector<T, D>) -> Self {
        Projectile::new_unchecked(position.into_vector(), velocity.into_vector(), T::ONE).into()
    }

    /// What a gun of this `radius` and these `layers` fires as `body`.
    #[inline]
    pub(crate) fn fired(body: Projectile<T, D>, radius: f32, layers: Layers) -> Self {
        Self { radius, layers, ..body.into() }
    }
}

impl<T: Real, const D: usize> From<Projectile<T, D>> for Round<T, D> {
    #[inline]
    fn from(body: Projectile<T, D>) -> Self {
        Self {
            body,
            radius: 0.0,
            proximity: 0.0,
            ticks_remaining: u32::MAX,
            layers: Layers::ALL,
            shooter: None,
            homing: None,
            data: (),
            memory: Memory::default(),
            is_supported: false,
            previous_position: None,
            lookahead: Lookahead::Untried,
            crossings: Vec::new(),
        }
    }
}

impl<T: Real, const D: usize, U> Round<T, D, U> {
    /// The same round with a mass in kilograms.
    #[inline]
    #[must_use]
    pub fn with_mass(mut self, mass: T) -> Self {
        self.body.mass = mass;
        self
    }

    /// The same round with its aerodynamic forces multiplied by `drag_scale`.
    #[inline]
    #[must_use]
    pub fn with_drag_scale(mut self, drag_scale: T) -> Self {
        self.body.drag_scale = drag_scale;
        self
    }

    /// The same round as a sphere.
    #[inline]
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// The same round with a proximity fuse: it [stops](Status::Stopped), whatever the rule, as soon as a hitbox that it
    /// could hit is within `distance` of it and in plain sight. Walls and trigger zones do not set the fuse off.
    #[inline]
    #[must_use]
    #[doc(alias = "airburst", alias = "flak")]
    pub fn with_proximity(self, distance: f32) -> Self {
        Self { proximity: distance, ..self }
    }

    /// The same round with `ticks` moves to make.
    #[inline]
    #[must_use]
    pub fn with_lifetime(self, ticks: u32) -> Self {
        Self { ticks_remaining: ticks, ..self }
    }

    /// The same round, hitting only what is on `layers`.
    #[inline]
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The same round, passing through the hitboxes of `entity`.
    #[inline]
    #[must_use]
    pub fn with_shooter(self, entity: u64) -> Self {
        Self { shooter: Some(entity), ..self }
    }

    /// The same round, steering itself.
    #[inline]
    #[must_use]
    pub fn with_homing(self, homing: Homing) -> Self {
        Self { homing: Some(homing), ..self }
    }

    /// The same round, carrying `data`.
    #[inline]
    pub fn with_data<Other>(self, data: Other) -> Round<T, D, Other> {
        Round {
            body: self.body,
            radius: self.radius,
            proximity: self.proximity,
            ticks_remaining: self.ticks_remaining,
            layers: self.layers,
            shooter: self.shooter,
            homing: self.homing,
            data,
            memory: self.memory,
            is_supported: self.is_supported,
            previous_position: self.previous_position,
            lookahead: self.lookahead,
            crossings: self.crossings,
        }
    }

    /// The entities that it has hit or triggered, in rising order.
    pub fn victims(&self) -> &[u64] {
        &self.memory.victims
    }

    /// Where it was before its last step; where it is, if it is new or was just loaded. Draw it between the two.
    pub fn previous_position(&self) -> SVector<T, D> {
        self.previous_position.unwrap_or(self.body.position)
    }

    /// Checks that its numbers are finite and in range.
    ///
    /// # Errors
    ///
    /// The first that is not.
    #[inline(always)]
    pub fn validate(&self) -> Result<(), InvalidValue> {
        bare::validate(self.body, [self.radius, self.proximity], self.homing)
    }

    #[inline(always)]
    pub(crate) fn into_parts(self) -> (BareRound<T, D, U>, Memory) {
        let bare = BareRound {
            body: self.body,
            radius: self.radius,
            proximity: self.proximity,
            ticks_remaining: self.ticks_remaining,
            layers: self.layers,
            shooter: self.shooter,
            homing: self.homing,
            data: self.data,
            is_supported: self.is_supported,
            previous_position: self.previous_position.unwrap_or(self.body.position),
        };
        (bare, self.memory)
    }

    /// Flies for one tick from `time`, and replaces `impacts` with what it met, in path order.
    ///
    /// After 1,024 impacts, or 64 bounces, it waits out the rest of the tick, and goes only where it is pushed.
    ///
    /// # Errors
    ///
    /// A bad number in the round or a hitbox, a `time` that is not finite, or a `dt` that is not above zero.
    pub fn step<F, W, R>(
        &mut self,
        scene: &Scene<'_, T, D, F, W, R>,
        time: T,
        dt: T,
        impacts: &mut Vec<Impact<T, D>>,
    ) -> Result<Status, InvalidValue>
    where
        F: ForceModel<Projectile<T, D>>,
        W: World<D> + ?Sized,
        R: ImpactRule<T, D, U>,
    {
        let tick = scene.tick(time, dt);
        self.validate().and(tick.validate())?;
        impacts.clear();
        Ok(self.fly(&tick, &scene.rule, impacts))
    }

    /// One tick, unchecked, adding to `impacts`.
    pub(super) fn fly(
        &mut self,
        tick: &Tick<'_, T, D>,
        rule: &dyn ImpactRule<T, D, U>,
        impacts: &mut Vec<Impact<T, D>>,
    ) -> Status {
        let Some(ticks_remaining) = self.ticks_remaining.checked_sub(1) else {
            self.previous_position = Some(self.body.position);
            return Status::Expired;
        };
        let status = self.fly_tick(tick, rule, impacts);
        self.ticks_remaining = ticks_remaining;
        status
    }

    /// The same, whatever moves it has left.
    pub(super) fn fly_tick(
        &mut self,
        tick: &Tick<'_, T, D>,
        rule: &dyn ImpactRule<T, D, U>,
        impacts: &mut Vec<Impact<T, D>>,
    ) -> Status {
        self.previous_position = Some(self.body.position);
        let Self { body, radius, proximity, layers, shooter, is_supported, .. } = *self;
        let is_guided = self.homing.is_some() || !self.memory.walls.is_empty() || tick.is_instant;
        let mut flight = Flight {
            tick,
            rule: &|impact| rule.on_impact(impact, &self.data),
            course: Course { body, radius, proximity, layers, shooter, is_supported },
            memory: &mut self.memory,
            impacts,
            crossings: &mut self.crossings,
            response: None,
            is_held: false,
        };
        let status = if is_guided {
            self.homing.iter().filter(|_| !tick.is_instant).for_each(|homing| flight.steer(homing));
            flight.fly()
        } else {
            flight.coast(&mut self.lookahead, self.ticks_remaining)
        };
        self.body = flight.course.body;
        self.is_supported = flight.course.is_supported;
        self.crossings.clear();
        status
    }

    /// Keeps a muzzle that pokes through a wall from shooting beyond it.
    ///
    /// If anything lies between `origin`, a point inside the shooter, and the round, this moves the round back to
    /// just short of it, where its first step meets it under the usual rule. Returns whether it did.
    ///
    /// # Errors
    ///
    /// A bad number in the round or `origin`.
    pub fn clear_muzzle<F, W: World<D> + ?Sized, R>(
        &mut self,
        origin: impl IntoVector<T, D>,
        scene: &Scene<'_, T, D, F, W, R>,
    ) -> Result<bool, InvalidValue> {
        let origin = check::vector("origin", origin)?;
        self.validate().and(coordinates("origin", &convert(origin)))?;
        let barrel = Cast::sphere(convert(origin), convert(self.body.position), self.radius)
            .with_filter(self.layers);
        let Some(impact) = hitscan(&barrel, scene.world, scene.hitboxes, self.shooter) else {
            return Ok(false);
        };
        self.body.position =
            convert(Reach::new(&scene.world, &barrel, 0.0).short_of(impact.position));
        Ok(true)
    }
}

impl<T: Real, const D: usize, U: Clone> Clone for Round<T, D, U> {
    springald_math::clone_fields!(
        body,
        radius,
        proximity,
        ticks_remaining,
        layers,
        shooter,
        homing,
        data,
        memory,
        is_supported,
        previous_position,
        lookahead,
        crossings
    );
}

impl<T: Real, const D: usize, U: PartialEq> PartialEq for Round<T, D, U> {
    fn eq(&self, other: &Self) -> bool {
        self.body == other.body
            && self.radius == other.radius
            && self.proximity == other.proximity
            && self.ticks_remaining == other.ticks_remaining
            && self.layers == other.layers
            && self.shooter == other.shooter
            && self.homing == other.homing
            && self.data == other.data
            && self.memory == other.memory
            && self.is_supported == other.is_supported
    }
}

impl<T: Real, const D: usize, U: Digest> Digest for Round<T, D, U> {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.body)
            .add(&self.radius)
            .add(&self.ticks_remaining)
            .add(&self.layers)
            .add(&self.shooter);
        sum.add(&self.homing).add(&self.data).add(&self.memory).add(&self.is_supported);
        if self.proximity != 0.0 {
            sum.add(&self.proximity);
        }
    }
}
