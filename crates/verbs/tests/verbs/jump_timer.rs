//! Coyote time and buffering, tick by tick.

use springald_verbs::prelude::*;

/// The ticks that jump. `_` is the ground and a space the air; `P` and `p` are presses on each.
fn jumps(coyote: u32, buffer: u32, script: &str) -> Vec<usize> {
    let mut timer = JumpTimer::new().with_coyote_ticks(coyote).with_buffer_ticks(buffer);
    let mut jumped =
        |tick: char| timer.step("_P".contains(tick).then_some([0.0, 1.0]), "pP".contains(tick));
    script.char_indices().filter_map(|(index, tick)| jumped(tick).map(|_| index)).collect()
}

#[test]
fn without_forgiveness_only_a_press_on_the_ground_jumps() {
    assert_eq!(jumps(0, 0, "_p p_P"), [5]);
}

#[test]
fn coyote_time_lasts_exactly_its_ticks() {
    assert_eq!(jumps(3, 0, "_  p"), [3]);
    assert!(jumps(3, 0, "_   p").is_empty());
    assert!(jumps(3, 0, "p").is_empty());
}

#[test]
fn a_press_is_held_exactly_its_ticks() {
    assert_eq!(jumps(0, 3, "p  __"), [3]);
    assert!(jumps(0, 3, "p   _").is_empty());
}

#[test]
fn a_jump_spends_both_the_press_and_the_ground() {
    assert_eq!(jumps(5, 5, "_P____"), [1]);
    assert_eq!(jumps(5, 0, "_Pp"), [1]);
    assert_eq!(jumps(5, 0, "_p p"), [1]);
}

#[test]
fn a_contact_that_outlasts_the_jump_grants_no_second_one() {
    assert_eq!(jumps(5, 0, "P__ p"), [0]);
}

#[test]
fn coyote_time_returns_after_a_landing_or_a_blocked_jump() {
    assert_eq!(jumps(5, 0, "P _p"), [0, 3]);
    assert_eq!(jumps(2, 0, "P___p"), [0, 4]);
}

#[test]
fn a_late_jump_leaves_the_last_surface() {
    let mut timer = JumpTimer::new().with_coyote_ticks(u32::MAX);
    timer.step(Some([0.0, 1.0]), false);
    timer.step(Some([-1.0, 0.0]), false);
    let mut respawned = timer;
    assert_eq!(timer.step(Some([f32::NAN, 0.0]), true), Some(Vector2::new(-1.0, 0.0)));
    respawned.clear();
    assert_eq!(respawned.step(None::<[f32; 2]>, true), None);
}
