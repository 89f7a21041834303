use crate::flight::{flat, gravity, shell};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use springald_ballistics::math::Digest;
use springald_ballistics::plane::Bullet;
use springald_ballistics::terrain::{Terrain, Trail, TrajectoryRunner};
use springald_ballistics::weapon::{Emitter, Inheritance, OnTargetDeath};

fn restored<V: Serialize + DeserializeOwned>(value: &V) -> [V; 2] {
    let text = serde_json::to_string(value).unwrap();
    let bytes = postcard::to_allocvec(value).unwrap();
    assert!(postcard::from_bytes::<V>(&bytes[..bytes.len() - 1]).is_err());
    [serde_json::from_str(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()]
}

fn flown(trail: Trail, ticks: u32) -> TrajectoryRunner<f64> {
    let mut runner = TrajectoryRunner::default().with_trail(trail).unwrap();
    runner.launch(shell([0.0, 1.0, 0.0], [20.0, 15.0, 5.0])).unwrap();
    runner.advance(&gravity(), &Terrain::new(flat), ticks).unwrap();
    runner
}

#[test]
fn a_runner_restored_at_any_stage_ends_with_the_same_checksum() {
    for trail in [Trail::Off, Trail::Full, Trail::Capped(9)] {
        for mut copy in
            [0, 1, 90, 9999].into_iter().flat_map(|ticks| restored(&flown(trail, ticks)))
        {
            copy.advance(&gravity(), &Terrain::new(flat), 9999).unwrap();
            assert_eq!(copy.checksum(), flown(trail, 9999).checksum());
        }
    }
}

#[test]
fn a_bad_runner_is_refused_with_the_reason() {
    let edits: [(&str, Value, &str); 8] = [
        ("/version", json!(2), "newer"),
        ("/stepper/dt", json!(0), "`dt`"),
        ("/stepper/max_steps", json!(5), "disagrees"),
        ("/trail", json!({ "Capped": 1 }), "`max_points`"),
        ("/shell/ticks", json!(u32::MAX), "`ticks`"),
        ("/shell/body/mass", json!(-1), "`mass`"),
        ("/shell/impact/speed", json!(-1), "`impact`"),
        ("/points", json!([]), "disagrees"),
    ];
    for (path, value, reason) in edits {
        let mut saved = serde_json::to_value(flown(Trail::Capped(9), 9999)).unwrap();
        *saved.pointer_mut(path).unwrap() = value;
        let error = serde_json::from_value::<TrajectoryRunner<f64>>(saved).unwrap_err().to_string();
        assert!(error.contains(reason), "{path}: {error}");
    }
}

#[test]
fn weapon_settings_are_restored_and_checked() {
    let fan = Emitter::fan(5, 0.7_f32).unwrap().with_turn(0.1).unwrap();
    let bullet = Bullet::new([1.0, 2.0], [3.0, 4.0], 5);
    let weapon = (fan, Inheritance::new(0.25).unwrap(), OnTargetDeath::Reacquire, bullet);
    assert_eq!(restored(&weapon), [weapon; 2]);
    let none =
        serde_json::from_str::<Emitter<f32>>(r#"{"version":1,"count":0,"arc":null,"turn":0}"#);
    assert!(none.unwrap_err().to_string().contains("`count`"));
    assert!(postcard::from_bytes::<Inheritance<f32>>(&f32::NAN.to_le_bytes()).is_err());
}
