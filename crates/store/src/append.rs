//! The statements that add events to games, and keep the rows that history reads in step with them.

use hexhall_protocol::{Outcome, Seat, Summary, Timestamp, Uuid, Visibility};
use serde::Serialize;

use crate::sql::{Arg, Dialect, Sql};
use crate::{Entry, GameKey, Result, names, stats};

/// The events of one command in one game.
#[derive(Debug, Clone)]
pub struct Append {
    /// Which game.
    pub game: Uuid,
    /// The events, numbered on from the game's last. Number 1 makes a new game.
    pub entries: Vec<Entry>,
    /// Where the game stands after them.
    pub head: Head,
    /// The summary, if they change it. With the result of a rated game it changes the ratings too.
    pub summary: Option<Box<Summary>>,
    /// For a new game: its creator gets no second game with this nonce.
    pub nonce: Option<String>,
    /// For a game that has just finished: its first moves, to count in opening statistics.
    pub opening: Option<Vec<String>>,
}

/// What changes with every move.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Head {
    /// The length of the record.
    pub plies: u32,
    /// The seat on turn.
    pub turn: Option<Seat>,
    /// When the game next needs a server, even with nobody connected.
    pub due: Option<Timestamp>,
}

pub(crate) const NO_RESULT: u8 = 0;
pub(crate) const LOSS: u8 = 1;
pub(crate) const DRAW: u8 = 2;
pub(crate) const WIN: u8 = 3;

pub(crate) fn statements(dialect: Dialect, appends: &[&Append]) -> Result<Vec<Sql>> {
    let (mut heads, mut games, mut seats, mut openings) = (vec![], vec![], vec![], vec![]);
    let mut events = Vec::with_capacity(appends.iter().map(|append| append.entries.len()).sum());
    for append in appends {
        let key = GameKey::of(append.game);
        if append.entries.first().is_some_and(|entry| entry.n == 1) {
            heads.push([Arg::from(key)]);
        }
        events.extend(append.entries.iter().map(|entry| event_row(key, entry, append.head)));
        let Some(summary) = &append.summary else { continue };
        games.push(game_row(summary, append.nonce.clone())?);
        seats.extend(seat_rows(summary));
        openings.extend(append.opening.as_ref().and_then(|moves| stats::opening_row(summary, moves)));
    }
    let mut statements = add_events(dialect, heads, events);
    statements.extend(dialect.rows(
        "INSERT INTO games (key, id, code, status, kind, size, seats, source, rated, listed, creator, nonce, summary) VALUES",
        games,
        "ON CONFLICT (key) DO UPDATE SET status = excluded.status, summary = excluded.summary",
    ));
    // A seat that keeps its player keeps its name, which a rename may have changed since the room read it.
    statements.extend(dialect.rows(
        "INSERT INTO seats (game, seat, player, name, rank, score) VALUES",
        seats,
        "ON CONFLICT (game, seat) DO UPDATE SET player = excluded.player, rank = excluded.rank, score = excluded.score,
             name = CASE WHEN seats.player = excluded.player THEN seats.name ELSE excluded.name END
         WHERE seats.player IS DISTINCT FROM excluded.player OR seats.score IS DISTINCT FROM excluded.score",
    ));
    statements.extend(dialect.rows("INSERT INTO openings (size, line, game, winner) VALUES", openings, ""));
    Ok(statements)
}

/// Makes the `heads` of new games, then adds the events. An event fails unless it follows its game's last.
pub(crate) fn add_events(dialect: Dialect, heads: Vec<[Arg; 1]>, events: Vec<[Arg; 8]>) -> Vec<Sql> {
    let mut statements = dialect.rows("INSERT INTO heads (game) VALUES", heads, "");
    statements.extend(match dialect {
        // A head that is elsewhere, or gone, gives no `prev`.
        Dialect::Sqlite => Vec::from_iter(Sql::for_each(
            "INSERT INTO events (prev, n, at, author, body)
             VALUES ((SELECT event FROM heads WHERE game = $1 AND n = $2 - 1), $2, $6, $7, $8);
             UPDATE heads SET n = $2, event = last_insert_rowid(), plies = $3, turn = $4, due = $5 WHERE game = $1",
            events,
        )),
        // A head that is elsewhere, or gone, is not moved. Its events then have a null game, and fail.
        Dialect::Postgres => dialect.rows(
            "WITH new (game, n, plies, turn, due, at, author, body) AS (VALUES",
            events,
            "), moved AS (
                UPDATE heads SET n = last.n, plies = last.plies, turn = last.turn, due = last.due
                FROM (SELECT DISTINCT ON (game) *, count(*) OVER (PARTITION BY game) AS added FROM new ORDER BY game, n DESC) last
                WHERE heads.game = last.game AND heads.n = last.n - last.added RETURNING heads.game
             )
             INSERT INTO events SELECT moved.game, n, at, author, body FROM new LEFT JOIN moved ON moved.game = new.game",
        ),
    });
    statements
}

pub(crate) fn event_row(key: GameKey, entry: &Entry, head: Head) -> [Arg; 8] {
    [
        key.into(),
        entry.n.into(),
        head.plies.into(),
        head.turn.map(|seat| seat.0).into(),
        head.due.into(),
        entry.at.into(),
        entry.author.into(),
        entry.body.as_str().into(),
    ]
}

fn game_row(summary: &Summary, nonce: Option<String>) -> Result<[Arg; 13]> {
    let mut nameless = summary.clone();
    for player in
        nameless.seats.iter_mut().flatten().filter(|player| player.id.is_some() && player.bot.is_none())
    {
        player.name.clear();
    }
    Ok([
        GameKey::of(summary.id).into(),
        summary.id.into(),
        summary.code.as_str().into(),
        word(summary.status).into(),
        summary.rules.kind().as_str().into(),
        summary.rules.size().into(),
        Arg::Int(summary.seats.len().try_into().ok()),
        word(summary.source).into(),
        summary.rated.into(),
        (summary.visibility == Visibility::Public).into(),
        summary.creator.unwrap_or_default().into(),
        nonce.into(),
        serde_json::to_string(&nameless)?.into(),
    ])
}

fn seat_rows(summary: &Summary) -> impl Iterator<Item = [Arg; 6]> {
    summary.seats.iter().zip(0u8..).map(|(player, seat)| {
        let rank = summary.result.as_ref().and_then(|result| result.ranks.get(usize::from(seat)).copied());
        let score = match &summary.result {
            Some(Outcome { winner: Some(winner), .. }) if winner.0 == seat => WIN,
            Some(Outcome { winner: None, .. }) if rank == Some(1) => DRAW,
            Some(_) => LOSS,
            None => NO_RESULT,
        };
        [
            GameKey::of(summary.id).into(),
            seat.into(),
            player.as_ref().and_then(|player| player.id).into(),
            player.as_ref().map(|player| names::fold(&player.name)).into(),
            rank.into(),
            summary.status.is_over().then_some(score).into(),
        ]
    })
}

/// An enum's name on the wire, which is also its name in a column.
pub(crate) fn word(value: impl Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(word)) => word,
        _ => String::new(),
    }
}
