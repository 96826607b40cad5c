//! From flags and files to the library's values.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{IsTerminal, Read, stdin};
use std::path::{Path, PathBuf};

use pivotpath::judge::Program;
use pivotpath::read::Reader;
use pivotpath::request::{
    MapSummary, Problem, Request, Setup, flag_name, is_rule_file, lattice_file, rule_file,
};
use pivotpath::{Answer, Map, Planner, Query};
use same_file::Handle;

use crate::console::Console;
use crate::failure::{Failure, Result, as_flag, file_name};
use crate::flags::Flags;

/// The request of a run, ready for any number of files, and the files that it has read.
pub(crate) struct Inputs<'a> {
    console: &'a Console,
    pub(crate) setup: Setup,
    files: RefCell<Vec<PathBuf>>,
    hinted: Cell<bool>,
}

impl<'a> Inputs<'a> {
    pub(crate) fn new<const READS: bool, const ROUTES: bool>(
        flags: &Flags<READS, ROUTES>,
        console: &'a Console,
    ) -> Result<Self> {
        let (mut request, mut files) = (Request::default(), Vec::new());
        for &(option, ref value) in &flags.0 {
            let path = Path::new(value);
            let mut text_of = |read: fn(&Path) -> pivotpath::Result<String>| {
                files.push(path.to_owned());
                read(path).map(Some).map_err(Failure::in_file(path))
            };
            match option {
                "rules" if is_rule_file(path) => request.rule_file = text_of(rule_file)?,
                "lattice" => request.lattice = text_of(lattice_file)?,
                "keep_out" => request.keep_out = Some(path.into()),
                _ => request
                    .set(option, &value.to_string_lossy())
                    .map_err(|error| error.prefixed(format_args!("--{}: ", flag_name(option))))?,
            }
        }
        let setup = Setup::new(request, &console.control())?;
        files.extend_from_slice(setup.files());
        Ok(Self { console, setup, files: files.into(), hinted: Cell::new(false) })
    }

    /// Opens a file, or standard input for `-`.
    pub(crate) fn reader(&self, path: &Path) -> Result<Reader<'static>> {
        if Program::is_solution(path) {
            let name = file_name(path);
            self.console.note(format_args!(
                "{name} is read as a grid; to test its solution, use `pivotpath judge`"
            ));
        }
        if path != "-" {
            return Reader::open(path, self.setup.reading()).map_err(Failure::in_file(path));
        }
        if stdin().is_terminal() {
            self.console.note("reading a grid from the terminal: paste it, then press Ctrl-D");
        }
        Ok(Reader::new(stdin(), self.setup.reading()))
    }

    /// Takes something from a reader, and passes on what the reader has to say.
    pub(crate) fn read<T>(
        &self,
        reader: &mut Reader<'static>,
        path: &Path,
        take: impl FnOnce(&mut Reader<'static>) -> pivotpath::Result<T>,
    ) -> Result<T> {
        let taken = take(reader).map_err(Failure::in_file(path))?;
        for note in reader.take_worded_notes(as_flag) {
            self.console.note(format_args!("{}: {note}", file_name(path)));
        }
        Ok(taken)
    }

    /// The one map in a file.
    pub(crate) fn only_map(&self, path: &Path) -> Result<Map> {
        let mut reader = self.reader(path)?;
        let map = self.read(&mut reader, path, Reader::only_map)?;
        self.files.borrow_mut().extend(reader.files().map(PathBuf::from));
        Ok(map)
    }

    /// Whether this is a file that the run has read, under any name, or standard input.
    pub(crate) fn includes(&self, path: &Path) -> bool {
        // Opening a named pipe would wait for its writer.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        handle(path).is_some_and(|file| {
            let files = self.files.borrow();
            files
                .iter()
                .filter_map(|it| handle(it))
                .chain(Handle::stdin().ok())
                .any(|it| it == file)
        })
    }

    /// A planner for the one map in a file.
    pub(crate) fn planner(&self, path: &Path) -> Result<Planner> {
        self.setup.planner(self.only_map(path)?).map_err(Failure::in_file(path))
    }

    /// The one problem in a file.
    pub(crate) fn only_problem(&self, path: &Path) -> Result<Problem> {
        self.problem(self.only_map(path)?, path)
    }

    pub(crate) fn problem(&self, map: Map, path: &Path) -> Result<Problem> {
        let problem = self.setup.problem(map).map_err(Failure::in_file(path))?;
        problem.worded_notes(as_flag).iter().for_each(|note| self.console.note(note));
        if let Some(margin) = problem.rules().margin_in_words() {
            self.console.note(format_args!("the {margin}"));
        }
        Ok(problem)
    }

    /// Names the likely cause of a -1, once in a run.
    pub(crate) fn hint<T>(&self, answer: &Answer<T>, summary: &MapSummary, query: &Query) {
        if let (&Answer::NoRoute(why), false) = (answer, self.hinted.get())
            && let Some(hint) = self.setup.hint(why, summary, query)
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
