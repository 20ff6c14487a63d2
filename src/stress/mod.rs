//! Finding a failing input, and shrinking it.
