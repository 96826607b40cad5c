//! Presets and pieces, for the module that cannot read a request.

use pivotpath::{Cost, Error, Move, Piece, RulesBuilder};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Result;
use crate::presets::PRESETS;

/// A name, the poses with their drawings, the start pose, the goal poses, and the moves.
pub(crate) type Preset = (Name, &'static [(Name, Name)], Name, &'static [Name], &'static [Step]);
/// A name, the poses before and after, the offset, the cells to be clear, and the cost in billionths.
type Step = (Name, Name, Name, (i32, i32), &'static [(i32, i32)], u64);
type Name = &'static str;

#[wasm_bindgen]
pub(crate) struct Rules(pub(crate) pivotpath::Rules);

#[wasm_bindgen]
impl Rules {
    pub fn preset(name: &str) -> Result<Self> {
        let &(_, poses, start, goals, moves) =
            PRESETS.iter().find(|it| it.0 == name).ok_or_else(|| {
                let names = PRESETS.map(|it| it.0).join(", ");
                Error::input(format_args!("there is no preset `{name}`"))
                    .with_help(format_args!("choose from {names}"))
            })?;
        let mut rules = pivotpath::Rules::builder().start(start);
        rules = poses.iter().fold(rules, |rules, &(name, drawing)| rules.pose(name, drawing));
        for &(name, from, to, (rows, cols), clear, cost) in moves {
            let step = Move::named(name).from(from).to(to).offset(rows, cols);
            rules = rules.add_move(
                step.clear(clear.iter().copied()).cost(Cost::from_billionths(cost.into())),
            );
        }
        Ok(Self(goals.iter().copied().fold(rules, RulesBuilder::goal).build()?))
    }

    /// `pivot` is empty, or a row and a column.
    pub fn piece(
        shape: &str,
        pivot: &[f64],
        turn: Option<String>,
        drive: Option<String>,
        turn_cost: Option<f64>,
    ) -> Result<Self> {
        let mut piece: Piece = shape.parse()?;
        if let &[row, col] = pivot {
            piece = piece.pivot(row, col);
        }
        piece = turn.map(|it| it.parse()).transpose()?.into_iter().fold(piece, Piece::turn);
        piece = drive.map(|it| it.parse()).transpose()?.into_iter().fold(piece, Piece::drive);
        piece = turn_cost.map(Cost::nearest).transpose()?.into_iter().fold(piece, Piece::turn_cost);
        Ok(Self(piece.rules()?))
    }
}
