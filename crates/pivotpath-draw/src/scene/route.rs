//! What shows the way: the trail, outlines of the piece along it, and the tightest spot.

use super::{MIN_VISIBLE, Scene};
use crate::canvas::{Canvas, Path};
use crate::figure::Stand;
use crate::palette;
use crate::point::Point;
use crate::track::Track;
use pivotpath_core::{Clearance, Route};

/// Lines that would have more dashes are solid, which bounds the rasteriser's memory.
const MAX_DASHES: f64 = 5000.0;
/// The most times that the piece is outlined along its route.
const MAX_GHOSTS: usize = 200;

impl Scene<'_> {
    /// The route, dashed where a vehicle reverses; or the route that the repair opens.
    pub(crate) fn trails(&self, canvas: &mut impl Canvas) {
        let (picture, width) = (self.picture, self.pixels(2.2).max(0.07));
        let trail = |route: &Route| picture.figures.trail(route, self.pixels(0.8));
        let mut stroke = |lines: Path, paint, is_dashed: bool| {
            let ends = lines.iter().flat_map(|line| line.windows(2));
            let length: f64 = ends.map(|ends| ends[0].distance(ends[1])).sum();
            let dash =
                Some(3.2 * width).filter(|period| is_dashed && length / period <= MAX_DASHES);
            canvas.stroke(&lines, paint, width, dash);
        };
        if let Some(track) = &picture.track {
            stroke(track.lines(false), palette::PIECE.faded(0.85), false);
            stroke(track.lines(true), palette::REVERSE, true);
        } else if let Some(route) = picture.route() {
            let lines = trail(route);
            let jump = |pair: &[Vec<Point>]| vec![pair[0][pair[0].len() - 1], pair[1][0]];
            stroke(lines.windows(2).map(jump).collect(), palette::PIECE.faded(0.35), true);
            stroke(lines, palette::PIECE.faded(0.85), false);
        }
        if let Some(route) = &picture.repaired_route {
            let track =
                Track::of(route).map(|track| track.samples.iter().map(|it| it.at).collect());
            stroke(
                track.map_or_else(|| trail(route), |line| vec![line]),
                palette::REPAIR.faded(0.8),
                true,
            );
        }
    }

    /// Outlines of the piece on its way, a length apart, or more if it is small.
    pub(crate) fn ghosts(&self, canvas: &mut impl Canvas) {
        // They would hide tiles and numbers.
        let is_bare = self.picture.looks.is_empty() && !self.picture.is_numbered;
        let Some(route) = self.picture.route().filter(|_| is_bare) else { return };
        let (picture, figures) = (self.picture, &self.picture.figures);
        let length = figures.length(picture.start());
        // A vehicle may turn about a point near one end, and so needs more than its length.
        let spacing = if picture.track.is_some() { 1.4 } else { 1.0 };
        let gap = (spacing * length).max(self.pixels(2.0 * MIN_VISIBLE));
        let (mut last, goal) = (figures.tip(picture.start()), figures.tip(picture.goal()));
        let tightest = picture.tightest.map_or(goal, |it| figures.tip(it.waypoint));
        let placed = route.path().map(Stand::from).zip(route.moves());
        let driven = route
            .courses()
            .flat_map(|(step, course)| course.into_iter().map(move |at| (at.into(), step)));
        let apart =
            placed.take_while(|_| picture.track.is_none()).chain(driven).filter(|&(at, _)| {
                let tip = figures.tip(at);
                let is_apart =
                    [last, goal, tightest].iter().all(|&other| tip.distance(other) > gap);
                last = if is_apart { tip } else { last };
                is_apart
            });
        let ghosts: Vec<_> = apart.take(MAX_GHOSTS + 1).collect();
        if ghosts.len() > MAX_GHOSTS || length < self.pixels(MIN_VISIBLE / 2.0) {
            return;
        }
        for (at, step) in ghosts {
            let paint =
                if route.rules().reverses(step) { palette::REVERSE } else { palette::PIECE };
            let (outline, paint) = (figures.outline(at), paint.faded(0.5));
            canvas.fill(&outline, palette::PAGE.faded(0.5));
            canvas.stroke(&outline, paint, self.pixels(1.25), None);
            for arrow in figures.face(at).into_iter().filter(|_| !figures.is_snake()) {
                canvas.stroke(&[arrow.points], paint, arrow.width / 2.0, None);
            }
        }
    }

    /// The vehicle where it is nearest to a wall, or where it is stopped, and a ring round the
    /// spot.
    pub(super) fn tightest(&self, canvas: &mut impl Canvas) {
        let gap = |it: Clearance| (it.waypoint, it.gap.map(|(y, x)| Point { x, y }));
        let narrows = self.picture.narrows.map(|it| (it.waypoint, [Point::centre(it.cell); 2]));
        let Some((at, gap)) = self.picture.tightest.map(gap).or(narrows) else { return };
        let mut lines = self.picture.figures.outline(at);
        lines.push(gap.into());
        canvas.stroke(&lines, palette::TIGHTEST, self.pixels(1.25), None);
        self.ring(canvas, (gap[0] + gap[1]) * 0.5, palette::TIGHTEST);
    }
}
