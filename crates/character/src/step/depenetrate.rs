//! Getting out of an overlap. Only the position changes, so nothing is flung.

use super::{Step, positive};
use crate::Exact;
use crate::figure::Figure;
use springald_math::internal::{convert, direction};
use springald_physics::world::Hit;
use springald_physics::world::internal::{ContactPlanes, Touching, along_axis};

/// The most overlaps that it leaves in one step.
const MAX_OVERLAPS: usize = 8;

/// A way out that gains less than this for each metre is none: it is wedged.
const LEAST_GAIN: f64 = 0.1;

/// One that is put inside solids looks this many radii round for the open.
const MAX_BURIAL: u32 = 32;

impl<const D: usize> Step<'_, D> {
    /// Frees it from the solids that it overlaps, or else leaves it where it is, crushed.
    #[cold]
    pub(super) fn depenetrate(&mut self) {
        let start = self.character.center;
        let is_free = self.leave_overlaps();
        if !is_free {
            self.character.center = start;
        }
        self.character.is_crushed = !is_free;
        self.freed_by += self.character.center - start;
    }

    fn leave_overlaps(&mut self) -> bool {
        let mut planes = ContactPlanes::default();
        let mut allowed =
            f64::from(self.character.options.height.max(2.0 * self.character.options.radius));
        let core = Figure::core(self.character);
        for count in 0..MAX_OVERLAPS {
            let Some((normal, depth)) = self.overlap(self.character.center) else { return true };
            // What a press has passed over must not come out on top of it.
            if count == 0
                && !self.character.is_crushed
                && depth > f64::from(core.radius)
                && let Some(open) = self.unburied()
            {
                self.character.center = open;
                continue;
            }
            let way_out = planes.clip(normal);
            let gain = way_out.norm();
            let length = (depth + self.margin) / gain;
            allowed -= length;
            if gain < LEAST_GAIN || allowed < 0.0 {
                return false;
            }
            let motion = way_out * (length / gain);
            let blocked = self.world.cast(&self.solid_cast(&core, motion));
            self.character.center += motion * blocked.map_or(1.0, |hit| hit.fraction.into());
            planes.add(normal);
        }
        false
    }

    /// The way out of the deepest solid that its figure overlaps at `center`, and how far. Rounding is no overlap.
    pub(super) fn overlap(&self, center: Exact<D>) -> Option<(Exact<D>, f64)> {
        let hit = self.overlap_of(&self.figure, center, Exact::zeros())?;
        let mut way_out = (direction(convert(hit.normal))?, f64::from(hit.depth));
        if self.figure.half_width.is_none() && hit.depth >= self.figure.radius {
            way_out = self.pierced(center).unwrap_or(way_out);
        }
        (way_out.1 > 0.5 * self.margin).then_some(way_out)
    }

    /// A capsule whose axis runs through a piece may be sent out through a seam. Its ends, swept out from its centre,
    /// meet the surface as it really faces.
    fn pierced(&self, center: Exact<D>) -> Option<(Exact<D>, f64)> {
        let half_axis: Exact<D> = convert(self.figure.half_axis);
        let ball = self.figure.end(0.0);
        let ways_out = [-half_axis, half_axis].into_iter().filter_map(|to_end| {
            let hit = self.overlap_of(&ball, center, to_end)?;
            let normal = direction(convert(hit.normal))?;
            let rest = positive(-to_end.dot(&normal)) * f64::from(1.0 - hit.fraction);
            Some((normal, f64::from(hit.depth) + rest))
        });
        ways_out.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn overlap_of(&self, figure: &Figure<D>, center: Exact<D>, motion: Exact<D>) -> Option<Hit<D>> {
        let cast = figure.cast(center, motion).with_filter(self.solid_layers());
        figure.hit(self.world, &cast.with_touching(Touching::Hits))
    }

    /// If its centre is inside a solid, the nearest place that is in none: up first, then to the sides, then down.
    fn unburied(&self) -> Option<Exact<D>> {
        let core = Figure::core(self.character);
        // On a face that two solids share, it is inside neither.
        let is_buried = |center: &Exact<D>| {
            let hit = self.overlap_of(&core, *center, Exact::zeros());
            hit.is_some_and(|hit| f64::from(hit.depth - core.radius) > -self.margin)
        };
        let center = Some(self.character.center).filter(is_buried)?;
        let sides = (0..D).filter_map(|axis| self.level(along_axis(axis, 1.0)).try_normalize(0.5));
        let ways =
            [self.up].into_iter().chain(sides.flat_map(|side| [side, -side])).chain([-self.up]);
        let stride = f64::from(self.character.options.inner_radius());
        (1..=MAX_BURIAL)
            .flat_map(|count| {
                ways.clone().map(move |way| center + way * (stride * f64::from(count)))
            })
            .find(|place| !is_buried(place))
    }
}
