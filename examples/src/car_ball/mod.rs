//! A side-view car game on rapier2d: a striker's aerial off the wall, against a keeper bot.
//!
//! `rules.rs` is the whole game; the rest builds the pitch and keeps the record.

#[cfg(feature = "native")]
mod draw;
mod pitch;
mod rules;
#[cfg(test)]
mod tests;

#[cfg(feature = "native")]
pub use draw::draw;

use pitch::{GOAL, Pitch};
use rapier2d::prelude::{RigidBodyHandle, Vector};
use springald::math::InvalidValue;
use springald::verbs::prelude::*;
use springald::verbs::rapier::{BodyContact, ContactRecorder, step_model};

/// The length of a tick, in seconds.
pub const DT: f32 = 1.0 / 60.0;
/// When the ball is lobbed toward the wall.
const SERVE_TICK: usize = 70;

/// Something worth telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The striker jumped off the wall.
    WallJump,
    /// The striker met the ball with its nose.
    Shot,
    /// The keeper jumped.
    KeeperJump,
    /// The keeper cleared the ball.
    Save,
    /// The ball went in, which ends the match.
    Goal,
}

/// The players and the ball at the end of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The attacking car.
    pub striker: MotionSnapshot<f32, Vector>,
    /// The defending car.
    pub keeper: MotionSnapshot<f32, Vector>,
    /// The ball.
    pub ball: MotionSnapshot<f32, Vector>,
}

/// A match, played out.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// One for each tick.
    pub frames: Vec<Frame>,
    /// What happened, each with its index in `frames`.
    pub events: Vec<(usize, Event)>,
}

/// What a car knows as a tick begins.
struct Senses {
    /// The mean normal of the pitch under it.
    ground: Option<Vector>,
    /// Its hit on the ball in the last step.
    kick: Option<BodyContact>,
    car: MotionSnapshot<f32, Vector>,
    ball: MotionSnapshot<f32, Vector>,
    /// How the engine flies the ball.
    flight: StepModel<f32>,
}

/// Plays for `ticks`, or until a goal. Unless `keeper_plays`, the keeper stays parked.
pub fn play(ticks: usize, keeper_plays: bool) -> Result<Replay, InvalidValue> {
    let Pitch { mut world, striker, keeper, ball } = Pitch::new();
    let flight = step_model(&world.bodies[ball], world.gravity, &world.integration_parameters)?;
    let mut impacts = ContactRecorder::new();
    let mut replay = Replay::default();

    for tick in 0..ticks {
        if tick == SERVE_TICK {
            let lob = world.bodies[ball].velocity_to_hit_using(&flight, [-9.0, 11.5], 100);
            world.bodies[ball].set_linear_velocity(lob.unwrap_or_default());
        }
        let has_shot = replay.events.iter().any(|&(_, event)| event == Event::Shot);
        let sense = |car: RigidBodyHandle| {
            let contacts = || impacts.contacts(car, &world.bodies, &world.narrow_phase);
            let is_pitch = |contact: &BodyContact| contact.body.is_none();
            Senses {
                ground: contacts()
                    .filter(is_pitch)
                    .map(|contact| contact.normal)
                    .sum::<Vector>()
                    .try_normalize(),
                kick: contacts()
                    .find(|contact| contact.body == Some(ball) && contact.impact_speed > 1.0),
                car: MotionSnapshot::of(&world.bodies[car]),
                ball: MotionSnapshot::of(&world.bodies[ball]),
                flight,
            }
        };
        let attack = sense(striker);
        let defence = sense(keeper);
        let events = [
            rules::shoot(&mut world.bodies[ball], &attack),
            rules::clear(&mut world.bodies[ball], &defence),
            if has_shot {
                rules::recover(&mut world.bodies[striker], &attack);
                None
            } else {
                rules::attack(&mut world.bodies[striker], &attack)
            },
            keeper_plays.then(|| rules::defend(&mut world.bodies[keeper], &defence)).flatten(),
        ];

        impacts.record(&world.bodies);
        world.step();
        let [striker, keeper, ball] =
            [striker, keeper, ball].map(|body| MotionSnapshot::of(&world.bodies[body]));
        replay.frames.push(Frame { striker, keeper, ball });
        replay.events.extend(events.into_iter().flatten().map(|event| (tick, event)));
        if GOAL.contains(ball.position()) {
            replay.events.push((tick, Event::Goal));
            break;
        }
    }
    Ok(replay)
}
