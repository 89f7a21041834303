//! The three meshes that rows run on, for both sides.

use parry3d::shape::TriMesh;
use springald::math::Vector3;
use springald::physics::import::load_mesh;
use springald::physics::world::{Mesh, StaticWorld};
use springald_examples::level;
use std::error::Error;
use std::path::Path;

pub(crate) struct Level {
    pub(crate) name: &'static str,
    pub(crate) mesh: Mesh,
}

impl Level {
    /// `file` in the folder that `SPRINGALD_DATA` names, or else the generated stand-in.
    fn real_or(
        file: &'static str,
        name: &'static str,
        generate: fn() -> level::Geometry,
    ) -> Result<Self, Box<dyn Error>> {
        Ok(match std::env::var_os("SPRINGALD_DATA") {
            Some(folder) => Self { name: file, mesh: load_mesh(Path::new(&folder).join(file))? },
            None => Self { name, mesh: generate().mesh()? },
        })
    }

    pub(crate) fn dungeon() -> Result<Self, Box<dyn Error>> {
        Self::real_or("dungeon.obj", "generated dungeon", || level::dungeon().geometry)
    }

    /// A square kilometre in 500,000 triangles.
    pub(crate) fn terrain() -> Result<Self, Box<dyn Error>> {
        Ok(Self { name: "terrain", mesh: level::terrain(1, 500).geometry().mesh()? })
    }

    pub(crate) fn all() -> Result<[Self; 3], Box<dyn Error>> {
        let far = Self::real_or("undulating.obj", "generated far terrain", || {
            level::far_terrain().geometry()
        })?;
        Ok([Self::dungeon()?, far, Self::terrain()?])
    }

    pub(crate) fn world(&self) -> Result<StaticWorld<3>, Box<dyn Error>> {
        let mut world = StaticWorld::new();
        world.insert(self.mesh.clone())?;
        Ok(world)
    }

    pub(crate) fn trimesh(&self) -> Result<TriMesh, Box<dyn Error>> {
        Ok(TriMesh::new(
            self.mesh.vertices().iter().map(glam).collect(),
            self.mesh.triangles().to_vec(),
        )?)
    }
}

pub(crate) fn glam(vector: &Vector3<f32>) -> parry3d::math::Vector {
    parry3d::math::Vector::new(vector.x, vector.y, vector.z)
}
