//! Taking and giving up seats, before the start.

use hexhall_protocol::{AbortReason, ErrorCode, Player, Refusal, Seat, Status};

use crate::command::{Actor, Change};
use crate::context::Context;
use crate::refusals::{bad_request, game_over, no_such_seat, refuse};
use crate::room::Room;
use crate::start::check_may_play;
use crate::stored::{Event, Occupant, People};

/// How often one person may give up a seat of a game, and how often all together. Neither keeps anyone else out.
const MOST_LEAVES_EACH: usize = 10;
const MOST_LEAVES: usize = 1_000;

impl Room {
    pub(crate) fn join(
        &mut self,
        person: &Player,
        seat: Option<Seat>,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        if self.seat_of(person.id).is_some() {
            return self.arrive(person, cx, out);
        }
        let seat = match self.seat_kept_for(person.id).filter(|_| !self.summary.status.is_over()) {
            Some(kept) if seat.is_none_or(|seat| seat == kept) => kept,
            Some(kept) => {
                return refuse(ErrorCode::Forbidden, format!("seat {kept} is the one that is kept for you"));
            }
            None => self.free_seat(seat)?,
        };
        check_may_play(person, &self.summary.rules, self.summary.rated)?;
        if person.id.is_some_and(|id| self.kicked.contains(&id)) {
            return refuse(ErrorCode::Forbidden, "the game's creator has removed you from it; you can watch");
        }
        if self.leavers.iter().filter(|leaver| **leaver == person.id).count() >= MOST_LEAVES_EACH {
            return refuse(
                ErrorCode::RateLimited,
                format!("you have left this game {MOST_LEAVES_EACH} times already"),
            );
        }
        self.seat(person, seat, cx, out);
        Ok(())
    }

    pub(crate) fn add_bot(
        &mut self,
        person: &Player,
        level: u8,
        seat: Option<Seat>,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        self.check_creator(person, "add a bot")?;
        let bot = Occupant::Bot(level).player(&People::default());
        check_may_play(&bot, &self.summary.rules, self.summary.rated)?;
        self.seat(&bot, self.free_seat(seat)?, cx, out);
        Ok(())
    }

    pub(crate) fn leave(
        &mut self,
        person: &Player,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        let (seated, kept) = (self.seated(Actor::Person(person)), self.seat_kept_for(person.id));
        let is_creator = person.id == self.summary.creator && self.summary.status == Status::Waiting;
        if !is_creator && kept.is_none() {
            seated.clone()?;
        }
        self.check_waiting("the game has started; resign instead")?;
        if is_creator {
            self.abort(AbortReason::Cancelled, seated.ok(), cx, out);
        } else if kept.is_some() {
            self.abort(AbortReason::Declined, kept, cx, out);
        } else {
            self.check_leaves(MOST_LEAVES)?;
            self.unseat(person, seated?, false, cx, out);
        }
        Ok(())
    }

    pub(crate) fn withdraw(
        &mut self,
        player: &Player,
        resign: bool,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        match (self.summary.status, self.seat_of(player.id)) {
            (Status::Waiting, seat) if player.id == self.summary.creator => {
                self.abort(AbortReason::Cancelled, seat, cx, out)
            }
            (Status::Waiting, _) if self.seat_kept_for(player.id).is_some() => {
                return self.leave(player, cx, out);
            }
            (Status::Waiting, Some(seat)) => self.unseat(player, seat, false, cx, out),
            (Status::Playing, Some(seat)) if resign && self.game.is_in(seat) => {
                return self.resign(Actor::Person(player), cx, out);
            }
            _ => {}
        }
        Ok(())
    }

    fn check_leaves(&self, most: usize) -> Result<(), Refusal> {
        if self.leavers.len() >= most {
            return refuse(
                ErrorCode::RateLimited,
                "this game's seats have changed hands too often to be given up",
            );
        }
        Ok(())
    }

    pub(crate) fn kick(
        &mut self,
        person: &Player,
        seat: Seat,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        self.check_creator(person, "empty a seat")?;
        self.check_waiting("the game has started, so nobody can be removed")?;
        match self
            .summary
            .seats
            .get(seat.index())
            .map(|player| player.as_ref().or(self.kept_for(seat)).cloned())
        {
            None => no_such_seat(self.game.seats()),
            Some(None) => bad_request(format!("seat {seat} is empty already")),
            Some(Some(player)) if player.id == person.id => {
                bad_request("that is your own seat; leave to call the game off")
            }
            Some(Some(player)) => {
                self.check_leaves(2 * MOST_LEAVES)?;
                self.unseat(&player, seat, true, cx, out);
                Ok(())
            }
        }
    }

    pub(crate) fn start_by_creator(
        &mut self,
        person: &Player,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        self.check_creator(person, "start it")?;
        match self.summary.status {
            Status::Waiting => {}
            Status::Playing => return Ok(()),
            _ => return game_over(),
        }
        if let Some(seat) = self.seats().find(|seat| self.player(*seat).is_none()) {
            return bad_request(format!("seat {seat} is still empty"));
        }
        self.start_if_full(|seat| cx.is_absent(seat), cx, out);
        Ok(())
    }

    pub(crate) fn start_if_full(
        &mut self,
        is_away: impl Fn(Seat) -> bool,
        cx: &Context<'_>,
        out: &mut Change,
    ) {
        if self.summary.seats.iter().any(Option::is_none) {
            return;
        }
        out.before_start = Some(Box::new(self.state(cx)));
        let mut order: Vec<Seat> = self.seats().collect();
        if self.shuffle {
            fastrand::Rng::with_seed((cx.random.seed)()).shuffle(&mut order);
        }
        let seats = order.iter().map(|before| self.player(*before).map(Occupant::of)).collect();
        let is_awaited = |before: Seat| self.is_live() && !self.is_bot(before) && is_away(before);
        let awaited = self.seats().filter(|seat| is_awaited(order[seat.index()])).collect();
        let is_absent = |before: Seat| is_away(before) && cx.is_absent(before);
        out.away_at_start = self.seats().filter(|seat| is_absent(order[seat.index()])).collect();
        let people = People::of(self.summary.seats.iter().flatten());
        self.emit_about(Event::Started { seats, awaited }, None, &people, cx, out);
    }

    fn seat(&mut self, player: &Player, seat: Seat, cx: &Context<'_>, out: &mut Change) {
        self.emit_about(
            Event::Joined { seat, who: Occupant::of(player) },
            None,
            &People::of([player]),
            cx,
            out,
        );
        if !self.creator_starts {
            self.start_if_full(|other| other != seat && cx.is_absent(other), cx, out);
        }
    }

    fn unseat(&mut self, player: &Player, seat: Seat, kicked: bool, cx: &Context<'_>, out: &mut Change) {
        self.emit_about(
            Event::Left { seat, who: Occupant::of(player), kicked },
            None,
            &People::of([player]),
            cx,
            out,
        );
    }

    fn free_seat(&self, wanted: Option<Seat>) -> Result<Seat, Refusal> {
        if self.summary.status.is_over() {
            return game_over();
        }
        match wanted.or_else(|| {
            let empty = self.seats().filter(|seat| self.player(*seat).is_none());
            empty.min_by_key(|seat| self.kept_for(*seat).is_some())
        }) {
            Some(seat) if seat.0 >= self.game.seats() => no_such_seat(self.game.seats()),
            Some(seat) if self.player(seat).is_some() => {
                refuse(ErrorCode::GameFull, format!("seat {seat} is taken"))
            }
            Some(seat) if self.kept_for(seat).is_some() => {
                refuse(ErrorCode::Forbidden, format!("seat {seat} is kept for someone else; you can watch"))
            }
            Some(seat) => Ok(seat),
            None => refuse(ErrorCode::GameFull, "every seat is taken; you can watch"),
        }
    }

    fn check_creator(&self, person: &Player, action: &str) -> Result<(), Refusal> {
        if person.id != self.summary.creator {
            return refuse(ErrorCode::Forbidden, format!("only the game's creator can {action}"));
        }
        Ok(())
    }

    fn check_waiting(&self, otherwise: &str) -> Result<(), Refusal> {
        match self.summary.status {
            Status::Waiting => Ok(()),
            Status::Playing => bad_request(otherwise),
            _ => game_over(),
        }
    }
}
