//! The types of the JavaScript package.

use std::collections::BTreeMap;
use std::fmt::Write;

use pivotpath::request::{Arity, Section};

use crate::schema::{self, Field, Type};
use crate::{NOTICE, wrapped};

/// The interfaces that the options are parted into.
const GROUPS: [(&str, &str, &[Section]); 4] = [
    (
        "PieceOptions",
        "What moves, and the limits. Without any of these, it is the snake.",
        &[
            Section::Mover,
            Section::VehicleShape,
            Section::Piece,
            Section::Motion,
            Section::Vehicle,
            Section::Scale,
            Section::Limits,
        ],
    ),
    ("EndOptions", "The start and the goals.", &[Section::Ends]),
    ("QueryOptions", "What else belongs to one query.", &[Section::Query]),
    ("MapOptions", "How to take a grid.", &[Section::Reading, Section::Map]),
];

pub(crate) fn module() -> String {
    let mut text = format!("// {NOTICE}\n");
    let options = schema::options();
    for (name, help, sections) in GROUPS {
        let members = options.iter().filter(|(option, _)| sections.contains(&option.section));
        let members = members.map(|(option, Field { name, help, kind, .. })| {
            let one = match kind {
                Type::List(item) if option.arity == Arity::List => {
                    format!("{} | ", written(item, true))
                }
                _ => String::new(),
            } + if name == "obstacles" { "Int32Array | " } else { "" };
            format!(
                "{}  {}?: {one}{} | undefined;\n",
                comment(help, "  "),
                camel_case(name),
                written(kind, true)
            )
        });
        text += &interface(name, help, members);
    }
    let is_query = |section| matches!(section, Section::Ends | Section::Query);
    let query = options.iter().filter(|(option, _)| is_query(option.section));
    let query: Vec<String> = query.map(|(option, _)| camel_case(option.name)).collect();
    writeln!(
        text,
        "\n/** The options that belong to a query. */\nexport const QUERY = {query:?} as const;"
    )
    .unwrap();

    let mut types = BTreeMap::new();
    for (root, is_input) in [(schema::request(), true), (schema::results(), false)] {
        let objects = root["$defs"].as_object().unwrap().iter();
        for (name, object) in objects.filter(|(_, it)| it["properties"].is_object()) {
            let members = schema::fields(object, &root).into_iter().map(|field| {
                let mark = if field.is_optional { "?" } else { "" };
                let or = if field.is_optional && is_input { " | undefined" } else { "" };
                format!(
                    "{}  {}{mark}: {}{or};\n",
                    comment(&field.help, "  "),
                    field.name,
                    written(&field.kind, is_input)
                )
            });
            // The language has an `Error` of its own.
            let name = if name == "Error" { "ErrorFields" } else { name };
            types.insert(name.to_owned(), interface(name, &schema::help(object), members));
        }
    }
    text + &types.into_values().collect::<String>()
}

fn interface(name: &str, help: &str, members: impl Iterator<Item = String>) -> String {
    format!(
        "\n{}export interface {name} {{\n{}}}\n",
        comment(help, ""),
        members.collect::<String>()
    )
}

fn comment(help: &str, indent: &str) -> String {
    let margin = format!("{indent} * ");
    match help.len() + indent.len() {
        _ if help.is_empty() => String::new(),
        ..=93 => format!("{indent}/** {help} */\n"),
        _ => format!("{indent}/**\n{}{indent} */\n", wrapped(help, &margin, &margin)),
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

/// What a caller gives may be read-only.
fn written(kind: &Type, is_input: bool) -> String {
    let (inner, fixed) = (|part| written(part, is_input), if is_input { "readonly " } else { "" });
    match kind {
        Type::Named(text) | Type::Literal(text) => text.clone(),
        Type::Null => "null".into(),
        Type::Boolean => "boolean".into(),
        Type::Integer | Type::Number => "number".into(),
        Type::Text => "string".into(),
        Type::List(item) if inner(item).contains(' ') => format!("{fixed}({})[]", inner(item)),
        Type::List(item) => format!("{fixed}{}[]", inner(item)),
        Type::Pair(item) => format!("{fixed}[{0}, {0}]", inner(item)),
        Type::Table(value) if is_input => format!("Readonly<Record<string, {}>>", inner(value)),
        Type::Table(value) => format!("Record<string, {}>", inner(value)),
        Type::Union(choices) => choices.iter().map(inner).collect::<Vec<_>>().join(" | "),
    }
}
