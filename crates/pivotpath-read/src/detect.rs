//! Telling the format from the content: by magic bytes, or else by the head of the text.

use crate::image::{self, netpbm};
use crate::options::Format;
use crate::scan::{Input, decode, is_blank, not_text};
use crate::{level, movingai, queries};
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Error, Result};

pub(crate) const NPY: &[u8] = b"\x93NUMPY";

/// How much of a text is looked at to tell its format.
pub(crate) const HEAD: usize = 16 << 10;

const EXAMPLE: &str =
    "give a grid such as [[0,0,0],[1,0,0]], or rows of 0 (free) and 1 (blocked), one on each line";

/// The format of this input, unless it is `given`; or `None` for literals or rows. A text is decoded
/// from here on.
pub(crate) fn format(input: &mut Input, given: Option<Format>) -> Result<Option<Format>> {
    let head = input.window(64);
    if given.is_none_or(|format| format == Format::Npy) && head.starts_with(NPY) {
        return Ok(Some(Format::Npy));
    } else if given.is_none_or(|format| format == Format::Image) && image::begins(head) {
        return Ok(Some(Format::Image));
    } else if !netpbm::begins(head) {
        input.decode_text();
    }
    let head = input.window(HEAD);
    let text = &*decode(head);
    if head.len() < HEAD && text.chars().all(|letter| is_blank(letter) || letter.is_whitespace()) {
        return Err(Error::input("the input is empty").with_help(EXAMPLE));
    }
    let format = given.or_else(|| match head {
        _ if netpbm::begins(head) => Some(Format::Image),
        _ if movingai::begins(&head[..head.len().min(256)]) => Some(Format::MovingAi),
        _ if level::begins(text) => Some(Format::Level),
        _ if is_ros_map(text) => Some(Format::Ros),
        _ if is_tiled_map(text) => Some(Format::Tiled),
        _ => None,
    });
    match (format, foreign(text)) {
        (Some(Format::Image | Format::Npy), _) => Ok(format),
        (None, Some((what, help))) => {
            Err(Error::input(format_args!("the input is {what}, which cannot be read"))
                .with_help(help))
        }
        _ if head[..head.len().min(512)].contains(&0) => Err(not_text()),
        (None, _) if queries::is_scenario(text) => {
            Err(Error::input("the input is a .scen file, which holds queries and no grid")
                .with_help(message!["give its .map file, and this one with ", option("queries")]))
        }
        _ => Ok(format),
    }
}

/// What a file of a kind that is not read is, and what to do with it.
fn foreign(text: &str) -> Option<(&'static str, &'static str)> {
    const EXPORT: &str = "export it as a PNG with dark walls on white";
    let (is_zip, start) = (text.starts_with("PK\x03\x04"), text.trim_start());
    let is_dxf =
        start.starts_with(['0', '9']) && text.lines().take(8).any(|it| it.trim() == "SECTION");
    Some(match start {
        _ if is_zip && text.contains(".npy") => {
            ("a .npz archive of arrays", "unzip it and give one .npy file, or use numpy.save")
        }
        _ if is_zip => ("a workbook or a zip archive", "save a sheet as CSV, or unpack an archive"),
        _ if start.starts_with("\x1f\u{fffd}") => ("a gzip archive", "unpack it"),
        _ if is_dxf || start.starts_with("AutoCAD Binary DXF") => ("a DXF drawing", EXPORT),
        _ if start.starts_with('<') && text.contains("<svg") && !text.contains("[[") => {
            ("an SVG drawing", EXPORT)
        }
        _ if start.starts_with("%PDF-") => ("a PDF document", EXPORT),
        _ => return None,
    })
}

/// Whether a Tiled map begins here. In JSON any of its parts may come first, and be long.
fn is_tiled_map(text: &str) -> bool {
    const SIGNS: [&str; 5] =
        ["\"firstgid\"", "\"tiledversion\"", "\"orthogonal\"", "\"tilelayer\"", "\"objectgroup\""];
    let has = |key| text.contains(key);
    if text.trim_start().starts_with('<') {
        return has("<map") && has("orientation");
    } else if !has("\"") {
        return false;
    }
    let has_flat_data = || {
        let text = text.replace(char::is_whitespace, "");
        text.split("\"data\":")
            .nth(1)
            .is_some_and(|it| !it.starts_with("[[") && !it.starts_with("[\""))
    };
    SIGNS.into_iter().any(has) || has("\"layers\"") && (has("\"infinite\"") || has_flat_data())
}

/// Whether these are the keys of a ROS map. JSON may have an `"image"` beside its grid, so only
/// the thresholds count when they are in quotes.
fn is_ros_map(text: &str) -> bool {
    let keys: Vec<&str> = text
        .split(['\n', '\r', '{', ','])
        .filter_map(|entry| Some(entry.split_once(':')?.0.trim()))
        .collect();
    let has = |key: &str| keys.iter().any(|found| found.eq_ignore_ascii_case(key));
    keys.iter()
        .any(|key| matches!(key.trim_matches(['"', '\'']), "occupied_thresh" | "free_thresh"))
        || has("image") && (has("resolution") || has("origin") || has("negate"))
}

/// The error for a format that needs a feature which this build lacks.
pub(crate) fn unsupported(what: &str, feature: &str) -> Error {
    let help =
        message!["give the grid as text or PBM; or build with ", option("feature").text(feature)];
    Error::input(format_args!("the input is {what}, which this build cannot read")).with_help(help)
}

pub(crate) fn no_grid() -> Error {
    Error::input("the input holds no grid").with_help(EXAMPLE)
}
