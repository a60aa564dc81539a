//! Clocks and deadlines. They run only while some server could take a move.

use std::time::Duration;

use hexhall_protocol::{AbortReason, Clock, Overtime, Position, Seat, Status, Timestamp};
use hexhall_rules::{Move, Piece, Reason};

use crate::command::Change;
use crate::context::{Context, Outage};
use crate::room::Room;
use crate::stored::{Entry, Event};

/// The most time that a player gets back for being cut off once.
const LONGEST_EXCUSE: Duration = Duration::from_secs(30);
/// How long a tournament waits for a player's first move while they are away.
const NO_SHOW_MS: u64 = 5 * 60_000;

fn length_ms(from: Timestamp, to: Timestamp) -> u64 {
    (to.millis() - from.millis()).try_into().unwrap_or(0)
}

pub(crate) fn if_timed(clocks: Vec<u64>) -> Option<Vec<u64>> {
    Some(clocks).filter(|clocks| !clocks.is_empty())
}

/// A seat's time at the start.
pub(crate) fn full_ms(clock: Clock) -> u64 {
    match clock {
        Clock::Live { initial, overtime, .. } => ms(initial) + overtime_ms(overtime),
        Clock::Correspondence { per_move, .. } => ms(per_move),
        _ => 0,
    }
}

fn ms(seconds: u32) -> u64 {
    u64::from(seconds) * 1000
}

fn overtime_ms(overtime: Option<Overtime>) -> u64 {
    overtime.map_or(0, |overtime| u64::from(overtime.periods) * ms(overtime.seconds))
}

/// The time of a seat that has moved with this much left.
fn topped_up(left: u64, clock: Clock) -> u64 {
    let Clock::Live { increment, cap, overtime, .. } = clock else { return full_ms(clock) };
    match overtime {
        Some(Overtime { seconds, .. }) if left <= overtime_ms(overtime) => {
            left.next_multiple_of(ms(seconds).max(1))
        }
        _ => (left + ms(increment)).min(cap.map_or(u64::MAX, |cap| ms(cap) + overtime_ms(overtime))),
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
        if let Some(ms) = self.longest_stop_ms() {
            return Some(cx.after(self.since, ms));
        }
        let ms = match self.summary.status {
            Status::Waiting => cx.limits.waiting_ms,
            Status::Playing => *self.clocks.get(self.summary.turn?.index()).unwrap_or(&cx.limits.idle_ms),
            _ => return None,
        };
        let ms = if self.is_no_show(cx) { ms.min(NO_SHOW_MS) } else { ms };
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
            _ if self.is_paused => self.emit(Event::Resumed, cx, &mut change),
            // Waiting must be no way out of a loss that counts.
            Some(seat) if self.is_ticking() || self.summary.rated || self.summary.tournament.is_some() => {
                self.time_out(seat, cx, &mut change)
            }
            Some(seat) => self.abort(AbortReason::Idle, Some(seat), cx, &mut change),
            None => self.abort(AbortReason::Expired, None, cx, &mut change),
        }
        Some(change)
    }

    pub(crate) fn time_out(&mut self, seat: Seat, cx: &Context<'_>, out: &mut Change) {
        let are_last_two = self.remaining().count() == 2;
        if are_last_two
            && !self.has_moved(seat)
            && !self.has_been_played()
            && self.summary.tournament.is_none()
        {
            self.abort(AbortReason::NoMove, Some(seat), cx, out);
        } else if are_last_two && self.rival_has_only_kings(seat) {
            self.finish(self.game.draw(Reason::Timeout), cx, out);
        } else {
            self.depart(Move::timeout(seat), cx, out);
        }
    }

    /// Whether the player on turn in a live tournament game has made no move, and is not known to be here.
    fn is_no_show(&self, cx: &Context<'_>) -> bool {
        let seat = self.summary.turn.filter(|_| self.summary.tournament.is_some() && self.is_live());
        let is_here = |seat: Seat| cx.absent_since.get(seat.index()).is_some_and(Option::is_none);
        seat.is_some_and(|seat| !is_here(seat) && !self.is_bot(seat) && !self.has_moved(seat))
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
        if self.longest_stop_ms().is_some() {
            return 0;
        }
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
            *left = topped_up(*left, clock);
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
