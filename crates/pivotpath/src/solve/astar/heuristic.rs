//! Lower bounds on the cost that is left.

use crate::Placement;
use crate::space::{Space, State};

/// A consistent bound: 0 at every goal, and no move lowers it by more than that move's cost.
pub(crate) trait Bound {
    /// Whether it is 0 everywhere.
    const NONE: bool = false;

    /// In the graph's units, at a state that fits.
    fn estimate(&self, state: State) -> u64;
}

pub(crate) struct Unbounded;

impl Bound for Unbounded {
    const NONE: bool = true;

    #[inline]
    fn estimate(&self, _: State) -> u64 {
        0
    }
}

/// The least cost of carrying the piece's centre to a goal's on an empty plane.
///
/// A price for each half cell of rows and of columns is fair if no move travels more than it costs.
/// The fair prices form a polygon, and the best bound in any direction is at one of its corners.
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

/// Prices stay below 2 to this power, so that a price times a coordinate is far from wrapping.
const PRICE_BITS: u32 = 36;
const MOST_CORNERS: usize = 16;

impl Distance {
    pub(crate) fn new(space: &Space, goals: &[Placement]) -> Self {
        let (rules, unit) = (&space.rules, space.graph.unit);
        let centre = |at| <[i64; 2]>::from(rules.centre(at));
        let mut travels: Vec<([i64; 2], u64)> = Vec::new();
        for step in rules.moves() {
            let before = rules.pose(step.from()).at(0, 0);
            let (from, to) = (centre(before), centre(step.apply(before)));
            travels.push((
                [to[0] - from[0], to[1] - from[1]],
                (step.cost().billionths() / unit) as u64,
            ));
        }
        travels.sort_unstable();
        travels.dedup_by_key(|(travel, _)| *travel);

        let dearest = travels.iter().fold(1, |dearest, &(_, cost)| cost.max(dearest));
        let shift = PRICE_BITS.saturating_sub(dearest.ilog2() + 1);
        let prices = fair_prices(&travels, dearest.min(1 << PRICE_BITS), shift);
        let mut planes = vec![[[Plane::default(); 4]; MOST_CORNERS / 4]; rules.poses().len()];
        let nearest: Vec<i64> = prices
            .iter()
            .map(|&price| goals.iter().map(|&goal| dot(price, centre(goal))).min().unwrap_or(0))
            .collect();
        for (pose, planes) in rules.poses().iter().zip(&mut planes) {
            for ((plane, &price), nearest) in
                planes.as_flattened_mut().iter_mut().zip(&prices).zip(&nearest)
            {
                // Costs are whole, so rounding up keeps the bound consistent.
                let height = nearest - dot(price, centre(pose.at(0, 0))) + (1 << shift) - 1;
                *plane = Plane { height, per_row: 2 * price[0], per_col: 2 * price[1] };
            }
        }
        Self { planes, fours: prices.len().div_ceil(4).max(1), shift }
    }
}

impl Bound for Distance {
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

/// Corners of the polygon of fair prices up to `most`, with `shift` binary places.
fn fair_prices(travels: &[([i64; 2], u64)], most: u64, shift: u32) -> Vec<[i64; 2]> {
    let most = most as f64;
    let mut polygon = vec![[-most, -most], [-most, most], [most, most], [most, -most]];
    for &(travel, cost) in travels {
        let slack = |price: [f64; 2]| {
            cost as f64 - price[0] * travel[0] as f64 - price[1] * travel[1] as f64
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
    // Floats only propose. Each price is checked in integers, and lowered until it is fair.
    let is_fair = |price: &[i64; 2]| {
        travels
            .iter()
            .all(|&(travel, cost)| i128::from(dot(*price, travel)) <= i128::from(cost) << shift)
    };
    let fair = |corner: &[f64; 2]| {
        let discounts = std::iter::once(0.0)
            .chain((0..PRICE_BITS).rev().map(|bits| 1.0 / (1u64 << bits) as f64));
        let scale = (1u64 << shift) as f64;
        let mut prices = discounts
            .map(|discount| corner.map(|price| (price * scale * (1.0 - discount)).round() as i64));
        prices.find(is_fair).unwrap_or([0, 0])
    };
    let mut prices: Vec<[i64; 2]> = polygon.iter().map(fair).collect();
    prices.dedup();
    prices.iter().copied().step_by(prices.len().div_ceil(MOST_CORNERS).max(1)).collect()
}

fn dot(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}
