//! Level files. Each dimension's own file reads them.

use super::geometry::numbers;
use super::slots::{Address, List, answer, next, rewind};
use super::world::{World, with_next_surface};
use super::{Outcome, Thrown};
use crate::D;
use serde_json::{Value, json};
use springald_physics::import::{self as library, ImportError, LayoutOptions, Node, Unmarked};
use std::cell::RefCell;
use std::io;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The functions that a script gives for reading a level.
    #[wasm_bindgen(
        typescript_type = "{ collides(node: number): boolean; read(name: string): Uint8Array | undefined; \
                           tile(kind: string): void }"
    )]
    pub type Scripts;

    #[wasm_bindgen(method, catch)]
    fn collides(this: &Scripts, node: usize) -> Result<bool, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn read(this: &Scripts, name: &str) -> Result<Option<Vec<u8>>, JsValue>;

    /// Leaves an `Option<Tile>` among the arguments.
    #[wasm_bindgen(method, catch)]
    pub fn tile(this: &Scripts, kind: &str) -> Result<(), JsValue>;
}

/// Calls the scripts until one throws.
pub(crate) struct Reading {
    scripts: Scripts,
    thrown: RefCell<Option<JsValue>>,
}

arguments! {
    Unmarked => match next::<u8>() {
        0 => Unmarked::Auto,
        1 => Unmarked::Collide,
        _ => Unmarked::Ignore,
    };
}

impl Reading {
    pub(crate) fn new(scripts: Scripts) -> Self {
        Self { scripts, thrown: None.into() }
    }

    pub(crate) fn call<T>(&self, script: impl Fn(&Scripts) -> Result<T, JsValue>) -> Option<T> {
        if self.thrown.borrow().is_some() {
            return None;
        }
        script(&self.scripts).map_err(|error| self.thrown.replace(Some(error))).ok()
    }

    pub(crate) fn next_options<'a>(&'a self, scene: Option<&'a str>) -> LayoutOptions<'a, D> {
        let options = LayoutOptions::default()
            .with_filter(|node| self.call(|scripts| scripts.collides(node.index())) == Some(true))
            .with_resolver(|name| {
                let bytes = self.call(|scripts| scripts.read(name)).flatten();
                bytes.ok_or_else(|| io::Error::other("the `resolve` option did not give it"))
            });
        let options =
            with_next!(options, with_scale(f32), with_unmarked(Unmarked), with_scene_index(usize));
        scene.into_iter().fold(options, LayoutOptions::with_scene)
    }

    pub(crate) fn finish(&self, read: Result<library::Layout<D>, ImportError>) -> Outcome<Layout> {
        self.thrown.take().map_or_else(|| Ok(Layout(read?)), |error| Err(Thrown(error)))
    }
}

#[wasm_bindgen]
pub struct Layout(library::Layout<D>);

fn describe(node: Node<'_, D>) -> Value {
    let parent = node.parent().map(Node::index);
    json!([node.name(), parent, numbers(node.pose()), node.is_visible(), node.extras().to_json()])
}

#[wasm_bindgen]
impl Layout {
    /// The nodes and the materials' names, as JSON.
    pub fn describe(&self) -> String {
        json!([self.0.nodes().map(describe).collect::<Value>(), self.0.material_names()])
            .to_string()
    }

    /// Changes the objects of each node whose flag is set.
    pub fn change_objects(&mut self, is_chosen: &[u8]) {
        for object in self.0.objects_mut(|node| is_chosen.get(node.index()) == Some(&1)) {
            rewind();
            *object = with_next_surface(object.clone());
        }
    }

    pub fn insert_into(&self, world: &mut World) -> Outcome<PlacedLayout> {
        Ok(PlacedLayout(self.0.insert_into(&mut world.0)?))
    }
}

#[wasm_bindgen]
pub struct PlacedLayout(library::PlacedLayout<D>);

#[wasm_bindgen]
impl PlacedLayout {
    pub fn ids(&self) -> Address {
        answer(List(self.0.ids()))
    }

    pub fn node_of(&self) -> Address {
        answer(self.0.node_of(next()).map(Node::index))
    }

    pub fn group(&self, node: usize) -> Option<ObjectGroup> {
        self.0.groups(|candidate| candidate.index() == node).next().map(ObjectGroup)
    }
}

#[wasm_bindgen]
pub struct ObjectGroup(library::ObjectGroup<D>);

#[wasm_bindgen]
impl ObjectGroup {
    pub fn rest(&self) -> Address {
        answer(self.0.rest_pose())
    }

    pub fn ids(&self) -> Address {
        answer(List(self.0.ids()))
    }

    pub fn move_to(&self, world: &mut World) -> Outcome {
        Ok(self.0.move_to(&mut world.0, next(), next())?)
    }

    pub fn set_pose(&self, world: &mut World) -> Outcome {
        Ok(self.0.set_pose(&mut world.0, next())?)
    }
}
