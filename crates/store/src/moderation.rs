//! Banning, erasing and deleting. Each leaves an invalidation, so a running server follows within a second.

use std::time::Duration;

use sqlx::{Connection, query};
use uuid::Uuid;

use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::invalidations::Invalidation;
use crate::jobs::{self, JobRow};
use crate::key::GameKey;
use crate::store::Store;
use crate::{accounts, events, names, openings, sqlite};

impl Store {
    /// Bans a player, which stops all their tokens and their logins, or lifts the ban. `then` is stored with it.
    pub async fn set_banned(&self, player: Uuid, banned: bool, then: &[&JobRow]) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        execute!(
            tx,
            query("UPDATE players SET banned = $2 WHERE id = $1").bind(player).bind(i64::from(banned))
        )?;
        jobs::add(&mut tx, then).await?;
        Invalidation::Tokens(player).post(&mut tx).await?;
        tx.commit().await
    }

    /// Removes a player's name, login and chat. Their games stay, under a blank. `then` is stored with it.
    pub async fn erase_player(&self, player: Uuid, then: &[&JobRow]) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        for sql in [
            "UPDATE players SET login = NULL, shape = NULL, cased_shape = NULL, password = NULL WHERE id = $1",
            "DELETE FROM tokens WHERE player = $1",
            r#"UPDATE events SET author = NULL, body = '"erased"' WHERE author = $1"#,
        ] {
            execute!(tx, query(sql).bind(player))?;
        }
        accounts::rename(&mut tx, player, names::ERASED).await?;
        jobs::add(&mut tx, then).await?;
        tx.commit().await?;
        self.empty_log().await
    }

    /// Deletes a game with its moves and chat, and tells whether there was one. Ratings stay as they are.
    pub async fn delete_game(&self, game: Uuid) -> Result<bool> {
        let found = self.delete_rows_of_game(game).await?;
        if found {
            self.empty_log().await?;
        }
        Ok(found)
    }

    /// The same, but SQLite's log keeps the text until it is next reused, so that no move has to wait.
    pub async fn delete_rows_of_game(&self, game: Uuid) -> Result<bool> {
        let key = GameKey::of(game);
        let mut tx = self.shared.writer.begin().await?;
        // Like a move, it locks the head first.
        let sql =
            "UPDATE heads SET due = NULL WHERE game = (SELECT key FROM games WHERE key = $1 AND id = $2)";
        if execute!(tx, query(sql).bind(key).bind(game))? == 0 {
            return tx.commit().await.map(|()| false);
        }
        openings::remove(&mut tx, key).await?;
        let (before, after) = match events::chain_sql(0, "e.id") {
            _ if tx.is_postgres => ("DELETE FROM events WHERE game IN".into(), String::new()),
            (before, after) => (before, after + "DELETE FROM events WHERE id IN (SELECT id FROM chain)"),
        };
        execute!(tx, with_list!(before, [key], after).build())?;
        for sql in [
            "DELETE FROM heads WHERE game = $1",
            "DELETE FROM games WHERE key = $1",
            "DELETE FROM seats WHERE game = $1",
        ] {
            execute!(tx, query(sql).bind(key))?;
        }
        Invalidation::Game(game).post(&mut tx).await?;
        tx.commit().await.map(|()| true)
    }

    /// SQLite's write-ahead log still holds what has just been removed.
    pub(crate) async fn empty_log(&self) -> Result<()> {
        let Engine::Sqlite(options) = &self.shared.options else { return Ok(()) };
        // Moves wait while this waits for readers, so it tries often and briefly.
        let mut connection =
            sqlite::connect(&options.clone().busy_timeout(Duration::from_millis(100))).await?;
        for _ in 0..100 {
            let is_busy: bool =
                sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut connection).await?;
            if !is_busy {
                return Ok(connection.close().await?);
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
        Err(Error::Unavailable("it is done, but a long read keeps the old text in the -wal file".into()))
    }
}
