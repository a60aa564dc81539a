//! Looking players up.

use uuid::Uuid;

use crate::error::Result;
use crate::filter::Who;
use crate::key::TokenHash;
use crate::names;
use crate::store::{KEYS_A_QUERY, Store};

/// A person, with what only the server may know.
#[derive(Debug, Clone, sqlx::FromRow)]
pub struct Account {
    /// Their id.
    pub id: Uuid,
    /// Their name today.
    pub name: String,
    /// The argon2 hash of their password, if they have registered.
    pub password: Option<String>,
    /// Whether the host has banned them.
    pub banned: bool,
    /// Whether their chat is refused.
    pub muted: bool,
    /// Whether a program plays from it.
    pub engine: bool,
    /// `moderator` or `admin`.
    pub role: Option<String>,
    /// When they first came.
    pub created_at: i64,
}

/// What players must match. Every part that is set must hold.
#[derive(Debug, Clone, Default)]
pub struct MemberFilter<'a> {
    /// Whether guests count.
    pub guests: bool,
    /// Whether the banned do.
    pub banned: bool,
    /// Whether it is a program's account.
    pub engine: Option<bool>,
    /// Whether they have a role.
    pub staff: Option<bool>,
    /// A part of the name, in any case.
    pub name_contains: Option<&'a str>,
    /// This id, or an older one.
    pub first: Option<Uuid>,
    /// One of these, which are at most 512.
    pub among: Option<&'a [Uuid]>,
}

macro_rules! select_accounts {
    ($rest:literal) => {
        concat!(
            "SELECT p.id, p.name, p.password, p.banned <> 0 AS banned, p.muted <> 0 AS muted, p.engine <> 0 AS engine,
                    p.role, p.created_at FROM players p ",
            $rest
        )
    };
}

impl Store {
    /// The player with this id or registered name.
    pub async fn account(&self, who: &Who) -> Result<Option<Account>> {
        let sql = match who {
            Who::Id(_) => select_accounts!("WHERE p.id = $1"),
            Who::Name(_) => select_accounts!("WHERE p.login = $2"),
        };
        read!(self, |pool| sqlx::query_as(sql).bind(who.id()).bind(who.folded_name()).fetch_optional(pool))
    }

    /// The player whom this token stands for.
    pub async fn account_by_token(&self, token: TokenHash) -> Result<Option<Account>> {
        let sql = select_accounts!("WHERE p.id = (SELECT player FROM tokens WHERE hash = $1)");
        read!(self, |pool| sqlx::query_as(sql).bind(token.bytes()).fetch_optional(pool))
    }

    /// The people with these ids, in no order.
    pub async fn accounts(&self, mut ids: Vec<Uuid>) -> Result<Vec<Account>> {
        ids.sort_unstable();
        ids.dedup();
        let mut accounts = Vec::new();
        for ids in ids.chunks(KEYS_A_QUERY) {
            let sql = select_accounts!("WHERE p.id IN");
            accounts.extend(read!(self, |pool| with_list!(sql, ids, "")
                .build_query_as::<Account>()
                .fetch_all(pool))?);
        }
        Ok(accounts)
    }

    /// Up to `limit` matching players, newest first. It leaves out the erased.
    pub async fn members(&self, filter: &MemberFilter<'_>, limit: u32) -> Result<Vec<Account>> {
        let conditions = [
            (!filter.guests).then_some(" AND p.login IS NOT NULL"),
            (!filter.banned).then_some(" AND p.banned = 0"),
            filter.engine.map(|engine| if engine { " AND p.engine = 1" } else { " AND p.engine = 0" }),
            filter.staff.map(|staff| if staff { " AND p.role IS NOT NULL" } else { " AND p.role IS NULL" }),
        ];
        let find = if self.readers.is_postgres() { "strpos" } else { "instr" };
        read!(self, |pool| async {
            let mut sql = sqlx::QueryBuilder::new(select_accounts!("WHERE p.name <> "));
            sql.push_bind(names::ERASED).push(conditions.map(Option::unwrap_or_default).concat());
            if let Some(part) = filter.name_contains {
                // Only a registered name is stored folded.
                sql.push(format!(" AND ({find}(coalesce(p.login, lower(p.name)), "))
                    .push_bind(names::fold(part));
                sql.push(format!(") > 0 OR {find}(p.name, "))
                    .push_bind(part.replace('\0', " "))
                    .push(") > 0)");
            }
            if let Some(first) = filter.first {
                sql.push(" AND p.id <= ").push_bind(first);
            }
            if let Some(ids) = filter.among {
                sql.push(" AND p.id IN").push_tuples(ids, |mut list, id| _ = list.push_bind(id));
            }
            sql.push(" ORDER BY p.id DESC LIMIT ")
                .push_bind(i64::from(limit))
                .build_query_as::<Account>()
                .fetch_all(pool)
                .await
        })
    }

    /// Whether a registered name looks like this one.
    pub async fn is_name_taken(&self, name: &str) -> Result<bool> {
        let sql = "SELECT (SELECT id FROM players WHERE shape = $1) IS NOT NULL
                       OR (SELECT id FROM players WHERE cased_shape = $2) IS NOT NULL";
        read!(self, |pool| sqlx::query_scalar(sql)
            .bind(names::shape(name))
            .bind(names::cased_shape(name))
            .fetch_one(pool))
    }
}
