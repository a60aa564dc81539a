//! What only the host may do. Each leaves a notice, so a running server follows within a second.

use std::path::Path;

use hexhall_protocol::Uuid;

use crate::engine::private_file;
use crate::sql::{Dialect, Sql};
use crate::{Error, GameKey, Notice, Result, Store, accounts, events, names};

impl Store {
    /// Bans a player, which stops all their tokens and their logins, or lifts the ban.
    pub async fn set_banned(&self, player: Uuid, banned: bool) -> Result<()> {
        let mut tx = self.0.writer.begin().await?;
        tx.run(Sql::new("UPDATE players SET banned = $2 WHERE id = $1").bind(player).bind(banned)).await?;
        Notice::Player(player).post(&mut tx).await?;
        tx.commit().await
    }

    /// Removes a player's name, login and chat. Their games stay, under a blank.
    pub async fn erase_player(&self, player: Uuid) -> Result<()> {
        let mut tx = self.0.writer.begin().await?;
        for sql in [
            "UPDATE players SET login = NULL, shape = NULL, password = NULL WHERE id = $1",
            "DELETE FROM tokens WHERE player = $1",
            r#"UPDATE events SET author = NULL, body = '"erased"' WHERE author = $1"#,
        ] {
            tx.run(Sql::new(sql).bind(player)).await?;
        }
        accounts::rename(&mut tx, player, names::ERASED).await?;
        tx.commit().await
    }

    /// Deletes a game with its moves and chat, and tells whether there was one. Ratings stay as they are.
    pub async fn delete_game(&self, game: Uuid) -> Result<bool> {
        let key = GameKey::of(game);
        // Found first, because it takes a scan, and moves wait for the transaction.
        let sql = Sql::new(
            "SELECT size, line FROM openings WHERE size = (SELECT size FROM games WHERE key = $1) AND game = $1",
        );
        let opening = self.read_one(sql.bind(key)).await?;
        let mut tx = self.0.writer.begin().await?;
        if self
            .read_one(Sql::new("SELECT id FROM games WHERE key = $1 AND id = $2").bind(key).bind(game))
            .await?
            .is_none()
        {
            return tx.commit().await.map(|()| false);
        }
        if let Some(row) = opening {
            let sql = Sql::new("DELETE FROM openings WHERE size = $1 AND line = $2 AND game = $3");
            tx.run(sql.bind(row.get::<i64>(0)?).bind(row.get::<String>(1)?).bind(key)).await?;
        }
        let head = Sql::new("DELETE FROM heads WHERE game = $1").bind(key);
        tx.run_all(match self.0.engine.dialect() {
            Dialect::Sqlite => {
                let mut journal = events::chain(&[key], 0);
                journal.push("DELETE FROM events WHERE id IN (SELECT id FROM chain)");
                vec![journal, head]
            }
            Dialect::Postgres => vec![head, Sql::new("DELETE FROM events WHERE game = $1").bind(key)],
        })
        .await?;
        tx.run(Sql::new("DELETE FROM games WHERE key = $1").bind(key)).await?;
        tx.run(Sql::new("DELETE FROM seats WHERE game = $1").bind(key)).await?;
        Notice::Deleted(game).post(&mut tx).await?;
        tx.commit().await.map(|()| true)
    }

    /// Writes a consistent copy of a live SQLite database to a new file.
    pub async fn backup(&self, file: &Path) -> Result<()> {
        if self.0.engine.dialect() == Dialect::Postgres {
            return Err(Error::Refused(
                "backup is for SQLite; for Postgres use pg_dump, or `hexhall copy` to a SQLite file".into(),
            ));
        }
        let failed = |error: &dyn std::fmt::Display| {
            Error::Refused(format!("cannot write {}: {error}", file.display()))
        };
        if file.exists() {
            return Err(failed(&"it exists already"));
        }
        // Under another name until it is whole, so a cut backup never looks like one.
        let partial = format!("{}.partial", file.to_str().ok_or_else(|| failed(&"its name is not UTF-8"))?);
        let handle =
            private_file().create(true).truncate(true).open(&partial).map_err(|error| failed(&error))?;
        let mut conn = self.0.engine.connect_unhurried().await?;
        let written =
            conn.run(Sql::new("VACUUM INTO $1").bind(partial.as_str())).await.map_err(|error| failed(&error));
        conn.close().await;
        let kept = written.and_then(|_| {
            handle
                .sync_all()
                .and_then(|()| std::fs::rename(&partial, file))
                .map_err(|error| failed(&error))?;
            sync_folder_of(file);
            Ok(())
        });
        if kept.is_err() {
            let _ = std::fs::remove_file(&partial);
        }
        kept
    }
}

/// Makes a new name outlive a power cut, on the systems that can open a folder.
fn sync_folder_of(file: &Path) {
    let _ = std::fs::File::open(file.with_file_name(".")).and_then(|folder| folder.sync_all());
}
