//! What the page relies on, without a browser. `test/` drives the scenes through the page.

use crate::scene::Stage;

fn ask(stage: &mut Stage, request: &str, arguments: &[f32]) -> Vec<f32> {
    let mut out = Vec::new();
    stage.answer(request, arguments, &mut out).unwrap();
    out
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
    assert_eq!(arc[0], 0.0);
    assert!((arc[2] - (9.81_f32 * 50.0).sqrt()).abs() < 0.02, "{} m/s", arc[2]);
}
