//! Taking and giving up seats, before the start.

use hexhall_protocol::{ErrorCode, Player, Refusal, Seat, Status};

use super::event::{Event, Occupant};
use super::{Change, Context, People, Room, game_over, people_of};
use crate::refuse;

impl Room {
    pub(super) fn join(
        &mut self,
        actor: &Player,
        seat: Option<Seat>,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        if self.seat_of(actor.id).is_some() {
            return Ok(());
        }
        let seat = self.free_seat(seat)?;
        if self.summary.rated && actor.guest {
            return Err(rated_needs_account());
        }
        self.seat(actor, seat, cx, out);
        Ok(())
    }

    pub(super) fn add_bot(
        &mut self,
        actor: &Player,
        level: u8,
        seat: Option<Seat>,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        self.check_creator(actor, "add a bot")?;
        if !(1..=5).contains(&level) {
            return refuse(ErrorCode::BadRequest, "`level` is from 1 to 5");
        }
        let seat = self.free_seat(seat)?;
        if self.summary.rated {
            return refuse(ErrorCode::BadRequest, "a bot cannot play in a rated game");
        }
        self.seat(&Occupant::Bot(level).player(&People::new()), seat, cx, out);
        Ok(())
    }

    pub(super) fn leave(
        &mut self,
        actor: &Player,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        let seat = self.seated(actor)?;
        self.check_waiting("the game has started; resign instead")?;
        if actor.id == self.summary.creator {
            self.finish(None, cx, out);
        } else {
            self.unseat(actor, seat, cx, out);
        }
        Ok(())
    }

    pub(super) fn kick(
        &mut self,
        actor: &Player,
        seat: Seat,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        self.check_creator(actor, "empty a seat")?;
        self.check_waiting("the game has started, so nobody can be removed")?;
        match self.summary.seats.get(seat.index()).cloned() {
            None => Err(no_such_seat(self.game.seats())),
            Some(None) => refuse(ErrorCode::BadRequest, format!("seat {seat} is empty already")),
            Some(Some(player)) if player.id == actor.id => {
                refuse(ErrorCode::BadRequest, "that is your own seat; leave to call the game off")
            }
            Some(Some(player)) => {
                self.unseat(&player, seat, cx, out);
                Ok(())
            }
        }
    }

    pub(super) fn start_if_full(&mut self, cx: &Context<'_>, out: &mut Change) {
        let mut seats = self.occupants();
        if seats.iter().all(Option::is_some) {
            out.before_start = Some(Box::new(self.state(cx)));
            if self.shuffle {
                fastrand::shuffle(&mut seats);
            }
            let people = people_of(self.summary.seats.iter().flatten());
            self.emit_about(Event::Started { seats }, None, &people, cx, out);
        }
    }

    pub(super) fn occupants(&self) -> Vec<Option<Occupant>> {
        self.summary.seats.iter().map(|player| player.as_ref().map(Occupant::of)).collect()
    }

    fn seat(&mut self, player: &Player, seat: Seat, cx: &Context<'_>, out: &mut Change) {
        self.emit_about(
            Event::Joined { seat, who: Occupant::of(player) },
            None,
            &people_of([player]),
            cx,
            out,
        );
        self.start_if_full(cx, out);
    }

    fn unseat(&mut self, player: &Player, seat: Seat, cx: &Context<'_>, out: &mut Change) {
        self.emit_about(Event::Left { seat, who: Occupant::of(player) }, None, &people_of([player]), cx, out);
    }

    fn free_seat(&self, wanted: Option<Seat>) -> Result<Seat, Refusal> {
        if self.summary.status.is_over() {
            return Err(game_over());
        }
        let seat = match wanted {
            Some(seat) if seat.0 >= self.game.seats() => return Err(no_such_seat(self.game.seats())),
            Some(seat) if self.player(seat).is_some() => {
                return refuse(ErrorCode::GameFull, format!("seat {seat} is taken"));
            }
            Some(seat) => seat,
            None => match self.seats().find(|seat| self.player(*seat).is_none()) {
                Some(seat) => seat,
                None => return refuse(ErrorCode::GameFull, "every seat is taken; you can watch"),
            },
        };
        self.check_side_events().map(|()| seat)
    }

    fn check_creator(&self, actor: &Player, deed: &str) -> Result<(), Refusal> {
        if actor.id != self.summary.creator {
            return refuse(ErrorCode::Forbidden, format!("only the game's creator can {deed}"));
        }
        Ok(())
    }

    fn check_waiting(&self, otherwise: &str) -> Result<(), Refusal> {
        match self.summary.status {
            Status::Waiting => Ok(()),
            Status::Playing => refuse(ErrorCode::BadRequest, otherwise),
            _ => Err(game_over()),
        }
    }
}

pub(super) fn no_such_seat(seats: u8) -> Refusal {
    Refusal::new(ErrorCode::BadRequest, format!("`seat`: this game has seats 0 to {}", seats - 1))
}

pub(super) fn rated_needs_account() -> Refusal {
    Refusal::new(ErrorCode::Forbidden, "rated games are for registered players; register or log in first")
}
