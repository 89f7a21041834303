//! Every saved type: old snapshots open whole, and damaged ones are refused or run safely.

mod census;
mod coverage;
mod declared;
mod fixtures;
mod format;
mod fuzz;
mod kept;
mod samples;

use format::Format;
use samples::Sample;

/// A peer that loads a snapshot has, after running it, the same bits as one that never stopped.
fn check_resumes<S: Sample>() {
    let mut unbroken = S::new();
    let loaded = Format::BOTH.map(|format| format.load::<S>(&format.save(&unbroken)).unwrap());
    unbroken.run();
    for mut sample in loaded {
        sample.run();
        assert!(Format::Postcard.save(&sample) == Format::Postcard.save(&unbroken));
    }
}

macro_rules! test_samples {
    ($($set:literal, damaged $few:literal or $many:literal times { $($name:ident: $sample:ty,)* })*) => {$($(
        mod $name {
            use super::samples::*;

            #[test]
            fn the_fixtures_open_whole() {
                super::fixtures::check::<$sample>($set, stringify!($name));
            }

            #[test]
            fn a_snapshot_goes_on_as_the_run_that_never_stopped() {
                super::check_resumes::<$sample>();
            }

            #[test]
            fn a_damaged_snapshot_is_refused_or_runs_safely() {
                super::fuzz::run::<$sample>(1, $few);
            }

            #[test]
            #[ignore = "long"]
            fn many_damaged_snapshots_are_refused_or_run_safely() {
                super::fuzz::run::<$sample>(2, $many);
            }
        }
    )*)*};
}

samples::each_sample!(test_samples);
