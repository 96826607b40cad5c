//! One input, from telling its format to its last grid.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::alphabet::Alphabet;
use crate::input::Input;
use crate::legend::Meaning;
use crate::level::Levels;
use crate::meter::Meter;
use crate::notes::{counted, unsupported};
use crate::options::{Format, Options};
use crate::row::Output;
use crate::scan::Scan;
use crate::text::{TextReader, strings};
use crate::{detect, image, movingai, numbers, tiled};
#[cfg(feature = "images")]
use crate::{npy, ros};
use pivotpath_core::model::sink::{Collector, Sink};
use pivotpath_core::support::remedy::{self, Remedy, Wording, message};
use pivotpath_core::{Control, Error, Frame, Grid, Location, Map, Result};

/// Reads the grids of one input, one after another.
pub struct Reader<'a> {
    scan: Scan<'a>,
    options: Options,
    path: Option<PathBuf>,
    /// The image that a ROS map named, or the rule files that levels did.
    named: Vec<PathBuf>,
    /// Whether no grid has been asked for yet.
    is_new: bool,
    parser: Parser,
    frame: Option<Frame>,
    /// The unknown cells of a ROS map.
    unknown: Option<Grid>,
}

enum Parser {
    Undecided,
    Text(TextReader),
    /// A format that keeps nothing from one grid to the next.
    File(Format),
    /// Floats in rows of this length.
    Numbers(usize),
    Strings(Vec<String>),
    Levels(Levels),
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
        Self::with_input(Input::new(Meter::new(source, &options.control, None)), None, options)
    }

    /// Reads a file. Only so can a ROS map be read, since its image is found from its folder.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let path = path.as_ref();
        let input = Input::new(Meter::open(path, &options.control)?);
        Ok(Self::with_input(input, Some(path.into()), options))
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
        Self { parser: Parser::Numbers(cols), is_new: false, ..Self::new(floats, options) }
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

    fn with_input(input: Input<'a>, path: Option<PathBuf>, options: &Options) -> Self {
        let scan = Scan::new(input, Alphabet::new(options));
        Self {
            scan,
            options: options.clone(),
            path,
            named: Vec::new(),
            is_new: true,
            parser: Parser::Undecided,
            frame: None,
            unknown: None,
        }
    }

    /// The next grid, or `None` after the last one and after an error.
    ///
    /// # Errors
    /// If the input holds no grid at all, is broken, ambiguous or past a limit, or cannot be read.
    pub fn next_map(&mut self) -> Result<Option<Map>> {
        if self.holds_levels()?
            && let Parser::Levels(levels) = &mut self.parser
        {
            let map = levels.next(&self.options).inspect_err(|_| self.parser = Parser::Finished)?;
            return Ok(map.map(|map| self.frame.into_iter().fold(map, Map::with_frame)));
        }
        let control = self.control().clone();
        let mut collector = Collector::new(&control);
        let found = self.next_into(&mut collector)?;
        if collector.rounded() > 0 {
            let cells = counted(collector.rounded(), "cell");
            self.scan.notes.add(format_args!("the weight of {cells} is rounded to three places"));
        }
        if collector.zeros() > 0
            && self.options.weights
            && !self.scan.alphabet.named_numbers().any(|it| it == 0.0)
        {
            let cells = counted(collector.zeros(), "cell");
            let note =
                format!("0 is a weight here, so the {cells} with it can be crossed at no cost");
            let blocked = self.scan.alphabet.remedy("blocked=0");
            self.scan.notes.add(message![note, "; if 0 is a wall, give ", blocked]);
        }
        let map = found.then(|| collector.finish().with_unknown(self.unknown.take()));
        Ok(map.map(|map| self.frame.into_iter().fold(map, Map::with_frame)))
    }

    /// The input's one grid.
    ///
    /// # Errors
    /// As [`next_map`](Self::next_map), and if there are several.
    pub fn only_map(&mut self) -> Result<Map> {
        let map = self.next_map()?.ok_or_else(|| Error::input("no grid is left to read"))?;
        match self.next_map()? {
            Some(_) => {
                Err(Error::input("the input holds several grids, but only one is wanted here")
                    .with_help("give one of them alone"))
            }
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
        self.unknown.take()
    }

    /// The files read so far: the one that was opened, and those that it named.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.path.iter().chain(&self.named).map(PathBuf::as_path)
    }

    /// Sends the rows of the next grid to `sink`, and says whether there was one.
    ///
    /// # Errors
    /// As [`Self::next_map`], or the error of the sink.
    pub fn next_into(&mut self, sink: &mut dyn Sink) -> Result<bool> {
        let (control, mut out) = (self.control().clone(), Output::new(sink));
        if self.scan.alphabet.letter(' ') == Some(Meaning::Blocked) {
            out = out.padding(&control);
        }
        let found = self.read(&mut out).and_then(|found| out.finish().map(|()| found));
        // To the parsers a failed read looks like the end, so it overrides what they made of that.
        let found = self.scan.input.check().and(found);
        if !matches!(found, Ok(true)) {
            self.parser = Parser::Finished;
        }
        found
    }

    /// Whether the input is levels, which only [`Self::next_map`] can give.
    ///
    /// # Errors
    /// As [`Self::next_map`], as far as that shows at the head of the input.
    pub fn holds_levels(&mut self) -> Result<bool> {
        let decided = match self.parser {
            Parser::Undecided => self.decide(),
            Parser::Strings(ref rows) if !self.options.tiles.is_empty() => {
                Levels::of_rows(rows, &self.options)
                    .map(|levels| self.parser = Parser::Levels(levels))
                    .and_then(|()| self.check_options())
            }
            Parser::Strings(_) => self.check_options(),
            Parser::Numbers(_) if !self.options.tiles.is_empty() => Err(Levels::need_letters()),
            _ => return Ok(matches!(self.parser, Parser::Levels(_))),
        };
        let decided = decided.map_err(|error| self.scan.input.check().err().unwrap_or(error));
        decided.inspect_err(|_| self.parser = Parser::Finished)?;
        Ok(matches!(self.parser, Parser::Levels(_)))
    }

    /// Whether a grid may have more than free and blocked cells, and marks.
    pub fn has_weights_or_avoids(&self) -> bool {
        self.scan.alphabet.has_weights_or_avoids()
    }

    /// The control of its options.
    pub fn control(&self) -> &Control {
        &self.options.control
    }

    fn read(&mut self, out: &mut Output) -> Result<bool> {
        self.holds_levels()?;
        let is_first = std::mem::take(&mut self.is_new) && !matches!(self.parser, Parser::Finished);
        let found = self.parse(out)?;
        if is_first && !(found && out.rows() > 0) {
            return Err(Error::input("the input holds no grid").with_help(detect::EXAMPLE));
        }
        Ok(found)
    }

    fn check_options(&mut self) -> Result<()> {
        let Options { threshold, resolution, .. } = self.options;
        if let Some(threshold) = threshold.filter(|it| !(0.0..=1.0).contains(it)) {
            return Err(Error::input(format_args!(
                "the threshold is {threshold}, but must be 0 (black) to 1 (white)"
            )));
        }
        self.options.check_weights()?;
        self.frame =
            resolution.map(|metres| Frame::new(metres, Location::default())).transpose()?;
        Ok(())
    }

    /// Chooses the parser.
    fn decide(&mut self) -> Result<()> {
        self.check_options()?;
        let format = detect::format(&mut self.scan.input, self.options.format)?;
        let has_tiles = !self.options.tiles.is_empty();
        self.parser = match format {
            None | Some(Format::Literal | Format::Rows | Format::Level)
                if has_tiles || format == Some(Format::Level) =>
            {
                let (input, path) = (&mut self.scan.input, self.path.as_deref());
                Parser::Levels(Levels::read(input, path, &self.options, &mut self.named)?)
            }
            _ if has_tiles => return Err(Levels::need_letters()),
            None | Some(Format::Literal | Format::Rows) => {
                self.scan.alphabet.see(self.scan.input.window(detect::HEAD));
                Parser::Text(TextReader::new(&mut self.scan, &self.options))
            }
            Some(format) => Parser::File(format),
        };
        if self.options.only_occupied && format != Some(Format::Ros) {
            let error = Error::input("a keep-out mask must be a ROS map");
            return Err(error.with_help("give its YAML file"));
        } else if matches!(format, Some(Format::Image | Format::Ros)) && self.options.has_weights()
        {
            return Err(Error::input(
                "weights are read from text, arrays and tiles, and not from images",
            ));
        }
        Ok(())
    }

    fn parse(&mut self, out: &mut Output) -> Result<bool> {
        let (scan, options) = (&mut self.scan, &self.options);
        match &mut self.parser {
            Parser::Text(text) => return text.read(scan, out),
            Parser::Undecided | Parser::Finished => return Ok(false),
            Parser::Levels(_) => return Err(Error::input("a level cannot be read row by row")),
            &mut Parser::Numbers(cols) => {
                self.parser = Parser::Finished;
                numbers::read(scan, cols, out)?;
            }
            Parser::Strings(rows) => {
                let rows = std::mem::take(rows);
                self.parser = Parser::Finished;
                strings::read(&rows, scan, &options.control, out)?;
            }
            _ if scan.input.peek().is_none() => return Ok(false),
            Parser::File(Format::MovingAi) => movingai::read(scan, options, out)?,
            Parser::File(Format::Image) => image::read(scan, self.path.as_deref(), options, out)?,
            Parser::File(Format::Tiled) => tiled::read(scan, options, out)?,
            #[cfg(feature = "images")]
            Parser::File(Format::Npy) => npy::read(scan, &options.control, out)?,
            #[cfg(feature = "images")]
            Parser::File(Format::Ros) => {
                let ros::Extras { frame, image, unknown } =
                    ros::read(scan, self.path.as_deref(), options, out)?;
                (self.frame, self.named, self.unknown) = (Some(frame), vec![image], unknown);
            }
            #[cfg(not(feature = "images"))]
            Parser::File(Format::Ros) => return Err(unsupported("a ROS map", "ros")),
            Parser::File(_) => return Err(unsupported("a .npy array", "npy")),
        }
        Ok(true)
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
        f.debug_struct("Reader").field("path", &self.path).finish_non_exhaustive()
    }
}
