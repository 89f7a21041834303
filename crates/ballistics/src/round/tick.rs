//! A scene at one tick, without its types, so that what flies through it is compiled once for all scenes.

use crate::hitbox::{self, Hitbox, HitboxIndex};
use springald_math::internal::{check, convert};
use springald_math::{Aabb, InvalidValue, Real, SVector};
use springald_physics::dynamics::{ForceModel, Pipeline, Projectile};
use springald_physics::world::{Cast, RigidMotion, World};

/// Any pipeline.
pub(crate) trait Forces<T: Real, const D: usize> {
    /// Moves `body` on by `dt`, unchecked.
    fn integrate(&self, body: &mut Projectile<T, D>, time: T, dt: T);
}

impl<T: Real, const D: usize, F: ForceModel<Projectile<T, D>>> Forces<T, D> for Pipeline<F> {
    fn integrate(&self, body: &mut Projectile<T, D>, time: T, dt: T) {
        self.step_unchecked(body, time, dt);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tick<'a, T: Real, const D: usize> {
    pub(crate) forces: &'a dyn Forces<T, D>,
    pub(crate) world: &'a dyn World<D>,
    pub(crate) hitboxes: &'a [Hitbox<D>],
    /// Holds the same hitboxes, if the game or a swarm has indexed them.
    pub(crate) index: Option<&'a HitboxIndex<D>>,
    pub(crate) bounds: Aabb<T, D>,
    /// How long the hitboxes have already been moving: not zero only in a preview.
    pub(crate) ticks_ahead: f32,
    /// Whether rounds fly `dt` metres, whatever their speed, while nothing else moves.
    pub(crate) is_instant: bool,
    pub(crate) time: T,
    pub(crate) dt: T,
}

impl<T: Real, const D: usize> Tick<'_, T, D> {
    pub(crate) fn validate(&self) -> Result<(), InvalidValue> {
        check::finite("time", self.time)?;
        check::positive("dt", self.dt)?;
        if self.index.is_some() { Ok(()) } else { hitbox::validate(self.hitboxes) }
    }

    /// Calls `visit` with at least those hitboxes that `cast` may meet between two moments.
    #[inline(always)]
    pub(crate) fn hitboxes_near(
        &self,
        cast: &Cast<D>,
        moments: [f32; 2],
        mut visit: impl FnMut(usize),
    ) {
        let path = Aabb::from_corners(cast.start, cast.end).grow([cast.radius; D]);
        // A preview soon outlasts the one tick that an index covers.
        match self.index.filter(|_| self.ticks_ahead == 0.0) {
            Some(index) if self.is_instant => index.visit_along(cast, 1.0, &mut |index| {
                visit(index);
                1.0
            }),
            Some(index) => index.visit_touching(&path, &mut visit),
            None => (0..self.hitboxes.len())
                .filter(|&index| self.hitboxes[index].swept_bounds(moments).touches(&path))
                .for_each(&mut visit),
        }
    }

    /// How long the hitboxes have been moving as `cast` starts and ends, in ticks.
    #[inline(always)]
    pub(super) fn hitbox_moments(&self, cast: &Cast<D>) -> [f32; 2] {
        if self.is_instant {
            [0.0; 2]
        } else {
            cast.moments.map(|moment| self.ticks_ahead + moment)
        }
    }

    /// What `hitbox` does in this tick, if it moves.
    pub(super) fn hitbox_motion(&self, hitbox: &Hitbox<D>) -> Option<RigidMotion<D>> {
        let mut motion = hitbox.rigid_motion();
        motion.pivot += motion.shift * self.ticks_ahead;
        (!(self.is_instant || motion.is_none())).then_some(motion)
    }

    /// Where `entity`'s first hitbox is, and its velocity.
    pub(crate) fn locate(&self, entity: u64) -> Option<[SVector<T, D>; 2]> {
        let hitbox = match self.index {
            Some(index) => &self.hitboxes[index.parts_of(entity).next()?],
            None => self.hitboxes.iter().find(|hitbox| hitbox.entity == entity)?,
        };
        let center = hitbox.at(self.ticks_ahead).center();
        let velocity = hitbox.rigid_motion().velocity(convert(center), self.ticks_ahead.into());
        Some([convert(center), convert(velocity) / self.dt])
    }
}
