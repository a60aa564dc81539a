//! Servers write a heartbeat every second, so a gap between two is an outage: time in which nobody could move.

use sqlx::query;
use uuid::Uuid;

use crate::error::Result;
use crate::presence::SILENT_MS;
use crate::store::Store;

const OUTAGES: &str = "SELECT began, ended FROM outages WHERE began > $1 ORDER BY began";

/// The times that the database knows, as a heartbeat is written.
#[derive(Debug, Clone, Copy)]
pub struct Times {
    /// The last heartbeat of any server.
    pub last_heartbeat: i64,
    /// Postgres's own clock.
    pub database: Option<i64>,
}

/// What a heartbeat finds.
#[derive(Debug, Clone)]
pub struct HeartbeatReply {
    /// The start and end of each outage that was not known, oldest first.
    pub outages: Vec<(i64, i64)>,
    /// The nodes that are writing heartbeats to this same database.
    pub nodes: Vec<Uuid>,
}

impl Store {
    /// Records that a server can take moves now, and an outage if the last heartbeat of any server was more
    /// than `gap_ms` ago. The outages up to the one that began at `known` are known.
    pub async fn heartbeat(
        &self,
        node: Option<Uuid>,
        gap_ms: i64,
        known: i64,
        clock: impl Fn(Times) -> i64,
    ) -> Result<HeartbeatReply> {
        let mut tx = self.shared.writer.begin().await?;
        let sql = match tx.is_postgres {
            true => {
                "SELECT number, (extract(epoch FROM clock_timestamp()) * 1000)::bigint
                     FROM (SELECT number FROM meta WHERE name = 'beat' FOR UPDATE) beat"
            }
            false => "SELECT number, NULL FROM meta WHERE name = 'beat'",
        };
        let (last, database) = on_writer!(tx, |connection| sqlx::query_as(sql).fetch_one(connection))?;
        // Read only now, so that a wait for the database is part of the outage.
        let now = clock(Times { last_heartbeat: last, database });
        if last > 0 && now - last > gap_ms {
            execute!(tx, query("INSERT INTO outages (began, ended) VALUES ($1, $2)").bind(last).bind(now))?;
        }
        execute!(tx, query("UPDATE meta SET number = $1 WHERE name = 'beat' AND number < $1").bind(now))?;
        let mut nodes = Vec::new();
        if let Some(node) = node {
            let sql = "WITH own AS (INSERT INTO nodes (id, at) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET at = $2)
                       SELECT id FROM nodes WHERE at > $2 - $3";
            nodes = on_writer!(tx, |connection| sqlx::query_scalar(sql)
                .bind(node)
                .bind(now)
                .bind(SILENT_MS)
                .fetch_all(connection))?;
        }
        let outages = on_writer!(tx, |connection| sqlx::query_as(OUTAGES).bind(known).fetch_all(connection))?;
        tx.commit().await.map(|()| HeartbeatReply { outages, nodes })
    }

    /// The start and end of every outage, oldest first.
    pub async fn outages(&self) -> Result<Vec<(i64, i64)>> {
        read!(self, |pool| sqlx::query_as(OUTAGES).bind(i64::MIN).fetch_all(pool))
    }
}
