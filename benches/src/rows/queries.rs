//! The queries rows.

use crate::Row;

pub(super) const ROWS: &[Row] = &[];
