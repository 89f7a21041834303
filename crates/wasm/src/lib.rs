//! The WebAssembly module inside the `springald` npm package, whose source is in `npm/`.
//!
//! It has no imports and keeps nothing between calls. The caller writes an operation's arguments as `f64`s
//! at `springald_slots()`, calls `springald_<operation>(wide, filled)` with the number of slots
//! that they fill, and reads the answer from the same slots.
//! `wide` chooses `f64` arithmetic over `f32`. A call returns 0, or else the length of a message, a byte
//! to a slot, that says which argument it refused. The interface is private to the package.

/// Exports each operation in both precisions. Arguments are read in the order in which they are written.
macro_rules! operations {
    (|$input:ident| $($name:ident => $answer:expr;)*) => {$(
        #[allow(unsafe_code, reason = "the prefix keeps the symbol from clashing")]
        #[unsafe(export_name = concat!("springald_", stringify!($name)))]
        pub(crate) extern "C" fn $name(wide: u32, filled: usize) -> usize {
            use crate::{output::Output, slots::serve};
            if wide == 0 {
                serve::<f32>(filled, |$input, out| { $answer.write(out); Ok(()) })
            } else {
                serve::<f64>(filled, |$input, out| { $answer.write(out); Ok(()) })
            }
        }
    )*};
}

mod body;
mod input;
mod output;
mod shots;
mod slots;
mod state;
#[cfg(test)]
mod tests;
mod verbs;
