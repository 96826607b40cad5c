mod plans;

use std::collections::BTreeSet;

use super::figure::Figures;
use super::point::Point;
use super::{Motion, Picture, palette};
use pivotpath_core::testing::{EXAMPLE, grid, hall, noise, puzzle, seeded};
use pivotpath_core::{Cell, Goal, Grid, Map, Move, Piece, Puzzle, Query, Rules, Weight};

fn picture(puzzle: &Puzzle) -> Picture {
    Picture::explained(&puzzle.explain().unwrap())
}

fn motions(rules: &Rules) -> impl Iterator<Item = (&Move, Motion)> {
    rules.moves().iter().map(|step| (step, Motion::of(rules, step)))
}

/// Corridors that take a point back and forth across the whole grid.
fn serpentine(rows: usize, cols: usize) -> Puzzle {
    let gap = |row: usize| if row % 4 == 1 { cols - 1 } else { 0 };
    let line = |row| (0..cols).map(|col| row % 2 == 1 && col != gap(row)).collect::<Vec<_>>();
    let grid = Grid::from_rows(&(0..rows).map(line).collect::<Vec<_>>()).unwrap();
    Puzzle::new(grid, &Rules::preset("octile").unwrap(), &Query::new()).unwrap()
}

#[test]
fn every_swing_carries_the_piece_onto_its_landing_the_way_that_its_name_says() {
    let presets = ["snake", "domino", "rod", "robot"].map(|name| Rules::preset(name).unwrap());
    let pieces = ["##/#.", "2x3", "1x1", "##./.##"].map(|text| text.parse::<Piece>().unwrap());
    let pieces = pieces.iter().flat_map(|piece| [piece.clone(), piece.clone().pivot(-1.5, 2.5)]);
    for rules in presets.into_iter().chain(pieces.map(|piece| piece.rules().unwrap())) {
        for (step, motion) in motions(&rules).filter(|(step, _)| step.from() != step.to()) {
            let Motion::Swing { degrees, .. } = motion else { panic!("{step:?} is {motion:?}") };
            assert!(step.name() == "turn" || (degrees < 0.0) == step.name().starts_with("ccw"));
            let from = rules.pose(step.from()).at(0, 0);
            let carried =
                rules.cells(from).map(|cell| motion.carry(Point::centre(cell), 1.0).cell());
            let landing: BTreeSet<Cell> = rules.cells(step.apply(from)).collect();
            assert_eq!(carried.collect::<BTreeSet<_>>(), landing, "{step:?}");
        }
    }
}

#[test]
fn a_turn_without_a_telling_name_swings_through_the_cell_that_it_needs() {
    let swing = |clear: (i32, i32), offset: (i32, i32)| {
        let turn =
            Move::named("a").from("flat").to("tall").offset(offset.0, offset.1).clear([clear]);
        let rules = Rules::builder().pose("flat", "##").pose("tall", "#/#").add_move(turn);
        motions(&rules.build().unwrap()).next().unwrap().1
    };
    assert_eq!(swing((1, 1), (0, 0)), Motion::Swing { row: 0.5, col: 0.5, degrees: 90.0 });
    assert_eq!(swing((1, 0), (0, 1)), Motion::Swing { row: 0.5, col: 1.5, degrees: -90.0 });
}

#[test]
fn a_block_topples_and_a_cart_turns_about_its_centre() {
    for (step, motion) in motions(&Rules::preset("bloxorz").unwrap()) {
        assert_eq!(motion, if step.from() == step.to() { Motion::Slide } else { Motion::Morph });
    }
    let cart = hall(20);
    let first_turn = motions(cart.rules()).find(|(step, _)| step.name() == "ccw").unwrap().1;
    assert_eq!(first_turn, Motion::Swing { row: 1.5, col: 3.5, degrees: -45.0 });
}

#[test]
fn an_outline_goes_round_each_part_of_a_piece_and_each_hole() {
    for (drawing, loops) in [("##/#.", 1), ("###/#.#/###", 2), ("#./.#", 2), ("#.#/.#.", 3)] {
        let rules = Rules::builder().pose("it", drawing).add_move(Move::named("on").offset(0, 1));
        let rules = rules.build().unwrap();
        let (figures, pose) = (Figures::of(&rules), &rules.poses()[0]);
        let outline = figures.outline(pose.at(0, 0));
        assert_eq!(outline.len(), loops, "{drawing}");
        assert!(
            outline.iter().flatten().all(|point| pose.shape().contains(point.cell())),
            "{drawing}"
        );
    }
}

/// The colour of each cell in the PNG of a small grid, off the trail and the eyes.
fn cell_colours(picture: &Picture) -> impl Fn(usize, usize) -> u32 + use<> {
    let bytes = std::io::Cursor::new(picture.png().unwrap());
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let stride = reader.next_frame(&mut pixels).unwrap().line_size;
    // The margin is 40 pixels and a cell 120.
    move |row, col| {
        let pixel = &pixels[(70 + 120 * row) * stride + 3 * (100 + 120 * col)..];
        u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])
    }
}

#[test]
fn a_png_has_each_thing_where_it_belongs() {
    let (grid, query) = (grid(&["....#...", "....####"]), Query::new().goal(Goal::at(0, 6)));
    let puzzle = Puzzle::new(grid, &Rules::snake(), &query).unwrap();
    let colour = cell_colours(&picture(&puzzle));
    let seen = [colour(0, 0), colour(1, 0), colour(1, 5)];
    assert_eq!(seen, [palette::PIECE, palette::REACH, palette::WALL].map(|paint| paint.light));
    assert_eq!([colour(0, 4), colour(0, 7)], [palette::REPAIR.light, palette::GOAL.light]);
}

#[test]
fn the_headline_says_why_there_is_no_route() {
    for (rules, row, headline) in [
        ("snake", "#...", "Start blocked: freeing 1 cell opens a route"),
        ("snake", "..##", "Goal blocked: freeing 2 cells opens a route"),
        ("robot", "....", "Start blocked, whatever is freed"),
    ] {
        assert_eq!(picture(&puzzle(rules, &[row])).headline(), headline);
    }
}

#[test]
fn the_route_is_readable_without_colour() {
    assert_eq!(
        picture(&puzzle("snake", &EXAMPLE)).terminal(80, 24).still(),
        "\
┌────────────┐
│SSSS→ ↻ · ██│
│████→ ↓ ██· │
│· · · ↓ ████│
│· · ██↓ ██· │
│· ████↓ → ↓ │
│· ████↺ GGGG│
└────────────┘
11 moves
SS start  GG goal
"
    );
}

#[test]
fn a_frame_lights_the_room_that_a_turn_needed() {
    let frame = picture(&puzzle("snake", &EXAMPLE)).terminal(80, 24).frame(3);
    assert!(frame.contains("│· → @@++· ██│\n│████@↓++██· │"), "{frame}");
    assert!(frame.contains("move 3 of 11: cw, to 0,2,vertical"), "{frame}");
}

#[test]
fn without_a_route_the_reach_and_the_repair_are_drawn() {
    let still = picture(&puzzle("snake", &["....#...", "....#..."])).terminal(80, 24).still();
    for symbol in ["SS", "~ ", "NN", "XX", "GG", "freeing 1 cell opens one"] {
        assert!(still.contains(symbol), "{still}");
    }
}

#[test]
fn text_keeps_to_the_terminal_whatever_the_grid() {
    for (rows, cols) in [(1, 1), (3, 700), (701, 3), (101, 100)] {
        let picture = picture(&serpentine(rows, cols));
        for (columns, lines) in [(80, 24), (21, 9), (4, 5)] {
            let terminal = picture.terminal(columns, lines);
            for text in [terminal.still(), terminal.frame(2), terminal.frame(usize::MAX)] {
                assert!(text.lines().count() <= lines, "{text}");
                assert!(text.lines().all(|line| line.chars().count() <= columns), "{text}");
                assert!(!text.contains('\x1b'));
            }
            assert!(terminal.colour(true).still().lines().count() <= lines);
        }
        assert!(!picture.terminal(0, 0).colour(true).frame(1).is_empty());
    }
}

#[test]
fn names_stay_text_in_an_svg() {
    let rules = Rules::builder()
        .description("</desc><script>\u{1b}")
        .pose("dot", "#")
        .add_move(Move::named("<a>&\"").offset(0, 1));
    let puzzle = Puzzle::new(grid(&[".."]), &rules.build().unwrap(), &Query::new()).unwrap();
    let svg = picture(&puzzle).svg();
    assert!(svg.contains("1. &#60;a&#62;&#38;&#34;"), "{svg}");
    assert!(!svg.contains("<script") && !svg.contains('\x1b'), "{svg}");
}

#[test]
fn an_svg_stays_small_for_a_noisy_grid_and_for_a_long_route() {
    let noise = Puzzle::new(noise(&mut seeded(4), 900, 900, 0.3), &Rules::snake(), &Query::new());
    for puzzle in [noise.unwrap(), serpentine(60_001, 4)] {
        let svg = Picture::new(&puzzle, &puzzle.solve().unwrap()).unwrap().svg();
        assert!(svg.len() < 1 << 20, "{} bytes", svg.len());
    }
}

#[test]
fn every_kind_of_picture_takes_a_piece_that_overhangs_or_never_moves() {
    for puzzle in [puzzle("rod", &["."]), puzzle("snake", &[".."]), hall(2), hall(6)] {
        let picture = picture(&puzzle);
        let svg = picture.svg();
        assert_eq!(svg.matches("<g").count(), svg.matches("</g>").count());
        assert!(!svg.contains("NaN") && !picture.terminal(40, 20).frame(1).is_empty());
        assert!(picture.png().unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_route_is_not_drawn_under_other_rules() {
    let answer = puzzle("robot", &["...", "..."]).solve().unwrap();
    assert!(Picture::new(&puzzle("snake", &["...", "..."]), &answer).is_err());
}

fn weighed(weights: &[f64]) -> Picture {
    let mut map = Map::from(Grid::new(1, weights.len()).unwrap());
    let weights: Vec<_> = weights.iter().map(|&weight| Weight::try_from(weight).unwrap()).collect();
    map.set_weights(&weights).unwrap();
    Picture::of_map(&map)
}

#[test]
fn a_heavier_cell_is_darker_and_the_key_names_each_shade() {
    let picture = weighed(&[0.5, 1.0, 1000.0, 1.0, 0.5, 0.5]);
    let colour = cell_colours(&picture);
    assert_eq!([colour(0, 0), colour(0, 2)], [palette::FLOOR.light, palette::WEIGHT.light]);
    assert!(colour(0, 0) > colour(0, 1) && colour(0, 1) > colour(0, 2));
    let still = picture.terminal(80, 24).still();
    assert!(
        still.contains("│· ==$$==· · │") && still.ends_with("·  weight 0.5  == 1  $$ 1000\n"),
        "{still}"
    );
    let svg = picture.svg();
    assert!(
        svg.contains(">weight 0.5<") && svg.contains(r#"opacity="1" d="M0 0.5m2 0h1""#),
        "{svg}"
    );
}

#[test]
fn many_weights_share_nine_shades() {
    let picture = weighed(&(0..900).map(|step| f64::from(step) * 1.001).collect::<Vec<_>>());
    let key: Vec<_> = picture.weights.unwrap().key().collect();
    assert_eq!(key.iter().map(|entry| entry.1).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!([&key[0].0, &key[8].0], ["weight 0+", "700+"]);
}
