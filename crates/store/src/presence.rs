//! Who is connected to the other nodes of a cluster. Postgres only.

use std::collections::HashMap;

use uuid::Uuid;

use crate::error::Result;
use crate::key::GameKey;
use crate::store::{KEYS_A_QUERY, Store};

/// A node without a heartbeat for this long has lost its sockets.
pub(crate) const SILENT_MS: i64 = 4000;
/// One without for this long may be frozen.
const LATE_MS: i64 = 1500;
const FORGOTTEN_MS: i64 = 24 * 3600 * 1000;

/// Who follows a game.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Presence {
    /// A bit for each seat whose player is connected.
    pub seats: u8,
    /// How many other sockets follow.
    pub watchers: u32,
}

/// Who follows a game on other nodes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Elsewhere {
    /// On those that are alive.
    pub presence: Presence,
    /// A bit for each seat whose player was only on nodes that have since stopped or are late.
    pub stranded: u8,
    /// The last heartbeat of those nodes.
    pub stranded_at: i64,
}

impl Presence {
    /// The followers of both.
    pub fn and(self, other: Self) -> Self {
        Self { seats: self.seats | other.seats, watchers: self.watchers.saturating_add(other.watchers) }
    }
}

impl Store {
    /// Records who follows these games on this node, with the ids of their watchers.
    pub async fn set_presence(&self, node: Uuid, games: &HashMap<Uuid, (Presence, Vec<Uuid>)>) -> Result<()> {
        let (gone, here): (Vec<_>, Vec<_>) =
            games.iter().partition(|(_, (presence, _))| *presence == Presence::default());
        let mut tx = self.shared.writer.begin().await?;
        execute_for_rows!(
            tx,
            "INSERT INTO presence (game, node, seats, watchers, named) ",
            here,
            |(game, (presence, named))| [
                GameKey::of(**game),
                node,
                i64::from(presence.seats),
                i64::from(presence.watchers),
                named.iter().map(Uuid::to_string).collect::<Vec<_>>().join(" ")
            ],
            " ON CONFLICT (game, node) DO UPDATE SET seats = excluded.seats, watchers = excluded.watchers, named = excluded.named"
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

    /// Who follows these games on the other nodes at `now`.
    pub async fn presence_elsewhere(
        &self,
        node: Uuid,
        games: &[GameKey],
        now: i64,
    ) -> Result<HashMap<GameKey, Elsewhere>> {
        let sql = "SELECT p.game, p.seats, p.watchers, n.at, n.stopped FROM presence p JOIN nodes n ON n.id = p.node WHERE p.game IN";
        let mut rows: Vec<(GameKey, i64, i64, i64, bool)> = Vec::new();
        for games in games.chunks(KEYS_A_QUERY) {
            rows.extend(read!(self, |pool| with_list!(sql, games, "AND p.node <> ")
                .push_bind(node)
                .build_query_as::<(GameKey, i64, i64, i64, bool)>()
                .fetch_all(pool))?);
        }
        // A seat's latest node decides whether it is stranded.
        rows.sort_unstable_by_key(|(.., at, stopped)| (!stopped && now - at <= LATE_MS, *at));
        let mut found: HashMap<GameKey, Elsewhere> = HashMap::new();
        for (game, seats, watchers, at, stopped) in rows {
            let (sum, seats) = (found.entry(game).or_default(), seats as u8);
            if !stopped && now - at < SILENT_MS {
                sum.presence = sum.presence.and(Presence { seats, watchers: watchers as u32 });
            }
            match stopped || now - at > LATE_MS {
                true if seats != 0 => (sum.stranded, sum.stranded_at) = (seats, at),
                _ => sum.stranded &= !seats,
            }
        }
        Ok(found)
    }

    /// The players who watch a game on the other nodes at `now`.
    pub async fn watchers_elsewhere(&self, node: Uuid, game: Uuid, now: i64) -> Result<Vec<Uuid>> {
        let sql = "SELECT p.named FROM presence p JOIN nodes n ON n.id = p.node
                   WHERE p.game = $1 AND n.id <> $2 AND n.at > $3 AND NOT n.stopped";
        let lists: Vec<String> = read!(self, |pool| sqlx::query_scalar(sql)
            .bind(GameKey::of(game))
            .bind(node)
            .bind(now - SILENT_MS)
            .fetch_all(pool))?;
        Ok(lists.iter().flat_map(|list| list.split(' ')).filter_map(|id| id.parse().ok()).collect())
    }

    /// Marks a node as stopped, and forgets those that stopped or died long ago.
    pub async fn stop_node(&self, node: Uuid, now: i64) -> Result<()> {
        let sql = "WITH own AS (UPDATE nodes SET stopped = true WHERE id = $1),
                        gone AS (DELETE FROM nodes WHERE id <> $1 AND at < $2 RETURNING id),
                        offline AS (DELETE FROM online WHERE node = $1 OR node IN (SELECT id FROM gone))
                   DELETE FROM presence WHERE node IN (SELECT id FROM gone)";
        let mut tx = self.shared.writer.for_one_statement().await?;
        execute!(tx, sqlx::query(sql).bind(node).bind(now - FORGOTTEN_MS))?;
        tx.commit().await
    }
}
