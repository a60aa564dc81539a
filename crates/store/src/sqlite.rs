//! SQLite. Each connection lives on a thread of its own, and is handed work a whole transaction at a time,
//! as waking that thread costs more than most statements do.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use parking_lot::Mutex;
use rusqlite::types::{ToSql, ToSqlOutput, Value};
use rusqlite::{CachedStatement, OpenFlags, Statement};
use rusqlite_migration::{M, MigrationDefinitionError, Migrations};
use tokio::sync::{Semaphore, oneshot};

use crate::engine::{READERS, private_file};
use crate::error::{bad_url, cannot_migrate, too_new};
use crate::row::Row;
use crate::sql::{Arg, Sql};
use crate::{Error, Result};

/// Oldest first. A released migration is never edited.
const MIGRATIONS: &[M<'_>] = &[M::up(include_str!("../../../migrations/sqlite/0001_initial.sql"))];

/// On macOS a plain fsync leaves the data in the drive's cache.
const EVERY_CONNECTION: &str =
    "PRAGMA busy_timeout = 30000; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 67108864";
const WRITING: &str = "PRAGMA journal_mode = WAL; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -6000";
const READING: &str = "PRAGMA query_only = ON";
const CACHED_STATEMENTS: usize = 64;

type Job = Box<dyn FnOnce(&mut rusqlite::Connection) + Send>;

/// Dropping it closes it, and so rolls back, once the work that it was given is done.
pub(crate) struct Connection {
    jobs: mpsc::Sender<Job>,
    closed: oneshot::Receiver<()>,
}

/// The file that a `sqlite:` URL names. With `create`, it is made if it is missing.
pub(crate) fn file(url: &str, create: bool) -> Result<PathBuf> {
    if url.contains(":memory:") || url.contains("mode=memory") {
        return Err(bad_url("a database in memory would lose every game; name a file"));
    }
    if url.contains('?') {
        return Err(bad_url("a SQLite URL takes no options; write a `?` in a file's name as %3F"));
    }
    let name = url.strip_prefix("sqlite://").or(url.strip_prefix("sqlite:")).unwrap_or(url);
    let name = percent_encoding::percent_decode_str(name).decode_utf8();
    let file = PathBuf::from(&*name.map_err(bad_url)?);
    if file.file_name().is_none() {
        return Err(bad_url("it names no file"));
    }
    if !file.exists() {
        if !create {
            return Err(Error::Refused(format!("there is no database at {}", file.display())));
        }
        // SQLite would make it readable by all.
        private_file().create(true).truncate(false).open(&file).map_err(|error| cannot_open(&file, error))?;
    }
    Ok(file)
}

fn cannot_open(file: &Path, why: impl std::fmt::Display) -> Error {
    Error::Refused(format!("cannot open {}: {why}", file.display()))
}

fn ended() -> Error {
    Error::Unavailable("the connection has closed".into())
}

impl Connection {
    pub async fn for_writing(file: &Path) -> Result<Self> {
        Self::open(file, WRITING).await.map_err(|why| cannot_open(file, why))
    }

    async fn open(file: &Path, pragmas: &'static str) -> std::result::Result<Self, String> {
        // With a folder before it, a name that starts with `file:` is not taken for a URI.
        let file = Path::new(".").join(file);
        let open = move || {
            let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
            let db = rusqlite::Connection::open_with_flags(file, flags)?;
            db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
            db.execute_batch(EVERY_CONNECTION).and_then(|()| db.execute_batch(pragmas)).map(|()| db)
        };
        let ((jobs, queue), (opening, opened), (closing, closed)) =
            (mpsc::channel::<Job>(), oneshot::channel(), oneshot::channel());
        let serve = move || {
            match open() {
                Ok(mut db) => {
                    let _ = opening.send(Ok(()));
                    queue.iter().for_each(|job| job(&mut db));
                }
                Err(error) => drop(opening.send(Err(error.to_string()))),
            }
            drop(closing);
        };
        std::thread::Builder::new().name("sqlite".into()).spawn(serve).map_err(|error| error.to_string())?;
        opened.await.map_err(|error| error.to_string())?.map(|()| Self { jobs, closed })
    }

    async fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut rusqlite::Connection) -> T + Send + 'static,
    ) -> Result<T> {
        let ((done, outcome), caller) = (oneshot::channel(), std::thread::current());
        let _ = self.jobs.send(Box::new(move |db| {
            let _ = done.send(work(db));
            // It may be in `Traffic::doze`.
            caller.unpark();
        }));
        outcome.await.map_err(|_| ended())
    }

    pub async fn migrate(&self) -> Result<()> {
        self.call(|db| Migrations::from_slice(MIGRATIONS).to_latest(db)).await?.map_err(|error| match error {
            rusqlite_migration::Error::MigrationDefinition(MigrationDefinitionError::DatabaseTooFarAhead) => {
                too_new()
            }
            rusqlite_migration::Error::RusqliteError { err, .. } => cannot_migrate(err),
            error => cannot_migrate(error),
        })
    }

    /// Runs the statements until one fails, and tells how many rows the last changed.
    pub async fn run(&self, statements: Vec<Sql>) -> Result<u64> {
        Ok(self.call(move |db| statements.iter().try_fold(0, |_, sql| run(db, sql))).await??)
    }

    pub async fn fetch(&self, sql: Sql) -> Result<Vec<Row>> {
        Ok(self.call(move |db| fetch(db, &sql)).await??)
    }

    pub async fn close(self) {
        drop(self.jobs);
        let _ = self.closed.await;
    }
}

/// Connections that only read, opened as they are needed.
pub(crate) struct Pool {
    file: PathBuf,
    places: Arc<Semaphore>,
    idle: Mutex<Vec<Connection>>,
}

impl Pool {
    pub fn new(file: PathBuf) -> Self {
        Self { file, places: Semaphore::new(READERS as usize).into(), idle: Mutex::default() }
    }

    pub async fn fetch(&self, sql: Sql) -> Result<Vec<Row>> {
        let place = self.places.clone().acquire_owned().await.map_err(|_| ended())?;
        let idle = self.idle.lock().pop();
        let conn = match idle {
            Some(conn) => conn,
            None => Connection::open(&self.file, READING).await.map_err(Error::Unavailable)?,
        };
        // The place goes along, so that a query whose caller has left still counts until it ends.
        let (rows, _place) = conn.call(move |db| (fetch(db, &sql), place)).await?;
        self.idle.lock().push(conn);
        Ok(rows?)
    }

    pub async fn close(&self) {
        let _all = self.places.acquire_many(READERS).await;
        self.places.close();
        let idle = std::mem::take(&mut *self.idle.lock());
        for conn in idle {
            conn.close().await;
        }
    }
}

/// SQLite takes `$2` for a name, numbered by where it first stands, and `?2` for the number.
fn prepare<'a>(db: &'a rusqlite::Connection, text: &str) -> rusqlite::Result<CachedStatement<'a>> {
    db.prepare_cached(&text.replace('$', "?"))
}

fn query<'a>(statement: &'a mut Statement<'_>, args: &[Arg]) -> rusqlite::Result<rusqlite::Rows<'a>> {
    statement.query(rusqlite::params_from_iter(args.iter().take(statement.parameter_count())))
}

fn run(db: &rusqlite::Connection, sql: &Sql) -> rusqlite::Result<u64> {
    let mut statements =
        sql.text().split(';').map(|text| prepare(db, text)).collect::<rusqlite::Result<Vec<_>>>()?;
    for args in sql.runs() {
        for statement in &mut statements {
            query(statement, args)?.next()?;
        }
    }
    Ok(db.changes())
}

fn fetch(db: &rusqlite::Connection, sql: &Sql) -> rusqlite::Result<Vec<Row>> {
    let mut statement = prepare(db, sql.text())?;
    let values = |row: &rusqlite::Row<'_>| {
        (0..row.as_ref().column_count()).map(|column| row.get::<_, Value>(column)).collect()
    };
    query(&mut statement, sql.args())?.mapped(values).map(|values| values.map(Row::Sqlite)).collect()
}

impl ToSql for Arg {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        match self {
            Self::Int(value) => value.to_sql(),
            Self::Real(value) => value.to_sql(),
            Self::Text(value) => value.to_sql(),
            Self::Bytes(value) => value.to_sql(),
            Self::Id(value) => value.to_sql(),
        }
    }
}
