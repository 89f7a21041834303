use crate::assert_says;
use crate::samples::Gltf;
use springald_physics::import::{self, HeightmapOptions};
use std::fs;
use std::path::{Path, PathBuf};

/// An empty folder called `name`, with a folder `level/parts` in it.
fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("import").join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(folder.join("level/parts")).unwrap();
    folder
}

#[test]
fn buffers_are_read_from_the_files_folder_and_nowhere_else() {
    let folder = scratch("buffers");
    for name in ["outside.bin", "level/parts/the floor.bin", "level/100%.bin"] {
        fs::write(folder.join(name), Gltf::square().buffer).unwrap();
    }
    let load = |uri: &str| {
        let path = folder.join("level/keep.gltf");
        fs::write(&path, Gltf::square().text(uri)).unwrap();
        import::load_mesh(path)
    };
    for uri in
        ["parts/the%20floor.bin", "./parts/the floor.bin", "parts\\the floor.bin", "100%.bin"]
    {
        assert_eq!(load(uri).unwrap().triangles().len(), 2);
    }
    let absolute = folder.join("outside.bin").display().to_string();
    for uri in [
        "../outside.bin",
        "%2e%2e%2foutside.bin",
        "..\\outside.bin",
        &absolute,
        &format!("file://{absolute}"),
    ] {
        assert_says(load(uri), "outside the folder");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, folder.join("level/link.bin")).unwrap();
        assert_says(load("link.bin"), "outside the folder");
    }
    assert_says(load("gone.bin"), "gone.bin");
    assert_says(load("parts"), "not a regular file");
}

#[test]
fn content_tells_the_format_and_the_extension_explains_a_failure() {
    let folder = scratch("formats");
    let load = |name: &str, bytes: &[u8]| {
        fs::write(folder.join(name), bytes).unwrap();
        import::load_mesh(folder.join(name))
    };
    assert_eq!(load("misnamed.obj", &Gltf::square().glb()).unwrap().triangles().len(), 2);
    assert_eq!(load("bare", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3").unwrap().triangles().len(), 1);
    assert_says(load("empty.GLB", b""), "the GLB file is truncated");
    assert_says(load("empty.gltf", b""), "the glTF JSON is truncated");
    assert_says(
        import::load_heightmap(folder.join("gone.png"), HeightmapOptions::default()),
        "gone.png",
    );
}

#[test]
fn an_error_names_the_file_once_and_keeps_its_kind() {
    let folder = scratch("names");
    let mesh = folder.join("keep.obj");
    let image = folder.join("hill.png");
    let gone = folder.join("gone.obj");
    fs::write(&mesh, "v 0 0 0\nf 1 1 9\n").unwrap();
    fs::write(&image, b"\x89PNG").unwrap();
    let error = import::load_mesh(&mesh).unwrap_err();
    assert!(matches!(error.kind, import::ImportErrorKind::BadIndex { index: 9, .. }));
    assert!(error.to_string().starts_with(&format!("{}: line 2: ", mesh.display())));
    assert_eq!(error.path, Some(mesh));
    assert_says(import::load_heightmap(image, HeightmapOptions::default()), "hill.png: the PNG");
    assert_eq!(import::load_mesh(gone).unwrap_err().to_string().matches("gone.obj").count(), 1);
    assert_eq!(import::mesh_from_bytes(b"").unwrap_err().path, None);
}

/// Elsewhere the file would really be written.
#[cfg(unix)]
#[test]
fn an_oversized_file_is_refused_unread() {
    let path = scratch("oversized").join("huge.obj");
    fs::File::create(&path).unwrap().set_len((1 << 30) + 1).unwrap();
    let result = import::load_mesh(&path);
    fs::remove_file(path).unwrap();
    assert_says(result, "more than 1073741824 bytes");
}

#[test]
fn a_resolver_reaches_a_kit_that_the_default_may_not() {
    let folder = scratch("kit");
    fs::write(folder.join("the kit.bin"), Gltf::square().buffer).unwrap();
    let text = Gltf::square().text("..\\the%20kit.bin");
    fs::write(folder.join("level/keep.gltf"), &text).unwrap();
    let load = |options| import::load_layout(folder.join("level/keep.gltf"), &options);
    assert_says(load(import::LayoutOptions::default()), "outside the folder");

    let kit = |name: &str| {
        assert_eq!(name, "../the kit.bin");
        fs::read(folder.join("level").join(name))
    };
    let options = || import::LayoutOptions::default().with_resolver(kit);
    assert_eq!(crate::solid(&load(options()).unwrap()).len(), 1);
    assert_eq!(
        crate::solid(&import::layout_from_bytes(text.as_bytes(), &options()).unwrap()).len(),
        1
    );
    let refusing = import::LayoutOptions::default()
        .with_resolver(|_| Err(std::io::Error::other("not in the pack")));
    assert_says(load(refusing), "cannot read ../the kit.bin: not in the pack");
}
