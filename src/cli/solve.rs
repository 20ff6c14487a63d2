//! `olymp solve`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::progress::Progress;
use super::{Exit, Globals, console};
use crate::solvers;
use crate::text::{Text, atomic};

#[derive(clap::Args)]
pub struct Args {
    /// lcs, chips, life or bulls
    problem: String,
    #[arg(short, long, value_name = "FILE", default_value = "Input.txt")]
    input: PathBuf,
    #[arg(short, long, value_name = "FILE", default_value = "Output.txt")]
    output: PathBuf,
}

pub fn run(args: Args, globals: &Globals) -> Result<Exit> {
    let builtin = solvers::find(&args.problem).ok_or_else(|| anyhow::anyhow!("no such problem"))?;
    let answer = builtin.solve(&Text::read(&args.input, globals.encoding)?, &Progress::new("solving"))?;
    if args.output == Path::new("-") {
        console::finish_with_data(answer.as_bytes())?;
    } else {
        atomic::write(&args.output, answer)?;
    }
    Ok(Exit::Done)
}
