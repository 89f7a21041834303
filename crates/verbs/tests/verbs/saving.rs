//! Saved state resumes the same run, and bad data is refused.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use springald_verbs::math::{Digest, Rng};
use springald_verbs::prelude_3d::*;

type Game = (MotionSnapshot<f32>, JumpTimer<f32>, Rng);

fn start() -> Game {
    let timer = JumpTimer::new().with_coyote_ticks(3).with_buffer_ticks(2);
    (MotionSnapshot::at([1.0, 2.0]).with_angle(0.3), timer, Rng::new(6))
}

/// Plays on, and returns the ticks that jumped.
fn play((body, timer, rng): &mut Game, ticks: u32) -> Vec<u32> {
    (0..ticks)
        .filter(|_| {
            let ground = (rng.int(0, 3) == 0).then_some([rng.unit(), 0.8]);
            let jump = timer.step(ground, rng.int(0, 4) == 0);
            jump.inspect(|normal| body.jump_off(normal, 2.0)).is_some()
        })
        .collect()
}

#[test]
fn a_run_restored_at_any_tick_goes_on_the_same() {
    for tick in 0..60 {
        let mut live = start();
        play(&mut live, tick);
        let from_json: Game = serde_json::from_str(&serde_json::to_string(&live).unwrap()).unwrap();
        let from_bytes: Game =
            postcard::from_bytes(&postcard::to_allocvec(&live).unwrap()).unwrap();
        let jumps = play(&mut live, 60);
        assert!(!jumps.is_empty());
        for mut restored in [from_json, from_bytes] {
            assert_eq!(play(&mut restored, 60), jumps);
            assert_eq!(restored.checksum(), live.checksum());
        }
    }
}

fn refusal<S: Serialize + DeserializeOwned>(state: &S, field: &str, value: Value) -> String {
    let mut saved = serde_json::to_value(state).unwrap();
    saved[field] = value;
    serde_json::from_value::<S>(saved).err().expect("bad data was accepted").to_string()
}

#[test]
fn bad_data_is_refused_by_name() {
    let (body, timer, _) = start();
    assert!(refusal(&body, "version", json!(3)).contains("newer"));
    assert!(refusal(&body, "spin", json!(1e99)).contains("`spin`"));
    assert!(refusal(&body, "cos_sin", json!([0.0, 1.0])).contains("`cos_sin`"));
    assert!(refusal(&timer, "version", json!(2)).contains("newer"));
    assert!(refusal(&timer, "coyote_left", json!(4)).contains("`coyote_left`"));
    assert!(refusal(&timer, "normal", json!([1e99, 0.0])).contains("`normal`"));
}

#[test]
fn truncated_data_is_refused() {
    let bytes = postcard::to_allocvec(&start()).unwrap();
    assert!((0..bytes.len()).all(|length| postcard::from_bytes::<Game>(&bytes[..length]).is_err()));
}

#[test]
fn a_snapshot_keeps_its_up() {
    let level = MotionSnapshot::at([1.0_f32, 2.0]);
    let screen = MotionSnapshot::of(&level.with_up([0.0, -1.0]));
    let loaded: MotionSnapshot<f32> =
        postcard::from_bytes(&postcard::to_allocvec(&screen).unwrap()).unwrap();
    assert_eq!(loaded.against_gravity(), -Vector2::y());
    assert_ne!(loaded.checksum(), level.checksum());
    assert!(refusal(&screen, "up", json!([0.0, 0.0])).contains("up's length"));
}

#[test]
fn state_in_3d_is_saved_and_checked() {
    let body = MotionSnapshot3::at([1.0_f32, 2.0, 3.0])
        .with_orientation([0.5; 4])
        .with_velocity([4.0, 5.0, 6.0])
        .with_spin([7.0, 8.0, 9.0]);
    let body = MotionSnapshot3::of(&body.with_up([0.0, 0.0, 1.0]));
    let mut timer = JumpTimer::new_3d().with_coyote_ticks(3);
    timer.step(Some([0.0_f32, 0.6, 0.8]), false);
    let game = (body, timer);
    assert_eq!(game, serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap());
    assert_eq!(game, postcard::from_bytes(&postcard::to_allocvec(&game).unwrap()).unwrap());

    assert!(refusal(&body, "orientation", json!([0.0, 0.0, 0.0, 0.0])).contains("orientation"));
    for field in ["position", "center", "velocity", "spin", "local_spin", "up"] {
        assert!(refusal(&body, field, json!([0.0, 0.0, 1e99])).contains(&format!("`{field}`")));
    }
    assert!(refusal(&timer, "normal", json!([0.0, 0.0, 1e99])).contains("`normal`"));
}
