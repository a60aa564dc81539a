//! Who wants no games with whom.

use sqlx::query;
use uuid::Uuid;

use crate::error::Result;
use crate::key::GameKey;
use crate::store::{KEYS_A_QUERY, Store};

impl Store {
    /// Adds or lifts a block.
    pub async fn set_blocked(&self, player: Uuid, other: Uuid, is_blocked: bool) -> Result<()> {
        let sql = match is_blocked {
            true => "INSERT INTO blocks (player, blocked) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            false => "DELETE FROM blocks WHERE player = $1 AND blocked = $2",
        };
        write_one!(self, query(sql).bind(player).bind(other)).map(drop)
    }

    /// Whether the creator of this game blocks the player.
    pub async fn is_blocked_from(&self, game: Uuid, player: Uuid) -> Result<bool> {
        let sql = "SELECT (SELECT 1 FROM blocks WHERE player = (SELECT creator FROM games WHERE key = $1) AND blocked = $2) IS NOT NULL";
        read!(self, |pool| sqlx::query_scalar(sql).bind(GameKey::of(game)).bind(player).fetch_one(pool))
    }

    /// Each of these players with each one whom they block.
    pub async fn blocks(&self, players: &[Uuid]) -> Result<Vec<(Uuid, Uuid)>> {
        let (sql, mut found) = ("SELECT player, blocked FROM blocks WHERE player IN", Vec::new());
        for players in players.chunks(KEYS_A_QUERY) {
            found.extend(read!(self, |pool| with_list!(sql, players, "")
                .build_query_as::<(Uuid, Uuid)>()
                .fetch_all(pool))?);
        }
        Ok(found)
    }
}
