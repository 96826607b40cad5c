//! The state graph.

mod erosion;
pub(crate) mod graph;
pub(crate) mod masks;
pub(crate) mod queue;

pub(crate) use graph::{Graph, State};
pub(crate) use masks::Space;
