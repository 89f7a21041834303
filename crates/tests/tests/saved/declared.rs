//! Finds the saved types in the library's source, which rustfmt has laid out.

use std::fs;
use std::path::Path;

/// Each declares a saved struct.
const MACROS: [&str; 4] = ["versioned!(", "built_in_state!(", "state! {", "options! {"];

/// The saved name of each struct and variant of the crates that the facade depends on. Two may share one.
pub(super) fn in_the_library() -> Vec<String> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let manifest = fs::read_to_string(crates.join("springald/Cargo.toml")).unwrap();
    let layers = manifest.lines().filter_map(|line| line.strip_prefix("springald-"));
    layers.flat_map(|layer| in_folder(&crates.join(word(layer)).join("src"))).collect()
}

fn in_folder(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: &Path| match path.extension() {
        None => in_folder(path),
        Some(ending) if ending == "rs" => in_source(&fs::read_to_string(path).unwrap()),
        Some(_) => Vec::new(),
    };
    paths.flat_map(|path| read(&path)).collect()
}

fn in_source(source: &str) -> Vec<String> {
    let lines: Vec<_> = source.lines().filter(|line| !line.trim().starts_with("//")).collect();
    let mut names = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let after_macro = MACROS.iter().find_map(|name| line.split_once(name));
        if let Some((_, rest)) = after_macro {
            names.extend(declaration(&[&[rest], &lines[at + 1..]].concat()));
        } else if line.contains("derive(") && line.contains("Serialize") {
            names.extend(declaration(&lines[at..]));
        }
    }
    names
}

/// What the item that `lines` start with is saved as.
fn declaration(lines: &[&str]) -> Vec<String> {
    let is_attribute = |line: &str| line.is_empty() || line.starts_with(['#', '$']);
    let at = lines.iter().position(|line| !is_attribute(line.trim()) || line.contains("$name"));
    let (attributes, item) = lines.split_at(at.unwrap());
    let attributes = attributes.concat();
    let head = item[0].split('{').next().unwrap().trim();
    // One that a macro is given is found where that is called.
    if head.contains(['$', '@']) || attributes.contains("transparent") {
        return Vec::new();
    }
    let own = ["struct ", "enum "].iter().find_map(|keyword| head.split_once(keyword));
    let renamed = head.split_once(" as \"").or(attributes.split_once("rename = \""));
    let name = word(renamed.or(own).map_or(head, |(_, rest)| rest));
    if !head.contains("enum ") {
        return vec![name.into()];
    }
    let indent = |line: &str| line.len() - line.trim_start().len();
    let body = item[1..].iter().take_while(|line| indent(line) > indent(item[0]));
    let variants =
        body.map(|line| word(line.trim())).filter(|it| it.starts_with(char::is_uppercase));
    variants.map(|variant| format!("{name}::{variant}")).collect()
}

fn word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric()).next().unwrap()
}

#[test]
fn every_way_of_declaring_a_saved_type_is_found() {
    let source = r#"
        /// versioned!(Example { field });
        versioned!(Plain<T: Real> { field });
        versioned!(
            Saved<const D> as "Renamed" { field }
        );
        versioned!($name { field });
        options! {
            Options {
        state! {
            #[cfg_attr(feature = "serde", serde(rename = "Bound"))]
            pub(super) struct AttachedLimit {
        #[derive(Serialize)]
        #[serde(transparent)]
        struct Wrapper(u32);
        #[derive(Deserialize)]
        struct Removed(u32);
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Choice {
            #[default]
            One,
            Two {
                field: Value,
            },
        }
        Three
    "#;
    let expected = ["Plain", "Renamed", "Options", "Bound", "Choice::One", "Choice::Two"];
    assert_eq!(in_source(source), expected);
}
