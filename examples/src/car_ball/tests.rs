use super::pitch::{AIM_POINT, HALF_HEIGHT, shell};
use super::*;

fn story(replay: &Replay) -> Vec<Event> {
    replay.events.iter().map(|&(_, event)| event).collect()
}

#[test]
fn the_striker_climbs_the_wall_and_strikes_in_the_air() {
    let replay = play(360, true).unwrap();
    let [(jumped, Event::WallJump), (shot, Event::Shot), ..] = replay.events[..] else {
        panic!("{:?}", replay.events);
    };
    let on_wall = replay.frames[jumped - 1].striker;
    assert!(on_wall.up_direction().x > 0.95 && on_wall.position().y > 6.0);
    assert!((on_wall.position().x - (HALF_HEIGHT - 20.0)).abs() < 0.1);

    let Frame { striker, ball, .. } = replay.frames[shot - 1];
    let to_ball = (ball.position() - striker.position()).normalize();
    assert!(striker.position().y > 8.0 && striker.position().x > -16.0);
    assert!(shell(&striker).nose_alignment(to_ball) > 0.9);

    let parked = replay.frames[359].striker;
    assert!(parked.up_direction().y > 0.99 && parked.linear_velocity().length() < 0.1);
}

#[test]
fn the_keeper_saves_a_shot_that_would_have_scored() {
    let unguarded = play(360, false).unwrap();
    assert_eq!(story(&unguarded), [Event::WallJump, Event::Shot, Event::Goal]);
    let arrival = unguarded.frames[unguarded.events[1].0 + 94].ball.position();
    assert!(arrival.distance(AIM_POINT) < 0.001, "{arrival}");

    let guarded = play(360, true).unwrap();
    assert_eq!(story(&guarded), [Event::WallJump, Event::Shot, Event::KeeperJump, Event::Save]);
}
