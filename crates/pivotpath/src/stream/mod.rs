//! A grid's cost straight from its bytes.

mod rows;

pub(crate) use rows::Stream;

use crate::read::Reader;
use crate::solve::Engine;
use crate::{Answer, Cost, Puzzle, Query, Result, Rules};

impl Reader<'_> {
    /// The cost of the next grid, or `None` at the end of the input. Under the snake's rules the
    /// rows are solved as they are read, and the grid is never held, unless its cells may have weights or be avoided.
    ///
    /// # Errors
    /// As [`next_map`](Self::next_map), [`Puzzle::new`] and [`Puzzle::cost`].
    pub fn next_cost(&mut self, rules: &Rules, query: &Query) -> Result<Option<Answer<Cost>>> {
        let control = self.control().clone();
        let is_special =
            self.has_weights_or_avoids() || query.nearest || !query.obstacles.is_empty();
        if let Engine::Sweep(snake) = Engine::choose(rules, is_special) {
            let mut stream = Stream::new(snake, rules, query, &control);
            let found = self.next_into(&mut stream)?;
            self.clues.start_marks = stream.marks.start.len();
            self.clues.goal_marks = stream.marks.goal.len();
            return found.then(|| stream.finish()).transpose();
        }
        let cost = |map| Puzzle::new(map, rules, query)?.with_control(&control).cost();
        self.next_map()?.map(cost).transpose()
    }
}
