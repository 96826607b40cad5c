//! What every layer needs, and that knows nothing of grids or pieces.

pub(crate) mod bits;
pub(crate) mod control;
pub(crate) mod error;
pub mod limits;
#[doc(hidden)]
pub mod remedy;
pub(crate) mod words;
