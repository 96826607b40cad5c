//! Level files, and rows of letters whose tiles are given as data.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::documents::{rules, text_of, try_out, whole};
use crate::legend::Legend;
use crate::options::Options;
use crate::scan::{PAGE_SPACES, Scan, is_break};
use pivotpath_core::support::remedy::{message, option};
use pivotpath_core::{Error, Level, Map, Result, Rules, limits};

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

/// All the levels of the input.
pub(crate) fn read(scan: &mut Scan) -> Result<Vec<Level>> {
    let Scan { input, options, files, .. } = scan;
    let (bytes, mut memory) = whole(input, limits::LEVEL_FILE, "the level", &options.control)?;
    // The text, TOML's view of it, and the letters.
    try_out(&mut memory, 8 * bytes.len() as u64)?;
    let text = text_of(&bytes)?.replace(PAGE_SPACES, " ");
    let text = unfenced(&text);
    if options.tiles.is_empty() || begins(text) {
        Level::all_from_toml(text, |name| named_rules(name, files))
    } else {
        Ok(vec![Level::new(text)?])
    }
}

/// The error for tiles that are given with another kind of input.
pub(crate) fn needs_letters() -> Error {
    Error::input(message![option("tiles"), " needs a level or rows of letters"])
}

/// A level as a map, with what the options say in place of what its file does.
pub(crate) fn map(mut level: Level, options: &Options) -> Result<Map> {
    let meanings = [
        ("legend", options.legend != Legend::default()),
        ("weights", options.weights),
        ("invert", options.invert),
    ];
    if let Some((name, _)) = meanings.into_iter().find(|&(_, is_given)| is_given) {
        return Err(Error::input(message![option(name), " does not go with a level"])
            .with_help("a level's tiles say what its letters mean"));
    }
    for (key, tile) in &options.tiles {
        level = level.tile(Level::letter(key)?, tile.clone());
    }
    for (key, weight) in &options.weighed {
        let letter = Level::letter(key)?;
        let mut tile = level.tiles().get(&letter).cloned().unwrap_or_default();
        tile.weight = Some(*weight);
        level = level.tile(letter, tile);
    }
    level.map_for(options.rules.as_ref())
}

/// Without the fences of a Markdown block round it. Its lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|letter| letter != '\n'))
}

/// A preset's name comes before a file of that name, and a word that is neither is taken for a
/// misspelt preset. A file is found from the folder of the first of `files`, and added to them.
fn named_rules(name: &str, files: &mut Vec<PathBuf>) -> Result<Rules> {
    let path = files.first().and_then(|level| level.parent()).unwrap_or(Path::new("")).join(name);
    if Rules::preset_names().any(|it| it == name)
        || !(name.contains(['.', '/', '\\']) || path.exists())
    {
        return Rules::preset(name);
    } else if files.is_empty() {
        let cause = format!("the rule file `{name}` is found from the level's folder");
        return Err(Error::input(cause).with_help("give the level by its path, or name a preset"));
    } else if !path.is_file() {
        return Err(Error::input(format_args!("there is no rule file `{}`", path.display())));
    }
    let read = File::open(&path).map_err(Error::from).and_then(rules);
    let read = read.map_err(|error| error.in_file(path.display()));
    files.push(path);
    read
}
