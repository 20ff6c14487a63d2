//! A text read from either end, so that one piece of code serves both halves of a split.

use std::ops::Range;

use super::Symbol;

#[derive(Clone, Copy)]
pub struct View<'a> {
    symbols: &'a [Symbol],
    backwards: bool,
}

impl<'a> View<'a> {
    pub fn new(symbols: &'a [Symbol]) -> Self {
        Self { symbols, backwards: false }
    }

    pub fn len(self) -> usize {
        self.symbols.len()
    }

    pub fn reversed(self) -> Self {
        Self { backwards: !self.backwards, ..self }
    }

    #[inline]
    pub fn at(self, index: usize) -> Symbol {
        self.symbols[if self.backwards { self.len() - 1 - index } else { index }]
    }

    pub fn iter(self) -> impl Iterator<Item = Symbol> {
        (0..self.len()).map(move |index| self.at(index))
    }

    /// The end of `range` may lie past the end of the text.
    #[inline]
    pub fn part(self, range: Range<usize>) -> Self {
        let (start, end) = (range.start, range.end.min(self.len()));
        let range = if self.backwards { self.len() - end..self.len() - start } else { start..end };
        Self { symbols: &self.symbols[range], ..self }
    }

    /// Fills the start of `target`.
    #[inline]
    pub fn copy_to(self, target: &mut [Symbol]) {
        let target = &mut target[..self.len()];
        if self.backwards {
            target.iter_mut().zip(self.symbols.iter().rev()).for_each(|(place, &symbol)| *place = symbol);
        } else {
            target.copy_from_slice(self.symbols);
        }
    }
}
