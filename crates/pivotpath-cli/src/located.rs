//! A result, with where it is from.

use std::borrow::Cow;
use std::path::Path;

use serde::Serialize;

use crate::failure::Result;
use crate::output::Output;

/// A JSON object with the file and the number of its grid or query.
#[derive(Serialize)]
pub(crate) struct Located<'a, T> {
    file: Cow<'a, str>,
    index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(flatten)]
    rest: T,
}

impl<'a, T> Located<'a, T> {
    pub(crate) fn new(path: &'a Path, index: u64, rest: T) -> Self {
        Self { file: path.to_string_lossy(), index, name: None, rest }
    }

    /// With the name that a file of queries gives it.
    pub(crate) fn named(self, name: Option<&'a str>) -> Self {
        Self { name, ..self }
    }

    /// Prints the one result of a file, and passes it on. In JSON, a failure is a result too.
    pub(crate) fn print(
        out: &mut Output,
        path: &Path,
        json: bool,
        result: Result<T>,
        text: fn(&T) -> String,
    ) -> Result<T>
    where
        T: Serialize,
    {
        let printed = match &result {
            Ok(found) if json => out.json(&Located::new(path, 0, found)),
            Ok(found) => out.line(text(found)),
            Err(failure) if json => out.json(&Located::new(path, 0, failure)),
            Err(_) => Ok(()),
        };
        // A verdict stands whether or not it is read.
        if !out.is_closed() {
            printed?;
        }
        result
    }
}
