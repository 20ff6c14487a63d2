//! `olymp bulls`, run as a user would.

#[path = "../common/mod.rs"]
mod common;
mod figures;
mod pipes;
#[cfg(unix)]
mod terminal;
