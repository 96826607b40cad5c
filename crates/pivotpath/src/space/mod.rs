//! The state graph under every search.
//!
//! Its nodes are [`State`]s: the placements at which the piece fits. Its edges are the moves of the
//! rules, compiled into a [`Graph`]. A [`Space`] lays that graph on a map, and gives a state's
//! successors and predecessors and what a move costs there. A search keeps what it learns in a table
//! under a [`StateIndex`], and its open list in a [`Queue`].

mod erosion;
mod graph;
mod index;
pub(crate) mod masks;
mod queue;
mod state;

pub(crate) use graph::{Edge, Graph};
pub(crate) use index::StateIndex;
pub(crate) use masks::Space;
pub(crate) use queue::{Entry, Queue};
pub(crate) use state::State;
