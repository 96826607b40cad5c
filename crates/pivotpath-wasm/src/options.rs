//! The package's options, which are those of the library's request in camel case.

use std::collections::BTreeMap;

use pivotpath::Control;
use pivotpath::request::{Declaration, Request, Section, Setup};
use serde_json::value::RawValue;

use crate::failure::{Failure, Result, json};
use crate::wording::camel_case;

/// The options that make sense without files.
pub(crate) fn declarations() -> impl Iterator<Item = &'static Declaration> {
    Request::OPTIONS.iter().filter(|option| option.section != Section::Ros)
}

/// The request in a JSON object of options. Null leaves the default.
pub(crate) fn request(options: &str) -> Result<Request> {
    let given: BTreeMap<String, Box<RawValue>> = pivotpath::request::from_json(options)?;
    let mut fields = Vec::new();
    for (name, value) in given {
        let option = declarations().find(|it| camel_case(it.name).eq(name.chars()));
        let option = option.ok_or_else(|| unknown(&name))?;
        let (name, value) = (json(&option.name), value.get());
        fields.extend((value != "null").then(|| format!("{name}:{value}")));
    }
    Ok(Request::from_json(&format!("{{{}}}", fields.join(",")))?)
}

fn unknown(name: &str) -> Failure {
    let known: Vec<String> = declarations().map(|it| camel_case(it.name).collect()).collect();
    Failure::input(format_args!("unknown option `{name}`, expected one of {}", known.join(", ")))
}

pub(crate) fn setup(options: &str) -> Result<Setup> {
    Ok(Setup::new(request(options)?, &Control::new())?)
}
