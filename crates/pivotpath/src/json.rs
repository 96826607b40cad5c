//! Answers and errors in the shapes that `--json` prints.

use serde::ser::{Error as _, SerializeMap};
use serde::{Serialize, Serializer};

use crate::{Answer, Cost, Error, Location, Move, Placement, Route, Rules};

/// A placement with the name of its pose and, for a cart, where it is in the world.
#[derive(Serialize)]
pub(crate) struct Named<'a> {
    row: i32,
    col: i32,
    pose: &'a str,
    #[serde(flatten)]
    location: Option<Location>,
}

impl<'a> Named<'a> {
    pub(crate) fn new(rules: &'a Rules, at: Placement, location: Option<Location>) -> Self {
        Self { row: at.row, col: at.col, pose: rules.pose(at.pose).name(), location }
    }
}

/// Writes a sequence without collecting it.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A JSON number with exactly the cost's digits, however many there are.
impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_whole() {
            Some(whole) => serializer.serialize_u64(whole),
            None => serde_json::value::RawValue::from_string(self.to_string())
                .map_err(S::Error::custom)?
                .serialize(serializer),
        }
    }
}

/// `reachable` and `cost`; then `moves` and `path`, or `reason` and `cell`.
impl Serialize for Answer<Route> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("reachable", &matches!(self, Self::Found(_)))?;
        map.serialize_entry("cost", &self.as_ref().found().map(Route::cost))?;
        match self {
            Self::Found(route) => {
                let named = |at| Named::new(route.rules(), at, route.locate(at));
                map.serialize_entry("moves", &Each(route.moves().map(Move::name)))?;
                map.serialize_entry("path", &Each(route.path().map(named)))?;
            }
            Self::NoRoute(why) => {
                map.serialize_entry("reason", why.reason.name())?;
                map.serialize_entry("cell", &why.cell)?;
            }
        }
        map.end()
    }
}

/// `kind` and `message`; and `line`, `column` and `help`, each of which may be null.
impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(5))?;
        map.serialize_entry("kind", self.kind().name())?;
        map.serialize_entry("message", self.message())?;
        map.serialize_entry("line", &self.place().map(crate::Place::line))?;
        map.serialize_entry("column", &self.place().map(crate::Place::column))?;
        map.serialize_entry("help", &self.help())?;
        map.end()
    }
}
