//! One input, from telling its format to its last grid.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::options::{Format, Options};
use crate::scan::{Input, Meaning, Output, Scan, counted};
use crate::text::{Text, strings};
use crate::{detect, image, level, movingai, numbers, tiled};
use pivotpath_core::model::sink::{Collector, Sink};
use pivotpath_core::support::remedy::{self, Remedy, Wording, message};
use pivotpath_core::{Control, Error, Frame, Grid, Level, Location, Map, Result};

/// Reads the grids of one input, one after another.
pub struct Reader<'a> {
    scan: Scan<'a>,
    parser: Parser,
    /// Whether nothing has been asked for yet.
    is_new: bool,
}

enum Parser {
    Undecided,
    Text(Text),
    /// A format that keeps nothing from one grid to the next.
    File(fn(&mut Scan, &mut Output) -> Result<()>),
    /// Floats in rows of this length.
    Numbers(usize),
    Strings(Vec<String>),
    Levels(std::vec::IntoIter<Level>),
    Finished,
}

/// The one grid in `bytes`.
///
/// # Errors
/// As [`Reader::only_map`].
pub fn map(bytes: &[u8], options: &Options) -> Result<Map> {
    Reader::new(bytes, options).only_map()
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + Send + 'a, options: &Options) -> Self {
        Self::of(Input::new(source).metered(&options.control, None), options)
    }

    /// Reads a file. Only so can a ROS map be read, since its image is found from its folder.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let mut reader = Self::of(Input::open(path.as_ref(), &options.control)?, options);
        reader.scan.files.push(path.as_ref().into());
        Ok(reader)
    }

    /// Reads a ROS map as a mask for [`Map::with_keep_out`]: only its occupied cells are blocked.
    /// Any other file is refused when it is read.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn keep_out(path: impl AsRef<Path>, control: &Control) -> Result<Self> {
        Self::open(path, &Options { only_occupied: true, ..Options::new().with_control(control) })
    }

    /// Reads whole rows of `cols` 64-bit floats, in this machine's byte order.
    pub fn of_numbers(floats: impl Read + Send + 'a, cols: usize, options: &Options) -> Self {
        Self { parser: Parser::Numbers(cols), ..Self::new(floats, options) }
    }

    /// Reads a grid, or with [tiles](Options::tile) a level, from its rows. The cells of each are
    /// run together, or divided as in a line of a file. An error names the row and the column.
    ///
    /// ```
    /// # mod pivotpath { pub use pivotpath_core::*; pub use pivotpath_read as read; }
    /// use pivotpath::read::{Options, Reader};
    ///
    /// let map = Reader::of_rows(["S.#", "0 1 0"], &Options::new()).only_map()?;
    /// assert_eq!(map.grid().to_string(), "..#\n.#.\n");
    /// # Ok::<(), pivotpath::Error>(())
    /// ```
    pub fn of_rows(rows: impl IntoIterator<Item = impl Into<String>>, options: &Options) -> Self {
        let parser = Parser::Strings(rows.into_iter().map(Into::into).collect());
        Self { parser, ..Self::new(std::io::empty(), options) }
    }

    fn of(input: Input<'a>, options: &Options) -> Self {
        Self { scan: Scan::new(input, options), parser: Parser::Undecided, is_new: true }
    }

    /// The next grid, or `None` after the last one and after an error.
    ///
    /// # Errors
    /// If the input holds no grid at all, is broken, ambiguous or past a limit, or cannot be read.
    pub fn next_map(&mut self) -> Result<Option<Map>> {
        let map = if self.holds_levels()?
            && let Parser::Levels(levels) = &mut self.parser
        {
            let map = levels.next().map(|level| level::map(level, &self.scan.options));
            self.settle(map.transpose())?
        } else {
            self.collect()?
        };
        Ok(map.map(|map| self.scan.frame.into_iter().fold(map, Map::with_frame)))
    }

    /// The input's one grid.
    ///
    /// # Errors
    /// As [`next_map`](Self::next_map), and if there are several.
    pub fn only_map(&mut self) -> Result<Map> {
        const SEVERAL: &str = "the input holds several grids, but only one is wanted here";
        let map = self.next_map()?.ok_or_else(|| Error::input("no grid is left to read"))?;
        match self.next_map()? {
            Some(_) => Err(Error::input(SEVERAL).with_help("give one of them alone")),
            None => Ok(map),
        }
    }

    /// What was passed over or assumed since this was last called. The notes are safe to print,
    /// and few however long the input is.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.take_worded_notes(Remedy::neutral)
    }

    /// As [`Self::take_notes`], in a front end's words.
    pub fn take_worded_notes(&mut self, wording: Wording) -> Vec<String> {
        remedy::worded(&self.scan.notes.take(), wording)
    }

    /// The unknown cells of the ROS map whose rows [`Self::next_into`] has just sent.
    pub fn take_unknown(&mut self) -> Option<Grid> {
        self.scan.unknown.take()
    }

    /// The files read so far: the one that was opened, and those that it named.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.scan.files.iter().map(PathBuf::as_path)
    }

    /// Sends the rows of the next grid to `sink`, and says whether there was one.
    ///
    /// # Errors
    /// As [`Self::next_map`], or the error of the sink.
    pub fn next_into(&mut self, sink: &mut dyn Sink) -> Result<bool> {
        self.holds_levels()?;
        let pads = self.scan.alphabet.letter(' ') == Some(Meaning::Blocked);
        let mut out = Output::new(sink, pads.then(|| self.control().reservation("the grid")));
        let found = self.parse(&mut out).and_then(|found| out.finish().map(|()| found));
        self.settle(found)
    }

    /// Whether the input is levels, which only [`Self::next_map`] can give.
    ///
    /// # Errors
    /// As [`Self::next_map`], as far as that shows at the head of the input.
    pub fn holds_levels(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.is_new) {
            let parser = self.choose();
            self.parser = self.settle(parser)?;
        }
        Ok(matches!(self.parser, Parser::Levels(_)))
    }

    /// A second reader, if nothing has been read yet of a file that is far quicker to read than to
    /// solve: a raw PBM.
    pub fn second_pass(&mut self) -> Option<Self> {
        let Scan { files, input, options, .. } = &mut self.scan;
        let path = files.first().filter(|_| input.offset() == 0 && input.window(2) == b"P4");
        Self::open(path.filter(|path| path.is_file())?, options).ok()
    }

    /// Whether a grid may have more than free and blocked cells, and marks.
    pub fn has_weights_or_avoids(&self) -> bool {
        self.scan.alphabet.has_weights_or_avoids()
    }

    /// The control of its options.
    pub fn control(&self) -> &Control {
        &self.scan.options.control
    }

    /// Ends the reading at an error. To the parsers a failed read looks like the end, so it
    /// overrides what they made of that.
    fn settle<T>(&mut self, result: Result<T>) -> Result<T> {
        self.scan.input.check().and(result).inspect_err(|_| self.parser = Parser::Finished)
    }

    fn choose(&mut self) -> Result<Parser> {
        let (options, scan) = (self.scan.options.clone(), &mut self.scan);
        options.check()?;
        let frame = options.resolution.map(|metres| Frame::new(metres, Location::default()));
        scan.frame = frame.transpose()?;
        let has_tiles = !options.tiles.is_empty();
        let format = match std::mem::replace(&mut self.parser, Parser::Finished) {
            Parser::Undecided => detect::format(&mut scan.input, options.format)?,
            Parser::Strings(rows) if has_tiles => {
                return Ok(Parser::Levels(vec![Level::from_rows(&rows)?].into_iter()));
            }
            _ if has_tiles => return Err(level::needs_letters()),
            given => return Ok(given),
        };
        if options.only_occupied && format != Some(Format::Ros) {
            let error = Error::input("a keep-out mask must be a ROS map");
            return Err(error.with_help("give its YAML file"));
        }
        let is_text = matches!(format, None | Some(Format::Literal | Format::Rows));
        Ok(match format {
            _ if format == Some(Format::Level) || is_text && has_tiles => {
                Parser::Levels(level::read(scan)?.into_iter())
            }
            _ if has_tiles => return Err(level::needs_letters()),
            Some(Format::Image | Format::Ros) if options.has_weights() => {
                let cause = "weights are read from text, arrays and tiles, and not from images";
                return Err(Error::input(cause));
            }
            Some(Format::Image) => Parser::File(image::read),
            Some(Format::MovingAi) => Parser::File(movingai::read),
            Some(Format::Tiled) => Parser::File(tiled::read),
            #[cfg(feature = "images")]
            Some(Format::Npy) => Parser::File(crate::npy::read),
            #[cfg(feature = "images")]
            Some(Format::Ros) => Parser::File(crate::ros::read),
            _ if is_text => Parser::Text(Text::new(scan)),
            _ if format == Some(Format::Ros) => {
                return Err(detect::unsupported("a ROS map", "ros"));
            }
            _ => return Err(detect::unsupported("a .npy array", "npy")),
        })
    }

    fn parse(&mut self, out: &mut Output) -> Result<bool> {
        let scan = &mut self.scan;
        match &mut self.parser {
            Parser::Text(text) => return text.read(scan, out),
            Parser::File(read) if scan.input.peek().is_some() => {
                return read(scan, out).map(|()| true);
            }
            Parser::Numbers(cols) => numbers::read(scan, *cols, out)?,
            Parser::Strings(rows) => strings::read(rows, scan, out)?,
            Parser::Levels(_) => return Err(Error::input("a level cannot be read row by row")),
            _ => return Ok(false),
        }
        self.parser = Parser::Finished;
        Ok(true)
    }

    fn collect(&mut self) -> Result<Option<Map>> {
        let mut collector = Collector::new(self.control());
        let found = self.next_into(&mut collector)?;
        let Scan { notes, alphabet, options, unknown, .. } = &mut self.scan;
        if collector.rounded() > 0 {
            let cells = counted(collector.rounded(), "cell");
            notes.add(format_args!("the weight of {cells} is rounded to three places"));
        }
        if collector.zeros() > 0 && options.weights && !alphabet.named_numbers().any(|n| n == 0.0) {
            let cells = counted(collector.zeros(), "cell");
            notes.add(message![
                format!("0 is a weight here, so the {cells} with it can be crossed at no cost"),
                "; if 0 is a wall, give ",
                alphabet.remedy("blocked=0")
            ]);
        }
        Ok(found.then(|| collector.finish().with_unknown(unknown.take())))
    }
}

#[allow(unexpected_cfgs, reason = "`fuzz/run` sets `fuzzing`")]
impl Reader<'_> {
    /// Leaves every row to the general path, so that the fast one can be compared with it.
    #[cfg(any(test, fuzzing))]
    #[must_use]
    pub fn without_fast_path(mut self) -> Self {
        self.scan.vectors = false;
        self
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("path", &self.scan.path()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unread_pbm_file_has_a_second_pass() {
        let folder = tempfile::tempdir().unwrap();
        for (bytes, has_one) in [(&b"P4 8 1\n\0"[..], true), (b"0 0 0", false)] {
            let path = folder.path().join("grid");
            std::fs::write(&path, bytes).unwrap();
            let mut reader = Reader::open(&path, &Options::new()).unwrap();
            assert!(!reader.holds_levels().unwrap());
            assert_eq!(reader.second_pass().is_some(), has_one);
            reader.next_map().unwrap();
            assert!(reader.second_pass().is_none());
            assert!(Reader::new(bytes, &Options::new()).second_pass().is_none());
        }
    }
}
