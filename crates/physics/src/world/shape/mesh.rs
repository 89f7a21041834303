//! Triangle meshes.

use super::{MAX_PARTS, vertices};
use crate::world::search::{Owner, SearchTriangles, Triangles};
use crate::world::threads::Threads;
use crate::world::tree::{BinaryTree, Leaves, Tree, TreeView, WIDTH};
use crate::world::{Material, WorldError};
use springald_math::internal::lanes::Packed;
use springald_math::internal::{check, prefetch, rehouse};
use springald_math::{Aabb, Checksum, Digest, IntoVector, UnitQuaternion, Vector3};
use std::sync::Arc;

/// Two-sided triangles, with their tree built. Clones share the data.
///
/// ```
/// use springald_physics::world::{Mesh, StaticWorld, World};
///
/// let floor = Mesh::new([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [0.0, 0.0, 10.0]], vec![[0, 1, 2]])?;
/// let mut world = StaticWorld::new();
/// world.insert(floor)?;
/// assert_eq!(world.raycast([1.0, 2.0, 1.0], [1.0, -2.0, 1.0]).unwrap().distance, 2.0);
/// # Ok::<(), springald_physics::world::WorldError>(())
/// ```
#[derive(Clone)]
#[doc(alias = "TriMesh", alias = "MeshCollider")]
pub struct Mesh {
    data: Arc<Data>,
    /// One for each triangle, or none.
    materials: Arc<[Material]>,
    checksum: u64,
}

struct Data {
    tree: Tree<3>,
    leaves: Vec<Triangles>,
    bounds: Aabb<f32, 3>,
    radius: f64,
    vertices: Vec<Vector3<f32>>,
    triangles: Vec<[u32; 3]>,
    checksum: u64,
}

impl Data {
    fn new(
        vertices: Vec<Vector3<f32>>,
        triangles: Vec<[u32; 3]>,
        threads: Threads,
    ) -> Result<Self, WorldError> {
        for (triangle, corners) in triangles.iter().enumerate() {
            if let Some(&index) = corners.iter().find(|&&index| index as usize >= vertices.len()) {
                return Err(WorldError::BadIndex { triangle, index, vertices: vertices.len() });
            }
        }
        let corners = |triangle: &[u32; 3]| triangle.map(|index| vertices[index as usize]);
        let mut boxes = Vec::new();
        threads.extend(&mut boxes, &triangles, |triangle| Aabb::from_points(corners(triangle)));
        let binary = BinaryTree::by_bounds(&boxes, WIDTH, threads);
        let mut groups = Vec::new();
        let pack = || {
            Tree::build(&binary, &boxes, |parts| {
                groups.push(parts);
                ((groups.len() - 1) * WIDTH + parts.len() - 1) as u32
            })
        };
        let (tree, checksum) = threads.join(pack, || (&vertices, &triangles).checksum());
        let mut leaves = Vec::new();
        rehouse(&mut leaves, groups.len());
        threads.extend(&mut leaves, &groups, |parts| {
            Triangles::new(parts, |part| corners(&triangles[part as usize]))
        });
        let bounds = tree.bounds();
        let middle = (bounds.min.cast::<f64>() + bounds.max.cast()) * 0.5;
        let arms = vertices.iter().map(|vertex| (vertex.cast() - middle).norm_squared());
        let radius = arms.fold(0.0, f64::max).sqrt();
        Ok(Self { tree, leaves, bounds, radius, vertices, triangles, checksum })
    }
}

impl Mesh {
    /// The most triangles in one mesh, and the most vertices: 16,777,216.
    pub const MAX_TRIANGLES: usize = MAX_PARTS;

    /// A mesh whose `triangles` index into `vertices`. It may be empty, open, or have triangles of no area.
    ///
    /// # Errors
    ///
    /// A vertex that is not finite, an index past the last vertex, or more than [`Mesh::MAX_TRIANGLES`] of either.
    pub fn new<V: IntoVector<f32, 3>>(
        vertices: impl IntoIterator<Item = V>,
        triangles: impl Into<Vec<[u32; 3]>>,
    ) -> Result<Self, WorldError> {
        Self::build(vertices, triangles.into(), Threads::One)
    }

    /// As [`Mesh::new`], on rayon's threads. The mesh is the same.
    ///
    /// # Errors
    ///
    /// As [`Mesh::new`].
    #[cfg(feature = "parallel")]
    pub fn par_new<V: IntoVector<f32, 3>>(
        vertices: impl IntoIterator<Item = V>,
        triangles: impl Into<Vec<[u32; 3]>>,
    ) -> Result<Self, WorldError> {
        Self::build(vertices, triangles.into(), Threads::Pool)
    }

    fn build<V: IntoVector<f32, 3>>(
        vertices: impl IntoIterator<Item = V>,
        triangles: Vec<[u32; 3]>,
        threads: Threads,
    ) -> Result<Self, WorldError> {
        check::count("triangle count", triangles.len(), 0..=Self::MAX_TRIANGLES)?;
        let data = Data::new(self::vertices(vertices)?, triangles, threads)?;
        Ok(Self { checksum: data.checksum, data: Arc::new(data), materials: Arc::default() })
    }

    /// The same mesh with a material for each triangle, which hits report in place of the object's.
    ///
    /// # Errors
    ///
    /// A count of materials that is neither the count of triangles nor zero.
    pub fn with_materials(
        mut self,
        materials: impl Into<Vec<Material>>,
    ) -> Result<Self, WorldError> {
        let materials = materials.into();
        let count = self.triangles().len();
        self.checksum = self.data.checksum;
        if !materials.is_empty() {
            check::count("material count", materials.len(), count..=count)?;
            self.checksum = (self.checksum, &materials).checksum();
        }
        self.materials = materials.into();
        Ok(self)
    }

    /// A copy turned by `rotation` and then moved by `translation`, with a tree of its own. To share
    /// this one's, give an object a [pose](crate::world::Object::with_pose).
    ///
    /// # Errors
    ///
    /// A vertex that ends up not finite.
    pub fn placed(
        &self,
        translation: impl IntoVector<f32, 3>,
        rotation: UnitQuaternion<f32>,
    ) -> Result<Self, WorldError> {
        let translation = translation.into_vector();
        let vertices = self.vertices().iter().map(|vertex| rotation * vertex + translation);
        Self::new(vertices, self.triangles())?.with_materials(self.materials())
    }

    /// The vertices, as given.
    pub fn vertices(&self) -> &[Vector3<f32>] {
        &self.data.vertices
    }

    /// The triangles, as given. A hit's [`part`](crate::world::Surface::part) indexes them.
    #[inline]
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.data.triangles
    }

    /// Each triangle's material; empty if they all take the object's.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// The box round the triangles.
    #[inline]
    pub fn bounds(&self) -> Aabb<f32, 3> {
        self.data.bounds
    }

    /// How far its vertices are from the middle of its [`bounds`](Self::bounds), at most.
    pub(super) fn radius(&self) -> f64 {
        self.data.radius
    }

    /// Where the triangles that its clones share are.
    #[cfg(feature = "serde")]
    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.data).addr()
    }

    #[inline(always)]
    pub(crate) fn search<L: Packed<WIDTH, Scalar = f32>, Q: SearchTriangles<L>>(
        &self,
        search: &mut Q,
        owner: Owner<'_>,
    ) {
        self.tree().search(search, &self.leaves(owner));
    }

    #[inline(always)]
    pub(crate) fn tree(&self) -> TreeView<'_, 3> {
        self.data.tree.view()
    }

    #[inline(always)]
    pub(crate) fn leaves<'a>(&'a self, owner: Owner<'a>) -> MeshLeaves<'a> {
        let owner = Owner { materials: &self.materials, ..owner };
        MeshLeaves { leaves: &self.data.leaves, owner }
    }
}

/// A mesh's leaves, as part of an object. A leaf's code is its index times [`WIDTH`], plus its last lane in use.
pub(crate) struct MeshLeaves<'a> {
    leaves: &'a [Triangles],
    owner: Owner<'a>,
}

impl MeshLeaves<'_> {
    /// The leaf with this code, and its lanes in use.
    #[inline(always)]
    pub(crate) fn leaf(&self, code: u32) -> (&Triangles, u32) {
        (&self.leaves[code as usize / WIDTH], (2 << (code as usize % WIDTH)) - 1)
    }
}

impl<L: Packed<WIDTH, Scalar = f32>, Q: SearchTriangles<L>> Leaves<L, Q> for MeshLeaves<'_> {
    #[inline(always)]
    fn expect(&self, code: u32) {
        self.leaves.get(code as usize / WIDTH).into_iter().for_each(prefetch);
    }

    #[inline(always)]
    fn sift(&self, search: &Q, code: u32) -> u32 {
        let (leaf, lanes) = self.leaf(code);
        search.sift(leaf, lanes)
    }

    #[inline(always)]
    fn test_exactly(&self, search: &mut Q, code: u32, sifted: u32) {
        search.test_exactly(&self.leaves[code as usize / WIDTH], sifted, &self.owner);
    }
}

impl Digest for Mesh {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.checksum);
    }
}

impl core::fmt::Debug for Mesh {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut out = out.debug_struct("Mesh");
        out.field("triangles", &self.triangles().len())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
