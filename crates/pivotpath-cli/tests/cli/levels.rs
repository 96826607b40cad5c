use crate::harness::{Folder, pivotpath};

/// A level, with rows divided by `/` and tiles by `;`.
fn level(rules: &str, map: &str, tiles: &str) -> String {
    let (map, tiles) = (map.replace('/', "\n"), tiles.replace("; ", "\n"));
    format!("format = 1\nrules = \"{rules}\"\nmap = \"\"\"\n{map}\n\"\"\"\n[tiles]\n{tiles}\n")
}

const DOOR: &str = "D = { closed = true }; k = { open = \"D\" }";

#[test]
fn flags_override_a_level() {
    let text = level("point", "k.S.DG/......", DOOR);
    for (flags, cost) in
        [("", "5"), ("--rules king", "3"), ("--goal 0,0", "2"), ("--weight .=9", "31")]
    {
        assert_eq!(pivotpath(&format!("solve {flags}"), &text).answer().trim(), cost, "{flags}");
    }
    pivotpath("solve --invert", &text).refused(&["--invert", "a level"]);
    pivotpath("solve --cart 1x1 --resolution 1", &text).refused(&["a vehicle", "tile `D`"]);
    pivotpath("solve --resolution 1 --cell 2", &text).refused(&["other cells", "tile `D`"]);
}

#[test]
fn the_path_has_the_places_of_rest() {
    let run = pivotpath("solve --json", &level("point", "S>>.G", "\">\" = { then = \"right\" }"));
    let path = run.json()[0]["path"].as_array().unwrap().clone();
    assert_eq!(path.iter().map(|at| at["col"].as_u64().unwrap()).collect::<Vec<_>>(), [0, 3, 4]);
}

#[test]
fn a_mistake_is_shown_at_its_line_and_column() {
    for (map, tiles, place, cause) in [
        ("S.G/.?.", "", ":5:2", "`?`, which is no tile"),
        ("S.G/..", "", ":5:3", "row 1 has 2 cells"),
        ("SaG", "a = { colsed = true }", ":7:7", "unknown key `colsed`"),
        ("SaG", "a = { closed = 1 }", ":7:16", "true or false"),
        ("SaG", "a = { open = \"z\" }", ":7:14", "no tile `z`"),
        ("SaDG", "a = { open = \"D\" }", ":7:14", "add a tile `D`, with `closed = true`"),
        ("SaG", "a = { when = \"flat\" }", ":7:14", "no pose `flat`"),
        ("SaG", "a = { enter = [\"north\"] }", ":7:15", "no move `north`"),
        ("SaG", "a = { weight = -1 }", ":7:16", "not a weight"),
        ("SaG", "a = { goto = \"G\", then = \"up\" }", ":7:26", "does not go with `goto`"),
        ("SaG", "ab = {}", ":7:1", "one letter"),
    ] {
        pivotpath("solve", &level("point", map, tiles)).refused(&[place, cause]);
    }
    pivotpath("solve", &level("pointy", "SG", "")).refused(&[":2:9", "no preset `pointy`"]);
    pivotpath("solve", &level("point", "SG", "").replace("= 1", "= 2")).refused(&["newer"]);
}

#[test]
fn a_level_is_read_as_people_save_it() {
    let text = level("point", "k.S.DG/......", DOOR);
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let indented = text.replace('\n', " \n    ");
    let listed = text.replace("\"\"\"\nk.S.DG\n......\n\"\"\"", "[\"k.S.DG\", \"......\"]");
    let texts = [
        format!("\u{feff}# Mine\r\n{}", text.replace('\n', "\r\n")),
        text.replace('\n', "\r"),
        format!("```toml\n{text}```\n"),
        indented,
        listed,
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Folder::new().with("l", bytes).pivotpath("solve l", "").answer(), "5\n");
    }
}

#[test]
fn a_rule_file_is_found_from_the_levels_folder() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("set")).unwrap();
    let folder = folder.with("set/mine.toml", pivotpath("rules king", "").answer());
    let folder = folder.with("set/one.toml", level("mine.toml", "S../..G", ""));
    assert_eq!(folder.pivotpath("solve set/one.toml", "").answer(), "2\n");
    pivotpath("solve", &level("mine.toml", "SG", "")).refused(&["by its path"]);
}

#[test]
fn explain_names_the_cause_in_the_levels_terms() {
    for (rules, map, tiles, cause) in [
        ("point", "SDkG", DOOR, "`k` at 0,2, which opens it, lies behind it"),
        ("point", "k#SDG", DOOR, "`k` at 0,0, which opens it, cannot be reached"),
        ("point", "SDG", "D = { closed = true }", "stays shut: no tile opens it"),
        ("point", "S<G", "\"<\" = { enter = \"left\" }", "can be entered only by `left`"),
        ("point", "c#S.G", "c = { collect = true }", "at 0,0 can never be collected"),
        ("point", "SDEG", "D = { closed = true }; E = { closed = true }", "Each of these"),
        ("bloxorz", "S..f..G", "f = { avoid = \"standing\" }", "must avoid the tile `f` at 0,3"),
    ] {
        let run = pivotpath("explain", &level(rules, map, tiles));
        assert!(run.answer().contains(cause), "{}", run.out);
    }
    let run = pivotpath("explain --rules bloxorz --json", "X..E..O");
    let cause = &run.json()[0]["causes"][0];
    assert_eq!(
        (&cause["key"], &cause["cells"][0]["col"], &cause["cost"]),
        (&"avoid".into(), &3.into(), &4.into())
    );
}

#[test]
fn check_says_which_tile_refused_a_move() {
    for (tiles, why) in [
        ("a = { closed = true }", "needs the tile `a` at cell 0,1, which is closed"),
        ("a = { enter = \"left\" }", "which only `left` may do"),
        ("a = { close = \"a\" }", "which is then closed"),
        ("a = { then = \"left\" }; S = { then = \"right\" }", "a ride without end"),
    ] {
        let text = level("point", "SaG", tiles);
        let run = pivotpath("check --moves right", &text);
        assert!(run.status == Some(1) && run.out.contains(why), "{run:?}");
        assert_eq!(pivotpath("check --moves right --json", &text).json()[0]["tile"], "a");
    }
}

#[test]
fn a_hint_starts_after_the_moves_made() {
    let text = level("point", "k.S.DG", DOOR);
    assert_eq!(pivotpath("solve --after left,left,right", &text).answer(), "4\n");
    pivotpath("solve --after right,right", &text).refused(&["move 2", "closed"]);
}

#[test]
fn a_picture_keeps_a_tiles_letter_as_text_and_changes_with_the_tiles() {
    let text = level("point", "&.S.<G", "\"<\" = { closed = true }; \"&\" = { open = \"<\" }");
    let folder = Folder::new().with("l", &text);
    folder.pivotpath("show l -o l.svg", "").answer();
    let svg = std::fs::read_to_string(folder.path("l.svg")).unwrap();
    assert!(svg.contains(">&#60;</text>") && svg.contains(">&#38;: open &#60;</text>"), "{svg}");
    assert!(svg.contains(r#"values="visible;hidden""#), "{svg}");
    let unsolved = pivotpath("show --unsolved", &text);
    assert!(
        unsolved.answer().contains("│▫&· SS· ▒<GG│") && !unsolved.out.contains("moves"),
        "{unsolved:?}"
    );
}

#[test]
fn puzzles_are_made_to_order() {
    let grids =
        pivotpath("generate --size 7x9 --rules bloxorz --cost 14..16 --unique --count 4", "");
    let costs = pivotpath("solve --rules bloxorz", grids.answer());
    assert_eq!(costs.answer().lines().filter(|it| ["14", "15", "16"].contains(it)).count(), 4);
    assert_eq!(pivotpath("count --rules bloxorz", grids.answer()).answer(), "1\n".repeat(4));
    pivotpath("generate --size 3 --rules point --cost 20..", "")
        .refused(&["gave up", "the nearest cost 4"]);
    pivotpath("generate --size 9 --rules point --cost ..5", "").refused(&["it is 16"]);
    pivotpath("generate --size 9 --cost 30..20", "").refused(&["lesser"]);
}

#[test]
fn new_levels_have_the_tiles_of_their_model_and_need_them() {
    let folder = Folder::new().with("l", level("point", "k.S.DG", DOOR));
    let levels =
        folder.pivotpath("generate --from-level l --size 6 --cost 12 --unique --count 3", "");
    assert_eq!(pivotpath("solve", levels.answer()).answer(), "12\n".repeat(3));
    assert_eq!(pivotpath("count", levels.answer()).answer(), "1\n".repeat(3));
    let keyless = pivotpath("solve", &levels.answer().replace("open = \"D\"", ""));
    assert!(keyless.answer().lines().all(|cost| cost != "12"), "{keyless:?}");
    folder.pivotpath("generate --from-level l --start 0,0", "").refused(&["of its own"]);
}

#[test]
fn a_legend_names_cells_to_avoid() {
    let run = |flags: &str| {
        pivotpath(&format!("solve --rules bloxorz {flags}"), "S..f..G\n.......\n.......")
    };
    assert_eq!(run("--legend free=f").answer(), "4\n");
    assert_eq!(run("--legend avoid=f").answer(), "6\n");
    assert_eq!(run("--legend avoid=f:standing").answer(), "6\n");
    assert_eq!(run("--legend avoid=f:vertical").answer(), "4\n");
    run("--legend avoid=f:flat").refused(&["no pose `flat`"]);
}
