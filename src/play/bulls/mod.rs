//! Bulls and Cows at the terminal.
