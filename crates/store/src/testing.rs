//! Throwaway databases, so that one test suite runs on both backends.

use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::backend::{self, Options};

/// Names the Postgres server on which tests make their databases. Without it they use SQLite.
const POSTGRES: &str = "HEXHALL_TEST_POSTGRES";

/// An empty database.
pub struct TestDatabase {
    /// What to open.
    pub url: String,
    _folder: Option<tempfile::TempDir>,
}

impl TestDatabase {
    /// On Postgres if `HEXHALL_TEST_POSTGRES` is set, and otherwise on SQLite.
    pub async fn new() -> Self {
        if std::env::var_os(POSTGRES).is_some() { Self::postgres().await } else { Self::sqlite() }
    }

    /// A file that goes when this is dropped.
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        Self {
            url: format!("sqlite://{}", folder.path().join("hexhall.db").display()),
            _folder: Some(folder),
        }
    }

    /// A new database on the server that `HEXHALL_TEST_POSTGRES` names, as in
    /// `postgres://postgres@127.0.0.1:5432`. It is left behind, so use a throwaway server.
    pub async fn postgres() -> Self {
        let server = std::env::var(POSTGRES).unwrap_or_else(|_| panic!("this test needs {POSTGRES}"));
        let name = format!("test_{}", uuid::Uuid::new_v4().simple());
        let mut conn = PgConnection::connect(&format!("{server}/postgres")).await.expect("the test server");
        sqlx::raw_sql(AssertSqlSafe(format!("CREATE DATABASE {name}")))
            .execute(&mut conn)
            .await
            .expect("a database");
        Self { url: format!("{server}/{name}"), _folder: None }
    }

    /// Whether it is on Postgres.
    pub fn is_postgres(&self) -> bool {
        self.url.starts_with("postgres")
    }

    /// A connection behind the server's back.
    pub async fn connect(&self) -> TestConnection {
        TestConnection::open(&self.url).await
    }
}

/// Runs any SQL, and panics if it fails.
pub struct TestConnection(backend::Connection);

impl TestConnection {
    /// Connects to any database, without looking at its schema.
    pub async fn open(url: &str) -> Self {
        let options = match Options::parse(url).expect("a good URL") {
            Options::Sqlite(options) => Options::Sqlite(options.create_if_missing(true)),
            options => options,
        };
        Self(options.connect_without_timeouts().await.expect("a connection"))
    }

    /// Runs statements.
    pub async fn run(&mut self, sql: &str) {
        either!(&mut self.0, |connection| _ =
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(connection).await.expect(sql));
    }

    /// The first column of the first row.
    pub async fn number(&mut self, sql: &str) -> i64 {
        either!(&mut self.0, |connection| sqlx::query_scalar(AssertSqlSafe(sql))
            .fetch_one(connection)
            .await
            .expect(sql))
    }

    /// Closes it, and waits until the database has seen that.
    pub async fn close(self) {
        self.0.close().await;
    }
}
