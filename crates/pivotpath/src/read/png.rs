//! PNG of any depth and colour type.

use png::{BitDepth, Decoder, DecodingError, Transformations};

use super::Scan;
use super::row::{Output, Row};
use super::shade::Shader;
use crate::model::grid::check_size;
use crate::support::bits::bit;
use crate::support::control::reserve;
use crate::{Control, Error, Result};

/// The passes of an interlaced image: the first row and column of each, and the steps between them.
const ADAM7: [[usize; 4]; 7] = [
    [0, 0, 8, 8],
    [0, 4, 8, 8],
    [4, 0, 8, 4],
    [0, 2, 4, 4],
    [2, 0, 4, 2],
    [0, 1, 2, 2],
    [1, 0, 2, 1],
];

pub(super) fn read(
    scan: &mut Scan,
    shader: &mut Shader,
    control: &Control,
    out: &mut Output,
) -> Result<()> {
    let Scan { input, row, .. } = scan;
    let mut decoder = Decoder::new(&mut *input);
    decoder.set_transformations(Transformations::EXPAND);
    // These chunks are compressed too, and say nothing of the cells.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(broken)?;
    let (rows, cols, interlaced) =
        (header.height as usize, header.width as usize, header.interlaced);
    check_size(rows, cols)?;
    let mut image = decoder.read_info().map_err(broken)?;
    let (colour, depth) = image.output_color_type();
    let (max, sample_len) = if depth == BitDepth::Sixteen { (65535, 2) } else { (255, 1) };
    // Rows are decoded one at a time, but a small file must not buy work without bound.
    let bytes = rows as u64 * cols as u64 * colour.samples() as u64 * sample_len;
    control.afford(&format!("the decoded image of {rows}x{cols}"), bytes)?;

    let mut next_row = |row: &mut Row| {
        let pixels = image.next_row().map_err(broken)?.ok_or_else(cut_off)?;
        shader.row(pixels.data(), colour.samples(), max, row);
        Ok(())
    };
    if interlaced {
        deinterlace(rows, cols, next_row, row, out)?;
    } else {
        for _ in 0..rows {
            next_row(row)?;
            out.send(row)?;
        }
    }
    image.finish().map_err(broken)?;
    drop(image);
    // Viewers ignore whatever follows the image.
    std::io::copy(input, &mut std::io::sink())?;
    Ok(())
}

/// Keeps each pass as bits while it arrives, and then weaves them together.
fn deinterlace(
    rows: usize,
    cols: usize,
    mut next_row: impl FnMut(&mut Row) -> Result<()>,
    row: &mut Row,
    out: &mut Output,
) -> Result<()> {
    let mut passes = Vec::new();
    for pass @ [top, left, down, across] in ADAM7.into_iter().filter(|pass| pass[1] < cols) {
        let mut words = Vec::new();
        for _ in (top..rows).step_by(down) {
            next_row(row)?;
            row.cut((cols - left).div_ceil(across));
            reserve(&mut words, row.words.len())?;
            words.extend_from_slice(&row.words);
        }
        passes.push((pass, row.words.len(), words));
    }
    for at in 0..rows {
        row.clear();
        row.cut(cols);
        for &([top, left, down, across], stride, ref words) in &passes {
            if at % down == top {
                let cells = &words[at / down * stride..];
                for (index, col) in (left..cols).step_by(across).enumerate() {
                    row.words[col / 64] |= u64::from(bit(cells, index)) << (col % 64);
                }
            }
        }
        out.send(row)?;
    }
    Ok(())
}

fn cut_off() -> Error {
    Error::input("the PNG image ends too soon")
        .with_help("the file is cut off: copy or export it again")
}

fn broken(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(_) => cut_off(),
        DecodingError::LimitsExceeded => Error::limit("a part of the PNG image", "64 MiB"),
        error => Error::input(format_args!("the PNG image is damaged: {error}"))
            .with_help("copy or export it again"),
    }
}
