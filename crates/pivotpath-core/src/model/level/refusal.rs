//! Why a move cannot be made, in words.

use super::{Names, Tile};
use crate::model::describe::Words;
use crate::model::{Cell, Puzzle};

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The cell is outside, blocked, or avoided by the pose.
    Obstacle(Cell),
    /// The move needs the cell, whose tile is closed.
    Closed(Cell),
    /// The move is not one that may enter the cell.
    Enter(Cell),
    /// The move is not one that may leave the cell.
    Leave(Cell),
    /// The cell is closed under the piece once the tiles have acted.
    ClosesUnder(Cell),
    /// The piece does not fit where the tile of this cell sends it.
    Jump(Cell),
    /// The tile of this cell starts a ride without end.
    Endless(Cell),
}

impl Refusal {
    /// The cell to name, which may lie outside the grid.
    pub fn cell(self) -> Cell {
        let (Self::Obstacle(cell)
        | Self::Closed(cell)
        | Self::Enter(cell)
        | Self::Leave(cell)
        | Self::ClosesUnder(cell)
        | Self::Jump(cell)
        | Self::Endless(cell)) = self;
        cell
    }

    /// The end of a sentence about the move.
    pub fn describe(self, puzzle: &Puzzle) -> String {
        let (cell, grid) = (self.cell(), puzzle.grid());
        let place = Words(puzzle).cell(cell);
        let tile = puzzle.map.tiles().and_then(|layer| layer.tile(cell));
        let it =
            tile.map_or(place.clone(), |(letter, _)| format!("the tile `{letter}` at {place}"));
        let only = |moves: fn(&Tile) -> Option<&Names>| match Names::of(
            tile.and_then(|(_, tile)| moves(tile)),
        ) {
            [] => "no move".to_owned(),
            names => format!("only `{}`", names.join("` or `")),
        };
        match self {
            Self::Obstacle(_) if !grid.contains(cell) => "needs room outside the grid".into(),
            Self::Obstacle(_) if grid.is_blocked(cell) => {
                format!("needs {place}, which is blocked")
            }
            Self::Obstacle(_) => format!("lands on {it}, which that pose must avoid"),
            Self::Closed(_) => format!("needs {it}, which is closed"),
            Self::Enter(_) => format!("enters {it}, which {} may do", only(|it| it.enter.as_ref())),
            Self::Leave(_) => format!("leaves {it}, which {} may do", only(|it| it.leave.as_ref())),
            Self::ClosesUnder(_) => format!("ends on {it}, which is then closed"),
            Self::Jump(_) => format!("enters {it}, which sends the piece where it does not fit"),
            Self::Endless(_) => format!("enters {it}, which starts a ride without end"),
        }
    }
}
