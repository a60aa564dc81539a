//! Backing up and restoring a SQLite database. Neither upgrades it, so a backup is always a way back.

use std::io;
use std::path::{Path, PathBuf};

use sqlx::Connection;
use tempfile::NamedTempFile;

use crate::backend::Options;
use crate::error::OpenError;
use crate::lock::{Lock, Mode};
use crate::sqlite_file::{self, companion};
use crate::store::now;

/// Why nothing was backed up or restored.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BackupError {
    #[error("this is for SQLite; for Postgres use pg_dump and pg_restore, or `hexhall copy`")]
    Postgres,
    #[error("{} is damaged, so nothing was replaced: {}", .0.display(), .1)]
    Damaged(PathBuf, String),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error(transparent)]
    Open(#[from] OpenError),
}

/// Writes the database at `url`, which may be in use, to a new file that only its owner can read.
pub async fn backup(url: &str, file: &Path) -> Result<(), BackupError> {
    let Options::Sqlite(options) = Options::parse(url)? else { return Err(BackupError::Postgres) };
    sqlite_file::inspect(options.get_filename(), false).await?;
    let writing = async {
        if file.exists() {
            return Err(io::Error::other("it exists already"));
        }
        persist(snapshot(options.get_filename(), file).await?, file)
    };
    writing.await.map_err(|error| BackupError::Write(file.to_owned(), error))
}

/// Puts a backup in the place of the database at `url`, and tells where any old one has been moved.
pub async fn restore(url: &str, backup: &Path) -> Result<Option<PathBuf>, BackupError> {
    let options = Options::parse(url)?;
    let Options::Sqlite(sqlite) = &options else { return Err(BackupError::Postgres) };
    let backup = Path::new(".").join(backup);
    sqlite_file::inspect(&backup, false).await?;
    let is_empty = backup.metadata().is_ok_and(|metadata| metadata.len() == 0);
    if let Some(fault) = sqlite_file::faults(&backup).await?.pop().or(is_empty.then(|| "it is empty".into()))
    {
        return Err(BackupError::Damaged(backup, fault));
    }
    let (_lock, file) = (Lock::take(&options, Mode::Exclusive).await?, companion(sqlite.get_filename(), ""));
    let replacing = async {
        let (new, mut kept) = (snapshot(&backup, &file).await?, None);
        // A restore by root must leave the server able to open its file.
        #[cfg(unix)]
        if let Ok(old) = file.metadata() {
            use std::os::unix::fs::{MetadataExt, chown};
            let _ = chown(new.path(), Some(old.uid()), Some(old.gid()));
        }
        let aside = file.with_added_extension(format!("replaced-{}", now()));
        // In this order, a crash halfway leaves files that a server refuses.
        for suffix in ["", "-wal", "-shm"] {
            if companion(&file, suffix).exists() {
                std::fs::rename(companion(&file, suffix), companion(&aside, suffix))?;
                kept = Some(aside.clone());
            }
        }
        persist(new, &file).map(|()| kept)
    };
    replacing.await.map_err(|error| BackupError::Write(file.clone(), error))
}

/// One moment of a database, in a file beside `target`. It has another name until it is whole.
async fn snapshot(source: &Path, target: &Path) -> io::Result<NamedTempFile> {
    let partial = tempfile::Builder::new().suffix(".partial").tempfile_in(target.with_file_name("."))?;
    let path = partial.path().to_str().ok_or_else(|| io::Error::other("its name is not UTF-8"))?;
    let mut connection = sqlite_file::read_only(source).await.map_err(io::Error::other)?;
    let outcome = sqlx::query("VACUUM INTO $1").bind(path).execute(&mut connection).await;
    let _ = connection.close().await;
    outcome.map_err(io::Error::other)?;
    partial.as_file().sync_all().map(|()| partial)
}

fn persist(partial: NamedTempFile, file: &Path) -> io::Result<()> {
    partial.persist(file)?;
    // Makes the name outlive a power cut, on the systems that can open a folder.
    let _ = std::fs::File::open(file.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}
