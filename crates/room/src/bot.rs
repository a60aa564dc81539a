//! When a built-in bot must move, and how long it may think.

use std::time::Duration;

use hexhall_protocol::{Clock, Seat, Timestamp};
use hexhall_rules::Game;

use crate::context::Context;
use crate::room::Room;
use crate::time::full_ms;

/// For bots that are left alone.
const QUICK_THOUGHT: Duration = Duration::from_millis(10);
/// How long after its time is up a bot's move is left to the node that began to look for it.
const GRACE_MS: u64 = 1_000;

/// A position in which a bot must move.
#[derive(Debug, Clone)]
pub struct BotTurn {
    /// The position.
    pub game: Game,
    /// The bot's seat.
    pub seat: Seat,
    /// Its level.
    pub level: u8,
    /// How long it may think.
    pub time: Duration,
    /// The `ply` of its move.
    pub ply: u32,
    /// The `seq` of its move. The two tell this turn from any other, even across a takeback.
    pub seq: u32,
}

impl Room {
    /// What a bot has to think about, if one is on turn.
    pub fn bot_turn(&self, cx: &Context<'_>) -> Option<BotTurn> {
        let (seat, level) = self.bot_on_turn()?;
        let time = self.bot_time(seat, level, &self.clocks_now(cx));
        Some(BotTurn {
            game: self.game.clone(),
            seat,
            level,
            time,
            ply: self.summary.plies,
            seq: self.last_takeback_seq,
        })
    }

    /// When any node may move for the bot on turn, as the one that began to think may have died.
    pub fn bot_overdue_at(&self, cx: &Context<'_>) -> Option<Timestamp> {
        let (seat, level) = self.bot_on_turn()?;
        let thinking = self.bot_time(seat, level, &self.clocks).as_millis();
        Some(cx.after(self.since, u64::try_from(thinking).unwrap_or(0) + GRACE_MS))
    }

    fn bot_on_turn(&self) -> Option<(Seat, u8)> {
        let seat = self.summary.turn.filter(|_| !self.is_paused)?;
        Some((seat, self.player(seat)?.bot?))
    }

    fn bot_time(&self, seat: Seat, level: u8, clocks: &[u64]) -> Duration {
        let is_in_earnest = self.has_people_left() || self.summary.tournament.is_some();
        let usual = if is_in_earnest { hexhall_bots::think_time(level) } else { QUICK_THOUGHT };
        let increment_ms = match self.summary.clock {
            Some(Clock::Live { increment, overtime, .. }) => {
                u64::from(increment.max(overtime.map_or(0, |overtime| overtime.seconds))) * 1000
            }
            Some(clock) => full_ms(clock),
            None => return usual,
        };
        let left = clocks.get(seat.index()).copied().unwrap_or(0);
        usual.min(Duration::from_millis((left / 40 + increment_ms / 2).min(left / 3)))
    }
}
