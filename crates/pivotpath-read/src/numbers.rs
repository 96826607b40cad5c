//! The numbers of an array, which mean what they would in a text.

use crate::scan::{Alphabet, Meaning, Output, Row, Scan};
use pivotpath_core::model::grid::check_size;
use pivotpath_core::model::pack::pack;
use pivotpath_core::{Error, Result};

/// Reads numbers that are all stored alike.
pub(crate) struct Numbers {
    /// As numpy names it: `b`oolean, `i`nteger, `u`nsigned or `f`loat.
    kind: u8,
    size: usize,
    big_endian: bool,
    /// Arrays repeat a few values, and a legend may be long. These are the last ones, by a hash.
    seen: [(u64, Option<Meaning>); 256],
}

/// Reads the 64-bit floats that a program holds, in rows of `cols`.
pub(crate) fn read(scan: &mut Scan, cols: usize, out: &mut Output) -> Result<()> {
    check_size(usize::from(scan.input.peek().is_some()), cols)?;
    let mut numbers = Numbers::new(b'f', 8, cfg!(target_endian = "big"));
    while scan.input.peek().is_some() {
        numbers.line(scan, cols, |col| (out.rows(), col))?;
        out.check(&scan.row)?;
        out.send(&scan.row)?;
    }
    Ok(())
}

impl Numbers {
    pub(crate) fn new(kind: u8, size: usize, big_endian: bool) -> Self {
        Self { kind, size, big_endian, seen: [(0, None); 256] }
    }

    /// Reads `len` numbers into the row. `cell` gives the row and column of each, for an error.
    pub(crate) fn line(
        &mut self,
        scan: &mut Scan,
        len: usize,
        cell: impl Fn(usize) -> (usize, usize),
    ) -> Result<()> {
        let Scan { input, alphabet, row, .. } = scan;
        let place = |at| format!("row {}, column {}", cell(at).0, cell(at).1);
        let bytes = input.window(len * self.size);
        if bytes.len() < len * self.size {
            let cause = format!("the array ends before {}", place(bytes.len() / self.size));
            return Err(Error::input(cause).with_help("the file is cut off: save it again"));
        }
        match self.size {
            1 => self.cells::<1>(bytes, alphabet, row),
            2 => self.cells::<2>(bytes, alphabet, row),
            4 => self.cells::<4>(bytes, alphabet, row),
            _ => self.cells::<8>(bytes, alphabet, row),
        }
        .map_err(|error| error.prefixed(format_args!("at {}, ", place(row.cols()))))?;
        input.advance(len * self.size);
        Ok(())
    }

    /// Fills `row`, as far as the first number that has no meaning.
    fn cells<const N: usize>(
        &mut self,
        bytes: &[u8],
        known: &Alphabet,
        row: &mut Row,
    ) -> Result<()> {
        let numbers = bytes.as_chunks::<N>().0;
        if self.pack_bits(numbers, known, row) {
            return Ok(());
        }
        row.clear();
        for bits in numbers.iter().map(|number| bits(*number, self.big_endian)) {
            let slot = (bits.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize;
            if self.seen[slot].0 != bits || self.seen[slot].1.is_none() {
                self.seen[slot] = (bits, known.number(self.value(bits)));
            }
            row.push(self.seen[slot].1.ok_or_else(|| known.unknown(self.value(bits)))?, known);
        }
        Ok(())
    }

    /// The fast path, for a line of only 0 and 1 that the legend leaves free and blocked.
    fn pack_bits<const N: usize>(&self, line: &[[u8; N]], known: &Alphabet, row: &mut Row) -> bool {
        let meanings = [0.0, 1.0].map(|number| known.number(number));
        if !meanings.iter().all(|it| matches!(it, Some(Meaning::Free | Meaning::Blocked))) {
            return false;
        }
        let one = match (self.kind, N) {
            (b'f', 2) => 0x3c00,
            (b'f', 4) => 1f32.to_bits().into(),
            (b'f', _) => 1f64.to_bits(),
            _ => 1,
        };
        // As it is stored, so that the loop need not swap bytes.
        let one = if self.big_endian { u64::swap_bytes(one) >> (64 - 8 * N) } else { one };
        row.clear();
        row.cut(line.len());
        let mut valid = N > 1 || pack(line.as_flattened(), &mut row.words).is_ok();
        for (word, numbers) in row.words.iter_mut().zip(line.chunks(64)).take_while(|_| N > 1) {
            for (at, stored) in numbers.iter().map(|number| bits(*number, false)).enumerate() {
                valid &= stored == one || stored == 0;
                *word |= u64::from(stored == one) << at;
            }
        }
        row.recode(meanings[0] == Some(Meaning::Blocked), meanings[1] == Some(Meaning::Blocked));
        valid
    }

    fn value(&self, bits: u64) -> f64 {
        let unused = 64 - 8 * self.size;
        match (self.kind, self.size) {
            (b'f', 2) => half(bits),
            (b'f', 4) => single(f32::from_bits(bits as u32)),
            (b'f', _) => f64::from_bits(bits),
            (b'i', _) => ((bits << unused).cast_signed() >> unused) as f64,
            (b'b', _) => f64::from(bits != 0),
            _ => bits as f64,
        }
    }
}

#[inline]
fn bits<const N: usize>(number: [u8; N], big_endian: bool) -> u64 {
    let mut all = [0; 8];
    all[..N].copy_from_slice(&number);
    if big_endian { u64::from_be_bytes(all) >> (64 - 8 * N) } else { u64::from_le_bytes(all) }
}

/// The value of a 32-bit float: a decimal of three places if that is what was stored, as 0.1 is.
fn single(stored: f32) -> f64 {
    let decimal = (f64::from(stored) * 1000.0).round() / 1000.0;
    if (decimal as f32).to_bits() == stored.to_bits() { decimal } else { stored.into() }
}

/// The value of a 16-bit float.
fn half(bits: u64) -> f64 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64);
    let magnitude = match exponent {
        0 => libm::ldexp(fraction, -24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => libm::ldexp(1024.0 + fraction, exponent - 25),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}
