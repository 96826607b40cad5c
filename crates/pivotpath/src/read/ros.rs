//! ROS occupancy maps: a YAML file and the image that it names, read as Nav2 reads them.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_saphyr::Spanned;

use super::notes::counted;
use super::row::Output;
use super::shade::{Pixel, Shader, Verdict};
use super::{Options, Scan, all_of, image, open, text_of};
use crate::support::error::choose;
use crate::support::remedy::{message, option};
use crate::{Error, Frame, Location, Place, Result};

const KEYS: &str =
    "a ROS map has image, resolution, origin, negate, occupied_thresh and free_thresh";

/// The grey with which ROS draws what it has not seen.
const UNKNOWN_GREY: u32 = 205;

/// Values are taken as text, so that a number may be quoted and an error can name its key.
type Scalar = Spanned<String>;

#[derive(Deserialize)]
struct Yaml {
    image: Option<Scalar>,
    resolution: Option<Scalar>,
    origin: Option<Spanned<Vec<Scalar>>>,
    negate: Option<Scalar>,
    occupied_thresh: Option<Scalar>,
    free_thresh: Option<Scalar>,
    mode: Option<Scalar>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How pixels become cells.
struct Occupancy {
    mode: Mode,
    negate: bool,
    occupied: f64,
    free: f64,
}

/// The text of the YAML file, in which errors have their places.
struct Text(String);

/// Gives the frame, and the path of the image.
pub(super) fn read(
    scan: &mut Scan,
    path: Option<&Path>,
    options: &Options,
    out: &mut Output,
) -> Result<(Frame, PathBuf)> {
    let text = text_of(&all_of(&mut scan.input, 1 << 20, "the size of a ROS map's YAML file")?)?;
    let text = Text(text);
    let yaml = text.parse()?;
    let (frame, occupancy) = (text.frame(&yaml, options)?, text.occupancy(&yaml)?);
    let name = required(yaml.image.as_ref(), "image")?;
    let Some(folder) = path.filter(|path| path.is_file()).and_then(Path::parent) else {
        return Err(Error::input(
            "a ROS map cannot be read from a stream, since its image is found from its folder",
        )
        .with_help("give the path of the YAML file"));
    };
    let path = folder.join(&name.value);
    let in_image = |error: Error| {
        let named = error.prefixed(format_args!("the map's image {}: ", path.display()));
        text.at(name, named.unplaced())
    };
    // Opening a pipe or a device could wait for ever.
    if !path.metadata().map_err(|error| in_image(error.into()))?.is_file() {
        return Err(in_image(Error::input("it is not a file")));
    }
    let mut pixels =
        Scan::new(open(&path, &options.control).map_err(in_image)?, scan.alphabet.clone());
    let mut shader = Shader::new(|pixel| occupancy.judge(pixel, options));
    let read = image(&mut pixels, &mut shader, &options.control, out);
    pixels.input.check().and(read).map_err(in_image)?;
    if shader.doubtful() > 0 {
        scan.notes.add(format_args!(
            "free_thresh {} frees the {} of grey {UNKNOWN_GREY}, which usually means unknown; at 0.196 they would be unknown",
            occupancy.free,
            counted(shader.doubtful(), "cell")
        ));
    }
    Ok((frame, path))
}

impl Text {
    fn parse(&self) -> Result<Yaml> {
        serde_saphyr::from_str(&self.0).map_err(|error| {
            let message = error.without_snippet().to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            let broken = Error::input(format_args!("the YAML of the ROS map is broken: {cause}"))
                .with_help(KEYS);
            error.location().map(|at| self.place(at, 1)).into_iter().fold(broken, Error::at)
        })
    }

    fn place(&self, at: serde_saphyr::Location, len: usize) -> Place {
        let line: usize = self
            .0
            .split_inclusive('\n')
            .take((at.line() as usize).saturating_sub(1))
            .map(str::len)
            .sum();
        let column = self.0[line..]
            .chars()
            .take((at.column() as usize).saturating_sub(1))
            .map(char::len_utf8);
        let start = line + column.sum::<usize>();
        Place::in_text(&self.0, start..start + len)
    }

    fn at<T>(&self, value: &Spanned<T>, error: Error) -> Error {
        error.at(self.place(value.referenced, (value.referenced.span().len() as usize).max(1)))
    }

    fn number(&self, value: &Scalar, key: &str) -> Result<f64> {
        let parsed = value.value.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        parsed.ok_or_else(|| {
            self.at(value, Error::input(format_args!("{key} must be a number, such as 0.05")))
        })
    }

    fn frame(&self, yaml: &Yaml, options: &Options) -> Result<Frame> {
        let origin = required(yaml.origin.as_ref(), "origin")?;
        let [x, y, yaw] = &origin.value[..] else {
            return Err(self.at(origin, Error::input("origin must be three numbers: x, y and yaw")));
        };
        let part = |value| self.number(value, "each part of origin");
        let location = Location { x: part(x)?, y: part(y)?, yaw: part(yaw)?.to_degrees() };
        let given = required(yaml.resolution.as_ref(), "resolution")?;
        let resolution = self.number(given, "resolution")?;
        if let Some(asked) =
            options.resolution.filter(|asked| (asked - resolution).abs() > 1e-6 * resolution)
        {
            let error = Error::input(format_args!(
                "the map's resolution is {resolution}, but {asked} was asked for"
            ));
            let help = message!["leave out ", option("resolution"), ": a ROS map has its own"];
            return Err(self.at(given, error.with_help(help)));
        }
        Frame::new(resolution, location).map_err(|error| self.at(given, error))
    }

    fn occupancy(&self, yaml: &Yaml) -> Result<Occupancy> {
        let threshold = |value: Option<&Scalar>, key| {
            let value = required(value, key)?;
            match self.number(value, key)? {
                share @ 0.0..=1.0 => Ok(share),
                other => Err(self
                    .at(value, Error::input(format_args!("{key} is {other}, but must be 0 to 1")))),
            }
        };
        let negate = required(yaml.negate.as_ref(), "negate")?;
        let negate = match &*negate.value.to_ascii_lowercase() {
            "true" | "yes" | "on" => true,
            "false" | "no" | "off" => false,
            _ => {
                self.number(negate, "negate").map_err(|_| {
                    self.at(negate, Error::input("negate must be 0, 1, true or false"))
                })? != 0.0
            }
        };
        let modes = [("trinary", Mode::Trinary), ("scale", Mode::Scale), ("raw", Mode::Raw)];
        let mode = yaml.mode.as_ref().map_or(Ok(Mode::Trinary), |mode| {
            choose("mode", &mode.value.to_ascii_lowercase(), &modes)
                .map_err(|error| self.at(mode, error))
        })?;
        let occupied = threshold(yaml.occupied_thresh.as_ref(), "occupied_thresh")?;
        let free = threshold(yaml.free_thresh.as_ref(), "free_thresh")?;
        Ok(Occupancy { mode, negate, occupied, free })
    }
}

fn required<'y, T>(value: Option<&'y T>, key: &str) -> Result<&'y T> {
    value.ok_or_else(|| Error::input(format_args!("the ROS map has no `{key}`")).with_help(KEYS))
}

impl Occupancy {
    fn judge(&self, Pixel { colour, alpha, max }: Pixel, options: &Options) -> Verdict {
        let (light, white) = (colour.iter().sum::<u32>(), 3 * max);
        let grey = (255 * light + white / 2) / white;
        let occupancy =
            f64::from(if self.negate { light } else { white - light }) / f64::from(white);
        // `None` is unknown. What `scale` and `raw` give a cost is known, and not plainly free.
        let free = match self.mode {
            _ if alpha < max => None,
            Mode::Raw => (grey <= 100).then_some(grey == 0),
            _ if occupancy >= self.occupied => Some(false),
            _ if occupancy <= self.free => Some(true),
            Mode::Scale => Some(false),
            Mode::Trinary => None,
        };
        Verdict {
            blocked: free.unwrap_or(options.unknown_free) == options.invert,
            doubtful: free == Some(true) && grey == UNKNOWN_GREY && !self.negate,
        }
    }
}
