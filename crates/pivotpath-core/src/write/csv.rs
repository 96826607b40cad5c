//! A route as a table.

use std::borrow::Cow;
use std::fmt;

use crate::model::{Location, Move, Route, Way};

impl Route {
    /// The route as CSV, with a header and a newline after each row.
    ///
    /// A vehicle's is its [trace](Self::trace) as `x,y,yaw,direction`. The direction is that of the
    /// motion from that row on: -1 in reverse, 0 on the spot, and otherwise 1. The last row repeats
    /// it. Any other piece's is its path as `move,row,col,pose`, where the start has no move.
    pub fn csv(&self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let Some(trace) = self.steered_trace() else { return self.write_path(f) };
            writeln!(f, "x,y,yaw,direction")?;
            trace.into_iter().try_for_each(|(Location { x, y, yaw }, way)| {
                let direction = match way {
                    Way::Back => -1,
                    Way::Turn => 0,
                    _ => 1,
                };
                writeln!(f, "{x},{y},{yaw},{direction}")
            })
        })
    }

    fn write_path(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "move,row,col,pose")?;
        let names = [""].into_iter().chain(self.moves().map(Move::name));
        names.zip(self.path()).try_for_each(|(name, at)| {
            let pose = self.rules.pose(at.pose).name();
            writeln!(f, "{},{},{},{}", field(name), at.row, at.col, field(pose))
        })
    }
}

/// A name as a field of CSV. One that a spreadsheet would run as a formula gets an apostrophe first.
pub fn field(name: &str) -> Cow<'_, str> {
    let is_formula = name.starts_with(['=', '+', '-', '@', '\t', '\r'])
        && name.contains(|letter: char| letter.is_alphabetic() || letter == '(');
    let name = if is_formula { format!("'{name}").into() } else { Cow::from(name) };
    if name.contains(['"', ',', '\n', '\r']) {
        format!("\"{}\"", name.replace('"', "\"\"")).into()
    } else {
        name
    }
}
