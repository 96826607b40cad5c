//! Keyword arguments as the library's settings.

use std::fs::File;
use std::path::PathBuf;
use std::str::FromStr;

use pivotpath::{Cart, Cell, Footprint, Goal, Location, Start, read, setup};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::failure::Result;
use crate::grid::Map;
use crate::rules::Rules;
use crate::values::{self, FrameParts, Number, Pair};
use crate::work;

#[pyclass(frozen, module = "pivotpath._native")]
pub(crate) struct Settings(pub(crate) setup::Settings);

#[pyclass(frozen, module = "pivotpath._native")]
pub(crate) struct Query(pub(crate) pivotpath::Query);

#[pymethods]
impl Settings {
    /// The package has checked the types. None leaves the default.
    #[new]
    #[pyo3(signature = (**options))]
    fn new(options: Option<&Bound<'_, PyDict>>) -> Result<Self> {
        let mut all = setup::Settings { control: work::polling(), ..Default::default() };
        for (name, value) in options.into_iter().flatten().filter(|(_, value)| !value.is_none()) {
            match name.extract()? {
                "rules" => {
                    all.rules =
                        Some(value.extract::<PyRef<'_, Rules>>().map_err(PyErr::from)?.0.clone());
                }
                "piece" => all.piece = parsed(&value)?,
                "pivot" => all.pivot = value.extract()?,
                "turn" => all.turn = parsed(&value)?,
                "drive" => all.drive = parsed(&value)?,
                "turn_cost" => all.turn_cost = parsed(&value)?,
                "cart" => all.cart = Some(value.extract().map(|(l, w)| Cart::new(l, w))?),
                "headings" => all.headings = value.extract()?,
                "margin" => all.margin = parsed(&value)?,
                "footprint" => all.footprint = Some(footprint(&value)?),
                "radius" => all.radius = value.extract()?,
                "turn_radius" => all.turn_radius = value.extract()?,
                "lattice" => {
                    let file = File::open(value.extract::<PathBuf>()?);
                    all.lattice = Some(read::lattice(file.map_err(pivotpath::Error::from)?)?);
                }
                "reverse_cost" => all.reverse_cost = parsed(&value)?,
                "start" => all.start = Some(value.extract::<End>()?.start()),
                "goals" => all.goals = each(&value, End::goal)?,
                "cover" => all.cover = each::<Pair, _>(&value, Cell::from)?,
                "obstacles" => all.obstacles = each::<Pair, _>(&value, Cell::from)?,
                "nearest" => all.nearest = value.extract()?,
                "legend" => all.legend = parsed(&value)?,
                "weights" => all.weights = value.extract()?,
                "weight" => all.weight = value.extract()?,
                "invert" => all.invert = value.extract()?,
                "format" => all.format = parsed(&value)?,
                "threshold" => all.threshold = value.extract()?,
                "unknown_free" => all.unknown_free = value.extract()?,
                "resolution" => all.resolution = value.extract()?,
                "layer" => all.layer = value.extract()?,
                "cell" => all.cell = value.extract()?,
                "keep_out" => {
                    let mask = value.extract::<PyRef<'_, Map>>().map_err(PyErr::from)?;
                    all.keep_out = Some(mask.0.clone());
                }
                "avoid" => all.avoid = each(&value, avoided)?,
                "max_memory" => all.max_memory = value.extract()?,
                other => unreachable!("the package passes no option `{other}`"),
            }
        }
        Ok(Self(all))
    }

    /// A piece's turn, drive and turn cost, unless told otherwise.
    #[staticmethod]
    fn of_a_piece() -> Result<(String, String, Option<Number>)> {
        let piece = setup::Settings::of_a_piece()?;
        Ok((name(piece.turn), name(piece.drive), piece.turn_cost.map(Number::from)))
    }

    /// A cart's headings, drive and margin, unless told otherwise.
    #[staticmethod]
    fn of_a_cart() -> (Option<usize>, String, Option<f64>) {
        let cart = setup::Settings::of_a_cart();
        (cart.headings, name(cart.drive), cart.margin.and_then(setup::Margin::metres))
    }

    fn rules(&self, py: Python<'_>, frame: Option<FrameParts>) -> Result<Rules> {
        let frame = frame.map(values::frame).transpose()?;
        work::run(py, || self.0.rules(frame.as_ref())).map(Rules)
    }

    fn rules_for(&self, py: Python<'_>, map: &Map, query: &Query) -> Result<Rules> {
        work::run(py, || self.0.rules_for(&map.0, &query.0)).map(Rules)
    }

    fn map(&self, py: Python<'_>, map: &Map) -> Result<Map> {
        work::run(py, || self.0.map(map.0.clone())).map(Map)
    }

    fn query(&self) -> Query {
        Query(self.0.query())
    }

    fn amend(&self, query: &Query) -> Query {
        Query(self.0.amend(query.0.clone()))
    }
}

/// A start or a goal. Its row and column, or x and y, come in a tuple of their own only in metres.
#[derive(FromPyObject)]
enum End {
    /// A row, a column and perhaps a pose.
    Corner(i32, i32, Option<String>),
    /// A point and perhaps a yaw.
    Centre((f64, f64), Option<f64>),
}

impl End {
    fn start(self) -> Start {
        match self {
            Self::Corner(row, col, None) => Start::at(row, col),
            Self::Corner(row, col, Some(pose)) => Start::at(row, col).pose(pose),
            // The package lets no start through without a yaw, and the library refuses a NaN.
            Self::Centre((x, y), yaw) => {
                Start::near(Location { x, y, yaw: yaw.unwrap_or(f64::NAN) })
            }
        }
    }

    fn goal(self) -> Goal {
        match self {
            Self::Corner(row, col, None) => Goal::at(row, col),
            Self::Corner(row, col, Some(pose)) => Goal::at(row, col).pose(pose),
            Self::Centre((x, y), None) => Goal::near(x, y),
            Self::Centre((x, y), Some(yaw)) => Goal::near(x, y).facing(yaw),
        }
    }
}

fn footprint(value: &Bound<'_, PyAny>) -> Result<Footprint> {
    Ok(match value.extract::<&str>() {
        Ok(text) => text.parse()?,
        Err(_) => Footprint::polygon(&value.extract::<Vec<[f64; 2]>>()?)?,
    })
}

fn avoided((pose, cells): (String, Vec<Pair>)) -> (String, Vec<Cell>) {
    (pose, cells.into_iter().map(Cell::from).collect())
}

fn parsed<T: FromStr<Err = pivotpath::Error>>(text: &Bound<'_, PyAny>) -> Result<Option<T>> {
    Ok(Some(text.extract::<&str>()?.parse()?))
}

fn each<'py, T: FromPyObjectOwned<'py>, U>(
    list: &Bound<'py, PyAny>,
    convert: fn(T) -> U,
) -> PyResult<Vec<U>> {
    Ok(list.extract::<Vec<T>>()?.into_iter().map(convert).collect())
}

/// The word that a choice such as `Turn::Swept` parses from.
fn name(choice: Option<impl std::fmt::Debug>) -> String {
    choice.map(|choice| format!("{choice:?}").to_lowercase()).unwrap_or_default()
}
