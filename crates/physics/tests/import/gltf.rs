use crate::samples::{Gltf, SQUARE, floats};
use crate::{areas, assert_refused, corners, read};
use serde_json::json;
use springald_physics::import;
use springald_physics::math::Vector3;
use springald_physics::world::Material;

const PRIMITIVE: &str = "meshes/0/primitives/0";

fn square(place: impl Fn([f32; 3]) -> [f32; 3]) -> Vec<[[f32; 3]; 3]> {
    [[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|corner| place(SQUARE[corner]))).to_vec()
}

#[test]
fn binary_and_embedded_files_read_the_same() {
    let text = Gltf::square().embedded();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for file in [Gltf::square().glb(), text.replace('=', "").into(), text.into(), windows.into()] {
        assert_eq!(corners(&read(file)), square(|at| at));
    }
}

#[test]
fn transforms_apply_as_scale_then_rotation_then_translation_up_the_tree() {
    let nodes = json!([
        { "children": [1], "matrix": [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 100, 200, 300, 1] },
        // A third of a turn about (1, 1, 1) takes x to y, and y to z.
        { "mesh": 0, "scale": [3, 5, 1], "rotation": [0.5, 0.5, 0.5, 0.5], "translation": [10, 0, 0] },
        { "mesh": 0, "name": "in no scene" },
    ]);
    let mesh = read(Gltf::square().with("nodes", nodes).glb());
    assert_eq!(corners(&mesh), square(|[x, y, _]| [120.0, 200.0 + 3.0 * x, 300.0 + 5.0 * y]));
}

#[test]
fn mirrored_nodes_keep_their_fronts() {
    for (scale, front) in [([-1, 1, 1], 0.5), ([-1, -1, 1], 0.5), ([1, 1, -1], -0.5)] {
        let mesh = read(Gltf::square().with("nodes/0/scale", json!(scale)).glb());
        assert_eq!(areas(&mesh), [Vector3::z() * front; 2]);
    }
}

#[test]
fn strips_fans_and_unindexed_lists_make_the_same_square() {
    for (mode, order) in [(4, &[0, 1, 2, 0, 2, 3][..]), (5, &[0, 1, 3, 2]), (6, &[0, 1, 2, 3])] {
        let mut file = Gltf::square();
        let positions: Vec<_> = order.iter().flat_map(|&corner| SQUARE[corner]).collect();
        let positions = file.accessor(&floats(&positions), 5126, "VEC3", order.len());
        let indices: Vec<_> =
            order.iter().flat_map(|&corner| (corner as u32).to_le_bytes()).collect();
        let indices = file.accessor(&indices, 5125, "SCALAR", order.len());
        let primitives = json!([
            { "mode": mode, "attributes": { "POSITION": positions } },
            { "mode": 1, "attributes": { "POSITION": 0 } },
            { "mode": mode, "attributes": { "POSITION": 0 }, "indices": indices },
        ]);
        let mesh = read(file.with("meshes/0/primitives", primitives).glb());
        assert_eq!(areas(&mesh), [Vector3::z() * 0.5; 4]);
    }
}

#[test]
fn interleaved_quantised_positions_are_decoded() {
    let mut file = Gltf::square();
    let vertices = SQUARE.map(|[x, y, _]| [99, x as i16 * i16::MAX, y as i16 * i16::MIN, 0]);
    let bytes: Vec<_> =
        vertices.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect();
    let view = file.view(&bytes);
    let accessor = json!({
        "bufferView": view, "byteOffset": 2, "componentType": 5122, "normalized": true, "type": "VEC3", "count": 4,
    });
    let file = file
        .with("accessors/0", accessor)
        .with(&format!("bufferViews/{view}/byteStride"), json!(8));
    let mesh = read(file.with("extensionsRequired", json!(["KHR_mesh_quantization"])).glb());
    assert_eq!(corners(&mesh), square(|[x, y, z]| [x, -y, z]));
}

#[test]
fn sparse_accessors_replace_stored_values_or_zeros() {
    let file = Gltf::square().with_sparse_corner();
    assert_eq!(corners(&read(file.glb()))[0], [SQUARE[0], SQUARE[1], [5.0, 6.0, 7.0]]);
    let file = file.with("accessors/0/bufferView", json!(null));
    assert_eq!(corners(&read(file.glb()))[0], [[0.0; 3], [0.0; 3], [5.0, 6.0, 7.0]]);
}

#[test]
fn instances_and_morphs_are_placed_as_a_viewer_shows_them() {
    let both = [square(|at| at), square(|[x, y, _]| [2.0 * x, 2.0 * y, 9.0])].concat();
    assert_eq!(corners(&read(Gltf::square().with_instances().glb())), both);
    let morphed = Gltf::square().with_morph();
    assert_eq!(corners(&read(morphed.glb())), square(|[x, y, _]| [x, y, 2.0]));
    assert_eq!(
        corners(&read(morphed.with("nodes/0/weights", json!([1])).glb())),
        square(|[x, y, _]| [x, y, 4.0])
    );
}

#[test]
fn meshopt_views_unpack_to_what_was_packed() {
    // Both were packed by gltfpack 1.3 from a grid of 8 × 8 cells with these heights: as 14-bit integers, and as floats.
    let height = |x: f32, z: f32| (x * x + 3.0 * z) % 7.0 / 4.0;
    for (name, tolerance) in
        [("hills_meshopt_ext.glb", 8.0 / 16383.0), ("hills_meshopt_khr.glb", 0.0)]
    {
        let mesh = import::load_mesh(crate::level(name)).unwrap();
        assert_eq!((mesh.vertices().len(), mesh.triangles().len()), (81, 128));
        for vertex in mesh.vertices() {
            let [x, z] = [vertex.x, vertex.z].map(f32::round);
            crate::assert_near(*vertex, [x, height(x, z), z], tolerance);
        }
        crate::areas(&mesh)
            .iter()
            .for_each(|area| crate::assert_near([area.y], [0.5], 2.0 * tolerance));

        let mut damaged = std::fs::read(crate::level(name)).unwrap();
        let data = damaged.windows(4).position(|kind| kind == b"BIN\0").unwrap() + 4;
        damaged[data] = 0;
        assert_refused(damaged, "buffer view 0: its meshopt data is damaged");
    }
}

#[test]
fn a_required_extension_that_moves_no_triangle_is_no_obstacle() {
    assert_eq!(
        import::load_mesh(crate::level("required_KHR_node_hoverability.gltf"))
            .unwrap()
            .triangles()
            .len(),
        1
    );
    let requiring = |name| Gltf::square().with("extensionsRequired", json!([name])).glb();
    for name in [
        "KHR_node_selectability",
        "KHR_interactivity",
        "KHR_audio_emitter",
        "EXT_structural_metadata",
        "EXT_mesh_features",
        "KHR_technique_webgl",
        "MSFT_lod",
        "VRMC_vrm",
        "GODOT_single_root",
    ] {
        assert_eq!(corners(&read(requiring(name))), square(|at| at), "{name}");
    }
    assert_refused(requiring("CESIUM_RTC"), "CESIUM_RTC is not supported");
    assert_refused(requiring("KHR_physics_rigid_bodies"), "load_layout");
}

#[test]
fn every_material_of_a_name_is_found() {
    let model = import::load_model(crate::level("same_names.gltf")).unwrap();
    assert_eq!(model.materials("ice").collect::<Vec<_>>(), [Material(0), Material(1)]);
    assert_eq!(model.mesh.materials(), [Material(1)]);
    assert_eq!(model.materials("mud").count(), 0);
}

#[test]
fn the_default_scene_is_read_or_else_all_that_there_is() {
    let two = || {
        Gltf::square()
            .with("nodes", json!([{ "mesh": 0 }, { "mesh": 0, "translation": [0, 0, 3] }]))
    };
    let second = two().with("scenes", json!([{}, { "nodes": [1] }])).with("scene", json!(1));
    assert_eq!(corners(&read(second.glb())), square(|[x, y, _]| [x, y, 3.0]));
    assert_eq!(read(two().with("scenes", json!([])).glb()).triangles().len(), 4);
    assert_eq!(
        read(two().with("scenes", json!([])).with("nodes", json!([])).glb()).triangles().len(),
        2
    );
}

#[test]
fn materials_keep_their_indices_and_names() {
    let primitives = [Some(1), None, Some(0)].map(
        |material| json!({ "attributes": { "POSITION": 0 }, "indices": 1, "material": material }),
    );
    let file = Gltf::square()
        .with("materials", json!([{}, { "name": "ice" }]))
        .with("extensionsRequired", json!(["KHR_texture_basisu", "KHR_materials_unlit"]))
        .with("meshes/0/primitives", json!(primitives));
    let model = import::model_from_bytes(&file.glb()).unwrap();
    assert_eq!(model.material_names, ["", "ice", ""]);
    assert_eq!(model.mesh.materials(), [1, 1, 2, 2, 0, 0].map(Material));
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    let links = (1..50_000).map(|child| json!({ "children": [child], "translation": [0, 0, 1] }));
    let nodes = links.chain([json!({ "mesh": 0 })]).collect();
    assert_eq!(
        corners(&read(Gltf::square().with("nodes", nodes).glb())),
        square(|[x, y, _]| [x, y, 49_999.0])
    );
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let primitive = |field| format!("{PRIMITIVE}/{field}");
    for (path, value, cause) in [
        ("nodes/0/children", json!([0]), "node 0 is its own ancestor"),
        (
            "nodes",
            json!([{ "children": [1] }, { "children": [2] }, { "children": [1] }]),
            "node 1 is its own",
        ),
        ("nodes/0/children", json!([4]), "node 0: node index 4 is out of range; there are 1"),
        ("nodes/0/mesh", json!(3), "node 0: mesh index 3"),
        (
            "nodes/0/scale",
            json!([1e300, 1, 1]),
            "mesh 0, primitive 0: vertex [inf, 0.0, 0.0] is not finite",
        ),
        ("scene", json!(2), "scene index 2"),
        (&primitive("attributes/POSITION"), json!(9), "accessor index 9"),
        (&primitive("material"), json!(0), "material index 0"),
        (&primitive("mode"), json!(7), "7 is no primitive mode"),
        ("accessors/0/count", json!(3), "vertex index 3 is out of range; there are 3"),
        ("accessors/0/count", json!(u32::MAX), "accessor 0: it runs past the end"),
        ("accessors/0/type", json!("VEC2"), "must be VEC3"),
        ("accessors/1/count", json!(5), "5 corners do not make whole triangles"),
        ("accessors/1/count", json!(u32::MAX), "more than 16777216 triangles"),
        ("accessors/1/componentType", json!(5120), "unsigned"),
        ("bufferViews/0/byteStride", json!(4), "stride"),
        ("bufferViews/1/byteOffset", json!(u32::MAX), "buffer view 1: it runs past the end"),
        ("buffers/0/byteLength", json!(999), "buffer 0 is truncated"),
        ("buffers/0/uri", json!("data:;base64,!!"), "bad base64"),
        ("buffers/0/uri", json!("level.bin"), "load by path"),
        ("asset/version", json!("1.0"), "glTF version 1.0 is not supported"),
        ("extensionsRequired", json!(["KHR_draco_mesh_compression"]), "without mesh compression"),
    ] {
        assert_refused(Gltf::square().with(path, value).glb(), cause);
    }
    let looped = Gltf::square().with("scenes", json!([])).with("nodes/0/children", json!([0]));
    assert_refused(looped.glb(), "node 0 is its own ancestor");
    let draco = Gltf::square().with(&primitive("extensions/KHR_draco_mesh_compression"), json!({}));
    assert_refused(draco.with("accessors/0/bufferView", json!(null)).glb(), "draco");
    let mut not_a_number = Gltf::square();
    not_a_number.buffer[..4].fill(0xff);
    assert_refused(not_a_number.glb(), "is not finite");
}

#[test]
fn a_file_cut_anywhere_is_called_truncated() {
    for file in [Gltf::square().glb(), Gltf::square().embedded().into()] {
        (4..file.len()).for_each(|length| assert_refused(&file[..length], "truncated"));
    }
}

#[test]
fn a_small_file_that_instances_a_huge_scene_is_refused_without_building_it() {
    let file = Gltf::square()
        .with("accessors/1", json!({ "componentType": 5125, "type": "SCALAR", "count": 3_000_000 }))
        .with("scenes", json!([]))
        .with("nodes", vec![json!({ "mesh": 0 }); 100].into())
        .glb();
    let used = allocation_counter::measure(|| assert_refused(&file, "triangles"));
    assert!(used.bytes_max < 1 << 20, "{used:?}");
}

#[test]
fn json_that_would_swell_in_memory_is_refused_unparsed() {
    for (item, count, cause) in [
        ("{},", 1 << 23, "JSON objects and lists"),
        ("[],", 1 << 23, "JSON objects and lists"),
        ("0,", 1 << 26, "JSON values"),
    ] {
        let file =
            format!(r#"{{"asset":{{"version":"2.0"}},"nodes":[{}{{}}]}}"#, item.repeat(count));
        let used = allocation_counter::measure(|| assert_refused(&file, cause));
        assert!(used.bytes_max < 1 << 20, "{item} {used:?}");
    }
}

#[test]
fn integers_may_have_a_point_but_no_fraction() {
    fn with_points(json: &mut serde_json::Value) {
        match json {
            serde_json::Value::Array(items) => items.iter_mut().for_each(with_points),
            serde_json::Value::Object(fields) => fields.values_mut().for_each(with_points),
            _ => json.as_f64().into_iter().for_each(|number| *json = json!(number)),
        }
    }
    let file = || Gltf::square().with_sparse_corner().with_instances().with_morph();
    let mut pointed = file();
    with_points(&mut pointed.json);
    assert!(pointed.json.to_string().contains("5126.0"));
    assert_eq!(corners(&read(pointed.glb())), corners(&read(file().glb())));
    for odd in [json!(0.5), json!(-1), json!(1e10), json!(1_u64 << 32), json!("0")] {
        assert_refused(file().with("nodes/0/mesh", odd).embedded(), "4294967295 at line ");
    }
}
