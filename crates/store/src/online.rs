//! Who has a socket on each node of a cluster. Postgres only.

use uuid::Uuid;

use crate::error::Result;
use crate::presence::SILENT_MS;
use crate::store::Store;

impl Store {
    /// Records who has come to this node, and who has gone.
    pub async fn set_online(&self, node: Uuid, come: &[Uuid], gone: &[Uuid]) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        execute_for_rows!(
            tx,
            "INSERT INTO online (node, player) ",
            come,
            |player| [node, *player],
            " ON CONFLICT DO NOTHING"
        );
        execute_for_rows!(
            tx,
            "DELETE FROM online WHERE (node, player) IN (",
            gone,
            |player| [node, *player],
            ")"
        );
        tx.commit().await
    }

    /// Who is on the other nodes at `now`.
    pub async fn online_elsewhere(&self, node: Uuid, now: i64) -> Result<Vec<Uuid>> {
        let sql = "SELECT o.player FROM nodes n CROSS JOIN online o WHERE n.id <> $1 AND n.at > $2 AND NOT n.stopped AND o.node = n.id";
        read!(self, |pool| sqlx::query_scalar(sql).bind(node).bind(now - SILENT_MS).fetch_all(pool))
    }
}
