//! Floor plans and vehicles.

use std::collections::HashSet;

use super::{motions, picture};
use crate::Picture;
use crate::axes::axes;
use crate::figure::Figures;
use crate::point::{Point, short_turn};
use pivotpath_core::testing::hall;
use pivotpath_core::{
    Cell, Footprint, Frame, Goal, Grid, Location, Map, Puzzle, Query, Start, Vehicle,
};

#[test]
fn each_tick_stands_where_the_frame_has_its_number_however_the_frame_is_turned() {
    for yaw in [0.0, 30.0, 90.0, 160.0, -70.0] {
        let frame = Frame::new(0.05, Location { x: -3.3, y: 41.0, yaw }).unwrap();
        let map = Map::from(Grid::new(140, 240).unwrap()).with_frame(frame);
        let [across, up] = axes(&map, 15.0, 1.0).unwrap();
        assert!(across.name != up.name && across.ticks.len().min(up.ticks.len()) >= 5);
        let (sin, cos) = f64::to_radians(yaw).sin_cos();
        let metres = |name: &str, at: Point| {
            let (along, up) = (at.x * 0.05, (140.0 - at.y) * 0.05);
            if name == "x (m)" {
                -3.3 + along * cos - up * sin
            } else {
                41.0 + along * sin + up * cos
            }
        };
        for (axis, is_left) in [(across, false), (up, true)] {
            for (cells, label) in axis.ticks {
                let at =
                    if is_left { Point { x: 0.0, y: cells } } else { Point { x: cells, y: 140.0 } };
                assert!((metres(axis.name, at) - label.parse::<f64>().unwrap()).abs() < 1e-4);
            }
            for &end in axis.lines.iter().flatten() {
                let metres = metres(axis.name, end);
                assert!(
                    (metres - metres.round()).abs() < 1e-4 && (-1e-6..140.001).contains(&end.y)
                );
            }
        }
    }
}

#[test]
fn a_plan_alone_has_axes_and_no_piece() {
    let picture = Picture::of_map(hall(6).map());
    let (still, svg) = (picture.terminal(92, 25).still(), picture.svg());
    assert!(
        still.contains("├ 1.5\n") && still.ends_with("20 rows of 40 cells of 0.1 m\n"),
        "{still}"
    );
    assert!(
        !still.contains(['S', 'G']) && !svg.contains("class=\"pp-piece") && svg.contains("x (m)")
    );
}

/// An L with a turning radius, that must turn round in an empty room.
fn three_point_turn() -> Puzzle {
    let frame = Frame::new(0.1, Location::default()).unwrap();
    let footprint: Footprint =
        "[[-0.1,-0.2],[0.6,-0.2],[0.6,0],[0.1,0],[0.1,0.2],[-0.1,0.2]]".parse().unwrap();
    let rules = Vehicle::new(footprint).turn_radius(1.0).rules(&frame).unwrap();
    let (from, to) =
        (Location { x: 2.05, y: 0.55, yaw: 0.0 }, Goal::near(2.05, 1.55).facing(180.0));
    let map = Map::from(Grid::new(24, 44).unwrap()).with_frame(frame);
    Puzzle::new(map, &rules, &Query::new().start(Start::near(from)).goal(to)).unwrap()
}

/// How often the polygons go clockwise round a point.
fn winding(polygons: &[Vec<Point>], at: Point) -> i32 {
    let edges = polygons.iter().flat_map(|all| all.iter().zip(all.iter().cycle().skip(1)));
    let crossing = edges.filter(|&(&a, &b)| {
        (a.y > at.y) != (b.y > at.y) && ((b - a).cross(at - a) > 0.0) == (b.y > a.y)
    });
    crossing.map(|(a, b)| if b.y > a.y { 1 } else { -1 }).sum()
}

#[test]
fn the_swept_area_is_what_the_vehicle_passes_over() {
    for puzzle in [three_point_turn(), hall(6)] {
        let picture = picture(&puzzle);
        let (route, footprint) =
            (picture.route().unwrap(), picture.figures.footprint.as_ref().unwrap());
        let swept = picture.track.as_ref().unwrap().swept(footprint).unwrap();
        let outline = puzzle.rules().outline().unwrap();
        let course =
            route.path().zip(route.moves()).flat_map(|(at, step)| puzzle.rules().course(at, step));
        let corners =
            |at: pivotpath_core::Waypoint| outline.iter().map(move |&corner| at.place(corner));
        let stamps: Vec<Vec<Point>> =
            course.map(|at| corners(at).map(|(y, x)| Point { x, y }).collect()).collect();
        let is_under = |at: Point| winding(&stamps, at) != 0;
        for (row, col) in (0..24).flat_map(|row| (0..44).map(move |col| (row, col))) {
            let at = Point::corner(Cell::new(row, col)) + Point { x: 0.37, y: 0.61 };
            let near =
                (0..8).map(|way| (at + Point { x: 0.8, y: 0.0 }).turned(at, f64::from(way) * 45.0));
            let is_swept = winding(&swept, at) != 0;
            assert!(
                if is_swept { near.chain([at]).any(is_under) } else { !is_under(at) },
                "{at:?}"
            );
        }
    }
}

#[test]
fn a_vehicle_swings_about_the_centre_of_its_arc() {
    let rules = three_point_turn().rules().clone();
    let figures = Figures::of(&rules);
    for (step, motion) in motions(&rules).filter(|(step, _)| step.from() != step.to()) {
        let from = rules.pose(step.from()).at(0, 0);
        assert!(
            motion.carry(figures.tip(from), 1.0).distance(figures.tip(step.apply(from))) < 1e-9
        );
    }
}

#[test]
fn reversing_and_the_tightest_spot_are_marked() {
    let picture = picture(&three_point_turn());
    let (still, svg) = (picture.terminal(120, 30).still(), picture.svg());
    for name in ["reversing", "tightest, ", "swept"] {
        assert!(still.contains(name) && svg.contains(name), "{name}: {still}");
    }
    assert!(svg.contains("stroke-dasharray") && svg.matches("<animateTransform").count() == 2);
    assert_eq!(svg.matches("<g").count(), svg.matches("</g>").count());
}

#[test]
fn at_any_angle_the_true_ends_and_the_narrows_are_drawn() {
    let at_any_angle = |door: i32| {
        let map = hall(door).map().clone();
        let rules =
            Vehicle::new(Footprint::rectangle(0.6, 0.4)).any_angle().rules(map.frame().unwrap());
        let from = Start::near(Location { x: 0.52, y: 0.57, yaw: 13.0 });
        let query = Query::new().start(from).goal(Goal::near(3.41, 0.55).facing(-21.0));
        Picture::explained(&Puzzle::new(map, &rules.unwrap(), &query).unwrap().explain().unwrap())
    };
    let picture = at_any_angle(9);
    let samples = &picture.track.as_ref().unwrap().samples;
    for (end, x, heading) in [(picture.start(), 5.2, -13.0), (picture.goal(), 34.1, 21.0)] {
        let (tip, drawn) = (picture.figures.tip(end), picture.figures.heading(end).unwrap());
        assert!((tip.x - x).abs() + short_turn(drawn - heading).abs() < 1e-6);
        assert!(samples.iter().any(|sample| sample.at.distance(tip) < 1e-6));
    }
    let last = picture.terminal(120, 30).frame(picture.moves());
    assert!(last.contains("to x 3.41 m, y 0.55 m, facing 339°"), "{last}");
    let terminal = picture.terminal(120, 30);
    let steps: HashSet<_> = (0..=picture.steps()).map(|step| terminal.step(step)).collect();
    assert!(steps.len() > 4 * picture.moves(), "{} for {} legs", steps.len(), picture.moves());
    assert_eq!((terminal.step(0), terminal.step(picture.steps())), (terminal.frame(0), last));

    let picture = at_any_angle(1);
    for text in [picture.terminal(120, 30).still(), picture.svg()] {
        assert!(
            text.contains("No route: it lacks about") && text.contains("stopped here"),
            "{text}"
        );
    }
}
