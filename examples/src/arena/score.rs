//! What a match has come to.

use super::Weapon;
use springald::math::Rollback;
use std::fmt;

/// Counts from the start of the match.
#[derive(Copy, Debug, Default, PartialEq, Eq, Rollback)]
pub struct Score {
    /// By each team, with each of [`Weapon::ALL`].
    pub kills: [[u32; Weapon::ALL.len()]; 2],
    /// The bots that were crushed, or fell off the level.
    pub accidents: u32,
    /// The bodies and planks that bullets went through.
    pub pierced: u32,
    /// The times that a shut door was opened.
    pub doors_opened: u32,
    /// The times that a lift took a bot to its other landing.
    pub lift_rides: u32,
}

impl Score {
    /// The teams' names.
    pub const TEAMS: [&str; 2] = ["blue", "red"];

    /// By both teams.
    pub fn kills_with(&self, weapon: Weapon) -> u32 {
        self.kills.iter().map(|team| team[weapon as usize]).sum()
    }

    /// With all weapons.
    pub fn kills_by(&self, team: usize) -> u32 {
        self.kills[team].iter().sum()
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { accidents, pierced, doors_opened, lift_rides, .. } = self;
        let teams = [0, 1].map(|team| format!("{} {}", Self::TEAMS[team], self.kills_by(team)));
        let weapons = Weapon::ALL.map(|it| format!("{} {}", it.name(), self.kills_with(it)));
        writeln!(
            out,
            "kills: {} ({}); accidents {accidents}",
            teams.join(", "),
            weapons.join(", ")
        )?;
        write!(
            out,
            "things pierced {pierced}, doors opened {doors_opened}, lift rides {lift_rides}"
        )
    }
}
