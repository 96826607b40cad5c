//! Rows of bits, 64 to a word, with the first in the lowest bit.

use std::ops::Range;

/// The runs of set bits.
pub fn runs(words: &[u64]) -> impl Iterator<Item = Range<usize>> + '_ {
    let next = |from: usize, flip: u64| {
        let masked = |index: usize| {
            let wanted = if index == from / 64 { !0 << (from % 64) } else { !0 };
            (index, (words[index] ^ flip) & wanted)
        };
        let (index, word) = (from / 64..words.len()).map(masked).find(|&(_, word)| word != 0)?;
        Some(index * 64 + word.trailing_zeros() as usize)
    };
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = next(end, 0)?;
        end = next(start, !0).unwrap_or(words.len() * 64);
        Some(start..end)
    })
}

/// The words that a range of bits lies in, each with the mask of those bits.
fn masks(bits: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    (bits.start / 64..bits.end.div_ceil(64)).map(move |index| {
        let (first, end) = (bits.start.saturating_sub(index * 64), (bits.end - index * 64).min(64));
        (index, !0 << first & !0 >> (64 - end))
    })
}

pub(crate) fn fill(words: &mut [u64], bits: Range<usize>) {
    masks(bits).for_each(|(index, mask)| words[index] |= mask);
}

/// How many of a range of bits are set.
#[inline]
pub fn ones(words: &[u64], bits: Range<usize>) -> u32 {
    masks(bits).map(|(index, mask)| (words[index] & mask).count_ones()).sum()
}

#[inline]
pub(crate) fn bit(words: &[u64], index: usize) -> bool {
    words[index / 64] >> (index % 64) & 1 != 0
}

/// The bits of a row's last word that are not cells.
#[inline]
pub fn past_the_end(cols: usize) -> u64 {
    !1 << ((cols - 1) % 64)
}

/// Mirrors a square of bits in its diagonal, by swapping the corner blocks of ever smaller squares.
pub fn transpose(mask: &mut [u64; 64]) {
    let mut low = u64::from(u32::MAX);
    for side in [32, 16, 8, 4, 2, 1] {
        for square in mask.chunks_exact_mut(2 * side) {
            let (top, bottom) = square.split_at_mut(side);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let differing = (*top >> side ^ *bottom) & low;
                (*top, *bottom) = (*top ^ differing << side, *bottom ^ differing);
            }
        }
        low ^= low << (side / 2);
    }
}
