//! Copies everything from one database to another, of either backend.

use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, query};
use uuid::Uuid;

use crate::backend::Connection;
use crate::commit::{Head, add_events};
use crate::error::Error;
use crate::events::{self, GameEvent};
use crate::key::GameKey;
use crate::meta::Meta;
use crate::store::Store;
use crate::writer::{ROWS_A_STATEMENT, Transaction, Writer};

const GAMES_A_PAGE: i64 = 128;

/// Why nothing was copied.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CopyError {
    #[error("the target database already holds players or games; copy into an empty one")]
    NotEmpty,
    #[error(transparent)]
    Failed(#[from] Error),
}

struct Copy<'a> {
    source: Connection,
    target: Transaction<'a>,
    done: u64,
    total: u64,
    progress: &'a (dyn Fn(u64, u64) + Sync),
}

#[derive(sqlx::FromRow)]
struct GameHead {
    game: GameKey,
    #[sqlx(flatten)]
    head: Head,
}

/// Declares the tables that are the same on both backends, and so are copied row by row.
macro_rules! plain_tables {
    ($($table:literal ($($column:ident: $kind:ty),*);)*) => {
        const PLAIN_TABLES: &[&str] = &[$($table),*];

        impl Copy<'_> {
            async fn plain_tables(&mut self) -> Result<(), Error> {
                $({
                    execute!(self.target, query(concat!("DELETE FROM ", $table)))?;
                    let select = concat!("SELECT ", stringify!($($column),*), " FROM ", $table);
                    let insert = concat!("INSERT INTO ", $table, " (", stringify!($($column),*), ") ");
                    #[derive(sqlx::FromRow)]
                    struct Row { $($column: $kind),* }
                    let rows = either!(&mut self.source, |source| sqlx::query_as::<_, Row>(select).fetch(source));
                    let mut pages = rows.try_chunks(ROWS_A_STATEMENT);
                    while let Some(page) = pages.try_next().await.map_err(|error| error.1)? {
                        execute_for_rows!(self.target, insert, page, |row| [$(&row.$column),*], "");
                        self.done += page.len() as u64;
                        (self.progress)(self.done, self.total);
                    }
                })*
                Ok(())
            }
        }
    };
}

plain_tables! {
    "meta" (name: String, number: Option<i64>, text: Option<String>);
    "players" (id: Uuid, name: String, login: Option<String>, shape: Option<String>, cased_shape: Option<String>, password: Option<String>,
        banned: i64, created_at: i64, role: Option<String>, engine: i64, muted: i64);
    "tokens" (hash: Vec<u8>, player: Uuid, created_at: i64);
    // Before the games, whose triggers read them.
    "seats" (game: i64, seat: i64, player: Option<Uuid>, name: Option<String>, rank: Option<i64>, score: Option<i64>,
        invitee: Option<Uuid>);
    "games" (key: i64, id: Uuid, code: String, status: String, kind: String, size: Option<i64>, seats: i64,
        source: String, rated: i64, listed: i64, creator: Uuid, nonce: Option<String>, summary: String,
        day: Option<String>, ended: Option<i64>, event: Option<String>, tournament: Option<Uuid>, bytes: i64);
    "openings" (size: i64, line: String, game: i64, winner: i64, imported: i64, low: Option<i64>, high: Option<i64>,
        original: Option<i64>);
    "ratings" (player: Uuid, kind: String, rating: f64, deviation: f64, games: i64, at: i64);
    "rating_points" (player: Uuid, kind: String, n: i64, game: i64, at: i64, rating: f64, earlier: f64);
    "jobs" (id: Uuid, queue: String, body: String, due: i64, attempts: i64);
    "inboxes" (player: Uuid, last_n: i64, read_n: i64);
    "notices" (player: Uuid, n: i64, kind: String, at: i64, game: Option<Uuid>, tournament: Option<Uuid>, actor: Option<Uuid>,
        detail: Option<String>);
    "blocks" (player: Uuid, blocked: Uuid);
    "push_subscriptions" (endpoint: String, player: Uuid, token: Vec<u8>, public_key: String, auth: String, created_at: i64);
    "webhooks" (id: Uuid, url: String, format: String, secret: String, events: String, error: Option<String>);
    "reports" (id: Uuid, at: i64, reporter: Uuid, player: Uuid, game: Option<Uuid>, text: String);
    "moderation_log" (id: Uuid, at: i64, actor: Option<Uuid>, action: String, player: Option<Uuid>, game: Option<Uuid>);
    "password_resets" (player: Uuid, hash: Vec<u8>, expires: i64);
    "tournaments" (id: Uuid, created_at: i64, organiser: Uuid, listed: i64, terms: String, settings: String, status: String,
        round: i64, entrants: i64, due: Option<i64>, wakes: i64);
    "tournament_events" (tournament: Uuid, n: i64, at: i64, body: String);
    "entrants" (player: Uuid, tournament: Uuid);
    "reviews" (game: i64, requester: Option<Uuid>, positions: i64, done: i64);
    "findings" (game: i64, ply: i64, body: String);
    "puzzles" (id: Uuid, kind: String, game: Option<Uuid>, body: String, rating: f64, deviation: f64, attempts: i64);
    "searched_games" (game: i64, at: i64);
    "puzzle_results" (player: Uuid, puzzle: Uuid, solved: i64);
    "solvers" (player: Uuid, kind: String, rating: f64, deviation: f64, attempts: i64);
    "outages" (began: i64, ended: i64);
}

impl Store {
    /// Copies one moment of this database into an empty one, whole or not at all, and tells how many
    /// games it held. `progress` hears how many rows are done, and of how many.
    pub async fn copy_to(
        &self,
        target: &Self,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<u64, CopyError> {
        let source = self.shared.options.connect_without_timeouts().await.map_err(Error::from)?;
        let writer = Writer::without_timeouts(&target.shared.options).await?;
        let mut copy = Copy { source, target: writer.begin().await?, done: 0, total: 0, progress };
        if !copy.is_target_empty().await? {
            return Err(CopyError::NotEmpty);
        }
        let games = copy.run().await?;
        copy.target.commit().await?;
        copy.source.close().await;
        writer.close().await;
        if !self.readers.is_postgres() {
            self.set_meta(&[(Meta::CopiedTo, Some(&target.describe()))]).await?;
        }
        Ok(games)
    }
}

impl Copy<'_> {
    async fn is_target_empty(&mut self) -> Result<bool, Error> {
        let sql = "SELECT NOT EXISTS (SELECT 1 FROM players) AND NOT EXISTS (SELECT 1 FROM games)";
        on_writer!(self.target, |target| sqlx::query_scalar(sql).fetch_one(target))
    }

    async fn run(&mut self) -> Result<u64, Error> {
        let begin = if self.source.is_postgres() {
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        } else {
            "BEGIN"
        };
        either!(&mut self.source, |source| _ = query(begin).execute(source).await?);
        for table in PLAIN_TABLES.iter().chain(&["events"]) {
            self.total += self.count(table).await?;
        }
        self.plain_tables().await?;
        self.journals().await?;
        // The source's invalidations stay behind, and the target's own would clash with the copied counter.
        execute!(self.target, query("DELETE FROM invalidations"))?;
        execute!(self.target, query("DELETE FROM meta WHERE name = 'copied_to'"))?;
        if self.target.is_postgres {
            execute!(self.target, query("ANALYZE"))?;
        }
        self.count("games").await
    }

    async fn count(&mut self, table: &'static str) -> Result<u64, Error> {
        let sql = AssertSqlSafe(format!("SELECT count(*) FROM {table}"));
        let count: i64 =
            either!(&mut self.source, |source| sqlx::query_scalar(sql).fetch_one(source).await?);
        Ok(count.cast_unsigned())
    }

    /// Each backend lays the journal out in its own way, so it goes game by game.
    async fn journals(&mut self) -> Result<(), Error> {
        let (before, after) = events::journals_sql(self.source.is_postgres(), 0, events::WHOLE);
        let mut last = GameKey(i64::MIN);
        loop {
            let sql = "SELECT game, plies, turn, due FROM heads WHERE game > $1 ORDER BY game LIMIT $2";
            let heads: Vec<GameHead> = either!(&mut self.source, |source| sqlx::query_as(sql)
                .bind(last)
                .bind(GAMES_A_PAGE)
                .fetch_all(source)
                .await?);
            let Some(head) = heads.last() else { return Ok(()) };
            last = head.game;
            let keys = heads.iter().map(|head| head.game);
            let journals = events::by_game(either!(&mut self.source, |source| {
                with_list!(&before, keys, &after).build_query_as::<GameEvent>().fetch_all(source).await?
            }));
            let mut rows = Vec::new();
            for GameHead { game, head } in &heads {
                rows.extend(journals.get(game).into_iter().flatten().map(|event| (*game, head, event)));
            }
            add_events(&mut self.target, &rows).await?;
            self.done += rows.len() as u64;
            (self.progress)(self.done, self.total);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Role;
    use crate::testing::TestDatabase;

    #[tokio::test]
    async fn every_table_is_copied_or_known_not_to_need_it() {
        let by_game = ["heads", "events"];
        let rebuilt_by_triggers = ["opening_counts", "tallies", "import_totals", "name_parts"];
        let about_this_database =
            ["_sqlx_migrations", "invalidations", "nodes", "presence", "online", "seeks"];
        let known = [PLAIN_TABLES, &by_game, &rebuilt_by_triggers, &about_this_database].concat();
        let database = TestDatabase::new().await;
        Store::open(&database.url, Role::Loader).await.unwrap().close().await;
        let tables = match database.is_postgres() {
            true => "(SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public') t",
            false => "(SELECT name FROM sqlite_schema WHERE type = 'table')",
        };
        let unknown = format!("SELECT count(*) FROM {tables} WHERE name NOT IN ('{}')", known.join("', '"));
        assert_eq!(database.connect().await.number(&unknown).await, 0, "`copy` does not know a table");
    }
}
