//! How a surface of the world moves what touches it.

use springald_math::Vector3;
use springald_physics::world::{Cast, Contact, Hit, RigidMotion, World};

/// One surface's way of moving in this tick. The default stands still.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Carrier {
    /// What casts see it do.
    pub motion: Option<RigidMotion<3>>,
    /// The rest of its velocity, in m/s: a conveyor's, or that of an engine's body, which casts find standing still.
    pub belt: Vector3<f32>,
}

impl Carrier {
    /// Of what is touched at `moment`, in a tick of `dt` seconds.
    #[inline]
    pub(crate) fn of_contact(
        world: &dyn World<3>,
        contact: &Contact<3>,
        moment: f32,
        dt: f32,
    ) -> Self {
        match world.motion_of(contact.surface.object) {
            None => Self { motion: None, belt: contact.surface_velocity },
            Some(motion) => Self::of_mover(motion, contact, moment, dt),
        }
    }

    fn of_mover(motion: RigidMotion<3>, contact: &Contact<3>, moment: f32, dt: f32) -> Self {
        let moved = motion.velocity(contact.point.cast(), moment.into()) / f64::from(dt);
        let belt = contact.surface_velocity - moved.cast();
        Self { motion: Some(motion), belt: belt - contact.normal * belt.dot(&contact.normal) }
    }

    /// Of what `cast` has hit.
    #[inline(always)]
    pub(crate) fn of_hit(world: &dyn World<3>, cast: &Cast<3>, hit: &Hit<3>, dt: f32) -> Self {
        let mut contact = Contact::new(hit.point, 0.0, hit.normal, hit.surface);
        contact.surface_velocity = hit.surface_velocity;
        Self::of_contact(world, &contact, cast.moment_of(hit), dt)
    }

    #[inline]
    pub(crate) fn is_still(&self) -> bool {
        self.motion.is_none() && self.belt == Vector3::zeros()
    }

    /// How far its motion takes `point` between two moments. What follows this chord, not the tangent, keeps its
    /// place on a turntable.
    #[inline]
    pub(crate) fn chord(&self, point: Vector3<f64>, moments: [f32; 2]) -> Vector3<f64> {
        let carried = |motion: RigidMotion<3>| motion.carry(point, moments.map(f64::from)) - point;
        self.motion.map_or(Vector3::zeros(), carried)
    }
}
