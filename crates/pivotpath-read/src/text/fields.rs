//! Named values beside a grid that would change the answer: each is obeyed, or is an error.

use super::line::ordinal;
use super::names::has;
use crate::alphabet::hint::DRAW_THEM;
use crate::options::Options;
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Error, Place, Result};

const STARTS: &str = "start starts begin source src entrance player spawn sx sy";
const GOALS: &str = "goal goals end ends target targets dest destination exit finish gx gy";
/// The words that may go with an end in the name of one number.
const AXES: &str = "x y r c i j row col column pos position point cell node location coord coords";
const GRIDS: &str = "grid map board maze level matrix";
const OBSTACLES: &str = "obstacles obstacle obs walls blocked blocks barriers mines coordinates \
    coords positions points";
/// What a list begins with, in YAML too.
pub(super) const OPENERS: [char; 4] = ['[', '(', '{', '-'];
const RULES: &str = "rules ruleset piece cart footprint diagonal diagonals";

/// What a name says of its value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Start,
    Goal,
    Rules,
    /// The places of blocked cells.
    Obstacles,
    Width,
    Height,
    /// The side of a square, or both sides in either order.
    Size,
}

#[derive(Default)]
pub(super) struct Fields {
    refusal: Option<Error>,
    sizes: Vec<Stated>,
    /// The rows and columns of the last grid, and how many of the open brackets it is in.
    grid: Option<(usize, usize, usize)>,
}

struct Stated {
    field: Field,
    sides: [usize; 2],
    /// How many brackets it is in.
    depth: usize,
    place: Place,
}

impl Field {
    /// What `name` says of a value that `is_list`, or is not.
    pub(super) fn named(name: &str, is_list: bool) -> Option<Self> {
        let parts =
            name.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
        let words = parts.flat_map(|part| part.split(|byte| !byte.is_ascii_alphabetic()));
        let words: Vec<&str> =
            words.filter_map(|it| str::from_utf8(it).ok()).filter(|it| !it.is_empty()).collect();
        let (&last, before) = words.split_last()?;
        let end = |word: &&str| {
            let is_of = |list| has(list, word) || has(list, word.trim_end_matches(['x', 'y']));
            is_of(STARTS).then_some(Self::Start).or(is_of(GOALS).then_some(Self::Goal))
        };
        let is_of_grid = before.iter().all(|word| has(GRIDS, word) || has("n num c", word));
        let is_of_walls = before.first().is_some_and(|it| has("obstacle wall blocked", it));
        Some(match last {
            _ if is_of_grid && has("width w wid cols columns ncols", last) => Self::Width,
            _ if is_of_grid && has("height h hei rows nrows", last) => Self::Height,
            _ if is_of_grid && has("size shape dimensions dims", last) => Self::Size,
            _ if has(GRIDS, last) => return None,
            _ if has("from", name) => Self::Start,
            _ if has("to", name) => Self::Goal,
            // `robot_start` is an end if it is a list, and so `end_time` is none.
            _ if words.iter().any(|it| end(it).is_some()) => {
                let is_plain = words.iter().all(|it| end(it).is_some() || has(AXES, it));
                words.iter().rev().find_map(end).filter(|_| is_list || is_plain)?
            }
            _ if has(RULES, last) => Self::Rules,
            _ if is_list && (has(OBSTACLES, last) || is_of_walls) => Self::Obstacles,
            _ => return None,
        })
    }

    /// Whether lists of this `width` are the field's own, and so no rows of a grid.
    pub(super) fn claims(self, width: usize, options: &Options) -> bool {
        match self {
            Self::Start | Self::Goal => width == 2,
            Self::Obstacles => width == 2 && !options.as_written(),
            Self::Rules => true,
            Self::Width | Self::Height | Self::Size => false,
        }
    }
}

impl Fields {
    /// Takes a field within `depth` brackets, whose value is at the start of `text`.
    pub(super) fn take(
        &mut self,
        field: Field,
        text: &str,
        depth: usize,
        place: Place,
        options: &Options,
    ) {
        let text = text.split(" /").next().unwrap_or_default();
        let inner = text.trim_start_matches(|it: char| it.is_whitespace() || OPENERS.contains(&it));
        let is_list = inner.len() < text.len();
        let until =
            |ends: &str| inner.split(|it| ends.contains(it)).next().unwrap_or_default().trim();
        let first = until(",;\n\r#])}");
        // As in `3`, `"3"`, `3 4`, `"x": 3` and `Point(3`.
        let last = first.rsplit([':', '=', '(', '[']).next().unwrap_or_default();
        let number = last.split(['"', '\'', ' ', '\t']).find(|it| !it.is_empty());
        let is_number = number.is_some_and(|it| it.parse::<f64>().is_ok());
        let is_set = (is_list || !first.contains(' ')) && !has("false none null 0", first);
        let (cause, help) = match field {
            Field::Start if options.start_given => return,
            Field::Goal if options.goal_given => return,
            Field::Start | Field::Goal if is_number => (
                "a start or a goal stands beside the grid, and is not read from there",
                message![option("start"), " and ", option("goal"), ", as row and column from 0"],
            ),
            Field::Rules if is_set && !options.rules_given => (
                "rules stand beside the grid, and are not read from there",
                message![option("rules"), " or ", option("piece")],
            ),
            Field::Obstacles if is_number && !options.as_written() => {
                return self.refusal = Some(places().at(place));
            }
            Field::Width | Field::Height | Field::Size => {
                let sides =
                    if is_list { until("])}") } else { first }.split([',', ' ', 'x', '×', '"']);
                let sides = sides.map(str::trim).filter(|it| !it.is_empty()).map(ordinal);
                let sides = match sides.collect::<Vec<_>>()[..] {
                    [Some(side @ 1..)] if field == Field::Size || !is_list => [side; 2],
                    [Some(one @ 1..), Some(other @ 1..)] if field == Field::Size => [one, other],
                    _ => return,
                };
                self.sizes.retain(|it| (it.field, it.depth) != (field, depth));
                return self.sizes.push(Stated { field, sides, depth, place });
            }
            _ => return,
        };
        let refusal = Error::input(cause).with_help(message!["give them with ", help]);
        self.refusal.get_or_insert(refusal.at(place));
    }

    fn stated(&self, field: Field, depth: usize) -> Option<&Stated> {
        self.sizes.iter().rfind(|it| it.field == field && it.depth <= depth)
    }

    /// The width that is stated for a list within `depth` brackets, if it is beyond doubt.
    pub(super) fn width(&self, depth: usize) -> Option<usize> {
        let [one, other] =
            self.stated(Field::Width, depth).or(self.stated(Field::Size, depth))?.sides;
        (one == other).then_some(one)
    }

    /// Refuses the fields so far that cannot be obeyed.
    pub(super) fn check(&self) -> Result<()> {
        self.refusal.clone().map_or(Ok(()), Err)
    }

    /// Hears of a grid within `depth` brackets, and refuses a stated size that it contradicts.
    pub(super) fn check_grid(&mut self, rows: usize, cols: usize, depth: usize) -> Result<()> {
        self.grid = Some((rows, cols, depth));
        let [width, height, size] =
            [Field::Width, Field::Height, Field::Size].map(|it| self.stated(it, usize::MAX));
        // Beside a width or a height, a size is more likely a tile's.
        let size = size.filter(|_| width.or(height).is_none());
        let wrong = (width.filter(|it| it.sides[0] != cols))
            .or(height.filter(|it| it.sides[0] != rows))
            .or(size.filter(|it| it.sides != [rows, cols] && it.sides != [cols, rows]));
        let Some(wrong) = wrong else { return Ok(()) };
        let cause = format!("the grid is {cols} wide and {rows} high, which contradicts this size");
        let help = "correct the size or remove it; a grid has every cell written out, row by row";
        Err(Error::input(cause).with_help(help).at(wrong.place.clone()))
    }

    /// Hears that the bracket at this `depth` has closed, or at 0 that the text has ended.
    pub(super) fn close(&mut self, depth: usize) -> Result<()> {
        if let Some((rows, cols, _)) = self.grid.filter(|grid| grid.2 >= depth) {
            self.check()?;
            self.check_grid(rows, cols, depth.saturating_sub(1))?;
        }
        self.sizes.retain(|it| it.depth < depth);
        Ok(())
    }
}

pub(super) fn places() -> Error {
    let help =
        message![DRAW_THEM, "; if this is the grid, give ", option("format").text("literal")];
    Error::input("this is a list of places, and no grid").with_help(help)
}
