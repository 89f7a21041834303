//! A surface that a particle may meet, as it lies when the tick starts.

use super::Tick;
use super::planes::Role;
use crate::carrier::Carrier;
use springald_math::Vector3;
use springald_physics::world::internal::{Approach, Touching};
use springald_physics::world::{Cast, Contact, Hit, Probe, RigidMotion};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surface {
    pub normal: Vector3<f32>,
    /// From the particle's centre to its plane.
    pub distance: f32,
    pub carrier: Carrier,
    /// The moment at which it was met. Traced back any further, one that turns may be past the particle.
    pub since: f32,
    pub role: Role,
}

impl Surface {
    /// What the particle is near as the tick starts.
    #[inline]
    pub(super) fn of_contact(contact: &Contact<3>, tick: &Tick<'_>) -> Self {
        let carrier = if tick.position_only {
            Carrier::default()
        } else {
            Carrier::of_contact(tick.world, contact, 0.0, tick.dt)
        };
        Self { normal: contact.normal, distance: contact.distance, carrier, ..Self::default() }
    }

    /// What `cast` meets, if it starts at the particle as the tick does.
    #[inline]
    pub(super) fn met_by(cast: &Cast<3>, tick: &Tick<'_>) -> Option<Self> {
        tick.world.cast(cast).map(|hit| Self::of_hit(cast, &hit, tick))
    }

    /// What `sphere` meets on its way along `motion`, which takes until the moment `until`.
    #[inline]
    pub(super) fn ahead_of(
        sphere: &Probe<3>,
        motion: Vector3<f32>,
        until: f32,
        tick: &Tick<'_>,
    ) -> Option<Self> {
        let cast = Cast::sphere(sphere.center, sphere.center + motion, sphere.radius)
            .with_filter(sphere.filter)
            .with_touching(Touching::Exact);
        Self::met_by(&cast.during(0.0, until), tick)
    }

    fn of_hit(cast: &Cast<3>, hit: &Hit<3>, tick: &Tick<'_>) -> Self {
        // This is free of the rounding of `hit.point`.
        let distance =
            cast.radius - hit.depth - hit.fraction * (cast.end - cast.start).dot(&hit.normal);
        let mut met = Self { normal: hit.normal, distance, ..Self::default() };
        if !tick.position_only {
            met.carrier = Carrier::of_hit(tick.world, cast, hit, tick.dt);
        }
        met.carrier
            .motion
            .map_or(met, |motion| met.traced_back(&motion, cast.start, cast.moment_of(hit)))
    }

    /// Where a pusher that makes `turn` approaches `sphere`, which moves by `motion`.
    pub(super) fn of_pusher(
        turn: RigidMotion<3>,
        approach: &Approach<3>,
        sphere: &Probe<3>,
        motion: Vector3<f32>,
    ) -> Self {
        let normal = approach.normal.cast();
        let moment = approach.moment as f32;
        let distance = sphere.radius + approach.gap as f32 - moment * motion.dot(&normal);
        let carrier = Carrier { motion: Some(turn), ..Carrier::default() };
        Self { normal, distance, carrier, since: 0.0, role: Role::Pusher }.traced_back(
            &turn,
            sphere.center,
            moment,
        )
    }

    /// How it lay when the tick started, if `motion` has put it like this by `moment`.
    fn traced_back(self, motion: &RigidMotion<3>, center: Vector3<f32>, moment: f32) -> Self {
        let back = |direction: Vector3<f32>| motion.swing(direction.cast(), (-moment).into());
        let normal = back(self.normal);
        let retreat = self.carrier.chord(center.cast(), [moment, 0.0]).dot(&normal);
        Self {
            normal: normal.cast(),
            distance: self.distance - retreat as f32,
            carrier: Carrier { belt: back(self.carrier.belt).cast(), ..self.carrier },
            since: moment,
            role: self.role,
        }
    }

    /// Its normal at the end of the tick, and how far from it a particle is that has moved by `shift` from `center`.
    #[inline]
    pub(super) fn at_end(&self, center: Vector3<f32>, shift: Vector3<f32>) -> (Vector3<f32>, f32) {
        let Some(motion) = self.carrier.motion else {
            return (self.normal, self.distance + shift.dot(&self.normal));
        };
        let normal = motion.swing(self.normal.cast(), 1.0);
        let gain = (shift.cast() - self.carrier.chord(center.cast(), [0.0, 1.0])).dot(&normal);
        (normal.cast(), self.distance + gain as f32)
    }
}
