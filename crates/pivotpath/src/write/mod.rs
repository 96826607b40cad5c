//! The model and the results as JSON, as rows of text, and as versioned bytes.

#[cfg(feature = "json")]
mod json;
#[cfg(feature = "stored")]
#[doc(hidden)]
pub mod stored;
mod text;
