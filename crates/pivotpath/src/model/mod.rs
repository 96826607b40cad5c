//! The problem and its answer as values: grids, maps, rules, queries, puzzles and routes.

pub(crate) mod clearance;
pub(crate) mod cost;
pub(crate) mod describe;
pub(crate) mod ends;
pub(crate) mod frame;
pub(crate) mod grid;
pub(crate) mod legs;
pub(crate) mod map;
pub(crate) mod pack;
pub(crate) mod puzzle;
pub(crate) mod query;
mod resample;
pub(crate) mod route;
pub(crate) mod rules;
pub(crate) mod weights;
