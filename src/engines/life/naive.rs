//! Slow and plainly right twins of the engines, for tests.

use super::{Edges, Grid, Rule};

const AROUND: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

pub fn step_grid(grid: &Grid, rule: Rule, edges: Edges) -> Grid {
    let size = (grid.width() as i64, grid.height() as i64);
    Grid::from_fn(grid.width(), grid.height(), |x, y| {
        let seen = AROUND.iter().filter_map(|(dx, dy)| edges.source((x as i64 + dx, y as i64 + dy), size));
        rule.next(grid.get(x, y), seen.filter(|&(x, y)| grid.get(x, y)).count())
    })
}
