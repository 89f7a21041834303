//! A player's input.

use springald::math::Rng;

/// How many ticks a scripted player keeps to one flag, and each of the two to one sidestep.
const RALLY_TICKS: u32 = 600;
const SIDESTEP_TICKS: [u32; 2] = [13, 17];

/// What a player tells its team in one tick. It is all that peers send.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orders {
    /// The flag that its riflemen make for, counting round.
    pub flag: u8,
    /// Which way those who see a foe dodge: −1, 0 or 1.
    pub sidestep: i8,
}

impl Orders {
    /// Stands in for the two players, who change their minds several times a second. It reads no state, which a peer
    /// may have mispredicted, so the match is the same whatever the network does.
    pub fn scripted(tick: u32) -> [Self; 2] {
        [0_u8, 1].map(|team| {
            let spell = tick / SIDESTEP_TICKS[usize::from(team)];
            let sidestep = Rng::new(2 * u64::from(spell) + u64::from(team)).int(-1, 1) as i8;
            Self { flag: ((tick / RALLY_TICKS) as u8).wrapping_mul(1 + 2 * team), sidestep }
        })
    }
}
