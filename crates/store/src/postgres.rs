//! Postgres: its connections, their settings, and its migrations.

use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::postgres::{PgArguments, PgConnectOptions, PgDatabaseError, PgPoolOptions};
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, ConnectOptions, PgConnection, PgPool, Postgres, SqlStr};

use crate::engine::READERS;
use crate::error::{bad_url, cannot_migrate, too_new, within};
use crate::row::Row;
use crate::sql::{Arg, Sql};
use crate::{Error, Result};

/// Oldest first. A released migration is never edited: sqlx refuses a database whose checksums differ.
const MIGRATIONS: &[&str] = &[include_str!("../../../migrations/postgres/0001_initial.sql")];

const WRITER_STATEMENTS: usize = 400;
/// Commits must be durable whatever the server's default. A node that freezes in a transaction must not
/// hold its games' rows for long, nor an abandoned commit wait for ever. And a plan cached while a table
/// was small must not scan it once it is large.
const WRITING: &str = "SELECT set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false),
    set_config('idle_in_transaction_session_timeout', '1500', false), set_config('lock_timeout', '30s', false),
    set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),
    set_config('client_min_messages', 'warning', false)";
/// Every read is written to go from index to index, joining in the order given. Left to its estimates,
/// Postgres would at times scan a table instead, or merge two from their far ends to reach a deep page.
const READ_AS_WRITTEN: &str = "SELECT set_config('join_collapse_limit', '1', false), set_config('jit', 'off', false),
    set_config('plan_cache_mode', 'force_custom_plan', false), set_config('max_parallel_workers_per_gather', '0', false),
    set_config('enable_seqscan', 'off', false), set_config('enable_bitmapscan', 'off', false),
    set_config('enable_mergejoin', 'off', false), set_config('enable_hashjoin', 'off', false),
    set_config('enable_sort', 'off', false)";

pub(crate) fn options(url: &str) -> Result<PgConnectOptions> {
    let options: PgConnectOptions = url.parse().map_err(bad_url)?;
    Ok(options.application_name("hexhall").disable_statement_logging())
}

pub(crate) async fn for_writing(options: &PgConnectOptions) -> Result<PgConnection> {
    let options = options.clone().statement_cache_capacity(WRITER_STATEMENTS);
    let connecting = async { options.connect().await.map_err(|error| connect_error(error, &options)) };
    let mut conn = within(Duration::from_secs(10), connecting).await?;
    run(&mut conn, Sql::new(WRITING)).await?;
    Ok(conn)
}

pub(crate) fn readers(options: &PgConnectOptions, patience: Duration) -> PgPool {
    PgPoolOptions::new()
        .max_connections(READERS)
        .acquire_timeout(patience)
        .after_connect(|conn, _| {
            Box::pin(async move { sqlx::query(READ_AS_WRITTEN).execute(conn).await.map(drop) })
        })
        .connect_lazy_with(options.clone())
}

pub(crate) async fn migrate(conn: &mut PgConnection) -> Result<()> {
    let migration = |(script, version): (&&'static str, i64)| {
        Migration::new(version, "hexhall".into(), MigrationType::Simple, SqlStr::from_static(script), false)
    };
    let migrator = Migrator::with_migrations(MIGRATIONS.iter().zip(1..).map(migration).collect());
    migrator.run_direct(None, conn, false).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => too_new(),
        MigrateError::Execute(sqlx::Error::Io(error)) => Error::Unavailable(error.to_string()),
        error => cannot_migrate(error),
    })
}

pub(crate) async fn run(conn: &mut PgConnection, sql: Sql) -> Result<u64> {
    Ok(query(sql).execute(conn).await?.rows_affected())
}

pub(crate) async fn fetch(from: impl sqlx::PgExecutor<'_>, sql: Sql) -> Result<Vec<Row>> {
    Ok(query(sql).fetch_all(from).await?.into_iter().map(Row::Postgres).collect())
}

fn query(sql: Sql) -> Query<'static, Postgres, PgArguments> {
    let (text, args) = sql.into_parts();
    args.into_iter().fold(sqlx::query(AssertSqlSafe(text)), |query, arg| match arg {
        Arg::Int(value) => query.bind(value),
        Arg::Real(value) => query.bind(value),
        Arg::Text(value) => query.bind(value),
        Arg::Bytes(value) => query.bind(value),
        Arg::Id(value) => query.bind(value),
    })
}

/// Waiting cures a server that is down, but not a wrong password, database name or certificate.
fn connect_error(error: sqlx::Error, options: &PgConnectOptions) -> Error {
    // Over TCP the only files are certificates, whereas a Unix socket is missing until its server is up.
    let is_tcp = options.get_socket().is_none() && !options.get_host().starts_with('/');
    if is_tcp && matches!(&error, sqlx::Error::Io(cause) if cause.kind() == std::io::ErrorKind::NotFound) {
        let why = "the file that `sslrootcert`, `sslcert` or `sslkey` names does not exist";
        return Error::Refused(format!("cannot connect to the database: {why}"));
    }
    let code =
        error.as_database_error().and_then(|cause| cause.try_downcast_ref()).map(PgDatabaseError::code);
    let lasting = code.is_some_and(|code| code.starts_with("28") || code == "3D000")
        || matches!(&error, sqlx::Error::Tls(_) | sqlx::Error::Configuration(_))
        || matches!(&error, sqlx::Error::Io(cause) if cause.kind() == std::io::ErrorKind::InvalidData);
    if lasting { Error::Refused(format!("cannot connect to the database: {error}")) } else { error.into() }
}
