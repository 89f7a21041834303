//! The generator and the jump timer. JavaScript keeps their saved forms, so there is nothing to free.

use crate::input::Input;
use crate::slots::Refused;
use serde::{Serialize, de::DeserializeOwned};
use springald_ballistics::weapon;
use springald_verbs::JumpTimer;
use springald_verbs::math::{Real, Rng};

/// Reads a generator and draws from it. The answer is its new state, then the draw.
fn draw<T: Real, A>(input: &Input<T>, from: impl FnOnce(&mut Rng) -> A) -> (u64, A) {
    let mut rng = Rng::from_state(input.bits());
    let drawn = from(&mut rng);
    (rng.state(), drawn)
}

fn save<T: Real + Serialize>(timer: &JumpTimer<T>) -> Result<Vec<u8>, Refused> {
    postcard::to_allocvec(timer).map_err(|_| Refused("state"))
}

fn load<T: Real + DeserializeOwned>(input: &Input<T>) -> Result<JumpTimer<T>, Refused> {
    let bytes = input.list("state", |input| input.count() as u8)?;
    postcard::from_bytes(&bytes).map_err(|_| Refused("state"))
}

fn new_timer<T: Real>(input: &Input<T>) -> JumpTimer<T> {
    JumpTimer::new().with_coyote_ticks(input.count()).with_buffer_ticks(input.count())
}

operations! { |i|
    rng_new => Rng::new(i.bits()).state();
    rng_next_u64 => draw(i, Rng::next_u64);
    rng_between => draw(i, |rng| rng.between(i.real(), i.real()));
    rng_bool => draw(i, Rng::bool);
    rng_int => draw(i, |rng| rng.int(i.bits() as i64, i.bits() as i64) as u64);
    rng_split => draw(i, |rng| rng.split().state());
    rng_spread => draw(i, |rng| weapon::spread(i.vector(), i.real(), rng));

    jump_timer_new => save(&new_timer(i))?;
    jump_timer_step => {
        let mut timer = load(i)?;
        let jump = timer.step(i.optional(Input::vector), i.flag());
        (save(&timer)?, jump)
    };
    jump_timer_clear => {
        let mut timer = load(i)?;
        timer.clear();
        save(&timer)?
    };
}
