//! What every format works with: the input, the row that it is turned into, and where that goes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use crate::alphabet::Alphabet;
pub(crate) use crate::encoding::{PAGE_SPACES, decode, first_char, is_blank, is_break, not_text};
pub(crate) use crate::input::{Input, Spacing, begins_with_break};
pub(crate) use crate::legend::{Meaning, number};
pub(crate) use crate::notes::{Notes, counted, shorten};
use crate::options::Options;
pub(crate) use crate::row::{Output, Row, SEVERAL};
use pivotpath_core::{Frame, Grid};

pub(crate) struct Scan<'a> {
    pub(crate) input: Input<'a>,
    pub(crate) options: Arc<Options>,
    pub(crate) alphabet: Alphabet,
    /// The row that is being read.
    pub(crate) row: Row,
    pub(crate) notes: Notes,
    /// The file that was opened, if it is one, and then those that it named.
    pub(crate) files: Vec<PathBuf>,
    pub(crate) frame: Option<Frame>,
    /// The cells of a ROS map that are blocked for being unknown.
    pub(crate) unknown: Option<Grid>,
    /// Whether the fast path is used.
    pub(crate) vectors: bool,
    /// Whether the lines of code that are commented out are read too.
    pub(crate) reads_comments: bool,
}

impl<'a> Scan<'a> {
    pub(crate) fn new(input: Input<'a>, options: &Options) -> Self {
        Self {
            input,
            options: Arc::new(options.clone()),
            alphabet: Alphabet::new(options),
            row: Row::default(),
            notes: Notes::default(),
            files: Vec::new(),
            frame: None,
            unknown: None,
            vectors: true,
            reads_comments: false,
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.files.first().map(PathBuf::as_path)
    }

    /// Does `work` with `part` in the place of the input.
    pub(crate) fn within<T>(&mut self, part: Input<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = std::mem::replace(&mut self.input, part);
        let result = work(self);
        self.input = whole;
        result
    }

    /// Does `work`, and comes back to where it began.
    pub(crate) fn ahead<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.input.checkpoint();
        let result = work(self);
        self.input.rewind(start);
        result
    }
}
