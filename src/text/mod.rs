//! The one way in which olymp reads, quotes and writes text.

pub mod atomic;
mod clean;
pub mod diff;
mod document;
mod encoding;
mod error;
mod guess;
pub mod names;
mod phrase;
pub mod show;

pub use clean::CleanReader;
pub use document::{Line, MAX_TEXT_BYTES, Text, is_blank, words};
pub use encoding::Encoding;
pub use error::InputError;
pub use guess::{Sample, drop_cut_character, guess_name};
pub(crate) use phrase::phrase;
pub use phrase::{Lang, Phrase};
