//! Which of a world's objects a blade strikes.

use super::blade::MeleeBlade;
use super::gap::find_gap;
use super::search::{Answer, Search, Strike};
use crate::impact::Impact;
use springald_math::internal::convert;
use springald_physics::world::{Cast, Filter, Hit, Layers, ObjectId, Objects, World};

/// A blade that is longer than this, in metres, is cut off at the wall in each of [`SECTORS`] parts of the tick, so
/// that what lies behind costs nothing.
const LONG: f64 = 4.0;
const SECTORS: usize = 16;

/// It is cut off at least this far into the wall, in metres.
const OVERLAP: f64 = 0.01;

/// The most objects that one sweep looks at.
const MAX_OBJECTS: usize = 1024;

/// In a world that tells only a sweep's first hit, an object can be masked by those that have been dealt with. Up to
/// this many such casts are cut smaller, down to this size in metres.
const MAX_MASKED: u32 = 1024;
const SMALLEST_MASKED: f32 = 0.02;

#[derive(Debug, Default)]
pub(super) struct ObjectScratch<const D: usize> {
    /// The objects that need no more looking for.
    done: Vec<ObjectId>,
    hits: Vec<Hit<D>>,
}

impl<const D: usize> ObjectScratch<D> {
    /// Adds the first impact on each object that is not among `struck`.
    pub(super) fn strike(
        &mut self,
        blade: &MeleeBlade<D>,
        world: &dyn World<D>,
        struck: &[ObjectId],
        impacts: &mut Vec<Impact<f32, D>>,
    ) {
        let sectors = (blade.length() > LONG).then(|| spans(blade, world));
        let spans = sectors.as_ref().map_or(&[[0.0, 1.0]][..], |spans| spans);
        struck.clone_into(&mut self.done);
        let mut from = 0.0;
        let mut masked = 0;
        for _ in 0..MAX_OBJECTS {
            let ask = &mut |cast: &Cast<D>| self.first_new(world, cast, blade.cover, &mut masked);
            let Some(first) = Search::new(blade, spans, ask).first(from) else { break };
            let object = first.hit.surface.object;
            self.done.push(object);
            from = first.moment;

            let is_it = |hit: &Hit<D>| hit.surface.object == object;
            let only = Filter::new(blade.cover.layers, Objects::Only(object));
            let ask =
                &mut |cast: &Cast<D>| world.cast(&cast.with_filter(only)).filter(is_it).into();
            let cover = |Strike { hit, moment }: &Strike<D>| {
                world.cast(&blade.sight(hit.point, *moment)).filter(|wall| !is_it(wall))
            };
            let strike = Search::new(blade, spans, ask).first_open(first, &cover);
            impacts.extend(strike.map(|strike| blade.impact(&strike.hit, strike.moment)));
        }
    }

    /// The first hit of `cast` on an object that `cover` admits, and that is not done with.
    fn first_new(
        &mut self,
        world: &dyn World<D>,
        cast: &Cast<D>,
        cover: Filter,
        masked: &mut u32,
    ) -> Answer<D> {
        let Self { done, hits } = self;
        let is_new = |hit: &Hit<D>| {
            cover.admits(hit.surface.object, Layers::ALL) && !done.contains(&hit.surface.object)
        };
        // A filter leaves out only one object, but there is seldom more than one in the way.
        let mut objects = match (cover.objects, done.last()) {
            (Objects::All, Some(&last)) => Objects::Except(last),
            (objects, _) => objects,
        };
        for _ in 0..2 {
            match world.cast(&cast.with_filter(Filter::new(cover.layers, objects))) {
                Some(hit) if !is_new(&hit) => objects = Objects::Except(hit.surface.object),
                hit => return hit.into(),
            }
        }
        world.cast_all(&cast.with_filter(cover.layers), hits);
        let hit = hits.iter().copied().find(is_new);
        let size = (cast.end - cast.start).norm().max(2.0 * cast.half_axis.norm());
        if hit.is_none() && hits.len() == 1 && size > SMALLEST_MASKED && *masked < MAX_MASKED {
            *masked += 1;
            return Answer::Unsure;
        }
        hit.into()
    }
}

/// For each sector, the part of the blade's length that may be in the open.
fn spans<const D: usize>(blade: &MeleeBlade<D>, world: &dyn World<D>) -> [[f64; 2]; SECTORS] {
    let wall = |moment| world.cast(&blade.sight(convert(blade.point(1.0, moment)), moment));
    let edge = |sector: usize| sector as f32 / SECTORS as f32;
    let mut next = wall(0.0);
    core::array::from_fn(|sector| {
        let first = core::mem::replace(&mut next, wall(edge(sector + 1)));
        let Some((first, last)) = first.zip(next) else { return [0.0, 1.0] };
        let mut open = first.fraction.max(last.fraction);
        let deepen = |moment| wall(moment).inspect(|hit| open = open.max(hit.fraction));
        let gap = find_gap([(edge(sector), first), (edge(sector + 1), last)], deepen);
        let open = gap.map_or(open.into(), |_| 1.0);
        // Between two rays, a room's corner lies further off than either wall.
        let corner = blade.travel(open) / SECTORS as f64;
        [0.0, (open + (corner + OVERLAP) / blade.length()).min(1.0)]
    })
}
