//! ROS occupancy maps: a YAML file and the image that it names, read as Nav2 reads them.

use std::cell::Cell;
use std::path::Path;

use serde_saphyr::Spanned;

use crate::image::shade::{Pixel, Shade, Shader, luma};
use crate::options::{Options, Unknown};
use crate::scan::{Input, Output, PAGE_SPACES, Scan, counted, shorten};
use crate::{documents, image};
use pivotpath_core::support::error::choose;
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Error, Frame, Grid, Location, Place, Result};

const KEYS: &str =
    "a ROS map has image, resolution, origin, negate, occupied_thresh and free_thresh";

/// The grey with which ROS draws what it has not seen.
const UNKNOWN_GREY: u8 = 205;

/// Values are taken as text, so that a number may be quoted and an error can name its key.
type Scalar = Spanned<String>;

#[derive(serde::Deserialize)]
struct Yaml {
    #[serde(skip)]
    text: String,
    image: Scalar,
    resolution: Scalar,
    origin: Spanned<Vec<Scalar>>,
    negate: Scalar,
    occupied_thresh: Scalar,
    free_thresh: Scalar,
    mode: Option<Scalar>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How pixels become cells. Nav2 compares in single precision.
struct Occupancy {
    mode: Mode,
    negate: bool,
    occupied: f32,
    free: f32,
}

pub(super) fn read(scan: &mut Scan, out: &mut Output) -> Result<()> {
    let options = &*scan.options.clone();
    let written = documents::text(&mut scan.input, 1 << 20, "a ROS map's YAML file")?;
    let yaml = Yaml::parse(written.replace(PAGE_SPACES, " "))?;
    let (frame, occupancy) = (yaml.frame(options)?, yaml.occupancy()?);
    let Some(folder) = scan.path().filter(|path| path.is_file()).and_then(Path::parent) else {
        let cause =
            "a ROS map cannot be read from a stream, since its image is found from its folder";
        return Err(Error::input(cause).with_help("give the path of the YAML file"));
    };
    // An unusual space in the image's name is kept, as a screenshot's has one.
    let named = Yaml::parse(written).map(|written| folder.join(written.image.value));
    let path = named.ok().filter(|it| it.is_file()).unwrap_or(folder.join(&yaml.image.value));
    let in_image = |error: Error| {
        let error = error.prefixed(format_args!("the map's image {}: ", path.display()));
        yaml.at(&yaml.image, error.unplaced())
    };
    check_image(&path, folder, &yaml.image.value).map_err(in_image)?;
    let tinted = Cell::new(false);
    let rule = |pixel @ Pixel { colour: [red, green, blue], alpha, max }| {
        tinted.update(|seen| seen || red != green || green != blue || 0 < alpha && alpha < max);
        occupancy.shade(pixel, options)
    };
    let mut shader = Shader::new(&rule, &options.control);
    scan.within(Input::open(&path, &options.control).map_err(in_image)?, |scan| {
        let read = image::decode(scan, &mut shader, out);
        scan.input.check().and(read).map_err(in_image)
    })?;
    if shader.noted > 0 {
        let cells = counted(shader.noted, "cell");
        scan.notes.add(match occupancy.mode {
            Mode::Trinary => message![
                format_args!("grey {UNKNOWN_GREY}, in {cells}, is taken as unknown, though free_thresh would free it"),
                "; to cross it, use ",
                option("unknown").text("free"),
            ],
            mode => message![format_args!(
                "in {} mode Nav2 drives over a grey at a cost of 1 to 99; here that, in {cells}, is {}",
                if mode == Mode::Raw { "raw" } else { "scale" },
                if options.only_occupied == options.invert { "blocked" } else { "free" },
            )],
        });
    }
    if frame.origin().yaw != 0.0 {
        scan.notes.add("the map is turned by its origin's yaw, as RViz shows it; Nav2's costmaps ignore that yaw, so write 0 there to plan as they do");
    }
    if tinted.get() && occupancy.mode != Mode::Raw {
        scan.notes.add(
            "the image has colour or partial alpha, and is read as in today's Nav2: grey is luma, \
             and what is not opaque is unknown; older Nav2 and ROS 1 average the channels instead",
        );
    }
    scan.unknown = Some(shader.unknown).filter(|words| !words.is_empty()).map(|mut words| {
        words.resize(out.rows() * out.cols().div_ceil(64), 0);
        Grid::from_words(out.cols(), words)
    });
    scan.frame = Some(frame);
    scan.files.push(path);
    Ok(())
}

/// Sees that the image, which has this `name` in the YAML file, is a file.
fn check_image(path: &Path, folder: &Path, name: &str) -> Result<()> {
    let error = match path.metadata() {
        Ok(found) if found.is_file() => return Ok(()),
        // Opening a pipe or a device could wait for ever.
        Ok(_) => Error::input("it is not a file"),
        Err(error) => error.into(),
    };
    let last = name.rsplit(['/', '\\']).next().unwrap_or_default();
    Err(error.with_help(if folder.join(last).is_file() {
        format!("a file of that name lies beside the YAML file: write `image: {last}`")
    } else {
        "the path is taken from the folder of the YAML file".into()
    }))
}

fn place(text: &str, at: serde_saphyr::Location) -> Place {
    let start = text.char_indices().nth(at.span().offset() as usize).map_or(text.len(), |it| it.0);
    Place::in_text(text, start..start + (at.span().len() as usize).max(1))
}

impl Yaml {
    fn parse(text: String) -> Result<Self> {
        use serde_saphyr::Error::{
            DuplicateMappingKey, MultipleDocuments, NullIntoString, SerdeMissingField,
        };
        let error = match serde_saphyr::from_str(&text) {
            Ok(yaml) => return Ok(Self { text, ..yaml }),
            Err(error) => error,
        };
        let refusal = match error.without_snippet() {
            SerdeMissingField { field, .. } => {
                return Err(Error::input(format!("the ROS map has no `{field}`")).with_help(KEYS));
            }
            DuplicateMappingKey { key, .. } => {
                let key = shorten(key.as_deref().unwrap_or("this key"));
                Error::input(format!("`{key}` is given twice")).with_help("keep one of the two lines")
            }
            NullIntoString { .. } => Error::input("this key has no value").with_help(KEYS),
            MultipleDocuments { .. } => Error::input("the file holds a second map")
                .with_help("keep what is on one side of the `---`"),
            _ => Error::input("the ROS map's YAML cannot be read from here on").with_help(
                "write each line as `key: value`, without indenting it, and the origin as [x, y, yaw]",
            ),
        };
        Err(error.location().into_iter().fold(refusal, |it, at| it.at(place(&text, at))))
    }

    fn at<T>(&self, value: &Spanned<T>, error: Error) -> Error {
        error.at(place(&self.text, value.referenced))
    }

    fn number(&self, value: &Scalar, key: &str) -> Result<f64> {
        let wrong = || Error::input(format_args!("{key} must be a number, such as 0.05"));
        let parsed = value.value.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        parsed.ok_or_else(|| self.at(value, wrong()))
    }

    fn frame(&self, options: &Options) -> Result<Frame> {
        let Self { origin, resolution: given, .. } = self;
        let [x, y, yaw] = &origin.value[..] else {
            return Err(self.at(origin, Error::input("origin must be three numbers: x, y and yaw")));
        };
        if yaw.value.to_ascii_lowercase().ends_with("nan") {
            let error = Error::input(format_args!("the origin's yaw is {}", shorten(&yaw.value)));
            let help = "write 0 there: a map saver writes this when it is given no orientation";
            return Err(self.at(yaw, error.with_help(help)));
        }
        let part = |value| self.number(value, "each part of origin");
        let location = Location { x: part(x)?, y: part(y)?, yaw: part(yaw)?.to_degrees() };
        let resolution = self.number(given, "resolution")?;
        let differs = |asked: &f64| (asked - resolution).abs() > 1e-6 * resolution;
        if let Some(asked) = options.resolution.filter(differs) {
            let cause = format!("the map's resolution is {resolution}, but {asked} was asked for");
            let help = message!["leave out ", option("resolution"), ": a ROS map has its own"];
            return Err(self.at(given, Error::input(cause).with_help(help)));
        }
        Frame::new(resolution, location).map_err(|error| self.at(given, error))
    }

    fn occupancy(&self) -> Result<Occupancy> {
        let threshold = |value, key| match self.number(value, key)? {
            share @ 0.0..=1.0 => Ok(share as f32),
            n => Err(self.at(value, Error::input(format!("{key} is {n}, but must be 0 to 1")))),
        };
        let negate = &self.negate;
        let negate = match (&*negate.value.to_ascii_lowercase(), self.number(negate, "negate")) {
            ("true" | "yes" | "on", _) => true,
            ("false" | "no" | "off", _) => false,
            (_, Ok(number)) => number != 0.0,
            _ => return Err(self.at(negate, Error::input("negate must be 0, 1, true or false"))),
        };
        let modes = [("trinary", Mode::Trinary), ("scale", Mode::Scale), ("raw", Mode::Raw)];
        let mode = self.mode.as_ref().map_or(Ok(Mode::Trinary), |mode| {
            choose("mode", &mode.value.to_ascii_lowercase(), &modes)
                .map_err(|error| self.at(mode, error))
        })?;
        let occupied = threshold(&self.occupied_thresh, "occupied_thresh")?;
        let free = threshold(&self.free_thresh, "free_thresh")?;
        Ok(Occupancy { mode, negate, occupied, free })
    }
}

impl Occupancy {
    /// A pixel's grey, and its cost from 0 (free) to 100 (occupied) unless that is unknown.
    fn cost(&self, pixel: Pixel) -> (u8, Option<u8>) {
        let grey = (255.0 * luma(Pixel { alpha: pixel.max, ..pixel }.on_white())).round() as u8;
        let light = f32::from(grey) / 255.0;
        let occupancy = if self.negate { light } else { 1.0 - light };
        let share = (occupancy - self.free) / (self.occupied - self.free);
        let cost = match self.mode {
            Mode::Raw => Some(grey).filter(|&cost| cost <= 100),
            _ if pixel.alpha < pixel.max => None,
            _ if occupancy <= self.free => Some(0),
            _ if occupancy >= self.occupied => Some(100),
            Mode::Scale => Some((100.0 * share).round() as u8),
            Mode::Trinary => None,
        };
        (grey, cost)
    }

    fn shade(&self, pixel: Pixel, options: &Options) -> Shade {
        let (grey, cost) = self.cost(pixel);
        // Map savers write this grey for the unknown, beside a threshold that would free it.
        let is_unseen =
            (self.mode, grey, cost) == (Mode::Trinary, UNKNOWN_GREY, Some(0)) && !self.negate;
        let free = match cost {
            _ if options.only_occupied => Some(cost != Some(100)),
            _ => cost.filter(|_| !is_unseen).map(|cost| cost == 0),
        };
        let blocked = free.unwrap_or(options.unknown == Unknown::Free) == options.invert;
        let unknown = free.is_none() && blocked && !options.invert;
        Shade { blocked, unknown, noted: is_unseen && unknown || matches!(cost, Some(1..100)) }
    }
}
