//! Statements that are the same for both engines, so a query is written once.

use std::borrow::Cow;
use std::fmt::Write;

use hexhall_protocol::Timestamp;
use uuid::Uuid;

/// On Postgres each count of rows is a statement of its own to prepare and cache, so the count is bounded.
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
    /// How often it runs, each time on its share of `args`. More than once only on SQLite.
    times: usize,
}

impl Sql {
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        Self { text: text.into(), args: Vec::new(), times: 1 }
    }

    /// For SQLite: runs once for each row of values, if there are any. Semicolons part several statements.
    pub fn for_each<R: IntoIterator<Item = Arg>>(
        text: impl Into<Cow<'static, str>>,
        rows: Vec<R>,
    ) -> Option<Self> {
        let times = rows.len();
        (times > 0).then(|| Self { text: text.into(), args: rows.into_iter().flatten().collect(), times })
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

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn args(&self) -> &[Arg] {
        &self.args
    }

    /// The values for each time that it runs.
    pub fn runs(&self) -> impl Iterator<Item = &[Arg]> {
        let each = self.args.len() / self.times;
        (0..self.times).map(move |run| &self.args[run * each..][..each])
    }

    pub fn into_parts(self) -> (Cow<'static, str>, Vec<Arg>) {
        (self.text, self.args)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// The statements `before (row), (row), ... after` that together hold all of `rows`. They belong in a
    /// transaction, unless it is one statement on Postgres.
    pub fn rows<R: AsRef<[Arg]> + IntoIterator<Item = Arg>>(
        self,
        before: &str,
        rows: Vec<R>,
        after: &str,
    ) -> Vec<Sql> {
        if let (Self::Sqlite, Some(row)) = (self, rows.first()) {
            // With no round trips to save, one short statement run for each row is the cheapest.
            let text = [before, " (?", &",?".repeat(row.as_ref().len() - 1), ") ", after].concat();
            return Vec::from_iter(Sql::for_each(text, rows));
        }
        let mut statements = Vec::new();
        let mut rows = rows.into_iter();
        while rows.len() > 0 {
            let mut sql = Sql::new(before.to_owned());
            for (index, row) in rows.by_ref().take(ROWS_A_STATEMENT).enumerate() {
                sql.push(if index == 0 { " " } else { "," });
                for (column, arg) in row.into_iter().enumerate() {
                    sql.push(if column == 0 { "(" } else { "," }).push_arg(arg);
                }
                sql.push(")");
            }
            sql.push(" ").push(after);
            statements.push(sql);
        }
        statements
    }
}
