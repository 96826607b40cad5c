//! Errors on their way to JavaScript.

use std::fmt::Display;

use pivotpath::{Error, Place, printable};
use serde::Serialize;
use wasm_bindgen::JsValue;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// It is thrown as a string of JSON, of which the package makes an `Error`.
#[derive(Serialize)]
pub(crate) struct Failure {
    kind: &'static str,
    message: String,
    help: Option<String>,
    line: Option<u64>,
    column: Option<u64>,
}

impl Failure {
    pub(crate) fn input(message: impl Display) -> Self {
        Self {
            kind: "input",
            message: printable(&message.to_string()),
            help: None,
            line: None,
            column: None,
        }
    }

    pub(crate) fn limit(message: impl Display) -> Self {
        Self { kind: "limit", ..Self::input(message) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let error = error.worded(crate::wording::wording);
        let (kind, help) = (error.kind().name(), error.help().map(String::from));
        let (line, column) = (error.place().map(Place::line), error.place().map(Place::column));
        Self { kind, message: error.to_string(), help, line, column }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        json(&failure).into()
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
