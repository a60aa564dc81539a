//! Between rooms and the store's rows, in both directions.

use hexhall_protocol::{Outcome, Player, Seat, Source, Status, Summary, Timestamp, Uuid, Visibility};
use hexhall_room::stored::{Entry, People, Word, read_summary, write_summary};
use hexhall_room::{Change, Outage, Room};
use hexhall_store::{
    Account, Append, EventRow, GameRow, Head, Listing, OPENING_DEPTH, Opening, Score, SeatRow, Store,
};

use crate::error::Error;

/// What must be stored of a change that this room has just made, and after which it is `due`.
pub fn append(room: &Room, change: &Change, due: Option<Timestamp>, nonce: Option<String>) -> Append {
    let game = room.summary();
    let row = |entry: &Entry| EventRow {
        n: entry.n,
        at: entry.at.millis(),
        author: entry.author,
        body: entry.body(),
    };
    Append {
        game: game.id,
        events: change.entries.iter().map(row).collect(),
        head: Head {
            plies: game.plies.into(),
            turn: game.turn.map(|seat| seat.0.into()),
            due: due.map(Timestamp::millis),
        },
        listing: change.relisted.then(|| Box::new(listing(room, nonce))),
    }
}

fn listing(room: &Room, nonce: Option<String>) -> Listing {
    let game = room.summary();
    let listed = game.visibility == Visibility::Public;
    let winner = game.result.as_ref().and_then(|result| result.winner).filter(|_| listed);
    let is_imported = game.source == Source::Imported;
    let ratings: Option<Vec<i64>> =
        room.recorded_ratings().iter().map(|rating| rating.map(i64::from)).collect();
    let opening = |winner: Seat| {
        Some(Opening {
            moves: room.opening(OPENING_DEPTH)?,
            winner: winner.0,
            ratings: ratings.unwrap_or_default(),
            original: None,
        })
    };
    Listing {
        code: game.code.clone(),
        status: game.status.word(),
        kind: game.rules.kind().word(),
        size: game.rules.size(),
        source: game.source.word(),
        rated: game.rated,
        listed,
        creator: game.creator,
        nonce,
        summary: write_summary(game),
        day: game.started_at.filter(|_| is_imported).map(day),
        ended: if is_imported { Some(game.created_at) } else { game.ended_at }.map(Timestamp::millis),
        event: room.info().event,
        tournament: game.tournament,
        bytes: 0,
        seats: game
            .seats
            .iter()
            .zip(0..)
            .map(|(player, seat)| seat_row(game, Seat(seat), player.as_ref()))
            .collect(),
        opening: winner.and_then(opening),
    }
}

/// The date in UTC, as `2026-01-31`.
pub fn day(time: Timestamp) -> String {
    time.to_string().chars().take("2026-01-31".len()).collect()
}

fn seat_row(game: &Summary, seat: Seat, player: Option<&Player>) -> SeatRow {
    let rank = game.result.as_ref().and_then(|result| result.ranks.get(seat.index()).copied());
    let score = match &game.result {
        Some(Outcome { winner: Some(winner), .. }) if *winner == seat => Score::Win,
        Some(Outcome { winner: None, .. }) if rank == Some(1) => Score::Draw,
        Some(_) => Score::Loss,
        None => Score::NoResult,
    };
    let is_free = game.status == Status::Waiting && player.is_none();
    SeatRow {
        player: player.and_then(|player| player.id),
        name: player.map(|player| player.name.clone()),
        rank,
        score: game.status.is_over().then_some(score),
        invitee: game.reserved.get(seat.index()).filter(|_| is_free).and_then(|kept| kept.as_ref()?.id),
    }
}

/// Reads a game's events.
pub fn entries(game: Uuid, rows: &[EventRow]) -> Result<Vec<Entry>, Error> {
    let read = |row: &EventRow| Entry::read(row.n, Timestamp::from_millis(row.at), row.author, &row.body);
    rows.iter().map(read).collect::<Result<_, _>>().map_err(|damage| Error::Damaged(game, damage))
}

/// An account as others see it.
pub fn player(account: &Account) -> Player {
    let mut player = Player::new(Some(account.id), account.name.clone(), account.password.is_none(), None);
    player.engine = account.engine;
    player
}

/// The people with these ids.
pub async fn people(store: &Store, ids: Vec<Uuid>) -> Result<People, Error> {
    Ok(store.accounts(ids).await?.iter().map(player).collect())
}

/// An outage from its start and end.
pub fn outage((began, ended): (i64, i64)) -> Outage {
    Outage { began: Timestamp::from_millis(began), ended: Timestamp::from_millis(ended) }
}

/// The summary of each row, with the names of today, or what is wrong with it.
pub async fn summaries(store: &Store, rows: &[GameRow]) -> Result<Vec<Result<Summary, Error>>, Error> {
    let read = |row: &GameRow| {
        let mut game = read_summary(&row.summary).map_err(|damage| Error::Damaged(row.id, damage))?;
        (game.plies, game.turn) = (row.plies, row.turn.and_then(|turn| turn.try_into().ok()).map(Seat));
        Ok(game)
    };
    let mut games: Vec<_> = rows.iter().map(read).collect();
    let seated =
        games.iter_mut().flatten().flat_map(|game| game.seats.iter_mut().chain(&mut game.reserved).flatten());
    let seated: Vec<_> = seated
        .filter(|player| player.bot.is_none())
        .filter_map(|player| Some((player.id?, player)))
        .collect();
    let people = people(store, seated.iter().map(|(id, _)| *id).collect()).await?;
    seated.into_iter().for_each(|(id, player)| *player = people.get(id));
    Ok(games)
}
