//! Grids, maps, rules, puzzles and routes as bytes, for the Python package's pickles.
//!
//! The functions are no API for other programs, but the bytes are kept readable for good. Each value
//! is the byte `FORMAT` and then its fields: little-endian, a list after its length as a `u32`, and
//! an option as a list. A map leaves out its grid, a puzzle its map and rules, and a route its
//! puzzle, so that many values can share one copy of those.

mod fields;
mod level;
mod vehicle;

use std::sync::Arc;

use fields::{Reader, Writer, damaged, ensure};

use crate::model::ends::Ends;
use crate::model::map::Marks;
use crate::model::rules::Body;
use crate::model::weights::Weights;
use crate::model::{
    Cell, Cost, Frame, Grid, Location, Map, Move, PoseId, Puzzle, Route, Rules, Weight,
};
use crate::support::{Control, Result, limits};

/// Format 2 adds a map's weights, a vehicle's outline, curves and greatest margin, and
/// whether a puzzle asks for the nearest placement. Format 3 adds a map's unknown cells, and
/// the rules, ends and routes of vehicles at any angle. Format 4 adds a puzzle's further starts and
/// its bound, and the start of a route.
const FORMAT: u8 = 4;
const REACH: i32 = limits::PIECE_SIDE as i32;

/// A value that can be stored.
pub trait Stored: Sized {
    /// What is left out of the bytes, and must be at hand to restore the value.
    type Context<'a>;

    /// The value as bytes.
    fn store(&self) -> Vec<u8>;

    /// The value again.
    ///
    /// # Errors
    /// If the bytes are of a newer format, are damaged, or do not suit the context.
    fn restore(bytes: &[u8], context: Self::Context<'_>) -> Result<Self>;
}

impl Stored for Grid {
    type Context<'a> = ();

    fn store(&self) -> Vec<u8> {
        Writer::whole(|out| out.grid(self))
    }

    fn restore(bytes: &[u8], (): ()) -> Result<Self> {
        Reader::whole(bytes, Reader::grid)
    }
}

impl Stored for Map {
    type Context<'a> = &'a Grid;

    fn store(&self) -> Vec<u8> {
        Writer::whole(|out| {
            out.list(self.marks.start.iter().copied(), Writer::cell);
            out.list(self.marks.goal.iter().copied(), Writer::cell);
            out.list(&self.avoided, |out, (pose, cells)| {
                out.text(pose);
                out.grid(cells);
            });
            out.list(self.frame, |out, frame| {
                let Location { x, y, yaw } = frame.origin();
                out.floats(&[frame.resolution(), x, y, yaw]);
            });
            out.list(&self.weights, |out, weights| {
                let cells = (0..self.grid.rows()).flat_map(|row| weights.row(row));
                out.0.extend(cells.flat_map(|weight| weight.thousandths().to_le_bytes()));
            });
            out.list(self.unknown(), Writer::grid);
            out.list(self.tiles(), Writer::tile_layer);
        })
    }

    fn restore(bytes: &[u8], grid: &Grid) -> Result<Self> {
        Reader::whole(bytes, |from| {
            let start = from.list(|from| from.cell_of(grid))?;
            let goal = from.list(|from| from.cell_of(grid))?;
            let avoided = from.list(|from| {
                let (pose, cells) = (from.text()?, from.grid()?);
                ensure(cells.size() == grid.size()).map(|()| (pose.into(), cells))
            })?;
            let frame = from.option(|from| {
                let (resolution, x, y) = (from.float()?, from.float()?, from.float()?);
                Frame::new(resolution, Location { x, y, yaw: from.float()? })
            })?;
            let weights = from.since(2, |from| {
                let mut weight =
                    || Weight::from_thousandths(from.count()? as u32).ok_or_else(damaged);
                let rows = (0..grid.rows()).map(|_| (0..grid.cols()).map(|_| weight()).collect());
                Weights::from_rows(rows.collect::<Result<_>>()?).ok_or_else(damaged)
            })?;
            let marks = Arc::new(Marks { start, goal });
            let unknown = from.since(3, Reader::grid)?;
            ensure(unknown.as_ref().is_none_or(|cells| cells.size() == grid.size()))?;
            let tiles = from.since(3, |from| from.tile_layer(grid))?;
            Ok(Self { weights, marks, avoided, frame, tiles, ..grid.clone().into() }
                .with_unknown(unknown))
        })
    }
}

impl Stored for Rules {
    type Context<'a> = ();

    fn store(&self) -> Vec<u8> {
        let name = |id: PoseId| self.pose(id).name();
        Writer::whole(|out| {
            out.list(self.description(), Writer::text);
            out.list(self.poses(), |out, pose| {
                out.text(pose.name());
                out.shape(&pose.shape);
                out.list(pose.body, |out, body| {
                    out.cell(body.centre);
                    out.floats(&[body.yaw, body.length, body.width]);
                });
            });
            out.list(if self.is_any_angle() { &[] } else { self.moves() }, |out, step| {
                out.text(step.name());
                out.text(name(step.from()));
                out.text(name(step.to()));
                out.cell(step.offset().into());
                out.shape(&step.clear);
                out.0.extend((step.cost().billionths() as u64).to_le_bytes());
                out.list(&step.via, Writer::config);
            });
            out.text(name(self.start_pose()));
            out.list(self.goal_poses().iter().copied().map(name), Writer::text);
            out.list(self.letters().start, Writer::letter);
            out.list(self.letters().goal, Writer::letter);
            out.list(&self.letters().avoid, |out, &(pose, letter)| {
                out.text(name(pose));
                out.letter(letter);
            });
            out.list(self.own_outline(), Writer::outline);
            out.list(self.greatest_margin(), |out, metres| out.floats(&[metres]));
            out.list(self.any_angle(), Writer::any_angle);
        })
    }

    fn restore(bytes: &[u8], (): ()) -> Result<Self> {
        use crate::model::RulesBuilder as Builder;

        Reader::whole(bytes, |from| {
            let mut rules =
                from.option(Reader::text)?.into_iter().fold(Self::builder(), Builder::description);
            for _ in 0..from.count()? {
                let (name, shape) = (from.text()?, from.shape()?);
                ensure(!shape.is_empty() && shape.bounds().0 == Cell::new(0, 0))?;
                let body = from.option(|from| {
                    let (centre, yaw) = (from.cell()?, from.float()?);
                    ensure(centre.row.abs().max(centre.col.abs()) <= 2 * REACH)?;
                    Ok(Body { centre, yaw, length: from.cells()?, width: from.cells()? })
                })?;
                rules = rules.shaped_pose(name, shape, body);
            }
            for _ in 0..from.count()? {
                let step = Move::named(from.text()?).from(from.text()?).to(from.text()?);
                let (offset, clear) = (from.cell()?, from.shape()?);
                let cost = Cost::from_billionths(u64::from_le_bytes(from.array()?).into());
                let via = if from.format < 2 { Vec::new() } else { from.list(Reader::config)? };
                let step = step.offset(offset.row, offset.col).clear_shape(&clear);
                rules = rules.add_move(step.via(via).cost(cost));
            }
            rules = rules.start(from.text()?);
            rules = from.list(Reader::text)?.into_iter().fold(rules, Builder::goal);
            rules = from.option(Reader::letter)?.into_iter().fold(rules, Builder::start_letter);
            rules = from.option(Reader::letter)?.into_iter().fold(rules, Builder::goal_letter);
            for _ in 0..from.count()? {
                rules = rules.avoid_letter(from.text()?, from.letter()?);
            }
            if let Some(outline) = from.since(2, Reader::outline)? {
                rules = rules.outline(outline);
            }
            let rules = rules.build()?.with_greatest_margin(from.since(2, Reader::float)?);
            let Some(vehicle) = from.since(3, Reader::any_angle)? else { return Ok(rules) };
            ensure(rules.poses().iter().all(|pose| pose.body.is_some()))?;
            Ok(rules.at_any_angle(vehicle))
        })
    }
}

impl Stored for Puzzle {
    type Context<'a> = (&'a Map, &'a Rules);

    fn store(&self) -> Vec<u8> {
        Writer::whole(|out| {
            out.placement(self.ends.start);
            out.list(self.ends.goals.iter().copied(), Writer::placement);
            out.list(self.ends.covered.iter().copied(), Writer::cell);
            out.list(self.notes().iter().map(String::as_str), Writer::text);
            out.list(self.ends.nearest.then_some(()), |_, ()| {});
            out.list(&self.ends.exact, Writer::exact_ends);
            out.list(self.ends.anywhere.then_some(()), |_, ()| {});
            out.list(self.ends.within, |out, most| out.0.extend(most.billionths().to_le_bytes()));
            out.list(self.ends.others.iter(), |out, other| {
                out.placement(other.at);
                out.list(&other.exact, Writer::config);
            });
        })
    }

    fn restore(bytes: &[u8], (map, rules): (&Map, &Rules)) -> Result<Self> {
        ensure(map.avoided.iter().all(|(pose, _)| rules.pose_named(pose).is_ok()))?;
        Reader::whole(bytes, |from| {
            let ends = Ends {
                start: from.placement(&map.grid, rules)?,
                goals: Ends::listed(from.list(|from| from.placement(&map.grid, rules))?),
                covered: from.list(|from| from.cell_of(&map.grid))?,
                notes: from.list(Reader::text)?.into_iter().collect(),
                nearest: from.since(2, |_| Ok(()))?.is_some(),
                exact: from.since(3, |from| from.exact_ends(&map.grid))?,
                anywhere: from.since(3, |_| Ok(()))?.is_some(),
                within: from
                    .since(4, |from| from.array().map(u128::from_le_bytes))?
                    .map(Cost::from_billionths),
                others: if from.format < 4 {
                    Arc::default()
                } else {
                    from.list(|from| from.origin(&map.grid, rules))?.into()
                },
            };
            let has_goals = ends.exact.as_ref().is_some_and(|exact| !exact.goals.is_empty());
            ensure(!rules.is_any_angle() || has_goals && map.frame.is_some())?;
            ensure(!ends.goals.is_empty() && ends.goals.is_sorted())?;
            Ok(Self { map: map.clone(), rules: rules.clone(), ends, control: Control::new() })
        })
    }
}

impl Stored for Route {
    type Context<'a> = &'a Puzzle;

    fn store(&self) -> Vec<u8> {
        Writer::whole(|out| {
            out.placement(self.start);
            out.list(self.exact.as_ref().map(|exact| &exact.configs[0]), Writer::config);
            match &self.exact {
                Some(exact) => out.exact_route(exact),
                None => out.list(&self.steps, |out, step| out.0.extend(step.to_le_bytes())),
            }
        })
    }

    /// The moves must lead from the start to a goal, or towards one, within the grid. The cells under
    /// them are not looked at again, which for a cart would take longer than to solve.
    fn restore(bytes: &[u8], puzzle: &Puzzle) -> Result<Self> {
        Reader::whole(bytes, |from| {
            let origin = (from.format >= 4).then(|| from.origin(puzzle.grid(), &puzzle.rules));
            let own = origin.transpose()?.map(|it| puzzle.only_from(it).ok_or_else(damaged));
            let own = own.transpose()?;
            let puzzle = own.as_ref().unwrap_or(puzzle);
            if puzzle.rules.is_any_angle() {
                return from.exact_route(puzzle);
            }
            let (mut at, mut tiles) = (puzzle.start(), puzzle.tile_state());
            let steps = from.list(|from| {
                let index = u16::from_le_bytes(from.array()?);
                let step = puzzle.rules.moves().get(usize::from(index));
                let step = step.filter(|step| step.from() == at.pose).ok_or_else(damaged)?;
                (at, tiles) = match puzzle.map.acting_tiles() {
                    Some(_) => {
                        puzzle.make((at, tiles), step, |_, _, _| {}).map_err(|_| damaged())?
                    }
                    None => (step.apply(at), tiles),
                };
                ensure(puzzle.grid().contains(at.cell())).map(|()| index)
            })?;
            ensure(puzzle.is_finished(at, tiles) || puzzle.ends.nearest)
                .map(|()| puzzle.route(steps))
        })
    }
}
