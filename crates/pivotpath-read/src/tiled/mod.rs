//! A map from the Tiled editor: the chosen layers, laid over one another.

mod element;
mod layer;
mod shape;

use std::collections::BTreeMap;
use std::ops::Range;

use element::{Element, damaged};
use layer::{ID_BITS, Layer};
use shape::{Point, Shape, span};

use crate::documents::{try_out, whole};
use crate::scan::{Alphabet, Meaning, Notes, Output, Scan, decode};
use pivotpath_core::model::grid::check_size;
use pivotpath_core::support::remedy::message;
use pivotpath_core::{Control, Error, Result, limits};

/// The cells that the shapes of a map may cover in all, which bounds the time that they take. A
/// piece of a row counts for at least 16.
const COVERED: u64 = 4 * limits::TILES;

/// The grid as it is put together.
struct Canvas<'a> {
    /// `None` where no tile or shape has been laid.
    cells: Vec<Option<Meaning>>,
    /// The columns and the rows.
    size: [usize; 2],
    /// The x and y of the first cell.
    corner: Point,
    /// The tiles that were laid, by their ids.
    tiles: BTreeMap<u32, Meaning>,
    covered: u64,
    alphabet: &'a Alphabet,
    control: &'a Control,
}

pub(crate) fn read(scan: &mut Scan, out: &mut Output) -> Result<()> {
    let Scan { input, options, row, notes, .. } = scan;
    let control = &options.control;
    let (file, mut memory) = whole(input, limits::TILED_FILE, "the Tiled map", control)?;
    // The parser and the tree keep a node for each element, attribute or object.
    let nodes = file.iter().filter(|byte| b"<={:".contains(byte)).count();
    try_out(&mut memory, file.len() as u64 + 400 * nodes as u64)?;
    let map = Element::parse(&decode(&file))?;
    if let orientation @ ("hexagonal" | "staggered") = map.text("orientation") {
        let cause = format!("the map is {orientation}, so its tiles make no square grid");
        return Err(Error::input(cause).with_help("only orthogonal and isometric maps can be read"));
    }
    let is_infinite = matches!(map.text("infinite"), "1" | "true");
    let layers = Layer::gather(&map, is_infinite, "", [0.0; 2])?;
    let chosen = layer::choose(&layers, &options.layers)?;

    // The size that an infinite map states is only what it had when it was made.
    let chunks = || layers.iter().flat_map(|layer| &layer.chunks);
    let is_infinite =
        is_infinite || layers.iter().any(|it| it.element.all("chunk").next().is_some());
    let stated =
        if is_infinite { [0; 2] } else { [map.number::<u32>("width")?, map.number("height")?] };
    let [(left, cols), (top, rows)] = [0, 1].map(|axis| {
        let extents = chunks().map(|chunk| chunk.extent(axis));
        let (first, end) = extents
            .fold((0.0, stated[axis].into()), |all: (f64, f64), (from, to)| {
                (all.0.min(from), all.1.max(to))
            });
        (first, (end - first) as usize)
    });
    check_size(rows, cols)?;
    let packed = |layer: &Layer| layer.chunks.iter().map(|chunk| chunk.len() as u64).sum();
    let tiles = layers.iter().map(packed).fold(rows as u64 * cols as u64, u64::max);
    if tiles > limits::TILES {
        let limit = format!("{} tiles", limits::TILES);
        return Err(Error::limit(format_args!("the layer of {rows}x{cols}"), limit));
    } else if left < 0.0 || top < 0.0 {
        let (row, col) = (top.abs(), left.abs());
        notes.add(format_args!("the tile at x 0, y 0 of this infinite map is cell {row},{col}"));
    }
    let cells = memory.filled(None, rows * cols)?;
    let mut inside = memory.filled(!is_infinite, rows * cols)?;
    // Unpacked bytes may take twice their size while they grow, and are then copied.
    try_out(&mut memory, 12 * tiles)?;

    // The layers are inverted together, so that a tile in any of them is then free.
    let alphabet = &Alphabet::of_letters("0", "", &(**options).clone().invert(false));
    let (size, corner, tiles) = ([cols, rows], [left, top], BTreeMap::new());
    let mut canvas = Canvas { cells, size, corner, tiles, covered: 0, alphabet, control };
    chosen.into_iter().try_for_each(|layer| canvas.lay(layer, &map))?;
    canvas.check_ids(&map, options.invert, notes)?;
    if is_infinite {
        canvas.mark_level(&layers, &mut inside)?;
    }
    let empty = alphabet.number(0.0).unwrap_or(Meaning::Free);
    for (cells, inside) in canvas.cells.chunks(cols).zip(inside.chunks(cols)) {
        control.report("reading", out.rows() as u64, Some(rows as u64))?;
        row.clear();
        for (cell, &is_inside) in cells.iter().zip(inside) {
            let meaning = cell.unwrap_or(empty);
            let meaning = if options.invert { meaning.inverted() } else { meaning };
            row.push(if is_inside { meaning } else { Meaning::Blocked }, alphabet);
        }
        out.send(row)?;
    }
    Ok(())
}

impl Canvas<'_> {
    fn lay(&mut self, layer: &Layer, map: &Element) -> Result<()> {
        let ([width, height], [x, y]) = (map.pair(["tilewidth", "tileheight"])?, layer.offset);
        let is_measured = x != 0.0 || y != 0.0 || layer.element.tag != "layer";
        if is_measured && !(width > 0.0 && height > 0.0) {
            let cause = "is placed in pixels, but the map's tiles have no size";
            return Err(layer.blame(damaged(cause)));
        }
        // An isometric layer is shifted across the screen, but its objects lie along the rows and
        // columns, and count a tile's height for a cell of either.
        let (x, y) = if is_measured { (x / width, y / height) } else { (0.0, 0.0) };
        let (shift, cell) = match map.text("orientation") {
            "isometric" => ([y + x, y - x], [height; 2]),
            _ => ([x, y], [width, height]),
        };
        let ([left, top], [cols, rows]) = ([0, 1].map(|it| shift[it] - self.corner[it]), self.size);
        layer.unpack(self.control, |[x, y], id| {
            let (meaning, x, y) = (self.meaning(id), x + left, y + top);
            for row in span(y, y + 1.0, false, rows) {
                self.paint(row, span(x, x + 1.0, false, cols), meaning);
            }
        })?;
        for object in layer.element.all("object") {
            let mut shape = Shape::of(object, map).map_err(|error| layer.blame(error))?;
            for [x, y] in &mut shape.points {
                (*x, *y) = (*x / cell[0] + left, *y / cell[1] + top);
            }
            let id = object.number::<u32>("gid")? & ID_BITS;
            let meaning = if id == 0 { Meaning::Blocked } else { self.meaning(id) };
            shape.cover(self.size, self.control, |row, cols| {
                self.covered += cols.len().max(16) as u64;
                self.paint(row, cols, meaning);
                let what = "the area of the shapes in the map";
                if self.covered > COVERED { Err(Error::limit(what, COVERED)) } else { Ok(()) }
            })?;
        }
        Ok(())
    }

    fn meaning(&mut self, id: u32) -> Meaning {
        let meaning = || self.alphabet.number(id.into()).unwrap_or(Meaning::Blocked);
        *self.tiles.entry(id).or_insert_with(meaning)
    }

    /// A wall stays whatever is laid on it, and so do a mark and the greater of two weights.
    fn paint(&mut self, row: usize, cols: Range<usize>, meaning: Meaning) {
        let rank = |meaning| match meaning {
            Meaning::Free => (0, None),
            Meaning::Weighted { weight, .. } => (1, Some(weight)),
            Meaning::Start | Meaning::Goal | Meaning::Avoid(_) => (2, None),
            Meaning::Blocked => (3, None),
        };
        for cell in self.cells[row * self.size[0]..].get_mut(cols).unwrap_or_default() {
            *cell = cell.filter(|&old| rank(old) > rank(meaning)).or(Some(meaning));
        }
    }

    /// Sees that the ids that were named are those of the file, which Tiled does not show.
    fn check_ids(&self, map: &Element, invert: bool, notes: &mut Notes) -> Result<()> {
        let ids: Vec<String> = self.tiles.keys().take(20).map(u32::to_string).collect();
        let ids = if ids.is_empty() { "none".into() } else { ids.join(", ") };
        let present = format!("the ids there are {ids}");
        let has = |id: f64| id.fract() == 0.0 && self.tiles.contains_key(&(id as u32));
        let is_named = |id: f64| self.alphabet.named_numbers().any(|it| it as u32 == id as u32);
        for id in self.alphabet.named_numbers().filter(|&id| id != 0.0 && !has(id)) {
            let cause = format!("no tile in the layers that are read has the id {id}");
            let firsts = map.all("tileset").filter_map(|it| it.number::<f64>("firstgid").ok());
            let mut meant = firsts.chain([1.0]).map(|first| id + first);
            if let Some(meant) = meant.find(|&it| has(it) && !is_named(it)) {
                let help = format!("the tile that Tiled shows as {id} is {meant} in the file");
                return Err(Error::input(cause).with_help(message![help, "; ", present]));
            }
            notes.add(format_args!("{cause}; {present}"));
        }
        let is_full = self.cells.iter().all(|&cell| cell == Some(Meaning::Blocked));
        if invert || self.tiles.is_empty() || !is_full {
            return Ok(());
        }
        let help = message![present, "; name the floor's, as in ", self.alphabet.remedy("free=ID")];
        Err(Error::input("every cell has a tile, so all are blocked").with_help(help))
    }

    /// Marks the cells of an infinite map that belong to its level: those in a chunk. Chunks are
    /// filled up with empty tiles, so a level of several layers also ends at its outermost tiles.
    fn mark_level(&self, layers: &[Layer], inside: &mut [bool]) -> Result<()> {
        let tiled: Vec<&Layer> = layers.iter().filter(|layer| !layer.chunks.is_empty()).collect();
        let reach = if tiled.len() > 1 { f64::MIN } else { f64::MAX };
        let (mut low, mut high) = ([-reach; 2], [reach; 2]);
        for layer in tiled.iter().filter(|_| tiled.len() > 1) {
            layer.unpack(self.control, |[x, y], _| {
                low = [low[0].min(x), low[1].min(y)];
                high = [high[0].max(x + 1.0), high[1].max(y + 1.0)];
            })?;
        }
        for chunk in tiled.iter().flat_map(|layer| &layer.chunks) {
            let [cols, rows] = [0, 1].map(|axis| {
                let (from, to) = chunk.extent(axis);
                let corner = self.corner[axis];
                (from.max(low[axis]) - corner) as usize..(to.min(high[axis]) - corner) as usize
            });
            for row in rows {
                inside[row * self.size[0]..].get_mut(cols.clone()).unwrap_or_default().fill(true);
            }
        }
        Ok(())
    }
}
