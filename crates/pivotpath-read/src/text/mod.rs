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

use fields::Given;
use line::TextLine;
use literal::Literals;
use rows::Rows;

use crate::encoding::{decode, is_blank, is_break};
use crate::options::{Format, Options};
use crate::row::Output;
use crate::scan::Scan;
use pivotpath_core::Result;

/// How far to look for a grid: first as far as is cheap, then as far as is bearable.
const LOOKS: [usize; 2] = [16 << 10, 8 << 20];
/// Narrower lines of digits may be the arguments that stand before a literal.
const SURELY_ROWS: usize = 4;

/// Reads the grids of a text, one after another.
pub(crate) struct TextReader(Form);

enum Form {
    Literals(Box<Literals>),
    Rows(Box<Rows>),
}

impl TextReader {
    /// Tells literals from rows, unless the options do.
    pub(crate) fn new(scan: &mut Scan, options: &Options) -> Self {
        let given = Given::of(options);
        let mut looks = LOOKS.into_iter().filter(|_| options.format != Some(Format::Rows));
        let form = looks.find_map(|look| survey(scan, look, given));
        Self(form.unwrap_or_else(|| Form::Rows(Rows::new(given))))
    }

    /// Sends the next grid, and says whether there was one.
    pub(crate) fn read(&mut self, scan: &mut Scan, out: &mut Output) -> Result<bool> {
        match &mut self.0 {
            Form::Literals(literals) => literals.read(scan, out),
            Form::Rows(rows) => rows.read(scan, out),
        }
    }
}

/// The form of the text, if its first `look` bytes tell.
fn survey(scan: &mut Scan, look: usize, given: Given) -> Option<Form> {
    let sample = decode(scan.input.window(look)).into_owned();
    let whole = scan.input.window(look).len() < look;
    let (rows, literals) =
        (|| Form::Rows(Rows::new(given)), |cut| Form::Literals(Literals::new(given, 0, cut)));
    let (mut has_rows, mut in_code, mut wide) = (false, false, 0);
    for text in sample.split(is_break).filter(|text| !given.format && !text.is_empty()) {
        in_code |= text.contains(['[', '{', '(', '"', '\'', '`']);
        let line = TextLine::read(0, text.into(), false, &scan.alphabet, &mut scan.row);
        if !line.is_row()
            && (text.starts_with("##") || text.starts_with(".."))
            && line.drawn_space(&scan.alphabet).is_some()
            && !text.contains(char::is_alphabetic)
        {
            scan.alphabet.let_rest_cover_spaces();
        }
        // A banner is a comment, and a lone number may be the answer under a literal.
        let is_row = line.is_row() && text.contains(|letter| !matches!(letter, '#' | ' '));
        has_rows |= is_row
            && !(in_code && text.starts_with("# "))
            && (line.census.width > 2 || line.size().is_none());
        wide = if is_row && line.census.width >= SURELY_ROWS { wide + 1 } else { 0 };
        if !in_code && wide > 0 && (wide > 1 || text.len() > LOOKS[0] / 2) {
            return Some(rows());
        } else if in_code && has_rows {
            break;
        }
    }
    let found = Literals::survey(scan, &sample, given, 0);
    let is_object = sample.trim_start().starts_with('{');
    if found.grid {
        return Some(literals(None));
    } else if has_rows && !found.is_wrapped && !is_object {
        return Some(rows());
    } else if !whole {
        return (look == LOOKS[1]).then(|| literals(found.width));
    } else if found.width.is_some() || found.is_wrapped {
        return Some(literals(found.width));
    }
    let comments = uncommented(&sample);
    if comments != sample && Literals::survey(scan, &comments, given, 0).grid {
        scan.input.replace(comments);
        return Some(literals(None));
    }
    Some(if found.doubt.is_some() || given.format { literals(None) } else { rows() })
}

/// The text with spaces for the comment mark that begins each line.
fn uncommented(text: &str) -> String {
    let uncomment = |line: &str| {
        let body = line.trim_start_matches(is_blank);
        let is_comment =
            ["//", "/*", "*", "#", "--", "%", ";"].iter().any(|mark| body.starts_with(mark));
        let rest = if is_comment {
            body.trim_start_matches(['/', '*', '#', '-', '%', ';', '!'])
        } else {
            line
        };
        let margin = " ".repeat(line[..line.len() - rest.len()].chars().count());
        margin + &if rest.contains("/*") { rest.into() } else { rest.replace("*/", "  ") }
    };
    text.split_inclusive(is_break).map(uncomment).collect()
}
