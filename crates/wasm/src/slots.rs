//! The memory through which arguments and answers pass.

use crate::input::Input;
use springald_verbs::math::{InvalidValue, Real};
use std::cell::Cell;

/// Room for the longest list that an operation takes, 1,024 zones, and its other arguments.
const SLOT_COUNT: usize = 4_160;

thread_local! {
    static SLOTS: [Cell<f64>; SLOT_COUNT] = const { [const { Cell::new(0.0) }; SLOT_COUNT] };
}

/// Where the slots are. They never move.
#[allow(unsafe_code, reason = "the prefix keeps the symbol from clashing")]
#[unsafe(no_mangle)]
extern "C" fn springald_slots() -> *const Cell<f64> {
    SLOTS.with(|slots| slots.as_ptr())
}

/// How many slots there are.
#[allow(unsafe_code, reason = "the prefix keeps the symbol from clashing")]
#[unsafe(no_mangle)]
extern "C" fn springald_slot_count() -> usize {
    SLOT_COUNT
}

/// A pass over the slots from the first. Past the last, it reads NaN and drops writes.
#[derive(Default)]
pub(crate) struct Cursor(Cell<usize>);

impl Cursor {
    #[inline(never)]
    pub(crate) fn read(&self) -> f64 {
        SLOTS.with(|slots| slots.get(self.advance()).map_or(f64::NAN, Cell::get))
    }

    #[inline(never)]
    pub(crate) fn write(&self, value: f64) {
        SLOTS.with(|slots| slots.get(self.advance()).map(|slot| slot.set(value)));
    }

    pub(crate) fn passed(&self) -> usize {
        self.0.get()
    }

    fn advance(&self) -> usize {
        self.0.replace(self.0.get() + 1)
    }
}

/// The name of an argument that is out of range. Its value is left out, to keep float formatting out of the module.
pub(crate) struct Refused(pub &'static str);

impl From<InvalidValue> for Refused {
    fn from(error: InvalidValue) -> Self {
        Self(error.name)
    }
}

/// An operation's code: it reads its arguments, and then writes its answer.
type Operation<T> = fn(&Input<T>, &Cursor) -> Result<(), Refused>;

/// Runs one operation on the slots, of which the caller has `filled` so many.
#[inline(never)]
pub(crate) fn serve<T: Real>(filled: usize, operation: Operation<T>) -> usize {
    let input = Input::default();
    let name = match operation(&input, &Cursor::default()) {
        Ok(()) if input.slots_read() == filled => return 0,
        // A number passed for a vector has shifted every later argument.
        Ok(()) => "arguments",
        Err(Refused(name)) => name,
    };
    let out = Cursor::default();
    name.bytes().for_each(|byte| out.write(byte.into()));
    name.len()
}
