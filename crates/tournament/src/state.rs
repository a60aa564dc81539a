//! A tournament's state, and how each event changes it.

use std::ops::Range;

use hexhall_protocol::tournament::Format;
use hexhall_protocol::{Status, Timestamp, Uuid};

use crate::event::{Entry, Event, GameResult, Who, Withdrawal};
use crate::settings::Settings;

/// A tournament with its entrants, tables and results.
#[derive(Debug, Clone, PartialEq)]
pub struct Tournament {
    pub(crate) settings: Settings,
    pub(crate) status: Status,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) seeding: Vec<usize>,
    pub(crate) tables: Vec<Table>,
    pub(crate) pairings: Vec<Pairing>,
    pub(crate) round: u32,
    pub(crate) started_at: Option<Timestamp>,
    pub(crate) is_check_in_open: bool,
    pub(crate) is_paused: bool,
    /// The entries that are an organiser's acts.
    pub(crate) acts: Vec<Entry>,
    n: u32,
    unstored: Vec<Entry>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Entrant {
    pub who: Who,
    pub rating: i32,
    pub is_checked_in: bool,
    pub withdrawal: Option<Withdrawal>,
    /// When their last game ended.
    pub free_since: Option<Timestamp>,
    /// How many games in a row they have not come to.
    pub missed: u32,
}

/// Those who meet in one round, for one game or several.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Table {
    pub round: u32,
    /// Within the round, from 1.
    pub number: u32,
    pub entrants: Vec<usize>,
    pub pairings: Range<usize>,
    pub decider: Option<usize>,
}

/// One game that is to be played, or has been.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Pairing {
    pub table: usize,
    pub seats: Vec<usize>,
    pub progress: Progress,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Progress {
    Waiting,
    Running(Uuid),
    Over(Uuid, GameResult),
    /// With the one entrant who was still in, if any was.
    Forfeited(Option<usize>),
}

impl Pairing {
    pub fn is_open(&self) -> bool {
        matches!(self.progress, Progress::Waiting | Progress::Running(_))
    }

    pub fn game(&self) -> Option<Uuid> {
        match self.progress {
            Progress::Running(game) | Progress::Over(game, _) => Some(game),
            _ => None,
        }
    }
}

impl Tournament {
    /// One with an empty journal, to [`follow`](Self::follow) or [`create`](Self::create).
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            status: Status::Waiting,
            entrants: Vec::new(),
            seeding: Vec::new(),
            tables: Vec::new(),
            pairings: Vec::new(),
            round: 0,
            started_at: None,
            is_check_in_open: false,
            is_paused: false,
            acts: Vec::new(),
            n: 0,
            unstored: Vec::new(),
        }
    }

    /// Begins its journal.
    pub fn create(&mut self, now: Timestamp) {
        self.emit(Event::Created, now);
    }

    /// Applies an entry that is stored already. `None` means that it does not fit, and the journal is damaged.
    pub fn follow(&mut self, entry: &Entry) -> Option<()> {
        (entry.n == self.n + 1).then_some(())?;
        self.apply(entry)
    }

    /// What it has decided since the last call. If storing that fails, it must be dropped and replayed.
    pub fn take_entries(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.unstored)
    }

    /// How many entries its journal has.
    pub fn journal_length(&self) -> u32 {
        self.n
    }

    /// How far it has come.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The last round that has been paired.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Who this entrant is.
    pub fn who(&self, entrant: usize) -> Option<Who> {
        self.entrants.get(entrant).map(|entrant| entrant.who)
    }

    /// Those who have not withdrawn.
    pub fn still_in(&self) -> impl Iterator<Item = Who> {
        self.active().map(|entrant| self.entrants[entrant].who)
    }

    /// Each running game, with who is on its seats.
    pub fn running_games(&self) -> impl Iterator<Item = (Uuid, &[usize])> {
        self.pairings.iter().filter_map(|pairing| match pairing.progress {
            Progress::Running(game) => Some((game, &pairing.seats[..])),
            _ => None,
        })
    }

    pub(crate) fn is_active(&self, entrant: usize) -> bool {
        self.entrants[entrant].withdrawal.is_none()
    }

    pub(crate) fn active(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants.len()).filter(|entrant| self.is_active(*entrant))
    }

    pub(crate) fn ends_at(&self) -> Option<Timestamp> {
        Some(Timestamp::from_millis(self.started_at?.millis() + i64::from(self.settings.minutes?) * 60_000))
    }

    pub(crate) fn emit(&mut self, event: Event, at: Timestamp) {
        let entry = Entry { n: self.n + 1, at, event };
        let applied = self.apply(&entry);
        debug_assert!(applied.is_some(), "{entry:?} does not fit");
        self.unstored.extend(applied.map(|()| entry));
    }

    /// It checks every number that it keeps, so that the rest of the crate can index by them.
    fn apply(&mut self, entry: &Entry) -> Option<()> {
        let count = self.entrants.len();
        let known =
            |entrants: &[usize]| entrants.iter().all(|entrant| *entrant < count).then(|| entrants.to_vec());
        match &entry.event {
            Event::Created => {}
            &Event::Entered { who, rating, checked_in } => {
                self.entrants.push(Entrant {
                    who,
                    rating,
                    is_checked_in: checked_in,
                    withdrawal: None,
                    free_since: None,
                    missed: 0,
                });
            }
            Event::Confirmed { entrant, checked_in } => {
                let entrant = self.entrants.get_mut(*entrant)?;
                (entrant.is_checked_in, entrant.withdrawal, entrant.missed) = (*checked_in, None, 0);
            }
            Event::Withdrew { entrant, why } => self.entrants.get_mut(*entrant)?.withdrawal = Some(*why),
            Event::CheckInOpened => self.is_check_in_open = true,
            Event::Started { seeding } => {
                (self.seeding, self.status, self.started_at) =
                    (known(seeding)?, Status::Playing, Some(entry.at));
            }
            Event::Paired { round, tables } => {
                self.round = *round;
                for entrants in tables {
                    self.add_table(known(entrants)?);
                }
            }
            Event::DeciderAdded { table, seats } => {
                self.tables.get_mut(*table)?.decider = Some(self.pairings.len());
                self.pairings.push(Pairing {
                    table: *table,
                    seats: known(seats)?,
                    progress: Progress::Waiting,
                });
            }
            Event::GameStarted { pairing, game, seats } => {
                let pairing = self.pairings.get_mut(*pairing).filter(|_| seats.len() > 1)?;
                (pairing.seats, pairing.progress) = (known(seats)?, Progress::Running(*game));
            }
            Event::Forfeited { pairing } => {
                let left = self
                    .pairings
                    .get(*pairing)?
                    .seats
                    .iter()
                    .copied()
                    .find(|entrant| self.is_active(*entrant));
                self.pairings[*pairing].progress = Progress::Forfeited(left);
            }
            Event::GameEnded { pairing, result } => {
                self.set_result(*pairing, result.clone())?;
                for (entrant, seat) in self.pairings[*pairing].seats.iter().zip(0..) {
                    let entrant = &mut self.entrants[*entrant];
                    entrant.free_since = Some(entry.at);
                    entrant.missed = if result.no_shows.contains(&seat) { entrant.missed + 1 } else { 0 };
                }
            }
            Event::Corrected { pairing, ranks, .. } => {
                self.set_result(*pairing, GameResult { ranks: ranks.clone(), no_shows: Vec::new() })?;
            }
            Event::Replayed { pairing, .. } => self.pairings.get_mut(*pairing)?.progress = Progress::Waiting,
            Event::Paused { .. } => self.is_paused = true,
            Event::Resumed { .. } => self.is_paused = false,
            Event::Cancelled { .. } => (self.status, self.is_paused) = (Status::Aborted, false),
            Event::Finished => (self.status, self.is_paused) = (Status::Finished, false),
        }
        if entry.event.act().is_some() {
            self.acts.push(entry.clone());
        }
        self.n = entry.n;
        Some(())
    }

    fn add_table(&mut self, entrants: Vec<usize>) {
        let (table, first) = (self.tables.len(), self.pairings.len());
        let games = if entrants.len() > 1 { self.settings.games_per_pair as usize } else { 0 };
        for game in 0..games {
            let mut seats = entrants.clone();
            seats.rotate_left(game % entrants.len());
            self.pairings.push(Pairing { table, seats, progress: Progress::Waiting });
        }
        let number =
            self.tables.last().filter(|last| last.round == self.round).map_or(1, |last| last.number + 1);
        self.tables.push(Table {
            round: self.round,
            number,
            entrants,
            pairings: first..first + games,
            decider: None,
        });
    }

    fn set_result(&mut self, pairing: usize, result: GameResult) -> Option<()> {
        let pairing = self.pairings.get_mut(pairing)?;
        let fits = [0, pairing.seats.len()].contains(&result.ranks.len());
        pairing.progress = Progress::Over(pairing.game().filter(|_| fits)?, result);
        Some(())
    }

    /// Whether a newcomer can enter at this time.
    pub(crate) fn is_open(&self, now: Timestamp) -> bool {
        match (self.status, self.settings.format) {
            (Status::Waiting, _) => true,
            (Status::Playing, Format::Swiss) => self.rounds().is_some_and(|rounds| self.round < rounds),
            (Status::Playing, Format::Arena) => self.ends_at().is_some_and(|end| now < end),
            _ => false,
        }
    }
}
