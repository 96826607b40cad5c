//! A vehicle's true motion along a route, and the area that it sweeps.

use super::canvas::Path;
use super::point::{Point, short_turn};
use pivotpath_core::Route;

/// More samples than this are thinned, which bounds the memory and the size of an SVG.
const MAX_SAMPLES: usize = 4000;
/// An area that takes more points than this is not drawn.
const MAX_SWEPT_POINTS: usize = 40_000;

/// Where the vehicle is at an instant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) at: Point,
    /// In degrees clockwise as drawn. It does not wrap round.
    pub(super) heading: f64,
    /// Whether it reversed to get here.
    pub(super) reverses: bool,
}

impl Sample {
    /// Where a point of the vehicle is. The vehicle's own x is forward, and its y to the right.
    pub(super) fn place(self, point: Point) -> Point {
        self.at + point.turned(Point::default(), self.heading)
    }
}

/// Samples between which the motion is linear. A straight stretch has only its ends.
#[derive(Clone, Debug)]
pub(super) struct Track {
    pub(super) samples: Vec<Sample>,
    is_thinned: bool,
}

impl Track {
    /// `None` unless the route is a vehicle's.
    pub(super) fn of(route: &Route) -> Option<Self> {
        let rules = route.rules();
        let start = route.waypoints().next()?;
        let at = Point { x: start.col, y: start.row };
        let mut last = Sample { at, heading: -start.yaw, reverses: false };
        let (mut samples, mut stride, mut skipped) = (vec![last], 1, 0);
        for (step, course) in route.courses() {
            // At any angle, a course is finer than any picture shows.
            let (every, end) = (if rules.is_any_angle() { 4 } else { 1 }, course.len() - 1);
            for point in (1..=end).filter(|at| at % every == 0 || *at == end).map(|at| course[at]) {
                let turn = short_turn(-point.yaw - last.heading);
                let (at, heading) = (Point { x: point.col, y: point.row }, last.heading + turn);
                last = Sample { at, heading, reverses: rules.reverses(step) };
                skipped = (skipped + 1) % stride;
                match &mut samples[..] {
                    _ if skipped > 0 => {}
                    [.., before, end] if is_straight(*before, *end, last) => *end = last,
                    _ => samples.push(last),
                }
            }
            if samples.len() > MAX_SAMPLES {
                (samples, stride) = (samples.into_iter().step_by(2).collect(), stride * 2);
            }
        }
        samples.extend((stride > 1).then_some(last));
        Some(Self { samples, is_thinned: stride > 1 })
    }

    /// The stretches that are driven in reverse, or else all the others.
    pub(super) fn lines(&self, reversing: bool) -> Path {
        let mut lines = Path::new();
        let mut is_open = false;
        for ends in self.samples.windows(2) {
            match lines.last_mut() {
                _ if ends[1].reverses != reversing => {}
                Some(line) if is_open => line.push(ends[1].at),
                _ => lines.push(vec![ends[0].at, ends[1].at]),
            }
            is_open = ends[1].reverses == reversing;
        }
        lines
    }

    /// Clockwise polygons whose union is all that a clockwise outline passes over: the outline at
    /// the start, and from each sample to the next, the ground that its leading edges gain.
    pub(super) fn swept(&self, outline: &[Point]) -> Option<Path> {
        // A disc gains no ground by turning, though the polygon that stands for it would.
        let radius = |point: &Point| point.distance(Point::default());
        let is_disc = outline.len() >= 64
            && outline.iter().all(|point| (radius(point) - radius(&outline[0])).abs() < 1e-9);
        let placed = |sample: &Sample| {
            let sample = if is_disc { Sample { heading: 0.0, ..*sample } } else { *sample };
            outline.iter().map(|&point| sample.place(point)).collect()
        };
        let mut before: Vec<Point> = placed(self.samples.first().filter(|_| !self.is_thinned)?);
        let (mut area, mut points) = (vec![before.clone()], 0);
        for after in self.samples[1..].iter().map(placed) {
            for polygon in gained(&before, &after) {
                points += polygon.len();
                area.push(polygon);
            }
            if points > MAX_SWEPT_POINTS {
                return None;
            }
            before = after;
        }
        Some(area)
    }
}

fn is_straight(a: Sample, b: Sample, c: Sample) -> bool {
    b.reverses == c.reverses
        && (a.heading - b.heading).abs() + (b.heading - c.heading).abs() < 1e-6
        && a.at.distance(b.at) + b.at.distance(c.at) < a.at.distance(c.at) + 1e-9
}

/// A polygon for each chain of edges that move outwards. An edge that swings in at one end and out
/// at the other is cut where it does neither, since a polygon with a twist would cancel others.
fn gained(before: &[Point], after: &[Point]) -> Path {
    let mut chains: Vec<Vec<[Point; 2]>> = Vec::new();
    let mut is_open = false;
    for (a, b) in (0..before.len()).map(|a| (a, (a + 1) % before.len())) {
        let along = before[b] - before[a] + after[b] - after[a];
        let [out_a, out_b] = [a, b].map(|end| (after[end] - before[end]).cross(along));
        let at = |share: f64| [before, after].map(|all| all[a] + (all[b] - all[a]) * share);
        if out_a.max(out_b) > 1e-9 {
            let cut = out_a / (out_a - out_b);
            let (first, last) =
                (if out_a < 0.0 { cut } else { 0.0 }, if out_b < 0.0 { cut } else { 1.0 });
            match chains.last_mut() {
                Some(chain) if is_open && out_a >= 0.0 => chain.push(at(last)),
                _ => chains.push(vec![at(first), at(last)]),
            }
        }
        is_open = out_b > 1e-9;
    }
    let polygon = |chain: Vec<[Point; 2]>| {
        chain.iter().map(|pair| pair[1]).chain(chain.iter().rev().map(|pair| pair[0])).collect()
    };
    chains.into_iter().map(polygon).collect()
}
