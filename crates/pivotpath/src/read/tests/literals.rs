use super::{GRID, all_read_as, all_refused, read};

const SQUARE: &str = "[[0,0,1,0],\n [1,0,0,0],\n [0,0,0,0]]";

/// The grid in place of `GRID` in each text.
fn amid(texts: &[&str], grid: &str) -> Vec<String> {
    texts.iter().map(|text| text.replace("GRID", grid)).collect()
}

#[test]
fn labels_code_and_prose_around_a_literal_are_passed_over() {
    let texts = [
        "Example 1:\nInput: grid = GRID\nOutput: 5\nExplanation: [right, down] from (0, 0).",
        "Input\ngrid =\nGRID\nOutput\n11\nExpected\n11",
        "输入：grid = GRID\n输出：11",
        "<pre><strong>Input:</strong> GRID</pre>\n0 <= grid[i][j] <= 1",
        "Case #1 - GRID",
        "const G_2: [[u8; 4]; 3] = GRID;",
        "assert Solution().minimumMoves(GRID) == 11  # not 12",
        "{\"name\": \"it's #1 // [x]\", \"start\": [0, 0], \"grid\": GRID, \"tags\": []}",
        "[2024-01-02 12:00:00] tensor(GRID, device='cuda:0')",
        "\x1b[32mGRID\x1b[0m",
    ];
    all_read_as(GRID, &amid(&texts, SQUARE));
    let texts = ["int g[N + 1][4] = GRID;", "var g = new int[3, 4] GRID;", "std::array g{GRID};"];
    all_read_as(GRID, &amid(&texts, &SQUARE.replace('[', "{").replace(']', "}")));
}

#[test]
fn a_row_may_be_any_kind_of_list_or_a_string() {
    let rows = ["0,0,1,0", "1,0,0,0", "0,0,0,0"];
    for (open, close, end) in [
        ("Arrays.asList(", ")", ")"),
        ("new List<int>() {", "}", "}"),
        ("Vec::from([", "])", "])"),
        ("&[", "].to_vec()", "]"),
        ("array([", ",], dtype=int8)", "])"),
    ] {
        let rows = rows.map(|row| [open, row, close].concat());
        all_read_as(GRID, &[[open, &rows.join(", "), end].concat()]);
    }
    all_read_as(
        GRID,
        &[
            "[]string{`..#.`, `#...`, `....`}",
            "[list('0010'), list('1000'), list('0000')]",
            "[[.,.,#,.],\n[#,.,.,.],\n[.,.,.,.]]",
            r##""[\"..#.\",\n\"#...\",\n\"....\"]""##,
            "[[0u8, 0, np.int64(1), -0.0], [TRUE, 0L, 0f32, 0e0], [0, 0, 0, \x1b[33m0\x1b[39m]]",
            "[0 0 1 0; 1 0 0 0; 0 0 0 0]",
        ],
    );
}

#[test]
fn strings_of_one_cell_are_a_column_however_many_there_are() {
    let text = format!("['#','.','.','.','.']{}", "\n".repeat(99));
    all_read_as("#/./././.", &[text.as_str(), text.trim_end()]);
}

#[test]
fn every_line_may_have_a_comment_mark_or_a_prompt() {
    for (first, rest) in
        [("/// ", "/// "), ("/*", " *"), ("-- ", "-- "), (">>> ", "... "), ("In [1]: ", "  ...: ")]
    {
        all_read_as(GRID, &[first.to_owned() + &SQUARE.replace('\n', &format!("\n{rest}"))]);
    }
}

#[test]
fn a_literal_in_a_comment_counts_only_when_there_is_no_other() {
    let texts = ["# [[1,1],[1,1]]\nGRID", "GRID /* [[1,1]] */", "// [[1]]\n0010\n1000\n0000"];
    all_read_as(GRID, &amid(&texts, SQUARE));
    let outcome = read("[ #0,1,2\n[0,0,1,0],\n# [1,1,1,1],\n[1,0,0,0],#1\n[0,0,0,0]]");
    assert_eq!(outcome.picture(), GRID);
    assert!(outcome.notes[0].contains("line 3"));
}

#[test]
fn a_long_line_of_cells_after_a_label_is_a_literal_wherever_it_is_cut() {
    let row = ["0"; 200].join(",");
    for label in ["g=", "g ="] {
        all_read_as(&".".repeat(200), &[format!("{label}{{{{{row}}}}}")]);
    }
}

#[test]
fn one_literal_may_follow_another() {
    all_read_as(
        ".#/.. ...",
        &[
            "[[0,1],[0,0]][[0,0,0]]",
            "Input: [[0,1],[0,0]]\nOutput: -1\n\nInput: [[0,0,0]]\nOutput: 1",
            "[([[0,1],[0,0]], -1), ([[0,0,0]], 1)]",
            "// [[0,1],[0,0]]\\n\n// [[0,0,0]]\\n",
        ],
    );
}

#[test]
fn broken_literals_are_refused() {
    all_refused(&[
        ("[[0,0],\n[0]]", "line 2, column 3: row 1 has 1 cell"),
        ("[[0,0],[0,0]", "ends before"),
        ("[[0,0],[0,0]]\n[[0,", "ends before"),
        ("[0,0],[0,0]]", "closes nothing"),
        ("[[0,0]],[0,0]]", "no list of rows"),
        ("['0' '0' '1' '0' '1' '0']\n K'0' '1' '1' '0' '0' '0']]", "no list of rows"),
        ("[0,0,0,0]", "no list of rows"),
        ("[[0,0],0,0]", "expected a row"),
        ("[[0,0},[0,0]]", "`}`"),
        ("[[]]", "empty"),
        ("[[0,,0],[0,0,0]]", "a cell is empty"),
        ("[[None,0],[0,0]]", "`None`"),
        ("[[0,01],[0,0]]", "`01`"),
        ("[[0 0 ... 0]\n [0 0 ... 0]]", "numpy.save"),
        ("[[0 0]\n ...\n [0 0]]", "numpy.save"),
        ("[[0,0],[0,0]]\n0 1", "left after the grid"),
    ]);
}

#[test]
fn code_that_would_change_the_grid_is_refused() {
    let texts =
        ["GRID * 3", "np.array(GRID).T", "1 - np.array(GRID)", "np.flipud(GRID)", "zip(*GRID)"];
    for text in amid(&texts, SQUARE) {
        all_refused(&[(text, "code is not run")]);
    }
    all_refused(&[("[[0] * 4 for _ in range(3)]", "`*`"), ("vec![vec![0; 4]; 3]", "`;`")]);
}
