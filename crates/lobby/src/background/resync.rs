//! Finds entries that no message brought: another node's, or those of a commit that was given up on.

use std::sync::Arc;

use futures_util::StreamExt;
use hexhall_store::GameKey;

use crate::rooms::Rooms;
use crate::slot::RoomSlot;

const ROOMS_AT_ONCE: usize = 8;

pub(super) async fn catch_up_followed(rooms: Arc<Rooms>) {
    let may_lag = rooms.may_lag();
    catch_up_if_behind(&rooms, rooms.slots_where(|flags| flags.followed && (may_lag || !flags.loaded))).await;
}

pub(super) async fn catch_up_if_behind(rooms: &Rooms, mut slots: Vec<Arc<RoomSlot>>) {
    let keys: Vec<GameKey> = slots.iter().map(|slot| GameKey::of(slot.id)).collect();
    let Ok(lengths) = rooms.store.journal_lengths(&keys).await else { return };
    slots.retain(|slot| {
        let flags = slot.flags.lock();
        !flags.loaded || lengths.get(&GameKey::of(slot.id)).is_none_or(|length| *length > flags.told.into())
    });
    let catch_up =
        |slot: Arc<RoomSlot>| async move { _ = rooms.catch_up(&slot, &mut *slot.state.lock().await).await };
    futures_util::stream::iter(slots).for_each_concurrent(ROOMS_AT_ONCE, catch_up).await;
}
