//! Pattern files.

pub mod board;
