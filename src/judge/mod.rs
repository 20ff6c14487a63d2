//! One submission on one test: languages, compiling, running and comparing.
//!
//! A [`Runner`] compiles and runs programs for a whole command. A [`Judge`] adds one problem's
//! checker, interactor and limits, and is the only way to a verdict.

mod batch;
mod build;
mod checker;
pub mod compare;
mod interactive;
mod jury;
mod languages;
mod prepared;
mod probe;
mod problem;
mod program;
mod protocol;
mod runner;
mod scratch;
mod submission;
mod turns;

pub use build::Build;
pub use compare::Trust;
pub use jury::Validity;
pub use prepared::PreparedTest;
pub use problem::Judge;
pub use program::Program;
pub use runner::{LanguageStatus, Runner, RunnerOptions};
pub use submission::{Judged, submission_result};
