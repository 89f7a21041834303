//! Every saved type: old snapshots open whole, and damaged ones are refused or run safely.

mod fixtures;
mod format;
mod fuzz;
mod kept;
mod samples;

/// Damages a sample so many times in the quick tests, and in the long ones.
macro_rules! test_damage {
    ($sample:ty, $few:literal, $many:literal) => {
        #[test]
        fn a_damaged_snapshot_is_refused_or_runs_safely() {
            super::fuzz::run::<$sample>(1, $few);
        }

        #[test]
        #[ignore = "long"]
        fn many_damaged_snapshots_are_refused_or_run_safely() {
            super::fuzz::run::<$sample>(2, $many);
        }
    };
}

macro_rules! test_samples {
    ($($name:ident: $sample:ty,)*) => {$(
        mod $name {
            use super::samples::*;

            #[test]
            fn the_version_1_fixtures_open_whole() {
                super::fixtures::check::<$sample>(stringify!($name));
            }

            test_damage!($sample, 400, 5000);
        }
    )*};
}

samples::each_sample!(test_samples);

/// What the first release did not save, and so left no fixture of.
macro_rules! test_later_samples {
    ($($name:ident: $sample:ident),*) => {$(
        mod $name {
            use super::format::Format;
            use super::samples::{$sample, Sample};

            #[test]
            fn a_snapshot_opens_whole() {
                for format in Format::BOTH {
                    format.load::<$sample>(&format.save(&<$sample as Sample>::new())).unwrap().verify();
                }
            }

            test_damage!($sample, 1000, 20_000);
        }
    )*};
}

test_later_samples!(corpses: Corpses, diggings: Diggings, machines: Machines, props: Props, verbs_3d: Verbs3, walkers: Walkers);
