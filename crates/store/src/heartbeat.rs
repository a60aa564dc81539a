//! Servers write a heartbeat every second, so a gap between two is an outage: time in which nobody could move.

use sqlx::query;
use uuid::Uuid;

use crate::error::Result;
use crate::store::Store;

const OUTAGES: &str = "SELECT began, ended FROM outages WHERE began > $1 ORDER BY began";

impl Store {
    /// Records that a server can take moves now, and an outage if the last heartbeat of any server was more
    /// than `gap_ms` ago. Gives the start and end of each outage that began after `known`, oldest first.
    pub async fn heartbeat(
        &self,
        node: Option<Uuid>,
        gap_ms: i64,
        known: i64,
        clock: impl Fn() -> i64,
    ) -> Result<Vec<(i64, i64)>> {
        let mut tx = self.shared.writer.begin().await?;
        let sql = match tx.is_postgres {
            true => "SELECT number FROM meta WHERE name = 'beat' FOR UPDATE",
            false => "SELECT number FROM meta WHERE name = 'beat'",
        };
        let last: i64 = on_writer!(tx, |connection| sqlx::query_scalar(sql).fetch_one(connection))?;
        // Read only now, so that a wait for the database is part of the outage.
        let now = clock();
        if last > 0 && now - last > gap_ms {
            execute!(tx, query("INSERT INTO outages (began, ended) VALUES ($1, $2)").bind(last).bind(now))?;
        }
        execute!(tx, query("UPDATE meta SET number = $1 WHERE name = 'beat' AND number < $1").bind(now))?;
        if let Some(node) = node {
            let sql = "INSERT INTO nodes (id, at) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET at = $2";
            execute!(tx, query(sql).bind(node).bind(now))?;
        }
        let outages = on_writer!(tx, |connection| sqlx::query_as(OUTAGES).bind(known).fetch_all(connection))?;
        tx.commit().await.map(|()| outages)
    }

    /// The start and end of every outage, oldest first.
    pub async fn outages(&self) -> Result<Vec<(i64, i64)>> {
        read!(self, |pool| sqlx::query_as(OUTAGES).bind(i64::MIN).fetch_all(pool))
    }
}
