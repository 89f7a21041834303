//! Comparing what the targets printed.

/// One target's output, or why there is none. A line is a scene's name, then a checksum for each tick.
pub(super) struct Column {
    pub(super) name: &'static str,
    pub(super) output: Result<String, String>,
}

fn scenes(output: &str) -> Vec<(&str, Vec<&str>)> {
    let lines = output.lines().map(str::split_whitespace);
    lines.filter_map(|mut words| Some((words.next()?, words.collect()))).collect()
}

/// The first tick, counted from 0, that differs or that only one of them has.
fn first_difference(expected: &[&str], found: &[&str]) -> Option<usize> {
    (0..expected.len().max(found.len())).find(|&tick| expected.get(tick) != found.get(tick))
}

/// The table, and each way in which a column fails to match the first.
pub(super) fn compare(columns: &[Column]) -> (String, Vec<String>) {
    let failure = |column: &Column| {
        column
            .output
            .as_ref()
            .err()
            .map(|error| format!("{} could not be run: {error}", column.name))
    };
    let mut faults: Vec<_> = columns.iter().filter_map(failure).collect();
    let played: Vec<_> =
        columns.iter().map(|column| column.output.as_deref().ok().map(scenes)).collect();
    let Some(Some(expected)) = played.first() else { return (String::new(), faults) };
    if expected.is_empty() || expected.iter().any(|(_, ticks)| ticks.is_empty()) {
        faults.push(format!("{} printed no checksums for some scene", columns[0].name));
    }

    let header = ["scene", "ticks"].into_iter().chain(columns.iter().map(|column| column.name));
    let mut rows = vec![header.map(String::from).collect::<Vec<_>>()];
    for (scene, ticks) in expected {
        let mut row = [*scene, &ticks.len().to_string(), ticks.last().unwrap_or(&"")]
            .map(String::from)
            .to_vec();
        for (column, scenes) in columns.iter().zip(&played).skip(1) {
            let found = scenes.as_ref().map(|scenes| scenes.iter().find(|(name, _)| name == scene));
            let found = found.map(|found| found.map_or(&[][..], |(_, ticks)| ticks));
            row.push(match found.map(|found| first_difference(ticks, found)) {
                None => "not run".into(),
                Some(None) => "same".into(),
                Some(Some(tick)) => {
                    faults.push(format!("{scene} on {} first differs at tick {tick}", column.name));
                    format!("TICK {tick}")
                }
            });
        }
        rows.push(row);
    }
    (aligned(&rows), faults)
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}  ", width(column)));
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn against(output: Result<&str, &str>) -> (String, Vec<String>) {
        let output = output.map(String::from).map_err(String::from);
        let here = Column { name: "here", output: Ok("cloth a b c\norbits d\n".into()) };
        compare(&[here, Column { name: "there", output }])
    }

    #[test]
    fn equal_output_has_no_faults() {
        let table =
            "scene   ticks  here  there\ncloth   3      c     same\norbits  1      d     same\n";
        assert_eq!(against(Ok("cloth a b c\norbits d\n")), (table.into(), Vec::new()));
    }

    #[test]
    fn the_first_tick_that_differs_is_named() {
        let (table, faults) = against(Ok("cloth a x y\norbits d\n"));
        assert_eq!(faults, ["cloth on there first differs at tick 1"]);
        assert!(table.contains("TICK 1"));
    }

    #[test]
    fn missing_and_extra_ticks_are_faults() {
        assert_eq!(
            against(Ok("cloth a b c d\n")).1,
            ["cloth on there first differs at tick 3", "orbits on there first differs at tick 0"]
        );
    }

    #[test]
    fn a_target_that_cannot_run_is_a_fault() {
        assert_eq!(against(Err("no emulator")).1, ["there could not be run: no emulator"]);
    }

    #[test]
    fn silence_is_not_agreement() {
        let silent = || Column { name: "here", output: Ok(String::new()) };
        assert_eq!(compare(&[silent(), silent()]).1.len(), 1);
    }
}
