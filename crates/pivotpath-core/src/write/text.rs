//! A puzzle as rows of text.

use std::fmt::{self, Write};

use crate::model::ends::Setting;
use crate::model::map::Marks;
use crate::model::{Cell, Puzzle, Query, Weight};

/// Rows of `.` and `#`, with the rules' letters for the start, the goal and the cells to avoid.
///
/// With weights, a free cell is its weight and a blocked one -1. A row is then a list in brackets,
/// since `2 2` could be read as a size and `12` as two cells. A lone row has two pairs of them.
///
/// Where tiles act, it is the file of [`Puzzle::to_level`].
///
/// Marks cannot say everything: an end that they would misstate is left unmarked.
///
/// ```
/// # use pivotpath_core as pivotpath;
/// use pivotpath::{Grid, Puzzle, Query, Rules};
///
/// let grid = Grid::from_rows(&[[0, 0, 1], [0, 0, 0]])?;
/// assert_eq!(Puzzle::new(grid, &Rules::snake(), &Query::new())?.to_string(), "SS#\n.GG\n");
/// # Ok::<(), pivotpath::Error>(())
/// ```
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.map.acting_tiles().is_some() {
            return self.to_level().fmt(f);
        }
        let is_plain =
            |&cell: &Cell| self.letter(cell) == '.' && self.map.weight(cell) == Weight::ONE;
        let marks = self.faithful_marks(|cells| cells.iter().all(is_plain));
        let letters = self.rules.letters();
        let (open, close) = if self.grid().rows() == 1 { ("[[", "]]") } else { ("[", "]") };
        for row in 0..self.grid().rows() as i32 {
            for cell in (0..self.grid().cols() as i32).map(|col| Cell::new(row, col)) {
                if self.map.has_weights() {
                    f.write_str(if cell.col == 0 { open } else { ", " })?;
                }
                let letter = if marks.start.binary_search(&cell).is_ok() {
                    letters.start.unwrap_or('S')
                } else if marks.goal.binary_search(&cell).is_ok() {
                    letters.goal.unwrap_or('G')
                } else {
                    self.letter(cell)
                };
                if letter == '.' && self.map.has_weights() {
                    write!(f, "{}", self.map.weight(cell))?;
                } else if letter == '#' && self.map.has_weights() {
                    f.write_str("-1")?;
                } else {
                    f.write_char(letter)?;
                }
            }
            writeln!(f, "{}", if self.map.has_weights() { close } else { "" })?;
        }
        Ok(())
    }
}

impl Puzzle {
    /// What a cell is written as, marks aside.
    fn letter(&self, cell: Cell) -> char {
        if self.grid().is_blocked(cell) {
            return '#';
        }
        let mut avoiders = self.rules.letters().avoid.iter();
        let avoider =
            avoiders.find(|&&(pose, _)| self.map.avoids(self.rules.pose(pose).name(), cell));
        avoider.map_or('.', |&(_, letter)| letter)
    }

    /// The marks that read back as this start and these goals. `may_mark` says whether the marks of
    /// one end would hide nothing.
    pub(super) fn faithful_marks(&self, may_mark: impl Fn(&[Cell]) -> bool) -> Marks {
        let resolve = |marks: &Marks| {
            let plain = may_mark(&marks.start) && may_mark(&marks.goal);
            let setting = Setting {
                rules: &self.rules,
                size: self.grid().size(),
                marks,
                world: None,
                control: &self.control,
            };
            setting.resolve(&Query::new()).ok().filter(|_| plain)
        };
        let mut marks = Marks { start: self.rules.cells(self.start()).collect(), goal: Vec::new() };
        if resolve(&marks).is_none_or(|ends| ends.start != self.start())
            || !self.ends.others.is_empty()
        {
            marks.start.clear();
        }
        marks.goal = match &self.ends.covered[..] {
            [] => self.rules.cells(self.goals()[0]).collect(),
            covered => covered.to_vec(),
        };
        let overlap = marks.goal.iter().any(|cell| marks.start.binary_search(cell).is_ok());
        if overlap || resolve(&marks).is_none_or(|ends| ends.goals != self.ends.goals) {
            marks.goal.clear();
        }
        marks
    }
}
