//! What seats can agree on: a draw, a takeback, an abort, a pause, a replacement, or a rematch.

use hexhall_protocol::{AbortReason, Clock, ErrorCode, Offer, Position, Refusal, Seat, Timestamp};
use hexhall_rules::Reason;

use crate::command::{Actor, Change, GameStart, Origin, Terms};
use crate::context::Context;
use crate::refusals::{bad_request, refuse};
use crate::room::Room;
use crate::stored::Event;
use crate::time::full_ms;

/// Each one replays the game.
const MOST_TAKEBACKS: u32 = 100;
/// For each seat, so that none can use up the others'.
const MOST_OFFERS: u16 = 500;

fn is_recent(at: Timestamp, now: Timestamp) -> bool {
    now.millis() - at.millis() < 60_000
}

impl Room {
    pub(crate) fn offer(
        &mut self,
        actor: Actor<'_>,
        what: Offer,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        let seat = self.voter(actor, what)?;
        if self.has_offered(seat, what) || self.next.is_some() {
            return Ok(());
        }
        let first_asker = self.offers.get(&what).and_then(|seats| seats.first().copied()).unwrap_or(seat);
        let undo_to = self.check_offer(what, first_asker)?;
        self.check_offer_rate(seat, what, cx)?;
        if what == Offer::Rematch {
            self.offer_rematch(seat, cx, out);
            return Ok(());
        }
        if what == Offer::Replace {
            self.agree_to_replacement(seat, cx, out);
            return Ok(());
        }
        self.emit(Event::Offered { seat, what }, cx, out);
        let bots: Vec<Seat> = self.remaining().filter(|seat| self.is_bot(*seat)).collect();
        for seat in bots {
            if what == Offer::Draw && !hexhall_bots::accepts_draw(&self.game, seat) {
                self.emit(Event::Declined { seat, what }, cx, out);
                return Ok(());
            }
            if !self.has_offered(seat, what) {
                self.emit(Event::Offered { seat, what }, cx, out);
            }
        }
        if self.remaining().all(|seat| self.has_offered(seat, what)) {
            match undo_to {
                Some(plies) => {
                    self.emit(Event::TookBack { plies, clocks: self.clocks_after(plies as usize) }, cx, out)
                }
                None if what == Offer::Pause => {
                    self.emit(Event::Paused { clocks: self.clocks_now(cx) }, cx, out)
                }
                None if what == Offer::Resume => self.emit(Event::Resumed, cx, out),
                None if what == Offer::Draw => self.finish(self.game.draw(Reason::Agreement), cx, out),
                None => {
                    let asker = self.offers.get(&what).and_then(|seats| seats.first().copied());
                    self.abort(AbortReason::Agreement, asker.or(Some(seat)), cx, out)
                }
            }
        }
        Ok(())
    }

    pub(crate) fn decline(
        &mut self,
        actor: Actor<'_>,
        what: Offer,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        let seat = self.voter(actor, what)?;
        if !self.offers.contains_key(&what) && (what != Offer::Replace || self.replacement.is_none()) {
            return bad_request("there is no such offer to decline");
        }
        self.emit(Event::Declined { seat, what }, cx, out);
        Ok(())
    }

    fn offer_rematch(&mut self, seat: Seat, cx: &Context<'_>, out: &mut Change) {
        if let Some(gone) = self.lapsed_rematch_offer(cx) {
            self.emit(Event::Declined { seat: gone, what: Offer::Rematch }, cx, out);
        }
        self.emit(Event::Offered { seat, what: Offer::Rematch }, cx, out);
        if !self.people().all(|(seat, _)| self.has_offered(seat, Offer::Rematch)) {
            return;
        }
        let (name, game) = ((cx.random.game_name)(cx.now), &self.summary);
        let (next, mut players) = (name.id, game.seats.clone());
        // Everyone moves one seat earlier, except after a swap of sides, where that would keep the colours.
        if !matches!(self.game.position(), Position::Hex(position) if position.red_seat != Seat(0)) {
            players.rotate_left(1);
        }
        let terms = Terms {
            visibility: game.visibility,
            rated: game.rated,
            moves: self.record.iter().take(self.preset).map(|played| played.mv.to_string()).collect(),
            event: self.info().event,
            ..Terms::new(game.rules.clone(), game.clock)
        };
        out.rematch =
            Some(Box::new(GameStart::new(terms, players, Origin::Rematch { creator: game.creator, name })));
        self.emit(Event::Rematch { next }, cx, out);
    }

    /// A seat that offered a rematch a while ago and has gone, whose clock must not be started behind its back.
    fn lapsed_rematch_offer(&self, cx: &Context<'_>) -> Option<Seat> {
        let lasts_ms = match self.summary.clock? {
            Clock::Live { .. } => cx.limits.claim_after_ms,
            clock => full_ms(clock),
        };
        let seats =
            self.offers.get(&Offer::Rematch).filter(|_| cx.elapsed(self.last_offer_opened_at) > lasts_ms)?;
        seats.iter().copied().find(|seat| cx.absent_ms(*seat, self.since).is_some())
    }

    /// The actor's seat, if it has a say in this kind of offer now.
    fn voter(&self, actor: Actor<'_>, what: Offer) -> Result<Seat, Refusal> {
        if what != Offer::Rematch {
            return self.playing(actor);
        }
        let seat = self.seated(actor)?;
        match (self.summary.started_at, self.summary.status.is_over()) {
            (None, _) => refuse(ErrorCode::NotStarted, "a game that has not started has no rematch"),
            (_, false) => bad_request("a rematch can be offered once the game is over"),
            _ => Ok(seat),
        }
    }

    /// Whether the offer could be carried out; for a takeback, how many entries it would leave.
    fn check_offer(&self, what: Offer, first_asker: Seat) -> Result<Option<u32>, Refusal> {
        match what {
            Offer::Takeback | Offer::Abort | Offer::Rematch if self.summary.tournament.is_some() => {
                bad_request("a tournament game has no takeback, abort or rematch")
            }
            Offer::Pause | Offer::Resume => self.check_pause(what == Offer::Pause).map(|()| None),
            Offer::Replace if self.replacement.is_none() => {
                bad_request("nobody has been proposed; send `replace` first")
            }
            Offer::Draw if self.game.draw(Reason::Agreement).is_none() => {
                bad_request("this game has no draws")
            }
            Offer::Takeback if self.summary.rated => bad_request("a rated game has no takebacks"),
            Offer::Takeback if self.takebacks >= MOST_TAKEBACKS => {
                refuse(ErrorCode::RateLimited, format!("a game has at most {MOST_TAKEBACKS} takebacks"))
            }
            Offer::Takeback => {
                match self
                    .record
                    .iter()
                    .rposition(|played| played.seat == first_asker || played.mv.leaver().is_some())
                    .filter(|ply| *ply >= self.preset)
                {
                    None => bad_request("you have no move to take back"),
                    Some(ply) if self.record[ply].mv.leaver().is_some() => {
                        bad_request("a takeback cannot undo a departure")
                    }
                    Some(ply) => Ok(ply.try_into().ok()),
                }
            }
            _ => Ok(None),
        }
    }

    /// Agreeing is never limited; only asking is.
    fn check_offer_rate(&self, seat: Seat, what: Offer, cx: &Context<'_>) -> Result<(), Refusal> {
        let recent =
            self.recent_offers.iter().filter(|(asker, at)| *asker == seat && is_recent(*at, cx.now)).count();
        if self.offers.contains_key(&what) {
            return Ok(());
        }
        if self.offers_opened[seat.index()] >= MOST_OFFERS {
            return refuse(
                ErrorCode::RateLimited,
                format!("a seat makes at most {MOST_OFFERS} offers in a game"),
            );
        }
        if cx.limits.offers_per_minute.is_some_and(|most| recent >= most as usize) {
            return refuse(ErrorCode::RateLimited, "you have made too many offers; wait a minute");
        }
        Ok(())
    }

    pub(crate) fn note_offer(&mut self, seat: Seat, what: Offer, at: Timestamp) {
        let seats = self.offers.entry(what).or_default();
        if seats.is_empty() {
            self.recent_offers.retain(|(_, earlier)| is_recent(*earlier, at));
            self.recent_offers.push((seat, at));
            self.last_offer_opened_at = at;
            if let Some(count) = self.offers_opened.get_mut(seat.index()) {
                *count = count.saturating_add(1);
            }
        }
        seats.push(seat);
    }

    pub(crate) fn has_offered(&self, seat: Seat, what: Offer) -> bool {
        self.offers.get(&what).is_some_and(|seats| seats.contains(&seat))
    }
}
