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
//! [`Vehicle`], a [`RulesBuilder`], a preset or a file. A [`Map`] can give each cell a [`Weight`],
//! and that of a [`Level`] has cells that act.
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
//! the cheapest routes, and [`Puzzle::check`] replays someone's moves. A [`Control`] is the
//! memory budget of long work, hears of its progress, and can cancel it.
//!
//! # Features
//!
//! All but `schema` are on by default. Without any, all of the above works but presets and files.
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | `Rules::preset`, `Rules::from_toml` and `Lattice::from_json`; and `Serialize` for results, in the shapes that the command prints |
//! | `read` | The `read` module: grids from text, PBM, PGM, Tiled and Moving AI files, and files of queries. And the `request` module: every option of the front ends, as data |
//! | `images` | Reading PNG, BMP, JPEG, `.npy` and ROS maps; and with `draw`, writing PNG |
//! | `draw` | The `draw` module: SVG and terminal pictures |
//! | `judge` | The `judge` module: testing another solver |
//! | `schema` | `JsonSchema` of `schemars` for requests and results |

#[cfg(feature = "read")]
pub mod request;

pub use pivotpath_core::support::remedy;
#[cfg(feature = "serde")]
pub use pivotpath_core::write::results;
pub use pivotpath_core::write::{csv, stored};
pub use pivotpath_core::{
    Answer, Cart, Cell, CellValue, Check, Clearance, Control, Cost, Costs, Count, Drive, Error,
    ErrorKind, Explanation, FlowField, Footprint, Frame, Goal, Grid, Lattice, Leg, Location, Map,
    Move, MoveBuilder, Narrows, NoRoute, Piece, Place, Placement, Planner, Pose, PoseId, Progress,
    Puzzle, Query, Range, Reason, Result, Route, Rules, RulesBuilder, Start, Tally, Turn, Vehicle,
    Verdict, Way, Waypoint, Weight, generate, limits, minimum_moves, printable, shortest_route,
};
pub use pivotpath_core::{Cause, Hop, Level, Names, Refusal, Tile, TileLayer, TileState};
#[cfg(feature = "draw")]
pub use pivotpath_draw as draw;
#[cfg(feature = "judge")]
pub use pivotpath_judge as judge;
#[cfg(feature = "read")]
pub use pivotpath_read as read;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/levels.md")]
#[allow(rustdoc::invalid_codeblock_attributes, reason = "its blocks name the files that they are")]
struct Levels;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/game.md")]
struct Game;
