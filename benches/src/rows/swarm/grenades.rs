//! Grenades in the dungeon, which bounce, slide and come to rest before their fuses burn out.

use super::usual::{drag, fly};
use super::{airspace, in_space, shots};
use crate::meshes::{Level, glam};
use crate::{Agreement, Case, Lap, Setup};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;
use springald::ballistics::round::OnImpact;
use springald::math::{Aabb, Vector3};
use springald_examples::barrage::{Barrage, Gunnery, Shot, Weapon, next_shot};
use std::error::Error;

const GRENADES: usize = 1000;
const RESTITUTION: f32 = 0.4;
const FRICTION: f32 = 0.5;

/// The loop keeps a grenade this many metres off what it hits.
const SKIN: f32 = 1e-3;

/// One that leaves a surface slower than this, in metres a second, is at rest.
const RESTING_SPEED: f32 = 0.3;

pub(super) fn resting() -> Setup {
    Ok(vec![race("a 60 s fuse", 0.05, 3600, true)?])
}

pub(super) fn bouncing() -> Setup {
    Ok(vec![race("a 4 s fuse", 0.0, 240, false)?])
}

/// The work is how far the grenades that went off had gone from where they were thrown, on average.
fn race(label: &str, radius: f32, fuse: u32, can_sleep: bool) -> Result<Case, Box<dyn Error>> {
    let level = Level::dungeon()?;
    let ticks = fuse as usize;
    let on_impact = OnImpact::bounce(RESTITUTION, FRICTION);
    let weapon = Weapon { radius, fuse, on_impact, turn_rate: None };
    let throws = shots(&level, Gunnery::THROWS, GRENADES);
    let barrage = Barrage::armed(weapon, throws, Vec::new(), airspace(&level))?;
    let mut ours = in_space(&level, barrage, 0)?;
    let mut usual = GrenadeLoop::new(&ours.barrage, level.trimesh()?, fuse, can_sleep);
    ours.run(ticks, false);
    (0..ticks).for_each(|_| usual.step(&mut Range::default()));

    let ours = move || {
        Lap::time(ticks * GRENADES, || {
            let mut range = Range::default();
            for _ in 0..ticks {
                ours.run(1, false);
                for expiry in ours.barrage.events().expiries() {
                    range.add(&ours.barrage.shots[expiry.data as usize], &expiry.position);
                }
            }
            range.mean()
        })
    };
    let peer = move || {
        Lap::time(ticks * GRENADES, || {
            let mut range = Range::default();
            (0..ticks).for_each(|_| usual.step(&mut range));
            range.mean()
        })
    };
    let agreement = Agreement::Within(0.05);
    Ok(Case { label: label.into(), ours: Box::new(ours), peer: Box::new(peer), agreement })
}

#[derive(Default)]
struct Range {
    metres: f64,
    count: f64,
}

impl Range {
    fn add(&mut self, [start, _]: &Shot<3>, end: &Vector3<f32>) {
        self.metres += f64::from((end - start).xz().norm());
        self.count += 1.0;
    }

    fn mean(&self) -> f64 {
        self.metres / self.count
    }
}

struct Grenade {
    position: Vector3<f32>,
    velocity: Vector3<f32>,
    shot: u32,
    fuse: u32,
    is_asleep: bool,
}

/// One ray a step. A grenade that hits goes no further in that step, and one that sleeps is never woken.
struct GrenadeLoop {
    grenades: Vec<Grenade>,
    shots: Vec<Shot<3>>,
    bounds: Aabb<f32, 3>,
    mesh: TriMesh,
    fuse: u32,
    can_sleep: bool,
}

impl GrenadeLoop {
    fn new(barrage: &Barrage<3>, mesh: TriMesh, fuse: u32, can_sleep: bool) -> Self {
        let rounds = barrage.swarm.iter().filter_map(|round| barrage.swarm.get(round.id));
        let grenades = rounds.map(|round| Grenade {
            position: round.body.position,
            velocity: round.body.velocity,
            shot: round.data,
            fuse: round.ticks_remaining,
            is_asleep: false,
        });
        let shots = barrage.shots.clone();
        Self { grenades: grenades.collect(), shots, bounds: barrage.bounds, mesh, fuse, can_sleep }
    }

    fn step(&mut self, range: &mut Range) {
        for grenade in &mut self.grenades {
            if grenade.fuse > 0 && (grenade.is_asleep || self.bounds.contains(grenade.position)) {
                grenade.fuse -= 1;
                if !grenade.is_asleep {
                    grenade.is_asleep = grenade.step(&self.mesh) && self.can_sleep;
                }
                continue;
            }
            range.add(&self.shots[grenade.shot as usize], &grenade.position);
            let shot = next_shot(grenade.shot, self.shots.len());
            let [position, velocity] = self.shots[shot as usize];
            *grenade = Grenade { position, velocity, shot, fuse: self.fuse, is_asleep: false };
        }
    }
}

impl Grenade {
    /// Returns whether it is at rest.
    fn step(&mut self, mesh: &TriMesh) -> bool {
        let slowing = drag(&self.velocity);
        let motion = fly(&mut self.velocity, slowing);
        let ray = Ray::new(glam(&self.position), glam(&motion));
        let Some(hit) = mesh.cast_local_ray_and_get_normal(&ray, 1.0, false) else {
            self.position += motion;
            return false;
        };
        let normal = Vector3::from(hit.normal.to_array());
        let closing = -self.velocity.dot(&normal);
        let along = self.velocity + normal * closing;
        let kept = (1.0 - FRICTION * (1.0 + RESTITUTION) * closing / along.norm()).max(0.0);
        self.position += motion * hit.time_of_impact + normal * SKIN;
        self.velocity = along * kept + normal * (RESTITUTION * closing);
        self.velocity.norm_squared() < RESTING_SPEED * RESTING_SPEED
    }
}
