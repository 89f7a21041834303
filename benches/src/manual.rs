//! Runs every Rust snippet of the README and `docs/` as a doctest. They are here because this package has every feature on.
//! `bevy.md` alone is run by `springald-bevy`.

macro_rules! pages {
    ($($name:ident $file:literal),* $(,)?) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../docs/", $file, ".md"))]
            struct $name;
        )*

        #[test]
        fn every_page_is_listed_here_and_in_the_readme() {
            let docs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs")).unwrap();
            let names = docs.map(|entry| entry.unwrap().file_name().into_string().unwrap());
            for page in names.filter(|name| name.ends_with(".md")) {
                assert!(["bevy.md", $(concat!($file, ".md")),*].contains(&page.as_str()), "{page} is not tested");
                assert!(include_str!("../../README.md").contains(&format!("(docs/{page})")), "{page} is not linked");
            }
        }
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

pages! {
    Aiming "aiming",
    Architecture "architecture",
    Ballistics2d "ballistics-2d",
    Choosing "choosing",
    Cloth "cloth",
    Conventions "conventions",
    Determinism "determinism",
    Engines "engines",
    Forces "forces",
    Levels "levels",
    Limits "limits",
    Maths "maths",
    Orbits "orbits",
    Performance "performance",
    Playground "playground",
    Ragdolls "ragdolls",
    Rapier "rapier",
    Ropes "ropes",
    Rounds "rounds",
    Spheres "spheres",
    Splash "splash",
    Terrain "terrain",
    Typescript "typescript",
    Verbs "verbs",
    World "world",
}
