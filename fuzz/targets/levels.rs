//! Any bytes give a clean error, or levels. Each gives a clean error or a route that can be replayed,
//! and reads back as it prints.

#![no_main]

use std::sync::LazyLock;

use pivotpath::read::{Format, Options, Reader};
use pivotpath::{Control, Level, Map, Move, Puzzle, Query, Result, Rules};

static SNAKE: LazyLock<Rules> = LazyLock::new(Rules::snake);

fn play(map: &Map) -> Result<()> {
    if let Some(tiles) = map.tiles() {
        let text = tiles.level().to_string();
        assert_eq!(Level::from_toml(&text).unwrap().to_string(), text);
    }
    let (rules, control) = (map.rules().unwrap_or(&SNAKE), Control::new().max_memory(1 << 18));
    let puzzle = Puzzle::under(map.clone(), rules, &Query::new(), &control)?;
    if let Some(route) = puzzle.solve()?.found() {
        assert!(puzzle.after(route.moves().map(Move::name)).unwrap().is_solved());
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut reader = Reader::new(bytes, &Options::new().format(Format::Level));
    for map in std::iter::from_fn(|| reader.next_map().transpose()) {
        map.and_then(|map| play(&map)).err().iter().for_each(pivotpath_fuzz::check);
    }
});
