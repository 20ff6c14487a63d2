//! `olymp life`.

use anyhow::Result;

use super::{Exit, Globals};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _globals: &Globals) -> Result<Exit> {
    todo!()
}
