//! Who is connected to the other nodes of a cluster. Postgres only.

use std::collections::HashMap;

use hexhall_protocol::{Timestamp, Uuid};

use crate::sql::{Arg, Dialect, Sql};
use crate::{GameKey, Result, Store};

/// A node that has not beaten for this long has lost its sockets.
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
    pub async fn set_presence(&self, node: Uuid, games: &[(GameKey, Presence)]) -> Result<()> {
        let (gone, here): (Vec<_>, Vec<_>) =
            games.iter().partition(|(_, presence)| *presence == Presence::default());
        let here = here.into_iter().map(|(game, presence): &(GameKey, Presence)| {
            [Arg::from(*game), node.into(), presence.seats.into(), presence.watchers.into()]
        });
        let mut statements = Dialect::Postgres.rows(
            "INSERT INTO presence (game, node, seats, watchers) VALUES",
            here.collect(),
            "ON CONFLICT (game, node) DO UPDATE SET seats = excluded.seats, watchers = excluded.watchers",
        );
        let gone = gone.into_iter().map(|(game, _)| [Arg::from(*game), node.into()]);
        statements.extend(Dialect::Postgres.rows(
            "DELETE FROM presence WHERE (game, node) IN (VALUES",
            gone.collect(),
            ")",
        ));
        self.0.writer.run(statements).await
    }

    /// Who follows these games on the living nodes other than this one.
    pub async fn presence_elsewhere(
        &self,
        node: Uuid,
        games: &[GameKey],
    ) -> Result<HashMap<GameKey, Presence>> {
        let mut found: HashMap<GameKey, Presence> = HashMap::new();
        for some in games.chunks(512) {
            let sql = Sql::new(
                "SELECT p.game, p.seats, p.watchers FROM presence p JOIN nodes n ON n.id = p.node
                 WHERE p.node <> $1 AND n.at > $2 AND p.game IN ",
            );
            let mut sql = sql.bind(node).bind(Timestamp::now().millis() - SILENT_MS);
            sql.push_list(some);
            for row in self.read(sql).await? {
                let sum = found.entry(GameKey(row.get(0)?)).or_default();
                *sum = sum.and(Presence { seats: row.number(1)?, watchers: row.number(2)? });
            }
        }
        Ok(found)
    }

    /// Forgets a node that is stopping, and those that died long ago.
    pub async fn forget_node(&self, node: Uuid) -> Result<()> {
        let sql = Sql::new(
            "WITH gone AS (DELETE FROM nodes WHERE id = $1 OR at < $2 RETURNING id)
             DELETE FROM presence WHERE node IN (SELECT id FROM gone)",
        );
        self.0.writer.run(vec![sql.bind(node).bind(Timestamp::now().millis() - FORGOTTEN_MS)]).await
    }
}
