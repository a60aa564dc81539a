//! A row that either engine has read.

use hexhall_protocol::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, Value, ValueRef};
use sqlx::postgres::PgRow;
use sqlx::{Decode, Postgres, Row as _, Type};

use crate::{Error, Result};

pub(crate) enum Row {
    Sqlite(Vec<Value>),
    Postgres(PgRow),
}

fn read<'a, T>(
    values: &'a [Value],
    column: usize,
    convert: impl FnOnce(ValueRef<'a>) -> std::result::Result<T, FromSqlError>,
) -> Result<T> {
    let value = values.get(column).ok_or(FromSqlError::InvalidType).and_then(|value| convert(value.into()));
    value.map_err(|error| Error::Refused(format!("a stored value cannot be read: {error}")))
}

impl Row {
    pub fn get<'r, T: FromSql + Decode<'r, Postgres> + Type<Postgres>>(&'r self, column: usize) -> Result<T> {
        match self {
            Self::Sqlite(values) => read(values, column, T::column_result),
            Self::Postgres(row) => Ok(row.try_get(column)?),
        }
    }

    pub fn text(&self, column: usize) -> Result<&str> {
        match self {
            Self::Sqlite(values) => read(values, column, |value| value.as_str()),
            Self::Postgres(row) => Ok(row.try_get(column)?),
        }
    }

    /// A number that is known to fit a narrower type.
    pub fn number<T: TryFrom<i64>>(&self, column: usize) -> Result<T> {
        let number: i64 = self.get(column)?;
        number.try_into().map_err(|_| Error::Refused(format!("a stored number is out of range: {number}")))
    }

    pub fn time(&self, column: usize) -> Result<Timestamp> {
        self.get(column).map(Timestamp::from_millis)
    }
}
