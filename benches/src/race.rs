//! Timing two sides of a workload fairly.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Laps timed on each side, after one that warms up and checks the work.
const LAPS: usize = 7;

/// One timed run of one side.
#[derive(Clone, Copy, Debug)]
pub struct Lap {
    /// How long the timed part took.
    pub elapsed: Duration,
    /// How many of the row's units (rays, round-steps) it covered.
    pub units: usize,
    /// What it achieved (hits, final stretch), to set against the other side.
    pub work: f64,
}

impl Lap {
    /// Times `run`, which covers `units` and returns what it achieved.
    pub fn time(units: usize, run: impl FnOnce() -> f64) -> Self {
        let start = Instant::now();
        let work = black_box(run());
        Self { elapsed: start.elapsed(), units, work }
    }

    fn nanoseconds_a_unit(&self) -> f64 {
        self.elapsed.as_secs_f64() * 1e9 / self.units as f64
    }
}

/// Runs a lap each time it is called, after any untimed preparation.
pub type Side = Box<dyn FnMut() -> Lap>;

/// When the two sides count as having done the same work.
#[derive(Clone, Copy, Debug)]
pub enum Agreement {
    /// Their [`Lap::work`] differs by at most this share of the peer's, which must not be zero.
    Within(f64),
    /// Ours is no greater than the peer's: for an error, such as stretch.
    NoWorse,
}

/// One input, with both sides ready to run.
pub struct Case {
    /// What sets it apart within its row, such as the mesh.
    pub label: String,
    /// Springald's side.
    pub ours: Side,
    /// The peer's side.
    pub peer: Side,
    /// The check on their work.
    pub agreement: Agreement,
}

impl std::fmt::Debug for Case {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Case").field("label", &self.label).finish_non_exhaustive()
    }
}

/// Median times of a case, in nanoseconds a unit, and the work checked.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// Springald's time.
    pub ours_ns: f64,
    /// The peer's time.
    pub peer_ns: f64,
    /// Our work, then the peer's.
    pub work: [f64; 2],
}

impl Case {
    /// Checks that the sides do the same work, then times them in turn, so that drift in the machine's speed meets both.
    pub fn race(&mut self) -> Result<Outcome, String> {
        let ours = (self.ours)().work;
        let peer = (self.peer)().work;
        let agreed = match self.agreement {
            Agreement::Within(share) => peer != 0.0 && (ours - peer).abs() <= share * peer.abs(),
            Agreement::NoWorse => ours <= peer,
        };
        if !agreed {
            return Err(format!("{}: unequal work: ours {ours}, the peer's {peer}", self.label));
        }
        let laps: [_; LAPS] = std::array::from_fn(|_| [(self.ours)(), (self.peer)()]);
        let [ours_ns, peer_ns] = [0, 1].map(|side| {
            let mut times = laps.map(|lap| lap[side].nanoseconds_a_unit());
            times.sort_by(f64::total_cmp);
            times[LAPS / 2]
        });
        Ok(Outcome { ours_ns, peer_ns, work: [ours, peer] })
    }
}

/// A row's cases; none if its peer is not installed.
pub type Setup = Result<Vec<Case>, Box<dyn Error>>;

/// A line of the comparison table: the geometric mean of its cases.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The name given on the command line.
    pub name: &'static str,
    /// What the other side is.
    pub peer: &'static str,
    /// What the times are for, such as "ray".
    pub unit: &'static str,
    /// The least ratio of the peer's time to ours that we aim for.
    pub target: f64,
    /// Builds the cases.
    pub setup: fn() -> Setup,
}
