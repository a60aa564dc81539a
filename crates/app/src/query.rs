//! The filters on games, as they are written in a URL or on the command line.

use std::fmt::Display;

use hexhall_lobby::rows;
use hexhall_protocol::{ErrorCode, Kind, Refusal, Source, Status, Timestamp, Uuid};
use hexhall_room::stored::Word;
use hexhall_store::{Filter, GameKey, Moment, Viewer, Who};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;

const DAY_MS: i64 = 86_400_000;
/// No name or event is longer.
const LONGEST_TEXT: usize = 200;

/// The filters of `GET /games` and `GET /export`. All that are given must hold.
#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GameQuery {
    /// On a seat: an id, or a name in any letter case. A registered name means that account, unless `source` is `imported`.
    player: Option<String>,
    /// On another seat than `player`: an id or a name.
    opponent: Option<String>,
    /// On the winning seat: an id or a name.
    winner: Option<String>,
    /// Part of the name on any seat, in any letter case.
    #[param(max_length = 200)]
    name_contains: Option<String>,
    /// The `event` in its `info`, in any letter case.
    #[param(max_length = 200)]
    event: Option<String>,
    /// The id of the tournament that it is part of.
    tournament: Option<Uuid>,
    /// The id of the player who created or imported the game.
    creator: Option<Uuid>,
    kind: Option<Kind>,
    status: Option<Status>,
    source: Option<Source>,
    rated: Option<bool>,
    /// The size of a Hex board.
    #[param(maximum = 255)]
    size: Option<u8>,
    /// The number of seats.
    #[param(maximum = 255)]
    seats: Option<u8>,
    /// Created on this date (UTC) or at this time, or later. For an import, the day in its record counts.
    #[param(example = "2026-01-31")]
    since: Option<String>,
    /// Created on this date (UTC) or at this time, or earlier.
    #[param(example = "2126-01-31T18:30:00Z")]
    until: Option<String>,
    /// Ended, or imported, on this date (UTC) or at this time, or later.
    #[param(example = "2026-01-31T18:30:00Z")]
    ended_since: Option<String>,
    /// The most games to give. A page has 50 unless told, and never over 1000; an export has all unless told.
    #[param(minimum = 1, maximum = 4294967295u32)]
    limit: Option<u32>,
    /// The `next` of the page before.
    #[param(pattern = "^([0-7][0-9a-f]{15}){1,2}$")]
    cursor: Option<String>,
}

impl GameQuery {
    /// What the store is to look for, and how many games at most.
    pub(crate) fn filter(&self, viewer: Viewer) -> Result<(Filter, Option<u32>), Refusal> {
        let who = |text: &Option<String>| text.as_deref().map(Who::from);
        // An unescaped plus in a time's offset arrives as a space.
        let time = |name: &str, text: &str| {
            let text = text.trim();
            text.parse()
                .or_else(|_| text.replace(' ', "+").parse::<Timestamp>())
                .map(Timestamp::millis)
                .map_err(|error| bad_request(format!("`{name}`: {error}")))
        };
        let moment = |name: &str, text: &str, day_length: i64| {
            let (text, time) = (text.trim(), time(name, text)?);
            // A record's date has no zone, so it is compared with the date as it is written.
            let written = text.get(.."2026-01-31".len()).and_then(|day| day.parse().ok());
            let day = rows::day(written.unwrap_or(Timestamp::from_millis(time)));
            Ok::<_, Refusal>(Moment { time: if text == day { time + day_length } else { time }, day })
        };
        let text = |name: &str, text: &Option<String>| match text.as_deref().map(str::trim) {
            Some(text) if text.chars().count() > LONGEST_TEXT => {
                Err(bad_request(format!("`{name}` has at most {LONGEST_TEXT} characters")))
            }
            text => Ok(text.filter(|text| !text.is_empty()).map(String::from)),
        };
        let (before, ended_until) = self.cursor.as_deref().map(read_cursor).transpose()?.unzip();
        if self.limit == Some(0) {
            return Err(bad_request("`limit` is at least 1"));
        }
        let filter = Filter {
            viewer,
            player: who(&self.player),
            opponent: who(&self.opponent),
            winner: who(&self.winner),
            creator: self.creator,
            tournament: self.tournament,
            kind: self.kind.map(Word::word),
            status: self.status.map(Word::word),
            source: self.source.map(Word::word),
            rated: self.rated,
            size: self.size,
            seats: self.seats,
            event: text("event", &self.event)?,
            name_contains: text("name_contains", &self.name_contains)?,
            since: self.since.as_deref().map(|text| moment("since", text, 0)).transpose()?,
            until: self.until.as_deref().map(|text| moment("until", text, DAY_MS - 1)).transpose()?,
            ended_since: self.ended_since.as_deref().map(|text| time("ended_since", text)).transpose()?,
            ended_until: ended_until.flatten(),
            before,
        };
        Ok((filter, self.limit))
    }
}

/// The cursor of the page that goes on below `before`. A poller's pages all end at the time of the first.
pub(crate) fn cursor(before: GameKey, ended_until: Option<i64>) -> String {
    [before.0].into_iter().chain(ended_until).map(|number| format!("{number:016x}")).collect()
}

fn read_cursor(text: &str) -> Result<(GameKey, Option<i64>), Refusal> {
    let number = |digits: Option<&str>| i64::from_str_radix(digits?, 16).ok().filter(|number| *number >= 0);
    let read = number(text.get(..16)).map(|key| (GameKey(key), number(text.get(16..))));
    read.filter(|(before, until)| cursor(*before, *until) == text)
        .ok_or_else(|| bad_request("`cursor` is not the `next` of any page"))
}

/// Which page of a list that is in the order of its ids.
#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// 50 unless told, and never over 1000.
    #[param(minimum = 1)]
    pub(crate) limit: Option<u32>,
    /// The `next` of the page before.
    pub(crate) cursor: Option<Uuid>,
}

impl Paging {
    pub(crate) fn limit(&self) -> Result<u32, Refusal> {
        match self.limit {
            Some(0) => Err(bad_request("`limit` is at least 1")),
            limit => Ok(limit.unwrap_or(50).min(1_000)),
        }
    }
}

/// The first `limit` rows, and the id of the one after them.
pub(crate) fn page<T>(mut rows: Vec<T>, limit: u32, id: impl Fn(&T) -> Uuid) -> (Vec<T>, Option<Uuid>) {
    let next = rows.get(limit as usize).map(id);
    rows.truncate(limit as usize);
    (rows, next)
}

/// Reads parameters written as after the `?` of a URL.
pub fn parse_query<T: DeserializeOwned>(query: &str) -> Result<T, Refusal> {
    let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(pairs).map_err(name_field)
}

/// The refusal of something that could not be read, with the field at fault.
pub fn name_field(error: serde_path_to_error::Error<impl Display>) -> Refusal {
    let (path, why) = (error.path().to_string(), error.inner().to_string());
    let is_named = path == "." || path == "?" || why.contains(&format!("field `{path}`"));
    bad_request(if is_named { why } else { format!("`{path}`: {why}") })
}

fn bad_request(why: impl Into<String>) -> Refusal {
    Refusal::new(ErrorCode::BadRequest, why)
}
