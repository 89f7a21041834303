//! What the page relies on, without a browser. `test/` drives the scenes through the page.

use crate::scene::Stage;
use springald::math::{self, Rng, Vector2, Vector3};
use springald::particles::ragdoll::Humanoid;

/// Verdicts, as the page is sent them.
const HITS: f32 = 0.0;
const OUT_OF_RANGE: f32 = 2.0;
const MOVES_AWAY: f32 = 3.0;
const NEEDS_ANGLE: f32 = 4.0;
const TARGET_RADIUS: f32 = 1.3;

fn ask(stage: &mut Stage, request: &str, arguments: &[f32]) -> Vec<f32> {
    let mut out = Vec::new();
    stage.answer(request, arguments, &mut out).unwrap();
    out
}

fn open(scene: &str) -> Stage {
    let mut stage = Stage::default();
    ask(&mut stage, scene, &[]);
    stage
}

fn run(stage: &mut Stage, ticks: u32) {
    (0..ticks).for_each(|_| drop(ask(stage, "step", &[])));
}

/// The verdict on the first arc, and its points.
fn first_arc(stage: &mut Stage) -> (f32, Vec<Vector2<f32>>) {
    let arcs = ask(stage, "arcs", &[]);
    let points = arcs[6..].chunks(2).take(arcs[5] as usize);
    (arcs[0], points.map(Vector2::from_column_slice).collect())
}

/// Whether the next round to land strikes the target.
fn next_round_hits(stage: &mut Stage) -> bool {
    ask(stage, "recall", &[0.0]);
    let landing = (0..1200).find_map(|_| {
        run(stage, 1);
        ask(stage, "landings", &[]).get(2).copied()
    });
    landing == Some(1.0)
}

#[test]
fn a_request_that_no_scene_takes_is_an_error() {
    let mut stage = Stage::default();
    assert!(stage.answer("step", &[], &mut Vec::new()).is_err());
    ask(&mut stage, "archery", &[]);
    let error = stage.answer("place", &[1.0], &mut Vec::new()).unwrap_err();
    assert_eq!(error.to_string(), "this scene has no request `place` of 1 numbers");
}

#[test]
fn the_catapult_in_a_vacuum_needs_the_textbook_speed() {
    let mut stage = Stage::default();
    ask(&mut stage, "archery", &[]);
    ask(&mut stage, "catapult", &[std::f32::consts::FRAC_PI_4]);
    ask(&mut stage, "place", &[50.0, 4.0]);
    let arc = ask(&mut stage, "arcs", &[]);
    assert_eq!(arc[0], HITS);
    assert!((arc[3] - (9.81_f32 * 50.0).sqrt()).abs() < 0.02, "{} m/s", arc[3]);
}

#[test]
fn a_target_that_the_dashed_arc_crosses_is_shot_at_and_hit() {
    let mut rng = Rng::new(1);
    let mut stage = open("archery");
    for trial in 0..16 {
        match trial % 2 {
            0 => ask(&mut stage, "bow", &[rng.between(12.0, 30.0)]),
            _ => ask(&mut stage, "catapult", &[rng.between(0.4, 1.3)]),
        };
        ask(&mut stage, "air", &[rng.between(0.0, 2.0), rng.between(-8.0, 8.0)]);
        let far = Vector2::new(300.0, 200.0);
        ask(&mut stage, "place", far.as_slice());
        let (verdict, dashed) = first_arc(&mut stage);
        assert_eq!(verdict, OUT_OF_RANGE);
        // Where the arc comes nearest is the limit of range. The centre goes beyond that, but not the rim.
        let aloft = dashed.iter().filter(|point| point.y > TARGET_RADIUS);
        let limit = aloft.min_by(|a, b| (far - *a).norm().total_cmp(&(far - *b).norm()));
        let limit = limit.unwrap();
        let center = limit + (far - limit).normalize() * rng.between(0.1, 0.95) * TARGET_RADIUS;
        ask(&mut stage, "place", center.as_slice());
        assert_eq!(first_arc(&mut stage).0, HITS, "trial {trial}");
        assert!(next_round_hits(&mut stage), "trial {trial}");
    }
}

#[test]
fn the_catapult_is_told_the_nearest_angle_that_reaches() {
    let mut stage = open("archery");
    // The textbook's parabola at full power, and how far it passes above a point, square to itself.
    let clearance = |degrees: f32, [x, y]: [f32; 2]| {
        let (sin, cos) = math::sin_cos(degrees.to_radians());
        let time = x / (40.0 * cos);
        let slope = (40.0 * sin - 9.81 * time) / (40.0 * cos);
        (4.0 + 40.0 * sin * time - 4.905 * time * time - y) / (1.0 + slope * slope).sqrt()
    };
    for (from, turn, target) in
        [(12.0_f32, 1.0, [56.0, 30.0]), (30.0, 1.0, [20.0, 40.0]), (80.0, -1.0, [78.0, 9.0])]
    {
        ask(&mut stage, "catapult", &[from.to_radians()]);
        ask(&mut stage, "place", &target);
        let mut angles = (0..70_u8).map(|step| from + turn * f32::from(step));
        let needed = angles.find(|&angle| clearance(angle, target) > -TARGET_RADIUS).unwrap();
        assert_eq!(ask(&mut stage, "arcs", &[])[..2], [NEEDS_ANGLE, needed]);
        ask(&mut stage, "catapult", &[needed.to_radians()]);
        assert!(next_round_hits(&mut stage));
    }
}

#[test]
fn a_target_that_leaves_before_the_arrow_comes_is_not_called_out_of_range() {
    let mut stage = open("archery");
    // The range is 49.3 m, and takes 3.2 s, by when the target has swung 5.5 m further.
    ask(&mut stage, "bow", &[22.0]);
    ask(&mut stage, "place", &[49.3, 4.0]);
    ask(&mut stage, "sway", &[7.0]);
    assert_eq!(first_arc(&mut stage).0, MOVES_AWAY);
}

#[test]
fn a_stroke_cuts_the_flag_through_at_any_wind_and_pace() {
    const MOVES: u8 = 12;
    for wind in [0.0, 4.0, 8.0, 16.0] {
        for ticks_between in [0, 1, 4, 12] {
            let mut stage = open("flag");
            ask(&mut stage, "wind", &[wind]);
            run(&mut stage, 20);
            // Straight down, near enough to the pole to cross a flag that hangs limp.
            let x = if wind < 1.0 { 0.12 } else { 1.1 };
            for at in 0..=MOVES {
                let y = 3.9 - 3.75 * f32::from(at) / f32::from(MOVES);
                let aim = Vector3::new(x - 1.0, y - 1.5, -4.6).normalize();
                ask(&mut stage, "slash", &[1.0, 1.5, 4.6, aim.x, aim.y, aim.z]);
                run(&mut stage, ticks_between);
            }
            let pieces = ask(&mut stage, "totals", &[])[1];
            assert!(pieces >= 2.0, "whole in {wind} m/s, with {ticks_between} ticks between moves");
        }
    }
}

#[test]
fn a_ball_that_clips_a_hand_fells_the_figure_and_one_that_clears_it_does_not() {
    const BALL_RADIUS: f32 = 0.16;
    for hand in [Humanoid::LEFT_HAND, Humanoid::RIGHT_HAND] {
        for (gap, fallen) in [(0.0, 1.0), (0.15, 0.0)] {
            let mut stage = open("ragdolls");
            let joints = ask(&mut stage, "joints", &[]);
            // The last figure has no neighbour near it.
            let figure: Vec<_> = joints.chunks(3).map(Vector3::from_column_slice).collect();
            let figure = &figure[figure.len() - 11..];
            let other = Humanoid::LEFT_HAND + Humanoid::RIGHT_HAND - hand;
            let outward = (figure[hand] - figure[other]).normalize();
            let to = figure[hand] + outward * (BALL_RADIUS + gap);
            let ahead = outward.cross(&Vector3::y());
            let from = to + ahead * 6.0 * ahead.z.signum();
            ask(&mut stage, "throw", &[from.x, from.y, from.z, to.x, to.y, to.z]);
            run(&mut stage, 38);
            assert_eq!(ask(&mut stage, "totals", &[])[1], fallen, "{gap} m from joint {hand}");
        }
    }
}
