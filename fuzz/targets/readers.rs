//! Any bytes give a clean error, or grids, queries or a legend. The grids are the same on the
//! general path, when the bytes arrive a few at a time.

#![no_main]

use std::io::Read;
use std::sync::LazyLock;

use pivotpath::read::{self, Format, Options, Reader};
use pivotpath::{Control, Grid, Map, Puzzle, Query, Result, Rules};
use pivotpath_fuzz::check;

static SNAKE: LazyLock<Rules> = LazyLock::new(Rules::snake);
static BLOXORZ: LazyLock<Rules> = LazyLock::new(|| Rules::preset("bloxorz").unwrap());

struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        let len = out.len().min(7);
        self.0.read(&mut out[..len])
    }
}

fn all(mut reader: Reader) -> (Vec<Result<Map>>, Vec<String>) {
    (std::iter::from_fn(|| reader.next_map().transpose()).collect(), reader.take_notes())
}

/// The options follow from the length, so that an ordinary file is a valid seed.
fn options(len: usize) -> Options {
    let options = Options::new().with_control(&Control::new().max_memory(1 << 20));
    match len % 16 {
        0 => options.invert(true),
        1 => options.legend("free=1,blocked=2,blocked=wall,start=é,goal=-1".parse().unwrap()),
        2 => options.legend("free= ,blocked=*,free=#".parse().unwrap()),
        3 => options.rules(&BLOXORZ),
        4 => options.format(Format::Literal),
        5 => options.format(Format::Rows),
        6 => options.weights(true),
        7 => options.legend("blocked= ".parse().unwrap()).weight("~", 2.5),
        8 => options.legend("free=-1,rest=blocked".parse().unwrap()),
        9 => options.layer("walls"),
        _ => options,
    }
}

fn grids(bytes: &[u8], options: &Options) {
    let whole = all(Reader::new(bytes, options));
    assert!(!whole.0.is_empty());
    assert_eq!(whole, all(Reader::new(Drip(bytes), options).without_fast_path()));
    whole.0.iter().filter_map(|map| map.as_ref().err()).for_each(check);
}

fn queries(bytes: &[u8]) {
    let grid = Grid::new(3, 4).unwrap();
    match read::queries(bytes, &grid, &SNAKE) {
        Ok(queries) => {
            assert!(queries.iter().all(|query| Puzzle::new(grid.clone(), &SNAKE, query).is_ok()));
        }
        Err(error) => check(&error),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    queries(bytes);
    let rows = String::from_utf8_lossy(bytes);
    Reader::of_rows(rows.lines(), &options(bytes.len())).only_map().err().iter().for_each(check);
    // A first line that is a legend is taken for one.
    let line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    match String::from_utf8_lossy(line).trim_end_matches('\n').parse() {
        Ok(legend) => grids(&bytes[line.len()..], &options(bytes.len()).legend(legend)),
        Err(error) => {
            check(&error);
            grids(bytes, &options(bytes.len()));
        }
    }
});
