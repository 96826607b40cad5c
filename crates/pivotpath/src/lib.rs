//! The fewest moves for a rigid piece that slides and turns on a grid.
//!
//! One call answers LeetCode 1210, in which a two-cell snake goes right, goes down and rotates from
//! the top-left corner to the bottom-right one. One more gives the route.
//!
//! ```
//! let rows = [[0, 0, 1], [0, 0, 1], [0, 1, 1], [0, 0, 0], [0, 0, 0]];
//! assert_eq!(pivotpath::minimum_moves(&rows)?, Some(7));
//! let route = pivotpath::shortest_route(&rows)?.unwrap();
//! assert_eq!(route.moves().filter(|step| step.name() == "down").count(), 4);
//! # Ok::<(), pivotpath::Error>(())
//! ```
//!
//! # Any piece
//!
//! A [`Puzzle`] is a [`Grid`], [`Rules`] and a [`Query`]. Rules come from a [`Piece`], a [`Cart`], a
//! [`Vehicle`], a [`RulesBuilder`], a preset or a file. A [`Map`] can give each cell a [`Weight`].
//! Cells are always `row, col`, from 0 at the top left. That there is no route is an [`Answer`], and
//! not an [`Error`].
//!
//! ```
//! use pivotpath::{Answer, Goal, Grid, Piece, Puzzle, Query, Start};
//!
//! let rod = "1x3".parse::<Piece>()?.rules()?;
//! let query = Query::new().start(Start::at(2, 1)).goal(Goal::at(2, 2).pose("south"));
//! let puzzle = Puzzle::new(Grid::new(5, 5)?, &rod, &query)?;
//! match puzzle.solve()? {
//!     Answer::Found(route) => assert_eq!(route.cost(), 2.into()),
//!     Answer::NoRoute(why) => panic!("{why}"),
//! }
//!
//! // What a game needs for play, and for showing a unit's range.
//! assert_eq!(puzzle.legal_moves(puzzle.start()).count(), 6);
//! assert_eq!(puzzle.cost_field_within(1)?.iter().count(), 7);
//! # Ok::<(), pivotpath::Error>(())
//! ```
//!
//! A [`Planner`] answers many queries of one map, from many threads, and can be edited between them.
//! [`Puzzle::explain`] says why there is no route and what would open one, [`Puzzle::count`] counts
//! the cheapest routes, and [`Puzzle::check`] replays someone's moves. A [`Control`] limits the
//! memory of long work, hears of its progress, and can cancel it.
//!
//! # Features
//!
//! All are on by default. Without any, all of the above works but presets and files, and only
//! `fearless_simd` and `libm` are compiled with it.
//!
//! | Feature | Adds |
//! |---|---|
//! | `rule-files` | `Rules::preset` and `Rules::from_toml` |
//! | `read` | The `read` module: grids from text, PBM, PGM and Moving AI files, and files of queries |
//! | `npy`, `png`, `bmp`, `jpeg`, `ros`, `tiled` | Reading those formats too |
//! | `generate` | The `generate` module: grids from a seed |
//! | `draw` | The `draw` module: SVG and terminal pictures, and with `png` also PNG |
//! | `judge` | The `judge` module: testing another solver |
//! | `json` | `Serialize` for `serde_json`, in the shapes that the command prints; and `Lattice::from_json` |
//! | `stored` | Nothing public: the bytes of the Python package's pickles |

// The layers, from the bottom up. Each uses only those before it, as `tests/layers.rs` checks.
mod support;

mod model;

mod space;

mod solve;

#[cfg(feature = "read")]
pub mod read;

#[cfg(feature = "read")]
mod stream;

mod explain;

mod check;

mod write;

#[cfg(feature = "draw")]
pub mod draw;

#[cfg(feature = "generate")]
pub mod generate;

#[cfg(feature = "judge")]
pub mod judge;

#[cfg(feature = "read")]
#[doc(hidden)]
pub mod setup;

#[cfg(test)]
mod testing;

pub use check::{Check, Verdict};
pub use explain::{Explanation, Tally};
pub use model::clearance::Clearance;
pub use model::cost::Cost;
pub use model::frame::{Frame, Location};
pub use model::grid::{Cell, Grid};
pub use model::legs::Leg;
pub use model::map::Map;
pub use model::pack::CellValue;
pub use model::puzzle::Puzzle;
pub use model::query::{Goal, Query, Start};
pub use model::route::{Answer, NoRoute, Reason, Route};
#[doc(hidden)]
pub use model::rules::Waypoint;
pub use model::rules::{
    Cart, Drive, Footprint, Lattice, Move, MoveBuilder, Piece, Placement, Pose, PoseId, Rules,
    RulesBuilder, Turn, Vehicle, Way,
};
pub use model::weights::Weight;
pub use solve::{CostField, Count, Planner, minimum_moves, shortest_route};
pub use support::control::{Control, Progress};
pub use support::error::{Error, ErrorKind, Place, Result, printable};
pub use support::limits;
#[doc(hidden)]
pub use support::remedy;
#[cfg(feature = "stored")]
#[doc(hidden)]
pub use write::stored;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/game.md")]
struct Game;
