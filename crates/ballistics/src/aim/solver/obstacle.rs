//! What a shot runs into on its way.

use super::problem::{Attempt, Problem};
use crate::aim::Shot;
use crate::aim::launch::{Vector, length};
use springald_math::internal::{convert, direction};
use springald_math::{Real, SVector};
use springald_physics::world::{Cast, Hit, World};

/// The sine of the shallowest landing that is still told apart from hitting the ground short.
const SHALLOWEST: f64 = 0.02;

impl<T: Real, const D: usize> Problem<'_, T, D> {
    /// Sweeps the barrel, and then each tick as the game will. Gives the first hit, unless that is the arrival.
    pub(super) fn obstacle(
        &self,
        world: &dyn World<D>,
        shot: &Shot<T, D>,
    ) -> Attempt<Option<Hit<D>>, D> {
        let sweep = |from: SVector<T, D>, to: SVector<T, D>| {
            let cast = Cast::sphere(convert(from), convert(to), self.gun.radius.as_f32());
            let hit = world.cast(&cast.with_filter(self.gun.layers))?;
            Some((hit, convert(to - from)))
        };
        let mut round = shot.body;
        let mut first =
            if self.barrel > 0.0 { sweep(self.gun.pivot, round.position) } else { None };
        let (ticks, fraction) = self.ticks(shot.time.as_f64());
        self.spend(ticks)?;
        for tick in 0..=ticks {
            if first.is_some() {
                break;
            }
            let from = round.position;
            self.flights.step(&mut round, self.settings.start_time, self.settings.dt, 1);
            first = sweep(from, round.position)
                .filter(|(hit, _)| tick < ticks || f64::from(hit.fraction) <= fraction);
        }
        Ok(first.filter(|(hit, motion)| !self.is_arrival(hit, *motion, shot)).map(|(hit, _)| hit))
    }

    /// A round meets the surface that its target lies on early: by its radius and its miss, and by more at a slant.
    fn is_arrival(&self, hit: &Hit<D>, motion: Vector<D>, shot: &Shot<T, D>) -> bool {
        let point: Vector<D> = convert(shot.point);
        let normal: Vector<D> = convert(hit.normal);
        let rounding = 4.0 * f64::from(f32::EPSILON) * point.amax();
        let early = self.gun.radius.as_f64() + self.tolerance.max(shot.miss.as_f64()) + rounding;
        let slant = direction(motion).map_or(1.0, |motion| motion.dot(&normal).abs());
        length(convert(hit.center) - point)
            <= self.target.radius.as_f64() + early / slant.max(SHALLOWEST)
    }
}
