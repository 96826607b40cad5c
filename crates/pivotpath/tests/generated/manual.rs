//! The manual's reference of options.

use std::fmt::Write;

use pivotpath::request::{Arity, Request, Section, flag_name};

use crate::NOTICE;

const OPENING: &str = "\
# Options

Every front end takes the same options. Here a king crosses a grid to a goal of your choice:

```console
$ echo '[[0,0,0],[1,0,0]]' | pivotpath solve --rules king --goal 1,1
1
```

The flag `--turn-cost` is `turn_cost` in [Python](python.md), Rust and [C](c.md), and `turnCost` in
[JavaScript](javascript.md); `--from-format` is `format` in all of them. A name without dashes is only
for programs. The [schema](schema/request.json) has each value as JSON. A flag with `...` may repeat.
";

/// Each table's title, with the page that says more.
fn title(section: Section) -> &'static str {
    match section {
        Section::Mover | Section::Piece | Section::Motion => "[Piece](rules.md)",
        Section::VehicleShape | Section::Vehicle => "[Vehicle](cart.md)",
        Section::Ends | Section::Query => "[Start and goal](command-line.md#start-and-goal)",
        Section::Reading => "[Reading](formats.md)",
        Section::Ros | Section::Scale | Section::Map => "[Map](maps.md)",
        Section::Limits => "[Limits](command-line.md#limits)",
    }
}

pub(crate) fn options() -> String {
    let mut tables: Vec<(&str, String)> = Vec::new();
    for option in Request::OPTIONS {
        let flag = flag_name(option.name);
        let usage = match (option.syntax, option.arity) {
            (None, _) => option.name.to_owned(),
            (_, Arity::Switch) => format!("--{flag}"),
            (Some(value), Arity::One) => format!("--{flag} {value}"),
            (Some(value), Arity::List | Arity::Table) => format!("--{flag} {value}..."),
        };
        let meaning = option.help.trim_end_matches('.');
        let row = format!("| `{}` | {meaning} |\n", usage.replace('|', "\\|"));
        match tables.iter_mut().find(|(it, _)| *it == title(option.section)) {
            Some((_, rows)) => *rows += &row,
            None => tables.push((title(option.section), row)),
        }
    }
    let mut page = format!("<!-- {NOTICE} -->\n{OPENING}");
    for (title, rows) in tables {
        write!(page, "\n## {title}\n\n| Option | Meaning |\n|---|---|\n{rows}").unwrap();
    }
    page
}
