//! The texts that are no maps: rules, lattices and lists of moves.

use std::io::Read;

use crate::scan::{Input, PAGE_SPACES, decode, is_break, not_text};
use pivotpath_core::support::memory::Reservation;
use pivotpath_core::{Control, Error, Lattice, Result, Rules, limits};

/// The rules in a rule file, which may be UTF-8 or UTF-16.
///
/// # Errors
/// If reading fails, or as [`Rules::from_toml`].
pub fn rules(source: impl Read) -> Result<Rules> {
    Rules::from_toml(&text(source, limits::RULE_FILE, "the rule file")?.replace(PAGE_SPACES, " "))
}

/// The lattice in a Nav2 lattice file, which may be UTF-8 or UTF-16.
///
/// # Errors
/// If reading fails, or as [`Lattice::from_json`].
pub fn lattice(source: impl Read) -> Result<Lattice> {
    Lattice::from_json(&text(source, limits::LATTICE_FILE, "the lattice file")?)
}

/// A list of moves of any length in UTF-8 or UTF-16, in pieces for
/// [`Puzzle::check_pieces`](pivotpath_core::Puzzle::check_pieces).
pub fn moves<'a>(source: impl Read + Send + 'a) -> impl Iterator<Item = Result<String>> + 'a {
    // No name is longer than its rule file, so a word that fills a piece may as well be cut.
    const PIECE: usize = limits::RULE_FILE;
    let (mut input, mut piece, mut is_last) = (Input::new(source), Vec::new(), false);
    input.decode_text();
    let mut next = move || {
        if is_last {
            return Ok(None);
        }
        is_last = input.by_ref().take(PIECE as u64).read_to_end(&mut piece)? < PIECE;
        input.check()?;
        let gap = piece.iter().rposition(|byte| byte.is_ascii_whitespace() || *byte == b',');
        let end = gap.filter(|_| !is_last).map_or(piece.len(), |gap| gap + 1);
        Ok(Some(decode(piece.drain(..end).as_slice()).to_string()))
    };
    std::iter::from_fn(move || next().transpose())
}

/// The whole of `what`, which may have `most` bytes, a whole number of MiB.
pub(crate) fn whole(
    mut source: impl Read,
    most: usize,
    what: &'static str,
    control: &Control,
) -> Result<(Vec<u8>, Reservation)> {
    const STEP: usize = 64 << 10;
    let (mut bytes, mut memory) = (Vec::new(), control.reservation(what));
    while bytes.len() <= most {
        memory.make_room(&mut bytes, STEP)?;
        if source.by_ref().take(STEP as u64).read_to_end(&mut bytes)? < STEP && bytes.len() <= most
        {
            return Ok((bytes, memory));
        }
    }
    Err(Error::limit(format_args!("the size of {what}"), format_args!("{} MiB", most >> 20)))
}

/// Holds `bytes` for a library that would abort where the system has less than the limit, and so
/// asks the system for them first.
pub(crate) fn try_out(memory: &mut Reservation, bytes: u64) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    memory.make_room(&mut trial, bytes.try_into().unwrap_or(usize::MAX))?;
    drop(std::hint::black_box(trial));
    Ok(())
}

/// As [`text_of`], for a file that is small by its limit.
pub(crate) fn text(source: impl Read, most: usize, what: &'static str) -> Result<String> {
    text_of(&whole(source, most, what, &Control::new())?.0)
}

/// Text in UTF-8 or UTF-16, with each line ended by `\n`.
///
/// # Errors
/// If it is no text.
pub fn text_of(bytes: &[u8]) -> Result<String> {
    let (mut input, mut utf8) = (Input::new(bytes), Vec::new());
    input.decode_text();
    input.read_to_end(&mut utf8)?;
    let text = decode(&utf8).replace("\r\n", "\n").replace(is_break, "\n");
    if text.contains('\0') { Err(not_text()) } else { Ok(text) }
}
