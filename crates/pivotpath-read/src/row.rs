//! A row as it is put together, and the checks on its way to the sink.

use crate::scan::{Alphabet, Meaning, counted};
use pivotpath_core::model::grid::check_size;
use pivotpath_core::model::sink::{Annotation, Sink};
use pivotpath_core::support::bits::past_the_end;
use pivotpath_core::support::memory::Reservation;
use pivotpath_core::{Error, Result, limits};

/// Packed cells and their marks. One is reused for the whole input.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub(super) words: Vec<u64>,
    pub(super) marks: Vec<(usize, Annotation)>,
    cols: usize,
}

impl Row {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.marks.clear();
        self.cols = 0;
    }

    pub(super) fn cols(&self) -> usize {
        self.cols
    }

    /// Adds a cell. Past the limit of a side, cells are only counted.
    #[inline]
    pub(super) fn push(&mut self, meaning: Meaning, alphabet: &Alphabet) {
        let col = self.cols;
        self.cols += 1;
        if col >= limits::GRID_SIDE {
            return;
        }
        if col.is_multiple_of(64) {
            self.words.push(0);
        }
        self.words[col / 64] |= u64::from(meaning == Meaning::Blocked) << (col % 64);
        match meaning {
            Meaning::Free | Meaning::Blocked => {}
            Meaning::Start => self.marks.push((col, Annotation::Start)),
            Meaning::Goal => self.marks.push((col, Annotation::Goal)),
            Meaning::Weighted { weight, rounded } => {
                self.marks.push((col, Annotation::Weight { weight, rounded }));
            }
            Meaning::Avoid(index) => {
                let poses = alphabet.avoiders[index as usize].iter();
                self.marks.extend(poses.map(|pose| (col, Annotation::Avoid(pose.clone()))));
            }
        }
    }

    /// Ends a row whose words were written directly, after `cols` cells.
    #[inline]
    pub(super) fn cut(&mut self, cols: usize) {
        self.cols = cols;
        self.words.resize(cols.div_ceil(64), 0);
        if let Some(last) = self.words.last_mut() {
            *last &= !past_the_end(cols);
        }
    }

    /// Replaces each 0 with whether `zero` is blocked, and each 1 with whether `one` is.
    pub(super) fn recode(&mut self, zero: bool, one: bool) {
        if zero || !one {
            let [zero, one] = [zero, one].map(|blocked| if blocked { u64::MAX } else { 0 });
            for word in &mut self.words {
                *word = *word & one | !*word & zero;
            }
            self.cut(self.cols);
        }
    }
}

/// Hands the rows of one grid to a sink, and sees that they make a rectangle within the limits.
pub(super) struct Output<'s> {
    sink: &'s mut dyn Sink,
    rows: usize,
    cols: usize,
    /// The row after the last gap.
    block_start: usize,
    square_blocks: usize,
    /// Where short rows are padded, the rows so far, since a later one may be the widest.
    held: Option<(Vec<Row>, Reservation)>,
}

impl<'s> Output<'s> {
    /// Given memory for `padding`, it fills short rows up with blocked cells. All rows then reach the
    /// sink with [`Self::finish`].
    pub(super) fn new(sink: &'s mut dyn Sink, padding: Option<Reservation>) -> Self {
        let held = padding.map(|memory| (Vec::new(), memory));
        Self { sink, rows: 0, cols: 0, block_start: 0, square_blocks: 0, held }
    }

    pub(super) fn finish(self) -> Result<()> {
        for mut row in self.held.into_iter().flat_map(|(rows, _)| rows) {
            // With the cells inverted, those that are added come out blocked.
            row.recode(true, false);
            row.cut(self.cols);
            row.recode(true, false);
            self.sink.row(row.cols, &row.words, &row.marks)?;
        }
        Ok(())
    }

    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    /// The width of the rows so far, or 0.
    pub(super) fn cols(&self) -> usize {
        self.cols
    }

    /// Refuses a row that does not belong under those so far.
    #[inline]
    pub(super) fn check(&self, row: &Row) -> Result<()> {
        if row.cols == self.cols && (1..limits::GRID_SIDE).contains(&self.rows) {
            return Ok(());
        }
        check_size(self.rows + 1, row.cols.max(self.cols))?;
        if self.rows == 0 || self.held.is_some() { Ok(()) } else { Err(self.ragged(row.cols)) }
    }

    /// Sends a row that has passed [`Self::check`], or whose size a checked header gave.
    #[inline]
    pub(super) fn send(&mut self, row: &Row) -> Result<()> {
        (self.rows, self.cols) = (self.rows + 1, row.cols.max(self.cols));
        let Some((rows, memory)) = &mut self.held else {
            return self.sink.row(row.cols, &row.words, &row.marks);
        };
        memory.grow((size_of_val(&*row.words) + size_of_val(&*row.marks)) as u64)?;
        memory.make_room(rows, 1)?;
        rows.push(row.clone());
        Ok(())
    }

    /// Hears of a blank line, or of the end of rows that nothing encloses. Two square blocks are
    /// more likely two grids than one.
    pub(super) fn gap(&mut self) -> Result<()> {
        self.square_blocks += usize::from(self.rows - self.block_start == self.cols.max(1));
        self.block_start = self.rows;
        if self.square_blocks < 2 {
            return Ok(());
        }
        Err(Error::input(format_args!(
            "blank lines or comments cut the rows into blocks of {0}x{0}, which may be several grids",
            self.cols
        ))
        .with_help(SEVERAL))
    }

    #[cold]
    fn ragged(&self, cols: usize) -> Error {
        let above = if self.rows == 1 { "row above it has" } else { "rows above it have" };
        let (row, cells) = (self.rows, counted(cols, "cell"));
        Error::input(format_args!("row {row} has {cells}, but the {above} {}", self.cols))
            .with_help(if self.block_start == self.rows {
                SEVERAL
            } else {
                "give every row the same number of cells"
            })
    }
}

pub(super) const SEVERAL: &str = "for several grids, put a size line (ROWS COLS) before each; \
    for one, remove the blank lines and text between its rows";
