//! The words under a picture.

use super::Picture;
use super::palette::{self, Paint};
use crate::model::describe::Words;
use crate::support::words::decimal;
use crate::{Answer, Reason};

impl Picture {
    /// The answer in a few words.
    pub(super) fn headline(&self) -> String {
        let words = Words(&self.puzzle);
        let (why, route) = match &self.answer {
            Answer::Found(route) => return words.route(route),
            Answer::NoRoute(why) => match why.reason {
                Reason::StartBlocked => ("Start blocked", "a route"),
                Reason::GoalBlocked => ("Goal blocked", "a route"),
                Reason::NoRoute => ("No route", "one"),
            },
        };
        match self.repair.iter().flatten().count() as u64 {
            0 if self.reach.is_some() => format!("{why}, whatever is freed"),
            0 => why.into(),
            cells => format!("{why}: freeing {} opens {route}", words.cells(cells, "cell")),
        }
    }

    /// The grid's rows by columns, or its width by height in metres.
    pub(super) fn extent(&self) -> String {
        let grid = self.puzzle.grid();
        match self.puzzle.map.frame {
            Some(frame) => {
                let metres = |cells: usize| decimal(cells as f64 * frame.resolution());
                format!("{} × {} m", metres(grid.cols()), metres(grid.rows()))
            }
            None => format!("{} × {}", grid.rows(), grid.cols()),
        }
    }

    /// What the colours in use mean.
    pub(super) fn legend(&self, has_turns: bool) -> Vec<(&'static str, Paint)> {
        let keys = [
            ("start", palette::PIECE, true),
            ("goal", palette::GOAL, true),
            ("room to turn", palette::TURN, has_turns),
            ("reach", palette::REACH, self.nearest.is_some()),
            ("nearest", palette::NEAREST, self.nearest.is_some_and(|at| at != self.puzzle.start())),
            ("repair", palette::REPAIR, !self.repair.is_empty()),
            ("avoid", palette::AVOID, self.avoided().next().is_some()),
        ];
        keys.into_iter()
            .filter_map(|(name, paint, is_used)| is_used.then_some((name, paint)))
            .collect()
    }
}
