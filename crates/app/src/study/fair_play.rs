//! No help during a game.

use hexhall_lobby::{Error, refuse};
use hexhall_protocol::{ErrorCode, Status, Summary, Uuid};
use hexhall_room::Room;
use hexhall_room::stored::read_summary;
use hexhall_rules::{Game, Rules};
use hexhall_study::same_position::Sequence;

use crate::accounts::Caller;
use crate::app::App;

/// A game's start and its record.
pub(super) fn sequence_of(room: &Room) -> Sequence {
    let (start, moves) = room.start_and_moves();
    Sequence { start, moves }
}

fn is_against_a_person(game: &Summary, player: Uuid) -> bool {
    let mut others = game.seats.iter().flatten().filter(|other| other.id != Some(player));
    game.status == Status::Playing && others.any(|other| other.bot.is_none())
}

impl App {
    /// Refuses if what is asked would help the caller in a game that they are still playing against a person.
    pub(super) async fn refuse_help(
        &self,
        caller: &Caller,
        asked: Sequence,
        would_help: fn(&Sequence, &[Sequence]) -> bool,
    ) -> Result<(), Error> {
        let running = self.running_games(caller, &asked.start).await?;
        if !running.is_empty() && self.history.pool.run(move || would_help(&asked, &running)).await? {
            return refuse(
                ErrorCode::Forbidden,
                "the engine gives no help with a game that you are still playing",
            );
        }
        Ok(())
    }

    /// Those on the same board as this position.
    async fn running_games(&self, caller: &Caller, position: &Game) -> Result<Vec<Sequence>, Error> {
        let Some(player) = caller.login.as_ref().map(|login| login.account.id) else { return Ok(Vec::new()) };
        let board = |rules: &Rules, seats: usize| (rules.size(), seats);
        let asked = board(&position.rules(), position.seats().into());
        let counts = |game: &Summary| {
            board(&game.rules, game.seats.len()) == asked && is_against_a_person(game, player)
        };
        let open = self.history.store.open_among(&self.history.store.open_games(player).await?).await?;
        let games = open.iter().filter(|row| read_summary(&row.summary).is_ok_and(|game| counts(&game)));
        let still_in = move |room: &Room, _: &hexhall_room::Context<'_>| {
            room.seat_of(Some(player)).filter(|seat| room.is_in(*seat)).map(|_| sequence_of(room))
        };
        let replayed = self.history.replay(games.map(|row| row.id).collect(), still_in).await?;
        Ok(replayed.into_iter().flatten().flatten().collect())
    }
}
