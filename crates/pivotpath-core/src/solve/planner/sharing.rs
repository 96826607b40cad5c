//! The queries of a batch that share a start or their goals, answered from one flood.

use std::collections::BTreeMap;

use super::Planner;
use super::batch::Reply;
use crate::model::{Answer, Placement, Puzzle, Query};
use crate::solve::{FlowField, Path, Range};
use crate::support::{Control, Result};

/// A flood takes about as long as the longest search, so fewer queries than this gain little.
const LEAST_MEMBERS: usize = 4;
/// More goals than this are not compared.
const MOST_GOALS: usize = 64;

pub(super) struct Group {
    /// Whether it is their start that they share.
    is_forward: bool,
    /// The indices of its queries.
    pub(super) members: Vec<usize>,
}

impl Planner {
    /// Each query joins those with its start or those with its goals, whichever are more.
    pub(super) fn groups(&self, queries: &[Query]) -> Vec<Group> {
        // The numbers that stand for the lists of placements, and how many queries have each.
        let (mut numbers, mut sizes) = (BTreeMap::<(bool, Vec<Placement>), _>::new(), Vec::new());
        let mut keyed = Vec::new();
        for (index, query) in queries.iter().enumerate() {
            if query.nearest || query.ignores_own || !query.obstacles.is_empty() {
                continue;
            }
            let can_share = |puzzle: &Puzzle| {
                puzzle.is_on_the_graph()
                    && puzzle.ends.others.is_empty()
                    && puzzle.goals().len() <= MOST_GOALS
            };
            let Some(puzzle) = self.puzzle(query).ok().filter(can_share) else { continue };
            let keys =
                [(true, vec![puzzle.start()]), (false, puzzle.goals().to_vec())].map(|key| {
                    let number = *numbers.entry(key).or_insert(sizes.len());
                    sizes.resize(sizes.len().max(number + 1), 0);
                    sizes[number] += 1;
                    number
                });
            keyed.push((index, keys));
        }
        let mut groups = BTreeMap::new();
        for (index, [start, goals]) in keyed {
            let is_forward = sizes[start] >= sizes[goals];
            let number = if is_forward { start } else { goals };
            if sizes[number] >= LEAST_MEMBERS {
                let group =
                    groups.entry(number).or_insert(Group { is_forward, members: Vec::new() });
                group.members.push(index);
            }
        }
        groups.into_values().filter(|group| group.members.len() >= LEAST_MEMBERS).collect()
    }

    /// The replies to a group's queries, each with its index: all of them, or as many as the memory
    /// limit has room for.
    pub(super) fn answer_group(
        &self,
        (group, queries): (&Group, &[Query]),
        with_routes: bool,
        control: &Control,
    ) -> Result<Vec<(usize, Reply)>> {
        enum Field {
            From(Range),
            To(FlowField),
        }

        let first = self.puzzle(&queries[group.members[0]])?.with_control(control);
        self.on_map_of(&first, |planner| {
            let space = &planner.space;
            let field = if group.is_forward {
                Range::flooded(&first, space, u128::MAX)?.map(Field::From)
            } else {
                FlowField::flooded(&first, space, u128::MAX)?.map(Field::To)
            };
            let Some(field) = field else { return Ok(Vec::new()) };
            let (mut replies, mut room) = (Vec::new(), control.available() / 16);
            for &index in &group.members {
                let puzzle = self.puzzle(&queries[index])?;
                let (start, steps) = (puzzle.start(), Vec::new());
                let path = match &field {
                    Field::From(range) => match range.cheapest_among(puzzle.goals()) {
                        Some((goal, cost)) if with_routes => {
                            Some(range.path_to(space, goal, cost)?)
                        }
                        cheapest => cheapest.map(|(_, cost)| Path { start, steps, cost }),
                    },
                    Field::To(flow) if with_routes => flow.path_from(start),
                    Field::To(flow) => flow.get(start).map(|cost| Path { start, steps, cost }),
                };
                let answer = match (puzzle.blockage(), path) {
                    (Some(why), _) => Answer::NoRoute(why),
                    (None, Some(path)) => Answer::Found(path.straightened(space)?),
                    (None, None) => Answer::UNREACHABLE,
                };
                let reply = puzzle
                    .bounded(answer, |path| path.cost)
                    .map(|path| (path.cost, with_routes.then(|| path.into_route(&puzzle).into())));
                let Some(left) = room.checked_sub(super::batch::bytes(&reply)) else { break };
                room = left;
                replies.push((index, reply));
            }
            Ok(replies)
        })
    }
}
