//! Looks at a SQLite file before anything is written to it. SQLite itself would start afresh, and destroy a
//! write-ahead log, in several cases in which games can still be saved.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use crate::error::OpenError;
use crate::lock;

const RESTORE: &str = "`hexhall restore BACKUP` puts a backup in its place, and keeps these files";

/// One of the files that SQLite keeps beside a database: `-wal` or `-shm`.
pub(crate) fn companion(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.canonicalize().unwrap_or_else(|_| file.to_owned()).into_os_string();
    name.push(suffix);
    name.into()
}

/// Whether this is a SQLite database, or one of the files beside one. It must be asked before a database is opened,
/// since closing a file drops all of a process's POSIX locks on it.
pub fn is_database_file(file: &Path) -> bool {
    let has_header = |file: &Path| {
        let mut header = [0; 16];
        file.is_file()
            && File::open(file).and_then(|mut opened| opened.read_exact(&mut header)).is_ok()
            && header == *b"SQLite format 3\0"
    };
    let name = companion(file, "").to_string_lossy().into_owned();
    let mut owners =
        ["-wal", "-shm", "-journal", ".lock"].into_iter().filter_map(|end| name.strip_suffix(end));
    has_header(file) || owners.any(|owner| has_header(Path::new(owner)))
}

fn length(file: &Path) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

/// Refuses a file that is not a whole Hexhall database. With `create`, a missing one is made.
pub(crate) async fn inspect(file: &Path, create: bool) -> Result<(), OpenError> {
    let refuse = |why: &str| Err(OpenError::file(file, format_args!("{why}; {RESTORE}")));
    // Asked first, as the log of a database that is just being made comes after its first page.
    let has_log = length(&companion(file, "-wal")) > 0;
    if length(file) == 0 {
        return match has_log {
            true => refuse(
                "it is empty or missing, but the -wal file beside it holds games; put the database back, or move that file away",
            ),
            false if file.exists() => Ok(()),
            false if create => create_private(file),
            false => Err(OpenError::Missing(file.to_owned())),
        };
    }
    // The holder has done this. Besides, closing a file drops all of a process's POSIX locks on it.
    if lock::is_held(file) {
        return Ok(());
    }
    let mut header = Vec::new();
    let read = File::open(file).and_then(|opened| opened.take(100).read_to_end(&mut header));
    read.map_err(|error| OpenError::file(file, error))?;
    let Some(&[high, low, write_version, ..]) = header.strip_prefix(b"SQLite format 3\0") else {
        return refuse("it is not a SQLite database");
    };
    // A backup is not in WAL mode until it has been served.
    if has_log && write_version == 1 {
        return refuse(
            "it is a backup, and the -wal file beside it belongs to the database that it replaced",
        );
    }
    let page = if (high, low) == (0, 1) { 65_536 } else { u16::from_be_bytes([high, low]).into() };
    let is_cut = !length(file).is_multiple_of(page);
    // A full disk can leave half a page, of which the log has the whole.
    if is_cut && !(has_log && faults(file).await?.is_empty()) {
        return refuse("it ends inside a page, so it has been cut short");
    }
    let sql = "SELECT count(*), count(*) FILTER (WHERE name IN ('meta', 'heads', 'events'))
               FROM sqlite_schema WHERE type = 'table' AND name <> '_sqlx_migrations'";
    let mut connection = read_only(file).await?;
    let tables = sqlx::query_as::<_, (i64, i64)>(sql).fetch_one(&mut connection).await;
    let _ = connection.close().await;
    match tables {
        Ok((0, _) | (_, 3)) => Ok(()),
        Ok(_) => Err(OpenError::Foreign),
        Err(error) => refuse(&crate::Error::from(error).to_string()),
    }
}

/// What SQLite finds wrong with the file's pages and indexes.
pub(crate) async fn faults(file: &Path) -> Result<Vec<String>, OpenError> {
    let mut connection = read_only(file).await?;
    let found = sqlx::query_scalar::<_, String>("PRAGMA integrity_check").fetch_all(&mut connection).await;
    let _ = connection.close().await;
    let found = found.unwrap_or_else(|error| vec![crate::Error::from(error).to_string()]);
    Ok(found.into_iter().filter(|line| line != "ok").collect())
}

pub(crate) async fn read_only(file: &Path) -> Result<SqliteConnection, OpenError> {
    // With no log, nobody has it open, and `immutable` keeps SQLite from making one.
    let options = SqliteConnectOptions::new()
        .filename(file)
        .read_only(true)
        .immutable(!companion(file, "-wal").exists());
    options.disable_statement_logging().connect().await.map_err(|error| OpenError::file(file, error))
}

/// SQLite would make it readable by all.
fn create_private(file: &Path) -> Result<(), OpenError> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(file).map(drop).map_err(|error| OpenError::file(file, error))
}
