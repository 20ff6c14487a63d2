//! Bulls and Cows: codes, scoring and strategies.
