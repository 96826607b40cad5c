//! pivotpath as WebAssembly. `web/lib` wraps this as the JavaScript package, and `web/src` is the
//! playground; nothing here is public API.
//!
//! Cells cross the boundary as bytes, one a cell. Options, results and errors cross it as JSON, and
//! a planner's queries part by part. Without the feature `full` it parses nothing, to stay small.

#![cfg(feature = "bindings")]
#![expect(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]
#![cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only JavaScript calls it"))]

mod failure;
mod map;
mod memory;
mod planner;
mod presets;
mod query;
mod rules;
mod wording;

#[cfg(feature = "full")]
mod generate;
#[cfg(feature = "full")]
mod options;
#[cfg(feature = "full")]
mod playground;
#[cfg(feature = "full")]
mod puzzle;
#[cfg(feature = "full")]
mod read;
