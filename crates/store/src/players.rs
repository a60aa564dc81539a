//! Looking players up.

use std::collections::HashMap;

use hexhall_protocol::{Player, Timestamp, Uuid};

use crate::row::Row;
use crate::sql::Sql;
use crate::{Result, Store, TokenHash, Who, names};

/// A person, with what only the server may know.
#[derive(Debug, Clone)]
pub struct Account {
    /// Their id.
    pub id: Uuid,
    /// What others see.
    pub player: Player,
    /// The argon2 hash of their password, if they have registered.
    pub password: Option<String>,
    /// Whether the host has banned them.
    pub banned: bool,
    /// When they first came.
    pub created_at: Timestamp,
}

const ACCOUNTS: &str = "SELECT p.id, p.name, p.password, p.banned, p.created_at FROM players p ";

impl Store {
    /// The player with this id or registered name.
    pub async fn account(&self, who: &Who) -> Result<Option<Account>> {
        let mut sql = Sql::new(ACCOUNTS);
        match who {
            Who::Id(id) => sql.push("WHERE p.id = ").push_arg(*id),
            Who::Name(name) => sql.push("WHERE p.login = ").push_arg(names::fold(name)),
        };
        self.read_one(sql).await?.as_ref().map(account).transpose()
    }

    /// The player whom this token stands for.
    pub async fn account_by_token(&self, token: TokenHash) -> Result<Option<Account>> {
        let mut sql = Sql::new(ACCOUNTS);
        sql.push("JOIN tokens t ON t.player = p.id WHERE t.hash = ").push_arg(token);
        self.read_one(sql).await?.as_ref().map(account).transpose()
    }

    /// Whether a registered name looks like this one.
    pub async fn is_name_taken(&self, name: &str) -> Result<bool> {
        let sql = Sql::new("SELECT id FROM players WHERE shape = $1").bind(names::shape(name));
        Ok(self.read_one(sql).await?.is_some())
    }

    /// The people with these ids, under their names of today.
    pub async fn players(&self, mut ids: Vec<Uuid>) -> Result<HashMap<Uuid, Player>> {
        ids.sort_unstable();
        ids.dedup();
        let mut players = HashMap::new();
        for some in ids.chunks(128) {
            let mut sql = Sql::new(ACCOUNTS);
            sql.push("WHERE p.id IN ").push_list(some);
            for row in self.read(sql).await? {
                let account = account(&row)?;
                players.insert(account.id, account.player);
            }
        }
        Ok(players)
    }
}

fn account(row: &Row) -> Result<Account> {
    let (id, password): (Uuid, Option<String>) = (row.get(0)?, row.get(2)?);
    Ok(Account {
        id,
        player: Player { id: Some(id), name: row.get(1)?, guest: password.is_none(), bot: None },
        password,
        banned: row.get::<i64>(3)? != 0,
        created_at: row.time(4)?,
    })
}
