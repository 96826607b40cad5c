//! What every layer needs, and that knows nothing of grids or pieces.

pub mod bits;
pub mod control;
pub mod error;
pub mod limits;
pub mod memory;
pub mod remedy;
pub mod words;

pub use control::{Control, Progress};
pub use error::{Error, ErrorKind, Place, Result, printable};
pub use memory::{Reservation, Reserved};

/// False in the small WebAssembly module, which has no way to make a vehicle, a frame or a level.
/// Where the code asks for one it asks this first, so that the linker can leave all the rest out.
pub(crate) const HAS_VEHICLES_AND_LEVELS: bool = !cfg!(pivotpath_grids_only);
