//! Drawing up both sides on a level that nobody has laid out for a siege.

use super::{Battlefield, Crate, Defender, Outcome};
use springald::math::{self, Aabb, Rng, Vector2, Vector3};
use springald::physics::world::{Cast, Shape, StaticWorld, World};

/// Plumb lines dropped through the level.
const SOUNDINGS: usize = 6000;
const BATTERIES: usize = 7;
const TARGETS: usize = 5;
/// A level up to this wide, in metres, is taken for a model. On a wider one, figures grow so that they still show.
const LIFE_SIZE: f32 = 90.0;

/// A battery's place and its targets', on the ground.
type Post = (Vector3<f32>, Vec<Vector3<f32>>);

impl Battlefield {
    /// Finds the ground of any `level` with +Y up. Under open sky, batteries ring a stronghold near the
    /// middle; indoors, they spread out and shoot across the rooms that they can see.
    pub fn survey(level: impl Into<Shape<3>>) -> Outcome<Self> {
        let mut world = StaticWorld::new();
        let mut rng = Rng::new(1);
        world.insert(level.into())?;
        let width = world.bounds().size().xz().max();
        let size = width / LIFE_SIZE;
        let stature = 2.0 * size.min(size.sqrt());
        let places = find_places(&world, stature, &mut rng);
        if places.len() < 2 {
            return Err("the level has no ground to stand on (+Y must be up)".into());
        }

        let sky = |place: &&Vector3<f32>| {
            world.line_of_sight(*place + Vector3::y() * stature, *place + Vector3::y() * width)
        };
        let is_outdoors = places.iter().filter(sky).count() * 3 > places.len() * 2;
        let posts = if is_outdoors {
            ring_stronghold(&places.iter().filter(sky).copied().collect::<Vec<_>>())
        } else {
            let roofed: Vec<_> = places.iter().filter(|place| !sky(place)).copied().collect();
            spread_through_rooms(&world, &roofed, stature)
        };
        let ranges =
            posts.iter().flat_map(|(at, targets)| targets.iter().map(move |to| (to - at).norm()));
        let range = ranges.clone().sum::<f32>() / ranges.count().max(1) as f32;

        let mut field = Self::empty(world, range.max(stature), stature)?;
        for (foot, targets) in posts {
            field.add_battery(foot, targets.into_iter())?;
        }
        if field.batteries.is_empty() {
            return Err("the level has no room for a shot".into());
        }
        field.garrison(&mut rng);
        Ok(field)
    }

    /// Puts a patrol and a crate or two by each target, where they fit.
    fn garrison(&mut self, rng: &mut Rng) {
        let world = &self.world;
        let stature = self.stature;
        let ground = |near: Vector3<f32>, slack: f32| {
            let slack = Vector3::y() * slack;
            world.raycast(near + slack, near - slack).map(|hit| hit.point)
        };
        let chest = Vector3::y() * stature * 0.6;
        let targets: Vec<_> = self.shots().map(|shot| shot.point).collect();
        for target in targets {
            let mut nearby = |reach: f32| {
                let offset =
                    Vector3::new(rng.between(-reach, reach), 0.0, rng.between(-reach, reach));
                let foot = ground(target + offset, stature * 0.7)?;
                (has_room(world, foot, stature)
                    && world.line_of_sight(target + chest, foot + chest))
                .then_some(foot)
            };
            let beat = (0..8).find_map(|_| {
                let beat = [nearby(3.0 * stature)?, nearby(3.0 * stature)?];
                ground(beat[0].lerp(&beat[1], 0.5), stature * 0.15)?;
                world.line_of_sight(beat[0] + chest, beat[1] + chest).then_some(beat)
            });
            self.defenders.extend(beat.map(|beat| Defender::new(beat, 0.0, stature)));

            let is_free = |new: &Crate| {
                self.crates.iter().all(|old| !old.bounds.touches(&new.bounds))
                    && self.batteries.iter().all(|battery| {
                        (battery.position - new.bounds.center()).norm() > 1.5 * stature
                    })
            };
            let found = (0..8).filter_map(|_| nearby(1.5 * stature));
            let found = found.map(|foot| Crate::new(foot, 0.6 * stature)).find(is_free);
            self.crates.extend(found);
        }
    }
}

fn has_room(world: &StaticWorld<3>, foot: Vector3<f32>, stature: f32) -> bool {
    world.closest_point(foot + Vector3::y() * stature * 0.7, stature * 0.5).is_none()
}

/// Points on gentle ground with room to stand, in random order.
fn find_places(world: &StaticWorld<3>, stature: f32, rng: &mut Rng) -> Vec<Vector3<f32>> {
    let bounds = world.bounds();
    let mut hits = Vec::new();
    let mut floors = Vec::new();
    let mut backs = Vec::new();
    for _ in 0..SOUNDINGS {
        let [x, z] = [0, 2].map(|axis| rng.between(bounds.min[axis], bounds.max[axis]));
        let plumb = Cast::ray([x, bounds.max.y + stature, z], [x, bounds.min.y - stature, z]);
        world.cast_all(&plumb, &mut hits);
        for hit in
            hits.iter().filter(|hit| hit.normal.y > 0.85 && has_room(world, hit.point, stature))
        {
            if hit.from_behind { &mut backs } else { &mut floors }.push(hit.point);
        }
    }
    // Backs are the tops of ceilings, unless the whole level is wound the other way.
    if floors.len() * 10 > backs.len() { floors } else { backs }
}

fn nearest(places: &[Vector3<f32>], to: Vector2<f32>) -> Vector3<f32> {
    let distance = |place: &Vector3<f32>| (place.xz() - to).norm();
    places.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
}

fn ring_stronghold(places: &[Vector3<f32>]) -> Vec<Post> {
    let bounds = Aabb::from_points(places.iter().map(|place| place.xz()));
    let round = |turns: f32, share: f32| {
        let (sin, cos) = math::sin_cos(turns * std::f32::consts::TAU);
        nearest(
            places,
            bounds.center() + bounds.size().component_mul(&Vector2::new(cos, sin)) * share,
        )
    };
    let post = |battery: usize| {
        let turns = (battery as f32 + 0.3) / BATTERIES as f32;
        let targets = (0..TARGETS).map(|target| {
            let across = target as f32 / (TARGETS - 1) as f32 - 0.5;
            round(turns + 0.3 * across, [0.1, 0.04][target % 2])
        });
        (round(turns, 0.42), targets.collect())
    };
    (0..BATTERIES).map(post).collect()
}

fn spread_through_rooms(
    world: &StaticWorld<3>,
    places: &[Vector3<f32>],
    stature: f32,
) -> Vec<Post> {
    let chest = Vector3::y() * stature * 0.7;
    let view = |&from: &Vector3<f32>| {
        let seen =
            places.iter().take(800).filter(|&to| world.line_of_sight(from + chest, to + chest));
        let mut seen: Vec<_> = seen.copied().collect();
        seen.sort_by(|a, b| (b - from).norm().total_cmp(&(a - from).norm()));
        let targets: Vec<_> = (0..TARGETS)
            .filter_map(|rank| seen.get(seen.len() * (rank + 1) / 12))
            .copied()
            .collect();
        (from, targets)
    };
    let mut candidates: Vec<Post> = places.iter().take(120).map(view).collect();
    let mut posts: Vec<Post> = Vec::new();
    while posts.len() < BATTERIES && !candidates.is_empty() {
        // A long view, far from the batteries so far.
        let merit = |(at, targets): &Post| {
            let apart = posts.iter().map(|(other, _)| (other - at).norm()).reduce(f32::min);
            targets.last().map_or(0.0, |target| (target - at).norm()) * apart.unwrap_or(1.0)
        };
        candidates.sort_by(|a, b| merit(a).total_cmp(&merit(b)));
        posts.extend(candidates.pop());
    }
    posts
}
