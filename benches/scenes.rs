//! Our side of every comparison, under criterion: `cargo bench -p springald-benches -- [ROW]`.

use criterion::{Criterion, SamplingMode};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    // Setting a row up takes seconds, so a filter that names rows skips the others altogether.
    let rows = springald_benches::all();
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    let any_named = rows.iter().any(|row| is_named(row.name));

    for row in rows.iter().filter(|row| !any_named || is_named(row.name)) {
        let mut group = criterion.benchmark_group(row.name);
        group.sampling_mode(SamplingMode::Flat);
        for mut case in (row.setup)().unwrap_or_else(|error| panic!("{}: {error}", row.name)) {
            group.bench_function(&case.label, |bencher| {
                bencher.iter_custom(|laps| (0..laps).map(|_| (case.ours)().elapsed).sum());
            });
        }
    }
    criterion.final_summary();
}
