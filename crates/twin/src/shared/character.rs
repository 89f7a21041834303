//! Characters, crowds and jump timers.

use super::slots::{Address, List, answer, next};
use super::world::World;
use super::{Outcome, Vector};
use crate::D;
use springald_character::{
    self as library, CharacterContact, CharacterOptions, CharacterShape, Crowd,
};
use springald_physics::world::{Layers, Solid};
use springald_verbs::{self as verbs, prelude_3d::*};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    /// A crowd steps a slice, so its characters are copied here and back.
    static MEMBERS: RefCell<Vec<Option<library::Character<D>>>> = const { RefCell::new(Vec::new()) };
    static CROWD: RefCell<Crowd<D>> = RefCell::new(Crowd::new());
}

arguments! {
    CharacterShape => if next() { CharacterShape::Box } else { CharacterShape::Capsule };
}

answers! {
    CharacterContact<D> => |contact| [
        contact.point, contact.normal, contact.surface, contact.velocity, contact.impact_speed,
        contact.character,
    ];
    CharacterOptions => |options| [
        options.shape == CharacterShape::Box, options.radius, options.height,
        options.crouch_fraction, options.step_height, options.snap_distance, options.max_slope,
        options.gravity, options.layers, options.one_way_layers, options.keeps_ground_velocity,
        options.camera_smoothing,
    ];
}

fn with_next_options(options: CharacterOptions) -> CharacterOptions {
    with_next!(
        options,
        with_shape(CharacterShape),
        with_radius(f32),
        with_height(f32),
        with_crouch_fraction(f32),
        with_step_height(f32),
        with_snap_distance(f32),
        with_max_slope(f32),
        with_gravity(f32),
        with_layers(Layers),
        with_one_way_layers(Layers),
        with_keeps_ground_velocity(bool),
        with_camera_smoothing(f32)
    )
}

state!(Character(library::Character<D>));

#[wasm_bindgen]
impl Character {
    pub fn create() -> Outcome<Self> {
        let feet: Vector = next();
        let options = with_next_options(with_next!(CharacterOptions::default(), scaled(f32)));
        Ok(Self(with_next!(try library::Character::new(feet, options)?, with_up(Vector))))
    }

    pub fn step(&mut self, world: &World) -> Outcome {
        Ok(self.0.step(&world.0, next())?)
    }

    pub fn walk(&mut self) {
        self.0.walk(next::<Vector>());
    }

    pub fn jump(&mut self) {
        self.0.jump(next());
    }

    pub fn set_velocity(&mut self) {
        self.0.set_velocity(next::<Vector>());
    }

    pub fn drive_along(&mut self) {
        self.0.drive_along(next::<Vector>(), next(), next(), next());
    }

    pub fn jump_off(&mut self) {
        self.0.jump_off(next::<Vector>(), next());
    }

    pub fn set_speed_along(&mut self) {
        self.0.set_speed_along(next::<Vector>(), next());
    }

    pub fn speed_along(&self) -> f32 {
        self.0.speed_along(next::<Vector>())
    }

    pub fn crouch(&mut self) {
        self.0.crouch(next());
    }

    pub fn drop_through(&mut self) {
        self.0.drop_through();
    }

    pub fn fly(&mut self) {
        self.0.fly(next());
    }

    pub fn teleport(&mut self) -> Outcome {
        Ok(self.0.teleport(next::<Vector>())?)
    }

    pub fn set_up(&mut self) -> Outcome {
        Ok(self.0.set_up(next::<Vector>())?)
    }

    pub fn set_options(&mut self) -> Outcome {
        Ok(self.0.set_options(with_next_options(self.0.options()))?)
    }

    pub fn options(&self) -> Address {
        answer(self.0.options())
    }

    pub fn feet(&self) -> Address {
        answer(self.0.feet())
    }

    pub fn center(&self) -> Address {
        answer(self.0.center())
    }

    pub fn up(&self) -> Address {
        answer(self.0.up())
    }

    pub fn velocity(&self) -> Address {
        answer(self.0.velocity())
    }

    pub fn world_velocity(&self) -> Address {
        answer(self.0.world_velocity())
    }

    pub fn camera_offset(&self) -> Address {
        answer(self.0.camera_offset())
    }

    pub fn height(&self) -> f32 {
        self.0.height()
    }

    pub fn solid(&self) -> Address {
        match self.0.solid() {
            Solid::Capsule { ends, radius, .. } => answer((true, (ends, radius))),
            Solid::Cuboid { center, half_extents, axes, .. } => {
                answer((false, ([center, half_extents], axes.data.0)))
            }
            _ => unreachable!("a character is a capsule or a box"),
        }
    }

    pub fn ground(&self) -> Address {
        answer(self.0.ground())
    }

    pub fn ceiling(&self) -> Address {
        answer(self.0.ceiling())
    }

    pub fn walls(&self) -> Address {
        answer(List(self.0.walls()))
    }

    pub fn landing_speed(&self) -> Option<f32> {
        self.0.landing_speed()
    }

    pub fn is_on_ground(&self) -> bool {
        self.0.is_on_ground()
    }

    pub fn is_crouching(&self) -> bool {
        self.0.is_crouching()
    }

    pub fn is_flying(&self) -> bool {
        self.0.is_flying()
    }

    pub fn is_crushed(&self) -> bool {
        self.0.is_crushed()
    }

    pub fn join_crowd(&self, place: usize) {
        MEMBERS.with_borrow_mut(|members| members[place] = Some(self.0));
    }

    pub fn leave_crowd(&mut self, place: usize) {
        self.0 = MEMBERS.with_borrow(|members| members[place]).unwrap_or(self.0);
    }
}

/// Makes so many empty places for characters to join.
#[wasm_bindgen]
pub fn gather_crowd(places: usize) {
    MEMBERS.with_borrow_mut(|members| {
        members.clear();
        members.resize(places, None);
    });
}

#[wasm_bindgen]
pub fn step_crowd(world: &World) -> Outcome {
    MEMBERS.with_borrow_mut(|members| {
        Ok(CROWD
            .with_borrow_mut(|crowd| crowd.step_each(members, Option::as_mut, &world.0, next()))?)
    })
}

state!(JumpTimer(verbs::JumpTimer<f32, D>));

#[wasm_bindgen]
impl JumpTimer {
    pub fn create() -> Self {
        Self(crate::jump_timer().with_coyote_ticks(next()).with_buffer_ticks(next()))
    }

    pub fn step(&mut self) -> Address {
        answer(self.0.step(next::<Option<Vector>>(), next()))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
