//! Copies everything from one database to another, of either engine.

use hexhall_protocol::{Seat, Timestamp};

use crate::append::{add_events, event_row};
use crate::engine::Conn;
use crate::row::Row;
use crate::sql::{Arg, Dialect, Sql};
use crate::{Error, GameKey, Head, Result, Store, events};

const PAGE: u32 = 1024;
const GAMES_A_PAGE: u32 = 128;

#[derive(Clone, Copy)]
enum Type {
    Int,
    Real,
    Text,
    Bytes,
    Id,
}

/// A table that is the same on both engines. Its first `key` columns are its primary key.
struct Table {
    name: &'static str,
    key: usize,
    columns: &'static str,
    types: &'static [Type],
}

const TABLES: &[Table] = {
    use Type::{Bytes, Id, Int, Real, Text};
    &[
        Table { name: "meta", key: 1, columns: "name, number, text", types: &[Text, Int, Text] },
        Table {
            name: "players",
            key: 1,
            columns: "id, name, login, shape, password, banned, created_at",
            types: &[Id, Text, Text, Text, Text, Int, Int],
        },
        Table { name: "tokens", key: 1, columns: "hash, player, created_at", types: &[Bytes, Id, Int] },
        Table {
            name: "games",
            key: 1,
            columns: "key, id, code, status, kind, size, seats, source, rated, listed, creator, nonce, summary",
            types: &[Int, Id, Text, Text, Text, Int, Int, Text, Int, Int, Id, Text, Text],
        },
        Table {
            name: "seats",
            key: 2,
            columns: "game, seat, player, name, rank, score",
            types: &[Int, Int, Id, Text, Int, Int],
        },
        Table {
            name: "openings",
            key: 3,
            columns: "size, line, game, winner",
            types: &[Int, Text, Int, Int],
        },
        Table {
            name: "ratings",
            key: 2,
            columns: "player, kind, rating, deviation, games",
            types: &[Id, Text, Real, Real, Int],
        },
        Table {
            name: "rating_points",
            key: 3,
            columns: "player, kind, n, game, at, rating",
            types: &[Id, Text, Int, Int, Int, Real],
        },
        Table { name: "outages", key: 1, columns: "began, ended", types: &[Int, Int] },
    ]
};

struct Copy<'a> {
    source: Conn,
    target: Conn,
    from: Dialect,
    to: Dialect,
    done: u64,
    total: u64,
    progress: &'a (dyn Fn(u64, u64) + Sync),
}

impl Store {
    /// Copies one moment of this database into an empty one, whole or not at all, and tells how many
    /// games it held. `progress` hears how many rows are done, and of how many.
    pub async fn copy_to(&self, target: &Self, progress: &(dyn Fn(u64, u64) + Sync)) -> Result<u64> {
        let (from, to) = (self.0.engine.dialect(), target.0.engine.dialect());
        let (source, target) =
            (self.0.engine.connect_unhurried().await?, target.0.engine.connect_unhurried().await?);
        let mut copy = Copy { source, target, from, to, done: 0, total: 0, progress };
        copy.source
            .run(Sql::new(match from {
                Dialect::Sqlite => "BEGIN",
                Dialect::Postgres => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
            }))
            .await?;
        copy.target.run(Sql::new("BEGIN")).await?;
        if count(&mut copy.target, "players").await? + count(&mut copy.target, "games").await? > 0 {
            return Err(Error::Refused(
                "the target database already holds players or games; copy into an empty one".into(),
            ));
        }
        copy.total = count(&mut copy.source, "events").await?;
        for table in TABLES {
            copy.total += count(&mut copy.source, table.name).await?;
        }
        for table in TABLES {
            copy.table(table).await?;
        }
        copy.journals().await?;
        let games = count(&mut copy.target, "games").await?;
        // The source's notices stay behind, and the target's own would clash with the copied counter.
        copy.target.run(Sql::new("DELETE FROM notices")).await?;
        copy.target.run(Sql::new("COMMIT")).await?;
        if to == Dialect::Postgres {
            copy.target.run(Sql::new("ANALYZE")).await?;
        }
        copy.source.close().await;
        copy.target.close().await;
        Ok(games)
    }
}

impl Copy<'_> {
    async fn table(&mut self, table: &Table) -> Result<()> {
        let Table { name, columns, .. } = table;
        let key = columns.split(", ").take(table.key).collect::<Vec<_>>().join(", ");
        self.target.run(Sql::new(format!("DELETE FROM {name}"))).await?;
        let mut last: Vec<Arg> = Vec::new();
        loop {
            let mut sql = Sql::new(format!("SELECT {columns} FROM {name}"));
            for (index, arg) in last.iter().enumerate() {
                sql.push(&if index == 0 { format!(" WHERE ({key}) > (") } else { ", ".into() })
                    .push_arg(arg.clone());
            }
            sql.push(if last.is_empty() { "" } else { ")" }).push(&format!(" ORDER BY {key} LIMIT {PAGE}"));
            let rows = self
                .source
                .fetch(sql)
                .await?
                .iter()
                .map(|row| args(row, table.types))
                .collect::<Result<Vec<_>>>()?;
            let Some(row) = rows.last() else { return Ok(()) };
            last = row[..table.key].to_vec();
            self.write(rows.len(), self.to.rows(&format!("INSERT INTO {name} ({columns}) VALUES"), rows, ""))
                .await?;
        }
    }

    /// Each engine lays the journal out in its own way, so it goes game by game.
    async fn journals(&mut self) -> Result<()> {
        let mut last = GameKey(i64::MIN);
        loop {
            let sql =
                Sql::new("SELECT game, plies, turn, due FROM heads WHERE game > $1 ORDER BY game LIMIT $2");
            let mut heads = Vec::new();
            for row in self.source.fetch(sql.bind(last).bind(GAMES_A_PAGE)).await? {
                let turn = row.get::<Option<i64>>(2)?.and_then(|turn| turn.try_into().ok()).map(Seat);
                let due = row.get::<Option<i64>>(3)?.map(Timestamp::from_millis);
                heads.push((GameKey(row.get(0)?), Head { plies: row.number(1)?, turn, due }));
            }
            let keys: Vec<GameKey> = heads.iter().map(|(key, _)| *key).collect();
            let Some(key) = keys.last() else { return Ok(()) };
            last = *key;
            let journals = events::by_game(&self.source.fetch(events::journals(self.from, &keys, 0)).await?)?;
            let mut rows = Vec::new();
            for (key, head) in heads {
                rows.extend(
                    journals.get(&key).into_iter().flatten().map(|entry| event_row(key, entry, head)),
                );
            }
            self.write(
                rows.len(),
                add_events(self.to, keys.iter().map(|key| [Arg::from(*key)]).collect(), rows),
            )
            .await?;
        }
    }

    async fn write(&mut self, rows: usize, statements: Vec<Sql>) -> Result<()> {
        for sql in statements {
            self.target.run(sql).await?;
        }
        self.done += rows as u64;
        (self.progress)(self.done, self.total);
        Ok(())
    }
}

async fn count(conn: &mut Conn, table: &'static str) -> Result<u64> {
    conn.fetch(Sql::new(format!("SELECT count(*) FROM {table}")))
        .await?
        .first()
        .map_or(Ok(0), |row| row.number(0))
}

fn args(row: &Row, types: &[Type]) -> Result<Vec<Arg>> {
    let arg = |(column, kind): (usize, &Type)| {
        Ok(match kind {
            Type::Int => Arg::Int(row.get(column)?),
            Type::Real => Arg::Real(row.get(column)?),
            Type::Text => Arg::Text(row.get(column)?),
            Type::Bytes => Arg::Bytes(row.get(column)?),
            Type::Id => Arg::Id(row.get(column)?),
        })
    };
    types.iter().enumerate().map(arg).collect()
}
