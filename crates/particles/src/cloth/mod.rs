//! Cloth that hangs, drapes, flutters, tears and is cut.
//!
//! Make a [`Cloth`] from a [`Sheet`] or from any triangle mesh. Cut it with a [`Blade`] or a
//! [`Shockwave`](crate::Shockwave), and draw the [`RenderMesh`] that it fills.
//!
//! ```
//! use springald_particles::cloth::{Blade, Cloth, ClothOptions, PinMode, RenderMesh, Sheet};
//! use springald_physics::world::EmptyWorld;
//!
//! let sheet = Sheet::new([0.0, 4.0, 0.0], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]).with_pins(PinMode::LeftColumn);
//! let mut flag = Cloth::sheet(sheet, ClothOptions::default())?;
//! flag.set_wind([8.0, 0.0, 1.0])?;
//! for _ in 0..60 {
//!     flag.step(&EmptyWorld, 1.0 / 60.0)?;
//! }
//!
//! let slash = Blade::new([0.6, 5.0, -2.0], [0.6, 5.0, 2.0]).with_sweep_to([0.6, 1.0, -2.0], [0.6, 1.0, 2.0]);
//! assert!(flag.cut_with_blade(&slash)?.pieces >= 2);
//!
//! let mut mesh = RenderMesh::default();
//! flag.render_mesh(&mut mesh);
//! assert!(mesh.triangles.len() < 2 * 11 * 9);
//! # Ok::<(), springald_particles::ParticleError>(())
//! ```

mod batches;
mod blade;
mod buckling;
mod cut;
mod fabric;
mod hinge;
mod leashes;
mod patches;
mod pattern;
mod render;
mod sheet;
mod step;
mod strain;
mod tethers;
mod topology;
mod wind;

pub use blade::Blade;
pub use cut::{Cut, Link};
pub use fabric::{Cloth, ClothOptions};
pub use render::RenderMesh;
pub use sheet::{PinMode, Sheet};
pub use step::ClothStats;
pub use topology::LinkKind;
