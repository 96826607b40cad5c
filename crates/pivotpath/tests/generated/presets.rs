//! The presets as a table, for the WebAssembly module that has no TOML parser.

use std::fmt::Write;

use pivotpath::{Cell, Pose, Rules};

use crate::NOTICE;

pub(crate) fn table() -> String {
    let count = Rules::preset_names().count();
    let mut text = format!(
        "// {NOTICE}\n\n#[rustfmt::skip]\n#[expect(clippy::unreadable_literal, reason = \"generated\")]\n\
         pub(crate) const PRESETS: [crate::rules::Preset; {count}] = [\n"
    );
    for preset in Rules::preset_names() {
        let rules = Rules::preset(preset).unwrap();
        let name = |id| rules.pose(id).name();
        let poses: Vec<_> = rules.poses().iter().map(|pose| (pose.name(), drawing(pose))).collect();
        let goals: Vec<_> = rules.goal_poses().iter().copied().map(name).collect();
        let start = name(rules.start_pose());
        writeln!(text, "    ({preset:?}, &{poses:?}, {start:?}, &{goals:?}, &[").unwrap();
        for step in rules.moves() {
            let (from, to, offset) = (name(step.from()), name(step.to()), step.offset());
            let clear: Vec<_> = step.clear().cells().map(|cell| (cell.row, cell.col)).collect();
            let (own, cost) = (step.name(), step.cost().billionths());
            writeln!(text, "        ({own:?}, {from:?}, {to:?}, {offset:?}, &{clear:?}, {cost}),")
                .unwrap();
        }
        text += "    ]),\n";
    }
    text + "];\n"
}

fn drawing(pose: &Pose) -> String {
    let letter =
        |row, col| if pose.cells().any(|it| it == Cell::new(row, col)) { '#' } else { '.' };
    let row = |row| (0..pose.cols() as i32).map(|col| letter(row, col)).collect::<String>();
    (0..pose.rows() as i32).map(row).collect::<Vec<_>>().join("/")
}
