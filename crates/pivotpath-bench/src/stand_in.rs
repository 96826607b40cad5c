//! Stands in for the release, so that the benchmarks can be checked without unpacking it.

pub use pivotpath::*;
