//! Creeps walk a road past cannons that lead them and splash, and a tower that sprays a spiral.

use clap::Parser;
use springald::ballistics::aim::Path;
use springald::ballistics::hitbox::Hitbox;
use springald::ballistics::round::{Round, Scene};
use springald::ballistics::splash::{Blast, linear};
use springald::ballistics::swarm::{Events, Swarm};
use springald::ballistics::weapon::Emitter;
use springald::math::{Aabb, Vector2};
use springald::physics::dynamics::Pipeline;
use springald::physics::world::{Shape, StaticWorld, World};
use springald_examples::picture::{Canvas2, Color, Stroke};
use std::path::PathBuf;

const DT: f32 = 1.0 / 60.0;
const ROAD: [[f32; 2]; 8] = [
    [-2.0, 28.0],
    [16.0, 28.0],
    [16.0, 7.0],
    [32.0, 7.0],
    [32.0, 29.0],
    [50.0, 29.0],
    [50.0, 9.0],
    [66.0, 9.0],
];
const CANNONS: [[f32; 2]; 3] = [[6.0, 15.0], [41.0, 20.0], [59.0, 22.0]];
const SPRAYER: [f32; 2] = [24.0, 17.0];
const ROCKS: [([f32; 2], f32); 3] = [([22.5, 25.0], 1.6), ([39.0, 11.0], 2.2), ([7.0, 6.0], 2.4)];
const CREEP_SPEED: f32 = 5.0;
const SHELL_SPEED: f32 = 16.0;
const BLAST_RADIUS: f32 = 3.5;

#[derive(Parser)]
struct Args {
    /// Where the picture goes.
    #[arg(long, default_value = "target/pictures")]
    out: PathBuf,
}

struct Creep {
    walked: f32,
    health: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Ammo {
    Shell,
    Dart,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = Args::parse().out.join("tower_defence.png");
    let road = Path::new(ROAD)?;
    let spiral = Emitter::spiral(5, 0.13)?;
    let no_forces = Pipeline::new();
    let mut world = StaticWorld::new();
    for (center, radius) in ROCKS {
        world.insert(Shape::sphere(center, radius))?;
    }
    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let mut victims = Vec::new();
    let mut creeps = Vec::new();
    let mut blasts = Vec::new();
    let mut killed = 0;

    for tick in 0..1800_u32 {
        if tick % 30 == 0 {
            creeps.push(Creep { walked: 0.0, health: 100.0 });
        }
        for (cannon, _) in CANNONS.into_iter().zip(0..).filter(|(_, turn)| tick % 45 == turn * 15) {
            // The lead follows the road round its corners. Creeps are listed front first.
            let mut meetings = creeps.iter().filter_map(|creep| {
                road.walk(CREEP_SPEED).starting_at(creep.walked).intercept(cannon, SHELL_SPEED)
            });
            if let Some(met) =
                meetings.find(|met| met.time < 1.0 && world.line_of_sight(cannon, met.point))
            {
                let velocity = (met.point - Vector2::from(cannon)) / met.time;
                swarm
                    .spawn(Round::new(cannon, velocity).with_lifetime(90).with_data(Ammo::Shell))?;
            }
        }
        if tick % 4 == 0 {
            for velocity in spiral.velocities([1.0, 0.0], 9.0, tick / 4) {
                swarm
                    .spawn(Round::new(SPRAYER, velocity).with_lifetime(95).with_data(Ammo::Dart))?;
            }
        }

        let mut hitboxes = Vec::new();
        for (creep, entity) in creeps.iter_mut().zip(0..) {
            let from = road.point_at(creep.walked);
            creep.walked += CREEP_SPEED * DT;
            hitboxes.push(
                Hitbox::sphere(entity, from, 0.7).with_motion(road.point_at(creep.walked) - from),
            );
        }
        let scene = Scene::new(&no_forces, &world).with_hitboxes(&hitboxes);
        swarm.step(&scene, 0.0, DT, &mut events)?;
        for hit in events.hits() {
            if hit.data == Ammo::Shell {
                Blast::new(hit.impact.point, BLAST_RADIUS)?.victims(
                    linear(0.3),
                    &world,
                    &hitboxes,
                    &mut victims,
                )?;
                for victim in &victims {
                    creeps[victim.entity as usize].health -= 15.0 * victim.multiplier;
                }
                blasts.push((tick, hit.impact.point));
            } else if let Some(entity) = hit.impact.entity() {
                creeps[entity as usize].health -= 1.5;
            }
        }
        killed += creeps.extract_if(.., |creep| creep.health <= 0.0).count();
        creeps.retain(|creep| creep.walked < road.length());
        blasts.retain(|(when, _)| tick - when < 40);
    }

    let mut canvas = scenery();
    for (_, center) in blasts {
        canvas.disc(center, BLAST_RADIUS, Color::ORANGE.with_alpha(0.3));
        canvas.circle(center, BLAST_RADIUS, Stroke::new(Color::ORANGE, 1.5));
    }
    for creep in &creeps {
        canvas.disc(
            road.point_at(creep.walked),
            0.7,
            Color::RED.mix(Color::GREEN, creep.health / 100.0),
        );
    }
    for round in swarm.iter() {
        let (color, width) =
            if *round.data == Ammo::Shell { (Color::INK, 8.0) } else { (Color::PURPLE, 3.5) };
        canvas.line(
            [round.position - round.velocity * 0.1, round.position],
            Stroke::new(color, width),
        );
    }
    let mut picture = canvas.into_image();
    let score = format!("{killed} creeps killed, {} on the road", creeps.len());
    picture.caption(&score);
    picture.save(&path)?;
    println!("{score}\nwrote {}", path.display());
    Ok(())
}

fn scenery() -> Canvas2 {
    let mut canvas = Canvas2::new(Aabb::new([0.0, 0.0], [64.0, 36.0]), 1280, 720);
    canvas.line(ROAD, Stroke::new(Color::hex(0xe2d5b7), 52.0));
    for (center, radius) in ROCKS {
        canvas.disc(center, radius, Color::GREY);
    }
    for cannon in CANNONS {
        canvas.rectangle(Aabb::around(cannon, [1.0; 2]), Color::BLUE);
    }
    canvas.disc(SPRAYER, 1.1, Color::PURPLE);
    canvas
}
