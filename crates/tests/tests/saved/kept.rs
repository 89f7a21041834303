//! Whether an old snapshot, loaded and saved again, still holds every value that it did.

use serde_json::{Map, Value, json};

/// A field that a later version of its struct dropped.
pub(super) struct Removed {
    pub(super) key: &'static str,
    /// The field's old value, from that struct as it is saved now.
    pub(super) recover: fn(&Value) -> Value,
}

/// Each place where `new` has lost something of `old`. A struct may change its fields only along with its own version.
pub(super) fn losses(old: &Value, new: &Value, removed: &[Removed]) -> Vec<String> {
    let mut comparison = Comparison { removed, losses: Vec::new() };
    comparison.values(old, new, "");
    comparison.losses
}

struct Comparison<'a> {
    removed: &'a [Removed],
    losses: Vec<String>,
}

impl Comparison<'_> {
    fn values(&mut self, old: &Value, new: &Value, place: &str) {
        match (old, new) {
            (Value::Object(old), Value::Object(_)) => self.structs(old, new, place),
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                for (index, (old, new)) in old.iter().zip(new).enumerate() {
                    self.values(old, new, &format!("{place}/{index}"));
                }
            }
            _ if old == new => {}
            _ => self.losses.push(format!("{place} was {old} and is {new}")),
        }
    }

    fn structs(&mut self, old: &Map<String, Value>, new: &Value, place: &str) {
        let versions = old.get("version").and_then(Value::as_u64).zip(new["version"].as_u64());
        let has_moved_on = versions.is_some_and(|(old, new)| new > old);
        if !has_moved_on && !new.as_object().is_some_and(|new| new.keys().eq(old.keys())) {
            return self.losses.push(format!("{place} changed its fields and not its version"));
        }
        for (key, old) in old.iter().filter(|(key, _)| !(has_moved_on && *key == "version")) {
            let place = format!("{place}/{key}");
            let removed = self.removed.iter().find(|removed| removed.key == key);
            match (new.get(key), removed) {
                (Some(kept), _) => self.values(old, kept, &place),
                (None, Some(removed)) => self.values(old, &(removed.recover)(new), &place),
                (None, None) => self.losses.push(format!("{place} is gone: list it in `REMOVED`")),
            }
        }
    }
}

const WALL: Removed = Removed { key: "wall", recover: |arrow| arrow["walls"][0].clone() };

fn first() -> Value {
    json!({ "version": 1, "wall": 7, "tip": { "mass": 2 }, "body": { "version": 1, "at": [3, 4] } })
}

fn second() -> Value {
    let body = json!({ "version": 2, "at": [3, 4], "spin": 0 });
    json!({ "version": 2, "walls": [7], "tip": { "mass": 2 }, "body": body })
}

#[test]
fn a_later_version_may_add_fields_and_remove_those_that_it_can_recover() {
    assert_eq!(losses(&first(), &second(), &[WALL]), [""; 0]);
    assert_eq!(losses(&first(), &second(), &[]), ["/wall is gone: list it in `REMOVED`"]);
}

#[test]
fn a_loss_is_found_beneath_versions_that_have_moved_on() {
    let cases = [
        ("/body/at/1", json!(5), "/body/at/1 was 4 and is 5"),
        ("/body/at", json!([3]), "/body/at was [3,4] and is [3]"),
        ("/walls/0", json!(8), "/wall was 7 and is 8"),
        ("/tip", json!(null), r#"/tip was {"mass":2} and is null"#),
        ("/tip", json!({ "mass": 2, "edge": 1 }), "/tip changed its fields and not its version"),
        ("/body/version", json!(1), "/body changed its fields and not its version"),
        ("/body", json!({ "version": 0, "at": [3, 4] }), "/body/version was 1 and is 0"),
    ];
    for (place, value, loss) in cases {
        let mut new = second();
        *new.pointer_mut(place).unwrap() = value;
        assert_eq!(losses(&first(), &new, &[WALL]), [loss]);
    }
}
