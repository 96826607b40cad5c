//! The `.map` files of the Moving AI benchmarks.

use crate::scan::{Alphabet, Input, Output, Scan, counted, decode, is_blank};
use crate::text::{Census, whole_number};
use pivotpath_core::model::grid::check_size;
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Error, Place, Result};

const LETTERS: &str = "a Moving AI map has . G S (free) and @ O T W (blocked)";
const HEADER: &str =
    "a Moving AI map begins with the lines `type octile`, `height H`, `width W` and `map`";

/// Whether a map begins here, and not a title.
pub(super) fn begins(head: &[u8]) -> bool {
    let text = decode(head).to_ascii_lowercase();
    let words: Vec<&str> = text.split_whitespace().take(3).collect();
    matches!(words[..], ["type", "octile", ..] | ["type", _, "height" | "width"])
}

/// Reads one map, and sees that nothing but another follows it.
pub(super) fn read(scan: &mut Scan, out: &mut Output) -> Result<()> {
    let Scan { input, options, row, notes, .. } = scan;
    let (rows, cols) = header(input)?;
    let (alphabet, mut water) = (Alphabet::of_letters(".GS", "@OTW", options), 0);
    while out.rows() < rows {
        let Some((number, text)) = next_line(input) else {
            let read = counted(out.rows(), "row");
            let error =
                Error::input(format!("the map ends after {read}, but its height is {rows}"));
            let help = "the file is cut off, or its header is wrong";
            return Err(error.with_help(help).at(input.place(0)));
        };
        let cells = text.trim_matches(is_blank);
        let place = |part| Place::of_part(number, &text, part);
        if let Some(fault) = Census::of_run(cells, cells, &alphabet, row).fault {
            let help = message![LETTERS, "; add to them with ", option("legend")];
            let letter = &cells[fault];
            return Err(alphabet.unknown(letter).with_help(help).at(place(letter)));
        } else if row.cols() != cols {
            let found = counted(row.cols(), "cell");
            let cause = format!("row {} has {found}, but the map's width is {cols}", out.rows());
            return Err(Error::input(cause).at(place(&cells[cells.len()..])));
        }
        water += cells.matches('W').count();
        out.send(row)?;
    }
    while input.peek_char().is_some_and(|(letter, _)| is_blank(letter) || letter.is_whitespace()) {
        input.bump();
    }
    if input.peek().is_some() && !begins(input.window(64)) {
        let cause = format!("the map's height is {rows}, but more rows follow");
        return Err(Error::input(cause).at(input.place(1)));
    } else if water > 0 && alphabet.letter('W') == alphabet.letter('@') && !options.invert {
        notes.add(format_args!(
            "the map has {} of water (W), taken as blocked because it cannot be entered from land",
            counted(water, "cell")
        ));
    }
    Ok(())
}

/// The height and the width.
fn header(input: &mut Input) -> Result<(usize, usize)> {
    let refusal = |cause, place| Error::input(cause).with_help(HEADER).at(place);
    let (mut rows, mut cols) = (None, None);
    while let Some((number, text)) = next_line(input) {
        let (place, lower) = (Place::of_part(number, &text, &text), text.to_ascii_lowercase());
        let words: Vec<&str> = lower.split_whitespace().take(3).collect();
        let side = words.get(1).and_then(|it| whole_number(it));
        match (&words[..], rows, cols) {
            (["type", _], None, None) => {}
            (["height", _], None, _) if side.is_some() => rows = side,
            (["width", _], _, None) if side.is_some() => cols = side,
            (["map"], Some(rows), Some(cols)) => return Ok((rows, cols)),
            _ => return Err(refusal("this line does not belong here", place)),
        }
        check_size(rows.unwrap_or(1), cols.unwrap_or(1)).map_err(|error| error.at(place))?;
    }
    Err(refusal("the input ends in the map's header", input.place(0)))
}

fn next_line(input: &mut Input) -> Option<(u64, String)> {
    std::iter::from_fn(|| input.take_line()).find(|(_, text)| !text.chars().all(is_blank))
}
