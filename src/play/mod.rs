//! Terminal games and the Life viewer.

pub mod bulls;
pub mod life;
pub mod terminal;
