//! The filters on games, as they are written in a URL or on the command line.

use std::fmt::Display;

use hexhall_protocol::{ErrorCode, Kind, Refusal, Source, Status, Timestamp, Uuid};
use hexhall_room::stored::Word;
use hexhall_store::{Filter, GameKey, Viewer, Who};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;

const DAY_MS: i64 = 86_400_000;

/// The filters of `GET /games` and `GET /export`. All that are given must hold.
#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GameQuery {
    /// On a seat: an id, or a name in any letter case.
    player: Option<String>,
    /// On another seat than `player`: an id or a name.
    opponent: Option<String>,
    /// On the winning seat: an id or a name.
    winner: Option<String>,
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
    /// Created on this date (UTC) or at this time, or later.
    #[param(example = "2026-01-31")]
    since: Option<String>,
    /// Created on this date (UTC) or at this time, or earlier.
    #[param(example = "2126-01-31T18:30:00Z")]
    until: Option<String>,
    /// The most games to give. A page has 50 unless told, and never over 1000; an export has all unless told.
    #[param(minimum = 1, maximum = 4294967295u32)]
    limit: Option<u32>,
    /// The `next` of the page before.
    #[param(pattern = "^[0-7][0-9a-f]{15}$")]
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
        let end_of = |text: &str| {
            let length = if text.trim().len() == "2026-01-31".len() { DAY_MS } else { 1 };
            time("until", text).map(|start| start + length)
        };
        let cursor = |text: &str| {
            let key =
                i64::from_str_radix(text, 16).ok().filter(|key| *key >= 0 && format!("{key:016x}") == text);
            key.map(GameKey).ok_or_else(|| bad_request("`cursor` is not the `next` of any page"))
        };
        if self.limit == Some(0) {
            return Err(bad_request("`limit` is at least 1"));
        }
        let filter = Filter {
            viewer,
            player: who(&self.player),
            opponent: who(&self.opponent),
            winner: who(&self.winner),
            creator: self.creator,
            kind: self.kind.map(Word::word),
            status: self.status.map(Word::word),
            source: self.source.map(Word::word),
            rated: self.rated,
            size: self.size,
            seats: self.seats,
            since: self.since.as_deref().map(|text| time("since", text)).transpose()?,
            until: self.until.as_deref().map(end_of).transpose()?,
            before: self.cursor.as_deref().map(cursor).transpose()?,
        };
        Ok((filter, self.limit))
    }
}

/// The cursor of the page after this game.
pub(crate) fn cursor(game: Uuid) -> String {
    format!("{:016x}", GameKey::of(game).0)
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
