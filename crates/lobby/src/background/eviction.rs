//! Frees the rooms that nobody is using. Their deadlines stay.

use std::sync::Arc;

use crate::rooms::Rooms;

/// A running game stays this many seconds after its last follower, so a reload does not restart a claim's wait.
const LINGER: u32 = 60;

/// Runs once a second.
pub(super) fn drop_unused(rooms: &Rooms) {
    let mut slots = rooms.slots.lock();
    let unused = slots.extract_if(|_, slot| {
        // Only the map hands out references, so under its lock this count cannot grow from one.
        let in_use = Arc::strong_count(slot) > 1;
        let mut flags = slot.flags.lock();
        flags.unused = if in_use { 0 } else { flags.unused + 1 };
        !(in_use || flags.presence_changed || (flags.running && flags.unused <= LINGER))
    });
    // Freed once the lock is released.
    let _unused: Vec<_> = unused.collect();
    drop(slots);
}
