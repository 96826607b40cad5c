//! Grids written as text: literals in brackets, or a row on each line.
//!
//! Every character is a cell, decoration, or the subject of a note or an error, and what could
//! change the grid is never just a note. `lexer` cuts code into tokens, `literal` makes grids of
//! them, and `code` accounts for the others. `line` says what a line is, for `head` and `rows`.

mod code;
mod fast;
mod fields;
mod head;
mod index;
mod lexer;
mod line;
mod list;
mod literal;
mod names;
mod rows;
mod sheet;
mod split;
mod statement;
pub(crate) mod strings;
mod syntax;
mod template;

use line::TextLine;
pub(crate) use line::whole_number;
use literal::Literals;
use rows::Rows;
pub(crate) use split::Census;

use crate::detect::HEAD;
use crate::options::Format;
use crate::scan::{Output, Scan, decode, is_break};
use pivotpath_core::Result;

/// How far to look for a grid: first as far as is cheap, then as far as is bearable.
const LOOKS: [usize; 2] = [HEAD, 8 << 20];
/// Narrower lines of digits may be the arguments that stand before a literal.
const SURELY_ROWS: usize = 4;

/// Reads the grids of a text, one after another.
pub(crate) enum Text {
    Literals(Box<Literals>),
    Rows(Box<Rows>),
}

impl Text {
    /// Tells literals from rows, unless the options do.
    pub(crate) fn new(scan: &mut Scan) -> Self {
        scan.alphabet.see(scan.input.window(HEAD));
        let is_given = scan.options.format == Some(Format::Rows);
        let found = LOOKS.into_iter().filter(|_| !is_given).find_map(|look| survey(scan, look));
        found.unwrap_or_else(|| Self::Rows(Box::default()))
    }

    /// Sends the next grid, and says whether there was one.
    pub(crate) fn read(&mut self, scan: &mut Scan, out: &mut Output) -> Result<bool> {
        match self {
            Self::Literals(literals) => literals.read(scan, out),
            Self::Rows(rows) => rows.read(scan, out),
        }
    }
}

/// The form of the text, if its first `look` bytes tell.
fn survey(scan: &mut Scan, look: usize) -> Option<Text> {
    let sample = decode(scan.input.window(look)).into_owned();
    let (is_whole, is_given) = (scan.input.window(look).len() < look, scan.options.as_written());
    let (rows, literals) =
        (|| Text::Rows(Box::default()), |cut| Text::Literals(Literals::new(0, cut)));
    let (mut has_rows, mut in_code, mut wide) = (false, false, 0);
    for text in sample.split(is_break).filter(|text| !is_given && !text.is_empty()) {
        in_code |= text.contains(['[', '{', '(', '"', '\'', '`']);
        let line = TextLine::of(text, scan);
        let is_drawn = (text.starts_with("##") || text.starts_with(".."))
            && !text.contains(char::is_alphabetic);
        if is_drawn && !line.is_row() && line.drawn_space(&scan.alphabet).is_some() {
            scan.alphabet.let_rest_cover_spaces();
        }
        // A banner is a comment, and a lone number may be the answer under a literal.
        let is_row = line.is_row() && text.contains(|letter| !matches!(letter, '#' | ' '));
        let is_comment = in_code && text.starts_with("# ");
        has_rows |= is_row && !is_comment && (line.census.width > 2 || line.size().is_none());
        wide = if is_row && line.census.width >= SURELY_ROWS { wide + 1 } else { 0 };
        if !in_code && wide > 0 && (wide > 1 || text.len() > HEAD / 2) {
            return Some(rows());
        } else if in_code && has_rows {
            break;
        }
    }
    let found = Literals::survey(scan, &sample, 0);
    if found.grid {
        return Some(literals(None));
    } else if has_rows && !found.is_wrapped && !sample.trim_start().starts_with('{') {
        return Some(rows());
    } else if !is_whole {
        return (look == LOOKS[1]).then(|| literals(found.width));
    } else if found.width.is_some() || found.is_wrapped {
        return Some(literals(found.width));
    }
    scan.reads_comments = true;
    scan.reads_comments = Literals::survey(scan, &sample, 0).grid;
    Some(if scan.reads_comments || found.doubt.is_some() || is_given {
        literals(None)
    } else {
        rows()
    })
}
