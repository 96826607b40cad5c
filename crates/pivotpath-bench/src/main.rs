//! pivotpath and its peers, side by side, with every answer checked. Prints Markdown
//! tables. The script `run` in this package's folder builds and starts it.
//!
//! The arguments are sections and folders. Without a section, all are run that have their data. The
//! folders hold Moving AI maps with their scenario files, Nav2's `warehouse` and `depot` maps, and
//! its sample Ackermann lattice for a turning radius of 1 m.

mod arcs;
mod command;
mod count;
mod explain;
mod files;
mod games;
mod levels;
mod maps;
mod pieces;
mod scale;
mod search;
mod snake;
mod timing;
mod vehicles;

use std::path::{Path, PathBuf};
use std::time::Instant;

enum Section {
    Generated(fn()),
    /// It runs on the files in the folders whose names end in these ways, in that order.
    OnFiles(&'static [&'static str], fn(&[PathBuf])),
}

const SECTIONS: [(&str, Section); 17] = [
    ("snake", Section::Generated(snake::against_peers)),
    ("small", Section::Generated(snake::small)),
    ("sweep", Section::Generated(snake::against_the_recurrence)),
    ("files", Section::Generated(files::speed)),
    ("memory", Section::Generated(files::memory)),
    ("search", Section::Generated(search::run)),
    ("explain", Section::Generated(explain::run)),
    ("count", Section::Generated(count::run)),
    ("scale", Section::Generated(scale::run)),
    ("games", Section::Generated(games::run)),
    ("levels", Section::Generated(levels::run)),
    ("fields", Section::OnFiles(&[".map.scen"], maps::fields)),
    ("scenarios", Section::OnFiles(&[".map.scen"], maps::scenarios)),
    ("sharing", Section::OnFiles(&["32room_000.map.scen"], maps::sharing)),
    ("cart", Section::OnFiles(&["warehouse.yaml"], vehicles::cart)),
    ("forklift", Section::OnFiles(&["depot.yaml"], vehicles::forklift)),
    ("arcs", Section::OnFiles(&["depot.yaml", "ackermann-1m.json"], arcs::run)),
];

fn main() {
    assert!(
        command::path().exists(),
        "start this with crates/pivotpath-bench/run, which builds the command too"
    );
    let known = SECTIONS.map(|(name, _)| name);
    let (names, folders): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|arg| known.contains(&arg.as_str()));
    let mut files = Vec::new();
    for folder in &folders {
        let entries = Path::new(folder).read_dir();
        let entries =
            entries.unwrap_or_else(|_| panic!("`{folder}` is no folder, and none of {known:?}"));
        files.extend(entries.map(|entry| entry.unwrap().path()));
    }
    files.sort();

    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    for (name, section) in SECTIONS.iter().filter(|(name, _)| is_wanted(name)) {
        let began = Instant::now();
        match section {
            Section::Generated(run) => run(),
            Section::OnFiles(endings, run) => {
                let ending_in = |ending: &'static str| {
                    files.iter().filter(move |path| path.to_string_lossy().ends_with(ending))
                };
                if let Some(ending) = endings.iter().find(|&it| ending_in(it).next().is_none()) {
                    eprintln!("\n`{name}` is left out: give a folder that holds *{ending}");
                    continue;
                }
                run(&endings.iter().copied().flat_map(ending_in).cloned().collect::<Vec<_>>());
            }
        }
        eprintln!("\n`{name}` took {:.0} s", began.elapsed().as_secs_f64());
    }
}
