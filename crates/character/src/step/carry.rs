//! Being carried and pushed, while the world makes its moves.

use super::Step;
use super::sweep::Owner;
use crate::Exact;
use crate::character::bounded;
use crate::figure::Figure;
use springald_math::Aabb;
use springald_math::internal::{convert, direction};
use springald_physics::world::internal::{ContactPlanes, ride};
use springald_physics::world::{Filter, Hit, Objects, Probe, RigidMotion};

/// What pushes it is followed in stages that turn by no more than this, in radians. A straight move then strays from
/// the arc by less than a margin.
const MAX_TURN: f64 = 0.05;

/// Enough for a door that swings half round in one tick.
const MAX_SWEEPS: usize = 192;

/// When surfaces have left it no room this many times in one stage, it is crushed.
const MAX_SQUEEZES: usize = 3;

impl<const D: usize> Step<'_, D> {
    /// Begins the tick: goes where the world's moves take it. Returns the motion that it still owes to its ground, or
    /// to the ground that it left.
    #[inline]
    pub(crate) fn be_carried(&mut self) -> Exact<D> {
        let is_falling = self.character.ground.is_none() && !self.character.is_flying;
        let press = if is_falling { self.resume_slide() } else { Exact::zeros() };
        self.character.forget_contacts();
        let owed = self.character.ground.map_or(self.character.inherited, |ground| ground.belt);
        let drift = convert::<f32, f64, D>(owed) * self.dt;

        let options = &self.character.options;
        let reach =
            0.5 * options.height + options.radius + (drift.abs().sum() + 2.0 * self.margin) as f32;
        let bounds = Aabb::around(self.character.center(), [reach; D]);
        if !self.world.has_movers_within(&bounds, options.layers) {
            // Its ground may have been moving until this tick.
            if let Some(ground) = &mut self.character.ground {
                ground.contact.velocity = ground.belt;
            }
            return drift + press;
        }
        press + self.among_movers(drift)
    }

    #[inline(never)]
    fn among_movers(&mut self, drift: Exact<D>) -> Exact<D> {
        let start = self.character.center;
        let ground = self.character.ground.map(|ground| ground.contact);
        let carrier = ground.filter(|ground| ground.character.is_none()).and_then(|ground| {
            Some((ground.surface.object, self.world.motion_of(ground.surface.object)?))
        });
        let motion = carrier.map(|(_, motion)| motion).unwrap_or_default();

        // In the air it drifts while the world moves, so a jump in a train is like any other.
        let shift = if ground.is_some() { self.carried(&motion, [0.0, 1.0]) } else { drift };
        let objects = carrier.map_or(Objects::All, |(object, _)| Objects::Except(object));
        let is_free = self.pusher(shift, [0.0, 1.0], objects).is_none();
        if is_free {
            self.character.center += shift;
        } else {
            self.be_pushed(&motion);
        }
        let moved = self.character.center - start;
        let Some(ground) = &mut self.character.ground else {
            return if is_free { Exact::zeros() } else { drift };
        };
        ground.contact.point += convert(moved);
        for normal in [&mut ground.contact.normal, &mut ground.slope] {
            *normal = convert(motion.swing(convert(*normal), 1.0));
        }
        if ground.contact.character.is_none() {
            let velocity = motion.velocity(convert(ground.contact.point), 1.0) / self.dt;
            ground.contact.velocity = bounded(ground.belt + convert(velocity));
        }
        drift
    }

    /// How far `motion` takes its feet between two moments.
    fn carried(&self, motion: &RigidMotion<D>, moments: [f64; 2]) -> Exact<D> {
        let feet = self.character.exact_feet();
        motion.carry(feet, moments) - feet
    }

    /// The first of `objects` that it meets if it makes `shift` between two moments.
    fn pusher(&self, shift: Exact<D>, [from, to]: [f64; 2], objects: Objects) -> Option<Hit<D>> {
        let filter = Filter::new(self.solid_layers(), objects);
        let cast = |figure| {
            self.solid_cast(figure, shift).with_filter(filter).during(from as f32, to as f32)
        };
        let sole = self.figure.sole(self.up);
        let core = Figure::core(self.character);
        let hits = [
            self.figure.hit(self.world, &cast(&self.figure)),
            self.has_platforms().then(|| self.platform(cast(&sole))).flatten(),
            self.character.is_crushed.then(|| self.world.cast(&cast(&core))).flatten(),
        ];
        hits.into_iter().flatten().min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    /// Goes with its ground, which makes the motion `carrier`, and with whatever pushes it.
    fn be_pushed(&mut self, carrier: &RigidMotion<D>) {
        let stage_of = |motion: &RigidMotion<D>| MAX_TURN / f64::from(motion.turn.norm());
        let mut stage = stage_of(carrier);
        let mut now = 0.0;
        let mut until = stage.min(1.0);
        let mut shift = self.carried(carrier, [now, until]);
        let mut planes = ContactPlanes::default();
        let mut squeezes = 0;
        for _ in 0..MAX_SWEEPS {
            let hit = self.pusher(shift, [now, until], Objects::All);
            let fraction = hit.map_or(1.0, |hit| f64::from(hit.fraction));
            self.character.center += shift * fraction;
            shift *= 1.0 - fraction;
            now = until - (until - now) * (1.0 - fraction);
            let motion =
                hit.and_then(|hit| self.world.motion_of(hit.surface.object)).unwrap_or_default();
            if hit.is_none() || stage_of(&motion) < stage.min(until - now) {
                if now >= 1.0 {
                    return;
                }
                stage = stage.min(stage_of(&motion));
                until = (now + stage).min(1.0);
                shift = self.carried(carrier, [now, until]);
                planes = ContactPlanes::default();
                squeezes = 0;
            }
            let Some(hit) = hit else { continue };
            let Some(normal) = direction(convert(hit.normal)) else { break };

            if !self.is_walkable(normal) {
                let mut contact = self.contact(&hit, Owner::World, normal);
                contact.velocity = bounded(hit.surface_velocity);
                self.report(contact, convert(self.character.world_velocity()));
                // A door pushes it along the ground, and not off it.
                if let Some(ground) =
                    self.character.ground.filter(|_| planes == ContactPlanes::default())
                {
                    planes.add(self.walkable_or_up(ground.slope).normalize());
                }
            }
            let (normal, push) = self.push_of(&hit, normal, &motion, [now, until]);
            squeezes += usize::from(!planes.add_moving(normal, push, &mut shift));
            if squeezes == MAX_SQUEEZES {
                break;
            }
        }
        self.be_crushed(now);
    }

    /// The normal of what was `hit`, at the later of two moments, and a shift that leaves it a margin clear of that.
    fn push_of(
        &self,
        hit: &Hit<D>,
        normal: Exact<D>,
        motion: &RigidMotion<D>,
        [now, until]: [f64; 2],
    ) -> (Exact<D>, Exact<D>) {
        // The point of its figure's axis or side that is over the contact.
        let point = convert::<f32, f64, D>(hit.point) + normal * f64::from(self.figure.radius);
        let normal = motion.swing(normal, until - now);
        let room = self.margin + f64::from(hit.depth).min(self.margin);
        (normal, motion.carry(point, [now, until]) - point + normal * room)
    }

    /// From the moment `now`, keeps only its core on the right side of things.
    #[cold]
    fn be_crushed(&mut self, now: f64) {
        let center = self.character.center();
        let core = Probe::sphere(center, Figure::core(self.character).radius);
        let core = core.with_filter(self.solid_layers()).at_moment(now as f32);
        self.character.center += convert::<f32, f64, D>(ride(self.world, &core, 1.0) - center);
        self.character.is_crushed = true;
    }
}
