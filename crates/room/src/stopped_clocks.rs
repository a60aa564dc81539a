//! When the clocks stand still: in a pause, and for a player who was away at the start.

use std::time::Duration;

use hexhall_protocol::{Player, Refusal, Seat, Timestamp};

use crate::command::Change;
use crate::context::Context;
use crate::refusals::bad_request;
use crate::room::Room;
use crate::stored::Event;

const MINUTE_MS: u64 = 60_000;
/// Then an awaited player is timed out.
const LONGEST_WAIT_MS: u64 = 10 * MINUTE_MS;
const LONGEST_LIVE_PAUSE_MS: u64 = 60 * MINUTE_MS;
const LONGEST_CORRESPONDENCE_PAUSE_MS: u64 = 14 * 24 * 60 * MINUTE_MS;
const MOST_PAUSES: u8 = 10;

impl Room {
    /// The players whose clocks wait for them to follow the game.
    pub fn awaited_players(&self) -> impl Iterator<Item = (Seat, &Player)> {
        self.awaited.iter().filter_map(|&seat| Some((seat, self.player(seat)?)))
    }

    pub(crate) fn arrive(
        &mut self,
        person: &Player,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        if let Some(seat) = self.awaited.iter().copied().find(|seat| self.seat_of(person.id) == Some(*seat)) {
            self.emit(Event::Arrived { seat }, cx, out);
        }
        Ok(())
    }

    /// If the clock of the seat on turn stands still, for how long it may.
    pub(crate) fn longest_stop_ms(&self) -> Option<u64> {
        match self.is_paused {
            true if self.is_live() => Some(LONGEST_LIVE_PAUSE_MS),
            true => Some(LONGEST_CORRESPONDENCE_PAUSE_MS),
            false => self.awaited.contains(&self.summary.turn?).then_some(LONGEST_WAIT_MS),
        }
    }

    pub(crate) fn pause_ends_at(&self) -> Timestamp {
        self.since.after(Duration::from_millis(self.longest_stop_ms().unwrap_or(0)))
    }

    /// Whether the game could be paused, or else resumed.
    pub(crate) fn check_pause(&self, pause: bool) -> Result<(), Refusal> {
        match (pause, self.is_paused) {
            (true, true) => bad_request("the game is paused already"),
            (false, false) => bad_request("the game is not paused"),
            (true, _) if self.summary.clock.is_none() => bad_request("an untimed game has no clocks to stop"),
            (true, _) if self.pauses >= MOST_PAUSES => {
                bad_request(format!("a game has at most {MOST_PAUSES} pauses"))
            }
            _ => Ok(()),
        }
    }
}
