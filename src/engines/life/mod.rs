//! Conway's Life and the other B/S rules: finite fields, the infinite plane, and pattern files.

mod edges;
mod field;
pub mod formats;
mod grid;
mod logic;
#[cfg(test)]
mod naive;
mod rule;
mod vector;

pub use edges::{Axis, Edges};
pub use field::Field;
pub use grid::Grid;
pub use rule::Rule;
