//! The file that a command writes, which is replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use pivotpath::draw::Picture;

use crate::failure::{Failure, Result, file_name};
use crate::inputs::Inputs;
use crate::signals::Hold;

#[derive(Clone)]
pub(crate) struct OutputFile {
    path: PathBuf,
    /// Its extension, in lower case.
    pub(crate) kind: &'static str,
}

impl OutputFile {
    /// Takes a name with one of these extensions, of which there are several.
    pub(crate) fn parser(kinds: &'static [&'static str]) -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(move |path| {
            let own = path.extension().unwrap_or_default();
            let kind = kinds.iter().find(|kind| own.eq_ignore_ascii_case(kind));
            kind.map(|kind| Self { path, kind }).ok_or_else(|| {
                let (others, last) = kinds.split_at(kinds.len() - 1);
                format!("the name must end in .{} or .{}", others.join(", ."), last[0])
            })
        })
    }

    /// Refuses to overwrite what the run has read.
    pub(crate) fn check(&self, inputs: &Inputs<'_>) -> Result<()> {
        if inputs.includes(&self.path) {
            Err(self.failure("it is an input of this run"))
        } else {
            Ok(())
        }
    }

    /// A picture as an SVG or a PNG, as its name asks.
    pub(crate) fn encode(&self, picture: &Picture) -> pivotpath::Result<Vec<u8>> {
        if self.kind == "svg" { Ok(picture.svg().into_bytes()) } else { picture.png() }
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        replace(&self.path, bytes).map_err(|error| self.failure(error))
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::plain(format!("cannot write {}: {cause}", file_name(&self.path)))
    }
}

/// Writes a draft beside the file, and renames it once it is on the disk. A link is followed, and
/// the file keeps its permissions.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    // A rename would succeed on these, where a write must not.
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let _hold = Hold::new()?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new()
        .prefix(".pivotpath-")
        .make_in(folder, |draft| fs::File::create_new(draft))?;
    let file = draft.as_file_mut();
    old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
    file.write_all(bytes)?;
    file.sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
