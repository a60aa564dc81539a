//! Reading games' journals, and their heads.

use std::collections::HashMap;

use uuid::Uuid;

use crate::commit::EventRow;
use crate::error::Result;
use crate::key::GameKey;
use crate::store::{KEYS_A_QUERY, Store};

pub(crate) const WHOLE: &str = "e.at, e.author, e.body";
const WITHOUT_CHAT: &str = r#"e.at, nullif(e.author, e.author) AS author, CASE WHEN e.author IS NULL THEN e.body ELSE '"erased"' END AS body"#;

/// When an open game next needs a server.
#[derive(Debug, Clone, Copy, PartialEq, Eq, sqlx::FromRow)]
pub struct Deadline {
    /// Which game.
    pub id: Uuid,
    /// How many events it has.
    #[sqlx(try_from = "i64")]
    pub n: u32,
    /// When.
    pub due: i64,
}

#[derive(sqlx::FromRow)]
pub(crate) struct GameEvent {
    game: GameKey,
    #[sqlx(flatten)]
    event: EventRow,
}

impl Store {
    /// The events of a game that come after number `after`, in order.
    pub async fn events(&self, game: Uuid, after: u32) -> Result<Vec<EventRow>> {
        Ok(self.journals(&[game], after).await?.pop().unwrap_or_default())
    }

    /// The same for several games, in the order asked.
    pub async fn journals(&self, games: &[Uuid], after: u32) -> Result<Vec<Vec<EventRow>>> {
        self.read_journals(games, after, WHOLE).await
    }

    /// Whole journals in which every line of chat reads as erased, for what shows none.
    pub async fn journals_without_chat(&self, games: &[Uuid]) -> Result<Vec<Vec<EventRow>>> {
        self.read_journals(games, 0, WITHOUT_CHAT).await
    }

    async fn read_journals(&self, games: &[Uuid], after: u32, columns: &str) -> Result<Vec<Vec<EventRow>>> {
        let keys: Vec<GameKey> = games.iter().copied().map(GameKey::of).collect();
        let (before, rest) = journals_sql(self.readers.is_postgres(), after, columns);
        let mut rows = Vec::new();
        for keys in keys.chunks(KEYS_A_QUERY) {
            rows.extend(read!(self, |pool| with_list!(&before, keys, &rest)
                .build_query_as::<GameEvent>()
                .fetch_all(pool))?);
        }
        let mut found = by_game(rows);
        Ok(keys.iter().map(|key| found.remove(key).unwrap_or_default()).collect())
    }

    /// How many events each of these games has. A deleted game is left out.
    pub async fn journal_lengths(&self, games: &[GameKey]) -> Result<HashMap<GameKey, i64>> {
        let mut lengths = HashMap::new();
        for games in games.chunks(KEYS_A_QUERY) {
            let sql = "SELECT game, n FROM heads WHERE game IN";
            lengths.extend(read!(self, |pool| with_list!(sql, games, "")
                .build_query_as::<(GameKey, i64)>()
                .fetch_all(pool))?);
        }
        Ok(lengths)
    }

    /// The open games that need a server before `time`, soonest first.
    pub async fn deadlines(&self, time: i64) -> Result<Vec<Deadline>> {
        let sql = "SELECT g.id, h.n, h.due FROM games g CROSS JOIN heads h
                   WHERE g.status IN ('waiting', 'playing') AND h.game = g.key AND h.due < $1 ORDER BY h.due";
        read!(self, |pool| sqlx::query_as(sql).bind(time).fetch_all(pool))
    }

    /// When this game next needs a server, if it ever does.
    pub async fn deadline(&self, game: Uuid) -> Result<Option<i64>> {
        let sql = "SELECT due FROM heads WHERE game = $1 AND due IS NOT NULL";
        read!(self, |pool| sqlx::query_scalar(sql).bind(GameKey::of(game)).fetch_optional(pool))
    }

    /// Corrects a deadline that an outage has moved, if the game still has `n` events.
    pub async fn postpone_deadline(&self, game: Uuid, n: u32, due: i64) -> Result<()> {
        let sql = "UPDATE heads SET due = $3 WHERE game = $1 AND n = $2 AND due < $3";
        let mut tx = self.shared.writer.for_one_statement().await?;
        execute!(tx, sqlx::query(sql).bind(GameKey::of(game)).bind(i64::from(n)).bind(due))?;
        tx.commit().await
    }
}

/// The query for games' events after number `after`: what comes before the list of games, and after it.
pub(crate) fn journals_sql(is_postgres: bool, after: u32, columns: &str) -> (String, String) {
    if is_postgres {
        return (
            format!("SELECT game, n, {columns} FROM events e WHERE n > {after} AND game IN"),
            String::new(),
        );
    }
    let (before, rest) = chain_sql(after, columns);
    (before, rest + "SELECT game, n, at, author, body FROM chain")
}

/// On SQLite, `chain` follows each game's events back from its head. The numbers must count down, so that even
/// a damaged chain ends.
pub(crate) fn chain_sql(after: u32, columns: &str) -> (String, String) {
    (
        format!(
            "WITH RECURSIVE chain AS (
                SELECT h.game, e.prev, e.n, {columns} FROM heads h CROSS JOIN events e WHERE e.id = h.event AND e.n > {after} AND h.game IN"
        ),
        format!(
            "UNION ALL SELECT c.game, e.prev, e.n, {columns} FROM chain c CROSS JOIN events e
             WHERE e.id = c.prev AND e.n = c.n - 1 AND e.n > {after}) "
        ),
    )
}

pub(crate) fn by_game(rows: Vec<GameEvent>) -> HashMap<GameKey, Vec<EventRow>> {
    let mut games: HashMap<GameKey, Vec<EventRow>> = HashMap::new();
    for GameEvent { game, event } in rows {
        games.entry(game).or_default().push(event);
    }
    games.values_mut().for_each(|events| events.sort_unstable_by_key(|event| event.n));
    games
}
