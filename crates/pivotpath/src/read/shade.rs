//! From the pixels of any image to free and blocked cells.

use super::Options;
use super::notes::counted;
use super::row::Row;
use crate::support::remedy::{Message, message, option};

/// One pixel, each sample from 0 to `max`.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    pub(super) colour: [u32; 3],
    pub(super) alpha: u32,
    pub(super) max: u32,
}

/// What a pixel makes of its cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    pub(super) blocked: bool,
    /// Whether it is one of those that a note counts.
    pub(super) doubtful: bool,
}

/// Judges the pixels of one image.
pub(super) struct Shader<'r> {
    rule: Box<dyn Fn(Pixel) -> Verdict + 'r>,
    /// The verdict on each grey of one byte, and the `max` for which that holds.
    greys: Option<(u32, [Verdict; 256])>,
    doubtful: u64,
}

impl<'r> Shader<'r> {
    pub(super) fn new(rule: impl Fn(Pixel) -> Verdict + 'r) -> Self {
        Self { rule: Box::new(rule), greys: None, doubtful: 0 }
    }

    /// Blocks what is darker than the threshold when it lies on white.
    pub(super) fn by_brightness(options: &'r Options) -> Self {
        Self::new(|Pixel { colour: [red, green, blue], alpha, max }| {
            // The weights of Rec. 601, in thousandths. Whole numbers keep black and white exact.
            let luma = u64::from(299 * red + 587 * green + 114 * blue);
            let (alpha, max) = (u64::from(alpha), u64::from(max));
            let (light, white) = (luma * alpha + 1000 * max * (max - alpha), 1000 * max * max);
            let dark = (light as f64) < options.threshold * white as f64;
            Verdict { blocked: dark != options.invert, doubtful: 0 < light && light < white }
        })
    }

    pub(super) fn judge(&self, pixel: Pixel) -> Verdict {
        (self.rule)(pixel)
    }

    pub(super) fn doubtful(&self) -> u64 {
        self.doubtful
    }

    /// Makes a row of pixels with `channels` samples each: grey or RGB, then perhaps alpha. A sample
    /// is one byte, or two with the high one first if `max` is over 255.
    pub(super) fn row(&mut self, bytes: &[u8], channels: usize, max: u32, row: &mut Row) {
        let rule = &self.rule;
        let width = if max > 255 { 2 } else { 1 };
        let judge = |bytes: &[u8]| {
            let sample = |index: usize| {
                let bytes = &bytes[index * width..][..width];
                bytes.iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte)).min(max)
            };
            let colour = if channels < 3 { [sample(0); 3] } else { [0, 1, 2].map(sample) };
            let alpha = if channels.is_multiple_of(2) { sample(channels - 1) } else { max };
            rule(Pixel { colour, alpha, max })
        };
        self.doubtful += if channels * width == 1 {
            self.greys.take_if(|(known, _)| *known != max);
            let table = || (max, std::array::from_fn(|grey| judge(&[grey as u8])));
            let (_, greys) = self.greys.get_or_insert_with(table);
            fill(row, bytes, 1, |grey| greys[usize::from(grey[0])])
        } else {
            // Drawings are mostly runs of one colour.
            let mut last = None;
            fill(row, bytes, channels * width, |pixel| {
                let colour = pixel.iter().fold(0, |all, &byte| all << 8 | u64::from(byte));
                last.take_if(|(known, _)| *known != colour);
                last.get_or_insert_with(|| (colour, judge(pixel))).1
            })
        };
    }
}

/// Fills `row` from pixels of `size` bytes, and counts the doubtful ones.
#[inline]
fn fill(row: &mut Row, bytes: &[u8], size: usize, mut judge: impl FnMut(&[u8]) -> Verdict) -> u64 {
    let mut doubtful = 0;
    row.clear();
    row.words.extend(bytes.chunks(64 * size).map(|pixels| {
        pixels.chunks_exact(size).map(&mut judge).enumerate().fold(0, |word, (at, verdict)| {
            doubtful += u64::from(verdict.doubtful);
            word | u64::from(verdict.blocked) << at
        })
    }));
    row.cut(bytes.len() / size);
    doubtful
}

/// The note on an image with greys. `yaml` is the name of a ROS map file beside it.
pub(super) fn grey_note(count: u64, options: &Options, yaml: Option<&str>) -> Message {
    let side = if options.invert { "free" } else { "blocked" };
    let note = format!(
        "the image has {} between black and white: those darker than {} are {side}",
        counted(count, "grey pixel"),
        options.threshold
    );
    let note = message![note, " (", option("threshold"), ")"];
    match yaml {
        Some(yaml) => message![note, "; to read it as a ROS map, give ", yaml, " instead"],
        None => note,
    }
}
