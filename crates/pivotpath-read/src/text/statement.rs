//! One pair of brackets in code, or the whole text, and the statement that is under way in it.

use super::lexer::Token;
use super::names::{is_constructor, segments};
use super::syntax::Kind;
use crate::scan::Spacing;

/// How many tokens are remembered, and how many bytes of each.
const MEMORY: usize = 64;

pub(super) struct Level {
    /// Of the kind `End` for the whole text.
    pub(super) opener: Token,
    /// The statement so far. A grid, or brackets that have closed, stand as one `Close`.
    pub(super) tokens: Vec<Token>,
    /// Whether its value is or holds a grid.
    pub(super) holds_grid: bool,
}

impl Level {
    pub(super) fn new(opener: Token) -> Self {
        Self { opener, tokens: Vec::new(), holds_grid: false }
    }

    pub(super) fn ends_at(&self, closer: u8) -> bool {
        self.opener.kind == Kind::Open(closer) || self.is_call() && closer == b')'
    }

    pub(super) fn is_call(&self) -> bool {
        self.opener.kind == Kind::Call
    }

    /// Whether it holds statements, and not a list.
    pub(super) fn is_block(&self) -> bool {
        matches!(self.opener.kind, Kind::End | Kind::Open(b'}'))
    }

    pub(super) fn push(&mut self, kind: Kind, text: &str, spacing: Spacing) {
        let text = text[..text.floor_char_boundary(MEMORY)].into();
        self.tokens.drain(..self.tokens.len().saturating_sub(MEMORY));
        self.tokens.push(Token { kind, text, spacing });
    }

    pub(super) fn has(&self, kind: Kind) -> bool {
        self.tokens.iter().any(|token| token.kind == kind)
    }

    /// Whether the statement still lacks a value, and so goes on in the next line.
    pub(super) fn goes_on(&self) -> bool {
        self.tokens.last().is_some_and(|last| match last.kind {
            Kind::Sign => self.has(Kind::Assign) && !last.is(". ? ! > >> ++ --"),
            kind => matches!(kind, Kind::Assign | Kind::Label),
        })
    }

    /// Takes C++'s `vector<vector<int>> g(` and `int g[2][2]{` for `g = (` and `g = {`.
    pub(super) fn declare(&mut self, opener: &mut Token) {
        let is_brace = opener.kind == Kind::Open(b'}') && !opener.text.starts_with("new");
        let is_typed = self.tokens.last().is_some_and(|last| match last.kind {
            Kind::Word => is_brace && !last.is("return"),
            _ => last.is("> >>") && (is_brace || opener.kind == Kind::Call),
        });
        if is_typed && let Some(name) = segments(&opener.text).next() {
            self.push(Kind::Word, name, Spacing::Space);
            self.push(Kind::Assign, "=", Spacing::Space);
            opener.kind = Kind::Open(if is_brace { b'}' } else { b')' });
        }
    }

    /// The keys or variables that the next value is given to.
    pub(super) fn labels(&self) -> Vec<&str> {
        match &self.tokens[..] {
            [.., Token { kind: Kind::Assign, .. }] => self.targets(),
            [.., label, Token { kind: Kind::Label, .. }] => vec![&label.text],
            _ => Vec::new(),
        }
    }

    /// The variables that it assigns to: `a` in `a, b = …`, `int a[2] = …` and `a: list = …`.
    pub(super) fn targets(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for side in self.tokens.rsplit(|it| it.kind == Kind::Assign).skip(1) {
            let is_first = side.as_ptr() == self.tokens.as_ptr();
            // In `n = 3, a = …`, what stands before the comma is a value, and `n` has it.
            let pieces = side.rsplit(|it| it.kind == Kind::Comma);
            names.extend(pieces.clone().take(if is_first { MEMORY } else { 1 }).flat_map(declared));
            if pieces.count() > 1 {
                break;
            }
        }
        names
    }
}

/// The name in a declaration. Beside a colon it may be on either side, as in `if a: b`.
fn declared(piece: &[Token]) -> impl Iterator<Item = &str> {
    let mut parts = piece.split(|it| it.kind == Kind::Label).map(last_name);
    let first = parts.next().flatten();
    first.into_iter().chain(parts.flatten().filter(|it| !is_constructor(it)))
}

/// The last word, but for sizes in brackets after it, and Go's type after those.
fn last_name(part: &[Token]) -> Option<&str> {
    match part {
        [rest @ .., Token { kind: Kind::Close(_), .. }]
        | [rest @ .., Token { kind: Kind::Close(_), .. }, Token { spacing: Spacing::None, .. }] => {
            last_name(rest)
        }
        [.., Token { kind: Kind::Word, text, .. }] => segments(text).next_back(),
        _ => None,
    }
}
