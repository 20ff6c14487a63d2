//! Algorithms and pattern files. Nothing here knows of contests or verdicts.

pub mod bulls;
pub mod chips;
pub mod cpu;
pub mod lcs;
pub mod life;
pub mod random;
