//! Vehicles on Nav2's maps, as whole processes.

use std::path::{Path, PathBuf};

use crate::command::{Version, output};
use crate::timing::{heading, race, row, time, times};

/// Both diagonals, and the longest trip that was found.
const WAREHOUSE_TRIPS: [&str; 3] = [
    "--from=-14.335,24.575,90 --to=14.405,-24.325,0",
    "--from=-14.275,-24.325,0 --to=14.285,24.515,90",
    "--from=-14.335,24.575,90 --to=-14.215,-24.235,90",
];

const DEPOT_TRIPS: [&str; 2] = ["--from=2,2,0 --to=28,13,0", "--from=2,13,0 --to=25,1.5,0"];

pub(crate) fn cart(maps: &[PathBuf]) {
    heading(
        "A cart of 1.2 m by 0.6 m across the warehouse.",
        &["trip", "headings", "cost", "pivotpath", "MiB", "release", "its MiB"],
    );
    for trip in WAREHOUSE_TRIPS {
        for headings in ["4", "8", "16"] {
            let flags = format!("--cart 1.2x0.6 --headings {headings} {trip}");
            let ([cost, old_cost], measures) = compare(&maps[0], [&flags; 2]);
            assert_eq!(cost.to_bits(), old_cost.to_bits());
            row(&[&[format!("`{trip}`"), headings.into(), format!("{cost:.2}")], &measures[..]]
                .concat());
        }
    }
}

pub(crate) fn forklift(maps: &[PathBuf]) {
    heading(
        "A forklift of 2.0 m by 0.9 m with a turning radius of 1 m across the depot, and the release with a 16-heading cart of that size.",
        &["trip", "cost", "the cart's", "pivotpath", "MiB", "release", "its MiB"],
    );
    for trip in DEPOT_TRIPS {
        let flags = ["--turn-radius 1", "--headings 16"]
            .map(|kind| format!("--cart 2.0x0.9 {kind} {trip}"));
        let (costs, measures) = compare(&maps[0], [&flags[0], &flags[1]]);
        let [cost, old_cost] = costs.map(|cost| format!("{cost:.2}"));
        row(&[&[format!("`{trip}`"), cost, old_cost], &measures[..]].concat());
    }
}

/// Gives each version its flags. Returns their costs, and the cells for their time and memory.
fn compare(map: &Path, flags: [&str; 2]) -> ([f64; 2], [String; 4]) {
    let [current, release] =
        [(Version::Current, flags[0]), (Version::Release, flags[1])].map(|(version, flags)| {
            let (printed, peak) = version.peak(|solve| solve.arg(map).args(flags.split(' ')));
            let cost: f64 = printed.trim().parse().unwrap();
            assert!(cost > 0.0, "{flags}");
            (cost, format!("{peak:.0}"), move || {
                output(version.solve().arg(map).args(flags.split(' '))) == printed
            })
        });
    let ([now, then], right) = race([&current.2, &release.2]);
    assert!(right);
    ([current.0, release.0], [time(now), current.1, times(then / now), release.1])
}
