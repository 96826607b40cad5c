//! The meanings in force while an input is read.

pub(crate) mod hint;

use std::sync::{Arc, OnceLock};

use hint::Tally;

use crate::legend::{Legend, Meaning, Symbol, lone};
use crate::options::Options;
use crate::scan::decode;

/// Every value with a meaning: the usual ones, then the rules', then the caller's, inverted if asked.
pub(crate) struct Alphabet {
    /// The last entry for a value is the one that counts.
    entries: Vec<(Symbol, Meaning)>,
    legend: Legend,
    /// Whether numbers are weights.
    pub(crate) weights: bool,
    ascii: [Option<Meaning>; 128],
    /// The poses that may not rest on a value: for the legend's entries, and then for the rules'.
    pub(crate) avoiders: Vec<Vec<Arc<str>>>,
    /// The start of the text, and its tally once a hint has needed it.
    head: String,
    tally: OnceLock<Tally>,
}

impl Alphabet {
    pub(crate) fn new(options: &Options) -> Self {
        use Meaning::{Avoid, Blocked, Free, Goal, Start};
        let usual = [(".", Free), ("false", Free), ("#", Blocked), ("true", Blocked)];
        let digits = [("0", Free), ("1", Blocked)].into_iter().filter(|_| !options.weights);
        let usual = usual.into_iter().chain(digits).chain([("S", Start), ("G", Goal)]);
        let mut entries: Vec<_> =
            usual.map(|(text, meaning)| (Symbol::of(text), meaning)).collect();
        let mut avoiders = Vec::new();
        if let Some(rules) = &options.rules {
            let letters = rules.letters();
            entries.extend(letters.start.map(|start| (Symbol::letter(start), Start)));
            entries.extend(letters.goal.map(|goal| (Symbol::letter(goal), Goal)));
            for &(_, letter) in &letters.avoid {
                let index = options.legend.avoided.len() + avoiders.len();
                entries.push((Symbol::letter(letter), Avoid(index as u32)));
                let alike = letters.avoid.iter().filter(|it| it.1 == letter);
                avoiders.push(alike.map(|it| rules.pose(it.0).name().into()).collect());
            }
        }
        let mut alphabet = Self::finish(entries, options);
        alphabet.avoiders.extend(avoiders);
        alphabet
    }

    /// For a format with letters of its own, and no marks.
    pub(crate) fn of_letters(free: &str, blocked: &str, options: &Options) -> Self {
        let free = free.chars().map(|letter| (Symbol::letter(letter), Meaning::Free));
        let blocked = blocked.chars().map(|letter| (Symbol::Letter(letter), Meaning::Blocked));
        Self::finish(free.chain(blocked).collect(), options)
    }

    fn finish(mut entries: Vec<(Symbol, Meaning)>, options: &Options) -> Self {
        let (mut legend, weights) = (options.legend.clone(), options.weights);
        let weighed = options.weighed.iter();
        let weighed =
            weighed.filter_map(|(text, n)| Some((Symbol::of(text), Meaning::weighing(*n)?)));
        let given: Vec<_> = legend.entries.iter().cloned().chain(weighed).collect();
        // A start or a goal that is given takes the place of those before.
        let is_mark = |meaning| matches!(meaning, Meaning::Start | Meaning::Goal);
        entries.retain(|&(_, old)| !is_mark(old) || given.iter().all(|&(_, new)| new != old));
        entries.extend(given);
        let meanings = entries.iter_mut().map(|(_, meaning)| meaning).chain(&mut legend.rest);
        for meaning in meanings.filter(|_| options.invert) {
            *meaning = meaning.inverted();
        }
        let avoiders = legend.avoided.iter().map(|named| match named {
            Some(pose) => vec![pose.as_str().into()],
            None => usual_avoiders(options),
        });
        let (avoiders, ascii, head) = (avoiders.collect(), [None; 128], String::new());
        let alphabet =
            Self { entries, legend, weights, ascii, avoiders, head, tally: OnceLock::new() };
        let ascii = std::array::from_fn(|byte| alphabet.find(&Symbol::letter((byte as u8).into())));
        Self { ascii, ..alphabet }
    }

    /// For a drawing in which spaces stand among cells.
    pub(crate) fn let_rest_cover_spaces(&mut self) {
        self.ascii[usize::from(b' ')] = self.letter(' ').or(self.rest());
    }

    /// Keeps the start of the text, for hints.
    pub(crate) fn see(&mut self, head: &[u8]) {
        self.head = decode(head).into();
    }

    #[inline]
    pub(crate) fn letter(&self, letter: char) -> Option<Meaning> {
        let ascii = self.ascii.get(letter as usize).copied();
        ascii.unwrap_or_else(|| self.find(&Symbol::Letter(letter)))
    }

    pub(crate) fn number(&self, number: f64) -> Option<Meaning> {
        self.find(&Symbol::number(number))
    }

    /// The meaning of one cell's text.
    #[inline]
    pub(crate) fn value(&self, text: &str) -> Option<Meaning> {
        lone(text).map_or_else(|| self.find(&Symbol::of(text)), |letter| self.letter(letter))
    }

    /// The numbers that have a meaning of their own.
    pub(crate) fn named_numbers(&self) -> impl Iterator<Item = f64> {
        self.entries.iter().filter_map(|(symbol, _)| match symbol {
            Symbol::Number(bits) => Some(f64::from_bits(*bits)),
            _ => None,
        })
    }

    /// The meaning of values that have none of their own.
    pub(crate) fn rest(&self) -> Option<Meaning> {
        self.legend.rest
    }

    /// Whether a text has a meaning that is not just that of the rest.
    pub(crate) fn lists(&self, text: &str) -> bool {
        let symbol = Symbol::of(text);
        let is_number = matches!(symbol, Symbol::Number(_));
        if is_number { self.find(&symbol) } else { last(&self.entries, &symbol) }.is_some()
    }

    /// Whether the legend makes a cell of something that usually divides cells.
    pub(crate) fn has_separators(&self) -> bool {
        [' ', ';', '|'].into_iter().any(|letter| self.letter(letter).is_some())
    }

    /// Whether a cell can be more than free, blocked or a mark.
    pub(crate) fn has_weights_or_avoids(&self) -> bool {
        let is_more = |meaning| matches!(meaning, Meaning::Avoid(_) | Meaning::Weighted { .. });
        self.weights || self.entries.iter().any(|&(_, meaning)| is_more(meaning))
    }

    fn find(&self, symbol: &Symbol) -> Option<Meaning> {
        last(&self.entries, symbol).or_else(|| self.unlisted(symbol))
    }

    fn unlisted(&self, symbol: &Symbol) -> Option<Meaning> {
        let is_value = match *symbol {
            Symbol::Number(bits) if self.weights => match f64::from_bits(bits) {
                number if number < 0.0 || number.is_infinite() => return Some(Meaning::Blocked),
                number => return Meaning::weighing(number).or(self.rest()),
            },
            Symbol::Number(_) => true,
            // Where a space is a cell, the text is a drawing, and a bar is one of its strokes.
            Symbol::Letter('|') => last(&self.entries, &Symbol::Letter(' ')).is_some(),
            // What divides or encloses cells is none unless it is listed, and nor is `0*3` or `...`.
            Symbol::Letter(letter) => {
                !letter.is_control()
                    && !letter.is_whitespace()
                    && !",;[]{}\"`…\u{fffd}".contains(letter)
            }
            Symbol::Word(ref word) => {
                word.starts_with(char::is_alphabetic)
                    && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
            }
        };
        self.rest().filter(|_| is_value)
    }
}

fn last(entries: &[(Symbol, Meaning)], symbol: &Symbol) -> Option<Meaning> {
    entries.iter().rfind(|(own, _)| own == symbol).map(|&(_, meaning)| meaning)
}

/// The poses that an entry `avoid` of the legend is for, if it names none.
fn usual_avoiders(options: &Options) -> Vec<Arc<str>> {
    let rules = options.rules.clone().unwrap_or_else(pivotpath_core::Rules::snake);
    let is_usual = |id| rules.letters().avoid.is_empty() || rules.avoid_letter(id).is_some();
    rules.poses().iter().filter(|pose| is_usual(pose.id())).map(|it| it.name().into()).collect()
}
