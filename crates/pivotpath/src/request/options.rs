//! Every option, declared once.
//!
//! The command's flags come from this list when it runs. The Python keywords, the TypeScript types
//! and the JSON Schema are generated from it, as `tests/generated` describes.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Cell, Cost, Drive, Error, Goal, Location, Query, Result, Start, Tile, Turn};
use pivotpath_read::Format;

use super::declare::{Declaration, Field, Section, request};
use super::values::{Bytes, Destination, Margin, Outline, Pivot, Position, Rectangle};
use pivotpath_read::Unknown;

request! {
    /// What moves, from where to where, and how its map is taken. With nothing given, it is the
    /// snake's puzzle.
    pub struct Request {
        /// A preset: snake (the default), domino, rod, bloxorz, robot, king, octile or point. Where
        /// files can be read, also the path of a rule file.
        rules: Option<String> [Mover, "NAME|FILE"],
        /// The text of a rule file.
        rule_file: Option<String> [Mover],
        /// A piece that slides and turns: its rows by its columns, such as `2x3`, or a drawing such
        /// as `##./.##`.
        piece: Option<String> [Mover, "SHAPE"],
        /// The point that the piece turns about, where 0,0 is the centre of the drawing's top-left
        /// cell: two whole numbers or two halves. The default is the centre.
        pivot: Option<Pivot> [Piece, "R,C"],
        /// What a turn needs free: every cell `swept` (the default), only its `ends`, or `none` for
        /// no turns.
        turn: Option<Turn> [Piece, "HOW"],
        /// Which ways it slides: `any`, along its `axis`, only `forward`, or `free` for diagonals
        /// too, as a load that is carried. The default is `any`, or `axis` for a vehicle.
        drive: Option<Drive> [Motion, "HOW"],
        /// The cost of turning 90 degrees on the spot. The default is 1, or for a vehicle the
        /// distance that its farthest point travels.
        turn_cost: Option<Cost> [Motion, "COST"],

        /// A vehicle: a rectangle of this length and width in metres, which turns about its centre.
        cart: Option<Rectangle> [VehicleShape, "LENGTHxWIDTH"],
        /// A vehicle: a polygon in metres, convex or not, that does not cross or touch itself. x is
        /// forward, y is left, and it turns about 0,0.
        footprint: Option<Outline> [VehicleShape, "[[X,Y],...]"],
        /// A vehicle: a disc of this radius in metres.
        radius: Option<f64> [VehicleShape, "METRES"],
        /// Drive straight or along arcs no tighter than this, and never turn on the spot.
        turn_radius: Option<f64> [Vehicle, "METRES"],
        /// Make the moves of this Nav2 lattice file. JavaScript and JSON give its text.
        lattice: Option<String> [Vehicle, "FILE"],
        /// Driving backwards costs this many times its length. The default is 2, or 1 on a lattice.
        reverse_cost: Option<Cost> [Vehicle, "N"],
        /// Search a lattice of cell centres exactly, in so many headings, instead of going at any
        /// angle: 4, 8 or 16, or if it is carried any multiple of 4 up to 64.
        headings: Option<usize> [Vehicle, "N"],
        /// The metres to keep clear on every side, or `max` for the most whole centimetres that
        /// leave a route. The default is 0.
        margin: Option<Margin> [Vehicle, "METRES|max"],
        /// More room to keep wherever the map has it, in metres. The default is 0.2, and 0 asks for
        /// the shortest route.
        prefer_margin: Option<f64> [Vehicle, "METRES"],
        /// A multiple of the default work, after which the search at any angle gives up.
        effort: Option<f64> [Vehicle, "N"],

        /// Where the top left of the piece starts, and perhaps its pose, which may be `any`. The
        /// default is the grid's marks, else the top-left corner. Of several starts, the cheapest
        /// counts.
        start: Vec<Position> [Ends, "R,C[,POSE]"],
        /// Where it ends, and perhaps its pose, which may be `any`. The default is the grid's marks,
        /// else the bottom-right corner. Of several goals, the cheapest counts.
        goal: Vec<Position> [Ends, "R,C[,POSE]"],
        /// End anywhere that covers this cell.
        cover: Vec<Cell> [Ends, "R,C"],
        /// Where a vehicle starts, in the map's metres, and which way it faces.
        from: Vec<Location> [Ends, "X,Y,DEGREES"],
        /// Where a vehicle ends, and perhaps which way it faces.
        to: Vec<Destination> [Ends, "X,Y[,DEGREES]"],
        /// Cells that are blocked for this query alone, such as those of other units.
        obstacles: Vec<Cell> [Query],
        /// Pass over the obstacles under the piece at its start, so that all units can share one list.
        ignore_own: bool [Query],
        /// Moves that have been made already. The puzzle is what is left after them, with a level's
        /// tiles as they leave them.
        after: Vec<String> [Query, "MOVES"],
        /// Without a route, go as near to the goal as can be. The route says whether it arrived.
        nearest: bool [Query, ""],
        /// Look no further than this cost. Without a route that cheap, the reason is `too-far`.
        within: Option<Cost> [Query, "COST"],

        /// What the grid's values mean, such as `start=s,goal=S,blocked=H`. The other keys are `free`;
        /// `avoid`, as in `avoid=f:standing`, for cells that a pose may not rest on; and `rest`,
        /// which makes every other value `free` or `blocked`.
        legend: Option<String> [Reading, "KEY=VALUE,..."],
        /// The grid's numbers are weights. Negative ones, `inf` and `#` are blocked, and 0 is free.
        weights: bool [Reading, ""],
        /// Letters, numbers or tiles that are free, each with its weight.
        weight: BTreeMap<String, f64> [Reading, "VALUE=N"],
        /// What the cells of each letter do, as in a level file.
        tiles: BTreeMap<String, Tile> [Reading],
        /// Swap free and blocked.
        invert: bool [Reading, ""],
        /// Read as `literal`, `rows`, `image`, `npy`, `movingai`, `ros`, `tiled` or `level`, instead of
        /// telling that from the content.
        format: Option<Format> [Reading, "FORMAT"],
        /// In an image, what is darker than this, from 0 to 1, is blocked. The default is 0.5, or
        /// 0.85 on a vehicle's floor plan.
        threshold: Option<f64> [Reading, "LEVEL"],
        /// The layers of a Tiled map that are the grid. A cell is blocked if any of them blocks it.
        layer: Vec<String> [Reading, "NAME"],
        /// Whether a ROS map's unknown cells are `blocked` (the default) or `free`.
        unknown: Option<Unknown> [Ros, "AS"],

        /// The side of a cell in metres, for a map that does not say. Its lower-left corner is 0,0.
        resolution: Option<f64> [Scale, "METRES"],
        /// Plan on cells of this side in metres, each blocked if any blocked area overlaps it.
        cell: Option<f64> [Map, "METRES"],
        /// A second ROS map, whose occupied cells are blocked too.
        keep_out: Option<PathBuf> [Ros, "FILE"],
        /// By the name of a pose, free cells that it may not rest on.
        avoid: BTreeMap<String, Vec<Cell>> [Map],

        /// Refuse work that needs more bytes of memory than this. The default is 4 GiB.
        max_memory: Option<Bytes> [Limits, "SIZE"],
    }
}

impl Request {
    /// Reads a JSON object of options.
    ///
    /// # Errors
    /// If an option is unknown or has a value of the wrong type. The error names it.
    pub fn from_json(json: &str) -> Result<Self> {
        super::values::from_json(json)
    }

    /// Whether some option of this section is given.
    pub fn has(&self, section: Section) -> bool {
        self.given().any(|given| given.section == section)
    }

    /// Whether what moves is measured in metres, so that its rules depend on the map.
    pub fn is_vehicle(&self) -> bool {
        self.has(Section::VehicleShape)
    }

    /// Whether it is a vehicle that is asked to keep to a lattice.
    pub(super) fn has_lattice(&self) -> bool {
        self.headings.is_some() || self.lattice.is_some()
    }

    /// The start and the goals, and how to get from one to the other.
    ///
    /// # Errors
    /// If it has starts both in cells and in metres.
    pub fn query(&self) -> Result<Query> {
        if !self.start.is_empty() && !self.from.is_empty() {
            return Err(only_one("start", "from"));
        }
        let starts =
            self.start.iter().map(Start::from).chain(self.from.iter().copied().map(Start::near));
        Ok(self.amend(self.goals().fold(Query::new().starts(starts), Query::goal)))
    }

    /// Adds what holds for every query of a batch to one that has its start and goals.
    pub fn amend(&self, query: Query) -> Query {
        let query = query.obstacles(self.obstacles.iter().copied());
        let query = self.within.into_iter().fold(query, Query::within);
        let query = if self.ignore_own { query.ignore_own() } else { query };
        let made = self.after.iter().flat_map(|names| names.split([' ', ',', '\n']));
        let query = made.filter(|name| !name.is_empty()).fold(query, Query::after);
        if self.nearest { query.nearest() } else { query }
    }

    /// The goals of every kind.
    pub fn goals(&self) -> impl Iterator<Item = Goal> {
        let covers = self.cover.iter().map(|cell| Goal::cover(cell.row, cell.col));
        self.goal.iter().map(Goal::from).chain(self.to.iter().map(Goal::from)).chain(covers)
    }

    /// Refuses options that exclude each other, or that would have no effect.
    pub(super) fn check(&self) -> Result<()> {
        let given = self.given();
        let mut movers =
            given.clone().filter(|it| matches!(it.section, Section::Mover | Section::VehicleShape));
        if let (Some(first), Some(second)) = (movers.next(), movers.next()) {
            return Err(only_one(first.name, second.name));
        }
        let (is_piece, is_vehicle) = (self.piece.is_some(), self.is_vehicle());
        for given in given {
            let vehicle =
                || message![option("cart"), ", ", option("footprint"), " or ", option("radius")];
            let needed = match given.section {
                Section::Piece if !is_piece => message![option("piece")],
                Section::Motion if !is_piece && !is_vehicle => {
                    message![option("piece"), ", ", vehicle()]
                }
                Section::Vehicle if !is_vehicle => vehicle(),
                _ => continue,
            };
            return Err(Error::input(message![option(given.name), " needs ", needed]));
        }
        Ok(())
    }
}

fn only_one(first: &'static str, second: &'static str) -> Error {
    Error::input(message!["give only one of ", option(first), " and ", option(second)])
}
