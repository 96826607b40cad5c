//! The spelling of tokens, in the languages that people paste from.

use super::names::{has, is_constructor};
use crate::scan::{decode, first_char, is_blank};

/// How far the lexer looks to decide what a token is.
pub(super) const GLANCE: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A list that this bracket closes, with any type or constructor before it: `&[`, `vec![`,
    /// `np.array(`, `int[3][]{`, `[][]int{`, `new List<int>() {`.
    Open(u8),
    /// Any other function or method, with its bracket.
    Call,
    Close(u8),
    /// The quote that opens a string, which this one closes.
    Quote(&'static str),
    /// A number, a method, or a name with its qualifiers.
    Word,
    Comma,
    Semicolon,
    Assign,
    Label,
    /// An operator, a punctuation mark, or any other character.
    Sign,
    End,
}

/// The kind and the length of the token that `bytes` begin with.
#[inline]
pub(super) fn token(bytes: &[u8]) -> (Kind, usize) {
    match *bytes {
        [] => (Kind::End, 0),
        [b',', ..] => (Kind::Comma, 1),
        [b';', ..] => (Kind::Semicolon, 1),
        [closer @ (b']' | b'}' | b')'), ..] => (Kind::Close(closer), 1),
        [b'[', b'0'..=b'9', b',' | b' ', ..] => (Kind::Open(b']'), 1),
        _ => quote(bytes).or_else(|| opener(bytes)).unwrap_or_else(|| word_or_sign(bytes)),
    }
}

/// Such as `"`, `b'` or `r#"`.
fn quote(bytes: &[u8]) -> Option<(Kind, usize)> {
    let (prefix, rest) = bytes.split_at(run(bytes, |byte| b"bfruLR@$".contains(&byte)).min(2));
    let (len, closer) = match rest {
        [b'"', b'"', b'"', ..] => (3, "\"\"\""),
        [b'\'', b'\'', b'\'', ..] => (3, "'''"),
        [b'"', b'(', ..] if prefix == b"R" => (2, ")\""),
        [b'#', b'"', ..] if prefix.ends_with(b"r") => (2, "\"#"),
        [b'#', b'#', b'"', ..] if prefix.ends_with(b"r") => (3, "\"##"),
        [b'"', ..] => (1, "\""),
        [b'\'', ..] => (1, "'"),
        [b'`', ..] if prefix.is_empty() => (1, "`"),
        [0xe2, 0x80, 0x9c, ..] => (3, "”"),
        [0xe2, 0x80, 0x98, ..] => (3, "’"),
        _ => return None,
    };
    Some((Kind::Quote(closer), prefix.len() + len))
}

/// The bracket of a list or a call, with what belongs before it.
fn opener(bytes: &[u8]) -> Option<(Kind, usize)> {
    let is_new = bytes.starts_with(b"new ");
    let start = if is_new { "new ".len() } else { bytes.starts_with(b"&").into() };
    let rest = &bytes[start..];
    // A type before a brace may have sizes, as in `int[3][]` and `[2]int`.
    let typed =
        run(rest, |it| is_type_byte(it) || b"[]".contains(&it) || is_new && b", ".contains(&it));
    let typed = typed + if is_new && rest[typed..].starts_with(b"()") { 2 } else { 0 };
    let brace = typed + run(&rest[typed..], |it| it == b' ' || is_new && it.is_ascii_whitespace());
    let is_type = match rest[..typed] {
        [] => true,
        [b'[', .., last] => last.is_ascii_alphanumeric(),
        [first, ..] => first.is_ascii_alphabetic() && rest[typed - 1] != b':',
    };
    // A function may have type arguments, as in `ArrayList<>(`.
    let name = word(rest);
    let tail = &rest[name..][..run(&rest[name..], is_type_byte)];
    let name = name + if tail.starts_with(b"<") && tail.contains(&b'>') { tail.len() } else { 0 };
    let is_list = || name == 0 || is_constructor(&decode(&rest[..name]));
    let (kind, len) = match rest[name..] {
        [b'(', next, ..] if next != b')' && is_list() => (Kind::Open(b')'), name + 1),
        _ if is_type && rest.get(brace) == Some(&b'{') => (Kind::Open(b'}'), brace + 1),
        [b'(', ..] => (if name == 0 { Kind::Open(b')') } else { Kind::Call }, name + 1),
        [b'[', ..] if name == 0 => (Kind::Open(b']'), 1),
        [b'!', b'(', ..] if name > 0 => (Kind::Call, name + 2),
        [b'!', b'[', ..] if name > 0 => (Kind::Open(b']'), name + 2),
        [b'!', b' ', b'[', ..] if rest.starts_with(b"vec!") => (Kind::Open(b']'), name + 3),
        _ => return None,
    };
    Some((kind, start + len))
}

fn word_or_sign(bytes: &[u8]) -> (Kind, usize) {
    const LONG: &str =
        "=== !== ... <<= >>= **= //= ||= :// => -> <- ++ -- ** << >> && || |> :: \\\" \\'";
    if let len @ 1.. = word(bytes) {
        // `C#` and `Case #1` open no comment.
        let number = matches!(bytes[len..], [b' ', b'#', b'0'..=b'9', ..]);
        return (Kind::Word, len + if number { 3 } else { bytes[len..].starts_with(b"#").into() });
    }
    let len = match LONG.split(' ').find(|sign| bytes.starts_with(sign.as_bytes())) {
        Some(sign) => sign.len(),
        None if matches!(bytes, [first, b'=', ..] if b"=!<>:+-*/%&|^@.".contains(first)) => 2,
        None => first_char(bytes).map_or(0, |(_, len)| len),
    };
    let kinds = [("= := <-", Kind::Assign), (": ： => ->", Kind::Label), ("，", Kind::Comma)];
    let kind = kinds.into_iter().find(|(signs, _)| has(signs, &decode(&bytes[..len])));
    (kind.map_or(Kind::Sign, |(_, kind)| kind), len)
}

/// The length of a word such as `np.flip`, `.copy` or `collect::<Vec<_>>`.
fn word(bytes: &[u8]) -> usize {
    let mut len = 0;
    loop {
        len += match (&bytes[len..], first_char(&bytes[len..])) {
            (_, Some((letter, width))) if letter.is_alphanumeric() || letter == '_' => width,
            ([b'.', next, ..], _) if is_name_byte(*next) => 1,
            ([b':', b':', next, ..], _) if len > 0 && is_name_byte(*next) => 2,
            ([b':', b':', b'<', ..], _) if len > 0 => run(&bytes[len..], is_type_byte),
            _ => return len,
        };
    }
}

/// The length of a console's colour, an HTML tag, a Markdown fence, or an escaped line ending.
pub(super) fn markup(bytes: &[u8]) -> Option<usize> {
    let ended = |from: usize, holds: fn(u8) -> bool, end: u8| {
        let len = from + run(&bytes[from..], holds);
        (bytes.get(len) == Some(&end)).then_some(len + 1)
    };
    match bytes {
        [0x1b, b'[', ..] => ended(2, |byte| byte.is_ascii_digit() || byte == b';', b'm'),
        [b'<', b'/' | b'a'..=b'z', ..] => {
            ended(1, |byte| is_name_byte(byte) || b" /=\"-:;#.".contains(&byte), b'>')
        }
        [b'`', b'`', b'`', ..] => Some(run(bytes, |byte| byte == b'`')),
        [b'\\', b'n' | b'r' | b't' | b'\n' | b'\r', ..] => Some(2),
        _ => bytes.starts_with(b"&nbsp;").then_some("&nbsp;".len()),
    }
}

/// The text of the one cell that `bytes` begin with, and the length of the whole. It may be in
/// quotes, or as numpy prints it: `np.int64(0)`, `np.True_`.
#[inline]
pub(super) fn cell(bytes: &[u8]) -> Option<(&[u8], usize)> {
    let (open, closer) = match (!bytes.first()?.is_ascii_digit()).then(|| token(bytes)) {
        Some((Kind::Quote(closer), open)) => (open, closer.as_bytes()),
        Some((Kind::Call, open @ 5..))
            if bytes[open - 2].is_ascii_digit() && bytes.starts_with(b"np.") =>
        {
            (open, &b")"[..])
        }
        _ => {
            let bare = &bytes[..bare_cell(bytes)];
            let truth = bare.strip_prefix(b"np.").and_then(|rest| rest.strip_suffix(b"_"));
            return (1..GLANCE).contains(&bare.len()).then(|| (truth.unwrap_or(bare), bare.len()));
        }
    };
    let line = bytes[open..].split(|byte| b"\r\n".contains(byte)).next()?;
    let len = line.windows(closer.len()).position(|it| it == closer)?;
    Some((&line[..len], open + len + closer.len()))
}

#[inline]
fn bare_cell(bytes: &[u8]) -> usize {
    let mut len = 0;
    while let Some((letter, width)) = first_char(&bytes[len..]) {
        let ends =
            matches!(letter, ',' | ';' | '，' | '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\'')
                || len > 0 && matches!(letter, ':' | '=' | '/' | '<' | '&' | '\\' | '\x1b');
        if ends || letter.is_whitespace() || is_blank(letter) {
            break;
        }
        len += width;
    }
    len
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn is_type_byte(byte: u8) -> bool {
    is_name_byte(byte) || b"<>:.".contains(&byte)
}

fn run(bytes: &[u8], holds: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| holds(byte)).count()
}
