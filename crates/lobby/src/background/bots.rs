//! Lets the built-in bots think, off the async workers, and plays their moves like anyone's.

use std::sync::Arc;
use std::time::Instant;

use hexhall_protocol::ErrorCode;
use hexhall_room::{Actor, Attempt, BotTurn, Command};

use crate::error::Error;
use crate::pool::Pool;
use crate::rooms::Rooms;
use crate::slot::RoomSlot;

/// If this fails the turn stays due, and its deadline starts another search.
pub(super) async fn play(rooms: Arc<Rooms>, pool: Pool, slot: Arc<RoomSlot>, turn: BotTurn) {
    let BotTurn { game, seat, level, time, ply, seq } = turn;
    // When bots wait for a thread, each thinks less, so that all still answer in their usual time.
    let (asked, queue) = (Instant::now(), pool.clone());
    let think = move || {
        let share = time.saturating_sub(asked.elapsed())
            / u32::try_from(queue.jobs_a_thread().max(1)).unwrap_or(u32::MAX);
        hexhall_bots::choose(&game, level, share.max(time / 100), fastrand::u64(..))
    };
    if let Ok(Some(mv)) = pool.run(think).await {
        let attempt =
            Attempt { text: &mv.to_string(), ply: Some(ply), seq: Some(seq), confirm: true, lag_ms: 0 };
        let played = rooms.execute(slot.id, Actor::Bot(seat), Command::Move(attempt)).await;
        if matches!(played, Err(Error::Refused(refusal)) if refusal.code == ErrorCode::IllegalMove) {
            let _ = rooms.execute(slot.id, Actor::Bot(seat), Command::Resign).await;
        }
    }
    slot.state.lock().await.thinking.take_if(|turn| *turn == (ply, seq));
}
