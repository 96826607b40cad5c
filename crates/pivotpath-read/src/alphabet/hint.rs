//! What to say of a value that has no meaning. A remedy is offered only if it may give the grid
//! that was meant, and where two are likely, both are.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use super::Alphabet;
use crate::legend::{Legend, Meaning, Symbol, lone, non_finite, number};
use crate::scan::shorten;
use pivotpath_core::support::remedy::{Message, Remedy, message, option};
use pivotpath_core::{Error, Weight, printable};

pub(crate) const DRAW_THEM: &str =
    "write the whole grid, with 1 in each blocked cell and 0 in the others";

/// What the head of a text holds.
pub(super) struct Tally {
    /// How often each character stands outside prose.
    letters: BTreeMap<char, usize>,
    /// Whether its numbers come in pairs, but for a size or a count before them.
    is_pairs: bool,
}

impl Tally {
    pub(super) fn of(text: &str) -> Self {
        let divides = |letter: char| letter.is_whitespace() || ",;:=|[]{}()\"'`".contains(letter);
        let width = text.lines().next().map(str::len);
        let is_drawing =
            text.lines().nth(1).is_some() && text.lines().all(|it| Some(it.len()) == width);
        let is_prose = |piece: &str| {
            piece.chars().all(char::is_alphabetic)
                && !piece.chars().skip(1).any(char::is_uppercase)
                && piece.chars().collect::<BTreeSet<_>>().len() > 2
                && !is_drawing
        };
        let mut letters = BTreeMap::new();
        for letter in text.split(divides).filter(|piece| !is_prose(piece)).flat_map(str::chars) {
            *letters.entry(letter).or_default() += 1;
        }
        let numbers = |list: &str| list.split(divides).filter(|it| number(it).is_some()).count();
        let lists: Vec<usize> =
            text.split(['\n', ']', ')']).map(numbers).filter(|&it| it > 0).collect();
        let (head, rest) = lists.split_at(lists.len().min(2));
        let is_pairs =
            !rest.is_empty() && head.iter().all(|&it| it <= 3) && rest.iter().all(|&it| it == 2);
        Self { letters, is_pairs }
    }
}

impl Alphabet {
    /// The legend so far, with more entries.
    pub(crate) fn remedy(&self, entries: impl Display) -> Remedy {
        let comma = if self.legend.text.is_empty() { "" } else { "," };
        option("legend").text(format_args!("{}{comma}{entries}", self.legend.text))
    }

    /// The error for a value with no meaning.
    #[cold]
    pub(crate) fn unknown(&self, value: impl Display) -> Error {
        let value = value.to_string();
        let shown = if value == " " { "a space".into() } else { format!("`{}`", shorten(&value)) };
        let error = Error::input(format_args!("{shown} is not a cell value"));
        let number = number(&value).or_else(|| non_finite(&value));
        // A decimal comma would end the entry.
        let spelled = if number.is_some() { value.replace(',', ".") } else { value.clone() };
        let legend = format!("free={spelled}").parse::<Legend>();
        let can_be_named = legend.is_ok_and(|it| it.entries[0].0 == Symbol::of(&value))
            && shorten(&printable(&value)) == value;
        let usual = if self.weights {
            format!("a weight is a number from 0 to {}", Weight::MAX)
        } else {
            "0 is free and 1 is blocked".into()
        };
        error.with_help(match number {
            _ if value.is_empty() => return Error::input("a cell is empty").with_help(usual),
            _ if matches!(&*value, "..." | "…" | "..") => message![
                "cells were left out when this was printed: write the whole grid with numpy.save, \
                 or print it after numpy.set_printoptions(threshold=sys.maxsize)"
            ],
            _ if value.contains(char::REPLACEMENT_CHARACTER) => message!["save the file as UTF-8"],
            None if value.starts_with(char::is_numeric) && (self.weights || !value.is_ascii()) => {
                message!["write each number in the digits 0 to 9, with no unit, and no separator for thousands"]
            }
            _ if !can_be_named => message![usual],
            Some(-1.0) => message![
                usual,
                "; if -1 is no tile, as in Tiled's CSV, give ",
                self.remedy("free=-1,rest=blocked,blocked=0"),
                "; if it is a wall among weights, give ",
                option("weights").on(),
            ],
            Some(_) if self.tally().is_pairs => {
                message!["these pairs look like the places of cells; ", DRAW_THEM]
            }
            Some(number) if !number.is_nan() && !self.weights => message![
                usual,
                "; if the numbers are weights, give ",
                option("weights").on(),
                "; to block these cells, give ",
                self.remedy(format_args!("blocked={spelled}")),
            ],
            _ => self.likely_meanings(&spelled, usual),
        })
    }

    fn tally(&self) -> &Tally {
        self.tally.get_or_init(|| Tally::of(&self.head))
    }

    /// A lone letter is likely an end that the grid lacks, and the commonest a floor that it lacks.
    fn likely_meanings(&self, value: &str, usual: String) -> Message {
        let letters = &self.tally().letters;
        let has = |meaning| letters.keys().any(|&letter| self.letter(letter) == Some(meaning));
        let strangers = letters.iter().filter(|(letter, _)| self.letter(**letter).is_none());
        let most = strangers.map(|(_, count)| *count).max();
        let count = lone(value).and_then(|letter| letters.get(&letter)).copied();
        let (start, goal) = (("the start", "start"), ("the goal", "goal"));
        let (floor, wall) = (("floor", "free"), ("a wall", "blocked"));
        let (has_floor, has_wall) = (has(Meaning::Free), has(Meaning::Blocked));
        let meanings = match (count, has(Meaning::Start), has(Meaning::Goal)) {
            (Some(1), true, false) => vec![goal],
            (Some(1), false, true) => vec![start],
            (Some(1), false, false) => vec![start, goal, wall],
            _ if has_wall && !has_floor && (count == most || value == " ") => vec![floor],
            _ if has_floor && !has_wall && value == " " => vec![wall],
            _ => vec![floor, wall],
        };
        meanings.into_iter().fold(message![usual], |help, (what, key)| {
            let remedy = self.remedy(format_args!("{key}={value}"));
            message![help, "; if this is ", what, ", give ", remedy]
        })
    }
}
