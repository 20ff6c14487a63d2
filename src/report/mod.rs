//! Results as text, JSON, CSV, xlsx and HTML.

pub mod json;
pub mod terminal;
