//! The sizes past which input is refused, with [`ErrorKind::Limit`](crate::ErrorKind::Limit).
//!
//! A size in a header is not trusted before the data has arrived. Besides these, the groups of a
//! Tiled map nest at most 32 deep. A cost in a range or a cost field is at most 2^64 − 1 times the
//! greatest common factor of what moves cost, and so can reach at least 18,000,000,000.

/// Rows, or columns, of a grid.
pub const GRID_SIDE: usize = 1 << 20;
/// Bytes for one solve or one decoded grid, unless [`Control`](crate::Control) says otherwise.
pub const MEMORY: u64 = 4 << 30;
/// Rows, or columns, of a pose; and how far a move may carry a piece or look beyond it.
pub const PIECE_SIDE: usize = 512;
/// Poses in one set of rules.
pub const POSES: usize = 64;
/// Moves in one set of rules. A move for every pose counts once for each.
pub const MOVES: usize = 4096;
/// The cost of one move.
pub const MOVE_COST: u64 = 1_000_000;
/// The weight of a cell.
pub const WEIGHT: u32 = 1_000_000;
/// The cost of the dearest move times the weight of a cell.
pub const WEIGHTED_MOVE_COST: u64 = 1_000_000_000;
/// Cells marked as the start, or as the goal.
pub const MARKS: usize = PIECE_SIDE * PIECE_SIDE;
/// Starts in one query.
pub const STARTS: usize = 1 << 16;
/// Stations in one matrix of costs.
pub const STATIONS: usize = 4096;
/// Placements that cover one of several goal marks.
pub const MARKED_PLACEMENTS: usize = 1 << 22;
/// Bytes of a rule file.
pub const RULE_FILE: usize = 1 << 20;
/// Bytes of a level file.
pub const LEVEL_FILE: usize = 16 << 20;
/// Letters that are tiles in one level.
pub const TILE_LETTERS: usize = 255;
/// Bits of a level's state: one for each cell to collect, and one for each letter that is switched.
pub const STATE_BITS: usize = 63;
/// Moves that follow one move of the player, as on ice.
pub const RIDE: u32 = 1 << 22;
/// Bytes of one query in a file, with all its columns.
pub const QUERY: usize = 256 << 10;
/// Bytes of a BMP or JPEG file.
pub const IMAGE_FILE: usize = 1 << 30;
/// Pixels of a BMP or JPEG image: 16,384 a side, if it is square.
pub const IMAGE_PIXELS: u64 = 1 << 28;
/// Bytes of a Tiled map.
pub const TILED_FILE: usize = 256 << 20;
/// Tiles in a layer of a Tiled map: 8,192 a side, if it is square.
pub const TILES: u64 = 1 << 26;
/// Points of a footprint.
pub const FOOTPRINT_POINTS: usize = 256;
/// Bytes of a lattice file.
pub const LATTICE_FILE: usize = 8 << 20;
/// Primitives in a lattice file, each of which gives a move ahead and one in reverse.
pub const PRIMITIVES: usize = MOVES / 2;
/// Brackets open at once in a literal.
pub const NESTING: usize = 32;
/// Decimal digits of a number of routes.
pub const COUNT_DIGITS: usize = 100_000;
/// Bytes of a solution's source file.
pub const SOLUTION_FILE: usize = 1 << 20;
/// Rows, or columns, of the grids that the judge makes.
pub const JUDGED_SIDE: usize = 4096;
