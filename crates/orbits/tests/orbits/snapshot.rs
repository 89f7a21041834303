use crate::random_state;
use serde::{Serialize, de::DeserializeOwned};
use springald_orbits::math::{Digest, Rng};
use springald_orbits::{Elements, Orbit, OrbitBatch, OrbitState};

fn restored<V: Serialize + DeserializeOwned>(value: &V) -> [V; 2] {
    let text = serde_json::to_string(value).unwrap();
    let bytes = postcard::to_allocvec(value).unwrap();
    assert!(postcard::from_bytes::<V>(&bytes[..bytes.len() - 1]).is_err());
    [serde_json::from_str(&text).unwrap(), postcard::from_bytes(&bytes).unwrap()]
}

#[test]
fn a_batch_restored_midway_ends_with_the_same_checksum() {
    let mut rng = Rng::new(1);
    let flung = OrbitState::new([2e-12, 0.0, 0.0], [0.0; 3]);
    let mut batch =
        OrbitBatch::new(1e20, (0..10).map(|_| random_state(&mut rng)).chain([flung])).unwrap();
    batch.advance(0.9, 0.01).unwrap();
    let copies = restored(&batch);
    batch.advance(2.7, 0.01).unwrap();
    for mut copy in copies {
        copy.advance(2.7, 0.01).unwrap();
        assert_eq!(copy.checksum(), batch.checksum());
    }
}

#[test]
fn every_orbit_is_restored_bit_for_bit() {
    let mut rng = Rng::new(2);
    let special = [Elements::conic(1.0, 1.0), Elements::circle(49.0), Elements::ellipse(1.0, 1.0)];
    let random = (0..500).map(|_| Orbit::new(1.0, random_state(&mut rng)));
    for orbit in random.chain(special.map(|elements| Orbit::from_elements(1.0, elements))) {
        let orbit = orbit.unwrap().after(17.0).unwrap();
        assert_eq!(restored(&orbit).map(|copy| copy.checksum()), [orbit.checksum(); 2]);
    }
}

#[test]
fn bad_snapshots_are_refused_with_the_reason() {
    let error = |text: &str| serde_json::from_str::<OrbitBatch>(text).unwrap_err().to_string();
    assert!(error(r#"{"version":2,"gm":1,"bodies":[]}"#).contains("newer"));
    assert!(error(r#"{"version":1,"gm":0,"bodies":[]}"#).contains("`gm`"));
    let huge = r#"{"version":1,"gm":1,"bodies":[{"version":1,"position":[1e300,0,0],"velocity":[0,0,0]}]}"#;
    assert!(error(huge).contains("body 0"));
    for bytes in [
        postcard::to_allocvec(&(1_u32, 1.0_f64, u32::MAX)),
        postcard::to_allocvec(&(1_u32, 1.0_f64, 1_u32, 1_u32, [f64::NAN; 6])),
    ] {
        assert!(postcard::from_bytes::<OrbitBatch>(&bytes.unwrap()).is_err());
    }

    let mut saved =
        serde_json::to_value(Orbit::from_elements(1.0, Elements::circle(1.0)).unwrap()).unwrap();
    saved["periapsis"] = 2.into();
    assert!(serde_json::from_value::<Orbit>(saved).unwrap_err().to_string().contains("periapsis"));
}
