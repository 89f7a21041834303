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
fn a_press_just_after_a_buffered_jump_does_not_jump_again() {
    // Presses on ticks 14 and 21; the body lands on 20, and the contact lasts through 21.
    assert_eq!(jumps(0, 6, &format!("{:14}p{:5}_P{:20}", "", "", "")), [20]);
}

#[test]
fn one_landing_gives_one_jump_whenever_the_presses_come() {
    const LANDING: u32 = 8;
    let pairs =
        |end| (0..end).flat_map(move |first| (first + 1..end).map(move |next| [first, next]));
    for (coyote, buffer) in (0..8).flat_map(|coyote| (0..8).map(move |buffer| (coyote, buffer))) {
        for (presses, lag) in pairs(18).flat_map(|presses| [0, 1, 2].map(|lag| (presses, lag))) {
            let mut timer = JumpTimer::new().with_coyote_ticks(coyote).with_buffer_ticks(buffer);
            let mut jumped: Vec<u32> = Vec::new();
            for tick in 0..30 {
                // The engine goes on reporting the contact for `lag` ticks after the jump.
                let touches =
                    tick >= LANDING && jumped.first().is_none_or(|jump| tick <= jump + lag);
                let jump = timer.step(touches.then_some([0.0, 1.0]), presses.contains(&tick));
                jumped.extend(jump.map(|_| tick));
            }
            let in_time = presses.into_iter().find(|press| press + buffer >= LANDING);
            let wanted = Vec::from_iter(in_time.map(|press| press.max(LANDING)));
            assert_eq!(jumped, wanted, "coyote {coyote}, buffer {buffer}, {presses:?}, lag {lag}");
        }
    }
}

#[test]
fn a_body_that_a_ceiling_keeps_on_the_ground_can_jump_again() {
    assert_eq!(jumps(6, 0, "P__P"), [0, 3]);
    assert_eq!(jumps(0, 4, "PP___"), [0, 3]);
}

#[test]
fn changing_the_coyote_time_during_a_takeoff_grants_no_second_jump() {
    for (before, after) in [(0, 9), (9, 0), (3, 4)] {
        let mut timer = JumpTimer::new().with_coyote_ticks(before);
        assert!(timer.step(Some([0.0, 1.0]), true).is_some());
        timer = timer.with_coyote_ticks(after);
        assert_eq!(
            [(); 3].map(|()| timer.step(Some([0.0, 1.0]), true).is_some()),
            [false, false, true]
        );
    }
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
