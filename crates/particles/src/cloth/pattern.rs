//! The uncut cloth at rest, from which its links, masses and batches all follow.

use crate::state::state;
use springald_math::Vector3;

state! {
    pub(super) struct Lattice {
        pub columns: usize,
        pub shear: bool,
        pub bend: bool,
    }
}

state! {
    pub(super) struct Pattern {
        /// `None` for a mesh.
        pub lattice: Option<Lattice>,
        pub rest: Vec<Vector3<f32>> as Bounded,
        /// A mesh's; a lattice implies its own.
        pub triangles: Vec<[u32; 3]> as Bounded,
        /// A mesh's.
        pub uvs: Vec<[f32; 2]> as Bounded,
    }
}

impl Pattern {
    pub(super) fn uv(&self, index: usize) -> [f32; 2] {
        let Some(Lattice { columns, .. }) = self.lattice else { return self.uvs[index] };
        let rows = self.rest.len() / columns;
        [
            (index % columns) as f32 / (columns - 1) as f32,
            (index / columns) as f32 / (rows - 1) as f32,
        ]
    }
}
