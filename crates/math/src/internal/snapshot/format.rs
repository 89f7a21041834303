//! Which fields each version of a saved struct has.

use serde::de::Error;

/// Every field that a struct has ever been saved with, in order. The first is the version.
#[derive(Debug)]
pub struct Format {
    pub(super) name: &'static str,
    pub(super) keys: &'static [&'static str],
    /// The version that added each field, and the one that removed it.
    lives: &'static [(u32, Option<u32>)],
    latest: u32,
}

impl Format {
    /// Meant for constants, so that a history which makes no sense does not compile.
    pub const fn new(
        name: &'static str,
        keys: &'static [&'static str],
        lives: &'static [(u32, Option<u32>)],
    ) -> Self {
        assert!(keys.len() == lives.len() && keys.len() <= u64::BITS as usize);
        let mut latest = 1;
        let mut field = 0;
        while field < lives.len() {
            let (added, removed) = lives[field];
            assert!(added >= 1, "versions start at 1");
            let changed = match removed {
                Some(removed) => {
                    assert!(removed > added, "a field is removed after it is added");
                    removed
                }
                None => added,
            };
            if changed > latest {
                latest = changed;
            }
            field += 1;
        }
        Self { name, keys, lives, latest }
    }

    /// The struct's name in formats that write one.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The version that is written.
    pub const fn latest(&self) -> u32 {
        self.latest
    }

    /// The numbers of the fields that `version` has.
    pub fn fields(&self, version: u32) -> impl Iterator<Item = usize> {
        (0..self.keys.len()).filter(move |&field| self.has(version, field))
    }

    pub(super) fn has(&self, version: u32, field: usize) -> bool {
        let (added, removed) = self.lives[field];
        added <= version && removed.is_none_or(|removed| version < removed)
    }

    /// `version`, if this release reads it.
    pub(super) fn readable<E: Error>(&self, version: u32) -> Result<u32, E> {
        let Self { name, latest, .. } = *self;
        match version {
            0 => Err(E::custom(format_args!("unknown snapshot format 0 of {name}"))),
            _ if version > latest => Err(E::custom(format_args!(
                "snapshot format {version} is newer than this release, which reads up to {latest} of {name}"
            ))),
            _ => Ok(version),
        }
    }
}
