//! The whole command, on files in the page cache and on pipes. It needs `wc`.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};

use pivotpath::generate::{Family, Format, Generator};
use pivotpath::{Cost, Grid, Placement, Puzzle, Query, Rules};

use crate::command::{self, output};
use crate::pieces::Flat;
use crate::snake::{cost, grid, recurrence};
use crate::timing::{heading, race, row, time, times};

/// A name, the bytes of free and blocked, and what stands before, between cells and rows, and after.
type Form<'a> = (&'a str, &'a [u8], [&'a [u8]; 4]);

fn answer(grid: &Grid, rules: &Rules) -> String {
    cost(grid, rules).map_or("-1\n".into(), |moves| format!("{moves}\n"))
}

pub(crate) fn speed() {
    heading(
        "`pivotpath solve FILE` against `wc -l FILE`.",
        &["file", "MB", "`solve`", "`wc -l`", "ratio"],
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid");
    let compare = |name: &str, bytes: &[u8], expected: &str| {
        fs::write(&path, bytes).unwrap();
        File::open(&path).unwrap().sync_all().unwrap();
        let ([ours, theirs], right) =
            race([&|| output(command::solve().arg(&path)) == expected, &|| {
                !output(Command::new("wc").arg("-l").arg(&path)).is_empty()
            }]);
        assert!(right);
        row(&[
            name.into(),
            (bytes.len() / 1_000_000).to_string(),
            time(ours),
            time(theirs),
            times(ours / theirs),
        ]);
    };

    let large = grid(10_000, Family::Random, 0.2);
    let (flat, expected) = (Flat::new(&large), answer(&large, &Rules::snake()));
    let header = "{'descr': '|b1', 'fortran_order': False, 'shape': (10000, 10000), }";
    let npy = [&b"\x93NUMPY\x01\x00\x76\x00"[..], format!("{header:117}\n").as_bytes()].concat();
    let forms: [Form; 6] = [
        ("compact JSON", b"01", [b"[[", b",", b"],[", b"]]\n"]),
        ("Python literal", b"01", [b"grid = [[", b", ", b"], [", b"]]\n"]),
        ("CSV", b"01", [b"", b",", b"\r\n", b"\r\n"]),
        ("rows of 0 and 1", b"01", [b"", b"", b"\n", b"\n"]),
        ("rows of . and #", b".#", [b"", b"", b"\n", b"\n"]),
        ("boolean .npy", b"\0\x01", [&npy, b"", b"", b""]),
    ];
    for (name, values, [before, between_cells, between_rows, after]) in forms {
        let cell = |&cell: &u8| &values[usize::from(cell)..=usize::from(cell)];
        let line = |cells: &&[u8]| cells.iter().map(cell).collect::<Vec<_>>().join(between_cells);
        let body = flat.rows().iter().map(line).collect::<Vec<_>>().join(between_rows);
        compare(&format!("10,000x10,000, {name}"), &[before, &body, after].concat(), &expected);
    }

    let generator = Generator::new(100, 100).unwrap().density(0.1);
    let (mut text, mut expected) = (Vec::new(), String::new());
    for grid in (0..10_000).map(|index| generator.grid(index).unwrap()) {
        Format::Json.write(&grid, &mut text).unwrap();
        write!(expected, "{}", answer(&grid, &Rules::snake())).unwrap();
    }
    compare("10,000 grids of 100x100, compact JSON", &text, &expected);

    heading(
        "`pivotpath solve FILE` on a PBM of 16,384 a side, against the scalar recurrence in memory.",
        &["grid", "`solve`", "scalar recurrence"],
    );
    for (name, family) in [("open", Family::Open), ("braid", Family::Braid)] {
        let (grid, mut bytes) = (grid(16_384, family, 0.0), Vec::new());
        Format::Pbm.write(&grid, &mut bytes).unwrap();
        fs::write(&path, bytes).unwrap();
        let flat = Flat::new(&grid);
        let whole = || output(command::solve().arg(&path)).trim().parse().ok();
        let ([ours, scalar], _) = race([&whole, &|| recurrence(&flat)]);
        row(&[name.into(), time(ours), times(scalar / ours)]);
    }
}

pub(crate) fn memory() {
    heading(
        "Peak resident memory of `pivotpath solve`, reading PBM from a pipe.",
        &["grid", "flags", "answer", "MiB"],
    );
    let generate =
        |side, family| Generator::new(side, side).unwrap().family(family).grid(0).unwrap();
    peak("50,000x50,000 braid", &generate(50_000, Family::Braid), "snake", &[]);
    peak("20,000x20,000 braid", &generate(20_000, Family::Braid), "snake", &["--moves"]);

    let rooms = switchback(generate(4096, Family::Rooms));
    for flags in [&["--moves"][..], &["--moves", "--max-memory", "100MiB"]] {
        peak("4,096x4,096 rooms", &rooms, "domino", flags);
    }
}

/// Leaves one way through the last two rows of rooms: in at the right, all the way left, and back.
/// Checks that a search guided by distance must flood the other rooms before it finds that route.
fn switchback(mut rooms: Grid) -> Grid {
    const ROOM: i32 = 16;
    let side = rooms.rows() as i32;
    for col in 0..side - ROOM {
        rooms.set((side - 2 * ROOM - 1, col), true).unwrap();
        rooms.set((side - ROOM - 1, col + ROOM), true).unwrap();
    }
    let puzzle = Puzzle::new(rooms.clone(), &Rules::preset("domino").unwrap(), &Query::new());
    let puzzle = puzzle.unwrap();
    let field = puzzle.cost_field().unwrap();
    let best = puzzle.goals().iter().filter_map(|&goal| field.get(goal)).min().unwrap();
    let is_flooded = |&(at, cost): &(Placement, Cost)| {
        cost.to_f64() + f64::from(2 * side - at.row - at.col) < best.to_f64()
    };
    assert!(100 * field.iter().filter(is_flooded).count() > 99 * field.iter().count());
    rooms
}

fn peak(name: &str, grid: &Grid, preset: &str, flags: &[&str]) {
    let flags = [&["--rules", preset], flags].concat();
    let expected = answer(grid, &Rules::preset(preset).unwrap());
    let (reader, writer) = std::io::pipe().unwrap();
    let (out, peak) = std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut writer = BufWriter::new(writer);
            Format::Pbm.write(grid, &mut writer).unwrap();
            writer.flush().unwrap();
        });
        command::peak(|solve| solve.args(&flags).stdin(Stdio::from(reader)))
    });
    assert!(out.starts_with(&expected));
    row(&[
        name.into(),
        format!("`{}`", flags.join(" ")),
        expected.trim().into(),
        format!("{peak:.1}"),
    ]);
}
