//! Tiled's maps, as the `tiled` crate parses them.

mod figure;
mod files;
mod stamp;
mod tile_layer;
mod xml;

use super::builder::{Builder, Pixels};
use crate::import::error::at_most;
use crate::import::layout::Entry;
use crate::import::polygon::Triangulator;
use crate::import::source::Source;
use crate::import::{Extras, ImportError, ImportErrorKind, Layout, LayoutOptions, MAX_TRIANGLES};
use crate::world::{Object, Shape};
use figure::Figure;
use files::Files;
use serde_json::{Map, Value};
use stamp::{Flips, Stamp};
use std::path::Path;
use tiled::{Layer, LayerType, ObjectShape, Orientation, Properties, PropertyValue};

/// Reads an orthogonal TMX map, with its tilesets and templates. Each layer, group and object is a node.
///
/// A tile collides as it was drawn in Tiled's collision editor: in its layer's tile map if it is a block or a slope, and
/// otherwise as shapes. An object collides as its own shape.
pub fn load_tiled(
    path: impl AsRef<Path>,
    options: &LayoutOptions<'_, 2>,
) -> Result<Layout<2>, ImportError> {
    let path = path.as_ref();
    ImportError::naming(path, |bytes| read(bytes, Some(path), options))
}

/// As [`load_tiled`], from memory. Tilesets that are not embedded need a [resolver](LayoutOptions::with_resolver).
pub fn tiled_from_bytes(
    bytes: &[u8],
    options: &LayoutOptions<'_, 2>,
) -> Result<Layout<2>, ImportError> {
    read(bytes, None, options).map_err(ImportError::unnamed)
}

fn read(
    bytes: &[u8],
    path: Option<&Path>,
    options: &LayoutOptions<'_, 2>,
) -> Result<Layout<2>, ImportErrorKind> {
    let builder = Builder::new(options)?;
    options.scene.among(&[""])?;
    let source = Source::new(path, options.resolver.as_deref());
    // A name without a folder, so that the crate asks for other files by their paths from the map.
    let map = tiled::Loader::with_reader(Files::new(bytes, &source))
        .load_tmx_map("map")
        .map_err(explain)?;
    if map.orientation != Orientation::Orthogonal {
        return Err(ImportErrorKind::unsupported(
            format!("a map that is {}", map.orientation),
            "use an orthogonal one",
        ));
    }
    let mut tiles = map.tilesets().iter().flat_map(|tileset| tileset.tiles());
    let has_marks = tiles.any(|(_, tile)| {
        tile.collision.as_ref().is_some_and(|shapes| !shapes.object_data().is_empty())
    });
    let mut reader = Reader {
        builder,
        triangulator: Triangulator::default(),
        corners: 0,
        unmarked_collide: options.unmarked.collides(has_marks),
    };
    let top = Parent { node: None, offset: Pixels::zeros(), is_scenery: false };
    map.layers().try_for_each(|layer| reader.add_layer(layer, top))?;
    Ok(reader.builder.finish())
}

/// Our own error, if the crate only wraps that.
fn explain(error: tiled::Error) -> ImportErrorKind {
    match error {
        tiled::Error::ResourceLoadingError { err, .. } => err
            .downcast()
            .map_or_else(|other| ImportErrorKind::malformed("the map", other), |own| *own),
        tiled::Error::PrematureEnd(_) => ImportErrorKind::truncated("the map"),
        other => ImportErrorKind::malformed("the map", other),
    }
}

struct Reader<'a> {
    builder: Builder<'a>,
    triangulator: Triangulator,
    /// In all the shapes so far.
    corners: usize,
    /// Whether a tile without collision shapes is solid.
    unmarked_collide: bool,
}

/// What a layer or an object takes from those above it.
#[derive(Clone, Copy)]
struct Parent {
    node: Option<usize>,
    offset: Pixels,
    /// With parallax it is in no one place, so it cannot collide.
    is_scenery: bool,
}

impl Reader<'_> {
    fn add_layer(&mut self, layer: Layer<'_>, parent: Parent) -> Result<(), ImportErrorKind> {
        let offset = parent.offset + Pixels::new(layer.offset_x.into(), layer.offset_y.into());
        let entry = Entry::new(&layer.name, parent.node, self.builder.pose(offset, 0.0));
        let entry =
            entry.with_extras(extras(&layer.properties, &layer.user_type)).shown(layer.visible);
        let (node, collides) = self.builder.add(entry)?;
        let is_scenery = parent.is_scenery || [layer.parallax_x, layer.parallax_y] != [1.0; 2];
        let this = Parent { node: Some(node), offset, is_scenery };
        match layer.layer_type() {
            LayerType::Tiles(tiles) if collides && !is_scenery => {
                self.add_tile_layer(node, layer.map(), &tiles)
            }
            LayerType::Objects(objects) => {
                objects.objects().try_for_each(|object| self.add_object(&object, this))
            }
            LayerType::Group(group) => {
                group.layers().try_for_each(|layer| self.add_layer(layer, this))
            }
            _ => Ok(()),
        }
    }

    fn add_object(
        &mut self,
        object: &tiled::Object<'_>,
        parent: Parent,
    ) -> Result<(), ImportErrorKind> {
        let stamp = object.get_tile().map(|own| {
            let flips =
                Flips { diagonal: own.flip_d, horizontal: own.flip_h, vertical: own.flip_v };
            Stamp { tileset: own.get_tileset(), tile: own.get_tile(), flips }
        });
        // An object has its tile's class and properties, until it is given its own.
        let class = stamp
            .as_ref()
            .filter(|_| object.user_type.is_empty())
            .map_or(&*object.user_type, Stamp::class);
        let mut properties = stamp.as_ref().map(Stamp::properties).unwrap_or_default();
        properties.extend(object.properties.clone());

        let pose = self
            .builder
            .pose(parent.offset + Pixels::new(object.x.into(), object.y.into()), object.rotation);
        let entry =
            Entry::new(&object.name, parent.node, pose).with_extras(extras(&properties, class));
        let (node, collides) = self.builder.add(entry.shown(object.visible))?;
        if !collides || parent.is_scenery {
            return Ok(());
        }
        let figures = match (&stamp, &object.shape) {
            (Some(stamp), &ObjectShape::Rect { width, height }) => {
                let (figures, outline) = stamp.as_object(Pixels::new(width.into(), height.into()));
                if figures.is_empty() && self.unmarked_collide { vec![outline] } else { figures }
            }
            _ => Figure::of(object).into_iter().collect(),
        };
        for shape in self.shapes(&figures)? {
            let object =
                Object::new(shape).with_pose(pose).with_material(self.builder.material(class));
            self.builder.tree.give(node, object)?;
        }
        Ok(())
    }

    fn shapes(&mut self, figures: &[Figure]) -> Result<Vec<Shape<2>>, ImportErrorKind> {
        let mut shapes = Vec::new();
        for figure in figures {
            self.corners += figure.corners();
            at_most(self.corners, MAX_TRIANGLES, "vertices")?;
            shapes.extend(figure.shapes(&self.builder, &mut self.triangulator)?);
        }
        Ok(shapes)
    }
}

/// The class is the property `class`, unless there is one of that name.
fn extras(properties: &Properties, class: &str) -> Extras {
    let mut members = members(properties);
    if !class.is_empty() {
        members.entry("class").or_insert(class.into());
    }
    Extras::new(members)
}

/// In order of name, whatever order the crate's hash map has.
fn members(properties: &Properties) -> Map<String, Value> {
    let mut members: Map<_, _> =
        properties.iter().map(|(key, value)| (key.clone(), json(value))).collect();
    members.sort_keys();
    members
}

fn json(value: &PropertyValue) -> Value {
    match value {
        PropertyValue::BoolValue(flag) => (*flag).into(),
        PropertyValue::FloatValue(number) => (*number).into(),
        PropertyValue::IntValue(number) => (*number).into(),
        PropertyValue::ObjectValue(id) => (*id).into(),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.as_str().into(),
        PropertyValue::ColorValue(own) => {
            format!("#{:02x}{:02x}{:02x}{:02x}", own.alpha, own.red, own.green, own.blue).into()
        }
        PropertyValue::ListValue(items) => items.iter().map(json).collect(),
        PropertyValue::ClassValue { properties, .. } => members(properties).into(),
    }
}
