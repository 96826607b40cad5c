//! PNG of any depth and colour type, a row at a time.

use png::{BitDepth, Decoder, DecodingError, Transformations};

use super::shade::Shader;
use super::{cut_off, damaged};
use crate::scan::{Output, Scan};
use pivotpath_core::model::grid::check_size;
use pivotpath_core::{Error, Result};

pub(super) fn read(scan: &mut Scan, shader: &mut Shader, out: &mut Output) -> Result<()> {
    let Scan { input, row, options, .. } = scan;
    let mut decoder = Decoder::new(&mut *input);
    decoder.set_transformations(Transformations::EXPAND);
    // These chunks are compressed too, and say nothing of the cells.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(broken)?;
    let (rows, cols) = (header.height as usize, header.width as usize);
    check_size(rows, cols)?;
    let mut image = decoder.read_info().map_err(broken)?;
    let (colour, depth) = image.output_color_type();
    let (max, sample_len) = if depth == BitDepth::Sixteen { (65535, 2) } else { (255, 1) };
    let (samples, row_len) = ((colour.samples(), max), cols * colour.samples() * sample_len);
    // Only an interlaced image is held whole, but no small file may buy work without bound.
    let mut memory = options.control.reserve("the decoded image", rows as u64 * row_len as u64)?;
    memory.resize(0)?;
    if image.info().interlaced {
        let mut pixels = memory.filled(0, rows * row_len)?;
        image.next_frame(&mut pixels).map_err(broken)?;
        pixels.chunks(row_len).try_for_each(|pixels| shader.send(pixels, samples, row, out))?;
    }
    while out.rows() < rows {
        let pixels = image.next_row().map_err(broken)?.ok_or_else(|| cut_off("PNG"))?;
        shader.send(pixels.data(), samples, row, out)?;
    }
    image.finish().map_err(broken)?;
    drop(image);
    // Viewers ignore whatever follows the image.
    std::io::copy(input, &mut std::io::sink())?;
    Ok(())
}

fn broken(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(_) => cut_off("PNG"),
        DecodingError::LimitsExceeded => Error::limit("a part of the PNG image", "64 MiB"),
        error => damaged("PNG", error),
    }
}
