//! pivotpath and its peers, side by side, with every answer checked. Prints Markdown tables.
//!
//! `cargo bench -p pivotpath-bench -- [SECTION]... [FOLDER]`, where the folder holds Moving AI maps
//! with their scenario files.

mod explain;
mod files;
mod maps;
mod pieces;
mod scale;
mod search;
mod snake;
mod timing;

use std::path::Path;

const SECTIONS: [(&str, fn()); 7] = [
    ("snake", snake::against_peers),
    ("sweep", snake::against_the_recurrence),
    ("search", search::run),
    ("files", files::speed),
    ("memory", files::memory),
    ("scale", scale::run),
    ("explain", explain::run),
];

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if args.is_empty() {
        SECTIONS.iter().filter(|(name, _)| *name != "sweep").for_each(|(_, run)| run());
    }
    // Cargo runs benchmarks in their package's folder.
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for arg in &args {
        match SECTIONS.iter().find(|(name, _)| name == arg) {
            Some((_, run)) => run(),
            None if root.join(arg).is_dir() => maps::run(&root.join(arg)),
            None => {
                panic!("`{arg}` is no folder, and none of {:?}", SECTIONS.map(|(name, _)| name))
            }
        }
    }
}
