//! A unit of work: events for some games, and whatever must be stored with them.

use uuid::Uuid;

use crate::effects::{self, Effect};
use crate::error::Result;
use crate::key::GameKey;
use crate::names;
use crate::openings::{self, Opening};
use crate::store::now;
use crate::writer::{ROWS_A_STATEMENT, Transaction, Writer};

/// A game's `ended` is when its end is written, up to this long after it happened.
const LONGEST_WAIT_MS: i64 = 3_600_000;

/// What is stored whole, or not at all.
#[derive(Debug, Clone, Default)]
pub struct Commit {
    /// At most one for each game.
    pub appends: Vec<Append>,
    /// The other rows.
    pub effects: Vec<Effect>,
}

/// The events of one command in one game.
#[derive(Debug, Clone)]
pub struct Append {
    /// Which game.
    pub game: Uuid,
    /// Numbered on from the game's last. Number 1 makes a new game.
    pub events: Vec<EventRow>,
    /// Where the game stands after them.
    pub head: Head,
    /// What lists show, if they change it.
    pub listing: Option<Box<Listing>>,
}

/// One stored event.
#[derive(Debug, Clone, PartialEq, Eq, sqlx::FromRow, serde::Serialize, serde::Deserialize)]
pub struct EventRow {
    /// Its place in its game's journal, from 1.
    #[sqlx(try_from = "i64")]
    pub n: u32,
    /// When it happened.
    pub at: i64,
    /// Whose words it holds, if anyone's. Erasing that player turns the body into `"erased"`.
    pub author: Option<Uuid>,
    /// JSON.
    pub body: String,
}

/// What changes with every move.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, sqlx::FromRow)]
pub struct Head {
    /// The length of the record.
    pub plies: i64,
    /// The seat on turn.
    pub turn: Option<i64>,
    /// When the game next needs a server, even with nobody connected.
    pub due: Option<i64>,
}

/// What searches and statistics read of a game.
#[derive(Debug, Clone)]
#[allow(missing_docs, reason = "these are the columns of `games`")]
pub struct Listing {
    pub code: String,
    pub status: &'static str,
    pub kind: &'static str,
    pub size: Option<u8>,
    pub source: &'static str,
    pub rated: bool,
    pub listed: bool,
    pub creator: Option<Uuid>,
    /// Counts only for a new game: its creator gets no second one with this nonce.
    pub nonce: Option<String>,
    pub summary: String,
    pub day: Option<String>,
    pub ended: Option<i64>,
    pub event: Option<String>,
    pub tournament: Option<Uuid>,
    pub bytes: i64,
    pub seats: Vec<SeatRow>,
    /// For a game that has just finished, and counts in opening statistics.
    pub opening: Option<Opening>,
}

/// One seat of a game.
#[derive(Debug, Clone, Default)]
#[allow(missing_docs, reason = "these are the columns of `seats`")]
pub struct SeatRow {
    pub player: Option<Uuid>,
    pub name: Option<String>,
    pub rank: Option<u8>,
    /// Once the game is over.
    pub score: Option<Score>,
    /// Whom a waiting game keeps it for, until they take it.
    pub invitee: Option<Uuid>,
}

/// How a game ended for one seat. The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Score {
    NoResult = 0,
    Loss = 1,
    Draw = 2,
    Win = 3,
}

impl From<Append> for Commit {
    fn from(append: Append) -> Self {
        Self { appends: vec![append], effects: Vec::new() }
    }
}

impl From<Effect> for Commit {
    fn from(effect: Effect) -> Self {
        Self { appends: Vec::new(), effects: vec![effect] }
    }
}

/// Writes the commits in one transaction, with a statement for each table.
pub(crate) async fn write(writer: &Writer, commits: &[&Commit]) -> Result<()> {
    let (mut events, mut listings) = (vec![], vec![]);
    for commit in commits {
        for append in &commit.appends {
            let key = GameKey::of(append.game);
            events.extend(append.events.iter().map(|event| (key, &append.head, event)));
            listings.extend(append.listing.as_deref().map(|listing| (append.game, listing)));
        }
    }
    // Nodes that lock rows in the same order cannot deadlock.
    events.sort_by_key(|(key, ..)| *key);
    let effects: Vec<&Effect> = commits.iter().flat_map(|commit| &commit.effects).collect();
    let mut tx = match (events.len(), listings.len() + effects.len()) {
        (0, 0) => return Ok(()),
        (..=ROWS_A_STATEMENT, 0) => writer.for_one_statement().await?,
        _ => writer.begin().await?,
    };
    add_events(&mut tx, &events).await?;
    put_listings(&mut tx, &listings, &effects).await?;
    effects::write(&mut tx, &effects).await?;
    tx.commit().await
}

/// An event fails unless it follows its game's last.
pub(crate) async fn add_events(
    tx: &mut Transaction<'_>,
    events: &[(GameKey, &Head, &EventRow)],
) -> Result<()> {
    // A head that is elsewhere, or gone, is not moved. Its events then have a null game, and fail.
    const POSTGRES: (&str, &str) = (
        "WITH new (game, n, plies, turn, due, at, author, body) AS (",
        "), last AS (
            SELECT DISTINCT ON (game) *, count(*) OVER (PARTITION BY game) AS added FROM new ORDER BY game, n DESC
         ), created AS (
            INSERT INTO heads SELECT game, n, plies, turn, due FROM last WHERE n = added RETURNING game
         ), moved AS (
            UPDATE heads SET n = last.n, plies = last.plies, turn = last.turn, due = last.due FROM last
            WHERE heads.game = last.game AND heads.n = last.n - last.added RETURNING heads.game
         )
         INSERT INTO events SELECT head.game, n, at, author, body
         FROM new LEFT JOIN (TABLE created UNION ALL TABLE moved) head ON head.game = new.game",
    );
    let (before, after) = if tx.is_postgres { POSTGRES } else { ("INSERT INTO new_events ", "") };
    execute_for_rows!(
        tx,
        before,
        events,
        |(key, head, event)| [
            *key,
            i64::from(event.n),
            head.plies,
            head.turn,
            head.due,
            event.at,
            event.author,
            &event.body
        ],
        after
    );
    Ok(())
}

async fn put_listings(
    tx: &mut Transaction<'_>,
    listings: &[(Uuid, &Listing)],
    effects: &[&Effect],
) -> Result<()> {
    let (mut seats, mut openings) = (vec![], vec![]);
    for (id, game) in listings {
        let key = GameKey::of(*id);
        seats.extend(game.seats.iter().zip(0i64..).map(|(row, seat)| (key, seat, row)));
        if let Some((opening, size)) = game.opening.as_ref().zip(game.size) {
            let rated = effects.iter().filter_map(|effect| match effect {
                Effect::Rating(new) if new.game == *id && new.kind == game.kind => {
                    Some(new.earlier.round() as i64)
                }
                _ => None,
            });
            openings.push(opening.row(key, size, game.source == "imported", rated));
        }
    }
    // A seat that keeps its player keeps its name, which a rename may have changed since the room read it.
    execute_for_rows!(
        tx,
        "INSERT INTO seats (game, seat, player, name, rank, score, invitee) ",
        seats,
        |(key, seat, row)| [
            *key, *seat, row.player, row.name.as_deref().map(names::fold), row.rank.map(i64::from),
            row.score.map(|score| score as i64), row.invitee,
        ],
        " ON CONFLICT (game, seat) DO UPDATE SET player = excluded.player, rank = excluded.rank, score = excluded.score,
              invitee = excluded.invitee, name = CASE WHEN seats.player = excluded.player THEN seats.name ELSE excluded.name END
          WHERE seats.player IS DISTINCT FROM excluded.player OR seats.score IS DISTINCT FROM excluded.score
              OR seats.invitee IS DISTINCT FROM excluded.invitee"
    );
    // Taken inside the transaction, so that `Store::await_commits` waits for every end that is older than its call.
    let now = now();
    // After the seats, from which triggers count the results.
    execute_for_rows!(
        tx,
        "INSERT INTO games (key, id, code, status, kind, size, seats, source, rated, listed, creator, nonce, summary,
                            day, ended, event, tournament, bytes) ",
        listings,
        |(id, game)| [
            GameKey::of(*id),
            *id,
            &game.code,
            game.status,
            game.kind,
            game.size.map(i64::from),
            game.seats.len() as i64,
            game.source,
            i64::from(game.rated),
            i64::from(game.listed),
            game.creator.unwrap_or_default(),
            &game.nonce,
            &game.summary,
            &game.day,
            game.ended.map(|ended| now.clamp(ended, ended + LONGEST_WAIT_MS)),
            game.event.as_deref().map(names::fold),
            game.tournament,
            game.bytes,
        ],
        " ON CONFLICT (key) DO UPDATE
          SET status = excluded.status, summary = excluded.summary, ended = coalesce(games.ended, excluded.ended)"
    );
    openings::add(tx, &openings).await
}
