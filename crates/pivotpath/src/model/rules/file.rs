//! Rule files.

use std::collections::HashMap;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::builder::Part;
use crate::{Cost, Error, Move, MoveBuilder, Place, Result, Rules, RulesBuilder, limits};

const FORMAT: i32 = 1;

type Value<'a> = Spanned<DeValue<'a>>;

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
        let mut file = File { text: text.trim_start_matches('\u{feff}'), spans: HashMap::new() };
        let top = DeTable::parse(file.text).map_err(|error| {
            let message = format_args!("the rule file is not TOML: {}", error.message());
            file.at(error.span().unwrap_or(0..0), Error::rules(message))
        })?;
        let builder = file.rules(top.get_ref())?;
        builder
            .validate()
            .map_err(|(part, error)| file.at(file.spans.get(&part).cloned().unwrap_or(0..0), error))
    }
}

struct File<'a> {
    text: &'a str,
    /// Where each part stands, for the faults that only the builder finds.
    spans: HashMap<Part, Range<usize>>,
}

impl File<'_> {
    fn rules(&mut self, top: &DeTable<'_>) -> Result<RulesBuilder> {
        // First, since a newer format may well have keys that this one does not know.
        let format = self.required(top, 0..0, "format", "format = 1")?;
        let version = self.integer(format)?;
        if version != FORMAT {
            let message =
                format_args!("this pivotpath reads rule files of format {FORMAT}, not {version}");
            let help = if version > FORMAT {
                "a newer format takes a newer pivotpath"
            } else {
                "write format = 1"
            };
            return Err(self.at(format.span(), Error::rules(message).with_help(help)));
        }
        self.only(top, &["format", "description", "start", "goal", "poses", "moves", "legend"])?;

        let start = self.required(top, 0..0, "start", "start = \"POSE\" above the first table")?;
        let mut builder = Rules::builder().start(self.part(Part::Start, start)?);
        if let Some(goal) = top.get("goal") {
            builder = builder.goal(self.part(Part::Goal, goal)?);
        }
        if let Some(description) = top.get("description") {
            builder = builder.description(self.string(description)?);
        }
        let poses = self.required(top, 0..0, "poses", "a [poses] table")?;
        self.spans.insert(Part::Whole, poses.span());
        for (index, (name, drawing)) in in_order(self.table(poses)?).enumerate() {
            self.spans.insert(Part::PoseName(index), name.span());
            builder = builder.pose(&**name.get_ref(), self.part(Part::Drawing(index), drawing)?);
        }
        let moves = self.required(top, 0..0, "moves", "a [[moves]] table for each move")?;
        for (index, step) in self.list(moves, "[[moves]] tables")?.iter().enumerate() {
            builder = builder.add_move(self.step(index, step)?);
        }
        match top.get("legend") {
            Some(legend) => self.legend(builder, self.table(legend)?),
            None => Ok(builder),
        }
    }

    fn step(&mut self, index: usize, value: &Value<'_>) -> Result<MoveBuilder> {
        const KEYS: [&str; 6] = ["name", "from", "to", "offset", "clear", "cost"];
        let table = self.table(value)?;
        self.only(table, &KEYS)?;
        for key in KEYS {
            self.spans.insert(Part::Move(index, key), table.get(key).unwrap_or(value).span());
        }
        let name = self.required(table, value.span(), "name", "name = \"NAME\"")?;
        let mut step = Move::named(self.string(name)?);
        if let Some(from) = table.get("from") {
            step = step.from(self.string(from)?);
        }
        if let Some(to) = table.get("to") {
            step = step.to(self.string(to)?);
        }
        if let Some(offset) = table.get("offset") {
            let (rows, cols) = self.pair(offset)?;
            step = step.offset(rows, cols);
        }
        if let Some(clear) = table.get("clear") {
            let cells = self.list(clear, "a list of cells, such as [[1, 1]]")?;
            step =
                step.clear(cells.iter().map(|cell| self.pair(cell)).collect::<Result<Vec<_>>>()?);
        }
        if let Some(cost) = table.get("cost") {
            step = step.cost(self.cost(cost)?);
        }
        Ok(step)
    }

    fn legend(&mut self, mut builder: RulesBuilder, legend: &DeTable<'_>) -> Result<RulesBuilder> {
        self.only(legend, &["start", "goal", "avoid"])?;
        if let Some(start) = legend.get("start") {
            builder = builder.start_letter(self.letter(start)?);
        }
        if let Some(goal) = legend.get("goal") {
            builder = builder.goal_letter(self.letter(goal)?);
        }
        if let Some(avoid) = legend.get("avoid") {
            for (index, (pose, letter)) in in_order(self.table(avoid)?).enumerate() {
                self.spans.insert(Part::Avoid(index), pose.span());
                builder = builder.avoid_letter(&**pose.get_ref(), self.letter(letter)?);
            }
        }
        Ok(builder)
    }

    fn at(&self, span: Range<usize>, error: Error) -> Error {
        error.at(Place::in_text(self.text, span))
    }

    fn expected(&self, what: &str, value: &Value<'_>) -> Error {
        self.at(value.span(), Error::rules(format_args!("expected {what} here")))
    }

    fn only(&self, table: &DeTable<'_>, known: &[&str]) -> Result<()> {
        match in_order(table).find(|(key, _)| !known.contains(&&**key.get_ref())) {
            Some((key, _)) => {
                let error = Error::rules(format_args!("unknown key `{}`", key.get_ref()));
                Err(self.at(
                    key.span(),
                    error.with_help(format_args!("the keys here are {}", known.join(", "))),
                ))
            }
            None => Ok(()),
        }
    }

    fn required<'v, 'i>(
        &self,
        table: &'v DeTable<'i>,
        span: Range<usize>,
        key: &str,
        example: &str,
    ) -> Result<&'v Value<'i>> {
        table.get(key).ok_or_else(|| {
            let error = Error::rules(format_args!("the key `{key}` is missing"));
            self.at(span, error.with_help(format_args!("add {example}")))
        })
    }

    fn part<'v>(&mut self, part: Part, value: &'v Value<'_>) -> Result<&'v str> {
        self.spans.insert(part, value.span());
        self.string(value)
    }

    fn table<'v, 'i>(&self, value: &'v Value<'i>) -> Result<&'v DeTable<'i>> {
        value.get_ref().as_table().ok_or_else(|| self.expected("a table", value))
    }

    fn list<'v, 'i>(&self, value: &'v Value<'i>, what: &str) -> Result<&'v [Value<'i>]> {
        value.get_ref().as_array().map(|list| &**list).ok_or_else(|| self.expected(what, value))
    }

    fn string<'v>(&self, value: &'v Value<'_>) -> Result<&'v str> {
        value.get_ref().as_str().ok_or_else(|| self.expected("a string in quotes", value))
    }

    fn letter(&self, value: &Value<'_>) -> Result<char> {
        let letter = self.string(value)?.parse().ok();
        letter
            .filter(|letter: &char| !letter.is_whitespace())
            .ok_or_else(|| self.expected("one letter", value))
    }

    /// Numbers too large to hold are clamped, and then refused by name as past a limit.
    fn integer(&self, value: &Value<'_>) -> Result<i32> {
        let digits = value.get_ref().as_integer();
        let number =
            digits.and_then(|digits| i64::from_str_radix(digits.as_str(), digits.radix()).ok());
        let number = number.ok_or_else(|| self.expected("a whole number", value))?;
        Ok(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    fn pair(&self, value: &Value<'_>) -> Result<(i32, i32)> {
        match self.list(value, "[ROW, COL]")? {
            [row, col] => Ok((self.integer(row)?, self.integer(col)?)),
            _ => Err(self.expected("[ROW, COL]", value)),
        }
    }

    fn cost(&self, value: &Value<'_>) -> Result<Cost> {
        let cost = match value
            .get_ref()
            .as_float()
            .map(|digits| digits.as_str().trim_start_matches('+'))
        {
            Some(digits) if digits.contains(['e', 'E']) => {
                Cost::try_from(digits.parse().unwrap_or(f64::NAN))
            }
            Some(digits) => digits.parse(),
            None if value.get_ref().is_integer() => self.integer(value)?.to_string().parse(),
            None => return Err(self.expected("a number", value)),
        };
        cost.map_err(|error| self.at(value.span(), error))
    }
}

/// A table's entries as they stand in the file.
fn in_order<'v, 'i>(
    table: &'v DeTable<'i>,
) -> impl Iterator<Item = (&'v Spanned<toml::de::DeString<'i>>, &'v Value<'i>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries.into_iter()
}
