//! The model and the engines of [`pivotpath`](https://docs.rs/pivotpath), with no input or output.
//!
//! Programs should depend on `pivotpath`, which has the names below and a tour of them. The modules
//! also hold what the readers, the pictures and the judge build on, which may change in any version.

// The layers, from the bottom up. Each uses only those before it, as `tests/layers.rs` checks.
pub mod support;

pub mod model;

mod space;

mod any_angle;

pub mod solve;

pub mod explain;

pub mod check;

pub mod write;

pub mod generate;

#[cfg(feature = "testing")]
pub mod testing;

pub use check::{Check, Verdict};
pub use explain::{Cause, Explanation, Narrows, Tally};
pub use model::{
    Answer, Cart, Cell, CellValue, Clearance, Cost, Drive, Footprint, Frame, Goal, Grid, Lattice,
    Leg, Location, Map, Move, MoveBuilder, NoRoute, Piece, Placement, Pose, PoseId, Puzzle, Query,
    Reason, Route, Rules, RulesBuilder, Start, Turn, Vehicle, Way, Waypoint, Weight,
};
pub use model::{Hop, Level, Names, Refusal, Tile, TileLayer, TileState};
pub use solve::{Costs, Count, FlowField, Planner, Range, minimum_moves, shortest_route};
pub use support::{Control, Error, ErrorKind, Place, Progress, Result, limits, printable};
