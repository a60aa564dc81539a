//! Follows what the other nodes of a cluster do.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use hexhall_protocol::Uuid;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::resync;
use crate::bus::ClusterBus;
use crate::rooms::Rooms;
use crate::slot::RoomSlot;

pub(super) const PRESENCE_EXCHANGE: Duration = Duration::from_millis(200);
/// Long enough for a subscription to reach NATS.
pub(super) const SUBSCRIPTION_DELAY: Duration = Duration::from_millis(50);

pub(super) async fn follow_lobby(rooms: Arc<Rooms>, bus: Arc<ClusterBus>) {
    let mut changes = std::pin::pin!(bus.lobby_changes().await);
    while changes.next().await.is_some() {
        rooms.feed.invalidate();
    }
}

/// Applies a game's events from other nodes, for as long as it has followers here.
pub(super) async fn follow_game(rooms: Arc<Rooms>, slot: Arc<RoomSlot>, stop: CancellationToken) {
    let Some(bus) = &rooms.bus else { return };
    bus.unread_presence.lock().insert(slot.id);
    bus.newly_subscribed.lock().insert(slot.id);
    let Some(messages) = stop.run_until_cancelled(bus.events_of(slot.id)).await else { return };
    let mut messages = std::pin::pin!(messages);
    while let Some(Some((node, mut events))) = stop.run_until_cancelled(messages.next()).await {
        if events.is_empty() {
            bus.unread_presence.lock().insert(slot.id);
            continue;
        }
        let mut state = slot.state.lock().await;
        events.retain(|event| event.n > state.told);
        // A node on a copy of the database may share this NATS server. What it says is only a hint to look.
        let is_next = events.first().is_none_or(|event| event.n == state.told + 1);
        if state.room.is_some() && is_next && rooms.heartbeat.is_peer(node) {
            let _ = Box::pin(rooms.apply(&slot, &mut state, &events)).await;
        } else {
            let _ = Box::pin(rooms.catch_up(&slot, &mut state)).await;
        }
    }
}

/// Finds what was published between a follower's `state` and the start of the subscription. That is often the
/// very next move, as the other player has been waiting for this one to come back.
pub(super) async fn catch_up_newly_subscribed(rooms: Arc<Rooms>) {
    let Some(bus) = &rooms.bus else { return };
    let slots = take_slots(&rooms, &bus.newly_subscribed);
    if !slots.is_empty() {
        tokio::time::sleep(SUBSCRIPTION_DELAY).await;
        resync::catch_up_if_behind(&rooms, slots).await;
    }
}

/// Writes who has come or gone here, and reads what other nodes say has changed there.
pub(super) async fn exchange_presence(rooms: Arc<Rooms>) {
    let Some(bus) = &rooms.bus else { return };
    let unwritten = std::mem::take(&mut *bus.unwritten_presence.lock());
    if !unwritten.is_empty() && rooms.store.set_presence(bus.node, &unwritten).await.is_err() {
        let mut newer = bus.unwritten_presence.lock();
        for (game, presence) in unwritten {
            newer.entry(game).or_insert(presence);
        }
        return;
    }
    unwritten.into_keys().for_each(|game| bus.publish(game, &[], false));
    rooms.read_presence(&take_slots(&rooms, &bus.unread_presence)).await;
}

pub(super) async fn read_all_presence(rooms: Arc<Rooms>) {
    rooms.read_presence(&rooms.slots_where(|flags| flags.followed)).await;
}

/// Empties a set of games, and gives those that are in memory.
fn take_slots(rooms: &Rooms, games: &Mutex<HashSet<Uuid>>) -> Vec<Arc<RoomSlot>> {
    let games = std::mem::take(&mut *games.lock());
    games.into_iter().filter_map(|game| rooms.existing_slot(game)).collect()
}
