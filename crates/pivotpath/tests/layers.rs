//! The library's layers use each other one way only.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up, as `lib.rs` declares them.
fn layers(lib: &str) -> Vec<&str> {
    let declared =
        lib.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    declared.map(|name| name.trim_end_matches(';')).filter(|&name| name != "testing").collect()
}

/// The files of a module, its tests aside.
fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().unwrap() == "tests" => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => [path.with_extension("rs")].into_iter().filter(|file| file.exists()).collect(),
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

/// The names that a file takes from the crate's root.
fn taken(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1);
    paths
        .flat_map(|path| match path.strip_prefix('{') {
            Some(list) => words(list.split(';').next().unwrap()).collect(),
            None => Vec::from_iter(words(path).next()),
        })
        .collect()
}

#[test]
fn no_layer_uses_one_above_it_and_readers_know_nothing_of_solving() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(root.join("lib.rs")).unwrap();
    let layers = layers(&lib);
    let exports: Vec<Vec<&str>> = lib
        .split("\npub use ")
        .skip(1)
        .map(|rest| words(rest.split(';').next().unwrap()).collect())
        .collect();
    let home = |name: &str| {
        let export = exports
            .iter()
            .find(|path| path.contains(&name) && name.starts_with(char::is_uppercase));
        layers.iter().position(|&layer| layer == export.map_or(name, |path| path[0]))
    };
    let mut checked = 0;
    for (level, &layer) in layers.iter().enumerate() {
        for file in sources(&root.join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code: String = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            for (name, used) in
                taken(&code).into_iter().filter_map(|name| Some((name, home(name)?)))
            {
                let solves = layer == "read" && ["space", "solve"].contains(&layers[used]);
                assert!(
                    used <= level && !solves,
                    "{} uses {name}, of {}",
                    file.display(),
                    layers[used]
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 300, "only {checked} uses were found");
}
