//! The generator and the jump timer. JavaScript keeps their saved forms, so there is nothing to free.

use crate::input::Input;
use crate::slots::Refused;
use serde::{Serialize, de::DeserializeOwned};
use springald_ballistics::weapon;
use springald_verbs::JumpTimer;
use springald_verbs::math::{Real, Rng};

/// The saved form of a generator: its format version, then its state.
type SavedRng = (u32, u64);

/// Reads one type's saved form as another's.
fn recast<From: Serialize, To: DeserializeOwned>(value: &From) -> Result<To, Refused> {
    let mut buffer = [0; 16];
    postcard::to_slice(value, &mut buffer)
        .and_then(|bytes| postcard::from_bytes(bytes))
        .map_err(|_| Refused("state"))
}

fn state_of(rng: Rng) -> Result<u64, Refused> {
    recast(&rng).map(|(_, state): SavedRng| state)
}

/// Reads a generator and draws from it. The answer is its new state, then the draw.
fn draw<T: Real, A>(
    input: &Input<T>,
    from: impl FnOnce(&mut Rng) -> A,
) -> Result<(u64, A), Refused> {
    let mut rng = recast::<SavedRng, _>(&(1, input.bits()))?;
    let drawn = from(&mut rng);
    Ok((state_of(rng)?, drawn))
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
    rng_new => state_of(Rng::new(i.bits()))?;
    rng_next_u64 => draw(i, Rng::next_u64)?;
    rng_between => draw(i, |rng| rng.between(i.real(), i.real()))?;
    rng_bool => draw(i, Rng::bool)?;
    rng_int => draw(i, |rng| rng.int(i.bits() as i64, i.bits() as i64) as u64)?;
    rng_split => {
        let (parent, child) = draw(i, Rng::split)?;
        (parent, state_of(child)?)
    };
    rng_spread => draw(i, |rng| weapon::spread(i.vector(), i.real(), rng))?;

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
