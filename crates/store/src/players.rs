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
    /// When they first came.
    pub created_at: i64,
}

macro_rules! select_accounts {
    ($rest:literal) => {
        concat!(
            "SELECT p.id, p.name, p.password, p.banned <> 0 AS banned, p.created_at FROM players p ",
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
