use crate::{areas, assert_refused, corners, read};
use springald_physics::import;
use springald_physics::math::{self, Rng, Vector3};
use springald_physics::world::{Material, Object, StaticWorld, World};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

/// A file of one face through `points`.
fn face(points: impl IntoIterator<Item = Vector3<f32>>) -> String {
    let vertices: Vec<_> =
        points.into_iter().map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)).collect();
    let indices: String = (1..=vertices.len()).map(|index| format!(" {index}")).collect();
    format!("{}f{indices}\n", vertices.concat())
}

#[test]
fn every_way_of_writing_a_triangle_reads_the_same() {
    let plain = format!("{TRIANGLE}f 1 2 3\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{plain}").encode_utf16().flat_map(bytes).collect()
    };
    let spellings = [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace('\n', " # note\n\n"),
        plain.replace(' ', " \t "),
        plain.trim_end().into(),
        format!("\u{feff}{plain}\0\0"),
        format!("{TRIANGLE}f -3 -2 -1\nv 9 9 9\n"),
        format!("f 1 2 3\n{TRIANGLE}"),
        format!("{TRIANGLE}f 1/9/9 2//9 3/9\n"),
        format!("{TRIANGLE}f 1 \\\r\n2 \\\r\r\n3\n"),
        format!("# from C:\\levels\\\n{plain}"),
        format!("g models\\\n{plain}"),
        format!(
            "mtllib gone.mtl\no a\ns off\nvt 0 \\\n1\nvn nan nan nan\n{plain}l 1 2\np 1\nf 1 2\n"
        ),
        "v 0. -0 .0 1\nv +1e0 0 0 0.5 0.5 0.5\nv 0 10E-001 0\nf 1 2 3\n".into(),
    ];
    let others = [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [utf16(u16::to_le_bytes), vec![0x1a]].concat(),
        [b"# caf\xe9\n", plain.as_bytes()].concat(),
    ];
    for file in spellings.map(String::into_bytes).into_iter().chain(others) {
        let expected = [[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]];
        assert_eq!(corners(&read(&file)), expected, "{}", file.escape_ascii());
    }
}

#[test]
fn faces_are_covered_exactly_from_any_corner_either_way_round() {
    let shapes: [(&[[i8; 2]], f32); 5] = [
        (&[[0, 0], [2, 1], [4, 0], [2, 4]], 6.0),
        (&[[0, 0], [1, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2], [0, 1]], 3.0),
        (
            &[
                [0, 0],
                [5, 0],
                [5, 3],
                [4, 3],
                [4, 1],
                [3, 1],
                [3, 3],
                [2, 3],
                [2, 1],
                [1, 1],
                [1, 3],
                [0, 3],
            ],
            11.0,
        ),
        // A wall bridged to its window, and a face that repeats corners.
        (&[[0, 0], [3, 0], [3, 3], [0, 3], [0, 0], [1, 1], [1, 2], [2, 2], [2, 1], [1, 1]], 8.0),
        (&[[0, 0], [2, 1], [2, 1], [4, 0], [2, 4], [0, 0]], 6.0),
    ];
    for (outline, area) in shapes {
        for (start, axis, side) in (0..outline.len() * 6).map(|case| (case / 6, case % 3, case % 2))
        {
            let side = [1.0, -1.0][side];
            let points = outline.iter().cycle().skip(start).take(outline.len()).map(|&[u, v]| {
                Vector3::ith((axis + 1) % 3, f32::from(u))
                    + Vector3::ith((axis + 2) % 3, f32::from(v) * side)
            });
            let areas = areas(&read(face(points)));
            assert_eq!(areas.len(), outline.len() - 2);
            assert!(areas.iter().all(|part| part[axis] * side >= 0.0), "{outline:?} from {start}");
            assert_eq!(areas.iter().map(|part| part.norm()).sum::<f32>(), area);
        }
    }
}

#[test]
fn random_stars_in_tilted_planes_keep_their_area() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let radii: Vec<f32> = (0..rng.int(4, 60)).map(|_| rng.between(0.5, 5.0)).collect();
        let step = std::f32::consts::TAU / radii.len() as f32;
        let tilt = math::rotation_about([rng.unit(), rng.unit(), 0.3], rng.between(0.0_f32, 6.0));
        let points = radii.iter().enumerate().map(|(index, radius)| {
            let (sin, cos) = math::sin_cos(step * index as f32);
            tilt * Vector3::new(cos, sin, 0.0) * *radius
        });
        let wedges = radii
            .iter()
            .zip(radii.iter().cycle().skip(1))
            .map(|(a, b)| a * b * math::sin(step) / 2.0);
        let covered: f32 = areas(&read(face(points))).iter().map(|part| part.norm()).sum();
        assert!((covered / wedges.sum::<f32>() - 1.0).abs() < 1e-5);
    }
}

#[test]
fn degenerate_and_crossed_faces_load_and_do_no_harm() {
    let mesh = read(format!("{TRIANGLE}v 1 1 0\nf 1 1 1\nf 1 2 2\nf 1 2 3\nf 2 4 3 2 3 4\n"));
    assert_eq!(mesh.triangles().len(), 7);
    let mut world = StaticWorld::new();
    world.insert(mesh).unwrap();
    let hit = world.sweep_sphere([0.2, 0.2, 2.0], [0.2, 0.2, -2.0], 0.5).unwrap();
    assert_eq!((hit.distance, hit.surface.part), (1.5, 2));
}

#[test]
fn materials_are_numbered_by_first_use_without_their_library() {
    let faces =
        ["", "usemtl idle\nusemtl Material #25\n", "usemtl ice\0\0\n", "usemtl Material #25\n"];
    let file = format!(
        "mtllib gone.mtl\n{TRIANGLE}{}",
        faces.map(|name| format!("{name}f 1 2 3\n")).concat()
    );
    let model = import::model_from_bytes(file.as_bytes()).unwrap();
    assert_eq!(model.material_names, ["", "Material #25", "ice"]);
    assert_eq!(model.mesh.materials(), [0, 1, 2, 1].map(Material));
    assert_eq!((model.material("ice"), model.material("idle")), (Some(Material(2)), None));
}

#[test]
fn a_file_without_materials_takes_its_objects() {
    let mut world = StaticWorld::new();
    world
        .insert(Object::new(read(format!("{TRIANGLE}f 1 2 3"))).with_material(Material(7)))
        .unwrap();
    assert_eq!(
        world.raycast([0.2, 0.2, 1.0], [0.2, 0.2, -1.0]).unwrap().surface.material,
        Material(7)
    );
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (rest, cause) in [
        ("f 1 2 4\n", "line 4: vertex index 4 is out of range; there are 3"),
        ("f 0 1 2\n", "line 4: vertex index 0"),
        ("f 1 2 -4\n", "line 4: vertex index -4"),
        ("f 1 2 4294967298\n", "line 4: vertex index 4294967298"),
        ("f 1 2 -9223372036854775808\n", "line 4: vertex index -9223372036854775808"),
        ("f 1 2 x\n", "line 4: `x` is not a vertex index"),
        ("v 0 nan 0\n", "line 4: vertex [0.0, NaN, 0.0] is not finite"),
        ("v 0 1e39 0\n", "line 4: vertex [0.0, inf, 0.0] is not finite"),
        ("v 0 1.#QNAN 0\n", "line 4: `1.#QNAN` is not a finite number"),
        ("v 0 0 -1.#IND\n", "line 4: `-1.#IND` is not a finite number"),
        ("v 1,5 0 0\n", "decimal point"),
        ("v 1 2\n", "line 4: a vertex needs three coordinates"),
        ("v 1 2", "line 4 is truncated"),
        ("f 1 2 3\nf 1 2", "line 5 is truncated"),
        ("v 1\u{a0}2 3 4\n", r"line 4: `1\u{a0}2` is not"),
        ("v1 2 3\n", "`v1` is not an OBJ statement"),
        ("surf 0 1 0 1 1 2 3\n", "free-form surface on line 4"),
        ("l 1 2\n", "no faces"),
    ] {
        assert_refused(format!("{TRIANGLE}{rest}"), cause);
    }
    assert_refused("", "no faces");
    assert_refused("Kaydara FBX Binary", "FBX is not supported");
    assert_refused("version https://git-lfs.github.com/spec/v1\n", "git lfs pull");
}

#[test]
fn a_concave_face_of_endless_corners_is_refused() {
    let teeth = (0..100_000).map(|tooth| Vector3::new(tooth as f32, 1.0 + (tooth % 2) as f32, 0.0));
    let base = [Vector3::new(1e5, 0.0, 0.0), Vector3::zeros()];
    let cause = "up to line 100003 is too large: more than 268435456 steps to triangulate";
    assert_refused(face(teeth.chain(base)), cause);
}
