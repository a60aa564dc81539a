//! Changing players, their passwords and their tokens.

use sqlx::query;
use uuid::Uuid;

use crate::effects::Effect;
use crate::error::{Error, Result};
use crate::invalidations::Invalidation;
use crate::key::TokenHash;
use crate::meta::Meta;
use crate::names;
use crate::store::{Store, now};
use crate::writer::Transaction;

/// A login past this many ends the player's oldest.
const TOKENS_A_PLAYER: i64 = 100;
const ADD_TOKEN: &str =
    "INSERT INTO tokens (hash, player, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";

/// A player without a password, and their token.
#[derive(Debug, Clone)]
#[allow(missing_docs, reason = "these are the columns of `players` and `tokens`")]
pub struct NewGuest {
    pub id: Uuid,
    pub name: String,
    pub token: TokenHash,
    pub created_at: i64,
}

pub(crate) async fn add_guests(tx: &mut Transaction<'_>, guests: &[&NewGuest]) -> Result<()> {
    // A name that is taken becomes null, and fails, which saves asking first. For a join or an EXISTS,
    // Postgres may read every name.
    execute_for_rows!(
        tx,
        "INSERT INTO players (id, name, created_at)
         SELECT column1, CASE WHEN (SELECT 1 FROM players WHERE shape = column3) IS NULL
                               AND (SELECT 1 FROM players WHERE cased_shape = column4) IS NULL THEN column2 END, column5 FROM (",
        guests,
        |guest| [guest.id, &guest.name, names::shape(&guest.name), names::cased_shape(&guest.name), guest.created_at],
        ") AS guests"
    );
    execute_for_rows!(
        tx,
        "INSERT INTO tokens (hash, player, created_at) ",
        guests,
        |guest| [guest.token.bytes(), guest.id, guest.created_at],
        ""
    );
    Ok(())
}

impl Store {
    /// Registers a guest, who keeps their id and so their games, or else a new player with this id and
    /// token. `Conflict` means that the name is taken, or that the player has registered already.
    pub async fn register(
        &self,
        id: Uuid,
        name: &str,
        password: &str,
        is_engine: bool,
        token: TokenHash,
    ) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        let sql = "INSERT INTO players (id, name, login, shape, cased_shape, password, created_at, engine)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
                   ON CONFLICT (id) DO UPDATE SET login = $3, shape = $4, cased_shape = $5, password = $6, engine = $8
                   WHERE players.password IS NULL";
        let (login, shape, cased) = (names::fold(name), names::shape(name), names::cased_shape(name));
        if execute!(
            tx,
            query(sql)
                .bind(id)
                .bind(name)
                .bind(login)
                .bind(shape)
                .bind(cased)
                .bind(password)
                .bind(now())
                .bind(i64::from(is_engine))
        )? == 0
        {
            return Err(Error::Conflict("the player has registered already".into()));
        }
        execute!(tx, query(ADD_TOKEN).bind(token.bytes()).bind(id).bind(now()))?;
        rename(&mut tx, id, name).await?;
        tx.commit().await
    }

    /// Gives a guest another name, in their old games too.
    pub async fn rename(&self, id: Uuid, name: &str) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        rename(&mut tx, id, name).await?;
        tx.commit().await
    }

    /// Logs in, unless the password's hash is no longer the one that was checked.
    pub async fn add_token(&self, id: Uuid, password: &str, token: TokenHash) -> Result<bool> {
        let mut tx = self.shared.writer.begin().await?;
        // An update, so that a change of password on another node waits for this login or comes before it.
        let sql = "UPDATE players SET banned = 0 WHERE id = $1 AND password = $2 AND banned = 0";
        let is_unchanged = execute!(tx, query(sql).bind(id).bind(password))? == 1;
        if is_unchanged {
            let trim = "DELETE FROM tokens WHERE player = $1
                        AND hash NOT IN (SELECT hash FROM tokens WHERE player = $1 ORDER BY created_at DESC LIMIT $2)";
            execute!(tx, query(ADD_TOKEN).bind(token.bytes()).bind(id).bind(now()))?;
            execute!(tx, query(trim).bind(id).bind(TOKENS_A_PLAYER))?;
        }
        tx.commit().await.map(|()| is_unchanged)
    }

    /// Logs one token out.
    pub async fn remove_token(&self, id: Uuid, token: TokenHash) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        execute!(tx, query("DELETE FROM tokens WHERE hash = $1").bind(token.bytes()))?;
        Invalidation::Tokens(id).post(&mut tx).await?;
        tx.commit().await
    }

    /// Sets a registered player's password hash, and logs out every token but `keep`. `with` is stored with it.
    pub async fn set_password(
        &self,
        id: Uuid,
        password: &str,
        keep: Option<TokenHash>,
        with: &[Effect],
    ) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        let keep = keep.unwrap_or(TokenHash([0; 32]));
        execute!(
            tx,
            query("UPDATE players SET password = $2 WHERE id = $1 AND password IS NOT NULL")
                .bind(id)
                .bind(password)
        )?;
        execute!(
            tx,
            query("DELETE FROM tokens WHERE player = $1 AND hash <> $2").bind(id).bind(keep.bytes())
        )?;
        execute!(tx, query("DELETE FROM password_resets WHERE player = $1").bind(id))?;
        Invalidation::Tokens(id).post(&mut tx).await?;
        self.commit_with(tx, with).await
    }

    /// Stores the hash of a key with which a player may set their password once, in place of any other.
    pub async fn add_password_reset(
        &self,
        id: Uuid,
        key: TokenHash,
        expires: i64,
        with: &[Effect],
    ) -> Result<()> {
        let sql = "INSERT INTO password_resets (player, hash, expires) VALUES ($1, $2, $3)
                   ON CONFLICT (player) DO UPDATE SET hash = $2, expires = $3";
        let mut tx = self.shared.writer.begin().await?;
        execute!(tx, query(sql).bind(id).bind(key.bytes()).bind(expires))?;
        self.commit_with(tx, with).await
    }

    /// Uses such a key up, and gives its player.
    pub async fn take_password_reset(&self, key: TokenHash, now: i64) -> Result<Option<Uuid>> {
        let sql = "DELETE FROM password_resets WHERE hash = $1 AND expires > $2 RETURNING player";
        let mut tx = self.shared.writer.begin().await?;
        let players: Vec<Uuid> = on_writer!(tx, |connection| sqlx::query_scalar(sql)
            .bind(key.bytes())
            .bind(now)
            .fetch_all(connection))?;
        tx.commit().await.map(|()| players.first().copied())
    }

    /// Gives names that were registered without one their `cased_shape`. Of two that share it, the later gets none,
    /// and so both keep their names.
    pub(crate) async fn add_missing_shapes(&self) -> Result<()> {
        if self.meta(Meta::ShapesMissing).await?.is_none() {
            return Ok(());
        }
        let sql = "SELECT id, name FROM players WHERE login IS NOT NULL AND cased_shape IS NULL ORDER BY created_at";
        let players: Vec<(Uuid, String)> = read!(self, |pool| sqlx::query_as(sql).fetch_all(pool))?;
        let sql = "UPDATE players SET cased_shape = $2 WHERE id = $1 AND (SELECT 1 FROM players WHERE cased_shape = $2) IS NULL";
        for players in players.chunks(256) {
            let mut tx = self.shared.writer.begin().await?;
            for (id, name) in players {
                execute!(tx, query(sql).bind(id).bind(names::cased_shape(name)))?;
            }
            tx.commit().await?;
        }
        self.set_meta(&[(Meta::ShapesMissing, None)]).await
    }
}

pub(crate) async fn rename(tx: &mut Transaction<'_>, id: Uuid, name: &str) -> Result<()> {
    execute!(tx, query("UPDATE players SET name = $2 WHERE id = $1").bind(id).bind(name))?;
    execute!(tx, query("UPDATE seats SET name = $2 WHERE player = $1").bind(id).bind(names::fold(name)))?;
    Invalidation::Name(id).post(tx).await
}
