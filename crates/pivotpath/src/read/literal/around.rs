//! The text around literals: labels, code and prose.

use super::space::{GLANCE, colour};
use super::start::Found;
use super::syntax::{self, is_name_byte};
use super::{Bracket, Literals, changed};
use crate::read::Scan;
use crate::read::encoding::decode;
use crate::read::fields::{Fields, is_numeric, span};
use crate::read::input::is_line_end;
use crate::read::notes::shorten;
use crate::{Error, Result};

impl Literals {
    /// Passes text up to the next grid, and reads its first row. Gives `Other` at the end.
    pub(super) fn seek(&mut self, scan: &mut Scan) -> Result<Found> {
        if scan.input.offset() == self.line_text {
            self.margin(&mut scan.input);
        } else if self.open.is_empty() {
            self.bare_numbers(scan)?;
        }
        // Where a list would be changed by the code before it, and the place of that code.
        let mut operand = None;
        while let Some((letter, _)) = scan.input.peek_char() {
            if scan.input.offset() == self.line_text
                && self.open.is_empty()
                && self.bare_numbers(scan)?
            {
                continue;
            }
            if let Some(len) = syntax::operator(scan.input.window(16)) {
                operand = Some((scan.input.offset() + len as u64, scan.input.place(len)));
            }
            match letter {
                '\n' | '\r' => {
                    scan.input.bump();
                    (self.quote, self.marker) = (None, None);
                    self.margin(&mut scan.input);
                }
                '"' | '\'' => self.quotation_mark(scan, letter as u8),
                '\\' => {
                    let escapes = matches!(
                        scan.input.window(2),
                        [_, b'"' | b'\'' | b'\\' | b'n' | b't' | b'r']
                    );
                    scan.input.advance(1 + usize::from(escapes));
                }
                '#' | '/' | '-' | '%' | ';' if self.opens_comment(scan) => self.any_comment(scan),
                '\x1b' if colour(&mut scan.input) => {}
                ']' | '}' | ')' => self.close(scan, letter as u8)?,
                '[' | '{' | '(' | '&' | 'a'..='z' | 'A'..='Z' | '_' => {
                    if begins_list(scan) {
                        let operator = operand.take().filter(|(at, _)| *at == scan.input.offset());
                        match (self.start(scan)?, operator) {
                            (Found::Other, _) => {}
                            (Found::Grid(_), Some((_, place))) => return Err(changed(place)),
                            (found, _) => return Ok(found),
                        }
                    } else {
                        self.word_or_bracket(scan)?;
                    }
                }
                _ => {
                    self.labelled |= letter.is_alphabetic();
                    scan.input.bump();
                }
            }
        }
        if self.open.iter().any(|bracket| bracket.holds_grid) {
            return Err(super::list::unexpected(&mut scan.input, "a bracket"));
        }
        Ok(Found::Other)
    }

    fn word_or_bracket(&mut self, scan: &mut Scan) -> Result<()> {
        let bytes = scan.input.window(GLANCE);
        let name = bytes.iter().take_while(|&&byte| is_name_byte(byte)).count();
        if let Some(closer) = syntax::closer_of(bytes[0]) {
            self.push(scan, Bracket { closer, named: true, doubt: None, holds_grid: false })?;
        }
        self.labelled |= name > 0;
        scan.input.advance(name.max(1));
        Ok(())
    }

    /// Keeps track of strings, in which nothing opens a comment.
    fn quotation_mark(&mut self, scan: &mut Scan, mark: u8) {
        let apostrophe = mark == b'\'' && scan.input.previous().is_some_and(is_name_byte);
        match self.quote {
            Some(open) if open == mark => self.quote = None,
            None if !apostrophe => self.quote = Some(mark),
            _ => {}
        }
        scan.input.advance(1);
    }

    /// `Case #1`, `C#` and `https://` open no comment.
    fn opens_comment(&self, scan: &mut Scan) -> bool {
        let (first, previous) = (scan.input.offset() == self.line_text, scan.input.previous());
        let in_prose = match scan.input.window(2) {
            [b'#', next] => !first && (next.is_ascii_digit() || previous.is_some_and(is_name_byte)),
            [b'/', b'/'] => previous == Some(b':'),
            [b'-', _] => !first,
            _ => false,
        };
        self.quote.is_none() && !in_prose && self.at_comment(&mut scan.input)
    }

    fn any_comment(&mut self, scan: &mut Scan) {
        // A comment after a literal is one, even if both are in another.
        if !self.in_comments
            || self.marker.is_some() && self.grids > 0 && scan.input.offset() != self.line_text
        {
            return self.comment(scan);
        }
        let block = scan.input.eat(b"/*");
        self.marker = if block { Some(b'*') } else { scan.input.peek() };
        self.margin(&mut scan.input);
    }

    fn close(&mut self, scan: &mut Scan, closer: u8) -> Result<()> {
        if let Some(at) = self.open.iter().rposition(|bracket| bracket.closer == closer) {
            self.open.truncate(at);
        } else if self.grids > 0 && !self.labelled && (closer == b']' || self.was_bare) {
            return Err(Error::input(format_args!("this `{}` closes nothing", char::from(closer)))
                .with_help("the start of the grid may be missing: copy the whole of it")
                .at(scan.input.place(1)));
        }
        scan.input.advance(1);
        Ok(())
    }

    /// Passes the rest of the line if it is only numbers or cells. After a grid that is an error,
    /// unless it stands under a label such as `Output:`, and is no row.
    fn bare_numbers(&mut self, scan: &mut Scan) -> Result<bool> {
        let bytes = scan.input.window(GLANCE);
        let len = bytes.iter().position(|&byte| is_line_end(byte) || byte == b'[');
        if len == Some(0) || len.is_some_and(|len| bytes[len] == b'[') {
            return Ok(false);
        }
        let text = decode(&bytes[..len.unwrap_or(bytes.len())]);
        let fields = Fields::new(&text);
        let tally = fields.read(false, &scan.alphabet, &mut scan.row);
        // `#` is a cell in a drawing, but before `0` or `False` it opens a comment.
        if text.starts_with('#')
            && (text.contains(|letter: char| letter.is_ascii_digit() || "\"'".contains(letter))
                || !tally.run && fields.iter().any(|field| field.chars().nth(1).is_some()))
        {
            return Ok(false);
        }
        let is_numbers = tally.width > 0 && fields.iter().all(is_numeric);
        let is_drawing = tally.width > 3 && tally.cells == tally.width && fields.body.contains('.');
        // The last value of a long line is cut, and may be anything.
        let is_cut = len.is_none() && bytes.len() == GLANCE;
        let end = span(&text, fields.body).end;
        let is_cells = tally.fault.as_ref().is_none_or(|fault| is_cut && fault.end + 1 >= end);
        if !is_numbers && (tally.width == 0 || !is_cells) {
            return Ok(false);
        }
        let has_digits = text.contains(|letter: char| letter.is_ascii_digit());
        let is_one_number =
            fields.separator.is_none() && (fields.body.len() < 2 || !fields.body.starts_with('0'));
        let is_answer = self.labelled && (is_one_number || 2 * tally.cells <= tally.width);
        let shown = shorten(fields.body);
        // Comments have lines of nothing but `#` too.
        self.findings.rows += usize::from(fields.body.contains(|c| !matches!(c, '#' | ' ')));
        if self.grids > 0 && (has_digits && !is_answer || is_drawing) {
            let len = text.len();
            return Err(Error::input(format_args!(
                "numbers or cells are left after the grid: `{shown}`"
            ))
            .with_help("remove them, or put a label such as `Output:` before them")
            .at(scan.input.place(len)));
        }
        if !has_digits && !is_drawing || is_cut {
            return Ok(false);
        }
        let (line, len) = (scan.input.line_number(), scan.input.line()?.len());
        scan.notes.add(format_args!("line {line} is not part of a grid: `{shown}`"));
        scan.input.pass(len);
        self.labelled &= tally.cells < tally.width.max(3);
        Ok(true)
    }
}

/// Whether a list begins here, and not the arguments of a call or an index.
fn begins_list(scan: &mut Scan) -> bool {
    let attached = scan.input.previous().is_some_and(|byte| is_name_byte(byte) || byte == b'!');
    match scan.input.window(GLANCE) {
        [b'(', ..] if attached => false,
        [b'[', next, ..] if attached && is_name_byte(*next) => false,
        bytes => !syntax::is_r_label(bytes) && syntax::lead(bytes).is_some(),
    }
}
