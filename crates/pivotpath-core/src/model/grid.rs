//! Free and blocked cells, one bit each.

use std::fmt;
use std::sync::Arc;

use crate::model::pack::{CellValue, pack};
use crate::support::bits::{bit, past_the_end};
use crate::support::{Control, Error, Result, limits};

/// A row and a column, from 0 at the top left. It may lie outside the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields, expecting = "{ row, col }"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Cell {
    /// Counted downwards.
    pub row: i32,
    /// Counted to the right.
    pub col: i32,
}

impl Cell {
    /// The cell at `row`, `col`.
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// So many rows down, and columns to the right.
    #[must_use]
    pub const fn offset(self, rows: i32, cols: i32) -> Self {
        Self::new(self.row.saturating_add(rows), self.col.saturating_add(cols))
    }
}

impl From<(i32, i32)> for Cell {
    fn from((row, col): (i32, i32)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// A rectangle of free and blocked cells. Everything outside it is blocked.
///
/// Clones share their cells until one is changed.
///
/// ```
/// # use pivotpath_core as pivotpath;
/// let mut grid = pivotpath::Grid::from_rows(&[[0, 0, 1], [0, 0, 0]])?;
/// grid.set((1, 0), true)?;
/// assert_eq!(grid.to_string(), "..#\n#..\n");
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    cols: usize,
    /// Each row is whole words. Bit `col % 64` is 1 if blocked, and bits past the last column are 0.
    words: Arc<Vec<u64>>,
}

impl Grid {
    /// A grid with every cell free.
    ///
    /// # Errors
    /// If it would be empty, or past the limit of a side or the default limit of memory.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        check_size(rows, cols)?;
        let words = Control::new().table("the grid", 0, rows.saturating_mul(cols.div_ceil(64)))?;
        Ok(Self::from_words(cols, words.into_inner()))
    }

    /// A grid from rows of 0 (free) and 1 (blocked).
    ///
    /// # Errors
    /// If the rows are empty, ragged or past a limit, or hold another value.
    pub fn from_rows<T: CellValue>(rows: &[impl AsRef<[T]>]) -> Result<Self> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        let mut grid = Self::new(rows.len(), cols)?;
        let packed = Arc::make_mut(&mut grid.words).chunks_exact_mut(cols.div_ceil(64));
        for (index, (row, words)) in rows.iter().zip(packed).enumerate() {
            pack_row(index, cols, row.as_ref(), words)?;
        }
        Ok(grid)
    }

    /// A grid from rows that are packed already.
    pub fn from_words(cols: usize, words: Vec<u64>) -> Self {
        Self { rows: words.len() / cols.div_ceil(64), cols, words: Arc::new(words) }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether the cell is inside the grid.
    #[inline]
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.size().contains(cell.into())
    }

    /// Whether the cell is blocked or outside.
    #[inline]
    pub fn is_blocked(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        !self.contains(cell) || bit(self.row(cell.row as usize), cell.col as usize)
    }

    /// Blocks or frees a cell.
    ///
    /// # Errors
    /// If it is outside the grid.
    pub fn set(&mut self, cell: impl Into<Cell>, blocked: bool) -> Result<()> {
        let cell = cell.into();
        self.size().check("the cell", cell)?;
        let (row, col) = (cell.row as usize, cell.col as usize);
        let word = &mut Arc::make_mut(&mut self.words)[row * self.cols.div_ceil(64) + col / 64];
        *word = *word & !(1 << (col % 64)) | u64::from(blocked) << (col % 64);
        Ok(())
    }

    /// Blocks those of some obstacles that are not spared.
    pub(crate) fn block(&mut self, cells: &[Cell], spared: impl Fn(Cell) -> bool) -> Result<()> {
        if cells.is_empty() {
            return Ok(());
        }
        let (size, stride) = (self.size(), self.cols.div_ceil(64));
        let words = Arc::make_mut(&mut self.words);
        for &cell in cells {
            if !size.contains(cell) {
                return size.check("the obstacle", cell);
            }
            let (row, col) = (cell.row as usize, cell.col as usize);
            words[row * stride + col / 64] |= u64::from(!spared(cell)) << (col % 64);
        }
        Ok(())
    }

    /// Replaces a row by `cells` of 0 (free) and 1 (blocked).
    ///
    /// # Errors
    /// If the row is outside the grid, or `cells` has another length or holds another value. In the
    /// last case the row may have changed.
    pub fn set_row<T: CellValue>(&mut self, row: usize, cells: &[T]) -> Result<()> {
        let (cols, stride) = (self.cols, self.cols.div_ceil(64));
        if row >= self.rows {
            return Err(Error::query(format_args!(
                "row {row} is outside the grid, which has {} rows",
                self.rows
            )));
        }
        pack_row(row, cols, cells, &mut Arc::make_mut(&mut self.words)[row * stride..][..stride])
    }

    /// The numbers of rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        Size { rows: self.rows, cols: self.cols }
    }

    /// A row in whole words. Bit `col % 64` is 1 if blocked, and bits past the last column are 0.
    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        let stride = self.cols.div_ceil(64);
        &self.words[row * stride..][..stride]
    }

    /// The 64 cells from `col` on, with those outside the grid blocked.
    #[inline]
    pub(crate) fn window(&self, row: i32, col: i32) -> u64 {
        if row as usize >= self.rows {
            return !0;
        }
        let words = self.row(row as usize);
        let word = |index: i32| match words.get(index as usize) {
            Some(word) if index as usize + 1 == words.len() => word | past_the_end(self.cols),
            Some(&word) => word,
            None => !0,
        };
        let pair = u128::from(word((col >> 6) + 1)) << 64 | u128::from(word(col >> 6));
        (pair >> (col & 63)) as u64
    }

    /// Whether one is a clone of the other, and neither has been changed since.
    pub(crate) fn shares_cells(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.words, &other.words)
    }

    /// The number of blocked cells.
    pub fn count_blocked(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Counts its cells against a budget.
    pub fn hold(&self, control: &Control) -> Arc<crate::support::Reservation> {
        control.hold(&*self.words, self.bytes())
    }

    /// The memory that its cells take.
    pub fn bytes(&self) -> u64 {
        self.words.len() as u64 * 8
    }
}

/// Rows of `.` and `#`, each ended by a newline.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.rows).try_for_each(|row| {
            let letter = |col| if bit(self.row(row), col) { '#' } else { '.' };
            writeln!(f, "{}", (0..self.cols).map(letter).collect::<String>())
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {}", self.size())?;
        if self.words.len() <= 1024 { write!(f, "\n{self}") } else { Ok(()) }
    }
}

/// The sides of a grid. It prints as `ROWSxCOLS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
}

impl Size {
    #[inline]
    pub(crate) fn contains(self, cell: Cell) -> bool {
        (cell.row as usize) < self.rows && (cell.col as usize) < self.cols
    }

    /// Refuses a coordinate outside the grid.
    ///
    /// # Errors
    /// If it is outside. `what` names it.
    pub fn check(self, what: &str, cell: Cell) -> Result<()> {
        if self.contains(cell) {
            return Ok(());
        }
        let Self { rows, cols } = self;
        let error = Error::query(format_args!(
            "{what} {cell} is outside the grid, which has {rows} rows and {cols} columns"
        ));
        let swapped = Cell::new(cell.col, cell.row);
        Err(if self.contains(swapped) {
            error.with_help(format_args!("the row comes first: swapped, {swapped} would fit"))
        } else {
            error.with_help(format_args!("cells run from 0,0 to {},{}", rows - 1, cols - 1))
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

fn pack_row<T: CellValue>(row: usize, cols: usize, cells: &[T], words: &mut [u64]) -> Result<()> {
    if cells.len() != cols {
        return Err(Error::input(format_args!(
            "row {row} has {} cells, but {} {cols}",
            cells.len(),
            if row == 0 { "the grid's rows have" } else { "the rows above it have" }
        )));
    }
    pack(cells, words).map_err(|col| {
        Error::input(format_args!(
            "row {row}, column {col} holds {}, but a cell is 0 (free) or 1 (blocked)",
            cells[col]
        ))
    })
}

/// Refuses a grid that is empty or has too long a side.
///
/// # Errors
/// In either case.
pub fn check_size(rows: usize, cols: usize) -> Result<()> {
    match rows.max(cols) {
        side if side > limits::GRID_SIDE => {
            Err(Error::limit(format_args!("a side of {side} cells"), limits::GRID_SIDE))
        }
        _ if rows == 0 || cols == 0 => Err(Error::input("the grid is empty")),
        _ => Ok(()),
    }
}
