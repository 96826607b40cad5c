//! Telling the format from the content: magic bytes and headers first, then brackets, then rows.

use super::encoding::{decode, is_blank};
use super::input::Input;
use super::literal::{Findings, Literals};
use super::rows::Rows;
use super::{Format, Parser, Scan, movingai, netpbm, queries};
use crate::support::remedy::{message, option};
use crate::{Error, Result};

pub(super) const PNG: &[u8] = b"\x89PNG";
pub(super) const NPY: &[u8] = b"\x93NUMPY";

/// How far to look for a literal: first as far as is cheap, at last as far as is bearable.
const LOOKS: [usize; 4] = [16 << 10, 128 << 10, 1 << 20, 8 << 20];

const AS_CSV: &str = "save the sheet as CSV";
const AS_PNG: &str = "convert it to PNG";
const UNPACK: &str = "unpack it, or pipe it in through the program that does";

/// Files that people take for grids, by their first bytes: what they are, and what to do.
const FOREIGN: [(&[u8], &str, &str); 18] = [
    (
        b"PK\x03\x04",
        "a zip archive, such as .xlsx, .ods or .npz",
        "save a sheet as CSV, or an array with numpy.save",
    ),
    (b"\xd0\xcf\x11\xe0", "an Office file, such as .xls", AS_CSV),
    (b"\xff\xd8\xff", "a JPEG image", AS_PNG),
    (b"GIF87a", "a GIF image", AS_PNG),
    (b"GIF89a", "a GIF image", AS_PNG),
    (b"II*\0", "a TIFF image", AS_PNG),
    (b"MM\0*", "a TIFF image", AS_PNG),
    (b"P7\nWIDTH", "a PAM image", AS_PNG),
    (b"\x1f\x8b", "compressed with gzip", UNPACK),
    (b"\xfd7zXZ\0", "compressed with xz", UNPACK),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd", UNPACK),
    (b"BZh91AY", "compressed with bzip2", UNPACK),
    (b"%PDF-", "a PDF document", "copy the grid out as text, or export the page as PNG"),
    (b"{\\rtf", "rich text (RTF)", "save it as plain text"),
    (b"\xff\xfe\0\0", "text in UTF-32", "save it as UTF-8"),
    (b"\0\0\xfe\xff", "text in UTF-32", "save it as UTF-8"),
    (b"\x80\x04\x95", "a Python pickle", "save the array with numpy.save"),
    (b"\x80\x05\x95", "a Python pickle", "save the array with numpy.save"),
];

/// The parser for this input, which is in `format` if that is given.
pub(super) fn parser(scan: &mut Scan, format: Option<Format>) -> Result<Parser> {
    let head = scan.input.window(64);
    if format.is_none_or(|format| format == Format::Npy) && head.starts_with(NPY) {
        return Ok(Parser::Npy);
    } else if format.is_none_or(|format| format == Format::Image) && head.starts_with(PNG) {
        return Ok(Parser::Image);
    }
    decode_text(&mut scan.input)?;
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
        _ => None,
    });
    match format {
        Some(Format::Image) => Ok(Parser::Image),
        Some(Format::Npy) => Ok(Parser::Npy),
        _ if head[..head.len().min(512)].contains(&0) => Err(binary(head)),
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

/// Makes the input UTF-8, unless it is some well-known kind of file that is not text.
pub(super) fn decode_text(input: &mut Input) -> Result<()> {
    let head = input.window(16);
    if let Some((_, what, help)) = FOREIGN.iter().find(|(magic, ..)| head.starts_with(magic)) {
        return Err(
            Error::input(format_args!("the input is {what}, which cannot be read")).with_help(help)
        );
    }
    if !netpbm::begins(head) {
        input.decode_text();
    }
    Ok(())
}

fn binary(head: &[u8]) -> Error {
    let (what, help) = match head {
        [b'B', b'M', ..] => ("a BMP image, which cannot be read", AS_PNG),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            ("a WebP image, which cannot be read", AS_PNG)
        }
        _ => (
            "binary data of an unknown kind",
            "give text, a PBM, PGM or PNG image, or a .npy array",
        ),
    };
    Error::input(format_args!("the input is {what}")).with_help(help)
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
