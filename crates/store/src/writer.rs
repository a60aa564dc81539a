//! The one connection that writes.

use std::time::Duration;

use tokio::sync::{Mutex, MutexGuard};

use crate::engine::{Conn, Engine};
use crate::error::within;
use crate::row::Row;
use crate::sql::{Dialect, Sql};
use crate::{Error, Result};

pub(crate) struct Writer {
    engine: Engine,
    patience: Duration,
    conn: Mutex<Option<Conn>>,
}

/// A transaction. It holds the connection, so one that fails or is dropped halfway closes it, which
/// rolls back, and the next writer starts on a clean one.
pub(crate) struct Tx<'a> {
    home: MutexGuard<'a, Option<Conn>>,
    conn: Option<Conn>,
    patience: Duration,
    open: bool,
}

impl Writer {
    pub fn new(engine: Engine, patience: Duration) -> Self {
        Self { engine, patience, conn: Mutex::default() }
    }

    pub fn dialect(&self) -> Dialect {
        self.engine.dialect()
    }

    pub async fn begin(&self) -> Result<Tx<'_>> {
        let mut tx = self.borrow().await?;
        tx.run(self.beginning()).await?;
        tx.open = true;
        Ok(tx)
    }

    /// Commits the statements as a whole.
    pub async fn run(&self, mut statements: Vec<Sql>) -> Result<()> {
        let mut tx = self.borrow().await?;
        // On Postgres a lone statement is its own transaction, which saves two round trips.
        if statements.len() > 1 || self.dialect() == Dialect::Sqlite {
            statements.insert(0, self.beginning());
            statements.push(Sql::new("COMMIT"));
            tx.open = true;
        }
        tx.run_all(statements).await?;
        tx.open = false;
        tx.commit().await
    }

    pub async fn close(&self) {
        if let Some(conn) = self.conn.lock().await.take() {
            conn.close().await;
        }
    }

    fn beginning(&self) -> Sql {
        Sql::new(match self.dialect() {
            Dialect::Sqlite => "BEGIN IMMEDIATE",
            Dialect::Postgres => "BEGIN",
        })
    }

    async fn borrow(&self) -> Result<Tx<'_>> {
        let borrowing = async {
            let mut home = self.conn.lock().await;
            let conn = match home.take() {
                Some(conn) => conn,
                None => Box::pin(self.engine.connect()).await.map_err(|error| match error {
                    Error::Refused(why) => Error::Unavailable(why),
                    error => error,
                })?,
            };
            Ok(Tx { home, conn: Some(conn), patience: self.patience, open: false })
        };
        within(self.patience, borrowing).await
    }
}

impl Tx<'_> {
    pub async fn run(&mut self, sql: Sql) -> Result<u64> {
        let outcome = within(self.patience, self.conn()?.run(sql)).await;
        self.settle(outcome).await
    }

    pub async fn run_all(&mut self, statements: Vec<Sql>) -> Result<()> {
        if let Some(Conn::Sqlite(conn)) = &self.conn {
            let outcome = within(self.patience, conn.run(statements)).await;
            return self.settle(outcome).await.map(drop);
        }
        for sql in statements {
            self.run(sql).await?;
        }
        Ok(())
    }

    pub async fn fetch(&mut self, sql: Sql) -> Result<Vec<Row>> {
        let outcome = within(self.patience, self.conn()?.fetch(sql)).await;
        self.settle(outcome).await
    }

    /// Adds one to a row of `meta` and gives the sum. Other writers of that row wait until this one commits.
    pub async fn count(&mut self, name: &'static str) -> Result<i64> {
        let sql = Sql::new("UPDATE meta SET number = number + 1 WHERE name = $1 RETURNING number").bind(name);
        self.fetch(sql).await?.first().map_or(Ok(0), |row| row.get(0))
    }

    pub async fn commit(mut self) -> Result<()> {
        if self.open {
            self.run(Sql::new("COMMIT")).await?;
        }
        *self.home = self.conn.take();
        Ok(())
    }

    fn conn(&mut self) -> Result<&mut Conn> {
        self.conn.as_mut().ok_or_else(|| Error::Unavailable("the transaction has failed".into()))
    }

    /// A conflict is routine, so its connection is kept.
    async fn settle<T>(&mut self, outcome: Result<T>) -> Result<T> {
        if let Err(error) = &outcome
            && let Some(mut conn) = self.conn.take()
            && matches!(error, Error::Conflict(_))
            && (!self.open || within(self.patience, conn.run(Sql::new("ROLLBACK"))).await.is_ok())
        {
            *self.home = Some(conn);
        }
        outcome
    }
}
