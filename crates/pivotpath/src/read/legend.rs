//! What the values in a grid mean.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use super::Options;
use crate::support::error::choose;
use crate::support::remedy::{message, option};
use crate::{Error, Result};

/// Meanings for the values of a grid. It parses from `start=s,goal=S,blocked=H`.
///
/// The keys are `free`, `blocked`, `start` and `goal`, and may repeat. A value is a letter, a number
/// or a word. `start` and `goal` replace the usual marks, `free` and `blocked` add to the usual
/// values, and a value has the last meaning given to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend(Vec<(Value, Meaning)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Free,
    Blocked,
    Start,
    Goal,
    /// Free, but not for the poses that avoid this letter.
    Avoid(char),
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    /// However it is spelled.
    Number(f64),
    /// In this case only.
    Letter(char),
    /// In any case.
    Word(String),
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        use Meaning::{Blocked, Free, Goal, Start};
        let keys = [("free", Free), ("blocked", Blocked), ("start", Start), ("goal", Goal)];
        let entry = |entry: &str| {
            let (key, value) = entry.split_once('=').unwrap_or((entry, ""));
            let value = if value == " " { value } else { value.trim() };
            if value.is_empty() {
                return Err(Error::input(format_args!("`{entry}` in the legend is not KEY=VALUE"))
                    .with_help("write it like start=s,goal=S,blocked=H,blocked=2"));
            }
            Ok((Value::of(value), choose("legend key", key.trim(), &keys)?))
        };
        let text = text.strip_suffix(',').unwrap_or(text);
        text.split(',').map(entry).collect::<Result<_>>().map(Self)
    }
}

impl Value {
    fn of(text: &str) -> Self {
        match (number(text), lone(text)) {
            (Some(number), _) => Self::Number(number),
            (None, Some(letter)) => Self::Letter(letter),
            (None, None) => Self::Word(text.into()),
        }
    }
}

/// Every value with a meaning: the usual ones, then the rules', then the legend's, inverted if asked.
#[derive(Clone)]
pub(super) struct Alphabet {
    /// The last entry for a value is the one that counts.
    entries: Vec<(Value, Meaning)>,
    ascii: [Option<Meaning>; 128],
    avoiders: Vec<(char, Arc<str>)>,
}

impl Alphabet {
    pub(super) fn new(options: &Options) -> Self {
        use Meaning::{Avoid, Blocked, Free, Goal, Start};
        let free = ["0", ".", "false"].map(|text| (Value::of(text), Free));
        let blocked = ["1", "#", "true"].map(|text| (Value::of(text), Blocked));
        let letter = |letter: char| Value::of(letter.encode_utf8(&mut [0; 4]));
        let mut entries = [free, blocked].concat();
        entries.extend([(letter('S'), Start), (letter('G'), Goal)]);
        let mut avoiders = Vec::new();
        if let Some(rules) = &options.rules {
            let letters = rules.letters();
            let mut given = Vec::new();
            given.extend(letters.start.map(|start| (letter(start), Start)));
            given.extend(letters.goal.map(|goal| (letter(goal), Goal)));
            for &(pose, avoided) in &letters.avoid {
                given.push((letter(avoided), Avoid(avoided)));
                avoiders.push((avoided, rules.pose(pose).name().into()));
            }
            overlay(&mut entries, &given);
        }
        Self { avoiders, ..Self::finish(entries, options) }
    }

    /// For a format with letters of its own, and no marks.
    pub(super) fn of_letters(free: &str, blocked: &str, options: &Options) -> Self {
        let free = free.chars().map(|letter| (Value::Letter(letter), Meaning::Free));
        let blocked = blocked.chars().map(|letter| (Value::Letter(letter), Meaning::Blocked));
        Self::finish(free.chain(blocked).collect(), options)
    }

    fn finish(mut entries: Vec<(Value, Meaning)>, options: &Options) -> Self {
        overlay(&mut entries, &options.legend.0);
        for (_, meaning) in entries.iter_mut().filter(|_| options.invert) {
            *meaning = match *meaning {
                Meaning::Free => Meaning::Blocked,
                Meaning::Blocked => Meaning::Free,
                mark => mark,
            };
        }
        let mut ascii = [None; 128];
        for (value, meaning) in &entries {
            let letter = match *value {
                Value::Letter(letter) => Some(letter),
                _ => (0..10).find(|&n| *value == Value::Number(n.into())).map(digit),
            };
            if let Some(slot) = letter.and_then(|letter| ascii.get_mut(letter as usize)) {
                *slot = Some(*meaning);
            }
        }
        Self { entries, ascii, avoiders: Vec::new() }
    }

    #[inline]
    pub(super) fn letter(&self, letter: char) -> Option<Meaning> {
        match self.ascii.get(letter as usize) {
            Some(&meaning) => meaning,
            None => self.find(|value| *value == Value::Letter(letter)),
        }
    }

    /// Whether the legend makes a cell of something that usually divides cells.
    pub(super) fn has_separators(&self) -> bool {
        [' ', ';', '|'].into_iter().any(|letter| self.letter(letter).is_some())
    }

    pub(super) fn number(&self, number: f64) -> Option<Meaning> {
        self.find(|value| *value == Value::Number(number))
    }

    /// The meaning of one cell's text.
    #[inline]
    pub(super) fn value(&self, text: &str) -> Option<Meaning> {
        if let Some(letter) = lone(text) {
            return self.letter(letter);
        }
        match number(text) {
            Some(number) => self.number(number),
            None => self.find(
                |value| matches!(value, Value::Word(word) if word.eq_ignore_ascii_case(text)),
            ),
        }
    }

    /// The poses that may not rest on `letter`.
    pub(super) fn avoiders(&self, letter: char) -> impl Iterator<Item = &Arc<str>> {
        self.avoiders.iter().filter(move |(own, _)| *own == letter).map(|(_, pose)| pose)
    }

    fn find(&self, matches: impl Fn(&Value) -> bool) -> Option<Meaning> {
        self.entries.iter().rfind(|(value, _)| matches(value)).map(|&(_, meaning)| meaning)
    }
}

/// Adds meanings. A start or a goal among them takes the place of those before.
fn overlay(entries: &mut Vec<(Value, Meaning)>, given: &[(Value, Meaning)]) {
    for (_, meaning) in given {
        if matches!(meaning, Meaning::Start | Meaning::Goal) {
            entries.retain(|(_, old)| old != meaning);
        }
    }
    entries.extend_from_slice(given);
}

fn digit(number: u8) -> char {
    (b'0' + number).into()
}

#[inline]
fn lone(text: &str) -> Option<char> {
    let mut letters = text.chars();
    letters.next().filter(|_| letters.as_str().is_empty())
}

/// A number as programs and spreadsheets write it: `-1`, `0.`, `1,0`, `1e+00`, `0u8`, `1.0f`.
/// `01` is none, because it is more likely two cells.
pub(super) fn number(text: &str) -> Option<f64> {
    const SUFFIXES: [&str; 19] = [
        "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "usize", "isize", "f32", "f64", "f",
        "F", "L", "l", "u", "U", "d",
    ];
    let (sign, digits) = match text.strip_prefix(['-', '\u{2212}']) {
        Some(digits) => (-1.0, digits),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    if let [b'0', b'0'..=b'9', ..] | [] | [..b'0' | b':'.., ..] = digits.as_bytes() {
        return None;
    }
    let parsed = digits.parse().ok().or_else(|| match digits.split_once(',') {
        // `1,000` may be a thousand.
        Some((_, fraction)) if fraction.len() == 3 && !digits.starts_with('0') => None,
        Some((whole, fraction)) => format!("{whole}.{fraction}").parse().ok(),
        None => {
            let bare = SUFFIXES.iter().find_map(|suffix| digits.strip_suffix(suffix))?;
            bare.strip_suffix('_').unwrap_or(bare).parse().ok()
        }
    });
    parsed.map(|magnitude: f64| sign * magnitude)
}

/// The error for a value with no meaning.
#[cold]
pub(super) fn unknown(value: impl Display) -> Error {
    let value = value.to_string();
    if value.is_empty() {
        return Error::input("a cell is empty").with_help("write 0 for free or 1 for blocked");
    }
    let shown = super::notes::shorten(&value);
    let error = Error::input(format_args!("`{shown}` is not a cell value"));
    if matches!(&*value, "..." | "…" | "..") {
        return error.with_help(
            "cells were left out when this was printed: write the whole grid with numpy.save, \
             or print it after numpy.set_printoptions(threshold=sys.maxsize)",
        );
    }
    error.with_help(message![
        "0 is free and 1 is blocked; give other values a meaning with ",
        option("legend"),
        ", such as ",
        option("legend").text(format_args!("blocked={shown}")),
    ])
}
