//! What a caller may say about the input.

use std::str::FromStr;

use crate::legend::Legend;
use pivotpath_core::support::error::choose;
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Control, Error, Result, Rules, Tile, Weight};

/// How to read grids. The defaults suit most input.
///
/// ```
/// # mod pivotpath { pub use pivotpath_core::*; pub use pivotpath_read as read; }
/// use pivotpath::read::{self, Options};
///
/// let options = Options::new().legend("free=W,blocked=L".parse()?).invert(true);
/// assert_eq!(read::map(b"WL\nLL", &options)?.grid().to_string(), "#.\n..\n");
/// # Ok::<(), pivotpath::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
#[expect(clippy::struct_excessive_bools, reason = "they are independent options")]
pub struct Options {
    pub(super) rules: Option<Rules>,
    pub(super) legend: Legend,
    pub(super) weights: bool,
    /// Values with weights of their own.
    pub(super) weighed: Vec<(String, f64)>,
    pub(super) tiles: Vec<(String, Tile)>,
    pub(super) invert: bool,
    pub(super) format: Option<Format>,
    pub(super) threshold: Option<f64>,
    pub(super) unknown: Unknown,
    /// For a keep-out mask: whether all that a ROS map does not call occupied is free.
    pub(super) only_occupied: bool,
    pub(super) layers: Vec<String>,
    pub(super) for_vehicle: bool,
    pub(super) start_given: bool,
    pub(super) goal_given: bool,
    pub(super) rules_given: bool,
    pub(super) resolution: Option<f64>,
    pub(super) control: Control,
}

/// A kind of input. It parses from `literal`, `rows`, `image`, `npy`, `movingai`, `ros`, `tiled`
/// or `level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Lists in brackets, as in JSON or a program. If this is given, each is taken as it is written,
    /// whatever the code around it does.
    Literal,
    /// A row of cells on each line, as in CSV or a judge's input.
    Rows,
    /// PBM, PGM, PPM, PNG, BMP or JPEG.
    Image,
    /// An array saved by numpy.
    Npy,
    /// A `.map` file of the Moving AI benchmarks.
    MovingAi,
    /// The YAML file of a ROS occupancy map.
    Ros,
    /// A map of the Tiled editor, in TMX or JSON.
    Tiled,
    /// A level file, whose cells may act.
    Level,
}

/// What a ROS map's unknown cells count as.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Unknown {
    /// Nothing may enter them.
    #[default]
    Blocked,
    /// Anything may.
    Free,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Knows the letters to which these rules give a meaning.
    pub fn rules(mut self, rules: &Rules) -> Self {
        self.rules = Some(rules.clone());
        self
    }

    /// Gives values a meaning, over the usual ones and those of the rules.
    pub fn legend(mut self, legend: Legend) -> Self {
        self.legend = legend;
        self
    }

    /// Takes numbers for [weights](pivotpath_core::Weight), and digits run together for a
    /// cell each. Negative numbers, `inf` and `#` are blocked, and 0 is free. The legend overrides
    /// this.
    ///
    /// ```
    /// # mod pivotpath { pub use pivotpath_core::*; pub use pivotpath_read as read; }
    /// use pivotpath::read::{self, Options};
    ///
    /// let map = read::map(b"1 2.5\n-1 ~", &Options::new().weights(true).weight("~", 9.0))?;
    /// assert_eq!(map.grid().to_string(), "..\n#.\n");
    /// assert_eq!([(0, 1), (1, 1)].map(|cell| map.weight(cell).to_f64()), [2.5, 9.0]);
    /// # Ok::<(), pivotpath::Error>(())
    /// ```
    pub fn weights(mut self, weights: bool) -> Self {
        self.weights = weights;
        self
    }

    /// Makes a letter, number, word or tile free, with this weight, whatever the legend says. A
    /// weight is rounded to three places, and one that is out of range is refused by the reader.
    pub fn weight(mut self, value: &str, weight: f64) -> Self {
        self.weighed.push((value.into(), weight));
        self
    }

    /// Says what the cells of a letter do, in place of what a level file says. Any other text is then
    /// the map of a level: one row of letters on each line.
    pub fn tile(mut self, letter: &str, tile: Tile) -> Self {
        self.tiles.push((letter.into(), tile));
        self
    }

    /// Swaps free and blocked, after the legend. Marked and weighted cells stay free.
    pub fn invert(mut self, invert: bool) -> Self {
        self.invert = invert;
        self
    }

    /// Reads this format, instead of telling it from the content.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Blocks the pixels of an image that are darker than this, from 0 (black) to 1 (white). The
    /// default is 0.5, or 0.85 [for a vehicle](Self::for_vehicle).
    pub fn threshold(mut self, threshold: f64) -> Self {
        self.threshold = Some(threshold);
        self
    }

    /// Says what the cells count as that a ROS map calls unknown. By default they are blocked.
    pub fn unknown(mut self, unknown: Unknown) -> Self {
        self.unknown = unknown;
        self
    }

    /// Adds the layer of this name to those that are read from a Tiled map, which needs that if it
    /// has several. A cell is blocked if any of them blocks it.
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.layers.push(name.into());
        self
    }

    /// Says that a vehicle will drive on the map, so that only what is near white in an image is
    /// free.
    pub fn for_vehicle(mut self, for_vehicle: bool) -> Self {
        self.for_vehicle = for_vehicle;
        self
    }

    /// Says whether the caller has the start, and the goal, from elsewhere. Otherwise fields beside the
    /// grid that name them are refused, since they would change the answer and are not read.
    pub fn ends_given(mut self, start: bool, goal: bool) -> Self {
        (self.start_given, self.goal_given) = (start, goal);
        self
    }

    /// As [`Self::ends_given`], for the rules.
    pub fn rules_given(mut self, given: bool) -> Self {
        self.rules_given = given;
        self
    }

    /// Lays maps in the world with cells of this many metres, and the origin at the lower left. A
    /// ROS map keeps its own frame, and must agree.
    pub fn resolution(mut self, metres: f64) -> Self {
        self.resolution = Some(metres);
        self
    }

    /// Keeps within this control's memory, and reports to it the stage `reading`, in bytes.
    pub fn with_control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// Whether a format is given, so that the grid is as it is written, whatever stands beside it.
    pub(super) fn as_written(&self) -> bool {
        self.format.is_some()
    }

    pub(super) fn has_weights(&self) -> bool {
        self.weights || !self.weighed.is_empty()
    }

    pub(super) fn check(&self) -> Result<()> {
        if let Some(threshold) = self.threshold.filter(|it| !(0.0..=1.0).contains(it)) {
            let cause = format!("the threshold is {threshold}, but must be 0 (black) to 1 (white)");
            return Err(Error::input(cause));
        } else if self.weights && self.invert {
            let help = message!["leave it out, and name the blocked values in ", option("legend")];
            return Err(Error::input("weights cannot be inverted").with_help(help));
        }
        self.weighed.iter().try_for_each(|(_, weight)| Weight::try_from(*weight).map(drop))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let formats = [
            ("literal", Self::Literal),
            ("rows", Self::Rows),
            ("image", Self::Image),
            ("npy", Self::Npy),
            ("movingai", Self::MovingAi),
            ("ros", Self::Ros),
            ("tiled", Self::Tiled),
            ("level", Self::Level),
        ];
        choose("format", name, &formats)
    }
}
