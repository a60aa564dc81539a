use std::fmt::Display;
use std::time::Duration;

use sqlx::error::ErrorKind;

/// Why the store did not do something.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Another writer came first, or a value is taken. Nothing was written.
    #[error("the database refused a write: {0}")]
    Conflict(String),
    /// The database failed or did not answer. A write may have landed all the same.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    /// Trying again will not help: the URL, the schema or the data is wrong, or the database is in use.
    #[error("{0}")]
    Refused(String),
}

/// The result of asking the store.
pub type Result<T> = std::result::Result<T, Error>;

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let Some(cause) = error.as_database_error() else {
            return Self::Unavailable(error.to_string());
        };
        // Postgres's classes for bad data and for a lost race. Both roll back.
        let rolled_back = cause
            .try_downcast_ref::<sqlx::postgres::PgDatabaseError>()
            .is_some_and(|cause| cause.code().starts_with("22") || matches!(cause.code(), "40001" | "40P01"));
        if rolled_back || cause.kind() != ErrorKind::Other {
            Self::Conflict(cause.message().to_owned())
        } else {
            Self::Unavailable(cause.message().to_owned())
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::ConstraintViolation) => Self::Conflict(error.to_string()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Refused(format!("a stored game cannot be read: {error}"))
    }
}

/// The URL may hold a password, so it is never quoted.
pub(crate) fn bad_url(why: impl Display) -> Error {
    Error::Refused(format!("the database URL is wrong: {why}"))
}

pub(crate) fn too_new() -> Error {
    Error::Refused("this database was written by a newer Hexhall; upgrade Hexhall to open it".into())
}

pub(crate) fn cannot_migrate(why: impl Display) -> Error {
    Error::Refused(format!("cannot prepare the database: {why}"))
}

/// Gives up on a database that hangs.
pub(crate) async fn within<T>(patience: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(patience, work)
        .await
        .unwrap_or_else(|_| Err(Error::Unavailable(format!("no answer in {} s", patience.as_secs()))))
}
