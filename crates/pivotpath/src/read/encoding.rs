//! Bytes to characters: UTF-8 and UTF-16, and Latin-1 for bytes that are neither.
//!
//! Cells are nearly always ASCII, so a title in some older encoding need not stop the reading.

use std::borrow::Cow;
use std::io::{self, Read};

/// How two bytes make a code unit.
pub(super) type ByteOrder = fn([u8; 2]) -> u16;

/// The byte order of a text that begins with `head`, if it is UTF-16.
pub(super) fn utf16_order(head: &[u8]) -> Option<ByteOrder> {
    // Without a byte-order mark, ASCII gives it away: every other byte is zero.
    let zeros = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let lopsided = |high, low| 4 * zeros(high) >= head.len() && 8 * zeros(low) < zeros(high);
    match head {
        [0xff, 0xfe, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] => Some(u16::from_be_bytes),
        _ if lopsided(1, 0) => Some(u16::from_le_bytes),
        _ if lopsided(0, 1) => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// Line endings of word processors, which no parser has to know.
const ODD_ENDINGS: [char; 4] = ['\x0b', '\u{85}', '\u{2028}', '\u{2029}'];

/// Whether a text that begins with `head` ends lines otherwise than with CR and LF.
pub(super) fn has_odd_endings(head: &[u8]) -> bool {
    head.utf8_chunks().any(|chunk| chunk.valid().contains(ODD_ENDINGS))
}

/// Reads UTF-16, or UTF-8 if it has no byte order, as UTF-8 with the usual line endings.
pub(super) struct Recoder<R> {
    source: R,
    order: Option<ByteOrder>,
    /// Bytes that do not yet make a whole character.
    raw: Vec<u8>,
    text: io::Cursor<String>,
}

impl<R: Read> Recoder<R> {
    pub(super) fn new(source: R, order: Option<ByteOrder>) -> Self {
        Self { source, order, raw: Vec::new(), text: io::Cursor::default() }
    }

    fn refill(&mut self) -> io::Result<()> {
        const BATCH: usize = 16 << 10;
        let ended = self.source.by_ref().take(BATCH as u64).read_to_end(&mut self.raw)? < BATCH;
        let whole = if ended { self.raw.len() } else { self.last_boundary() };
        let text = match self.order {
            Some(order) => {
                let (units, odd) = self.raw[..whole].as_chunks();
                let letters = char::decode_utf16(units.iter().copied().map(order));
                let letters = letters.map(|letter| letter.unwrap_or('\u{fffd}'));
                letters.chain(odd.iter().map(|_| '\u{fffd}')).collect()
            }
            None => decode(&self.raw[..whole]),
        };
        self.text = io::Cursor::new(text.replace(ODD_ENDINGS, "\n"));
        self.raw.drain(..whole);
        Ok(())
    }

    /// Where the last character begins, which may be cut off.
    fn last_boundary(&self) -> usize {
        let len = self.raw.len();
        let Some(order) = self.order else {
            return (len - 4..len).rfind(|&at| self.raw[at] & 0xc0 != 0x80).unwrap_or(len);
        };
        let last = len / 2 * 2 - 2;
        let is_second_half =
            (0xdc00..0xe000).contains(&order([self.raw[last], self.raw[last + 1]]));
        if is_second_half { last + 2 } else { last }
    }
}

impl<R: Read> Read for Recoder<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 {
            self.refill()?;
        }
        self.text.read(out)
    }
}

/// The first character and its length in bytes.
#[inline]
pub(super) fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let first = *bytes.first()?;
    if first.is_ascii() {
        return Some((first.into(), 1));
    }
    let valid = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid();
    Some(valid.chars().next().map_or((first.into(), 1), |letter| (letter, letter.len_utf8())))
}

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let letters = bytes.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().chain(chunk.invalid().iter().copied().map(char::from))
    });
    letters.collect()
}

/// Whether a character is space within a line, or something that editors leave and nobody sees.
#[inline]
pub(super) fn is_blank(letter: char) -> bool {
    matches!(
        letter,
        ' ' | '\t' | '\x1a' | '\u{a0}' | '\u{2000}'
            ..='\u{200f}' | '\u{202f}' | '\u{2060}' | '\u{3000}' | '\u{feff}'
    )
}
