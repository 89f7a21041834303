//! A flag in the wind, to be slashed and shot.

use super::{Block, DT, Outcome, Scenery};
use springald::math::{Checksum, Digest, Vector3};
use springald::particles::Shockwave;
use springald::particles::cloth::{Blade, Cloth, ClothOptions, Cut, PinMode, Sheet};

/// A flag 2.4 m by 1.5 m on a pole at the origin, in a wind of 8 m/s along +X.
#[derive(Clone, Debug)]
pub struct Flag {
    /// The ground.
    pub scenery: Scenery,
    /// The flag.
    pub cloth: Cloth,
}

impl Flag {
    /// The height of the flag's top edge.
    pub const TOP: f32 = 3.5;
    /// Particles along the flag.
    pub const COLUMNS: usize = 49;
    /// Particles down the flag.
    pub const ROWS: usize = 31;

    /// Flat and whole.
    pub fn new() -> Outcome<Self> {
        let scenery = Scenery::new([Block::new([0.0, -0.5, 0.0], [200.0, 0.5, 200.0])])?;
        let sheet = Sheet::new([0.0, Self::TOP, 0.0], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0])
            .with_size(Self::COLUMNS, Self::ROWS)
            .with_spacing(0.05)
            .with_pins(PinMode::LeftColumn);
        let mut cloth = Cloth::sheet(sheet, ClothOptions::default().with_density(0.12))?;
        cloth.set_wind([8.0, 0.0, 0.0])?;
        Ok(Self { scenery, cloth })
    }

    /// Advances one tick.
    pub fn step(&mut self) -> Outcome<()> {
        self.cloth.step(&self.scenery.world, DT)?;
        Ok(())
    }

    /// Cuts along the line from `from` to `to`, as seen along Z.
    pub fn slash(&mut self, from: [f32; 2], to: [f32; 2]) -> Outcome<Cut> {
        let end = |[x, y]: [f32; 2], z: f32| Vector3::new(x, y, z);
        let blade =
            Blade::new(end(from, -3.0), end(from, 3.0)).with_sweep_to(end(to, -3.0), end(to, 3.0));
        Ok(self.cloth.cut_with_blade(&blade.with_half_thickness(0.002))?)
    }

    /// Blows a hole round the particle at `column` and `row`.
    pub fn shoot(&mut self, column: usize, row: usize) -> Outcome<Cut> {
        let center = self
            .cloth
            .positions()
            .get(row * Self::COLUMNS + column)
            .ok_or("that misses the flag")?;
        let shockwave = Shockwave::new(center, 0.18).with_speed(6.0);
        self.cloth.kick(&shockwave)?;
        Ok(self.cloth.cut_with_shockwave(&shockwave)?)
    }
}

impl Digest for Flag {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.cloth);
    }
}
