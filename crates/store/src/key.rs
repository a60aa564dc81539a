//! What rows are found by. A game's id holds its key, so no index on ids is needed and new games sit together
//! on disk.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use uuid::Uuid;

const COUNTER_BITS: u32 = 20;

/// The SHA-256 of a token. The token itself is never stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TokenHash(pub [u8; 32]);

impl TokenHash {
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// A game's place in the order of creation: its millisecond, then a counter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, sqlx::Type)]
#[sqlx(transparent)]
pub struct GameKey(pub i64);

impl GameKey {
    /// The key of the game with this id. Other ids give the same key, so a lookup compares the id too.
    pub fn of(game: Uuid) -> Self {
        let b = game.as_bytes();
        let millis = u64::from_be_bytes([0, 0, b[0], b[1], b[2], b[3], b[4], b[5]]);
        let counter = u64::from_be_bytes([0, 0, 0, 0, 0, b[6] & 0x0f, b[7], b[9]]);
        Self((millis << COUNTER_BITS | counter).cast_signed())
    }

    /// The lowest key of a game created at `time`.
    pub(crate) fn first_at(time: i64) -> Self {
        Self(time.saturating_mul(1 << COUNTER_BITS))
    }
}

/// A version 7 UUID for a game created at `time`. 54 of its bits are secret, as unlisted games need.
pub fn new_game_id(time: i64) -> Uuid {
    // A random start keeps the nodes of a cluster apart.
    static COUNTER: LazyLock<AtomicU32> = LazyLock::new(|| AtomicU32::new(Uuid::new_v4().as_fields().0));
    let count = COUNTER.fetch_add(1, Ordering::Relaxed).to_be_bytes();
    let mut random = [0; 10];
    random.copy_from_slice(&Uuid::new_v4().as_bytes()[6..]);
    (random[0], random[1], random[3]) = (count[1], count[2], count[3]);
    uuid::Builder::from_unix_timestamp_millis(time.max(0).cast_unsigned(), &random).into_uuid()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_of_one_millisecond_differ_and_lie_within_it() {
        let keys: std::collections::BTreeSet<_> = (0..5000).map(|_| GameKey::of(new_game_id(77))).collect();
        assert_eq!(keys.len(), 5000);
        assert!(keys.iter().all(|key| (GameKey::first_at(77)..GameKey::first_at(78)).contains(key)));
    }
}
