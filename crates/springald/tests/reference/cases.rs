//! Reading a file of cases, and judging answers against it.

use serde_json::Value;
use springald::math::SVector;
use std::path::PathBuf;

pub(crate) type Verdict = Result<(), Box<dyn std::error::Error>>;

/// One line of a file.
pub(crate) struct Case(Value);

/// Runs `check` on every case in `name`.jsonl, and fails if any does or there are none.
pub(crate) fn for_each(name: &str, mut check: impl FnMut(&Case) -> Verdict) {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/data");
    let folder = PathBuf::from(std::env::var_os("SPRINGALD_REFERENCE").unwrap_or(own.into()));
    let path = folder.join(name).with_extension("jsonl");
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()));

    let mut count = 0;
    let mut failures = Vec::new();
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        count += 1;
        let verdict =
            serde_json::from_str(line).map_err(Into::into).and_then(|case| check(&Case(case)));
        failures.extend(verdict.err().map(|error| format!("line {}: {error}", index + 1)));
    }
    assert!(count > 0, "{} has no cases", path.display());
    assert!(
        failures.is_empty(),
        "{} of {count} cases failed:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

impl Case {
    /// The field at a path such as `want/low/time`; with no path, the whole.
    fn field(&self, path: &str) -> &Value {
        let mut names = path.split('/').filter(|name| !name.is_empty());
        let field = names.try_fold(&self.0, |value, name| value.pointer(&format!("/{name}")));
        field.unwrap_or_else(|| panic!("no `{path}` in {}", self.0))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.get(name).is_some()
    }

    pub(crate) fn is_set(&self, name: &str) -> bool {
        self.0[name] == true
    }

    pub(crate) fn list(&self, path: &str) -> Vec<Self> {
        let items = self.field(path).as_array().unwrap_or_else(|| panic!("`{path}` is not a list"));
        items.iter().cloned().map(Self).collect()
    }

    pub(crate) fn text(&self, path: &str) -> &str {
        self.field(path).as_str().unwrap_or_else(|| panic!("`{path}` is not text"))
    }

    pub(crate) fn number(&self, path: &str) -> f64 {
        self.field(path).as_f64().unwrap_or_else(|| panic!("`{path}` is not a number"))
    }

    pub(crate) fn vector<const D: usize>(&self, path: &str) -> SVector<f64, D> {
        assert_eq!(self.field(path).as_array().map(Vec::len), Some(D), "`{path}`");
        SVector::from_fn(|axis, _| self.number(&format!("{path}/{axis}")))
    }

    /// Requires an answer just where `want` has one, and then lets `check` judge it.
    pub(crate) fn expect<A: std::fmt::Debug>(
        &self,
        answer: Option<A>,
        check: impl FnOnce(A) -> Verdict,
    ) -> Verdict {
        match (answer, self.field("want")) {
            (None, Value::Null) => Ok(()),
            (Some(answer), Value::Null) => {
                Err(format!("wanted nothing, but got {answer:?}").into())
            }
            (None, want) => Err(format!("wanted {want}, but got nothing").into()),
            (Some(answer), _) => check(answer),
        }
    }

    pub(crate) fn compare(&self, path: &str, found: f64) -> Verdict {
        self.judge(path, SVector::from([found]), SVector::from([self.number(path)]))
    }

    pub(crate) fn compare_vector<const D: usize>(
        &self,
        path: &str,
        found: SVector<f64, D>,
    ) -> Verdict {
        self.judge(path, found, self.vector(path))
    }

    fn judge<const D: usize>(
        &self,
        path: &str,
        found: SVector<f64, D>,
        wanted: SVector<f64, D>,
    ) -> Verdict {
        let tolerance = match self.0.get("rel_tol") {
            Some(_) => self.number("rel_tol") * wanted.norm(),
            None => self.number("tol"),
        };
        if (found - wanted).norm() <= tolerance {
            return Ok(());
        }
        Err(format!("{path} is {wanted:?} ± {tolerance}, but got {found:?}").into())
    }
}
