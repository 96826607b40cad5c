use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::forms::Form;
use super::{Drip, Outcome, legend};
use crate::Grid;
use crate::read::{Options, Reader};

/// Widths on either side of a vector and of a word. In fewer than three columns, a row with a typo
/// cannot be told from a title.
fn grids() -> impl Strategy<Value = Vec<Vec<bool>>> {
    let cols =
        prop_oneof![3 => 3..12_usize, 1 => 30..34_usize, 1 => 62..66_usize, 1 => 126..200_usize];
    (2..6_usize, cols, select(&[0.0, 0.2, 0.5, 1.0]))
        .prop_flat_map(|(rows, cols, density)| vec(vec(prop::bool::weighted(density), cols), rows))
}

fn outcome(bytes: &[u8]) -> Outcome {
    Outcome::of(Reader::new(bytes, &Options::new()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1210),
        failure_persistence: None,
        ..ProptestConfig::with_cases(1000)
    })]

    #[test]
    fn a_grid_in_any_form_reads_back(grid in grids(), form in Form::any()) {
        let bytes = form.write(&form.spell(&grid), grid[0].len());
        let expected = Ok(vec![Grid::from_rows(&grid).unwrap().into()]);
        prop_assert_eq!(outcome(&bytes).maps, expected, "{}", bytes.escape_ascii());
    }

    #[test]
    fn a_grid_with_one_damaged_cell_is_refused(
        grid in grids(),
        form in Form::any(),
        (row, col) in any::<(Index, Index)>(),
        damage in select(&["2", "7", "x", "l", "?", "é", "lost", "doubled"]),
    ) {
        let mut cells = form.spell(&grid);
        let row = row.get_mut(&mut cells);
        let col = col.index(row.len());
        match damage {
            "lost" => drop(row.remove(col)),
            "doubled" => row.insert(col, row[col]),
            _ => row[col] = damage,
        }
        let bytes = form.write(&cells, grid[0].len());
        let maps = outcome(&bytes).maps;
        let placed = maps.as_ref().is_err_and(|error| error.place().is_some());
        prop_assert!(placed, "{}: {maps:?}", bytes.escape_ascii());
    }

    #[test]
    fn the_fast_and_general_paths_agree_however_the_input_is_cut(
        grid in grids(),
        form in Form::any(),
        edits in vec((any::<Index>(), 0..3_usize, select(&b"0012.#S ,;\t\r\n[]{}\"'/e\xc2"[..])), 0..3),
        options in select(vec![Options::new(), Options::new().invert(true), legend("free=2,goal=1")]),
        chunk in prop_oneof![1..4_usize, 60..70_usize, 1..2000_usize],
    ) {
        let mut bytes = form.write(&form.spell(&grid), grid[0].len());
        for (at, lost, byte) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + lost), [byte]);
        }
        let general = Outcome::of(Reader::new(&bytes[..], &options).without_fast_path());
        for chunk in [chunk, usize::MAX] {
            let fast = Outcome::of(Reader::new(Drip(&bytes, chunk), &options));
            prop_assert_eq!(&fast, &general, "{}", bytes.escape_ascii());
        }
    }
}
