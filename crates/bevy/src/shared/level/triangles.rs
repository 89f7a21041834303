//! The triangles of Bevy's meshes.

use super::super::lineage::{Ancestry, affine, to_world};
use super::engine::*;
use super::meshes::Undrawn;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::message::MessageCursor;
use bevy::ecs::query::Allow;
use bevy::ecs::system::SystemParam;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::mesh::{MeshAccessError, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use springald::math::Vector3;
use springald::physics::import::ImportErrorKind;
use springald::physics::import::internal::{Soup, malformed};
use springald::physics::world::Material;
use springald::physics::world::internal::Affine;

/// Meshes that collide as one. Equal keys share their shapes.
pub(super) type Key = Vec<MeshSource>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MeshSource {
    pub(super) mesh: AssetId<Mesh>,
    pub(super) material: Material,
    /// The bits of its way to the key's coordinates.
    offset: [[u64; 3]; 4],
    /// The entity whose joints hold it.
    skinned: Option<Entity>,
}

impl MeshSource {
    pub(super) fn new(
        mesh: AssetId<Mesh>,
        material: Material,
        Affine { axes: [x, y, z], origin }: Affine,
    ) -> Self {
        Self {
            mesh,
            material,
            offset: [x, y, z, origin].map(|own| own.map(f64::to_bits).into()),
            skinned: None,
        }
    }

    fn offset(&self) -> Affine {
        let [x, y, z, origin] = self.offset.map(|own| own.map(f64::from_bits).into());
        Affine { axes: [x, y, z], origin }
    }
}

type Holders<'w, 's> = Query<
    'w,
    's,
    (AnyOf<(&'static Mesh3d, &'static Undrawn)>, Option<&'static SkinnedMesh>),
    Allow<Disabled>,
>;

#[derive(SystemParam)]
pub(super) struct Sources<'w, 's> {
    holders: Holders<'w, 's>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    binds: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
    events: Option<Res<'w, Messages<AssetEvent<Mesh>>>>,
    cursor: Local<'s, MessageCursor<AssetEvent<Mesh>>>,
}

impl Sources<'_, '_> {
    /// Whether any mesh has been modified since this was last asked.
    pub(super) fn have_changed(&mut self) -> bool {
        let Some(events) = &self.events else { return false };
        self.cursor
            .read(events)
            .filter(|event| matches!(event, AssetEvent::Modified { .. }))
            .count()
            > 0
    }

    pub(super) fn handle(&self, entity: Entity) -> Option<&Handle<Mesh>> {
        let ((drawn, undrawn), _) = self.holders.get(entity).ok()?;
        drawn.map(|own| &own.0).or(undrawn.map(|own| &own.0))
    }

    /// An entity's mesh, if it has one.
    pub(super) fn of(&self, entity: Entity, material: Material) -> Option<MeshSource> {
        let source = MeshSource::new(self.handle(entity)?.id(), material, Affine::IDENTITY);
        Some(MeshSource { skinned: self.holders.get(entity).ok()?.1.map(|_| entity), ..source })
    }

    pub(super) fn has_loaded(&self, source: &MeshSource) -> bool {
        self.mesh(source).is_some()
            && source.skinned.is_none_or(|entity| self.skin(entity).is_some())
    }

    fn mesh(&self, source: &MeshSource) -> Option<&Mesh> {
        self.meshes.as_ref()?.get(source.mesh)
    }

    fn skin(&self, entity: Entity) -> Option<(&[Entity], &[Mat4])> {
        let skin = self.holders.get(entity).ok()?.1?;
        Some((&skin.joints, self.binds.as_ref()?.get(&skin.inverse_bindposes)?))
    }

    pub(super) fn read(&self, key: &Key, ancestry: &Ancestry) -> Result<Soup, ImportErrorKind> {
        let mut whole = Soup::default();
        for (source, mesh) in key.iter().filter_map(|source| Some((source, self.mesh(source)?))) {
            let unreadable = |error| match error {
                MeshAccessError::ExtractedToRenderWorld => malformed(
                    "a mesh",
                    "it is only on the GPU; give it `RenderAssetUsages::MAIN_WORLD`",
                ),
                other => malformed("a mesh", other),
            };
            let mut soup = triangles(mesh).map_err(unreadable)?;
            soup.materials = vec![source.material; soup.triangles.len()];
            if let Some(entity) = source.skinned {
                self.bend(&mut soup, (entity, mesh), ancestry);
            }
            whole.append(&soup, &source.offset());
        }
        Ok(whole)
    }

    /// Puts each vertex where its joints now hold it, in its entity's coordinates. A mesh without weights is left as it is.
    fn bend(
        &self,
        soup: &mut Soup,
        (entity, mesh): (Entity, &Mesh),
        ancestry: &Ancestry,
    ) -> Option<()> {
        let (
            Ok(VertexAttributeValues::Uint16x4(indices)),
            Ok(VertexAttributeValues::Float32x4(weights)),
        ) = (
            mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_INDEX),
            mesh.try_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT),
        )
        else {
            return None;
        };
        let (joints, binds) = self.skin(entity)?;
        let to_own = to_world(entity, ancestry)?.inverse()?;
        let matrix = |(&joint, bind): (&Entity, &Mat4)| {
            Some(to_own.after(&to_world(joint, ancestry)?).after(&affine(bind)))
        };
        let matrices: Vec<_> = joints.iter().zip(binds).map(matrix).collect::<Option<_>>()?;
        for ((vertex, indices), weights) in soup.vertices.iter_mut().zip(indices).zip(weights) {
            let point = Vector3::from(*vertex).cast();
            let pulls = indices.iter().zip(weights).filter_map(|(&joint, &weight)| {
                Some(matrices.get(usize::from(joint))?.apply(&point) * f64::from(weight))
            });
            *vertex = pulls.sum::<Vector3<f64>>().cast().into();
        }
        Some(())
    }
}

/// None, for points and lines.
fn triangles(mesh: &Mesh) -> Result<Soup, MeshAccessError> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?;
    let vertices = positions.as_float3().ok_or(MeshAccessError::NotFound)?.to_vec();
    let corners: Vec<u32> = match mesh.try_indices_option()? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    let triangles = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => corners.as_chunks().0.to_vec(),
        PrimitiveTopology::TriangleStrip => {
            // An index past the vertices starts a strip again.
            let strips = corners.split(|&corner| corner as usize >= vertices.len());
            let wound = |(at, own): (usize, &[u32])| [own[0], own[1 + at % 2], own[2 - at % 2]];
            strips.flat_map(|strip| strip.windows(3).enumerate().map(wound)).collect()
        }
        _ => Vec::new(),
    };
    Ok(Soup { vertices, triangles, materials: Vec::new() })
}
