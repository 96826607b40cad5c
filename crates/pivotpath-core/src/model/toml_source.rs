//! What rule files and level files share: TOML with a `format`, whose errors have a place.

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::support::{Error, ErrorKind, Place, Result};

/// A kind of file, and its own words for what can be wrong with one.
pub(super) struct Schema {
    /// `rule file` or `level file`.
    pub(super) name: &'static str,
    pub(super) format: i64,
    pub(super) kind: ErrorKind,
    /// The keys that are easily written under a table, but belong above the first.
    pub(super) top_keys: &'static [&'static str],
    /// How to add a key that is missing.
    pub(super) missing: fn(&str) -> &'static str,
    /// What belongs where serde found one thing, and expected another.
    pub(super) expected: fn(&str, &str) -> &'static str,
}

/// The bytes of a text that hold one document.
pub(super) struct TomlSource<'t> {
    schema: &'static Schema,
    text: &'t str,
    bytes: Range<usize>,
}

#[derive(Deserialize)]
struct Header {
    format: Spanned<i64>,
}

impl<'t> TomlSource<'t> {
    /// Checks the format first, since a newer one may have keys that this one does not know.
    pub(super) fn open(
        schema: &'static Schema,
        text: &'t str,
        bytes: Range<usize>,
    ) -> Result<Self> {
        let source = Self { schema, text, bytes };
        let Header { format } = source.parse()?;
        let (name, known, version) = (schema.name, schema.format, *format.get_ref());
        if version == known {
            return Ok(source);
        }
        let cause = format!("this pivotpath reads {name}s of format {known}, not {version}");
        let newer = "a newer format takes a newer pivotpath";
        let help = if version > known { newer.into() } else { format!("write format = {known}") };
        Err(source.at(format.span(), Error::new(schema.kind, cause).with_help(help)))
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.text()).map_err(|error| {
            self.at(error.span().unwrap_or_default(), self.schema.reworded(error.message()))
        })
    }

    pub(super) fn text(&self) -> &'t str {
        &self.text[self.bytes.clone()]
    }

    /// From bytes of this document to bytes of the whole text.
    pub(super) fn whole(&self, span: Range<usize>) -> Range<usize> {
        self.bytes.start + span.start..self.bytes.start + span.end
    }

    pub(super) fn at(&self, span: Range<usize>, error: Error) -> Error {
        error.at(Place::in_text(self.text, self.whole(span)))
    }
}

impl Schema {
    /// Serde speaks of Rust's fields and types, where a file has keys and values.
    fn reworded(&self, message: &str) -> Error {
        let error = |cause: String| Error::new(self.kind, cause);
        let (fault, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
        if let Some(key) = fault.strip_prefix("unknown field ") {
            let keys = expected.trim_start_matches("one of ").replace('`', "");
            let help = if self.top_keys.contains(&key.trim_matches('`')) {
                "move it above the first table".into()
            } else {
                format!("the keys here are {keys}")
            };
            error(format!("unknown key {key}")).with_help(help)
        } else if let Some(key) = fault.strip_prefix("missing field ") {
            error(format!("the key {key} is missing"))
                .with_help((self.missing)(key.trim_matches('`')))
        } else if fault.starts_with("invalid type") || fault.starts_with("invalid length") {
            error(format!("expected {} here", (self.expected)(fault, expected)))
        } else if message.starts_with("expected a name") || message.starts_with("expected the rows")
        {
            // These are a type's own words.
            error(message.into())
        } else {
            error(format!("the {} is not TOML: {message}", self.name))
        }
    }
}
