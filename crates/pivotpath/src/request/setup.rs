//! What each option does. Its default is that of the builder that it is given to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pivotpath_core::generate::Generator;
use pivotpath_core::model::map::MapSummary;
use pivotpath_core::solve::Stream;
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{
    Answer, Control, Cost, Error, ErrorKind, Footprint, Frame, Level, Location, Map, Piece,
    Planner, Puzzle, Query, Result, Rules, Vehicle,
};
use pivotpath_read::{Options, Reader};

use super::declare::Section;
use super::options::Request;
use super::values::Margin;
use pivotpath_read::Unknown;

/// Calls the builder's method of each option that is given, which has the option's name.
macro_rules! apply {
    ($builder:expr, $request:ident: $($option:ident),+) => {{
        let builder = $builder;
        $(let builder = $request.$option.iter().fold(builder, |it, value| it.$option(value.clone()));)+
        builder
    }};
}

/// A request that has been checked, ready for any number of maps.
#[derive(Clone, Debug)]
pub struct Setup {
    request: Arc<Request>,
    mover: Mover,
    /// Whether a program gave rules. They come before those of a level, as those of a request do.
    has_built_rules: bool,
    query: Query,
    reading: Options,
    control: Control,
    keep_out: Option<Map>,
    files: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
enum Mover {
    Rules(Rules),
    /// Its rules depend on the map.
    Vehicle(Box<Vehicle>),
}

impl Setup {
    /// Checks a request, and reads its keep-out mask. Its `max_memory` replaces the budget of
    /// `control`. Its `rules` name a preset: [`is_rule_file`](super::is_rule_file) tells a front end when to give
    /// `rule_file` instead.
    ///
    /// # Errors
    /// If options do not go together, a value is out of range, or the mask cannot be read.
    pub fn new(request: Request, control: &Control) -> Result<Self> {
        request.check()?;
        let control =
            request.max_memory.iter().fold(control.clone(), |it, max| it.max_memory(max.0));
        let mover = mover(&request)?;
        let (query, reading) = (request.query()?, reading(&request, &mover, &control)?);
        let (keep_out, files) =
            request.keep_out.as_deref().map(|path| mask(path, &control)).transpose()?.unzip();
        let files = files.unwrap_or_default();
        Ok(Self {
            request: request.into(),
            mover,
            has_built_rules: false,
            query,
            reading,
            control,
            keep_out,
            files,
        })
    }

    /// With rules that a program has built. A piece or a vehicle of the request comes before them.
    #[must_use]
    pub fn with_rules(mut self, rules: &Rules) -> Self {
        if self.request.piece.is_some() || self.request.is_vehicle() {
            return self;
        }
        self.reading = self.reading.rules(rules).for_vehicle(rules.is_vehicle());
        self.reading = self.reading.rules_given(*rules != Rules::snake());
        Self { mover: Mover::Rules(rules.clone()), has_built_rules: true, ..self }
    }

    /// With a keep-out mask that a program holds.
    #[must_use]
    pub fn with_keep_out(self, mask: &Map) -> Self {
        Self { keep_out: Some(mask.clone()), ..self }
    }

    /// For maps whose ends, and perhaps rules, are given later or do not matter.
    #[must_use]
    pub fn for_any_query(self) -> Self {
        Self { reading: self.reading.ends_given(true, true).rules_given(true), ..self }
    }

    /// The same with some options changed, under the same budget. Only maps that have been read
    /// suit it.
    pub(super) fn changed(&self, request: Request) -> Result<Self> {
        request.check()?;
        let is_built = request.piece.is_some() || request.is_vehicle();
        let mover = if is_built { mover(&request)? } else { self.mover.clone() };
        Ok(Self { query: request.query()?, request: request.into(), mover, ..self.clone() })
    }

    /// What was asked.
    pub fn request(&self) -> &Request {
        &self.request
    }

    /// The start and the goals.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// The memory budget, with the progress callback.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// How to read maps.
    pub fn reading(&self) -> &Options {
        &self.reading
    }

    /// The keep-out mask.
    pub fn keep_out(&self) -> Option<&Map> {
        self.keep_out.as_ref()
    }

    /// The files that it has read.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The frame of a grid that has none of its own.
    ///
    /// # Errors
    /// If the resolution is out of range.
    pub fn frame(&self) -> Result<Option<Frame>> {
        self.request.resolution.map(|side| Frame::new(side, Location::default())).transpose()
    }

    /// The rules, unless they depend on the map.
    pub(super) fn fixed_rules(&self) -> Option<&Rules> {
        if let Mover::Rules(rules) = &self.mover { Some(rules) } else { None }
    }

    /// Whether it says what moves, which a level then does not.
    pub(super) fn names_rules(&self) -> bool {
        self.has_built_rules || self.request.has(Section::Mover) || self.request.is_vehicle()
    }

    /// The rules on this map: those that were asked for, else those of its level, else the snake's.
    ///
    /// # Errors
    /// As [`Self::rules`].
    pub fn rules_on(&self, map: &Map) -> Result<Rules> {
        let own = map.rules().filter(|_| !self.names_rules());
        own.cloned().map_or_else(|| self.rules(map.frame()), Ok)
    }

    /// The rules on a map with this frame, or else with cells of the request's `resolution`.
    ///
    /// # Errors
    /// If a vehicle has no size of a cell, has a margin that depends on its ends, or as
    /// [`Vehicle::rules`].
    pub fn rules(&self, frame: Option<&Frame>) -> Result<Rules> {
        match &self.mover {
            Mover::Rules(rules) => Ok(rules.clone()),
            Mover::Vehicle(_) if self.request.margin == Some(Margin::Max) => {
                let max = option("margin").text("max");
                Err(Error::input(message![max, " is for one start and goal on a map"])
                    .with_help("give the margin in metres"))
            }
            Mover::Vehicle(vehicle) => {
                vehicle.rules(frame.or(self.frame()?.as_ref()).ok_or_else(Error::no_resolution)?)
            }
        }
    }

    /// The map to plan on, from one as it was read or given.
    ///
    /// # Errors
    /// If the options do not suit the map, or it would pass the memory limit.
    pub fn map(&self, mut map: Map) -> Result<Map> {
        if let (None, Some(frame)) = (map.frame(), self.frame()?) {
            map = map.with_frame(frame);
        }
        if self.request.unknown == Some(Unknown::Free) {
            map = map.with_unknown_free();
        }
        for (pose, cells) in &self.request.avoid {
            if self.fixed_rules().is_some() {
                self.rules_on(&map)?.pose_named(pose)?;
            }
            cells.iter().try_for_each(|&cell| map.avoid(pose, cell))?;
        }
        if let Some(metres) = self.request.cell {
            let _source = map.hold(self.control());
            map = map.with_cell(metres, self.control())?;
        }
        match &self.keep_out {
            Some(mask) => map.with_keep_out(mask, self.control()),
            None => Ok(map),
        }
    }

    /// The puzzle on a map as it was read or given.
    ///
    /// # Errors
    /// As [`Self::map`], [`Self::rules`] and [`Puzzle::under`].
    pub fn puzzle(&self, map: Map) -> Result<Puzzle> {
        let map = self.map(map)?;
        let rules = match (&self.mover, self.request.margin) {
            (Mover::Vehicle(vehicle), Some(Margin::Max)) => {
                let margin = vehicle.greatest_margin(&map, &self.query, self.control())?;
                let frame = map.frame().ok_or_else(Error::no_resolution)?;
                let widened = vehicle.clone().margin(margin.unwrap_or(0.0));
                widened.rules(frame)?.with_greatest_margin(margin)
            }
            _ => self.rules_on(&map)?,
        };
        Puzzle::under(map, &rules, &self.query, self.control())
    }

    /// A planner for a map as it was read or given.
    ///
    /// # Errors
    /// As [`Self::map`], [`Self::rules`] and [`Planner::under`].
    pub fn planner(&self, map: Map) -> Result<Planner> {
        let map = self.map(map)?;
        Planner::under(&map, &self.rules_on(&map)?, self.control())
    }

    /// Has a generator make only grids on which the request has a route.
    ///
    /// # Errors
    /// As [`Self::rules`].
    pub fn solvable(&self, generator: Generator) -> Result<Generator> {
        let generator = self.frame()?.into_iter().fold(generator, Generator::with_frame);
        Ok(generator.solvable(&self.rules(None)?, &self.query).with_control(self.control()))
    }

    /// As [`Generator::level`], with the level that `model` was read from.
    ///
    /// # Errors
    /// If the map is no level, or as [`Self::rules`] and [`Generator::level`].
    pub fn new_level(&self, generator: Generator, model: &Map, index: u64) -> Result<Level> {
        let layer = model.tiles().ok_or_else(|| {
            Error::input("a plain grid has no tiles to place").with_help("give a level file")
        })?;
        let generator = generator.solvable(&self.rules_on(model)?, &self.query);
        generator.with_control(self.control()).level(layer.level(), index)
    }

    /// A sink that solves rows as they are read, so that a grid need not be held. `None` if this
    /// request needs the whole map.
    fn stream(&self, reader: &Reader<'_>) -> Option<Stream<'_>> {
        let is_plain = !self.request.has(Section::Map) && self.keep_out.is_none();
        let rules = self.fixed_rules().filter(|_| is_plain && !reader.has_weights_or_avoids())?;
        Stream::new(rules, &self.query, self.control())
    }

    /// Whether [`Self::next_cost`] can answer this reader's grids without holding them.
    pub fn streams(&self, reader: &Reader<'_>) -> bool {
        self.stream(reader).is_some()
    }

    /// The cost of a reader's next grid, or `None` at the end of the input. With it comes what the
    /// grid says that may [explain](Self::hint) an answer of -1.
    ///
    /// # Errors
    /// As [`Reader::next_map`], [`Self::problem`] and [`Puzzle::cost`].
    pub fn next_cost(&self, reader: &mut Reader<'_>) -> Result<Option<(Answer<Cost>, MapSummary)>> {
        let is_level = reader.holds_levels()?;
        let Some(mut stream) = self.stream(reader).filter(|_| !is_level) else {
            let Some(map) = reader.next_map()? else { return Ok(None) };
            let puzzle = self.puzzle(map)?;
            return Ok(Some((puzzle.cost()?, puzzle.map().summary())));
        };
        if let Some(mut first) = reader.second_pass() {
            let mut flat = stream.flat();
            match first.next_into(&mut flat).map(|_| flat.finish()) {
                Ok(Some(cost)) => {
                    *reader = first;
                    return Ok(Some((Answer::Found(cost), MapSummary::default())));
                }
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                // Any fault in the file shows again.
                _ => {}
            }
        }
        if !reader.next_into(&mut stream)? {
            return Ok(None);
        }
        let summary = MapSummary { unknown: reader.take_unknown(), ..stream.summary() };
        Ok(Some((stream.finish()?, summary)))
    }
}

fn mover(request: &Request) -> Result<Mover> {
    let footprint = match (request.cart, &request.footprint, request.radius) {
        (Some(cart), ..) => Footprint::rectangle(cart.length, cart.width),
        (_, Some(outline), _) => outline.footprint()?,
        (.., Some(radius)) => Footprint::disc(radius),
        _ => return piece_rules(request).map(Mover::Rules),
    };
    let mut vehicle = Vehicle::new(footprint);
    if let Some(Margin::Metres(metres)) = request.margin {
        vehicle = vehicle.margin(metres);
    }
    if let Some(text) = &request.lattice {
        vehicle = vehicle.lattice(pivotpath_read::lattice(text.as_bytes())?);
    }
    if !request.has_lattice() {
        vehicle = vehicle.any_angle();
    }
    let vehicle = apply!(vehicle, request: headings, drive, turn_cost, turn_radius, reverse_cost, prefer_margin, effort);
    Ok(Mover::Vehicle(vehicle.into()))
}

fn piece_rules(request: &Request) -> Result<Rules> {
    if let Some(name) = &request.rules {
        Rules::preset(name)
    } else if let Some(text) = &request.rule_file {
        pivotpath_read::rules(text.as_bytes())
    } else if let Some(shape) = &request.piece {
        let piece =
            request.pivot.iter().fold(shape.parse::<Piece>()?, |it, at| it.pivot(at.row, at.col));
        apply!(piece, request: turn, drive, turn_cost).rules()
    } else {
        Ok(Rules::snake())
    }
}

fn reading(request: &Request, mover: &Mover, control: &Control) -> Result<Options> {
    let (names_a_piece, is_vehicle) = (request.has(Section::Mover), request.is_vehicle());
    let has_start = !(request.start.is_empty() && request.from.is_empty());
    let has_goal = !(request.goal.is_empty() && request.cover.is_empty() && request.to.is_empty());
    let mut options = Options::new()
        .with_control(control)
        .weights(request.weights)
        .invert(request.invert)
        .ends_given(has_start, has_goal)
        .rules_given(names_a_piece || is_vehicle)
        // A plan that is read or drawn alone is read as its vehicle will have it.
        .for_vehicle(is_vehicle || (request.resolution.is_some() && !names_a_piece));
    if let Mover::Rules(rules) = mover {
        options = options.rules(rules);
    }
    if let Some(legend) = &request.legend {
        options = options.legend(legend.parse()?);
    }
    options = request.weight.iter().fold(options, |it, (value, &weight)| it.weight(value, weight));
    options =
        request.tiles.iter().fold(options, |it, (letter, tile)| it.tile(letter, tile.clone()));
    Ok(apply!(options, request: format, threshold, unknown, resolution, layer))
}

/// A keep-out mask, and the files that it is in.
#[cfg(feature = "images")]
fn mask(path: &Path, control: &Control) -> Result<(Map, Vec<PathBuf>)> {
    let in_file = |error: Error| error.in_file(path.display());
    let mut reader = Reader::keep_out(path, control).map_err(in_file)?;
    Ok((reader.only_map().map_err(in_file)?, reader.files().map(PathBuf::from).collect()))
}

#[cfg(not(feature = "images"))]
fn mask(_: &Path, _: &Control) -> Result<(Map, Vec<PathBuf>)> {
    Err(Error::input("this build cannot read a keep-out mask"))
}
