//! Making and changing players, their passwords and their tokens.

use hexhall_protocol::{Timestamp, Uuid};

use crate::journal::Write;
use crate::sql::{Arg, Dialect, Sql};
use crate::writer::Tx;
use crate::{Error, Notice, Result, Store, names};

/// A login past this many ends the player's oldest.
const TOKENS_A_PLAYER: u32 = 100;

/// The SHA-256 of a token. The token itself is never stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TokenHash(pub [u8; 32]);

pub(crate) struct Guest {
    id: Uuid,
    name: String,
    token: TokenHash,
    at: Timestamp,
}

impl Guest {
    pub fn statements(dialect: Dialect, guests: &[&Self]) -> Vec<Sql> {
        let player = |guest: &&Self| {
            [
                Arg::from(guest.id),
                guest.name.as_str().into(),
                names::shape(&guest.name).into(),
                guest.at.into(),
            ]
        };
        let tokens = guests.iter().map(|guest| [Arg::from(guest.token), guest.id.into(), guest.at.into()]);
        // A name that is taken becomes null, and fails, which saves asking first. For a join or an EXISTS,
        // Postgres may read every name.
        let mut statements = dialect.rows(
            "INSERT INTO players (id, name, created_at)
             SELECT column1, CASE WHEN (SELECT 1 FROM players WHERE shape = column3) IS NULL THEN column2 END, column4
             FROM (VALUES",
            guests.iter().map(player).collect(),
            ") AS guests",
        );
        statements.extend(dialect.rows(
            "INSERT INTO tokens (hash, player, created_at) VALUES",
            tokens.collect(),
            "",
        ));
        statements
    }
}

impl Store {
    /// Stores a new guest, in the same commit as the moves that are waiting. `Conflict` means that a
    /// registered name looks like theirs.
    pub async fn add_guest(&self, id: Uuid, name: &str, token: TokenHash) -> Result<()> {
        self.0
            .journal
            .write(Write::Guest(Guest { id, name: name.to_owned(), token, at: Timestamp::now() }))
            .await
    }

    /// Registers a guest, who keeps their id and so their games, or else a new player with this id and
    /// token. `Conflict` means that the name is taken, or that the player has registered already.
    pub async fn register(&self, id: Uuid, name: &str, password: &str, token: TokenHash) -> Result<()> {
        let mut tx = self.0.writer.begin().await?;
        let sql = Sql::new(
            "INSERT INTO players (id, name, login, shape, password, created_at) VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (id) DO UPDATE SET login = excluded.login, shape = excluded.shape, password = excluded.password
             WHERE players.password IS NULL",
        );
        let sql = sql.bind(id).bind(name).bind(names::fold(name)).bind(names::shape(name));
        if tx.run(sql.bind(password).bind(Timestamp::now())).await? == 0 {
            return Err(Error::Conflict("the player has registered already".into()));
        }
        let sql = Sql::new(
            "INSERT INTO tokens (hash, player, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        );
        tx.run(sql.bind(token).bind(id).bind(Timestamp::now())).await?;
        rename(&mut tx, id, name).await?;
        tx.commit().await
    }

    /// Gives a guest another name, in their old games too.
    pub async fn rename(&self, id: Uuid, name: &str) -> Result<()> {
        let mut tx = self.0.writer.begin().await?;
        rename(&mut tx, id, name).await?;
        tx.commit().await
    }

    /// Logs in, unless the password's hash is no longer the one that was checked.
    pub async fn add_token(&self, id: Uuid, password: &str, token: TokenHash) -> Result<bool> {
        let mut tx = self.0.writer.begin().await?;
        // An update, so that a change of password on another node waits for this login or comes before it.
        let sql = Sql::new("UPDATE players SET banned = 0 WHERE id = $1 AND password = $2 AND banned = 0");
        let unchanged = tx.run(sql.bind(id).bind(password)).await? == 1;
        if unchanged {
            let add = Sql::new("INSERT INTO tokens (hash, player, created_at) VALUES ($1, $2, $3)");
            let trim = Sql::new(
                "DELETE FROM tokens WHERE player = $1
                 AND hash NOT IN (SELECT hash FROM tokens WHERE player = $1 ORDER BY created_at DESC LIMIT $2)",
            );
            tx.run(add.bind(token).bind(id).bind(Timestamp::now())).await?;
            tx.run(trim.bind(id).bind(TOKENS_A_PLAYER)).await?;
        }
        tx.commit().await?;
        Ok(unchanged)
    }

    /// Logs one token out.
    pub async fn remove_token(&self, id: Uuid, token: TokenHash) -> Result<()> {
        let mut tx = self.0.writer.begin().await?;
        tx.run(Sql::new("DELETE FROM tokens WHERE hash = $1").bind(token)).await?;
        Notice::Player(id).post(&mut tx).await?;
        tx.commit().await
    }

    /// Sets a registered player's password hash, and logs out every token but `keep`.
    pub async fn set_password(&self, id: Uuid, password: &str, keep: Option<TokenHash>) -> Result<()> {
        let mut tx = self.0.writer.begin().await?;
        let sql = Sql::new("UPDATE players SET password = $2 WHERE id = $1 AND password IS NOT NULL");
        tx.run(sql.bind(id).bind(password)).await?;
        let sql = Sql::new("DELETE FROM tokens WHERE player = $1 AND hash <> $2");
        tx.run(sql.bind(id).bind(keep.unwrap_or(TokenHash([0; 32])))).await?;
        Notice::Player(id).post(&mut tx).await?;
        tx.commit().await
    }

    /// The access key that this database keeps, which is `candidate` if it had none.
    pub async fn access_key(&self, candidate: &str) -> Result<String> {
        let sql = Sql::new("INSERT INTO meta (name, text) VALUES ('access_key', $1) ON CONFLICT DO NOTHING");
        self.0.writer.run(vec![sql.bind(candidate)]).await?;
        let row = self.read_one(Sql::new("SELECT text FROM meta WHERE name = 'access_key'")).await?;
        row.ok_or_else(|| Error::Unavailable("the access key was not kept".into()))?.get(0)
    }
}

pub(crate) async fn rename(tx: &mut Tx<'_>, id: Uuid, name: &str) -> Result<()> {
    tx.run(Sql::new("UPDATE players SET name = $2 WHERE id = $1").bind(id).bind(name)).await?;
    tx.run(Sql::new("UPDATE seats SET name = $2 WHERE player = $1").bind(id).bind(names::fold(name))).await?;
    Notice::Renamed(id).post(tx).await
}
