//! What Bevy's glTF loader leaves out of a scene: which entities are primitives, and nodes' authored colliders.

use super::super::lineage::affine;
use super::super::reflect::Opaque;
use super::LevelMeshes;
use super::engine::*;
use super::meshes::Waiting;
use super::triangles::{Key, MeshSource};
use bevy::asset::LoadContext;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::ecs::system::SystemParam;
use bevy::gltf::GltfLoaderSettings;
use bevy::gltf::extensions::{
    ErasedGltfExtensionHandler, GltfExtensionHandler, GltfExtensionHandlers,
};
use bevy::prelude::*;
use bevy::world_serialization::{WorldInstance, WorldInstanceReady};
use springald::physics::import::Extras;
use springald::physics::import::internal::{Authored, Draft, Extensions, Json, MeshRef};
use springald::physics::world::Material;
use springald::physics::world::internal::Affine;

/// On the entity of a primitive, with the name of its material.
#[derive(Component, Reflect, Clone)]
#[reflect(Component, Clone, no_auto_register)]
struct GltfPrimitive(String);

/// On the entity of a node.
#[derive(Component, Reflect, Clone)]
#[reflect(Component, Clone, no_auto_register)]
struct GltfPhysics {
    is_visible: bool,
    /// The error is why it cannot be read.
    collider: Opaque<Result<Option<Authored<Vec<Primitive>>>, String>>,
}

/// Part of a collider's mesh.
#[derive(Clone)]
struct Primitive {
    mesh: Handle<Mesh>,
    material: String,
    offset: Affine,
}

pub(super) fn add(app: &mut App) {
    app.register_type::<(GltfPrimitive, GltfPhysics)>().add_observer(read_again);
}

/// Bevy's plugin may be added after ours, so this waits for them all.
pub(super) fn extend_loader(app: &mut App) {
    if let Some(handlers) = app.world().get_resource::<GltfExtensionHandlers>() {
        bevy::tasks::block_on(handlers.0.write()).push(Box::new(Handler::default()));
    }
}

/// A scene that is spawned again, as after its file has changed, has new entities.
fn read_again(
    spawned: On<WorldInstanceReady>,
    roots: Query<(), With<LevelMeshes>>,
    mut commands: Commands,
) {
    if roots.contains(spawned.entity) {
        commands.entity(spawned.entity).insert(Waiting);
    }
}

/// What the file says of each node.
#[derive(Clone, Default)]
struct Handler(Vec<GltfPhysics>);

impl GltfExtensionHandler for Handler {
    fn dyn_clone(&self) -> Box<dyn ErasedGltfExtensionHandler> {
        Box::new(self.clone())
    }

    fn on_root(
        &mut self,
        context: &mut LoadContext<'_>,
        file: &gltf::Gltf,
        _: &GltfLoaderSettings,
    ) {
        let nodes: Vec<Json> = file.nodes().map(|node| node.extensions().cloned().into()).collect();
        let mut parents = vec![&Json::Null; nodes.len()];
        for node in file.nodes() {
            node.children().for_each(|child| parents[child.index()] = &nodes[node.index()]);
        }
        let own: Json = file.extensions().cloned().into();
        let physics = nodes.iter().zip(parents).enumerate().map(|(index, (node, parent))| {
            let extensions = Extensions { file: &own, parent, node };
            let collider = extensions.collider(index).map_err(|error| error.to_string()).and_then(
                |authored| {
                    authored
                        .map(|authored| authored.try_map(|named| primitives(context, file, named)))
                        .transpose()
                },
            );
            GltfPhysics { is_visible: extensions.is_visible(), collider: Opaque(collider) }
        });
        self.0 = physics.collect();
    }

    fn on_gltf_node(
        &mut self,
        _: &mut LoadContext<'_>,
        node: &gltf::Node,
        entity: &mut EntityWorldMut,
    ) {
        let has_news = |own: &&GltfPhysics| !own.is_visible || !matches!(*own.collider, Ok(None));
        if let Some(physics) = self.0.get(node.index()).filter(has_news) {
            entity.insert(physics.clone());
        }
    }

    fn on_spawn_mesh_and_material(
        &mut self,
        _: &mut LoadContext<'_>,
        _: &gltf::Primitive,
        _: &gltf::Mesh,
        material: &gltf::Material,
        entity: &mut EntityWorldMut,
        _: &str,
    ) {
        entity.insert(GltfPrimitive(material.name().unwrap_or_default().into()));
    }
}

/// The primitives that a collider names.
fn primitives(
    context: &mut LoadContext<'_>,
    file: &gltf::Gltf,
    named: MeshRef,
) -> Result<Vec<Primitive>, String> {
    let mut meshes = Vec::new();
    match named {
        MeshRef::Mesh(mesh) => meshes.push((
            file.meshes().nth(mesh).ok_or(format!("there is no mesh {mesh}"))?,
            Affine::IDENTITY,
        )),
        MeshRef::Subtree(root) => {
            let mut pending = vec![(
                file.nodes().nth(root).ok_or(format!("there is no node {root}"))?,
                Affine::IDENTITY,
            )];
            // A tree has no more nodes than its file.
            for _ in 0..file.nodes().len() {
                let Some((node, offset)) = pending.pop() else { break };
                meshes.extend(node.mesh().map(|mesh| (mesh, offset)));
                pending.extend(node.children().map(|child| {
                    let own = affine(&Mat4::from_cols_array_2d(&child.transform().matrix()));
                    (child, offset.after(&own))
                }));
            }
        }
    }
    let each = meshes
        .iter()
        .flat_map(|(mesh, offset)| mesh.primitives().map(move |own| (mesh.index(), own, *offset)));
    let primitives = each.map(|(mesh, own, offset)| Primitive {
        mesh: context.get_label_handle(
            GltfAssetLabel::Primitive { mesh, primitive: own.index() }.to_string(),
        ),
        material: own.material().name().unwrap_or_default().into(),
        offset,
    });
    Ok(primitives.collect())
}

type Nodes<'w, 's> =
    Query<'w, 's, (Option<&'static GltfExtras>, Option<&'static GltfPhysics>), Allow<Disabled>>;

/// Reads that from spawned scenes.
#[derive(SystemParam)]
pub(super) struct Scenes<'w, 's> {
    roots: Query<'w, 's, Option<&'static WorldInstance>, With<WorldAssetRoot>>,
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
    nodes: Nodes<'w, 's>,
    primitives: Query<'w, 's, &'static GltfPrimitive, Allow<Disabled>>,
}

impl Scenes<'_, '_> {
    /// Whether an entity is the root of a scene that is not there yet.
    pub(super) fn is_spawning(&self, entity: Entity) -> bool {
        let is_ready = |instance: &WorldInstance| {
            self.spawner.as_ref().is_some_and(|own| own.instance_is_ready(**instance))
        };
        self.roots.get(entity).is_ok_and(|instance| !instance.is_some_and(is_ready))
    }

    /// The name of an entity's material, if it is a primitive.
    pub(super) fn primitive_material(&self, entity: Entity) -> Option<&str> {
        Some(&self.primitives.get(entity).ok()?.0)
    }

    pub(super) fn annotate(
        &self,
        entity: Entity,
        mut draft: Draft<Key>,
        material: impl Fn(&str) -> Material,
    ) -> Result<Draft<Key>, String> {
        let (extras, physics) = self.nodes.get(entity).unwrap_or_default();
        draft.extras = extras.map(|own| Extras::from_json(&own.value)).unwrap_or_default();
        if let Some(physics) = physics {
            let source = |own: &Primitive| {
                MeshSource::new(own.mesh.id(), material(&own.material), own.offset)
            };
            draft.is_visible = physics.is_visible;
            let authored = physics.collider.0.clone()?;
            draft.authored = authored
                .map(|own| {
                    own.try_map(|primitives| {
                        Ok::<_, String>(primitives.iter().map(source).collect())
                    })
                })
                .transpose()?;
        }
        Ok(draft)
    }
}
