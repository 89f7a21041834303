//! A blade in one tick, and the casts that stand for it.

use crate::impact::Impact;
use springald_math::internal::{convert, magnitude};
use springald_math::{Aabb, IntoVector, InvalidValue, SVector, UnitQuaternion};
use springald_physics::world::internal::{Touching, coordinates, duration, fraction_along, length};
use springald_physics::world::{Cast, Filter, Hit, Layers, RigidMotion, ShapePose, Solid};

/// Covers the chords by which a cast follows something that turns, in metres.
const CHORDS: f64 = 3e-5;

/// Covers the rounding of a cast, and of where the game starts the next tick, as a fraction of their coordinates.
const ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// A sword, a fist or a beam: everything within a radius of the segment from its hilt to its tip, as a tick starts.
///
/// A bad number is reported by the [`sweep`](super::Swing::sweep) that is given it.
#[doc(alias = "Sword", alias = "Laser", alias = "Beam", alias = "WeaponTrace")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeleeBlade<const D: usize> {
    ends: [SVector<f32, D>; 2],
    pub(super) radius: f32,
    motion: RigidMotion<D>,
    pub(super) dt: Option<f32>,
    pub(super) wielder: Option<u64>,
    pub(super) targets: Layers,
    pub(super) cover: Filter,
}

/// Part of a blade during part of a tick, taken to move straight without turning.
pub(super) struct Chord<const D: usize> {
    /// Thick enough to hold the truth.
    pub(super) cast: Cast<D>,
    /// How far from the truth it is since the axis turns, and since the middle's path bends, in metres.
    pub(super) wobble: f64,
    pub(super) bow: f64,
}

impl<const D: usize> MeleeBlade<D> {
    /// A blade that is held still. With a `radius` of 0 it is a segment, and with its ends together a ball.
    ///
    /// It strikes only what can be seen from the `hilt`.
    pub fn new(hilt: impl IntoVector<f32, D>, tip: impl IntoVector<f32, D>, radius: f32) -> Self {
        const { assert!(D == 2 || D == 3, "a blade is in 2D or 3D") };
        let ends = [hilt.into_vector(), tip.into_vector()];
        let (motion, dt, wielder, targets, cover) = Default::default();
        Self { ends, radius, motion, dt, wielder, targets, cover }
    }

    /// The same blade, shifting and turning by `motion` in a tick of `dt` seconds.
    #[must_use]
    pub fn moving_by(self, motion: RigidMotion<D>, dt: f32) -> Self {
        Self { motion, dt: Some(dt), ..self }
    }

    /// The same blade, which after `dt` seconds has its hilt at `hilt` and points at `tip`.
    ///
    /// The hilt goes straight while the blade turns the shorter way. Its length does not change.
    #[must_use]
    pub fn moving_to(
        self,
        hilt: impl IntoVector<f32, D>,
        tip: impl IntoVector<f32, D>,
        dt: f32,
    ) -> Self {
        let pose = |ends: [SVector<f32, D>; 2], roll| {
            let frame = Solid::Capsule { ends, radius: 0.0 }.frame(roll);
            ShapePose::at(ends[0]).with_rotation(frame.rotation)
        };
        let next = [hilt.into_vector(), tip.into_vector()];
        let from = pose(self.ends, UnitQuaternion::identity());
        let motion = RigidMotion::between(&from, &pose(next, from.rotation));
        // A tip that is not finite gives no direction, and must not pass for one that stays as it was.
        let shift = motion.shift + next[1] * 0.0;
        self.moving_by(motion.with_shift(shift), dt)
    }

    /// The same blade, passing through the hitboxes of `entity`.
    #[must_use]
    pub fn with_wielder(self, entity: u64) -> Self {
        Self { wielder: Some(entity), ..self }
    }

    /// The same blade, striking only the hitboxes on these layers.
    #[must_use]
    pub fn with_targets(self, targets: Layers) -> Self {
        Self { targets, ..self }
    }

    /// The same blade, which strikes and is blocked by only those of the world's objects that `filter` admits.
    #[must_use]
    pub fn with_cover(self, filter: impl Into<Filter>) -> Self {
        Self { cover: filter.into(), ..self }
    }

    /// Its hilt and its tip after `fraction` of the tick.
    pub fn ends_at(&self, fraction: f32) -> [SVector<f32, D>; 2] {
        self.ends.map(|end| self.motion.apply(end, fraction))
    }

    pub(super) fn validate(&self) -> Result<(), InvalidValue> {
        let [hilt, tip] = self.ends;
        coordinates("hilt", &hilt).and(coordinates("tip", &tip))?;
        length("radius", self.radius)?;
        self.motion.validate()?;
        self.dt.map(duration).transpose()?;
        // A cast that is out of range would hit nothing.
        let thickest = self.chord([0.0, 1.0], [0.0, 1.0]).cast.radius + self.envelope().radius;
        let bounds = self.bounds().grow([2.0 * thickest; D]);
        coordinates("reach", &bounds.min).and(coordinates("reach", &bounds.max))
    }

    pub(super) fn length(&self) -> f64 {
        convert::<f32, f64, D>(self.ends[1] - self.ends[0]).norm()
    }

    /// Round everywhere that its axis goes.
    fn bounds(&self) -> Aabb<f32, D> {
        self.motion.swept(&Aabb::from_corners(self.ends[0], self.ends[1]), [0.0, 1.0])
    }

    /// The most that any of its chords is thickened by, over and above its wobble and bow.
    pub(super) fn slack(&self) -> f64 {
        CHORDS + ROUNDING * f64::from(magnitude(&self.bounds()))
    }

    /// The point that is `along` of the way from the hilt to the tip, at `moment`.
    pub(super) fn point(&self, along: f64, moment: f32) -> SVector<f64, D> {
        let [hilt, tip] = self.ends.map(convert::<f32, f64, D>);
        self.motion.carry(hilt + (tip - hilt) * along, [0.0, moment.into()])
    }

    /// No less than how far that point goes in the tick.
    pub(super) fn travel(&self, along: f64) -> f64 {
        let speed = |moment: f32| self.motion.velocity(self.point(along, moment), moment.into());
        let acceleration = self.motion.acceleration(self.point(along, 0.0), 0.0).norm();
        let shift = convert(self.motion.shift);
        let middle = speed(0.5);
        (middle.norm() + 0.5 * acceleration).min(shift.norm() + (middle - shift).norm())
    }

    /// A sphere's sweep that holds everywhere that it goes in the tick.
    pub(super) fn envelope(&self) -> Cast<D> {
        let travel = self.travel(0.0).max(self.travel(1.0));
        self.lengthwise([0.0, 1.0], 0.5, 0.5 * travel + 4.0 * self.slack())
    }

    /// The fractions of its length between which it may touch `bounds` in the tick, if it may at all.
    pub(super) fn span_near(&self, bounds: &Aabb<f32, D>) -> Option<[f64; 2]> {
        let [hilt, tip, min, max] =
            [self.ends[0], self.ends[1], bounds.min, bounds.max].map(convert::<f32, f64, D>);
        let center = (min + max) * 0.5;
        let shift = convert::<f32, f64, D>(self.motion.shift);
        let arm = center - convert::<f32, f64, D>(self.motion.pivot);
        // As the blade sees it, the box goes no further than this.
        let spins = [arm, arm - shift].map(|arm| self.motion.spin(arm).norm_squared());
        let travel = shift.norm() + spins[0].max(spins[1]).sqrt();
        let reach = (max - center).norm() + f64::from(self.radius) + travel;
        let reach = reach + 4.0 * (CHORDS + ROUNDING * (reach + center.amax()));
        let along = fraction_along(center - hilt, tip - hilt);
        ((hilt + (tip - hilt) * along - center).norm_squared() <= reach * reach).then(|| {
            let spread = reach / self.length();
            [(along - spread).max(0.0), (along + spread).min(1.0)]
        })
    }

    /// The blade at `moment`, thickened by `margin`, as a sphere that goes from one fraction of its length to another.
    pub(super) fn lengthwise(&self, span: [f64; 2], moment: f32, margin: f64) -> Cast<D> {
        let [start, end] = span.map(|along| convert::<_, f32, D>(self.point(along, moment)));
        let cast = Cast::sphere(start, end, self.radius + margin as f32);
        cast.during(moment, moment).with_touching(Touching::Hits)
    }

    /// The ray from the hilt to `point`, at `moment`. From within a wall, it is blocked on its way out.
    pub(super) fn sight(&self, point: SVector<f32, D>, moment: f32) -> Cast<D> {
        let hilt = self.motion.apply(self.ends[0], moment);
        Cast::ray(hilt, point).with_exits().with_filter(self.cover).during(moment, moment)
    }

    /// The part between two fractions of its length, between two moments.
    pub(super) fn chord(&self, [near, far]: [f64; 2], [from, to]: [f32; 2]) -> Chord<D> {
        let [start, end] = [from, to].map(|moment| self.point(0.5 * (near + far), moment));
        let ticks = f64::from(to) - f64::from(from);
        let axis = convert::<f32, f64, D>(self.ends[1]) - convert::<f32, f64, D>(self.ends[0]);
        let half_axis =
            self.motion.swing(axis, f64::from(from) + 0.5 * ticks) * (0.5 * (far - near));
        let wobble = 0.5 * ticks * self.motion.spin(half_axis).norm();
        let bow = 0.125 * ticks * ticks * self.motion.acceleration(start, from.into()).norm();
        let slack = CHORDS + ROUNDING * (start.abs().sup(&end.abs()) + half_axis.abs()).amax();
        let radius = (f64::from(self.radius) + wobble + bow + slack) as f32;
        let [start, end, half_axis] = [start, end, half_axis].map(convert::<f64, f32, D>);
        let cast = Cast::capsule(start, end, radius, half_axis);
        Chord { cast: cast.during(from, to).with_touching(Touching::Hits), wobble, bow }
    }

    /// The impact of `hit`, made at `moment`, as if on the world.
    pub(super) fn impact(&self, hit: &Hit<D>, moment: f32) -> Impact<f32, D> {
        let [hilt, tip] = [0.0, 1.0].map(|along| self.point(along, moment));
        let point = convert::<f32, f64, D>(hit.point);
        let center = convert(hilt + (tip - hilt) * fraction_along(point - hilt, tip - hilt));
        let velocity = self.motion.velocity(point, moment.into()) / self.dt.map_or(1.0, f64::from);
        Impact { position: center, ..Impact::on_world(hit, moment, convert(velocity)) }
    }
}
