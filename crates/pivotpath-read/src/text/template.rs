//! The fast path for rows: lines like one that the general reader took, but for their cells.

use super::fast::Pattern;
use super::line::TextLine;
use crate::scan::{Alphabet, Input, Row, begins_with_break};

pub(super) struct RowTemplate {
    label: bool,
    /// The bytes before the first cell, and after the label if there is one.
    before: Vec<u8>,
    pattern: Pattern,
    after: Vec<u8>,
}

impl RowTemplate {
    pub(super) fn of(line: &TextLine, label: bool, alphabet: &Alphabet) -> Option<Self> {
        let (text, split) = (line.text.as_bytes(), &line.split);
        let padded_run = line.census.run && split.leading + split.trailing > 0;
        let has_separators = alphabet.has_separators();
        if line.census.width < 8 || padded_run || has_separators || alphabet.weights {
            return None;
        }
        let (mut from, mut cells) = (0, split.body.start);
        if label {
            from = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
            let divides = |byte: &&u8| **byte == b' ' || Some(**byte) == split.separator;
            cells = from + text[from..].iter().take_while(divides).count();
            if from == 0 || cells == from {
                return None;
            }
        }
        let pattern = Pattern::guess(text.get(cells..split.body.end)?, split.separator, alphabet)?;
        let (before, after) = (text[from..cells].to_vec(), text[split.body.end..].to_vec());
        (before.is_ascii() && after.is_ascii()).then_some(Self { label, before, pattern, after })
    }

    /// Puts the next line into `row` if it matches, and is not much wider than `cols`. Gives its
    /// label, if it is to have one, and its length.
    #[inline]
    pub(super) fn read<'i>(
        &self,
        input: &'i mut Input,
        cols: usize,
        row: &mut Row,
    ) -> Option<(&'i [u8], usize)> {
        let &Self { label, ref before, ref pattern, ref after } = self;
        let bytes = input.ahead(before.len() + pattern.reach(cols) + after.len());
        let digits =
            bytes.iter().take(if label { 20 } else { 0 }).take_while(|it| it.is_ascii_digit());
        let (number, rest) = bytes.split_at(digits.count());
        let cells = rest.strip_prefix(&before[..]).filter(|_| label != number.is_empty())?;
        let rest = cells[pattern.read(cells, row)?..].strip_prefix(&after[..])?;
        begins_with_break(rest).then_some((number, bytes.len() - rest.len()))
    }
}
