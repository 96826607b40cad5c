//! The families, their formats, and solvable grids.

use pivotpath::generate::{Family, Format, Generator};
use pivotpath::read::{Options, Reader};
use pivotpath::{Goal, Grid, Piece, Puzzle, Query, Rules, Start};

const FAMILIES: [Family; 5] =
    [Family::Open, Family::Random, Family::Braid, Family::Rooms, Family::Maze];

fn generator(rows: usize, cols: usize, family: Family) -> Generator {
    Generator::new(rows, cols).unwrap().family(family)
}

fn puzzle(grid: Grid, rules: &Rules) -> Puzzle {
    Puzzle::new(grid, rules, &Query::new()).unwrap()
}

fn blocked(grid: &Grid) -> usize {
    grid.to_string().matches('#').count()
}

#[test]
fn every_format_reads_back_as_the_grids_that_were_made() {
    for (family, (rows, cols)) in
        FAMILIES.into_iter().zip([(1, 1), (9, 70), (33, 64), (40, 37), (15, 129)])
    {
        for (format, count) in
            [(Format::Json, 3), (Format::Rows, 1), (Format::Sized, 3), (Format::Pbm, 3)]
        {
            let (generator, mut bytes) = (generator(rows, cols, family), Vec::new());
            (0..count).for_each(|index| generator.write(index, format, &mut bytes).unwrap());
            let mut reader = Reader::new(&bytes[..], &Options::new());
            for index in 0..count {
                assert_eq!(
                    reader.next_map().unwrap().unwrap().grid(),
                    &generator.grid(index).unwrap(),
                    "{format:?}"
                );
            }
            assert_eq!(reader.next_map(), Ok(None));
        }
    }
}

#[test]
fn the_density_is_the_share_of_blocked_cells() {
    for density in [0.0, 0.01, 0.2, 0.5, 0.85, 1.0] {
        let share = blocked(&generator(300, 300, Family::Random).density(density).grid(0).unwrap())
            as f64
            / 9e4;
        assert!((share - density).abs() < 0.005, "{share} for {density}");
    }
    assert!(generator(3, 3, Family::Random).density(20.0).grid(0).is_err());
}

#[test]
fn seeds_and_numbers_give_different_grids() {
    let grid = |seed, index| generator(20, 20, Family::Random).seed(seed).grid(index).unwrap();
    assert!(grid(0, 1) != grid(1, 0) && grid(0, 0) != grid(0, 1) && grid(0, 0) != grid(1, 0));
}

#[test]
fn a_braid_of_any_size_is_solvable_and_forces_turns() {
    for (rows, cols) in (2..50).map(|side| (side, side)).chain([(20, 90), (90, 20), (400, 400)]) {
        let grid = generator(rows, cols, Family::Braid).grid(0).unwrap();
        let moves =
            puzzle(grid, &Rules::snake()).cost().unwrap().found().unwrap().to_whole().unwrap()
                as usize;
        assert!(moves + 3 - rows - cols >= rows.min(cols) / 20);
    }
}

#[test]
fn the_hardest_grids_meet_the_upper_bound_whatever_the_seed() {
    for (side, index) in (2..=130).chain([1000]).flat_map(|side| [(side, 0), (side, 1), (side, 2)])
    {
        let grid = generator(side, side, Family::Hardest).grid(index).unwrap();
        let most = 2 * side - 3 + 2 * ((side - 1) / 3);
        let moves = puzzle(grid.clone(), &Rules::snake()).cost().unwrap().found();
        assert_eq!(moves, Some((most as u64).into()), "\n{grid}");
    }
    assert!(generator(4, 5, Family::Hardest).grid(0).unwrap_err().to_string().contains("square"));
}

#[test]
fn no_grid_of_four_a_side_is_harder_than_the_hardest() {
    let moves = |cells: u16| {
        let row = |row: u16| [0_u16, 1, 2, 3].map(|col| (cells >> (4 * row + col)) & 1_u16);
        pivotpath::minimum_moves(&[0, 1, 2, 3].map(row)).unwrap()
    };
    assert_eq!((0..1 << 12).map(|inner| moves(inner << 2)).max(), Some(Some(7)));
}

#[test]
fn a_maze_is_a_tree_and_rooms_are_all_joined() {
    let wide = "3x3".parse::<Piece>().unwrap().turn(pivotpath::Turn::None).rules().unwrap();
    for seed in 0..20 {
        let maze = generator(39, 59, Family::Maze).seed(seed).grid(0).unwrap();
        assert_eq!(39 * 59 - blocked(&maze), 9 * 150 + 3 * 149);
        assert_eq!(puzzle(maze, &wide).cost_field().unwrap().iter().count(), 150 + 3 * 149);
        let rooms = generator(50, 70, Family::Rooms).seed(seed).grid(0).unwrap();
        assert!(puzzle(rooms, &wide).cost().unwrap().found().is_some());
    }
}

#[test]
fn solvable_grids_have_a_route_under_any_preset() {
    for rules in Rules::preset_names().map(|name| Rules::preset(name).unwrap()) {
        let generator =
            generator(12, 12, Family::Random).density(0.25).solvable(&rules, &Query::new());
        assert!((0..3).all(|index| {
            puzzle(generator.grid(index).unwrap(), &rules).cost().unwrap().found().is_some()
        }));
    }
}

#[test]
fn it_says_why_no_solvable_grid_is_given() {
    let error = |density, query: &Query| {
        generator(9, 9, Family::Random)
            .density(density)
            .solvable(&Rules::snake(), query)
            .grid(0)
            .unwrap_err()
            .to_string()
    };
    assert!(error(1.0, &Query::new()).contains("lower the density"));
    assert!(
        error(0.0, &Query::new().start(Start::at(4, 4)).goal(Goal::at(0, 0)))
            .contains("even with no blocked cell")
    );
}
