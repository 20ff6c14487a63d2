//! Contests and their problems. Each format has a loader, and nothing past it knows where a problem came from.

mod catalog;
mod export;
mod lookup;
mod native;
mod package;
mod problem;
mod scoring;

pub use catalog::{Contest, ProblemFiles};
pub use native::is_only_answer;
pub use problem::*;
pub use scoring::{Group, Policy, Scoring};
