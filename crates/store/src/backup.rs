//! A consistent copy of a live SQLite database.

use std::io;
use std::path::{Path, PathBuf};

use crate::engine::Engine;
use crate::store::Store;

/// Why no backup was written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BackupError {
    #[error("backup is for SQLite; for Postgres use pg_dump, or `hexhall copy` to a SQLite file")]
    Postgres,
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

impl Store {
    /// Writes the database to a new file, which only its owner can read.
    pub async fn backup(&self, file: &Path) -> Result<(), BackupError> {
        if self.readers.is_postgres() {
            return Err(BackupError::Postgres);
        }
        self.vacuum_into(file).await.map_err(|error| BackupError::Write(file.to_owned(), error))
    }

    async fn vacuum_into(&self, file: &Path) -> io::Result<()> {
        if file.exists() {
            return Err(io::Error::other("it exists already"));
        }
        // Under another name until it is whole, so a cut backup never looks like one.
        let folder = file.with_file_name(".");
        let partial = tempfile::Builder::new().suffix(".partial").tempfile_in(&folder)?;
        let path = partial.path().to_str().ok_or_else(|| io::Error::other("its name is not UTF-8"))?;
        let mut connection = self.shared.options.connect().await.map_err(io::Error::other)?;
        if let Engine::Sqlite(connection) = &mut connection {
            sqlx::query("VACUUM INTO $1").bind(path).execute(connection).await.map_err(io::Error::other)?;
        }
        connection.close().await;
        partial.as_file().sync_all()?;
        partial.persist(file)?;
        // Makes the name outlive a power cut, on the systems that can open a folder.
        let _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}
