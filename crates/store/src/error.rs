//! What can go wrong with a database: as it is opened, and afterwards.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::error::ErrorKind;
use sqlx::postgres::PgDatabaseError;

/// Why a read or a write failed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Another writer came first, or a value is taken. Nothing was written.
    #[error("the database refused a write: {0}")]
    Conflict(String),
    /// The database failed or did not answer. A write may have landed all the same.
    #[error("the database is unavailable: {0}")]
    Unavailable(String),
    /// What is stored cannot be read. Trying again will not help.
    #[error("the database is damaged: {0}")]
    Damaged(String),
}

/// The result of a read or a write.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let cause = match &error {
            sqlx::Error::Database(cause) => cause,
            sqlx::Error::ColumnDecode { .. } => return Self::Damaged(error.to_string()),
            _ => return Self::Unavailable(error.to_string()),
        };
        let (code, why) = (cause.code().unwrap_or_default(), cause.message().to_owned());
        match cause.try_downcast_ref::<PgDatabaseError>() {
            _ if cause.kind() != ErrorKind::Other => Self::Conflict(why),
            // Bad data, and lost races. All roll back.
            Some(_) if code.starts_with("22") || code == "40001" || code == "40P01" => Self::Conflict(why),
            Some(_) if code == "XX001" || code == "XX002" => Self::Damaged(why),
            // SQLITE_CORRUPT and SQLITE_NOTADB, with their extended codes.
            None if code.parse::<u32>().is_ok_and(|code| matches!(code & 0xff, 11 | 26)) => {
                Self::Damaged(why)
            }
            _ => Self::Unavailable(why),
        }
    }
}

/// Why a database could not be opened. None quotes the URL, which may hold a password.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum OpenError {
    #[error("the database URL is wrong: {0}")]
    BadUrl(String),
    #[error("there is no database at {}", .0.display())]
    Missing(PathBuf),
    #[error("cannot open {}: {}", .0.display(), .1)]
    File(PathBuf, String),
    #[error("cannot connect to the database: {0}")]
    Connect(String),
    #[error("that database belongs to another program; give Hexhall one of its own")]
    Foreign,
    #[error("cannot use this database: {0}")]
    Unfit(&'static str),
    #[error("several nodes need a Postgres database, not SQLite")]
    NeedsPostgres,
    #[error(
        "another Hexhall server is using this database; stop it first, or run both on Postgres with --nats"
    )]
    InUse,
    #[error("an older Hexhall is using this database; stop all its servers, and this one will upgrade it")]
    InUseByOlder,
    #[error("this database was written by a newer Hexhall; upgrade Hexhall to open it")]
    TooNew,
    #[error("cannot prepare the database: {0}")]
    Migration(sqlx::migrate::MigrateError),
    #[error(transparent)]
    Failed(#[from] Error),
}

impl OpenError {
    /// Whether trying again may help.
    pub fn is_temporary(&self) -> bool {
        matches!(self, Self::Failed(Error::Unavailable(_)))
    }

    pub(crate) fn bad_url(why: impl Display) -> Self {
        Self::BadUrl(why.to_string())
    }

    pub(crate) fn file(path: &Path, why: impl Display) -> Self {
        Self::File(path.to_owned(), why.to_string())
    }
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        Self::Failed(error.into())
    }
}

/// For a database that was open, and now takes no new connection.
impl From<OpenError> for Error {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::Failed(error) => error,
            error => Self::Unavailable(error.to_string()),
        }
    }
}

/// Gives up on a database that hangs.
pub(crate) async fn within<T, E: From<Error>>(
    timeout: Duration,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, E> {
    let late = || Error::Unavailable(format!("no answer in {} s", timeout.as_secs()));
    tokio::time::timeout(timeout, work).await.unwrap_or_else(|_| Err(late().into()))
}
