//! `cargo xtask determinism`.

mod table;
mod targets;

use crate::toolchain::{ARM, Toolchain, WASM, X86};
use crate::{Outcome, cargo};
use std::{thread, time::Instant};
use table::Column;
use targets::{Build, CROSS_BUILDS, HOST_BUILDS};

#[derive(Default, clap::Args)]
pub(crate) struct Options {
    /// Leave out the builds that differ from another only by a compiler flag.
    #[arg(long)]
    brief: bool,
}

pub(crate) fn run(options: &Options) -> Outcome {
    targets::check_programs()?;
    let host = Toolchain::with_targets(&[X86])?;
    let cross = Toolchain::with_targets(&[ARM, WASM])?;
    // A build is mostly a chain of crates, so two at once finish sooner. Each locks its own folder.
    let columns = thread::scope(|scope| {
        let abroad = scope.spawn(|| play_all(chosen(&CROSS_BUILDS, options), &cross, "cross"));
        let mut columns = play_all(chosen(&HOST_BUILDS, options), &host, "host");
        abroad.join().map(|more| columns.extend(more)).map(|()| columns)
    });
    let (table, faults) = table::compare(&columns.map_err(|_| "a build's thread panicked")?);
    print!("{table}");
    if !faults.is_empty() {
        return Err(faults.join("\n").into());
    }
    println!("Every scene has one checksum on every target.");
    Ok(())
}

fn chosen(builds: &'static [Build], options: &Options) -> impl Iterator<Item = &'static Build> {
    builds.iter().filter(|build| !(options.brief && build.is_variant))
}

fn play_all(
    builds: impl Iterator<Item = &'static Build>,
    rust: &Toolchain,
    folder: &str,
) -> Vec<Column> {
    let folder = cargo::target_folder().join("determinism").join(folder);
    let mut columns = Vec::new();
    for build in builds {
        eprintln!("{}: building", build.runs[0].name);
        let program = build.compile(rust, &folder).map_err(|error| error.to_string());
        for run in build.runs {
            let started = Instant::now();
            let output = program
                .clone()
                .and_then(|program| run.play(&program).map_err(|error| error.to_string()));
            if output.is_ok() {
                eprintln!("{}: ran in {:.1?}", run.name, started.elapsed());
            }
            columns.push(Column { name: run.name, output });
        }
    }
    columns
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_brief_run_leaves_builds_out() {
        let names = |options: &Options| -> Vec<_> {
            let builds = chosen(&HOST_BUILDS, options).chain(chosen(&CROSS_BUILDS, options));
            builds.map(|build| build.runs[0].name).collect()
        };
        let all = ["release", "debug", "native", "ARM64", "wasm", "wasm SIMD"];
        assert_eq!(names(&Options::default()), all);
        assert_eq!(names(&Options { brief: true }), ["release", "debug", "ARM64", "wasm"]);
    }
}
