//! The calling convention, natively. The package's own tests replay every operation through WebAssembly.

use crate::slots::Cursor;
use crate::{state, verbs};

/// At the origin, moving at (4, −9).
const BODY: [f64; 8] = [0.0, 0.0, 0.0, 4.0, -9.0, 0.0, 0.0, 0.0];

fn call<const N: usize>(
    operation: extern "C" fn(u32, usize) -> usize,
    wide: bool,
    arguments: &[&[f64]],
) -> Result<[f64; N], String> {
    let write = Cursor::default();
    let read = Cursor::default();
    arguments.concat().into_iter().for_each(|argument| write.write(argument));
    match operation(wide.into(), write.passed()) {
        0 => Ok([(); N].map(|()| read.read())),
        length => Err((0..length).map(|_| char::from(read.read() as u8)).collect()),
    }
}

#[test]
fn an_action_answers_with_only_its_writes() {
    let writes = call(verbs::jump_off, true, &[&BODY, &[0.0, 1.0, 10.0]]);
    assert_eq!(writes, Ok([0.0, 1.0, 4.0, 10.0, 0.0, 0.0]));
}

#[test]
fn the_caller_chooses_the_precision() {
    let speed = |wide| call(verbs::speed_along, wide, &[&BODY, &[0.1, 0.0]]);
    assert_eq!((speed(true), speed(false)), (Ok([0.4]), Ok([0.4_f32.into()])));
}

#[test]
fn a_refusal_names_its_argument() {
    let no_step = call::<0>(verbs::predict_position_using, true, &[&BODY, &[0.0; 4]]);
    assert_eq!(no_step, Err("dt".into()));
    let too_many = call::<0>(verbs::predict_zone_entry, true, &[&BODY, &[1e9]]);
    assert_eq!(too_many, Err("zones".into()));
}

#[test]
fn a_generator_passes_as_its_state() {
    let seeded: [f64; 2] = call(state::rng_new, true, &[&[0.0, 0.0]]).unwrap();
    let [_, _, high, low] = call(state::rng_next_u64, true, &[&seeded]).unwrap();
    assert_eq!([high as u32, low as u32], [0x6E78_9E6A, 0xA1B9_65F4]);
}
