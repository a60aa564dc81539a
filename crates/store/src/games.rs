//! Finding games.

use hexhall_protocol::{Kind, Seat, Source, Status, Summary, Timestamp, Uuid};

use crate::append::word;
use crate::row::Row;
use crate::sql::{Arg, Dialect, Sql};
use crate::{GameKey, Result, Store, names};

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
    pub kind: Option<Kind>,
    pub status: Option<Status>,
    pub source: Option<Source>,
    pub rated: Option<bool>,
    pub size: Option<u8>,
    pub seats: Option<u8>,
    /// Created at or after.
    pub since: Option<Timestamp>,
    /// Created before.
    pub until: Option<Timestamp>,
    /// Older than this game.
    pub before: Option<GameKey>,
}

impl Store {
    /// Up to `limit` matching games, newest first.
    pub async fn games(&self, filter: &Filter, limit: u32) -> Result<Vec<Summary>> {
        let rows = self.read(filter.query(self.0.engine.dialect(), limit)).await?;
        let mut games = rows.iter().map(summary).collect::<Result<Vec<_>>>()?;
        let ids = games
            .iter()
            .flat_map(|game| game.seats.iter().flatten())
            .filter_map(|player| player.id)
            .collect();
        let people = self.players(ids).await?;
        for player in games.iter_mut().flat_map(|game| game.seats.iter_mut().flatten()) {
            if let Some(current) = player.id.and_then(|id| people.get(&id)) {
                player.clone_from(current);
            }
        }
        Ok(games)
    }

    /// The game with this code, which is in upper case.
    pub async fn game_by_code(&self, code: &str) -> Result<Option<Uuid>> {
        let row = self.read_one(Sql::new("SELECT id FROM games WHERE code = $1").bind(code)).await?;
        row.map(|row| row.get(0)).transpose()
    }

    /// The game that `creator` made with this nonce.
    pub async fn game_by_nonce(&self, creator: Option<Uuid>, nonce: &str) -> Result<Option<Uuid>> {
        let sql = Sql::new("SELECT id FROM games WHERE creator = $1 AND nonce = $2");
        self.read_one(sql.bind(creator.unwrap_or_default()).bind(nonce))
            .await?
            .map(|row| row.get(0))
            .transpose()
    }

    /// A player's waiting and running games, newest first.
    pub async fn open_games(&self, player: Uuid) -> Result<Vec<Uuid>> {
        let sql = Sql::new(
            "SELECT g.id FROM seats s CROSS JOIN games g
             WHERE s.player = $1 AND s.score IS NULL AND g.key = s.game ORDER BY s.game DESC",
        );
        self.read(sql.bind(player)).await?.iter().map(|row| row.get(0)).collect()
    }
}

fn summary(row: &Row) -> Result<Summary> {
    let mut summary: Summary = serde_json::from_str(row.text(0)?)?;
    summary.plies = row.number(1)?;
    summary.turn = row.get::<Option<i64>>(2)?.and_then(|turn| turn.try_into().ok()).map(Seat);
    Ok(summary)
}

/// The index that a search walks: the rows of one table that have one value in a column, by their game.
struct Walk {
    index: &'static str,
    column: &'static str,
    value: Arg,
}

impl Filter {
    fn is_open(&self) -> bool {
        self.status.is_some_and(|status| !status.is_over())
    }

    /// The filters on columns of `games`, each with its index. The likely rarest value comes first.
    fn columns(&self) -> Vec<Walk> {
        let walk = |rank: u8, index, column, value: Arg| (rank, Walk { index, column, value });
        let mut walks: Vec<_> = [
            self.creator.map(|creator| walk(1, "games_creator", "g.creator", creator.into())),
            self.status.map(|status| {
                let rank = match status {
                    Status::Finished => 9,
                    Status::Aborted => 3,
                    _ => 0,
                };
                walk(rank, "games_status", "g.status", word(status).into())
            }),
            self.seats
                .map(|seats| walk(if seats == 2 { 8 } else { 2 }, "games_seats", "g.seats", seats.into())),
            self.rated.filter(|rated| *rated).map(|_| walk(3, "games_rated", "g.rated", true.into())),
            self.size.map(|size| walk(4, "games_size", "g.size", size.into())),
            self.source.map(|source| {
                walk(
                    if source == Source::Played { 7 } else { 3 },
                    "games_source",
                    "g.source",
                    word(source).into(),
                )
            }),
            self.kind.map(|kind| {
                walk(if kind == Kind::Hex { 6 } else { 5 }, "games_kind", "g.kind", kind.as_str().into())
            }),
        ]
        .into_iter()
        .flatten()
        .collect();
        walks.sort_by_key(|(rank, _)| *rank);
        walks.into_iter().map(|(_, walk)| walk).collect()
    }

    /// The filter on `seats`, if any, with the condition that its index has.
    fn seat(&self) -> Option<(Walk, &'static str)> {
        let (index, who, condition) = match (self.player.as_ref().or(self.opponent.as_ref()), &self.winner) {
            (Some(who @ Who::Id(_)), _) if self.is_open() => ("seats_open", who, " AND s.score IS NULL"),
            (Some(who @ Who::Id(_)), _) => ("seats_player", who, ""),
            (Some(who), _) => ("seats_name", who, ""),
            (None, Some(who @ Who::Id(_))) => ("seats_won_player", who, " AND s.score = 3"),
            (None, Some(who)) => ("seats_won_name", who, " AND s.score = 3"),
            (None, None) => return None,
        };
        let (column, value) = match who {
            Who::Id(id) => ("s.player", (*id).into()),
            Who::Name(name) => ("s.name", names::fold(name).into()),
        };
        Some((Walk { index, column, value }, condition))
    }

    /// Walks one index from newest to oldest, so a page costs the same however many games there are.
    /// `CROSS JOIN` tells the engine which table to walk.
    fn query(&self, dialect: Dialect, limit: u32) -> Sql {
        let mut sql = Sql::new("SELECT g.summary, h.plies, h.turn FROM ");
        let mut columns = self.columns().into_iter();
        let (order, walked) = match self.seat() {
            Some((walk, condition)) => {
                let walked =
                    walk.push(sql.push("seats s"), dialect, " CROSS JOIN games g CROSS JOIN heads h");
                sql.push(condition).push(" AND g.key = s.game");
                ("s.game", Some(walked))
            }
            None => {
                sql.push("games g");
                let walked = columns.next().map(|walk| walk.push(&mut sql, dialect, " CROSS JOIN heads h"));
                sql.push(if walked.is_none() { " CROSS JOIN heads h WHERE 1 = 1" } else { "" });
                ("g.key", walked)
            }
        };
        let player = self.player.as_ref().or(self.opponent.as_ref());
        if let Some(who) = player {
            // Two seats of one game may have the same name, or the same bot.
            sql.push(" AND NOT EXISTS (SELECT 1 FROM seats d WHERE d.game = s.game AND d.seat < s.seat AND ");
            who.push_match(&mut sql, "d");
            sql.push(")");
        }
        sql.push(" AND h.game = g.key");
        let others = [
            (self.player.as_ref().and(self.opponent.as_ref()), "o.seat <> s.seat"),
            (player.and(self.winner.as_ref()), "o.score = 3"),
        ];
        for (who, condition) in others {
            if let Some(who) = who {
                sql.push(" AND EXISTS (SELECT 1 FROM seats o WHERE o.game = g.key AND ")
                    .push(condition)
                    .push(" AND ");
                who.push_match(&mut sql, "o");
                sql.push(")");
            }
        }
        for Walk { column, value, .. } in columns {
            sql.push(" AND ").push(column).push(" = ").push_arg(value);
        }
        // Spelled out, as an index with a condition serves only queries that repeat it.
        if let Some(rated) = self.rated {
            sql.push(if rated { " AND g.rated = 1" } else { " AND g.rated = 0" });
        }
        if let Some(since) = self.since {
            sql.push(" AND ").push(order).push(" >= ").push_arg(GameKey::first_at(since));
        }
        if let Some(end) = self.until.map(GameKey::first_at).into_iter().chain(self.before).min() {
            sql.push(" AND ").push(order).push(" < ").push_arg(end);
        }
        self.viewer.push_condition(&mut sql);
        sql.push(" ORDER BY ");
        if let Some(column) = walked {
            sql.push(column).push(" DESC, ");
        }
        sql.push(order).push(" DESC LIMIT ").push_arg(limit);
        sql
    }
}

impl Walk {
    /// Goes on from the table's name to the first condition, and gives the column to order by first.
    ///
    /// Neither engine may choose the index. SQLite has no statistics here, and Postgres takes a common
    /// value to be common among the newest games too, which it is not for a player who left a year ago.
    fn push(self, sql: &mut Sql, dialect: Dialect, joins: &str) -> &'static str {
        let Self { index, column, value } = self;
        match dialect {
            Dialect::Sqlite => {
                sql.push(&format!(" INDEXED BY {index}{joins} WHERE {column} = ")).push_arg(value)
            }
            // Unlike `=`, this leaves the column in the order, which only an index on it can then give.
            Dialect::Postgres => {
                sql.push(&format!("{joins} WHERE {column} = ANY (ARRAY[")).push_arg(value).push("])")
            }
        };
        column
    }
}

impl Who {
    fn push_match(&self, sql: &mut Sql, seat: &str) {
        match self {
            Self::Id(id) => sql.push(seat).push(".player = ").push_arg(*id),
            Self::Name(name) => sql.push(seat).push(".name = ").push_arg(names::fold(name)),
        };
    }
}

impl From<&str> for Who {
    fn from(text: &str) -> Self {
        text.trim().parse().map_or_else(|_| Self::Name(text.to_owned()), Self::Id)
    }
}

impl Viewer {
    /// Keeps only the games, called `g`, that this viewer may find.
    pub(crate) fn push_condition(self, sql: &mut Sql) {
        match self {
            Self::Host => sql,
            Self::Anyone => sql.push(" AND g.listed = 1"),
            Self::Player(id) => sql
                .push(" AND (g.listed = 1 OR EXISTS (SELECT 1 FROM seats v WHERE v.game = g.key AND v.player = ")
                .push_arg(id)
                .push("))"),
        };
    }
}
