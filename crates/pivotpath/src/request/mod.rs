//! What a user asks, as plain data, and the puzzles that come of it.
//!
//! A [`Request`] has every option of the command, of Python and of JavaScript. A [`Setup`] is a
//! request that has been checked, ready for any number of maps. A [`Problem`] is its puzzle on one.
//!
//! ```
//! use pivotpath::request::{Request, Setup};
//! use pivotpath::{Control, read};
//!
//! let request = Request::from_json(r#"{"piece": "1x1", "drive": "forward"}"#)?;
//! let setup = Setup::new(request, &Control::new())?;
//! let problem = setup.problem(read::map(b"#..G\n#.##\nS.##", setup.reading())?)?;
//! assert!(problem.explain()?.to_string().contains("With drive `any` there is a route"));
//! # Ok::<(), pivotpath::Error>(())
//! ```

mod declare;
mod files;
mod hint;
mod options;
mod problem;
mod relaxations;
mod setup;
#[cfg(test)]
mod tests;
mod values;

pub use declare::{Arity, Declaration, Section, flag_name};
pub use files::{is_rule_file, lattice_file, rule_file};
pub use options::Request;
pub use pivotpath_core::model::map::MapSummary;
pub use pivotpath_read::Unknown;
pub use problem::Problem;
pub use setup::Setup;
pub use values::{Bytes, Destination, Margin, Outline, Pivot, Position, Rectangle, from_json};
