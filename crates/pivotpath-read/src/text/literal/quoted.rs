//! Grids in strings. What a string holds is read as a text of its own.

use super::Literals;
use crate::scan::{Input, Output, Scan, is_blank, is_break};
use crate::text::code::changed;
use crate::text::lexer::Token;
use crate::text::line::TextLine;
use crate::text::rows::Rows;
use crate::text::syntax::Kind;
use pivotpath_core::{Error, Place, Result};

/// A string that holds a grid.
pub(super) struct Quoted {
    text: String,
    /// The place of its quote.
    place: Place,
    /// The line and column of its text, unless escapes have shifted its lines.
    origin: Option<(u64, u64)>,
    has_rows: bool,
}

impl Literals {
    /// Passes a string, with those that are joined to it, and gives it if it holds a grid.
    pub(super) fn string(&mut self, scan: &mut Scan) -> Result<Option<Quoted>> {
        const DEEPEST: usize = 3;
        let (open, line) = (scan.peek().1, scan.input.line_number());
        let (place, column) = (scan.input.place(open), scan.input.column() + open as u64);
        let mut token = scan.token();
        let is_exact = token.text.matches('\n').count() as u64 == scan.input.line_number() - line;
        let mut origin = is_exact.then_some((line, column));
        let is_quote = |token: &Token| matches!(token.kind, Kind::Quote(_));
        let is_joint = |scan: &mut Scan| match scan.token() {
            next if next.is("+ .") => is_quote(&scan.token()),
            next => is_quote(&next) && open == 1,
        };
        while is_quote(&token) && scan.ahead(is_joint) {
            scan.eat(Kind::Sign);
            (token.text, origin) = (token.text + &scan.token().text, None);
        }
        let has_list = token.text.contains(['[', '{', '('])
            && self.depth < DEEPEST
            && Self::survey(scan, &token.text, self.depth + 1).grid;
        let (lines, rows) = count_rows(&token.text, scan);
        if has_list || lines > 1 && 2 * rows > lines {
            self.code.begin_grid(token.clone(), scan).map_err(|error| error.at(place.clone()))?;
            // What a template puts in is not known.
            if !has_list && token.text.contains('{') {
                return Err(changed("{").at(place));
            }
            return Ok(Some(Quoted { text: token.text, place, origin, has_rows: !has_list }));
        }
        let is_beside = token.text.ends_with('\n') || self.grids > 0 && !self.is_labelled;
        if rows == 1 && token.text.len() > 2 && is_beside {
            self.loosen(Error::input("this row is not joined to the others").at(place), false)?;
        }
        self.code.take(token, scan).map(|()| None)
    }

    /// Reads the grid in a string.
    pub(super) fn quoted(&mut self, it: Quoted, scan: &mut Scan, out: &mut Output) -> Result<()> {
        let Quoted { text, place, origin, has_rows } = it;
        self.is_bare = false;
        if has_rows {
            self.begin_bare()?;
        }
        let text = if scan.alphabet.letter(' ').is_some() { dedent(&text) } else { text };
        let is_alone = scan.within(Input::part(text, origin.unwrap_or((1, 1))), |scan| {
            if has_rows {
                let mut rows = Rows::default();
                return Ok(rows.read(scan, out)? && rows.next.is_none());
            }
            let mut literals = Self::new(self.depth + 1, None);
            Ok::<_, Error>(literals.read(scan, out)? && literals.next.is_none())
        });
        match is_alone {
            Ok(true) => Ok(()),
            Ok(false) => Err(Error::input("this string must hold one grid")
                .with_help("give what it holds without the quotes")
                .at(place)),
            Err(error) if origin.is_none() => Err(error.unplaced().at(place)),
            Err(error) => Err(error),
        }
    }
}

/// Of the first lines of a string that are not blank, how many there are, and are mostly cells.
fn count_rows(text: &str, scan: &mut Scan) -> (usize, usize) {
    let lines = text.split(is_break).filter(|line| !line.trim().is_empty()).take(16);
    let is_cells = |text: &&str| {
        let line = TextLine::of(text, scan);
        line.census.is_mostly_cells() || line.drawn_space(&scan.alphabet).is_some()
    };
    (lines.clone().count(), lines.filter(is_cells).count())
}

/// Takes off the indentation of a block of text, which would be cells where a space is one.
fn dedent(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let lines = || text.trim_end_matches(is_blank).lines();
    let least = lines().filter(|line| indent(line) < line.len()).map(indent).min().unwrap_or(0);
    lines().flat_map(|line| [line.get(least..).unwrap_or_default(), "\n"]).collect()
}
