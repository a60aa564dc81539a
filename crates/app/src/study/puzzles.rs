//! Finding, serving and rating puzzles.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hexhall_lobby::{Error, refuse};
use hexhall_protocol::study::{self as wire, Attempt, AttemptResult, PuzzleList};
use hexhall_protocol::{ErrorCode, Kind, Uuid};
use hexhall_room::Terms;
use hexhall_room::stored::{Word, read_terms, write_terms};
use hexhall_store::{PuzzleRating, PuzzleRow, RatingChange, Store};
use hexhall_study::puzzle::{self, AttemptError, Puzzle};
use hexhall_study::same_position::Sequence;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::IntoParams;

use super::fair_play::sequence_of;
use super::sequence;
use crate::accounts::Caller;
use crate::analysis::{LineError, bad_request};
use crate::app::App;
use crate::history::json;
use crate::ratings::model::{Estimate, FIRST_RATING, Model};

const USUAL_PAGE: u32 = 20;
const LONGEST_PAGE: u32 = 200;
const SHORTEST_REST: Duration = Duration::from_secs(3);
/// After searching a game, the engine rests this many times as long.
const REST_FACTOR: u32 = 30;
const LONGEST_REST: Duration = Duration::from_secs(600);
/// What an attempt counts against its solver, if it leaves the solution and so needs a search.
const ATTEMPT_TIME: Duration = Duration::from_millis(500);

/// The parameters of `GET /puzzles`.
#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PuzzleQuery {
    kind: Option<Kind>,
    /// How many: 20 unless given, and more than 200 counts as 200.
    #[param(minimum = 1)]
    limit: Option<u32>,
}

/// Nothing here may be renamed.
#[derive(Serialize, Deserialize)]
struct StoredPuzzle {
    terms: String,
    moves: Vec<String>,
    length: u8,
    solution: Vec<String>,
}

fn row(puzzle: Puzzle, game: Option<Uuid>) -> PuzzleRow {
    // The id is the position's, so that it is stored once however it was reached.
    let position = puzzle.position().map(|game| (game.rules().size(), game.turn(), game.position()));
    let mut id = [0; 16];
    id.copy_from_slice(&Sha256::digest(json(&position))[..16]);
    let Puzzle { rules, moves, length, solution, rating } = puzzle;
    PuzzleRow {
        id: uuid::Builder::from_custom_bytes(id).into_uuid(),
        kind: rules.kind().word().into(),
        game,
        body: json(&StoredPuzzle { terms: write_terms(&Terms::new(rules, None)), moves, length, solution }),
        rating: PuzzleRating { rating, deviation: Model::TUNED.first_deviation, attempts: 0 },
    }
}

fn damaged(why: impl ToString) -> Error {
    hexhall_store::Error::Damaged(why.to_string()).into()
}

fn read(row: &PuzzleRow) -> Result<Puzzle, Error> {
    let StoredPuzzle { terms, moves, length, solution } = serde_json::from_str(&row.body).map_err(damaged)?;
    Ok(Puzzle {
        rules: read_terms(&terms).map_err(damaged)?.rules,
        moves,
        length,
        solution,
        rating: row.rating.rating,
    })
}

fn shown(row: &PuzzleRow) -> Result<wire::Puzzle, Error> {
    let Puzzle { rules, moves, length, rating, .. } = read(row)?;
    Ok(wire::Puzzle::new(
        row.id,
        rules,
        moves,
        length,
        rating.round() as i32,
        row.rating.attempts as u32,
        row.game,
    ))
}

pub(crate) async fn add_starter_puzzles(store: &Store) -> Result<(), hexhall_store::Error> {
    store
        .add_puzzles(&Vec::from_iter(puzzle::starter_set().into_iter().map(|puzzle| row(puzzle, None))))
        .await
}

impl App {
    /// The puzzles that suit the caller best.
    pub async fn puzzles(&self, caller: &Caller, query: &PuzzleQuery) -> Result<PuzzleList, Error> {
        self.engine.pool()?;
        let limit = query.limit.unwrap_or(USUAL_PAGE).min(LONGEST_PAGE);
        if limit == 0 {
            return refuse(ErrorCode::BadRequest, "`limit` is at least 1");
        }
        let (store, player) = (&self.history.store, caller.login.as_ref().map(|login| login.account.id));
        let (mut near, mut ratings) = (Vec::new(), BTreeMap::new());
        for kind in [Kind::Hex, Kind::Chexs] {
            let own = store.solver(player.unwrap_or_default(), kind.word()).await?.map(|own| own.rating);
            ratings.extend(own.map(|own| (kind.to_string(), own.round() as i32)));
            if query.kind.is_none_or(|wanted| wanted == kind) {
                let own = own.unwrap_or(FIRST_RATING);
                let rows = store.puzzles_near(kind.word(), own, player, limit).await?;
                near.extend(rows.into_iter().map(|row| ((row.rating.rating - own).abs(), row)));
            }
        }
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        let puzzles = near.iter().take(limit as usize).map(|(_, row)| shown(row));
        Ok(PuzzleList::new(puzzles.collect::<Result<_, _>>()?, ratings))
    }

    /// One puzzle, without its solution.
    pub async fn puzzle(&self, id: &str) -> Result<wire::Puzzle, Error> {
        shown(&self.puzzle_row(id).await?)
    }

    async fn puzzle_row(&self, id: &str) -> Result<PuzzleRow, Error> {
        self.engine.pool()?;
        let row = self.history.store.puzzle(id.parse().unwrap_or_default()).await?;
        row.map_or_else(|| refuse(ErrorCode::NotFound, "there is no such puzzle"), Ok)
    }

    /// Judges the solver's moves so far. A player's first result at a puzzle changes both their ratings.
    pub async fn attempt_puzzle(
        &self,
        caller: &Caller,
        id: &str,
        attempt: Attempt,
    ) -> Result<AttemptResult, LineError> {
        let row = self.puzzle_row(id).await?;
        let puzzle = read(&row)?;
        if attempt.moves.is_empty() && !attempt.give_up {
            return Err(bad_request("`moves` needs at least the solver's first move".into()));
        }
        self.refuse_help(caller, sequence(&puzzle.rules, &puzzle.moves)?.0, Sequence::ends_near_any).await?;
        let (solution, needs_search) = (puzzle.solution.clone(), puzzle.needs_search(&attempt.moves));
        let judge = move || puzzle.attempt(&attempt.moves);
        let verdict =
            if needs_search { self.search_for(caller, ATTEMPT_TIME, judge).await? } else { judge() };
        let verdict = verdict.map_err(|error| match error {
            AttemptError::Illegal(place, why) => LineError::IllegalMove(place, why),
            AttemptError::TooLong(moves) => {
                bad_request(format!("it is solved after {moves} of these moves; send only the solver's own"))
            }
            AttemptError::Damaged => damaged("a puzzle's moves cannot be played").into(),
        })?;
        let line: Vec<String> = verdict.line.iter().map(ToString::to_string).collect();
        let correct = verdict.solved || (verdict.correct && !attempt.give_up);
        let reply = line.get(line.len() - verdict.replies).cloned();
        let mut result = AttemptResult::new(correct, verdict.solved, reply, line);
        if result.solved || !result.correct {
            result.solution = Some(solution);
            if let Some(login) = &caller.login {
                let change = self.rate_attempt(login.account.id, &row, result.solved).await?;
                (result.rating, result.change) = change.unzip();
            }
        }
        Ok(result)
    }

    /// The solver's new rating and its change, unless they have had a result at this puzzle.
    async fn rate_attempt(
        &self,
        player: Uuid,
        row: &PuzzleRow,
        is_solved: bool,
    ) -> Result<Option<(i32, i32)>, Error> {
        let estimate = |of: PuzzleRating| Estimate { rating: of.rating, deviation: of.deviation };
        let own = self.store.solver(player, &row.kind).await?.map_or(Model::TUNED.newcomer(), estimate);
        let before = [own, estimate(row.rating)];
        let after = Model::TUNED.after_game(&before, if is_solved { &[1, 2] } else { &[2, 1] });
        let changes = [0, 1].map(|side| {
            let Estimate { rating, deviation } = after[side];
            RatingChange { rating, deviation, change: rating - before[side].rating }
        });
        let is_first = self.store.add_puzzle_result(player, row, is_solved, changes).await?;
        let rating = after[0].rating.round() as i32;
        Ok(is_first.then_some((rating, rating - own.rating.round() as i32)))
    }

    /// Searches the newest public games for puzzles, with a small share of one thread.
    pub(crate) async fn search_for_puzzles(self: Arc<Self>) {
        let mut rest = SHORTEST_REST;
        loop {
            tokio::time::sleep(rest).await;
            let took = self.search_next_game().await.unwrap_or_else(|error| {
                tracing::debug!(error = ?error.to_string(), "a game was not searched for puzzles");
                Duration::ZERO
            });
            rest = (took * REST_FACTOR).clamp(SHORTEST_REST, LONGEST_REST);
        }
    }

    async fn search_next_game(&self) -> Result<Duration, Error> {
        let pool = self.engine.pool()?;
        if pool.jobs_a_thread() > 0 {
            return Ok(Duration::ZERO);
        }
        let Some(game) = self.history.store.take_game_to_search(self.clock.now().millis()).await? else {
            return Ok(Duration::ZERO);
        };
        let Sequence { start, moves } = self.history.view(game, |room, _| sequence_of(room)).await?;
        let find = move || {
            let (began, found) = (Instant::now(), puzzle::find(&start.rules(), &moves));
            (Vec::from_iter(found.into_iter().map(|puzzle| row(puzzle, Some(game)))), began.elapsed())
        };
        let (rows, took) = pool.run(find).await?;
        if !rows.is_empty() {
            self.store.add_puzzles(&rows).await?;
        }
        Ok(took)
    }
}
