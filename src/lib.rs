//! A batch judge for programming olympiads. The command line is the product: see `olymp --help`.

mod cli;
mod contest;
mod engines;
mod files;
mod grade;
mod judge;
mod play;
mod report;
mod results;
mod sandbox;
mod solvers;
mod stress;
#[cfg(test)]
mod testing;
mod text;

/// Runs the command line that this process was started with.
pub fn main() -> std::process::ExitCode {
    sandbox::serve_if_worker().unwrap_or_else(cli::main)
}
