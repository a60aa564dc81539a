//! What happens by itself: the start, results, pairings, games, and the end.

use std::collections::{HashMap, HashSet};

use hexhall_protocol::tournament::Format;
use hexhall_protocol::{Status, Timestamp, Uuid};

use crate::event::{Event, GameResult, Who, Withdrawal};
use crate::state::{Pairing, Progress, Tournament};

/// More would hold up other games' moves, which share the transaction.
const GAMES_AT_ONCE: usize = 16;
/// How often an arena looks again at those who are free.
const ARENA_WAVE_MS: i64 = 1_000;
/// Quick bots would otherwise play each other hundreds of times a minute.
const ARENA_BOTS_BREAK_S: u32 = 15;

/// What the caller must do after [`Tournament::advance`].
#[derive(Debug, Default)]
pub struct Advance {
    /// The games to start, in the transaction that stores the new entries.
    pub games: Vec<GameToStart>,
    /// When to call again, even if no game ends.
    pub due: Option<Timestamp>,
}

/// One such game.
#[derive(Debug, Clone)]
pub struct GameToStart {
    /// The id that it must have.
    pub id: Uuid,
    /// From 1.
    pub round: u32,
    /// By seat.
    pub seats: Vec<Who>,
}

impl Advance {
    fn wake_at(&mut self, at: Timestamp) {
        self.due = Some(self.due.map_or(at, |due| due.min(at)));
    }
}

impl Tournament {
    /// Notes how these games ended. It passes over any that it does not have as running.
    pub fn record(&mut self, results: &HashMap<Uuid, GameResult>, now: Timestamp) {
        // An arena would otherwise pair someone who has gone again and again.
        let most_missed = match self.settings.format {
            Format::Arena => 1,
            Format::Swiss => 2,
            _ => u32::MAX,
        };
        for pairing in 0..self.pairings.len() {
            let Progress::Running(game) = self.pairings[pairing].progress else { continue };
            let Some(result) = results.get(&game) else { continue };
            self.emit(Event::GameEnded { pairing, result: result.clone() }, now);
            for entrant in self.pairings[pairing].seats.clone() {
                if self.entrants[entrant].missed >= most_missed
                    && self.is_active(entrant)
                    && self.status == Status::Playing
                {
                    self.emit(Event::Withdrew { entrant, why: Withdrawal::Absent }, now);
                }
            }
        }
    }

    /// Does whatever has become due. `new_game` gives the id of each game that it starts.
    pub fn advance(&mut self, now: Timestamp, new_game: &mut dyn FnMut() -> Uuid) -> Advance {
        let mut advance = Advance::default();
        if self.status == Status::Waiting {
            self.await_start(now, &mut advance);
        }
        // A round of nothing but forfeits leads straight to the next.
        while self.status == Status::Playing {
            let before = self.journal_length();
            self.start_games(now, new_game, &mut advance);
            self.pair(now, &mut advance);
            if self.journal_length() == before {
                break;
            }
        }
        advance
    }

    fn await_start(&mut self, now: Timestamp, advance: &mut Advance) {
        let Some(start) = self.settings.starts_at else { return };
        match self.settings.check_in_at() {
            Some(at) if now < at => return advance.wake_at(at),
            Some(_) if !self.is_check_in_open && now < start => self.emit(Event::CheckInOpened, now),
            _ => {}
        }
        if now < start {
            return advance.wake_at(start);
        }
        // If the server was away for all of the check-in, nobody was asked.
        let absent =
            self.active().filter(|entrant| self.is_check_in_open && !self.entrants[*entrant].is_checked_in);
        for entrant in Vec::from_iter(absent) {
            self.emit(Event::Withdrew { entrant, why: Withdrawal::Absent }, now);
        }
        self.emit(if self.active().count() < 2 { Event::Cancelled { by: None } } else { self.start() }, now);
    }

    /// In live play, a game waits for its players' earlier games, and for their break.
    fn start_games(&mut self, now: Timestamp, new_game: &mut dyn FnMut() -> Uuid, advance: &mut Advance) {
        let mut busy: HashSet<usize> = self.running_games().flat_map(|(_, seats)| seats).copied().collect();
        for pairing in 0..self.pairings.len() {
            let Pairing { progress: Progress::Waiting, seats, table } = &self.pairings[pairing] else {
                continue;
            };
            let (round, seats) = (
                self.tables[*table].round,
                Vec::from_iter(seats.iter().copied().filter(|entrant| self.is_active(*entrant))),
            );
            if seats.len() < 2 {
                self.emit(Event::Forfeited { pairing }, now);
                continue;
            }
            let is_held = self.settings.is_live && seats.iter().any(|entrant| busy.contains(entrant));
            busy.extend(&seats);
            let rested = seats.iter().filter_map(|entrant| self.rested_at(*entrant)).max().unwrap_or(now);
            if is_held {
                continue;
            }
            if rested > now || advance.games.len() >= GAMES_AT_ONCE {
                advance.wake_at(rested.max(now));
                continue;
            }
            let id = new_game();
            advance.games.push(GameToStart {
                id,
                round,
                seats: seats.iter().map(|entrant| self.entrants[*entrant].who).collect(),
            });
            self.emit(Event::GameStarted { pairing, game: id, seats }, now);
        }
    }

    pub(crate) fn rested_at(&self, entrant: usize) -> Option<Timestamp> {
        let since = self.entrants[entrant].free_since?;
        let is_arena_bot =
            self.settings.format == Format::Arena && self.entrants[entrant].who.person().is_none();
        let seconds = self.settings.break_seconds.max(if is_arena_bot { ARENA_BOTS_BREAK_S } else { 0 });
        Some(Timestamp::from_millis(since.millis() + i64::from(seconds) * 1000))
    }

    fn pair(&mut self, now: Timestamp, advance: &mut Advance) {
        let format = self.settings.format;
        if format == Format::Knockout {
            self.add_deciders(now);
        }
        if self.is_paused {
            return;
        }
        if let Some(end) = self.ends_at().filter(|end| now < *end) {
            // Those who are paired already go first, so that a crowd is paired once and not at every call.
            let tables =
                if advance.games.len() < GAMES_AT_ONCE { self.arena_tables(now) } else { Vec::new() };
            if !tables.is_empty() {
                self.emit(Event::Paired { round: 1, tables }, now);
            }
            return advance.wake_at(end.min(Timestamp::from_millis(now.millis() + ARENA_WAVE_MS)));
        }
        let is_round_over = !self.pairings.iter().any(Pairing::is_open);
        // By correspondence, a round robin's rounds are all played at once.
        let is_early = format == Format::RoundRobin && !self.settings.is_live;
        if !is_round_over && !is_early {
            return;
        }
        match self.next_round() {
            // Pairing waits for the break too, so that the organiser can still pause, and latecomers enter.
            Some(tables) => match self.active().filter_map(|entrant| self.rested_at(entrant)).max() {
                Some(rested) if rested > now => advance.wake_at(rested),
                _ => self.emit(Event::Paired { round: self.round + 1, tables }, now),
            },
            None if is_round_over => self.emit(Event::Finished, now),
            None => {}
        }
    }
}
