use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use springald_math::internal::{Bounded, bounded, check};
use springald_math::{Rng, versioned};

/// One struct, as three releases had it.
#[derive(Debug, PartialEq)]
struct First {
    speed: f32,
    wall: Option<u32>,
    data: char,
}
versioned!(First as "Arrow" { speed, wall, data });

#[derive(Debug, PartialEq)]
struct Second {
    speed: f32,
    walls: Vec<u32>,
    data: char,
    spin: f32,
}
versioned!(Second as "Arrow" {
    speed,
    #[removed(2)] wall: Option<u32>,
    #[added(2)] walls = wall.flatten().into_iter().collect(),
    data,
    #[added(2)] spin = 0.5,
});

#[derive(Debug, PartialEq)]
struct Arrow<T, const D: usize, U> {
    speed: T,
    walls: Vec<u32>,
    data: U,
    spins: [T; 2],
}
versioned!(Arrow<T: Real, const D, U> {
    speed,
    #[removed(2)] wall: Option<u32>,
    #[added(2)] walls as Bounded<_, D> = wall.flatten().into_iter().collect(),
    data,
    #[added(2)] #[removed(3)] spin: T = T::of(0.5),
    #[added(3)] spins = [spin.unwrap_or(T::ZERO), speed],
}, |saved: &Self| check::within("speed", saved.speed, 0.0..=100.0));

type Third = Arrow<f32, 3, char>;

const FIRST: First = First { speed: 2.0, wall: Some(7), data: 'a' };

fn second() -> Second {
    Second { speed: 2.0, walls: vec![7, 8], data: 'b', spin: 4.0 }
}

fn third(walls: &[u32], data: char, spins: [f32; 2]) -> Third {
    Arrow { speed: 2.0, walls: walls.to_vec(), data, spins }
}

/// Through JSON as written, JSON with sorted keys (the version after most), and postcard. A value follows it, which
/// postcard finds only if the struct took exactly its own bytes.
fn reopen<New: DeserializeOwned>(old: &impl Serialize) -> [New; 3] {
    let saved = (old, 99_u8);
    let loaded: [(New, u8); 3] = [
        serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap(),
        serde_json::from_value(json!(saved)).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).unwrap(),
    ];
    assert!(loaded.iter().all(|(_, after)| *after == 99));
    loaded.map(|(new, _)| new)
}

fn refusal(saved: Value) -> String {
    serde_json::from_value::<Third>(saved).unwrap_err().to_string()
}

#[test]
fn a_struct_is_its_latest_version_and_then_its_fields() {
    let text = r#"{"version":1,"speed":2.0,"wall":7,"data":"a"}"#;
    assert_eq!(serde_json::to_string(&FIRST).unwrap(), text);
    assert_eq!(postcard::to_allocvec(&FIRST).unwrap(), [1, 0, 0, 0, 64, 1, 7, 1, b'a']);
    let text = r#"{"version":3,"speed":2.0,"walls":[7],"data":"c","spins":[1.0,3.0]}"#;
    assert_eq!(serde_json::to_string(&third(&[7], 'c', [1.0, 3.0])).unwrap(), text);
}

#[test]
fn every_earlier_version_opens_with_its_defaults_and_conversions() {
    for new in reopen::<Second>(&FIRST) {
        assert_eq!(new, Second { speed: 2.0, walls: vec![7], data: 'a', spin: 0.5 });
    }
    let latest = third(&[9], 'c', [1.0, 3.0]);
    let cases = [
        (reopen::<Third>(&FIRST), &third(&[7], 'a', [0.5, 2.0])),
        (reopen(&First { wall: None, ..FIRST }), &third(&[], 'a', [0.5, 2.0])),
        (reopen(&second()), &third(&[7, 8], 'b', [4.0, 2.0])),
        (reopen(&latest), &latest),
    ];
    for (loaded, expected) in cases {
        loaded.iter().for_each(|new| assert_eq!(new, expected));
    }
}

#[test]
fn a_newer_or_unknown_version_is_refused_by_number() {
    let error = serde_json::from_value::<First>(json!(second())).unwrap_err().to_string();
    assert_eq!(error, "snapshot format 2 is newer than this release, which reads up to 1 of Arrow");
    assert!(postcard::from_bytes::<First>(&postcard::to_allocvec(&second()).unwrap()).is_err());
    assert!(refusal(json!([4, "unread"])).contains("format 4 is newer"));
    assert!(refusal(json!({ "version": 0 })).contains("unknown snapshot format 0"));
}

#[test]
fn a_version_has_all_its_own_fields_and_no_others() {
    for key in ["version", "speed", "walls", "data", "spin"] {
        let mut saved = json!(second());
        saved.as_object_mut().unwrap().remove(key);
        assert_eq!(refusal(saved), format!("missing field `{key}`"));
    }
    assert_eq!(refusal(json!([2, 2.0, [7], "b"])), "missing field `spin`");
    for (key, value) in [("wall", json!(7)), ("spins", json!([1.0, 1.0]))] {
        let mut saved = json!(second());
        saved[key] = value;
        assert_eq!(refusal(saved), format!("snapshot format 2 of Arrow has no field `{key}`"));
    }
    let twice = serde_json::from_str::<Third>(r#"{"version":1,"speed":1,"speed":2}"#);
    assert!(twice.unwrap_err().to_string().contains("duplicate field `speed`"));
}

#[test]
fn none_may_be_left_out_and_a_foreign_key_is_skipped() {
    let saved = json!({ "version": 1, "speed": 2.0, "data": "a", "note": [1, {}] });
    assert_eq!(serde_json::from_value::<Third>(saved).unwrap(), third(&[], 'a', [0.5, 2.0]));
}

#[test]
fn numbered_keys_count_the_fields_of_their_own_version() {
    use serde::{Deserialize, de::value::MapDeserializer};
    let values = [json!(2), json!(2.0), json!([7, 8]), json!("b"), json!(4.0)];
    let loaded = Third::deserialize(MapDeserializer::new((0_u64..).zip(values))).unwrap();
    assert_eq!(loaded, third(&[7, 8], 'b', [4.0, 2.0]));
}

#[test]
fn checks_and_bounds_hold_for_every_version() {
    assert!(refusal(json!(First { speed: 101.0, ..FIRST })).contains("speed"));
    assert!(refusal(json!(Second { walls: vec![0; 4], ..second() })).contains("at most 3 items"));
    assert!(serde_json::to_string(&Arrow { speed: 101.0, ..third(&[], 'c', [0.0; 2]) }).is_err());
}

#[test]
fn a_bounded_list_stops_one_past_its_limit() {
    let read = |text| bounded::<_, u8, 3>(&mut serde_json::Deserializer::from_str(text));
    assert_eq!(read("[1, 2, 3]").unwrap(), [1, 2, 3]);
    assert!(read("[1, 2, 3, 4, unread").unwrap_err().to_string().contains("at most 3 items"));
    assert!(read("[1, 2").unwrap_err().is_eof());
}

#[test]
fn a_declared_length_past_the_limit_is_refused_before_any_item() {
    let declared = serde_json::json!(["not", "read", "at", "all"]);
    assert!(bounded::<_, u8, 3>(declared).unwrap_err().to_string().contains("invalid length 4"));
}

#[test]
fn a_restored_generator_has_the_same_future() {
    let mut rng = Rng::new(u64::MAX);
    let mut restored: Rng = serde_json::from_str(&serde_json::to_string(&rng).unwrap()).unwrap();
    assert_eq!(restored.next_u64(), rng.next_u64());
}
