//! LDtk projects: their integer grids, and where their entities are.

use super::TileKind;
use super::builder::{Builder, Cells, Pixels};
use crate::import::error::excerpt;
use crate::import::json::Json;
use crate::import::layout::Entry;
use crate::import::source::Source;
use crate::import::{Extras, ImportError, ImportErrorKind, Layout, LayoutOptions, file};
use crate::world::{Object, Shape, Tile};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

/// Reads an LDtk project. Each level is a node, with its layers beneath it, and their entities beneath those.
///
/// An integer grid is a tile map, in which every value but 0 is solid unless a [legend](LayoutOptions::with_legend) says otherwise.
pub fn load_ldtk(
    path: impl AsRef<Path>,
    options: &LayoutOptions<'_, 2>,
) -> Result<Layout<2>, ImportError> {
    let path = path.as_ref();
    ImportError::naming(path, |bytes| read(bytes, Some(path), options))
}

/// As [`load_ldtk`], from memory. Levels that are saved separately need a [resolver](LayoutOptions::with_resolver).
pub fn ldtk_from_bytes(
    bytes: &[u8],
    options: &LayoutOptions<'_, 2>,
) -> Result<Layout<2>, ImportError> {
    read(bytes, None, options).map_err(ImportError::unnamed)
}

/// A project is its own only world, unless it lists several.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct World {
    levels: Vec<Level>,
    world_layout: Option<String>,
    #[serde(default)]
    worlds: Vec<World>,
    #[serde(default)]
    defs: Definitions,
}

#[derive(Default, Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    #[serde(default)]
    int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
struct ValueDefinition {
    /// Before version 0.8, values count from 1 in order.
    value: Option<u32>,
    identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    world_x: f64,
    world_y: f64,
    px_wid: f64,
    px_hei: f64,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
    #[serde(default)]
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    columns: usize,
    #[serde(rename = "__cHei")]
    rows: usize,
    #[serde(rename = "__gridSize")]
    cell: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    y: f64,
    layer_def_uid: i64,
    visible: Option<bool>,
    int_grid_csv: Option<Vec<u32>>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    identifier: String,
    px: [f64; 2],
    #[serde(rename = "__pivot", default)]
    pivot: [f64; 2],
    #[serde(default)]
    width: f64,
    #[serde(default)]
    height: f64,
    #[serde(default)]
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__value", default)]
    value: Value,
}

/// The name of each value, by its layer's definition.
type ValueNames<'a> = BTreeMap<(i64, u32), &'a str>;

fn read(
    bytes: &[u8],
    path: Option<&Path>,
    options: &LayoutOptions<'_, 2>,
) -> Result<Layout<2>, ImportErrorKind> {
    let mut builder = Builder::new(options)?;
    let source = Source::new(path, options.resolver.as_deref());
    if source.has_extension("ldtkl") {
        return Err(ImportErrorKind::unsupported(
            "a level without its project",
            "load the `.ldtk` file, `with_scene`",
        ));
    }
    let project: World = parse(bytes, "the LDtk project")?;
    let names = project.defs.layers.iter().flat_map(|layer| {
        layer.int_grid_values.iter().zip(1..).map(|(own, number)| {
            (
                (layer.uid, own.value.unwrap_or(number)),
                own.identifier.as_deref().unwrap_or_default(),
            )
        })
    });
    let names: ValueNames<'_> = names.collect();

    // Worlds overlap, so by default only the first is read.
    let worlds =
        if project.worlds.is_empty() { std::slice::from_ref(&project) } else { &project.worlds };
    let levels: Vec<_> = worlds.iter().flat_map(World::placed_levels).collect();
    let identifiers: Vec<_> = levels.iter().map(|(level, _)| level.identifier.as_str()).collect();
    let chosen =
        options.scene.among(&identifiers)?.map_or(0..worlds[0].levels.len(), |at| at..at + 1);
    for &(level, corner) in &levels[chosen] {
        let separate = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none());
        let separate =
            separate.map(|name| parse::<Level>(&source.read(name)?, &excerpt(name.as_bytes())));
        add_level(&mut builder, separate.transpose()?.as_ref().unwrap_or(level), corner, &names)?;
    }
    Ok(builder.finish())
}

fn parse<T: DeserializeOwned>(bytes: &[u8], place: &str) -> Result<T, ImportErrorKind> {
    file::check(bytes)?;
    Json::new(bytes, place)?.parse()
}

impl World {
    /// Each level, with its top left corner. Those in a line have no position of their own, and are put end to end.
    fn placed_levels(&self) -> impl Iterator<Item = (&Level, Pixels)> {
        self.levels.iter().scan(Pixels::zeros(), |next, level| {
            let corner = *next;
            match self.world_layout.as_deref() {
                Some("LinearHorizontal") => next.x += level.px_wid,
                Some("LinearVertical") => next.y += level.px_hei,
                _ => return Some((level, Pixels::new(level.world_x, level.world_y))),
            }
            Some((level, corner))
        })
    }
}

fn extras(fields: &[Field]) -> Extras {
    Extras::new(
        fields.iter().map(|field| (field.identifier.clone(), field.value.clone())).collect(),
    )
}

fn add_level(
    builder: &mut Builder<'_>,
    level: &Level,
    corner: Pixels,
    names: &ValueNames<'_>,
) -> Result<(), ImportErrorKind> {
    let name = excerpt(level.identifier.as_bytes());
    let layers = level.layer_instances.as_ref();
    let layers = layers
        .ok_or_else(|| ImportErrorKind::malformed(format!("level `{name}`"), "it has no layers"))?;
    let entry = Entry::new(&level.identifier, None, builder.pose(corner, 0.0));
    let parent = builder.tree.push(entry.with_extras(extras(&level.field_instances)))?;
    for layer in layers {
        let corner = corner + Pixels::new(layer.x, layer.y);
        let entry = Entry::new(&layer.identifier, Some(parent), builder.pose(corner, 0.0));
        let (node, collides) = builder.add(entry.shown(layer.visible != Some(false)))?;
        if collides && layer.kind == "IntGrid" {
            add_grid(builder, node, layer, names)?;
        }
        for entity in &layer.entity_instances {
            add_entity(builder, node, entity, corner)?;
        }
    }
    Ok(())
}

fn add_grid(
    builder: &mut Builder<'_>,
    node: usize,
    layer: &Layer,
    names: &ValueNames<'_>,
) -> Result<(), ImportErrorKind> {
    let Some(values) = &layer.int_grid_csv else {
        return Err(ImportErrorKind::unsupported(
            "a project from before LDtk 0.8",
            "open it in LDtk, and save it again",
        ));
    };
    let size @ [columns, rows] = [layer.columns, layer.rows];
    if columns.checked_mul(rows) != Some(values.len()) {
        let place = format!("layer `{}`", excerpt(layer.identifier.as_bytes()));
        return Err(ImportErrorKind::malformed(
            place,
            format!("it has {} values for {columns} × {rows} cells", values.len()),
        ));
    }
    builder.reserve(size)?;
    let mut known = BTreeMap::from([(0, Tile::EMPTY)]);
    let tiles = values.iter().map(|&id| {
        *known.entry(id).or_insert_with(|| {
            let name = names.get(&(layer.layer_def_uid, id)).copied().unwrap_or_default();
            let kind =
                TileKind { layer: builder.tree.node(node), id, name, extras: &Extras::default() };
            let said = (builder.options.map.legend)(&kind);
            let tile = said.unwrap_or(Tile::SOLID);
            builder.tile_material(said, name).map_or(tile, |material| tile.with_material(material))
        })
    });
    let tiles: Vec<_> = tiles.collect();
    builder.add_tiles(
        node,
        &Cells { corner: Pixels::zeros(), cell: Pixels::repeat(layer.cell), size },
        &tiles,
    )
}

/// Its node is at its pivot.
fn add_entity(
    builder: &mut Builder<'_>,
    layer: usize,
    entity: &Entity,
    corner: Pixels,
) -> Result<(), ImportErrorKind> {
    let pose = builder.pose(corner + Pixels::from(entity.px), 0.0);
    let entry = Entry::new(&entity.identifier, Some(layer), pose);
    let (node, collides) = builder.add(entry.with_extras(extras(&entity.field_instances)))?;
    // The grids are what a project marks as solid.
    if !(collides && builder.options.unmarked.collides(true)) {
        return Ok(());
    }
    let size = Pixels::new(entity.width, entity.height);
    let center = (Pixels::repeat(0.5) - Pixels::from(entity.pivot)).component_mul(&size);
    let shape = Shape::cuboid(builder.point(center), size.map(|side| builder.length(side / 2.0)));
    builder.tree.give(node, Object::new(shape).with_pose(pose))
}
