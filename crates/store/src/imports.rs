//! What a player has imported.

use std::collections::HashMap;

use sqlx::query;
use uuid::Uuid;

use crate::error::Result;
use crate::key::GameKey;
use crate::store::{KEYS_A_QUERY, Store};

impl Store {
    /// The games that `owner` has made with any of these nonces.
    pub async fn games_by_nonce(
        &self,
        owner: Option<Uuid>,
        nonces: &[&str],
    ) -> Result<HashMap<String, Uuid>> {
        let mut found = HashMap::new();
        for nonces in nonces.chunks(KEYS_A_QUERY) {
            found.extend(read!(self, |pool| sqlx::QueryBuilder::new(
                "SELECT * FROM (SELECT column1, (SELECT id FROM games WHERE creator = "
            )
            .push_bind(owner.unwrap_or_default())
            .push(" AND nonce = column1) AS id FROM (")
            .push_values(nonces, |mut values, nonce| _ = values.push_bind(*nonce))
            .push(") nonces) found WHERE id IS NOT NULL")
            .build_query_as::<(String, Uuid)>()
            .fetch_all(pool))?);
        }
        Ok(found)
    }

    /// Gives a game another nonce, and tells whether it still had the old one.
    pub async fn replace_nonce(&self, game: Uuid, old: &str, new: &str) -> Result<bool> {
        let sql = "UPDATE games SET nonce = $3 WHERE key = $1 AND nonce = $2";
        let mut tx = self.shared.writer.for_one_statement().await?;
        let changed = execute!(tx, query(sql).bind(GameKey::of(game)).bind(old).bind(new))?;
        tx.commit().await.map(|()| changed == 1)
    }

    /// The sum of the `bytes` of a player's imports.
    pub async fn imported_bytes(&self, player: Uuid) -> Result<i64> {
        let sql = "SELECT coalesce((SELECT bytes FROM import_totals WHERE player = $1), 0)";
        read!(self, |pool| sqlx::query_scalar(sql).bind(player).fetch_one(pool))
    }
}
