//! The Problem model.
