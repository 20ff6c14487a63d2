//! The bit-parallel method: sweeps from both ends meet in the middle column, in a band that widens as needed.
//!
//! A pass allows the answer some *loss*: the number of rows that it leaves unmatched. If the halves meet
//! within that loss, the answer is exact, as in Ukkonen's band (1985). Time is about
//! `columns * (2 * loss + columns - rows)` cells, and never more than a few times the whole table.

use super::edge::Edge;
use super::lanes::Portable;
use super::narrow::Narrow;
use super::sweep::{DiedAt, Sweeper, Swept, Table};
use super::tiles::{Kernel, STRIP, Tiles};
use super::trace::{Crossing, Tracer};
use super::view::View;
use super::{Job, Symbol};

/// A narrower band would cost no less, since a strip is this wide.
const FIRST_LOSS: usize = 256;
/// Below this many rows a band saves less than a failed pass costs.
const FEW_ROWS: usize = 4 * STRIP;
/// A forecast of the loss is believed if it is at most this many times the loss just tried.
const TRUSTED_LEAP: usize = 12;
const GROWTH: usize = 4;

#[derive(Clone, Copy)]
pub struct Bounds {
    /// The loss is known to be at least this.
    pub least_loss: usize,
    /// The method gives up if the loss is greater.
    pub most_loss: usize,
    /// Words of edges that one sweep may keep.
    pub trail_budget: usize,
}

/// There must be at least one row and two columns, and no more rows than columns.
pub fn longest(job: &Job, bounds: Bounds) -> Option<Vec<Symbol>> {
    #[cfg(target_arch = "x86_64")]
    if let Some(kernel) = super::x86::avx512(job.machine.vectors) {
        return longest_with(kernel, job, bounds);
    } else if let Some(kernel) = super::x86::avx2(job.machine.vectors) {
        return longest_with(kernel, job, bounds);
    }
    longest_with(Tiles::advance::<Portable<2>>, job, bounds)
}

pub fn longest_with<const L: usize>(kernel: Kernel<L>, job: &Job, bounds: Bounds) -> Option<Vec<Symbol>> {
    let (rows, columns) = (View::new(job.rows), View::new(job.columns));
    let middle = columns.len() / 2;
    let [mut front, mut back] =
        [(rows, columns, middle), (rows.reversed(), columns.reversed(), columns.len() - middle)].map(
            |(rows, columns, width)| Half { job, kernel, bounds, rows, columns: columns.part(0..width), sweeper: None },
        );
    let mut loss = if rows.len() < FEW_ROWS { rows.len() } else { bounds.least_loss + FIRST_LOSS };
    loop {
        loss = loss.min(bounds.most_loss).min(rows.len());
        let target = rows.len() - loss;
        let share = job.meter.share_of_rest(columns.len().div_ceil(STRIP) + 1);
        let passes = job.machine.both(|| front.sweep(target, share), || back.sweep(target, share));
        let forecast = match passes {
            (Ok(ahead), Ok(behind)) => match meet(&ahead.last, &behind.last, rows.len()) {
                Some((from_front, from_back)) if from_front.score + from_back.score >= target => {
                    let mut common = vec![0; from_front.score + from_back.score];
                    let (head, tail) = common.split_at_mut(from_front.score);
                    job.machine.both(
                        || front.trace(&ahead, from_front, head),
                        || {
                            back.trace(&behind, from_back, tail);
                            tail.reverse();
                        },
                    );
                    return Some(common);
                }
                Some((from_front, from_back)) => rows.len() - from_front.score - from_back.score,
                None => 2 * loss,
            },
            (ahead, behind) => {
                let reach = [ahead, behind].map(|pass| pass.map_or_else(|DiedAt(column)| column, |_| middle));
                extrapolate(loss, (reach[0] + reach[1]) / 2, columns.len())
            }
        };
        if loss >= bounds.most_loss {
            return None;
        }
        loss = if forecast / TRUSTED_LEAP <= loss { forecast } else { loss * GROWTH };
    }
}

/// The loss over all columns if it goes on as it began, with a margin: falling just short costs a whole pass.
fn extrapolate(loss: usize, reach: usize, columns: usize) -> usize {
    let even = loss as f64 * columns as f64 / reach as f64;
    ((even * 1.1) as usize).max(2 * loss)
}

/// Where the best path through both edges crosses the middle column, as each half sees it.
fn meet(front: &Edge, back: &Edge, rows: usize) -> Option<(Crossing, Crossing)> {
    let last = front.bottom().min(rows - back.top);
    if front.top > last {
        return None;
    }
    let mut score = front.top_score + back.score(rows - front.top);
    let (mut best_row, mut best) = (front.top, score);
    for row in front.top..last {
        score = score + front.rise(row) - back.rise(rows - 1 - row);
        if score > best {
            (best_row, best) = (row + 1, score);
        }
    }
    let score = front.score(best_row);
    Some((Crossing { row: best_row, score }, Crossing { row: rows - best_row, score: best - score }))
}

struct Half<'a, const L: usize> {
    job: &'a Job<'a>,
    kernel: Kernel<L>,
    bounds: Bounds,
    rows: View<'a>,
    columns: View<'a>,
    /// Made by the first pass, on this half's own thread.
    sweeper: Option<Sweeper<L>>,
}

impl<const L: usize> Half<'_, L> {
    fn sweeper(&mut self) -> &mut Sweeper<L> {
        self.sweeper.get_or_insert_with(|| Sweeper::new(self.kernel, self.job.alphabet, self.bounds.trail_budget))
    }

    fn sweep(&mut self, target: usize, share: u64) -> Result<Swept, DiedAt> {
        let (job, rows, columns) = (self.job, self.rows, self.columns);
        let table = Table { rows, columns, columns_beyond: job.columns.len() - columns.len(), target };
        self.sweeper().sweep(table, &Edge::default(), &|| job.meter.advance(share))
    }

    fn trace(&mut self, swept: &Swept, end: Crossing, common: &mut [Symbol]) {
        let (rows, columns, mut narrow) = (self.rows, self.columns, Narrow::default());
        narrow.admit(self.job.alphabet);
        Tracer { sweeper: self.sweeper(), narrow, rows, common }.trace(columns, &swept.trail, end);
    }
}
