use super::{GRID, Outcome, all_read_as, all_refused, legend, read, read_with, refusal};
use crate::{Options, Reader};
use pivotpath_core::Tile;

#[test]
fn rows_are_read_as_spreadsheets_and_programs_save_them() {
    all_read_as(
        GRID,
        &[
            "0,0,1,0,\n1,0,0,0,\n0,0,0,0,\n,,,,",
            "sep=;\n;0,0;0,0;1,0;0,0\n;1,0;0,0;0,0;0,0\n;0,0;0,0;0,0;0,0",
            "FALSE\tFALSE\tTRUE\tFALSE\nTRUE\tFALSE\tFALSE\tFALSE\nfalse\tfalse\tfalse\tfalse",
            "\"0,0,1,0\"\n\"1,0,0,0\"\n\"0,0,0,0\"",
            "| a | b | c | d |\n|---|---|---|---|\n| 0 | 0 | 1 | 0 |\n| 1 | 0 | 0 | 0 |\n| 0 | 0 | 0 | 0 |",
            "grid = \"\"\"\n    ..#.\n    #...\n    ....\n\"\"\"",
            "# 0 is free\n0 0 1 0  # top\n\n1 0 0 0\n\n0 0 0 0\n# end",
            "0010\u{2028}1000\u{85}0000\x0b",
        ],
    );
}

#[test]
fn column_names_and_an_index_are_dropped_with_a_note() {
    for text in [
        "a,b,c,d\n0,0,1,0\n1,0,0,0\n0,0,0,0",
        "0,1,2,3\n0,0,1,0\n1,0,0,0\n0,0,0,0",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,0,1,0\n\"2\",1,0,0,0\n\"3\",0,0,0,0",
        ";a;b;c;d\ntop;0;0;1;0\nmid;1;0;0;0\nlow;0;0;0;0",
        "   0  1  2  3\n0  0  0  1  0\n1  1  0  0  0\n2  0  0  0  0",
    ] {
        let outcome = read(text);
        assert_eq!(outcome.picture(), GRID, "{text}");
        assert!(outcome.notes[0].starts_with("line 1 "), "{text}");
    }
    all_read_as(
        ".#/..",
        &[",0,1\n0,0,1\n1,0,0", ",0.0,1.0\n0.0,0.0,1.0\n1.0,0.0,0.0", "   a  b\n0  0  1\n1  0  0"],
    );
}

#[test]
fn a_first_line_that_can_be_a_row_is_one() {
    all_read_as("#/.", &["1\n0"]);
    all_read_as(".#/..", &["0,1\n0,0"]);
    all_read_as("##/..", &["1 1\n0 0"]);
    all_read_as(".", &["1 1\n0"]);
    all_read_as("###/...", &["# # #\n. . .", "###\n0.0", "1 1 1\n0.0 0.0 0.0"]);
}

#[test]
fn size_lines_divide_several_grids() {
    all_read_as(
        ".#/.. ...",
        &["2\n01\n00\n1 3\n000", "2 2\n0 1\n0 0\n\n1 3\n0 0 0\n0 0\n", "2\n2 2\n.#\n..\n1 3\n..."],
    );
}

#[test]
fn broken_or_ambiguous_rows_are_refused() {
    all_refused(&[
        ("000\n00\n000", "line 2, column 3: row 1 has 2 cells"),
        ("0O0\n000\n000", "line 1, column 2: `O`"),
        ("0,1,2\n0,0,0\n0,0,0", "`2`"),
        ("...\n...\n#x.", "line 3, column 2: `x`"),
        ("0000\n0000\nOOlO", "`O`"),
        ("XXXX\n....\n....", "`blocked=X`"),
        ("Input: 010\n000\n000", "line 1"),
        ("0,0,0\n0,,0\n0,0,0", "a cell is empty"),
        ("0,0,0\n,0,0\n0,0,0", "line 2"),
        ("3\n000\n000", "ends after 2 rows"),
        ("2 3\n000\n000\n000", "more rows follow"),
        ("2 3\n00\n00\n00", "2x3"),
        ("2 3\n000\n000\n1 1 2 3", "numbers are left"),
        ("000\n000\nOutput:\n11", "numbers are left"),
        ("2000000 2\n00", "limit"),
        ("00\n00\n\n00\n00", "size line"),
        ("000\n000\nnext one\n000", "between rows"),
        (",0,1\n0,0,0\n1,0,0\n2,0,0\n3,0,0\n7,0,0", "does not count on"),
    ]);
}

#[test]
fn a_drawn_row_with_spaces_is_not_taken_for_a_comment() {
    let words = "legend `free= `";
    all_refused(&[
        ("#######\n#S    #\n# ### #\n#    G#\n#######", words),
        ("#####\n#S..#\n## ##\n#..G#\n#####", words),
        ("## ##\n#S..#\n#..G#\n#####", words),
    ]);
    all_read_as(GRID, &["# ok\n..#.\n#...\n....", "0010\n1000\n# ...\n0000"]);
}

#[test]
fn the_types_of_the_cells_show_an_index_or_else_it_is_an_error() {
    all_read_as(
        ".#/..",
        &["0,False,True\n1,False,False", "0 0.0 1.0\n1 0.0 0.0", "Level one\n0 1\n0 0"],
    );
    all_read_as("..#/#..", &["Level one\n0 0 1\n1 0 0", "a,b,c\n0,0,1\n1,0,0"]);
    all_refused(&[
        ("a  b\n0  0  1\n1  0  0", "row labels"),
        ("0,1,2\n0,0,0,1\n1,0,0,0", "row labels"),
    ]);
}

#[test]
fn a_labelled_first_row_with_a_fault_is_not_passed_over() {
    all_refused(&[(",a\nS,p", "line 2, column 3: `p`"), (",a\n0,p\n1,0", "line 2, column 3: `p`")]);
}

#[test]
fn a_line_that_could_be_a_row_is_one_or_an_error() {
    all_read_as("..../####/....", &["....\n#### // wall\n....", "....\n#### # wall\n...."]);
    all_read_as(GRID, &["# solve --footprint '[[0,1],[1,0]]'\n..#.\n// wall\n#...\n....\nEND"]);
    for line in [
        "#### wall",
        "#.# ##",
        "#~~#",
        "#abc",
        "****",
        "====",
        "#### (wall)",
        "#.. #",
        "wall: ####",
    ] {
        for text in [
            format!("{line}\n....\n...."),
            format!("....\n{line}\n...."),
            format!("....\n....\n{line}"),
        ] {
            assert!(refusal(&text).place().is_some());
        }
    }
    all_refused(&[
        ("0 0 0\n# 0 1\n0 0 0", "a row or a comment"),
        ("0 1 0\n...\n0 0 0", "left out"),
        ("True True False\nFalse False Fals wall", "`Fals`"),
        ("False,Fa;lse,False\nTrue,True,False", "line 1"),
    ]);
}

#[test]
fn rows_in_another_encoding_do_not_vanish() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let (first, more) = ("0000\r\n".repeat(99), "1111\r\n");
    refusal([first.as_bytes(), &wide(more)].concat());
    refusal([&wide(&format!("\u{feff}{first}")), more.as_bytes()].concat());
    refusal(["[[0,0]]\n".repeat(99).as_bytes(), &wide("[[1,1]]\n")].concat());
}

#[test]
fn a_title_may_hold_numbers_and_marks() {
    for title in [
        "Level 10",
        "Saved 01/02/2024 10:11",
        "a b c d",
        "Case #1:",
        "Grid 3x4",
        "3x4",
        "2024-01-02",
        "第一关",
        "# S is the start, G the goal",
        "Größe",
        "=== Maze ===",
    ] {
        for rows in ["0010\n1000\n0000", "..#.\n#...\n....", "0,0,1,0\n1,0,0,0\n0,0,0,0"] {
            all_read_as(GRID, &[format!("{title}\n{rows}")]);
        }
    }
}

#[test]
fn numbered_columns_over_cells_of_another_type_are_names() {
    all_read_as(
        ".#/..",
        &["0,1\nFalse,True\nFalse,False", "0,1\n0.0,1.0\n0.0,0.0", "0,1\n.,#\n.,."],
    );
    all_read_as(".#.", &["0,1,2\nFalse,True,False"]);
    let weighed = |text| read_with(text, &Options::new().weights(true)).picture();
    assert!(weighed("0,1,2\n5,6,7").contains("numbers of the columns"));
    assert_eq!(weighed("2 3\n0,1,2\n5,6,7"), ".../...");
}

#[test]
fn a_maze_drawn_with_lines_is_no_table() {
    let maze = "+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+";
    let words = "legend `free= ,rest=blocked`";
    all_refused(&[(maze, words), ("+-+-+\n|S|G|\n+-+-+", words), (" _ _\n|S|G|\n|_ _|", "maze")]);
    assert_eq!(
        read_with(maze, &legend("free= ,rest=blocked")).picture(),
        "#####/#.#.#/#.#.#/#...#/#####"
    );
    all_read_as(
        ".#/..",
        &["+---+---+\n| 0 | 1 |\n+---+---+\n| 0 | 0 |\n+---+---+", "+--+\n|S#|\n|.G|\n+--+"],
    );
}

#[test]
fn a_point_that_may_group_thousands_is_refused() {
    let weighed = |text| read_with(text, &Options::new().weights(true)).picture();
    for text in ["2,5;1\n1;12.000", "1.250\t1\n0,5\t1", "1;1.000\n1;2"] {
        assert!(weighed(text).contains("or a decimal"), "{text}");
    }
    for text in ["1.000,2.500\n1.000,1.000", "1.000;0.500\n1.000;1.000", "2,5;1\n1;1"] {
        assert_eq!(weighed(text), "../..", "{text}");
    }
}

#[test]
fn a_judges_header_is_not_taken_for_weights() {
    for text in [
        "2 4 7\n0010\n0000",
        "2 3 1\n0 0 1\n0 0 0",
        "2 4\n1 1 2 4\n..#.\n....",
        "2 4 1\n..#.\n....",
    ] {
        let error = read(text).picture();
        assert!(error.contains("ROWS COLS") && !error.contains("weights"), "{text}: {error}");
    }
}

#[test]
fn rows_that_do_not_line_up_may_be_a_level_amid_void() {
    for text in ["...\n.....\n  ...", "...\n...\n  ...", " ...\n...\n...", ".. ..\n....."] {
        all_refused(&[(text, "legend `blocked= `")]);
    }
}

#[test]
fn each_string_of_a_program_is_a_row() {
    let of = |rows: &[&str], options: &Options| {
        Outcome::of(Reader::of_rows(rows.iter().copied(), options)).picture()
    };
    let plain = |rows: &[&str]| of(rows, &Options::new());
    assert_eq!(plain(&["  ..#.\n", "  #... ", "0, 0, 0, 0"]), GRID);
    assert_eq!(plain(&[".", "#", "."]), "./#/.");
    let (free, walls) = (".".repeat(70), ".#".repeat(35));
    assert_eq!(plain(&[&free, &walls, &walls]), [&*free, &walls, &walls].join("/"));
    assert_eq!(of(&["..", "", " ."], &legend("blocked= ")), "../##/#.");
    for (rows, words) in [
        (&["2", "00", "00"][..], "row 0, column 0: `2`"),
        (&["...", "..x"], "row 1, column 2: `x`"),
        (&[".. ", " .."], "row 1, column 0: a space"),
        (&["..", "..."], "row 1 has 3 cells"),
        (&[], "empty"),
    ] {
        assert!(plain(rows).contains(words), "{}", plain(rows));
    }
    let door = Options::new().tile("D", Tile::default());
    assert_eq!(of(&["SD", "#G"], &door), "../#.");
}

#[test]
fn a_named_column_without_cells_is_refused() {
    let words = "line 1 has a column that is empty";
    all_refused(&[
        ("a,b,c\n0,1,\n0,0,", words),
        ("a;b;c\n;1;0\n;0;0", words),
        (",0,1\n0,0,\n1,0,", words),
        ("a\tb\n0\t\n1\t", words),
        ("| a | b | c |\n|---|---|---|\n| 0 | 1 |   |\n| 0 | 0 |   |", words),
    ]);
    // Without names, nothing tells an emptied column from a separator after each cell.
    for text in ["0,1,\n0,0,", "0\t1\t\n0\t0\t", "|0|1||\n|0|0||", "Level,easy,\n,0,1\n,0,0"] {
        let outcome = read(text);
        assert_eq!(outcome.picture(), ".#/..", "{text}");
        assert!(outcome.notes.iter().any(|note| note.contains("empty columns")), "{text}");
    }
}
