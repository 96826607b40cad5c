//! The ways in which people go wrong, each as a solver that goes wrong in that way.
//!
//! Few random grids tell such a solver from a right one, and a run of somebody's solver is dear. A
//! solve of our own is cheap, so grids are narrowed until one does tell them apart.

use crate::model::rules::shape::Shape;
use crate::solve::reference;
use crate::{Cell, Move, MoveBuilder, Puzzle, Result, Route, Rules, RulesBuilder};

/// Mistakes of one kind that are about a single move are made for at most this many moves.
const MOVES_PER_KIND: usize = 6;
/// The placements after which a depth-first search gives up.
const DEPTH_FIRST_LIMIT: usize = 1000;

pub(super) enum Mistake {
    /// Other moves, between the same poses.
    Moves(Rules),
    /// Ending in any pose, flush with the bottom right of a goal.
    AnyPose,
    /// Keeping the first route of a depth-first search, which tries moves in these rules' order.
    FirstRoute(Rules),
}

impl Mistake {
    /// The mistakes that can be made with these rules, the broadest first.
    pub(super) fn all(rules: &Rules) -> Vec<Self> {
        let turns = |step: &Move| step.from() != step.to();
        let kept = |step: &Move| copy(rules, step).clear_shape(&step.clear);
        let without = |gone: &dyn Fn(&Move) -> bool| -> Vec<MoveBuilder> {
            rules.moves().iter().filter(|step| !gone(step)).map(kept).collect()
        };
        let careless = |of: &Move| {
            let all = rules.moves().iter();
            all.map(|step| if step == of { copy(rules, step) } else { kept(step) }).collect()
        };
        let with = |more: Vec<MoveBuilder>| [without(&|_| false), more].concat();
        let spread = |keep: &dyn Fn(&Move) -> bool| {
            let moves: Vec<&Move> = rules.moves().iter().filter(|step| keep(step)).collect();
            moves
                .iter()
                .copied()
                .step_by(moves.len().div_ceil(MOVES_PER_KIND).max(1))
                .collect::<Vec<_>>()
        };

        let mut moves: Vec<Vec<MoveBuilder>> = vec![without(&turns)];
        moves.extend(spread(&|step| !step.clear.is_empty()).into_iter().map(careless));
        moves.extend(spread(&|step| !has_inverse(rules, step)).into_iter().map(|of| {
            let namesakes = rules.moves().iter().filter(|step| step.name() == of.name());
            with(namesakes.map(|step| inverse(rules, step)).collect())
        }));
        moves.extend(spread(&turns).into_iter().map(|step| with(other_pivots(rules, step))));
        moves.extend(spread(&|_| true).into_iter().map(|of| without(&|step| step == of)));

        let poses = rules.poses().iter();
        let poses = poses.fold(Rules::builder(), |builder, pose| {
            builder.shaped_pose(pose.name(), pose.shape.clone(), pose.body)
        });
        // Rules that would pass a limit are simply not tried.
        let build = |moves: Vec<MoveBuilder>| {
            moves.into_iter().fold(poses.clone(), RulesBuilder::add_move).build().ok()
        };
        let mut swapped: Vec<&Move> = rules.moves().iter().collect();
        swapped.sort_by_key(|step| step.from());
        let by_pose = swapped.chunk_by_mut(|one, other| one.from() == other.from());
        by_pose.filter(|moves| moves.len() > 1).for_each(|moves| moves.swap(0, 1));
        let swapped = build(swapped.into_iter().map(kept).collect()).map(Self::FirstRoute);
        let changed = moves.into_iter().filter_map(build).map(Self::Moves);
        let first = [Self::AnyPose, Self::FirstRoute(rules.clone())];
        first.into_iter().chain(swapped).chain(changed).collect()
    }

    /// The route that it leads to.
    pub(super) fn route(&self, puzzle: &Puzzle) -> Result<Option<Route>> {
        let mut misread = puzzle.clone();
        match self {
            Self::Moves(rules) => misread.rules = rules.clone(),
            Self::FirstRoute(rules) => {
                // Routes in dictionary order come in the order of a depth-first search.
                misread.rules = rules.clone();
                let extend = |steps: &Vec<u16>, _, _: &Move, step| [steps, &[step][..]].concat();
                let visits = reference::search(&misread, |at| at, extend);
                let first = visits.take(DEPTH_FIRST_LIMIT).find(|&(at, _)| puzzle.is_goal(at));
                return Ok(first.map(|(_, steps)| misread.route(steps)));
            }
            Self::AnyPose => {
                let rules = puzzle.rules();
                let flush = puzzle.goals().iter().flat_map(|goal| {
                    let extent = rules.pose(goal.pose).extent;
                    let Cell { row, col } = goal.cell().offset(extent.row, extent.col);
                    rules
                        .poses()
                        .iter()
                        .map(move |pose| pose.at(row - pose.extent.row, col - pose.extent.col))
                });
                misread.ends.goals = flush.collect();
                misread.ends.goals.sort_unstable();
                misread.ends.goals.dedup();
            }
        }
        Ok(misread.solve()?.found())
    }
}

/// A move that needs nothing clear.
fn copy(rules: &Rules, step: &Move) -> MoveBuilder {
    between(rules, step, step.name(), false).offset(step.offset().0, step.offset().1)
}

fn between(rules: &Rules, step: &Move, name: &str, backwards: bool) -> MoveBuilder {
    let [from, to] = [step.from(), step.to()].map(|pose| rules.pose(pose).name());
    let (from, to) = if backwards { (to, from) } else { (from, to) };
    Move::named(name).from(from).to(to).cost(step.cost())
}

fn has_inverse(rules: &Rules, step: &Move) -> bool {
    let start = rules.pose(step.from()).at(0, 0);
    rules
        .moves()
        .iter()
        .any(|back| back.from() == step.to() && back.apply(step.apply(start)) == start)
}

fn inverse(rules: &Rules, step: &Move) -> MoveBuilder {
    let (rows, cols) = step.offset();
    between(rules, step, &format!("un-{}", step.name()), true)
        .offset(-rows, -cols)
        .clear_shape(&step.clear.shifted(-rows, -cols))
}

/// The same turn in each corner of the square round the piece, with all of that square clear.
fn other_pivots(rules: &Rules, step: &Move) -> Vec<MoveBuilder> {
    let [before, after] = [step.from(), step.to()].map(|pose| rules.pose(pose).extent);
    let square = Shape::rectangle(before.row.max(after.row), before.col.max(after.col));
    let offsets = [0, before.row - after.row]
        .into_iter()
        .flat_map(|rows| [0, before.col - after.col].map(|cols| (rows, cols)));
    let turn = |(index, (rows, cols)): (usize, (i32, i32))| {
        between(rules, step, &format!("{}-{index}", step.name()), false)
            .offset(rows, cols)
            .clear_shape(&square.shifted(rows.min(0), cols.min(0)))
    };
    offsets.enumerate().map(turn).collect()
}
