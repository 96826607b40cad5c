//! The rows of text that a program holds. Each is a row, so none can pass for a title or a size.

use super::fast::Pattern;
use super::split::{Census, Split, span};
use crate::scan::{Output, Scan, is_blank};
use pivotpath_core::Result;
use pivotpath_core::model::grid::check_size;

pub(crate) fn read(rows: &[String], scan: &mut Scan, out: &mut Output) -> Result<()> {
    check_size(rows.len(), 1)?;
    let head = rows.iter().flat_map(|row| row.bytes().chain([b'\n'])).take(crate::detect::HEAD);
    scan.alphabet.see(&head.collect::<Vec<_>>());
    let Scan { alphabet, row, options, .. } = scan;
    let is_padding = |letter| is_blank(letter) && alphabet.letter(' ').is_none();
    let (mut pattern, mut padded, mut indent) = (None, Vec::new(), None);
    for (index, text) in rows.iter().enumerate() {
        options.control.report("reading", index as u64, Some(rows.len() as u64))?;
        let text = text.trim_end_matches(['\r', '\n']);
        let body = text.trim_matches(is_padding);
        let fast = pattern.as_ref().and_then(|pattern: &Pattern| {
            body.as_bytes().clone_into(&mut padded);
            padded.resize(pattern.reach(body.len()), 0);
            pattern.read(&padded, row)
        });
        let mut census = Census { run: true, ..Census::default() };
        if fast != Some(body.len()) {
            pattern = Pattern::guess(body.as_bytes(), None, alphabet);
            census = Census::of_run(text, body, alphabet, row);
        }
        if census.fault.is_some()
            && let split @ Split { separator: Some(_), .. } = Split::of(text)
        {
            census = split.read(text, false, alphabet, row);
        }
        // Blanks that shift a row against the others are cells.
        let start = span(text, body).start;
        let is_shifted = census.run && start != *indent.get_or_insert(start);
        let (col, value) = match census.fault {
            Some(fault) => (text[..fault.start].chars().count(), &text[fault]),
            None if is_shifted && !body.is_empty() => (0, " "),
            None => {
                out.check(row)?;
                out.send(row)?;
                continue;
            }
        };
        return Err(alphabet.unknown(value).prefixed(format_args!("row {index}, column {col}: ")));
    }
    Ok(())
}
