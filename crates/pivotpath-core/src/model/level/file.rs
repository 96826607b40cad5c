//! Level files.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::{FORMAT, Level, Source, Tile, too_large};
use crate::model::Rules;
use crate::model::toml_source::{Schema, TomlSource};
use crate::support::{Error, ErrorKind, Result, limits};

const SCHEMA: Schema = Schema {
    name: "level file",
    format: FORMAT,
    kind: ErrorKind::Input,
    top_keys: &["map", "rules"],
    missing: |key| match key {
        "format" => "add format = 1 as the first line",
        _ => "add it above the first table, with the rows between lines of \"\"\"",
    },
    expected: |_, expected| match expected {
        "a string" => "one string in quotes",
        "a boolean" => "true or false",
        "i64" | "f64" => "a number",
        _ => "a table such as [tiles.a]",
    },
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: i64,
    description: Option<String>,
    rules: Option<Spanned<String>>,
    map: Spanned<Rows>,
    #[serde(default)]
    tiles: BTreeMap<Spanned<String>, Tile>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the rows of the map here, between lines of \"\"\"")]
enum Rows {
    Lines(String),
    List(Vec<String>),
}

/// Where the values of the tiles' keys stand.
#[derive(Deserialize)]
struct Spans {
    #[serde(default)]
    tiles: BTreeMap<String, BTreeMap<String, Spanned<IgnoredAny>>>,
}

impl Level {
    /// Reads the text of a level file, whose rules are a preset if it names any.
    ///
    /// # Errors
    /// If it is not TOML, has an unknown key or a newer `format`, or holds several levels. The error
    /// has the place.
    pub fn from_toml(text: &str) -> Result<Self> {
        let levels = Self::all_from_toml(text, Rules::preset)?;
        let [level] =
            levels.try_into().map_err(|_| Error::input("the text holds several levels"))?;
        Ok(level)
    }

    /// Reads levels that follow one another, each further one from its line `format = 1`. `rules`
    /// gives the rules that a level names.
    ///
    /// # Errors
    /// As [`from_toml`](Self::from_toml), or the error of `rules`.
    pub fn all_from_toml(
        text: &str,
        mut rules: impl FnMut(&str) -> Result<Rules>,
    ) -> Result<Vec<Self>> {
        if text.len() > limits::LEVEL_FILE {
            return Err(too_large());
        }
        let text: Arc<str> = text.trim_start_matches('\u{feff}').into();
        let is_header = |line: &&str| {
            line.strip_prefix("format").is_some_and(|rest| rest.trim_start().starts_with('='))
        };
        let further = text.lines().filter(is_header).skip(1);
        let ends = further.map(|line| line.as_ptr().addr() - text.as_ptr().addr());
        let mut start = 0;
        let next = |end| {
            let bytes = std::mem::replace(&mut start, end)..end;
            level(
                &TomlSource::open(&SCHEMA, &text, bytes)?,
                Source::new(Arc::clone(&text)),
                &mut rules,
            )
        };
        ends.chain([text.len()]).map(next).collect()
    }
}

fn level(
    toml: &TomlSource,
    mut source: Source,
    rules: impl FnOnce(&str) -> Result<Rules>,
) -> Result<Level> {
    let file: File = toml.parse()?;
    let mut tiles = BTreeMap::new();
    for (key, tile) in file.tiles {
        let letter = Level::letter(key.get_ref());
        tiles.insert(letter.map_err(|error| toml.at(key.span(), error))?, tile);
    }
    let named = file.rules.map(|name| match rules(name.get_ref()) {
        Ok(rules) => Ok((Some(name.into_inner()), rules)),
        Err(error) if error.file().is_some() => Err(error),
        Err(error) => Err(toml.at(name.span(), error)),
    });
    let rules = named.transpose()?;
    for (letter, keys) in toml.parse::<Spans>()?.tiles {
        for (key, value) in keys {
            source.keys.push((letter.chars().next(), key, toml.whole(value.span())));
        }
    }
    source.keys.push((None, "map".into(), toml.whole(file.map.span())));
    let map = match file.map.into_inner() {
        Rows::Lines(lines) => lines,
        Rows::List(rows) => rows.join("\n"),
    };
    Ok(Level { tiles, rules, description: file.description, ..Level::parse(&map, source)? })
}
