//! Tables of two players and a watcher, who play game after game with the client crate, whatever happens.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use hexhall_client::{Client, Error, Identity};
use hexhall_protocol::{Clock, ErrorCode, NewGame, Request, Rules, Uuid};
use tokio::task::JoinHandle;

use super::observations::Observations;
use super::{RUNTIME, wait_until};

const TABLES: usize = 8;
const LONGEST_THOUGHT_MS: u64 = 20;
/// Random Chexs would go on for long, so a player resigns here.
const CHEXS_PLIES: u32 = 12;
/// Even with a move under way, this many more need both players to hear and to be heard.
const SIGN_OF_LIFE: u64 = 3;

pub struct Load {
    shared: Arc<Shared>,
    tables: Vec<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    observations: Mutex<Observations>,
    moves: [AtomicU64; TABLES],
    stopping: AtomicBool,
}

struct Participant {
    client: Client,
    table: usize,
    shared: Arc<Shared>,
}

impl Load {
    /// Returns once every table is playing.
    pub fn start(address: &str) -> Self {
        let shared = Arc::<Shared>::default();
        let seat = |table| {
            // One after another, so that a balancer parts them.
            let visitors = ["first", "second", "watcher"].map(|role| {
                let (url, who) = (format!("http://{address}"), Identity::guest(format!("{role}{table}")));
                let client = RUNTIME.block_on(Client::connect(&url, who)).unwrap();
                Participant { client, table, shared: shared.clone() }
            });
            let shared = shared.clone();
            RUNTIME.spawn(async move {
                if let Err(error) = play_games(visitors).await {
                    shared.observations.lock().unwrap().fault(format!("table {table} gave up: {error:?}"));
                    panic!("table {table} gave up: {error:?}");
                }
            })
        };
        let load = Self { tables: (0..TABLES).map(seat).collect(), shared };
        load.plays_on();
        load
    }

    /// Waits until play has gone on at every table, and tells how long that took.
    #[track_caller]
    pub fn plays_on(&self) -> Duration {
        let (started, before) = (Instant::now(), self.counts());
        wait_until("every table plays on", || {
            assert!(!self.tables.iter().any(JoinHandle::is_finished), "a table gave up");
            self.counts().iter().zip(before).all(|(now, before)| *now >= before + SIGN_OF_LIFE)
        });
        started.elapsed()
    }

    /// How many moves have been acknowledged.
    pub fn moves(&self) -> u64 {
        self.counts().iter().sum()
    }

    /// Lets every game end, and gives what was seen.
    #[track_caller]
    pub fn finish(self) -> Observations {
        self.shared.stopping.store(true, Ordering::Relaxed);
        wait_until("every game finishes", || self.tables.iter().all(JoinHandle::is_finished));
        std::mem::take(&mut self.shared.observations.lock().unwrap())
    }

    fn counts(&self) -> [u64; TABLES] {
        self.shared.moves.each_ref().map(|count| count.load(Ordering::Relaxed))
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        self.tables.iter().for_each(JoinHandle::abort);
    }
}

async fn play_games([mut first, mut second, mut watcher]: [Participant; 3]) -> Result<(), Error> {
    while !first.shared.stopping.load(Ordering::Relaxed) {
        let mut terms = NewGame::new(if first.table % 4 == 3 { Rules::chexs(2) } else { Rules::hex(5) });
        terms.clock = first.table.is_multiple_of(2).then_some(Clock::new_live(3600, 1));
        let game = first.client.follow(Request::Create(terms)).await?.summary.id;
        watcher.client.watch(&game.to_string()).await?;
        second.client.join(&game.to_string()).await?;
        tokio::try_join!(first.follow(game), second.follow(game), watcher.follow(game))?;
    }
    Ok(())
}

impl Participant {
    /// Notes every message of the game, and plays if seated.
    async fn follow(&mut self, game: Uuid) -> Result<(), Error> {
        loop {
            let message = self.client.next().await?;
            self.shared.observations.lock().unwrap().note_message(&self.client.player().name, &message);
            if self.client.state(game).is_some_and(|state| state.summary.status.is_over()) {
                return self.client.request(Request::new_unwatch(Some(game.to_string()))).await;
            }
            if self.client.is_my_turn(game) {
                tokio::time::sleep(Duration::from_millis(fastrand::u64(..LONGEST_THOUGHT_MS))).await;
                self.take_turn(game).await?;
            }
        }
    }

    async fn take_turn(&mut self, game: Uuid) -> Result<(), Error> {
        let state = self.client.state(game).unwrap();
        let ply = state.summary.plies;
        if state.legal.is_some() && ply >= CHEXS_PLIES {
            return self.resign(game).await;
        }
        let mv = fastrand::choice(self.client.legal_moves(game)).unwrap();
        self.client.play_confirmed(game, &mv).await?;
        self.shared.observations.lock().unwrap().note_acknowledged(game, ply, &mv);
        self.shared.moves[self.table].fetch_add(1, Ordering::Relaxed);
        Ok(())
    }

    /// The client does not repeat a resignation by itself.
    async fn resign(&mut self, game: Uuid) -> Result<(), Error> {
        loop {
            match self.client.request(Request::new_resign(Some(game.to_string()))).await {
                Err(error) if error == Error::Interrupted || error.code() == Some(ErrorCode::Unavailable) => {
                    tokio::time::sleep(Duration::from_millis(100)).await
                }
                Err(error) if error.code() == Some(ErrorCode::GameOver) => return Ok(()),
                outcome => return outcome,
            }
        }
    }
}
