//! Conway's Life and its kin.
