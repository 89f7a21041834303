//! Damaged files must load or be refused: never a panic, and never much memory.

use crate::level;
use crate::samples::{Gltf, png, repair_png};
use png::{BitDepth, ColorType};
use serde_json::{Value, json};
use springald_physics::import::{
    self, HeightmapOptions, ImportError, Layout, LayoutOptions, RawFormat, Unmarked,
};
use springald_physics::math::Rng;

const OBJ: &str = "v 0 0 0\nv 3 0 0\nv 3 3 1\nv 0 3 0\nv 1 1 0\nv 1 2 0\nusemtl a\no A-convcol\n\
    f 1/1/1 2//1 3 \\\n4 6 5\no B\nusemtl b\nf -1 -2 -3 -4 1 5 2\ng UCX_B\nf 1 2 3\n";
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

/// A skin, marked names, and colliders of both families.
fn rich_scene() -> Gltf {
    let khronos =
        |geometry| json!({ "KHR_physics_rigid_bodies": { "collider": { "geometry": geometry } } });
    let omi = |shape| json!({ "OMI_physics_body": { "collider": { "shape": shape } } });
    let nodes = json!([
        { "name": "A-col", "mesh": 0, "skin": 0, "extras": { "a": 1 } },
        { "name": "B", "children": [2], "scale": [1, 2, 3], "extensions": omi(0) },
        { "name": "UCX_B", "mesh": 0, "rotation": [0, 1, 0, 1] },
        { "extensions": khronos(json!({ "node": 1, "convexHull": true })) },
        { "extensions": khronos(json!({ "shape": 0 })), "scale": [-1, 1, 1] },
        { "extensions": omi(1) },
    ]);
    let shapes = json!({ "shapes": [
        { "type": "cylinder", "cylinder": { "height": 2, "radiusTop": 0, "radiusBottom": 1 } },
        { "type": "trimesh", "trimesh": { "mesh": 0 } },
    ] });
    let file = Gltf::square().with_skin().with_nodes(nodes);
    file.with("extensions", json!({ "OMI_physics_shape": shapes, "KHR_implicit_shapes": shapes }))
}

/// Changes one number in quotes and keeps the XML valid.
#[cfg(feature = "tiled")]
fn damage_xml(rng: &mut Rng, xml: &str) -> String {
    const ODD: [&str; 9] = ["0", "1", "3", "-1", "17", "0.5", "NaN", "1e30", "4294967295"];
    let mut pieces: Vec<_> = xml.split('"').collect();
    let numbers: Vec<_> =
        (0..pieces.len()).filter(|&at| pieces[at].parse::<f32>().is_ok()).collect();
    pieces[numbers[below(rng, numbers.len())]] = ODD[below(rng, ODD.len())];
    pieces.join("\"")
}

/// Whatever loads, a world takes.
fn insert<const D: usize>(layout: Result<Layout<D>, ImportError>) -> Result<(), ImportError> {
    layout.map(|layout| drop(crate::world_of(&layout)))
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
    let options = LayoutOptions::default().with_unmarked(Unmarked::Collide);
    let layout = |file: Vec<u8>| insert(import::layout_from_bytes(&file, &options));
    let packed = ["ext", "khr"]
        .map(|kind| std::fs::read(level(&format!("hills_meshopt_{kind}.glb"))).unwrap());
    let attempts: &[Attempt<'_>] = &[
        &|rng| layout(damage_bytes(rng, OBJ.into())),
        &|rng| layout(damage_bytes(rng, rich_scene().glb())),
        &|rng| {
            let mut file = [rich_scene, rich_gltf][below(rng, 2)]();
            (0..rng.int(1, 3)).for_each(|_| damage_json(rng, &mut file.json));
            mesh(file.glb()).and(layout(file.glb()))
        },
        &|rng| {
            let file = packed[below(rng, 2)].clone();
            mesh(damage_bytes(rng, file))
        },
        &|rng| {
            let format = [RawFormat::U8, RawFormat::U16, RawFormat::F32][below(rng, 3)];
            import::heightmap_from_bytes(
                &damage_bytes(rng, vec![9; 64]),
                HeightmapOptions::default().with_raw(format).with_columns(4),
            )
            .map(drop)
        },
        #[cfg(feature = "ldtk")]
        &|rng| {
            let mut project = crate::ldtk::project();
            (0..rng.int(1, 3)).for_each(|_| damage_json(rng, &mut project));
            let options = LayoutOptions::default().with_unmarked(Unmarked::Collide);
            insert(import::ldtk_from_bytes(project.to_string().as_bytes(), &options))
        },
        #[cfg(feature = "tiled")]
        &|rng| {
            let map = crate::tiled::rich_map(rng.int(0, 1) == 1);
            insert(import::tiled_from_bytes(
                &damage_bytes(rng, map.into()),
                &LayoutOptions::default(),
            ))
        },
        #[cfg(feature = "tiled")]
        &|rng| {
            let map = crate::tiled::rich_map(rng.int(0, 1) == 1);
            let map = (0..rng.int(1, 3)).fold(map, |map, _| damage_xml(rng, &map));
            insert(import::tiled_from_bytes(map.as_bytes(), &LayoutOptions::default()))
        },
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
    fuzz(1, 2000);
}

#[test]
#[ignore = "long"]
fn a_million_damaged_files_load_or_are_refused() {
    fuzz(2, 80_000);
}
