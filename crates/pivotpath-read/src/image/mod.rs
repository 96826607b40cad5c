//! Images: PBM, PGM and PPM, and behind features PNG, BMP and JPEG.

pub(super) mod netpbm;
#[cfg(feature = "images")]
mod png;
pub(super) mod shade;
#[cfg(feature = "images")]
mod whole;

use std::cell::Cell;

use shade::{Pixel, Shade, Shader, luma};

use crate::options::Options;
use crate::scan::{Input, Output, Scan, counted};
use pivotpath_core::model::sink::Collector;
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Control, Error, Result};

const PNG: &[u8] = b"\x89PNG";

/// Whether an image begins here that is never text.
pub(super) fn begins(head: &[u8]) -> bool {
    #[cfg(feature = "images")]
    if whole::format(head).is_some() {
        return true;
    }
    head.starts_with(PNG)
}

/// Reads an image in which what is dark is blocked.
pub(super) fn read(scan: &mut Scan, out: &mut Output) -> Result<()> {
    let options = scan.options.clone();
    let threshold = options.threshold.unwrap_or(if options.for_vehicle { 0.85 } else { 0.5 });
    let (has_colour, has_ink, alphas) =
        (Cell::new(false), Cell::new(false), Cell::new((u32::MAX, 0)));
    let rule = |pixel @ Pixel { colour: [red, green, blue], alpha, .. }| {
        let pixel = pixel.on_white();
        let is_dark = |share: f64| share < threshold;
        // For a vehicle any colour is a wall, and that holds of a drawing on black too.
        let blocked = match (options.for_vehicle, options.invert) {
            (false, invert) => is_dark(luma(pixel)) != invert,
            (true, false) => pixel.into_iter().any(is_dark),
            (true, true) => pixel.into_iter().any(|share| is_dark(1.0 - share)),
        };
        has_colour.update(|seen| seen || alpha > 0 && (red != green || green != blue));
        has_ink.update(|seen| seen || blocked != options.invert);
        alphas.update(|(least, most)| (least.min(alpha), most.max(alpha)));
        let is_plain = pixel.iter().all(|&it| it <= 0.0) || pixel.iter().all(|&it| it >= 1.0);
        Shade { blocked, unknown: false, noted: !is_plain }
    };
    let mut shader = Shader::new(&rule, &options.control);
    shader.upright = true;
    decode(scan, &mut shader, out)?;
    if !has_ink.get() && alphas.get().0 < alphas.get().1 {
        return Err(Error::input(
            "the image is drawn so lightly on a transparent ground that nothing shows on white",
        )
        .with_help("export it with dark walls, on a white or transparent ground"));
    }
    if shader.noted > 0 {
        let kind = if has_colour.get() { "coloured or grey pixel" } else { "grey pixel" };
        let [dark, light] = if options.invert { ["free", "blocked"] } else { ["blocked", "free"] };
        let fate = if options.for_vehicle {
            let near = 1.0 - threshold;
            format!("only those within {near:.2} of the floor in each channel are free")
        } else {
            format!("those darker than {threshold} are {dark}, and the others {light}")
        };
        let pixels = counted(shader.noted, kind);
        let mut note =
            message!["the image has ", pixels, ": ", fate, " (", option("threshold"), ")"];
        let beside = ["yaml", "yml"].map(|extension| Some(scan.path()?.with_extension(extension)));
        if let Some(yaml) = beside.iter().flatten().find(|yaml| yaml.is_file()) {
            note = message![note, "; to read it as a ROS map, give ", yaml.display(), " instead"];
        }
        scan.notes.add(note);
    }
    Ok(())
}

/// The width of an image, and its pixels row by row, as red, green and blue on white. It is for a
/// program that lets its user choose what is a wall.
///
/// ```
/// # mod pivotpath { pub use pivotpath_core::*; pub use pivotpath_read as read; }
/// use pivotpath::{Control, read};
///
/// assert_eq!(read::pixels(b"P2 2 1 5 0 4", &Control::new())?, (2, vec![[0; 3], [204; 3]]));
/// assert_eq!(read::pixels(b"P1 1 2 0 1", &Control::new())?, (1, vec![[255; 3], [0; 3]]));
/// # Ok::<(), pivotpath::Error>(())
/// ```
///
/// # Errors
/// If it is no image, is broken, or passes the memory limit.
pub fn pixels(bytes: &[u8], control: &Control) -> Result<(usize, Vec<[u8; 3]>)> {
    let options = Options::new().with_control(control);
    let mut scan = Scan::new(Input::new(bytes).metered(control, None), &options);
    let rule = |pixel: Pixel| Shade { blocked: pixel.colour[0] == 0, ..Shade::default() };
    let (mut shader, mut collector) = (Shader::new(&rule, control), Collector::new(control));
    shader.colours = Some(Vec::new());
    decode(&mut scan, &mut shader, &mut Output::new(&mut collector, None))?;
    let (map, mut colours) = (collector.finish(), shader.colours.take().unwrap_or_default());
    let (rows, cols) = (map.grid().rows(), map.grid().cols());
    // An image of one bit has only its cells.
    if colours.is_empty() {
        control.reservation("the image").make_room(&mut colours, rows.saturating_mul(cols))?;
        let cells = (0..rows as i32).flat_map(|row| (0..cols as i32).map(move |col| (row, col)));
        colours.extend(cells.map(|cell| [if map.grid().is_blocked(cell) { 0 } else { 255 }; 3]));
    }
    Ok((cols, colours))
}

/// Sends one image of any kind through `shader`.
pub(super) fn decode(scan: &mut Scan, shader: &mut Shader, out: &mut Output) -> Result<()> {
    let head = scan.input.window(64);
    if head.starts_with(PNG) {
        #[cfg(feature = "images")]
        return png::read(scan, shader, out);
        #[cfg(not(feature = "images"))]
        return Err(crate::detect::unsupported("a PNG image", "png"));
    }
    #[cfg(feature = "images")]
    if let Some(format) = whole::format(head) {
        return whole::read(format, scan, shader, out);
    }
    netpbm::read(scan, shader, out)
}

#[cfg(feature = "images")]
fn cut_off(kind: &str) -> Error {
    Error::input(format_args!("the {kind} image ends too soon"))
        .with_help("the file is cut off: copy or export it again")
}

#[cfg(feature = "images")]
fn damaged(kind: &str, cause: impl std::fmt::Display) -> Error {
    Error::input(format_args!("the {kind} image is damaged: {}", cause.to_string().trim()))
        .with_help("copy or export it again")
}
