//! Code and prose cut into tokens, with comments and margins left out.

use super::names::has;
use super::syntax::{self, GLANCE, Kind};
use crate::scan::{Scan, Spacing, begins_with_break, decode, is_blank, shorten};
use pivotpath_core::Error;

/// A token that has been passed. A string's text is what it holds.
#[derive(Clone)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) text: String,
    pub(super) spacing: Spacing,
}

impl Token {
    /// Whether it is one of a list of words and signs.
    pub(super) fn is(&self, list: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Sign) && has(list, &self.text)
    }
}

impl Scan<'_> {
    /// The kind and the length of the next token.
    #[inline]
    pub(super) fn peek(&mut self) -> (Kind, usize) {
        self.skip(false);
        syntax::token(self.input.window(GLANCE))
    }

    /// The kind of the next token, where that may be a cell such as `#`.
    pub(super) fn peek_cell(&mut self) -> Kind {
        self.skip(true);
        syntax::token(self.input.window(GLANCE)).0
    }

    /// Passes the next token if it is of this kind.
    #[inline]
    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let (found, len) = self.peek();
        if found == kind {
            self.input.end_token(len);
        }
        found == kind
    }

    /// Passes the next token. An apostrophe, or a quote that nothing closes, is a sign.
    pub(super) fn token(&mut self) -> Token {
        let ((mut kind, len), spacing) = (self.peek(), self.input.spacing());
        if let Kind::Quote(closer) = kind {
            let is_apostrophe =
                closer == "'" && self.input.behind().last().is_some_and(u8::is_ascii_alphanumeric);
            if !is_apostrophe && let Some(text) = self.string(len, closer) {
                return Token { kind, text, spacing };
            }
            kind = Kind::Sign;
        }
        let text = decode(self.input.window(len)).into_owned();
        self.input.end_token(len);
        Token { kind, text, spacing }
    }

    /// Passes the string whose quote of `open` bytes comes next, if it closes, and gives its text.
    fn string(&mut self, open: usize, closer: &str) -> Option<String> {
        let is_raw = self.input.window(open).iter().any(|byte| b"rR@".contains(byte));
        let closer = closer.as_bytes();
        let is_block = closer.len() > 1 && closer.is_ascii();
        let (mut skipped, mut has_end, mut in_first_line) = (open, false, !is_block);
        let (mut is_cells, mut has_list) = (true, false);
        let alphabet = &self.alphabet;
        let bytes = self.input.until(|rest| {
            if skipped > 0 {
                skipped -= 1;
                return false;
            }
            has_end = rest.starts_with(closer);
            skipped = usize::from(rest[0] == b'\\' && !is_raw && !begins_with_break(&rest[1..]));
            // A plain quote goes on past its line only if that holds a list, or cells and no more.
            let breaks = in_first_line && begins_with_break(rest);
            in_first_line &= !breaks;
            has_list |= matches!(rest[0], b'[' | b'{');
            is_cells &=
                breaks || b" ,\\".contains(&rest[0]) || alphabet.letter(rest[0].into()).is_some();
            has_end
                || breaks && !is_cells && !has_list
                || !closer.is_ascii() && rest.starts_with(&closer[..2])
        });
        if !has_end && !is_block {
            return None;
        }
        let (len, text) = (bytes.len(), decode(&bytes[open..]));
        let text = if is_raw { text.into_owned() } else { unescape(&text) };
        self.input.end_token(len + closer.len());
        Some(text)
    }

    /// Passes space, markup, comments and margins. Among `cells`, a `#` may be one.
    #[inline]
    pub(super) fn skip(&mut self, cells: bool) {
        while let Some((letter, width)) = self.input.peek_char() {
            let len = match letter {
                '[' | ']' | ',' | '{' | '}' => return,
                _ if letter.is_alphanumeric() => return,
                _ if is_blank(letter) || letter.is_whitespace() => Some(width),
                _ => self.margin(letter, cells).or_else(|| self.comment(cells)),
            };
            let Some(len) = len else { return };
            self.input.pass(len);
        }
    }

    /// The length of markup, or of what a quotation, a list or a prompt puts before a line.
    fn margin(&mut self, letter: char, cells: bool) -> Option<usize> {
        let (is_first, column) = (self.input.spacing() == Spacing::Line, self.input.column());
        let is_margin = is_first && !(cells && self.alphabet.lists(&letter.to_string()));
        // Only a line's first mark is passed, so that a comment within a comment stays one.
        let is_commented = self.reads_comments && is_first && {
            let before = decode(self.input.behind());
            before.chars().rev().take(column as usize - 1).all(is_blank)
        };
        let bytes = self.input.window(GLANCE);
        match bytes {
            [b'*', b'/', ..] if self.reads_comments => Some(2),
            [b'/', b'/' | b'*', ..] | [b'-', b'-', ..] | [b'*' | b'#' | b'%' | b';', ..]
                if is_commented =>
            {
                Some(bytes.iter().take_while(|byte| b"/*#-%;!".contains(byte)).count())
            }
            [b'>', ..] | [b'-', b' ', b'[', ..] | [b'*', b' ' | b'\n' | b'\r', ..] if is_margin => {
                Some(1)
            }
            // numpy indents the dots that stand for rows left out.
            [b'.', b'.', b'.', b':', ..] if is_first => Some(4),
            [b'.', b'.', b'.', b' ', ..] if column == 1 => Some(4),
            _ => syntax::markup(bytes),
        }
    }

    /// The length of the comment that opens here.
    fn comment(&mut self, cells: bool) -> Option<usize> {
        let is_first = self.input.spacing() == Spacing::Line;
        let begins_statement = is_first || self.input.behind().trim_ascii_end().ends_with(b";");
        let is_cell =
            |it: &&u8| b" \t,".contains(it) || self.alphabet.letter((**it).into()).is_some();
        let is_comment = match self.input.window(GLANCE) {
            [b'/', b'*', ..] => {
                return Some(self.input.until(|rest| rest.starts_with(b"*/")).len() + 2);
            }
            [b'#', b',', ..] if cells => false,
            [b'#', rest @ ..] if cells => {
                rest.iter().find(|it| !is_cell(it)).is_some_and(|end| !b"]})".contains(end))
            }
            [b'/', b'/', b'=', next, ..] => is_first || *next == b'=',
            [b'#', ..] | [b'/', b'/', ..] | [b'-', b'-', b' ', ..] => true,
            [b'%', ..] => !cells && begins_statement,
            _ => false,
        };
        is_comment.then(|| self.input.line().len())
    }
}

/// Any escape but those of quotes, space and line endings stays, and is then no cell.
fn unescape(text: &str) -> String {
    let (mut plain, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        match (letter, letters.next_if(|&next| letter == '\\' && "nrts\\\"'\r\n".contains(next))) {
            (_, Some('n')) => plain.push('\n'),
            (_, Some('t')) => plain.push('\t'),
            (_, Some('s')) => plain.push(' '),
            (_, Some('r')) => {}
            (_, Some('\r' | '\n')) => drop(letters.next_if_eq(&'\n')),
            (letter, escaped) => plain.push(escaped.unwrap_or(letter)),
        }
    }
    plain
}

/// The error for finding something other than what is `wanted`.
#[cold]
pub(super) fn unexpected(scan: &mut Scan, wanted: &str) -> Error {
    let bytes = scan.input.window(GLANCE);
    let len = syntax::token(bytes).1;
    let error = match &*shorten(&decode(&bytes[..len])) {
        "" => Error::input("the input ends before the grid's brackets close")
            .with_help("it looks cut off: copy the whole grid"),
        elision @ ("..." | "…") => scan.alphabet.unknown(elision),
        found => Error::input(format_args!("expected {wanted}, but found `{found}`")).with_help(
            "a grid is a list of rows with every cell written out, such as [[0,0],[1,0]]",
        ),
    };
    error.at(scan.input.place(len))
}
