//! The flags that say what the puzzle is, which every command shares.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use pivotpath::read::{Format, Legend};
use pivotpath::setup::Margin;
use pivotpath::{Cart, Cell, Cost, Drive, Goal, Location, Piece, Start, Turn};

/// The piece, its start and its goal.
#[derive(Args)]
#[command(group = ArgGroup::new("shaped").args(["piece", "cart", "footprint", "radius"]))]
#[command(group = ArgGroup::new("vehicle").args(["cart", "footprint", "radius"]))]
pub(crate) struct PieceFlags {
    /// A preset (see `pivotpath rules`) or a rule file [default: snake]
    #[arg(long, value_name = "NAME|FILE", conflicts_with = "shaped", help_heading = "Piece")]
    pub(crate) rules: Option<PathBuf>,

    /// A piece that slides and turns: ROWSxCOLS, or a drawing such as '##./.##'
    #[arg(long, value_name = "SHAPE", help_heading = "Piece")]
    pub(crate) piece: Option<Piece>,

    /// The point of the drawing that it turns about: two whole numbers or two halves
    #[arg(long, value_name = "R,C", value_parser = pivot, allow_hyphen_values = true, requires = "piece", conflicts_with_all = ["rules", "vehicle"], help_heading = "Piece")]
    pub(crate) pivot: Option<(f64, f64)>,

    /// What a turn needs free: swept, ends, or none for no turns [default: swept]
    #[arg(long, value_name = "HOW", requires = "piece", conflicts_with_all = ["rules", "vehicle"], help_heading = "Piece")]
    pub(crate) turn: Option<Turn>,

    /// Which ways it slides: any, axis, forward, or free for a load that is carried [default: any;
    /// for a vehicle, axis]
    #[arg(
        long,
        value_name = "HOW",
        requires = "shaped",
        conflicts_with = "rules",
        help_heading = "Piece"
    )]
    pub(crate) drive: Option<Drive>,

    /// The cost of turning 90 degrees [default: 1; for a vehicle, the way that a corner travels]
    #[arg(
        long,
        value_name = "COST",
        requires = "shaped",
        conflicts_with = "rules",
        allow_negative_numbers = true,
        help_heading = "Piece"
    )]
    pub(crate) turn_cost: Option<Cost>,

    /// Where the top left of the piece starts [default: marks, else the top-left corner]
    #[arg(
        long,
        value_name = "R,C[,POSE]",
        allow_hyphen_values = true,
        help_heading = "Start and goal"
    )]
    pub(crate) start: Option<Start>,

    /// Where it ends; POSE may be `any` [default: marks, else the bottom-right corner]
    #[arg(
        long,
        value_name = "R,C[,POSE]",
        allow_hyphen_values = true,
        help_heading = "Start and goal"
    )]
    pub(crate) goal: Vec<Goal>,

    /// End anywhere that covers this cell. With several goals, the cheapest counts
    #[arg(long, value_name = "R,C", allow_hyphen_values = true, help_heading = "Start and goal")]
    pub(crate) cover: Vec<Cell>,

    /// A cart of this size in metres, on a ROS map or with --resolution
    #[arg(long, value_name = "LENGTHxWIDTH", help_heading = "Vehicle")]
    pub(crate) cart: Option<Cart>,

    /// A polygon in metres instead: x is forward, y is left, and it turns about 0,0
    #[arg(long, value_name = "[[X,Y],...]", help_heading = "Vehicle")]
    pub(crate) footprint: Option<String>,

    /// A disc instead
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, help_heading = "Vehicle")]
    pub(crate) radius: Option<f64>,

    /// Drive straight or along arcs no tighter than this, and never turn on the spot
    #[arg(long, value_name = "METRES", requires = "vehicle", conflicts_with_all = ["rules", "piece"], allow_negative_numbers = true, help_heading = "Vehicle")]
    pub(crate) turn_radius: Option<f64>,

    /// Make the moves of this Nav2 lattice file
    #[arg(long, value_name = "FILE", requires = "vehicle", conflicts_with_all = ["rules", "piece"], help_heading = "Vehicle")]
    pub(crate) lattice: Option<PathBuf>,

    /// Driving backwards costs this many times its length [default: 1]
    #[arg(long, value_name = "N", requires = "vehicle", conflicts_with_all = ["rules", "piece"], allow_negative_numbers = true, help_heading = "Vehicle")]
    pub(crate) reverse_cost: Option<Cost>,

    /// Where its centre starts, in the map's metres, and which way it faces
    #[arg(long, value_name = "X,Y,DEGREES", value_parser = from, allow_hyphen_values = true, requires = "vehicle", conflicts_with_all = ["start", "rules", "piece"], help_heading = "Vehicle")]
    pub(crate) from: Option<Start>,

    /// Where its centre ends, and perhaps which way it faces
    #[arg(long, value_name = "X,Y[,DEGREES]", value_parser = to, allow_hyphen_values = true, requires = "vehicle", conflicts_with_all = ["rules", "piece"], help_heading = "Vehicle")]
    pub(crate) to: Vec<Goal>,

    /// How many ways it can face: 4, 8 or 16, or under --drive free any multiple of 4 up to 64
    /// [default: 8; with that or --turn-radius, 16]
    #[arg(long, value_name = "N", requires = "vehicle", conflicts_with_all = ["rules", "piece"], help_heading = "Vehicle")]
    pub(crate) headings: Option<usize>,

    /// The room to keep on every side, or the most that leaves a route [default: 0]
    #[arg(long, value_name = "METRES|max", requires = "vehicle", conflicts_with_all = ["rules", "piece"], allow_negative_numbers = true, help_heading = "Vehicle")]
    pub(crate) margin: Option<Margin>,

    /// The side of a cell, for a map that does not say
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, help_heading = "Vehicle")]
    pub(crate) resolution: Option<f64>,

    /// Refuse work that needs more memory than this, such as 512MiB [default: 4GiB]
    #[arg(long, value_name = "SIZE", value_parser = bytes, help_heading = "Limits")]
    pub(crate) max_memory: Option<u64>,
}

/// All that makes a file a puzzle.
#[derive(Args)]
pub(crate) struct PuzzleFlags {
    #[command(flatten)]
    pub(crate) piece: PieceFlags,

    /// What the grid's values mean, such as start=s,goal=S,blocked=H (also: free, and rest=free or rest=blocked)
    #[arg(long, value_name = "KEY=VALUE,...", help_heading = "Reading")]
    pub(crate) legend: Option<Legend>,

    /// Numbers in the grid are weights; negative ones, inf and # are blocked
    #[arg(long, help_heading = "Reading")]
    pub(crate) weights: bool,

    /// This letter, number or tile is free, and weighs N; it may repeat
    #[arg(long, value_name = "VALUE=N", value_parser = weight, allow_hyphen_values = true, help_heading = "Reading")]
    pub(crate) weight: Vec<(String, f64)>,

    /// Swap free and blocked
    #[arg(long, help_heading = "Reading")]
    pub(crate) invert: bool,

    /// Read as literal, rows, image, npy, movingai, ros or tiled [default: told from the content]
    #[arg(long, value_name = "FORMAT", help_heading = "Reading")]
    pub(crate) from_format: Option<Format>,

    /// In an image, what is darker than this, from 0 to 1, is blocked [default: 0.5]
    #[arg(long, value_name = "LEVEL", help_heading = "Reading")]
    pub(crate) threshold: Option<f64>,

    /// What a ROS map's unknown cells are
    #[arg(long, value_name = "AS", value_parser = ["blocked", "free"], default_value = "blocked", help_heading = "Reading")]
    pub(crate) unknown: String,

    /// The tile layer of a Tiled map that has several
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub(crate) layer: Option<String>,

    /// Plan on cells of this side instead, each blocked if any blocked area overlaps it
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, help_heading = "Vehicle")]
    pub(crate) cell: Option<f64>,

    /// A second ROS map, whose occupied cells are blocked too
    #[arg(long, value_name = "FILE", help_heading = "Vehicle")]
    pub(crate) keep_out: Option<PathBuf>,
}

fn numbers(text: &str) -> Vec<f64> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
    text.split(',').map(number).collect::<Option<_>>().unwrap_or_default()
}

fn pivot(text: &str) -> Result<(f64, f64), &'static str> {
    match numbers(text)[..] {
        [row, col] => Ok((row, col)),
        _ => Err("write ROW,COL, such as 0,1 or 0.5,1.5"),
    }
}

fn from(text: &str) -> Result<Start, &'static str> {
    match numbers(text)[..] {
        [x, y, yaw] => Ok(Start::near(Location { x, y, yaw })),
        _ => Err("write X,Y,DEGREES, such as -2.5,4,90"),
    }
}

fn to(text: &str) -> Result<Goal, &'static str> {
    match numbers(text)[..] {
        [x, y] => Ok(Goal::near(x, y)),
        [x, y, yaw] => Ok(Goal::near(x, y).facing(yaw)),
        _ => Err("write X,Y or X,Y,DEGREES, such as -2.5,4"),
    }
}

/// `KB` and its like are powers of 1000; `KiB` and a bare `K` powers of 1024.
fn bytes(text: &str) -> Result<u64, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_lowercase();
    let scaled = ["k", "m", "g", "t"].iter().zip(1..).find_map(|(prefix, power)| {
        match unit.strip_prefix(prefix)? {
            "" | "ib" => Some(1024f64.powi(power)),
            "b" => Some(1000f64.powi(power)),
            _ => None,
        }
    });
    match (number.trim().parse::<f64>(), scaled.or(["", "b"].contains(&&*unit).then_some(1.0))) {
        (Ok(number), Some(scale)) if number > 0.0 => Ok((number * scale) as u64),
        _ => Err("write a size such as 512MiB or 2GiB"),
    }
}

fn weight(text: &str) -> Result<(String, f64), String> {
    let parts = text.rsplit_once('=').filter(|(value, _)| !value.is_empty());
    let weight =
        parts.and_then(|(value, weight)| Some((value.into(), weight.trim().parse().ok()?)));
    weight.ok_or_else(|| "write a value and its weight, such as m=2.5".into())
}
