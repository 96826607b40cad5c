//! The fast path for text: a row whose cells are all spelled alike is matched 64 bytes at a time.
//!
//! ```text
//! bytes     0, 1, 1, 0], [0
//! free      0, 0, 0, 0, 0,
//! blocked   1, 1, 1, 1, 1,
//! ```
//!
//! The row goes on while each byte equals that of either template, and its cells are every third
//! bit of the comparison with the second. Whatever does not match is left to the general reader,
//! which alone decides what is an error.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::alphabet::Alphabet;
use crate::legend::Meaning;
use crate::row::{Output, Row};
use pivotpath_core::Result;

/// The bytes that a match may look at beyond the end of its row.
const SLACK: usize = 64;

/// How the cells of a row are spelled and divided.
pub(super) struct Pattern {
    level: Level,
    free: [u8; 64],
    blocked: [u8; 64],
    /// The bytes from one cell to the next.
    stride: usize,
    /// How many of those divide the cells.
    gap: usize,
    /// The whole cells in a template.
    cells: usize,
    /// Which byte of a cell tells free from blocked.
    symbol: usize,
    /// A bit at every `stride`, or none if no symbol is blocked.
    symbols: u64,
    /// Shifts and masks that bring those bits together, by twos, by fours, and so on.
    gather: [(u32, u64); 5],
}

impl Pattern {
    /// The pattern of the row that `bytes` begin with. Its cells are run together, or else divided by
    /// `separator`, perhaps with spaces around it.
    pub(super) fn guess(bytes: &[u8], separator: Option<u8>, alphabet: &Alphabet) -> Option<Self> {
        let (symbol, cell, stride) = match separator {
            Some(separator) => measure(bytes, separator)?,
            None => (0, 1, 1),
        };
        let unit = bytes.get(..stride).filter(|_| stride <= 32)?;
        let meaning = |byte: u8| {
            if !byte.is_ascii_alphanumeric() && !b".#@".contains(&byte) {
                return None;
            }
            let mut text = [byte; 32];
            let tail = &unit[symbol + 1..cell - symbol];
            text[1..=tail.len()].copy_from_slice(tail);
            alphabet.value(str::from_utf8(&text[..=tail.len()]).ok()?)
        };
        // Symbols are taken from the row and looked up, so that the legend holds here too.
        let (mut free, mut blocked, mut last) = (None, None, None);
        let alike = bytes.chunks_exact(stride).take_while(|next| next[cell..] == unit[cell..]);
        for byte in alike.map(|next| next[symbol]) {
            if last.replace(byte) != Some(byte) {
                match meaning(byte) {
                    Some(Meaning::Free) => free = Some(byte),
                    Some(Meaning::Blocked) => blocked = Some(byte),
                    Some(_) => {}
                    None => break,
                }
            }
            if free.is_some() && blocked.is_some() {
                break;
            }
        }
        let seen = free.or(blocked)?;
        let usual = if seen.is_ascii_digit() { *b"01" } else { *b".#" };
        let usual = |wanted| usual.into_iter().find(|&byte| meaning(byte) == Some(wanted));
        let free = free.or_else(|| usual(Meaning::Free)).unwrap_or(seen);
        let blocked = blocked.or_else(|| usual(Meaning::Blocked));
        Some(Self::new(unit, symbol, stride - cell, free, blocked))
    }

    fn new(unit: &[u8], symbol: usize, gap: usize, free: u8, blocked: Option<u8>) -> Self {
        let (stride, cells) = (unit.len(), 64 / unit.len());
        let template = |byte| {
            let mut template = [0; 64];
            for next in template.chunks_exact_mut(stride) {
                next.copy_from_slice(unit);
                next[symbol] = byte;
            }
            template
        };
        let groups = |len: usize| {
            (0..64).step_by(len * stride).fold(0, |mask, at| mask | (u64::MAX >> (64 - len)) << at)
        };
        let gather = [1, 2, 4, 8, 16].map(|len| {
            if len < cells { (((stride - 1) * len) as u32, groups(2 * len)) } else { (0, !0) }
        });
        Self {
            level: Level::new(),
            free: template(free),
            blocked: template(blocked.unwrap_or(free)),
            stride,
            gap,
            cells,
            symbol,
            symbols: blocked.map_or(0, |_| groups(1) & u64::MAX >> (64 - cells * stride)),
            gather,
        }
    }

    /// The bytes to have at hand to match a row of `cols`.
    #[inline]
    pub(super) fn reach(&self, cols: usize) -> usize {
        cols * self.stride + 2 * SLACK
    }

    /// Puts the cells that `bytes` begin with into `row`, and gives the end of the last one. The
    /// caller must see that the row really ends there.
    #[inline]
    pub(super) fn read(&self, bytes: &[u8], row: &mut Row) -> Option<usize> {
        let cols = dispatch!(self.level, simd => self.cells(simd, bytes, row))?;
        row.cut(cols);
        (cols > 0).then(|| cols * self.stride - self.gap)
    }

    /// Sends the lists like `[0,1],` that `bytes` begin with, while they fit under the rows so far,
    /// and gives their length. As each one's place is known, it need not wait for the one before.
    pub(super) fn lists(&self, bytes: &[u8], row: &mut Row, out: &mut Output) -> Result<usize> {
        let (cols, mut rest) = (out.cols(), bytes);
        let len = cols * self.stride - self.gap;
        dispatch!(self.level, simd => {
            while let [b'[', cells @ ..] | [b' ', b'[', cells @ ..] = rest
                && let Some([b']', b',', after @ ..]) = cells.get(len..)
                && self.cells(simd, cells, row) == Some(cols)
            {
                row.cut(cols);
                if out.check(row).is_err() {
                    break;
                }
                out.send(row)?;
                rest = after;
            }
            Ok(bytes.len() - rest.len())
        })
    }

    /// How many cells match, unless the bytes run out first. The row gets them, and some more.
    #[inline(always)]
    fn cells<S: Simd>(&self, simd: S, bytes: &[u8], row: &mut Row) -> Option<usize> {
        row.clear();
        let words = &mut row.words;
        match self.stride {
            1 => self.short_cells::<_, 1>(simd, bytes, words),
            2 => self.short_cells::<_, 2>(simd, bytes, words),
            stride => self.matched(simd, bytes, words).map(|matched| (matched + self.gap) / stride),
        }
    }

    /// How many bytes match, unless they run out first. `words` gets their cells, and some more.
    #[inline(always)]
    fn matched<S: Simd>(&self, simd: S, bytes: &[u8], words: &mut Vec<u64>) -> Option<usize> {
        let free = u8x64::load_array(simd, self.free);
        let blocked = u8x64::load_array(simd, self.blocked);
        let step = self.cells * self.stride;
        let unused = !(u64::MAX >> (64 - step));
        let (mut word, mut filled, mut rest) = (0, 0, bytes);
        loop {
            let chunk = u8x64::load_array(simd, *rest.first_chunk()?);
            let is_blocked = chunk.simd_eq(blocked);
            let matches = (is_blocked | chunk.simd_eq(free)).to_bitmask() | unused;
            let mut bits = is_blocked.to_bitmask() >> self.symbol & self.symbols;
            for (shift, mask) in self.gather {
                bits = (bits | bits >> shift) & mask;
            }
            word |= bits << filled;
            filled += self.cells;
            if filled >= 64 {
                words.push(word);
                filled -= 64;
                word = bits >> 1 >> (self.cells - filled - 1);
            }
            if matches != !0 {
                words.push(word);
                return Some(bytes.len() - rest.len() + matches.trailing_ones() as usize);
            }
            rest = &rest[step..];
        }
    }

    /// How many cells match, where they are so short that the symbols of 64 are quickly brought into
    /// one vector.
    #[inline(always)]
    fn short_cells<S: Simd, const STRIDE: usize>(
        &self,
        simd: S,
        bytes: &[u8],
        words: &mut Vec<u64>,
    ) -> Option<usize> {
        let [free, blocked, gap] = [self.free[0], self.blocked[0], self.free[1]];
        let any = if self.symbols == 0 { 0 } else { !0 };
        for (done, vectors) in bytes.as_chunks().0.as_chunks::<STRIDE>().0.iter().enumerate() {
            let [first, last] =
                [0, STRIDE - 1].map(|index| u8x64::load_array(simd, vectors[index]));
            let (symbols, gaps) =
                if STRIDE == 1 { (first, last) } else { first.deinterleave(last) };
            // Masks become integers before the branch. Across it, the compiler builds them byte by byte.
            let bits = symbols.simd_eq(blocked).to_bitmask();
            let cells = bits | symbols.simd_eq(free).to_bitmask();
            let gaps = if STRIDE == 1 { !0 } else { gaps.simd_eq(gap).to_bitmask() };
            words.push(bits & any);
            if cells & gaps != !0 {
                let count = cells.trailing_ones().min(gaps.trailing_ones() + 1) as usize;
                return Some(64 * done + count);
            }
        }
        None
    }
}

/// Where the first cell's symbol is, where that cell ends, and where the next begins.
fn measure(bytes: &[u8], separator: u8) -> Option<(usize, usize, usize)> {
    let bytes = bytes.get(..bytes.len().clamp(3, SLACK))?;
    let run = |from: usize, set: &[u8]| {
        from + bytes[from..].iter().take_while(|byte| set.contains(byte)).count()
    };
    let quoted = matches!(bytes[0], b'"' | b'\'');
    let symbol = usize::from(quoted);
    let mut cell = symbol + 1;
    if bytes[symbol].is_ascii_digit() && bytes[cell] == b'.' {
        cell = run(cell + 1, b"0e+");
    }
    if quoted {
        cell = (*bytes.get(cell)? == bytes[0]).then_some(cell + 1)?;
    }
    let mut next = run(cell, b" ");
    if separator != b' ' {
        next = run((*bytes.get(next)? == separator).then_some(next + 1)?, b" ");
    }
    (next > cell).then_some((symbol, cell, next))
}
