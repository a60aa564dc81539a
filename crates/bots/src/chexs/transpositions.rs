//! Remembering searched positions.

use hexhall_rules::internal::Step;

use super::evaluation::{DECISIVE, Score};

/// 24 bytes each, so 6 MB.
const MOST_ENTRIES: u64 = 1 << 18;

/// A transposition table in which the newest entry always wins its slot.
pub struct TranspositionTable(Vec<Option<Entry>>);

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u64,
    pub depth: u8,
    pub best: Option<Step>,
    pub score: Score,
    pub bound: Bound,
}

/// What a stored score says about the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Exactly,
    AtLeast,
    AtMost,
}

impl TranspositionTable {
    /// A table for a search of about this many positions, most of which are leaves and not stored.
    pub fn new(positions: u64) -> TranspositionTable {
        TranspositionTable(vec![None; (positions / 4).clamp(64, MOST_ENTRIES).next_power_of_two() as usize])
    }

    pub fn get(&self, key: u64, ply: Score) -> Option<Entry> {
        let entry = self.0[self.slot(key)].filter(|entry| entry.key == key)?;
        Some(Entry { score: hasten(entry.score, -ply), ..entry })
    }

    pub fn put(&mut self, entry: Entry, ply: Score) {
        let slot = self.slot(entry.key);
        self.0[slot] = Some(Entry { score: hasten(entry.score, ply), ..entry });
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}

impl Entry {
    /// Whether the score answers a search of this depth and window.
    pub fn settles(&self, depth: u8, alpha: Score, beta: Score) -> bool {
        self.depth >= depth
            && match self.bound {
                Bound::Exactly => true,
                Bound::AtLeast => self.score >= beta,
                Bound::AtMost => self.score <= alpha,
            }
    }
}

/// Wins are stored by their distance from the position, as it may come up at another ply.
fn hasten(score: Score, plies: Score) -> Score {
    if score.abs() >= DECISIVE { score + score.signum() * plies } else { score }
}
