//! The snake's cost from rows as they are read, without holding the grid.
//!
//! Where the start and the goal are may only come out as the rows go by: from marks, or from the
//! end of the grid. Neither spans more than two rows, so the sweep keeps two rows behind the reader.
//! A grid is held for as long as it is small, since that takes no memory and is quicker to solve.

use std::collections::BTreeMap;

use fearless_simd::Level;

use crate::model::ends::Setting;
use crate::model::grid::Size;
use crate::model::map::{MapSummary, Marks};
use crate::model::sink::{Annotation, Sink};
use crate::model::{Answer, Cell, Cost, Placement, Pose, Query, Rules};
use crate::solve::Engine;
use crate::solve::sweep::flat::Flat;
use crate::solve::sweep::{Arrival, HORIZONTAL, Snake, Sweep, small};
use crate::support::bits::bit;
use crate::support::remedy::Messages;
use crate::support::{Control, Error, Reservation, Result, limits};

const LAG: usize = 2;

/// A [`Sink`] that solves the snake's puzzle on the rows that it is sent.
pub struct Stream<'a> {
    snake: Snake,
    rules: &'a Rules,
    query: &'a Query,
    control: &'a Control,
    memory: Reservation,
    size: Size,
    marks: Marks,
    /// The free cells, while the grid is small.
    held: [u128; small::SIDE + 1],
    /// The start and the goals, as far as is known.
    start: Option<Placement>,
    goals: Vec<Placement>,
    /// The last rows read, each at its number modulo the length.
    recent: [Vec<u64>; LAG + 1],
    /// The rows under the start and the goals, to name a cell in their way.
    kept: BTreeMap<i32, Vec<u64>>,
    sweep: Option<(Placement, Sweep)>,
    /// The cost of each placement that was reached and may turn out to be a goal.
    arrivals: Vec<Arrival>,
}

impl<'a> Stream<'a> {
    /// `None` if this query, under these rules, takes an engine that needs the whole grid.
    pub fn new(rules: &'a Rules, query: &'a Query, control: &'a Control) -> Option<Self> {
        let is_special = !query.is_plain();
        let Engine::Sweep(snake) = Engine::choose(rules, is_special) else { return None };
        Some(Self {
            snake,
            rules,
            query,
            control,
            memory: control.reservation("the sweep"),
            size: Size { rows: 0, cols: 0 },
            marks: Marks::default(),
            held: [0; _],
            start: None,
            goals: Vec::new(),
            recent: Default::default(),
            kept: BTreeMap::new(),
            sweep: None,
            arrivals: Vec::new(),
        })
    }

    /// What the rows so far say that may explain an answer of -1.
    pub fn summary(&self) -> MapSummary {
        MapSummary {
            has_rules: false,
            start_marks: self.marks.start.len(),
            goal_marks: self.marks.goal.len(),
            unknown: None,
        }
    }

    /// The answer, after the last row.
    ///
    /// # Errors
    /// If the query does not suit the grid.
    pub fn finish(&mut self) -> Result<Answer<Cost>> {
        let ends = self.setting(self.size).resolve(self.query)?;
        if self.is_small() {
            let is_blocked =
                |_: &Pose, cell: Cell| self.held[cell.row as usize] >> cell.col & 1 == 0;
            if let Some(why) = ends.blockage(self.rules, self.size, is_blocked, None) {
                return Ok(Answer::NoRoute(why));
            }
            let free = &self.held[ends.start.row as usize..=self.size.rows];
            return Ok(self.snake.small_cost(free, 0, ends.start, &ends.goals));
        }
        self.start = Some(ends.start);
        self.goals.clone_from(&ends.goals);
        for row in self.size.rows.saturating_sub(LAG)..self.size.rows {
            self.advance(row);
        }
        let is_blocked = |_: &Pose, cell: Cell| {
            self.kept.get(&cell.row).is_some_and(|words| bit(words, cell.col as usize))
        };
        let blockage = ends.blockage(self.rules, self.size, is_blocked, None);
        let arrivals = self.arrivals.iter().filter(|it| ends.goals.binary_search(&it.goal).is_ok());
        Ok(match (blockage, arrivals.min()) {
            (Some(why), _) => Answer::NoRoute(why),
            (None, Some(arrival)) => Answer::Found(arrival.cost),
            (None, None) => Answer::UNREACHABLE,
        })
    }

    /// A quicker try, for rows that can be sent again if it fails.
    pub fn flat(&self) -> FlatStream<'_> {
        FlatStream { stream: self, size: self.size, flat: None }
    }

    fn is_small(&self) -> bool {
        self.size.rows.max(self.size.cols) <= small::SIDE
    }

    fn setting(&self, size: Size) -> Setting<'_> {
        Setting { rules: self.rules, size, marks: &self.marks, world: None, control: self.control }
    }

    /// Faults are left for `finish`, which knows the grid's true size and all its marks.
    fn guess_ends(&mut self) {
        let setting = self.setting(Size { rows: 2 * limits::GRID_SIDE, ..self.size });
        let start = (self.marks.start.len() <= 2 || !self.query.starts.is_empty())
            .then(|| setting.origins(self.query, &mut Messages::default()).ok());
        let goals = (self.marks.goal.is_empty() || !self.query.goals.is_empty()).then(|| {
            setting
                .goals(
                    self.query,
                    &mut Messages::default(),
                    &mut self.control.reservation("the goals"),
                )
                .ok()
        });
        self.start = start.flatten().map(|(first, _)| first.at);
        self.goals = goals.flatten().map(|(goals, _)| goals).unwrap_or_default();
    }

    /// Takes a row of a grid that is not small.
    fn push(&mut self, index: usize, blocked: &[u64]) {
        blocked.clone_into(&mut self.recent[index % (LAG + 1)]);
        if let Some(index) = index.checked_sub(LAG) {
            self.advance(index);
        }
    }

    /// Takes the placements whose top row is `index`.
    fn advance(&mut self, index: usize) {
        let row = index as i32;
        let words = |index: usize| match &self.recent[index % self.recent.len()] {
            words if index < self.size.rows => &words[..],
            _ => &[],
        };
        if let Some(start) = self.start.filter(|start| start.row == row) {
            let pose = self.snake.pose(start.pose);
            let mut sweep = Sweep::new(Level::new(), self.size.cols, start.col as usize, pose);
            sweep.push(words(index));
            self.sweep = Some((start, sweep));
            self.arrivals.clear();
        }
        // What goal marks mean is known only after the last, so every placement on one is a candidate.
        let marks = &self.marks.goal[self.marks.goal.partition_point(|mark| mark.row < row - 1)..];
        let marks = &marks[..marks.partition_point(|mark| mark.row <= row + 1)];
        let is_near = |end: &Placement| (row - 1..=row).contains(&end.row);
        if !marks.is_empty() || self.start.iter().chain(&self.goals).any(is_near) {
            self.kept.insert(row, words(index).to_vec());
        }
        if let Some((start, sweep)) = &mut self.sweep {
            sweep.push(words(index + 1));
            let poses = self.rules.poses().iter();
            let covering =
                poses.flat_map(|pose| marks.iter().flat_map(|&mark| pose.covering(mark)));
            let goals = self.goals.iter().copied().chain(covering);
            for goal in goals.filter(|goal| goal.row == row) {
                self.arrivals.extend(self.snake.arrival(sweep, *start, &[goal], row));
            }
        }
    }
}

impl Sink for Stream<'_> {
    fn row(&mut self, cols: usize, blocked: &[u64], marks: &[(usize, Annotation)]) -> Result<()> {
        let index = self.size.rows;
        self.size = Size { rows: index + 1, cols };
        if !marks.is_empty() {
            self.marks.extend(index, marks)?;
        }
        if self.is_small() {
            self.held[index] = small::free_cells(blocked, cols);
            return Ok(());
        }
        let kept = 8 * self.kept.len() * blocked.len() + size_of_val(&*self.arrivals);
        self.memory.resize(Sweep::bytes(index + 1, cols) + kept as u64)?;
        let was_small = index.max(cols) <= small::SIDE;
        if index == 0 || was_small || !marks.is_empty() {
            self.guess_ends();
        }
        if was_small {
            for index in 0..index {
                let blocked = !self.held[index];
                self.push(index, &[blocked as u64, (blocked >> 64) as u64]);
            }
        }
        self.push(index, blocked);
        Ok(())
    }
}

/// A [`Sink`] that looks only for a route without a turn from the top-left corner. It refuses the
/// first row that shows that there is none.
pub struct FlatStream<'a> {
    stream: &'a Stream<'a>,
    size: Size,
    flat: Option<Flat>,
}

impl FlatStream<'_> {
    /// The least cost, if such a route is the answer to the query.
    pub fn finish(self) -> Option<Cost> {
        let (Stream { snake, query, .. }, flat) = (self.stream, self.flat?);
        let ends = self.stream.setting(self.size).resolve(query).ok()?;
        let &[goal] = &ends.goals[..] else { return None };
        let is_flat = [ends.start, goal].iter().all(|end| snake.pose(end.pose) == HORIZONTAL);
        let is_asked =
            ends.start.cell() == Cell::new(0, 0) && goal.row as usize + 1 == self.size.rows;
        (is_flat && is_asked && self.size.contains(goal.cell()) && flat.reaches(goal.col as usize))
            .then(|| snake.price(ends.start, goal, 0))
    }
}

impl Sink for FlatStream<'_> {
    fn row(&mut self, cols: usize, blocked: &[u64], marks: &[(usize, Annotation)]) -> Result<()> {
        self.size = Size { rows: self.size.rows + 1, cols };
        let flat = self.flat.get_or_insert_with(|| Flat::new(Level::new(), cols, 0, cols - 1));
        let is_alive = marks.is_empty() && flat.push(blocked);
        if is_alive { Ok(()) } else { Err(Error::query("every route has a turn")) }
    }
}
