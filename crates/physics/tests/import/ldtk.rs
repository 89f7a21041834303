#![cfg(feature = "ldtk")]

use crate::{assert_says, solid, world_of};
use serde_json::{Value, json};
use springald_physics::import::{ImportError, Layout, LayoutOptions, Unmarked, ldtk_from_bytes};
use springald_physics::math::Digest;
use springald_physics::world::{Tile, World};

fn level(name: &str, x: i32) -> Value {
    let layer = |name: &str, kind: &str| {
        json!({
            "__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 16, "layerDefUid": 1,
            "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 4, "intGridCsv": [], "entityInstances": [],
        })
    };
    let [mut things, mut walls] = [layer("Things", "Entities"), layer("Walls", "IntGrid")];
    walls["intGridCsv"] = json!([0, 0, 3, 1, 2, 1]);
    things["entityInstances"] = json!([{
        "__identifier": "Lift", "px": [8, 0], "__pivot": [0.5, 1], "width": 8, "height": 2,
        "fieldInstances": [{ "__identifier": "speed", "__value": 1.5 }],
    }]);
    json!({ "identifier": name, "worldX": x, "worldY": 100, "pxWid": 48, "pxHei": 32, "layerInstances": [things, walls] })
}

pub(crate) fn project() -> Value {
    let values = json!([{ "value": 1, "identifier": null }, { "value": 2, "identifier": "ice" }, { "value": 3, "identifier": "ramp" }]);
    json!({
        "worldLayout": "Free", "worlds": [], "defs": { "layers": [{ "uid": 1, "intGridValues": values }] },
        "levels": [level("Cave", 0), level("Town", 200)],
    })
}

fn load(project: &Value, options: LayoutOptions<'_, 2>) -> Result<Layout<2>, ImportError> {
    ldtk_from_bytes(project.to_string().as_bytes(), &options)
}

#[test]
fn integer_grids_are_tile_maps_where_the_world_has_them() {
    let layout = load(&project(), LayoutOptions::default()).unwrap();
    assert_eq!(solid(&layout), ["Walls", "Walls"]);
    let world = world_of(&layout);
    let floor = |x: f32| {
        world
            .raycast([x, 0.0], [x, 500.0])
            .map(|hit| (hit.point.y, &*layout.material_names()[hit.surface.material.0 as usize]))
    };
    assert_eq!(
        [8.0, 224.0, 244.0, 100.0].map(floor),
        [Some((120.0, "")), Some((120.0, "ice")), Some((104.0, "ramp")), None]
    );
    let lift = layout.node("Lift").unwrap();
    assert_eq!(
        (lift.pose().position, lift.extras().number("speed")),
        ([8.0, 104.0].into(), Some(1.5))
    );
}

#[test]
fn options_pick_a_level_turn_it_upright_and_read_its_values() {
    let options = LayoutOptions::default()
        .with_scene("Town")
        .with_y_up()
        .with_scale(0.25)
        .with_unmarked(Unmarked::Collide)
        .with_legend(|kind| {
            (kind.name == "ramp" && kind.id == 3 && kind.layer.is_within("Town"))
                .then_some(Tile::floor(0.0, 1.0))
        });
    let world = world_of(&load(&project(), options).unwrap());
    let floor =
        |x: f32| world.raycast([x / 4.0, 0.0], [x / 4.0, -128.0]).map(|hit| hit.point.y * -4.0);
    assert_eq!(
        [8.0, 202.0, 205.0, 244.0].map(floor),
        [None, Some(120.0), Some(102.0), Some(108.0)]
    );
}

#[test]
fn levels_read_the_same_in_a_line_in_a_world_and_in_files_of_their_own() {
    let sum = |project: &Value, options| world_of(&load(project, options).unwrap()).checksum();
    let mut plain = project();
    plain["levels"] = json!([level("Cave", 0), level("Town", 48)]);
    (0..2).for_each(|at| plain["levels"][at]["worldY"] = json!(0));
    let expected = sum(&plain, LayoutOptions::default());

    let mut line = project();
    line["worldLayout"] = json!("LinearHorizontal");
    assert_eq!(sum(&line, LayoutOptions::default()), expected);

    let mut worlds = project();
    worlds["worlds"] =
        json!([{ "levels": plain["levels"] }, { "levels": worlds["levels"].take() }]);
    worlds["levels"] = json!([]);
    assert_eq!(sum(&worlds, LayoutOptions::default()), expected);

    let town = format!("\u{feff}{:#}", plain["levels"][1]);
    plain["levels"][1]["layerInstances"] = json!(null);
    plain["levels"][1]["externalRelPath"] = json!("game/Town.ldtkl");
    let resolve =
        |name: &str| Ok(if name == "game/Town.ldtkl" { town.clone().into() } else { Vec::new() });
    assert_eq!(sum(&plain, LayoutOptions::default().with_resolver(resolve)), expected);
    assert_says(load(&plain, LayoutOptions::default()), "`game/Town.ldtkl` is another file");
}

#[test]
fn errors_name_the_cause() {
    for (key, value, cause) in [
        ("__cWid", json!(4), "layer `Walls`: it has 6 values for 4 × 2 cells"),
        ("intGridCsv", json!(null), "before LDtk 0.8"),
        ("__gridSize", json!(0), "the collider of `Walls`"),
        ("__cHei", json!("two"), "the LDtk project: invalid type"),
    ] {
        let mut project = project();
        project["levels"][0]["layerInstances"][1][key] = value;
        assert_says(load(&project, LayoutOptions::default()), cause);
    }
    assert_says(
        load(&project(), LayoutOptions::default().with_scene("Moon")),
        "among [Cave, Town]",
    );
    assert_says(
        ldtk_from_bytes(&project().to_string().as_bytes()[..99], &LayoutOptions::default()),
        "truncated",
    );
}
