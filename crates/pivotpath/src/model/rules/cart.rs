//! Rules from a rectangle in metres.

use std::f64::consts::FRAC_PI_2;
use std::str::FromStr;

use super::Body;
use super::footprint::{Direction, Rectangle, dot, rotated};
use super::shape::{Shape, check_side};
use crate::model::cost::BILLION;
use crate::{Cell, Cost, Drive, Error, Frame, Move, Result, Rules};

/// A rectangle that drives along lattice directions and turns on the spot about its centre.
///
/// It parses from `LENGTHxWIDTH` in metres. Its poses are `h0`, `h1`, ... anticlockwise from the
/// map's x axis; its moves `forward`, `back`, `left`, `right`, `cw` and `ccw`. A route costs the
/// metres driven plus the turns, and at no instant does the rectangle enter a blocked cell.
///
/// ```
/// use pivotpath::{Cart, Frame, Goal, Grid, Location, Map, Puzzle, Query, Start};
///
/// let frame = Frame::new(0.05, Location::default())?;
/// let hall = Map::from(Grid::new(40, 100)?).with_frame(frame);
/// let rules = Cart::new(1.2, 0.6).rules(&frame)?;
/// let from = Start::near(Location { x: 1.0, y: 1.0, yaw: 0.0 });
/// let puzzle = Puzzle::new(hall, &rules, &Query::new().start(from).goal(Goal::near(3.5, 1.0)))?;
/// assert_eq!(puzzle.cost()?.found().unwrap().to_string(), "2.5");
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Cart {
    length: f64,
    width: f64,
    pub(crate) margin: f64,
    pub(crate) headings: usize,
    pub(crate) drive: Drive,
    turn_cost: Option<Cost>,
}

impl Cart {
    /// A cart of this size in metres. All lengths are taken to the nearest nanometre and are exact
    /// from there on, so 0.6 is twelve cells of 0.05.
    pub fn new(length: f64, width: f64) -> Self {
        Self { length, width, margin: 0.0, headings: 8, drive: Drive::Axis, turn_cost: None }
    }

    /// Sets the number of headings: 4, 8 (the default) or 16.
    pub fn headings(mut self, headings: usize) -> Self {
        self.headings = headings;
        self
    }

    /// Sets the ways it drives. The default is [`Drive::Axis`].
    pub fn drive(mut self, drive: Drive) -> Self {
        self.drive = drive;
        self
    }

    /// Sets the cost of turning 90 degrees, which smaller turns share by angle. The default is the
    /// distance that a corner travels.
    pub fn turn_cost(mut self, cost: impl Into<Cost>) -> Self {
        self.turn_cost = Some(cost.into());
        self
    }

    /// Keeps this many metres clear on every side.
    pub fn margin(mut self, metres: f64) -> Self {
        self.margin = metres;
        self
    }

    /// The rules of this cart on maps of the frame's resolution.
    ///
    /// # Errors
    /// If a length or the turn cost is not positive, the number of headings is not offered, or the
    /// cart spans more cells than a piece may.
    pub fn rules(&self, frame: &Frame) -> Result<Rules> {
        let rectangle = self.rectangle(frame.resolution())?;
        let directions = self.directions()?;
        let name = |heading: usize| format!("h{heading}");
        let poses: Vec<(Shape, Cell)> = directions
            .iter()
            .map(|&heading| rectangle.driving(heading, (0, 0)).normalised())
            .collect();
        let mut builder = Rules::builder();
        for (heading, (&direction, (shape, corner))) in directions.iter().zip(&poses).enumerate() {
            let body = Body {
                centre: Cell::new(-corner.row, -corner.col),
                yaw: degrees(direction),
                length: self.length / frame.resolution(),
                width: self.width / frame.resolution(),
            };
            builder = builder.shaped_pose(&name(heading), shape.clone(), Some(body));

            let squared = dot(direction, direction) * rectangle.cell.pow(2);
            let metres = Cost::from_billionths((4 * squared as u128).isqrt().div_ceil(2));
            let mut step = direction;
            for (quarters, way) in ["forward", "left", "back", "right"].into_iter().enumerate() {
                if self.drive.allows(quarters) {
                    let swept =
                        rectangle.driving(direction, step).shifted(-corner.row, -corner.col);
                    let drive =
                        Move::named(way).from(name(heading)).offset(-step.1 as i32, step.0 as i32);
                    builder = builder.add_move(drive.clear_shape(&swept).cost(metres));
                }
                step = rotated(step, (0, 1));
            }
        }
        for heading in 0..directions.len() {
            let next = (heading + 1) % directions.len();
            let swept = rectangle.turning(directions[heading], directions[next]);
            for (way, from, to) in [("ccw", heading, next), ("cw", next, heading)] {
                let (before, after) = (poses[from].1, poses[to].1);
                let turn = Move::named(way)
                    .from(name(from))
                    .to(name(to))
                    .offset(after.row - before.row, after.col - before.col)
                    .clear_shape(&swept.shifted(-before.row, -before.col));
                builder = builder.add_move(turn.cost(self.share_of_turn(&directions, heading)));
            }
        }
        builder.build()
    }

    /// The cart with its margin, in nanometres.
    fn rectangle(&self, resolution: f64) -> Result<Rectangle> {
        let Self { length, width, margin, .. } = *self;
        if !(length >= 1e-9 && width >= 1e-9 && margin >= 0.0) {
            return Err(Error::rules(format_args!(
                "a cart of {length}x{width} m with a margin of {margin} m cannot be"
            ))
            .with_help("give a positive length and width, and a margin of 0 or more"));
        }
        check_side(((length.max(width) + 2.0 * margin) / resolution) as usize)
            .map_err(|error| error.with_help("use a coarser map, and give the cart in metres"))?;
        let exact = |metres: f64| (metres * BILLION as f64).round() as i128;
        let side = |metres: f64| exact(metres) + 2 * exact(margin);
        Ok(Rectangle { length: side(length), width: side(width), cell: exact(resolution) })
    }

    fn directions(&self) -> Result<Vec<Direction>> {
        let quadrant: &[Direction] = match self.headings {
            4 => &[(1, 0)],
            8 => &[(1, 0), (1, 1)],
            16 => &[(1, 0), (2, 1), (1, 1), (1, 2)],
            other => {
                return Err(Error::rules(format_args!(
                    "a cart has 4, 8 or 16 headings, not {other}"
                )));
            }
        };
        let turns = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter();
        Ok(turns.flat_map(|turn| quadrant.iter().map(move |&way| rotated(way, turn))).collect())
    }

    /// The cost of turning from `heading` to the next. The shares of a quarter add up exactly.
    fn share_of_turn(&self, directions: &[Direction], heading: usize) -> Cost {
        let corner_travel = libm::hypot(self.length, self.width) / 2.0 * FRAC_PI_2 * BILLION as f64;
        let quarter = self.turn_cost.map_or(corner_travel.round(), |cost| cost.billionths() as f64);
        let up_to =
            |heading: usize| (quarter * (degrees(directions[heading]) / 90.0)).round() as u128;
        let first = heading % (directions.len() / 4);
        Cost::from_billionths(up_to(first + 1) - up_to(first))
    }
}

impl FromStr for Cart {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once(['x', 'X']).map(|(length, width)| (length.parse(), width.parse())) {
            Some((Ok(length), Ok(width))) => Ok(Self::new(length, width)),
            _ => Err(Error::rules(format_args!("`{text}` is not a cart"))
                .with_help("write LENGTHxWIDTH in metres, such as 1.2x0.6")),
        }
    }
}

fn degrees((x, y): Direction) -> f64 {
    libm::atan2(y as f64, x as f64).to_degrees().rem_euclid(360.0)
}
