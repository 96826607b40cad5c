//! How a piece gets from one placement to the next.
//!
//! Rules say only where a move begins and ends, so the way between is worked out here: the rigid
//! motion that carries the one pose onto the other. A symmetric piece has several. Then the names
//! decide, and failing that, the cells that the move needs clear.

use super::point::{Point, short_turn};
use pivotpath_core::model::rules::shape::Shape;
use pivotpath_core::{Cell, Move, Pose, Rules};

/// How to animate a move. Lengths are in cells.
///
/// ```
/// # mod pivotpath { pub use pivotpath_core::*; pub use pivotpath_draw as draw; }
/// use pivotpath::Rules;
/// use pivotpath::draw::Motion;
///
/// let snake = Rules::snake();
/// let cw = snake.moves().iter().find(|step| step.name() == "cw").unwrap();
/// assert_eq!(Motion::of(&snake, cw), Motion::Swing { row: 0.5, col: 0.5, degrees: 90.0 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// The piece goes straight by the move's [offset](Move::offset).
    Slide,
    /// It turns about a point, which is measured from the top-left corner of its bounding box
    /// before the move: the centre of that corner's cell is 0.5, 0.5.
    Swing {
        /// How far down the point is.
        row: f64,
        /// How far to the right the point is.
        col: f64,
        /// Clockwise as drawn, or anticlockwise if negative.
        degrees: f64,
    },
    /// It changes its shape, as a block does when it topples.
    Morph,
}

impl Motion {
    /// The motion of one of the rules' moves.
    pub fn of(rules: &Rules, step: &Move) -> Self {
        let pose = |index: usize| rules.poses().get(index);
        let (Some(from), Some(to)) = (pose(step.from().index()), pose(step.to().index())) else {
            return Self::Morph;
        };
        if from.id() == to.id() {
            return Self::Slide;
        }
        if let (Some(before), Some(after)) = (from.body(), to.body()) {
            let (rows, cols) = step.offset();
            let (first, last) =
                (Point::centre(before.centre), Point::centre(after.centre.offset(rows, cols)));
            let degrees = short_turn(before.yaw - after.yaw);
            // The centre of the arc, which is the vehicle's own if it turns on the spot.
            let inwards = Point { x: first.y - last.y, y: last.x - first.x };
            let Point { x, y } =
                (first + last + inwards * libm::tan(degrees.to_radians() / 2.0).recip()) * 0.5;
            return Self::Swing { row: y, col: x, degrees };
        }
        let named = named_turn(step, from, to);
        let rigid = [0, 1, -1, 2].into_iter().filter_map(|quarters| {
            let motion = turning(step, from, to, quarters)?;
            let is_named = named.is_some_and(|named| named == quarters);
            Some((motion, (is_named, quarters == 0, motion.clearance_score(step, from, to))))
        });
        // Of equals, the first is kept.
        rigid.rev().max_by_key(|&(_, score)| score).map_or(Self::Morph, |(motion, _)| motion)
    }

    /// Where a point of the piece is when this share of a swing is done.
    pub(super) fn carry(self, point: Point, share: f64) -> Point {
        match self {
            Self::Swing { row, col, degrees } => {
                point.turned(Point { x: col, y: row }, degrees * share)
            }
            Self::Slide | Self::Morph => point,
        }
    }

    /// Halfway through: the piece's cells that are over a cell to be kept clear, less those that are
    /// over one which the move does not need at all.
    fn clearance_score(self, step: &Move, from: &Pose, to: &Pose) -> i64 {
        let (rows, cols) = step.offset();
        let halfway = from.cells().map(|cell| self.carry(Point::centre(cell), 0.5).cell());
        let beyond = halfway.filter(|&cell| {
            !from.shape().contains(cell) && !to.shape().contains(cell.offset(-rows, -cols))
        });
        beyond.map(|cell| if step.clear().contains(cell) { 1 } else { -1 }).sum()
    }
}

/// The motion by so many clockwise quarter turns that makes the move, if there is one.
fn turning(step: &Move, from: &Pose, to: &Pose, quarters: i32) -> Option<Motion> {
    // About the corner 0,0.
    let quarter = |cell: Cell| Cell::new(cell.col, -1 - cell.row);
    let turn = |cell| (0..quarters.rem_euclid(4)).fold(cell, |cell, _| quarter(cell));
    let (turned, corner) = from.cells().map(turn).collect::<Shape>().normalised();
    if turned != *to.shape() {
        return None;
    }
    // The motion is that turn and then this shift. The pivot is the point that they leave in place.
    let (y, x) = (f64::from(step.offset().0 - corner.row), f64::from(step.offset().1 - corner.col));
    let (row, col) = match quarters {
        0 => return Some(Motion::Slide),
        1 => (y + x, x - y),
        -1 => (y - x, x + y),
        _ => (y, x),
    };
    Some(Motion::Swing { row: row / 2.0, col: col / 2.0, degrees: f64::from(quarters) * 90.0 })
}

/// The clockwise quarter turns that the names of the move or of its poses speak of.
fn named_turn(step: &Move, from: &Pose, to: &Pose) -> Option<i32> {
    if let (Some(before), Some(after)) = (compass(from), compass(to)) {
        return Some((after - before + 1).rem_euclid(4) - 1);
    }
    let name = step.name().to_ascii_lowercase();
    name.split(|letter: char| !letter.is_ascii_alphabetic()).find_map(|word| match word {
        "cw" | "clockwise" => Some(1),
        "ccw" | "acw" | "anti" | "counter" | "anticlockwise" | "counterclockwise" => Some(-1),
        _ => None,
    })
}

/// The clockwise quarter turns from east, if the pose is named for a point of the compass.
pub(super) fn compass(pose: &Pose) -> Option<i32> {
    let mut points = ["east", "south", "west", "north"].into_iter().zip(0..);
    points.find(|(name, _)| pose.name().eq_ignore_ascii_case(name)).map(|(_, quarters)| quarters)
}
