//! Grids from bytes.

pub(crate) mod sink;
