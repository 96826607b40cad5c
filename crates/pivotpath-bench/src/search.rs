//! Single queries of other pieces, with nothing prepared, against `astar` of the `pathfinding` crate.

use pivotpath::generate::{Family, Generator};
use pivotpath::{Goal, Grid, Puzzle, Query, Start};

use crate::pieces::{Checks, Flat, Peer};
use crate::timing::{geometric_mean, heading, race, row, time, times};

const QUERIES: usize = 8;

pub(crate) fn run() {
    heading(
        "Single queries between scattered cells, eight with a route on each grid. Each peer's time is a multiple of pivotpath's.",
        &[
            "piece",
            "grid",
            "side",
            "pivotpath",
            "release",
            "A*, checking every cell",
            "A*, only new cells",
        ],
    );
    let families = [
        ("rooms", Family::Rooms, 0.0),
        ("maze", Family::Maze, 0.0),
        ("20% noise", Family::Random, 0.2),
    ];
    let mut ratios = Vec::new();
    for (name, family, density) in families {
        for side in [512, 1024] {
            let grid = Generator::new(side, side)
                .unwrap()
                .family(family)
                .density(density)
                .grid(0)
                .unwrap();
            ratios.push(compare(["domino", name], &grid));
        }
    }
    mean("domino", &ratios);

    let mut ratios = Vec::new();
    for side in [512, 1024] {
        let generator = Generator::new(side, side).unwrap().density(0.0005);
        ratios.push(compare(["20x40", "0.05% noise"], &generator.grid(0).unwrap()));
        let rooms =
            Generator::new(side / 16, side / 16).unwrap().family(Family::Maze).grid(0).unwrap();
        ratios.push(compare(["20x40", "maze, 16 times as large"], &enlarged(&rooms, 16)));
    }
    mean("20x40", &ratios);
}

fn mean(piece: &str, ratios: &[[f64; 3]]) {
    let [old, all, new] = [0, 1, 2].map(|peer| {
        times(geometric_mean(&ratios.iter().map(|pair| pair[peer]).collect::<Vec<_>>()))
    });
    println!("| `{piece}` | geometric mean | | | **{old}** | **{all}** | **{new}** |");
}

fn enlarged(grid: &Grid, scale: i32) -> Grid {
    let row = |row: i32| {
        (0..grid.cols() as i32 * scale)
            .map(|col| grid.is_blocked((row / scale, col / scale)))
            .collect()
    };
    Grid::from_rows(&(0..grid.rows() as i32 * scale).map(row).collect::<Vec<Vec<bool>>>()).unwrap()
}

/// `piece` is a preset or a rectangle.
fn compare([piece, name]: [&str; 2], grid: &Grid) -> [f64; 3] {
    let (rules, old_rules) =
        both!(lib::Rules::preset(piece).or_else(|_| piece.parse::<lib::Piece>()?.rules()).unwrap());
    // Multiples of irrational numbers scatter evenly.
    let scatter = |index: u32, prime: f64| {
        ((f64::from(index) * prime.sqrt()).fract() * grid.rows() as f64) as i32
    };
    let trips = (1..).map(|index| [2.0, 3.0, 5.0, 7.0].map(|prime| scatter(index, prime))).map(
        |trip @ [a, b, c, d]| {
            let query = Query::new().start(Start::at(a, b)).goal(Goal::at(c, d));
            (trip, Puzzle::new(grid.clone(), &rules, &query).unwrap())
        },
    );
    let (trips, puzzles): (Vec<[i32; 4]>, Vec<Puzzle>) =
        trips.filter(|(_, puzzle)| puzzle.cost().unwrap().found().is_some()).take(QUERIES).unzip();
    let (ours, old) = both!(|rules: lib::Rules| {
        let (grid, trips) = (converted!(grid), &trips);
        move || {
            let solve = |&[a, b, c, d]: &[i32; 4]| {
                let query = lib::Query::new().start(lib::Start::at(a, b)).goal(lib::Goal::at(c, d));
                let puzzle = lib::Puzzle::new(grid.clone(), &rules, &query).unwrap();
                puzzle.solve().unwrap().found().and_then(|route| route.cost().to_whole())
            };
            trips.iter().map(solve).collect()
        }
    });

    let flat = Flat::new(grid);
    let peers = [Checks::All, Checks::New].map(|checks| Peer::new(&flat, &rules, checks));
    let ask = |peer: &Peer<'_>| {
        puzzles.iter().map(|puzzle| peer.cost(puzzle.start(), puzzle.goals())).collect()
    };
    let ([ours, others @ ..], _) = race::<Vec<Option<u64>>, 4>([
        &ours(rules.clone()),
        &old(old_rules),
        &|| ask(&peers[0]),
        &|| ask(&peers[1]),
    ]);
    let ratios = others.map(|other| other / ours);
    let own =
        [format!("`{piece}`"), name.into(), grid.rows().to_string(), time(ours / QUERIES as f64)];
    row(&[&own[..], &ratios.map(times)].concat());
    ratios
}
