//! The rows of the comparison, a module for each part of the library.

mod aim;
mod characters;
mod engine;
mod hitscan;
mod movers;
mod orbits;
mod particles;
mod queries;
mod swarm;
mod threads;
mod verbs;

use crate::Row;

/// Every row, in the order of the table.
pub fn all() -> Vec<Row> {
    [
        queries::ROWS,
        engine::ROWS,
        hitscan::ROWS,
        movers::ROWS,
        characters::ROWS,
        swarm::ROWS,
        aim::ROWS,
        verbs::ROWS,
        particles::ROWS,
        orbits::ROWS,
        threads::ROWS,
    ]
    .concat()
}
