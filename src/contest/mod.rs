//! Contests and their problems. Each format has a loader, and nothing past it knows where a problem came from.

mod catalog;
mod native;
mod package;
mod problem;
mod scoring;

pub use catalog::{Contest, ProblemFiles};
pub use native::find_tests;
pub use problem::*;
pub use scoring::{Group, Policy, Scoring};
