//! Grids, maps, rules, puzzles and routes as bytes, for the Python package's pickles.
//!
//! The functions are no API for other programs, but the bytes are kept readable for good. Each value
//! is the byte [`FORMAT`] and then its fields: little-endian, a list after its length as a `u32`, and
//! an option as a list. A map leaves out its grid, a puzzle its map and rules, and a route its
//! puzzle, so that many values can share one copy of those.

use std::sync::Arc;

use crate::ends::Ends;
use crate::grid::{check_size, past_the_end};
use crate::map::Marks;
use crate::rules::Body;
use crate::rules::shape::{Run, Shape};
use crate::{
    Cell, Control, Cost, Error, Frame, Grid, Location, Map, Move, Placement, PoseId, Puzzle,
    Result, Route, Rules, limits,
};

const FORMAT: u8 = 1;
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
            Ok(Self { grid: grid.clone(), marks: Arc::new(Marks { start, goal }), avoided, frame })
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
            out.list(self.moves(), |out, step| {
                out.text(step.name());
                out.text(name(step.from()));
                out.text(name(step.to()));
                out.cell(step.offset().into());
                out.shape(&step.clear);
                out.0.extend((step.cost().billionths() as u64).to_le_bytes());
            });
            out.text(name(self.start_pose()));
            out.list(self.goal_pose().map(name), Writer::text);
            out.list(self.letters().start, Writer::letter);
            out.list(self.letters().goal, Writer::letter);
            out.list(&self.letters().avoid, |out, &(pose, letter)| {
                out.text(name(pose));
                out.letter(letter);
            });
        })
    }

    fn restore(bytes: &[u8], (): ()) -> Result<Self> {
        use crate::RulesBuilder as Builder;

        Reader::whole(bytes, |from| {
            let mut rules =
                from.option(Reader::text)?.into_iter().fold(Self::builder(), Builder::description);
            for _ in 0..from.count()? {
                let (name, shape) = (from.text()?, from.shape()?);
                ensure(!shape.is_empty() && shape.bounds().0 == Cell::new(0, 0))?;
                let body = from.option(|from| {
                    let (centre, yaw) = (from.cell()?, from.float()?);
                    ensure(shape.contains(centre))?;
                    Ok(Body { centre, yaw, length: from.float()?, width: from.float()? })
                })?;
                rules = rules.shaped_pose(name, shape, body);
            }
            for _ in 0..from.count()? {
                let step = Move::named(from.text()?).from(from.text()?).to(from.text()?);
                let (offset, clear) = (from.cell()?, from.shape()?);
                let cost = Cost::from_billionths(u64::from_le_bytes(from.array()?).into());
                rules = rules
                    .add_move(step.offset(offset.row, offset.col).clear_shape(&clear).cost(cost));
            }
            rules = rules.start(from.text()?);
            rules = from.option(Reader::text)?.into_iter().fold(rules, Builder::goal);
            rules = from.option(Reader::letter)?.into_iter().fold(rules, Builder::start_letter);
            rules = from.option(Reader::letter)?.into_iter().fold(rules, Builder::goal_letter);
            for _ in 0..from.count()? {
                rules = rules.avoid_letter(from.text()?, from.letter()?);
            }
            rules.build()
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
            out.list(self.ends.notes.iter().map(String::as_str), Writer::text);
        })
    }

    fn restore(bytes: &[u8], (map, rules): (&Map, &Rules)) -> Result<Self> {
        ensure(map.avoided.iter().all(|(pose, _)| rules.pose_named(pose).is_ok()))?;
        Reader::whole(bytes, |from| {
            let ends = Ends {
                start: from.placement(&map.grid, rules)?,
                goals: from.list(|from| from.placement(&map.grid, rules))?,
                covered: from.list(|from| from.cell_of(&map.grid))?,
                notes: from.list(|from| from.text().map(crate::printable))?,
            };
            ensure(!ends.goals.is_empty() && ends.goals.is_sorted())?;
            Ok(Self { map: map.clone(), rules: rules.clone(), ends, control: Control::new() })
        })
    }
}

impl Stored for Route {
    type Context<'a> = &'a Puzzle;

    fn store(&self) -> Vec<u8> {
        Writer::whole(|out| out.list(&self.steps, |out, step| out.0.extend(step.to_le_bytes())))
    }

    /// The moves must lead from the start to a goal within the grid. The cells under them are not
    /// looked at again, which for a cart would take longer than to solve.
    fn restore(bytes: &[u8], puzzle: &Puzzle) -> Result<Self> {
        Reader::whole(bytes, |from| {
            let mut at = puzzle.start();
            let steps = from.list(|from| {
                let index = u16::from_le_bytes(from.array()?);
                let step = puzzle.rules.moves().get(usize::from(index));
                at = step.filter(|step| step.from() == at.pose).ok_or_else(damaged)?.apply(at);
                ensure(puzzle.grid().contains(at.cell())).map(|()| index)
            })?;
            ensure(puzzle.is_goal(at)).map(|()| puzzle.route(steps))
        })
    }
}

struct Writer(Vec<u8>);

impl Writer {
    fn whole(write: impl FnOnce(&mut Self)) -> Vec<u8> {
        let mut out = Self(vec![FORMAT]);
        write(&mut out);
        out.0
    }

    fn count(&mut self, count: usize) {
        self.0.extend((count as u32).to_le_bytes());
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        let items = items.into_iter();
        self.count(items.len());
        items.for_each(|item| write(self, item));
    }

    fn floats(&mut self, values: &[f64]) {
        self.0.extend(values.iter().flat_map(|value| value.to_le_bytes()));
    }

    fn text(&mut self, text: &str) {
        self.count(text.len());
        self.0.extend(text.as_bytes());
    }

    fn letter(&mut self, letter: char) {
        self.count(letter as usize);
    }

    fn cell(&mut self, cell: Cell) {
        self.0.extend([cell.row, cell.col].map(i32::to_le_bytes).as_flattened());
    }

    fn placement(&mut self, placement: Placement) {
        self.cell(placement.cell());
        self.0.push(placement.pose.0);
    }

    fn shape(&mut self, shape: &Shape) {
        self.list(shape.runs(), |out, run| {
            out.0.extend([run.row, run.start, run.end].map(i32::to_le_bytes).as_flattened());
        });
    }

    fn grid(&mut self, grid: &Grid) {
        self.count(grid.rows());
        self.count(grid.cols());
        self.0.reserve(grid.bytes() as usize);
        for row in 0..grid.rows() {
            self.0.extend(grid.row(row).iter().flat_map(|word| word.to_le_bytes()));
        }
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn whole<T>(bytes: &'a [u8], read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut from = Self(bytes);
        let [format] = from.array()?;
        if format != FORMAT {
            return Err(Error::input(format_args!(
                "this pivotpath reads stored values of format {FORMAT}, not {format}"
            ))
            .with_help("a newer format takes a newer pivotpath"));
        }
        let value = read(&mut from)?;
        ensure(from.0.is_empty()).map(|()| value)
    }

    fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or_else(damaged)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.bytes(N)?.try_into().map_err(|_| damaged())
    }

    fn count(&mut self) -> Result<usize> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.count()?).map(|_| read(self)).collect()
    }

    fn option<T>(&mut self, read: impl FnMut(&mut Self) -> Result<T>) -> Result<Option<T>> {
        let mut items = self.list(read)?;
        ensure(items.len() <= 1).map(|()| items.pop())
    }

    fn float(&mut self) -> Result<f64> {
        let value = f64::from_le_bytes(self.array()?);
        ensure(value.is_finite()).map(|()| value)
    }

    fn text(&mut self) -> Result<&'a str> {
        let len = self.count()?;
        str::from_utf8(self.bytes(len)?).map_err(|_| damaged())
    }

    fn letter(&mut self) -> Result<char> {
        char::from_u32(self.count()? as u32).ok_or_else(damaged)
    }

    /// A row or a column, which is never far enough out to overflow a sum.
    fn coordinate(&mut self) -> Result<i32> {
        let value = i32::from_le_bytes(self.array()?);
        ensure(value.unsigned_abs() as usize <= limits::GRID_SIDE).map(|()| value)
    }

    fn cell(&mut self) -> Result<Cell> {
        Ok(Cell::new(self.coordinate()?, self.coordinate()?))
    }

    fn cell_of(&mut self, grid: &Grid) -> Result<Cell> {
        let cell = self.cell()?;
        ensure(grid.contains(cell)).map(|()| cell)
    }

    /// A placement that overlaps the grid, or may do so.
    fn placement(&mut self, grid: &Grid, rules: &Rules) -> Result<Placement> {
        let (Cell { row, col }, [pose]) = (self.cell()?, self.array()?);
        let near = |at: i32, side: usize| (-REACH..side as i32).contains(&at);
        ensure(near(row, grid.rows()) && near(col, grid.cols()))?;
        Ok(rules.poses().get(usize::from(pose)).ok_or_else(damaged)?.at(row, col))
    }

    fn shape(&mut self) -> Result<Shape> {
        let runs = self.list(|from| {
            Ok(Run { row: from.coordinate()?, start: from.coordinate()?, end: from.coordinate()? })
        })?;
        Ok(runs.into_iter().collect())
    }

    fn grid(&mut self) -> Result<Grid> {
        let (rows, cols) = (self.count()?, self.count()?);
        check_size(rows, cols)?;
        let stride = cols.div_ceil(64);
        let (words, _) = self.bytes(rows.saturating_mul(8 * stride))?.as_chunks();
        let words: Vec<u64> = words.iter().copied().map(u64::from_le_bytes).collect();
        ensure(words.chunks(stride).all(|row| row[stride - 1] & past_the_end(cols) == 0))?;
        Ok(Grid::from_words(cols, words))
    }
}

fn ensure(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged()) }
}

fn damaged() -> Error {
    Error::input("the stored value is damaged")
}
