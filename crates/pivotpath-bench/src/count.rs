//! What it costs to count the cheapest routes, in solves.

use pivotpath::generate::{Family, Generator};
use pivotpath::{Control, Puzzle, Query, Rules};

use crate::timing::{heading, race, row, time, times};

pub(crate) fn run() {
    heading(
        "`count` on solvable 1,000x1,000 snake grids, under a memory limit of 64 MiB.",
        &["grid", "digits", "count", "solve", "ratio"],
    );
    let (rules, query) = (Rules::snake(), Query::new());
    for (name, family, density) in [
        ("open", Family::Open, 0.0),
        ("10% noise", Family::Random, 0.1),
        ("rooms", Family::Rooms, 0.0),
    ] {
        let generator = Generator::new(1000, 1000).unwrap().family(family).density(density);
        let grid = generator.solvable(&rules, &query).grid(0).unwrap();
        let control = Control::new().max_memory(64 << 20);
        let puzzle = Puzzle::new(grid, &rules, &query).unwrap().with_control(&control);
        let routes = puzzle.count().unwrap();
        if family == Family::Open {
            // The routes are the orders of 998 moves right and 999 down.
            let log: f64 = (1..=998).map(|k| (f64::from(999 + k) / f64::from(k)).log10()).sum();
            let leading: f64 = routes.to_string()[..9].parse().unwrap();
            assert!((leading.log10() + (routes.digits() - 9) as f64 - log).abs() < 1e-8);
        }
        let ([count, solve], right) = race([&|| puzzle.count().unwrap() == routes, &|| {
            puzzle.solve().unwrap().found().is_some()
        }]);
        assert!(right);
        row(&[
            name.into(),
            routes.digits().to_string(),
            time(count),
            time(solve),
            times(count / solve),
        ]);
    }
}
