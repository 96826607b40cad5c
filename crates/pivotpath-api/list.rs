//! Prints each public item in the rustdoc JSON file that it is given, one to a line.

use std::error::Error;

/// Traits that are unstable or of no use to a caller, and come and go with private fields.
const INCIDENTAL: [&str; 4] = ["Freeze", "UnsafeUnpin", "StructuralPartialEq", "UnwindSafe"];

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give a rustdoc JSON file")?;
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    for item in api.items().map(ToString::to_string) {
        if !INCIDENTAL.iter().any(|name| item.contains(&format!("{name} for "))) {
            println!("{item}");
        }
    }
    Ok(())
}
