//! The Life viewer.
