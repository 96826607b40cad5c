//! The words under a picture.

use super::Picture;
use super::palette::{self, Paint};
use super::shades::LEVELS;
use super::tiles;
use pivotpath_core::model::describe::Words;
use pivotpath_core::support::words::decimal;
use pivotpath_core::{Answer, Reason, Route};

impl Picture {
    /// The answer in a few words.
    pub(super) fn headline(&self) -> String {
        if let Some(heat) = &self.heat {
            return heat.headline.clone();
        }
        let words = Words(&self.puzzle);
        let (why, route) = match &self.answer {
            None => {
                let (rows, cols) = (self.puzzle.grid().rows(), self.puzzle.grid().cols());
                let side = self
                    .puzzle
                    .map()
                    .frame()
                    .copied()
                    .map(|frame| format!(" of {} m", frame.resolution()));
                return format!("{rows} rows of {cols} cells{}", side.unwrap_or_default());
            }
            Some(Answer::Found(route)) if route.arrived() => return self.length_of(route),
            Some(Answer::Found(route)) => {
                return format!("No route; {} to the nearest place", words.route(route));
            }
            Some(Answer::NoRoute(why)) => match why.reason {
                Reason::StartBlocked => ("Start blocked", "a route"),
                Reason::GoalBlocked => ("Goal blocked", "a route"),
                Reason::NotFound => ("No route found", "one"),
                Reason::TooFar => ("No route within the given cost", "one"),
                _ => ("No route", "one"),
            },
        };
        match self.narrows {
            Some(narrows) if narrows.near_miss => return format!("{why}: a near miss"),
            Some(narrows) => return format!("{why}: it lacks about {} m", decimal(narrows.lack)),
            None => {}
        }
        match self.repair.iter().flatten().count() as u64 {
            0 if !self.in_the_way.is_empty() => {
                format!("{why}: tile {} is in the way", self.in_the_way[0])
            }
            0 if self.reach.is_some() && self.looks.is_empty() => {
                format!("{why}, whatever is freed")
            }
            0 => why.into(),
            cells => format!("{why}: freeing {} opens {route}", words.cells(cells, "cell")),
        }
    }

    /// A vehicle's moves are many and small, so its route is given in metres.
    fn length_of(&self, route: &Route) -> String {
        let Some(legs) = route.legs() else { return Words(&self.puzzle).route(route) };
        let metres = legs.iter().fold(0.0, |sum, leg| sum + leg.distance);
        let (metres, cost) =
            (decimal((metres * 100.0).round() / 100.0), decimal(route.cost().to_f64()));
        format!("A route of {metres} m, at a cost of {cost}")
    }

    /// The grid's rows by columns, or its width by height in metres.
    pub(super) fn extent(&self) -> String {
        let grid = self.puzzle.grid();
        match self.puzzle.map().frame().copied() {
            Some(frame) => {
                let metres = |cells: usize| decimal(cells as f64 * frame.resolution());
                format!("{} × {} m", metres(grid.cols()), metres(grid.rows()))
            }
            None => format!("{} × {}", grid.rows(), grid.cols()),
        }
    }

    /// What the tightest spot is called in a key.
    pub(super) fn tightest_label(&self) -> Option<String> {
        let tightest = self.tightest.map(|it| format!("tightest, {} m", decimal(it.distance)));
        tightest.or(self.narrows.map(|_| "stopped here".into()))
    }

    /// What the colours in use mean, line by line.
    pub(super) fn key(&self, has_turns: bool, has_swept_area: bool) -> Vec<Vec<(String, Paint)>> {
        let reverses = self.track.iter().flat_map(|track| &track.samples).any(|at| at.reverses);
        let marks = [
            ("start", palette::PIECE, self.has_ends),
            ("goal", palette::GOAL, self.has_ends && !self.puzzle.ends_anywhere()),
            ("room to turn", palette::TURN, has_turns),
            ("swept area", palette::SWEPT, has_swept_area),
            ("reversing", palette::REVERSE, reverses),
            ("reach", palette::REACH, self.reach.is_some() && self.nearest.is_some()),
            ("nearest", palette::NEAREST, self.nearest.is_some_and(|at| at != self.start())),
            ("repair", palette::REPAIR, !self.repair.is_empty()),
            ("avoid", palette::AVOID, self.avoided().next().is_some()),
        ];
        let used =
            marks.into_iter().filter(|mark| mark.2).map(|(name, paint, _)| (name.into(), paint));
        let tightest = self.tightest_label().map(|label| (label, palette::TIGHTEST));
        let weights = self.weights.as_ref().map(|bands| {
            let paint = |level| palette::WEIGHT.faded(f64::from(level) / f64::from(LEVELS));
            bands.key().map(|(label, level)| (label, paint(level))).collect()
        });
        let width = (8 * self.puzzle.grid().cols()).clamp(56, 104);
        let tiles = tiles::in_lines(tiles::key(&self.looks), 4, width).into_iter();
        let tiles =
            tiles.map(|line| line.into_iter().map(|(it, text)| (text, it.paint())).collect());
        let heat = self.heat.iter().flat_map(super::Heat::key);
        [used.chain(tightest).chain(heat).collect()]
            .into_iter()
            .chain(weights)
            .chain(tiles)
            .collect()
    }
}
