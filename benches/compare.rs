//! Races Springald against its peers: `cargo xtask compare [ROW...]`.

use springald::math::{exp, ln};
use springald_benches::{Outcome, Row};
use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    match compare(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has seen enough.
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn compare(names: &[String]) -> Result<(), Box<dyn Error>> {
    let mut rows = springald_benches::all();
    if let Some(unknown) = names.iter().find(|name| rows.iter().all(|row| row.name != *name)) {
        let known: Vec<_> = rows.iter().map(|row| row.name).collect();
        return Err(format!("no row `{unknown}`; the rows are {}", known.join(", ")).into());
    }
    rows.retain(|row| names.is_empty() || names.iter().any(|name| name == row.name));
    // Only a row that is asked for by name downloads anything.
    for name in names {
        if let Err(error) = springald_benches::install_peer(name) {
            writeln!(
                io::stderr(),
                "warning: the peer of `{name}` could not be installed: {error}"
            )?;
        }
    }

    let mut results = Vec::new();
    for row in rows {
        let outcomes = race(&row)?;
        if outcomes.is_empty() {
            writeln!(io::stdout(), "{}: SKIPPED, since {} is not installed", row.name, row.peer)?;
            continue;
        }
        let mean = |time: fn(&Outcome) -> f64| {
            exp(outcomes.iter().map(|outcome| ln(time(outcome))).sum::<f64>()
                / outcomes.len() as f64)
        };
        results.push((row, mean(|outcome| outcome.ours_ns), mean(|outcome| outcome.peer_ns)));
    }
    write_json(&results)?;
    Ok(print_table(&results)?)
}

fn race(row: &Row) -> Result<Vec<Outcome>, Box<dyn Error>> {
    let in_row = |error: Box<dyn Error>| format!("{}: {error}", row.name);
    let mut outcomes = Vec::new();
    for mut case in (row.setup)().map_err(in_row)? {
        let outcome = case.race().map_err(|error| in_row(error.into()))?;
        let Outcome { ours_ns, peer_ns, work: [our_work, peer_work] } = outcome;
        writeln!(
            io::stdout(),
            "{}/{}: {ours_ns:.2} ns against {peer_ns:.2} ns, {:.2}x (work {our_work:.4} and {peer_work:.4})",
            row.name,
            case.label,
            peer_ns / ours_ns,
        )?;
        outcomes.push(outcome);
    }
    Ok(outcomes)
}

fn print_table(results: &[(Row, f64, f64)]) -> io::Result<()> {
    writeln!(
        io::stdout(),
        "\n{:<18} {:<11} {:>12} {:>12} {:>8} {:>7}  {:<6}  peer",
        "row",
        "ns for each",
        "ours",
        "peer",
        "ratio",
        "target",
        ""
    )?;
    for (Row { name, peer, unit, target, .. }, ours_ns, peer_ns) in results {
        let ratio = peer_ns / ours_ns;
        let verdict = if ratio >= *target { "met" } else { "MISSED" };
        writeln!(
            io::stdout(),
            "{name:<18} {unit:<11} {ours_ns:>12.2} {peer_ns:>12.2} {ratio:>7.2}x {target:>6}x  {verdict:<6}  {peer}"
        )?;
    }
    Ok(())
}

fn write_json(results: &[(Row, f64, f64)]) -> Result<(), Box<dyn Error>> {
    let rows = results.iter().map(|(row, ours_ns, peer_ns)| {
        serde_json::json!({
            "name": row.name,
            "ours_ns": ours_ns,
            "peer": row.peer,
            "peer_ns": peer_ns,
            "ratio": peer_ns / ours_ns,
        })
    });
    let target = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target");
    std::fs::create_dir_all(&target)?;
    let json = serde_json::to_string_pretty(&rows.collect::<Vec<_>>())?;
    Ok(std::fs::write(target.join("compare.json"), json)?)
}
