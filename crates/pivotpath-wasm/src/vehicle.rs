//! The values of a vehicle's options.

use pivotpath::setup::Margin;
use pivotpath::{Cart, Goal, Location, Start};
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{ length, width }")]
pub(crate) struct Size {
    length: f64,
    width: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{ x, y, yaw }")]
pub(crate) struct Departure {
    x: f64,
    y: f64,
    yaw: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields, expecting = "{ x, y } or { x, y, yaw }")]
pub(crate) struct Destination {
    x: f64,
    y: f64,
    yaw: Option<f64>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number of metres, or \"max\"")]
pub(crate) enum Room {
    Metres(f64),
    Word(String),
}

impl From<Size> for Cart {
    fn from(Size { length, width }: Size) -> Self {
        Self::new(length, width)
    }
}

impl From<Departure> for Start {
    fn from(Departure { x, y, yaw }: Departure) -> Self {
        Self::near(Location { x, y, yaw })
    }
}

impl From<Destination> for Goal {
    fn from(Destination { x, y, yaw }: Destination) -> Self {
        yaw.map_or(Self::near(x, y), |yaw| Self::near(x, y).facing(yaw))
    }
}

impl Room {
    pub(crate) fn margin(&self) -> pivotpath::Result<Margin> {
        match self {
            Self::Metres(metres) => Ok(Margin::Metres(*metres)),
            Self::Word(word) => word.parse(),
        }
    }
}
