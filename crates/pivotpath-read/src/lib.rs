//! Grids from text, images and arrays, as people have them.
//!
//! The format is told from the content. An ordinary file gives the same grid as a clean one; a
//! broken or ambiguous one gives an error with its place, and never a guess.
//!
//! ```
//! # mod pivotpath { pub use pivotpath_core::*; pub use pivotpath_read as read; }
//! use pivotpath::read::{self, Options, Reader};
//!
//! let pasted = read::map(b"Input: grid = [[0,0,1],[0,0,0]]", &Options::new())?;
//! let saved = read::map(b"Level one;;\r\n0;0;1\r\n0;0;0\r\n", &Options::new())?;
//! assert_eq!(pasted, saved);
//!
//! let mut reader = Reader::new(&b"[[0,0]]\n[[0,1],[0,0]]"[..], &Options::new());
//! while let Some(map) = reader.next_map()? {
//!     print!("{}", map.grid());
//! }
//! # Ok::<(), pivotpath::Error>(())
//! ```

mod alphabet;
mod detect;
mod documents;
mod encoding;
mod image;
mod input;
mod legend;
mod level;
mod movingai;
mod notes;
#[cfg(feature = "images")]
mod npy;
mod numbers;
mod options;
mod queries;
mod reader;
#[cfg(feature = "images")]
mod ros;
mod row;
mod scan;
#[cfg(test)]
mod tests;
mod text;
mod tiled;

pub use documents::{lattice, moves, rules, text_of};
pub use image::pixels;
pub use legend::Legend;
pub use options::{Format, Options, Unknown};
pub use queries::{Batch, Queries, Station, queries, stations};
pub use reader::{Reader, map};
