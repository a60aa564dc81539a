//! The engine at players' service: evaluations, reviews, puzzles and the swap map. They all share one bounded pool.

mod evaluation;
mod fair_play;
mod puzzles;
mod records;
mod reviews;
mod swap_map;

use std::sync::Arc;
use std::time::Duration;

use hexhall_lobby::{Error, Pool, StartError};
use hexhall_protocol::{ErrorCode, Refusal, Rules};
use hexhall_rules::Game;
use hexhall_study::same_position::Sequence;
use tokio::sync::Semaphore;

pub use self::puzzles::PuzzleQuery;
pub(crate) use self::puzzles::add_starter_puzzles;
pub use self::swap_map::SwapMapQuery;
use crate::accounts::Caller;
use crate::analysis::{LineError, bad_request, play};
use crate::app::App;
use crate::config::Config;
use crate::limits::{Spender, too_soon};

const WAITING_FOR_A_THREAD: usize = 32;

pub(crate) struct Engine {
    /// It refuses nothing. What may wait in it is bounded by `searches`, the reviews' queue, and one job for each swap map.
    pool: Option<Pool>,
    searches: Arc<Semaphore>,
    swap_maps: swap_map::Cache,
    review_requests: tokio::sync::Mutex<()>,
}

impl Engine {
    pub fn new(config: &Config) -> Result<Self, StartError> {
        let threads = config.engine_threads as usize;
        let pool = (threads > 0).then(|| Pool::lowest("engine", threads, usize::MAX));
        let searches = Semaphore::new(threads * (1 + WAITING_FOR_A_THREAD)).into();
        Ok(Self {
            pool: pool.transpose()?,
            searches,
            swap_maps: Default::default(),
            review_requests: Default::default(),
        })
    }

    pub fn pool(&self) -> Result<&Pool, Refusal> {
        self.pool
            .as_ref()
            .ok_or_else(|| Refusal::new(ErrorCode::Forbidden, "this server's host has turned the engine off"))
    }
}

impl App {
    /// Runs a search that someone waits for, and counts this much time against them.
    async fn search_for<T: Send + 'static>(
        &self,
        caller: &Caller,
        time: Duration,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let spender = caller
            .login
            .as_ref()
            .map_or(Spender::Address(caller.address), |login| Spender::Player(login.account.id));
        let permits =
            (self.limits.searches.take(spender)?, self.limits.address_searches.take(caller.address)?);
        let place = self.engine.searches.clone().try_acquire_owned();
        let place = place.map_err(|_| too_soon("the engine is busy; try again in a moment", time))?;
        self.limits.engine_time.spend_many(spender, time.as_millis().div_ceil(100) as usize)?;
        // The permits last as long as the work, even if the caller hangs up.
        let work = move || {
            let _held = (permits, place);
            search()
        };
        self.engine.pool()?.run(work).await
    }
}

/// Some moves from the start, and the position after them.
fn sequence(rules: &Rules, moves: &[String]) -> Result<(Sequence, Game), LineError> {
    let (end, moves) = play(rules, moves)?;
    let start = Game::new(rules).map_err(|error| bad_request(error.to_string()))?;
    Ok((Sequence { start, moves }, end))
}

/// To a thousandth, which keeps the JSON short.
fn rounded(chances: &[f32]) -> Vec<f32> {
    chances.iter().copied().map(round).collect()
}

fn round(chance: f32) -> f32 {
    (chance * 1000.0).round() / 1000.0
}
