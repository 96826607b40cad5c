//! What came of solving a puzzle again with other options.

use crate::Cost;
use crate::support::remedy::Remedy;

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
