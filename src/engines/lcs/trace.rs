//! The way back through a swept table, which turns its trail of edges into the subsequence itself.

use super::Symbol;
use super::edge::{Edge, Trail};
use super::narrow::Narrow;
use super::sweep::{Sweeper, Table};
use super::tiles::STRIP;
use super::view::View;

/// A cell of a longest path, on an edge.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub row: usize,
    pub score: usize,
}

pub struct Tracer<'a, const L: usize> {
    pub sweeper: &'a mut Sweeper<L>,
    pub narrow: Narrow,
    pub rows: View<'a>,
    /// The match that raises the score from `n` goes to place `n`.
    pub common: &'a mut [Symbol],
}

impl<const L: usize> Tracer<'_, L> {
    /// Follows a longest path from `end`, on the right edge of `columns`, to their left edge.
    pub fn trace(&mut self, columns: View, trail: &Trail, mut end: Crossing) -> Crossing {
        let width = trail.stride * STRIP;
        for (number, left) in trail.edges.iter().enumerate().rev() {
            let columns = columns.part(number * width..(number + 1) * width);
            let start = Crossing { row: end.row, score: left.score(end.row) };
            if start.score == end.score {
                continue;
            }
            end = if columns.len() <= STRIP {
                self.cross_strip(columns, left, start, end)
            } else {
                let table = Table { rows: self.rows.part(0..end.row), columns, columns_beyond: 0, target: end.score };
                let swept = self.sweeper.sweep(table, left, &|| ()).ok().expect("this score was reached before");
                self.trace(columns, &swept.trail, end)
            };
        }
        end
    }

    /// Grows the strip's own table upwards from `end`, until its score and the left edge's add up.
    fn cross_strip(&mut self, columns: View, left: &Edge, mut start: Crossing, end: Crossing) -> Crossing {
        let mut found = [0; STRIP];
        let mut places = found.iter_mut();
        let meets_edge = |score| {
            start.row -= 1;
            start.score -= left.rise(start.row);
            start.score + score == end.score
        };
        let rows = self.rows.part(left.top..end.row).reversed();
        self.narrow.solve(rows, columns.reversed(), meets_edge, |symbol| {
            *places.next().expect("a strip has no more matches than columns") = symbol;
        });
        self.common[start.score..end.score].copy_from_slice(&found[..end.score - start.score]);
        start
    }
}
