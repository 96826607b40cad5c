//! Rule files.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::builder::Part;
use crate::model::toml_source::{Schema, TomlSource};
use crate::model::{Cost, Move, MoveBuilder, Rules, RulesBuilder};
use crate::support::{Error, ErrorKind, Result, limits};

const SCHEMA: Schema = Schema {
    name: "rule file",
    format: 1,
    kind: ErrorKind::Rules,
    top_keys: &[],
    missing: |key| match key {
        "format" => "add format = 1",
        "start" => "add start = \"POSE\" above the first table",
        "poses" => "add a [poses] table",
        "moves" => "add a [[moves]] table for each move",
        _ => "add name = \"NAME\"",
    },
    expected: |found, expected| match expected {
        "a string" => "a string in quotes",
        "i64" => "a whole number",
        "f64" => "a number",
        "a sequence" if found.ends_with("map") => "[[moves]] tables or [ROW, COL]",
        "a sequence" => "[ROW, COL], or for `clear` a list such as [[1, 1]],",
        _ => "a table",
    },
};

type Text = Spanned<String>;
type Pair = Spanned<Vec<i64>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: i64,
    description: Option<String>,
    start: Text,
    goal: Option<Spanned<toml::Value>>,
    poses: Spanned<BTreeMap<Text, Text>>,
    moves: Vec<Spanned<MoveTable>>,
    #[serde(default)]
    legend: Legend,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveTable {
    name: Text,
    from: Option<Text>,
    to: Option<Text>,
    offset: Option<Pair>,
    clear: Option<Spanned<Vec<Pair>>>,
    cost: Option<Spanned<f64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Legend {
    start: Option<Text>,
    goal: Option<Text>,
    avoid: BTreeMap<Text, Text>,
}

impl Rules {
    /// Reads the text of a rule file.
    ///
    /// # Errors
    /// If it is not TOML, has an unknown key or a newer `format`, or does not make valid rules.
    /// The error has the place.
    pub fn from_toml(text: &str) -> Result<Self> {
        if text.len() > limits::RULE_FILE {
            return Err(Error::limit("the size of the rule file", "1 MiB"));
        }
        let text = text.trim_start_matches('\u{feff}');
        let toml = TomlSource::open(&SCHEMA, text, 0..text.len())?;
        let mut source = Source { toml, spans: HashMap::new() };
        source.rules(source.toml.parse()?)?.validate().map_err(|(part, error)| {
            source.toml.at(source.spans.get(&part).cloned().unwrap_or_default(), error)
        })
    }
}

struct Source<'a> {
    toml: TomlSource<'a>,
    /// Where each part stands, for the faults that only the builder finds.
    spans: HashMap<Part, Range<usize>>,
}

impl Source<'_> {
    fn rules(&mut self, file: File) -> Result<RulesBuilder> {
        let mut rules = Rules::builder().start(self.take(Part::Start, file.start));
        if let Some(goal) = file.goal {
            let span = goal.span();
            let names = match goal.into_inner() {
                toml::Value::Array(names) if !names.is_empty() => names,
                name => vec![name],
            };
            for (index, name) in names.iter().enumerate() {
                let expected =
                    || Error::rules("expected a string in quotes here, or a list of them");
                rules = rules
                    .goal(name.as_str().ok_or_else(|| self.toml.at(span.clone(), expected()))?);
                self.spans.insert(Part::Goal(index), span.clone());
            }
        }
        if let Some(description) = file.description {
            rules = rules.description(description);
        }
        for (index, (name, drawing)) in in_order(self.take(Part::Whole, file.poses)) {
            let name = self.take(Part::PoseName(index), name);
            rules = rules.pose(name, &self.take(Part::Drawing(index), drawing));
        }
        for (index, table) in file.moves.into_iter().enumerate() {
            rules = rules.add_move(self.step(index, table)?);
        }
        if let Some(start) = file.legend.start {
            rules = rules.start_letter(self.letter(&start)?);
        }
        if let Some(goal) = file.legend.goal {
            rules = rules.goal_letter(self.letter(&goal)?);
        }
        for (index, (pose, letter)) in in_order(file.legend.avoid) {
            rules = rules.avoid_letter(self.take(Part::Avoid(index), pose), self.letter(&letter)?);
        }
        Ok(rules)
    }

    fn step(&mut self, index: usize, table: Spanned<MoveTable>) -> Result<MoveBuilder> {
        let key = |key| Part::Move(index, key);
        // A fault in a key that is left out is shown at the table.
        self.spans.extend(["from", "to", "offset", "clear"].map(|name| (key(name), table.span())));
        let MoveTable { name, from, to, offset, clear, cost } = table.into_inner();
        let mut step = Move::named(self.take(key("name"), name));
        if let Some(from) = from {
            step = step.from(self.take(key("from"), from));
        }
        if let Some(to) = to {
            step = step.to(self.take(key("to"), to));
        }
        if let Some(offset) = offset {
            let (rows, cols) = self.pair(&offset)?;
            self.take(key("offset"), offset);
            step = step.offset(rows, cols);
        }
        if let Some(clear) = clear {
            let cells = self.take(key("clear"), clear);
            step = step.clear(cells.iter().map(|at| self.pair(at)).collect::<Result<Vec<_>>>()?);
        }
        if let Some(cost) = cost {
            // From the digits as written, of which a float may hold too few.
            let (span, number) = (cost.span(), self.take(key("cost"), cost));
            let digits = self.toml.text()[span.clone()].replace(['_', '+'], "");
            let is_decimal = !digits.contains(char::is_alphabetic);
            let cost = if is_decimal { digits.parse() } else { Cost::try_from(number) };
            step = step.cost(cost.map_err(|error| self.toml.at(span, error))?);
        }
        Ok(step)
    }

    /// The value, whose place is remembered.
    fn take<T>(&mut self, part: Part, value: Spanned<T>) -> T {
        self.spans.insert(part, value.span());
        value.into_inner()
    }

    fn letter(&self, text: &Text) -> Result<char> {
        let letter = text.get_ref().parse().ok().filter(|letter: &char| !letter.is_whitespace());
        letter.ok_or_else(|| self.toml.at(text.span(), Error::rules("expected one letter here")))
    }

    /// Numbers too large to hold are clamped, and then refused by name as past a limit.
    fn pair(&self, pair: &Pair) -> Result<(i32, i32)> {
        let clamped = |number: i64| number.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        match pair.get_ref()[..] {
            [row, col] => Ok((clamped(row), clamped(col))),
            _ => Err(self.toml.at(pair.span(), Error::rules("expected [ROW, COL] here"))),
        }
    }
}

/// A table's entries as they stand in the file, numbered.
fn in_order(table: BTreeMap<Text, Text>) -> impl Iterator<Item = (usize, (Text, Text))> {
    let mut entries: Vec<_> = table.into_iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries.into_iter().enumerate()
}
