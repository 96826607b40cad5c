//! From flags and a file to the library's values.

use std::cell::Cell;
use std::fs::File;
use std::io::{IsTerminal, Read, stdin};
use std::path::Path;

use pivotpath::read::{self, Reader};
use pivotpath::setup::{Clues, Settings, is_rule_file};
use pivotpath::{Answer, Lattice, Map, Puzzle, Query, Rules};

use crate::console::Console;
use crate::failure::{Failure, Result, as_flag, file_name};
use crate::flags::{PieceFlags, PuzzleFlags};

impl PieceFlags {
    pub(crate) fn settings(&self, console: &Console) -> Result<Settings> {
        let settings = Settings {
            rules: self.rules.as_deref().map(named_rules).transpose()?,
            piece: self.piece.clone(),
            pivot: self.pivot,
            turn: self.turn,
            drive: self.drive,
            turn_cost: self.turn_cost,
            cart: self.cart,
            footprint: self.footprint.as_deref().map(str::parse).transpose()?,
            radius: self.radius,
            turn_radius: self.turn_radius,
            lattice: self.lattice.as_deref().map(lattice).transpose()?,
            reverse_cost: self.reverse_cost,
            headings: self.headings,
            margin: self.margin,
            start: self.start.clone().or(self.from.clone()),
            goals: [&self.goal[..], &self.to].concat(),
            cover: self.cover.clone(),
            resolution: self.resolution,
            max_memory: self.max_memory,
            control: console.control(),
            ..Settings::default()
        };
        Ok(settings.resolve()?)
    }
}

impl PuzzleFlags {
    fn settings(&self, console: &Console) -> Result<Settings> {
        let settings = self.piece.settings(console)?;
        let mask = |path| read::keep_out(path, &settings.control()).map_err(Failure::in_file(path));
        Ok(Settings {
            layer: self.layer.clone(),
            cell: self.cell,
            keep_out: self.keep_out.as_deref().map(mask).transpose()?,
            legend: self.legend.clone(),
            weights: Some(self.weights),
            weight: self.weight.clone(),
            invert: Some(self.invert),
            format: self.from_format,
            threshold: self.threshold,
            unknown_free: Some(self.unknown == "free"),
            ..settings
        })
    }
}

fn named_rules(name: &Path) -> Result<Rules> {
    if !is_rule_file(name) {
        return Ok(Rules::preset(&name.to_string_lossy())?);
    }
    read::rules(File::open(name).map_err(Failure::in_file(name))?).map_err(Failure::in_file(name))
}

fn lattice(path: &Path) -> Result<Lattice> {
    read::lattice(File::open(path).map_err(Failure::in_file(path))?).map_err(Failure::in_file(path))
}

/// The puzzle flags, checked, and ready for any number of files.
pub(crate) struct Setup<'a> {
    console: &'a Console,
    pub(crate) settings: Settings,
    hinted: Cell<bool>,
}

impl<'a> Setup<'a> {
    pub(crate) fn new(flags: &'a PuzzleFlags, console: &'a Console) -> Result<Self> {
        Ok(Self { console, settings: flags.settings(console)?, hinted: Cell::new(false) })
    }

    /// Opens a file, or standard input for `-`.
    pub(crate) fn reader(&self, path: &Path) -> pivotpath::Result<Reader<'static>> {
        if path != "-" {
            return Reader::open(path, &self.settings.reading());
        }
        if stdin().is_terminal() {
            self.console.note("reading a grid from the terminal: paste it, then press Ctrl-D");
        }
        Ok(Reader::new(stdin(), &self.settings.reading()))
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

    pub(crate) fn puzzle(&self, map: Map, path: &Path) -> Result<Puzzle> {
        let puzzle = self.settings.puzzle(map).map_err(Failure::in_file(path))?;
        puzzle.worded_notes(as_flag).iter().for_each(|note| self.console.note(note));
        if let Some(metres) = puzzle.rules().greatest_margin() {
            self.console
                .note(format_args!("the greatest margin that leaves a route is {metres} m"));
        }
        Ok(puzzle)
    }

    /// Names the likely cause of a -1, once in a run.
    pub(crate) fn hint<T>(&self, answer: &Answer<T>, clues: &Clues, query: &Query) {
        if let (&Answer::NoRoute(why), false) = (answer, self.hinted.get())
            && let Some(hint) = self.settings.hint(why, clues, query)
        {
            self.console.note(hint.worded(as_flag));
            self.hinted.set(true);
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
