//! Servers write a beat every second, so a gap between beats is time in which nobody could move.

use hexhall_protocol::{Timestamp, Uuid};

use crate::sql::{Dialect, Sql};
use crate::{Result, Store};

/// A stretch of time that counts on nobody's clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outage {
    /// The last beat before it.
    pub began: Timestamp,
    /// The first beat after it.
    pub ended: Timestamp,
}

impl Store {
    /// Records that a server can take moves now, and an outage if the last beat of any server was more
    /// than `gap_ms` ago. Gives the outages that began after `known`, oldest first.
    pub async fn beat(&self, node: Option<Uuid>, gap_ms: i64, known: Timestamp) -> Result<Vec<Outage>> {
        let mut tx = self.0.writer.begin().await?;
        let last = Sql::new(match self.0.engine.dialect() {
            Dialect::Sqlite => "SELECT number FROM meta WHERE name = 'beat'",
            Dialect::Postgres => "SELECT number FROM meta WHERE name = 'beat' FOR UPDATE",
        });
        let last: i64 = tx.fetch(last).await?.first().map_or(Ok(0), |row| row.get(0))?;
        // Read only now, so that a wait for the database is part of the outage.
        let now = Timestamp::now();
        if last > 0 && now.millis() - last > gap_ms {
            tx.run(Sql::new("INSERT INTO outages (began, ended) VALUES ($1, $2)").bind(last).bind(now))
                .await?;
        }
        tx.run(Sql::new("UPDATE meta SET number = $1 WHERE name = 'beat' AND number < $1").bind(now)).await?;
        if let Some(node) = node {
            let sql =
                Sql::new("INSERT INTO nodes (id, at) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET at = $2");
            tx.run(sql.bind(node).bind(now)).await?;
        }
        let sql = Sql::new("SELECT began, ended FROM outages WHERE began > $1 ORDER BY began");
        let rows = tx.fetch(sql.bind(known)).await?;
        tx.commit().await?;
        rows.iter().map(|row| Ok(Outage { began: row.time(0)?, ended: row.time(1)? })).collect()
    }

    /// Every outage, oldest first.
    pub async fn outages(&self) -> Result<Vec<Outage>> {
        let rows = self.read(Sql::new("SELECT began, ended FROM outages ORDER BY began")).await?;
        rows.iter().map(|row| Ok(Outage { began: row.time(0)?, ended: row.time(1)? })).collect()
    }
}
