//! Reading games' journals.

use std::collections::HashMap;

use hexhall_protocol::{Timestamp, Uuid};

use crate::row::Row;
use crate::sql::{Dialect, Sql};
use crate::{GameKey, Result, Store};

/// One stored event.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Entry {
    /// Its place in its game's journal, from 1.
    pub n: u32,
    /// When it happened.
    pub at: Timestamp,
    /// Whose words it holds, if anyone's. Erasing that player turns the body into `"erased"`.
    pub author: Option<Uuid>,
    /// JSON.
    pub body: String,
}

impl Store {
    /// The events of a game that come after number `after`, in order.
    pub async fn events(&self, game: Uuid, after: u32) -> Result<Vec<Entry>> {
        let key = GameKey::of(game);
        let rows = self.read(journals(self.0.engine.dialect(), &[key], after)).await?;
        Ok(by_game(&rows)?.remove(&key).unwrap_or_default())
    }

    /// The whole journals of several games, in the order asked.
    pub async fn journals(&self, games: &[Uuid]) -> Result<Vec<Vec<Entry>>> {
        let keys: Vec<GameKey> = games.iter().copied().map(GameKey::of).collect();
        let mut found = by_game(&self.read(journals(self.0.engine.dialect(), &keys, 0)).await?)?;
        Ok(keys.iter().map(|key| found.remove(key).unwrap_or_default()).collect())
    }

    /// How many events each of these games has. A deleted game is left out.
    pub async fn lengths(&self, games: &[GameKey]) -> Result<HashMap<GameKey, u32>> {
        let mut lengths = HashMap::new();
        for some in games.chunks(512) {
            let mut sql = Sql::new("SELECT game, n FROM heads WHERE game IN ");
            sql.push_list(some);
            for row in self.read(sql).await? {
                lengths.insert(GameKey(row.get(0)?), row.number(1)?);
            }
        }
        Ok(lengths)
    }

    /// The open games that need a server before `time`, each with its number of events and its deadline.
    pub async fn due(&self, time: Timestamp) -> Result<Vec<(Uuid, u32, Timestamp)>> {
        let sql = Sql::new(
            "SELECT g.id, h.n, h.due FROM games g CROSS JOIN heads h
             WHERE g.status IN ('waiting', 'playing') AND h.game = g.key AND h.due < $1 ORDER BY h.due",
        );
        self.read(sql.bind(time))
            .await?
            .iter()
            .map(|row| Ok((row.get(0)?, row.number(1)?, row.time(2)?)))
            .collect()
    }
}

/// Follows each game's events back from its head, on SQLite.
pub(crate) fn chain(games: &[GameKey], after: u32) -> Sql {
    let mut sql = Sql::new(
        "WITH RECURSIVE chain AS (
            SELECT h.game, e.* FROM heads h CROSS JOIN events e WHERE e.id = h.event AND e.n > $1 AND h.game IN ",
    )
    .bind(after);
    sql.push_list(games).push(
        " UNION ALL SELECT c.game, e.* FROM chain c CROSS JOIN events e WHERE e.id = c.prev AND e.n > $1) ",
    );
    sql
}

pub(crate) fn journals(dialect: Dialect, games: &[GameKey], after: u32) -> Sql {
    let mut sql;
    match dialect {
        Dialect::Sqlite => {
            sql = chain(games, after);
            sql.push("SELECT game, n, at, author, body FROM chain");
        }
        Dialect::Postgres => {
            sql = Sql::new("SELECT game, n, at, author, body FROM events WHERE n > $1 AND game IN ")
                .bind(after);
            sql.push_list(games);
        }
    }
    sql
}

pub(crate) fn by_game(rows: &[Row]) -> Result<HashMap<GameKey, Vec<Entry>>> {
    let mut games: HashMap<GameKey, Vec<Entry>> = HashMap::new();
    for row in rows {
        let entry = Entry { n: row.number(1)?, at: row.time(2)?, author: row.get(3)?, body: row.get(4)? };
        games.entry(GameKey(row.get(0)?)).or_default().push(entry);
    }
    for entries in games.values_mut() {
        entries.sort_unstable_by_key(|entry| entry.n);
    }
    Ok(games)
}
