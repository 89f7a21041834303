//! Level objects from the meshes beneath an entity.

use super::super::lineage::{Ancestry, subtree, to_world};
use super::super::reflect::Opaque;
use super::engine::*;
use super::object::Part;
use super::triangles::{Key, MeshSource, Sources};
use super::{LevelError, LevelObject};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use core::fmt;
use springald::physics::import::internal::{Choice, Collider, Draft, Forms, choose};
use springald::physics::import::{LayoutOptions, Node, Unmarked};
use springald::physics::world::internal::Affine;
use springald::physics::world::{Layers, Material, Mesh as WorldMesh};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Makes the meshes on an entity and beneath it solid, or those of the glTF scene that it spawns. It needs the 3D
/// [`LevelPlugin`](super::LevelPlugin).
///
/// Once all have loaded, each entity that collides gets a [`LevelObject`], and [`LevelReady`] is triggered. What collides is chosen
/// as for [a file](springald::physics::import::load_layout): by names such as `Wall-col` and `UCX_Wall`, authored colliders and a filter.
/// A mesh that is only a collider is no longer drawn. Copies of a mesh share one tree.
///
/// Insert it again to take in meshes that were added later. Entities that already have a `LevelObject` keep it.
#[derive(Component, Reflect, Clone, Default)]
#[reflect(Component, Clone, no_auto_register)]
#[require(Transform)]
pub struct LevelMeshes {
    rules: Opaque<Rules>,
}

type Filter = dyn Fn(Node<'_, 3>) -> bool + Send + Sync;

#[derive(Clone, Default)]
struct Rules {
    unmarked: Unmarked,
    layers: Layers,
    filter: Option<Arc<Filter>>,
    #[cfg(feature = "gltf")]
    materials: BTreeMap<String, Material>,
}

impl LevelMeshes {
    /// An entity for which `collides` is false gets no object. Its children are asked in their turn.
    #[must_use]
    pub fn with_filter(
        mut self,
        collides: impl Fn(Node<'_, 3>) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.rules.filter = Some(Arc::new(collides));
        self
    }

    /// Says whether meshes that nothing marks as colliders collide.
    #[must_use]
    pub fn with_unmarked(mut self, unmarked: Unmarked) -> Self {
        self.rules.unmarked = unmarked;
        self
    }

    /// The objects start on these layers alone.
    #[must_use]
    pub fn with_layers(mut self, layers: Layers) -> Self {
        self.rules.layers = layers;
        self
    }

    /// Faces with a glTF material of this `name` are made of `material`. All others are of material 0.
    #[cfg(feature = "gltf")]
    #[must_use]
    pub fn with_material(mut self, name: impl Into<String>, material: Material) -> Self {
        self.rules.materials.insert(name.into(), material);
        self
    }
}

impl fmt::Debug for LevelMeshes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("LevelMeshes")
            .field("unmarked", &self.rules.unmarked)
            .finish_non_exhaustive()
    }
}

/// Triggered on an entity with [`LevelMeshes`] when they have their objects, which enter the level later in the same tick. It is the time
/// to spawn the player, and to find the door by its `Name`. It comes again if the entity's scene is reloaded.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LevelReady {
    /// That entity.
    pub entity: Entity,
}

/// On a root that is waiting for its meshes.
#[derive(Component)]
pub(super) struct Waiting;

/// The mesh of an entity that is only a collider, in place of its `Mesh3d`.
#[derive(Component)]
pub(super) struct Undrawn(pub(super) Handle<Mesh>);

type Roots<'w, 's> =
    Query<'w, 's, (Entity, &'static LevelMeshes), Or<(Changed<LevelMeshes>, With<Waiting>)>>;

#[derive(SystemParam)]
pub(super) struct Hierarchy<'w, 's> {
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    /// Each has its own rules.
    inner_roots: Query<'w, 's, (), With<LevelMeshes>>,
    names: Query<'w, 's, &'static Name, Allow<Disabled>>,
    ancestry: Ancestry<'w, 's>,
    sources: Sources<'w, 's>,
    #[cfg(feature = "gltf")]
    scenes: super::gltf::Scenes<'w, 's>,
}

/// The nodes beneath a root.
#[derive(Default)]
struct Drafts {
    drafts: Vec<Draft<Key>>,
    /// For each, its entity, and those that hold its meshes.
    entities: Vec<(Entity, Vec<Entity>)>,
}

/// Why a root is not read.
enum Halt {
    Loading,
    Failed(LevelError),
}

pub(super) fn read_meshes(
    roots: Roots,
    mut hierarchy: Hierarchy,
    mut forms: Local<Forms<Key>>,
    mut errors: MessageWriter<LevelError>,
    mut commands: Commands,
) {
    if hierarchy.sources.have_changed() {
        forms.clear();
    }
    if roots.is_empty() {
        return;
    }
    forms.retain(|_, form| !form.is_unused());
    let mut roots: Vec<_> = roots.iter().collect();
    roots.sort_unstable_by_key(|(entity, _)| entity.index_u32());
    for (entity, LevelMeshes { rules }) in roots {
        let chosen = hierarchy.drafts(entity, rules).and_then(|nodes| {
            let options = LayoutOptions::default().with_unmarked(rules.unmarked);
            let options = options
                .with_filter(|node| rules.filter.as_ref().is_none_or(|collides| collides(node)));
            let choice = choose(&nodes.drafts, &options, &mut forms, |key| {
                hierarchy.sources.read(key, &hierarchy.ancestry)
            });
            let failed = |error: _| {
                Halt::Failed(LevelError::Meshes { entity, reason: ToString::to_string(&error) })
            };
            Ok((choice.map_err(failed)?, nodes))
        });
        match chosen {
            Ok((choice, nodes)) => {
                nodes.apply(choice, rules, &hierarchy.sources, &mut commands);
                commands.entity(entity).remove::<Waiting>().trigger(|entity| LevelReady { entity });
            }
            Err(Halt::Loading) => drop(commands.entity(entity).insert(Waiting)),
            Err(Halt::Failed(error)) => {
                error.report(&mut errors);
                commands.entity(entity).remove::<Waiting>();
            }
        }
    }
}

impl Hierarchy<'_, '_> {
    fn drafts(&self, root: Entity, rules: &Rules) -> Result<Drafts, Halt> {
        let mut nodes = Drafts::default();
        // The draft of each entity.
        let mut places = Vec::new();
        for (entity, parent) in subtree(root, &self.children, |own| self.inner_roots.contains(own))
        {
            let transform = to_world(entity, &self.ancestry).ok_or(Halt::Loading)?;
            let parent: Option<usize> = parent.map(|parent| places[parent]);
            let name = self.names.get(entity).map_or("", Name::as_str);
            let draft = Draft::new(name, parent, transform);
            let (draft, material) = self.annotate(entity, draft, rules)?;
            // A glTF node's primitives are entities beneath it, and together they are its mesh.
            let place = parent.filter(|_| material.is_some()).unwrap_or_else(|| {
                nodes.drafts.push(draft);
                nodes.entities.push((entity, Vec::new()));
                nodes.drafts.len() - 1
            });
            places.push(place);
            if let Some(source) = self.sources.of(entity, material.unwrap_or_default()) {
                nodes.add_mesh(place, (entity, &transform), source);
            }
        }
        let keys = nodes.drafts.iter().flat_map(Draft::keys);
        if keys.flatten().all(|source| self.sources.has_loaded(source)) {
            Ok(nodes)
        } else {
            Err(Halt::Loading)
        }
    }

    /// A draft with what glTF says of its entity; and its material, if it is a primitive.
    #[cfg(feature = "gltf")]
    fn annotate(
        &self,
        entity: Entity,
        draft: Draft<Key>,
        rules: &Rules,
    ) -> Result<(Draft<Key>, Option<Material>), Halt> {
        if self.scenes.is_spawning(entity) {
            return Err(Halt::Loading);
        }
        let material = |name: &str| rules.materials.get(name).copied().unwrap_or_default();
        let draft = self
            .scenes
            .annotate(entity, draft, material)
            .map_err(|reason| Halt::Failed(LevelError::Meshes { entity, reason }))?;
        Ok((draft, self.scenes.primitive_material(entity).map(material)))
    }

    #[cfg(not(feature = "gltf"))]
    fn annotate(
        &self,
        _: Entity,
        draft: Draft<Key>,
        _: &Rules,
    ) -> Result<(Draft<Key>, Option<Material>), Halt> {
        Ok((draft, None))
    }
}

impl Drafts {
    /// All of a node's meshes are one key, in the coordinates of the first one's entity.
    fn add_mesh(
        &mut self,
        place: usize,
        (entity, transform): (Entity, &Affine),
        source: MeshSource,
    ) {
        match self.drafts[place].meshes.first_mut() {
            Some((key, _)) => key.push(source),
            None => self.drafts[place].meshes.push((vec![source], *transform)),
        }
        self.entities[place].1.push(entity);
    }

    fn apply(&self, choice: Choice, rules: &Rules, sources: &Sources, commands: &mut Commands) {
        let mut parts = BTreeMap::<usize, Vec<_>>::new();
        for Collider { owner, form, transform } in choice.colliders {
            let own = self.drafts[owner].transform;
            let to_owner = own.inverse().filter(|_| own != transform);
            parts.entry(owner).or_default().push(Part {
                offset: to_owner.map_or(Affine::IDENTITY, |to_owner| to_owner.after(&transform)),
                build: Box::new(move |stretch, entity| {
                    let objects = form.objects(stretch, &mut { WorldMesh::MAX_TRIANGLES });
                    objects
                        .map_err(|error| LevelError::Meshes { entity, reason: error.to_string() })
                }),
            });
        }
        for (owner, parts) in parts {
            let object = LevelObject { layers: rules.layers, ..LevelObject::of_parts(parts) };
            commands.entity(self.entities[owner].0).insert_if_new(object);
        }
        for &entity in choice.undrawn.iter().flat_map(|&place| &self.entities[place].1) {
            if let Some(mesh) = sources.handle(entity) {
                commands.entity(entity).insert(Undrawn(mesh.clone())).remove::<Mesh3d>();
            }
        }
    }
}
