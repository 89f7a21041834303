//! Targets that follow waypoints.

use super::Intercept;
use super::intercept::meeting_time;
use super::launch::{Vector, length, positive};
use core::marker::PhantomData;
use springald_math::internal::{check, convert};
use springald_math::{IntoVector, InvalidValue, Real, SVector};

const MAX_WAYPOINTS: usize = 1 << 20;

/// Straight legs between waypoints, measured once so that any number of walkers can share them.
///
/// ```
/// use springald_ballistics::aim::Path;
///
/// let road = Path::new([[0.0, 30.0], [30.0, 30.0], [30.0, 60.0]])?;
/// let creep = road.walk(5.0).starting_at(15.0);
/// let met = creep.intercept([0.0, 0.0], 10.0).unwrap();
/// assert_eq!((met.point, met.time), ([30.0, 40.0].into(), 5.0));
/// # Ok::<(), springald_ballistics::math::InvalidValue>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Path<T: Real, const D: usize> {
    /// At least one, with `distance` strictly rising from 0.
    waypoints: Vec<Waypoint<D>>,
    precision: PhantomData<T>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Waypoint<const D: usize> {
    position: Vector<D>,
    /// From the start of the path.
    distance: f64,
    /// The unit vector to the next waypoint; zero at the last.
    onward: Vector<D>,
}

impl<T: Real, const D: usize> Path<T, D> {
    /// A path through 1 to 1,048,576 finite `waypoints`. Repeats do no harm.
    pub fn new<V: IntoVector<T, D>>(
        waypoints: impl IntoIterator<Item = V>,
    ) -> Result<Self, InvalidValue> {
        let mut kept: Vec<Waypoint<D>> = Vec::new();
        for (index, waypoint) in waypoints.into_iter().enumerate() {
            check::count("waypoints", index + 1, 1..=MAX_WAYPOINTS)?;
            let position = convert(check::vector("waypoint", waypoint)?);
            let mut distance = 0.0;
            if let Some(last) = kept.last_mut() {
                let leg = length(position - last.position);
                distance = last.distance + leg;
                check::finite("path's length", T::of(distance))?;
                if distance == last.distance {
                    continue;
                }
                last.onward = (position - last.position) / leg;
            }
            kept.push(Waypoint { position, distance, onward: Vector::zeros() });
        }
        check::count("waypoints", kept.len(), 1..=MAX_WAYPOINTS)?;
        Ok(Self { waypoints: kept, precision: PhantomData })
    }

    /// In metres.
    pub fn length(&self) -> T {
        T::of(self.end())
    }

    /// The point `distance` along the path, which is held to its ends; the start for NaN.
    pub fn point_at(&self, distance: T) -> SVector<T, D> {
        convert(self.point(distance.as_f64()))
    }

    /// Something that sets off from the start at `speed`, and stops at the end.
    pub fn walk(&self, speed: T) -> Walk<'_, T, D> {
        Walk { path: self, start: T::ZERO, speed }
    }

    fn end(&self) -> f64 {
        self.waypoints[self.waypoints.len() - 1].distance
    }

    /// The index of the last waypoint at or before `distance`.
    fn leg(&self, distance: f64) -> usize {
        self.waypoints.partition_point(|waypoint| waypoint.distance <= distance).saturating_sub(1)
    }

    fn point(&self, distance: f64) -> Vector<D> {
        let distance = distance.max(0.0).min(self.end());
        let from = &self.waypoints[self.leg(distance)];
        from.position + from.onward * (distance - from.distance)
    }
}

/// Something on its way along a [`Path`]. It serves as a target for the solver too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walk<'a, T: Real, const D: usize> {
    path: &'a Path<T, D>,
    start: T,
    speed: T,
}

impl<T: Real, const D: usize> Walk<'_, T, D> {
    /// The same walker, already `distance` metres along.
    #[must_use]
    pub fn starting_at(self, distance: T) -> Self {
        Self { start: distance, ..self }
    }

    /// The earliest meeting with a round fired now from `shooter` at `speed`, without gravity.
    ///
    /// `None` if `speed` is not above zero, the walker's speed or distance is negative, or anything is not finite.
    pub fn intercept(&self, shooter: impl IntoVector<T, D>, speed: T) -> Option<Intercept<T, D>> {
        self.validate().ok()?;
        let shooter: Vector<D> = convert(shooter.into_vector());
        let speed = positive(speed)?;
        let start = self.start.as_f64();
        let pace = self.speed.as_f64();
        let legs = &self.path.waypoints[self.path.leg(start)..];
        let mut from = self.path.point(start);
        let mut began = 0.0;
        for (index, leg) in legs.iter().enumerate() {
            let next = legs.get(index + 1).filter(|_| pace > 0.0);
            let ends = next.map_or(f64::INFINITY, |next| (next.distance - start) / pace);
            let velocity = leg.onward * pace;
            match meeting_time(from - shooter, velocity, speed, speed * began) {
                Some(wait) if began + wait <= ends => {
                    return Intercept::new(from + velocity * wait, began + wait);
                }
                _ => (from, began) = (next?.position, ends),
            }
        }
        None
    }

    pub(super) fn validate(&self) -> Result<(), InvalidValue> {
        check::non_negative("walker's speed", self.speed)?;
        check::non_negative("walker's distance", self.start).map(drop)
    }

    fn distance(&self, time: f64) -> f64 {
        self.start.as_f64() + self.speed.as_f64() * time
    }

    pub(super) fn position(&self, time: f64) -> Vector<D> {
        self.path.point(self.distance(time))
    }

    /// Zero once it has arrived.
    pub(super) fn speed(&self, time: f64) -> f64 {
        if self.distance(time) < self.path.end() { self.speed.as_f64() } else { 0.0 }
    }

    /// How many waypoints it passes between two times.
    pub(super) fn corners(&self, from: f64, to: f64) -> usize {
        self.path.leg(self.distance(to)).saturating_sub(self.path.leg(self.distance(from)))
    }
}
