//! Where each part of a level stands in its text, for faults that are found later.

use std::ops::Range;
use std::sync::Arc;

use crate::model::Cell;
use crate::support::{Error, Place};

/// It changes no answer, so it is not compared.
#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    text: Arc<str>,
    /// The bytes of each key's value. A key of a tile has that tile's letter.
    pub(super) keys: Vec<(Option<char>, String, Range<usize>)>,
    /// The bytes of each row of the map, as far as they are written without escapes.
    rows: Arc<Vec<Range<usize>>>,
}

impl Source {
    pub(super) fn new(text: Arc<str>) -> Self {
        Self { text, ..Self::default() }
    }

    /// Of a text that is only a map.
    pub(super) fn of_map(map: &str) -> Self {
        Self { keys: vec![(None, "map".into(), 0..map.len())], ..Self::new(map.into()) }
    }

    pub(super) fn find_rows(&mut self, rows: &[&str]) {
        let Range { mut start, end } = self.span(None, "map").unwrap_or_default();
        let spans = rows.iter().map_while(|row| {
            start += self.text[start..end].find(row)? + row.len();
            Some(start - row.len()..start)
        });
        self.rows = Arc::new(spans.collect());
    }

    /// For a tile that no longer is what the text says.
    pub(super) fn forget(&mut self, letter: char) {
        self.keys.retain(|(own, ..)| *own != Some(letter));
    }

    fn span(&self, letter: Option<char>, key: &str) -> Option<Range<usize>> {
        self.keys.iter().find(|it| it.0 == letter && it.1 == key).map(|it| it.2.clone())
    }

    fn at(&self, span: Range<usize>, error: Error) -> Error {
        error.at(Place::in_text(&self.text, span))
    }

    pub(super) fn at_key(&self, letter: Option<char>, key: &str, error: Error) -> Error {
        self.span(letter, key).into_iter().fold(error, |error, span| self.at(span, error))
    }

    /// The cell may lie just past the end of its row.
    pub(super) fn at_cell(&self, cell: Cell, error: Error) -> Error {
        let Some(row) = self.rows.get(cell.row as usize) else {
            return self.at_key(None, "map", error.prefixed(format_args!("at cell {cell}, ")));
        };
        let letter = self.text[row.clone()].char_indices().nth(cell.col as usize);
        let (start, len) = letter.map_or((row.len(), 0), |(at, letter)| (at, letter.len_utf8()));
        self.at(row.start + start..row.start + start + len, error)
    }
}

impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
