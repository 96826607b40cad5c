//! Counting routes, by dynamic programming in topological order.
//!
//! A move is on a cheapest route if it is tight, meaning that it accounts for the whole difference
//! between the least costs of its two states, and if tight moves lead on from there to a cheapest
//! goal. For routes of any cost, every move from a reachable state will do.
//!
//! One pass back from the goals finds those moves, and counts them for each state. A second is Kahn's
//! algorithm: once a state has heard from all of its moves, it hands its number of routes to the
//! states before it, and forgets it. So only a frontier holds long numbers. If the start never hears
//! from all of its moves, a cycle is in the way, and routes can go round that any number of times.

mod level;
mod number;
mod plain;

use std::collections::{BTreeSet, VecDeque};

pub use number::Count;

use crate::model::describe::Words;
use crate::model::{Placement, Puzzle};
use crate::support::{Error, Result, limits};

/// The states between two looks at the memory and at the progress callback.
const CHECK_EVERY: u64 = 256;
/// The moves that are named of a cycle.
const NAMED_MOVES: usize = 8;

impl Puzzle {
    /// The number of cheapest routes, or 0 if there is no route. Routes differ if their starts or
    /// their lists of moves do.
    ///
    /// ```
    /// # use pivotpath_core as pivotpath;
    /// use pivotpath::{Grid, Puzzle, Query, Rules};
    ///
    /// let puzzle = Puzzle::new(Grid::new(4, 4)?, &Rules::snake(), &Query::new())?;
    /// assert_eq!(puzzle.count()?.to_u64(), Some(10));
    /// # Ok::<(), pivotpath::Error>(())
    /// ```
    ///
    /// # Errors
    /// With [`ErrorKind::Query`](crate::ErrorKind::Query) if moves that cost nothing make a cycle, and
    /// so the number infinite. Also if it passes [`limits::COUNT_DIGITS`], or if the work would pass
    /// the memory limit (it takes about 14 bytes a placement) or is cancelled.
    pub fn count(&self) -> Result<Count> {
        count(&self.strict(), true, limits::COUNT_DIGITS)
    }

    /// The number of routes of any cost. A route may pass a goal, as long as it ends at one.
    ///
    /// # Errors
    /// As [`count`](Self::count), but any cycle on the way to a goal makes the number infinite.
    pub fn count_all(&self) -> Result<Count> {
        count(&self.strict(), false, limits::COUNT_DIGITS)
    }
}

pub(super) fn count(puzzle: &Puzzle, only_cheapest: bool, most_digits: usize) -> Result<Count> {
    puzzle.rules.need_lattice("counting routes")?;
    let count = if puzzle.map.acting_tiles().is_some() { level::count } else { plain::count };
    if puzzle.ends.others.is_empty() {
        return count(puzzle, only_cheapest, most_digits);
    }
    let (optimum, mut sum, mut seen) = (puzzle.cost()?.found(), Count::default(), BTreeSet::new());
    for one in puzzle.each_start().filter(|one| seen.insert(one.start())) {
        let mut bounded = one.clone();
        bounded.ends.within = optimum.filter(|_| only_cheapest);
        if optimum.is_some() && bounded.cost()?.found().is_some() {
            sum.add(&count(&one, only_cheapest, most_digits)?);
        }
    }
    Ok(sum)
}

/// A state graph, less the moves that no counted route makes on its way from the start.
trait RouteGraph {
    type State: Copy + PartialEq;

    /// More than any state's number.
    fn len(&self) -> usize;

    fn number(&self, state: Self::State) -> usize;

    fn placement(&self, state: Self::State) -> Placement;

    /// Shows `each` the state before each move to `to`.
    fn predecessors(&self, to: Self::State, each: impl FnMut(Self::State)) -> Result<()>;

    /// Shows `each` the index of each move from `from`, with the state after it.
    fn successors(&self, from: Self::State, each: impl FnMut(u16, Self::State)) -> Result<()>;
}

/// The number of routes from a start to some goals that it reaches.
fn tally<G: RouteGraph>(
    puzzle: &Puzzle,
    graph: &G,
    (start, goals): (G::State, &[G::State]),
    only_cheapest: bool,
    most_digits: usize,
) -> Result<Count> {
    let mut memory = puzzle.control.reservation("the count");
    let mut frontier = Frontier { table: memory.filled(0, graph.len())?, ..Frontier::default() };
    let mut frontier_memory = puzzle.control.reservation("the count");
    let states = count_moves(puzzle, graph, goals, &mut frontier.table)?;

    let (mut ready, mut done) = (VecDeque::new(), 0);
    for &goal in goals {
        ready.extend(frontier.hear(graph.number(goal), &Count::from(1)).then_some(goal));
    }
    while let Some(state) = ready.pop_front() {
        let routes = frontier.take(graph.number(state));
        if routes.digits() > most_digits {
            return Err(Error::limit("the number of routes", format_args!("{most_digits} digits")));
        }
        // Every other state can be reached from the start, and so was done before it.
        if state == start {
            return Ok(routes);
        }
        graph.predecessors(state, |before| {
            ready.extend(frontier.hear(graph.number(before), &routes).then_some(before));
        })?;
        frontier_memory
            .resize(frontier.bytes() + (ready.capacity() * size_of::<G::State>()) as u64)?;
        done += 1;
        if done % CHECK_EVERY == 0 {
            puzzle.control.report("counting", states + done, Some(2 * states))?;
        }
    }
    Err(cycle(puzzle, graph, start, &frontier.table, only_cheapest)?)
}

/// Fills in how many ways on each state has: its moves towards a goal, and one more if it is a
/// goal itself. Gives the number of states that have any.
fn count_moves<G: RouteGraph>(
    puzzle: &Puzzle,
    graph: &G,
    goals: &[G::State],
    table: &mut [u32],
) -> Result<u64> {
    for &goal in goals {
        table[graph.number(goal)] = 1;
    }
    let (mut open, mut states) = (VecDeque::from(goals.to_vec()), 0);
    let mut memory = puzzle.control.reservation("the count");
    while let Some(state) = open.pop_front() {
        graph.predecessors(state, |before| {
            let ways = &mut table[graph.number(before)];
            open.extend((*ways == 0).then_some(before));
            *ways += 1;
        })?;
        states += 1;
        if states % CHECK_EVERY == 0 {
            memory.resize((open.capacity() * size_of::<G::State>()) as u64)?;
            puzzle.control.report("counting", states, None)?;
        }
    }
    Ok(states)
}

/// The error that names a cycle. Each state that is left waits for another, so a walk from the
/// start comes round, which Brent's algorithm notices.
fn cycle<G: RouteGraph>(
    puzzle: &Puzzle,
    graph: &G,
    mut at: G::State,
    table: &[u32],
    only_cheapest: bool,
) -> Result<Error> {
    let (mut anchor, mut moves, mut span) = (at, Vec::new(), 1);
    let mut memory = puzzle.control.reservation("the count");
    while at != anchor || moves.is_empty() {
        if moves.len() == span {
            (anchor, span) = (at, 2 * span);
            moves.clear();
        }
        let mut next = None;
        graph.successors(at, |step, to| {
            next = next.or((table[graph.number(to)] != 0).then_some((step, to)));
        })?;
        let (step, to) = next.ok_or_else(|| Error::internal("the count is stuck"))?;
        memory.make_room(&mut moves, 1)?;
        moves.push(step);
        at = to;
    }
    let name = |&step: &u16| puzzle.rules.moves()[usize::from(step)].name();
    let names = moves.iter().take(NAMED_MOVES).map(name).collect::<Vec<_>>().join(" ");
    let cut = if moves.len() > NAMED_MOVES { " …" } else { "" };
    let from = Words(puzzle).placement(graph.placement(at));
    let (routes, cycle, help) = if only_cheapest {
        ("cheapest routes", " that costs nothing", "give its cells a weight above 0")
    } else {
        ("routes", "", "count only the cheapest routes")
    };
    Ok(Error::query(format_args!(
        "the number of {routes} is infinite: `{names}{cut}` from {from} is a cycle{cycle}"
    ))
    .with_help(help))
}

/// The numbers of routes of the states that have heard from some of their ways on, but not all.
#[derive(Default)]
struct Frontier {
    /// By state: its ways on until it hears from one, then [`Self::OPEN`] plus its slot, and at last 0.
    table: Vec<u32>,
    /// The ways that are yet to be heard from, and the routes so far.
    slots: Vec<(u32, Count)>,
    free: Vec<u32>,
    number_bytes: u64,
}

impl Frontier {
    /// More than any state has ways on.
    const OPEN: u32 = limits::MOVES as u32 + 2;

    /// Adds the routes by one way on, and tells whether that was the last.
    fn hear(&mut self, state: usize, routes: &Count) -> bool {
        if self.table[state] < Self::OPEN {
            let slot = self.free.pop().unwrap_or_else(|| {
                self.slots.push(Default::default());
                self.slots.len() as u32 - 1
            });
            self.slots[slot as usize].0 =
                std::mem::replace(&mut self.table[state], Self::OPEN + slot);
        }
        let (waiting, sum) = &mut self.slots[(self.table[state] - Self::OPEN) as usize];
        self.number_bytes -= sum.bytes();
        sum.add(routes);
        self.number_bytes += sum.bytes();
        *waiting -= 1;
        *waiting == 0
    }

    fn take(&mut self, state: usize) -> Count {
        let slot = std::mem::take(&mut self.table[state]) - Self::OPEN;
        self.free.push(slot);
        let routes = std::mem::take(&mut self.slots[slot as usize].1);
        self.number_bytes -= routes.bytes();
        routes
    }

    fn bytes(&self) -> u64 {
        /// A slot, its place in the free list, and what the allocator adds to its number.
        const SLOT: u64 = size_of::<(u32, Count)>() as u64 + 4 + 24;
        self.number_bytes + SLOT * self.slots.capacity() as u64
    }
}
