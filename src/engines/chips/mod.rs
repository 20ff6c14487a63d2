//! The chip game: finding the first repeated pattern.
