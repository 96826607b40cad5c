//! What came of solving a puzzle again with other options.

use crate::support::remedy::Remedy;
use crate::{Cost, Explanation};

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub(crate) options: Vec<Remedy>,
    pub(crate) outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "read"), expect(dead_code, reason = "only the settings make attempts"))]
pub(crate) enum Outcome {
    Route(Cost),
    NoRoute,
    /// It is not known whether there is a route.
    PastLimit,
}

impl Explanation {
    /// Each change of the options that finds a route, with the route's cost.
    #[doc(hidden)]
    pub fn remedies(&self) -> impl Iterator<Item = (&[Remedy], Cost)> {
        self.attempts.iter().filter_map(|attempt| match attempt.outcome {
            Outcome::Route(cost) => Some((&attempt.options[..], cost)),
            Outcome::NoRoute | Outcome::PastLimit => None,
        })
    }
}
