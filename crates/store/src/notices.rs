//! Changes made behind a running server's back, by a command or another node.

use hexhall_protocol::{Timestamp, Uuid};

use crate::sql::Sql;
use crate::writer::Tx;
use crate::{Result, Store};

const KEPT_FOR_MS: i64 = 24 * 3600 * 1000;

/// Something that servers may hold in memory has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notice {
    /// This player's tokens or ban.
    Player(Uuid),
    /// This player's name, and their tokens and chat if they have been erased.
    Renamed(Uuid),
    /// This game, which has been deleted.
    Deleted(Uuid),
}

impl Notice {
    /// The counter makes notices commit in the order of their ids, so a reader never skips one.
    pub(crate) async fn post(self, tx: &mut Tx<'_>) -> Result<()> {
        let (kind, subject) = match self {
            Self::Player(id) => ("player", id),
            Self::Renamed(id) => ("renamed", id),
            Self::Deleted(id) => ("deleted", id),
        };
        let (id, now) = (tx.count("notice").await?, Timestamp::now());
        let sql = Sql::new("INSERT INTO notices (id, at, kind, subject) VALUES ($1, $2, $3, $4)");
        tx.run(sql.bind(id).bind(now).bind(kind).bind(subject)).await?;
        let sql = Sql::new(
            "DELETE FROM notices WHERE id < (SELECT id FROM notices WHERE at > $1 ORDER BY id LIMIT 1)",
        );
        tx.run(sql.bind(now.millis() - KEPT_FOR_MS)).await.map(drop)
    }
}

impl Store {
    /// The id of the latest notice.
    pub async fn last_notice(&self) -> Result<i64> {
        let row = self.read_one(Sql::new("SELECT number FROM meta WHERE name = 'notice'")).await?;
        row.map_or(Ok(0), |row| row.get(0))
    }

    /// The notices after this id, in order, with their ids.
    pub async fn notices(&self, after: i64) -> Result<Vec<(i64, Notice)>> {
        let sql = Sql::new("SELECT id, kind, subject FROM notices WHERE id > $1 ORDER BY id LIMIT 1000");
        let mut notices = Vec::new();
        for row in self.read(sql.bind(after)).await? {
            let notice = match row.text(1)? {
                "renamed" => Notice::Renamed,
                "deleted" => Notice::Deleted,
                _ => Notice::Player,
            };
            notices.push((row.get(0)?, notice(row.get(2)?)));
        }
        Ok(notices)
    }
}
