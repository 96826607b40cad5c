//! What the fuzz targets share.

use pivotpath::{Error, printable};

/// Panics unless the error is safe to print and its mark lies within its excerpt.
pub fn check(error: &Error) {
    let text = error.to_string();
    assert_eq!(printable(&text), text);
    if let Some(place) = error.place() {
        assert_eq!(printable(place.excerpt()), place.excerpt());
        assert!(place.excerpt().get(place.span()).is_some());
        assert!(place.line() > 0 && place.column() > 0);
    }
}
