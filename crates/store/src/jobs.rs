//! Work that must follow a commit, even across a crash. Any server may lease a job.

use sqlx::query;
use uuid::Uuid;

use crate::error::Result;
use crate::store::Store;
use crate::writer::Transaction;

/// A job, whose body the store does not read.
#[derive(Debug, Clone, sqlx::FromRow)]
pub struct JobRow {
    /// A job is not added while one with its id is waiting.
    pub id: Uuid,
    /// Which workers take it.
    pub queue: String,
    /// JSON.
    pub body: String,
    /// When it may next be leased.
    pub due: i64,
    /// How often it has been.
    pub attempts: i64,
}

pub(crate) async fn add(tx: &mut Transaction<'_>, jobs: &[&JobRow]) -> Result<()> {
    execute_for_rows!(
        tx,
        "INSERT INTO jobs (id, queue, body, due, attempts) ",
        jobs,
        |job| [job.id, &job.queue, &job.body, job.due, job.attempts],
        " ON CONFLICT DO NOTHING"
    );
    Ok(())
}

impl Store {
    /// Takes up to `most` jobs that are due at `now`, which nobody else can then take before `until`.
    pub async fn lease_jobs(&self, queue: &str, most: u32, now: i64, until: i64) -> Result<Vec<JobRow>> {
        // Looking first keeps an idle queue off the writer.
        let sql = "SELECT due FROM jobs WHERE queue = $1 AND due <= $2 LIMIT 1";
        let first: Option<i64> =
            read!(self, |pool| sqlx::query_scalar(sql).bind(queue).bind(now).fetch_optional(pool))?;
        if first.is_none() {
            return Ok(Vec::new());
        }
        let sql = "UPDATE jobs SET due = $3, attempts = attempts + 1
                   WHERE due <= $2 AND id IN (SELECT id FROM jobs WHERE queue = $1 AND due <= $2 ORDER BY due, id LIMIT $4)
                   RETURNING id, queue, body, due, attempts";
        let mut tx = self.shared.writer.for_one_statement().await?;
        let jobs = on_writer!(tx, |connection| sqlx::query_as(sql)
            .bind(queue)
            .bind(now)
            .bind(until)
            .bind(i64::from(most))
            .fetch_all(connection))?;
        tx.commit().await.map(|()| jobs)
    }

    /// Sets when a job may next be leased, or with `None` removes it.
    pub async fn reschedule_job(&self, id: Uuid, due: Option<i64>) -> Result<()> {
        let sql = match due {
            Some(_) => "UPDATE jobs SET due = $2 WHERE id = $1",
            None => "DELETE FROM jobs WHERE id = $1",
        };
        write_one!(self, query(sql).bind(id).bind(due)).map(drop)
    }
}
