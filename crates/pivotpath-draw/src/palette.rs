//! The colours, by what they stand for.

/// A colour for a light page, and one for a dark page, as `0xRRGGBB`.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub(super) name: &'static str,
    pub(super) light: u32,
    pub(super) dark: u32,
    pub(super) opacity: f64,
}

impl Paint {
    pub(super) const fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

const fn paint(name: &'static str, light: u32, dark: u32) -> Paint {
    Paint { name, light, dark, opacity: 1.0 }
}

pub(super) const PAGE: Paint = paint("page", 0xff_ff_ff, 0x0d_11_17);
pub(super) const FLOOR: Paint = paint("floor", 0xed_f0_f5, 0x1b_23_30);
pub(super) const GRID_LINE: Paint = paint("line", 0xd9_de_e6, 0x2b_35_44);
pub(super) const WALL: Paint = paint("wall", 0x3a_43_54, 0x6b_77_8c);
pub(super) const TEXT: Paint = paint("text", 0x1f_27_35, 0xe4_e9_f0);
pub(super) const PIECE: Paint = paint("piece", 0x25_63_eb, 0x5a_9b_ff);
pub(super) const GOAL: Paint = paint("goal", 0x12_96_4a, 0x3d_d6_7f);
pub(super) const TURN: Paint = paint("turn", 0xfb_b0_1c, 0xf5_b8_3d);
pub(super) const AVOID: Paint = paint("avoid", 0xf1_cb_e2, 0x54_2f_4b);
pub(super) const REACH: Paint = paint("reach", 0xbf_dc_fa, 0x1c_3d_66);
pub(super) const NEAREST: Paint = paint("nearest", 0x8b_3c_e8, 0xbd_93_ff);
pub(super) const REPAIR: Paint = paint("repair", 0xe8_1f_45, 0xff_5c_77);
pub(super) const WEIGHT: Paint = paint("weight", 0xa8_74_33, 0x8f_6a_35);
pub(super) const REVERSE: Paint = paint("reverse", 0xea_6c_0a, 0xff_9f_43);
pub(super) const FACE: Paint = paint("face", 0xff_ff_ff, 0xff_ff_ff);
pub(super) const PUPIL: Paint = paint("pupil", 0x14_20_3a, 0x14_20_3a);

/// Ice, and then the hues that a level's other tiles take in turn. They suit either page.
pub(super) const TILES: [Paint; 8] = [
    tile(0x4f_c3_e8),
    tile(0xe0_7b_39),
    tile(0x2f_a8_9a),
    tile(0xb0_6a_d6),
    tile(0x9a_a8_2c),
    tile(0xdd_62_96),
    tile(0xb0_85_5c),
    tile(0x7c_86_d9),
];

/// From cheap to dear. They darken all the way, so that grey tells them apart too.
pub(super) const HEAT: [Paint; 10] = [
    tile(0xfd_f0_a8),
    tile(0xfd_db_7a),
    tile(0xfc_c1_5c),
    tile(0xf9_a3_4e),
    tile(0xf3_83_4c),
    tile(0xe7_64_55),
    tile(0xd2_4a_65),
    tile(0xb5_3a_77),
    tile(0x95_34_89),
    tile(0x73_35_98),
];

const fn tile(colour: u32) -> Paint {
    paint("tile", colour, colour)
}

pub(super) const TIGHTEST: Paint = REPAIR;
pub(super) const SWEPT: Paint = PIECE.faded(0.17);

/// Those that differ on a dark page.
pub(super) const THEMED: [Paint; 14] = [
    PAGE, FLOOR, GRID_LINE, WALL, TEXT, PIECE, GOAL, TURN, AVOID, REACH, NEAREST, REPAIR, WEIGHT,
    REVERSE,
];
