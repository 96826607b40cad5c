//! The model and the results as JSON, as rows of text, and as versioned bytes.

pub mod csv;
mod field;
mod level;
#[cfg(feature = "serde")]
pub mod results;
pub mod stored;
mod text;
