//! From flags and a file to the library's values.

use std::fs::File;
use std::io::{IsTerminal, Read, stdin};
use std::path::Path;

use pivotpath::read::{self, Options, Reader};
use pivotpath::{Cart, Control, Frame, Goal, Location, Map, Piece, Puzzle, Query, Rules};

use crate::console::Console;
use crate::failure::{Failure, Result, as_flag, file_name};
use crate::flags::{PieceFlags, PuzzleFlags};

impl PieceFlags {
    /// The rules, where there is no map to give a cart its scale.
    pub(crate) fn rules(&self) -> Result<Rules> {
        let frame =
            self.resolution.map(|metres| Frame::new(metres, Location::default())).transpose()?;
        self.rules_in(frame.as_ref())
    }

    fn rules_in(&self, frame: Option<&Frame>) -> Result<Rules> {
        if let Some(cart) = self.cart {
            let frame = frame.ok_or_else(|| {
                Failure::Plain(
                    "a cart needs the size of a cell: give a ROS map's .yaml file, or --resolution"
                        .into(),
                )
            })?;
            let cart = self.headings.into_iter().fold(cart, Cart::headings);
            let cart = self.margin.into_iter().fold(cart, Cart::margin);
            let cart = self.drive.into_iter().fold(cart, Cart::drive);
            return Ok(self.turn_cost.into_iter().fold(cart, Cart::turn_cost).rules(frame)?);
        }
        if let Some(piece) = self.piece.clone() {
            let piece =
                self.pivot.into_iter().fold(piece, |piece, (row, col)| piece.pivot(row, col));
            let piece = self.turn.into_iter().fold(piece, Piece::turn);
            let piece = self.drive.into_iter().fold(piece, Piece::drive);
            return Ok(self.turn_cost.into_iter().fold(piece, Piece::turn_cost).rules()?);
        }
        let Some(path) = &self.rules else { return Ok(Rules::snake()) };
        let name = path.to_string_lossy();
        if Rules::preset_toml(&name).is_ok() || !(path.exists() || name.contains(['.', '/', '\\']))
        {
            return Ok(Rules::preset(&name)?);
        }
        read::rules(File::open(path).map_err(Failure::in_file(path))?)
            .map_err(Failure::in_file(path))
    }

    pub(crate) fn query(&self) -> Query {
        let covers = self.cover.iter().map(|cell| Goal::cover(cell.row, cell.col));
        let query = self.start.iter().chain(&self.from).cloned().fold(Query::new(), Query::start);
        self.goal.iter().chain(&self.to).cloned().chain(covers).fold(query, Query::goal)
    }

    pub(crate) fn control(&self, console: &Console) -> Control {
        self.max_memory.into_iter().fold(console.control(), Control::max_memory)
    }
}

/// The puzzle flags, checked, and ready for any number of files.
pub(crate) struct Setup<'a> {
    flags: &'a PieceFlags,
    console: &'a Console,
    options: Options,
    /// `None` for a cart, whose rules depend on the map.
    pub(crate) rules: Option<Rules>,
    pub(crate) query: Query,
    pub(crate) control: Control,
}

impl<'a> Setup<'a> {
    pub(crate) fn new(flags: &'a PuzzleFlags, console: &'a Console) -> Result<Self> {
        let piece = &flags.piece;
        let rules = piece.cart.is_none().then(|| piece.rules()).transpose()?;
        let control = piece.control(console);
        let options = Options::new()
            .with_control(&control)
            .invert(flags.invert)
            .unknown_free(flags.unknown == "free");
        let options = rules.iter().fold(options, Options::rules);
        let options = flags.legend.iter().cloned().fold(options, Options::legend);
        let options = flags.from_format.into_iter().fold(options, Options::format);
        let options = flags.threshold.into_iter().fold(options, Options::threshold);
        let options = piece.resolution.into_iter().fold(options, Options::resolution);
        Ok(Self { flags: piece, console, options, rules, query: piece.query(), control })
    }

    /// Opens a file, or standard input for `-`.
    pub(crate) fn reader(&self, path: &Path) -> pivotpath::Result<Reader<'static>> {
        if path != "-" {
            return Reader::open(path, &self.options);
        }
        if stdin().is_terminal() {
            self.console.note("reading a grid from the terminal: paste it, then press Ctrl-D");
        }
        Ok(Reader::new(stdin(), &self.options))
    }

    /// Passes on what the reader has to say.
    pub(crate) fn show_notes(&self, reader: &mut Reader<'_>, path: &Path) {
        for note in reader.take_worded_notes(as_flag) {
            self.console.note(format_args!("{}: {note}", file_name(path)));
        }
    }

    /// The one map in a file, and the reader that is done with it.
    pub(crate) fn only_map(&self, path: &Path) -> Result<(Map, Reader<'static>)> {
        let mut reader = self.reader(path).map_err(Failure::in_file(path))?;
        let map = reader.only_map().map_err(Failure::in_file(path))?;
        self.show_notes(&mut reader, path);
        Ok((map, reader))
    }

    /// The one puzzle in a file.
    pub(crate) fn only_puzzle(&self, path: &Path) -> Result<Puzzle> {
        self.puzzle(self.only_map(path)?.0, path)
    }

    pub(crate) fn rules_for(&self, map: &Map) -> Result<Rules> {
        self.rules.clone().map_or_else(|| self.flags.rules_in(map.frame()), Ok)
    }

    pub(crate) fn puzzle(&self, map: Map, path: &Path) -> Result<Puzzle> {
        let rules = self.rules_for(&map)?;
        let puzzle = Puzzle::new(map, &rules, &self.query).map_err(Failure::in_file(path))?;
        puzzle.worded_notes(as_flag).iter().for_each(|note| self.console.note(note));
        if self.flags.cart.is_some() {
            self.hint_at_metres(&puzzle);
        }
        Ok(puzzle.with_control(&self.control))
    }

    /// A cart seldom fits in a corner, or on a cell whose numbers were meant as metres.
    fn hint_at_metres(&self, puzzle: &Puzzle) {
        if self.flags.from.is_none() && !puzzle.fits(puzzle.start()) {
            self.console.note("the start is in cells; give it in metres with --from X,Y,DEGREES");
        }
        if self.flags.to.is_empty() && !puzzle.goals().iter().any(|&goal| puzzle.fits(goal)) {
            self.console.note("the goal is in cells; give it in metres with --to X,Y");
        }
    }
}

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == "-" {
        return Ok(Box::new(stdin()));
    }
    Ok(Box::new(File::open(path).map_err(Failure::in_file(path))?))
}
