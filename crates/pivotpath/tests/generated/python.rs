//! The keywords and the fields of the Python package.

use std::fmt::Write;

use pivotpath::request::{Arity, Declaration, Section};

use crate::schema::{self, Field, Type};
use crate::{NOTICE, wrapped};

/// Options that Python writes in forms of its own, with those. `_request.py` converts them.
const FORMS: [(&str, &str); 13] = [
    ("start", "forms.Starts"),
    ("goal", "forms.Goals"),
    ("cover", "forms.Cells"),
    ("obstacles", "forms.Obstacles"),
    ("pivot", "tuple[float, float]"),
    ("cart", "tuple[float, float]"),
    ("footprint", "forms.Corners"),
    ("lattice", "forms.FilePath"),
    ("legend", "forms.Legend"),
    ("weight", "forms.ValueWeights"),
    ("layer", "forms.Names"),
    ("after", "forms.Names"),
    ("tiles", "forms.Tiles"),
];

/// Options that are no keywords: `from` and `to` are a `start` and a `goal` in metres, and the rest
/// are objects of the package.
const NO_KEYWORDS: [&str; 7] = ["from", "to", "rules", "rule_file", "piece", "avoid", "keep_out"];

fn keywords(wanted: impl Fn(&Declaration) -> bool) -> Vec<(&'static Declaration, Field)> {
    let mut options = schema::options();
    options.retain(|(option, _)| wanted(option) && !NO_KEYWORDS.contains(&option.name));
    options
}

fn in_sections(sections: &[Section]) -> Vec<(&'static Declaration, Field)> {
    keywords(|option| sections.contains(&option.section))
}

/// `name: type`, and its default.
fn parameter((option, field): &(&Declaration, Field)) -> (String, &'static str) {
    let form = FORMS.iter().find(|(name, _)| *name == option.name);
    let kind = form.map_or_else(|| written(&field.kind), |&(_, form)| form.into());
    match option.arity {
        Arity::Switch => (format!("{}: {kind}", option.name), "False"),
        _ => (format!("{}: {kind} | None", option.name), "None"),
    }
}

pub(crate) fn options() -> String {
    let mut text = format!(
        "# {NOTICE}\n\"\"\"The options of the library's request, as Python takes them.\"\"\"\n\n\
         from dataclasses import dataclass\nfrom typing import Literal, TypedDict\n\n\
         from . import _forms as forms\n\n# The options that take one plain value, with its type.\n\
         PLAIN: dict[str, type] = {{\n"
    );
    for (option, field) in keywords(|_| true) {
        let is_word = |kind: &Type| matches!(kind, Type::Literal(_));
        let kind = match &field.kind {
            Type::Union(choices) if choices.iter().all(is_word) => "str".into(),
            Type::Boolean | Type::Integer | Type::Number | Type::Text => written(&field.kind),
            _ => continue,
        };
        writeln!(text, "    \"{}\": {kind},", option.name).unwrap();
    }
    text += "}\n";
    let piece = [Section::Piece, Section::Motion];
    let vehicle = [Section::VehicleShape, Section::Motion, Section::Vehicle];
    for (name, options) in
        [("PieceOptions", in_sections(&piece)), ("VehicleOptions", in_sections(&vehicle))]
    {
        let head = format!("@dataclass(frozen=True, kw_only=True)\nclass {name}");
        let lines = options.iter().map(parameter).map(|(it, default)| format!("{it} = {default}"));
        text += &class(&head, "Its options.", options.iter().map(|(_, field)| field), lines);
    }
    let reading = in_sections(&[
        Section::Reading,
        Section::Ros,
        Section::Scale,
        Section::Map,
        Section::Limits,
    ]);
    let (fields, lines) =
        (reading.iter().map(|(_, it)| it), reading.iter().map(|it| parameter(it).0));
    text + &class("class ReadingOptions(TypedDict, total=False)", "Its options.", fields, lines)
}

pub(crate) fn results() -> String {
    let mut text = format!(
        "# {NOTICE}\n\"\"\"The fields of the library's results.\"\"\"\n\n\
         from dataclasses import KW_ONLY, dataclass\nfrom typing import Literal\n\n\
         from ._places import Cell, Location, Placement, Point\n"
    );
    let root = schema::results();
    writeln!(text, "\nReason = {}", written(&Type::of(&root["$defs"]["Reason"], &root))).unwrap();
    for name in ["Tally", "Cause", "Leg", "Clearance", "Narrows", "Check", "Findings"] {
        let object = &root["$defs"][name];
        let mut fields = schema::fields(object, &root);
        // A route has these two.
        fields.retain(|field| !["legs", "clearance"].contains(&&*field.name));
        let first_default = fields.iter().position(|field| field.is_optional);
        let is_mixed = !fields.is_sorted_by_key(|field| field.is_optional);
        let keywords = if is_mixed { ", kw_only=True" } else { "" };
        let own = if ["Tally", "Cause", "Narrows"].contains(&name) {
            name.into()
        } else {
            format!("{name}Fields")
        };
        let lines = fields.iter().map(|Field { name, kind, is_optional, .. }| match kind {
            Type::List(_) if *is_optional => format!("{name}: {} | tuple[()] = ()", written(kind)),
            _ if *is_optional => format!("{name}: {} | None = None", written(kind)),
            _ => format!("{name}: {}", written(kind)),
        });
        // Only as keywords can fields with defaults come before those of a subclass.
        let mut lines: Vec<String> = lines.collect();
        first_default
            .iter()
            .filter(|_| !is_mixed)
            .for_each(|&at| lines.insert(at, "_: KW_ONLY".into()));
        let head = format!("@dataclass(frozen=True{keywords})\nclass {own}");
        let help = schema::help(object);
        text += &class(
            &head,
            help.split_inclusive('.').next().unwrap(),
            fields.iter(),
            lines.into_iter(),
        );
    }
    text
}

fn class<'a>(
    head: &str,
    help: &str,
    fields: impl Iterator<Item = &'a Field>,
    lines: impl Iterator<Item = String>,
) -> String {
    let lines: String = lines.flat_map(|line| ["    ".into(), line, "\n".into()]).collect();
    let attributes: String = fields.map(described).collect();
    format!("\n\n{head}:\n    \"\"\"{help}\n\n    Attributes:\n{attributes}    \"\"\"\n\n{lines}")
}

/// Writes anew the keywords between each `# Generated keywords: GROUP...` and the next `# End.`. A
/// group is `ends`, `query` or `limits`; and `-NAME` leaves that option out. A `Keyword Args:` in
/// the docstring below gets their help, up to the next empty line.
pub(crate) fn with_keywords(source: &str) -> String {
    let (mut text, mut lines, mut latest) = (String::new(), source.lines(), Vec::new());
    while let Some(line) = lines.next() {
        writeln!(text, "{line}").unwrap();
        if let Some((indent, groups)) = line.split_once("# Generated keywords:") {
            let has = |word: &str| groups.split_whitespace().any(|it| it == word);
            latest = keywords(|option| {
                has(&format!("{:?}", option.section).to_lowercase())
                    && !has(&format!("-{}", option.name))
            });
            for (parameter, default) in latest.iter().map(parameter) {
                writeln!(text, "{indent}{parameter} = {default},").unwrap();
            }
            writeln!(text, "{}", lines.find(|line| line.trim() == "# End.").unwrap()).unwrap();
        } else if line.trim() == "Keyword Args:" {
            text.extend(latest.iter().map(|(_, field)| described(field)));
            writeln!(text, "{}", lines.find(|line| line.is_empty()).unwrap()).unwrap();
        }
    }
    text
}

/// An entry in a section of a docstring.
fn described(field: &Field) -> String {
    wrapped(&field.help, &format!("        {}: ", field.name), "            ")
}

fn written(kind: &Type) -> String {
    match kind {
        Type::Named(name) if name == "RepairCell" => "Cell".into(),
        Type::Named(name) if name == "Remedy" => "tuple[dict[str, str | float], float]".into(),
        Type::Named(name) => name.clone(),
        Type::Literal(text) => format!("Literal[{text}]"),
        Type::Null => "None".into(),
        Type::Boolean => "bool".into(),
        Type::Integer => "int".into(),
        Type::Number => "float".into(),
        Type::Text => "str".into(),
        Type::List(item) => format!("list[{}]", written(item)),
        Type::Pair(_) => "Point".into(),
        Type::Table(value) => format!("dict[str, {}]", written(value)),
        Type::Union(choices) => {
            let choices: Vec<String> = choices.iter().map(written).collect();
            choices.join(" | ").replace("] | Literal[", ", ")
        }
    }
}
