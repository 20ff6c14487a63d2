//! The infinite plane, on whichever of two engines is proving faster.
//!
//! Tiles cost the same for every generation; HashLife starts slowly, and then either takes off or does not. So tiles
//! go first, and HashLife is given turns in proportion to how long they would still need. Both make real progress,
//! and the clock decides only who computes a generation, never what it is.

mod hashlife;
mod leaf;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod tiles;
mod tree;

use std::time::{Duration, Instant};

use foldhash::HashMap;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::cells::{Cells, Word};
use super::logic::Stepper;
use hashlife::HashLife;
pub use hashlife::OutOfMemory;
pub use leaf::Leaf;
use leaf::Patch;
pub use table::Id;
use tiles::{ROUND, TILE_BYTES, Tiles};
pub use tree::{Tree, Y_OFFSET};

/// How long one call of [`Plane::advance_some`] works.
const MOMENT: Duration = Duration::from_millis(10);
/// In seconds, as all times below are.
const SHORTEST_TURN: f64 = 0.0005;
/// HashLife may spend this part of the time that tiles would still need in trying to take off,
const STAKE: f64 = 1.0 / 16.0;
/// but no more than this many times what tiles have had.
const MAX_SHARE: f64 = 4.0;
/// What it takes to hand a leaf from one engine to the other.
const LEAF_HANDOVER: f64 = 2e-7;

/// How an engine has done.
#[derive(Debug, Default)]
struct Record {
    spent: f64,
    /// Generations a second, lately.
    speed: f64,
}

#[derive(Debug)]
pub struct Plane {
    /// While these exist they hold the pattern, and the tree is out of date.
    tiles: Option<Tiles>,
    hashlife: HashLife,
    stepper: Stepper,
    max_tiles: usize,
    tiled: Record,
    hashed: Record,
    /// The logarithm of the longest step that HashLife is to try.
    stride: usize,
    /// The time and generations in the tiles' turn so far, or the time in HashLife's step.
    turn: (f64, u64),
    /// HashLife keeps the pattern until it has spent this much, because handing it over failed.
    no_handover_before: f64,
}

impl Plane {
    pub fn new(cells: &Cells, stepper: Stepper, memory: usize) -> Self {
        let max_tiles = memory / 4 / TILE_BYTES;
        let (tree, tiles) = match cells {
            Cells::Tree(tree) => (Tree::clone(tree), None),
            Cells::Words(words) => {
                let patches = patches(words);
                let tiles = Tiles::new(&patches, stepper, max_tiles);
                (if tiles.is_some() { Tree::default() } else { planted(&patches) }, tiles)
            }
        };
        Self {
            tiles,
            hashlife: HashLife::new(tree, stepper, memory / 4 * 3),
            stepper,
            max_tiles,
            // Until tiles have been tried, they are believed in.
            tiled: Record { spent: 0.0, speed: f64::INFINITY },
            hashed: Record::default(),
            stride: 0,
            turn: (0.0, 0),
            no_handover_before: 0.0,
        }
    }

    pub fn cells(&self) -> Cells {
        let tree = self.tiles.as_ref().map_or_else(|| self.hashlife.tree.compact(), |tiles| planted(&tiles.patches()));
        Cells::Tree(Box::new(tree))
    }

    /// Works for a moment towards `generations`, and says how many of them have passed, which may be none yet.
    pub fn advance_some(&mut self, generations: &BigUint) -> Result<BigUint, OutOfMemory> {
        let deadline = Instant::now() + MOMENT;
        let mut left = generations.clone();
        while left != BigUint::ZERO && Instant::now() < deadline {
            if self.tiles.is_some() {
                left -= self.run_tiles(&left, deadline);
            } else {
                left -= self.run_hashlife(&left, deadline)?;
            }
        }
        Ok(generations - left)
    }

    fn turn_length(&self) -> f64 {
        ((self.tiled.spent + self.hashed.spent) / 8.0).max(SHORTEST_TURN)
    }

    /// The time that HashLife may still spend while it is the slower.
    fn allowance(&self, left: &BigUint) -> f64 {
        let still_needed = left.to_f64().unwrap_or(f64::MAX) / self.tiled.speed;
        (STAKE * still_needed).min(MAX_SHARE * self.tiled.spent) - self.hashed.spent
    }

    /// Both engines clear the low bits of `left` first, so that HashLife's steps only ever need to grow.
    fn run_tiles(&mut self, left: &BigUint, deadline: Instant) -> u64 {
        let (started, turn_length) = (Instant::now(), self.turn_length());
        let Some(tiles) = &mut self.tiles else { return 0 };
        let low_bits = left.iter_u64_digits().next().unwrap_or(0);
        let (mut done, mut turn_over) = (0, false);
        while !turn_over && BigUint::from(done) < *left {
            let generations = (low_bits.wrapping_sub(done + 1) % ROUND as u64) + 1;
            tiles.advance(generations as usize);
            done += generations;
            let now = Instant::now();
            let round_number = ((self.turn.1 + done) / 4).next_power_of_two();
            turn_over = tiles.len() > self.max_tiles
                || (self.turn.0 + (now - started).as_secs_f64() >= turn_length
                    && low_bits.wrapping_sub(done).is_multiple_of(round_number));
            if now >= deadline {
                break;
            }
        }
        let (spent, size) = (started.elapsed().as_secs_f64(), tiles.len());
        self.tiled.spent += spent;
        self.turn = (self.turn.0 + spent, self.turn.1 + done);
        if turn_over {
            let (time, generations) = std::mem::take(&mut self.turn);
            self.tiled.speed = generations as f64 / time;
            let worth_a_turn = turn_length.max(size as f64 * 9.0 * LEAF_HANDOVER);
            if size > self.max_tiles || self.allowance(&(left - done)) > worth_a_turn {
                self.hand_to_hashlife((generations / 4).max(1).ilog2() as usize);
            }
        }
        done
    }

    fn hand_to_hashlife(&mut self, stride: usize) {
        let started = Instant::now();
        if let Some(tiles) = self.tiles.take() {
            self.hashlife.tree.plant(&tiles.patches());
        }
        self.stride = stride;
        // It has yet to show what it can do with the pattern as it is now.
        self.hashed = Record { spent: self.hashed.spent + started.elapsed().as_secs_f64(), speed: 0.0 };
    }

    fn run_hashlife(&mut self, left: &BigUint, deadline: Instant) -> Result<BigUint, OutOfMemory> {
        let step = self.stride.min(left.trailing_zeros().unwrap_or(0) as usize);
        let generations = (step as f64).exp2();
        let losing = match self.turn.0 {
            0.0 => self.hashed.speed < self.tiled.speed,
            // A step under way is given up only when it has taken far too long.
            time => time > 2.0 * self.turn_length() && generations / time < self.tiled.speed,
        };
        if losing && self.allowance(left) <= 0.0 && self.hand_to_tiles() {
            return Ok(BigUint::ZERO);
        }
        let started = Instant::now();
        let finished = self.hashlife.advance(step, deadline)?;
        let spent = started.elapsed().as_secs_f64();
        self.hashed.spent += spent;
        self.turn.0 += spent;
        if !finished {
            return Ok(BigUint::ZERO);
        }
        let (time, _) = std::mem::take(&mut self.turn);
        self.hashed.speed = generations / time;
        if step == self.stride && (self.hashed.speed > self.tiled.speed || time < self.turn_length()) {
            self.stride += 1;
        }
        Ok(BigUint::from(1u8) << step)
    }

    /// A tree may unfold to any size, so this may take only about as long as has been spent already.
    fn hand_to_tiles(&mut self) -> bool {
        if self.hashed.spent < self.no_handover_before {
            return false;
        }
        let started = Instant::now();
        let affordable = (8.0 * self.turn_length() / LEAF_HANDOVER) as usize;
        let patches = self.hashlife.tree.patches(affordable.min(9 * self.max_tiles));
        self.tiles = patches.and_then(|patches| Tiles::new(&patches, self.stepper, self.max_tiles / 2));
        if self.tiles.is_none() {
            self.no_handover_before = 2.0 * self.hashed.spent + SHORTEST_TURN;
            return false;
        }
        self.tiled.spent += started.elapsed().as_secs_f64();
        self.turn = (0.0, 0);
        true
    }
}

/// How a pattern repeats: after so many generations it is the same, moved by so many cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub generations: u64,
    pub shift: (i64, i64),
}

/// Steps a small pattern for a few milliseconds, to see whether it is an oscillator or a spaceship.
pub fn find_period(cells: &Cells, stepper: Stepper) -> Option<Period> {
    const MAX_WORDS: usize = 1 << 16;
    const MAX_GENERATIONS: u64 = 1024;
    const MAX_TILE_STEPS: usize = 1 << 15;
    let Some(bounds) = cells.bounds() else { return Some(Period { generations: 1, shift: (0, 0) }) };
    let words = cells.words_within(&bounds, MAX_WORDS)?;
    let mut tiles = Tiles::new(&patches(&words), stepper, MAX_TILE_STEPS)?;
    let (population, mut work) = (tiles.population(), 0);
    for generations in 1..=MAX_GENERATIONS {
        tiles.advance(1);
        work += tiles.len();
        if tiles.population() == population {
            let later = Cells::Tree(Box::new(planted(&tiles.patches())));
            let moved = later.bounds()?;
            let cells = |words: &[Word]| words.iter().flat_map(|word| word.cells()).collect::<Vec<_>>();
            if cells(&later.words_within(&moved, 64 * MAX_WORDS)?) == cells(&words) {
                return Some(Period { generations, shift: (moved.left.to_i64()?, moved.top.to_i64()?) });
            }
            work += 16 * tiles.len();
        }
        if work > MAX_TILE_STEPS {
            break;
        }
    }
    None
}

impl Tree {
    pub fn from_words(words: &[Word]) -> Self {
        planted(&patches(words))
    }
}

fn planted(patches: &[Patch]) -> Tree {
    let mut tree = Tree::default();
    tree.plant(patches);
    tree
}

fn patches(words: &[Word]) -> Vec<Patch> {
    let side = leaf::SIDE as i64;
    let mut leaves: HashMap<(i64, i64), Leaf> = HashMap::default();
    for word in words {
        let (y, bits) = (word.y - Y_OFFSET, u128::from(word.bits) << word.x.rem_euclid(side));
        for (piece, row) in (0..5).map(|piece| (piece, (bits >> (side * piece)) as u16)).filter(|&(_, row)| row != 0) {
            let leaf = leaves.entry((word.x.div_euclid(side) + piece, y.div_euclid(side))).or_default();
            *leaf.row_mut(y.rem_euclid(side) as usize) |= row;
        }
    }
    let mut patches: Vec<Patch> = leaves.into_iter().collect();
    // Neighbouring tiles then lie near each other in memory.
    patches.sort_unstable_by_key(|&((x, y), _)| (y, x));
    patches
}
