//! A vehicle's route as directions, with its tightest spot.

use std::fmt;

use super::Explanation;
use crate::model::describe::Words;
use crate::model::{Answer, Clearance, Leg, Way};
use crate::support::words::decimal;

impl Explanation {
    /// The tightest spot of a vehicle's route. `None` for any other piece, or if there is no route.
    pub fn clearance(&self) -> Option<Clearance> {
        self.puzzle.clearance(self.answer.as_ref().found()?)
    }

    /// Whether it is a vehicle's route, and so has directions.
    pub(super) fn write_directions(&self, f: &mut fmt::Formatter<'_>) -> Result<bool, fmt::Error> {
        let Answer::Found(route) = &self.answer else { return Ok(false) };
        let (Some(legs), Some(clearance)) = (route.legs(), self.clearance()) else {
            return Ok(false);
        };
        let total = |part: fn(&Leg) -> f64, way: Option<Way>| -> f64 {
            let counted = legs.iter().filter(|leg| way.is_none_or(|way| way == leg.way));
            counted.map(part).fold(0.0, |sum, each| sum + each)
        };
        write!(f, "\nIt travels {} m", decimal(total(|leg| leg.distance, None)))?;
        let back = total(|leg| leg.distance, Some(Way::Back));
        if back > 0.0 {
            write!(f, " ({} m in reverse)", decimal(back))?;
        }
        let turn = total(|leg| leg.turn.abs(), Some(Way::Turn));
        if turn > 0.0 {
            write!(f, " and turns {}° on the spot", turn.round())?;
        }
        route
            .locations()
            .take(1)
            .try_for_each(|at| write!(f, ", from {}:", Words::location(at)))?;
        let width = legs.iter().map(|leg| leg.to_string().chars().count()).max().unwrap_or(0);
        for leg in &legs {
            write!(f, "\n  {leg:width$}  to {}", Words::location(leg.end))?;
        }
        if let Some(margin) = route.rules().margin_in_words() {
            write!(f, "\nThe {margin}.")?;
        }
        let [x, y] = clearance.obstacle.map(decimal);
        write!(
            f,
            "\nIts least clearance is {} m, from the obstacle at x {x} m, y {y} m,\nwhen it is at {}.",
            decimal(clearance.distance),
            Words::location(clearance.location),
        )?;
        Ok(true)
    }
}
