//! The one connection that writes. It is not in a pool, which would wait for a connection that hangs to come
//! back, whereas a write that is given up on must take its connection with it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard};

use crate::backend::{Connection, Options};
use crate::error::{Error, Result, within};

/// Statements are prepared once for each number of rows, so this bounds how many there are.
pub(crate) const ROWS_A_STATEMENT: usize = 64;

/// Awaits a sqlx future on a transaction's connection.
macro_rules! on_writer {
    ($tx:expr, |$connection:ident| $future:expr) => {{
        let timeout = $tx.timeout;
        let connection = $tx.connection()?;
        let work = async { Ok(either!(connection, |$connection| $future.await?)) };
        let outcome = $crate::error::within(timeout, work).await;
        $tx.check(outcome).await
    }};
}

/// Runs a query in a transaction, and gives the number of rows that it changed.
macro_rules! execute {
    ($tx:expr, $query:expr) => {
        on_writer!($tx, |connection| async {
            $query.execute(connection).await.map(|done| done.rows_affected())
        })
    };
}

/// Runs a query as a transaction of its own, and gives the number of rows that it changed.
macro_rules! write_one {
    ($store:expr, $query:expr) => {{
        let mut tx = $store.shared.writer.for_one_statement().await?;
        let changed = execute!(tx, $query)?;
        tx.commit().await.map(|()| changed)
    }};
}

/// Runs `before VALUES (..), (..) after` in a transaction, with these values from each of the rows.
macro_rules! execute_for_rows {
    ($tx:expr, $before:expr, $rows:expr, |$row:pat_param| [$($value:expr),* $(,)?], $after:expr) => {
        for rows in $rows.chunks($crate::writer::ROWS_A_STATEMENT) {
            execute!(
                $tx,
                sqlx::QueryBuilder::new($before)
                    .push_values(rows, |mut values, $row| { $(values.push_bind($value);)* })
                    .push($after)
                    .build()
            )?;
        }
    };
}

pub(crate) struct Writer {
    options: Options,
    timeout: Duration,
    connection: Mutex<Option<Connection>>,
    is_closed: AtomicBool,
}

/// One that fails or is dropped halfway closes its connection, which rolls back, so the next starts clean.
pub(crate) struct Transaction<'a> {
    pub timeout: Duration,
    pub is_postgres: bool,
    connection: Option<Connection>,
    writer: MutexGuard<'a, Option<Connection>>,
    has_begun: bool,
}

impl Writer {
    pub fn new(options: Options, timeout: Duration) -> Self {
        Self { options, timeout, connection: Mutex::default(), is_closed: false.into() }
    }

    /// A writer whose transactions take as long as they need.
    pub async fn without_timeouts(options: &Options) -> Result<Self> {
        let connection = Some(options.connect_without_timeouts().await?).into();
        Ok(Self { options: options.clone(), timeout: Duration::MAX, connection, is_closed: false.into() })
    }

    pub async fn begin(&self) -> Result<Transaction<'_>> {
        let mut tx = self.for_one_statement().await?;
        let begin = if tx.is_postgres { "BEGIN" } else { "BEGIN IMMEDIATE" };
        execute!(tx, sqlx::query(begin))?;
        tx.has_begun = true;
        Ok(tx)
    }

    /// A lone statement is its own transaction, which saves two round trips.
    pub async fn for_one_statement(&self) -> Result<Transaction<'_>> {
        within(self.timeout, async {
            let mut writer = self.connection.lock().await;
            let connection = match writer.take() {
                Some(connection) => connection,
                None if self.is_closed.load(Ordering::Relaxed) => {
                    return Err(Error::Unavailable("the database has been closed".into()));
                }
                None => Box::pin(self.options.connect()).await?,
            };
            let (timeout, is_postgres) = (self.timeout, connection.is_postgres());
            Ok(Transaction { timeout, is_postgres, connection: Some(connection), writer, has_begun: false })
        })
        .await
    }

    /// Lets the writes that are waiting finish, and opens no connection for a later one.
    pub async fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
        if let Some(connection) = self.connection.lock().await.take() {
            connection.close().await;
        }
    }
}

impl Transaction<'_> {
    pub async fn commit(mut self) -> Result<()> {
        if self.has_begun {
            execute!(self, sqlx::query("COMMIT"))?;
        }
        *self.writer = self.connection.take();
        Ok(())
    }

    pub fn connection(&mut self) -> Result<&mut Connection> {
        self.connection.as_mut().ok_or_else(|| Error::Unavailable("the transaction has failed".into()))
    }

    /// Ends the transaction if a statement has failed. A conflict is routine, so its connection is kept.
    pub async fn check<T>(&mut self, outcome: Result<T>) -> Result<T> {
        if let Err(error) = &outcome
            && let Some(mut connection) = self.connection.take()
            && matches!(error, Error::Conflict(_))
        {
            let rollback = async {
                !self.has_begun
                    || either!(&mut connection, |connection| sqlx::query("ROLLBACK")
                        .execute(connection)
                        .await
                        .is_ok())
            };
            if tokio::time::timeout(self.timeout, rollback).await == Ok(true) {
                *self.writer = Some(connection);
            }
        }
        outcome
    }
}
