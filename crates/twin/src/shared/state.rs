//! What all state can do: be copied, summed, saved and loaded.

use super::slots::next;
use super::{Outcome, Thrown};
use serde::{Serialize, de::DeserializeOwned};
use springald_math::{Checksum, Digest};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

/// Exports a class that holds one value of the library's.
macro_rules! state {
    ($class:ident($type:ty)) => {
        #[wasm_bindgen]
        pub struct $class(pub(crate) $type);

        #[wasm_bindgen]
        impl $class {
            pub fn copy(&self) -> Self {
                Self(Clone::clone(&self.0))
            }

            pub fn copy_from(&mut self, source: &$class) {
                self.0.clone_from(&source.0);
            }

            pub fn sum(&self) {
                $crate::shared::state::sum(&self.0);
            }

            pub fn save(&self) -> Outcome<Vec<u8>> {
                $crate::shared::state::save(&self.0)
            }

            pub fn load(bytes: &[u8]) -> Outcome<$class> {
                $crate::shared::state::load(bytes, stringify!($class)).map(Self)
            }
        }
    };
}

thread_local! {
    static SUM: Cell<Checksum> = const { Cell::new(Checksum::new()) };
}

pub(super) fn sum(value: &impl Digest) {
    SUM.set(*SUM.get().add(value));
}

/// Adds a run of numbers, which are whole, `f32` or `f64`.
#[wasm_bindgen]
pub fn sum_numbers() {
    let kind: u8 = next();
    for _ in 0..next::<usize>() {
        match kind {
            0 => sum(&next::<i64>()),
            1 => sum(&next::<f32>()),
            _ => sum(&next::<f64>()),
        }
    }
}

#[wasm_bindgen]
pub fn sum_word(word: u64) {
    sum(&word);
}

/// The checksum of what has been added since the last call.
#[wasm_bindgen]
pub fn finish_sum() -> u64 {
    SUM.take().finish()
}

pub(super) fn save(value: &impl Serialize) -> Outcome<Vec<u8>> {
    Ok(postcard::to_allocvec(value)?)
}

pub(super) fn load<T: DeserializeOwned>(bytes: &[u8], class: &str) -> Outcome<T> {
    let cause = match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => return Ok(value),
        Ok(_) => "there are bytes left over",
        Err(postcard::Error::DeserializeUnexpectedEnd) => "they end too soon",
        // postcard drops the text of the library's errors.
        Err(_) => "they are damaged, of another type or format, or from a newer release",
    };
    let wanted = format!("a {}D {class} in postcard's format", crate::D);
    Err(Thrown::refusal(&format!("the bytes are not {wanted}: {cause}")))
}
