//! The calling convention, whose other half is `web/engine.ts`.
//!
//! The page writes a request's name, a byte to a slot, and then its arguments at `playground_request()`.
//! It calls `playground_call`, and reads the answer at `playground_answer()`.

#![allow(unsafe_code, reason = "the prefix keeps the exported symbols from clashing")]

use crate::scene::Stage;
use std::cell::{Cell, RefCell};

const REQUEST_SLOTS: usize = 64;

thread_local! {
    static REQUEST: Cell<[f32; REQUEST_SLOTS]> = const { Cell::new([0.0; REQUEST_SLOTS]) };
    static ANSWER: RefCell<Vec<f32>> = const { RefCell::new(Vec::new()) };
    static STAGE: RefCell<Stage> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn playground_request() -> *mut f32 {
    REQUEST.with(Cell::as_ptr).cast()
}

/// Valid until the next call.
#[unsafe(no_mangle)]
extern "C" fn playground_answer() -> *const f32 {
    ANSWER.with_borrow(Vec::as_ptr)
}

/// Returns the length of the answer. If it is negative, the answer is an error's UTF-8, a byte to a slot.
#[unsafe(no_mangle)]
extern "C" fn playground_call(name_length: usize, argument_count: usize) -> isize {
    let slots = REQUEST.get();
    let (name, rest) = slots.split_at(name_length.min(REQUEST_SLOTS));
    let name: String = name.iter().map(|&byte| char::from(byte as u8)).collect();
    let arguments = &rest[..argument_count.min(rest.len())];
    ANSWER.with_borrow_mut(|out| {
        out.clear();
        match STAGE.with_borrow_mut(|stage| stage.answer(&name, arguments, out)) {
            Ok(()) => out.len() as isize,
            Err(error) => {
                out.clear();
                out.extend(error.to_string().bytes().map(f32::from));
                -(out.len() as isize)
            }
        }
    })
}
