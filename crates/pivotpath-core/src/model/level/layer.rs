//! A level's tiles on a map, and their state as bits.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Level, Tile};
use crate::model::Cell;
use crate::support::{Control, Error, Reservation, Result, limits};

/// Which tiles are closed, and which cells have been collected. It means something only to the
/// [`TileLayer`] that it is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileState(pub(crate) u64);

/// That of a map on which nothing can change.
impl Default for TileState {
    fn default() -> Self {
        Self(NEVER_OPENS)
    }
}

/// The bit that all tiles share which are closed for good. It is set in every state.
pub(crate) const NEVER_OPENS: u64 = 1 << limits::STATE_BITS;

/// A change of a [`TileState`], which clears, sets, flips or keeps each bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    keep: u64,
    flip: u64,
}

impl Change {
    pub(crate) const NONE: Self = Self { keep: !0, flip: 0 };

    pub(super) fn set(bits: u64) -> Self {
        Self { keep: !bits, flip: bits }
    }

    /// This, and then `next`.
    pub(super) fn then(self, next: Self) -> Self {
        Self { keep: self.keep & next.keep, flip: (self.flip & next.keep) ^ next.flip }
    }

    #[inline]
    pub(crate) fn apply(self, state: TileState) -> TileState {
        TileState((state.0 & self.keep) ^ self.flip)
    }
}

/// The tiles of a map that came from a [`Level`], in some state. Clones are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct TileLayer {
    layout: Arc<Layout>,
    pub(crate) state: TileState,
}

#[derive(Debug, PartialEq)]
struct Layout {
    level: Level,
    /// In the order of their letters.
    kinds: Vec<Kind>,
    /// For each cell, the index of its kind, or `NO_TILE`.
    cells: Vec<u8>,
    /// The cells to collect, sorted. They have the lowest bits of a state.
    to_collect: Vec<Cell>,
    is_plain: bool,
}

const NO_TILE: u8 = u8::MAX;

/// A tile that has cells, with what it names looked up.
#[derive(Debug, PartialEq)]
pub(super) struct Kind {
    pub(super) letter: char,
    pub(super) tile: Tile,
    /// The bit that is set while it is closed, or 0 if it never is.
    pub(super) closed: u64,
    /// What its `open`, `close` and `toggle` do.
    pub(super) switches: Change,
    pub(super) goto: Option<Cell>,
}

impl TileLayer {
    pub(crate) fn new(level: &Level) -> Result<Self> {
        check_tiles(level)?;
        let letters: Vec<char> = level.tiles.keys().copied().collect();
        let mut is_used = vec![false; letters.len()];
        for index in level.letters.iter().filter_map(|it| letters.binary_search(it).ok()) {
            is_used[index] = true;
        }
        let used = || level.tiles.iter().zip(&is_used).filter(|it| *it.1).map(|it| it.0);
        let letters: Vec<char> = used().map(|(&letter, _)| letter).collect();
        let index = |letter| letters.binary_search(letter).map_or(NO_TILE, |index| index as u8);
        let cells: Vec<u8> = level.letters.iter().map(index).collect();

        let collected = used().filter(|(_, tile)| tile.collect);
        let mut to_collect: Vec<Cell> = collected.flat_map(|it| level.cells_of(*it.0)).collect();
        to_collect.sort_unstable();
        let is_switched = |letter: char| {
            used().any(|(_, tile)| tile.switches().iter().any(|it| it.1.contains(letter)))
        };
        let switched: Vec<char> = letters.iter().copied().filter(|&it| is_switched(it)).collect();
        check_bits(to_collect.len(), switched.len())?;
        let bits: BTreeMap<char, u64> =
            switched.into_iter().zip(to_collect.len()..).map(|(it, at)| (it, 1 << at)).collect();

        let (mut kinds, mut state) = (Vec::new(), NEVER_OPENS);
        for (&letter, tile) in used() {
            let [open, close, toggle] = tile.switches().map(|(_, letters)| {
                letters.chars().filter_map(|it| bits.get(&it)).fold(0, |all, bit| all | bit)
            });
            let change = Change { keep: !open, flip: 0 }
                .then(Change::set(close))
                .then(Change { keep: !0, flip: toggle });
            let fixed = if tile.closed { NEVER_OPENS } else { 0 };
            let closed = bits.get(&letter).copied().unwrap_or(fixed);
            state |= if tile.closed { closed } else { 0 };
            let goto = tile.goto.as_deref().map(|target| landing(level, target)).transpose();
            let goto = goto.map_err(|error| level.fault(letter, "goto", error))?;
            kinds.push(Kind { letter, tile: tile.clone(), closed, switches: change, goto });
        }
        let is_plain = kinds.iter().all(|kind| kind.tile.is_plain());
        let layout = Layout { level: level.clone(), kinds, cells, to_collect, is_plain };
        Ok(Self { layout: Arc::new(layout), state: TileState(state) })
    }

    /// The level as it was at first.
    pub fn level(&self) -> &Level {
        &self.layout.level
    }

    /// Which tiles are closed, and which cells have been collected.
    pub fn state(&self) -> TileState {
        self.state
    }

    /// The same tiles in another of their states.
    #[must_use]
    pub fn in_state(&self, state: TileState) -> Self {
        Self { state, ..self.clone() }
    }

    /// The tiles of a level with the same cells, as far as they can be in this state.
    pub(crate) fn with_level(&self, level: &Level) -> Result<Self> {
        let (layer, mut state) = (Self::new(level)?, NEVER_OPENS);
        for (new, old) in layer.layout.kinds.iter().zip(&self.layout.kinds) {
            state |= if old.closed & self.state.0 == 0 { 0 } else { new.closed };
        }
        for &cell in layer.collectable() {
            state |= if self.collected_bit(cell) & self.state.0 == 0 {
                0
            } else {
                layer.collected_bit(cell)
            };
        }
        Ok(layer.in_state(TileState(state)))
    }

    /// The letter and the tile of a cell, if it has one.
    pub fn tile(&self, cell: impl Into<Cell>) -> Option<(char, &Tile)> {
        self.kind(cell.into()).map(|kind| (kind.letter, &kind.tile))
    }

    /// The tiles that have cells, in the order of their letters.
    pub fn tiles(&self) -> impl Iterator<Item = (char, &Tile)> {
        self.layout.kinds.iter().map(|kind| (kind.letter, &kind.tile))
    }

    /// Whether the tile of a cell is closed.
    pub fn is_closed(&self, cell: impl Into<Cell>) -> bool {
        self.closed_bit(cell.into()) & self.state.0 != 0
    }

    /// The letters of the tiles that are closed, in order.
    pub fn closed(&self) -> impl Iterator<Item = char> {
        let closed = self.layout.kinds.iter().filter(|kind| kind.closed & self.state.0 != 0);
        closed.map(|kind| kind.letter)
    }

    /// The cells that are still to be collected, in reading order.
    pub fn uncollected(&self) -> impl Iterator<Item = Cell> {
        let cells = self.layout.to_collect.iter().enumerate();
        cells.filter(|(index, _)| self.state.0 >> index & 1 == 0).map(|(_, &cell)| cell)
    }

    /// The cells to collect, whether or not they have been.
    pub(crate) fn collectable(&self) -> &[Cell] {
        &self.layout.to_collect
    }

    /// Whether a plain map can say all that the tiles do.
    pub(crate) fn is_plain(&self) -> bool {
        self.layout.is_plain
    }

    /// The bits that are set once every cell has been collected.
    pub(crate) fn all_collected(&self) -> u64 {
        (1 << self.layout.to_collect.len()) - 1
    }

    #[inline]
    pub(super) fn kind(&self, cell: Cell) -> Option<&Kind> {
        let Layout { level: Level { size, .. }, kinds, cells, .. } = &*self.layout;
        let index =
            size.contains(cell).then(|| cell.row as usize * size.cols + cell.col as usize)?;
        kinds.get(usize::from(cells[index]))
    }

    #[inline]
    pub(super) fn closed_bit(&self, cell: Cell) -> u64 {
        self.kind(cell).map_or(0, |kind| kind.closed)
    }

    pub(super) fn collected_bit(&self, cell: Cell) -> u64 {
        self.layout.to_collect.binary_search(&cell).map_or(0, |index| 1 << index)
    }

    pub(crate) fn hold(&self, control: &Control) -> Arc<Reservation> {
        control.hold(&*self.layout, (self.layout.cells.len() * (1 + size_of::<char>())) as u64)
    }
}

/// Refuses what is wrong with a tile wherever its cells are.
fn check_tiles(level: &Level) -> Result<()> {
    if level.tiles.len() > limits::TILE_LETTERS {
        return Err(Error::limit("the number of tiles", limits::TILE_LETTERS));
    }
    for (&letter, tile) in &level.tiles {
        Level::letter(letter.encode_utf8(&mut [0; 4]))?;
        for (key, letters) in tile.switches() {
            if let Some(other) = letters.chars().find(|it| !level.tiles.contains_key(it)) {
                let help = if level.cells_of(other).next().is_some() {
                    format!("add a tile `{other}`, with `closed = true` if it is shut at first")
                } else {
                    "write the letters of tiles with nothing between them, as in \"ab\"".into()
                };
                let error =
                    Error::input(format_args!("there is no tile `{other}`")).with_help(help);
                return Err(level.fault(letter, key, error));
            }
        }
        if tile.goto.is_some() && tile.then.is_some() {
            return Err(level.fault(letter, "then", Error::input("it does not go with `goto`")));
        }
    }
    Ok(())
}

fn check_bits(to_collect: usize, switched: usize) -> Result<()> {
    if to_collect + switched <= limits::STATE_BITS {
        return Ok(());
    }
    let what = format_args!("a state of {} bits", to_collect + switched);
    Err(Error::limit(what, limits::STATE_BITS).with_help(format_args!(
        "each cell to collect takes one ({to_collect} here), and each letter that is switched \
         ({switched} here)"
    )))
}

/// The only cell of a letter.
fn landing(level: &Level, letter: &str) -> Result<Cell> {
    let letter = Level::letter(letter)?;
    let mut cells = level.cells_of(letter);
    match (cells.next(), cells.next()) {
        (Some(cell), None) => Ok(cell),
        (Some(first), Some(second)) => Err(Error::input(format_args!(
            "the letter `{letter}` must have one cell, but is at both {first} and {second}"
        ))),
        (None, _) => Err(Error::input(format_args!("no cell has the letter `{letter}`"))),
    }
}
