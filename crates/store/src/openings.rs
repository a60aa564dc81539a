//! How the decided public games of Hex began.

use sqlx::{AssertSqlSafe, query};
use uuid::Uuid;

use crate::error::Result;
use crate::filter::Who;
use crate::key::GameKey;
use crate::names;
use crate::store::Store;
use crate::writer::Transaction;

/// How many moves of each game count in opening statistics.
pub const OPENING_DEPTH: usize = 20;
/// How many of them the database keeps running sums for, in `opening_counts`.
const COUNTED_DEPTH: usize = 2;
/// The width of a move in `openings.line`: the longest, and a space.
const MOVE_WIDTH: usize = 5;
/// An import is compared with this many of the newest games that began as it did.
const COMPARED_GAMES: i64 = 256;

/// How a decided game began.
#[derive(Debug, Clone)]
pub struct Opening {
    /// Its first moves.
    pub moves: Vec<String>,
    /// The seat that won.
    pub winner: u8,
    /// The players' ratings, if a record gave them. A rated game's come with its commit.
    pub ratings: Vec<i64>,
    /// The game of which this one is a copy, and which is counted in its place.
    pub original: Option<Uuid>,
}

/// Which games opening statistics count.
#[derive(Debug, Clone, Default)]
#[allow(missing_docs, reason = "these are the filters of `GET /openings`")]
pub struct OpeningFilter {
    pub size: u8,
    pub player: Option<Who>,
    pub seat: Option<u8>,
    pub imported: Option<bool>,
    pub min_rating: Option<i64>,
    pub max_rating: Option<i64>,
}

impl OpeningFilter {
    /// Whether the answer after this many moves comes from running sums.
    pub fn is_summed(&self, plies: usize) -> bool {
        plies < COUNTED_DEPTH && self.player.is_none() && !self.has_ratings()
    }

    fn has_ratings(&self) -> bool {
        self.min_rating.or(self.max_rating).is_some()
    }
}

#[derive(sqlx::FromRow)]
pub(crate) struct OpeningRow {
    size: i64,
    line: String,
    game: GameKey,
    winner: i64,
    imported: i64,
    low: Option<i64>,
    high: Option<i64>,
    original: Option<GameKey>,
}

impl Opening {
    pub(crate) fn row(
        &self,
        game: GameKey,
        size: u8,
        imported: bool,
        rated: impl Iterator<Item = i64>,
    ) -> OpeningRow {
        let ratings: Vec<i64> = rated.chain(self.ratings.iter().copied()).collect();
        OpeningRow {
            size: size.into(),
            line: line(&self.moves),
            game,
            winner: self.winner.into(),
            imported: imported.into(),
            low: ratings.iter().min().copied(),
            high: ratings.iter().max().copied(),
            original: self.original.map(GameKey::of),
        }
    }
}

impl Store {
    /// What was played after any of these `lines`, which have one length: each move, its number of games, and how
    /// many of them its player won.
    pub async fn openings(
        &self,
        filter: &OpeningFilter,
        lines: &[Vec<String>],
    ) -> Result<Vec<(String, i64, i64)>> {
        let Some(plies) = lines.first().map(Vec::len) else { return Ok(Vec::new()) };
        let (is_postgres, list, width) = (self.readers.is_postgres(), self.list(), plies * MOVE_WIDTH);
        let source = if filter.imported.is_some() { "AND imported = $3" } else { "" };
        let sql = if filter.is_summed(plies) {
            format!(
                "SELECT trim(next), CAST(sum(games) AS BIGINT), CAST(sum(wins) AS BIGINT) FROM {list} CROSS JOIN opening_counts
                 WHERE size = $1 AND prefix = l.value AND games > 0 {source} GROUP BY 1"
            )
        } else {
            let (from, index, test) = match &filter.player {
                Some(who) => {
                    let person = if who.id().is_some() { "player = $6" } else { "name = $7" };
                    let seat = if filter.seat.is_some() { "AND seat = $8" } else { "" };
                    (
                        format!("(SELECT DISTINCT game AS key FROM seats WHERE {person} {seat}) s"),
                        "INDEXED BY openings_game",
                        "game = s.key",
                    )
                }
                None => (
                    list.into(),
                    if filter.has_ratings() { "INDEXED BY openings_rated" } else { "" },
                    "size = $1 AND line > l.value AND line < l.value || '~'",
                ),
            };
            let ratings = if filter.has_ratings() { "AND low >= $4 AND high <= $5" } else { "" };
            let games = match is_postgres {
                true => {
                    format!("LATERAL (SELECT * FROM openings WHERE {test} {ratings} OFFSET 0) o WHERE true")
                }
                false => format!("openings {index} WHERE {test} {ratings}"),
            };
            let own = match filter.player {
                Some(_) => format!(
                    "AND size = $1 AND length(line) > {width} AND substr(line, 1, {width}) IN (SELECT value FROM {list})"
                ),
                None => String::new(),
            };
            // The seats take turns, a swap of either kind included.
            format!(
                "SELECT trim(substr(line, {width} + 1, {MOVE_WIDTH})), count(*), count(*) FILTER (WHERE winner = {plies} % 2)
                 FROM {from} CROSS JOIN {games} AND original IS NULL {own} {source} GROUP BY 1"
            )
        };
        read!(self, |pool| sqlx::query_as(AssertSqlSafe(sql))
            .bind(i64::from(filter.size))
            .bind(json_list(lines))
            .bind(filter.imported.map(i64::from))
            .bind(filter.min_rating.unwrap_or(i64::MIN))
            .bind(filter.max_rating.unwrap_or(i64::MAX))
            .bind(filter.player.as_ref().and_then(Who::id))
            .bind(filter.player.as_ref().and_then(Who::folded_name))
            .bind(filter.seat.map(i64::from))
            .fetch_all(pool))
    }

    /// Those of the `lines` from which some game of this size went on.
    pub async fn played_lines(&self, size: u8, lines: &[Vec<String>]) -> Result<Vec<Vec<String>>> {
        let sql = format!(
            "SELECT value FROM {} WHERE (SELECT line FROM openings WHERE size = $1 AND line > l.value ORDER BY line LIMIT 1) < l.value || '~'",
            self.list()
        );
        let found: Vec<String> = read!(self, |pool| sqlx::query_scalar(AssertSqlSafe(sql))
            .bind(i64::from(size))
            .bind(json_list(lines))
            .fetch_all(pool))?;
        Ok(found.iter().map(|line| line.split_whitespace().map(String::from).collect()).collect())
    }

    /// Counted games of which one with this opening, length and names may be a copy.
    pub async fn likely_originals(
        &self,
        size: u8,
        opening: &Opening,
        plies: i64,
        names: [Option<&str>; 2],
    ) -> Result<Vec<Uuid>> {
        let sql = "SELECT (SELECT id FROM games WHERE key = o.game) FROM (
                       SELECT game, winner, original FROM openings WHERE size = $1 AND line = $2 ORDER BY game DESC LIMIT $3
                   ) o WHERE winner = $4 AND original IS NULL
                     AND coalesce((SELECT name FROM seats WHERE game = o.game AND seat = 0) = $6, true)
                     AND coalesce((SELECT name FROM seats WHERE game = o.game AND seat = 1) = $7, true)
                     AND (SELECT plies FROM heads WHERE game = o.game) = $5 LIMIT 16";
        let found: Vec<Option<Uuid>> = read!(self, |pool| sqlx::query_scalar(sql)
            .bind(i64::from(size))
            .bind(line(&opening.moves))
            .bind(COMPARED_GAMES)
            .bind(i64::from(opening.winner))
            .bind(plies)
            .bind(names[0].map(names::fold))
            .bind(names[1].map(names::fold))
            .fetch_all(pool))?;
        Ok(found.into_iter().flatten().collect())
    }

    /// The [`json_list`] in `$2`, as a table.
    fn list(&self) -> &'static str {
        if self.readers.is_postgres() { "json_array_elements_text($2::json) l" } else { "json_each($2) l" }
    }
}

pub(crate) async fn add(tx: &mut Transaction<'_>, rows: &[OpeningRow]) -> Result<()> {
    execute_for_rows!(
        tx,
        "INSERT INTO openings (size, line, game, winner, imported, low, high, original) ",
        rows,
        |row| [row.size, &row.line, row.game, row.winner, row.imported, row.low, row.high, row.original],
        ""
    );
    Ok(())
}

/// Removes a game's opening. Its oldest copy is then counted instead.
pub(crate) async fn remove(tx: &mut Transaction<'_>, game: GameKey) -> Result<()> {
    execute!(tx, query("DELETE FROM openings WHERE game = $1").bind(game))?;
    // Deleted and added again, since that is what the running sums follow.
    let sql = "DELETE FROM openings WHERE game = (SELECT min(game + 0) FROM openings WHERE original = $1) RETURNING *";
    let copy: Option<OpeningRow> =
        on_writer!(tx, |connection| sqlx::query_as(sql).bind(game).fetch_optional(connection))?;
    let Some(copy) = copy else { return Ok(()) };
    execute!(tx, query("UPDATE openings SET original = $2 WHERE original = $1").bind(game).bind(copy.game))?;
    add(tx, &[OpeningRow { original: None, ..copy }]).await
}

fn line(moves: &[String]) -> String {
    moves.iter().map(|text| format!("{text:MOVE_WIDTH$}")).collect()
}

/// Moves are letters and digits, so Rust's spelling of the list is JSON's.
fn json_list(lines: &[Vec<String>]) -> String {
    format!("{:?}", lines.iter().map(|moves| line(moves)).collect::<Vec<_>>())
}
