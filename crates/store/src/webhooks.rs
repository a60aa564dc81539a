//! The addresses at which the host wants to hear of games.

use sqlx::query;
use uuid::Uuid;

use crate::effects::Effect;
use crate::error::Result;
use crate::invalidations::Invalidation;
use crate::store::Store;

/// One receiver.
#[derive(Debug, Clone, sqlx::FromRow)]
#[allow(missing_docs, reason = "these are the columns of `webhooks`")]
pub struct WebhookRow {
    pub id: Uuid,
    pub url: String,
    pub format: String,
    pub secret: String,
    pub events: String,
    pub error: Option<String>,
}

impl Store {
    /// All of them, oldest first.
    pub async fn webhooks(&self) -> Result<Vec<WebhookRow>> {
        read!(self, |pool| sqlx::query_as("SELECT * FROM webhooks ORDER BY id").fetch_all(pool))
    }

    /// Adds one. `with` is stored with it.
    pub async fn add_webhook(&self, new: &WebhookRow, with: &[Effect]) -> Result<()> {
        let sql = "INSERT INTO webhooks (id, url, format, secret, events) VALUES ($1, $2, $3, $4, $5)";
        let mut tx = self.shared.writer.begin().await?;
        execute!(
            tx,
            query(sql).bind(new.id).bind(&new.url).bind(&new.format).bind(&new.secret).bind(&new.events)
        )?;
        Invalidation::Webhooks.post(&mut tx).await?;
        self.commit_with(tx, with).await
    }

    /// Removes one. `with` is stored with that.
    pub async fn remove_webhook(&self, id: Uuid, with: &[Effect]) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        execute!(tx, query("DELETE FROM webhooks WHERE id = $1").bind(id))?;
        Invalidation::Webhooks.post(&mut tx).await?;
        self.commit_with(tx, with).await
    }

    /// Notes how the last delivery went.
    pub async fn set_webhook_error(&self, id: Uuid, error: Option<&str>) -> Result<()> {
        write_one!(self, query("UPDATE webhooks SET error = $2 WHERE id = $1").bind(id).bind(error)).map(drop)
    }
}
