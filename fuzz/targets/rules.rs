//! Any bytes give a clean error, or rules with which a grid can be read and a puzzle set.

#![no_main]

use pivotpath::read::{self, Options};
use pivotpath::{Puzzle, Query};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let puzzle = read::rules(bytes).and_then(|rules| {
        let map = read::map(b"....\n.#..\n....", &Options::new().rules(&rules))?;
        Puzzle::new(map, &rules, &Query::new())
    });
    puzzle.err().iter().for_each(pivotpath_fuzz::check);
});
