//! How a level's tiles look, in every kind of picture.

use crate::figure::Figures;
use crate::palette::{self, Paint};
use crate::point::Point;
use pivotpath_core::{Cell, Names, Puzzle, Tile, TileLayer, printable};

/// The key names no more tiles than this, and cuts what it says of each.
const MAX_KEY_ENTRIES: usize = 16;
const MAX_ENTRY_LETTERS: usize = 44;

/// Right, down, left and up.
pub(super) const SIDES: [Point; 4] = [
    Point { x: 1.0, y: 0.0 },
    Point { x: 0.0, y: 1.0 },
    Point { x: -1.0, y: 0.0 },
    Point { x: 0.0, y: -1.0 },
];

#[derive(Clone, Debug)]
pub(super) struct Look {
    pub(super) letter: char,
    pub(super) tile: Tile,
    /// An index into [`palette::TILES`]. A switch has that of what it switches, and a portal that of
    /// its landing. A tile that does nothing has none.
    pub(super) hue: Option<usize>,
    pub(super) cells: Vec<Cell>,
    /// Whether it is ever closed.
    pub(super) is_gate: bool,
    /// The way that it carries the piece, if that is always the same.
    pub(super) carries: Option<Point>,
    /// For each of the [`SIDES`], whether it can be entered over that side, and whether left.
    pub(super) sides: [(bool, bool); 4],
}

/// The looks of the tiles that have cells, in the order of their letters.
pub(super) fn looks(puzzle: &Puzzle, figures: &Figures) -> Vec<Look> {
    let Some(layer) = puzzle.map().tiles() else { return Vec::new() };
    let way = |step: &pivotpath_core::Move| {
        let from = puzzle.rules().pose(step.from()).at(0, 0);
        figures.tip(step.apply(from)) - figures.tip(from)
    };
    let crosses = |allowed: Option<&Names>, side: Point| {
        allowed.is_none_or(|names| {
            let named =
                puzzle.rules().moves().iter().filter(|it| names.0.iter().any(|n| n == it.name()));
            named.map(way).any(|way| way.x * side.x + way.y * side.y > 0.0)
        })
    };
    let named = |tile: &Tile| -> Vec<char> {
        [&tile.open, &tile.close, &tile.toggle, &tile.goto]
            .into_iter()
            .flatten()
            .flat_map(|it| it.chars())
            .collect()
    };
    let mut leaders = Vec::new();
    let mut look = |(letter, tile): (char, &Tile)| {
        let is_named = layer.tiles().any(|(_, other)| named(other).contains(&letter));
        let shuts =
            |by: &Tile| [&by.close, &by.toggle].into_iter().flatten().any(|it| it.contains(letter));
        let leader = named(tile).first().copied().filter(|_| !is_named).unwrap_or(letter);
        let hue = match tile.then.as_deref() {
            Some(Tile::SAME) => Some(0),
            _ if tile.is_plain() && !is_named => None,
            _ => {
                if !leaders.contains(&leader) {
                    leaders.push(leader);
                }
                leaders
                    .iter()
                    .position(|&it| it == leader)
                    .map(|at| 1 + at % (palette::TILES.len() - 1))
            }
        };
        let follows =
            puzzle.rules().moves().iter().find(|it| Some(it.name()) == tile.then.as_deref());
        let free = layer.level().cells_of(letter).filter(|&cell| !puzzle.grid().is_blocked(cell));
        Look {
            letter,
            tile: tile.clone(),
            hue,
            cells: free.collect(),
            is_gate: tile.closed || layer.tiles().any(|(_, by)| shuts(by)),
            carries: follows.map(way).filter(|&way| way != Point::default()),
            sides: SIDES.map(|side| {
                (crosses(tile.enter.as_ref(), side * -1.0), crosses(tile.leave.as_ref(), side))
            }),
        }
    };
    layer.tiles().map(&mut look).collect()
}

impl Look {
    pub(super) fn paint(&self) -> Paint {
        let plain =
            if self.tile.avoid.is_some() { palette::AVOID } else { palette::WEIGHT.faded(0.5) };
        self.hue.map_or(plain, |hue| palette::TILES[hue])
    }

    pub(super) fn is_closed(&self, layer: &TileLayer) -> bool {
        layer.closed().any(|letter| letter == self.letter)
    }

    /// Its letter, unless that is the floor's.
    pub(super) fn label(&self) -> Option<char> {
        Some(self.letter).filter(|&letter| letter != '.')
    }
}

/// What the key says of each tile that does anything, as in `s: toggle a`.
pub(super) fn key(looks: &[Look]) -> impl Iterator<Item = (&Look, String)> {
    let entries = looks.iter().filter_map(|look| {
        let said = look.tile.entries().map(|(key, value)| match &*value {
            "true" => key.to_owned(),
            "[]" => format!("{key} never"),
            _ => format!("{key} {}", value.replace("\", \"", "/").trim_matches(['"', '[', ']'])),
        });
        let said = printable(&said.collect::<Vec<_>>().join(", "));
        let cut = if said.chars().count() > MAX_ENTRY_LETTERS { "..." } else { "" };
        let shown: String = said.chars().take(MAX_ENTRY_LETTERS).collect();
        (!said.is_empty()).then(|| (look, format!("{}: {shown}{cut}", look.letter)))
    });
    entries.take(MAX_KEY_ENTRIES)
}

/// Entries in lines of at most so many letters, where each takes `extra` besides its own.
pub(super) fn in_lines<T>(
    entries: impl Iterator<Item = (T, String)>,
    extra: usize,
    width: usize,
) -> Vec<Vec<(T, String)>> {
    let (mut lines, mut used) = (Vec::<Vec<_>>::new(), 0);
    for entry in entries {
        let len = entry.1.len() + extra;
        used += len;
        if let Some(line) = lines.last_mut().filter(|_| used <= width) {
            line.push(entry);
        } else {
            lines.push(vec![entry]);
            used = len;
        }
    }
    lines
}
