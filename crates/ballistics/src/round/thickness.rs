//! Finding the far side of a wall.
//!
//! A solid has one way out. A mesh is a heap of faces that may hold many walls, which touch, overlap or are mere
//! sheets, so the face that a round enters by must be paired with the one that it leaves by.

use super::bounce::skin;
use super::wall::Wall;
use crate::tangent::across;
use springald_math::SVector;
use springald_math::internal::direction;
use springald_physics::world::internal::Listing;
use springald_physics::world::{Cast, Hit, ObjectId, Objects, World};

/// The far side of a wall is looked for this many metres on.
pub(super) const MAX_THICKNESS: f32 = 1000.0;

/// It is looked for among so many crossings in turn, so that what lies behind the wall costs nothing: those of a plain
/// wall, of one that abuts another, and all.
const CROSSINGS: [u8; 3] = [2, 4, 0];

/// Two faces of one material that stand back to back, up to this many metres apart, are a wall even if nothing joins
/// them: rooms are often modelled so.
const MAX_OPEN_THICKNESS: f32 = 1.5;

/// Faces at a smaller angle than this sine stand back to back.
const PARALLEL: f32 = 0.1;

/// Below this sine, rounding decides where a path crosses a face, and which way two faces converge.
const GRAZING: f32 = 1e-3;

/// A line that starts a skin from a face, and has not crossed it in this many, has slipped past its edge.
const ENTRY_SKINS: f32 = 400.0;

/// The radius of a sweep that stands in for a ray, to which a mesh's faces that are flush count as one.
const HAIR: f32 = 1e-6;

/// How many back faces on a path are searched for another that is flush with them.
const SEARCHED_BACKS: usize = 4;

/// Where a path leaves a wall.
pub(super) struct FarSide<const D: usize> {
    pub(super) hit: Hit<D>,
    /// Metres along the path from where it went in.
    pub(super) thickness: f32,
}

/// How far along `heading` rounding may move the place at which a path meets the face at `hit`.
pub(super) fn blur<const D: usize>(hit: &Hit<D>, heading: SVector<f32, D>) -> f32 {
    2.0 * skin(&hit.point) / heading.dot(&hit.normal).abs().max(GRAZING)
}

/// Asks where lines cross the faces of one object.
pub(super) struct Gauge<'a, const D: usize> {
    pub(super) world: &'a dyn World<D>,
    pub(super) object: ObjectId,
    pub(super) crossings: &'a mut Vec<Hit<D>>,
}

impl<const D: usize> Gauge<'_, D> {
    /// The far side of the wall at `hit`; `None` if that is a sheet. The round is already in `walls`, whose distances
    /// count from the start of the cast that gave `hit`.
    pub(super) fn far_side(
        &mut self,
        hit: &Hit<D>,
        heading: SVector<f32, D>,
        walls: &[Wall],
    ) -> Option<FarSide<D>> {
        let object = self.object;
        // A point's line goes in by the very face that it hit, and most often leaves by the next.
        let is_plain = hit.center == hit.point && walls.iter().all(|wall| wall.object != object);
        if is_plain && hit.from_behind {
            return None;
        }
        let skin = skin(&hit.point);
        let start = hit.point + hit.normal * skin;
        // A back face belongs to one wall only.
        let is_taken = |crossing: &Hit<D>| {
            let ahead = hit.distance + (crossing.point - hit.point).dot(&heading);
            let blur = blur(crossing, heading);
            let mut backs = walls
                .iter()
                .filter(|wall| wall.object == object)
                .filter_map(|wall| wall.exit.or(wall.entry));
            crossing.from_behind && backs.any(|back| back.holds(crossing, ahead, blur))
        };

        let line = self.line(start, heading * MAX_THICKNESS);
        for &fractions in &CROSSINGS[usize::from(!is_plain)..] {
            let listing = Listing { fractions, every_face: false };
            if fractions == CROSSINGS[0] {
                let next =
                    self.world.cast(&line.knowing(object, [Some(hit.surface.part), None]))?;
                let mut entry = *hit;
                entry.distance = skin / -heading.dot(&hit.normal);
                if !(next.from_behind && 0.0 < entry.distance && entry.distance < next.distance) {
                    continue;
                }
                self.crossings.clear();
                self.crossings.extend([entry, next]);
            } else {
                self.world.cast_all(&line.with_listing(listing), self.crossings);
            }
            let is_whole = listing.is_whole(self.crossings);
            let entry = match self.crossings.iter().find(|crossing| !is_taken(crossing)) {
                None if !is_whole => continue,
                entry => *entry?,
            };
            if entry.from_behind || entry.distance > ENTRY_SKINS * skin {
                return None;
            }
            if is_whole && self.crossings.len() == 1 {
                return None;
            }
            let flush = entry.distance + 0.25 * blur(&entry, heading);
            let mut beyond = self.crossings.iter().filter(|crossing| crossing.distance > flush);
            let next = beyond.clone().next().map_or(flush, |next| next.distance);
            let backs: [_; SEARCHED_BACKS] =
                core::array::from_fn(|_| beyond.find(|crossing| crossing.from_behind).copied());
            self.crossings.retain(|crossing| !is_taken(crossing));

            let inside = start + heading * (0.5 * (entry.distance + next));
            let later = &mut self.crossings[1..];
            let paired = pair(hit, later, heading);
            let first = later.first().map(|first| first.distance);
            let exit = match paired {
                Exit::Closed(exit) if exit.surface.material == hit.surface.material => exit,
                _ if !is_whole && fractions == CROSSINGS[0] => continue,
                Exit::Closed(exit) => self.twin(&exit, hit, walls).unwrap_or(exit),
                Exit::Open(exit) => {
                    match backs.iter().flatten().find_map(|back| self.twin(back, hit, walls)) {
                        Some(twin) => better(hit, exit, twin),
                        None if is_whole => exit?,
                        None if self.may_enclose(inside, &entry) => continue,
                        None => return None,
                    }
                }
            };
            let far_side = FarSide { hit: exit, thickness: exit.distance - entry.distance };
            if exit.surface.part == entry.surface.part {
                return Some(far_side);
            }
            // A sheet may be modelled with a face to each side.
            if exit.distance <= flush {
                return None;
            }
            let is_slab = first == Some(exit.distance) && are_back_to_back(&entry, &exit);
            return (is_slab || self.encloses(inside, [&entry, &exit])).then_some(far_side);
        }
        None
    }

    /// The face by which a line from `start` leaves the `depth`th of the walls that it starts in.
    pub(super) fn way_out(
        &mut self,
        start: SVector<f32, D>,
        heading: SVector<f32, D>,
        mut depth: i32,
    ) -> Option<Hit<D>> {
        let line = self.line(start, heading * MAX_THICKNESS);
        let first = self.world.cast(&line)?;
        if first.from_behind && depth == 1 {
            return Some(first);
        }
        self.world.cast_all(&line, self.crossings);
        self.crossings.iter().copied().find(|crossing| {
            depth += if crossing.from_behind { -1 } else { 1 };
            depth == 0
        })
    }

    /// If `back` stands for several faces that are flush, one that may be `front`'s and is none of `walls`'.
    fn twin(&mut self, back: &Hit<D>, front: &Hit<D>, walls: &[Wall]) -> Option<Hit<D>> {
        let height = back.normal * (2.0 * skin(&back.point));
        let hair = Cast::sphere(back.point + height, back.point - height, HAIR);
        self.world.cast_all(&hair.with_filter(Objects::Only(self.object)), self.crossings);
        // The next triangle in the list is the other half of the same face.
        let is_apart = |face: &Hit<D>, part: u32| face.surface.part.abs_diff(part) > 1;
        let faces = self.crossings.iter().filter(|face| face.from_behind);
        faces.clone().find(|face| is_apart(face, back.surface.part))?;
        let taken =
            walls.iter().filter(|wall| wall.object == self.object).filter_map(|wall| wall.exit);
        let twin = faces
            .filter(|face| face.surface.material == front.surface.material)
            .filter(|face| taken.clone().all(|exit| is_apart(face, exit.part)))
            .min_by_key(|face| face.surface.part.abs_diff(front.surface.part))?;
        let mut exit = *back;
        exit.surface = twin.surface;
        Some(exit)
    }

    fn line(&self, start: SVector<f32, D>, motion: SVector<f32, D>) -> Cast<D> {
        let ray = Cast::ray(start, start + motion).with_exits().with_borders();
        ray.with_filter(Objects::Only(self.object))
    }

    /// Whether any line from `point` along the face at `entry` leaves through a back face. If none does, that is a sheet.
    fn may_enclose(&mut self, point: SVector<f32, D>, entry: &Hit<D>) -> bool {
        let along = across(&[entry.normal]);
        let aside = across(&[entry.normal, along]);
        let mut headings = [along, -along, aside, -aside].into_iter().take(2 * D - 2);
        headings.any(|heading| self.way_out(point, heading, 1).is_some())
    }

    /// Whether `point`, between two faces, is inside a wall rather than in the open between two sheets.
    ///
    /// Lines are sent sideways, and vote by whether they leave through a back face. Half are enough, since levels
    /// leave out the faces that nobody sees; so is the one toward the ridge of a hill.
    fn encloses(&mut self, point: SVector<f32, D>, [entry, exit]: [&Hit<D>; 2]) -> bool {
        let front = entry.normal;
        let back = -exit.normal;
        let cosine = front.dot(&back);
        let converging = back - front * cosine;
        let sine = converging.norm();
        let along = if sine > GRAZING { converging / sine } else { across(&[front]) };
        let to_front = (entry.point - point).dot(&front);
        let to_back = (exit.point - point).dot(&back);
        let ridge = front * (to_front - cosine * to_back) + back * (to_back - cosine * to_front);
        let ridge = direction(ridge).filter(|_| sine > GRAZING).unwrap_or(along);

        let mut is_closed = |heading| self.way_out(point, heading, 1).is_some();
        let has_ridge = is_closed(ridge);
        if has_ridge && sine > PARALLEL {
            return true;
        }
        let aside = across(&[front, along]);
        let others = [-along, aside, -aside].into_iter().take(2 * D - 3);
        let needed = D - 1 - usize::from(has_ridge);
        others.filter(|heading| is_closed(*heading)).take(needed).count() == needed
    }
}

/// The back face that best matches a front one.
enum Exit<const D: usize> {
    /// As many back faces have been crossed as front ones.
    Closed(Hit<D>),
    /// The crossings ran out first, so one of the front faces is a sheet, or the line is too short.
    Open(Option<Hit<D>>),
}

/// Chooses the way out of the wall at `hit` from the `later` crossings of its object.
fn pair<const D: usize>(hit: &Hit<D>, later: &mut [Hit<D>], heading: SVector<f32, D>) -> Exit<D> {
    // Where two walls abut, the first ends before the second begins, whichever way rounding fell.
    for place in 1..later.len() {
        let [front, back] = [later[place - 1], later[place]];
        if !front.from_behind
            && back.from_behind
            && front.surface.part != back.surface.part
            && back.distance - front.distance <= 0.5 * blur(&back, heading)
        {
            later.swap(place - 1, place);
        }
    }
    let is_foreign = |exit: &Hit<D>| exit.surface.material != hit.surface.material;
    let mut best = None::<Hit<D>>;
    let mut depth = 1;
    for (place, crossing) in later.iter().enumerate() {
        if !crossing.from_behind {
            depth += 1;
            continue;
        }
        depth -= 1;
        let exit = better(hit, best, *crossing);
        // Front faces that are flush count as one crossing, which leaves a back face over.
        let has_rival = later.get(place + 1).is_some_and(|next| next.from_behind);
        if depth <= 0 && !(is_foreign(&exit) && has_rival) {
            return Exit::Closed(exit);
        }
        best = Some(exit);
    }
    Exit::Open(best.filter(|exit| !is_foreign(exit)))
}

/// The likelier way out. Among walls that overlap, a face's own has its material, and triangles that are listed near it.
fn better<const D: usize>(front: &Hit<D>, best: Option<Hit<D>>, other: Hit<D>) -> Hit<D> {
    let rank = |back: &Hit<D>| {
        (
            back.surface.material != front.surface.material,
            back.surface.part.abs_diff(front.surface.part),
        )
    };
    best.filter(|best| rank(best) <= rank(&other)).unwrap_or(other)
}

fn are_back_to_back<const D: usize>(entry: &Hit<D>, exit: &Hit<D>) -> bool {
    entry.surface.material == exit.surface.material
        && (entry.normal - exit.normal).norm() <= PARALLEL
        && (entry.point - exit.point).dot(&entry.normal) <= MAX_OPEN_THICKNESS
}
