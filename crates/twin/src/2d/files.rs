//! Tiled and LDtk.

use crate::shared::Outcome;
use crate::shared::layout::{Layout, Reading, Scripts};
use crate::shared::slots::next;
use serde_json::json;
use springald_physics::import;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Layout {
    pub fn read(bytes: &[u8], scene: Option<String>, scripts: Scripts) -> Outcome<Self> {
        let reading = Reading::new(scripts);
        let mut options = reading.next_options(scene.as_deref());
        if next() {
            options = options.with_y_up();
        }
        if next() {
            options = options.with_legend(|kind| {
                let kind = json!([kind.layer.index(), kind.id, kind.name, kind.extras.to_json()]);
                reading.call(|scripts| scripts.tile(&kind.to_string())).and_then(|()| next())
            });
        }
        let read = if next() { import::ldtk_from_bytes } else { import::tiled_from_bytes };
        reading.finish(read(bytes, &options))
    }
}
