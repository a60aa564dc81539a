//! What a search asks for, and the SQL that says whether one game matches. Values are never part of a query's
//! text: each has a numbered parameter, in the order in which `search.rs` binds them.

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
    pub event: Option<String>,
    pub tournament: Option<Uuid>,
    pub name_contains: Option<String>,
    /// Included.
    pub since: Option<Moment>,
    /// Included.
    pub until: Option<Moment>,
    pub ended_since: Option<i64>,
    /// Counts only with `ended_since`.
    pub ended_until: Option<i64>,
    /// Older than this game.
    pub before: Option<GameKey>,
}

/// One end of a span of time.
#[derive(Debug, Clone)]
pub struct Moment {
    /// What an import's date is compared with, as `2026-01-31`.
    pub day: String,
    /// What any other game's creation is compared with.
    pub time: i64,
}

impl Filter {
    /// The seat that is searched for first, one that must be on another seat, and the winner.
    pub(crate) fn people(&self) -> [Option<&Who>; 3] {
        let first = self.player.as_ref().or(self.opponent.as_ref());
        [first, self.player.as_ref().and(self.opponent.as_ref()), self.winner.as_ref()]
    }

    pub(crate) fn has_dates(&self) -> bool {
        self.since.is_some() || self.until.is_some()
    }

    pub(crate) fn asks_for_open_games(&self) -> bool {
        matches!(self.status, Some("waiting" | "playing"))
    }

    /// Whether its parts contradict each other, which no index would show quickly.
    pub(crate) fn is_impossible(&self) -> bool {
        let is_hex = self.size.is_some() || self.kind == Some("hex");
        let is_imported = self.source == Some("imported");
        let is_unfinished = self.status.is_some_and(|status| status != "finished");
        is_hex && (self.kind == Some("chexs") || self.seats.is_some_and(|seats| seats != 2))
            || is_imported && self.rated == Some(true)
            || is_unfinished && (is_imported || self.winner.is_some())
            || self.asks_for_open_games() && self.ended_since.is_some()
    }

    /// The columns of `games` that must have one value, each with its parameter. Each has an index.
    pub(crate) fn columns(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        [
            self.creator.map(|_| ("creator", "$5")),
            self.status.map(|_| ("status", "$6")),
            self.kind.map(|_| ("kind", "$7")),
            self.source.map(|_| ("source", "$8")),
            self.size.map(|_| ("size", "$9")),
            self.seats.map(|_| ("seats", "$10")),
            self.event.as_ref().map(|_| ("event", "$17")),
            self.tournament.map(|_| ("tournament", "$29")),
        ]
        .into_iter()
        .flatten()
    }

    /// Holds for a game, called `g`, that matches.
    pub(crate) fn condition(&self, is_postgres: bool) -> String {
        // The seats are fenced in, so that they are read by their game and never by their player.
        let seats = if is_postgres {
            "(SELECT * FROM seats WHERE game = g.key OFFSET 0)"
        } else {
            "(SELECT game, seat, +player AS player, +name AS name, score FROM seats)"
        };
        let seat = |test: &str| {
            format!("EXISTS (SELECT 1 FROM {seats} s WHERE s.game = g.key AND {test} LIMIT 1 OFFSET 0)")
        };
        let is = |table: &str, who: &Who, place| {
            let (column, value) = who.column_and_parameter(place);
            format!("{table}.{column} = {value}")
        };
        let [first, second, winner] = self.people();
        let beside = second.map_or_else(String::new, |who| {
            format!(
                " AND EXISTS (SELECT 1 FROM {seats} o WHERE o.game = g.key AND o.seat <> s.seat AND {})",
                is("o", who, 1)
            )
        });
        let find = if is_postgres { "strpos" } else { "instr" };
        let others = [
            self.rated.map(|rated| format!("g.rated = {}", u8::from(rated))),
            self.ended_since.map(|_| "g.ended BETWEEN $18 AND $28".into()),
            self.has_dates()
                .then(|| "CASE WHEN g.day IS NULL THEN g.key >= $19 AND g.key < $20 ELSE g.day BETWEEN $21 AND $22 END".into()),
            first.map(|who| seat(&(is("s", who, 0) + &beside))),
            winner.map(|who| seat(&format!("s.score = 3 AND {}", is("s", who, 2)))),
            self.name_contains.as_ref().map(|_| seat(&format!("{find}(s.name, $23) > 0"))),
            Some(match self.viewer {
                // Whoever has the id of an unlisted tournament can read its games on its page.
                _ if self.tournament.is_some() => "1 = 1".into(),
                Viewer::Host => "1 = 1".into(),
                Viewer::Anyone => "g.listed = 1".into(),
                Viewer::Player(_) => {
                    format!("(g.listed = 1 OR g.creator = $1 OR {})", seat("s.player = $1"))
                }
            }),
        ];
        let columns = self.columns().map(|(column, value)| format!("g.{column} = {value}"));
        columns.chain(others.into_iter().flatten()).collect::<Vec<_>>().join(" AND ")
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
    pub(crate) fn column_and_parameter(&self, place: usize) -> (&'static str, String) {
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
    pub(crate) fn player(self) -> Option<Uuid> {
        if let Self::Player(id) = self { Some(id) } else { None }
    }
}
