//! Characters as components.

use super::convert::in_space;
use super::engine::*;
use super::lineage::{Ancestry, parent_to_world};
use super::reflect::Opaque;
use super::{EntityWorld, Job, LevelEntities, LevelError, Ragdoll};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use core::ops::{Deref, DerefMut};
use springald::character::{Character, CharacterOptions, Crowd};
use springald::math::{InvalidValue, SVector, Vector3};
use springald::physics::world::internal::Affine;

/// Makes an entity walk. It dereferences to its [`Character`]: tell that what to do in `FixedUpdate`, and a
/// [`LevelPlugin`](super::LevelPlugin) steps it. All the characters of a dimension block each other.
///
/// The translation of its `Transform` is its feet. Write another, and it is teleported there. Its rotation and scale are yours,
/// and so is `z` in 2D. It waits while its entity is a [`Ragdoll`].
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component, Clone, no_auto_register)]
#[require(Transform)]
pub struct CharacterController<const D: usize> {
    character: Opaque<Character<D>>,
    /// What the last tick gave its `Transform`.
    translation: Option<Vec3>,
    /// How far that tick took it.
    stride: Vec3,
}

impl<const D: usize> CharacterController<D> {
    /// One that starts where its `Transform` is.
    ///
    /// # Errors
    ///
    /// An option out of range.
    pub fn new(options: CharacterOptions) -> Result<Self, InvalidValue> {
        let character = Opaque(Character::new([0.0; D], options)?);
        Ok(Self { character, translation: None, stride: Vec3::ZERO })
    }

    /// What to add to its position, so that it is drawn smoothly between the last two ticks. `overstep` is `Time<Fixed>`'s
    /// `overstep_fraction`. For a camera, add [`camera_offset`](Character::camera_offset) too.
    pub fn draw_offset(&self, overstep: f32) -> Vec3 {
        self.stride * (overstep - 1.0)
    }

    /// Takes it to where the game has put its `Transform`, beneath a `parent`.
    fn follow(&mut self, translation: Vec3, parent: &Affine) -> Result<(), InvalidValue> {
        let is_same = |written: Vec3| (0..D).all(|axis| written[axis] == translation[axis]);
        if self.translation.is_some_and(is_same) {
            return Ok(());
        }
        let feet = parent.apply(&translation.to_array().map(f64::from).into());
        self.character.teleport(SVector::from_fn(|axis, _| feet[axis] as f32))
    }
}

impl<const D: usize> Deref for CharacterController<D> {
    type Target = Character<D>;

    fn deref(&self) -> &Character<D> {
        &self.character
    }
}

impl<const D: usize> DerefMut for CharacterController<D> {
    fn deref_mut(&mut self) -> &mut Character<D> {
        &mut self.character
    }
}

#[derive(Default)]
struct Scratch<const D: usize> {
    crowd: Crowd<D>,
    /// In order of their index, each with the way from the world to its parent.
    entities: Vec<(Entity, Affine)>,
    characters: Vec<Character<D>>,
}

#[derive(SystemParam)]
pub(super) struct Walking<'w, 's, const D: usize> {
    controllers: Query<'w, 's, (Entity, &'static mut CharacterController<D>), Without<Ragdoll>>,
    places: ParamSet<
        'w,
        's,
        (Ancestry<'static, 'static>, Query<'static, 'static, &'static mut Transform>),
    >,
    time: Res<'w, Time>,
    errors: MessageWriter<'w, LevelError>,
    scratch: Local<'s, Scratch<D>>,
}

impl<const D: usize> Job<D> for Walking<'static, 'static, D> {
    type Param = Self;

    fn run(
        mut job: Walking<D>,
        world: Option<&(impl EntityWorld<D> + Sync)>,
        _: Option<&LevelEntities<D>>,
    ) {
        if job.time.delta().is_zero() || job.controllers.is_empty() {
            return;
        }
        let Some(world) = world else { return LevelError::NoWorld.report(&mut job.errors) };
        job.list();
        let Scratch { crowd, characters, .. } = &mut *job.scratch;
        match crowd.step(characters, world, job.time.delta_secs()) {
            Ok(()) => job.write_back(),
            Err(error) => LevelError::Step(error).report(&mut job.errors),
        }
    }
}

impl<const D: usize> Walking<'_, '_, D> {
    fn list(&mut self) {
        let Scratch { entities, characters, .. } = &mut *self.scratch;
        let ancestry = self.places.p0();
        entities.clear();
        for (entity, mut controller) in &mut self.controllers {
            let Ok((Some(transform), ..)) = ancestry.get(entity) else { continue };
            let parent = parent_to_world(entity, &ancestry);
            let Some((parent, inverse)) = parent.and_then(|own| Some((own, own.inverse()?))) else {
                continue;
            };
            match controller.follow(transform.translation, &parent) {
                Ok(()) => entities.push((entity, inverse)),
                Err(error) => LevelError::Character { entity, error }.report(&mut self.errors),
            }
        }
        entities.sort_unstable_by_key(|(entity, _)| entity.index_u32());
        characters.clear();
        characters.extend(
            entities.iter().filter_map(|(entity, _)| Some(**self.controllers.get(*entity).ok()?.1)),
        );
    }

    fn write_back(&mut self) {
        let mut transforms = self.places.p1();
        for ((entity, to_parent), character) in
            self.scratch.entities.iter().zip(&self.scratch.characters)
        {
            let (Ok((_, mut controller)), Ok(mut transform)) =
                (self.controllers.get_mut(*entity), transforms.get_mut(*entity))
            else {
                continue;
            };
            let feet =
                to_parent.apply(&Vector3::from(in_space(character.feet()).to_array()).cast());
            let translation = Vec3::from_array(core::array::from_fn(|axis| {
                if axis < D { feet[axis] as f32 } else { transform.translation.z }
            }));
            transform.set_if_neq(Transform { translation, ..*transform });
            let stride = in_space(character.feet() - controller.feet());
            *controller = CharacterController {
                character: Opaque(*character),
                translation: Some(translation),
                stride,
            };
        }
    }
}
