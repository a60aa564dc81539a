//! Finding games.

use hexhall_protocol::{Kind, Seat, Source, Status, Summary, Timestamp, Uuid};

use crate::append::word;
use crate::sql::{Arg, Row, Sql};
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
        let rows = self.read(filter.query(limit)).await?;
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
    let mut summary: Summary = serde_json::from_str(row.get(0)?)?;
    summary.plies = row.number(1)?;
    summary.turn = row.get::<Option<i64>>(2)?.and_then(|turn| turn.try_into().ok()).map(Seat);
    Ok(summary)
}

impl Filter {
    /// Walks one index from newest to oldest, so a page costs the same however many games there are.
    /// `CROSS JOIN` tells SQLite which table to walk.
    fn query(&self, limit: u32) -> Sql {
        let mut sql = Sql::new("SELECT g.summary, h.plies, h.turn FROM ");
        let player = self.player.as_ref().or(self.opponent.as_ref());
        let order = match (player, &self.winner) {
            (Some(who), _) => {
                who.push_match(
                    sql.push("seats s CROSS JOIN games g CROSS JOIN heads h WHERE g.key = s.game AND "),
                    "s",
                );
                // Two seats of one game may have the same name, or the same bot.
                who.push_match(sql.push(" AND NOT EXISTS (SELECT 1 FROM seats d WHERE d.game = s.game AND d.seat < s.seat AND "), "d");
                sql.push(")");
                "s.game"
            }
            (None, Some(who)) => {
                sql.push(
                    "seats s CROSS JOIN games g CROSS JOIN heads h WHERE g.key = s.game AND s.score = 3 AND ",
                );
                who.push_match(&mut sql, "s");
                "s.game"
            }
            (None, None) => {
                sql.push("games g CROSS JOIN heads h WHERE 1 = 1");
                "g.key"
            }
        };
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
        let columns: [(&str, Option<Arg>); 6] = [
            ("creator", self.creator.map(Arg::from)),
            ("kind", self.kind.map(|kind| kind.as_str().into())),
            ("status", self.status.map(|status| word(status).into())),
            ("source", self.source.map(|source| word(source).into())),
            ("size", self.size.map(Arg::from)),
            ("seats", self.seats.map(Arg::from)),
        ];
        for (column, value) in columns {
            if let Some(value) = value {
                sql.push(" AND g.").push(column).push(" = ").push_arg(value);
            }
        }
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
        sql.push(" ORDER BY ").push(order).push(" DESC LIMIT ").push_arg(limit);
        sql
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
