//! Replacing a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::signals::Hold;

/// Writes a draft beside the file, and renames it once it is on the disk. A link is followed, and
/// the file keeps its permissions.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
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
