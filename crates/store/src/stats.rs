//! Counts over many games: records, head-to-head, and openings.

use hexhall_protocol::rest::{OpeningMove, Score};
use hexhall_protocol::{Summary, Uuid, Visibility};

use crate::append::{DRAW, LOSS, WIN};
use crate::row::Row;
use crate::sql::{Arg, Sql};
use crate::{GameKey, Result, Store, Viewer};

/// How many moves of each game count in opening statistics.
pub const OPENING_DEPTH: usize = 20;
/// How many of them the database keeps running sums for, in `opening_counts`.
const COUNTED_DEPTH: usize = 2;
/// The width of a move in `openings.line`: the longest, and a space.
const MOVE_WIDTH: usize = 5;

impl Store {
    /// A player's results in the games that `viewer` may find.
    pub async fn record(&self, player: Uuid, viewer: Viewer) -> Result<Score> {
        let mut sql = Sql::new(
            "SELECT s.score, count(*) FROM seats s CROSS JOIN games g WHERE s.player = $1 AND s.score > 0 AND g.key = s.game",
        )
        .bind(player);
        viewer.push_condition(&mut sql);
        sql.push(" GROUP BY 1");
        score(&self.read(sql).await?)
    }

    /// How `player` has ranked against `opponent` in the games that `viewer` may find.
    pub async fn versus(&self, player: Uuid, opponent: Uuid, viewer: Viewer) -> Result<Score> {
        let mut sql = Sql::new(format!(
            "SELECT CAST(CASE WHEN s.rank < o.rank THEN {WIN} WHEN s.rank = o.rank THEN {DRAW} ELSE {LOSS} END AS BIGINT), count(*)
             FROM seats s CROSS JOIN seats o CROSS JOIN games g
             WHERE s.player = $1 AND s.score > 0 AND o.game = s.game AND o.seat <> s.seat AND o.player = $2 AND g.key = s.game"
        ))
        .bind(player)
        .bind(opponent);
        viewer.push_condition(&mut sql);
        sql.push(" GROUP BY 1");
        score(&self.read(sql).await?)
    }

    /// What was played after `prefix` in the decided public games of this size, most played first.
    pub async fn openings(&self, size: u8, prefix: &[String]) -> Result<Vec<OpeningMove>> {
        let line = line(prefix);
        let sql = if prefix.len() < COUNTED_DEPTH {
            Sql::new(
                "SELECT next, games, wins FROM opening_counts WHERE size = $1 AND prefix = $2 AND games > 0 ORDER BY 2 DESC, 1",
            )
            .bind(size)
            .bind(line)
        } else {
            let sql = Sql::new(format!(
                "SELECT substr(line, {}, {MOVE_WIDTH}), count(*), count(CASE WHEN winner = $4 THEN 1 END)
                 FROM openings WHERE size = $1 AND line > $2 AND line < $3 GROUP BY 1 ORDER BY 2 DESC, 1",
                line.len() + 1
            ));
            // The seats take turns, a swap of either kind included.
            sql.bind(size).bind(line.as_str()).bind(format!("{line}~")).bind(prefix.len() % 2 == 1)
        };
        let next = |row: &Row| {
            Ok(OpeningMove {
                text: row.text(0)?.trim_end().to_owned(),
                games: row.number(1)?,
                wins: row.number(2)?,
            })
        };
        self.read(sql).await?.iter().map(next).collect()
    }
}

pub(crate) fn opening_row(game: &Summary, moves: &[String]) -> Option<[Arg; 4]> {
    let winner = game.result.as_ref()?.winner.filter(|_| game.visibility == Visibility::Public)?;
    Some([game.rules.size()?.into(), line(moves).into(), GameKey::of(game.id).into(), winner.0.into()])
}

fn line(moves: &[String]) -> String {
    moves.iter().map(|text| format!("{text:MOVE_WIDTH$}")).collect()
}

fn score(rows: &[Row]) -> Result<Score> {
    let mut score = Score::default();
    for row in rows {
        let count: u64 = row.number(1)?;
        score.games += count;
        match row.number(0)? {
            WIN => score.wins += count,
            DRAW => score.draws += count,
            _ => score.losses += count,
        }
    }
    Ok(score)
}
