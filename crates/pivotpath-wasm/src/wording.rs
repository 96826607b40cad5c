//! Remedies as the package's options, or as the page's controls.

use std::sync::atomic::{AtomicBool, Ordering};

use pivotpath::remedy::{Remedy, Value};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::json;

static IS_PAGE: AtomicBool = AtomicBool::new(false);

/// From now on, this instance of the module speaks to the playground's visitors.
#[wasm_bindgen(js_name = wordForPage)]
pub fn word_for_page() {
    IS_PAGE.store(true, Ordering::Relaxed);
}

pub(crate) fn wording(remedy: &Remedy) -> Option<String> {
    if cfg!(feature = "full") && IS_PAGE.load(Ordering::Relaxed) {
        as_control(remedy)
    } else {
        as_option(remedy)
    }
}

/// The letters of an option's name in camel case.
pub(crate) fn camel_case(name: &str) -> impl Iterator<Item = char> {
    let before = " ".chars().chain(name.chars());
    name.chars()
        .zip(before)
        .filter(|&(letter, _)| letter != '_')
        .map(|(letter, before)| if before == '_' { letter.to_ascii_uppercase() } else { letter })
}

#[cfg_attr(not(feature = "full"), expect(clippy::unnecessary_wraps, reason = "one signature"))]
fn as_option(remedy: &Remedy) -> Option<String> {
    #[cfg(feature = "full")]
    crate::options::declarations().find(|known| known.name == remedy.option)?;
    let name: String = camel_case(remedy.option).collect();
    Some(match &remedy.value {
        None => format!("`{name}`"),
        Some(Value::On) => format!("`{name}: true`"),
        Some(Value::Text(text)) => format!("`{name}: {}`", json(text)),
        Some(Value::Number(number)) => format!("`{name}: {number}`"),
    })
}

fn as_control(remedy: &Remedy) -> Option<String> {
    match (remedy.option, &remedy.value) {
        ("legend", Some(Value::Text(text))) => Some(format!("the legend “{text}”")),
        ("legend", _) => Some("the Legend field of “Paste or open…”".into()),
        ("layer", Some(Value::Text(name))) => Some(format!("“{name}” in the Layer field")),
        ("layer", _) => Some("the Layer field".into()),
        ("invert", _) => Some("Invert in “Paste or open…”".into()),
        ("weights", _) => Some("“Numbers are weights” in “Paste or open…”".into()),
        ("rules", Some(Value::Text(name))) => Some(format!("the rules “{name}”")),
        ("turn", Some(Value::Text(turn))) => Some(format!("Turn set to “{turn}”")),
        ("drive", Some(Value::Text(drive))) => Some(format!("Drive set to “{drive}”")),
        ("turn_radius", None) => Some("a turn radius".into()),
        ("reverse_cost", None) => Some("a reverse cost".into()),
        _ => None,
    }
}
