//! The moving piece, as SMIL.
//!
//! The piece hangs in four nested transforms, so that each leg of the route is a plain
//! interpolation: shift to the pivot, turn, stretch, and shift back. Between two legs they all jump
//! at one instant to other values that show the same thing.

use std::collections::HashMap;
use std::fmt;

use super::markup::{Data, Markup, Short, Text};
use crate::figure::MadeMove;
use crate::point::Point;
use crate::scene::{Scene, runs};
use crate::{Motion, Picture, palette};
use pivotpath_core::{Placement, Route, TileLayer, TileState};

/// Up to this many moves, each is made and named by itself. Beyond it, straight stretches are one.
const MAX_STEPWISE_MOVES: usize = 60;
/// With more legs than this none could be made out, so the piece glides along samples of the route.
const MAX_LEGS: usize = 1200;
/// The bytes that the cells swept by turns may take.
const MAX_SWEPT_BYTES: usize = 400_000;

const MOVE_SECONDS: f64 = 0.65;
pub(super) const MAX_SECONDS: f64 = 24.0;
pub(super) const REST_SECONDS: f64 = 1.0;

struct Leg<'a> {
    from: Placement,
    to: Placement,
    /// Its first move. `None` for a rest or a glide.
    first: Option<MadeMove<'a>>,
    seconds: f64,
    /// The state of a level's tiles at its end, if that is known.
    tiles: Option<TileState>,
}

pub(super) struct Animation<'a> {
    picture: &'a Picture,
    /// With a rest at either end.
    legs: Vec<Leg<'a>>,
    /// When each leg begins, and when the last ends, from 0 to 1.
    times: Vec<f64>,
    seconds: f64,
    is_stepwise: bool,
}

impl Leg<'_> {
    fn motion(&self) -> Motion {
        self.first.map_or(Motion::Slide, |made| made.motion)
    }

    fn pivot(&self) -> Point {
        match self.motion() {
            Motion::Swing { row, col, .. } => Point { x: col, y: row },
            Motion::Slide | Motion::Morph => Point::default(),
        }
    }
}

impl<'a> Animation<'a> {
    pub(super) fn new(picture: &'a Picture, route: &'a Route) -> Self {
        let is_stepwise = route.moves().len() <= MAX_STEPWISE_MOVES;
        let mut legs = exact(picture, route, is_stepwise).unwrap_or_else(|| sampled(route));
        let speed_up = (legs.iter().map(|leg| leg.seconds).sum::<f64>() / MAX_SECONDS).max(1.0);
        for leg in &mut legs {
            leg.seconds /= speed_up;
        }
        let rest = |at| Leg { from: at, to: at, first: None, seconds: REST_SECONDS, tiles: None };
        legs.insert(0, rest(route.start()));
        legs.extend(route.path().last().map(rest));
        let seconds: f64 = legs.iter().map(|leg| leg.seconds).sum();
        let starts = legs
            .iter()
            .scan(0.0, |now, leg| Some(std::mem::replace(now, *now + leg.seconds) / seconds));
        let times = starts.chain([1.0]).collect();
        Self { picture, legs, times, seconds, is_stepwise }
    }

    pub(super) fn has_turns(&self) -> bool {
        self.legs.iter().any(|leg| matches!(leg.motion(), Motion::Swing { .. }))
    }

    /// The piece, each of whose poses `pose` draws with its corner at 0,0.
    pub(super) fn piece(&self, out: &mut Markup, pose: impl Fn(&mut Markup, Placement)) {
        let rules = self.picture.puzzle.rules();
        let corner = |at: Placement| Point::corner(at.cell());
        self.transform(out, "translate", |leg| match leg.motion() {
            Motion::Swing { .. } => [corner(leg.from) + leg.pivot(); 2],
            Motion::Slide | Motion::Morph => [leg.from, leg.to].map(corner),
        });
        self.transform(out, "rotate", |leg| match leg.motion() {
            Motion::Swing { degrees, .. } => [0.0, degrees].map(Short),
            Motion::Slide | Motion::Morph => [0.0; 2].map(Short),
        });
        self.transform(out, "scale", |leg| {
            let [before, after] =
                [leg.from, leg.to].map(|at| Point::corner(rules.pose(at.pose).extent()));
            let (same, stretched) =
                (Point { x: 1.0, y: 1.0 }, Point { x: after.x / before.x, y: after.y / before.y });
            [same, if leg.motion() == Motion::Morph { stretched } else { same }]
        });
        self.transform(out, "translate", |leg| [Point { x: -leg.pivot().x, y: -leg.pivot().y }; 2]);
        for id in rules.poses().iter().map(pivotpath_core::Pose::id) {
            if self.legs.iter().any(|leg| leg.from.pose == id) {
                self.shown_during(out, |index| self.legs[index].from.pose == id);
                pose(out, rules.pose(id).at(0, 0));
                write!(out, "</g>");
            }
        }
        write!(out, "</g></g></g></g>");
    }

    /// The cells that each turn needs: faint throughout, and bright during that turn.
    pub(super) fn swept_cells(&self, out: &mut Markup) {
        let (mut shapes, budget) = (HashMap::new(), out.0.len() + MAX_SWEPT_BYTES);
        let (mut faint, mut bright) = (String::new(), Markup::default());
        for (index, leg) in self.legs.iter().enumerate() {
            let (Some(made), Motion::Swing { .. }) = (leg.first, leg.motion()) else { continue };
            if out.0.len() + bright.0.len() > budget {
                break;
            }
            if !shapes.contains_key(&made.index) {
                let path = Data(&runs(&self.picture.figures.swept(made.step))).to_string();
                // Pictures in one page share their ids, so equal ids must mean equal paths.
                let id = format!("pp-{:x}", fingerprint(&path));
                if !shapes.values().any(|known| *known == id) {
                    write!(out, r#"<defs><path id="{id}" d="{path}"/></defs>"#);
                }
                shapes.insert(made.index, id);
            }
            let (id, at) = (&shapes[&made.index], leg.from);
            let cells = format!(r##"<use href="#{id}" x="{}" y="{}"/>"##, at.col, at.row);
            faint.push_str(&cells);
            self.shown_during(&mut bright, |other| other == index);
            write!(bright, "{cells}</g>");
        }
        write!(out, r#"<g {}><g opacity=".25">{faint}</g>"#, palette::TURN);
        writeln!(out, r#"<g class="pp-moving" opacity=".75">{}</g></g>"#, bright.0);
    }

    /// The closed tiles and the cells to collect, each for as long as it is so.
    pub(super) fn tiles(&self, out: &mut Markup, scene: &Scene<'_>, first: &TileLayer) {
        write!(out, r#"<g class="pp-still">"#);
        scene.tile_state(out, first);
        write!(out, r#"</g><g class="pp-moving">"#);
        let during = self.legs.iter().scan(first.clone(), |now, leg| {
            let next = leg.tiles.map_or_else(|| now.clone(), |tiles| first.in_state(tiles));
            Some(std::mem::replace(now, next))
        });
        let during: Vec<TileLayer> = during.collect();
        for look in self.picture.looks.iter().filter(|look| look.is_gate) {
            self.shown_during(out, |index| look.is_closed(&during[index]));
            scene.closed(out, look);
            write!(out, "</g>");
        }
        for cell in first.uncollected() {
            self.shown_during(out, |index| during[index].uncollected().any(|left| left == cell));
            scene.coin(out, cell);
            write!(out, "</g>");
        }
        write!(out, "</g>");
    }

    /// The number and name of the move being made, ending at a point. Nothing if the route is long.
    pub(super) fn names(&self, out: &mut Markup, end: Point) {
        write!(out, r#"<g {} font-size="15" text-anchor="end">"#, palette::TEXT);
        write!(out, r#"<g class="pp-moving" transform="translate({end})">"#);
        for (index, leg) in self.legs.iter().enumerate().filter(|_| self.is_stepwise) {
            if let Some(made) = leg.first {
                self.shown_during(out, |other| other == index);
                write!(out, "<text>{}. {}</text></g>", made.number, Text(made.step.name(), 24));
            }
        }
        write!(out, "</g></g>");
    }

    /// Opens a group whose transform goes from one value to another in each leg.
    fn transform<T: fmt::Display>(
        &self,
        out: &mut Markup,
        kind: &str,
        ends: impl Fn(&Leg<'_>) -> [T; 2],
    ) {
        let values: Vec<String> =
            self.legs.iter().flat_map(ends).map(|end| end.to_string()).collect();
        write!(out, r#"<g transform="{kind}({})">"#, values[0]);
        if values.iter().all(|value| *value == values[0]) {
            return;
        }
        write!(out, r#"<animateTransform attributeName="transform" type="{kind}" "#);
        if self.is_stepwise {
            let splines = vec![".5 0 .3 1"; values.len() - 1].join(";");
            write!(out, r#"calcMode="spline" keySplines="{splines}" "#);
        }
        keys(out, self.seconds, &values, self.times.windows(2).flatten().copied());
    }

    /// Opens a group that is seen only during some legs.
    fn shown_during(&self, out: &mut Markup, is_shown: impl Fn(usize) -> bool) {
        let value = |index: usize| if is_shown(index) { "visible" } else { "hidden" };
        let changes: Vec<usize> = (0..self.legs.len())
            .filter(|&index| index == 0 || value(index) != value(index - 1))
            .collect();
        write!(out, r#"<g visibility="{}">"#, value(0));
        if changes.len() == 1 {
            return;
        }
        write!(out, r#"<animate attributeName="visibility" calcMode="discrete" "#);
        let values: Vec<String> = changes.iter().map(|&index| value(index).into()).collect();
        keys(out, self.seconds, &values, changes.iter().map(|&index| self.times[index]));
    }
}

/// Ends an animation's tag with its values, and their times from 0 to 1.
pub(super) fn keys(
    out: &mut Markup,
    seconds: f64,
    values: &[String],
    times: impl Iterator<Item = f64>,
) {
    let times: Vec<_> = times.map(|time| ((time * 1e5).round() / 1e5).to_string()).collect();
    write!(out, r#"dur="{}s" repeatCount="indefinite" "#, Short(seconds));
    write!(out, r#"values="{}" keyTimes="{}"/>"#, values.join(";"), times.join(";"));
}

/// The legs of a route, unless there are too many.
fn exact<'a>(picture: &'a Picture, route: &'a Route, is_stepwise: bool) -> Option<Vec<Leg<'a>>> {
    let mut legs: Vec<Leg<'_>> = Vec::new();
    let first = picture.puzzle.map().tiles().map(TileLayer::state);
    let (mut state, mut has_changed) = (first.unwrap_or_default(), false);
    for made in picture.figures.moves(route) {
        let (from, to, tiles) = (made.from, made.step.apply(made.from), Some(made.tiles));
        // Time goes by the way that the piece's edge travels, so that a large piece turns slowly.
        let cells = match made.motion {
            _ if is_stepwise => 1.0,
            Motion::Swing { degrees, .. } => {
                let extent = route.rules().pose(from.pose).extent();
                f64::from(extent.row.max(extent.col)) * degrees.abs().to_radians()
            }
            Motion::Slide | Motion::Morph => {
                Point::corner(from.cell()).distance(Point::corner(to.cell()))
            }
        };
        let seconds = cells.max(1.0) * MOVE_SECONDS / if is_stepwise { 1.0 } else { 4.0 };
        let continues = |leg: &&mut Leg<'_>| {
            leg.first.is_some_and(|first| first.index == made.index)
                && leg.to == from
                && !has_changed
        };
        let continues = legs.last_mut().filter(continues);
        // A leg ends where the tiles change, so that they are seen to.
        has_changed = std::mem::replace(&mut state, made.tiles) != made.tiles;
        let seconds = if made.is_ride { seconds / 3.0 } else { seconds };
        match continues.filter(|_| !is_stepwise || made.is_ride) {
            Some(leg) => (leg.to, leg.seconds, leg.tiles) = (to, leg.seconds + seconds, tiles),
            None => legs.push(Leg { from, to, first: Some(made), seconds, tiles }),
        }
        if legs.len() > MAX_LEGS {
            return None;
        }
    }
    Some(legs)
}

fn sampled(route: &Route) -> Vec<Leg<'_>> {
    let samples: Vec<Placement> = route
        .path()
        .step_by(route.moves().len().div_ceil(MAX_LEGS))
        .chain(route.path().last())
        .collect();
    let glide = |ends: &[Placement]| Leg {
        from: ends[0],
        to: ends[1],
        first: None,
        seconds: 1.0,
        tiles: None,
    };
    samples.windows(2).map(glide).collect()
}

/// FNV-1a, which unlike the standard library's hash is the same in every build.
fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
