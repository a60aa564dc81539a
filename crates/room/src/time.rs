//! Clocks and deadlines. They run only while some server could take a move.

use std::time::Duration;

use hexhall_protocol::{AbortReason, Clock, Position, Seat, Status, Timestamp};
use hexhall_rules::{Move, Piece, Reason};

use crate::command::Change;
use crate::context::{Context, Outage};
use crate::room::Room;
use crate::stored::{Entry, Event};

/// The most time that a player gets back for being cut off once.
const LONGEST_EXCUSE: Duration = Duration::from_secs(30);

fn length_ms(from: Timestamp, to: Timestamp) -> u64 {
    (to.millis() - from.millis()).try_into().unwrap_or(0)
}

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
        let plain = cx.after(self.since, ms);
        let excused = self.excused(cx).filter(|excused| excused.began < plain);
        Some(cx.after(self.since, ms + excused.map_or(0, |excused| length_ms(excused.began, excused.ended))))
    }

    /// When the room next needs a server, even with nobody connected.
    pub fn due(&self, cx: &Context<'_>) -> Option<Timestamp> {
        self.deadline(cx).into_iter().chain(self.bot_overdue_at(cx)).min()
    }

    /// Lets a flag fall, or the game expire, if its deadline has come.
    pub fn expire(&mut self, cx: &Context<'_>) -> Option<Change> {
        self.deadline(cx).filter(|deadline| *deadline <= cx.now)?;
        let mut change = Change::default();
        match self.summary.turn {
            // Waiting must be no way out of a rated loss.
            Some(seat) if self.is_ticking() || self.summary.rated => self.time_out(seat, cx, &mut change),
            Some(seat) => self.abort(AbortReason::Idle, Some(seat), cx, &mut change),
            None => self.abort(AbortReason::Expired, None, cx, &mut change),
        }
        Some(change)
    }

    pub(crate) fn time_out(&mut self, seat: Seat, cx: &Context<'_>, out: &mut Change) {
        let has_moved = self.record.iter().any(|played| played.seat == seat);
        let are_last_two = self.remaining().count() == 2;
        if are_last_two && !has_moved && !self.has_been_played() {
            self.abort(AbortReason::NoMove, Some(seat), cx, out);
        } else if are_last_two && self.rival_has_only_kings(seat) {
            self.finish(self.game.draw(Reason::Timeout), cx, out);
        } else {
            self.depart(Move::timeout(seat), cx, out);
        }
    }

    /// As in chess, a player who could never mate does not win on time.
    fn rival_has_only_kings(&self, seat: Seat) -> bool {
        let Position::Chexs(position) = self.game.position() else { return false };
        let rivals = position.armies.iter().filter(|army| army.owner.is_some_and(|owner| owner != seat));
        rivals.flat_map(|army| army.pieces.values()).all(|piece| *piece == Piece::King)
    }

    /// The part of this turn, past or still to come, in which its player is cut off through no fault of their own.
    fn excused(&self, cx: &Context<'_>) -> Option<Outage> {
        let clock = self.summary.clock.filter(|clock| matches!(clock, Clock::Live { .. }))?;
        let Outage { began, ended } = cx.cut_off.get(self.summary.turn?.index()).copied()??;
        let longest = LONGEST_EXCUSE.min(Duration::from_millis(full_ms(clock)));
        Some(Outage { began: began.max(self.since), ended: ended.min(began.after(longest)) })
    }

    /// How much of this turn counts on its player's clock.
    fn spent_ms(&self, cx: &Context<'_>) -> u64 {
        let excused_ms =
            self.excused(cx).map_or(0, |excused| length_ms(excused.began, excused.ended.min(cx.now)));
        cx.elapsed(self.since).saturating_sub(excused_ms)
    }

    /// Each seat's time left now; empty in an untimed game.
    pub fn clocks_now(&self, cx: &Context<'_>) -> Vec<u64> {
        self.clocks_charged(self.spent_ms(cx))
    }

    /// The clocks once the seat on turn has moved, over a link with this much lag.
    pub(crate) fn clocks_after_move(&self, seat: Seat, lag_ms: u64, cx: &Context<'_>) -> Vec<u64> {
        let Some(clock) = self.summary.clock else { return Vec::new() };
        let mut clocks =
            self.clocks_charged(self.spent_ms(cx).saturating_sub(lag_ms.min(cx.limits.lag_credit_ms)));
        if let Some(left) = clocks.get_mut(seat.index()) {
            *left = match clock {
                Clock::Live { increment, cap, .. } => (*left + u64::from(increment) * 1000)
                    .min(cap.map_or(u64::MAX, |cap| u64::from(cap) * 1000)),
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
