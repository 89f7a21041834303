//! Asking the world, the one-way platforms and the neighbours what is in the way.

use super::{Step, positive};
use crate::character::bounded;
use crate::figure::Figure;
use crate::{CharacterContact, Exact};
use springald_math::internal::{convert, direction};
use springald_physics::world::internal::{SAME_PLANE, Touching};
use springald_physics::world::{Cast, Filter, Hit, Layers, Objects, Surface};

/// A sweep looks this many margins past its end, so that even a creep stops a whole margin short.
const LOOKAHEAD: f64 = 16.0;

/// It does not close a gap by less than this fraction of a margin, so that standing still changes no bit.
const LEAST_TRAVEL: f64 = 1.0 / 32.0;

/// The downward part of a ceiling's normal: 45°.
const CEILING: f64 = core::f64::consts::FRAC_1_SQRT_2;

/// A slide that keeps less than this fraction of the wanted motion is none: the wall was met head on.
pub(super) const LEAST_SLIDE: f64 = 2e-3;

/// The most surfaces that one move deals with. A flight of stairs takes two for each step.
pub(super) const MAX_SLIDES: usize = 16;

/// Whose surface was hit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    World,
    Platform,
    Neighbour,
}

/// What stops a sweep.
#[derive(Clone, Copy)]
pub(super) struct Obstacle<const D: usize> {
    pub(super) hit: Hit<D>,
    pub(super) owner: Owner,
    /// The hit's, at unit length.
    pub(super) normal: Exact<D>,
    /// How much of the motion can be made.
    pub(super) fraction: f64,
    /// If that leaves under half a margin, what the next slide must gain along the normal to have a whole one.
    pub(super) shortfall: f64,
}

impl<const D: usize> Step<'_, D> {
    /// Moves as far along `motion` as it can.
    #[inline]
    pub(super) fn advance(&mut self, motion: Exact<D>) -> Option<Obstacle<D>> {
        self.advance_by(self.figure, motion)
    }

    /// The same, where only the `part` of its figure can meet anything.
    #[inline]
    pub(super) fn advance_by(&mut self, part: Figure<D>, motion: Exact<D>) -> Option<Obstacle<D>> {
        let obstacle = self.sweep(part, motion);
        self.character.center += motion * obstacle.as_ref().map_or(1.0, |it| it.fraction);
        obstacle
    }

    /// What comes within a margin of `part` along `motion`. The first sweep of a step also frees the character.
    pub(super) fn sweep(&mut self, part: Figure<D>, motion: Exact<D>) -> Option<Obstacle<D>> {
        let length = motion.norm();
        if !(length > 0.0) {
            return None;
        }
        let heading = motion * (1.0 / length);
        let ahead = length + LOOKAHEAD * self.margin;
        let mut nearest = self.solid_ahead(part, heading * ahead);
        if self.character.is_crushed || !self.neighbours.places.is_empty() || self.has_platforms() {
            self.look_further(&mut nearest, part, heading * ahead);
        }
        let (hit, owner, offset) = nearest?;

        // The cast was rounded, so the gap is measured from where the character really is.
        let normal = direction(convert(hit.normal)).unwrap_or(-heading);
        let start = self.character.center + offset;
        let rounded = |at: Exact<D>| -> Exact<D> { convert(convert::<f64, f32, D>(at)) };
        let from = rounded(start);
        let touching = from + (rounded(start + heading * ahead) - from) * f64::from(hit.fraction);
        let gap = (start - touching).dot(&normal) - f64::from(hit.depth);
        let closing = (-heading.dot(&normal)).max(f64::EPSILON);
        let to_touch = (gap / closing).min(f64::from(hit.fraction) * ahead + self.margin);

        // How much sooner a ball that is a margin larger would touch the same point.
        let radius = f64::from(self.character.options.radius) - self.margin;
        let lead = radius * closing;
        let sooner = (lead * lead + self.margin * (2.0 * radius + self.margin)).sqrt() - lead;
        let travel = to_touch - sooner;
        let travel = if travel > LEAST_TRAVEL * self.margin { travel } else { 0.0 };
        let shortfall = self.margin - (gap - travel * closing);
        (travel < length).then(|| Obstacle {
            hit,
            owner,
            normal,
            fraction: travel / length,
            shortfall: if shortfall > 0.5 * self.margin && !self.character.is_crushed {
                shortfall.min(2.0 * self.margin)
            } else {
                0.0
            },
        })
    }

    /// The first solid that `part` meets, with the offset of what was swept.
    #[inline]
    fn solid_ahead(
        &mut self,
        part: Figure<D>,
        motion: Exact<D>,
    ) -> Option<(Hit<D>, Owner, Exact<D>)> {
        if !self.is_checked {
            self.is_checked = true;
            let cast = self.solid_cast(&self.figure, motion).with_touching(Touching::Hits);
            match self.figure.hit(self.world, &cast) {
                Some(hit) if hit.fraction == 0.0 => self.depenetrate(),
                hit => {
                    self.character.is_crushed = false;
                    return Some((hit?, Owner::World, self.figure.offset));
                }
            }
        }
        let part = if self.character.is_crushed { self.figure } else { part };
        Some((part.hit(self.world, &self.solid_cast(&part, motion))?, Owner::World, part.offset))
    }

    /// Replaces `nearest` with any neighbour or platform that comes first.
    #[inline(never)]
    fn look_further(
        &self,
        nearest: &mut Option<(Hit<D>, Owner, Exact<D>)>,
        part: Figure<D>,
        motion: Exact<D>,
    ) {
        let mut offer = |hit: Option<Hit<D>>, owner, figure: &Figure<D>| {
            if let Some(hit) = hit
                && nearest.is_none_or(|(first, ..)| hit.fraction < first.fraction)
            {
                *nearest = Some((hit, owner, figure.offset));
            }
        };
        if self.character.is_crushed {
            let core = Figure::core(self.character);
            offer(self.world.cast(&self.solid_cast(&core, motion)), Owner::World, &core);
        }
        if !self.neighbours.places.is_empty() {
            offer(
                part.hit(&self.neighbours, &self.solid_cast(&part, motion)),
                Owner::Neighbour,
                &part,
            );
        }
        if self.has_platforms() {
            let sole = self.figure.sole(self.up);
            offer(self.platform(self.solid_cast(&sole, motion)), Owner::Platform, &sole);
        }
    }

    #[inline]
    pub(super) fn has_platforms(&self) -> bool {
        self.platform_layers() != Layers::NONE && !self.character.is_flying
    }

    /// The first top of a one-way platform that the sole's `cast` comes down on.
    pub(super) fn platform(&self, cast: Cast<D>) -> Option<Hit<D>> {
        let layers = self.platform_layers();
        let is_top = |hit: &Hit<D>| {
            f64::from(hit.depth) < 0.5 * self.margin
                && self.is_walkable(convert(hit.normal))
                && !(hit.from_behind && self.is_inside_mesh(hit, &cast))
        };
        let first = self.world.cast(&cast.with_filter(Filter::new(layers, cast.filter.objects)))?;
        if is_top(&first) {
            return Some(first);
        }
        let others = Filter::new(layers, Objects::Except(first.surface.object));
        self.world.cast(&cast.with_filter(others)).filter(is_top)
    }

    /// Whether the back of a face that was `hit` is the bottom of a closed mesh, and not a sheet that is wound the other way.
    fn is_inside_mesh(&self, hit: &Hit<D>, cast: &Cast<D>) -> bool {
        let point: Exact<D> = convert(hit.point);
        let [start, end] = [self.margin, self.character.options.height.into()]
            .map(|height| convert::<f64, f32, D>(point + self.up * height));
        let moment = cast.moment_of(hit);
        let ray = Cast::ray(start, end).with_filter(Objects::Only(hit.surface.object));
        self.world.cast(&ray.during(moment, moment)).is_some_and(|above| above.from_behind)
    }

    #[inline]
    fn platform_layers(&self) -> Layers {
        self.character.options.layers & self.character.options.one_way_layers
    }

    #[inline]
    pub(super) fn solid_layers(&self) -> Layers {
        self.character.options.layers & !self.character.options.one_way_layers
    }

    /// `figure`'s sweep from where the character is, among solids.
    #[inline]
    pub(super) fn solid_cast(&self, figure: &Figure<D>, motion: Exact<D>) -> Cast<D> {
        let cast = figure.cast(self.character.center, motion);
        cast.with_filter(self.solid_layers()).with_touching(Touching::Exact)
    }

    /// The first solid on a ray.
    pub(super) fn ray(&self, start: Exact<D>, motion: Exact<D>) -> Option<Hit<D>> {
        let ray = Cast::ray(convert::<f64, f32, D>(start), convert::<f64, f32, D>(start + motion));
        self.world.cast(&ray.with_filter(self.solid_layers()).during(1.0, 1.0))
    }

    /// `hit` as the game is told of it, but for its impact speed.
    #[inline]
    pub(super) fn contact(
        &self,
        hit: &Hit<D>,
        owner: Owner,
        normal: Exact<D>,
    ) -> CharacterContact<D> {
        let mut contact = CharacterContact {
            point: hit.point,
            normal: convert(normal),
            surface: hit.surface,
            velocity: hit.surface_velocity,
            impact_speed: 0.0,
            character: None,
        };
        if owner == Owner::Neighbour {
            contact.character = Some(hit.surface.part as usize);
            contact.surface = Surface::default();
        } else if let Some(motion) = self.world.motion_of(hit.surface.object) {
            contact.velocity += convert(motion.velocity(convert(hit.point), 1.0) / self.dt);
        }
        contact.velocity = bounded(contact.velocity);
        contact
    }

    pub(super) fn is_ceiling(&self, normal: Exact<D>) -> bool {
        self.height(normal) < -CEILING && !self.character.is_flying
    }

    /// Notes a wall or ceiling that it met at `velocity`, in the world.
    pub(super) fn report(&mut self, mut contact: CharacterContact<D>, velocity: Exact<D>) {
        let normal = convert(contact.normal);
        let closing = (convert::<f32, f64, D>(contact.velocity) - velocity).dot(&normal);
        contact.impact_speed = positive(closing) as f32;
        let is_same = |known: &Option<CharacterContact<D>>| {
            known.is_some_and(|known| f64::from(known.normal.dot(&contact.normal)) > SAME_PLANE)
        };
        if self.is_ceiling(normal) {
            self.character.ceiling.get_or_insert(contact);
        } else if !self.character.walls.iter().any(is_same) {
            let [latest, earlier, _] = self.character.walls;
            self.character.walls = [Some(contact), latest, earlier];
        }
    }
}
