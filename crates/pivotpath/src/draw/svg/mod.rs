//! The picture as one self-contained SVG.

mod animation;
mod paths;

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use animation::Animation;

use super::Picture;
use super::figure::Point;
use super::palette::{self, Paint};
use crate::explain::words::decimal;
use crate::rules::shape::Shape;
use crate::{Cell, Placement, PoseId, Route, printable};

/// In pixels.
const MOST_CELL: f64 = 60.0;
const MOST_SIDE: f64 = 900.0;
const LEAST_WIDTH: f64 = 360.0;
const MARGIN: f64 = 20.0;
const LINE: f64 = 26.0;
/// A piece or a cell that is smaller than this gets a ring round it.
const SPECK: f64 = 14.0;

impl Picture {
    /// An SVG in which the piece slides and swings along its route, over and over.
    ///
    /// It holds no script and needs no other file. It brings its own background, light or dark as
    /// the reader prefers, and stands still for a reader who prefers that. A grid that is too
    /// intricate to draw cell by cell is drawn in shades, so that the file stays small.
    pub fn svg(&self) -> String {
        let grid = self.puzzle.grid();
        let scale = (MOST_SIDE / grid.rows().max(grid.cols()) as f64).min(MOST_CELL);
        let animation = self.route().map(|route| Animation::new(self, route));
        let mut out = String::new();
        let written = Sheet { picture: self, scale, animation }.write(&mut out);
        debug_assert!(written.is_ok(), "a string takes all that is written to it");
        out
    }
}

struct Sheet<'a> {
    picture: &'a Picture,
    /// Pixels a cell.
    scale: f64,
    animation: Option<Animation<'a>>,
}

impl Sheet<'_> {
    fn write(&self, out: &mut String) -> fmt::Result {
        let (picture, grid) = (self.picture, self.picture.puzzle.grid());
        let board =
            Point { x: grid.cols() as f64 * self.scale, y: grid.rows() as f64 * self.scale };
        let width = (board.x.max(LEAST_WIDTH) + 2.0 * MARGIN).ceil();
        let height = (board.y + 2.0 * MARGIN + 2.0 * LINE).ceil();
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" fill="currentColor" stroke-linejoin="round" font-family="system-ui,sans-serif">"#
        )?;
        writeln!(out, "<title>{}</title>", Text(&picture.headline(), usize::MAX))?;
        if let Some(description) = picture.puzzle.rules().description() {
            writeln!(out, "<desc>{}</desc>", Text(description, 400))?;
        }
        out.push_str("<style>.pp-still{display:none}");
        out.push_str("@media(prefers-reduced-motion:reduce){.pp-moving{display:none}.pp-still{display:inline}}");
        out.push_str("@media(prefers-color-scheme:dark){");
        for paint in palette::ALL {
            write!(out, ".pp-{}{{color:#{:06x}}}", paint.name, paint.dark)?;
        }
        out.push_str("}</style>\n");
        writeln!(out, r#"<rect {} width="{width}" height="{height}" rx="12"/>"#, palette::CARD)?;

        let corner = Point { x: ((width - board.x) / 2.0).floor(), y: MARGIN };
        writeln!(out, r#"<g transform="translate({corner})scale({})">"#, self.scale)?;
        self.ground(out)?;
        self.routes(out)?;
        self.ends(out)?;
        self.repair(out)?;
        self.piece(out)?;
        out.push_str("</g>\n");
        self.caption(out, width, board.y + MARGIN + LINE)?;
        out.write_str("</svg>\n")
    }

    /// So many pixels, in cells.
    fn pixels(&self, pixels: f64) -> Short {
        Short(pixels / self.scale)
    }

    fn ground(&self, out: &mut String) -> fmt::Result {
        let (picture, grid) = (self.picture, self.picture.puzzle.grid());
        let (rows, cols) = (grid.rows(), grid.cols());
        let layer = |out: &mut String, paint: Paint, cells| {
            write!(out, "<g {paint}>")?;
            paths::cells(out, cells)?;
            out.write_str("</g>\n")
        };
        writeln!(out, r#"<rect {} width="{cols}" height="{rows}"/>"#, palette::FLOOR)?;
        picture.reach.iter().try_for_each(|cells| layer(out, palette::REACH, cells))?;
        picture.avoided().try_for_each(|cells| layer(out, palette::AVOID, cells))?;
        if let Some(animation) = &self.animation {
            write!(out, "<g {}>", palette::TURN)?;
            animation.lit_cells(out)?;
            out.push_str("</g>\n");
        }
        let (seam, thin) = (palette::SEAM, self.pixels(1.0));
        write!(
            out,
            r#"<path {seam} fill="none" stroke="currentColor" stroke-width="{thin}" d="M0 0H{cols}V{rows}H0z"#
        )?;
        if self.scale >= SPECK {
            (1..rows).try_for_each(|row| write!(out, "M0 {row}h{cols}"))?;
            (1..cols).try_for_each(|col| write!(out, "M{col} 0v{rows}"))?;
        }
        out.push_str("\"/>\n");
        layer(out, palette::WALL, grid)
    }

    fn routes(&self, out: &mut String) -> fmt::Result {
        let width = (self.scale * 0.08).max(2.2);
        let mut trail = |route: &Route, paint: Paint, style: &str| {
            let points = self.picture.figures.trail(route, self.pixels(1.2).0);
            writeln!(
                out,
                r#"<path {paint} fill="none" stroke="currentColor" stroke-linecap="round" stroke-width="{}" {style} d="{}"/>"#,
                self.pixels(width),
                paths::line(&points)?,
            )
        };
        let dashes = format!(
            r#"opacity=".8" stroke-dasharray="{} {}""#,
            self.pixels(width),
            self.pixels(2.2 * width)
        );
        self.picture
            .route()
            .iter()
            .try_for_each(|route| trail(route, palette::PIECE, r#"opacity=".8""#))?;
        self.picture
            .repaired_route
            .iter()
            .try_for_each(|route| trail(route, palette::REPAIR, &dashes))
    }

    fn ends(&self, out: &mut String) -> fmt::Result {
        let picture = self.picture;
        let (start, goal) = (picture.puzzle.start(), picture.goal());
        let nearest = picture.nearest.filter(|&at| at != start).map(|at| (at, palette::NEAREST));
        for (at, paint) in
            [(start, palette::PIECE), (goal, palette::GOAL)].into_iter().chain(nearest)
        {
            let pose = picture.puzzle.rules().pose(at.pose);
            let opacity = if self.is_speck(at.pose) { 1.0 } else { 0.45 };
            write!(
                out,
                r#"<g {paint} transform="translate({} {})"><g opacity="{opacity}">"#,
                at.col, at.row
            )?;
            paths::body(out, pose, picture.figures.get(pose))?;
            out.push_str("</g>");
            if self.is_speck(at.pose) {
                self.ring(out, picture.figures.get(pose).tip)?;
            }
            out.push_str("</g>\n");
        }
        Ok(())
    }

    fn repair(&self, out: &mut String) -> fmt::Result {
        /// A longer repair is shown by its rings alone.
        const CELLS: usize = 10_000;
        let cells = &self.picture.repair;
        if cells.is_empty() {
            return Ok(());
        }
        let shape: Shape = cells.iter().copied().filter(|_| cells.len() <= CELLS).collect();
        write!(out, r#"<g {}><path d="{}"/>"#, palette::REPAIR, paths::shape(&shape)?)?;
        if self.scale < SPECK / 2.0 {
            let (mut ringed, side) = (BTreeSet::new(), self.pixels(2.0 * SPECK).0.ceil() as i32);
            for &cell in cells {
                let block = Cell::new(cell.row / side, cell.col / side);
                if ringed.insert(block) {
                    self.ring(out, Point::centre(cell))?;
                }
            }
        }
        out.write_str("</g>\n")
    }

    fn piece(&self, out: &mut String) -> fmt::Result {
        let pose = |out: &mut String, id: PoseId| {
            let pose = self.picture.puzzle.rules().pose(id);
            let figure = self.picture.figures.get(pose);
            paths::body(out, pose, figure)?;
            if self.is_speck(id) {
                let (Point { x, y }, radius) = (figure.tip, self.pixels(SPECK / 2.0));
                write!(
                    out,
                    r#"<circle cx="{}" cy="{}" r="{radius}" opacity=".55"/>"#,
                    Short(x),
                    Short(y)
                )
            } else {
                paths::face(out, pose, figure)
            }
        };
        let standing = |out: &mut String, at: Placement, attributes: &str| {
            write!(out, r#"<g {attributes} transform="translate({} {})">"#, at.col, at.row)?;
            pose(out, at.pose)?;
            out.write_str("</g>")
        };
        write!(out, r#"<g {} stroke-linecap="round">"#, palette::PIECE)?;
        let start = self.picture.puzzle.start();
        match &self.animation {
            Some(animation) => {
                standing(out, start, r#"class="pp-still""#)?;
                out.push_str(r#"<g class="pp-moving">"#);
                animation.piece(out, pose)?;
                out.push_str("</g>");
            }
            // A piece that does not fit must not hide what is in its way.
            None if self.picture.puzzle.fits(start) => standing(out, start, "")?,
            None => {}
        }
        out.write_str("</g>\n")
    }

    fn is_speck(&self, pose: PoseId) -> bool {
        let pose = self.picture.puzzle.rules().pose(pose);
        (pose.rows().max(pose.cols()) as f64 * self.scale) < SPECK
    }

    fn ring(&self, out: &mut String, Point { x, y }: Point) -> fmt::Result {
        write!(
            out,
            r#"<circle cx="{}" cy="{}" r="{}" fill="none" stroke="currentColor" stroke-width="{}"/>"#,
            Short(x),
            Short(y),
            self.pixels(SPECK * 0.7),
            self.pixels(2.5),
        )
    }

    /// The answer, and under it what the colours mean.
    fn caption(&self, out: &mut String, width: f64, y: f64) -> fmt::Result {
        let (picture, y) = (self.picture, y.round());
        let (headline, right) = (picture.headline(), width - MARGIN);
        write!(out, r#"<g {} font-size="15">"#, palette::TEXT)?;
        write!(
            out,
            r#"<text x="{MARGIN}" y="{y}" font-weight="600">{}</text>"#,
            Text(&headline, usize::MAX)
        )?;
        if let Some(animation) = &self.animation {
            write!(
                out,
                r#"<g class="pp-moving" text-anchor="end" transform="translate({right} {y})">"#
            )?;
            animation.names(out)?;
            out.push_str("</g>");
        }
        let keys = [
            ("start", palette::PIECE, true),
            ("goal", palette::GOAL, true),
            (
                "room to turn",
                palette::TURN,
                self.animation.as_ref().is_some_and(Animation::has_turns),
            ),
            ("reach", palette::REACH, picture.nearest.is_some()),
            (
                "nearest",
                palette::NEAREST,
                picture.nearest.is_some_and(|at| at != picture.puzzle.start()),
            ),
            ("repair", palette::REPAIR, !picture.repair.is_empty()),
            ("avoid", palette::AVOID, picture.avoided().next().is_some()),
        ];
        write!(out, r#"<g font-size="12" transform="translate(0 {})">"#, y + LINE - 2.0)?;
        let mut x = MARGIN;
        for (name, paint, _) in keys.into_iter().filter(|&(_, _, is_drawn)| is_drawn) {
            write!(out, r#"<rect {paint} x="{x}" y="-9.5" width="10" height="10" rx="3"/>"#)?;
            write!(out, r#"<text x="{}">{name}</text>"#, x + 14.0)?;
            x += 26.0 + 6.5 * name.len() as f64;
        }
        let extent = picture.extent();
        if x + 7.0 * extent.len() as f64 <= right {
            write!(out, r#"<text x="{right}" text-anchor="end" opacity=".65">{extent}</text>"#)?;
        }
        out.write_str("</g></g>\n")
    }
}

/// The attributes that make this the current colour.
impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r##"class="pp-{}" color="#{:06x}""##, self.name, self.light)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Short(self.x), Short(self.y))
    }
}

/// A number with no more places than can be seen.
#[derive(Clone, Copy)]
struct Short(f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&decimal(self.0))
    }
}

/// Text that cannot become markup, cut to so many characters.
struct Text<'a>(&'a str, usize);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = printable(self.0);
        let mut letters = text.chars();
        letters.by_ref().take(self.1).try_for_each(|letter| match letter {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(letter)),
            _ => f.write_char(letter),
        })?;
        letters.next().map_or(Ok(()), |_| f.write_char('…'))
    }
}
