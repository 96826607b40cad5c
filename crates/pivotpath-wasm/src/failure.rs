//! Errors on their way to JavaScript.

use std::fmt::Display;

use pivotpath::{Error, ErrorKind};
use serde::Serialize;
use wasm_bindgen::JsValue;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// It is thrown as a string of JSON, of which the package makes an `Error`.
pub(crate) struct Failure(Error);

impl Failure {
    #[cfg(feature = "full")]
    pub(crate) fn input(message: impl Display) -> Self {
        Self(Error::input(message))
    }

    pub(crate) fn limit(message: impl Display) -> Self {
        Self(Error::new(ErrorKind::Limit, message))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.worded(crate::wording::wording))
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        json(&with_text(&error, &error)).into()
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// What the command prints with `--json`, and under `text` what it prints without.
pub(crate) fn with_text(fields: &impl Serialize, text: impl Display) -> impl Serialize {
    #[derive(Serialize)]
    struct Text {
        text: String,
    }

    pivotpath::results::Joined(fields, Text { text: text.to_string() })
}
