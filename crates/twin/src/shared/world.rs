//! Shapes and the world. Each dimension's own file adds to both.

use super::geometry::next_cast;
use super::slots::{Address, List, answer, next};
use super::{Outcome, Vector};
use crate::D;
use springald_physics::world::{
    self as library, Contact, Hit, Layers, Material, Object, ShapePose, StaticWorld, World as _,
};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    static HITS: RefCell<Vec<Hit<D>>> = const { RefCell::new(Vec::new()) };
    static CONTACTS: RefCell<Vec<Contact<D>>> = const { RefCell::new(Vec::new()) };
}

#[wasm_bindgen]
pub struct Shape(library::Shape<D>);

impl Shape {
    /// Rust reports a bad shape when it is inserted. Here the call that made it throws.
    pub(crate) fn checked(shape: impl Into<library::Shape<D>>) -> Outcome<Self> {
        let shape = shape.into();
        if shape.bounds().is_empty() {
            StaticWorld::new().insert(shape.clone())?;
        }
        Ok(Self(shape))
    }

    fn with_next_options(&self) -> Object<D> {
        let object = with_next!(Object::new(self.0.clone()), with_pose(ShapePose<D>));
        with_next_surface(object)
    }
}

/// Reads the settings that a level's objects can be given too.
pub(super) fn with_next_surface(object: Object<D>) -> Object<D> {
    with_next!(object, with_layers(Layers), with_material(Material), with_conveyor(Vector))
}

#[wasm_bindgen]
impl Shape {
    pub fn sphere() -> Outcome<Self> {
        Self::checked(library::Shape::sphere(next::<Vector>(), next()))
    }

    pub fn capsule() -> Outcome<Self> {
        Self::checked(library::Shape::capsule(next::<Vector>(), next::<Vector>(), next()))
    }

    pub fn cuboid() -> Outcome<Self> {
        let [center, half_extents]: [Vector; 2] = next();
        Self::checked(match next() {
            Some(turn) => crate::turned_cuboid(center, half_extents, turn),
            None => library::Shape::cuboid(center, half_extents),
        })
    }
}

state!(World(StaticWorld<D>));

#[wasm_bindgen]
impl World {
    pub fn empty() -> Self {
        Self(StaticWorld::new())
    }

    pub fn insert(&mut self, shape: &Shape) -> Outcome<Address> {
        Ok(answer(self.0.insert(shape.with_next_options())?))
    }

    pub fn replace(&mut self, shape: &Shape) -> Outcome {
        self.0.replace(next(), shape.with_next_options())?;
        Ok(())
    }

    pub fn remove(&mut self) -> bool {
        self.0.remove(next()).is_some()
    }

    pub fn object(&self) -> Address {
        answer(self.0.get(next()))
    }

    pub fn ids(&self) -> Address {
        answer(List(self.0.iter().map(|(id, _)| id)))
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn bounds(&self) -> Address {
        answer(Some(self.0.bounds()).filter(|bounds| !bounds.is_empty()))
    }

    pub fn move_to(&mut self) -> Outcome {
        Ok(self.0.move_to(next(), next(), next())?)
    }

    pub fn move_by(&mut self) -> Outcome {
        Ok(self.0.move_by(next(), next(), next())?)
    }

    pub fn set_pose(&mut self) -> Outcome {
        Ok(self.0.set_pose(next(), next())?)
    }

    pub fn end_tick(&mut self) {
        self.0.end_tick();
    }

    pub fn cast(&self) -> Outcome<Address> {
        Ok(answer(self.0.cast(&next_cast()?)))
    }

    pub fn is_blocked(&self) -> Outcome<bool> {
        Ok(self.0.is_blocked(&next_cast()?))
    }

    pub fn cast_all(&self) -> Outcome<Address> {
        HITS.with_borrow_mut(|hits| {
            self.0.cast_all(&next_cast()?, hits);
            Ok(answer(List(hits.iter())))
        })
    }

    pub fn overlap(&self) -> Address {
        CONTACTS.with_borrow_mut(|contacts| {
            self.0.overlap(&next(), contacts);
            answer(List(contacts.iter()))
        })
    }

    pub fn closest(&self) -> Address {
        answer(self.0.closest(&next()))
    }
}

answers! {
    &Object<D> => |object| [object.pose, object.layers, object.material, object.conveyor];
}
