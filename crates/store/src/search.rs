//! The query for each combination of filters. Values are never part of its text: each has a numbered
//! parameter, in the order in which `Store::games` binds them.

use uuid::Uuid;

use crate::key::GameKey;
use crate::names;

/// Whose unlisted games a read may show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Viewer {
    /// Nobody's.
    #[default]
    Anyone,
    /// This player's.
    Player(Uuid),
    /// Everybody's.
    Host,
}

/// Someone on a seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Who {
    /// The player with this id.
    Id(Uuid),
    /// Anyone with this name, in any case.
    Name(String),
}

/// What games must match. Every part that is set must hold.
#[derive(Debug, Clone, Default)]
#[allow(missing_docs, reason = "these are the filters of `GET /games`")]
pub struct Filter {
    pub viewer: Viewer,
    pub player: Option<Who>,
    pub opponent: Option<Who>,
    pub winner: Option<Who>,
    pub creator: Option<Uuid>,
    pub kind: Option<&'static str>,
    pub status: Option<&'static str>,
    pub source: Option<&'static str>,
    pub rated: Option<bool>,
    pub size: Option<u8>,
    pub seats: Option<u8>,
    /// Created at or after.
    pub since: Option<i64>,
    /// Created before.
    pub until: Option<i64>,
    /// Older than this game.
    pub before: Option<GameKey>,
}

/// A column that must have one value, and the index that lists such rows by their game.
struct Condition {
    index: &'static str,
    column: String,
    value: String,
}

impl Filter {
    /// The seat that is searched for first, one that must be on another seat, and the winner.
    pub(crate) fn people(&self) -> [Option<&Who>; 3] {
        let first = self.player.as_ref().or(self.opponent.as_ref());
        [first, self.player.as_ref().and(self.opponent.as_ref()), self.winner.as_ref()]
    }

    /// Follows one index from newest to oldest, so a page costs the same however many games there are.
    /// `CROSS JOIN` tells the engine which table to follow.
    pub(crate) fn sql(&self, is_postgres: bool) -> String {
        let [first, second, winner] = self.people();
        let mut on_games = self.on_games().into_iter();
        let (table, key, followed, rest) = match self.on_seats() {
            Some((seat, implied)) => (
                "seats s",
                "s.game",
                Some(seat),
                format!("CROSS JOIN games g CROSS JOIN heads h WHERE g.key = s.game{implied} AND"),
            ),
            None => ("games g", "g.key", on_games.next(), "CROSS JOIN heads h WHERE".into()),
        };
        let mut conditions = vec!["h.game = g.key".to_owned(), self.viewer.condition().into()];
        // Neither engine may choose the index. SQLite has no statistics here, and Postgres takes a common
        // value to be common among the newest games too, which it is not for a player who left a year ago.
        let (mut hint, mut order) = (String::new(), format!("{key} DESC"));
        if let Some(Condition { index, column, value }) = followed {
            order = format!("{column} DESC, {order}");
            if is_postgres {
                // Unlike `=`, this leaves the column in the order, which only an index on it can then give.
                conditions.push(format!("{column} = ANY (ARRAY[{value}])"));
            } else {
                hint = format!("INDEXED BY {index}");
                conditions.push(format!("{column} = {value}"));
            }
        }
        conditions.extend(on_games.map(|Condition { column, value, .. }| format!("{column} = {value}")));
        let seat = |who: &Who, place, more| {
            let (column, value) = who.column_and_parameter(place);
            format!("EXISTS (SELECT 1 FROM seats o WHERE o.game = g.key AND {more} AND o.{column} = {value})")
        };
        conditions.extend(
            [
                // Two seats of one game may have the same name, or the same bot.
                first.map(|who| format!("NOT {}", seat(who, 0, "o.seat < s.seat"))),
                second.map(|who| seat(who, 1, "o.seat <> s.seat")),
                first.and(winner).map(|who| seat(who, 2, "o.score = 3")),
                self.rated.map(|rated| format!("g.rated = {}", u8::from(rated))),
                self.since.map(|_| format!("{key} >= $3")),
                (self.until.is_some() || self.before.is_some()).then(|| format!("{key} < $4")),
            ]
            .into_iter()
            .flatten(),
        );
        let conditions = conditions.join(" AND ");
        format!(
            "SELECT g.id, g.summary, h.plies, h.turn FROM {table} {hint} {rest} {conditions} ORDER BY {order} LIMIT $2"
        )
    }

    /// The filters on columns of `games`. The one whose value is likely the rarest comes first.
    fn on_games(&self) -> Vec<Condition> {
        let status_rank = |status| match status {
            "finished" => 9,
            "aborted" => 3,
            _ => 0,
        };
        let mut ranked: Vec<_> = [
            self.creator.map(|_| (1, "games_creator", "creator", "$5")),
            self.status.map(|status| (status_rank(status), "games_status", "status", "$6")),
            self.seats.map(|seats| (if seats == 2 { 8 } else { 2 }, "games_seats", "seats", "$10")),
            self.rated.filter(|rated| *rated).map(|_| (3, "games_rated", "rated", "1")),
            self.size.map(|_| (4, "games_size", "size", "$9")),
            self.source
                .map(|source| (if source == "played" { 7 } else { 3 }, "games_source", "source", "$8")),
            self.kind.map(|kind| (if kind == "hex" { 6 } else { 5 }, "games_kind", "kind", "$7")),
        ]
        .into_iter()
        .flatten()
        .collect();
        ranked.sort_by_key(|(rank, ..)| *rank);
        let condition = |(_, index, column, value): (u8, _, _, &str)| Condition {
            index,
            column: format!("g.{column}"),
            value: value.into(),
        };
        ranked.into_iter().map(condition).collect()
    }

    /// The filter on `seats`, if any, and the condition that its index has.
    fn on_seats(&self) -> Option<(Condition, &'static str)> {
        let is_open = matches!(self.status, Some("waiting" | "playing"));
        let (who, place, index, implied) = match self.people() {
            [Some(who @ Who::Id(_)), ..] if is_open => (who, 0, "seats_open", " AND s.score IS NULL"),
            [Some(who @ Who::Id(_)), ..] => (who, 0, "seats_player", ""),
            [Some(who), ..] => (who, 0, "seats_name", ""),
            [.., Some(who @ Who::Id(_))] => (who, 2, "seats_won_player", " AND s.score = 3"),
            [.., Some(who)] => (who, 2, "seats_won_name", " AND s.score = 3"),
            _ => return None,
        };
        let (column, value) = who.column_and_parameter(place);
        Some((Condition { index, column: format!("s.{column}"), value }, implied))
    }
}

impl Who {
    pub(crate) fn id(&self) -> Option<Uuid> {
        if let Self::Id(id) = self { Some(*id) } else { None }
    }

    pub(crate) fn folded_name(&self) -> Option<String> {
        if let Self::Name(name) = self { Some(names::fold(name)) } else { None }
    }

    /// For the person at this place of [`Filter::people`].
    fn column_and_parameter(&self, place: usize) -> (&'static str, String) {
        match self {
            Self::Id(_) => ("player", format!("${}", 11 + 2 * place)),
            Self::Name(_) => ("name", format!("${}", 12 + 2 * place)),
        }
    }
}

impl From<&str> for Who {
    fn from(text: &str) -> Self {
        text.trim().parse().map_or_else(|_| Self::Name(text.to_owned()), Self::Id)
    }
}

impl Viewer {
    /// Holds for the games, called `g`, that this viewer may find. `$1` is [`Self::player`].
    pub(crate) fn condition(self) -> &'static str {
        match self {
            Self::Host => "1 = 1",
            Self::Anyone => "g.listed = 1",
            Self::Player(_) => {
                "(g.listed = 1 OR EXISTS (SELECT 1 FROM seats v WHERE v.game = g.key AND v.player = $1))"
            }
        }
    }

    pub(crate) fn player(self) -> Option<Uuid> {
        if let Self::Player(id) = self { Some(id) } else { None }
    }
}
