//! What fills one cell of a tile map.

use crate::world::Material;
use springald_math::{Checksum, Digest};

/// What fills one cell of a [`TileMap`](super::TileMap). The default is [`Tile::EMPTY`].
///
/// Left is toward −X. The map's [`TileGrid`](super::TileGrid) says which way is up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tile {
    pub(super) form: Form,
    material: Option<Material>,
}

/// Thicknesses are fractions of the cell's height, at its left and right. Binary formats number the variants.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Form {
    #[default]
    Empty,
    Solid,
    OneWay,
    Floor([f32; 2]),
    Ceiling([f32; 2]),
}

springald_math::versioned!(Tile { form, material }, Tile::validate);

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self::of(Form::Empty);

    /// The whole cell.
    pub const SOLID: Self = Self::of(Form::Solid);

    /// The cell's top edge, which stops only what comes down on it from above.
    ///
    /// A cast meets it if it moves downward and its lowest point starts no lower than the edge, give or take rounding.
    /// A probe sees it if its centre, or all of its axis, is above.
    #[doc(alias = "jump_through", alias = "semisolid")]
    pub const ONE_WAY: Self = Self::of(Form::OneWay);

    const fn of(form: Form) -> Self {
        Self { form, material: None }
    }

    /// Ground that fills the cell from its bottom up to these fractions of its height: `floor(0.0, 1.0)` rises to the
    /// right, and `floor(0.5, 0.5)` is half a tile. Each is clamped to 0..=1, and NaN counts as 0.
    #[doc(alias = "slope", alias = "ramp")]
    pub const fn floor(left: f32, right: f32) -> Self {
        Self::of(Form::Floor([left, right]).simplified())
    }

    /// As [`floor`](Self::floor), but it hangs from the cell's top down by these fractions.
    pub const fn ceiling(left: f32, right: f32) -> Self {
        Self::of(Form::Ceiling([left, right]).simplified())
    }

    /// The heights of the bottom and the top of its solid part, at the left and at the right; `None` if it has none.
    #[cfg(feature = "tiled")]
    pub(crate) fn sides(self) -> Option<[[f32; 2]; 2]> {
        match self.form {
            Form::Empty | Form::OneWay => None,
            Form::Solid => Some([[0.0, 1.0]; 2]),
            Form::Floor(heights) => Some(heights.map(|height| [0.0, height])),
            Form::Ceiling(depths) => Some(depths.map(|depth| [1.0 - depth, 1.0])),
        }
    }

    /// The same tile made of `material`, in place of its object's. An empty tile stays as it is.
    #[must_use]
    pub const fn with_material(self, material: Material) -> Self {
        if self.is_empty() { self } else { Self { material: Some(material), ..self } }
    }

    /// What it is made of, if it has a material of its own.
    pub const fn material(self) -> Option<Material> {
        self.material
    }

    /// Whether it is [`Tile::EMPTY`].
    pub const fn is_empty(self) -> bool {
        matches!(self.form, Form::Empty)
    }

    /// Whether it is [`Tile::ONE_WAY`], of any material.
    pub const fn is_one_way(self) -> bool {
        matches!(self.form, Form::OneWay)
    }

    /// All of it, in two words that sort.
    pub(crate) fn key(self) -> [u64; 2] {
        let (form, [left, right]) = match self.form {
            Form::Empty => (0, [0.0; 2]),
            Form::Solid => (1, [0.0; 2]),
            Form::OneWay => (2, [0.0; 2]),
            Form::Floor(sides) => (3, sides),
            Form::Ceiling(sides) => (4, sides),
        };
        let material = self.material.map_or(0, |material| u64::from(material.0) + 1);
        [material << 8 | form, u64::from(left.to_bits()) << 32 | u64::from(right.to_bits())]
    }

    #[cfg(feature = "serde")]
    fn validate(&self) -> Result<(), &'static str> {
        let is_simple = self.key() == Self { form: self.form.simplified(), ..*self }.key();
        let is_valid = is_simple && !(self.is_empty() && self.material.is_some());
        is_valid.then_some(()).ok_or("a tile is none that `Tile` makes")
    }
}

impl Form {
    /// Gives each shape one form, so that equal tiles have equal checksums.
    const fn simplified(self) -> Self {
        const fn clamp(fraction: f32) -> f32 {
            if fraction > 0.0 { fraction.min(1.0) } else { 0.0 }
        }
        let (Self::Floor([left, right]) | Self::Ceiling([left, right])) = self else { return self };
        match (self, [clamp(left), clamp(right)]) {
            (_, [0.0, 0.0]) => Self::Empty,
            (_, [1.0, 1.0]) => Self::Solid,
            (Self::Floor(_), sides) => Self::Floor(sides),
            (_, sides) => Self::Ceiling(sides),
        }
    }
}

impl Digest for Tile {
    fn digest(&self, sum: &mut Checksum) {
        sum.add(&self.key());
    }
}
