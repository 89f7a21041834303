//! Bouncing off a surface, sliding along it, and resting on it: all as that surface sees the round.

use super::carrier::Carrier;
use super::reach::Reach;
use super::rule::Bounce;
use springald_math::internal::{convert, direction, finite_or_zero};
use springald_math::{Real, SVector};
use springald_physics::world::internal::{
    self as contact, ContactPlanes, MOVING_SKIN, Touching, rebound, rubbed,
};
use springald_physics::world::{Cast, World};

/// A round that closes no faster than forces speed it up in this many ticks is resting, not landing.
const RESTING_TICKS: f64 = 2.0;

/// Nor is one that closes no faster than it would after falling this many skins.
const RESTING_SKINS: f64 = 2.0;

/// A round at rest lies on what is within this many skins of it, in the direction that it is pushed.
const SUPPORT_SKINS: f32 = 4.0;

/// It looks for the first of them in a direction whose coordinates are multiples of one in this many of the greatest.
const PROBE_STEPS: f64 = 8.0;

/// In metres.
pub(super) const LEAST_SKIN: f32 = 1e-5;

/// A round at the moment that a straight leg of its path meets a surface.
pub(super) struct Arrival<'a, T, const D: usize> {
    /// The whole leg, as if nothing were in the way.
    pub(super) cast: &'a Cast<D>,
    pub(super) surface: Carrier<'a, D>,
    /// The round's velocity at the hit.
    pub(super) velocity: SVector<T, D>,
    /// Its velocities at the ends of the whole leg.
    pub(super) start_velocity: SVector<T, D>,
    pub(super) end_velocity: SVector<T, D>,
    /// What it slides along during the leg, in which no force then acts.
    pub(super) sliding: Option<Sliding<T, D>>,
    /// False for a hitbox that the round meets only once.
    pub(super) can_lean: bool,
}

/// How a round leaves a surface.
pub(super) struct Departure<T, const D: usize> {
    /// `None` if it stays where the leg began.
    pub(super) position: Option<SVector<f32, D>>,
    pub(super) velocity: SVector<T, D>,
    /// What it slides along for the rest of the tick, reporting no impact; `None` if it bounced.
    pub(super) sliding: Option<Sliding<T, D>>,
    /// Whether it lay on the surface as the leg began, and so slides from then.
    pub(super) has_lain: bool,
}

/// What a sliding round is pressed against.
#[derive(Clone, Copy)]
pub(super) struct Sliding<T, const D: usize> {
    planes: ContactPlanes<D>,
    /// A velocity that keeps up with them all.
    base: SVector<f64, D>,
    /// The speed that forces add in a tick.
    push: T,
    /// Whether two of them close on it, and leave it no way out.
    pub(super) is_crushed: bool,
}

/// How far a round keeps from a still surface at `point`.
pub(super) fn skin<const D: usize>(point: &SVector<f32, D>) -> f32 {
    contact::skin(LEAST_SKIN, point)
}

/// Bounces a round, or slides it if it is resting. `None` if it comes in too steeply for either.
pub(super) fn respond<T: Real, const D: usize>(
    world: &dyn World<D>,
    arrival: &Arrival<'_, T, D>,
    bounce: &Bounce,
) -> Option<Departure<T, D>> {
    let Arrival { cast, surface, sliding, can_lean, .. } = *arrival;
    let hit = surface.hit;
    let normal = convert(hit.normal);
    let carried = surface.velocity();
    let relative = arrival.velocity - carried;
    let is_shallow = |heading: SVector<T, D>| -heading.dot(&normal).as_f32() <= bounce.steepest;
    if !(bounce.steepest > 1.0 || direction(relative).is_none_or(is_shallow)) {
        return None;
    }
    let reach = Reach::new(world, cast, surface.moment);
    let friction = T::of(bounce.friction.into());
    let closing = (carried - arrival.velocity).dot(&normal).max(T::ZERO);
    let ticks = T::of((cast.moments[1] - cast.moments[0]).into());
    let gain = (arrival.end_velocity - arrival.start_velocity) / ticks;
    let pressing = sliding.map_or(-gain.dot(&normal), |sliding| sliding.push)
        + (-surface.centrifugal::<T>().dot(&normal)).max(T::ZERO);
    let fall = Fall::new(pressing, -surface.coriolis(relative).dot(&normal), &surface);
    // What is already pushed into a round does not strike it, nor does what that pushes it into.
    let is_squeezed = hit.fraction == 0.0
        && (hit.depth > 0.0 && surface.motion.is_some() || sliding.is_some_and(|it| it.moves()));
    if can_lean && (is_squeezed || fall.explains(closing)) {
        let sliding = sliding.unwrap_or_else(|| Sliding::new(gain.norm()));
        return Some(slide(&reach, arrival, friction, sliding));
    }

    let restitution = T::of(bounce.restitution.into());
    let (leaving, position) = if can_lean {
        (fall.leaving_speed(closing, restitution), reach.off(&surface))
    } else {
        (closing * restitution, reach.short_of(hit.center))
    };
    let velocity =
        finite_or_zero(carried + rebound(relative, normal, [closing, leaving], friction));
    Some(Departure { position: Some(position), velocity, sliding: None, has_lain: false })
}

/// The speed that a round which lies on a surface gains toward it, between one contact and the next.
struct Fall<T> {
    in_tick: T,
    squared_in_skin: T,
}

impl<T: Real> Fall<T> {
    /// For a round that is sped up toward `surface` by `in_tick`, and by `passing` more while it keeps its speed.
    fn new<const D: usize>(in_tick: T, passing: T, surface: &Carrier<'_, D>) -> Self {
        let acceleration = (in_tick.max(T::ZERO) + passing.max(T::ZERO)) / T::of(surface.dt);
        Self { in_tick, squared_in_skin: acceleration * T::of(2.0 * f64::from(surface.skin())) }
    }

    /// Whether a round of this `speed` may only be resting.
    fn explains(&self, speed: T) -> bool {
        speed <= self.in_tick * T::of(RESTING_TICKS)
            || speed * speed < self.squared_in_skin * T::of(RESTING_SKINS)
    }

    /// `restitution` of `closing`, or less where being lifted by a skin would give back over half of what the bounce
    /// takes: far from the origin, small bounces would otherwise never end.
    fn leaving_speed(&self, closing: T, restitution: T) -> T {
        let leaving = closing * restitution;
        let affordable = (closing * closing + leaving * leaving) * T::HALF - self.squared_in_skin;
        let is_too_fast = restitution <= T::ONE && affordable < leaving * leaving;
        if is_too_fast { affordable.max(T::ZERO).sqrt() } else { leaving }
    }
}

impl<T: Real, const D: usize> Sliding<T, D> {
    fn new(push: T) -> Self {
        Self { planes: ContactPlanes::default(), base: SVector::zeros(), push, is_crushed: false }
    }

    fn moves(&self) -> bool {
        self.base != SVector::<f64, D>::zeros()
    }

    /// The velocity of a round that slips over them at `slip`.
    pub(super) fn velocity(&self, slip: SVector<T, D>) -> SVector<T, D> {
        if self.moves() { slip + convert(self.base) } else { slip }
    }

    /// Adds `surface` for the rest of the tick, and gives how a round that had `velocity` slips over them all.
    fn press(
        &mut self,
        surface: &Carrier<'_, D>,
        velocity: SVector<T, D>,
        friction: T,
    ) -> SVector<T, D> {
        let carried = surface.velocity_over(surface.hit.center, [surface.moment, 1.0]);
        if self.planes.normals().next().is_none() {
            self.base = carried;
        }
        let normal = convert::<f32, f64, D>(surface.hit.normal).normalize();
        self.is_crushed |= !self.planes.add_moving(normal, carried, &mut self.base);
        let velocity = velocity - convert(self.base);
        let along: SVector<T, D> = convert(self.planes.clip(convert(velocity)));
        let creep = surface.push(self.push) * T::of(RESTING_TICKS);
        rubbed(along, (velocity - along).norm() * friction, creep)
    }
}

/// Turns what is left of the leg along the surface.
fn slide<T: Real, const D: usize>(
    reach: &Reach<'_, D>,
    arrival: &Arrival<'_, T, D>,
    friction: T,
    mut sliding: Sliding<T, D>,
) -> Departure<T, D> {
    let Arrival { cast, surface, end_velocity, .. } = *arrival;
    let slip = sliding.press(&surface, end_velocity, friction);

    // Dropping through the skin and being lifted back would creep down a slope that friction holds it on.
    let so_far = [cast.moments[0], surface.moment];
    let seconds = (f64::from(so_far[1] - so_far[0]) * surface.dt) as f32;
    let carried = cast.start + surface.velocity_over::<f32>(cast.start, so_far) * seconds;
    let drop = (carried - surface.hit.center).dot(&surface.hit.normal);
    let stays = slip == SVector::<T, D>::zeros()
        && drop <= 2.0 * surface.skin()
        && surface.hit.fraction != 0.0;
    let is_skimming = (0.5 * surface.skin()..=2.0 * surface.skin()).contains(&drop);
    let has_lain = !stays && is_skimming && surface.is_still() && arrival.sliding.is_none();
    let position = if has_lain {
        None
    } else if stays && surface.is_still() {
        Some(reach.start()).filter(|start| *start != cast.start)
    } else if stays && drop >= 0.5 * surface.skin() && reach.includes(carried) {
        Some(carried)
    } else {
        Some(reach.off(&surface))
    };
    Departure { position, velocity: sliding.velocity(slip), sliding: Some(sliding), has_lain }
}

/// Shows `lean` the surface that a short cast finds, with its friction, if the round would bounce off it.
pub(super) type FindSupport<'a, const D: usize> =
    dyn Fn(&Cast<D>, &mut dyn FnMut(&Carrier<'_, D>, f32)) + 'a;

/// Whether a round that would go from velocity `before` to `after` in a tick is slow enough to rest on a still `surface`.
/// If it goes further than [`holder`] looks, its flight will find any other support, and only `friction` could stop it here.
pub(super) fn may_rest<T: Real, const D: usize>(
    surface: &Carrier<'_, D>,
    [before, after]: [SVector<T, D>; 2],
    friction: impl FnOnce() -> Option<f32>,
) -> bool {
    let [push, speed] = [(after - before).norm(), before.norm()];
    let stops = |friction: f32| {
        Sliding::new(push).press(surface, after, T::of(friction.into())) == SVector::<T, D>::zeros()
    };
    Fall::new(push, T::ZERO, surface).explains(speed)
        && (speed.as_f64() * surface.dt <= probe_length(&surface.hit.center).into()
            || friction().is_some_and(stops))
}

fn probe_length<const D: usize>(start: &SVector<f32, D>) -> f32 {
    SUPPORT_SKINS * contact::skin(MOVING_SKIN, start)
}

/// What holds a round that lies at the start of `cast`, a tick in which it would go from velocity `before` to `after`;
/// `None` if it slips.
///
/// Flying the tick cannot tell: far out, or in a short tick, it falls less than a skin or than a step of an `f32`.
pub(super) fn holder<T: Real, const D: usize>(
    cast: &Cast<D>,
    [before, after]: [SVector<T, D>; 2],
    find: &FindSupport<'_, D>,
) -> Option<Sliding<T, D>> {
    let mut sliding = Sliding::new((after - before).norm());
    let mut probe = cast.with_touching(Touching::Exact).during(0.0, 0.0);
    let length = probe_length(&probe.start);
    let mut unheld = after - before;
    for earlier in 0..D {
        let heading = if earlier == 0 { coarse(unheld) } else { unheld };
        probe.end = probe.start + convert(direction(heading)?) * length;
        let mut slip = None;
        find(&probe, &mut |surface, friction| {
            let pressed = sliding.press(surface, after, T::of(friction.into()));
            let push = surface.push(sliding.push);
            let speed = (before - convert(sliding.base)).norm();
            let lies_on = surface.hit.distance <= SUPPORT_SKINS * surface.skin();
            slip =
                (lies_on && Fall::new(push, T::ZERO, surface).explains(speed)).then_some(pressed);
        });
        unheld = slip?;
        if unheld == SVector::<T, D>::zeros() {
            return (!sliding.is_crushed).then_some(sliding);
        }
    }
    None
}

/// Nearly the direction of `push`. A gust seldom changes it, and so seldom wakes a round that sleeps.
fn coarse<T: Real, const D: usize>(push: SVector<T, D>) -> SVector<T, D> {
    (push / push.amax()).map(|share| (share * T::of(PROBE_STEPS)).round())
}

/// A round that lies still is held by one surface against the `push` of a tick. By how much may each coordinate of that
/// change, with [`holder`] surely finding the same?
pub(super) fn leeway<const D: usize>(
    push: SVector<f32, D>,
    normal: SVector<f32, D>,
    friction: f32,
) -> f32 {
    /// The fraction of either margin that is used. A change to every coordinate moves each by under twice as much.
    const USED: f32 = 0.4;
    /// Far more than rounding takes from either, as a fraction of the push.
    const ROUNDING: f32 = 1e-4;
    let size = push.amax();
    let off_center = (push * (PROBE_STEPS as f32 / size) - coarse(push)).amax();
    let to_next_direction = size * (0.5 - off_center) / PROBE_STEPS as f32;
    let pressing = -push.dot(&normal);
    let to_slipping = (friction * pressing - (push + normal * pressing).norm()) / (1.0 + friction);
    let leeway = USED * to_next_direction.min(to_slipping) - ROUNDING * size;
    if leeway > 0.0 { leeway } else { 0.0 }
}
