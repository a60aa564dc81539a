//! The settings of connections to Postgres.

use std::io::ErrorKind;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, PgConnection, PgPool};

use crate::error::{OpenError, within};

/// Commits must be durable whatever the server's default. A node that freezes in a transaction must not
/// hold its games' rows for long, nor an abandoned commit wait for ever. And a plan cached while a table
/// was small must not scan it once it is large.
const WRITING: &str = "SELECT set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false),
    set_config('idle_in_transaction_session_timeout', '1500', false), set_config('lock_timeout', '30s', false),
    set_config('enable_seqscan', 'off', false), set_config('jit', 'off', false),
    set_config('client_min_messages', 'warning', false)";
pub(crate) const NO_TIMEOUTS: &str = "SELECT set_config('idle_in_transaction_session_timeout', '0', false), set_config('lock_timeout', '0', false)";
/// Every read is written to go from index to index, joining in the order given. Left to its estimates,
/// Postgres would at times scan a table instead, or merge two from their far ends to reach a deep page.
const READ_AS_WRITTEN: &str = "SELECT set_config('join_collapse_limit', '1', false), set_config('jit', 'off', false),
    set_config('plan_cache_mode', 'force_custom_plan', false), set_config('max_parallel_workers_per_gather', '0', false),
    set_config('enable_seqscan', 'off', false), set_config('enable_bitmapscan', 'off', false),
    set_config('enable_mergejoin', 'off', false), set_config('enable_hashjoin', 'off', false),
    set_config('enable_sort', 'off', false)";

pub(crate) fn options(url: &str) -> Result<PgConnectOptions, OpenError> {
    let options: PgConnectOptions = url.parse().map_err(OpenError::bad_url)?;
    Ok(options.application_name("hexhall").disable_statement_logging())
}

pub(crate) async fn connect(options: &PgConnectOptions) -> Result<PgConnection, OpenError> {
    let options = options.clone().statement_cache_capacity(400);
    within(Duration::from_secs(10), async {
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
        .after_connect(|connection, _| {
            Box::pin(async move { sqlx::query(READ_AS_WRITTEN).execute(connection).await.map(drop) })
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

/// Waiting cures a server that is down, but not a wrong password, database name or certificate.
fn connect_error(error: sqlx::Error, options: &PgConnectOptions) -> OpenError {
    // Over TCP the only files are certificates, whereas a Unix socket is missing until its server is up.
    let is_tcp = options.get_socket().is_none() && !options.get_host().starts_with('/');
    match &error {
        sqlx::Error::Io(cause) if is_tcp && cause.kind() == ErrorKind::NotFound => OpenError::Connect(
            "the file that `sslrootcert`, `sslcert` or `sslkey` names does not exist".into(),
        ),
        sqlx::Error::Io(cause) if cause.kind() == ErrorKind::InvalidData => {
            OpenError::Connect(error.to_string())
        }
        sqlx::Error::Tls(_) | sqlx::Error::Configuration(_) => OpenError::Connect(error.to_string()),
        sqlx::Error::Database(cause)
            if cause.code().is_some_and(|code| code.starts_with("28") || code == "3D000") =>
        {
            OpenError::Connect(error.to_string())
        }
        _ => error.into(),
    }
}
