//! No page of the manual is left out. The package's library runs their snippets.

#[test]
fn every_page_is_tested_and_linked_from_the_readme() {
    let readme = include_str!("../../../README.md");
    let in_bevy = include_str!("../../bevy/tests/on-020/lib.rs");
    let docs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs")).unwrap();
    let names = docs.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for page in names.filter(|name| name.ends_with(".md")) {
        let is_tested = in_bevy.contains(&format!("docs/{page}"))
            || springald_tests::PAGES.contains(&page.as_str());
        assert!(is_tested, "{page} is not tested");
        assert!(readme.contains(&format!("(docs/{page})")), "{page} is not linked");
    }
}
