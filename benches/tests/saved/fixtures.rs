//! The snapshots that the first release wrote. Every later release must open them, so never edit, rewrite or
//! delete one, nor weaken what its sample expects. A new type or format version gets a new sample, whose
//! files are written by running these tests with `SPRINGALD_WRITE_FIXTURES` set.

use crate::format::Format;
use crate::samples::Sample;
use serde_json::Value;
use std::io::Write;
use std::{env, fs, path::Path};

pub(crate) fn check<S: Sample>(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved/version-1");
    let paths = ["json", "postcard"].map(|ending| folder.join(name).with_extension(ending));
    if env::var_os("SPRINGALD_WRITE_FIXTURES").is_some() && !paths.iter().any(|path| path.exists())
    {
        fs::create_dir_all(&folder).unwrap();
        for (format, path) in Format::BOTH.into_iter().zip(&paths) {
            fs::File::create_new(path).unwrap().write_all(&format.save(&S::new())).unwrap();
        }
    }
    let files =
        paths.map(|path| fs::read(&path).unwrap_or_else(|error| panic!("{path:?}: {error}")));
    let old: Value = serde_json::from_slice(&files[0]).unwrap();
    for (format, file) in Format::BOTH.into_iter().zip(&files) {
        let sample: S = format.load(file).unwrap_or_else(|error| panic!("{format:?}: {error}"));
        let new = serde_json::from_slice(&Format::Json.save(&sample)).unwrap();
        assert_keeps(&old, &new, &format!("{name} from {format:?}: "));
        sample.verify();
    }
}

/// Saved again, each value must be what it was. Where a version has moved on, the layout may have too, and
/// the sample's own checks stand alone.
fn assert_keeps(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) if old.get("version") != new.get("version") => {}
        (Value::Object(old), Value::Object(new)) => {
            assert!(old.keys().eq(new.keys()), "{place} changed its fields and not its version");
            old.iter()
                .for_each(|(key, old)| assert_keeps(old, &new[key], &format!("{place}/{key}")));
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, &format!("{place}/{index}"));
            }
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}
