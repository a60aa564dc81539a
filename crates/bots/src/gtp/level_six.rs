//! The level 6 engine as a session uses it: kept from move to move, and pondering in between.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use hexhall_engine::network::Network;
use hexhall_engine::search::Settings;
use hexhall_engine::{Analysis, Budget, Engine, Position};

use super::Args;
use crate::level::{ENGINE_SIMULATIONS, Level};

/// A session has the machine to itself, unlike a server's bots.
const MOST_BYTES: usize = 512 << 20;

pub struct LevelSix {
    engine: Engine<'static>,
    time: Duration,
    simulations: u64,
}

impl LevelSix {
    pub fn new(args: &Args, seed: u64) -> LevelSix {
        let threads = args.threads.unwrap_or(1);
        let settings = Settings { threads, most_bytes: MOST_BYTES, ..Settings::default() };
        let (time, simulations) = match args.time {
            Some(time) => (time, u64::MAX),
            None => (Level::new(Level::HIGHEST).time, ENGINE_SIMULATIONS * u64::from(threads)),
        };
        LevelSix { engine: Engine::with(Network::built_in(), settings, seed), time, simulations }
    }

    /// Searches for a move. The clock's allowance can only shorten the search.
    pub fn think(&mut self, position: &Position, by_clock: Option<Duration>) -> Analysis {
        let time = by_clock.map_or(self.time, |time| time.min(self.time));
        self.engine.analyse(position, Budget { stops_early: true, ..self.budget(time) })
    }

    /// Searches for the whole of a move's time.
    pub fn analyse(&mut self, position: &Position) -> Analysis {
        self.engine.analyse(position, self.budget(self.time))
    }

    /// Searches on another thread until `wait` returns, or there is a proof, or the memory is used up.
    pub fn ponder_during<T>(&mut self, position: &Position, wait: impl FnOnce() -> T) -> T {
        let stop = AtomicBool::new(false);
        let budget = Budget { stop: Some(&stop), ..Budget::simulations(u64::MAX) };
        thread::scope(|scope| {
            // If the system refuses a thread, there is no pondering.
            _ = thread::Builder::new().spawn_scoped(scope, || self.engine.analyse(position, budget));
            let result = wait();
            stop.store(true, Ordering::Relaxed);
            result
        })
    }

    fn budget(&self, time: Duration) -> Budget<'static> {
        Budget { time: Some(time), ..Budget::simulations(self.simulations) }
    }
}
