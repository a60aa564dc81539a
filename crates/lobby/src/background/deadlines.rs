//! Lets flags fall and games expire on time, whether or not anyone is connected, and wakes overdue bots.

use std::sync::Arc;
use std::time::Duration;

use hexhall_protocol::{Timestamp, Uuid};
use hexhall_room::Change;
use tokio::sync::Semaphore;

use crate::error::Error;
use crate::rooms::Rooms;

pub(super) const POLL: Duration = Duration::from_secs(5);
/// How far ahead each poll looks: past the next, even if that is late.
const HORIZON: Duration = Duration::from_secs(7);
/// For a game that stays overdue, as while the database is away or its bot is still thinking.
const RETRY: Duration = Duration::from_secs(1);
const GAMES_AT_ONCE: usize = 256;

pub(super) async fn run(rooms: Arc<Rooms>) {
    let permits = Arc::new(Semaphore::new(GAMES_AT_ONCE));
    while let Ok(permit) = permits.clone().acquire_owned().await {
        let game = rooms.deadlines.next(&rooms.settings.clock).await;
        let shared = rooms.clone();
        rooms.settings.supervisor.spawn(async move {
            match expire(&shared, game).await {
                Ok(()) | Err(Error::Refused(_)) => {}
                Err(error) if error.is_damage() => shared.deadlines.mark_damaged(game),
                Err(_) => shared.deadlines.set(game, Some(shared.settings.clock.after(RETRY))),
            }
            drop(permit);
        });
    }
}

async fn expire(rooms: &Rooms, game: Uuid) -> Result<(), Error> {
    // Most often another node has taken a move since, and the game need not be loaded here.
    if rooms.existing_slot(game).is_none()
        && rooms.store.deadline(game).await?.is_none_or(|due| due > rooms.now().millis())
    {
        return Ok(());
    }
    let slot = rooms.slot(game);
    rooms.refresh_presence(&slot).await?;
    let mut state = slot.state.lock().await;
    rooms.change(&slot, &mut state, &[], |_, _| Ok(Change::default())).await?;
    let Some(room) = &state.room else { return Ok(()) };
    // An outage may have moved the deadline.
    let (due, bot_due, now) =
        rooms.with_presence(&state.presence, |cx| (room.due(cx), room.bot_overdue_at(cx), cx.now));
    state.due = due;
    if let Some(due) = due.filter(|due| *due > now) {
        rooms.store.postpone_deadline(game, state.told, due.millis()).await?;
    }
    rooms.deadlines.set(game, due.map(|due| if due > now { due } else { rooms.settings.clock.after(RETRY) }));
    if bot_due.is_some_and(|due| due <= now) {
        rooms.start_bot(&slot, &mut state);
    }
    Ok(())
}

/// Finds the deadlines that were set before this server started, or by another node.
pub(super) async fn read_stored(rooms: Arc<Rooms>) {
    for stored in
        rooms.store.deadlines(rooms.settings.clock.after(HORIZON).millis()).await.unwrap_or_default()
    {
        if !rooms.deadlines.is_damaged(stored.id) {
            rooms.deadlines.bring_forward(stored.id, Timestamp::from_millis(stored.due));
        }
    }
}
