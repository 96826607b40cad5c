//! Our own arcs against those of a Nav2 lattice of the same turning radius.

use std::fs::File;
use std::path::PathBuf;

use pivotpath::read::{self, Options, Reader};
use pivotpath::{Footprint, Goal, Location, Planner, Puzzle, Query, Start, Vehicle};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::timing::{heading, row};

const TRIPS: usize = 60;

/// `files` are a ROS map and a lattice for a turning radius of 1 m.
pub(crate) fn run(files: &[PathBuf]) {
    let map = Reader::open(&files[0], &Options::new()).unwrap().only_map().unwrap();
    let lattice = read::lattice(File::open(&files[1]).unwrap()).unwrap();
    let frame = *map.frame().unwrap();
    heading(
        "The cost of a forklift's route with our own arcs, as a share of that with Nav2's, over seeded trips across the depot.",
        &[
            "forklift",
            "trips",
            "mean",
            "least",
            "greatest",
            "routes only with ours",
            "only with Nav2's",
        ],
    );
    let axle_at_the_back =
        Footprint::polygon(&[[1.6, 0.45], [-0.4, 0.45], [-0.4, -0.45], [1.6, -0.45]]);
    for (name, footprint) in [
        ("2.0 m by 0.9 m, turning about its centre", Footprint::rectangle(2.0, 0.9)),
        ("about an axle 0.4 m from its back", axle_at_the_back.unwrap()),
    ] {
        let forklift = Vehicle::new(footprint);
        let [ours, nav2] = [forklift.clone().turn_radius(1.0), forklift.lattice(lattice.clone())]
            .map(|vehicle| Planner::new(map.clone(), &vehicle.rules(&frame).unwrap()).unwrap());

        let mut random = Pcg32::new(1210, 1);
        let mut up_to = |most: f64| most * f64::from(random.next_u32()) / 2f64.powi(32);
        let [width, height] =
            [map.grid().cols(), map.grid().rows()].map(|cells| cells as f64 * frame.resolution());
        let mut place = || Location {
            x: frame.origin().x + up_to(width),
            y: frame.origin().y + up_to(height),
            yaw: up_to(360.0),
        };
        let trips = std::iter::repeat_with(|| {
            let (from, to) = (place(), place());
            Query::new().start(Start::near(from)).goal(Goal::near(to.x, to.y).facing(to.yaw))
        });
        let ends_fit = |query: &Query| {
            let puzzle = Puzzle::new(map.clone(), ours.rules(), query).unwrap();
            puzzle.fits(puzzle.start()) && puzzle.fits(puzzle.goals()[0])
        };

        let (mut shares, mut only_ours, mut only_nav2) = (Vec::new(), 0, 0);
        for query in trips.filter(ends_fit).take(TRIPS) {
            match [&ours, &nav2].map(|planner| planner.cost(&query).unwrap().found()) {
                [Some(own), Some(theirs)] => shares.push(own.to_f64() / theirs.to_f64()),
                [Some(_), None] => only_ours += 1,
                [None, Some(_)] => only_nav2 += 1,
                [None, None] => {}
            }
        }
        shares.sort_by(f64::total_cmp);
        let mean = shares.iter().sum::<f64>() / shares.len() as f64;
        let [mean, least, greatest] = [mean, shares[0], shares[shares.len() - 1]]
            .map(|share| format!("{:.1}%", 100.0 * share));
        let [trips, only_ours, only_nav2] =
            [shares.len(), only_ours, only_nav2].map(|n| n.to_string());
        row(&[name.into(), trips, mean, least, greatest, only_ours, only_nav2]);
    }
}
