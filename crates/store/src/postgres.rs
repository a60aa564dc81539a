//! The settings of connections to Postgres.

use std::io::ErrorKind;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions, PgSslMode};
use sqlx::{ConnectOptions, Connection, FromRow, PgConnection, PgPool, Row};

use crate::error::{Error, OpenError, within};
use crate::store::Role;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Commits must be durable, and see each other, whatever the server's defaults. A node that freezes in a transaction must not
/// hold its games' rows for long, nor an abandoned commit wait for ever. And a plan cached while a table
/// was small must not scan it once it is large.
const WRITING: &str = "SELECT set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false),
    set_config('idle_in_transaction_session_timeout', '1500', false), set_config('lock_timeout', '30s', false),
    set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),
    set_config('default_transaction_isolation', 'read committed', false), set_config('statement_timeout', '0', false),
    set_config('client_min_messages', 'warning', false)";
pub(crate) const NO_TIMEOUTS: &str = "SELECT set_config('idle_in_transaction_session_timeout', '0', false), set_config('lock_timeout', '0', false)";
/// Every read is written to go from index to index, joining in the order given. Left to its estimates,
/// Postgres would at times scan a table instead, or merge two from their far ends to reach a deep page.
const READ_AS_WRITTEN: &str = "SELECT set_config('join_collapse_limit', '1', false), set_config('jit', 'off', false),
    set_config('plan_cache_mode', 'force_custom_plan', false), set_config('max_parallel_workers_per_gather', '0', false),
    set_config('enable_seqscan', 'off', false), set_config('enable_bitmapscan', 'off', false),
    set_config('enable_mergejoin', 'off', false), set_config('enable_hashjoin', 'off', false),
    set_config('enable_sort', 'off', false), set_config('default_transaction_isolation', 'read committed', false),
    set_config('statement_timeout', $1, false)";

/// Refuses a server on which Hexhall could not keep its promises, and gives the options that reach it.
pub(crate) async fn inspect(
    mut options: PgConnectOptions,
    role: Role,
) -> Result<PgConnectOptions, OpenError> {
    // In plain text and unprepared, so that any pooler answers. The tables are looked for in this order because
    // another node may make both in between.
    const FACTS: &str = "SELECT pg_backend_pid(), current_setting('fsync') = 'on',
        current_setting('server_encoding') IN ('UTF8', 'SQL_ASCII'),
        to_regclass('players') IS NOT NULL AND to_regclass('heads') IS NULL";
    within(CONNECT_TIMEOUT, async {
        let mut first = options.connect().await;
        // As libpq does. rustls cannot read the version 1 certificates that Postgres's manual makes.
        if matches!(options.get_ssl_mode(), PgSslMode::Prefer) && first.as_ref().is_err_and(is_tls_failure) {
            options = options.ssl_mode(PgSslMode::Disable);
            first = options.connect().await;
        }
        let mut first = first.map_err(|error| connect_error(error, &options))?;
        let mut second = options.connect().await.map_err(|error| connect_error(error, &options))?;
        let (backend, syncs, takes_any_name, is_foreign): (i32, bool, bool, bool) =
            FromRow::from_row(&sqlx::raw_sql(FACTS).fetch_one(&mut first).await?)?;
        let other_backend: i32 = sqlx::raw_sql(FACTS).fetch_one(&mut second).await?.try_get(0)?;
        let _ = tokio::join!(first.close(), second.close());
        // A tool may still copy the games out.
        let is_served = role != Role::Tool;
        Err(match () {
            () if is_foreign => OpenError::Foreign,
            () if backend == other_backend => {
                OpenError::Unfit("its pooler shares one session between clients; set `pool_mode = session`")
            }
            () if is_served && !syncs => {
                OpenError::Unfit("Postgres has `fsync = off`, so a power cut would lose moves; turn it on")
            }
            () if is_served && !takes_any_name => OpenError::Unfit(
                "its encoding cannot hold every name; make one with `--encoding UTF8`, and `hexhall copy` into that",
            ),
            () => return Ok(options),
        })
    })
    .await
}

/// A commit that waits for an absent standby keeps its connection even when we have given up on it, so no more
/// are begun while one does.
pub(crate) async fn connect_to_write(options: &PgConnectOptions) -> Result<PgConnection, OpenError> {
    let sql = "SELECT count(*) > 0 FROM pg_stat_activity WHERE datname = current_database()
               AND wait_event = 'SyncRep' AND query_start < now() - interval '3 seconds'";
    let mut connection = connect(options).await?;
    if within(CONNECT_TIMEOUT, async {
        Ok::<bool, OpenError>(sqlx::query_scalar(sql).fetch_one(&mut connection).await?)
    })
    .await?
    {
        let _ = connection.close().await;
        return Err(Error::Unavailable("Postgres is waiting for its synchronous standby".into()).into());
    }
    Ok(connection)
}

pub(crate) async fn connect(options: &PgConnectOptions) -> Result<PgConnection, OpenError> {
    let options = options.clone().statement_cache_capacity(400);
    within(CONNECT_TIMEOUT, async {
        let mut connection = options.connect().await.map_err(|error| connect_error(error, &options))?;
        sqlx::query(WRITING).execute(&mut connection).await?;
        Ok(connection)
    })
    .await
}

pub(crate) fn readers(options: &PgConnectOptions, most: u32, timeout: Duration) -> PgPool {
    PgPoolOptions::new()
        .max_connections(most)
        .acquire_timeout(timeout)
        .after_connect(move |connection, _| {
            let given_up_after = (timeout * 2).as_millis().to_string();
            Box::pin(async move {
                sqlx::query(READ_AS_WRITTEN).bind(given_up_after).execute(connection).await.map(drop)
            })
        })
        .connect_lazy_with(options.clone())
}

/// The number of the last migration.
pub(crate) async fn version(connection: &mut PgConnection) -> sqlx::Result<i64> {
    let is_new = sqlx::query_scalar("SELECT to_regclass('_sqlx_migrations') IS NULL");
    if is_new.fetch_one(&mut *connection).await? {
        return Ok(0);
    }
    sqlx::query_scalar("SELECT coalesce(max(version), 0) FROM _sqlx_migrations").fetch_one(connection).await
}

fn is_tls_failure(error: &sqlx::Error) -> bool {
    matches!(error, sqlx::Error::Tls(_))
        || matches!(error, sqlx::Error::Io(cause) if cause.kind() == ErrorKind::InvalidData)
}

/// Waiting cures a server that is down, but not a wrong password, database name or certificate.
fn connect_error(error: sqlx::Error, options: &PgConnectOptions) -> OpenError {
    // Over TCP the only files are certificates, whereas a Unix socket is missing until its server is up.
    let is_tcp = options.get_socket().is_none() && !options.get_host().starts_with('/');
    match &error {
        sqlx::Error::Io(cause) if is_tcp && cause.kind() == ErrorKind::NotFound => OpenError::Connect(
            "the file that `sslrootcert`, `sslcert` or `sslkey` names does not exist".into(),
        ),
        _ if is_tls_failure(&error) => OpenError::Connect(format!(
            "{error}; Postgres needs a version 3 certificate for its host's name, with `sslrootcert=FILE` in the URL \
             if the authority is your own; or, on a network that you trust, put `sslmode=disable` there"
        )),
        sqlx::Error::Configuration(_) => OpenError::Connect(error.to_string()),
        sqlx::Error::Database(cause)
            if cause.code().is_some_and(|code| code.starts_with("28") || code == "3D000") =>
        {
            OpenError::Connect(error.to_string())
        }
        _ => error.into(),
    }
}
