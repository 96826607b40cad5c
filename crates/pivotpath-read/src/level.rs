//! Level files, and rows of letters whose tiles are given as data.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::documents::{rules, text_of, whole};
use crate::encoding::{PAGE_SPACES, is_break};
use crate::input::Input;
use crate::legend::Legend;
use crate::options::Options;
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Error, Level, Map, Result, Rules, limits};

/// The levels of one input that have not been handed out yet.
pub(crate) struct Levels {
    levels: std::vec::IntoIter<Level>,
}

/// Whether this is the head of a level file, perhaps with a key missing. In a program, `map` may be
/// the name of a plain grid, so that key alone does not count.
pub(crate) fn begins(text: &str) -> bool {
    let lines = || text.split(is_break).flat_map(str::lines).map(str::trim_start);
    let value = |key: &'static str| {
        lines()
            .find_map(|line| line.strip_prefix(key)?.trim_start().strip_prefix('='))
            .map(str::trim)
    };
    let has_format = value("format").is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    let is_block = |map: &str| map.starts_with("\"\"\"") || map.starts_with("'''");
    match (value("map"), value("rules")) {
        _ if lines().any(|line| line.starts_with("[tiles.") || line.starts_with("[tiles]")) => true,
        (Some(map), rules) => has_format || (is_block(map) && rules.is_some()),
        (None, rules) => has_format && rules.is_some(),
    }
}

impl Levels {
    /// Reads the rest of `input`, and adds to `files` the rule files that it names, which are found
    /// from the folder of `path`.
    pub(crate) fn read(
        input: &mut Input,
        path: Option<&Path>,
        options: &Options,
        files: &mut Vec<PathBuf>,
    ) -> Result<Self> {
        check(options)?;
        let (bytes, mut memory) =
            whole(&mut *input, limits::LEVEL_FILE, "the level", &options.control)?;
        input.check()?;
        // The text, TOML's view of it, and the letters.
        memory.grow(8 * bytes.len() as u64)?;
        let text = text_of(&bytes)?.replace(PAGE_SPACES, " ");
        let text = unfenced(&text);
        let levels = if options.tiles.is_empty() || begins(text) {
            Level::all_from_toml(text, |name| named_rules(name, path, files))?
        } else {
            vec![bare_rows(text)?]
        };
        Ok(Self { levels: levels.into_iter() })
    }

    pub(crate) fn of_rows(rows: &[String], options: &Options) -> Result<Self> {
        check(options)?;
        Ok(Self { levels: vec![Level::from_rows(rows)?].into_iter() })
    }

    /// The error for tiles that are given with another kind of input.
    pub(crate) fn need_letters() -> Error {
        Error::input(message![option("tiles"), " needs a level or rows of letters"])
    }

    /// The next level as a map, with what the options say in place of what the file does.
    pub(crate) fn next(&mut self, options: &Options) -> Result<Option<Map>> {
        let Some(mut level) = self.levels.next() else { return Ok(None) };
        for (key, tile) in &options.tiles {
            level = level.tile(Level::letter(key)?, tile.clone());
        }
        for (key, weight) in &options.weighed {
            let letter = Level::letter(key)?;
            let mut tile = level.tiles().get(&letter).cloned().unwrap_or_default();
            tile.weight = Some(*weight);
            level = level.tile(letter, tile);
        }
        level.map_for(options.rules.as_ref()).map(Some)
    }
}

/// Without the fences of a Markdown block round it. Its lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|letter| letter != '\n'))
}

/// Refuses the options that would give letters another meaning.
fn check(options: &Options) -> Result<()> {
    let given = [
        ("legend", options.legend != Legend::default()),
        ("weights", options.weights),
        ("invert", options.invert),
    ];
    given.into_iter().find(|it| it.1).map_or(Ok(()), |(name, _)| {
        Err(Error::input(message![option(name), " does not go with a level"])
            .with_help("a level's tiles say what its letters mean"))
    })
}

/// A preset's name comes before a file of that name, and a word that is neither is taken for a
/// misspelt preset.
fn named_rules(name: &str, level: Option<&Path>, files: &mut Vec<PathBuf>) -> Result<Rules> {
    let path = level.and_then(Path::parent).unwrap_or(Path::new("")).join(name);
    if Rules::preset_names().any(|it| it == name)
        || !(name.contains(['.', '/', '\\']) || path.exists())
    {
        return Rules::preset(name);
    } else if level.is_none() {
        return Err(Error::input(format_args!(
            "the rule file `{name}` is found from the level's folder"
        ))
        .with_help("give the level by its path, or name a preset"));
    } else if !path.is_file() {
        return Err(Error::input(format_args!("there is no rule file `{}`", path.display())));
    }
    let read = File::open(&path).map_err(Error::from).and_then(rules);
    let read = read.map_err(|error| error.in_file(path.display()));
    files.push(path);
    read
}

/// One row on each line; or as front ends send them, a JSON list of rows or of lists of letters.
fn bare_rows(text: &str) -> Result<Level> {
    let lists = || {
        serde_json::from_str::<Vec<Vec<String>>>(text)
            .map(|rows| rows.iter().map(|row| row.concat()).collect())
    };
    match serde_json::from_str::<Vec<String>>(text).or_else(|_| lists()) {
        Ok(rows) => Level::from_rows(&rows),
        Err(_) => Level::new(text),
    }
}
