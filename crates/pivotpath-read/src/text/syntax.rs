//! The spelling of tokens, in the languages that people paste from.

use logos::Logos;

use super::names::is_constructor;
use crate::scan::{decode, first_char, is_blank};

/// How far the lexer looks to decide what a token is.
pub(super) const GLANCE: usize = 256;

/// Logos would take the lifetime for that of its input, if it were written out below.
type Closer = &'static str;

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(utf8 = false)]
// The letters of most scripts, without the blocks of punctuation between them.
#[logos(subpattern letter = r"[0-9A-Za-z_\u{c0}-\u{1fff}\u{3040}-\u{d7ff}--[×÷]]")]
#[logos(subpattern type = r"[0-9A-Za-z_<>:.]")]
#[logos(subpattern word = r"\.?(?&letter)+((\.|::)(?&letter)+|::<(?&type)*)*")]
#[logos(subpattern prefix = r"[bfruLR@$]{0,2}")]
pub(super) enum Kind {
    /// A list that this bracket closes, with any type or constructor before it: `&[`, `vec![`,
    /// `np.array(`, `int[3][]{`, `[][]int{`, `new List<int>() {`.
    #[regex(r"&?([a-z_:]+!|vec! )?\[", |_| b']')]
    #[regex(r"&?\(", |_| b')')]
    #[regex(r"&?([A-Za-z](((?&type)|[\[\]])*[0-9A-Za-z_>\]])? *)?\{", |_| b'}')]
    #[regex(r"&?\[((?&type)|[\[\]])*[0-9A-Za-z_] *\{", |_| b'}')]
    #[regex(r"new[ \[]((?&type)|[\[\], ]|\(\))*[\r\n\t ]*\{", |_| b'}')]
    Open(u8),
    /// Any other function or method, with its bracket.
    #[regex(r"&?(new )?(?&word)(<(?&type)*>|!)?\(")]
    Call,
    #[regex(r"[\]})]", |lexer| lexer.slice()[0])]
    Close(u8),
    /// The quote that opens a string, which this one closes.
    #[regex(r#"(?&prefix)""#, |_| "\"")]
    #[regex(r#"(?&prefix)'"#, |_| "'")]
    #[regex(r#"(?&prefix)""""#, |_| "\"\"\"")]
    #[regex(r#"(?&prefix)'''"#, |_| "'''")]
    #[regex(r##"b?r#""##, |_| "\"#")]
    #[regex(r###"b?r##""###, |_| "\"##")]
    #[token("R\"(", |_| ")\"")]
    #[token("`", |_| "`")]
    #[token("“", |_| "”")]
    #[token("‘", |_| "’")]
    Quote(Closer),
    /// A number, a method, or a name with its qualifiers. `C#` and `Case #1` open no comment.
    #[regex(r"(?&word)(#| +#[0-9])?")]
    Word,
    #[regex(",|，")]
    Comma,
    #[token(";")]
    Semicolon,
    #[regex("=|:=|<-")]
    Assign,
    #[regex(":|：|=>|->")]
    Label,
    /// A console's colour, an HTML tag, a Markdown fence, or a line's end within a string.
    #[regex(r#"\x1b\[[0-9;]*m|<[/a-z][0-9A-Za-z_ /="\-:;#.]*>|````*|&nbsp;|\\[nrt\r\n]"#)]
    Markup,
    /// An operator, a punctuation mark, or any other character.
    #[regex(r#"[=!]==|(<<|>>|\*\*|//|\|\||[=!<>+\-*/%&|^@.])=|\.\.\.|://|\\["']"#)]
    #[regex(r"\+\+|--|\*\*|<<|>>|&&|\|\||\|>|::")]
    Sign,
    End,
}

/// The kind and the length of the token that `bytes` begin with.
pub(super) fn token(bytes: &[u8]) -> (Kind, usize) {
    let mut lexer = Kind::lexer(bytes);
    match (lexer.next(), lexer.slice()) {
        (None, _) => (Kind::End, 0),
        (Some(Ok(Kind::Call)), text) if is_constructor(&decode(text)) => {
            (Kind::Open(b')'), text.len())
        }
        (Some(Ok(kind)), text) => (kind, text.len()),
        (Some(Err(())), _) => (Kind::Sign, first_char(bytes).map_or(0, |(_, len)| len)),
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
