//! The README and the manual, run as written.
//!
//! In a `console` block, a line after `$ ` is a command and the lines below it are its standard
//! output. A block whose opening line ends in `file=NAME` is saved under that name first.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::Folder;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Each fenced block's opening line and its text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

fn run(page: &str) {
    let text = fs::read_to_string(root().join(page)).unwrap();
    let mut folder = Folder::new();
    std::os::unix::fs::symlink(root().join("examples"), folder.path("examples")).unwrap();
    let (mut written, mut seen) = (String::new(), String::new());
    for (opening, block) in blocks(&text) {
        if let Some((_, name)) = opening.split_once("file=") {
            folder = folder.with(name, format!("{block}\n"));
        } else if opening == "console" {
            written.extend([block, "\n"]);
            for command in block.lines().filter_map(|line| line.strip_prefix("$ ")) {
                let run = folder.shell(&command.replace("cargo run --release --", "pivotpath"));
                assert!(run.status == Some(0) || !run.out.is_empty(), "{command}: {run:?}");
                seen.extend(["$ ", command, "\n", &run.out]);
            }
        }
    }
    assert!(!seen.is_empty() && seen == written, "{page} should read:\n{seen}");
}

#[test]
fn the_readme_is_true() {
    run("README.md");
}

#[test]
fn the_page_on_the_command_line_is_true() {
    run("docs/command-line.md");
    run("docs/options.md");
}

#[test]
fn the_page_on_formats_is_true() {
    run("docs/formats.md");
    run("docs/maps.md");
    run("docs/queries.md");
}

#[test]
fn the_page_on_rules_is_true() {
    run("docs/rules.md");
}

#[test]
fn the_page_on_games_is_true() {
    run("docs/game.md");
}

#[test]
fn the_page_on_levels_is_true() {
    run("docs/levels.md");
}

#[test]
fn the_page_on_carts_is_true() {
    run("docs/cart.md");
}

#[test]
fn the_page_on_showing_is_true() {
    run("docs/show.md");
}

#[test]
fn the_page_on_judging_is_true() {
    run("docs/judge.md");
}

/// The README and the manual, each page with its text.
fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.is_file()).chain([root().join("README.md")]);
    pages.map(|page| (page.clone(), fs::read_to_string(page).unwrap()))
}

/// The anchors of a page's headings, as GitHub makes them.
fn anchors(page: &str) -> impl Iterator<Item = String> {
    page.lines().filter(|line| line.starts_with('#')).map(|line| {
        let title = line.trim_start_matches(['#', ' ']).split("](").next().unwrap().to_lowercase();
        title.replace(' ', "-").chars().filter(|&it| it.is_alphanumeric() || it == '-').collect()
    })
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (page, text) in pages() {
        let prose = text.split('`').step_by(2).collect::<String>();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                || anchors(&fs::read_to_string(&target).unwrap()).any(|it| it == anchor);
            assert!(
                target.exists() && (anchor.is_empty() || has_heading()),
                "{}: {link}",
                page.display()
            );
        }
    }
}
