//! One of two backends, and the macro that runs the same sqlx code on either. sqlx's `Any` has no UUIDs, and
//! code that is generic over `Database` needs a bound for every type that it binds.

use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{PgConnection, PgPool, SqliteConnection, SqlitePool};

#[derive(Clone)]
pub(crate) enum Backend<S, P> {
    Sqlite(S),
    Postgres(P),
}

pub(crate) type Options = Backend<SqliteConnectOptions, PgConnectOptions>;
pub(crate) type Connection = Backend<SqliteConnection, PgConnection>;
pub(crate) type Pool = Backend<SqlitePool, PgPool>;

impl<S, P> Backend<S, P> {
    pub fn is_postgres(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }
}

/// Evaluates `body` with whichever backend's value `backend` holds.
macro_rules! either {
    ($backend:expr, |$value:pat_param| $body:expr) => {
        match $backend {
            $crate::backend::Backend::Sqlite($value) => $body,
            $crate::backend::Backend::Postgres($value) => $body,
        }
    };
}

impl Connection {
    pub async fn close(self) {
        let _ = either!(self, |connection| sqlx::Connection::close(connection).await);
    }
}
