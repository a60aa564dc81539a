//! Each player's notices. They are written as an [`Effect`](crate::Effect) of what they tell of.

use std::collections::BTreeMap;

use sqlx::query;
use uuid::Uuid;

use crate::error::Result;
use crate::jobs::JobRow;
use crate::store::{KEYS_A_QUERY, Store};
use crate::writer::Transaction;

/// A player keeps this many of their newest.
pub const NOTICES_KEPT: i64 = 500;

/// One notice.
#[derive(Debug, Clone, Default, sqlx::FromRow)]
#[allow(missing_docs, reason = "these are the columns of `notices`")]
pub struct NoticeRow {
    pub player: Uuid,
    /// The store numbers a new one.
    pub n: i64,
    pub kind: String,
    pub at: i64,
    pub game: Option<Uuid>,
    pub tournament: Option<Uuid>,
    pub actor: Option<Uuid>,
    pub detail: Option<String>,
}

/// Writers of a player's counter wait for each other, so notices commit in their order, and a reader skips none.
pub(crate) async fn add(tx: &mut Transaction<'_>, notices: &[(&NoticeRow, Option<&JobRow>)]) -> Result<()> {
    let (mut counts, mut newest_first) = (BTreeMap::<Uuid, i64>::new(), Vec::new());
    for (notice, _) in notices.iter().rev() {
        let later = counts.entry(notice.player).or_default();
        newest_first.push((*later, notice));
        *later += 1;
    }
    execute_for_rows!(
        tx,
        "INSERT INTO inboxes (player, last_n) ",
        Vec::from_iter(counts),
        |(player, count)| [*player, *count],
        " ON CONFLICT (player) DO UPDATE SET last_n = inboxes.last_n + excluded.last_n"
    );
    execute_for_rows!(
        tx,
        "INSERT INTO notices (player, n, kind, at, game, tournament, actor, detail)
         SELECT column1, (SELECT last_n FROM inboxes WHERE player = column1) - column2,
                column3, column4, column5, column6, column7, column8 FROM (",
        newest_first,
        |(later, new)| [
            new.player,
            *later,
            &new.kind,
            new.at,
            new.game,
            new.tournament,
            new.actor,
            &new.detail
        ],
        ") AS new"
    );
    execute_for_rows!(
        tx,
        "DELETE FROM notices WHERE (player, n) IN (
             SELECT column1, (SELECT last_n FROM inboxes WHERE player = column1) - column2 FROM (",
        newest_first,
        |(later, new)| [new.player, later + NOTICES_KEPT],
        ") AS new)"
    );
    let pushes: Vec<_> = notices.iter().filter_map(|(notice, job)| Some((notice.player, (*job)?))).collect();
    execute_for_rows!(
        tx,
        "INSERT INTO jobs (id, queue, body, due, attempts) SELECT column2, column3, column4, 0, 0 FROM (",
        pushes,
        |(player, job)| [*player, job.id, &job.queue, &job.body],
        ") AS new WHERE (SELECT 1 FROM push_subscriptions WHERE player = column1 LIMIT 1) IS NOT NULL"
    );
    Ok(())
}

impl Store {
    /// A player's notices after number `after`, oldest first.
    pub async fn notices(&self, player: Uuid, after: i64) -> Result<Vec<NoticeRow>> {
        let sql = "SELECT * FROM notices WHERE player = $1 AND n > $2 ORDER BY n";
        read!(self, |pool| sqlx::query_as(sql).bind(player).bind(after).fetch_all(pool))
    }

    /// How many of the notices that a player still has are unread.
    pub async fn unread_notices(&self, player: Uuid) -> Result<i64> {
        let sql = "SELECT last_n - read_n FROM inboxes WHERE player = $1";
        let unread: Option<i64> =
            read!(self, |pool| sqlx::query_scalar(sql).bind(player).fetch_optional(pool))?;
        Ok(unread.unwrap_or(0).min(NOTICES_KEPT))
    }

    /// The number of the last notice of each of these players who has one.
    pub async fn last_notices(&self, players: &[Uuid]) -> Result<Vec<(Uuid, i64)>> {
        let (sql, mut found) = ("SELECT player, last_n FROM inboxes WHERE player IN", Vec::new());
        for players in players.chunks(KEYS_A_QUERY) {
            found.extend(read!(self, |pool| with_list!(sql, players, "")
                .build_query_as::<(Uuid, i64)>()
                .fetch_all(pool))?);
        }
        Ok(found)
    }

    /// Marks a player's notices as read, up to number `n`.
    pub async fn mark_read(&self, player: Uuid, n: i64) -> Result<()> {
        let sql = "UPDATE inboxes SET read_n = CASE WHEN last_n < $2 THEN last_n ELSE $2 END WHERE player = $1 AND read_n < $2";
        write_one!(self, query(sql).bind(player).bind(n)).map(drop)
    }
}
