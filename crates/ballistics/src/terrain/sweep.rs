//! The terrain, and the first thing in it that a step meets.

use super::ground::Path;
use super::{Ground, ImpactReason};
use springald_math::internal::{check, convert};
use springald_math::{Aabb, IntoVector, InvalidValue, Real, Vector3};
use springald_physics::world::{Cast, EmptyWorld, Filter, MAX_COORDINATE, Surface, World};

/// How far above the ground a range exit is marked.
const MARKER_HEIGHT: f64 = 0.05;
const DEFAULT_DETAIL: f64 = 0.05;
/// The most casts in a step. Past this the pieces grow, and still cover the whole path.
const MAX_PIECES: f64 = 256.0;

/// What can end a flight: the ground, a world of things that stand on it, and the edge of the range.
///
/// Ground is met when the round's centre is no more than its radius above it, measured vertically. A shell
/// fired from the surface may climb away. For a true sphere sweep, put a heightfield in the world instead.
#[derive(Clone, Copy)]
pub struct Terrain<T: Real, G, W = EmptyWorld> {
    ground: G,
    world: W,
    filter: Filter,
    range: Aabb<f64, 3>,
    detail: T,
    peak: T,
}

impl<T: Real, G: Ground<T>> Terrain<T, G> {
    /// Bare, unbounded ground: a function `|x, z| height`, a `Heightfield` or [`NoGround`](super::NoGround).
    pub fn new(ground: G) -> Self {
        Self {
            ground,
            world: EmptyWorld,
            filter: Filter::default(),
            range: Aabb::around([0.0; 3], [MAX_COORDINATE.into(); 3]),
            detail: T::of(DEFAULT_DETAIL),
            peak: T::INFINITY,
        }
    }
}

impl<T: Real, G: Ground<T>, W: World<3>> Terrain<T, G, W> {
    /// The same terrain with `world` standing on it. Pass a reference to share one.
    pub fn with_world<Other: World<3>>(self, world: Other) -> Terrain<T, G, Other> {
        let Self { ground, filter, range, detail, peak, .. } = self;
        Terrain { ground, world, filter, range, detail, peak }
    }

    /// The same terrain, in which shells meet only those of the world's objects that `filter` admits.
    #[must_use]
    pub fn with_filter(self, filter: impl Into<Filter>) -> Self {
        Self { filter: filter.into(), ..self }
    }

    /// The same terrain, ending flights that leave the box between any two opposite `[x, z]` corners.
    pub fn with_range(
        mut self,
        corner: impl IntoVector<T, 2>,
        opposite: impl IntoVector<T, 2>,
    ) -> Result<Self, InvalidValue> {
        let range =
            Aabb::from_corners(check::vector("range", corner)?, check::vector("range", opposite)?);
        let limited =
            |value: T| value.as_f64().clamp(-f64::from(MAX_COORDINATE), MAX_COORDINATE.into());
        (self.range.min.x, self.range.min.z) = (limited(range.min.x), limited(range.min.y));
        (self.range.max.x, self.range.max.z) = (limited(range.max.x), limited(range.max.y));
        Ok(self)
    }

    /// Sets the width of the thinnest ridge that a height function is sure to be caught on: 0.05 m by default.
    ///
    /// The function is sampled this often along the path, up to 4,096 times a step. A heightfield is exact, and ignores it.
    pub fn with_detail(self, detail: T) -> Result<Self, InvalidValue> {
        Ok(Self { detail: check::positive("detail", detail)?, ..self })
    }

    /// Promises that a height function never exceeds `peak`, so that steps above it sample nothing.
    pub fn with_peak(self, peak: T) -> Result<Self, InvalidValue> {
        Ok(Self { peak: check::finite("peak", peak)?, ..self })
    }

    /// The first event on the way from `start` to `end`. On a tie the world comes first and the range last.
    pub(super) fn sweep(
        &self,
        start: Vector3<T>,
        end: Vector3<T>,
        radius: T,
        max_sweep: T,
    ) -> Option<Event> {
        let start = convert(start);
        let end = convert(end);
        let exit = self.exit(start, end);
        if !self.range.contains(start) {
            return exit.map(|exit| self.marked(exit));
        }
        let path = Path {
            start,
            end: exit.map_or(end, |exit| exit.position),
            radius: radius.as_f64(),
            spacing: self.detail.min(max_sweep).as_f64(),
            peak: self.peak.as_f64(),
        };
        let landing = self.ground.landing(&path).map(|(fraction, normal)| Event {
            reason: ImpactReason::Ground,
            fraction,
            position: path.at(fraction),
            normal,
            surface: None,
        });
        let before = landing.map_or(1.0, |landing| landing.fraction);
        match self.strike(&path, before, max_sweep.as_f64()).or(landing) {
            Some(event) => Some(Event {
                fraction: event.fraction * exit.map_or(1.0, |exit| exit.fraction),
                ..event
            }),
            None => exit.map(|exit| self.marked(exit)),
        }
    }

    /// The world's first hit no later than the fraction `before`.
    fn strike(&self, path: &Path, before: f64, max_sweep: f64) -> Option<Event> {
        let pieces = ((path.end - path.start).norm() / max_sweep).ceil().clamp(1.0, MAX_PIECES);
        let reached =
            (0..pieces as u32).map(f64::from).take_while(|piece| piece / pieces <= before);
        let mut hits = reached.filter_map(|piece| {
            let [from, to] =
                [piece, piece + 1.0].map(|at| convert::<f64, f32, 3>(path.at(at / pieces)));
            let hit = self
                .world
                .cast(&Cast::sphere(from, to, path.radius as f32).with_filter(self.filter))?;
            Some(((piece + f64::from(hit.fraction)) / pieces, hit))
        });
        let (fraction, hit) = hits.next().filter(|(fraction, _)| *fraction <= before)?;
        Some(Event {
            reason: ImpactReason::World,
            fraction,
            position: path.at(fraction),
            normal: convert(hit.normal),
            surface: Some(hit.surface),
        })
    }

    /// Where the path leaves the range: at once, if it starts outside.
    fn exit(&self, start: Vector3<f64>, end: Vector3<f64>) -> Option<Event> {
        let nearest = |point: Vector3<f64>| point.sup(&self.range.min).inf(&self.range.max);
        let outside = if self.range.contains(start) { end } else { start };
        let boundary = nearest(outside);
        let crossings = (0..3).filter(|&axis| boundary[axis] != outside[axis]).map(|axis| {
            let fraction = (boundary[axis] - start[axis]) / (end[axis] - start[axis]);
            (if outside == start { 0.0 } else { fraction.abs() }, axis)
        });
        let (fraction, axis) = crossings.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let mut position = nearest(start + (outside - start) * fraction);
        position[axis] = boundary[axis];
        let normal = Vector3::ith(axis, (boundary[axis] - outside[axis]).signum());
        Some(Event { reason: ImpactReason::OutOfRange, fraction, position, normal, surface: None })
    }

    fn marked(&self, mut exit: Event) -> Event {
        let marker = self.ground.height(exit.position.x, exit.position.z) + MARKER_HEIGHT;
        if marker.is_finite() {
            exit.position.y = marker;
        }
        exit
    }
}

/// A closure has no `Debug`, so the ground and the world are left out.
impl<T: Real, G, W> core::fmt::Debug for Terrain<T, G, W> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut out = out.debug_struct("Terrain");
        out.field("range", &self.range).field("detail", &self.detail).finish_non_exhaustive()
    }
}

/// Something that ends a flight, `fraction` of the way through a step.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub(super) reason: ImpactReason,
    pub(super) fraction: f64,
    pub(super) position: Vector3<f64>,
    pub(super) normal: Vector3<f64>,
    pub(super) surface: Option<Surface>,
}
