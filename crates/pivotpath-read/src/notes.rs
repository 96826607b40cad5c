//! What a person should hear of, though it did not stop the reading.

use std::fmt::Display;

use pivotpath_core::support::remedy::Message;

/// Notes for one input. However long it is, it gets only so many.
#[derive(Default)]
pub(super) struct Notes {
    pending: Vec<Message>,
    count: usize,
}

impl Notes {
    const MOST: usize = 12;

    pub(super) fn add(&mut self, note: impl Into<Message>) {
        match self.count {
            ..Self::MOST => self.pending.push(note.into()),
            Self::MOST => self.pending.push("further notes on this input are left out".into()),
            _ => return,
        }
        self.count += 1;
    }

    pub(super) fn take(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.pending)
    }
}

/// As much of a text as belongs in a message.
pub(super) fn shorten(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}

/// `1 cell`, `2 cells`.
pub(super) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
