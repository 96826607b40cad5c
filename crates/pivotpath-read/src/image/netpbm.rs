//! PBM, PGM and PPM, plain and raw: `P1` to `P6`.

use fearless_simd::{Level, dispatch};

use super::shade::{Pixel, Shader};
use crate::encoding::decode;
use crate::input::{Input, is_line_end};
use crate::notes::{counted, shorten};
use crate::row::{Output, Row};
use crate::scan::Scan;
use pivotpath_core::model::grid::check_size;
use pivotpath_core::{Error, Result};

struct Header {
    /// The digit after the `P`.
    kind: u8,
    rows: usize,
    cols: usize,
    max: u32,
}

/// Whether an image begins here, and not a column named `P1`.
pub(crate) fn begins(head: &[u8]) -> bool {
    let [b'P', b'1'..=b'6', rest @ ..] = head.trim_ascii_start() else { return false };
    let next = rest.trim_ascii_start();
    match next.first() {
        Some(b'#') | None => true,
        Some(first) => next.len() < rest.len() && (first.is_ascii_digit() || *first == b'-'),
    }
}

/// Reads one image, and sees that nothing but another follows it.
pub(super) fn read(scan: &mut Scan, shader: &mut Shader, out: &mut Output) -> Result<()> {
    let Scan { input, row, .. } = scan;
    let header = Header::read(input)?;
    // A header that was given CRLF line endings shifts the raw pixels by a byte.
    let shifted =
        !header.is_plain() && input.behind().ends_with(b"\r") && input.peek() == Some(b'\n');
    let mut samples = Vec::new();
    let [white, black] =
        [1, 0].map(|grey| (shader.rule)(Pixel { colour: [grey; 3], alpha: 1, max: 1 }).blocked);
    while out.rows() < header.rows {
        let complete = match header.kind {
            1 => plain_bits(input, header.cols, row)?,
            4 => raw_bits(input, header.cols, row),
            2 | 3 => header.plain_samples(input, &mut samples)?,
            _ => header.raw_samples(input, &mut samples)?,
        };
        if !complete {
            let (done, rows) = (counted(out.rows(), "row"), header.rows);
            let error = Error::input(format_args!("the image ends after {done} of {rows}"))
                .with_help("the file is cut off, or its header is wrong");
            return Err(if header.is_plain() { error.at(input.place(0)) } else { error });
        }
        if matches!(header.kind, 1 | 4) {
            row.recode(white, black);
            out.send(row)?;
        } else {
            shader.send(&samples, (header.channels(), header.max), row, out)?;
        }
    }
    if shifted && input.peek().is_some() && !begins(input.window(64)) {
        return Err(Error::input(
            "the image's header ends in two bytes, CR and LF, but must end in one",
        )
        .with_help("it was saved or copied as text: write it again as binary"));
    }
    space(input, header.is_plain());
    if input.peek().is_some() && !begins(input.window(64)) {
        let Header { rows, cols, .. } = header;
        let error =
            Error::input(format_args!("data is left after the image's {rows} rows of {cols}"))
                .with_help("the header gives the width first, then the height");
        return Err(if header.is_plain() { error.at(input.place(1)) } else { error });
    }
    Ok(())
}

impl Header {
    fn read(input: &mut Input) -> Result<Self> {
        space(input, false);
        let &[b'P', kind @ b'1'..=b'6'] = input.window(2) else {
            return Err(Error::input("this is not a PBM, PGM, PPM, PNG, BMP or JPEG image"));
        };
        input.advance(2);
        let kind = kind - b'0';
        let mut field = |what: &str, check: fn(usize) -> Result<()>| {
            space(input, true);
            let (value, len) = number(input, what)?;
            check(value).map_err(|error| error.at(input.place(len)))?;
            input.advance(len);
            Ok::<_, Error>(value)
        };
        let cols = field("the image's width", |side| check_size(side, 1))?;
        let rows = field("the image's height", |side| check_size(side, 1))?;
        let max = match kind {
            1 | 4 => 1,
            _ => field("the value of white", |max| match max {
                1..=65535 => Ok(()),
                _ => Err(Error::input("the value of white must be 1 to 65535")),
            })?,
        };
        let header = Self { kind, rows, cols, max: max as u32 };
        if !header.is_plain() {
            comment(input);
            let len = input.window(1).len();
            input.advance(len);
        }
        Ok(header)
    }

    fn is_plain(&self) -> bool {
        self.kind <= 3
    }

    fn channels(&self) -> usize {
        if self.kind.is_multiple_of(3) { 3 } else { 1 }
    }

    fn sample_len(&self) -> usize {
        if self.max > 255 { 2 } else { 1 }
    }

    fn too_bright(&self, value: usize) -> Error {
        Error::input(format_args!(
            "a pixel is {value}, but the header says that white is {}",
            self.max
        ))
    }

    fn plain_samples(&self, input: &mut Input, samples: &mut Vec<u8>) -> Result<bool> {
        samples.clear();
        for _ in 0..self.cols * self.channels() {
            space(input, true);
            if input.peek().is_none() {
                return Ok(false);
            }
            let (value, len) = number(input, "a pixel")?;
            if value > self.max as usize {
                return Err(self.too_bright(value).at(input.place(len)));
            }
            input.advance(len);
            samples.extend_from_slice(&(value as u16).to_be_bytes()[2 - self.sample_len()..]);
        }
        Ok(true)
    }

    fn raw_samples(&self, input: &mut Input, samples: &mut Vec<u8>) -> Result<bool> {
        let len = self.cols * self.channels() * self.sample_len();
        let Some(bytes) = input.ahead(len).get(..len) else { return Ok(false) };
        if !matches!(self.max, 255 | 65535) {
            let value =
                |bytes: &[u8]| bytes.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
            let brightest = bytes.chunks_exact(self.sample_len()).map(value).max().unwrap_or(0);
            if brightest > self.max as usize {
                return Err(self.too_bright(brightest));
            }
        }
        bytes.clone_into(samples);
        input.advance(len);
        Ok(true)
    }
}

fn plain_bits(input: &mut Input, cols: usize, row: &mut Row) -> Result<bool> {
    row.clear();
    row.cut(cols);
    let mut col = 0;
    while col < cols {
        let (bytes, mut used) = (input.ahead(1), 0);
        while col < cols
            && let Some(&byte @ (b'0' | b'1' | b' ')) = bytes.get(used)
        {
            row.words[col / 64] |= u64::from(byte & 1) << (col % 64);
            col += usize::from(byte != b' ');
            used += 1;
        }
        input.advance(used);
        if used == 0 && !space(input, true) {
            let Some((found, len)) = input.peek_char() else { return Ok(false) };
            return Err(Error::input(format_args!("`{found}` is not a pixel of a PBM image"))
                .with_help("write 0 for white, which is free, or 1 for black")
                .at(input.place(len)));
        }
    }
    Ok(true)
}

fn raw_bits(input: &mut Input, cols: usize, row: &mut Row) -> bool {
    let len = cols.div_ceil(8);
    let Some(bytes) = input.ahead(len).get(..len) else { return false };
    // The first pixel is the highest bit of the first byte.
    let word = |bytes: [u8; 8]| u64::from_be_bytes(bytes).reverse_bits();
    let (whole, rest) = bytes.as_chunks();
    let mut last = [0; 8];
    last[..rest.len()].copy_from_slice(rest);
    row.words.resize(whole.len(), 0);
    dispatch!(Level::new(), _simd => for (packed, &bytes) in row.words.iter_mut().zip(whole) {
        *packed = word(bytes);
    });
    row.words.push(word(last));
    row.cut(cols);
    input.advance(len);
    true
}

/// Passes white space and perhaps comments, and says whether there was any.
fn space(input: &mut Input, comments: bool) -> bool {
    let start = input.offset();
    loop {
        match input.peek() {
            Some(b'#') if comments => comment(input),
            Some(byte) if is_space(byte) => input.bump(),
            Some(0xc2) if comments && input.window(2) == "\u{a0}".as_bytes() => input.bump(),
            _ => return input.offset() > start,
        }
    }
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

fn comment(input: &mut Input) {
    if input.eat(b"#") {
        while input.peek().is_some_and(|byte| !is_line_end(byte)) {
            input.bump();
        }
    }
}

/// The number that comes next, and its length. One too large for the type is as good as the largest.
fn number(input: &mut Input, what: &str) -> Result<(usize, usize)> {
    let bytes = input.window(64);
    let len =
        bytes.iter().take_while(|&&byte| !is_space(byte) && !matches!(byte, b'#' | 0xc2)).count();
    if len == 0 || len == 64 || !bytes[..len].iter().all(u8::is_ascii_digit) {
        let found = match decode(&bytes[..len]) {
            _ if bytes.is_empty() => "the input ends".into(),
            text => format!("found `{}`", shorten(&text)),
        };
        return Err(Error::input(format_args!("expected {what}, but {found}")).at(input.place(len)));
    }
    let add = |sum: usize, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    Ok((bytes[..len].iter().fold(0, add), len))
}
