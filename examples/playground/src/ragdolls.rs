//! Figures on a flight of stairs, each of which stands until a ball hits it.

use crate::scene::{Outcome, Scene, unknown};
use springald::ballistics::aim::Throw;
use springald::ballistics::hitbox::Hitbox;
use springald::ballistics::round::{self, Impact, OnImpact, Round, Status};
use springald::math::{Rng, Vector3};
use springald::particles::ragdoll::{Humanoid, Pose, RagdollId};
use springald::physics::dynamics::{Pipeline, UniformGravity};
use springald::physics::world::World;
use springald_examples::particles::{DT, Stairs};

/// Where the figures stand, seen from above.
const PLACES: [[f32; 2]; 9] = [
    [-2.1, -0.3],
    [-0.7, -0.3],
    [0.7, -0.3],
    [2.1, -0.3],
    [-1.5, 1.05],
    [0.1, 1.05],
    [1.7, 1.05],
    [-0.9, 2.25],
    [1.2, 2.25],
];
const BALL_RADIUS: f32 = 0.16;
const BALL_MASS: f32 = 13.0;
const BALL_TICKS: u32 = 300;
const MAX_BALLS: usize = 32;

type Point = Vector3<f32>;

struct Figure {
    standing: Pose,
    ragdoll: Option<RagdollId>,
}

pub(crate) struct Yard {
    stairs: Stairs,
    figures: Vec<Figure>,
    balls: Vec<Round<f32, 3>>,
}

/// The radius of the bone that ends at `joint`, to draw and to hit.
fn girth(joint: usize) -> f32 {
    match joint {
        Humanoid::HIP | Humanoid::CHEST | Humanoid::HEAD => 0.135,
        Humanoid::LEFT_SHOULDER | Humanoid::RIGHT_SHOULDER => 0.075,
        Humanoid::LEFT_HAND | Humanoid::RIGHT_HAND => 0.07,
        _ => 0.08,
    }
}

/// Lowers a pose's outstretched arms.
fn at_ease(mut pose: Pose) -> Pose {
    let arms = [
        (Humanoid::LEFT_SHOULDER, Humanoid::LEFT_HAND),
        (Humanoid::RIGHT_SHOULDER, Humanoid::RIGHT_HAND),
    ];
    for (shoulder, hand) in arms {
        let arm = pose.positions[hand] - pose.positions[shoulder];
        let hanging = (0.35 * arm.normalize() - Vector3::y()).normalize();
        pose.positions[hand] = pose.positions[shoulder] + hanging * arm.norm();
    }
    pose
}

impl Yard {
    pub(crate) fn new() -> Outcome<Self> {
        let stairs = Stairs::new(0, 0)?;
        let mut rng = Rng::new(4);
        let mut figures = Vec::new();
        for [x, z] in PLACES {
            let step =
                stairs.scenery.world.raycast([x, 9.0, z], [x, -1.0, z]).ok_or("no ground")?;
            let figure = Humanoid::standing(step.point).with_height(rng.between(1.65, 1.9));
            let standing = at_ease(figure.with_heading(rng.between(0.3, 1.0)).into());
            figures.push(Figure { standing, ragdoll: None });
        }
        Ok(Self { stairs, figures, balls: Vec::new() })
    }

    /// A ball that arrives in 0.6 seconds.
    fn throw(&mut self, from: Point, to: Point) -> Outcome {
        let launch = Throw::new(from, to, 9.81).in_time(0.6);
        let velocity = launch.ok_or("no such throw")?.velocity;
        let ball = Round::new(from, velocity).with_radius(BALL_RADIUS);
        self.balls.push(ball.with_lifetime(BALL_TICKS));
        Ok(())
    }

    /// The first hit turns a figure's pose into a ragdoll.
    fn knock(&mut self, index: usize, hit: &Impact<f32, 3>) -> Outcome {
        let ragdolls = &mut self.stairs.ragdolls;
        let figure = &mut self.figures[index];
        let id = match figure.ragdoll {
            Some(id) => id,
            None => ragdolls.spawn(figure.standing.clone())?,
        };
        figure.ragdoll = Some(id);
        let impulse = hit.velocity * BALL_MASS;
        Ok(ragdolls.apply_impulse(id, hit.point, impulse)?)
    }

    /// One call steps them all, and skips those asleep.
    fn tumble(&mut self) -> Outcome {
        let Stairs { ragdolls, scenery, .. } = &mut self.stairs;
        ragdolls.step(&scenery.world, DT)?;
        Ok(())
    }

    fn joints<'a>(&'a self, figure: &'a Figure) -> &'a [Point] {
        let ragdoll = figure.ragdoll.and_then(|id| self.stairs.ragdolls.get(id));
        ragdoll.map_or(&figure.standing.positions, |ragdoll| ragdoll.positions())
    }

    /// Each joint and its parent. The root is its own.
    fn bones(&self) -> impl Iterator<Item = (usize, usize)> {
        let bones = self.stairs.ragdolls.skeleton().bones().iter().enumerate();
        bones.map(|(joint, bone)| (joint, bone.parent.unwrap_or(joint)))
    }

    /// A capsule for every bone.
    fn hitboxes(&self) -> Vec<Hitbox<3>> {
        let limbs = |(figure, entity)| {
            let at = self.joints(figure);
            self.bones().map(move |(joint, parent)| {
                Hitbox::capsule(entity, at[parent], at[joint], girth(joint))
            })
        };
        self.figures.iter().zip(0..).flat_map(limbs).collect()
    }
}

impl Scene for Yard {
    fn step(&mut self) -> Outcome {
        let gravity = Pipeline::new().with(UniformGravity::earth());
        let hitboxes = self.hitboxes();
        let scene = round::Scene::new(&gravity, &self.stairs.scenery.world)
            .with_hitboxes(&hitboxes)
            .on_impact(OnImpact::bounce(0.35, 0.3));
        let mut hits = Vec::new();
        for mut ball in std::mem::take(&mut self.balls) {
            let mut impacts = Vec::new();
            if ball.step(&scene, 0.0, DT, &mut impacts)? == Status::Flying {
                self.balls.push(ball);
            }
            // One push a tick, however often the ball rattles between limbs, and none from a ball at rest.
            let is_blow = |hit: &Impact<f32, 3>| {
                hit.entity().is_some() && hit.velocity.dot(&hit.normal) < -2.0
            };
            hits.extend(impacts.into_iter().find(is_blow));
        }
        for hit in &hits {
            if let Some(entity) = hit.entity() {
                self.knock(entity as usize, hit)?;
            }
        }
        self.tumble()
    }

    fn answer(&mut self, request: &str, arguments: &[f32], out: &mut Vec<f32>) -> Outcome {
        match (request, arguments) {
            ("throw", &[x, y, z, to_x, to_y, to_z]) => {
                self.throw(Point::new(x, y, z), Point::new(to_x, to_y, to_z))?;
                self.balls.drain(..self.balls.len().saturating_sub(MAX_BALLS));
            }
            ("blocks", []) => {
                for block in &self.stairs.scenery.blocks {
                    out.extend(block.center.iter().chain(&block.half_extents));
                }
            }
            ("skeleton", []) => {
                out.extend(self.bones().flat_map(|(joint, parent)| [parent as f32, girth(joint)]));
            }
            ("joints", []) => {
                out.extend(self.figures.iter().flat_map(|figure| self.joints(figure)).flatten())
            }
            ("balls", []) => {
                for ball in &self.balls {
                    out.extend(ball.body.position.iter().chain([&BALL_RADIUS]));
                }
            }
            ("totals", []) => {
                let ragdolls = || self.stairs.ragdolls.iter();
                let asleep = ragdolls().filter(|ragdoll| ragdoll.is_asleep()).count();
                out.extend(
                    [self.figures.len(), ragdolls().count(), asleep].map(|count| count as f32),
                );
            }
            _ => return unknown(request, arguments),
        }
        Ok(())
    }
}
