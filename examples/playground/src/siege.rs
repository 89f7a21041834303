//! The castle under bombardment.

use crate::scene::{Outcome, Scene, unknown};
use springald_examples::level::{self, Castle};
use springald_examples::siege::{Battlefield, Siege};

/// How long a hit glows, in ticks.
const GLOW_TICKS: u64 = 40;

pub(crate) struct Bombardment {
    castle: Castle,
    siege: Siege,
}

impl Bombardment {
    pub(crate) fn new() -> Outcome<Self> {
        let castle = level::castle();
        let field = Battlefield::castle(&castle).map_err(|error| error.to_string())?;
        Ok(Self { castle, siege: Siege::new(field) })
    }
}

impl Scene for Bombardment {
    fn step(&mut self) -> Outcome {
        Ok(self.siege.step().map_err(|error| error.to_string())?)
    }

    fn answer(&mut self, request: &str, arguments: &[f32], out: &mut Vec<f32>) -> Outcome {
        let Castle { hills, buildings, woods, courtyard, .. } = &self.castle;
        let siege = &mut self.siege;
        match (request, arguments) {
            ("keep", &[rounds]) => siege.keep_in_air(rounds as usize),
            ("layout", []) => {
                out.extend([hills.columns as f32, hills.cell, courtyard.min.y]);
                out.extend(&hills.origin);
            }
            ("heights", []) => out.extend(&hills.heights),
            // A row for each triangle: three corners and a material.
            ("buildings" | "woods", []) => {
                let geometry = if request == "woods" { woods } else { buildings };
                for (corners, material) in geometry.triangles.iter().zip(&geometry.materials) {
                    out.extend(corners.iter().flat_map(|&at| &geometry.vertices[at as usize]));
                    out.push(material.0 as f32);
                }
            }
            ("batteries", []) => {
                out.extend(siege.field().batteries.iter().flat_map(|battery| &battery.position))
            }
            ("defenders", []) => {
                out.extend(siege.field().defenders.iter().flat_map(|defender| &defender.position))
            }
            ("crates", []) => {
                for stores in siege.field().crates.iter().filter(|stores| stores.is_standing()) {
                    out.extend(stores.bounds.center().iter().chain([&stores.bounds.size().x]));
                }
            }
            // The two ends of a streak `seconds` long, for up to `most` rounds.
            ("streaks", &[seconds, most]) => {
                let stride = siege.rounds().len().div_ceil((most as usize).max(1)).max(1);
                for round in siege.rounds().iter().step_by(stride) {
                    out.extend(
                        round.position.iter().chain(&(round.position - round.velocity * seconds)),
                    );
                }
            }
            ("strikes", []) => {
                let now = siege.tally().ticks;
                let fresh = siege.strikes().iter().filter(|strike| now - strike.tick < GLOW_TICKS);
                out.extend(fresh.flat_map(|strike| &strike.point));
            }
            ("totals", []) => {
                let tally = siege.tally();
                let flying = siege.rounds().len() as u64;
                out.extend([flying, tally.hits(), tally.crates_smashed].map(|count| count as f32));
            }
            _ => return unknown(request, arguments),
        }
        Ok(())
    }
}
