//! Finding games.

use axum::Json;
use axum::extract::State;
use hexhall_protocol::rest::GamePage;
use hexhall_protocol::{Kind, Source, Status, Timestamp, Uuid};
use hexhall_store::{Filter, GameKey, Viewer, Who};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Query, parse_query};
use super::{Caller, Failure, Shared};

const USUAL_PAGE: u32 = 50;
const LARGEST_PAGE: u32 = 1_000;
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
    /// Reads filters written as in a URL.
    pub fn parse(query: &str) -> Result<Self, String> {
        parse_query(query)
    }

    /// What the store is to look for, and how many games at most; or what is wrong.
    pub fn filter(&self, viewer: Viewer) -> Result<(Filter, Option<u32>), String> {
        let who = |text: &Option<String>| text.as_deref().map(Who::from);
        // An unescaped plus in a time's offset arrives as a space.
        let time = |name: &str, text: &str| {
            let text = text.trim();
            text.parse()
                .or_else(|_| text.replace(' ', "+").parse::<Timestamp>())
                .map_err(|error| format!("`{name}`: {error}"))
        };
        let end_of = |text: &str| {
            let length = if text.trim().len() == "2026-01-31".len() { DAY_MS } else { 1 };
            time("until", text).map(|start| Timestamp::from_millis(start.millis() + length))
        };
        let cursor = |text: &str| {
            let key =
                i64::from_str_radix(text, 16).ok().filter(|key| *key >= 0 && format!("{key:016x}") == text);
            key.map(GameKey).ok_or("`cursor` is not the `next` of any page")
        };
        if self.limit == Some(0) {
            return Err("`limit` is at least 1".into());
        }
        let filter = Filter {
            viewer,
            player: who(&self.player),
            opponent: who(&self.opponent),
            winner: who(&self.winner),
            creator: self.creator,
            kind: self.kind,
            status: self.status,
            source: self.source,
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

/// List games
///
/// Newest first. Unlisted games are listed only for their own players.
#[utoipa::path(get, path = "/games", tag = "games", params(GameQuery), responses((status = OK, body = GamePage, description = "A page")))]
pub(super) async fn games(
    State(app): Shared,
    caller: Caller,
    Query(query): Query<GameQuery>,
) -> Result<Json<GamePage>, Failure> {
    let (filter, limit) = query.filter(caller.viewer()).map_err(Failure::bad)?;
    let limit = limit.unwrap_or(USUAL_PAGE).min(LARGEST_PAGE);
    let mut games = app.store.games(&filter, limit + 1).await?;
    let has_more = games.len() > limit as usize;
    games.truncate(limit as usize);
    let next = games.last().filter(|_| has_more).map(|game| format!("{:016x}", GameKey::of(game.id).0));
    Ok(Json(GamePage { games, next }))
}
