use super::{GRID, all_read_as, all_refused, read};

fn moving_ai(rows: &str) -> String {
    format!("type octile\nheight 3\nwidth 4\nmap\n{rows}")
}

#[test]
fn a_moving_ai_map_has_letters_of_its_own_and_no_marks() {
    let map = moving_ai("SG@.\nT...\n....");
    all_read_as(GRID, &[map.replace('\n', "\r\n"), moving_ai("..O.\n@...\n....\n\n")]);
    assert_eq!(read(map), read(GRID.replace('/', "\n")));
}

#[test]
fn water_is_blocked_with_a_note() {
    let outcome = read(moving_ai("..W.\nW...\n...."));
    assert_eq!(outcome.picture(), GRID);
    assert!(outcome.notes[0].contains("2 cells of water"));
}

#[test]
fn a_moving_ai_map_must_agree_with_its_header() {
    all_refused(&[
        (moving_ai("....\n...."), "ends after 2 rows"),
        (moving_ai("....\n...\n...."), "row 1 has 3 cells"),
        (moving_ai("....\n....\n....\n...."), "more rows follow"),
        (moving_ai("....\n.x..\n...."), "line 6, column 2: `x`"),
        ("type octile\nheight 4000000000\n".into(), "limit"),
        ("version 1\n0 a.map 4 3 0 0 1 1 1.4\n".into(), "`queries`"),
    ]);
}

#[cfg(feature = "images")]
mod ros {
    use std::fs;

    use super::super::{Outcome, read};
    use crate::{Options, Reader, Unknown};

    const YAML: &str = "image: floor.pgm\nresolution: 0.05\norigin: [-1.0, 2, 0.0]\nnegate: 0\n\
        occupied_thresh: 0.65\nfree_thresh: 0.196\n";

    fn open(name: &str, yaml: &str, options: &Options) -> Outcome {
        let folder = tempfile::tempdir().unwrap();
        for image in ["floor.pgm", "10.15\u{202f}AM.pgm"] {
            fs::write(folder.path().join(image), "P2 5 1 255  0 50 128 205 254").unwrap();
        }
        fs::write(folder.path().join("tinted.ppm"), "P3 2 1 255  255 160 255  255 255 0").unwrap();
        fs::write(folder.path().join("floor.yaml"), yaml).unwrap();
        Outcome::of(Reader::open(folder.path().join(name), options).unwrap())
    }

    fn map(yaml: &str) -> Outcome {
        open("floor.yaml", yaml, &Options::new())
    }

    #[test]
    fn all_but_plainly_free_is_blocked_unless_the_unknown_is_freed() {
        for (yaml, usual, freed) in [
            (YAML.into(), "####.", "##..."),
            (YAML.replace("negate: 0", "negate: true"), ".####", "...##"),
            (format!("{YAML}mode: scale"), "###..", "###.."),
            (format!("{YAML}mode: raw"), ".####", ".#..."),
        ] {
            assert_eq!(map(&yaml).picture(), usual, "{yaml}");
            let options = Options::new().unknown(Unknown::Free);
            assert_eq!(open("floor.yaml", &yaml, &options).picture(), freed, "{yaml}");
        }
    }

    #[test]
    fn the_grey_of_the_unseen_is_unknown_whatever_the_threshold() {
        let yaml = YAML.replace("0.196", "0.25");
        assert_eq!(map(&yaml).picture(), "####.");
        assert!(map(&yaml).notes[0].contains("grey 205, in 1 cell,"));
        assert_eq!(
            open("floor.yaml", &yaml, &Options::new().unknown(Unknown::Free)).picture(),
            "##..."
        );
    }

    #[test]
    fn what_nav2_takes_otherwise_gets_a_note() {
        assert!(map(&YAML.replace("2, 0.0]", "2, 0.5]")).notes[0].contains("yaw"));
        assert!(map(&format!("{YAML}mode: scale")).notes[0].contains("scale mode"));
    }

    #[test]
    fn a_mask_blocks_what_nav2_rounds_to_occupied() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("floor.pgm"), "P2 3 1 255  1 2 255").unwrap();
        let (path, yaml) =
            (folder.path().join("mask.yaml"), YAML.replace("0.65", "1").replace("0.196", "0"));
        fs::write(&path, yaml + "mode: scale").unwrap();
        let mut reader = Reader::keep_out(&path, &pivotpath_core::Control::new()).unwrap();
        assert_eq!(reader.only_map().unwrap().grid().to_string(), "#..\n");
        assert!(reader.files().last().unwrap().ends_with("floor.pgm"));
    }

    #[test]
    fn raw_mode_ignores_alpha() {
        let folder = tempfile::tempdir().unwrap();
        let image = image::RgbaImage::from_pixel(2, 1, image::Rgba([0; 4]));
        image.save(folder.path().join("clear.bmp")).unwrap();
        let path = folder.path().join("floor.yaml");
        for (mode, picture) in [("raw", ".."), ("scale", "##")] {
            fs::write(&path, format!("{YAML}mode: {mode}").replace("floor.pgm", "clear.bmp"))
                .unwrap();
            assert_eq!(
                Outcome::of(Reader::open(&path, &Options::new()).unwrap()).picture(),
                picture
            );
        }
    }

    #[test]
    fn colour_becomes_grey_by_luma_with_a_note() {
        // The mean of the channels would free the first pixel, and not the second.
        let outcome = map(&YAML.replace("floor.pgm", "tinted.ppm"));
        assert_eq!(outcome.picture(), "#.");
        assert!(outcome.notes[0].contains("older Nav2"));
        assert!(map(YAML).notes.is_empty());
    }

    #[test]
    fn the_yaml_may_be_written_in_any_style() {
        for yaml in [
            format!("\u{feff}# saved\n---\n{YAML}").replace('\n', "\r\n"),
            YAML.replace("floor", "10.15\u{202f}AM"),
            YAML.replace(' ', "\u{a0}"),
            YAML.replace(" [-1.0, 2, 0.0]", "\n- -1\n- 2.0\n- 0e-1"),
            YAML.replace("floor.pgm", "\"./floor.pgm\"  # beside this").replace("0.05", "'0.05'"),
        ] {
            assert_eq!(map(&yaml), map(YAML), "{yaml}");
        }
    }

    #[test]
    fn the_image_alone_gets_a_note_that_names_its_yaml() {
        assert!(open("floor.pgm", YAML, &Options::new()).notes[0].contains("floor.yaml"));
    }

    #[test]
    fn a_broken_map_is_refused_by_its_key() {
        for (from, to, words) in [
            ("floor.pgm", "lost.pgm", "lost.pgm"),
            ("floor.pgm", "/home/robot/maps/floor.pgm", "write `image: floor.pgm`"),
            ("floor.pgm", r"C:\maps\floor.pgm", "write `image: floor.pgm`"),
            ("0.0]", "-nan]", "line 3, column 19: the origin's yaw is -nan; write 0"),
            ("negate: 0", "negate: 0\nnegate: 1", "line 5, column 1: `negate` is given twice"),
            ("negate: 0", "  negate: 0", "cannot be read from here on"),
            ("0.05", "0,05", "line 2, column 13: resolution must be a number"),
            (", 0.0]", "]", "origin must be three numbers"),
            ("negate: 0\n", "", "no `negate`"),
            (" 0.196", "", "line 6, column 12: this key has no value"),
            ("0.65", "65", "occupied_thresh is 65"),
            ("negate: 0", "negate: 0\nmode: binary", "no mode `binary`"),
        ] {
            let error = map(&YAML.replace(from, to)).picture();
            assert!(error.contains(words), "{error}");
        }
        assert!(read(YAML).picture().contains("give the path"));
    }
}
