//! Seeded damage. Whatever still loads must run, and must save and load again, before and after.

use super::format::Format;
use super::samples::Sample;
use serde_json::{Value, json};
use springald::math::Rng;

/// The ends of the ranges that the library checks, and of the types that it computes in.
const EDGES: [f64; 22] = [
    0.0, 1e-300, 1e-45, 1e-38, 1e-20, 1e-9, 1e-4, 1e-3, 0.5, 1.0, 2.0, 100.0, 1e3, 1e4, 1e5, 1e6,
    1e7, 1e9, 1e19, 1e30, 3.4e38, 1e308,
];
const COUNTS: [u64; 12] =
    [0, 1, 2, 3, 7, 256, 4096, 1 << 24, 0xffff_fffe, 0xffff_ffff, 1 << 52, u64::MAX];

/// Loading and running a snapshot of a few kilobytes takes less memory than this.
const MEMORY: u64 = 4 << 20;

fn below(rng: &mut Rng, count: usize) -> usize {
    rng.int(0, count as i64 - 1) as usize
}

fn edge(rng: &mut Rng) -> f64 {
    EDGES[below(rng, EDGES.len())] * if rng.int(0, 3) == 0 { -1.0 } else { 1.0 }
}

fn damage_bytes(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = below(rng, bytes.len());
    let (length, patch) = match rng.int(0, 7) {
        0 => (4, [f32::NAN, f32::INFINITY][below(rng, 2)].to_le_bytes().into()),
        1 => (4, (edge(rng) as f32).to_le_bytes().into()),
        2 => (8, edge(rng).to_le_bytes().into()),
        3 => (1, Format::Postcard.save(&COUNTS[below(rng, COUNTS.len())])),
        4 => (below(rng, 9), vec![0]),
        _ => (1, vec![bytes[at] ^ 1 << rng.int(0, 7)]),
    };
    bytes.splice(at..bytes.len().min(at + length), patch);
}

/// Keeps the JSON valid and mostly keeps each value's type, which reaches far deeper than changing bytes.
fn damage_json(rng: &mut Rng, json: &mut Value) {
    let is_here = rng.int(0, 19) == 0;
    match json {
        Value::Array(items) if !items.is_empty() => {
            let [at, other] = [(); 2].map(|()| below(rng, items.len()));
            match is_here.then(|| rng.int(0, 3)) {
                None => damage_json(rng, &mut items[at]),
                Some(0) => items.truncate(at),
                Some(1) => items.push(items[at].clone()),
                Some(2) => items[at] = items[other].clone(),
                Some(_) => items.swap(at, other),
            }
        }
        Value::Object(fields) if !is_here => {
            let at = below(rng, fields.len());
            fields.values_mut().skip(at).take(1).for_each(|field| damage_json(rng, field));
        }
        Value::Bool(flag) => *flag ^= true,
        Value::Number(number) if number.is_u64() => *json = json!(COUNTS[below(rng, COUNTS.len())]),
        Value::Number(_) | Value::Null if !is_here => *json = json!(edge(rng)),
        _ => *json = Value::Null,
    }
}

#[track_caller]
fn assert_round_trips<S: Sample>(sample: &S) {
    let saved = Format::Postcard.save(sample);
    for format in Format::BOTH {
        let copy: S = format.load(&format.save(sample)).expect("what saves also loads");
        assert!(Format::Postcard.save(&copy) == saved, "{format:?} changed the state");
    }
}

/// Whether `bytes` loaded.
pub(crate) fn attempt<S: Sample>(format: Format, bytes: &[u8]) -> bool {
    let Ok(mut sample) = format.load::<S>(bytes) else { return false };
    assert_round_trips(&sample);
    sample.run();
    assert_round_trips(&sample);
    true
}

/// Shows the input of an attempt that panics.
struct Witness<'a>(Format, &'a [u8]);

impl Drop for Witness<'_> {
    fn drop(&mut self) {
        match self.0 {
            _ if !std::thread::panicking() => {}
            Format::Json => eprintln!("the snapshot: {}", String::from_utf8_lossy(self.1)),
            Format::Postcard => eprintln!("the snapshot: {:?}", self.1),
        }
    }
}

pub(crate) fn run<S: Sample>(seed: u64, rounds: usize) {
    let sample = S::new();
    let mut rng = Rng::new(seed);
    let [text, bytes] = Format::BOTH.map(|format| format.save(&sample));
    let json: Value = serde_json::from_slice(&text).unwrap();
    assert!((0..bytes.len()).all(|length| !attempt::<S>(Format::Postcard, &bytes[..length])));
    for format in Format::BOTH {
        let mut loaded = 0;
        for _ in 0..rounds {
            let blows = 0..rng.int(1, 3);
            let damaged = if format == Format::Json {
                let mut json = json.clone();
                blows.for_each(|_| damage_json(&mut rng, &mut json));
                json.to_string().into_bytes()
            } else {
                let mut bytes = bytes.clone();
                blows.for_each(|_| damage_bytes(&mut rng, &mut bytes));
                bytes
            };
            let _witness = Witness(format, &damaged);
            let used = allocation_counter::measure(|| {
                loaded += usize::from(attempt::<S>(format, &damaged))
            });
            assert!(used.bytes_max < MEMORY, "{used:?}");
        }
        // The damage is neither harmless nor always fatal.
        assert!((rounds / 50..rounds * 19 / 20).contains(&loaded), "{format:?}: {loaded} loaded");
    }
}
