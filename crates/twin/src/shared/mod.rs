//! What the 2D and 3D modules share. wasm-bindgen exports no generics, so each compiles this with its own `D`.
//!
//! The interface is private to the npm package, whose scripts check every argument first. wasm-bindgen passes the
//! handles, bytes and errors. Plain data goes through [`slots`], which is many times quicker than reading a script's objects.

#[macro_use]
pub(crate) mod slots;
#[macro_use]
mod state;

mod aim;
mod blast;
mod character;
mod forces;
pub(crate) mod geometry;
mod hitboxes;
pub(crate) mod layout;
mod random;
mod round;
mod scene;
mod swarm;
pub(crate) mod world;

use springald_math::SVector;
use wasm_bindgen::prelude::*;

pub(crate) type Vector = SVector<f32, { crate::D }>;
pub(crate) type Outcome<T = ()> = Result<T, Thrown>;

/// What a call throws. It has then changed nothing.
pub struct Thrown(pub(crate) JsValue);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = RangeError)]
    fn range_error(message: &str) -> JsValue;
}

impl Thrown {
    pub(crate) fn refusal(message: &str) -> Self {
        Self(range_error(&format!("springald: {message}")))
    }
}

/// The library's errors name their arguments in backticks, and TypeScript spells those in camel case.
impl<E: std::error::Error> From<E> for Thrown {
    fn from(error: E) -> Self {
        let message = error.to_string();
        let Some((name, rest)) = message.strip_prefix('`').and_then(|text| text.split_once('`'))
        else {
            return Self::refusal(&message);
        };
        let mut words = name.split('_');
        let mut name = words.next().unwrap_or_default().to_owned();
        for mut letters in words.map(str::chars) {
            name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
            name.extend(letters);
        }
        Self::refusal(&format!("`{name}`{rest}"))
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}
