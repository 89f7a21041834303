//! A bullet-hell screen: the game curves every bullet in every tick.

use super::one_case;
use crate::{Agreement, Lap, Setup};
use parry2d::math::Vector;
use parry2d::query::{Ray, RayCast};
use parry2d::shape::Polyline;
use springald::ballistics::hitbox::Hitbox;
use springald::ballistics::round::{Round, Scene};
use springald::ballistics::swarm::{Events, Swarm};
use springald::math::{Aabb, Rng, Vector2, sin_cos};
use springald::physics::dynamics::Pipeline;
use springald::physics::world::{Shape, StaticWorld};
use springald_examples::barrage::{self, DT, next_shot};

const BULLETS: usize = 20_000;
const WALLS: usize = 50;
const TICKS: usize = 120;
const WARM_UP: usize = 900;

/// The player stands at the origin.
const PLAYER_RADIUS: f32 = 2.0;

/// What a bullet carries: its shot, and the sine and cosine of its turn in a tick.
#[derive(Clone, Copy)]
struct Script {
    shot: u32,
    turn: (f32, f32),
}

impl Script {
    /// Up to a fifth of a radian a second, either way.
    fn of(shot: u32) -> Self {
        Self { shot, turn: sin_cos((shot % 41) as f32 * 0.01 * DT - 0.2 * DT) }
    }

    #[inline(always)]
    fn steer(&self, velocity: &mut Vector2<f32>) {
        let (sin, cos) = self.turn;
        *velocity = *velocity * cos + Vector2::new(-velocity.y, velocity.x) * sin;
    }
}

pub(super) fn curving() -> Setup {
    let arena = Aabb::new([-200.0; 2], [200.0; 2]);
    let rng = &mut Rng::new(9);
    // A shot's start, and half a second of its flight: a wall 10 to 30 m long.
    let walls = barrage::flat_shots(&arena, WALLS, rng).into_iter();
    let walls: Vec<_> = walls.map(|[at, along]| [at, at + along * 0.5]).collect();
    let shots = barrage::flat_shots(&arena, BULLETS, rng);
    let scripts = (0..BULLETS as u32).map(Script::of);
    let shots: Vec<_> = shots.into_iter().zip(scripts).collect();

    let mut world = StaticWorld::new();
    for [start, end] in &walls {
        world.insert(Shape::segment(start, end))?;
    }
    let fire = |([at, velocity], script): ([Vector2<f32>; 2], Script)| {
        Round::new(at, velocity).with_data(script)
    };
    let mut swarm = Swarm::new();
    for shot in &shots {
        swarm.spawn(fire(*shot))?;
    }
    let mut events = Events::new();
    let our_shots = shots.clone();
    let mut our_tick = move || {
        let forces = Pipeline::new();
        let player = [Hitbox::sphere(0, [0.0; 2], PLAYER_RADIUS)];
        let scene = Scene::new(&forces, &world).with_hitboxes(&player).with_bounds(arena);
        swarm
            .update_all(|round| round.data.steer(&mut round.body.velocity))
            .expect("turns are finite");
        swarm.step(&scene, 0.0, DT, &mut events).expect("the scene is valid");
        let ended = events.hits().map(|hit| hit.data).chain(events.expiries().map(|it| it.data));
        for script in ended {
            let shot = our_shots[next_shot(script.shot, BULLETS) as usize];
            swarm.spawn(fire(shot)).expect("the shot is valid");
        }
        events.hits().len() as f64
    };

    let glam = |vector: &Vector2<f32>| Vector::new(vector.x, vector.y);
    let pairs = (0..WALLS as u32).map(|wall| [2 * wall, 2 * wall + 1]).collect();
    let walls = Polyline::new(walls.iter().flatten().map(glam).collect(), Some(pairs));
    let mut bullets = shots.clone();
    let mut peer_tick = move || {
        let mut hits = 0;
        for bullet in &mut bullets {
            let ([position, velocity], script) = bullet;
            script.steer(velocity);
            let motion = *velocity * DT;
            let wall = walls.cast_local_ray(&Ray::new(glam(position), glam(&motion)), 1.0, false);
            *position += motion;
            let is_hit = wall.is_some() || position.norm_squared() < PLAYER_RADIUS * PLAYER_RADIUS;
            hits += u32::from(is_hit);
            if is_hit || !arena.contains(*position) {
                *bullet = shots[next_shot(script.shot, BULLETS) as usize];
            }
        }
        f64::from(hits)
    };

    (0..WARM_UP).for_each(|_| _ = our_tick() + peer_tick());
    let ours = move || Lap::time(TICKS * BULLETS, || (0..TICKS).map(|_| our_tick()).sum());
    let peer = move || Lap::time(TICKS * BULLETS, || (0..TICKS).map(|_| peer_tick()).sum());
    one_case("arena", Box::new(ours), Box::new(peer), Agreement::Within(0.01))
}
