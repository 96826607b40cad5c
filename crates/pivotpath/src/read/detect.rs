//! Telling the format from the content: magic bytes and headers first, then brackets, then rows.

use super::encoding::{decode, is_blank};
use super::image::{self, netpbm};
use super::input::Input;
use super::literal::{Findings, Literals};
use super::rows::Rows;
use super::{Format, Parser, Scan, movingai, queries};
use crate::support::remedy::{message, option};
use crate::{Error, Result};

pub(super) const NPY: &[u8] = b"\x93NUMPY";

/// How far to look for a literal: first as far as is cheap, at last as far as is bearable.
const LOOKS: [usize; 4] = [16 << 10, 128 << 10, 1 << 20, 8 << 20];

/// The parser for this input, which is in `format` if that is given.
pub(super) fn parser(scan: &mut Scan, format: Option<Format>) -> Result<Parser> {
    let head = scan.input.window(64);
    if format.is_none_or(|format| format == Format::Npy) && head.starts_with(NPY) {
        return Ok(Parser::Npy);
    } else if format.is_none_or(|format| format == Format::Image) && image::begins(head) {
        return Ok(Parser::Image);
    }
    if !netpbm::begins(head) {
        scan.input.decode_text();
    }
    let head = scan.input.window(LOOKS[0]);
    if head.len() < LOOKS[0]
        && decode(head).chars().all(|letter| is_blank(letter) || letter.is_whitespace())
    {
        return Err(Error::input("the input is empty").with_help(EXAMPLE));
    }
    let format = format.or_else(|| match head {
        _ if netpbm::begins(head) => Some(Format::Image),
        _ if movingai::begins(&head[..head.len().min(256)]) => Some(Format::MovingAi),
        _ if is_ros_map(head) => Some(Format::Ros),
        _ if is_tiled_map(head) => Some(Format::Tiled),
        _ => None,
    });
    match format {
        Some(Format::Image) => Ok(Parser::Image),
        Some(Format::Npy) => Ok(Parser::Npy),
        _ if head[..head.len().min(512)].contains(&0) => {
            Err(Error::input("the input is binary data, and no image or array that can be read")
                .with_help("save a sheet as CSV, a picture as PNG or an array with numpy.save, and unpack an archive"))
        }
        Some(Format::Tiled) => Ok(Parser::Tiled),
        Some(Format::MovingAi) => Ok(Parser::MovingAi),
        Some(Format::Ros) => Ok(Parser::Ros),
        Some(Format::Rows) => Ok(Parser::Rows(Rows::new(None))),
        Some(Format::Literal) => Ok(text(scan, true)),
        None if queries::is_scenario(&decode(head)) => {
            Err(Error::input("the input is a .scen file, which holds queries and no grid")
                .with_help(message!["give its .map file, and this one with ", option("queries")]))
        }
        None => Ok(text(scan, false)),
    }
}

pub(super) const EXAMPLE: &str =
    "give a grid such as [[0,0,0],[1,0,0]], or rows of 0 (free) and 1 (blocked), one on each line";

/// Whether a Tiled map begins here. In JSON its keys are sorted, so most of them follow the tiles.
fn is_tiled_map(head: &[u8]) -> bool {
    let text = decode(head);
    let is_xml = text.trim_start().starts_with('<');
    if !is_xml && !text.contains("\"layers\"") {
        return false;
    }
    let text = text.replace(char::is_whitespace, "");
    let has = |key| text.contains(key);
    let is_flat = has("\"data\":") && !has("\"data\":[[") && !has("\"data\":[\"");
    is_xml && has("<map") && has("orientation=")
        || has("\"layers\":[")
            && (is_flat || ["\"infinite\":", "\"tilewidth\":"].into_iter().any(has))
}

/// Whether these are the keys of a ROS map. JSON may have an `"image"` beside its grid, so only
/// the thresholds count when they are in quotes.
fn is_ros_map(head: &[u8]) -> bool {
    let text = decode(head);
    let keys: Vec<&str> = text
        .split(['\n', '\r', '{', ','])
        .filter_map(|entry| Some(entry.split_once(':')?.0.trim()))
        .collect();
    let has = |key: &str| keys.iter().any(|found| found.eq_ignore_ascii_case(key));
    keys.iter()
        .any(|key| matches!(key.trim_matches(['"', '\'']), "occupied_thresh" | "free_thresh"))
        || has("image") && (has("resolution") || has("origin") || has("negate"))
}

/// Chooses among literals, literals in comments, and rows.
fn text(scan: &mut Scan, must_be_literal: bool) -> Parser {
    let literals =
        |scan: &Scan, in_comments| Parser::Literals(Box::new(Literals::new(scan, in_comments)));
    let mut doubt = None;
    for look in LOOKS {
        let found = survey(scan, look, false);
        let whole = scan.input.window(look).len() < look;
        if found.literal {
            return literals(scan, false);
        }
        doubt = found.doubt;
        // One line of digits under a literal is more likely its answer than a grid.
        if found.rows > 1 && !must_be_literal {
            break;
        } else if found.commented && whole && survey(scan, look, true).literal {
            return literals(scan, true);
        } else if whole {
            break;
        } else if found.commented && LOOKS.ends_with(&[look]) && survey(scan, look, true).literal {
            // Whether another stands outside the comment is known only at the end, too late to
            // come back.
            return Parser::Literals(Box::new(Literals::past_long_comment(scan)));
        }
    }
    if must_be_literal { literals(scan, false) } else { Parser::Rows(Rows::new(doubt)) }
}

fn survey(scan: &mut Scan, look: usize, in_comments: bool) -> Findings {
    let mut sample = Scan::new(Input::new(scan.input.window(look)), scan.alphabet.clone());
    sample.vectors = scan.vectors;
    Literals::new(&sample, in_comments).survey(&mut sample)
}
