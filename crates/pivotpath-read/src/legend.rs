//! What the values in a grid mean.

use std::str::FromStr;

use pivotpath_core::support::error::choose;
use pivotpath_core::{Error, Result, Weight};

/// Meanings for the values of a grid. It parses from `start=s,goal=S,blocked=H`.
///
/// The keys are `free`, `blocked`, `start` and `goal`, and may repeat. A value is a letter, a number
/// or a word. `start` and `goal` replace the usual marks, `free` and `blocked` add to the usual
/// values, and a value has the last meaning given to it. `rest=free` or `rest=blocked` is for every
/// value that has none. `avoid=f:standing` is a free cell that a pose may not rest on. Without a pose,
/// it is for those that the rules give a letter to avoid, or else for all.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub(super) entries: Vec<(Symbol, Meaning)>,
    pub(super) rest: Option<Meaning>,
    /// For each entry `avoid`, the pose that it names.
    pub(super) avoided: Vec<Option<String>>,
    /// As it was written, for a remedy to add to.
    pub(super) text: String,
}

/// Legends are equal however they were spelt.
impl PartialEq for Legend {
    fn eq(&self, other: &Legend) -> bool {
        (&self.entries, self.rest, &self.avoided) == (&other.entries, other.rest, &other.avoided)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Free,
    Blocked,
    Start,
    Goal,
    /// Free, but not for the poses of the alphabet's list with this index.
    Avoid(u32),
    /// Free, with a weight that may have been `rounded`.
    Weighted {
        weight: Weight,
        rounded: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Symbol {
    /// However it is spelled: the bits of an `f64`, with one zero and one NaN.
    Number(u64),
    /// In this case only.
    Letter(char),
    /// In any case, and kept in lower case.
    Word(String),
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        use Meaning::{Avoid, Blocked, Free, Goal, Start};
        let meanings = [Some(Free), Some(Blocked), Some(Start), Some(Goal), Some(Avoid(0)), None];
        let keys = ["free", "blocked", "start", "goal", "avoid", "rest"].into_iter().zip(meanings);
        let keys: Vec<_> = keys.collect();
        let text = text.strip_suffix(',').unwrap_or(text);
        let mut legend = Self { text: text.into(), ..Self::default() };
        // The comma of `1,000` ends no entry.
        let is_group = |part: &&str| part.len() == 3 && part.bytes().all(|it| it.is_ascii_digit());
        let mut parts = text.split(',').peekable();
        while let Some(first) = parts.next() {
            let groups = std::iter::from_fn(|| parts.next_if(is_group));
            let entry = groups.fold(first.to_owned(), |entry, group| entry + "," + group);
            let (key, value) = entry.split_once('=').unwrap_or((&entry, ""));
            let value = if value == " " { value } else { value.trim() };
            if value.is_empty() {
                return Err(Error::input(format_args!("`{entry}` in the legend is not KEY=VALUE"))
                    .with_help("write it like start=s,goal=S,blocked=H,blocked=2"));
            }
            match choose("legend key", key.trim(), &keys)? {
                Some(Avoid(_)) => {
                    let posed =
                        value.rsplit_once(':').filter(|it| !it.0.is_empty() && !it.1.is_empty());
                    let meaning = Avoid(legend.avoided.len() as u32);
                    legend.entries.push((Symbol::of(posed.map_or(value, |it| it.0)), meaning));
                    legend.avoided.push(posed.map(|(_, pose)| pose.into()));
                }
                Some(meaning) => legend.entries.push((Symbol::of(value), meaning)),
                None => legend.rest = choose("meaning for the rest", value, &keys[..2])?,
            }
        }
        Ok(legend)
    }
}

impl Symbol {
    pub(super) fn of(text: &str) -> Self {
        match (number(text).or_else(|| non_finite(text)), lone(text)) {
            (Some(number), _) => Self::number(number),
            (None, Some(letter)) => Self::Letter(letter),
            (None, None) => Self::Word(text.to_lowercase()),
        }
    }

    pub(super) fn number(number: f64) -> Self {
        Self::Number(if number.is_nan() { f64::NAN } else { number + 0.0 }.to_bits())
    }

    pub(super) fn letter(letter: char) -> Self {
        letter.to_digit(10).map_or(Self::Letter(letter), |digit| Self::number(digit.into()))
    }
}

impl Meaning {
    pub(super) fn inverted(self) -> Self {
        match self {
            Self::Free => Self::Blocked,
            Self::Blocked => Self::Free,
            other => other,
        }
    }

    /// `None` outside the range of weights.
    pub(super) fn weighing(number: f64) -> Option<Self> {
        let weight = Weight::try_from(number).ok()?;
        // A float of 32 bits is as near as it can be to the decimal that it was made from.
        let rounded = (weight.to_f64() as f32).to_bits() != ((number + 0.0) as f32).to_bits();
        Some(Self::Weighted { weight, rounded })
    }
}

#[inline]
pub(super) fn lone(text: &str) -> Option<char> {
    let mut letters = text.chars();
    letters.next().filter(|_| letters.as_str().is_empty())
}

/// `inf`, `-Infinity`, `np.inf`, `NaN`.
pub(super) fn non_finite(text: &str) -> Option<f64> {
    let bare = ["np.", "math."].iter().find_map(|module| text.strip_prefix(module)).unwrap_or(text);
    bare.parse().ok().filter(|number: &f64| !number.is_finite())
}

/// A number as programs and spreadsheets write it: `-1`, `0.`, `1,0`, `1e+00`, `0u8`, `1.0f`.
/// `01` is none, because it is more likely two cells.
pub(super) fn number(text: &str) -> Option<f64> {
    const SUFFIXES: &str = "u8 i8 u16 i16 u32 i32 u64 i64 usize isize f32 f64 f F L l u U d";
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
            let bare = SUFFIXES.split(' ').find_map(|suffix| digits.strip_suffix(suffix))?;
            bare.strip_suffix('_').unwrap_or(bare).parse().ok()
        }
    });
    parsed.map(|magnitude: f64| sign * magnitude)
}
