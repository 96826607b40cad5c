//! A window that slides over the input, and knows its place in it.

use std::io::{self, Read};

use super::encoding::{self, Recoder, decode, first_char};
use crate::{Control, Error, Place, Result};

/// Bytes asked for at once: enough to make the call cheap, few enough to stay in the cache.
const CHUNK: usize = 128 << 10;
/// Bytes kept on either side of the position, for the excerpt of an error.
const CONTEXT: usize = 256;
/// The longest line: the widest grid, with every cell as long as `numpy.savetxt` makes it.
const LONGEST_LINE: usize = 32 << 20;

type Source<'a> = Box<dyn Read + Send + 'a>;

/// Buffered bytes. A failed read looks like the end until [`Self::check`] is asked, which spares
/// the parsers a `Result` at every byte.
pub(super) struct Input<'a> {
    source: Source<'a>,
    buffer: Vec<u8>,
    at: usize,
    end: usize,
    /// The offset in the input of the buffer's first byte.
    base: u64,
    ended: bool,
    failure: Option<Error>,
    line: u64,
    /// The offset at which this line would begin if each character so far were one byte.
    line_start: u64,
}

impl<'a> Input<'a> {
    pub(super) fn new(source: impl Read + Send + 'a) -> Self {
        Self {
            source: Box::new(source),
            buffer: Vec::new(),
            at: 0,
            end: 0,
            base: 0,
            ended: false,
            failure: None,
            line: 1,
            line_start: 0,
        }
    }

    /// An input that tells `control` how many of its `total` bytes have been read.
    pub(super) fn metered(
        source: impl Read + Send + 'a,
        control: &Control,
        total: Option<u64>,
    ) -> Self {
        Self::new(Meter { source, control: control.clone(), total, done: 0, reported: 0 })
    }

    /// From here on, gives UTF-8 whatever the text's encoding, without a byte-order mark.
    pub(super) fn decode_text(&mut self) {
        let order = encoding::utf16_order(self.window(512));
        if order.is_some() || encoding::has_odd_endings(self.window(4096)) {
            let seen = io::Cursor::new(self.ahead(0).to_vec());
            let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
            let rest = rest.take(if self.ended { 0 } else { u64::MAX });
            let failure = self.failure.take();
            *self = Self { failure, ..Self::new(Recoder::new(seen.chain(rest), order)) };
        }
        while self.eat("\u{feff}".as_bytes()) {
            self.line_start = self.offset();
        }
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

    /// The byte before the position.
    pub(super) fn previous(&self) -> Option<u8> {
        self.buffer[..self.at].last().copied()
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
            Some((ending @ ('\n' | '\r'), _)) => {
                self.advance(1);
                if ending == '\r' {
                    self.eat(b"\n");
                }
                (self.line, self.line_start) = (self.line + 1, self.offset());
            }
            Some((_, len)) => {
                self.advance(len);
                self.line_start += len as u64 - 1;
            }
            None => {}
        }
    }

    /// Passes `len` bytes of any text.
    pub(super) fn pass(&mut self, len: usize) {
        let end = self.offset() + len as u64;
        while self.offset() < end && self.peek().is_some() {
            self.bump();
        }
    }

    /// The bytes from `skip` on, up to the first at which `stop` holds or the line ends.
    pub(super) fn until(&mut self, skip: usize, stop: impl Fn(u8) -> bool) -> Result<&[u8]> {
        let mut len = skip;
        loop {
            let rest = self.ahead(len + 1).get(len..).unwrap_or_default();
            let found = rest.iter().position(|&byte| is_line_end(byte) || stop(byte));
            let done = found.is_some() || rest.is_empty();
            len += found.unwrap_or(rest.len());
            if len - skip > LONGEST_LINE {
                return Err(Error::limit("the length of a line", "32 MiB").at(self.place(0)));
            } else if done {
                return Ok(self.ahead(0).get(skip..len).unwrap_or_default());
            }
        }
    }

    /// The rest of this line, without passing it.
    pub(super) fn line(&mut self) -> Result<&[u8]> {
        self.until(0, |_| false)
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
        self.line
    }

    /// The place of the next `len` bytes.
    #[cold]
    pub(super) fn place(&mut self, len: usize) -> Place {
        let len = len.min(CONTEXT);
        let rest = self.window(len + CONTEXT).split(|&byte| is_line_end(byte)).next();
        let rest = rest.unwrap_or_default().to_vec();
        let (marked, after) = rest.split_at(len.min(rest.len()));
        let before = &self.buffer[self.at.saturating_sub(CONTEXT)..self.at];
        let before = decode(before.rsplit(|&byte| is_line_end(byte)).next().unwrap_or(before));
        let column = self.offset() - self.line_start + 1;
        let before = before.trim_start_matches('\u{feff}');
        Place::new(self.line, column, before, &decode(marked), &decode(after))
    }

    #[cold]
    fn fill(&mut self, len: usize) {
        while self.end - self.at < len && !self.ended {
            if self.buffer.len() - self.end < CHUNK {
                self.make_room();
            }
            let room = self.buffer.len().min(self.end + CHUNK);
            match self.source.read(&mut self.buffer[self.end..room]) {
                Ok(0) => self.ended = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.ended, self.failure) = (true, Some(error.into())),
            }
        }
    }

    fn make_room(&mut self) {
        // Moving no more than has been passed keeps the copying linear in the input.
        let spent = self.at.saturating_sub(CONTEXT);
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
#[cfg(feature = "png")]
impl io::Seek for Input<'_> {
    fn seek(&mut self, _: io::SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}

#[inline]
pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

struct Meter<R> {
    source: R,
    control: Control,
    total: Option<u64>,
    done: u64,
    reported: u64,
}

impl<R: Read> Read for Meter<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.done - self.reported >= 1 << 20 {
            self.reported = self.done;
            self.control.report("reading", self.done, self.total).map_err(io::Error::other)?;
        }
        let count = self.source.read(out)?;
        self.done += count as u64;
        Ok(count)
    }
}
