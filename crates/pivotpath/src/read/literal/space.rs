//! What may stand between any two tokens: space, comments, margins and the escapes of a string.

use super::Literals;
use crate::read::Scan;
use crate::read::encoding::is_blank;
use crate::read::input::{Input, is_line_end};

/// How far the reader looks to decide what a token is.
pub(super) const GLANCE: usize = 256;

const HTML_BREAKS: [&[u8]; 3] = [b"<br>", b"<br/>", b"<br />"];

/// Where space is skipped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    Rows,
    /// Here `#` may be a cell.
    Cells,
}

impl Literals {
    #[inline]
    pub(super) fn space(&mut self, scan: &mut Scan, among: Among) {
        match scan.input.peek() {
            Some(b'0'..=b'9' | b'[' | b']' | b',' | b'{' | b'}') | None => {}
            Some(_) => self.any_space(scan, among),
        }
    }

    fn any_space(&mut self, scan: &mut Scan, among: Among) {
        while let Some((letter, _)) = scan.input.peek_char() {
            match letter {
                ' ' | '\t' => scan.input.advance(1),
                '\n' | '\r' => {
                    scan.input.bump();
                    self.margin(&mut scan.input);
                }
                '\\' => match scan.input.window(2) {
                    [_, b'n' | b'r' | b't'] => scan.input.advance(2),
                    [_, b'"' | b'\''] => return,
                    _ => scan.input.advance(1),
                },
                '#' if among == Among::Cells && hash_is_value(scan) => return,
                '#' | '/' | '-' if self.at_comment(&mut scan.input) => self.comment(scan),
                '%' if among == Among::Rows => self.comment(scan),
                '\x1b' if colour(&mut scan.input) => {}
                '&' if scan.input.eat(b"&nbsp;") => {}
                '<' if HTML_BREAKS.iter().any(|tag| scan.input.eat(tag)) => {}
                '"' | '\'' if self.quote == Some(letter as u8) => {
                    let Some(len) = joint(scan.input.window(GLANCE)) else { return };
                    scan.input.pass(len);
                }
                _ if is_blank(letter) || letter.is_whitespace() => scan.input.bump(),
                _ => return,
            }
        }
    }

    /// Passes what a comment, a quotation, a list or a prompt puts at the start of each line.
    pub(super) fn margin(&mut self, input: &mut Input) {
        let mut marker = self.marker;
        loop {
            let len = match input.window(5) {
                [b'>', b'>', b'>', ..] => {
                    self.prompted = true;
                    3
                }
                [b' ' | b'\t' | b'>', ..]
                | [b'*', b' ' | b'\n' | b'\r', ..]
                | [b'-', b' ', b'[', ..] => 1,
                [b'.', b'.', b'.', b' ', ..] if self.prompted => 3,
                b"...: " => 4,
                &[first, ..] if marker.take() == Some(first) => {
                    let bytes = input.window(GLANCE);
                    bytes.iter().take_while(|&&byte| byte == first || byte == b'!').count()
                }
                _ => break,
            };
            input.advance(len);
        }
        self.line_text = input.offset();
    }

    pub(super) fn at_comment(&self, input: &mut Input) -> bool {
        let first = input.offset() == self.line_text;
        match input.window(3) {
            [b'/', b'/' | b'*', ..] | [b'#', ..] | b"-- " => true,
            [b'%' | b';', ..] => first,
            _ => false,
        }
    }

    /// Passes a comment, up to the end of its last line.
    pub(super) fn comment(&mut self, scan: &mut Scan) {
        let (line, input) = (scan.input.line_number(), &mut scan.input);
        let block = input.eat(b"/*");
        let (mut opened, mut data) = (false, false);
        while let Some(byte) = input.peek() {
            if if block { input.eat(b"*/") } else { is_line_end(byte) } {
                break;
            }
            data |= opened && (byte.is_ascii_digit() || b"[{\"'".contains(&byte));
            self.findings.commented |= matches!(byte, b'[' | b'{' | b'(');
            opened = matches!(byte, b'[' | b'{') || opened && byte.is_ascii_whitespace();
            input.bump();
        }
        if data {
            scan.notes.add(format_args!("a list in the comment on line {line} is passed over"));
        }
    }
}

/// Whether the `#` that comes next stands among cells, instead of opening a comment.
fn hash_is_value(scan: &mut Scan) -> bool {
    let rest = &scan.input.window(GLANCE)[1..];
    let is_cell = |byte: u8| byte.is_ascii() && scan.alphabet.letter(byte.into()).is_some();
    match rest.iter().find(|&&byte| !is_cell(byte) && !b" \t,".contains(&byte)) {
        _ if rest.starts_with(b",") => true,
        Some(byte) => b"]})".contains(byte),
        None => true,
    }
}

/// Passes the escape with which a console sets a colour, if one comes next.
pub(super) fn colour(input: &mut Input) -> bool {
    let Some(rest) = input.window(32).strip_prefix(b"\x1b[") else { return false };
    let len = rest.iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b';').count();
    let found = rest.get(len) == Some(&b'm');
    input.advance(if found { len + 3 } else { 0 });
    found
}

/// The length of `" + "`, where a string that holds a literal goes on in another.
fn joint(bytes: &[u8]) -> Option<usize> {
    let (quote, rest) = bytes.split_first()?;
    let len = rest.iter().position(|byte| !byte.is_ascii_whitespace() && *byte != b'+')?;
    (rest[len] == *quote).then_some(len + 2)
}
