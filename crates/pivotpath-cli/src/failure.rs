//! Why a command could not answer, and how that is shown.

use std::path::Path;
use std::{fmt, io};

use anstyle::{AnsiColor, Style};
use pivotpath::remedy::{Remedy, Value};
use pivotpath::request::flag_name;
use pivotpath::{Error, printable};
use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

const ERROR: Style = AnsiColor::Red.on_default().bold();
pub(crate) const ASIDE: Style = AnsiColor::Cyan.on_default().bold();

pub(crate) enum Failure {
    Library(Error),
    Usage(clap::Error),
    Compile(pivotpath::judge::CompileError),
}

impl Failure {
    /// For `map_err`: the error is about this file.
    pub(crate) fn in_file<E: Into<Error>>(path: &Path) -> impl Fn(E) -> Self {
        move |error| error.into().in_file(file_name(path)).into()
    }

    /// Flags that do not go together, or another fault that has no place.
    pub(crate) fn plain(message: impl fmt::Display) -> Self {
        Error::input(message).into()
    }
}

/// Words a remedy as a flag that can be pasted into a shell.
pub(crate) fn as_flag(remedy: &Remedy) -> Option<String> {
    let flag = match remedy.option {
        "feature" => return None,
        "rule_file" => "--rules".into(),
        option => format!("--{}", flag_name(option)),
    };
    Some(match &remedy.value {
        None | Some(Value::On) => flag,
        Some(Value::Text(text)) => {
            let joint = if text.starts_with('-') { '=' } else { ' ' };
            format!("{flag}{joint}{}", shlex::try_quote(text).ok()?)
        }
        Some(Value::Number(number)) => format!("{flag} {number}"),
    })
}

/// How a file is named to a person.
pub(crate) fn file_name(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { printable(&path.to_string_lossy()) }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error.worded(as_flag))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Error::from(error).into()
    }
}

/// An object with the one key `error`.
impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let error = match self {
            Self::Library(error) => error,
            Self::Usage(usage) => &Error::input(usage),
            Self::Compile(messages) => &Error::input(messages),
        };
        serializer.collect_map([("error", error)])
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (error, file) = match self {
            Self::Library(error) => (error, error.file()),
            // Clap quotes what was typed as it is.
            Self::Usage(usage) => {
                let text = usage.render().to_string();
                let text = text.strip_prefix("error:").map_or(Ok(&*text), |rest| {
                    write!(f, "{ERROR}error{ERROR:#}:").map(|()| rest)
                })?;
                return text.lines().try_for_each(|line| writeln!(f, "{}", printable(line)));
            }
            Self::Compile(messages) => return writeln!(f, "{ERROR}error{ERROR:#}: {messages}"),
        };
        writeln!(f, "{ERROR}error{ERROR:#}: {}", error.message())?;
        let margin = " ".repeat(error.place().map_or(1, |place| place.line().to_string().len()));
        if let Some(place) = error.place() {
            let (line, text, span) = (place.line(), place.excerpt(), place.span());
            let file = file.map(|file| format!("{file}:")).unwrap_or_default();
            writeln!(f, "{margin}{ASIDE}-->{ASIDE:#} {file}{line}:{}", place.column())?;
            if !text.is_empty() {
                let indent = " ".repeat(text[..span.start].width());
                let carets = "^".repeat(text[span].width().max(1));
                writeln!(f, "{ASIDE}{line} |{ASIDE:#} {text}")?;
                writeln!(f, "{ASIDE}{margin} |{ASIDE:#} {indent}{ERROR}{carets}{ERROR:#}")?;
            }
        } else if let Some(file) = file {
            writeln!(f, "{margin}{ASIDE}-->{ASIDE:#} {file}")?;
        }
        let is_grid =
            error.raw_os_error().is_some() && file.is_some_and(|name| name.contains(['[', '{']));
        let piped = is_grid
            .then_some("a grid goes in a file, or in a pipe: echo '[[0,0]]' | pivotpath solve");
        error.help().or(piped).map_or(Ok(()), |help| writeln!(f, "{ASIDE}help{ASIDE:#}: {help}"))
    }
}
