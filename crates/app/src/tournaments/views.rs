//! Reading tournaments.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hexhall_lobby::{Error, rows};
use hexhall_protocol::tournament::{Tournament, TournamentPage, TournamentSummary};
use hexhall_protocol::{Player, Status, Timestamp, Uuid};
use hexhall_room::stored::Word;
use hexhall_store::Viewer;
use serde::Deserialize;
use utoipa::IntoParams;

use super::journal::Loaded;
use super::runner::player;
use crate::app::App;
use crate::query::{Paging, page};

/// Names can change, and time pass, while the journal does not.
const VIEW_LASTS: Duration = Duration::from_secs(1);

/// The filters of `GET /tournaments`.
#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct TournamentQuery {
    status: Option<Status>,
    /// 50 unless told, and never over 1000.
    #[param(minimum = 1)]
    limit: Option<u32>,
    /// The `next` of the page before.
    cursor: Option<Uuid>,
}

/// All who watch a tournament share one answer.
pub(super) struct CachedView {
    journal_length: u32,
    made: Instant,
    json: Arc<[u8]>,
}

fn summary(Loaded { row, terms, settings, .. }: &Loaded, organiser: Player) -> TournamentSummary {
    let (status, created_at) =
        (Status::from_word(&row.status).unwrap_or(Status::Aborted), Timestamp::from_millis(row.created_at));
    let (name, rules) = (settings.name.clone(), terms.rules.clone());
    let mut summary = TournamentSummary::new(
        row.id,
        name,
        settings.format,
        status,
        rules,
        terms.clock,
        terms.rated,
        terms.visibility,
        organiser,
        created_at,
    );
    (summary.starts_at, summary.rounds, summary.minutes) =
        (settings.starts_at, settings.rounds, settings.minutes);
    (summary.games_per_pair, summary.break_seconds) = (settings.games_per_pair, settings.break_seconds);
    (summary.round, summary.entrants) = (row.round as u32, row.entrants as u32);
    summary
}

impl App {
    /// A page of the tournaments that `viewer` may find.
    pub async fn list_tournaments(
        &self,
        query: &TournamentQuery,
        viewer: Viewer,
    ) -> Result<TournamentPage, Error> {
        let (store, limit) = (&self.history.store, Paging { limit: query.limit, cursor: None }.limit()?);
        let (found, next) = page(
            store.tournaments(viewer, query.status.map(Word::word), query.cursor, limit + 1).await?,
            limit,
            |row| row.id,
        );
        let people = rows::people(store, found.iter().map(|row| row.organiser).collect()).await?;
        let readable = found.into_iter().filter_map(|row| Loaded::new(row).inspect_err(Error::log).ok());
        Ok(TournamentPage::new(
            readable.map(|loaded| summary(&loaded, people.get(loaded.row.organiser))).collect(),
            next,
        ))
    }

    /// A [`Tournament`] as JSON.
    pub async fn tournament_json(&self, id: Uuid) -> Result<Arc<[u8]>, Error> {
        let slot = self.tournaments.slot(id);
        let mut slot = slot.lock().await;
        let current = Loaded::current(&self.store, id, slot.take()).await?;
        let (journal_length, loaded) = (current.state.journal_length(), slot.insert(current));
        if let Some(view) = loaded
            .view
            .as_ref()
            .filter(|view| view.journal_length == journal_length && view.made.elapsed() < VIEW_LASTS)
        {
            return Ok(view.json.clone());
        }
        let view = self.view_of(loaded).await?;
        let json = self.history.pool.run(move || serde_json::to_vec(&view).unwrap_or_default()).await?.into();
        Ok(loaded.view.insert(CachedView { journal_length, made: Instant::now(), json }).json.clone())
    }

    /// A tournament's standings as CSV.
    pub async fn tournament_csv(&self, id: Uuid) -> Result<String, Error> {
        let slot = self.tournaments.slot(id);
        let mut slot = slot.lock().await;
        let current = Loaded::current(&self.store, id, slot.take()).await?;
        Ok(super::csv::standings(&self.view_of(slot.insert(current)).await?))
    }

    pub(super) async fn view_of(&self, loaded: &Loaded) -> Result<Tournament, Error> {
        let people =
            rows::people(&self.history.store, [loaded.state.people(), vec![loaded.row.organiser]].concat())
                .await?;
        Ok(loaded.state.view(
            summary(loaded, people.get(loaded.row.organiser)),
            &|who| player(who, &people),
            self.clock.now(),
        ))
    }
}
