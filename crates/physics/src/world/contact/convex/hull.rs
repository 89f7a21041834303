//! Any convex shape, as a core and a rounded border.
//!
//! Along a straight path the distance to it is a convex function, so Newton's method closes on the
//! first contact from the free side and cannot step over it, however long the path.

use super::clearance::{centered, support_clearance};
use super::sweep::from_overlap;
use super::{Exact, Gap, Mover, Piece, Touch, along_axis, gjk};
use crate::world::contact::SAME_PLANE;
use springald_math::Aabb;
use springald_math::internal::{convert, direction};

/// A mover this close, as a fraction of its reach and place, has arrived.
const ARRIVED: f64 = 1e-10;
/// A ray that starts inside by less than this fraction of its coordinates starts on the surface.
const SKIN: f64 = 1e-8;
/// A way out is tried at this multiple of its depth, to be clear of the surface.
const OVERSHOOT: f64 = 1.01;
/// A way out stands once no other is found that is shorter by this fraction.
const SHORTER: f64 = 1e-6;
/// A contact's face is sought this fraction of the way from it to the middle of the core.
const INSET: f64 = 1e-4;
/// Only a grazing path needs more than a few steps, and each of those halves what is left.
const MAX_STEPS: usize = 64;

/// A path is [passed](Core::is_passed) by this fraction of the coordinates: far more than counts as contact.
#[cfg(feature = "world-3d")]
pub(super) const DOUBT: f64 = 1e-6;

/// A convex shape, known by its furthest point in each direction.
pub(crate) trait Core<const D: usize> {
    /// The point that is furthest along `direction`.
    fn support(&self, direction: Exact<D>) -> Exact<D>;

    /// The gap to `point`; `None` if that touches it.
    fn gap_to(&self, point: Exact<D>) -> Option<Gap<D>> {
        gjk::gap(|direction| self.support(direction), point, Exact::zeros(), 0.0)
    }

    /// Whether a quick test shows that the path from `start` to `end` stays more than `reach` from it.
    fn is_passed(&self, _start: Exact<D>, _end: Exact<D>, _reach: f64) -> bool {
        false
    }

    /// Suggests directions, of any length and either sign, in which a mover that touches the core might leave it soonest.
    fn ways_out(&self, mover: &Mover<D>, visit: &mut dyn FnMut(Exact<D>));
}

#[derive(Clone, Copy)]
pub(crate) struct Hull<C> {
    pub(crate) core: C,
    pub(crate) border: f64,
}

/// The gap to `mover` from the solid below a plane through `point`.
pub(crate) fn above<const D: usize>(normal: Exact<D>, point: Exact<D>, mover: &Mover<D>) -> Gap<D> {
    let offset = mover.half_axis * -1_f64.copysign(normal.dot(&mover.half_axis));
    Gap { distance: normal.dot(&(mover.start - point + offset)), normal, offset }
}

/// The furthest of `points` along `direction`; zero if there are none.
pub(crate) fn furthest<const D: usize>(
    points: impl Iterator<Item = Exact<D>>,
    direction: Exact<D>,
) -> Exact<D> {
    let keep = |best: (f64, Exact<D>), point: Exact<D>| {
        let reach = point.dot(&direction);
        if reach < best.0 { best } else { (reach, point) }
    };
    points.fold((f64::NEG_INFINITY, Exact::zeros()), keep).1
}

impl<C> Hull<C> {
    /// The gap to the mover at `center`, or `None` if that reaches the core.
    fn outside<const D: usize>(&self, mover: &Mover<D>, center: Exact<D>) -> Option<Gap<D>>
    where
        C: Core<D>,
    {
        let gap = if mover.is_capsule() {
            gjk::gap(|direction| self.core.support(direction), center, mover.half_axis, 0.0)?
        } else {
            self.core.gap_to(center)?
        };
        Some(Gap { distance: gap.distance - self.border, ..gap })
    }

    /// The normal of the face that `mover` touches. A core lists no faces, so a ray along the motion finds one just
    /// inside the point of contact.
    fn face<const D: usize>(&self, mover: &Mover<D>, touch: &Touch<D>) -> Option<Exact<D>>
    where
        C: Core<D>,
    {
        if self.border > 0.0 {
            return None;
        }
        let center = mover.start + mover.motion() * touch.fraction;
        let point = center + touch.offset - touch.normal * (mover.radius - touch.depth);
        let extremes = (0..D).flat_map(|axis| [-1.0, 1.0].map(|side| along_axis(axis, side)));
        let middle = extremes.map(|toward| self.core.support(toward)).sum::<Exact<D>>();
        let inward = (middle / (2 * D) as f64 - point) * INSET;
        let heading = direction(mover.motion()).filter(|heading| heading.dot(&touch.normal) < 0.0);
        let heading = heading.unwrap_or(-touch.normal);
        let back = heading * (2.0 * inward.norm() / heading.dot(&touch.normal));
        let face = self.ray(point + inward + back, point + inward)?.normal;
        (face.dot(&touch.normal) < SAME_PLANE).then_some(face)
    }

    /// The first contact of a mover that starts clear by `gap`.
    fn advance<const D: usize>(&self, mover: &Mover<D>, mut gap: Gap<D>) -> Option<Touch<D>>
    where
        C: Core<D>,
    {
        let motion = mover.end - mover.start;
        let mut fraction = 0.0_f64;
        for _ in 0..MAX_STEPS {
            let closing = -motion.dot(&gap.normal);
            if !(closing > 0.0) || fraction == 1.0 {
                return None;
            }
            // The very end is tested too: the next step starts there, and must not find itself inside.
            let next = (fraction + (gap.distance - mover.radius) / closing).min(1.0);
            let center = if next == 1.0 { mover.end } else { mover.start + motion * next };
            let stalled = std::mem::replace(&mut fraction, next) == next;
            let Some(nearer) = self.outside(mover, center) else {
                // It landed on the core. Which point of the axis did so shows from just above.
                if mover.is_capsule() {
                    let size = center.amax() + self.core.support(gap.normal).amax();
                    let lifted = center + gap.normal * (SKIN * (size + mover.half_axis.amax()));
                    gap.offset = self.outside(mover, lifted).map_or(gap.offset, |gap| gap.offset);
                }
                break;
            };
            gap = nearer;
            if stalled || gap.distance - mover.radius <= ARRIVED * (mover.radius + center.amax()) {
                break;
            }
        }
        Some(Touch { offset: gap.offset, ..Touch::new(fraction, gap.normal) })
    }
}

impl<C: Core<D>, const D: usize> Piece<D> for Hull<C> {
    fn ray(&self, start: Exact<D>, end: Exact<D>) -> Option<Touch<D>> {
        if self.core.is_passed(start, end, self.border) {
            return None;
        }
        let from = |start| {
            let mover = Mover::sphere(start, end, 0.0);
            let gap = self.outside(&mover, start).filter(|gap| gap.distance > 0.0)?;
            Some(self.advance(&mover, gap))
        };
        from(start).unwrap_or_else(|| {
            let back = (start - end).try_normalize(0.0)?;
            let skin = back * (SKIN * (start.amax() + self.core.support(back).amax()));
            let enters = from(start - skin).is_none();
            from(start + skin)?.filter(|_| enters).map(|touch| Touch { fraction: 0.0, ..touch })
        })
    }

    fn sweep(&self, mover: &Mover<D>) -> Option<Touch<D>> {
        let reach = self.border + mover.radius + mover.half_axis.norm();
        if self.core.is_passed(mover.start, mover.end, reach) {
            return None;
        }
        let gap = self.gap(mover);
        let touch = if gap.distance > mover.radius {
            self.advance(mover, gap)
        } else {
            from_overlap(mover, gap)
        }?;
        Some(Touch { face: self.face(mover, &touch).map_or(touch.face, convert), ..touch })
    }

    fn gap(&self, mover: &Mover<D>) -> Gap<D> {
        self.outside(mover, mover.start).unwrap_or_else(|| {
            // The depth along each direction comes from the core itself, so it is always enough.
            let along = |normal| above(normal, self.core.support(normal), mover);
            let mut best = along(along_axis(1, 1.0));
            let mut consider = |direction: Exact<D>| {
                let Some(normal) = direction.try_normalize(f64::MIN_POSITIVE) else { return };
                for gap in [-normal, normal].map(along) {
                    best = if gap.distance > best.distance { gap } else { best };
                }
            };
            (0..D).for_each(|axis| consider(along_axis(axis, 1.0)));
            self.core.ways_out(mover, &mut consider);
            // Seen from just outside along that direction, the nearest surface is no deeper.
            for _ in 0..MAX_STEPS {
                let freed = mover.start - best.normal * (best.distance * OVERSHOOT);
                let Some(seen) = self.outside(mover, freed) else { break };
                let next = along(seen.normal);
                if !(next.distance > best.distance * (1.0 - SHORTER)) {
                    best.offset = seen.offset;
                    break;
                }
                best = Gap { offset: seen.offset, ..next };
            }
            Gap { distance: best.distance.min(0.0) - self.border, ..best }
        })
    }

    fn clearance(&self, from: &Aabb<f32, D>, to: &Aabb<f32, D>) -> f32 {
        let support = |direction| self.core.support(direction);
        support_clearance((support, self.border), centered(from), centered(to))
    }
}

#[cfg(all(test, feature = "world-3d"))]
mod tests {
    use super::super::{Frustum, Polytope};
    use super::*;
    use springald_math::Rng;

    fn scatter(rng: &mut Rng, reach: f64) -> Exact<3> {
        Exact::from_fn(|_, _| rng.between(-reach, reach))
    }

    fn searched(core: &impl Core<3>, center: Exact<3>, half_axis: Exact<3>) -> Option<Gap<3>> {
        gjk::gap(|direction| core.support(direction), center, half_axis, 0.0)
    }

    #[test]
    fn most_misses_need_no_search_and_no_hit_is_passed() {
        fn check(core: &impl Core<3>, rng: &mut Rng) {
            let [mut misses, mut passed] = [0, 0];
            for round in 0..2000 {
                let [center, half] = [scatter(rng, 1.5), scatter(rng, 0.5)];
                let reach = [0.0, 0.2][round % 2];
                let is_miss = searched(core, center, half).is_some_and(|gap| gap.distance > reach);
                let is_passed = core.is_passed(center - half, center + half, reach);
                assert!(is_miss || !is_passed, "{center} {half} {reach}");
                misses += usize::from(is_miss);
                passed += usize::from(is_passed);
            }
            assert!(misses < 1900 && 10 * passed > 8 * misses, "{passed} of {misses}");
        }
        let rng = &mut Rng::new(1);
        check(&Frustum { half_height: 2.0, radii: [0.5; 2] }, rng);
        for count in [7, 9, 64, 500] {
            check(&Polytope::new((0..count).map(|_| scatter(rng, 1.0).normalize()).collect()), rng);
        }
    }

    #[test]
    fn the_gap_to_a_frustum_is_what_a_search_finds() {
        let rng = &mut Rng::new(2);
        for (half_height, radii) in
            [(1.0, [0.7; 2]), (0.4, [1.5, 0.0]), (0.0, [1.0; 2]), (1.0, [0.0; 2])]
        {
            let frustum = Frustum { half_height, radii };
            for round in 0..2000 {
                let mut point = scatter(rng, 2.0);
                match round % 8 {
                    0 => point.y = 0.0,
                    1 => (point.x, point.z) = (0.0, 0.0),
                    _ => {}
                }
                match (frustum.gap_to(point), searched(&frustum, point, Exact::zeros())) {
                    (None, None) => {}
                    (Some(ours), Some(found)) => {
                        assert!((ours.distance - found.distance).abs() < 1e-9, "{point}");
                        assert!((ours.normal - found.normal).norm() < 1e-4, "{point}");
                    }
                    _ => panic!("{point} of {half_height} {radii:?}"),
                }
            }
        }
    }
}
