use std::io::{Read, Write, repeat};

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use super::{GRID, all_read_as, all_refused, legend, read, read_with};
use crate::{self as read, Options};
use pivotpath_core::{Control, ErrorKind, limits};

/// The second wall is flipped, and the last cell is a flipped nothing.
const TILES: [u32; 12] = [0, 0, 7, 0, 0x8000_0009, 0, 0, 0, 0, 0, 0, 0x4000_0000];

fn tmx(layers: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map orientation=\"orthogonal\" width=\"4\" \
         height=\"3\" tilewidth=\"10\" tileheight=\"20\" infinite=\"0\">\n<tileset firstgid=\"1\" source=\"lost.tsx\"/>\n{layers}</map>\n"
    )
}

fn layer(name: &str, attributes: &str, data: &str) -> String {
    format!(
        "<layer name=\"{name}\" width=\"4\" height=\"3\"><data {attributes}>\n{data}\n</data></layer>"
    )
}

fn json(layer: &str) -> String {
    format!(
        r#"{{"height":3,"layers":[{{{layer},"height":3,"name":"a","type":"tilelayer","width":4}}],"tileheight":20,"tilewidth":10,"width":4}}"#
    )
}

fn csv() -> String {
    TILES.map(|tile| tile.to_string()).join(",")
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut out = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => {
            ruzstd::encoding::compress(
                bytes,
                &mut out,
                ruzstd::encoding::CompressionLevel::Fastest,
            );
        }
        _ => out.extend(bytes),
    }
    base64::prelude::BASE64_STANDARD.encode(out)
}

#[test]
fn every_encoding_gives_the_same_grid_in_both_syntaxes() {
    let elements =
        TILES.map(|tile| format!("<tile gid=\"{tile}\"/>")).concat().replace(" gid=\"0\"", "");
    let mut maps = vec![
        tmx(&layer("a", "encoding=\"csv\"", &csv())),
        tmx(&layer("a", "", &elements)),
        json(&format!("\"data\":[{}]", csv())),
    ];
    for how in ["", "zlib", "gzip", "zstd"] {
        let data = packed(how, TILES.map(u32::to_le_bytes).as_flattened());
        maps.push(tmx(&layer("a", &format!("encoding=\"base64\" compression=\"{how}\""), &data)));
        let data = data.replace('/', "\\/");
        maps.push(json(&format!(r#""compression":"{how}","data":"{data}","encoding":"base64""#)));
    }
    all_read_as(GRID, &maps);
}

#[test]
fn one_of_several_layers_is_chosen_by_its_name_or_its_path() {
    let [ground, walls] = [["1"; 12].join(","), csv()].map(|data| layer("tiles", "", &data));
    let map =
        tmx(&format!("<group name=\"low\">{ground}</group><group name=\"high\">{walls}</group>"));
    let chosen = |map: &str, name| read_with(map, &Options::new().layer(name)).picture();
    assert!(
        read(&map).picture().contains("2 layers of tiles or objects: `low/tiles`, `high/tiles`")
    );
    assert_eq!(chosen(&map, "high/tiles"), GRID);
    assert_eq!(chosen(&map.replacen("tiles\"", "floor\"", 1), "tiles"), GRID);
    assert!(chosen(&map, "roof").contains("no layer `roof`"));
}

#[test]
fn the_legend_names_tiles_by_their_ids() {
    let map = json("\"data\":[0,1,9,2147483657,0,0,0,0,1,1,1,1]");
    assert_eq!(read(&map).picture(), ".###/..../####");
    assert_eq!(read_with(&map, &legend("free=9")).picture(), ".#../..../####");
    assert_eq!(read_with(&map, &legend("blocked=9,rest=free")).picture(), "..##/..../....");
    assert_eq!(read_with(&map, &legend("free=9,rest=blocked")).picture(), ".#../..../####");
    assert_eq!(read_with(&map, &Options::new().invert(true)).picture(), "#.../####/....");
}

#[test]
fn an_infinite_map_is_blocked_outside_its_chunks() {
    let chunks = r#""chunks":[{"data":[5,0],"x":-2,"y":0,"width":2,"height":1},
        {"data":[0,5],"x":2,"y":2,"width":2,"height":1}],"data":null"#;
    let outcome = read(json(chunks));
    assert_eq!(outcome.picture(), "#.####/######/####.#");
    assert!(outcome.notes[0].contains("is cell 0,2"));
    let chunk = "<chunk x=\"2\" y=\"3\" width=\"2\" height=\"1\">0,5</chunk>";
    let map =
        tmx(&layer("a", "encoding=\"csv\"", chunk)).replace("infinite=\"0\"", "infinite=\"1\"");
    assert_eq!(read(map).picture(), "####/####/####/##.#");
}

#[test]
fn an_infinite_map_of_several_layers_ends_at_its_outermost_tiles() {
    let chunk = |name, data| {
        layer(name, "", &format!("<chunk x='0' y='0' width='4' height='2'>{data}</chunk>"))
    };
    let map = tmx(&(chunk("ground", "1,1,1,0,0,0,0,0") + &chunk("walls", "0,2,0,0,0,0,0,0")));
    assert_eq!(layers(&map, &["walls"]), ".#.#/####");
}

fn layers(map: &str, names: &[&str]) -> String {
    read_with(map, &names.iter().fold(Options::new(), |options, name| options.layer(*name)))
        .picture()
}

#[test]
fn a_cell_is_blocked_if_any_named_layer_blocks_it_where_that_is_drawn() {
    let one = layer("one", "", "1,0,0,0,0,0,0,0,0,0,0,0");
    let shifted = one.replace("name=\"one\"", "name='two' offsetx='10'");
    let map = tmx(&format!("{one}<group offsetx='10' offsety='30'>{shifted}</group>"));
    assert_eq!(layers(&map, &["one", "two"]), "#.../..#./..#.");
    let both = Options::new().layer("one").layer("two").invert(true);
    assert_eq!(read_with(&map, &both).picture(), ".###/##.#/##.#");
    let map = json("\"offsetx\":-10,\"data\":[1,0,1,0,0,0,0,0,0,0,0,0]");
    assert_eq!(read(&map).picture(), ".#../..../....");
}

#[test]
fn a_shape_blocks_the_cells_that_it_overlaps() {
    for (xml, json, picture) in [
        (
            "x='10' y='0' width='20' height='21'>",
            r#""x":10,"width":20,"height":21"#,
            ".##./.##./....",
        ),
        (
            "x='-90' y='-90' width='900' height='130'>",
            r#""x":-90,"y":-90,"width":900,"height":130"#,
            "####/####/....",
        ),
        (
            "x='20' width='20' height='10' rotation='90'>",
            r#""x":20,"width":20,"height":10,"rotation":90"#,
            ".#../..../....",
        ),
        (
            "gid='3' y='40' width='10' height='20'>",
            r#""gid":3,"y":40,"width":10,"height":20"#,
            "..../#.../....",
        ),
        ("x='35' y='50'><point/>", r#""x":35,"y":50,"point":true"#, "..../..../...#"),
        (
            "x='8' y='17' width='24' height='80'><ellipse/>",
            r#""x":8,"y":17,"width":24,"height":80,"ellipse":true"#,
            ".##./####/####",
        ),
        (
            "><polygon points='0,0 30,0 0,60'/>",
            r#""polygon":[{"x":0,"y":0},{"x":30,"y":0},{"x":0,"y":60}]"#,
            "###./##../#...",
        ),
        (
            "x='10'><polyline points='0,0 0,50 25,50'/>",
            r#""x":10,"polyline":[{"x":0,"y":0},{"x":0,"y":50},{"x":25,"y":50}]"#,
            ".#../.#../.###",
        ),
    ] {
        let floor = layer("floor", "", &["0"; 12].join(","));
        let xml =
            tmx(&format!("{floor}<objectgroup name='a'><object {xml}</object></objectgroup>"));
        let json =
            self::json(&format!("\"objects\":[{{{json}}}]")).replace("tilelayer", "objectgroup");
        for map in [xml, json] {
            assert_eq!(layers(&map, &["a"]), picture, "{map}");
            assert!(layers(&map, &[]).contains("the option `layer`"));
        }
    }
}

#[test]
fn only_a_layer_that_is_named_for_walls_is_suggested() {
    let map = tmx(&["Collisions", "sky"].map(|name| layer(name, "", &csv())).concat());
    assert!(layers(&map, &[]).ends_with("perhaps layer `Collisions`"));
    assert!(!layers(&map.replace("Collisions", "sea"), &[]).contains("perhaps"));
}

#[test]
fn ids_that_match_no_tile_and_layers_without_a_gap_are_pointed_out() {
    let map = tmx(&layer("a", "", &csv()));
    assert!(read_with(&map, &legend("free=6")).picture().contains("shows as 6 is 7 in the file"));
    assert!(
        read_with(&map, &Options::new().weight("40", 2.0)).notes[0]
            .contains("id 40; the ids there are 7, 9")
    );
    all_refused(&[(tmx(&layer("a", "", &["1,2"; 6].join(","))), "legend `free=ID`")]);
}

#[test]
fn long_tilesets_may_come_first() {
    let tilesets = format!(r#"{{"tilesets":[{{"firstgid":1,"name":"{}"}}],"#, "a".repeat(20_000));
    all_read_as(GRID, &[json(&format!("\"data\":[{}]", csv())).replacen('{', &tilesets, 1)]);
}

#[test]
fn broken_maps_are_refused() {
    let good = tmx(&layer("a", "", &csv()));
    let zlib = |data: &str| tmx(&layer("a", "encoding=\"base64\" compression=\"zlib\"", data));
    all_refused(&[
        (tmx(""), "no tile layer"),
        (tmx(&layer("a", "", "0,0,0")), "`a` is 4 wide and 3 high, but has 3 tiles"),
        (good.replace('7', "x"), "holds `x`"),
        (good.replace("orthogonal", "hexagonal"), "no square grid"),
        (good.replace("</data>", ""), "line 6"),
        (good.replace("width=\"4\"", "width=\"-4\""), "cannot be `-4`"),
        (json("\"data\":[0,0"), "broken"),
        (format!("// level\n{}", json("\"data\":[0,1,0,0,0,0,0,0,0,0,0,0]")), "line 1"),
        (zlib("AAAA"), "not valid zlib"),
        (zlib(&packed("zlib", &vec![0; 1 << 20])), "more tiles"),
        (tmx(&["<group>".repeat(99), "</group>".repeat(99)].concat()), "limit"),
    ]);
}

#[test]
fn a_layer_is_limited_before_it_is_unpacked() {
    let refusal = |width: &str, memory| {
        let map = json("\"data\":[]").replace(":3", ":8192").replace(":4", width);
        let options = Options::new().with_control(&Control::new().max_memory(memory));
        read_with(map, &options).picture()
    };
    assert!(refusal(":8192", limits::MEMORY).contains("but has 0 tiles"));
    assert!(refusal(":8193", limits::MEMORY).contains("limit of 67108864 tiles"));
    assert!(refusal(":8192", 32 << 20).contains("the memory for the Tiled map"));
}

#[test]
fn a_file_is_limited_as_it_is_read() {
    let map = json(&format!("\"data\":[{}]", csv()));
    let padded = |len: usize, memory| {
        let source = map.as_bytes().chain(repeat(b' ')).take(len as u64);
        let options = Options::new().with_control(&Control::new().max_memory(memory));
        read::Reader::new(source, &options).only_map().map_err(|error| error.kind())
    };
    assert!(padded(1 << 20, 3 << 20).is_ok());
    assert_eq!(padded(2 << 20, 3 << 20), Err(ErrorKind::Limit));
    assert_eq!(padded(limits::TILED_FILE + 1, limits::MEMORY), Err(ErrorKind::Limit));
}

#[test]
fn shapes_buy_no_work_without_bound() {
    // Each edge runs down a whole map of one column.
    let points = "0,0 0,20000000 ".repeat(12);
    let object = format!("<objectgroup name='a'><object><polyline points='{points}'/></object>");
    let map =
        tmx(&(object + "</objectgroup>")).replace("\"4\"", "'1'").replace("\"3\"", "'1000000'");
    let error = read::map(map.as_bytes(), &Options::new().layer("a")).unwrap_err();
    assert!(error.message().contains("the area of the shapes"), "{error}");
}
