//! A picture of a run: everyone's trail, and a close look at the busiest moment of each deed.

use super::{Deed, Walkers};
use crate::picture::{Camera, Canvas3, Color, Image, Stroke};
use springald::character::Character;
use springald::math::{Aabb, Vector3, sin_cos};
use springald::physics::world::{Cast, World};

const OVERVIEW: [usize; 2] = [1800, 900];
const CLOSE_UP_HEIGHT: usize = 400;
/// People this near each other are in one close-up, in metres.
const NEAR: f32 = 3.0;
/// A point of each trail is kept, and close-ups are looked for, once in this many ticks.
const STRIDE: u32 = 4;
/// The points in a trail.
const TRAIL: usize = 150;

/// The most people yet seen doing one thing in one place.
#[derive(Debug)]
struct Moment {
    count: usize,
    place: Vector3<f32>,
    walkers: Walkers,
}

impl Moment {
    /// The place round it from which the most of those doing `deed` can be seen.
    fn eye(&self, deed: Deed) -> Vector3<f32> {
        let eyes = (0..8_u8).map(|eighth| {
            let (sin, cos) = sin_cos(0.5 + f32::from(eighth) * core::f32::consts::FRAC_PI_4);
            self.place + Vector3::new(sin, 0.7, cos) * 9.0
        });
        let mut hits = Vec::new();
        let hidden = |eye: &Vector3<f32>| {
            let places = self.walkers.doing(deed).map(Character::center);
            let near = places.filter(|place| (place - self.place).norm() < NEAR);
            // The backs of walls are cut away, so only their fronts hide anything.
            let is_hidden = |place: &Vector3<f32>| {
                self.walkers.world.cast_all(&Cast::ray(eye, place), &mut hits);
                hits.iter().any(|hit| !hit.from_behind)
            };
            near.filter(is_hidden).count()
        };
        eyes.min_by_key(hidden).unwrap_or(self.place)
    }
}

/// What has been seen of a run.
#[derive(Debug, Default)]
pub struct Film {
    /// Everyone's feet, oldest first.
    frames: Vec<Vec<Vector3<f32>>>,
    /// For each of [`Deed::ALL`].
    moments: [Option<Moment>; Deed::ALL.len()],
}

impl Film {
    /// Call it after each step.
    pub fn record(&mut self, walkers: &Walkers) {
        if !walkers.tick.is_multiple_of(STRIDE) {
            return;
        }
        if self.frames.len() == TRAIL {
            self.frames.remove(0);
        }
        self.frames.push(walkers.people.iter().map(Character::feet).collect());
        for (deed, best) in Deed::ALL.into_iter().zip(&mut self.moments) {
            let places: Vec<_> = walkers.doing(deed).map(Character::center).collect();
            for &place in &places {
                let count = places.iter().filter(|&other| (other - place).norm() < NEAR).count();
                if best.as_ref().is_none_or(|best| count >= best.count) {
                    *best = Some(Moment { count, place, walkers: walkers.clone() });
                }
            }
        }
    }

    /// The run, which has left `walkers` as they are, on a canvas that shows their `level`.
    pub fn picture(&self, walkers: &Walkers, level: &Canvas3) -> Image {
        let [width, height] = OVERVIEW;
        let mut picture = Image::new(width, height + CLOSE_UP_HEIGHT, Color::INK);
        picture.paste(&self.overview(walkers, level), 0, 0);
        let seen = Deed::ALL.iter().zip(&self.moments);
        let seen: Vec<_> =
            seen.filter_map(|(deed, moment)| Some((deed, moment.as_ref()?))).collect();
        for (column, &(deed, moment)) in seen.iter().enumerate() {
            let each = width / seen.len();
            let camera = Camera::new(moment.eye(*deed), moment.place);
            let mut frame =
                moment.walkers.canvas(level).render(&camera, each - 4, CLOSE_UP_HEIGHT - 4);
            frame.label(
                [10.0; 2],
                &format!("{:.1} s: {}", moment.walkers.seconds(), deed.name()),
                12.0,
            );
            picture.paste(&frame, column * each + 2, height + 4);
        }
        picture
    }

    fn overview(&self, walkers: &Walkers, level: &Canvas3) -> Image {
        let mut canvas = walkers.canvas(level);
        for person in 0..walkers.people.len() {
            let trail = self.frames.iter().map(|feet| feet[person] + Vector3::y() * 0.08);
            canvas.line(trail, Stroke::new(Color::series(person).with_alpha(0.8), 1.8).fading());
        }
        let places = self.frames.iter().flatten().copied();
        let places = places.chain(walkers.people.iter().map(Character::feet));
        let corners = |feet: Vector3<f32>| [-2.0, 2.0].map(|side| feet.add_scalar(side));
        let points: Vec<_> = places.flat_map(corners).collect();
        // From the side on which the walks are widest.
        let size = Aabb::from_points(points.iter().copied()).size();
        let from = if size.x >= size.z { [0.2, 0.9, 1.0] } else { [1.0, 1.3, 0.2] };
        let camera = Camera::fitting(&points, from, OVERVIEW);
        let mut overview = canvas.render(&camera, OVERVIEW[0], OVERVIEW[1]);
        overview.caption(&format!(
            "{} walkers after {:.0} s",
            walkers.people.len(),
            walkers.seconds()
        ));
        overview
    }
}

impl Walkers {
    fn canvas(&self, level: &Canvas3) -> Canvas3 {
        let mut canvas = level.clone();
        for (id, mesh, _) in &self.machines {
            if let Some(pose) = self.world.pose_of(*id) {
                crate::level::draw_machine(&mut canvas, mesh, &pose);
            }
        }
        for (index, person) in self.people.iter().enumerate() {
            let radius = person.options().radius;
            let [hips, head] = [radius, person.height() - radius]
                .map(|height| person.feet() + Vector3::y() * height);
            canvas.capsule(hips, head, radius, Color::series(index));
            let ahead = self.minds[index].heading(person.feet());
            let across = ahead.cross(&Vector3::y()) * (0.35 * radius);
            let visor = head + ahead * (0.75 * radius);
            canvas.capsule(visor - across, visor + across, 0.3 * radius, Color::INK);
        }
        canvas
    }
}
