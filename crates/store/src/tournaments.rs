//! Tournaments: a row for lists, and a journal that the store does not read.

use sqlx::{AssertSqlSafe, query};
use uuid::Uuid;

use crate::commit::EventRow;
use crate::error::Result;
use crate::filter::Viewer;
use crate::store::Store;
use crate::writer::Transaction;

/// A tournament as lists read it.
#[derive(Debug, Clone, sqlx::FromRow)]
#[allow(missing_docs, reason = "these are the columns of `tournaments`")]
pub struct TournamentRow {
    pub id: Uuid,
    pub created_at: i64,
    pub organiser: Uuid,
    pub listed: i64,
    pub terms: String,
    pub settings: String,
    pub status: String,
    pub round: i64,
    pub entrants: i64,
}

/// One step of a tournament.
#[derive(Debug, Clone)]
pub struct TournamentAppend {
    /// As it is afterwards. The first append adds the row.
    pub row: TournamentRow,
    /// Numbered on from the tournament's last. They conflict if those numbers are taken.
    pub events: Vec<EventRow>,
    /// The people who have entered with it.
    pub entrants: Vec<Uuid>,
}

/// Stores the steps, and makes their tournaments and those in `woken` due.
pub(crate) async fn add(
    tx: &mut Transaction<'_>,
    appends: &[&TournamentAppend],
    mut woken: Vec<Uuid>,
) -> Result<()> {
    for TournamentAppend { row, events, entrants } in appends {
        execute_for_rows!(
            tx,
            "INSERT INTO tournaments (id, created_at, organiser, listed, terms, settings, status, round, entrants) ",
            [row],
            |row| [
                row.id,
                row.created_at,
                row.organiser,
                row.listed,
                &row.terms,
                &row.settings,
                &row.status,
                row.round,
                row.entrants
            ],
            " ON CONFLICT (id) DO UPDATE SET status = excluded.status, round = excluded.round, entrants = excluded.entrants"
        );
        execute_for_rows!(
            tx,
            "INSERT INTO tournament_events (tournament, n, at, body) ",
            events,
            |event| [row.id, i64::from(event.n), event.at, &event.body],
            ""
        );
        execute_for_rows!(
            tx,
            "INSERT INTO entrants (player, tournament) ",
            entrants,
            |player| [*player, row.id],
            " ON CONFLICT DO NOTHING"
        );
        woken.push(row.id);
    }
    woken.sort_unstable();
    woken.dedup();
    execute_for_rows!(
        tx,
        "UPDATE tournaments SET due = 0, wakes = wakes + 1 WHERE id IN (",
        woken,
        |id| [*id],
        ")"
    );
    Ok(())
}

impl Store {
    /// The tournament with this id.
    pub async fn tournament(&self, id: Uuid) -> Result<Option<TournamentRow>> {
        read!(self, |pool| sqlx::query_as("SELECT * FROM tournaments WHERE id = $1")
            .bind(id)
            .fetch_optional(pool))
    }

    /// Up to `limit` tournaments that `viewer` may find, newest first, from the one with the id `first` on.
    pub async fn tournaments(
        &self,
        viewer: Viewer,
        status: Option<&str>,
        first: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<TournamentRow>> {
        let conditions = [
            (viewer != Viewer::Host).then_some(
                "AND (listed = 1 OR organiser = $1 OR (SELECT 1 FROM entrants WHERE player = $1 AND tournament = t.id) IS NOT NULL)",
            ),
            status.map(|_| "AND status = $2"),
            first.map(|_| "AND (created_at, id) <= (SELECT created_at, id FROM tournaments WHERE id = $3)"),
        ];
        let conditions = conditions.map(Option::unwrap_or_default).join(" ");
        let sql = format!(
            "SELECT * FROM tournaments t WHERE 1 = 1 {conditions} ORDER BY created_at DESC, id DESC LIMIT $4"
        );
        read!(self, |pool| sqlx::query_as(AssertSqlSafe(sql))
            .bind(viewer.player())
            .bind(status)
            .bind(first)
            .bind(i64::from(limit))
            .fetch_all(pool))
    }

    /// The waiting and running tournaments that a player organises or has entered, each with its organiser.
    pub async fn open_tournaments(&self, player: Uuid) -> Result<Vec<(Uuid, Uuid)>> {
        let sql = "SELECT id, organiser FROM tournaments t WHERE status IN ('waiting', 'playing')
                   AND (organiser = $1 OR (SELECT 1 FROM entrants WHERE player = $1 AND tournament = t.id) IS NOT NULL)";
        read!(self, |pool| sqlx::query_as(sql).bind(player).fetch_all(pool))
    }

    /// A tournament's events after number `after`, in order.
    pub async fn tournament_events(&self, id: Uuid, after: u32) -> Result<Vec<EventRow>> {
        let sql = "SELECT n, at, CAST(NULL AS uuid) AS author, body FROM tournament_events WHERE tournament = $1 AND n > $2 ORDER BY n";
        read!(self, |pool| sqlx::query_as(sql).bind(id).bind(i64::from(after)).fetch_all(pool))
    }

    /// The tournaments that need a server at this time, each with how often it has been woken.
    pub async fn due_tournaments(&self, now: i64) -> Result<Vec<(Uuid, i64)>> {
        read!(self, |pool| sqlx::query_as("SELECT id, wakes FROM tournaments WHERE due <= $1")
            .bind(now)
            .fetch_all(pool))
    }

    /// Sets when a tournament next needs a server, unless it has been woken again.
    pub async fn postpone_tournament(&self, id: Uuid, wakes: i64, due: Option<i64>) -> Result<()> {
        let sql = "UPDATE tournaments SET due = $3 WHERE id = $1 AND wakes = $2";
        write_one!(self, query(sql).bind(id).bind(wakes).bind(due)).map(drop)
    }
}
