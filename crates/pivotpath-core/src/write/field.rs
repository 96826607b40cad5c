//! Cost fields as files.

use std::fmt::Write;

use super::csv::field;
use crate::model::{Location, Placement};
use crate::solve::{Costs, FlowField};
use crate::support::Result;

impl Costs {
    /// A `.npy` file of the [array](Self::to_array) of 64-bit floats, by row, column and pose.
    ///
    /// # Errors
    /// As [`to_array`](Self::to_array).
    pub fn npy(&self) -> Result<Vec<u8>> {
        let (puzzle, grid) = (self.puzzle(), self.puzzle().grid());
        let shape = (grid.rows(), grid.cols(), puzzle.rules().poses().len());
        // With the ten bytes before it, the header takes 128.
        let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape:?}, }}");
        let header = [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes()].concat();
        let mut words = self.array(header.len() / 8, f64::INFINITY.to_le_bytes())?.into_inner();
        let (head, costs) = words.split_at_mut(header.len() / 8);
        head.as_flattened_mut().copy_from_slice(&header);
        self.fill(|index, cost, _| costs[index] = cost.to_le_bytes())?;
        Ok(words.into_flattened())
    }

    /// CSV with a header, and `row,col,pose,cost` for each placement that was reached. A vehicle's
    /// has `x,y,yaw` too.
    ///
    /// # Errors
    /// If it would pass the memory limit, or is cancelled.
    pub fn csv(&self) -> Result<String> {
        self.table(None)
    }

    /// `next` names the move from a placement.
    fn table<'a>(&self, next: Option<&dyn Fn(Placement) -> &'a str>) -> Result<String> {
        let (puzzle, rows) = (self.puzzle(), self.rows());
        let mut text = String::from("row,col,pose,cost");
        text += if next.is_some() { ",move" } else { "" };
        text += if puzzle.locate(puzzle.start()).is_some() { ",x,y,yaw\n" } else { "\n" };
        let mut memory = puzzle.control().reservation("the field as text");
        for row in rows.clone() {
            for (at, cost) in self.in_row(row) {
                let pose = field(puzzle.rules().pose(at.pose).name());
                // Writing to a string cannot fail.
                let _ = write!(text, "{},{pose},{cost}", at.cell());
                if let Some(next) = next {
                    let _ = write!(text, ",{}", field(next(at)));
                }
                if let Some(Location { x, y, yaw }) = puzzle.locate(at) {
                    let _ = write!(text, ",{x},{y},{yaw}");
                }
                text.push('\n');
            }
            // The string may double before the next look.
            memory.resize(2 * text.len() as u64)?;
            puzzle.control().report(
                "writing",
                (row - rows.start) as u64,
                Some(rows.len() as u64),
            )?;
        }
        Ok(text)
    }
}

impl FlowField {
    /// As [`Costs::csv`], with the name of the next `move` after the cost. A goal has none.
    ///
    /// # Errors
    /// As [`Costs::csv`].
    pub fn csv(&self) -> Result<String> {
        self.table(Some(&|at| self.next(at).map_or("", |(step, _)| step.name())))
    }
}
