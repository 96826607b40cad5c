//! A slow breadth-first search backwards from the goals, which finds out early that they are shut in.

use std::collections::VecDeque;

use super::tags::{BLOCKED, LEADS_TO_GOAL, Tags, UNSEEN};
use crate::model::Placement;
use crate::space::{Space, State};
use crate::support::Result;

pub(super) struct Backward<'a> {
    pub(super) open: VecDeque<State>,
    /// Sorted. Some may still wait in the open list of the forward search, and have no tag.
    pub(super) starts: &'a [Placement],
}

impl Backward<'_> {
    /// Expands `budget` more states. If that settles whether a goal can be reached, says which.
    pub(super) fn advance(
        &mut self,
        mut budget: usize,
        tags: &mut Tags,
        space: &Space,
    ) -> Result<Option<bool>> {
        while budget > 0 {
            let Some(state) = self.open.pop_front() else { return Ok(Some(false)) };
            let index = tags.index(state, space)?;
            match tags.bytes[index] {
                UNSEEN if self.starts.binary_search(&state.into()).is_ok() => {
                    return Ok(Some(true));
                }
                UNSEEN => tags.bytes[index] = LEADS_TO_GOAL,
                LEADS_TO_GOAL | BLOCKED => continue,
                _ => return Ok(Some(true)),
            }
            budget -= 1;
            space.predecessors(state, |_, before| self.open.push_back(before))?;
        }
        Ok(None)
    }
}
