//! Cells, placements and costs as a person says them: in metres, if the map has a frame.

use crate::model::{
    Cell, Cost, Frame, Location, Map, NoRoute, Placement, Puzzle, Reason, Route, Rules,
};
use crate::support::words::{count, decimal};

/// Speaks of the things of one puzzle.
#[derive(Clone, Copy)]
pub struct Words<'a>(pub &'a Puzzle);

impl Words<'_> {
    pub(crate) fn centre(self, cell: Cell) -> Option<Location> {
        Some(self.0.map.frame?.locate(self.0.grid().rows(), cell, 0.0))
    }

    /// `cell 2,3`, with its centre.
    pub fn cell(self, cell: Cell) -> String {
        self.0.map.cell_in_words(cell)
    }

    /// A row, a column and a pose, or a vehicle's location.
    pub fn placement(self, at: Placement) -> String {
        match self.0.locate(at) {
            Some(location) => Self::location(location),
            None => format!("{},{}", at.cell(), self.0.rules().pose(at.pose).name()),
        }
    }

    /// A point in metres, and a heading.
    pub fn location(Location { x, y, yaw }: Location) -> String {
        format!("x {} m, y {} m, facing {}°", decimal(x), decimal(y), decimal(yaw))
    }

    /// A vehicle's cost is rounded, and is metres only where it is the length driven.
    pub(crate) fn cost(self, cost: Cost) -> String {
        let Puzzle { map, rules, .. } = self.0;
        let is_length = |frame: Frame| rules.costs_are_lengths(frame.resolution());
        let unit = if !map.has_weights() && map.frame.is_some_and(is_length) { " m" } else { "" };
        match decimal(cost.to_f64()) {
            rounded if rules.is_vehicle() && rounded != "0" => format!("{rounded}{unit}"),
            _ => format!("{cost}{unit}"),
        }
    }

    pub(crate) fn distance(self, cells: f64) -> String {
        match (self.0.map.frame, decimal((cells * 10.0).round() / 10.0)) {
            (Some(frame), _) => format!("{} m", decimal(cells * frame.resolution())),
            (None, one) if one == "1" => "1 cell".into(),
            (None, cells) => format!("{cells} cells"),
        }
    }

    /// A number of cells, with their area.
    pub fn cells(self, cells: u64, noun: &str) -> String {
        match self.0.map.frame {
            Some(frame) => {
                let area = cells as f64 * frame.resolution().powi(2);
                format!("{} ({} m²)", count(cells, noun), decimal(area))
            }
            None => count(cells, noun),
        }
    }

    /// The number of moves, and their cost if that says anything more.
    pub(crate) fn length(self, moves: usize, cost: Cost) -> String {
        let counted = count(moves as u64, "move");
        let all_cost_one = self.0.rules().moves().iter().all(|step| step.cost() == Cost::from(1));
        if all_cost_one && !self.0.map.has_weights() {
            counted
        } else {
            format!("{counted} at a cost of {}", self.cost(cost))
        }
    }

    /// The number of its moves, and their cost if that says anything more.
    pub fn route(self, route: &Route) -> String {
        if route.rules().is_any_angle() {
            let legs = count(route.moves().len() as u64, "leg");
            return format!("{legs} at a cost of {}", self.cost(route.cost()));
        }
        self.length(route.moves().len(), route.cost())
    }

    /// As [`Map::describe`].
    pub fn no_route(self, why: NoRoute) -> String {
        if why.reason == Reason::NoRoute && self.0.rules().is_any_angle() {
            return "the vehicle does not fit through, however it steers".into();
        }
        self.0.map.describe(why)
    }
}

impl Rules {
    /// Their [greatest margin](Self::greatest_margin), as a clause that follows "the". Only on a
    /// lattice is it proved that no greater one leaves a route.
    pub fn margin_in_words(&self) -> Option<String> {
        let which =
            if self.is_any_angle() { "for which a route was found" } else { "that leaves a route" };
        Some(format!("greatest margin {which} is {} m", self.greatest_margin()?))
    }
}

impl Map {
    /// Why there is no route, with the cell in the way also in metres if the map has a frame.
    pub fn describe(&self, why: NoRoute) -> String {
        let Some(cell) = why.cell else { return why.to_string() };
        let end = if why.reason == Reason::StartBlocked { "start" } else { "goal" };
        format!("the piece does not fit at the {end}: {} is in the way", self.cell_in_words(cell))
    }

    fn cell_in_words(&self, cell: Cell) -> String {
        match self.frame.map(|frame| frame.locate(self.grid.rows(), cell, 0.0)) {
            Some(Location { x, y, .. }) => {
                format!("cell {cell} (x {} m, y {} m)", decimal(x), decimal(y))
            }
            None => format!("cell {cell}"),
        }
    }
}
