//! BMP and JPEG, which are decoded whole.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::shade::Shader;
use super::{cut_off, damaged};
use crate::documents::{try_out, whole};
use crate::scan::{Output, Scan};
use pivotpath_core::model::grid::check_size;
use pivotpath_core::{Error, Result, limits};

/// The kind of image that begins here, if any. Text may begin with `BM` too, but has no zero byte.
pub(super) fn format(head: &[u8]) -> Option<ImageFormat> {
    let is_binary = |format: &ImageFormat| *format == ImageFormat::Jpeg || head.contains(&0);
    // The signatures of these two say too little.
    let is_meant = |format: &ImageFormat| !matches!(format, ImageFormat::Pnm | ImageFormat::Ico);
    image::guess_format(head).ok().filter(is_binary).filter(is_meant)
}

pub(super) fn read(
    format: ImageFormat,
    scan: &mut Scan,
    shader: &mut Shader,
    out: &mut Output,
) -> Result<()> {
    let kind = &format!("{format:?}").to_uppercase();
    if !format.reading_enabled() {
        let error = Error::input(format_args!("the input is a {kind} image, which cannot be read"));
        return Err(error.with_help("convert it to PNG"));
    }
    let broken = |error| match error {
        ImageError::IoError(_) => cut_off(kind),
        ImageError::Unsupported(error) => {
            let error = Error::input(format_args!("the {kind} image cannot be read: {error}"));
            error.with_help("convert it to PNG")
        }
        error => damaged(kind, std::error::Error::source(&error).unwrap_or(&error)),
    };
    let Scan { input, row, options, .. } = scan;
    let (file, _held) = whole(input, limits::IMAGE_FILE, "the image file", &options.control)?;
    if format == ImageFormat::Jpeg && !jpeg_is_complete(&file) {
        return Err(cut_off(kind));
    }
    let mut reader = ImageReader::with_format(Cursor::new(&file), format);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(broken)?;
    let (cols, rows) = decoder.dimensions();
    check_size(rows as usize, cols as usize)?;
    let what = format!("the decoded image of {rows}x{cols}");
    if u64::from(rows) * u64::from(cols) > limits::IMAGE_PIXELS {
        let error = Error::limit(what, format_args!("{} pixels", limits::IMAGE_PIXELS));
        return Err(error.with_help("scale it down, or convert it to PNG"));
    }
    // The JPEG decoder copies the file, and may keep two bytes a sample besides the pixels.
    let copies = if format == ImageFormat::Jpeg { 3 } else { 1 };
    let bytes = copies * decoder.total_bytes() + u64::from(copies > 1) * file.len() as u64;
    let mut memory = options.control.reservation("the decoded image");
    try_out(&mut memory, bytes)?;
    let orientation = decoder.orientation().map_err(broken)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(broken)?;
    if shader.upright {
        image.apply_orientation(orientation);
    }
    // Both formats give a byte a sample.
    let channels = usize::from(image.color().channel_count());
    let mut rows = image.as_bytes().chunks(image.width() as usize * channels);
    rows.try_for_each(|pixels| shader.send(pixels, (channels, 255), row, out))
}

/// Whether the end marker follows the pixels. The decoder makes up what is missing, in grey.
fn jpeg_is_complete(file: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    // The segments before the pixels are passed by their lengths, as one may hold a thumbnail.
    let mut rest = file.get(2..).unwrap_or_default();
    while let &[0xff, marker @ ..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|marker| marker == [0xff, 0xd9])
}
