//! Any bytes give a clean error, or rules with which a grid can be read and a puzzle set. So do
//! footprints, lattices and the values of flags.

#![no_main]

use pivotpath::read::{self, Options};
use pivotpath::{Cart, Cost, Footprint, Frame, Goal, Lattice, Location, Piece, Puzzle, Query};
use pivotpath::{Result, Start, Vehicle, Weight};

fn vehicle(vehicle: Vehicle) -> Result<()> {
    vehicle.rules(&Frame::new(0.5, Location::default())?).map(drop)
}

fn values(text: &str) -> [Result<()>; 8] {
    let cart = || Vehicle::from(Cart::new(1.0, 0.5));
    [
        text.parse::<Footprint>().and_then(|shape| vehicle(Vehicle::new(shape).headings(4))),
        Lattice::from_json(text).and_then(|lattice| vehicle(cart().lattice(lattice))),
        text.parse::<Cart>().map(drop),
        text.parse::<Piece>().map(drop),
        text.parse::<Start>().map(drop),
        text.parse::<Goal>().map(drop),
        text.parse::<Cost>().map(drop),
        text.parse::<Weight>().map(drop),
    ]
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let puzzle = read::rules(bytes).and_then(|rules| {
        let map = read::map(b"....\n.#..\n....", &Options::new().rules(&rules))?;
        Puzzle::new(map, &rules, &Query::new())
    });
    let results = values(&String::from_utf8_lossy(bytes)).into_iter().chain([puzzle.map(drop)]);
    results.filter_map(Result::err).for_each(|error| pivotpath_fuzz::check(&error));
});
