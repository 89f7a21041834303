//! Damaged files must load or be refused: never a panic, and never much memory.

use crate::samples::{Gltf, png, repair_png};
use png::{BitDepth, ColorType};
use serde_json::{Value, json};
use springald_physics::import::{self, HeightmapOptions, ImportError};
use springald_physics::math::Rng;

const OBJ: &str = "v 0 0 0\nv 3 0 0\nv 3 3 1\nv 0 3 0\nv 1 1 0\nv 1 2 0\nusemtl a\n\
    f 1/1/1 2//1 3 \\\n4 6 5\nusemtl b\nf -1 -2 -3 -4 1 5 2\nf 1 2 3\n";
const WORDS: [&str; 10] =
    ["-1", "0", " 4", " 5 2", "nan", "1e38", "4294967295", "\\\n", "\r", "\u{feff}"];

fn below(rng: &mut Rng, count: usize) -> usize {
    rng.int(0, count as i64 - 1) as usize
}

fn damage_bytes(rng: &mut Rng, mut file: Vec<u8>) -> Vec<u8> {
    for _ in 0..rng.int(1, 3) {
        let at = below(rng, file.len());
        let span = at..file.len().min(at + 1 + below(rng, 12));
        match rng.int(0, 9) {
            0 => file.truncate(at + 1),
            1 => drop(file.drain(at + 1..span.end)),
            2 => drop(file.splice(at..at, file[span].to_vec())),
            3 => file[span].fill([0, 0xff][below(rng, 2)]),
            4 | 5 => drop(file.splice(at..at, WORDS[below(rng, WORDS.len())].bytes())),
            _ => file[at] ^= 1 << rng.int(0, 7),
        }
    }
    file
}

/// Changes one value and keeps the JSON valid, which reaches far deeper than changing bytes.
fn damage_json(rng: &mut Rng, json: &mut Value) {
    let odd = [
        json!(null),
        json!(-1),
        json!(1e300),
        json!(u32::MAX),
        json!(u64::MAX),
        json!([0, 0]),
        json!({}),
    ];
    let mut children: Vec<_> = match json {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if !children.is_empty() && rng.int(0, 15) > 0 {
        let child = below(rng, children.len());
        return damage_json(rng, children[child]);
    }
    *json = match (rng.int(0, 3), json.as_i64()) {
        (0, _) => odd[below(rng, odd.len())].clone(),
        (1, Some(number)) => json!(number + rng.int(-5, 5)),
        _ => json!(rng.int(0, 7)),
    };
}

fn rich_gltf() -> Gltf {
    let file = Gltf::square().with_sparse_corner().with_instances().with_morph();
    file.with("meshes/0/primitives/0/mode", json!(5))
        .with("bufferViews/0/byteStride", json!(12))
        .with("accessors/0/byteOffset", json!(0))
        .with("nodes/0/children", json!([]))
        .with("nodes/0/rotation", json!([0, 1, 0, 0]))
}

fn fuzz(seed: u64, rounds: usize) {
    let mesh = |file: Vec<u8>| import::mesh_from_bytes(&file).map(drop);
    let glb = rich_gltf().glb();
    let text = rich_gltf().embedded().into_bytes();
    let images = [
        png([4, 3], ColorType::Grayscale, BitDepth::Sixteen, &[9; 24]),
        png([8, 3], ColorType::Indexed, BitDepth::Two, &[27; 6]),
        png([2, 2], ColorType::Rgba, BitDepth::Eight, &[200; 16]),
    ];
    type Attempt<'a> = &'a dyn Fn(&mut Rng) -> Result<(), ImportError>;
    let attempts: [Attempt<'_>; 5] = [
        &|rng| mesh(damage_bytes(rng, OBJ.into())),
        &|rng| mesh(damage_bytes(rng, glb.clone())),
        &|rng| mesh(damage_bytes(rng, text.clone())),
        &|rng| {
            let mut file = rich_gltf();
            (0..rng.int(1, 3)).for_each(|_| damage_json(rng, &mut file.json));
            mesh(file.glb())
        },
        &|rng| {
            let image = images[below(rng, images.len())].clone();
            let mut file = damage_bytes(rng, image);
            repair_png(&mut file);
            import::heightmap_from_bytes(&file, HeightmapOptions::default()).map(drop)
        },
    ];
    let mut rng = Rng::new(seed);
    for (kind, attempt) in attempts.iter().enumerate() {
        let mut loaded = 0;
        for round in 0..rounds {
            let used =
                allocation_counter::measure(|| loaded += usize::from(attempt(&mut rng).is_ok()));
            assert!(used.bytes_max < 16 << 20, "kind {kind}, round {round}: {used:?}");
        }
        // The damage is neither harmless nor always fatal.
        assert!((rounds / 200..rounds * 9 / 10).contains(&loaded), "kind {kind}: {loaded} loaded");
    }
}

#[test]
fn damaged_files_load_or_are_refused() {
    fuzz(1, 3000);
}

#[test]
#[ignore = "long"]
fn a_million_damaged_files_load_or_are_refused() {
    fuzz(2, 200_000);
}
