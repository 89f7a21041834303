//! glTF, OBJ and heightmaps.

use crate::shared::layout::{Layout, Reading, Scripts};
use crate::shared::slots::next;
use crate::shared::world::Shape;
use crate::shared::{Outcome, Vector};
use springald_physics::import::{self, Channel, HeightmapOptions, RawFormat, UpAxis};
use wasm_bindgen::prelude::*;

arguments! {
    UpAxis => if next() { UpAxis::Z } else { UpAxis::Y };
    Channel => match next::<u8>() {
        0 => Channel::Red,
        1 => Channel::Green,
        2 => Channel::Blue,
        _ => Channel::Alpha,
    };
    RawFormat => match next::<u8>() {
        0 => RawFormat::U8,
        1 => RawFormat::U16,
        2 => RawFormat::U16BigEndian,
        _ => RawFormat::F32,
    };
}

#[wasm_bindgen]
impl Layout {
    pub fn read(bytes: &[u8], scene: Option<String>, scripts: Scripts) -> Outcome<Self> {
        let reading = Reading::new(scripts);
        let options = with_next!(reading.next_options(scene.as_deref()), with_up_axis(UpAxis));
        reading.finish(import::layout_from_bytes(bytes, &options))
    }
}

#[wasm_bindgen]
impl Shape {
    pub fn mesh_file(bytes: &[u8]) -> Outcome<Self> {
        Self::checked(import::mesh_from_bytes(bytes)?)
    }

    pub fn heightmap(bytes: &[u8]) -> Outcome<Self> {
        let options = with_next!(
            HeightmapOptions::default(),
            with_cell([f32; 2]),
            with_height_scale(f32),
            with_height_offset(f32),
            with_channel(Channel),
            with_raw(RawFormat),
            with_columns(usize)
        );
        let ground = import::heightmap_from_bytes(bytes, options)?;
        Self::checked(with_next!(try ground, with_origin(Vector)))
    }
}
