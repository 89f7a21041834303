//! Each simulation runs for 100,000 ticks, nearly half an hour of play, while things come and go. Nothing may
//! become NaN, leave a sealed room, or make memory grow.

mod arena;
mod flights;
mod particles;
mod swarm;
mod world;

use serde::{Serialize, de::DeserializeOwned};
use springald::math::Digest;

const TICKS: u32 = 100_000;
const DT: f32 = 1.0 / 60.0;

/// Bytes by which buffers may still find a new high-water mark in the second half: a sixth of a byte a tick.
const SETTLING: i64 = 8 << 10;

/// Calls `tick` for every tick, and now and then checks that the simulation would survive being saved.
fn soak<S: Digest + Serialize + DeserializeOwned>(
    state: &mut S,
    mut tick: impl FnMut(&mut S, u32),
) {
    let mut play = |ticks: std::ops::Range<u32>| {
        for number in ticks {
            tick(state, number);
            if number % 997 == 0 {
                let copy: S = postcard::from_bytes(&postcard::to_allocvec(state).unwrap()).unwrap();
                assert_eq!(copy.checksum(), state.checksum(), "tick {number}");
            }
        }
    };
    play(0..TICKS / 2);
    let grown = allocation_counter::measure(|| play(TICKS / 2..TICKS)).bytes_current;
    assert!(grown < SETTLING, "memory grew by {grown} bytes");
}
