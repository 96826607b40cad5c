//! From the pixels of any image to free and blocked cells.

use crate::scan::{Output, Row};
use pivotpath_core::support::memory::Reservation;
use pivotpath_core::{Control, Result};

/// One pixel, each sample from 0 to `max`.
#[derive(Clone, Copy)]
pub(crate) struct Pixel {
    pub(crate) colour: [u32; 3],
    pub(crate) alpha: u32,
    pub(crate) max: u32,
}

/// What a pixel makes of its cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shade {
    pub(crate) blocked: bool,
    /// Whether it is blocked only because nothing is known of it.
    pub(crate) unknown: bool,
    /// Whether it is one of those that a note counts.
    pub(crate) noted: bool,
}

/// Turns the pixels of one image into rows.
pub(crate) struct Shader<'r> {
    pub(super) rule: &'r dyn Fn(Pixel) -> Shade,
    /// Whether a photograph is turned as its camera says.
    pub(super) upright: bool,
    /// The shade of each grey of one byte.
    greys: Option<[Shade; 256]>,
    pub(crate) noted: u64,
    /// The unknown cells, packed as in a grid, as far as the last of them.
    pub(crate) unknown: Vec<u64>,
    /// Where they are wanted, the colours of the pixels so far, as they lie on white.
    pub(super) colours: Option<Vec<[u8; 3]>>,
    memory: Reservation,
}

impl Pixel {
    /// Its red, green and blue when it lies on white, each from 0 to 1.
    pub(crate) fn on_white(self) -> [f64; 3] {
        let (alpha, max) = (f64::from(self.alpha), f64::from(self.max));
        self.colour.map(|sample| (f64::from(sample) * alpha + max * (max - alpha)) / (max * max))
    }
}

/// The brightness of a colour by the weights of Rec. 601, in a form that keeps a grey exact.
pub(crate) fn luma([red, green, blue]: [f64; 3]) -> f64 {
    green + 0.299 * (red - green) + 0.114 * (blue - green)
}

impl<'r> Shader<'r> {
    pub(crate) fn new(rule: &'r dyn Fn(Pixel) -> Shade, control: &Control) -> Self {
        let memory = control.reservation("the grid");
        let (unknown, colours) = (Vec::new(), None);
        Self { rule, upright: false, greys: None, noted: 0, unknown, colours, memory }
    }

    /// Sends a row of pixels with `channels` samples each: grey or RGB, then perhaps alpha. A sample
    /// is one byte, or two with the high one first if `max` is over 255.
    pub(super) fn send(
        &mut self,
        bytes: &[u8],
        (channels, max): (usize, u32),
        row: &mut Row,
        out: &mut Output,
    ) -> Result<()> {
        let (rule, width) = (self.rule, if max > 255 { 2 } else { 1 });
        let pixel = |bytes: &[u8]| {
            let sample = |index: usize| {
                let bytes = &bytes[index * width..][..width];
                bytes.iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte)).min(max)
            };
            let colour = if channels < 3 { [sample(0); 3] } else { [0, 1, 2].map(sample) };
            let alpha = if channels.is_multiple_of(2) { sample(channels - 1) } else { max };
            Pixel { colour, alpha, max }
        };
        if let Some(colours) = &mut self.colours {
            let pixels = bytes.chunks_exact(channels * width).map(pixel);
            self.memory.make_room(colours, pixels.len())?;
            colours.extend(pixels.map(|it| it.on_white().map(|share| (share * 255.0 + 0.5) as u8)));
        }
        let shade = |bytes: &[u8]| rule(pixel(bytes));
        if channels * width == 1 {
            let table = || std::array::from_fn(|grey| shade(&[grey as u8]));
            let greys = *self.greys.get_or_insert_with(table);
            self.fill(bytes, 1, out.rows(), row, |grey| greys[usize::from(grey[0])])?;
        } else {
            // Drawings are mostly runs of one colour.
            let mut last = None;
            self.fill(bytes, channels * width, out.rows(), row, |pixel| {
                let colour = pixel.iter().fold(0, |all, &byte| all << 8 | u64::from(byte));
                last.take_if(|(known, _)| *known != colour);
                last.get_or_insert_with(|| (colour, shade(pixel))).1
            })?;
        }
        out.send(row)
    }

    /// Fills `row`, which has `above` rows above it, from pixels of `size` bytes.
    #[inline]
    fn fill(
        &mut self,
        bytes: &[u8],
        size: usize,
        above: usize,
        row: &mut Row,
        mut shade: impl FnMut(&[u8]) -> Shade,
    ) -> Result<()> {
        row.clear();
        row.cut(bytes.len() / size);
        let first = above * row.words.len();
        for (index, pixels) in bytes.chunks(64 * size).enumerate() {
            let (mut blocked, mut unknown, mut noted) = (0, 0, 0);
            for (at, shade) in pixels.chunks_exact(size).map(&mut shade).enumerate() {
                blocked |= u64::from(shade.blocked) << at;
                unknown |= u64::from(shade.unknown) << at;
                noted += u64::from(shade.noted);
            }
            (row.words[index], self.noted) = (blocked, self.noted + noted);
            if unknown != 0 {
                let more = first + index + 1 - self.unknown.len();
                self.memory.make_room(&mut self.unknown, more)?;
                self.unknown.resize(first + index, 0);
                self.unknown.push(unknown);
            }
        }
        Ok(())
    }
}
