//! Puzzles, and the ratings of those who solve them.

use sqlx::query;
use uuid::Uuid;

use crate::error::Result;
use crate::key::GameKey;
use crate::store::Store;

/// A game that ended longer ago is not searched for puzzles.
const SEARCHED_FOR_MS: i64 = 86_400_000;

/// A puzzle, whose body the store does not read.
#[derive(Debug, Clone, sqlx::FromRow)]
#[allow(missing_docs, reason = "these are the columns of `puzzles`")]
pub struct PuzzleRow {
    pub id: Uuid,
    pub kind: String,
    pub game: Option<Uuid>,
    pub body: String,
    #[sqlx(flatten)]
    pub rating: PuzzleRating,
}

/// The rating of a puzzle or of a solver.
#[derive(Debug, Clone, Copy, sqlx::FromRow)]
#[allow(missing_docs, reason = "the names say it")]
pub struct PuzzleRating {
    pub rating: f64,
    pub deviation: f64,
    pub attempts: i64,
}

/// A rating after a result, and by how much that changed it. Adding the change loses no result that came meanwhile.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "the names say it")]
pub struct RatingChange {
    pub rating: f64,
    pub deviation: f64,
    pub change: f64,
}

impl Store {
    /// Adds those of the puzzles that are new, and whose games are not gone.
    pub async fn add_puzzles(&self, puzzles: &[PuzzleRow]) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        execute_for_rows!(
            tx,
            "INSERT INTO puzzles (id, kind, game, body, rating, deviation, attempts) ",
            puzzles,
            |row| [
                row.id,
                &row.kind,
                row.game,
                &row.body,
                row.rating.rating,
                row.rating.deviation,
                row.rating.attempts
            ],
            " ON CONFLICT DO NOTHING"
        );
        for game in puzzles.iter().filter_map(|puzzle| puzzle.game) {
            let sql =
                "DELETE FROM puzzles WHERE game = $1 AND NOT EXISTS (SELECT 1 FROM games WHERE key = $2)";
            execute!(tx, query(sql).bind(game).bind(GameKey::of(game)))?;
        }
        tx.commit().await
    }

    /// The puzzle with this id.
    pub async fn puzzle(&self, id: Uuid) -> Result<Option<PuzzleRow>> {
        read!(self, |pool| sqlx::query_as("SELECT * FROM puzzles WHERE id = $1")
            .bind(id)
            .fetch_optional(pool))
    }

    /// Up to `limit` puzzles on each side of a rating, at which this player has no result.
    pub async fn puzzles_near(
        &self,
        kind: &str,
        rating: f64,
        player: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<PuzzleRow>> {
        let sql = "SELECT * FROM (
                       SELECT * FROM puzzles p WHERE kind = $1 AND rating >= $2
                       AND NOT EXISTS (SELECT 1 FROM puzzle_results WHERE player = $3 AND puzzle = p.id) ORDER BY rating LIMIT $4
                   ) harder UNION ALL SELECT * FROM (
                       SELECT * FROM puzzles p WHERE kind = $1 AND rating < $2
                       AND NOT EXISTS (SELECT 1 FROM puzzle_results WHERE player = $3 AND puzzle = p.id) ORDER BY rating DESC LIMIT $4
                   ) easier";
        read!(self, |pool| sqlx::query_as(sql)
            .bind(kind)
            .bind(rating)
            .bind(player.unwrap_or_default())
            .bind(i64::from(limit))
            .fetch_all(pool))
    }

    /// A player's rating at puzzles of one kind.
    pub async fn solver(&self, player: Uuid, kind: &str) -> Result<Option<PuzzleRating>> {
        let sql = "SELECT rating, deviation, attempts FROM solvers WHERE player = $1 AND kind = $2";
        read!(self, |pool| sqlx::query_as(sql).bind(player).bind(kind).fetch_optional(pool))
    }

    /// Stores a player's result with the solver's and the puzzle's new ratings, and tells whether it is their first.
    pub async fn add_puzzle_result(
        &self,
        player: Uuid,
        puzzle: &PuzzleRow,
        is_solved: bool,
        [solver, rated]: [RatingChange; 2],
    ) -> Result<bool> {
        let mut tx = self.shared.writer.begin().await?;
        let sql =
            "INSERT INTO puzzle_results (player, puzzle, solved) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        if execute!(tx, query(sql).bind(player).bind(puzzle.id).bind(i64::from(is_solved)))? == 0 {
            return tx.commit().await.map(|()| false);
        }
        let sql = "INSERT INTO solvers (player, kind, rating, deviation, attempts) VALUES ($1, $2, $3, $4, 1)
                   ON CONFLICT (player, kind) DO UPDATE SET rating = solvers.rating + $5, deviation = $4, attempts = solvers.attempts + 1";
        execute!(
            tx,
            query(sql)
                .bind(player)
                .bind(&puzzle.kind)
                .bind(solver.rating)
                .bind(solver.deviation)
                .bind(solver.change)
        )?;
        let sql =
            "UPDATE puzzles SET rating = rating + $2, deviation = $3, attempts = attempts + 1 WHERE id = $1";
        execute!(tx, query(sql).bind(puzzle.id).bind(rated.change).bind(rated.deviation))?;
        tx.commit().await.map(|()| true)
    }

    /// Takes the public game played here that finished last, of those that no server has searched for puzzles.
    pub async fn take_game_to_search(&self, now: i64) -> Result<Option<Uuid>> {
        // `|| ''` keeps SQLite on the index of `ended`.
        let sql = "SELECT id FROM games g WHERE ended > $1 AND listed = 1 AND status || '' = 'finished' AND source || '' <> 'imported'
                   AND NOT EXISTS (SELECT 1 FROM searched_games WHERE game = g.key) ORDER BY ended DESC LIMIT 1";
        let found: Option<Uuid> =
            read!(self, |pool| sqlx::query_scalar(sql).bind(now - SEARCHED_FOR_MS).fetch_optional(pool))?;
        let Some(game) = found else { return Ok(None) };
        let mut tx = self.shared.writer.begin().await?;
        execute!(tx, query("DELETE FROM searched_games WHERE at < $1").bind(now - 2 * SEARCHED_FOR_MS))?;
        let sql = "INSERT INTO searched_games (game, at) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        let is_taken = execute!(tx, query(sql).bind(GameKey::of(game)).bind(now))? == 1;
        tx.commit().await.map(|()| is_taken.then_some(game))
    }
}
