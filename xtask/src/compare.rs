//! `cargo xtask compare`.

use crate::{Outcome, cargo};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The rows to time; all of them by default.
    #[arg(value_name = "ROW", trailing_var_arg = true, allow_hyphen_values = true)]
    rows: Vec<String>,
}

pub(crate) fn run(options: &Options) -> Outcome {
    let compare = "run --release --package springald-benches --bin compare --";
    cargo::run(cargo::command(compare).args(&options.rows))
}
