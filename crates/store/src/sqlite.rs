//! SQLite's file, and the settings of its connections.

use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, SqliteConnection, SqlitePool};

use crate::error::OpenError;

pub(crate) fn options(url: &str) -> Result<SqliteConnectOptions, OpenError> {
    Ok(SqliteConnectOptions::new()
        // With a folder before it, a name that starts with `file:` is not taken for a URI.
        .filename(Path::new(".").join(file(url)?))
        .busy_timeout(Duration::from_secs(30))
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain fsync leaves the data in the drive's cache.
        .pragma("fullfsync", "ON")
        // What is erased or deleted is overwritten.
        .pragma("secure_delete", "ON")
        .pragma("journal_size_limit", "67108864")
        .row_buffer_size(1024)
        .disable_statement_logging())
}

fn file(url: &str) -> Result<PathBuf, OpenError> {
    if url.contains(":memory:") || url.contains("mode=memory") {
        return Err(OpenError::bad_url("a database in memory would lose every game; name a file"));
    }
    if url.contains('?') {
        return Err(OpenError::bad_url("a SQLite URL takes no options; write a `?` in a file's name as %3F"));
    }
    let name = url.strip_prefix("sqlite://").or(url.strip_prefix("sqlite:")).unwrap_or(url);
    let file = PathBuf::from(
        &*percent_encoding::percent_decode_str(name).decode_utf8().map_err(OpenError::bad_url)?,
    );
    if file.file_name().is_none() {
        return Err(OpenError::bad_url("it names no file"));
    }
    Ok(file)
}

pub(crate) async fn connect(options: &SqliteConnectOptions) -> Result<SqliteConnection, OpenError> {
    let writing = options
        .clone()
        .journal_mode(SqliteJournalMode::Wal)
        .pragma("temp_store", "MEMORY")
        .statement_cache_capacity(128);
    writing.connect().await.map_err(|error| OpenError::file(options.get_filename(), error))
}

pub(crate) fn readers(options: &SqliteConnectOptions, most: u32, timeout: Duration) -> SqlitePool {
    SqlitePoolOptions::new()
        .max_connections(most)
        .acquire_timeout(timeout)
        .test_before_acquire(false)
        .connect_lazy_with(options.clone().pragma("query_only", "ON"))
}

/// The number of the last migration. Each sets it, as version 0.1 looks nowhere else.
pub(crate) async fn version(connection: &mut SqliteConnection) -> sqlx::Result<i64> {
    sqlx::query_scalar("PRAGMA user_version").fetch_one(connection).await
}
