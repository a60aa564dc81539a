//! Banning, erasing and deleting. Each leaves an invalidation, so a running server follows within a second.

use std::time::Duration;

use sqlx::{Connection, query};
use uuid::Uuid;

use crate::backend::Backend;
use crate::effects::Effect;
use crate::error::{Error, Result};
use crate::invalidations::Invalidation;
use crate::key::GameKey;
use crate::store::Store;
use crate::writer::Transaction;
use crate::{accounts, events, names, openings, sqlite};

/// Blanks one line of a game's chat.
pub(crate) async fn erase_event(tx: &mut Transaction<'_>, game: Uuid, n: u32) -> Result<()> {
    let blank = format!(
        r#"UPDATE events SET author = NULL, body = '"erased"' WHERE author IS NOT NULL AND n = {n} AND"#
    );
    let (before, after) = match events::chain_sql(n.saturating_sub(1), "e.id") {
        _ if tx.is_postgres => (blank + " game IN", String::new()),
        (before, after) => (before, format!("{after}{blank} id IN (SELECT id FROM chain)")),
    };
    execute!(tx, with_list!(before, [GameKey::of(game)], after).build()).map(drop)
}

impl Store {
    /// Bans a player, which stops all their tokens and their logins, or lifts the ban. `with` is stored with it.
    pub async fn set_banned(&self, player: Uuid, banned: bool, with: &[Effect]) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        execute!(
            tx,
            query("UPDATE players SET banned = $2 WHERE id = $1").bind(player).bind(i64::from(banned))
        )?;
        Invalidation::Tokens(player).post(&mut tx).await?;
        self.commit_with(tx, with).await
    }

    /// Refuses a player's chat, or allows it again. `with` is stored with it.
    pub async fn set_muted(&self, player: Uuid, muted: bool, with: &[Effect]) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        execute!(
            tx,
            query("UPDATE players SET muted = $2 WHERE id = $1").bind(player).bind(i64::from(muted))
        )?;
        Invalidation::Tokens(player).post(&mut tx).await?;
        self.commit_with(tx, with).await
    }

    /// Gives a player a role, or none. `with` is stored with it.
    pub async fn set_role(&self, player: Uuid, role: Option<&str>, with: &[Effect]) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        execute!(tx, query("UPDATE players SET role = $2 WHERE id = $1").bind(player).bind(role))?;
        // A moderator may hold a link to what is now an admin's account.
        execute!(tx, query("DELETE FROM password_resets WHERE player = $1").bind(player))?;
        Invalidation::Tokens(player).post(&mut tx).await?;
        self.commit_with(tx, with).await
    }

    /// Removes a player's name, login and chat. Their games stay, under a blank. `with` is stored with it.
    pub async fn erase_player(&self, player: Uuid, with: &[Effect]) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        for sql in [
            "UPDATE players SET login = NULL, shape = NULL, cased_shape = NULL, password = NULL, role = NULL WHERE id = $1",
            "DELETE FROM notices WHERE player = $1",
            "DELETE FROM blocks WHERE player = $1",
            "DELETE FROM seeks WHERE player = $1",
            "DELETE FROM push_subscriptions WHERE player = $1",
            "DELETE FROM password_resets WHERE player = $1",
            "DELETE FROM reports WHERE player = $1 OR reporter = $1",
            "DELETE FROM puzzle_results WHERE player = $1",
            "DELETE FROM solvers WHERE player = $1",
            "UPDATE reviews SET requester = NULL WHERE requester = $1 AND done < positions",
            "DELETE FROM tokens WHERE player = $1",
            r#"UPDATE events SET author = NULL, body = '"erased"' WHERE author = $1"#,
        ] {
            execute!(tx, query(sql).bind(player))?;
        }
        accounts::rename(&mut tx, player, names::ERASED).await?;
        self.commit_with(tx, with).await?;
        self.empty_log().await
    }

    /// Deletes a game with its moves and chat, and tells whether there was one. Ratings stay as they are.
    pub async fn delete_game(&self, game: Uuid, with: &[Effect]) -> Result<bool> {
        let found = self.delete_rows_of_game(game, with).await?;
        if found {
            self.empty_log().await?;
        }
        Ok(found)
    }

    /// The same, but SQLite's log keeps the text until it is next reused, so that no move has to wait.
    pub async fn delete_rows_of_game(&self, game: Uuid, with: &[Effect]) -> Result<bool> {
        let key = GameKey::of(game);
        let mut tx = self.shared.writer.begin().await?;
        // Like a move, it locks the head first.
        let sql =
            "UPDATE heads SET due = NULL WHERE game = (SELECT key FROM games WHERE key = $1 AND id = $2)";
        if execute!(tx, query(sql).bind(key).bind(game))? == 0 {
            return tx.commit().await.map(|()| false);
        }
        // Its tournament must notice that it will have no result.
        let wake = "UPDATE tournaments SET due = 0, wakes = wakes + 1 WHERE id = (SELECT tournament FROM games WHERE key = $1)";
        execute!(tx, query(wake).bind(key))?;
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
            "DELETE FROM reviews WHERE game = $1",
            "DELETE FROM findings WHERE game = $1",
        ] {
            execute!(tx, query(sql).bind(key))?;
        }
        execute!(tx, query("DELETE FROM puzzles WHERE game = $1").bind(game))?;
        Invalidation::Game(game).post(&mut tx).await?;
        self.commit_with(tx, with).await.map(|()| true)
    }

    /// Moves SQLite's write-ahead log into the database's file. Until then, the log holds even what has been removed.
    pub async fn empty_log(&self) -> Result<()> {
        let Backend::Sqlite(options) = &self.shared.options else { return Ok(()) };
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
