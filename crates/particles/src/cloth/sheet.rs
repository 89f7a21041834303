//! A rectangle of cloth.

use crate::{ParticleError, range};
use springald_math::internal::check;
use springald_math::{IntoVector, Vector3};

/// Which particles of a [`Sheet`] start pinned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PinMode {
    /// Row 0: a curtain.
    #[default]
    TopRow,
    /// The ends of row 0: a banner.
    TopCorners,
    /// All four corners: an awning.
    Corners,
    /// Column 0: a flag.
    LeftColumn,
    /// None.
    None,
}

/// A grid of particles, numbered `row * columns + column` with row 0 on top.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// Where particle 0 is.
    pub origin: Vector3<f32>,
    /// The direction of a row.
    pub right: Vector3<f32>,
    /// The direction of a column.
    pub down: Vector3<f32>,
    /// Particles in a row, at least 2; 12 by default.
    pub columns: usize,
    /// Particles in a column, at least 2; 10 by default.
    pub rows: usize,
    /// Between neighbours, in metres; 0.18 by default.
    pub spacing: f32,
    /// The top row by default.
    pub pins: PinMode,
    /// Whether each cell's diagonals are linked; true by default.
    pub shear: bool,
    /// Whether particles two apart are linked; true by default.
    pub bend: bool,
}

impl Sheet {
    /// Only the directions of `right` and `down` count.
    pub fn new(
        origin: impl IntoVector<f32, 3>,
        right: impl IntoVector<f32, 3>,
        down: impl IntoVector<f32, 3>,
    ) -> Self {
        let origin = origin.into_vector();
        let right = right.into_vector();
        let down = down.into_vector();
        Self {
            origin,
            right,
            down,
            columns: 12,
            rows: 10,
            spacing: 0.18,
            pins: PinMode::TopRow,
            shear: true,
            bend: true,
        }
    }

    /// Sets [`columns`](Self::columns) and [`rows`](Self::rows).
    #[must_use]
    pub const fn with_size(self, columns: usize, rows: usize) -> Self {
        Self { columns, rows, ..self }
    }

    /// Sets [`spacing`](Self::spacing).
    #[must_use]
    pub const fn with_spacing(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }

    /// Sets [`pins`](Self::pins).
    #[must_use]
    pub const fn with_pins(self, pins: PinMode) -> Self {
        Self { pins, ..self }
    }

    /// Sets [`shear`](Self::shear).
    #[must_use]
    pub const fn with_shear(self, shear: bool) -> Self {
        Self { shear, ..self }
    }

    /// Sets [`bend`](Self::bend).
    #[must_use]
    pub const fn with_bend(self, bend: bool) -> Self {
        Self { bend, ..self }
    }

    /// Each particle's offset from the origin.
    pub(super) fn offsets(&self) -> Result<Vec<Vector3<f32>>, ParticleError> {
        check::count("columns", self.columns, 2..=range::MAX_PARTICLES / 2)?;
        check::count("rows", self.rows, 2..=range::MAX_PARTICLES / self.columns)?;
        let spacing = check::within("spacing", self.spacing, range::LENGTH)?;
        let right = check::direction("right", self.right)?;
        let down = check::direction("down", self.down)?;
        range::require(
            right.cross(&down).norm() > 0.01,
            "`right` and `down` must not be parallel",
        )?;
        let offset = |index| {
            right * ((index % self.columns) as f32 * spacing)
                + down * ((index / self.columns) as f32 * spacing)
        };
        Ok((0..self.columns * self.rows).map(offset).collect())
    }

    pub(super) fn is_pinned(&self, index: usize) -> bool {
        let row = index / self.columns;
        let column = index % self.columns;
        let is_at_side = column == 0 || column == self.columns - 1;
        match self.pins {
            PinMode::TopRow => row == 0,
            PinMode::TopCorners => row == 0 && is_at_side,
            PinMode::Corners => (row == 0 || row == self.rows - 1) && is_at_side,
            PinMode::LeftColumn => column == 0,
            PinMode::None => false,
        }
    }
}
