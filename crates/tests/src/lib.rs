//! Runs every Rust snippet of the README and `docs/` as a doctest. They are here because this package has every feature on.
//! The pages on Bevy and avian are run by `springald-bevy`.

macro_rules! pages {
    ($($(#[$needs:meta])? $name:ident $file:literal),* $(,)?) => {
        $(
            #[cfg(doctest)]
            $(#[$needs])?
            #[doc = include_str!(concat!("../../../docs/", $file, ".md"))]
            struct $name;
        )*

        /// The files in `docs/` whose snippets are run.
        pub const PAGES: &[&str] = &[$(concat!($file, ".md")),*];
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

pages! {
    Aiming "aiming",
    Architecture "architecture",
    Ballistics2d "ballistics-2d",
    Characters "characters",
    Choosing "choosing",
    Cloth "cloth",
    Conventions "conventions",
    Determinism "determinism",
    Engines "engines",
    Forces "forces",
    Heightmaps "heightmaps",
    Hitboxes "hitboxes",
    Levels "levels",
    Limits "limits",
    #[cfg(feature = "integrations")]
    Maps "maps",
    Maths "maths",
    Melee "melee",
    MeshFiles "mesh-files",
    Moving "moving",
    Orbits "orbits",
    Performance "performance",
    Playground "playground",
    Ragdolls "ragdolls",
    #[cfg(feature = "integrations")]
    Rapier "rapier",
    Rigs "rigs",
    Ropes "ropes",
    Rounds "rounds",
    Scripts "scripts",
    SphereRagdolls "sphere-ragdolls",
    Spheres "spheres",
    Splash "splash",
    Terrain "terrain",
    Tiles "tiles",
    TutorialPlatformer "tutorial-platformer",
    TutorialShooter "tutorial-shooter",
    Typescript "typescript",
    TypescriptVerbs "typescript-verbs",
    Verbs "verbs",
    World "world",
}
