//! What stands round the grid: the labels of the axes, the headline and the key.

use super::{MARGIN, Scene};
use crate::canvas::{Canvas, Font, rounded_square};
use crate::palette::{self, Paint};
use crate::point::Point;

// In pixels.
const LINE: f64 = 22.0;
const TICK: f64 = 4.0;
const LABEL: Paint = palette::TEXT.faded(0.7);

impl Scene<'_> {
    /// Sizes the page and places the grid on it.
    pub(super) fn lay_out(&mut self, beside_headline: f64) {
        let (board, small) = (self.extent() * self.scale, |text| self.small_width(text));
        // The room that the axes take on the left, above and below.
        let (left, above, below) = self.axes.as_ref().map_or((0.0, 0.0, 0.0), |[_, up]| {
            let widest = up.ticks.iter().map(|(_, label)| small(label)).fold(0.0, f64::max);
            (widest + TICK, 10.0, LINE)
        });
        let key =
            self.key.iter().map(|line| line.iter().map(|(name, _)| self.entry_width(name)).sum());
        let caption = ((self.text_width)(&self.picture.headline(), Font::Headline)
            + beside_headline)
            .max(key.fold(0.0, f64::max) + self.small_width(&self.picture.extent()));
        let width = ((left + board.x).max(caption) + 2.0 * MARGIN).ceil();
        let height = above + board.y + below + self.caption_height() + 2.0 * MARGIN;
        self.page = Point { x: width, y: height.ceil() };
        self.origin = Point { x: ((width + left - board.x) / 2.0).floor(), y: MARGIN + above };
    }

    fn caption_height(&self) -> f64 {
        LINE * (1 + self.key.len()) as f64 + 4.0
    }

    /// The baseline of the caption's first line.
    pub(crate) fn baseline(&self) -> f64 {
        self.page.y - MARGIN - self.caption_height() + 26.0
    }

    /// The axes and the answer; and under it, what the colours mean and the grid's size.
    pub(crate) fn caption(&self, canvas: &mut impl Canvas) {
        canvas.view(Point::default(), 1.0);
        self.axis_labels(canvas);
        let mut at = Point { x: MARGIN, y: self.baseline() };
        canvas.text(at, &self.picture.headline(), Font::Headline, palette::TEXT);
        for line in &self.key {
            at = Point { x: MARGIN, y: at.y + LINE };
            for (name, paint) in line {
                let swatch = [rounded_square(at + Point { x: 5.0, y: -4.0 }, 5.0, 3.0, 3)];
                if paint.opacity < 1.0 {
                    canvas.fill(&swatch, palette::FLOOR);
                }
                canvas.fill(&swatch, *paint);
                canvas.text(Point { x: at.x + 14.0, ..at }, name, Font::Small, palette::TEXT);
                at.x += self.entry_width(name);
            }
        }
        let extent = self.picture.extent();
        at.x = self.page.x - MARGIN - self.small_width(&extent);
        canvas.text(at, &extent, Font::Small, LABEL);
    }

    fn axis_labels(&self, canvas: &mut impl Canvas) {
        let Some([across, up]) = &self.axes else { return };
        let (first, end) = (self.origin, self.origin + self.extent() * self.scale);
        // `share` is how much of the text is left of the point.
        let mut label = |text: &str, x: f64, y: f64, share: f64| {
            let at = Point { x: (x - share * self.small_width(text)).max(0.0), y };
            canvas.text(at, text, Font::Small, LABEL);
        };
        label(up.name, first.x - TICK, first.y - 12.0, 0.5);
        label(across.name, end.x, end.y + 17.0, 1.0);
        let mut ticks = Vec::new();
        for (cells, text) in &across.ticks {
            let x = first.x + cells * self.scale;
            if x + self.small_width(text) / 2.0 + TICK < end.x - self.small_width(across.name) {
                label(text, x, end.y + 17.0, 0.5);
            }
            ticks.push(vec![Point { x, ..end }, Point { x, y: end.y + TICK }]);
        }
        for (cells, text) in &up.ticks {
            let y = first.y + cells * self.scale;
            label(text, first.x - TICK - 3.0, y + 4.0, 1.0);
            ticks.push(vec![Point { y, ..first }, Point { x: first.x - TICK, y }]);
        }
        canvas.stroke(&ticks, LABEL, 1.0, None);
    }

    fn small_width(&self, text: &str) -> f64 {
        (self.text_width)(text, Font::Small)
    }

    fn entry_width(&self, name: &str) -> f64 {
        (26.0 + self.small_width(name)).round()
    }
}
