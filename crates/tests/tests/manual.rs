//! No page of the manual is left out, and no link is broken. The package's library runs their snippets.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn pages() -> impl Iterator<Item = PathBuf> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let paths = docs.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("\n```").step_by(2).collect()
}

/// Whether GitHub gives one of the page's headings this `anchor`.
fn has_anchor(page: &Path, anchor: &str) -> bool {
    let is_kept = |letter: &char| letter.is_alphanumeric() || "-_".contains(*letter);
    prose(page).lines().filter(|line| line.starts_with('#')).any(|line| {
        let heading = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        heading.chars().filter(is_kept).eq(anchor.chars())
    })
}

#[test]
fn every_page_is_tested_and_linked_from_the_readme() {
    let readme = include_str!("../../../README.md");
    let in_bevy = include_str!("../../bevy/tests/on-020/lib.rs");
    for path in pages() {
        let page = path.file_name().unwrap().to_str().unwrap();
        let is_tested =
            in_bevy.contains(&format!("docs/{page}")) || springald_tests::PAGES.contains(&page);
        assert!(is_tested, "{page} is not tested");
        assert!(readme.contains(&format!("(docs/{page})")), "{page} is not linked");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages().chain([Path::new(ROOT).join("README.md")]) {
        let text = prose(&page);
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || has_anchor(&target, anchor)) {
                broken.push(format!("{link} in {}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
