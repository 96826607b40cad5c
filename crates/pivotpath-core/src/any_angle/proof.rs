//! The proof that there is no route, and the place that stops the vehicle.
//!
//! A state is a cell and a sector of headings. It is open if the sector's core meets no blocked
//! cell, as it must be if the vehicle fits anywhere in it. Any motion, however it is steered, goes
//! from one open state to a neighbouring one. So if a flood of the open states does not join the
//! ends, nothing does.

use std::collections::VecDeque;
use std::f64::consts::{PI, TAU};

use super::cores::Cores;
use crate::model::rules::shape::Shape;
use crate::model::rules::vehicle::any_angle::Destination;
use crate::model::rules::vehicle::geometry::{Configuration, Point};
use crate::model::{Cell, Grid};
use crate::space::erosion::{self, Extent};
use crate::space::{Mask, TILE};
use crate::support::memory::Reservation;
use crate::support::{Control, Result};

/// The most states of one flood. Each takes two bits.
const MOST_STATES: usize = 1 << 28;
const MOST_SECTORS: usize = 256;

/// The ends of a puzzle, for a vehicle that can move in any way at all.
#[derive(Clone, Copy)]
pub(super) struct Relaxation<'a> {
    pub(super) grid: &'a Grid,
    pub(super) cores: Cores<'a>,
    pub(super) start: Configuration,
    pub(super) goals: &'a [Destination],
    pub(super) control: &'a Control,
}

/// What stands between the ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    /// Nothing that the flood can see.
    Open,
    /// Not even a point gets through.
    WalledOff,
    /// The widest way lacks about so many cells of width, and stops the vehicle about here.
    Narrows { lack: f64, config: Configuration },
}

/// Up to 64 states: some cells of one row of a tile, in one sector.
#[derive(Clone, Copy)]
struct States {
    sector: usize,
    row: usize,
    word: usize,
    bits: u64,
}

impl Relaxation<'_> {
    /// With so many sectors, no point of a core is off by much more than a cell, unless the map is
    /// too large for that.
    fn finest(&self) -> usize {
        let cells =
            self.grid.rows().next_multiple_of(TILE) * self.grid.cols().next_multiple_of(TILE);
        let wanted = if self.cores.reach() > self.cores.radius + 0.5 {
            PI * self.cores.reach()
        } else {
            1.0
        };
        let most = (MOST_STATES / cells).clamp(1, MOST_SECTORS);
        1 << (wanted as usize).next_power_of_two().min(most).ilog2()
    }

    /// Whether a flood of at most so many sectors proves that there is no route.
    pub(super) fn is_cut(&self, sectors: usize) -> Result<bool> {
        Ok(self.cut(sectors.min(self.finest()), 0.0)?.is_some())
    }

    /// What a vehicle that is smaller all round by `shrink` reaches, if that is no goal.
    fn cut(&self, sectors: usize, shrink: f64) -> Result<Option<Flood<'_>>> {
        let mut flood = Flood::new(self, sectors, shrink)?;
        let goals = self.states(self.goals, sectors);
        let start = self.states(&[self.start.into()], sectors);
        let is_goal = |new: States| {
            let place = |states: &States| (states.row, states.word, states.sector);
            let first = goals.partition_point(|goal| place(goal) < place(&new));
            let here = goals[first..].iter().take_while(|goal| place(goal) == place(&new));
            here.fold(0, |bits, goal| bits | goal.bits)
        };
        Ok(flood.spread(&start, is_goal)?.is_none().then_some(flood))
    }

    /// Bisects for the least by which the vehicle must shrink all round for the flood to get
    /// through.
    pub(super) fn verdict(&self) -> Result<Verdict> {
        let (sectors, point) = (self.finest(), (2.0 * self.cores.radius).ceil() as i32);
        // In half cells, and so in cells of width. Shrunk by its whole disc, it is a point.
        let shrink =
            |lack: i32| if lack < point { f64::from(lack) / 2.0 } else { self.cores.reach() };
        let cut = |lack: i32| self.cut(sectors, shrink(lack));
        if self.cut(1, shrink(point))?.is_some() {
            return Ok(Verdict::WalledOff);
        }
        // A vehicle that is a cell larger all round shows a near miss.
        let (mut stopped, mut passing) = if cut(0)?.is_some() {
            (0, point)
        } else if self.ends_are_open(sectors, shrink(-2))? {
            (-2, 0)
        } else {
            return Ok(Verdict::Open);
        };
        while stopped >= 0 && passing - stopped > 1 {
            let middle = stopped.midpoint(passing);
            *if cut(middle)?.is_some() { &mut stopped } else { &mut passing } = middle;
        }
        // Where the one that passes, coming from the goal, first meets the one that is stopped.
        let Some(reach) = cut(stopped)? else { return Ok(Verdict::Open) };
        let met = Flood::new(self, sectors, shrink(passing))?
            .spread(&self.states(self.goals, sectors), |states| reach.reached(states))?;
        Ok(met.map_or(Verdict::Open, |States { sector, row, word, bits }| {
            let col = word * TILE + bits.trailing_zeros() as usize;
            let centre = Point::new(col as f64 + 0.5, -(row as f64) - 0.5);
            let config = self.cores.config(centre, TAU * sector as f64 / sectors as f64);
            Verdict::Narrows { lack: passing.into(), config }
        }))
    }

    fn ends_are_open(&self, sectors: usize, shrink: f64) -> Result<bool> {
        let mut flood = Flood::new(self, sectors, shrink)?;
        for ends in [&[self.start.into()], self.goals] {
            if flood.spread(&self.states(ends, sectors), |states| states.bits)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The states that hold these ends, sorted. Without a heading, the disc's centre can be
    /// anywhere on a circle, so the cells all round each sector's part of that circle count too.
    fn states(&self, ends: &[Destination], sectors: usize) -> Vec<States> {
        let state = |cell: Cell, yaw: f64| {
            let sector = (yaw / TAU * sectors as f64).round().rem_euclid(sectors as f64) as usize;
            let (row, col) = (cell.row as usize, cell.col as usize);
            self.grid.contains(cell).then(|| (row, col / TILE, sector, 1u64 << (col % TILE)))
        };
        let mut all = Vec::new();
        for &Destination { at, yaw } in ends {
            let centre = |yaw| self.cores.centre(Configuration { at, yaw });
            if let Some(yaw) = yaw {
                all.extend(state(centre(yaw).cell(), yaw));
                continue;
            }
            let samples = sectors * (1 + (TAU * (centre(0.0) - at).length()) as usize / sectors);
            for yaw in (0..samples).map(|sample| TAU * sample as f64 / samples as f64) {
                let around =
                    (0..9).map(|near| centre(yaw).cell().offset(near / 3 - 1, near % 3 - 1));
                all.extend(around.filter_map(|cell| state(cell, yaw)));
            }
        }
        all.sort_unstable();
        all.into_iter()
            .map(|(row, word, sector, bits)| States { sector, row, word, bits })
            .collect()
    }
}

/// A breadth-first flood, a word at a time. A tile is worked out when the flood first gets there.
struct Flood<'a> {
    grid: &'a Grid,
    control: &'a Control,
    cores: Vec<Shape>,
    extent: Extent,
    /// For each tile, a mask for each sector of the states that are closed, and then one for each
    /// of those that are reached.
    tiles: Vec<Vec<Mask>>,
    memory: Reservation,
}

impl<'a> Flood<'a> {
    fn new(ends: &Relaxation<'a>, sectors: usize, shrink: f64) -> Result<Self> {
        let Relaxation { grid, control, .. } = *ends;
        let cores = ends.cores.sectors(sectors, shrink);
        let mut memory = control.reservation("the proof that there is no route");
        let tiles =
            memory.filled(Vec::new(), grid.rows().div_ceil(TILE) * grid.cols().div_ceil(TILE))?;
        Ok(Self { grid, control, extent: Extent::of(&cores), cores, tiles, memory })
    }

    fn tile(&self, states: States) -> usize {
        states.row / TILE * self.grid.cols().div_ceil(TILE) + states.word
    }

    fn reached(&self, states: States) -> u64 {
        let masks = self.tiles[self.tile(states)].get(self.cores.len() + states.sector);
        masks.map_or(0, |mask| mask[states.row % TILE])
    }

    /// Marks those of some states that are open and new, and all such beside them in their word.
    fn enter(&mut self, states: States) -> Result<States> {
        let (tile, sectors) = (self.tile(states), self.cores.len());
        if self.tiles[tile].is_empty() {
            self.control.report("proving", tile as u64, None)?;
            let mut masks = self.memory.filled([0; TILE], 2 * sectors)?;
            let corner = Cell::new((states.row / TILE * TILE) as i32, (states.word * TILE) as i32);
            erosion::mark(self.grid, corner, self.extent, &self.cores, &mut masks[..sectors]);
            self.tiles[tile] = masks;
        }
        let (masks, row) = (&mut self.tiles[tile], states.row % TILE);
        let open = !masks[states.sector][row] & !masks[sectors + states.sector][row];
        // A carry runs through the open bits above each seed.
        let upwards = |seeds: u64, open: u64| (open.wrapping_add(seeds) ^ open) & open | seeds;
        let seeds = states.bits & open;
        let bits = upwards(seeds, open)
            | upwards(seeds.reverse_bits(), open.reverse_bits()).reverse_bits();
        masks[sectors + states.sector][row] |= bits;
        Ok(States { bits, ..states })
    }

    /// Floods from some states, until it enters one of those that `wanted` gives for a word.
    fn spread(
        &mut self,
        from: &[States],
        wanted: impl Fn(States) -> u64,
    ) -> Result<Option<States>> {
        let (sectors, words) = (self.cores.len(), self.grid.cols().div_ceil(TILE));
        let (mut queue, mut next) = (VecDeque::new(), from.to_vec());
        let mut memory = self.control.reservation("the proof that there is no route");
        loop {
            for states in next.drain(..) {
                if states.bits == 0 || states.row >= self.grid.rows() || states.word >= words {
                    continue;
                }
                let new = self.enter(states)?;
                if new.bits == 0 {
                    continue;
                }
                let (met, seeds) = (new.bits & wanted(new), new.bits & states.bits);
                if met != 0 {
                    // A run is entered at once, but it is met first nearest to where it came in.
                    let mut near = (0..TILE).map(|by| met & (seeds << by | seeds >> by));
                    let bits = near.find(|&bits| bits != 0).unwrap_or(met);
                    return Ok(Some(States { bits, ..new }));
                }
                queue.push_back(new);
            }
            memory.resize((queue.capacity() * size_of::<States>()) as u64)?;
            let Some(own @ States { sector, row, word, bits }) = queue.pop_front() else {
                return Ok(None);
            };
            next.extend([
                States { row: row.wrapping_sub(1), ..own },
                States { row: row + 1, ..own },
                States { word: word.wrapping_sub(1), bits: bits << 63, ..own },
                States { word: word + 1, bits: bits >> 63, ..own },
                States { sector: (sector + 1) % sectors, ..own },
                States { sector: (sector + sectors - 1) % sectors, ..own },
            ]);
        }
    }
}
