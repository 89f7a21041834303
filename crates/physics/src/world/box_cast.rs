//! Box sweeps in the plane, for any world.
//!
//! A moving box first touches with one of its sides, so it is swept as those: thin capsules, which every world has.

use super::cast::Touching;
use super::contact::rounding;
use super::{Cast, Filter, Hit, World};
use springald_math::{IntoVector, SVector, Vector2, sin_cos};

/// A box's corners are rounded off by this many steps of an `f32`, so that it slides over seams as a circle does.
const CORNER_STEPS: f32 = 16.0;

/// Near the origin they are rounded off by this fraction of its shorter half extent.
const LEAST_CORNER: f32 = 1e-4;

/// Motion at a smaller angle than this into an overlap is along it.
const ALONG: f32 = 1e-3;

/// A box that moves through a 2D world in a straight line, without turning.
///
/// One with a negative extent, or a number beyond [`MAX_COORDINATE`](super::MAX_COORDINATE), hits nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxCast {
    /// Where its centre starts.
    pub start: Vector2<f32>,
    /// Where its centre ends if nothing is in the way.
    pub end: Vector2<f32>,
    /// Its reach along each of its own axes.
    pub half_extents: Vector2<f32>,
    /// How far it is turned anticlockwise, in radians.
    pub angle: f32,
    /// Which objects it sees.
    pub filter: Filter,
    /// As [`Cast::moments`].
    pub moments: [f32; 2],
}

impl BoxCast {
    /// An axis-aligned box that moves from `start` to `end`.
    pub fn new(
        start: impl IntoVector<f32, 2>,
        end: impl IntoVector<f32, 2>,
        half_extents: impl IntoVector<f32, 2>,
    ) -> Self {
        Self {
            start: start.into_vector(),
            end: end.into_vector(),
            half_extents: half_extents.into_vector(),
            angle: 0.0,
            filter: Filter::default(),
            moments: [0.0; 2],
        }
    }

    /// The same box, turned anticlockwise by `angle` radians.
    #[must_use]
    pub fn with_angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// As [`Cast::with_filter`].
    #[must_use]
    pub fn with_filter(self, filter: impl Into<Filter>) -> Self {
        Self { filter: filter.into(), ..self }
    }

    /// As [`Cast::during`].
    #[must_use]
    pub fn during(self, from: f32, to: f32) -> Self {
        Self { moments: [from, to], ..self }
    }
}

/// Box sweeps, which every 2D world has.
///
/// ```
/// use springald_physics::world::{BoxSweeps, Shape, StaticWorld};
///
/// let mut world = StaticWorld::new();
/// world.insert(Shape::segment([5.0, 0.0], [5.0, 3.0]))?;
/// let hit = world.sweep_box([0.0, 1.0], [10.0, 1.0], [0.5, 1.0]).unwrap();
/// assert!((hit.center.x - 4.5).abs() < 1e-5);
/// # Ok::<(), springald_physics::world::WorldError>(())
/// ```
pub trait BoxSweeps: World<2> {
    /// The first thing that `cast` touches.
    ///
    /// As with a [circle](Cast::sphere), a box that starts in overlap hits at once, with a depth, unless it is moving
    /// out or along. Of several overlaps it reports any one. Its corners are rounded off by two millionths of its
    /// coordinates, or a ten-thousandth of its size if that is more, and an overlap of under half that may be missed.
    fn cast_box(&self, cast: &BoxCast) -> Option<Hit<2>> {
        let BoxCast { start, end, half_extents, angle, filter, moments } = *cast;
        if !(half_extents.x >= 0.0 && half_extents.y >= 0.0) {
            return None;
        }
        let least = half_extents.min();
        let corner = (CORNER_STEPS * rounding(&start)).max(LEAST_CORNER * least).min(least);
        let (sin, cos) = sin_cos(angle);
        let half_axis = Vector2::new(-sin, cos) * (half_extents.y - corner);
        let half_width = Vector2::new(cos, sin) * (half_extents.x - corner);
        let spine = Cast::capsule(start, end, corner, half_axis).with_filter(filter);
        cast_widened(&self, &spine.during(moments[0], moments[1]), half_width)
    }

    /// Short for casting [`BoxCast::new`].
    #[doc(alias = "BoxCast")]
    fn sweep_box(
        &self,
        start: impl IntoVector<f32, 2>,
        end: impl IntoVector<f32, 2>,
        half_extents: impl IntoVector<f32, 2>,
    ) -> Option<Hit<2>> {
        self.cast_box(&BoxCast::new(start, end, half_extents))
    }
}

impl<W: World<2> + ?Sized> BoxSweeps for W {}

/// Casts the capsule `spine`, drawn out by `half_width` to either side of its axis: a box with rounded corners.
pub fn cast_widened<const D: usize>(
    world: &dyn World<D>,
    spine: &Cast<D>,
    half_width: SVector<f32, D>,
) -> Option<Hit<D>> {
    let motion = spine.end - spine.start;
    let is_still = motion == SVector::<f32, D>::zeros();
    let hits_any_overlap = is_still || spine.touching == Touching::Hits;
    let is_stopped =
        |hit: &Hit<D>| hits_any_overlap || hit.normal.dot(&motion) < -ALONG * motion.norm();
    if !(spine.is_valid() && Cast { half_axis: half_width, ..*spine }.is_valid()) {
        return None;
    }
    if (hits_any_overlap || spine.touching == Touching::Slides)
        && let Some(hit) = overlap(world, spine, half_width).filter(is_stopped)
    {
        return Some(hit);
    }

    // In a world that moves, any side may lead.
    let takes_time = spine.moments[0] < spine.moments[1];
    let leads = |offset: &SVector<f32, D>| {
        let is_flat = *offset == SVector::<f32, D>::zeros();
        takes_time || offset.dot(&motion) > 0.0 || is_flat && !is_still
    };
    let hit_of = |(offset, half_axis): (SVector<f32, D>, SVector<f32, D>)| {
        let start = spine.start + offset;
        let hit = world.cast(&Cast { start, end: spine.end + offset, half_axis, ..*spine })?;
        Some(Hit { center: hit.center - offset, ..hit })
    };
    let hits = sides(spine, half_width).filter(|(offset, _)| leads(offset)).filter_map(hit_of);
    hits.min_by(|a, b| a.fraction.total_cmp(&b.fraction).then(b.depth.total_cmp(&a.depth)))
}

/// Each side's offset from the centre, and its half axis.
fn sides<const D: usize>(
    spine: &Cast<D>,
    half_width: SVector<f32, D>,
) -> impl Iterator<Item = (SVector<f32, D>, SVector<f32, D>)> {
    let half_axis = spine.half_axis;
    [(half_width, half_axis), (half_axis, half_width)]
        .into_iter()
        .flat_map(|(offset, along)| [(offset, along), (-offset, along)])
}

/// What the box overlaps at its start. Each side is swept out from the centre to its place, which finds even what lies
/// wholly inside; the plane of that contact then says how far the box must move.
fn overlap<const D: usize>(
    world: &dyn World<D>,
    spine: &Cast<D>,
    half_width: SVector<f32, D>,
) -> Option<Hit<D>> {
    let Cast { start, radius, filter, moments: [moment, _], .. } = *spine;
    // What is merely touched must not hide what is overlapped.
    let thin = 0.5 * radius;
    let cast = |cast: Cast<D>| {
        world.cast(&cast.with_filter(filter).during(moment, moment).with_touching(Touching::Hits))
    };
    // One side, swept right across, covers the box. A game's own world may not report an overlap that it moves along.
    let left = start - half_width;
    let across = |end| cast(Cast::capsule(left, end, thin, spine.half_axis));
    across(start + half_width).or_else(|| across(left))?;

    let hits = sides(spine, half_width).filter_map(|(offset, half_axis)| {
        let hit = cast(Cast::capsule(start, start + offset, thin, half_axis))?;
        // A one-way surface stops that sweep, but is no overlap.
        (hit.fraction == 0.0 && hit.depth > 0.0
            || cast(Cast::sphere(hit.point, hit.point, radius)).is_some())
        .then_some(hit)
    });
    let depth = |hit: &Hit<D>| {
        let reach = hit.normal.dot(&spine.half_axis).abs() + hit.normal.dot(&half_width).abs();
        ((hit.point - start).dot(&hit.normal) + reach + radius).max(0.0)
    };
    // A side that starts right through a piece may be sent out through a seam.
    let rank = |hit: &Hit<D>| (hit.depth > thin, depth(hit).to_bits());
    let hit = hits.min_by_key(rank)?;
    Some(Hit { fraction: 0.0, distance: 0.0, center: start, depth: depth(&hit), ..hit })
}
