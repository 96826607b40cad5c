//! A window that slides over the input, and knows its place in it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::encoding::{decode, decoder, first_char, is_break};
use pivotpath_core::{Control, Error, Place, Result};

const MIB: u64 = 1 << 20;
/// Bytes asked for at once: enough to make the call cheap, few enough to stay in the cache.
const CHUNK: usize = 128 << 10;
/// Bytes kept on either side of the position, for the excerpt of an error.
const CONTEXT: usize = 256;
/// The longest line or string: the widest grid's row, with every cell as `numpy.savetxt` writes it.
const LONGEST: usize = 32 << 20;

/// Buffered bytes. A failed read looks like the end until [`Self::check`] is asked, which spares
/// the parsers a `Result` at every byte.
pub(super) struct Input<'a> {
    source: Box<dyn Read + Send + 'a>,
    /// What hears of the progress, and may cancel; and the bytes in all, if that is known.
    meter: Option<(Control, Option<u64>)>,
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    /// The offset in the input of the buffer's first byte.
    base: u64,
    ended: bool,
    failure: Option<Error>,
    position: Position,
    /// The offsets of the checkpoints in use, from the earliest.
    pinned: Vec<u64>,
}

/// Where in the text the input stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    line: u64,
    /// The offset at which this line would begin if each character so far were one byte.
    line_start: u64,
    /// The line and the offset at which the last token ended.
    token_end: (u64, u64),
}

/// What stands between two tokens.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    None,
    Space,
    Line,
}

impl<'a> Input<'a> {
    pub(super) fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            source: Box::new(source),
            meter: None,
            buffer: Vec::new(),
            at: 0,
            end: 0,
            base: 0,
            ended: false,
            failure: None,
            position: Position { line: 1, ..Position::default() },
            pinned: Vec::new(),
        }
    }

    pub(super) fn metered(self, control: &Control, total: Option<u64>) -> Self {
        Self { meter: Some((control.clone(), total)), ..self }
    }

    pub(super) fn open(path: &Path, control: &Control) -> Result<Self> {
        let file = File::open(path)?;
        let total = file.metadata().ok().filter(std::fs::Metadata::is_file).map(|file| file.len());
        Ok(Self::new(file).metered(control, total))
    }

    /// A part of another input, which begins there at this line and column.
    pub(super) fn part(text: String, (line, column): (u64, u64)) -> Self {
        let (end, base, buffer) = (text.len(), column - 1, text.into_bytes());
        let position = Position { line, ..Position::default() };
        Self { buffer, end, base, position, ended: true, ..Self::new(io::empty()) }
    }

    /// From here on, gives UTF-8 whatever the text's encoding, without a byte-order mark.
    pub(super) fn decode_text(&mut self) {
        self.eat("\u{feff}".as_bytes());
        let seen = io::Cursor::new(self.ahead(0).to_vec());
        let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
        let rest = rest.take(if self.ended { 0 } else { u64::MAX });
        let (failure, meter) = (self.failure.take(), self.meter.take());
        *self = Self { meter, failure, ..Self::new(decoder(seen.chain(rest))) };
    }

    /// The failure of a read, if there was one.
    pub(super) fn check(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// At least `len` bytes, or all that is left. How many more there are depends on how the
    /// source was cut up, so no result may depend on that.
    #[inline]
    pub(super) fn ahead(&mut self, len: usize) -> &[u8] {
        if self.end - self.at < len && !self.ended {
            self.fill(len);
        }
        &self.buffer[self.at..self.end]
    }

    /// Exactly `len` bytes, or all that is left.
    #[inline]
    pub(super) fn window(&mut self, len: usize) -> &[u8] {
        let bytes = self.ahead(len);
        &bytes[..len.min(bytes.len())]
    }

    #[inline]
    pub(super) fn peek(&mut self) -> Option<u8> {
        self.ahead(1).first().copied()
    }

    /// The next character and its length in bytes.
    #[inline]
    pub(super) fn peek_char(&mut self) -> Option<(char, usize)> {
        first_char(self.ahead(4))
    }

    /// The last few bytes before the position.
    pub(super) fn behind(&self) -> &[u8] {
        &self.buffer[self.at.saturating_sub(CONTEXT)..self.at]
    }

    /// Passes bytes that have been seen, each one a column of this line.
    #[inline]
    pub(super) fn advance(&mut self, len: usize) {
        debug_assert!(len <= self.end - self.at);
        self.at += len;
    }

    /// Passes `bytes` if they come next.
    #[inline]
    pub(super) fn eat(&mut self, bytes: &[u8]) -> bool {
        let found = self.ahead(bytes.len()).starts_with(bytes);
        self.advance(if found { bytes.len() } else { 0 });
        found
    }

    /// Passes one character or line ending.
    #[inline]
    pub(super) fn bump(&mut self) {
        match self.peek_char() {
            Some((ending, len)) if is_break(ending) => {
                self.advance(len);
                if ending == '\r' {
                    self.eat(b"\n");
                }
                self.position.line += 1;
                self.position.line_start = self.offset();
            }
            Some((_, len)) => {
                self.advance(len);
                self.position.line_start += len as u64 - 1;
            }
            None => {}
        }
    }

    /// Passes `len` bytes of any text.
    #[inline]
    pub(super) fn pass(&mut self, len: usize) {
        if len == 1 && self.peek().is_some_and(|byte| (b' '..=b'~').contains(&byte)) {
            return self.advance(1);
        }
        let end = self.offset() + len as u64;
        while self.offset() < end && self.peek().is_some() {
            self.bump();
        }
    }

    /// The bytes up to the first place at which `stop` holds of what follows, without passing them.
    /// If they are too many, the input fails and ends soon after the position.
    pub(super) fn until(&mut self, mut stop: impl FnMut(&[u8]) -> bool) -> &[u8] {
        const SEEN: usize = 4;
        let mut len = 0;
        loop {
            let bytes = self.ahead(len + 2 * SEEN);
            let is_all = bytes.len() < len + 2 * SEEN;
            let end = if is_all { bytes.len() } else { bytes.len() - SEEN };
            let found = (len..end).find(|&at| stop(&bytes[at..]));
            len = found.unwrap_or(end);
            if len > LONGEST {
                let error = too_long().at(self.place(0));
                (self.ended, self.failure, self.end) = (true, Some(error), self.at + CONTEXT);
                return self.window(CONTEXT);
            } else if found.is_some() || is_all {
                return self.window(len);
            }
        }
    }

    /// The rest of this line, without passing it.
    pub(super) fn line(&mut self) -> &[u8] {
        self.until(begins_with_break)
    }

    /// Keeps the input from here on, until [`Self::rewind`].
    pub(super) fn checkpoint(&mut self) -> Position {
        self.pinned.push(self.offset());
        self.position
    }

    /// Goes back to the latest checkpoint.
    pub(super) fn rewind(&mut self, to: Position) {
        self.at = self.pinned.pop().map_or(self.at, |offset| (offset - self.base) as usize);
        self.position = to;
    }

    /// Passes a line, and gives its number and its text, unless the input has ended.
    pub(super) fn take_line(&mut self) -> Option<(u64, String)> {
        self.peek()?;
        let (number, bytes) = (self.position.line, self.line());
        let (len, text) = (bytes.len(), decode(bytes).into_owned());
        self.next_line(len);
        Some((number, text))
    }

    /// Passes the last `len` bytes of a token.
    #[inline]
    pub(super) fn end_token(&mut self, len: usize) {
        self.pass(len);
        self.position.token_end = (self.position.line, self.offset());
    }

    /// What has been passed since the last token.
    pub(super) fn spacing(&self) -> Spacing {
        match self.position.token_end {
            (line, _) if line < self.position.line => Spacing::Line,
            (_, offset) if offset < self.offset() => Spacing::Space,
            _ => Spacing::None,
        }
    }

    /// Passes the `len` bytes that are left of this line, and its ending.
    #[inline]
    pub(super) fn next_line(&mut self, len: usize) {
        self.advance(len);
        self.bump();
    }

    #[inline]
    pub(super) fn offset(&self) -> u64 {
        self.base + self.at as u64
    }

    pub(super) fn line_number(&self) -> u64 {
        self.position.line
    }

    pub(super) fn column(&self) -> u64 {
        self.offset() - self.position.line_start + 1
    }

    /// The place of the next `len` bytes.
    #[cold]
    pub(super) fn place(&mut self, len: usize) -> Place {
        let len = len.min(CONTEXT);
        let rest = self.window(len + CONTEXT).split(|&byte| is_line_end(byte)).next();
        let rest = rest.unwrap_or_default().to_vec();
        let (marked, after) = rest.split_at(len.min(rest.len()));
        let before =
            decode(self.behind().rsplit(|&byte| is_line_end(byte)).next().unwrap_or_default());
        Place::new(self.position.line, self.column(), &before, &decode(marked), &decode(after))
    }

    /// The place of the bracket or quote just passed.
    #[cold]
    pub(super) fn place_behind(&mut self) -> Place {
        let back = usize::from(self.behind().last().is_some_and(u8::is_ascii_graphic));
        self.at -= back;
        let place = self.place(back);
        self.at += back;
        place
    }

    #[cold]
    fn fill(&mut self, len: usize) {
        if self.pinned.first().is_some_and(|&pinned| self.offset() - pinned > 2 * LONGEST as u64) {
            (self.ended, self.failure) = (true, Some(too_long()));
        }
        while self.end - self.at < len && !self.ended {
            if self.buffer.len() - self.end < CHUNK {
                self.make_room();
            }
            let room = self.buffer.len().min(self.end + CHUNK);
            match self.source.read(&mut self.buffer[self.end..room]) {
                Ok(0) => self.ended = true,
                Ok(count) => self.arrived(count),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.ended, self.failure) = (true, Some(error.into())),
            }
        }
    }

    /// Adds bytes that were read, and reports each MiB.
    fn arrived(&mut self, count: usize) {
        self.end += count;
        let done = self.base + self.end as u64;
        if let Some((control, total)) = self.meter.as_ref().filter(|_| done % MIB < count as u64)
            && let Err(error) = control.report("reading", done.min(total.unwrap_or(done)), *total)
        {
            (self.ended, self.failure) = (true, Some(error));
        }
    }

    fn make_room(&mut self) {
        // Moving no more than has been passed keeps the copying linear in the input.
        let needed = self.pinned.first().map_or(self.at, |pinned| (pinned - self.base) as usize);
        let spent = needed.saturating_sub(CONTEXT);
        if spent >= self.end - spent {
            self.buffer.copy_within(spent..self.end, 0);
            (self.at, self.end) = (self.at - spent, self.end - spent);
            self.base += spent as u64;
        }
        // The buffer grows with what has arrived, so that a small input costs little.
        let room = (self.offset() as usize).saturating_add(self.end).clamp(1024, CHUNK);
        if self.buffer.len() < self.end + room {
            self.buffer.resize(self.end + room, 0);
        }
    }
}

impl Read for Input<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.ahead(1).read(out)?;
        self.advance(len);
        Ok(len)
    }
}

impl io::BufRead for Input<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(self.ahead(1))
    }

    fn consume(&mut self, len: usize) {
        self.advance(len);
    }
}

/// The PNG decoder asks for this, but never seeks.
#[cfg(feature = "images")]
impl io::Seek for Input<'_> {
    fn seek(&mut self, _: io::SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}

#[inline]
pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// As [`is_break`], where the first byte nearly always tells.
#[inline]
pub(super) fn begins_with_break(bytes: &[u8]) -> bool {
    matches!(bytes, [b'\n'..=b'\r' | 0xc2 | 0xe2, ..])
        && first_char(bytes).is_some_and(|(letter, _)| is_break(letter))
}

fn too_long() -> Error {
    Error::limit("the length of a line, a row or a string", "32 MiB")
}
