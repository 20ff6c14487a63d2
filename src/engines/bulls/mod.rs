//! Bulls and Cows: codes and scores, strategies, and the search for the best one.

mod code;

pub use code::{Code, CodeError, Rules, Score};
