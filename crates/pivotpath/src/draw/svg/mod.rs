//! The picture as one self-contained SVG.

mod animation;
mod caption;
mod markup;
mod paths;

use std::fmt::{self, Write};

use animation::Animation;
use caption::LINE;
use markup::{Short, Text};

use super::figure::Point;
use super::palette::{self, Paint};
use super::{Picture, outline};
use crate::model::rules::shape::Shape;
use crate::{Placement, PoseId, Route};

/// In pixels.
const MOST_CELL: f64 = 60.0;
const MOST_SIDE: f64 = 900.0;
const MARGIN: f64 = 20.0;
/// A piece or a repair that is smaller than this gets a ring round it.
const SPECK: f64 = 22.0;
/// Smaller cells have no seams between them.
const SEAMED: f64 = 14.0;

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
        let width = (board.x.max(self.caption_width()) + 2.0 * MARGIN).ceil();
        let height = (board.y + 2.0 * MARGIN + 2.0 * LINE).ceil();
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" fill="currentColor" stroke-linejoin="round" stroke-linecap="round" font-family="system-ui,sans-serif">"#
        )?;
        writeln!(out, "<title>{}</title>", Text(&picture.headline(), usize::MAX))?;
        if let Some(description) = picture.puzzle.rules().description() {
            writeln!(out, "<desc>{}</desc>", Text(description, 400))?;
        }
        out.push_str("<style>.pp-still{display:none}");
        out.push_str("@media(prefers-reduced-motion:reduce){.pp-moving{display:none}.pp-still{display:inline}}");
        out.push_str("@media(prefers-color-scheme:dark){");
        for paint in palette::THEMED {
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
        if picture.is_tiled() {
            layer(out, palette::WALL, grid)?;
            return paths::joints(out, grid);
        }
        let (seam, thin) = (palette::SEAM, self.pixels(1.0));
        write!(
            out,
            r#"<path {seam} fill="none" stroke="currentColor" stroke-width="{thin}" d="M0 0H{cols}V{rows}H0z"#
        )?;
        if self.scale >= SEAMED {
            (1..rows).try_for_each(|row| write!(out, "M0 {row}h{cols}"))?;
            (1..cols).try_for_each(|col| write!(out, "M{col} 0v{rows}"))?;
        }
        out.push_str("\"/>\n");
        layer(out, palette::WALL, grid)
    }

    fn routes(&self, out: &mut String) -> fmt::Result {
        let width = (self.scale * 0.07).max(2.2);
        let mut trail = |route: &Route, paint: Paint, style: &str| {
            let points = self.picture.figures.trail(route, self.pixels(1.2).0);
            writeln!(
                out,
                r#"<path {paint} fill="none" stroke="currentColor" stroke-width="{}" {style} d="{}"/>"#,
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

    /// The start, the goal and the nearest placement, as outlines.
    fn ends(&self, out: &mut String) -> fmt::Result {
        let figures = &self.picture.figures;
        for (at, paint) in self.picture.ends() {
            writeln!(
                out,
                r#"<path {paint} transform="translate({} {})" fill-opacity=".3" stroke="currentColor" stroke-width="{}" d="{}"/>"#,
                at.col,
                at.row,
                self.pixels(2.0),
                paths::loops(figures.rim(at.pose))?,
            )?;
            if self.is_speck(at.pose) {
                self.ring(out, paint, figures.middle(at), SPECK * 0.6)?;
            }
        }
        Ok(())
    }

    fn repair(&self, out: &mut String) -> fmt::Result {
        /// A longer repair is shown by its rings and its route alone.
        const CELLS: usize = 10_000;
        let (cells, paint) = (&self.picture.repair, palette::REPAIR);
        if (1..=CELLS).contains(&cells.len()) {
            let shape: Shape = cells.iter().copied().collect();
            let path = if self.picture.is_tiled() {
                paths::tiles(shape.cells())?
            } else {
                paths::shape(&shape)?
            };
            // The stroke keeps a thin line of cells in sight.
            let thin = self.pixels(1.0);
            writeln!(
                out,
                r#"<path {paint} stroke="currentColor" stroke-width="{thin}" d="{path}"/>"#
            )?;
        }
        let specks = self.picture.specks_of_repair(self.pixels(SPECK / 2.0).0);
        specks.into_iter().try_for_each(|centre| self.ring(out, paint, centre, SPECK / 2.0))
    }

    fn piece(&self, out: &mut String) -> fmt::Result {
        let standing = |out: &mut String, at: Placement, attributes: &str| {
            write!(out, r#"<g {attributes} transform="translate({} {})">"#, at.col, at.row)?;
            self.pose(out, at.pose)?;
            out.write_str("</g>")
        };
        write!(out, "<g {}>", palette::PIECE)?;
        let start = self.picture.puzzle.start();
        match &self.animation {
            Some(animation) => {
                standing(out, start, r#"class="pp-still""#)?;
                out.push_str(r#"<g class="pp-moving">"#);
                animation.piece(out, |out, id| self.pose(out, id))?;
                out.push_str("</g>");
            }
            // A piece that does not fit must not hide what is in its way.
            None if self.picture.puzzle.fits(start) => standing(out, start, "")?,
            None => {}
        }
        out.write_str("</g>\n")
    }

    /// The piece with its corner at 0,0.
    fn pose(&self, out: &mut String, id: PoseId) -> fmt::Result {
        let (figures, pose) = (&self.picture.figures, self.picture.puzzle.rules().pose(id));
        let (rim, width) = (paths::loops(figures.rim(id))?, self.pixels(2.0));
        write!(out, r#"<path stroke="currentColor" stroke-width="{width}" d="{rim}"/>"#)?;
        if self.is_speck(id) {
            let (Point { x, y }, radius) =
                (figures.middle(pose.at(0, 0)), self.pixels(SPECK / 2.0));
            let (x, y) = (Short(x), Short(y));
            return write!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}" opacity=".4"/>"#);
        }
        outline::face(pose, figures.get(pose)).iter().try_for_each(|stroke| {
            let (paint, width, path) = (stroke.paint, Short(stroke.width), paths::line(&stroke.points)?);
            write!(out, r#"<path {paint} fill="none" stroke="currentColor" stroke-width="{width}" d="{path}"/>"#)
        })
    }

    fn is_speck(&self, pose: PoseId) -> bool {
        self.picture.length(pose) * self.scale < SPECK
    }

    /// The radius is in pixels.
    fn ring(&self, out: &mut String, paint: Paint, centre: Point, radius: f64) -> fmt::Result {
        writeln!(
            out,
            r#"<circle {paint} cx="{}" cy="{}" r="{}" fill="none" stroke="currentColor" stroke-width="{}"/>"#,
            Short(centre.x),
            Short(centre.y),
            self.pixels(radius),
            self.pixels(2.5),
        )
    }
}
