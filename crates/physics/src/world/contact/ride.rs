//! The last resort among things that move.
//!
//! In a still world, whatever cannot find its way can stay where it is. In a moving one a wall may come through that
//! place, so it must be carried. It keeps a little room round its centre, and each move is swept with half of the room
//! that it has: rounding then never takes it across a surface, and a press closes on it by degrees.

use super::convex::Exact;
use super::{ContactPlanes, skin};
use crate::world::cast::Touching;
use crate::world::{Cast, Filter, ObjectId, Objects, Probe, RigidMotion, World};
use springald_math::internal::{convert, direction};
use springald_math::{Aabb, SVector};

/// The least gap to keep from a surface that moves, in metres: several times what a chord strays by.
pub const MOVING_SKIN: f32 = 4.0 * super::track::TOLERANCE as f32;

/// Even a point keeps this many skins of room, if it can.
const LEAST_ROOM: f32 = 16.0;

/// A press that closes from a metre to a skin takes about 35, and a room that spins about 40.
const MAX_STEPS: usize = 512;

/// On what turns it keeps room enough for about this many straight moves in a tick.
const TURNING_STEPS: f32 = 32.0;

/// A sphere that has this fraction of the room that it wants is left where it is.
const ENOUGH: f32 = 0.6;

/// A way out that gains less than this for each metre is none.
const LEAST_GAIN: f64 = 0.02;

/// Whether anything that moves in this tick may reach `sphere`.
#[inline]
pub fn is_among_movers<const D: usize>(world: &dyn World<D>, sphere: &Probe<D>) -> bool {
    let reach = sphere.radius + LEAST_ROOM * skin(MOVING_SKIN, &sphere.center);
    world.has_movers_within(&Aabb::around(sphere.center, [reach; D]), sphere.filter.layers)
}

/// Where `sphere` is at the moment `until` if, from its own moment, it goes only where moving surfaces take it.
///
/// Its radius is the room that it would like. Its centre crosses no surface, unless it is crushed into less than two
/// skins: then what has come last passes over it.
pub fn ride<const D: usize>(
    world: &dyn World<D>,
    sphere: &Probe<D>,
    until: f32,
) -> SVector<f32, D> {
    if !(sphere.moment < until && is_among_movers(world, sphere)) {
        return sphere.center;
    }
    let mut rider = Rider { world, sphere: *sphere, contacts: [None; 3] };
    for _ in 0..MAX_STEPS {
        let skin = skin(MOVING_SKIN, &rider.sphere.center);
        let bend = rider.bend();
        let for_turning = bend / (2.0 * TURNING_STEPS * TURNING_STEPS);
        let room = rider.make_room(sphere.radius.max(LEAST_ROOM * skin).max(for_turning));
        if !(room >= skin) {
            break;
        }
        // A straight move bows from the arc by a quarter of the room in this time.
        let end = until.min(rider.sphere.moment + (2.0 * room / bend).sqrt());
        rider.advance(0.5 * room, end);
        if rider.sphere.moment >= until {
            return rider.sphere.center;
        }
    }
    rider.crushed(until)
}

/// A surface that has pushed the rider.
#[derive(Clone, Copy)]
struct Push<const D: usize> {
    object: ObjectId,
    motion: RigidMotion<D>,
    normal: Exact<D>,
}

struct Rider<'a, const D: usize> {
    world: &'a dyn World<D>,
    sphere: Probe<D>,
    /// The latest first.
    contacts: [Option<Push<D>>; 3],
}

impl<const D: usize> Rider<'_, D> {
    /// The greatest acceleration of what it rides, in metres a tick a tick.
    fn bend(&self) -> f32 {
        let Probe { center, moment, .. } = self.sphere;
        let of = |push: &Push<D>| push.motion.acceleration(convert(center), moment.into()).norm();
        self.contacts.iter().flatten().map(of).fold(0.0, f64::max) as f32
    }

    /// How far `motion` would carry it by the moment `end`.
    fn carried(&self, motion: &RigidMotion<D>, end: f32) -> Exact<D> {
        let center = convert(self.sphere.center);
        motion.carry(center, [self.sphere.moment.into(), end.into()]) - center
    }

    fn cast(&self, shift: Exact<D>, radius: f32, end: f32) -> Cast<D> {
        let Probe { center, filter, moment, .. } = self.sphere;
        Cast::sphere(center, convert(convert::<f32, f64, D>(center) + shift), radius)
            .with_filter(filter)
            .with_touching(Touching::Exact)
            .during(moment, end)
    }

    /// Goes with what has pushed it, until the moment `end` or its next contact.
    fn advance(&mut self, radius: f32, end: f32) {
        let pushes = self.contacts.iter().flatten();
        let carrier = pushes.clone().find(|push| !push.motion.is_none());
        let mut shift = carrier.map_or(Exact::zeros(), |push| self.carried(&push.motion, end));
        let mut planes = ContactPlanes::default();
        for push in pushes.rev() {
            planes.add_moving(push.normal, self.carried(&push.motion, end), &mut shift);
        }
        let cast = self.cast(shift, radius, end);
        if !cast.is_valid() {
            self.sphere.moment = end;
            return;
        }
        let Some(hit) = self.world.cast(&cast) else {
            (self.sphere.center, self.sphere.moment) = (cast.end, end);
            return;
        };
        (self.sphere.center, self.sphere.moment) = (hit.center, cast.moment_of(&hit));
        let object = hit.surface.object;
        let motion = self.world.motion_of(object).unwrap_or_default();
        let normal = direction(convert(hit.normal)).unwrap_or(Exact::zeros());
        let same = |known: &Option<Push<D>>| {
            known.is_some_and(|known| known.object == object && known.normal.dot(&normal) > 0.9)
        };
        let replaced = self.contacts.iter().position(same).unwrap_or(2);
        self.contacts[..=replaced].rotate_right(1);
        self.contacts[0] = Some(Push { object, motion, normal });
    }

    /// Moves, in no time, toward a place that is `wanted` from every surface. Gives how far it then is, up to that.
    fn make_room(&mut self, wanted: f32) -> f32 {
        let moment = self.sphere.moment;
        let mut planes = ContactPlanes::default();
        let mut moves = 2 * D;
        loop {
            let probe = Probe { radius: wanted, ..self.sphere };
            let Some(nearest) = self.world.closest(&probe) else { return wanted };
            let Some(normal) = direction(convert::<f32, f64, D>(nearest.normal)) else {
                return 0.0;
            };
            let way_out = planes.clip(normal);
            let gain = way_out.norm();
            if nearest.distance >= ENOUGH * wanted || gain < LEAST_GAIN || moves == 0 {
                return nearest.distance;
            }
            // Between two surfaces it stops half way.
            let heading = way_out / gain;
            let needed = f64::from(wanted - nearest.distance) / gain;
            let ahead = self.cast(heading * (2.0 * needed + f64::from(wanted)), 0.0, moment);
            let free = self.world.cast(&ahead).map_or(f32::MAX, |hit| hit.distance);
            // From inside a press that has passed over it, the way out is never onto the floor.
            let least = skin(MOVING_SKIN, &self.sphere.center);
            let kept = if nearest.distance > 0.0 { nearest.distance } else { least };
            let length = needed.min(0.5 * f64::from(free - kept));
            let step = self.cast(heading * length, 0.0, moment);
            if length > 0.0 && step.is_valid() && !self.world.is_blocked(&step) {
                self.sphere.center = step.end;
            }
            planes.add(normal);
            moves -= 1;
        }
    }

    /// Goes with the slower of the last two things to push it, if only the other is in the way. So the level always wins.
    fn crushed(&self, until: f32) -> SVector<f32, D> {
        let [Some(last), Some(earlier), _] = self.contacts else { return self.sphere.center };
        let [with_last, with_earlier] =
            [last, earlier].map(|push| self.carried(&push.motion, until));
        let (shift, press) = if with_last.norm() < with_earlier.norm() {
            (with_last, earlier.object)
        } else {
            (with_earlier, last.object)
        };
        let others = Filter::new(self.sphere.filter.layers, Objects::Except(press));
        let ray = self.cast(shift, 0.0, until).with_filter(others);
        if ray.is_valid() && !self.world.is_blocked(&ray) { ray.end } else { ray.start }
    }
}
