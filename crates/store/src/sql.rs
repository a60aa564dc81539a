//! Statements, rows and connections that are the same for both engines, so a query is written once.

use std::borrow::Cow;
use std::fmt::Write;

use hexhall_protocol::Timestamp;
use sqlx::postgres::PgRow;
use sqlx::query::Query;
use sqlx::sqlite::SqliteRow;
use sqlx::{
    AssertSqlSafe, Connection, Database, Decode, Encode, PgConnection, Postgres, Row as _, Sqlite,
    SqliteConnection, Type,
};
use uuid::Uuid;

use crate::Result;

/// Each count of rows is a statement of its own to prepare and cache, so the count is bounded.
const ROWS_A_STATEMENT: usize = 128;

/// A bound value. Postgres wants the type even of a null.
#[derive(Debug, Clone)]
pub(crate) enum Arg {
    Int(Option<i64>),
    Real(f64),
    Text(Option<String>),
    Bytes(Vec<u8>),
    Id(Option<Uuid>),
}

macro_rules! args_from {
    ($($type:ty => |$value:ident| $arg:expr,)*) => {
        $(impl From<$type> for Arg {
            fn from($value: $type) -> Self {
                $arg
            }
        })*
    };
}

args_from! {
    i64 => |value| Self::Int(Some(value)),
    u32 => |value| Self::Int(Some(value.into())),
    u8 => |value| Self::Int(Some(value.into())),
    bool => |value| Self::Int(Some(value.into())),
    Option<u8> => |value| Self::Int(value.map(i64::from)),
    Timestamp => |value| Self::Int(Some(value.millis())),
    Option<Timestamp> => |value| Self::Int(value.map(Timestamp::millis)),
    crate::GameKey => |value| Self::Int(Some(value.0)),
    f64 => |value| Self::Real(value),
    String => |value| Self::Text(Some(value)),
    &str => |value| Self::Text(Some(value.to_owned())),
    Option<String> => |value| Self::Text(value),
    crate::TokenHash => |value| Self::Bytes(value.0.to_vec()),
    Uuid => |value| Self::Id(Some(value)),
    Option<Uuid> => |value| Self::Id(value),
}

/// A statement. Its text is made only of this crate's literals; everything from outside is bound.
#[derive(Debug, Clone)]
pub(crate) struct Sql {
    text: Cow<'static, str>,
    args: Vec<Arg>,
}

impl Sql {
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        Self { text: text.into(), args: Vec::new() }
    }

    /// Gives the next of `$1`, `$2`, ... its value.
    pub fn bind(mut self, arg: impl Into<Arg>) -> Self {
        self.args.push(arg.into());
        self
    }

    pub fn push(&mut self, text: &str) -> &mut Self {
        self.text.to_mut().push_str(text);
        self
    }

    /// Adds a placeholder with its value.
    pub fn push_arg(&mut self, arg: impl Into<Arg>) -> &mut Self {
        self.args.push(arg.into());
        let _ = write!(self.text.to_mut(), "${}", self.args.len());
        self
    }

    /// Adds `(a, b, ...)`, repeating the last up to a power of two so that few statements serve all lengths.
    pub fn push_list<T: Into<Arg> + Copy>(&mut self, items: &[T]) -> &mut Self {
        let Some(last) = items.last() else { return self.push("(NULL)") };
        for index in 0..items.len().next_power_of_two() {
            self.push(if index == 0 { "(" } else { "," }).push_arg(*items.get(index).unwrap_or(last));
        }
        self.push(")")
    }

    pub fn query<DB: Database>(self) -> Query<'static, DB, DB::Arguments>
    where
        Option<i64>: for<'q> Encode<'q, DB> + Type<DB>,
        f64: for<'q> Encode<'q, DB> + Type<DB>,
        Option<String>: for<'q> Encode<'q, DB> + Type<DB>,
        Vec<u8>: for<'q> Encode<'q, DB> + Type<DB>,
        Option<Uuid>: for<'q> Encode<'q, DB> + Type<DB>,
    {
        self.args.into_iter().fold(sqlx::query(AssertSqlSafe(self.text)), |query, arg| match arg {
            Arg::Int(value) => query.bind(value),
            Arg::Real(value) => query.bind(value),
            Arg::Text(value) => query.bind(value),
            Arg::Bytes(value) => query.bind(value),
            Arg::Id(value) => query.bind(value),
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// The statements `before (row), (row), ... after` that together hold all of `rows`.
    pub fn rows<R: IntoIterator<Item = Arg>>(self, before: &str, rows: Vec<R>, after: &str) -> Vec<Sql> {
        let mut statements = Vec::new();
        let mut rows = rows.into_iter();
        while rows.len() > 0 {
            let mut sql = Sql::new(before.to_owned());
            for (index, row) in rows.by_ref().take(ROWS_A_STATEMENT).enumerate() {
                sql.push(if index == 0 { " " } else { "," });
                for (column, arg) in row.into_iter().enumerate() {
                    sql.push(if column == 0 { "(" } else { "," });
                    match self {
                        // SQLite looks `$n` up in a list, which is quadratic in a long statement.
                        Self::Sqlite => sql.push("?").args.push(arg),
                        Self::Postgres => drop(sql.push_arg(arg)),
                    }
                }
                sql.push(")");
            }
            sql.push(" ").push(after);
            statements.push(sql);
        }
        statements
    }
}

pub(crate) enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

impl Row {
    pub fn get<'r, T>(&'r self, column: usize) -> Result<T>
    where
        T: Decode<'r, Sqlite> + Type<Sqlite> + Decode<'r, Postgres> + Type<Postgres>,
    {
        Ok(match self {
            Self::Sqlite(row) => row.try_get(column)?,
            Self::Postgres(row) => row.try_get(column)?,
        })
    }

    /// A number that is known to fit a narrower type.
    pub fn number<T: TryFrom<i64>>(&self, column: usize) -> Result<T> {
        let number: i64 = self.get(column)?;
        number
            .try_into()
            .map_err(|_| crate::Error::Refused(format!("a stored number is out of range: {number}")))
    }

    pub fn time(&self, column: usize) -> Result<Timestamp> {
        self.get(column).map(Timestamp::from_millis)
    }
}

pub(crate) enum Conn {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

impl Conn {
    /// Runs a statement, and tells how many rows it changed.
    pub async fn run(&mut self, sql: Sql) -> Result<u64> {
        Ok(match self {
            Self::Sqlite(conn) => sql.query().execute(conn).await?.rows_affected(),
            Self::Postgres(conn) => sql.query().execute(conn).await?.rows_affected(),
        })
    }

    pub async fn fetch(&mut self, sql: Sql) -> Result<Vec<Row>> {
        Ok(match self {
            Self::Sqlite(conn) => sql.query().fetch_all(conn).await?.into_iter().map(Row::Sqlite).collect(),
            Self::Postgres(conn) => {
                sql.query().fetch_all(conn).await?.into_iter().map(Row::Postgres).collect()
            }
        })
    }

    pub async fn close(self) {
        let _ = match self {
            Self::Sqlite(conn) => conn.close().await,
            Self::Postgres(conn) => conn.close().await,
        };
    }
}
