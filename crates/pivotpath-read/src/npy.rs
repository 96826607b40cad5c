//! Arrays saved by numpy.

use crate::detect::NPY;
use crate::numbers::Numbers;
use crate::scan::{Input, Output, Scan, counted, decode, shorten};
use pivotpath_core::model::grid::check_size;
use pivotpath_core::support::bits::transpose;
use pivotpath_core::{Error, Result};

const SAVE: &str = "save a two-dimensional array of booleans, integers or floats with numpy.save";

#[derive(serde::Deserialize)]
struct Header {
    descr: String,
    fortran_order: bool,
    shape: Vec<u64>,
}

/// Reads one array, and sees that nothing but another follows it.
pub(crate) fn read(scan: &mut Scan, out: &mut Output) -> Result<()> {
    let Header { descr, fortran_order, shape } = header(&mut scan.input)?;
    let &[rows, cols] = &shape[..] else {
        let count = counted(shape.len(), "dimension");
        return Err(refusal(&format!("the array has {count}, but a grid has 2")));
    };
    let [rows, cols] = [rows, cols].map(|side| side.try_into().unwrap_or(usize::MAX));
    check_size(rows, cols)?;
    let mut numbers = match *descr.as_bytes() {
        [order, kind @ (b'b' | b'i' | b'u'), size @ b'1']
        | [order, kind @ (b'i' | b'u' | b'f'), size @ (b'2' | b'4' | b'8')] => {
            Numbers::new(kind, (size - b'0').into(), order == b'>')
        }
        [_, b'O', ..] => {
            let cause = "the array holds Python objects, and a pickle is not safe to read";
            return Err(Error::input(cause).with_help("save numpy.array(grid, dtype=bool) instead"));
        }
        _ => return Err(refusal(&format!("no cell has the array's type, {}", shorten(&descr)))),
    };
    if fortran_order {
        by_columns(scan, &mut numbers, (rows, cols), out)?;
    }
    while out.rows() < rows {
        numbers.line(scan, cols, |col| (out.rows(), col))?;
        out.send(&scan.row)?;
    }
    match scan.input.window(NPY.len()) {
        [] | NPY => Ok(()),
        _ => Err(Error::input(format_args!("data is left after the array of {rows}x{cols}"))),
    }
}

fn header(input: &mut Input) -> Result<Header> {
    /// As numpy limits it.
    const LONGEST: usize = 10_000;
    let damaged = || refusal("the header of the .npy array is damaged or cut off");
    let (start, len) = match input.window(12).strip_prefix(NPY) {
        Some(&[1, _, low, high, ..]) => (10, u16::from_le_bytes([low, high]).into()),
        Some(&[2 | 3, _, a, b, c, d]) => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        Some(&[version @ (0 | 4..), ..]) => {
            return Err(Error::input(format_args!("version {version} of .npy is not known")));
        }
        Some(_) => return Err(damaged()),
        None => return Err(refusal("this is not a .npy array")),
    };
    if len > LONGEST {
        return Err(Error::limit("the length of the .npy header", LONGEST));
    }
    let text = decode(input.ahead(start + len).get(start..start + len).ok_or_else(damaged)?);
    if text.contains('[') {
        return Err(refusal("the array holds records, not numbers"));
    }
    // But for its tuple, Python's dictionary is YAML.
    let header = serde_saphyr::from_str(&text.replace('(', "[").replace(')', "]"));
    input.advance(start + len);
    header.map_err(|_| damaged())
}

fn refusal(cause: &str) -> Error {
    Error::input(cause).with_help(SAVE)
}

/// Holds the columns as bits, and their marks by row, while they arrive. Then sends the rows.
fn by_columns(
    scan: &mut Scan,
    numbers: &mut Numbers,
    (rows, cols): (usize, usize),
    out: &mut Output,
) -> Result<()> {
    let stride = rows.div_ceil(64);
    let mut memory = scan.options.control.reservation("the array");
    let (mut columns, mut marks) = (Vec::new(), memory.filled(Vec::new(), rows)?);
    for col in 0..cols {
        numbers.line(scan, rows, |row| (row, col))?;
        memory.make_room(&mut columns, stride)?;
        columns.extend_from_slice(&scan.row.words);
        for (row, mark) in scan.row.marks.drain(..) {
            memory.make_room(&mut marks[row], 1)?;
            marks[row].push((col, mark));
        }
    }
    let mut band = vec![[0; 64]; cols.div_ceil(64)];
    for (row, marks) in marks.into_iter().enumerate() {
        if row.is_multiple_of(64) {
            let words = columns[row / 64..].iter().step_by(stride);
            band.as_flattened_mut().iter_mut().zip(words).for_each(|(to, from)| *to = *from);
            band.iter_mut().for_each(transpose);
        }
        scan.row.clear();
        scan.row.words.extend(band.iter().map(|square| square[row % 64]));
        scan.row.cut(cols);
        scan.row.marks = marks;
        out.send(&scan.row)?;
    }
    Ok(())
}
