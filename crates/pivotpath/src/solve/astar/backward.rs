//! A slow flood backwards from the goals, which finds out early that they are shut in.

use std::collections::VecDeque;

use super::tags::{BLOCKED, PROBED, Tags, UNSEEN};
use crate::space::{Space, State};
use crate::{Control, Result};

/// Placements that would lead to a goal if they fit.
pub(super) struct Pocket(VecDeque<State>);

#[derive(PartialEq, Eq)]
pub(super) enum Finding {
    /// All that leads to a goal has been seen, and the start is not among it.
    Shut,
    /// The forward search has reached something that leads to a goal.
    Open,
    Unknown,
}

impl Pocket {
    pub(super) fn new(goals: impl Iterator<Item = State>) -> Self {
        Self(goals.collect())
    }

    /// Floods `budget` more placements.
    pub(super) fn probe(
        &mut self,
        mut budget: usize,
        tags: &mut Tags,
        space: &Space,
        control: &Control,
    ) -> Result<Finding> {
        while budget > 0 {
            let Some(state) = self.0.pop_front() else { return Ok(Finding::Shut) };
            let index = tags.index(state, space, control)?;
            match tags.bytes[index] {
                UNSEEN => tags.bytes[index] = PROBED,
                PROBED | BLOCKED => continue,
                _ => return Ok(Finding::Open),
            }
            budget -= 1;
            for edge in &space.graph.arriving[state.pose()] {
                let before = state.before(edge);
                if space.is_free(edge.footprint.into(), before)? {
                    self.0.push_back(before);
                }
            }
        }
        Ok(Finding::Unknown)
    }
}
