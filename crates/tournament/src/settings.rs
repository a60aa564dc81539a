//! What an organiser chooses, besides the terms of the games.

use hexhall_protocol::tournament::{Format, NewTournament, TieBreak};
use hexhall_protocol::{Clock, ErrorCode, Refusal, Timestamp};
use serde::{Deserialize, Serialize};

const CHECK_IN_MS: i64 = 30 * 60_000;
const FURTHEST_START_MS: i64 = 366 * 86_400_000;
/// Allows for a client's clock, and a form that took a while to fill in.
const OLDEST_START_MS: i64 = 5 * 60_000;

/// It is stored, so nothing here may be renamed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "these are the fields of `POST /tournaments`")]
pub struct Settings {
    pub name: String,
    #[serde(with = "StoredFormat")]
    pub format: Format,
    /// At a full table.
    pub seats: u8,
    /// Whether a player has only one game at a time.
    pub is_live: bool,
    pub starts_at: Option<Timestamp>,
    pub rounds: Option<u32>,
    pub minutes: Option<u32>,
    pub games_per_pair: u32,
    pub break_seconds: u32,
    /// For the lots that pairing draws.
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Format", rename_all = "snake_case")]
enum StoredFormat {
    RoundRobin,
    Swiss,
    Knockout,
    Arena,
}

pub(crate) fn bad_request<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new(ErrorCode::BadRequest, why))
}

impl Settings {
    /// Checks what was asked for, for a game with this many seats.
    pub fn new(new: &NewTournament, seats: u8, now: Timestamp, seed: u64) -> Result<Self, Refusal> {
        let is_live = !matches!(new.clock, Some(Clock::Correspondence { .. }));
        let longest_minutes = if is_live { 24 * 60 } else { 366 * 24 * 60 };
        for (name, value, least, most) in [
            ("rounds", new.rounds, 1, 50),
            ("minutes", new.minutes, 1, longest_minutes),
            ("games_per_pair", new.games_per_pair, 1, 12),
            ("break_seconds", new.break_seconds, 0, 86_400),
        ] {
            if value.is_some_and(|value| !(least..=most).contains(&value)) {
                return bad_request(format!("`{name}` is from {least} to {most}"));
            }
        }
        if new.rounds.is_some() && new.format != Format::Swiss {
            return bad_request("only a Swiss has a set number of `rounds`");
        }
        if new.minutes.is_some() && new.format != Format::Arena {
            return bad_request("only an arena lasts a set number of `minutes`");
        }
        if new
            .starts_at
            .is_some_and(|at| !(-OLDEST_START_MS..=FURTHEST_START_MS).contains(&(at.millis() - now.millis())))
        {
            return bad_request("`starts_at` is from now to a year ahead");
        }
        Ok(Self {
            name: new.name.clone(),
            format: new.format,
            seats,
            is_live,
            starts_at: new.starts_at,
            rounds: new.rounds,
            minutes: new.minutes.or((new.format == Format::Arena).then_some(60)),
            games_per_pair: new.games_per_pair.unwrap_or(1),
            break_seconds: new.break_seconds.unwrap_or(0),
            seed,
        })
    }

    pub(crate) fn check_in_at(&self) -> Option<Timestamp> {
        self.starts_at.filter(|_| self.is_live).map(|at| Timestamp::from_millis(at.millis() - CHECK_IN_MS))
    }

    pub(crate) fn most_entrants(&self) -> usize {
        match self.format {
            Format::RoundRobin => 64,
            Format::Swiss | Format::Knockout => 1_024,
            Format::Arena => 5_000,
        }
    }

    pub(crate) fn tie_breaks(&self) -> &'static [TieBreak] {
        match self.format {
            Format::Swiss => &[TieBreak::Buchholz, TieBreak::SonnebornBerger, TieBreak::Wins],
            Format::RoundRobin | Format::Arena => &[TieBreak::SonnebornBerger, TieBreak::Wins],
            Format::Knockout => &[],
        }
    }
}
