//! The fewest moves for a rigid piece that slides and turns on a grid.

mod check;
mod control;
mod cost;
#[cfg(feature = "draw")]
pub mod draw;
mod ends;
mod error;
mod explain;
mod frame;
#[cfg(feature = "generate")]
pub mod generate;
mod grid;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "judge")]
pub mod judge;
pub mod limits;
mod map;
mod pack;
mod puzzle;
mod query;
#[cfg(feature = "read")]
pub mod read;
mod route;
mod rules;
mod solve;

pub use check::{Check, Verdict};
pub use control::{Control, Progress};
pub use cost::Cost;
pub use error::{Error, ErrorKind, Place, Result, printable};
pub use explain::{Explanation, Tally};
pub use frame::{Frame, Location};
pub use grid::{Cell, Grid};
pub use map::Map;
pub use pack::CellValue;
pub use puzzle::Puzzle;
pub use query::{Goal, Query, Start};
pub use route::{Answer, NoRoute, Reason, Route};
pub use rules::{
    Cart, Drive, Move, MoveBuilder, Piece, Placement, Pose, PoseId, Rules, RulesBuilder, Turn,
};
pub use solve::{CostField, Planner, minimum_moves, shortest_route};
