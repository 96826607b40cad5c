//! The rule for the code around a literal, which is read as it is written.
//!
//! Nothing is analysed. From the literal outwards there may be labels, constructors, conversions
//! and lists; then an assignment, or a call of one argument whose value is put to use:
//!
//! ```text
//! grid = np.array([[0, 0], [0, 1]]).astype(int)
//! assert solve(grid) == 1
//! ```
//!
//! Its variable may only be handed to such a call. All else is refused.

use super::lexer::Token;
use super::names::{self, has, segments};
use super::statement::Level;
use super::syntax::{GLANCE, Kind};
use crate::scan::{Scan, Spacing, decode, not_text, shorten};
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Error, Result, limits};

/// What has been seen outside grids.
pub(super) struct Code {
    /// The innermost bracket that is open, or the whole text; and those around it.
    pub(super) level: Level,
    outer: Vec<Level>,
    variables: Vec<String>,
    /// A variable that this statement assigns to, and the error unless it gets another literal.
    reassigned: Option<(String, Error)>,
}

impl Default for Code {
    fn default() -> Self {
        let text = Token { kind: Kind::End, text: String::new(), spacing: Spacing::Line };
        Self { level: Level::new(text), outer: Vec::new(), variables: Vec::new(), reassigned: None }
    }
}

impl Code {
    /// How many brackets are open.
    pub(super) fn depth(&self) -> usize {
        self.outer.len()
    }

    pub(super) fn is_open(&self, closer: u8) -> bool {
        self.level.ends_at(closer) || self.outer.iter().any(|level| level.ends_at(closer))
    }

    /// Hears of the next token before it is passed, since it may begin a statement.
    pub(super) fn see(&mut self, kind: Kind, spacing: Spacing) -> Result<()> {
        let is_new = spacing == Spacing::Line && self.level.is_block() && !self.level.goes_on();
        if !is_new && !matches!(kind, Kind::Semicolon | Kind::End) {
            return Ok(());
        }
        self.level.tokens.clear();
        self.reassigned.take().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Passes the next token, which is no part of a grid.
    pub(super) fn pass(&mut self, scan: &mut Scan) -> Result<()> {
        let (kind, len) = scan.peek();
        let text = decode(scan.input.window(len));
        // In `np.array(`, the last name is a constructor's.
        let is_name = matches!(kind, Kind::Word | Kind::Call | Kind::Open(b')'));
        let is_variable = |name: &&str| is_name && self.variables.iter().any(|it| it == name);
        let skipped = usize::from(kind == Kind::Open(b')'));
        let name = segments(&text).rev().skip(skipped).find(is_variable).map(String::from);
        if text == "\0" {
            return Err(not_text().at(scan.input.place(len)));
        }
        let mention = name.map(|name| (changed(&name).at(scan.input.place(len)), name));
        let token = scan.token();
        if let Some((error, name)) = mention {
            match scan.peek().0 {
                _ if kind != Kind::Word || !token.text.ends_with(&name) => return Err(error),
                // That is the name of an argument.
                Kind::Assign if self.level.is_call() => {}
                Kind::Assign | Kind::Label => drop(self.reassigned.get_or_insert((name, error))),
                _ if self.follow(&token) == Ok(true) && self.check_after(scan).is_ok() => {}
                _ => return Err(error),
            }
        }
        self.take(token, scan)
    }

    /// Accounts for a token that has been passed.
    pub(super) fn take(&mut self, mut token: Token, scan: &mut Scan) -> Result<()> {
        match token.kind {
            Kind::Open(_) | Kind::Call if self.depth() == limits::NESTING => {
                let error = Error::limit("the nesting of brackets", limits::NESTING);
                return Err(error.at(scan.input.place(0)));
            }
            Kind::Open(_) | Kind::Call => {
                self.level.declare(&mut token);
                self.outer.push(std::mem::replace(&mut self.level, Level::new(token)));
            }
            Kind::Close(closer) if self.is_open(closer) => return self.close(closer, scan),
            Kind::Close(_) | Kind::Semicolon => {}
            kind => self.level.push(kind, &token.text, token.spacing),
        }
        Ok(())
    }

    /// Leaves an open bracket, and any that were left open within it.
    fn close(&mut self, closer: u8, scan: &mut Scan) -> Result<()> {
        let mut left =
            std::iter::from_fn(|| Some(std::mem::replace(&mut self.level, self.outer.pop()?)));
        let Some(Level { opener, holds_grid, .. }) = left.find(|it| it.ends_at(closer)) else {
            return Ok(());
        };
        self.level.push(Kind::Close(closer), "", opener.spacing);
        // To numpy this is no comment, but a division.
        let divides = matches!(
            scan.input.window(5),
            [b' ', b'/', b'/', b' ', b'0'..=b'9'] | [b'/', b'/', b'0'..=b'9', ..]
        );
        if holds_grid && divides && names::is_of_a_library(&opener.text) {
            return Err(changed("//").at(scan.input.place(0)));
        }
        if holds_grid { self.check_after(scan) } else { Ok(()) }
    }

    /// Hears that a grid begins with `first`, and refuses what before it would change it.
    pub(super) fn begin_grid(&mut self, mut first: Token, scan: &Scan) -> Result<()> {
        if !scan.options.as_written() {
            self.level.declare(&mut first);
            self.follow(&first)?;
        }
        self.level.push(Kind::Close(b']'), "", first.spacing);
        Ok(())
    }

    /// Follows a value that begins with `first` out through the brackets around it, and keeps the
    /// variables that get it. Says whether it is handed to a call, and refuses what may change it.
    fn follow<'t>(&'t mut self, mut first: &'t Token) -> Result<bool> {
        let mut levels = std::iter::once(&mut self.level).chain(self.outer.iter_mut().rev());
        while let Some(level) = levels.next() {
            if let Some(last) = level.tokens.last().filter(|last| !may_precede(last, first, level))
            {
                return Err(changed(&last.text));
            } else if level.is_call() {
                let callee = &level.opener.text;
                let is_plain = !level.has(Kind::Comma) && !names::is_of_a_library(callee);
                let is_read =
                    is_plain && (names::is_output(callee) || is_used(levels.map(|it| &*it)));
                return if is_read { Ok(true) } else { Err(changed(callee)) };
            }
            let targets = level.targets();
            self.reassigned.take_if(|(name, _)| targets.contains(&name.as_str()));
            // A problem's statement is prose, and speaks of its grid by name.
            if !level.tokens.iter().any(|it| it.text == "Input" || it.text == "输入") {
                self.variables.retain(|known| !targets.contains(&known.as_str()));
                self.variables.extend(targets.into_iter().map(String::from));
                self.variables.drain(..self.variables.len().saturating_sub(GLANCE));
            }
            let is_returned = level.tokens.last().is_some_and(|it| it.is("return"));
            if level.is_block() && (level.has(Kind::Assign) || is_returned) {
                break;
            }
            level.holds_grid = true;
            first = &level.opener;
        }
        Ok(false)
    }

    /// Passes the conversions of a value that is or holds a grid, and refuses what else would apply.
    pub(super) fn check_after(&self, scan: &mut Scan) -> Result<()> {
        if scan.options.as_written() {
            return Ok(());
        }
        pass_methods(scan)?;
        let ((kind, len), level) = (scan.peek(), &self.level);
        let (spacing, rest) = (scan.input.spacing(), decode(scan.input.window(len + 16)));
        let (text, after) = rest.split_at(rest.floor_char_boundary(len));
        let is_new = spacing == Spacing::Line && level.is_block();
        let is_fine = match kind {
            Kind::Comma => !level.is_call() || after.trim_start().starts_with(')'),
            Kind::Close(_) | Kind::Semicolon | Kind::Label | Kind::End => true,
            Kind::Open(_) => {
                spacing != Spacing::None || rest.starts_with("[[") || rest.starts_with("{{")
            }
            Kind::Quote(_) => spacing != Spacing::None || text != "'",
            Kind::Word | Kind::Call => {
                let is_prose = !has("if if(", text) && !text.starts_with(char::is_numeric);
                is_new || text == "as" || level.is_block() && is_prose
            }
            Kind::Sign | Kind::Assign => {
                let ends_sentence =
                    has(". ? !", text) && !after.starts_with(|it: char| it.is_ascii_graphic());
                ends_sentence
                    || is_punctuation(if text == ">" { "<" } else { text }, level)
                    || is_new && !has("+ / % ^ & && || == != |>", text)
            }
        };
        if is_fine { Ok(()) } else { Err(changed(text).at(scan.input.place(len))) }
    }
}

/// Whether the value of a call within these levels is printed, asserted, assigned or returned.
fn is_used<'l>(around: impl Iterator<Item = &'l Level>) -> bool {
    let is_use =
        |it: &Token| it.is("return") || it.kind == Kind::Word && names::is_output(&it.text);
    for level in around {
        if level.is_call() {
            return names::is_output(&level.opener.text);
        } else if level.has(Kind::Assign) || level.tokens.iter().any(is_use) {
            return true;
        } else if level.is_block() {
            break;
        }
    }
    false
}

/// Whether `last` leaves alone the value that begins with `first`.
fn may_precede(last: &Token, first: &Token, level: &Level) -> bool {
    let is_prose = level.opener.kind == Kind::End && !level.has(Kind::Assign);
    let (is_after_type, is_attached) = (first.text.ends_with('{'), first.spacing == Spacing::None);
    match last.kind {
        Kind::Comma | Kind::Assign | Kind::Label => true,
        Kind::Sign => {
            is_punctuation(&last.text, level)
                || last.is("&") && level.tokens.len() == 1
                || is_after_type && last.is("> >>")
                || is_prose && last.is(". ? !") && !is_attached
        }
        Kind::Close(_) if is_attached && first.text == "(" => false,
        _ => is_prose || is_after_type || last.is("return"),
    }
}

/// Whether a sign is no operator: a quote, a mark of another script, or one with which the
/// statement began, as bold text, a table's row and `<tf.Tensor …>` do.
fn is_punctuation(sign: &str, level: &Level) -> bool {
    has("\" ' ` \\\" \\'", sign)
        || !sign.is_ascii() && !has("− × ÷ ¬ ≠ ⊕", sign)
        || has("** | <", sign) && level.tokens.first().is_some_and(|first| first.text == sign)
}

/// Passes the methods that are applied to a grid or a row. Unless it is taken as written, they
/// must be conversions, with no more than a type or a separator for their arguments.
pub(super) fn pass_methods(scan: &mut Scan) -> Result<()> {
    while let (kind @ (Kind::Word | Kind::Call), len) = scan.peek()
        && scan.input.peek() == Some(b'.')
    {
        let (place, method) = (scan.input.place(len), scan.token().text);
        let (mut converts, mut depth) =
            (names::is_conversion(&method), u64::from(kind == Kind::Call));
        while depth > 0 {
            let Token { kind, text, .. } = scan.token();
            let is_type = text.len() > 1 && text.starts_with(char::is_alphabetic);
            match kind {
                Kind::Open(_) | Kind::Call => (depth, converts) = (depth + 1, false),
                Kind::Close(_) => depth -= 1,
                Kind::End => depth = 0,
                Kind::Quote(_) => converts &= is_type || text.trim_matches(',').trim().is_empty(),
                _ => converts &= is_type,
            }
        }
        if !converts && !scan.options.as_written() {
            return Err(changed(&method).at(place));
        }
    }
    Ok(())
}

pub(super) fn changed(by: &str) -> Error {
    let cause = format!("the code at `{}` may change the grid", shorten(by.trim_end_matches('(')));
    Error::input(cause).with_help(message![
        "code is not run: paste the grid alone, or what the code prints",
        "; to take each literal as it is written, give ",
        option("format").text("literal"),
    ])
}
