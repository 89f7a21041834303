//! No saved type, variant or version is without a fixture.

use super::census::Census;
use super::samples::*;
use super::{declared, fixtures};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;

#[derive(Default)]
struct Survey {
    /// The fixtures as they would be saved now.
    loaded: Census,
    /// The fields and the version of each struct as the files have it.
    frozen: BTreeSet<(BTreeSet<String>, Option<u64>)>,
}

impl Survey {
    fn of_fixtures() -> Self {
        let mut survey = Self::default();
        macro_rules! add_samples {
            ($($set:literal, damaged $few:literal or $many:literal times { $($name:ident: $sample:ty,)* })*) => {
                $($(survey.add::<$sample>($set, stringify!($name));)*)*
            };
        }
        each_sample!(add_samples);
        survey
    }

    fn add<S: Sample>(&mut self, set: &str, name: &str) {
        let text = fs::read(fixtures::folder(set).join(name).with_extension("json")).unwrap();
        serde_json::from_slice::<S>(&text).unwrap().serialize(&mut self.loaded).unwrap();
        self.freeze(&serde_json::from_slice(&text).unwrap());
    }

    fn freeze(&mut self, json: &Value) {
        match json {
            Value::Array(items) => items.iter().for_each(|item| self.freeze(item)),
            Value::Object(fields) => {
                self.frozen.insert((fields.keys().cloned().collect(), json["version"].as_u64()));
                fields.values().for_each(|field| self.freeze(field));
            }
            _ => {}
        }
    }
}

#[test]
fn every_saved_type_and_variant_is_in_a_fixture() {
    let mut missing = declared::in_the_library();
    let mut undeclared = Vec::new();
    for form in Survey::of_fixtures().loaded.forms {
        match missing.iter().position(|name| *name == form.name) {
            Some(at) => drop(missing.remove(at)),
            None => undeclared.push(form.name),
        }
    }
    assert_eq!(missing, [""; 0], "no fixture holds these");
    assert_eq!(undeclared, ["Range"], "only the standard library's are not found in the source");
}

#[test]
fn every_struct_is_in_a_fixture_at_its_present_version() {
    let Survey { loaded, frozen } = Survey::of_fixtures();
    let structs = loaded.forms.into_iter().filter(|form| !form.fields.is_empty());
    let newer = structs.filter(|form| !frozen.contains(&(form.fields.clone(), form.version)));
    assert_eq!(newer.collect::<Vec<_>>(), [], "no fixture holds these as they are saved now");
}
