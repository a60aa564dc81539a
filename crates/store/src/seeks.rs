//! The players who wait to be paired, on any node.

use sqlx::query;
use uuid::Uuid;

use crate::error::{Error, Result};
use crate::store::Store;
use crate::writer::Transaction;

/// A player has one at most.
#[derive(Debug, Clone, sqlx::FromRow)]
#[allow(missing_docs, reason = "these are the columns of `seeks`")]
pub struct SeekRow {
    pub player: Uuid,
    pub id: Uuid,
    pub terms: String,
    pub rating: f64,
    pub at: i64,
    pub expires: i64,
}

pub(crate) async fn take(tx: &mut Transaction<'_>, seeks: &[Uuid]) -> Result<()> {
    for seek in seeks {
        if execute!(tx, query("DELETE FROM seeks WHERE id = $1").bind(seek))? == 0 {
            return tx.check(Err(Error::Conflict("a seek has gone".into()))).await;
        }
    }
    Ok(())
}

impl Store {
    /// Adds a seek, in place of any other by its player.
    pub async fn add_seek(&self, seek: &SeekRow) -> Result<()> {
        let sql = "INSERT INTO seeks (player, id, terms, rating, at, expires) VALUES ($1, $2, $3, $4, $5, $6)
                   ON CONFLICT (player) DO UPDATE SET id = $2, terms = $3, rating = $4, at = $5, expires = $6";
        let SeekRow { player, id, terms, rating, at, expires } = seek;
        write_one!(self, query(sql).bind(player).bind(id).bind(terms).bind(rating).bind(at).bind(expires))
            .map(drop)
    }

    /// Removes a seek, if it is still there.
    pub async fn remove_seek(&self, id: Uuid) -> Result<()> {
        write_one!(self, query("DELETE FROM seeks WHERE id = $1").bind(id)).map(drop)
    }

    /// Lets these seeks last until `expires`, and removes all that expired before `long_ago`.
    pub async fn renew_seeks(&self, ids: &[Uuid], expires: i64, long_ago: i64) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        execute_for_rows!(
            tx,
            "UPDATE seeks SET expires = renewed.column2 FROM (",
            ids,
            |id| [*id, expires],
            ") AS renewed WHERE id = renewed.column1"
        );
        execute!(tx, query("DELETE FROM seeks WHERE expires < $1").bind(long_ago))?;
        tx.commit().await
    }

    /// The seeks that hold at this time, oldest first.
    pub async fn seeks(&self, now: i64) -> Result<Vec<SeekRow>> {
        let sql = "SELECT * FROM seeks WHERE expires > $1 ORDER BY at, id";
        read!(self, |pool| sqlx::query_as(sql).bind(now).fetch_all(pool))
    }
}
