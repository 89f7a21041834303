//! The snapshots that each release wrote, in a folder of its own. Every later release must open them, so never edit,
//! rewrite or delete one, nor weaken what its sample expects it to hold. A new type or format version gets a new sample
//! in the next release's set, whose files are written by running these tests with `SPRINGALD_WRITE_FIXTURES` set.

use super::format::Format;
use super::kept::{Removed, losses};
use super::samples::Sample;
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Each field that a fixture has and the present format does not.
const REMOVED: &[Removed] = &[Removed { key: "passage", recover: only_wall }];

/// A round was in at most one wall.
fn only_wall(round: &Value) -> Value {
    match round["walls"].as_array().map(Vec::as_slice) {
        Some([]) => Value::Null,
        Some([wall]) => json!({ "object": wall["object"], "remaining": wall["remaining"] }),
        _ => panic!("{round} should list one wall or none"),
    }
}

pub(super) fn folder(set: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved").join(set)
}

pub(super) fn check<S: Sample>(set: &str, name: &str) {
    let folder = folder(set);
    let paths = ["json", "postcard"].map(|ending| folder.join(name).with_extension(ending));
    if env::var_os("SPRINGALD_WRITE_FIXTURES").is_some() && !paths.iter().any(|path| path.exists())
    {
        fs::create_dir_all(&folder).unwrap();
        for (format, path) in Format::BOTH.into_iter().zip(&paths) {
            fs::File::create_new(path).unwrap().write_all(&format.save(&S::new())).unwrap();
        }
    }
    let [text, bytes] =
        paths.map(|path| fs::read(&path).unwrap_or_else(|error| panic!("{path:?}: {error}")));
    let old: Value = serde_json::from_slice(&text).unwrap();
    let reopen = |format: Format, file: &[u8]| {
        let sample: S = format.load(file).unwrap_or_else(|error| panic!("{format:?}: {error}"));
        let new: Value = serde_json::from_slice(&Format::Json.save(&sample)).unwrap();
        let lost = losses(&old, &new, REMOVED);
        assert!(lost.is_empty(), "{name} from {format:?}: {lost:#?}");
        if new == old {
            assert!(Format::Postcard.save(&sample) == bytes, "the same versions have other bytes");
        }
        sample.verify();
        new
    };
    let from_text = reopen(Format::Json, &text);
    assert_eq!(from_text, reopen(Format::Postcard, &bytes), "the formats differ on a new field");
}
