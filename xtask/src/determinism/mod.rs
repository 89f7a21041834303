//! `cargo xtask determinism`.

mod table;
mod targets;

use crate::toolchain::{ARM, Toolchain, WASM, X86};
use crate::{Outcome, cargo};
use std::{thread, time::Instant};
use table::Column;
use targets::{Build, CROSS_BUILDS, HOST_BUILDS};

pub(crate) fn run() -> Outcome {
    compare(&HOST_BUILDS, &CROSS_BUILDS)
}

/// All but the last build of each list, which differs from another only by a flag. Each takes minutes to compile.
pub(crate) fn run_briefly() -> Outcome {
    let [host @ .., _] = &HOST_BUILDS;
    let [cross @ .., _] = &CROSS_BUILDS;
    compare(host, cross)
}

fn compare(host_builds: &[Build], cross_builds: &[Build]) -> Outcome {
    targets::check_programs()?;
    let host = Toolchain::with_targets(&[X86])?;
    let cross = Toolchain::with_targets(&[ARM, WASM])?;
    // A build is mostly a chain of crates, so two at once finish sooner. Each locks its own folder.
    let columns = thread::scope(|scope| {
        let abroad = scope.spawn(|| play_all(cross_builds, &cross, "cross"));
        let mut columns = play_all(host_builds, &host, "host");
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

fn play_all(builds: &[Build], rust: &Toolchain, folder: &str) -> Vec<Column> {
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
