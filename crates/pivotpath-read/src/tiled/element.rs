//! The two syntaxes of a Tiled map, TMX and JSON, as one tree in the words of TMX.

use std::collections::BTreeMap;
use std::str::FromStr;

use roxmltree::Node;
use serde_json::value::RawValue;

use crate::scan::shorten;
use pivotpath_core::{Error, Place, Result, limits};

#[derive(Default)]
pub(super) struct Element {
    pub(super) tag: String,
    /// Tiles are under `data`, as base64 or numbers divided by commas, and a shape's corners under
    /// `polygon` or `polyline`. Another shape has its name, without a value.
    attributes: BTreeMap<String, String>,
    pub(super) children: Vec<Self>,
}

/// The lists of JSON that hold elements, and their tags.
const LISTS: [(&str, &str); 4] =
    [("layers", "layer"), ("chunks", "chunk"), ("objects", "object"), ("tilesets", "tileset")];

impl Element {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let body = text.trim_start();
        if !body.starts_with('<') {
            let map = serde_json::from_str(text)
                .map_err(|error| broken(text, error.line(), error.column(), &error))?;
            return Self::of_json("map", map, 0);
        }
        // Old versions of Tiled name a DTD, which is never fetched. Entities could grow without bound.
        let options = roxmltree::ParsingOptions {
            allow_dtd: !text.contains("<!ENTITY"),
            ..Default::default()
        };
        let tree = roxmltree::Document::parse_with_options(body, options).map_err(|error| {
            let above = text[..text.len() - body.len()].matches('\n').count();
            broken(text, error.pos().row as usize + above, error.pos().col as usize, &error)
        })?;
        Self::of_xml(tree.root_element(), 0)
    }

    fn of_json(tag: &str, fields: BTreeMap<String, &RawValue>, depth: usize) -> Result<Self> {
        let mut element = Self::new(tag, depth)?;
        let fields = fields.into_iter().map(|(key, value)| (key, value.get()));
        for (key, value) in fields.filter(|(_, value)| !matches!(*value, "null" | "false")) {
            if let Some((_, tag)) = LISTS.iter().find(|(list, _)| *list == key) {
                let wrong = |_| damaged(format_args!("`{key}` must be a list of objects"));
                for fields in serde_json::from_str::<Vec<_>>(value).map_err(wrong)? {
                    element.children.push(Self::of_json(tag, fields, depth + 1)?);
                }
            } else if key.starts_with("poly") {
                let points = serde_json::from_str::<Vec<BTreeMap<&str, f64>>>(value);
                let points = points.map_err(|_| damaged("a polygon is broken"))?;
                let numbers = points.iter().flat_map(BTreeMap::values).map(f64::to_string);
                element.attributes.insert(key, numbers.collect::<Vec<_>>().join(","));
            } else {
                let bare = |_| value.trim_matches(['[', ']']).into();
                element.attributes.insert(key, serde_json::from_str(value).unwrap_or_else(bare));
            }
        }
        if tag == "layer" && !matches!(element.text("type"), "tilelayer" | "") {
            element.tag = element.text("type").into();
        }
        Ok(element)
    }

    fn of_xml(node: Node, depth: usize) -> Result<Self> {
        let mut element = Self::new(node.tag_name().name(), depth)?;
        let mut data = String::new();
        // A layer's `data` element is taken as part of it.
        for part in [node].into_iter().chain(node.children().filter(|it| it.has_tag_name("data"))) {
            let attributes = part.attributes().map(|it| (it.name().into(), it.value().into()));
            element.attributes.extend(attributes);
            for child in part.children() {
                match child.tag_name().name() {
                    "" => data.extend(child.text().filter(|_| child.is_text())),
                    "tile" => data.extend([child.attribute("gid").unwrap_or("0"), ","]),
                    "data" => {}
                    shape @ ("polygon" | "polyline" | "ellipse") => {
                        let points = child.attribute("points").unwrap_or_default();
                        element.attributes.insert(shape.into(), points.into());
                    }
                    _ => element.children.push(Self::of_xml(child, depth + 1)?),
                }
            }
        }
        element.attributes.insert("data".into(), data);
        Ok(element)
    }

    fn new(tag: &str, depth: usize) -> Result<Self> {
        if depth > limits::NESTING {
            return Err(Error::limit("the nesting of layers", limits::NESTING));
        }
        Ok(Self { tag: tag.into(), ..Self::default() })
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.attributes.contains_key(key)
    }

    pub(super) fn text(&self, key: &str) -> &str {
        self.attributes.get(key).map_or("", String::as_str)
    }

    /// An attribute that is 0 if it is left out.
    pub(super) fn number<T: FromStr + Default>(&self, key: &str) -> Result<T> {
        let Some(text) = self.attributes.get(key) else { return Ok(T::default()) };
        let wrong =
            |_| damaged(format_args!("the {key} of a {} cannot be `{}`", self.tag, shorten(text)));
        text.trim().parse().map_err(wrong)
    }

    pub(super) fn pair(&self, keys: [&str; 2]) -> Result<[f64; 2]> {
        Ok([self.number(keys[0])?, self.number(keys[1])?])
    }

    pub(super) fn all<'e>(&'e self, tag: &'e str) -> impl Iterator<Item = &'e Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::input(cause).with_help("save the map again in Tiled, as TMX or JSON")
}

fn broken(text: &str, line: usize, column: usize, cause: &dyn std::fmt::Display) -> Error {
    let above: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let (start, cause) = (above + column.saturating_sub(1), cause.to_string());
    let cause = cause.split(" at ").next().unwrap_or_default();
    damaged(format_args!("the Tiled map is broken: {cause}"))
        .at(Place::in_text(text, start..start + 1))
}
