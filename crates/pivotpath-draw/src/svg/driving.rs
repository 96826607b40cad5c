//! A vehicle that drives along its track, as SMIL.

use super::animation::{MAX_SECONDS, REST_SECONDS, keys};
use super::markup::{Markup, Short};
use crate::point::Point;
use crate::track::Track;

/// The time to drive its own length, unless the route is long.
const LENGTH_SECONDS: f64 = 0.7;

/// Moves what `at_start` draws, which is a vehicle of this length at the start of the track.
pub(super) fn drive(out: &mut Markup, track: &Track, length: f64, at_start: impl Fn(&mut Markup)) {
    let (samples, first) = (&track.samples, track.samples[0]);
    // Time goes by the way that the vehicle's end travels, so that it slows down in a bend.
    let mut travelled = vec![0.0];
    for ends in samples.windows(2) {
        let swing = (ends[1].heading - ends[0].heading).abs().to_radians() / 2.0;
        let lengths = libm::hypot(ends[0].at.distance(ends[1].at) / length, swing);
        travelled.push(travelled[travelled.len() - 1] + lengths);
    }
    let whole = travelled[travelled.len() - 1].max(1e-9);
    let driving = (whole * LENGTH_SECONDS).min(MAX_SECONDS);
    let seconds = driving + 2.0 * REST_SECONDS;
    let times = travelled.iter().map(|way| (REST_SECONDS + driving * way / whole) / seconds);
    let times = [0.0].into_iter().chain(times).chain([1.0]);
    let with_rests = || samples.first().into_iter().chain(samples).chain(samples.last());

    let shifts: Vec<_> = with_rests().map(|sample| sample.at.to_string()).collect();
    let turns = with_rests().map(|sample| Short(sample.heading - first.heading).to_string());
    for (kind, values) in [("translate", shifts), ("rotate", turns.collect())] {
        write!(out, r#"<g transform="{kind}({})">"#, values[0]);
        write!(out, r#"<animateTransform attributeName="transform" type="{kind}" "#);
        keys(out, seconds, &values, times.clone());
    }
    write!(out, r#"<g transform="translate({})">"#, Point::default() - first.at);
    at_start(out);
    write!(out, "</g></g></g>");
}
