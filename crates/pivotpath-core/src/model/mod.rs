//! The problem and its answer as values: grids, maps, rules, queries, puzzles and routes.

pub(crate) mod clearance;
pub(crate) mod cost;
pub mod describe;
pub(crate) mod ends;
pub(crate) mod exact;
pub(crate) mod frame;
pub mod grid;
pub(crate) mod legs;
pub(crate) mod level;
pub mod map;
pub mod pack;
pub(crate) mod puzzle;
pub mod query;
mod resample;
pub(crate) mod route;
pub mod rules;
pub mod sink;
pub(crate) mod starts;
#[cfg(feature = "serde")]
mod toml_source;
pub(crate) mod weights;

pub use clearance::Clearance;
pub use cost::Cost;
pub use frame::{Frame, Location};
pub use grid::{Cell, Grid};
pub use legs::Leg;
pub use level::{Hop, Level, Names, Refusal, Tile, TileLayer, TileState};
pub use map::Map;
pub use pack::CellValue;
pub use puzzle::Puzzle;
pub use query::{Goal, Query, Start};
pub use route::{Answer, NoRoute, Reason, Route};
pub use rules::{
    Cart, Drive, Footprint, Lattice, Move, MoveBuilder, Piece, Placement, Pose, PoseId, Rules,
    RulesBuilder, Turn, Vehicle, Way, Waypoint,
};
pub use weights::Weight;
