//! The options that every command takes.

use std::path::PathBuf;

use crate::text::Encoding;

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Globals {
    /// The contest's folder [default: this folder, if it has problems/ or testdata/]
    #[arg(long, global = true, value_name = "DIR", conflicts_with = "builtin")]
    pub contest: Option<PathBuf>,
    /// Use the built-in contest
    #[arg(long, global = true)]
    pub builtin: bool,
    /// Read files that are not plainly Unicode in this encoding, in place of a guess
    #[arg(long, global = true, value_name = "NAME")]
    pub encoding: Option<Encoding>,
}
