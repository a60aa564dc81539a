//! Lets the built-in bots think, off the async workers, and plays their moves like anyone's.

use std::sync::Arc;

use super::Hall;
use super::table::{Held, Table};
use crate::room::BotTurn;

impl Hall {
    /// Starts a search if a bot is on turn and this node is not on it already.
    pub(super) fn think(self: &Arc<Self>, table: &Arc<Table>, held: &mut Held) {
        let room = held.room.as_ref().filter(|room| room.bot_on_turn().is_some());
        let turn = room.and_then(|room| self.with_context(|cx| room.bot_turn(cx)));
        if let Some(turn) = turn.filter(|turn| held.thinking != Some(turn.mark)) {
            held.thinking = Some(turn.mark);
            self.spawn(self.clone().search(table.clone(), turn));
        }
    }

    /// Boxed, as a bot's move may start the next bot's search.
    fn search(
        self: Arc<Self>,
        table: Arc<Table>,
        turn: BotTurn,
    ) -> futures_util::future::BoxFuture<'static, ()> {
        Box::pin(async move {
            let BotTurn { game, level, time, mark } = turn;
            // When many bots wait, each thinks less, so that all still answer in about their usual time.
            let time = time / u32::try_from(self.bots.crowding().max(1)).unwrap_or(u32::MAX);
            let chosen =
                self.bots.run(move || hexhall_bots::choose(&game, level, time, fastrand::u64(..))).await;
            let mut held = table.held.lock().await;
            if held.thinking == Some(mark) {
                held.thinking = None;
            }
            // If this fails the turn stays due, and a keeper starts another search.
            if let Ok(Some(mv)) = chosen {
                let _ = self.change(&table, &mut held, |room, cx| Ok(room.bot_move(mv, mark, cx))).await;
            }
        })
    }
}
