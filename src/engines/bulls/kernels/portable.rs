//! The kernels as plain loops over lanes, which the compiler vectorises for any processor.

use super::{GAINS_MAX_SECRETS, PartSizes, STOP};
use crate::engines::bulls::table::{CodeId, LANES, MAX_PARTS, ScoreTable, WIN};

pub fn gains(table: &ScoreTable, secrets: &[CodeId], mut at_least: u8, mut visit: impl FnMut(CodeId, u8) -> u8) {
    assert!(secrets.len() <= GAINS_MAX_SECRETS);
    for block in 0..table.blocks_per_row() {
        let mut gains = [0; LANES];
        for (answer, counts) in count_answers(table, secrets, block).iter().enumerate() {
            let worth = if answer == usize::from(WIN) { 2 } else { 1 };
            for (gain, &count) in gains.iter_mut().zip(counts) {
                *gain += count.min(1) * worth;
            }
        }
        for (lane, &gain) in gains.iter().enumerate() {
            if gain >= at_least {
                at_least = visit((block * LANES + lane) as CodeId, gain);
            }
        }
        if at_least == STOP {
            return;
        }
    }
}

pub fn part_sizes(table: &ScoreTable, secrets: &[CodeId], mut visit: impl FnMut(CodeId, &PartSizes)) {
    for block in 0..table.blocks_per_row() {
        let mut sizes = [[0; LANES]; MAX_PARTS];
        for batch in secrets.chunks(usize::from(u8::MAX)) {
            for (sizes, counts) in sizes.iter_mut().zip(count_answers(table, batch, block)) {
                for (size, count) in sizes.iter_mut().zip(counts) {
                    *size += u16::from(count);
                }
            }
        }
        visit((block * LANES) as CodeId, &sizes);
    }
}

/// Counts each answer, the win included, for at most 255 secrets.
fn count_answers(table: &ScoreTable, secrets: &[CodeId], block: usize) -> [[u8; LANES]; MAX_PARTS + 1] {
    let mut counts = [[0; LANES]; MAX_PARTS + 1];
    for &secret in secrets {
        let answers = table.row(secret)[block].0;
        for (answer, counts) in counts.iter_mut().enumerate() {
            for (count, &given) in counts.iter_mut().zip(&answers) {
                *count += u8::from(given == answer as u8);
            }
        }
    }
    counts
}
