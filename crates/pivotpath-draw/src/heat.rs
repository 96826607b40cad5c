//! A cost field as a heat map.

use super::palette::{HEAT, Paint};
use pivotpath_core::support::words::decimal;
use pivotpath_core::{Costs, Grid, Result};

/// Bands of cost. A cell is in that of the cheapest placement whose centre is on it.
#[derive(Clone, Debug)]
pub(super) struct Heat {
    pub(super) headline: String,
    /// The span of each band.
    step: f64,
    /// From the cheapest up, with their cells blocked.
    bands: Vec<Grid>,
}

impl Heat {
    /// `what` says where the costs are counted from, or to.
    pub(super) fn of(costs: &Costs, what: &str) -> Result<Self> {
        let (puzzle, grid) = (costs.puzzle(), costs.puzzle().grid());
        let cells = grid.rows().saturating_mul(grid.cols());
        let mut least = puzzle.control().table("the heat map", f32::INFINITY, cells)?;
        costs.for_each(|at, cost| {
            let pose = puzzle.rules().pose(at.pose);
            let middle = ((pose.rows() as i32 - 1) / 2, (pose.cols() as i32 - 1) / 2);
            let centre = pose.centre().unwrap_or(middle.into()).offset(at.row, at.col);
            if grid.contains(centre) {
                let least = &mut least[centre.row as usize * grid.cols() + centre.col as usize];
                *least = least.min(cost.to_f64() as f32);
            }
        })?;
        let Some(most) = least.iter().copied().filter(|it| it.is_finite()).reduce(f32::max) else {
            return Ok(Self {
                headline: format!("No cost {what}: it does not fit"),
                step: 1.0,
                bands: vec![],
            });
        };
        let span = f64::from(most).max(1e-9) / HEAT.len() as f64;
        let power = libm::pow(10.0, libm::log10(span).floor());
        let rounded = [1.0, 2.0, 5.0].into_iter().find(|times| times * power > span);
        let step = rounded.unwrap_or(10.0) * power;
        let band = |cost: f32| ((f64::from(cost) / step) as usize).min(HEAT.len() - 1);
        let mut bands = vec![Grid::new(grid.rows(), grid.cols())?; band(most) + 1];
        for (index, &cost) in least.iter().enumerate().filter(|(_, cost)| cost.is_finite()) {
            bands[band(cost)]
                .set(((index / grid.cols()) as i32, (index % grid.cols()) as i32), true)?;
        }
        Ok(Self {
            headline: format!("The cost {what}, up to {}", decimal(most.into())),
            step,
            bands,
        })
    }

    /// Each band's cells and colour. However few they are, they span the colours.
    pub(super) fn bands(&self) -> impl Iterator<Item = (&Grid, Paint)> {
        let last = self.bands.len().max(2) - 1;
        self.bands
            .iter()
            .enumerate()
            .map(move |(band, it)| (it, HEAT[band * (HEAT.len() - 1) / last]))
    }

    pub(super) fn key(&self) -> Vec<(String, Paint)> {
        let label = |band: usize| format!("{}+", decimal(band as f64 * self.step));
        self.bands().enumerate().map(|(band, (_, paint))| (label(band), paint)).collect()
    }
}
