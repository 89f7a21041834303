//! A tile of a tileset where a map uses it: what its collision shapes become once it is sized, flipped and placed.

use super::figure::Figure;
use crate::import::map::builder::Pixels;
use springald_math::sin_cos;
use tiled::{FillMode, ObjectAlignment, Properties, TileRenderSize, Tileset};

/// How the editor has flipped a tile, in the order that they are applied.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Flips {
    pub(super) diagonal: bool,
    pub(super) horizontal: bool,
    pub(super) vertical: bool,
}

impl Flips {
    /// Where a point of the unit square goes.
    pub(super) fn apply(self, point: Pixels) -> Pixels {
        let point = if self.diagonal { point.yx() } else { point };
        let flip = |at: f64, is_flipped: bool| if is_flipped { 1.0 - at } else { at };
        Pixels::new(flip(point.x, self.horizontal), flip(point.y, self.vertical))
    }
}

pub(super) struct Stamp<'a> {
    pub(super) tileset: &'a Tileset,
    /// `None` for a tile that is only a picture.
    pub(super) tile: Option<tiled::Tile<'a>>,
    pub(super) flips: Flips,
}

impl Stamp<'_> {
    pub(super) fn class(&self) -> &str {
        self.tile.as_ref().map_or("", |tile| &tile.user_type)
    }

    pub(super) fn properties(&self) -> Properties {
        self.tile.as_ref().map(|tile| tile.properties.clone()).unwrap_or_default()
    }

    /// The size of its picture.
    fn size(&self) -> Pixels {
        let part = self
            .tile
            .as_ref()
            .and_then(|tile| tile.image_rect)
            .map(|part| [part.width, part.height]);
        let whole = self
            .tile
            .as_ref()
            .and_then(|tile| tile.image.as_ref())
            .map(|image| [image.width, image.height]);
        let own = part.into_iter().chain(whole).find(|size| size[0] > 0 && size[1] > 0);
        let shared = [self.tileset.tile_width, self.tileset.tile_height].map(f64::from);
        own.map_or(shared, |size| size.map(f64::from)).into()
    }

    /// Its collision shapes, in the pixels of its picture.
    fn figures(&self) -> impl Iterator<Item = Figure> {
        let size = self.size();
        let objects =
            self.tile.iter().flat_map(|tile| &tile.collision).flat_map(|layer| layer.object_data());
        objects.filter_map(move |object| {
            let (sin, cos) = sin_cos(f64::from(object.rotation).to_radians());
            let origin = Pixels::new(object.x.into(), object.y.into());
            Some(
                Figure::of(object)?.map(|at| {
                    origin + Pixels::new(cos * at.x - sin * at.y, sin * at.x + cos * at.y)
                }),
            )
            .filter(|_| size.min() > 0.0)
        })
    }

    /// Its collision shapes with its picture fitted to a box that has this bottom left `corner`.
    fn fitted(&self, corner: Pixels, extent: Pixels) -> Vec<Figure> {
        let size = self.size();
        let turned = if self.flips.diagonal { size.yx() } else { size };
        let mut scale = extent.component_div(&turned);
        if self.tileset.fill_mode == FillMode::PreserveAspectFit {
            scale = Pixels::repeat(scale.min());
        }
        let shown = turned.component_mul(&scale);
        let offset = Pixels::new(self.tileset.offset_x.into(), self.tileset.offset_y.into())
            .component_mul(&scale);
        let top_left = corner - Pixels::y() * extent.y + (extent - shown) / 2.0 + offset;
        let place =
            |at: Pixels| top_left + self.flips.apply(at.component_div(&size)).component_mul(&shown);
        self.figures().map(|figure| figure.map(place)).collect()
    }

    /// Its collision shapes in a layer, from the top left corner of its `cell`. A larger picture stands on the cell's bottom left corner.
    pub(super) fn in_cell(&self, cell: Pixels) -> Vec<Figure> {
        let extent = match self.tileset.tile_render_size {
            TileRenderSize::Grid => cell,
            TileRenderSize::Tile if self.flips.diagonal => self.size().yx(),
            TileRenderSize::Tile => self.size(),
        };
        self.fitted(Pixels::y() * cell.y, extent)
    }

    /// As an object of this size: its collision shapes, and its outline, from the object's origin.
    pub(super) fn as_object(&self, extent: Pixels) -> (Vec<Figure>, Figure) {
        use ObjectAlignment::{Bottom, BottomRight, Center, Left, Right, Top, TopLeft, TopRight};
        let extent = if extent == Pixels::zeros() { self.size() } else { extent };
        let alignment = self.tileset.object_alignment;
        let across = match alignment {
            Top | Center | Bottom => 0.5,
            TopRight | Right | BottomRight => 1.0,
            _ => 0.0,
        };
        let down = match alignment {
            TopLeft | Top | TopRight => 0.0,
            Left | Center | Right => 0.5,
            _ => 1.0,
        };
        let top_left = -Pixels::new(across, down).component_mul(&extent);
        (
            self.fitted(top_left + Pixels::y() * extent.y, extent),
            Figure::rectangle(extent).map(|at| at + top_left),
        )
    }
}
