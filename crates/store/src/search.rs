//! Searches from the newest game back, a window at a time, so that no query is long whatever the filters.
//!
//! Each filter has an index that gives candidates. For each window, the index whose next candidates reach
//! furthest back is followed, as it is the sparsest there. Neither backend could choose: SQLite has no statistics
//! here, and Postgres takes a common value to be common everywhere, which it is not for a player who has left.

use sqlx::{AssertSqlSafe, FromRow};

use crate::error::Result;
use crate::filter::{Filter, Who};
use crate::games::GameRow;
use crate::key::GameKey;
use crate::names;
use crate::store::Store;

/// How many candidates a window has at first and at most. Each has four times those of the one before.
const WINDOWS: (i64, i64) = (128, 2048);
/// A range of an index that is not in the order of games is sorted, if it has fewer entries than this.
const SORTED: i64 = 20_000;
/// As in `name_parts`.
const PART_LENGTH: usize = 12;
/// As in `games_long`.
const LONG_GAME_MS: i64 = 86_400_000;

/// A search under way.
#[derive(Debug, Clone)]
pub struct Search {
    filter: Filter,
    /// The games from here on have been looked at. `None` once all have.
    before: Option<GameKey>,
    window: i64,
    /// Which of [`Search::ranges`] can be sorted. A search that ends in its first window never asks.
    is_small: Option<[bool; 3]>,
    has_begun: bool,
}

impl Search {
    /// One that has looked at nothing yet.
    pub fn new(filter: Filter) -> Self {
        let before = Some(filter.before.unwrap_or(GameKey(i64::MAX))).filter(|_| !filter.is_impossible());
        Self { filter, before, window: WINDOWS.0, is_small: None, has_begun: false }
    }

    /// The `before` with which another search would go on, unless this one is done.
    pub fn rest(&self) -> Option<GameKey> {
        self.before
    }

    /// The candidates by date, by end and by part of a name, in no order.
    fn ranges(&self, is_postgres: bool) -> [Option<String>; 3] {
        let range = |column: &str, test: &str| {
            let hint = indexed_by(&format!("games_{column}"), is_postgres);
            format!("SELECT key FROM games {hint} WHERE {column} {test} ORDER BY {column} LIMIT {SORTED}")
        };
        let named = if is_postgres {
            "LATERAL (SELECT game FROM seats WHERE name = p.name OFFSET 0) s WHERE"
        } else {
            "seats s INDEXED BY seats_name WHERE s.name = p.name AND"
        };
        [
            self.filter.has_dates().then(|| range("day", "BETWEEN $21 AND $22")),
            self.filter.ended_since.map(|_| range("ended", ">= $18")),
            self.filter.name_contains.as_ref().map(|_| {
                format!("SELECT s.game AS key FROM name_parts p CROSS JOIN {named} p.part BETWEEN $24 AND $25 LIMIT {SORTED}")
            }),
        ]
    }

    /// For each index that may be followed, the query for its next window, newest first. A game may come twice.
    fn candidates(&self, is_postgres: bool) -> Vec<String> {
        let newest = |from: &str, test: &str| {
            format!(
                "SELECT key FROM {from} WHERE {test} AND key >= $27 AND key < $4 ORDER BY key DESC LIMIT $3"
            )
        };
        // SQLite seeks by only one bound on each side.
        let (least, greatest) = if is_postgres { ("least", "greatest") } else { ("min", "max") };
        let between = |from: &str, to: &str| {
            format!(
                "SELECT key FROM games WHERE key >= {greatest}({from}, $27) AND key < {to} ORDER BY key DESC LIMIT $3"
            )
        };
        let indexed =
            |index: &str, test: &str| newest(&format!("games {}", indexed_by(index, is_postgres)), test);
        let either = |a: String, b: String| {
            newest(&format!("(SELECT key FROM ({a}) a UNION SELECT key FROM ({b}) b) u"), "1 = 1")
        };
        let equal = |table: &str, key: &str, index: &str, (column, value): (&str, &str), implied: &str| {
            // Unlike `=`, this leaves the column in the order, which only an index on it can then give.
            let (test, order) = match is_postgres {
                true => (format!("= ANY (ARRAY[{value}])"), format!("{column} DESC, ")),
                false => (format!("= {value}"), String::new()),
            };
            let hint = indexed_by(index, is_postgres);
            format!(
                "SELECT {key} AS key FROM {table} {hint} WHERE {column} {test}{implied} AND {key} >= $27 AND {key} < $4 ORDER BY {order}{key} DESC LIMIT $3"
            )
        };
        let on_games =
            |column: (&str, &str)| equal("games", "key", &format!("games_{}", column.0), column, "");

        let filter = &self.filter;
        let mut all: Vec<String> = filter.columns().map(on_games).collect();
        for (place, who) in filter.people().into_iter().enumerate() {
            let Some((column, value)) = who.map(|who| who.column_and_parameter(place)) else { continue };
            let (index, implied) = match who {
                _ if place == 2 => (format!("seats_won_{column}"), " AND score = 3"),
                Some(Who::Id(_)) if filter.asks_for_open_games() => {
                    ("seats_open".into(), " AND score IS NULL")
                }
                _ => (format!("seats_{column}"), ""),
            };
            all.push(equal("seats", "game", &index, (column, &value), implied));
        }
        all.extend((filter.rated == Some(true)).then(|| indexed("games_rated", "rated = 1")));

        let mut ranges = self.ranges(is_postgres).into_iter().zip(self.is_small.unwrap_or_default());
        let [dated, ended, named] = [(); 3].map(|()| {
            let (range, _) = ranges.next().filter(|(_, is_small)| *is_small)?;
            Some(newest(&format!("({}) r", range?), "1 = 1"))
        });
        if filter.has_dates() {
            let imports = dated.unwrap_or_else(|| on_games(("source", "'imported'")));
            all.push(either(between("$19", &format!("{least}($20, $4)")), imports));
        }
        if filter.ended_since.is_some() {
            let long = || indexed("games_long", &format!("ended > key / 1048576 + {LONG_GAME_MS}"));
            all.push(ended.unwrap_or_else(|| either(between("$26", "$4"), long())));
        }
        all.extend(named);
        if all.is_empty() {
            all.push(newest("games", "1 = 1"));
        }
        all
    }

    fn matches(&self, candidates: &str, is_postgres: bool) -> String {
        let (columns, condition) = (
            "g.id, g.summary, h.plies, h.turn, g.bytes + 64 * h.n AS weight",
            self.filter.condition(is_postgres),
        );
        let games =
            format!("games g CROSS JOIN heads h WHERE g.key = c.key AND h.game = g.key AND {condition}");
        if is_postgres {
            format!(
                "SELECT m.* FROM ({candidates}) c CROSS JOIN LATERAL (SELECT {columns} FROM {games} OFFSET 0) m ORDER BY c.key DESC LIMIT $2"
            )
        } else {
            format!("SELECT {columns} FROM ({candidates}) c CROSS JOIN {games} ORDER BY c.key DESC LIMIT $2")
        }
    }
}

fn indexed_by(index: &str, is_postgres: bool) -> String {
    if is_postgres { String::new() } else { format!("INDEXED BY {index}") }
}

impl Store {
    /// Up to `limit` matching games, newest first, however far back they are.
    pub async fn games(&self, filter: &Filter, limit: u32) -> Result<Vec<GameRow>> {
        let (mut search, mut found) = (Search::new(filter.clone()), Vec::new());
        while search.rest().is_some() && found.len() < limit as usize {
            found.extend(self.search(&mut search, limit - found.len() as u32).await?);
        }
        Ok(found)
    }

    /// Looks through one more window, and gives up to `limit` games from it.
    pub async fn search(&self, search: &mut Search, limit: u32) -> Result<Vec<GameRow>> {
        let is_postgres = self.readers.is_postgres();
        if search.before.is_none() || limit == 0 {
            return Ok(Vec::new());
        }
        if search.has_begun && search.is_small.is_none() {
            let mut is_small = [false; 3];
            for (range, is_small) in search.ranges(is_postgres).into_iter().zip(&mut is_small) {
                let Some(range) = range else { continue };
                let counts: Vec<(i64,)> =
                    self.ask(format!("SELECT count(*) FROM ({range}) r"), search, 0, None).await?;
                *is_small = counts < vec![(SORTED,)];
            }
            search.is_small = Some(is_small);
        }
        search.window = search.window.max(2 * i64::from(limit));
        let candidates = search.candidates(is_postgres);
        let edge = |(sql, place)| {
            format!("SELECT CASE WHEN count(*) = $3 THEN min(key) END, {place} FROM ({sql}) c")
        };
        let edges = candidates.iter().zip(0..).map(edge).collect::<Vec<_>>().join(" UNION ALL ");
        let edges: Vec<(Option<GameKey>, i32)> = self.ask(edges, search, 0, None).await?;
        let (edge, place) = edges.into_iter().min().unwrap_or_default();
        let sql = search.matches(&candidates[place as usize], is_postgres);
        // Now the edge ends the window rather than the count, as games may have been added meanwhile.
        let whole = Search { window: SORTED + search.window, ..search.clone() };
        let mut found: Vec<GameRow> = self.ask(sql, &whole, limit, edge).await?;
        search.before = match found.last() {
            Some(last) if found.len() == limit as usize => Some(GameKey::of(last.id)),
            _ => edge,
        };
        if found.len() < limit as usize {
            (search.window, search.has_begun) = (WINDOWS.1.min(4 * search.window), true);
        }
        found.dedup_by_key(|game| game.id);
        Ok(found)
    }

    async fn ask<T: Row>(
        &self,
        sql: String,
        search: &Search,
        limit: u32,
        edge: Option<GameKey>,
    ) -> Result<Vec<T>> {
        let (filter, people) = (&search.filter, search.filter.people());
        let (since, until) = (filter.since.as_ref(), filter.until.as_ref());
        let name = filter.name_contains.as_deref().map(names::fold).unwrap_or_default();
        let part: String = name.chars().take(PART_LENGTH).collect();
        read!(self, |pool| sqlx::query_as(AssertSqlSafe(sql))
            .bind(filter.viewer.player())
            .bind(i64::from(limit))
            .bind(search.window)
            .bind(search.before)
            .bind(filter.creator) // $5
            .bind(filter.status)
            .bind(filter.kind)
            .bind(filter.source)
            .bind(filter.size.map(i64::from))
            .bind(filter.seats.map(i64::from)) // $10
            .bind(people[0].and_then(Who::id))
            .bind(people[0].and_then(Who::folded_name))
            .bind(people[1].and_then(Who::id))
            .bind(people[1].and_then(Who::folded_name))
            .bind(people[2].and_then(Who::id)) // $15
            .bind(people[2].and_then(Who::folded_name))
            .bind(filter.event.as_deref().map(names::fold))
            .bind(filter.ended_since)
            .bind(GameKey::first_at(since.map_or(0, |since| since.time)))
            .bind(GameKey::first_at(until.map_or(i64::MAX, |until| until.time + 1))) // $20
            .bind(since.map_or("0", |since| &since.day))
            .bind(until.map_or("~", |until| &until.day))
            .bind(&name)
            .bind(&part)
            .bind(format!("{part}{}", char::MAX)) // $25
            .bind(filter.ended_since.map(|time| GameKey::first_at(time - LONG_GAME_MS)))
            .bind(edge.unwrap_or(GameKey(i64::MIN)))
            .bind(filter.ended_until.unwrap_or(i64::MAX))
            .bind(filter.tournament)
            .fetch_all(pool))
    }
}

trait Row:
    for<'r> FromRow<'r, sqlx::sqlite::SqliteRow> + for<'r> FromRow<'r, sqlx::postgres::PgRow> + Send + Unpin
{
}

impl<T> Row for T where
    T: for<'r> FromRow<'r, sqlx::sqlite::SqliteRow>
        + for<'r> FromRow<'r, sqlx::postgres::PgRow>
        + Send
        + Unpin
{
}
