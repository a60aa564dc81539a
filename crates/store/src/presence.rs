//! Who is connected to the other nodes of a cluster. Postgres only.

use std::collections::HashMap;

use uuid::Uuid;

use crate::error::Result;
use crate::key::GameKey;
use crate::store::{KEYS_A_QUERY, Store};

/// A node without a heartbeat for this long has lost its sockets.
const SILENT_MS: i64 = 4000;
const FORGOTTEN_MS: i64 = 24 * 3600 * 1000;

/// Who follows a game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Presence {
    /// A bit for each seat whose player is connected.
    pub seats: u8,
    /// How many other sockets follow.
    pub watchers: u32,
}

impl Presence {
    /// The followers of both.
    pub fn and(self, other: Self) -> Self {
        Self { seats: self.seats | other.seats, watchers: self.watchers.saturating_add(other.watchers) }
    }
}

impl Store {
    /// Records who follows these games on this node.
    pub async fn set_presence(&self, node: Uuid, games: &HashMap<Uuid, Presence>) -> Result<()> {
        let (gone, here): (Vec<_>, Vec<_>) =
            games.iter().partition(|(_, presence)| **presence == Presence::default());
        let mut tx = self.shared.writer.begin().await?;
        execute_for_rows!(
            tx,
            "INSERT INTO presence (game, node, seats, watchers) ",
            here,
            |(game, presence)| [
                GameKey::of(**game),
                node,
                i64::from(presence.seats),
                i64::from(presence.watchers)
            ],
            " ON CONFLICT (game, node) DO UPDATE SET seats = excluded.seats, watchers = excluded.watchers"
        );
        execute_for_rows!(
            tx,
            "DELETE FROM presence WHERE (game, node) IN (",
            gone,
            |(game, _)| [GameKey::of(**game), node],
            ")"
        );
        tx.commit().await
    }

    /// Who follows these games on the other nodes that are alive at `now`.
    pub async fn presence_elsewhere(
        &self,
        node: Uuid,
        games: &[GameKey],
        now: i64,
    ) -> Result<HashMap<GameKey, Presence>> {
        let sql = "SELECT p.game, p.seats, p.watchers FROM presence p JOIN nodes n ON n.id = p.node WHERE p.game IN";
        let mut found: HashMap<GameKey, Presence> = HashMap::new();
        for games in games.chunks(KEYS_A_QUERY) {
            let rows: Vec<(GameKey, i64, i64)> =
                read!(self, |pool| with_list!(sql, games, "AND p.node <> ")
                    .push_bind(node)
                    .push(" AND n.at > ")
                    .push_bind(now - SILENT_MS)
                    .build_query_as()
                    .fetch_all(pool))?;
            for (game, seats, watchers) in rows {
                let sum = found.entry(game).or_default();
                *sum = sum.and(Presence { seats: seats as u8, watchers: watchers as u32 });
            }
        }
        Ok(found)
    }

    /// Forgets a node that is stopping, and those that died long ago.
    pub async fn forget_node(&self, node: Uuid, now: i64) -> Result<()> {
        let sql = "WITH gone AS (DELETE FROM nodes WHERE id = $1 OR at < $2 RETURNING id)
                   DELETE FROM presence WHERE node IN (SELECT id FROM gone)";
        let mut tx = self.shared.writer.for_one_statement().await?;
        execute!(tx, sqlx::query(sql).bind(node).bind(now - FORGOTTEN_MS))?;
        tx.commit().await
    }
}
