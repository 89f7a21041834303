//! Saving and restoring.

use crate::run;
use serde::{Serialize, de::DeserializeOwned};
use springald_physics::dynamics::{
    FixedStep, Pipeline, Projectile, QuadraticDrag, RigidBody2, RigidBody3, UniformGravity,
};
use springald_physics::math::Digest;

/// `value` after a trip through JSON and through postcard, which must both refuse it cut short.
fn restored<V: Serialize + DeserializeOwned>(value: &V) -> [V; 2] {
    let text = serde_json::to_string(value).unwrap();
    let bytes = postcard::to_allocvec(value).unwrap();
    assert!(serde_json::from_str::<V>(&text[..text.len() - 1]).is_err());
    assert!(postcard::from_bytes::<V>(&bytes[..bytes.len() - 1]).is_err());
    [serde_json::from_str(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()]
}

fn refusal<V: Serialize + DeserializeOwned>(
    value: &V,
    field: &str,
    bad: serde_json::Value,
) -> String {
    let mut json = serde_json::to_value(value).unwrap();
    json[field] = bad;
    serde_json::from_value::<V>(json).err().expect("it should be refused").to_string()
}

#[test]
fn a_run_restored_midway_ends_the_same() {
    let pipeline =
        Pipeline::new().with(UniformGravity::earth()).with(QuadraticDrag::new(0.4, 0.1).unwrap());
    let tumbler = run(
        &pipeline,
        RigidBody3::new(2.0, [1.0, 2.0, 2.5]).unwrap().with_spin([1.0, 4.0, 0.1]),
        90,
        0.01,
    );
    let shell =
        run(&pipeline, Projectile::new([0.0; 3], [30.0, 20.0, 1.0], 2.0).unwrap(), 90, 0.01);
    for copies in restored(&(tumbler, shell)) {
        assert_eq!(
            run(&pipeline, copies.0, 90, 0.01).checksum(),
            run(&pipeline, tumbler, 90, 0.01).checksum()
        );
        assert_eq!(
            run(&pipeline, copies.1, 90, 0.01).checksum(),
            run(&pipeline, shell, 90, 0.01).checksum()
        );
    }
    let mut clock = FixedStep::new(1.0_f32 / 60.0).unwrap().with_max_ticks(3).unwrap();
    clock.advance(0.04).unwrap();
    let wheel = RigidBody2::new(1.0_f32, 0.3).unwrap().with_angle(40.0);
    assert_eq!(restored(&(clock, wheel)), [(clock, wheel); 2]);
}

#[test]
fn impossible_states_are_refused_by_name() {
    let body = RigidBody3::new(2.0, [1.0; 3]).unwrap();
    let clock = FixedStep::new(0.1).unwrap();
    assert!(refusal(&body, "mass", 0.into()).contains("`mass`"));
    assert!(refusal(&body, "orientation", [0, 0, 0, 5].into()).contains("orientation"));
    assert!(refusal(&clock, "banked", 1.into()).contains("`banked`"));
    assert!(refusal(&clock, "version", 2.into()).contains("newer"));

    let mut lost = Projectile::new([0.0; 2], [0.0; 2], 1.0).unwrap();
    lost.velocity.x = f64::NAN;
    assert!(serde_json::to_string(&lost).unwrap_err().to_string().contains("`velocity`"));
    let forged = |vx: f64| postcard::to_allocvec(&(1_u32, [0.0, 0.0, vx, 0.0, 1.0, 0.0, 1.0]));
    let load = |vx| postcard::from_bytes::<Projectile<f64, 2>>(&forged(vx).unwrap());
    assert!(load(3.0).is_ok() && load(f64::NAN).is_err());
    assert!(refusal(&body, "version", 2.into()).contains("newer"));
}
