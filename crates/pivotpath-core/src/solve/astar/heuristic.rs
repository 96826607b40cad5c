//! A* heuristics: lower bounds on the cost to the goal.

use crate::model::Placement;
use crate::space::{Space, State};

/// A consistent heuristic: 0 at every goal, and no move lowers it by more than that move's cost.
pub(crate) trait Heuristic {
    /// Whether it is 0 everywhere.
    const IS_ZERO: bool = false;

    /// In the graph's units, at a state that fits.
    fn estimate(&self, state: State) -> u64;

    /// Its least value at some placements that fit.
    fn least(&self, placements: &[Placement]) -> u64 {
        placements.iter().map(|&at| self.estimate(at.into())).min().unwrap_or(0)
    }
}

/// No heuristic, which makes A* Dijkstra's algorithm.
pub(crate) struct Zero;

impl Heuristic for Zero {
    const IS_ZERO: bool = true;

    #[inline]
    fn estimate(&self, _: State) -> u64 {
        0
    }
}

/// The greater of two.
impl<A: Heuristic, B: Heuristic> Heuristic for (A, B) {
    #[inline(always)]
    fn estimate(&self, state: State) -> u64 {
        self.0.estimate(state).max(self.1.estimate(state))
    }
}

/// The least cost of carrying the piece's centre to a goal's on an empty plane.
///
/// A linear function of the centre is consistent if no move changes it by more than that move costs.
/// The slopes for which that holds form a polygon, and the best in any direction is at a corner.
/// For four slides that gives the Manhattan distance, and with diagonals the octile one.
pub(crate) struct Distance {
    /// For each pose, a plane for each corner, in fours.
    planes: Vec<[[Plane; 4]; MOST_CORNERS / 4]>,
    /// How many of those are in use.
    fours: usize,
    /// The planes' binary places.
    shift: u32,
}

#[derive(Clone, Copy, Default)]
struct Plane {
    height: i64,
    per_row: i64,
    per_col: i64,
}

/// Slopes stay below 2 to this power, so that a slope times a coordinate is far from wrapping.
const SLOPE_BITS: u32 = 36;
const MOST_CORNERS: usize = 16;

impl Distance {
    pub(crate) fn new(space: &Space, goals: &[Placement]) -> Self {
        let rules = &space.rules;
        let centre = |at| <[i64; 2]>::from(rules.centre(at));
        let mut travels: Vec<([i64; 2], u64)> = Vec::new();
        for (step, edge) in rules.moves().iter().zip(&space.graph.edges) {
            let before = rules.pose(step.from()).at(0, 0);
            let (from, to) = (centre(before), centre(step.apply(before)));
            travels.push(([to[0] - from[0], to[1] - from[1]], edge.cost));
        }
        travels.sort_unstable();
        travels.dedup_by_key(|(travel, _)| *travel);

        let dearest = travels.iter().fold(1, |dearest, &(_, cost)| cost.max(dearest));
        let shift = SLOPE_BITS.saturating_sub(dearest.ilog2() + 1);
        let slopes = consistent_slopes(&travels, dearest.min(1 << SLOPE_BITS), shift);
        let mut planes = vec![[[Plane::default(); 4]; MOST_CORNERS / 4]; rules.poses().len()];
        let nearest: Vec<i64> = slopes
            .iter()
            .map(|&slope| goals.iter().map(|&goal| dot(slope, centre(goal))).min().unwrap_or(0))
            .collect();
        for (pose, planes) in rules.poses().iter().zip(&mut planes) {
            for ((plane, &slope), nearest) in
                planes.as_flattened_mut().iter_mut().zip(&slopes).zip(&nearest)
            {
                // Costs are whole, so rounding up keeps the heuristic consistent.
                let height = nearest - dot(slope, centre(pose.at(0, 0))) + (1 << shift) - 1;
                *plane = Plane { height, per_row: 2 * slope[0], per_col: 2 * slope[1] };
            }
        }
        Self { planes, fours: slopes.len().div_ceil(4).max(1), shift }
    }
}

impl Heuristic for Distance {
    #[inline(always)]
    fn estimate(&self, state: State) -> u64 {
        let (row, col) = (i64::from(state.row()), i64::from(state.col()));
        let highest = |planes: &[Plane; 4]| {
            let [a, b, c, d] =
                planes.map(|plane| plane.height - plane.per_row * row - plane.per_col * col);
            a.max(b).max(c.max(d))
        };
        let planes = &self.planes[state.pose()];
        let mut height = highest(&planes[0]).max(0);
        for planes in &planes[1..self.fours] {
            height = height.max(highest(planes));
        }
        height as u64 >> self.shift
    }
}

/// Corners of the polygon of consistent slopes up to `most`, with `shift` binary places.
fn consistent_slopes(travels: &[([i64; 2], u64)], most: u64, shift: u32) -> Vec<[i64; 2]> {
    let most = most as f64;
    let mut polygon = vec![[-most, -most], [-most, most], [most, most], [most, -most]];
    for &(travel, cost) in travels {
        let slack = |slope: [f64; 2]| {
            cost as f64 - slope[0] * travel[0] as f64 - slope[1] * travel[1] as f64
        };
        let mut clipped = Vec::new();
        for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            if slack(a) >= 0.0 {
                clipped.push(a);
            }
            if slack(a) * slack(b) < 0.0 {
                let part = slack(a) / (slack(a) - slack(b));
                clipped.push([0, 1].map(|axis| a[axis] + part * (b[axis] - a[axis])));
            }
        }
        polygon = clipped;
    }
    // Floats only propose. Each slope is checked in integers, and lowered until it is consistent.
    let is_consistent = |slope: &[i64; 2]| {
        travels
            .iter()
            .all(|&(travel, cost)| i128::from(dot(*slope, travel)) <= i128::from(cost) << shift)
    };
    let lowered = |corner: &[f64; 2]| {
        let discounts = std::iter::once(0.0)
            .chain((0..SLOPE_BITS).rev().map(|bits| 1.0 / (1u64 << bits) as f64));
        let scale = (1u64 << shift) as f64;
        let mut slopes = discounts
            .map(|discount| corner.map(|slope| (slope * scale * (1.0 - discount)).round() as i64));
        slopes.find(is_consistent).unwrap_or([0, 0])
    };
    let mut slopes: Vec<[i64; 2]> = polygon.iter().map(lowered).collect();
    slopes.dedup();
    slopes.iter().copied().step_by(slopes.len().div_ceil(MOST_CORNERS).max(1)).collect()
}

fn dot(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}
