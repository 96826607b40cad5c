use super::{GRID, all_read_as, all_refused, read, read_with};
use crate::{Format, Options};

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
        "Case #1: GRID",
        "const G_2: [[u8; 4]; 3] = GRID;",
        "assert Solution().minimumMoves(GRID) == 11  # not 12",
        "{\"name\": \"it's #1 // [x]\", \"seeds\": [3, 7], \"grid\": GRID, \"tags\": []}",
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
fn a_flat_list_is_cut_at_its_stated_width_and_never_at_its_line_breaks() {
    let texts = [
        r#"{"width": 4.0, "cells": [GRID]}"#,
        r#"{"cells": [GRID], "height": 3, "ids": [5, 6], "width": 4}"#,
        r#"{"defs": {"w": 2}, "layers": [{"__cWid": 4, "__cHei": 3, "__gridSize": 16, "intGridCsv": [GRID]}]}"#,
        "#include <x>\nconst int MAP_WIDTH = 4;\nint map[] = {GRID};",
    ];
    let cells = "\n0,0,1,\n0,1,0,\n0,0,0,\n0,0,0\n";
    all_read_as(GRID, &amid(&texts, cells));
    all_read_as(".#/..", &["size: 2\ncells: ['.', '#', '.', '.']"]);
    for (text, words) in [
        ("int map[] = {GRID};", "no list of rows"),
        ("map = (GRID)", "no list of rows"),
        (r#"{"size": [4, 3], "cells": [GRID]}"#, "no list of rows"),
        (r#"{"width": 5, "cells": [GRID]}"#, "row 2 has 2 cells"),
        (r#"{"width": 4, "cells": [GRID], "height": 4}"#, "contradicts"),
    ] {
        all_refused(&[(text.replace("GRID", cells), words)]);
    }
}

#[test]
fn a_size_beside_a_grid_must_be_its_own() {
    let texts = [
        r#"{"robot": {"width": 2}, "tileSize": 16, "size": [4, 3], "grid": GRID}"#,
        "rows = 3\ncols = 4\ngrid = GRID",
    ];
    all_read_as(GRID, &amid(&texts, SQUARE));
    all_read_as(
        ".# .../...",
        &[r#"[{"g": [[0,1]], "width": 2}, {"g": [[0,0,0],[0,0,0]], "width": 3}]"#],
    );
    for text in [
        r#"{"width": 3, "g": GRID}"#,
        r#"{"g": GRID, "dims": [3, 3]}"#,
        "height: 4\n0010\n1000\n0000",
    ] {
        all_refused(&[(text.replace("GRID", SQUARE), "contradicts")]);
    }
}

#[test]
fn places_of_obstacles_are_no_grid() {
    for text in [
        "n = 3\nwalls = [(0, 1), (1, 1)]",
        r#"{"blockedCells": [[0, 1], [1, 0]]}"#,
        "obstacles:\n- [3, 1]\n- [1, 2]\n- [0, 0]",
        "grid = [[0,0,0],[0,0,0]]\nobstacles = [[0, 1]]",
        "obstacles:\n- !!python/tuple [3, 1]",
        r#"{"width": 4, "items": [[3, 1], [1, 2]]}"#,
        "x,y\n0,1\n1,1",
        "5 5\n2\n3 1\n1 2\n4 4",
        "[[3, 1], [1, 2], [4, 4]]",
    ] {
        let error = read(text).picture();
        assert!(error.contains("places") && !error.contains("weights"), "{text}: {error}");
    }
    all_read_as(".#/..", &["obstacleGrid = [[0,1],[0,0]]"]);
    all_read_as(GRID, &[format!("walls = {SQUARE}")]);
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
        ("[;0,0]\n[1,0]\n[0,0]", "line 1"),
        ("[[0,,0],[0,0,0]]", "a cell is empty"),
        ("[[None,0],[0,0]]", "`None`"),
        ("[[0,01],[0,0]]", "`01`"),
        ("[[0 0 ... 0]\n [0 0 ... 0]]", "numpy.save"),
        ("[[0 0]\n ...\n [0 0]]", "numpy.save"),
        ("[[0,0],[0,0]]\n3", "left after the grid"),
        ("[[0,0],[0,0]]\n0 1", "left after the grid"),
    ]);
}

/// What the rule for code lets stand around a literal.
const READ: &[&str] = &[
    "np.array(GRID, dtype=np.uint8).astype(bool).copy()",
    "const grid = GRID as const;",
    "grid = copy.deepcopy(GRID)",
    "expect(minimumMoves(GRID)).toBe(11);",
    "assert_eq!(Solution::shortest_path_binary_matrix(GRID), 11);",
    "assert fewest_flips(GRID) == 11",
    "board = loadMap(GRID)",
    "fn f() -> i32 { return rotate_and_solve(GRID); }",
    "**Input:** `GRID`",
    "**Input:** GRID",
    "Why does GRID give -1?",
    "GRID -> 11\n---\n- a note",
    "| GRID | 11 |",
    "def solve(grid):\n    grid[0][0] = 1\ngrid = GRID\nprint(grid)\nprint(solve(grid=grid), len(grid))",
    "int f(vector<vector<int>>& g);\nint main() { auto g = GRID; cout << Solution().f(g); }",
    "int[][] g = GRID;\nint n = s.moves(g);\nSystem.out.println(s.moves(g));",
    "g: list[list[int]] = GRID\nseen = list(range(9))\nassert (solve(g) == 5)",
    "matrix = GRID\nseen = np.matrix(other)",
    "Input: n = 3, grid = GRID\nn == grid.length, 0 <= grid[i][j] <= 1, and the grid is square.",
    "assertEquals(11, new Solution().moves(GRID));",
    "let g = GRID;\nassert_eq!(solve(&g), 5);",
    "vector<vector<int>> g(GRID);",
    "steps = solve(GRID)\nsteps += 1",
    "seen = [[0] * n for _ in range(n)]\ngrid = GRID",
    "g = GRID; % from the paper",
];

/// What it refuses.
#[rustfmt::skip]
const REFUSED: &[&str] = &[
    "GRID * 3", "2 * GRID", "GRID + other", "other + GRID", "GRID[::-1]", "GRID[1:]", "GRID[0]",
    "GRID'", "!GRID", "1 .- GRID", "GRID |> transpose", "GRID.reverse",
    "GRID.slice(1)", "GRID\n  .concat(more)", "GRID.map(row => row.reverse())", "GRID.map(flip)",
    "GRID.map(row => row.map(cell => 1 - cell))", "GRID.map(row => [...row, ...row])",
    "np.array(GRID).T", "np.array(GRID) == 0", "np.array(GRID, dtype=int) ^ 1", "np.array(GRID) % 1",
    "np.array(GRID) // 2", "np.array(GRID) ** 0", "(np.array(GRID)\n  > 0)", "1 - numpy.array(GRID)",
    "~np.array(GRID)", "-np.array(GRID)", "x = 1 - \\\n  np.array(GRID)", "solve(1 - np.array(GRID))",
    "g = not GRID", "np.flipud(GRID)", "np.kron(GRID, block)", "np.tile(np.array(GRID), 2)", "zip(*GRID)",
    "list(reversed(GRID))", "rotateLeft(GRID)", "Grid(GRID).transpose()", "pd.DataFrame(GRID).iloc[1:]",
    "[row[::-1] for row in GRID]", "[row for row in GRID if any(row)]", "g += GRID",
    "g = GRID\ng[0][2] = 1", "g = GRID\ng[0, :] ^= 1", "g = GRID; g[i][j + 1]++;", "g <- GRID\ng[1, 2] <- 1",
    "g = GRID;\ng(1, 2) = 1;", "g = GRID\ng.append(row)", "g = GRID\ng[0].fill(1)", "g = GRID\ng *= 0",
    "g = GRID\ng = g.T", "g = GRID\ng = 1 - g", "g = GRID\ndel g[0]", "g = GRID\nsolve(g == 0)",
    "g = GRID\nnp.fill_diagonal(g, 1)", "g = GRID\nfor row in g: row[1] = 1",
    "g = GRID\na = np.array(g)\na[0, 1] = 1", "self.g: list[list[int]] = GRID\nself.g[0][1] = 1",
    "level = {'g': GRID}\nlevel['g'][0][1] = 1", "g = GRID;\ng.forEach(row => row[0] = 1);",
    "GRID.toReversed()", "mask & np.array(GRID)", "matrix: list[list[int]] = GRID\nmatrix[0][1] = 1",
    "g = GRID\nadd_wall(g, 0, 1)", "g = GRID\nfurnish(g)", "solve(GRID, 3)", "n = solve(3, GRID)",
    "print(solve(mirror(GRID)))", "g = GRID\nn = np.sum(g)", "g = GRID\nh = g", "g = GRID\nif ok: fence(g)",
    "g, n = GRID, 3\ng[0][1] = 1", "a = g = GRID\na[0][1] = 1", "g = GRID\nh = g.copy()", "g = GRID\ng = f(g)",
    "g = GRID\nfor i, r in enumerate(g):\n  r[i] = 1", "var g [][]int = GRID\ng[0][1] = 1",
    "int main() { auto g = GRID; if (a) { g.at(0).at(1) = 1; } }",
    "g = GRID\ng[0][1], x = 1, 2", "g = GRID\nx, g[r + 1][1] = 1, 2", "g = GRID\n(g[0])[1] = 1",
    "vector<vector<int>> g(GRID); g[0][1] = 1;", "Rotation()(GRID)", "x > np.array(GRID)",
    "g = GRID if a else b", "g = b if a else GRID", "g = GRID\nsolve(g[1:])", "g = GRID\nsolve(g[:, 1:])",
];

#[test]
fn labels_constructors_and_a_call_whose_value_is_used_are_passed_over() {
    all_read_as(GRID, &amid(READ, &SQUARE.replace('\n', "")));
    all_read_as(".# #.", &["g = [[0,1]]\nprint(f(g))\ng = [[1,0]]\nprint(f(g))"]);
}

#[test]
fn any_other_code_is_refused_unless_the_format_is_given() {
    let texts = amid(REFUSED, SQUARE);
    all_refused(&texts.iter().map(|text| (text, "format `literal`")).collect::<Vec<_>>());
    for text in texts {
        assert_eq!(
            read_with(&text, &Options::new().format(Format::Literal)).picture(),
            GRID,
            "{text}"
        );
    }
    all_refused(&[
        ("[[0] * 4 for _ in range(3)]", "`*`"),
        ("vec![vec![0; 4]; 3]", "`;`"),
        ("['..#'[::-1], '...']", "line 1"),
        ("['..#'.replace('#', '.'), '...']", "`.replace`"),
        ("vector<vector<int>> g{{0,0},{0,0}};\ng[0][1] = 1;", "code is not run"),
        ("new Grid().flip(new int[][]{{0,1},{0,0}});", "`.flip`"),
        ("int g[2][2]{{0,0},{0,0}};\ng[0][1] = 1;", "code is not run"),
        ("'''\n..#\n...\n'''.replace('#', '.')", "`.replace`"),
        ("`\n${top}\n..#\n...\n...`", "code is not run"),
    ]);
}

#[test]
fn rows_may_stand_in_a_string_in_any_usual_quoting() {
    let texts = [
        "level = \"\"\"\nGRID\"\"\".strip().split(\"\\n\")",
        "level = textwrap.dedent('''\\\nGRID\n''').splitlines()",
        "level = r\"\"\"GRID\"\"\".split()",
        "const level = `\nGRID`.trim().split('\\n');",
        "String level = \"\"\"\nGRID\n\"\"\";",
        "val level = \"\"\"\nGRID\n\"\"\".trimIndent().lines()",
        "const LEVEL: &str = \"\\\nGRID\";",
        "let level = r#\"GRID\"#;",
        "auto level = R\"(GRID)\";",
        "var level = @\"\nGRID\";",
        "cat <<EOF\nGRID\nEOF",
    ];
    all_read_as(GRID, &amid(&texts, "..#.\n  #...\n  ...."));
    all_read_as(
        GRID,
        &[
            r#"{"level": "..#.\n#...\n....\n"}"#,
            "char *level = \"..#.\\n\" // top\n  \"#...\\n\"\n  \"....\\n\";",
            "s = '0010' + '\\n' +\n  '1000\\n' + '0000'",
            "s = \"[[0,0,1,0],\" +\n \"[1,0,0,0],[0,0,0,0]]\";",
        ],
    );
    all_refused(&[("level = '''\n...\n.x.\n...'''", "line 3, column 2: `x`")]);
}

#[test]
fn megabytes_may_stand_before_the_grid() {
    let (image, samples) = ("A".repeat(9 << 20), "12.5,".repeat(9000));
    let text = format!(r#"{{"image": "{image}", "samples": [{samples}1], "grid": {SQUARE}}}"#);
    let map = crate::map(text.as_bytes(), &crate::Options::new()).unwrap();
    assert_eq!(map.grid().to_string(), "..#.\n#...\n....\n");
}

#[test]
fn ends_and_rules_beside_the_grid_are_refused_unless_they_are_given() {
    let ends = [
        r#"{"startX": 0, "matrix": GRID}"#,
        r#"{"grid": GRID, "goal": {"x": 1, "y": 2}}"#,
        r#"{"grid": GRID, "start": [[0, 0], [0, 1]]}"#,
        "maze = GRID, start = [0,4], destination = [2,3]",
        "int robot_start[2] = {1, 1};\ng = GRID",
        "grid: GRID\ngoal:\n  row: 1\n  col: 2",
        "0010\n1000\n0000\ngoal: 2,3",
        "Start 1 1\n0010\n1000\n0000",
    ];
    let rules = [
        r#"{"grid": GRID, "rules": "king"}"#,
        "piece = [[1,1]]\ng = GRID",
        "rules: rod\n0010\n1000\n0000",
    ];
    for (texts, words, given) in [
        (&ends[..], "`start` and the option `goal`", Options::new().ends_given(true, true)),
        (&rules[..], "the option `rules`", Options::new().rules_given(true)),
    ] {
        for text in amid(texts, SQUARE) {
            all_refused(&[(&text, words)]);
            assert_eq!(read_with(&text, &given).picture(), GRID, "{text}");
        }
    }
    let text = format!("start = (0, 0), grid = {SQUARE}, goal = (1, 1)");
    for (start, goal) in [(true, false), (false, true)] {
        assert!(read_with(&text, &Options::new().ends_given(start, goal)).maps.is_err());
    }
    let others = [
        "start_grid = GRID",
        "start = time.time()\ng = GRID",
        r#"{"source": "contest 12", "end_time": 17, "g": GRID}"#,
        "Rules: go right or down.\nGRID",
    ];
    all_read_as(GRID, &amid(&others, SQUARE));
}
