//! Plain data, to and from the scripts, as runs of `f64`s. The other side is `slots.ts`.
//!
//! A script writes a call's arguments at [`reserve`], and the call reads them in order with [`next`]. It returns the
//! address of its [`answer`]. An `Option` starts with a flag, and a list with its length.

use springald_math::SVector;
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;

thread_local! {
    static ARGUMENTS: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
    static READ: Cell<usize> = const { Cell::new(0) };
    static ANSWER: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

/// Where an answer lies, until the next call.
pub(crate) type Address = *const f64;

/// Makes room for the next call's arguments.
#[wasm_bindgen]
pub fn reserve(count: usize) -> *mut f64 {
    rewind();
    ARGUMENTS.with_borrow_mut(|slots| {
        slots.resize(count, 0.0);
        slots.as_mut_ptr()
    })
}

/// Lets the arguments be read again.
pub(crate) fn rewind() {
    READ.set(0);
}

pub(crate) fn next<T: Argument>() -> T {
    T::read()
}

pub(crate) fn answer(value: impl Answer) -> Address {
    ANSWER.with_borrow_mut(|slots| {
        slots.clear();
        value.write(slots);
        slots.as_ptr()
    })
}

pub(crate) trait Argument {
    fn read() -> Self;
}

pub(crate) trait Answer {
    fn write(self, slots: &mut Vec<f64>);
}

/// Reads an `Option` for each of a builder's settings, and applies those that are there. `try` is for settings that can fail.
macro_rules! with_next {
    (try $value:expr, $($with:ident($type:ty)),*) => {{
        let mut value = $value;
        $(if let Some(setting) = next::<Option<$type>>() { value = value.$with(setting)?; })*
        value
    }};
    ($value:expr, $($with:ident($type:ty)),*) => {{
        let mut value = $value;
        $(if let Some(setting) = next::<Option<$type>>() { value = value.$with(setting); })*
        value
    }};
}

/// Writes each type as the parts that follow it.
macro_rules! answers {
    ($($type:ty => |$value:pat_param| [$($part:expr),* $(,)?];)*) => {$(
        impl $crate::shared::slots::Answer for $type {
            fn write(self, slots: &mut Vec<f64>) {
                let $value = self;
                $($crate::shared::slots::Answer::write($part, slots);)*
            }
        }
    )*};
}

/// Reads each type by the expression that follows it.
macro_rules! arguments {
    ($($type:ty => $value:expr;)*) => {$(
        impl $crate::shared::slots::Argument for $type {
            fn read() -> Self {
                $value
            }
        }
    )*};
}

impl Argument for f64 {
    #[inline(never)]
    fn read() -> Self {
        let at = READ.replace(READ.get() + 1);
        ARGUMENTS.with_borrow(|slots| slots.get(at).copied().unwrap_or(f64::NAN))
    }
}

impl Answer for f64 {
    fn write(self, slots: &mut Vec<f64>) {
        slots.push(self);
    }
}

macro_rules! numbers {
    ($($type:ty),*) => {
        arguments!($($type => next::<f64>() as $type;)*);
        answers!($($type => |number| [number as f64];)*);
    };
}

numbers!(f32, u8, u32, u64, i64, usize);
arguments!(bool => next::<u8>() != 0;);
answers!(bool => |flag| [u8::from(flag)];);

impl<T: Argument, const N: usize> Argument for [T; N] {
    fn read() -> Self {
        std::array::from_fn(|_| next())
    }
}

impl<T: Answer, const N: usize> Answer for [T; N] {
    fn write(self, slots: &mut Vec<f64>) {
        self.into_iter().for_each(|item| item.write(slots));
    }
}

impl<const N: usize> Argument for SVector<f32, N> {
    fn read() -> Self {
        next::<[f32; N]>().into()
    }
}

impl<const N: usize> Answer for SVector<f32, N> {
    fn write(self, slots: &mut Vec<f64>) {
        <[f32; N]>::from(self).write(slots);
    }
}

impl<T: Argument> Argument for Option<T> {
    fn read() -> Self {
        next::<bool>().then(next)
    }
}

impl<T: Answer> Answer for Option<T> {
    fn write(self, slots: &mut Vec<f64>) {
        self.is_some().write(slots);
        if let Some(value) = self {
            value.write(slots);
        }
    }
}

impl<A: Argument, B: Argument> Argument for (A, B) {
    fn read() -> Self {
        (next(), next())
    }
}

impl<A: Answer, B: Answer> Answer for (A, B) {
    fn write(self, slots: &mut Vec<f64>) {
        self.0.write(slots);
        self.1.write(slots);
    }
}

impl<T: Answer + Copy> Answer for &T {
    fn write(self, slots: &mut Vec<f64>) {
        (*self).write(slots);
    }
}

/// The items of a list among the arguments.
pub(crate) fn next_list<T: Argument>() -> impl Iterator<Item = T> {
    (0..next::<usize>()).map(|_| next())
}

/// Items, to be answered as a list.
pub(crate) struct List<I>(pub I);

impl<I: IntoIterator<Item: Answer>> Answer for List<I> {
    fn write(self, slots: &mut Vec<f64>) {
        let length = slots.len();
        slots.push(0.0);
        for item in self.0 {
            item.write(slots);
            slots[length] += 1.0;
        }
    }
}
