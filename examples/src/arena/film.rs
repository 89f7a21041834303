//! A picture of a match: its busiest moment, and a close look at each weapon and machine at work.

use super::bot::Bot;
use super::draw::{TEAM_COLORS, draw_blast};
use super::{Arena, BOTS, Score, Vector, Weapon, weapons};
use crate::particles::{DT, Outcome};
use crate::picture::{Camera, Canvas3, Color, Image, Stroke};
use springald::math::{Aabb, sin_cos};
use springald::prelude::*;
use std::collections::BTreeMap;

const OVERVIEW: [usize; 2] = [1500, 720];
const CLOSE_UP_HEIGHT: usize = 320;
const MAX_COLUMNS: usize = 4;
/// What is this near the middle of a close-up is in it, in metres.
const NEAR: f32 = 4.0;
/// The ticks for which a spent round's trail shows, and a blast.
const AFTERGLOW: u32 = 24;
/// How many ticks after a kill its picture is taken, for each weapon.
const EXPOSURE: [u32; 4] = [14, 12, 12, 4];
/// A point of each bot's track is kept once in this many ticks, for the first minute.
const STRIDE: u32 = 5;
const TRACKED: u32 = 3600;

#[derive(Clone, Debug)]
struct Trail {
    weapon: Weapon,
    points: Vec<Vector>,
    last_seen: u32,
}

/// What shows of the rounds and blasts of the last moments.
#[derive(Clone, Debug, Default)]
struct Effects {
    trails: BTreeMap<RoundId, Trail>,
    blasts: Vec<(Vector, u32)>,
}

impl Effects {
    fn record(&mut self, arena: &Arena) {
        let Arena { tick, harm, rounds, .. } = arena;
        // A bullet may be fired and spent within one tick, so its trail starts from where it hit.
        let hits = harm.events.hits().map(|it| {
            let start = it.impact.position - it.impact.velocity * (it.impact.fraction * DT);
            (it.round, it.data.weapon, [start, it.impact.position])
        });
        let flying = rounds
            .iter()
            .map(|it| (it.id, it.data.weapon, [it.position - it.velocity * DT, it.position]));
        for (id, weapon, [start, end]) in hits.chain(flying) {
            let new = || Trail { weapon, points: vec![start], last_seen: 0 };
            let trail = self.trails.entry(id).or_insert_with(new);
            trail.points.push(end);
            trail.last_seen = *tick;
        }
        self.trails.retain(|_, trail| tick - trail.last_seen < AFTERGLOW);
        self.blasts.extend(harm.blasts.iter().map(|(blast, _)| (blast.center(), *tick)));
        self.blasts.retain(|(_, start)| tick - start < AFTERGLOW);
    }

    fn draw(&self, canvas: &mut Canvas3, tick: u32) {
        for Trail { weapon, points, last_seen } in self.trails.values() {
            let alpha = 1.0 - 0.7 * (tick - last_seen) as f32 / AFTERGLOW as f32;
            let color = weapon.color().with_alpha(alpha);
            if *weapon == Weapon::Rifle {
                canvas.line(points, Stroke::new(color.with_alpha(0.8 * alpha), 1.2));
                continue;
            }
            canvas.line(points, Stroke::new(color, 2.6).fading());
            if let Some(head) = points.last().filter(|_| *last_seen == tick) {
                canvas.dot(head, Stroke::new(color, 5.0).glowing());
            }
        }
        for &(center, start) in &self.blasts {
            draw_blast(canvas, center, 0.3 + 0.7 * (tick - start) as f32 / AFTERGLOW as f32);
        }
    }
}

/// The best moment yet seen of one subject.
#[derive(Debug)]
struct Still {
    interest: usize,
    place: Vector,
    arena: Arena,
    effects: Effects,
}

impl Still {
    fn canvas(&self, level: &Canvas3) -> Outcome<Canvas3> {
        let mut canvas = self.arena.canvas(level)?;
        self.effects.draw(&mut canvas, self.arena.tick);
        Ok(canvas)
    }

    /// From the side on which the least is hidden.
    fn close_up(&self, subject: &str, level: &Canvas3, width: usize) -> Outcome<Image> {
        let eyes = (0..12_u8).map(|hour| {
            let (sin, cos) = sin_cos(0.3 + f32::from(hour) * core::f32::consts::FRAC_PI_6);
            self.place + Vector::new(sin, 0.55, cos) * 7.5
        });
        let mut hits = Vec::new();
        let hidden = |eye: &Vector| {
            let bots = self.arena.bots_near(self.place).map(|bot| bot.body.center());
            // The backs of walls are cut away, so only their fronts hide anything.
            let is_hidden = |place: &Vector| {
                self.arena.world.cast_all(&Cast::ray(eye, place), &mut hits);
                hits.iter().any(|hit| !hit.from_behind)
            };
            let around = [Vector::x(), -Vector::x(), Vector::z(), -Vector::z()]
                .map(|side| self.place + side);
            bots.chain(around).chain([self.place; BOTS]).filter(is_hidden).count()
        };
        let camera = Camera::new(eyes.min_by_key(hidden).unwrap_or(self.place), self.place);
        let mut image = self.canvas(level)?.render(&camera, width, CLOSE_UP_HEIGHT - 4);
        image.label([12.0; 2], &format!("{:.1} s: {subject}", self.arena.tick as f32 * DT), 13.0);
        Ok(image)
    }
}

/// What has been seen of a match.
#[derive(Debug, Default)]
pub struct Film {
    effects: Effects,
    /// Each bot's track in its present life; and the tracks that have ended, with their teams.
    tracks: [Vec<Vector>; BOTS],
    old_tracks: Vec<(usize, Vec<Vector>)>,
    /// Recent kills: the tick at which each is to be pictured, its weapon and its place.
    kills: Vec<(u32, Weapon, Vector)>,
    busiest: Option<Still>,
    /// One for each weapon, then a lift and a door.
    close_ups: [Option<Still>; 6],
}

impl Film {
    /// Call it after each step.
    pub fn record(&mut self, arena: &Arena) {
        self.effects.record(arena);
        self.track(arena);
        let offer = |best: &mut Option<Still>, interest: usize, place| {
            if best.as_ref().is_none_or(|best| interest > best.interest) {
                *best = Some(Still {
                    interest,
                    place,
                    arena: arena.clone(),
                    effects: self.effects.clone(),
                });
            }
        };
        let living = arena.bots.iter().filter(|bot| bot.is_alive()).count();
        let corpses = arena.fallen.as_ref().map_or(0, |fallen| fallen.corpses.len());
        let bustle = living + corpses + self.effects.trails.len() + 2 * self.effects.blasts.len();
        offer(&mut self.busiest, bustle, Vector::zeros());

        for wound in arena.harm.wounds.iter().filter(|it| !arena.bots[it.victim].is_alive()) {
            let weapon = wound.attack.weapon;
            let place = arena.bots[wound.victim].body.center();
            self.kills.push((arena.tick + EXPOSURE[weapon as usize], weapon, place));
        }
        for (_, weapon, place) in self.kills.extract_if(.., |kill| kill.0 == arena.tick) {
            // The blasts of other weapons would steal the scene.
            let blasts = self.effects.blasts.iter().filter(|it| (it.0 - place).norm() < 2.0 * NEAR);
            let own = usize::from(matches!(weapon, Weapon::Grenade | Weapon::Rocket));
            let slashes = arena.bots_near(place).filter_map(weapons::slash).count();
            let is_clear = blasts.count() == own && (slashes > 0) == (weapon == Weapon::Sword);
            let trails = self.effects.trails.values().filter(|it| it.weapon == weapon);
            let trails = trails.filter(|it| it.points.iter().any(|at| (at - place).norm() < NEAR));
            let interest =
                arena.bots_near(place).count() + trails.count() + BOTS * usize::from(is_clear);
            offer(&mut self.close_ups[weapon as usize], interest, place);
        }
        for lift in &arena.map.lifts {
            let deck = lift.pose(arena.tick).position;
            let riders = arena.bots_near(deck).filter(|bot| lift.carries(bot)).count();
            if riders > 0 && lift.shaft.stops.iter().all(|stop| (stop - deck).norm() > 1.2) {
                offer(&mut self.close_ups[4], riders, deck + Vector::y() * 0.6);
            }
        }
        for door in arena.doors.iter().filter(|door| door.is_ajar()) {
            let place = door.middle() + Vector::y() * 1.2;
            offer(&mut self.close_ups[5], arena.bots_near(place).count(), place);
        }
    }

    fn track(&mut self, arena: &Arena) {
        if !arena.tick.is_multiple_of(STRIDE) || arena.tick > TRACKED {
            return;
        }
        for (bot, track) in arena.bots.iter().zip(&mut self.tracks) {
            if !bot.is_alive() && !track.is_empty() {
                self.old_tracks.push((bot.team(), std::mem::take(track)));
            } else if bot.is_alive() && bot.body.is_on_ground() {
                track.push(bot.body.feet() + Vector::y() * 0.06);
            }
        }
    }

    /// The match, which ended as `arena`, on a canvas that shows its `level`.
    pub fn picture(&self, arena: &Arena, level: &Canvas3) -> Outcome<Image> {
        let subjects = Weapon::ALL.map(Weapon::name).into_iter().chain(["lift", "door"]);
        let stills =
            subjects.zip(&self.close_ups).filter_map(|(name, it)| Some((name, it.as_ref()?)));
        let count = stills.clone().count();
        let rows = count.div_ceil(MAX_COLUMNS);
        let columns = count.div_ceil(rows.max(1)).max(1);
        let width = OVERVIEW[0] / columns;

        let mut picture = Image::new(OVERVIEW[0], OVERVIEW[1] + rows * CLOSE_UP_HEIGHT, Color::INK);
        picture.paste(&self.overview(arena, level)?, 0, 0);
        for (index, (subject, still)) in stills.enumerate() {
            let top = OVERVIEW[1] + index / columns * CLOSE_UP_HEIGHT;
            picture.paste(
                &still.close_up(subject, level, width - 4)?,
                index % columns * width + 2,
                top + 4,
            );
        }
        Ok(picture)
    }

    fn overview(&self, arena: &Arena, level: &Canvas3) -> Outcome<Image> {
        let busiest = self.busiest.as_ref().ok_or("no tick was played")?;
        let mut canvas = busiest.canvas(level)?;
        let present = arena.bots.iter().map(Bot::team).zip(&self.tracks);
        let tracks = present.chain(self.old_tracks.iter().map(|(team, track)| (*team, track)));
        for (team, track) in tracks.clone() {
            canvas.line(track, Stroke::new(TEAM_COLORS[team].with_alpha(0.3), 1.2));
        }

        let starts = (0..BOTS).map(|id| arena.map.waypoints.place(arena.map.spawn(id % 2, id / 2)));
        let places = tracks.flat_map(|(_, track)| track).copied().chain(starts);
        let margins = [[-3.0, 0.0, -3.0], [3.0, 2.0, -3.0], [-3.0, 2.0, 3.0], [3.0, 0.0, 3.0]];
        let points: Vec<_> =
            places.flat_map(|at| margins.map(|side| at + Vector::from(side))).collect();
        // From the side on which the field is widest.
        let size = Aabb::from_points(points.iter().copied()).size();
        let from = if size.x >= size.z { [0.0, 1.2, 1.0] } else { [1.0, 1.3, 0.12] };
        let mut image =
            canvas.render(&Camera::fitting(&points, from, OVERVIEW), OVERVIEW[0], OVERVIEW[1]);

        let [blue, red] =
            [0, 1].map(|it| format!("{} {}", Score::TEAMS[it], arena.score.kills_by(it)));
        let [now, end] = [&busiest.arena, arena].map(|arena| arena.tick as f32 * DT);
        image.caption(&format!("{now:.1} s into a match that ends {blue}, {red} at {end:.0} s"));
        for (row, weapon) in (0_u8..).zip(Weapon::ALL) {
            let at = [21.0, OVERVIEW[1] as f32 - 124.0 + 29.0 * f32::from(row)];
            let text = format!("{}: {} kills", weapon.name(), arena.score.kills_with(weapon));
            image.label(at, &text, 13.0);
            image.text(at, weapon.name(), 13.0, weapon.color());
        }
        Ok(image)
    }
}

impl Arena {
    fn bots_near(&self, place: Vector) -> impl Iterator<Item = &Bot> {
        self.bots.iter().filter(move |it| it.is_alive() && (it.body.center() - place).norm() < NEAR)
    }
}
