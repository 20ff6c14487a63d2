//! Contests and their problems. Each format has a loader, and nothing past it knows where a problem came from.

mod package;
mod problem;
mod scoring;

pub use problem::*;
pub use scoring::{Group, Policy, Scoring};
