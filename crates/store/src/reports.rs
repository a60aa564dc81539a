//! What moderators read: players' reports, and the log of what moderators did.

use sqlx::query;
use uuid::Uuid;

use crate::effects::Effect;
use crate::error::Result;
use crate::store::Store;

/// A report that no moderator has closed yet.
#[derive(Debug, Clone, sqlx::FromRow)]
#[allow(missing_docs, reason = "these are the columns of `reports`")]
pub struct ReportRow {
    pub id: Uuid,
    pub at: i64,
    pub reporter: Uuid,
    pub player: Uuid,
    pub game: Option<Uuid>,
    pub text: String,
}

/// One act of a moderator, an admin or the host.
#[derive(Debug, Clone, sqlx::FromRow)]
#[allow(missing_docs, reason = "these are the columns of `moderation_log`")]
pub struct LogRow {
    pub id: Uuid,
    pub at: i64,
    pub actor: Option<Uuid>,
    pub action: String,
    pub player: Option<Uuid>,
    pub game: Option<Uuid>,
}

impl Store {
    /// Adds a report. `with` is stored with it.
    pub async fn add_report(&self, new: &ReportRow, with: &[Effect]) -> Result<()> {
        let sql =
            "INSERT INTO reports (id, at, reporter, player, game, text) VALUES ($1, $2, $3, $4, $5, $6)";
        let mut tx = self.shared.writer.begin().await?;
        execute!(
            tx,
            query(sql)
                .bind(new.id)
                .bind(new.at)
                .bind(new.reporter)
                .bind(new.player)
                .bind(new.game)
                .bind(&new.text)
        )?;
        self.commit_with(tx, with).await
    }

    /// Up to `limit` reports from this id on, oldest first.
    pub async fn reports(&self, first: Uuid, limit: u32) -> Result<Vec<ReportRow>> {
        let sql = "SELECT * FROM reports WHERE id >= $1 ORDER BY id LIMIT $2";
        read!(self, |pool| sqlx::query_as(sql).bind(first).bind(i64::from(limit)).fetch_all(pool))
    }

    /// Removes a report. `with` is stored with that.
    pub async fn remove_report(&self, id: Uuid, with: &[Effect]) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        execute!(tx, query("DELETE FROM reports WHERE id = $1").bind(id))?;
        self.commit_with(tx, with).await
    }

    /// Up to `limit` entries of the log from this id back, newest first.
    pub async fn moderation_log(&self, first: Uuid, limit: u32) -> Result<Vec<LogRow>> {
        let sql = "SELECT * FROM moderation_log WHERE id <= $1 ORDER BY id DESC LIMIT $2";
        read!(self, |pool| sqlx::query_as(sql).bind(first).bind(i64::from(limit)).fetch_all(pool))
    }
}
