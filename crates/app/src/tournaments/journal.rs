//! The one way in which a tournament changes: catch up, decide, commit.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hexhall_lobby::{Error, refuse};
use hexhall_protocol::club::WebhookEvent;
use hexhall_protocol::{ErrorCode, NoticeKind, Refusal, Status, Timestamp, Uuid, Visibility};
use hexhall_room::stored::{Word, read_terms};
use hexhall_room::{GameStart, Terms};
use hexhall_store::{Effect, EventRow, NoticeRow, Store, TournamentAppend, TournamentRow, Viewer};
use hexhall_tournament::{Command, Entry, Event, Settings, Tournament, Who, Withdrawal};
use parking_lot::Mutex;

use super::views::CachedView;
use crate::app::App;
use crate::inbox;
use crate::jobs::Job;

const ATTEMPTS: usize = 16;
const KEPT_FOR: Duration = Duration::from_secs(120);

/// Empty until it is loaded, and from a decision until its commit.
type Slot = Arc<tokio::sync::Mutex<Option<Loaded>>>;

/// The tournaments that are in memory, each with when it was last used.
#[derive(Default)]
pub(crate) struct Tournaments(Mutex<HashMap<Uuid, (Slot, Instant)>>);

/// What is to be done to a tournament.
#[derive(Clone, Copy)]
pub(super) enum Work<'a> {
    /// The command that this gives, unless it refuses the asker.
    Command(&'a (dyn Fn(&Loaded) -> Result<Command, Refusal> + Sync)),
    /// Record results, pair, and start games.
    Advance,
}

pub(super) struct Loaded {
    pub row: TournamentRow,
    pub terms: Terms,
    pub settings: Settings,
    pub state: Tournament,
    pub view: Option<CachedView>,
}

impl Tournaments {
    pub(super) fn slot(&self, id: Uuid) -> Slot {
        let mut slots = self.0.lock();
        let (slot, used) = slots.entry(id).or_insert_with(|| (Slot::default(), Instant::now()));
        *used = Instant::now();
        slot.clone()
    }

    pub(super) fn drop_unused(&self) {
        let is_empty = |slot: &Slot| {
            Arc::strong_count(slot) == 1 && slot.try_lock().is_ok_and(|loaded| loaded.is_none())
        };
        self.0.lock().retain(|_, (slot, used)| used.elapsed() < KEPT_FOR && !is_empty(slot));
    }
}

fn damaged(id: Uuid, why: impl std::fmt::Display) -> Error {
    hexhall_store::Error::Damaged(format!("tournament {id}: {why}")).into()
}

impl Loaded {
    /// With none of its journal.
    pub fn new(row: TournamentRow) -> Result<Self, Error> {
        let terms = read_terms(&row.terms).map_err(|why| damaged(row.id, why))?;
        let settings: Settings = serde_json::from_str(&row.settings).map_err(|why| damaged(row.id, why))?;
        Ok(Self { row, terms, state: Tournament::new(settings.clone()), settings, view: None })
    }

    /// The same, by its id.
    pub async fn find(store: &Store, id: Uuid) -> Result<Self, Error> {
        let unknown = || Refusal::new(ErrorCode::NotFound, "there is no tournament with that id");
        Self::new(store.tournament(id).await?.ok_or_else(unknown)?)
    }

    /// The tournament as the database has it now, from `known` if that is given.
    pub async fn current(store: &Store, id: Uuid, known: Option<Self>) -> Result<Self, Error> {
        let mut loaded = match known {
            Some(known) => known,
            None => Self::find(store, id).await?,
        };
        for row in store.tournament_events(id, loaded.state.journal_length()).await? {
            let entry = serde_json::from_str(&row.body).map(|event| Entry {
                n: row.n,
                at: Timestamp::from_millis(row.at),
                event,
            });
            entry
                .ok()
                .and_then(|entry| loaded.state.follow(&entry))
                .ok_or_else(|| damaged(id, format!("entry {} does not fit", row.n)))?;
        }
        loaded.update_row();
        Ok(loaded)
    }

    fn update_row(&mut self) {
        let (row, state) = (&mut self.row, &self.state);
        (row.status, row.round, row.entrants) =
            (state.status().word().into(), state.round().into(), state.still_in().count() as i64);
    }
}

/// Replays every tournament, and reports those that are damaged.
pub(crate) async fn check(store: &Store, report: &mut impl FnMut(String)) -> Result<(), Error> {
    for row in store.tournaments(Viewer::Host, None, None, u32::MAX).await? {
        match Loaded::current(store, row.id, None).await {
            Err(error) if error.is_damage() => report(error.to_string()),
            outcome => drop(outcome?),
        }
    }
    Ok(())
}

impl App {
    /// Does the work and commits what it changes. After [`Work::Advance`], it tells when that is next needed.
    pub(super) async fn change_tournament(
        &self,
        id: Uuid,
        work: Work<'_>,
    ) -> Result<Option<Timestamp>, Error> {
        let slot = self.tournaments.slot(id);
        let mut slot = slot.lock().await;
        for _ in 0..ATTEMPTS {
            let mut loaded = Loaded::current(&self.store, id, slot.take()).await?;
            let before = loaded.state.journal_length();
            let (games, due) = match work {
                Work::Advance => self.advance(&mut loaded).await?,
                Work::Command(command) => {
                    if let Err(refusal) =
                        command(&loaded).and_then(|command| loaded.state.execute(command, self.clock.now()))
                    {
                        *slot = Some(loaded);
                        return Err(refusal.into());
                    }
                    (Vec::new(), None)
                }
            };
            if loaded.state.journal_length() > before {
                match self.commit_tournament(&mut loaded, &games).await {
                    Err(Error::Store(hexhall_store::Error::Conflict(_))) => {
                        tokio::time::sleep(Duration::from_millis(fastrand::u64(..20))).await;
                        continue;
                    }
                    outcome => outcome?,
                }
            }
            *slot = Some(loaded);
            return Ok(due);
        }
        refuse(ErrorCode::Unavailable, "the tournament is changing too quickly; try again")
    }

    pub(super) async fn commit_tournament(
        &self,
        loaded: &mut Loaded,
        games: &[GameStart],
    ) -> Result<(), Error> {
        loaded.update_row();
        let (entries, mut effects, mut entrants) = (loaded.state.take_entries(), Vec::new(), Vec::new());
        for entry in &entries {
            effects.extend(consequences(loaded, entry));
            let event = match entry.event {
                Event::Entered { who: Who::Person(id), .. } => {
                    entrants.push(id);
                    continue;
                }
                Event::Created => WebhookEvent::TournamentCreated,
                Event::Started { .. } => WebhookEvent::TournamentStarted,
                Event::Finished | Event::Cancelled { .. } => WebhookEvent::TournamentEnded,
                _ => continue,
            };
            if loaded.terms.visibility == Visibility::Public && self.webhooks.wants(event) {
                effects.extend(self.webhooks.of_tournament(event, &self.view_of(loaded).await?, entry.at));
            }
        }
        let row = |entry: &Entry| EventRow {
            n: entry.n,
            at: entry.at.millis(),
            author: None,
            body: serde_json::to_string(&entry.event).unwrap_or_default(),
        };
        let append =
            TournamentAppend { row: loaded.row.clone(), events: entries.iter().map(row).collect(), entrants };
        effects.push(Effect::Tournament(Box::new(append)));
        self.rooms.start_all(games, effects).await
    }
}

/// The notices of an entry, and what it means for the games that are running.
fn consequences(Loaded { row, state, .. }: &Loaded, entry: &Entry) -> Vec<Effect> {
    let tell = |who: Who, detail| {
        let Who::Person(id) = who else { return None };
        Some(inbox::post(NoticeRow {
            tournament: Some(row.id),
            ..inbox::notice(id, NoticeKind::Tournament, entry.at, Some(detail))
        }))
    };
    let tell_all = |detail| state.still_in().filter_map(move |who| tell(who, detail));
    let job = |job: Job| Effect::Job(job.row());
    match entry.event {
        Event::CheckInOpened => tell_all("check_in").collect(),
        Event::Finished => tell_all("finished").collect(),
        Event::Cancelled { .. } => tell_all("cancelled")
            .chain(state.running_games().map(|(game, _)| job(Job::CallOff(game))))
            .collect(),
        Event::Replayed { game, .. } => vec![job(Job::CallOff(game))],
        Event::Withdrew { entrant, why } if why != Withdrawal::Own => {
            let mut effects = Vec::from_iter(state.who(entrant).and_then(|who| tell(who, "withdrawn")));
            if why != Withdrawal::Absent && state.status() == Status::Playing {
                let seat_in = |(game, seats): (Uuid, &[usize])| {
                    Some((game, seats.iter().position(|other| *other == entrant)? as u8))
                };
                effects.extend(
                    state
                        .running_games()
                        .filter_map(seat_in)
                        .map(|(game, seat)| job(Job::Resign { game, seat })),
                );
            }
            effects
        }
        _ => Vec::new(),
    }
}
