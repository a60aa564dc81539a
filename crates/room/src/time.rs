//! Clocks and deadlines. They run only while some server could take a move.

use hexhall_protocol::{Clock, Seat, Status, Timestamp};
use hexhall_rules::Move;

use crate::command::Change;
use crate::context::Context;
use crate::room::Room;
use crate::stored::{Entry, Event};

pub(crate) fn if_timed(clocks: Vec<u64>) -> Option<Vec<u64>> {
    Some(clocks).filter(|clocks| !clocks.is_empty())
}

/// A seat's time at the start.
pub(crate) fn full_ms(clock: Clock) -> u64 {
    match clock {
        Clock::Live { initial: seconds, .. } | Clock::Correspondence { per_move: seconds, .. } => {
            u64::from(seconds) * 1000
        }
        _ => 0,
    }
}

impl Room {
    /// Whether a clock is running.
    pub fn is_ticking(&self) -> bool {
        self.summary.turn.is_some() && !self.clocks.is_empty()
    }

    /// Whether replaying this journal could give a running clock, which needs the outages.
    pub fn may_be_ticking(journal: &[Entry]) -> bool {
        matches!(journal.first(), Some(Entry { event: Event::Created(creation), .. }) if creation.clock.is_some())
            && !journal.iter().any(|entry| matches!(entry.event, Event::Ended { .. }))
    }

    /// When a flag falls, or the game expires, unless something happens first.
    pub fn deadline(&self, cx: &Context<'_>) -> Option<Timestamp> {
        let ms = match self.summary.status {
            Status::Waiting => cx.limits.waiting_ms,
            Status::Playing => *self.clocks.get(self.summary.turn?.index()).unwrap_or(&cx.limits.idle_ms),
            _ => return None,
        };
        Some(cx.after(self.since, ms))
    }

    /// When the room next needs a server, even with nobody connected.
    pub fn due(&self, cx: &Context<'_>) -> Option<Timestamp> {
        self.deadline(cx).into_iter().chain(self.bot_overdue_at(cx)).min()
    }

    /// Lets a flag fall, or the game expire, if its deadline has come.
    pub fn expire(&mut self, cx: &Context<'_>) -> Option<Change> {
        self.deadline(cx).filter(|deadline| *deadline <= cx.now)?;
        let mut change = Change::default();
        match self.summary.turn.filter(|_| self.is_ticking()) {
            Some(seat) => self.time_out(seat, cx, &mut change),
            None => self.finish(None, cx, &mut change),
        }
        Some(change)
    }

    pub(crate) fn time_out(&mut self, seat: Seat, cx: &Context<'_>, out: &mut Change) {
        let has_moved = self.record.iter().any(|played| played.seat == seat);
        if !has_moved && self.remaining().count() == 2 {
            self.finish(None, cx, out);
        } else {
            self.depart(Move::timeout(seat), cx, out);
        }
    }

    /// Each seat's time left now; empty in an untimed game.
    pub fn clocks_now(&self, cx: &Context<'_>) -> Vec<u64> {
        self.clocks_charged(cx.elapsed(self.since))
    }

    /// The clocks once the seat on turn has moved, over a link with this much lag.
    pub(crate) fn clocks_after_move(&self, seat: Seat, lag_ms: u64, cx: &Context<'_>) -> Vec<u64> {
        let Some(clock) = self.summary.clock else { return Vec::new() };
        let mut clocks =
            self.clocks_charged(cx.elapsed(self.since).saturating_sub(lag_ms.min(cx.limits.lag_credit_ms)));
        if let Some(left) = clocks.get_mut(seat.index()) {
            *left = match clock {
                Clock::Live { increment, .. } => *left + u64::from(increment) * 1000,
                _ => full_ms(clock),
            };
        }
        clocks
    }

    /// The clocks as they stood after this many entries of the record. They belong to seats, not to
    /// colours, so no swap or takeback can exchange them.
    pub(crate) fn clocks_after(&self, plies: usize) -> Vec<u64> {
        let Some(clock) = self.summary.clock else { return Vec::new() };
        let last_of =
            |seat| self.record.iter().take(plies).rev().find(|played| played.seat == seat)?.clock_ms;
        self.seats().map(|seat| last_of(seat).unwrap_or(full_ms(clock))).collect()
    }

    fn clocks_charged(&self, ms: u64) -> Vec<u64> {
        let mut clocks = self.clocks.clone();
        if let Some(left) = self.summary.turn.and_then(|turn| clocks.get_mut(turn.index())) {
            *left = left.saturating_sub(ms);
        }
        clocks
    }
}
