//! Writes a heartbeat every second, and corrects the followers' clocks after an outage.

use std::sync::Arc;
use std::time::Duration;

use hexhall_protocol::Message;
use hexhall_room::Audience;

use crate::rooms::Rooms;

pub(super) async fn run(rooms: Arc<Rooms>) {
    let (mut outages, mut is_failing) = (rooms.heartbeat.outages().len(), false);
    loop {
        rooms.settings.clock.sleep(Duration::from_millis(if is_failing { 250 } else { 1000 })).await;
        match rooms.heartbeat.send().await {
            Err(error) if !is_failing => {
                tracing::error!(error = ?error.to_string(), "games are paused until the database is back")
            }
            Ok(()) if is_failing => tracing::info!("the database is back"),
            _ => {}
        }
        is_failing = !rooms.heartbeat.is_fresh();
        let known = rooms.heartbeat.outages().len();
        if std::mem::replace(&mut outages, known) != known {
            rooms.settings.supervisor.spawn(correct_clocks(rooms.clone()));
        }
    }
}

/// Followers have been counting down through the outage.
async fn correct_clocks(rooms: Arc<Rooms>) {
    for slot in rooms.slots_where(|flags| flags.timed && flags.running && flags.followed) {
        let mut state = slot.state.lock().await;
        let _ = rooms.freshen(&slot, &mut state).await;
        if let Some(room) = state.room.as_ref().filter(|room| room.is_ticking()) {
            let clocks =
                Message::new_clocks(slot.id, rooms.with_presence(&state.presence, |cx| room.clocks_now(cx)));
            state.broadcast(&[(Audience::Everyone, clocks)], &rooms.fan_out);
        }
    }
}
