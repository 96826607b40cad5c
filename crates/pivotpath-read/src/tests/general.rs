//! What holds for every format: places, legends, encodings and failures.

use std::io::{self, Read};

use super::{GRID, all_read_as, all_refused, read_with, refusal};
use crate::{self as read, Format, Options, Reader};
use pivotpath_core::{Control, ErrorKind};

#[test]
fn an_error_marks_the_fault_and_counts_columns_in_characters() {
    let error = refusal("\u{feff}Größe\r\n输入 = [[0,0],[0,12]]");
    let place = error.place().unwrap();
    assert_eq!((place.line(), place.column()), (2, 16));
    assert_eq!(&place.excerpt()[place.span()], "12");
    assert!(error.help().unwrap().contains("legend `blocked=12`"));
}

#[test]
fn a_long_line_is_shown_as_a_window() {
    let cells = "0,".repeat(300_000);
    for (text, column) in
        [(format!("[[{cells}7,{cells}]]"), 600_003), (format!("{cells}7,{cells}"), 600_001)]
    {
        let error = read::map(text.as_bytes(), &Options::new()).unwrap_err();
        let place = error.place().unwrap();
        assert_eq!((place.column(), &place.excerpt()[place.span()]), (column, "7"));
        assert!(place.excerpt().len() < 100);
    }
}

#[test]
fn control_characters_are_spelled_out_in_errors_and_notes() {
    let error = refusal("0,0,0\n0,\x07\u{202e},0\n0,0,0");
    assert!(error.message().contains(r"\u{7}\u{202e}"));
    assert_eq!(error.place().unwrap().excerpt(), r"0,\u{7}\u{202e},0");
    assert!(super::read("title\x07\n00\n00").notes[0].contains(r"title\u{7}"));
}

#[test]
fn text_may_be_in_any_usual_encoding() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    };
    all_read_as(
        GRID,
        &[
            utf16("\u{feff}🐍 maze\r\n0010\r\n1000\r\n0000", u16::to_le_bytes),
            utf16("\u{feff}0010\n1000\n0000", u16::to_be_bytes),
            b"Gr\xf6\xdfe\n0 0 1 0\n1 0 0 0\n0 0 0 0".to_vec(),
        ],
    );
    all_refused(&[
        (utf16("0010\n1000", u16::to_be_bytes), "byte-order mark"),
        (b"0010\n1\xe900\n0000".to_vec(), "line 2, column 2: `\u{fffd}`"),
    ]);
}

#[test]
fn a_rule_file_may_be_pasted_from_a_page() {
    let text = pivotpath_core::Rules::preset_toml("rod").unwrap();
    let pasted = text.replace(" = ", "\u{a0}= ").replace('\n', "\r");
    assert_eq!(read::rules(pasted.as_bytes()), pivotpath_core::Rules::preset("rod"));
}

#[test]
fn other_files_get_a_remedy() {
    all_refused(&[
        (&b" \r\n"[..], "empty"),
        (b"PK\x03\x04\x14\0", "as CSV"),
        (b"PK\x03\x04\x14\0 grid.npy", ".npz"),
        (b"<?xml version='1.0'?>\n<svg>\n</svg>", "SVG drawing"),
        (b"999\nsaved\n  0\nSECTION\n  2\nHEADER\n", "DXF drawing"),
        (b"\x1f\x8b\x08\0", "unpack"),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0", "binary"),
        (b"Dear all, see below.", "no grid"),
    ]);
}

#[test]
fn a_given_format_overrides_the_content() {
    let text = "unlike [[1,1],[1,1]] before\n0010\n1000\n0000";
    assert_eq!(read_with(text, &Options::new().format(Format::Rows)).picture(), GRID);
    for format in [Format::Literal, Format::Image, Format::Npy, Format::MovingAi, Format::Ros] {
        assert!(read_with("00\n00", &Options::new().format(format)).maps.is_err(), "{format:?}");
    }
}

#[test]
fn a_failed_read_is_not_the_end_of_the_grid() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }
    let mut reader = Reader::new(b"00\n00\n".chain(Broken), &Options::new());
    assert_eq!(reader.next_map().unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(reader.next_map(), Ok(None));
}

#[test]
fn endless_input_meets_a_limit() {
    let options = Options::new().with_control(&Control::new().max_memory(1000));
    let error = read::map("00\n".repeat(1000).as_bytes(), &options).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    for (byte, format) in [(b'0', Format::Rows), (b'[', Format::Literal)] {
        let error =
            Reader::new(io::repeat(byte), &Options::new().format(format)).next_map().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
    }
}
