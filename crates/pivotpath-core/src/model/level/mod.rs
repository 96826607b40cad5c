//! Levels: maps whose cells act.

#[cfg(feature = "serde")]
mod file;
mod hops;
mod layer;
pub(crate) mod play;
mod refusal;
mod source;
mod tile;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub use hops::Hop;
pub(crate) use hops::Played;
pub(crate) use layer::NEVER_OPENS;
pub use layer::{TileLayer, TileState};
pub use refusal::Refusal;
use source::Source;
use tile::quoted;
pub use tile::{Names, Tile};

use crate::model::grid::{Size, check_size};
use crate::model::map::Marks;
use crate::model::{Cell, Grid, Map, Rules, Weight};
use crate::support::error::is_unprintable;
use crate::support::{Error, Result, limits};

/// The version of level files.
const FORMAT: i64 = 1;

/// Rows of letters, what each letter does, and perhaps the rules to play by. It prints as a level
/// file.
///
/// `.` is free, `#` is blocked, and `S` and `G` mark the ends. Any other letter needs a [`Tile`].
///
/// ```
/// # use pivotpath_core as pivotpath;
/// use pivotpath::{Level, Puzzle, Query, Rules, Tile};
///
/// let level = Level::new("k.S.DG")?
///     .tile('D', Tile { closed: true, ..Tile::default() })
///     .tile('k', Tile { open: Some("D".into()), ..Tile::default() });
/// let puzzle = Puzzle::new(level.map()?, &Rules::preset("point")?, &Query::new())?;
/// assert_eq!(puzzle.cost()?.found(), Some(7.into()));
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Level {
    pub(crate) size: Size,
    /// Row by row.
    pub(crate) letters: Arc<Vec<char>>,
    pub(crate) tiles: BTreeMap<char, Tile>,
    /// With what a file calls them, if it can.
    pub(crate) rules: Option<(Option<String>, Rules)>,
    pub(crate) description: Option<String>,
    source: Source,
}

/// What a letter says besides its tile.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Meaning<'a> {
    Free,
    Blocked,
    Start,
    Goal,
    AvoidedBy(&'a str),
}

impl<'a> Meaning<'a> {
    /// That of a letter which is no tile, under the first of these rules that knows it.
    pub(crate) fn of(letter: char, mut rules: impl Iterator<Item = &'a Rules>) -> Option<Self> {
        let in_rules = |rules: &'a Rules| {
            let letters = rules.letters();
            let entry = letters.avoid.iter().find(|&&(_, own)| own == letter);
            let avoided = entry.map(|&(pose, _)| Self::AvoidedBy(rules.pose(pose).name()));
            let start = (letters.start == Some(letter)).then_some(Self::Start);
            start.or((letters.goal == Some(letter)).then_some(Self::Goal)).or(avoided)
        };
        rules.find_map(in_rules).or(match letter {
            '.' => Some(Self::Free),
            '#' => Some(Self::Blocked),
            'S' => Some(Self::Start),
            'G' => Some(Self::Goal),
            _ => None,
        })
    }
}

impl Level {
    /// A level without tiles, from one row of letters on each line. White space around a row, and
    /// blank lines around the map, are passed over.
    ///
    /// # Errors
    /// If there are no rows, they differ in length, or they pass a limit.
    pub fn new(map: &str) -> Result<Self> {
        Self::parse(map, Source::of_map(map))
    }

    /// As [`new`](Self::new), from a list of rows. An error names its cell, and has no place.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self> {
        let rows: Vec<&str> = rows.iter().map(|row| row.as_ref().trim()).collect();
        Self::parse(&rows.join("\n"), Source::default())
    }

    fn parse(map: &str, mut source: Source) -> Result<Self> {
        if map.len() > limits::LEVEL_FILE {
            return Err(too_large());
        }
        let rows: Vec<&str> = map.trim().lines().map(str::trim).collect();
        source.find_rows(&rows);
        let cols = rows.first().map_or(0, |row| row.chars().count());
        check_size(rows.len(), cols).map_err(|error| source.at_key(None, "map", error))?;
        for (index, row) in rows.iter().enumerate() {
            let len = row.chars().count();
            if len != cols {
                let error = Error::input(format_args!(
                    "row {index} has {len} cells, but the rows above it have {cols}"
                ));
                let cell = Cell::new(index as i32, len.min(cols) as i32);
                return Err(source.at_cell(cell, error.with_help("fill short rows with `#`")));
            }
        }
        let letters = rows.iter().flat_map(|row| row.chars()).collect();
        Ok(Self { source, ..Self::of_letters(Size { rows: rows.len(), cols }, letters) })
    }

    pub(crate) fn of_letters(size: Size, letters: Vec<char>) -> Self {
        let (letters, tiles, source) = (Arc::new(letters), BTreeMap::new(), Source::default());
        Self { size, letters, tiles, rules: None, description: None, source }
    }

    /// Says what the cells of a letter do, in place of what they did.
    pub fn tile(mut self, letter: char, tile: Tile) -> Self {
        self.source.forget(letter);
        self.tiles.insert(letter, tile);
        self
    }

    /// Sets the rules that it is played by where none are asked for.
    pub fn with_rules(mut self, rules: &Rules) -> Self {
        if self.rules() != Some(rules) {
            self.rules = Some((preset_name(rules), rules.clone()));
        }
        self
    }

    /// The rules that it names, if any.
    pub fn rules(&self) -> Option<&Rules> {
        self.rules.as_ref().map(|(_, rules)| rules)
    }

    /// What a file calls those rules: a preset's name or a path. Rules that a program built have none.
    pub fn rules_name(&self) -> Option<&str> {
        self.rules.as_ref()?.0.as_deref()
    }

    /// Sets the text that says what it is.
    pub fn with_description(self, description: impl Into<String>) -> Self {
        Self { description: Some(description.into()), ..self }
    }

    /// The text that says what it is, if any.
    pub fn description(&self) -> Option<&str> {
        self.description.as_deref()
    }

    /// Its tiles, by their letters.
    pub fn tiles(&self) -> &BTreeMap<char, Tile> {
        &self.tiles
    }

    /// The numbers of rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every cell with its letter, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, char)> + '_ {
        let rows = self.letters.chunks(self.size.cols).zip(0..);
        rows.flat_map(|(letters, row)| {
            letters.iter().zip(0..).map(move |(&letter, col)| (Cell::new(row, col), letter))
        })
    }

    /// The cells of one letter, in reading order.
    pub fn cells_of(&self, letter: char) -> impl Iterator<Item = Cell> + '_ {
        self.cells().filter(move |&(_, own)| own == letter).map(|(cell, _)| cell)
    }

    /// The map to set puzzles on.
    ///
    /// # Errors
    /// If a letter has no meaning, a tile names a letter that it cannot, or a limit is passed.
    pub fn map(&self) -> Result<Map> {
        self.map_for(None)
    }

    /// As [`map`](Self::map), where other rules than its own may give letters a meaning.
    ///
    /// # Errors
    /// As [`map`](Self::map).
    pub fn map_for(&self, other: Option<&Rules>) -> Result<Map> {
        let layer = TileLayer::new(self)?;
        let mut map = Map::from(Grid::new(self.size.rows, self.size.cols)?);
        let mut marks = Marks::default();
        for (cell, letter) in self.cells() {
            match self.meaning(letter, other) {
                Some(Meaning::Free) => {}
                Some(Meaning::Blocked) => map.set_blocked(cell, true)?,
                Some(Meaning::Start) => marks.start.push(cell),
                Some(Meaning::Goal) => marks.goal.push(cell),
                Some(Meaning::AvoidedBy(pose)) => map.avoid(pose, cell)?,
                None => return Err(self.source.at_cell(cell, unknown_letter(letter))),
            }
            let Some((_, tile)) = layer.tile(cell) else { continue };
            if let Some(weight) = tile.weight {
                let placed = |error| self.fault(letter, "weight", error);
                map.set_weight(cell, Weight::try_from(weight).map_err(placed)?)?;
            }
            Names::of(tile.avoid.as_ref()).iter().try_for_each(|pose| map.avoid(pose, cell))?;
        }
        if marks.start.len().max(marks.goal.len()) > limits::MARKS {
            return Err(Error::limit("the number of marks of an end", limits::MARKS));
        }
        Ok(Map { marks: Arc::new(marks), tiles: Some(layer), ..map })
    }

    /// `S` and `G` may be tiles as well as marks. Any other letter that is a tile is only that.
    pub(crate) fn meaning<'a>(
        &'a self,
        letter: char,
        other: Option<&'a Rules>,
    ) -> Option<Meaning<'a>> {
        if !matches!(letter, 'S' | 'G') && self.tiles.contains_key(&letter) {
            return Some(Meaning::Free);
        }
        Meaning::of(letter, other.into_iter().chain(self.rules()))
    }

    /// Refuses rules that lack a pose or a move that a tile names.
    pub(crate) fn check_names(&self, rules: &Rules) -> Result<()> {
        for (&letter, tile) in &self.tiles {
            for (key, poses) in [("avoid", &tile.avoid), ("when", &tile.when)] {
                for pose in Names::of(poses.as_ref()) {
                    rules.pose_named(pose).map_err(|error| self.fault(letter, key, error))?;
                }
            }
            let then = tile.then.as_slice().iter().filter(|&name| name != Tile::SAME);
            let limited = [("enter", &tile.enter), ("leave", &tile.leave)].into_iter().flat_map(
                |(key, moves)| Names::of(moves.as_ref()).iter().map(move |name| (key, name)),
            );
            for (key, name) in limited.chain(then.map(|name| ("then", name))) {
                rules.check_move(name).map_err(|error| self.fault(letter, key, error))?;
            }
        }
        Ok(())
    }

    /// An error in a key of a tile, at its place in the file.
    fn fault(&self, letter: char, key: &str, error: Error) -> Error {
        let error = error.prefixed(format_args!("`{key}` of the tile `{letter}`: "));
        self.source.at_key(Some(letter), key, error)
    }

    /// The letter that is the key of a tile.
    ///
    /// # Errors
    /// If the text is not one visible letter.
    pub fn letter(key: &str) -> Result<char> {
        key.parse().ok().filter(|&letter| is_visible(letter)).ok_or_else(|| {
            Error::input(format_args!("a tile is named by one letter of the map, not by `{key}`"))
        })
    }
}

fn is_visible(letter: char) -> bool {
    !letter.is_whitespace() && !is_unprintable(letter) && letter != char::REPLACEMENT_CHARACTER
}

fn unknown_letter(letter: char) -> Error {
    if !is_visible(letter) {
        return Error::input(format_args!("the map holds {letter:?}, which cannot be a cell"))
            .with_help("write one letter a cell, with nothing between them, in UTF-8");
    }
    Error::input(format_args!("the map holds `{letter}`, which is no tile")).with_help(
        format_args!(
            "add a table [tiles.{}], or write `.` for a free cell and `#` for a blocked one",
            key(letter)
        ),
    )
}

fn too_large() -> Error {
    Error::limit("the size of the level", format_args!("{} MiB", limits::LEVEL_FILE >> 20))
}

/// A letter as a key of TOML.
fn key(letter: char) -> String {
    if letter.is_ascii_alphanumeric() { letter.into() } else { quoted(&letter.to_string()) }
}

#[cfg(feature = "serde")]
fn preset_name(rules: &Rules) -> Option<String> {
    let is_it = |name: &&str| Rules::preset(name).is_ok_and(|preset| preset == *rules);
    Rules::preset_names().find(is_it).map(String::from)
}

#[cfg(not(feature = "serde"))]
fn preset_name(_: &Rules) -> Option<String> {
    None
}

/// Rules that are neither a preset nor a file are left out.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "format = {FORMAT}")?;
        if let Some(description) = &self.description {
            writeln!(f, "description = {}", quoted(description))?;
        }
        if let Some(name) = self.rules_name() {
            writeln!(f, "rules = {}", quoted(name))?;
        }
        writeln!(f, "map = \"\"\"")?;
        for row in self.letters.chunks(self.size.cols) {
            let row = quoted(&row.iter().collect::<String>());
            writeln!(f, "{}", &row[1..row.len() - 1])?;
        }
        writeln!(f, "\"\"\"")?;
        self.tiles.iter().try_for_each(|(&letter, tile)| {
            writeln!(f, "\n[tiles.{}]", key(letter))?;
            tile.entries().try_for_each(|(key, value)| writeln!(f, "{key} = {value}"))
        })
    }
}
