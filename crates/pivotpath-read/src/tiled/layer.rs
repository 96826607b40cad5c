//! The layers of a Tiled map: finding those that are asked for, and unpacking their tiles.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use ruzstd::decoding::StreamingDecoder;

use super::element::{Element, damaged};
use super::shape::Point;
use crate::scan::{counted, shorten};
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Control, Error, Result};

/// The highest four bits of a tile say how it is flipped and turned.
pub(super) const ID_BITS: u32 = u32::MAX >> 4;

/// A layer of tiles or of objects.
pub(super) struct Layer<'e> {
    /// Its name, after those of its groups, each with a `/`.
    pub(super) path: String,
    /// How far it and its groups are shifted, in pixels.
    pub(super) offset: Point,
    pub(super) element: &'e Element,
    /// One for a layer of tiles, unless the map is infinite.
    pub(super) chunks: Vec<Chunk<'e>>,
}

pub(super) struct Chunk<'e> {
    /// The x and y of its first tile.
    corner: [i32; 2],
    size: [u32; 2],
    data: &'e str,
}

impl<'e> Layer<'e> {
    /// The layers in `group`, which has this `path` and is shifted `by` so much.
    pub(super) fn gather(
        group: &'e Element,
        infinite: bool,
        path: &str,
        by: Point,
    ) -> Result<Vec<Self>> {
        let mut found = Vec::new();
        for element in group.children.iter().filter(|it| it.tag != "tileset") {
            let path = format!("{path}{}", element.text("name"));
            if path.len() > 1024 {
                return Err(Error::limit("the name of a layer with its groups", "1024 bytes"));
            }
            let [x, y] = element.pair(["offsetx", "offsety"])?;
            let offset = [by[0] + x, by[1] + y];
            let chunks = match &*element.tag {
                "group" => {
                    found.extend(Self::gather(element, infinite, &format!("{path}/"), offset)?);
                    continue;
                }
                "layer" if !infinite && element.all("chunk").next().is_none() => {
                    vec![Chunk::of(element)?]
                }
                "layer" | "objectgroup" => {
                    element.all("chunk").map(Chunk::of).collect::<Result<_>>()?
                }
                _ => continue,
            };
            found.push(Self { path, offset, element, chunks });
        }
        Ok(found)
    }

    /// Gives `place` the x, y and id of each tile that is not empty.
    pub(super) fn unpack(
        &self,
        control: &Control,
        mut place: impl FnMut(Point, u32),
    ) -> Result<()> {
        for chunk in &self.chunks {
            let tiles = chunk.tiles(self.element).map_err(|error| self.blame(error))?;
            let [left, top] = chunk.corner.map(f64::from);
            for (y, row) in tiles.chunks(chunk.size[0].max(1) as usize).enumerate() {
                control.report("reading", y as u64, Some(chunk.size[1].into()))?;
                let ids = row.iter().map(|tile| tile & ID_BITS).enumerate();
                ids.filter(|&(_, id)| id != 0)
                    .for_each(|(x, id)| place([left + x as f64, top + y as f64], id));
            }
        }
        Ok(())
    }

    /// An error that reads on from the layer's name.
    pub(super) fn blame(&self, error: Error) -> Error {
        error.prefixed(format_args!("the layer `{}` ", shorten(&self.path)))
    }
}

impl<'e> Chunk<'e> {
    fn of(element: &'e Element) -> Result<Self> {
        Ok(Self {
            corner: [element.number("x")?, element.number("y")?],
            size: [element.number("width")?, element.number("height")?],
            data: element.text("data"),
        })
    }

    /// Where it begins and ends, along x or y.
    pub(super) fn extent(&self, axis: usize) -> (f64, f64) {
        (self.corner[axis].into(), f64::from(self.corner[axis]) + f64::from(self.size[axis]))
    }

    pub(super) fn len(&self) -> usize {
        (self.size[0] as usize).saturating_mul(self.size[1] as usize)
    }

    /// Its tiles. However many the file has, no more are unpacked than show that it has too many.
    fn tiles(&self, layer: &Element) -> Result<Vec<u32>> {
        let tiles: Vec<u32> = if layer.text("encoding") == "base64" {
            let bytes = self.bytes(layer.text("compression"))?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        } else {
            let ids = self.data.trim().split_terminator(',').map(str::trim).take(self.len() + 1);
            let wrong = |id| damaged(format_args!("holds `{}`, which is no tile", shorten(id)));
            ids.map(|id| id.parse().map_err(|_| wrong(id))).collect::<Result<_>>()?
        };
        let ([width, height], count) = (self.size, tiles.len());
        let found = if count > self.len() { "more tiles".into() } else { counted(count, "tile") };
        let wrong = || damaged(format_args!("is {width} wide and {height} high, but has {found}"));
        (count == self.len()).then_some(tiles).ok_or_else(wrong)
    }

    fn bytes(&self, compression: &str) -> Result<Vec<u8>> {
        let packed = BASE64_STANDARD.decode(self.data.replace(char::is_whitespace, ""));
        let packed = &packed.map_err(|_| damaged("is not valid base64"))?[..];
        let len = 4 * self.len() as u64;
        let broken = || damaged(format_args!("is not valid {compression}"));
        let zstd = || StreamingDecoder::new_with_max_window_size(packed, len.max(8 << 20));
        let source: Box<dyn Read> = match compression {
            "" => Box::new(packed),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
            "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
            "zstd" => Box::new(zstd().map_err(|_| broken())?),
            _ => {
                return Err(damaged(format!(
                    "has the unknown compression `{}`",
                    shorten(compression)
                )));
            }
        };
        let mut bytes = Vec::new();
        source.take(len + 4).read_to_end(&mut bytes).map_err(|_| broken())?;
        Ok(bytes)
    }
}

/// The layers with these paths, or else with these names; or the only one, if that has tiles.
pub(super) fn choose<'l>(layers: &'l [Layer], names: &[String]) -> Result<Vec<&'l Layer<'l>>> {
    const WALLS: [&str; 5] = ["wall", "colli", "obstacle", "solid", "block"];
    let is_for_walls =
        |layer: &&Layer| WALLS.iter().any(|it| layer.path.to_lowercase().contains(it));
    let refusal = |cause: String| {
        let paths: Vec<String> = layers.iter().take(20).map(|layer| shorten(&layer.path)).collect();
        let mut help = message!["name those that hold the walls, each with ", option("layer")];
        for layer in layers.iter().filter(is_for_walls).take(3) {
            help = message![help, "; perhaps ", option("layer").text(&layer.path)];
        }
        Error::input(format_args!("{cause} `{}`", paths.join("`, `"))).with_help(help)
    };
    let find = |name: &String| {
        let mut found: Vec<_> = layers.iter().filter(|layer| layer.path == *name).collect();
        if found.is_empty() {
            found.extend(layers.iter().filter(|layer| layer.path.ends_with(&format!("/{name}"))));
        }
        match found[..] {
            [layer] => Ok(layer),
            [] => Err(refusal(format!("the map has no layer `{}`, only", shorten(name)))),
            _ => Err(refusal(format!("several layers are named `{}`, among", shorten(name)))
                .with_help("give one with its groups, as in house/walls, or rename it in Tiled")),
        }
    };
    let has_tiles = |layer: &Layer| layer.element.tag == "layer";
    let is_used = |it: &&Layer| has_tiles(it) || it.element.all("object").next().is_some();
    let used: Vec<_> = layers.iter().filter(is_used).collect();
    let count = counted(layers.len(), "layer");
    match used[..] {
        [] => Err(Error::input("the map has no tile layer")),
        _ if !names.is_empty() => names.iter().map(find).collect(),
        [only] if has_tiles(only) => Ok(used),
        _ => Err(refusal(format!("the map has {count} of tiles or objects:"))),
    }
}
