use springald_math::Rng;
use springald_math::internal::{Version, bounded};

#[test]
fn a_version_reads_only_its_own_number() {
    let read = |text| serde_json::from_str::<Version<2>>(text).map_err(|error| error.to_string());
    assert_eq!(serde_json::to_string(&Version::<2>).unwrap(), "2");
    assert_eq!(read("2"), Ok(Version));
    assert!(read("3").unwrap_err().contains("newer than this release"));
    assert!(read("1").unwrap_err().contains("unknown snapshot format 1"));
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
