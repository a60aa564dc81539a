//! One of two engines, and the macro that runs the same sqlx code on either. sqlx's `Any` has no UUIDs, and
//! code that is generic over `Database` needs a bound for every type that it binds.

use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{PgConnection, PgPool, SqliteConnection, SqlitePool};

#[derive(Clone)]
pub(crate) enum Engine<S, P> {
    Sqlite(S),
    Postgres(P),
}

pub(crate) type Options = Engine<SqliteConnectOptions, PgConnectOptions>;
pub(crate) type Connection = Engine<SqliteConnection, PgConnection>;
pub(crate) type Pool = Engine<SqlitePool, PgPool>;

impl<S, P> Engine<S, P> {
    pub fn is_postgres(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }
}

/// Evaluates `body` with whichever engine's value `engine` holds.
macro_rules! either {
    ($engine:expr, |$value:pat_param| $body:expr) => {
        match $engine {
            $crate::engine::Engine::Sqlite($value) => $body,
            $crate::engine::Engine::Postgres($value) => $body,
        }
    };
}

impl Connection {
    pub async fn close(self) {
        let _ = either!(self, |connection| sqlx::Connection::close(connection).await);
    }
}
