//! Rooms on a manual clock, and people to play in them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hexhall_lobby::{Error, Rooms, SendQueue, Settings, Subscriber, WallClock, rows};
use hexhall_protocol::{Clock, Player, Rules, Summary, Timestamp, Uuid};
use hexhall_room::{Actor, Attempt, Command, GameStart, Origin, Terms};
use hexhall_store::testing::TestDatabase;
use hexhall_store::{Filter, Role, Store, TokenHash};
use serde_json::Value;
use tokio::sync::watch;

pub const SECOND: i64 = 1000;
pub const DAY: i64 = 86_400 * SECOND;

pub struct Fixture {
    pub store: Store,
    pub rooms: Arc<Rooms>,
    pub players: Vec<Player>,
    database: TestDatabase,
    time: watch::Sender<Timestamp>,
}

async fn open(store: &Store, time: &watch::Sender<Timestamp>) -> Arc<Rooms> {
    Rooms::open(store.clone(), Settings { clock: WallClock::Manual(time.clone()), ..Settings::default() })
        .await
        .unwrap()
}

impl Fixture {
    pub async fn new() -> Self {
        let (database, time) =
            (TestDatabase::new().await, watch::Sender::new(Timestamp::from_millis(1_800_000_000_000)));
        let (store, mut players) = (Store::open(&database.url, Role::Server).await.unwrap(), Vec::new());
        for (name, number) in ["ann", "bob", "cleo"].into_iter().zip(0..) {
            let id = Uuid::now_v7();
            store.register(id, name, "no hash", false, TokenHash([number; 32])).await.unwrap();
            players.push(Player::new(Some(id), name.into(), false, None));
        }
        Self { rooms: open(&store, &time).await, store, players, database, time }
    }

    /// Rooms on the same database, of whose changes these hear nothing.
    pub async fn another_node(&self) -> Arc<Rooms> {
        open(&self.store, &self.time).await
    }

    /// Hex between the first two players.
    pub fn hex(&self, clock: Option<Clock>) -> GameStart {
        let players = self.players[..2].iter().cloned().map(Some).collect();
        GameStart::new(
            Terms::new(Rules::hex(5), clock),
            players,
            Origin::Created(self.players[0].id.unwrap()),
        )
    }

    pub async fn ask(&self, game: Uuid, who: usize, command: Command<'_>) -> Result<(), Error> {
        self.rooms.execute(game, Actor::Person(&self.players[who]), command).await
    }

    /// The first two players take turns.
    pub async fn play(&self, game: Uuid, moves: &[&str]) {
        for (ply, text) in moves.iter().enumerate() {
            self.ask(game, ply % 2, Command::Move(Attempt { text, ..Attempt::default() })).await.unwrap();
        }
    }

    /// Follows a game, and gives what the follower is sent after the opening messages.
    pub async fn watch(&self, game: Uuid) -> (Subscriber, Arc<SendQueue>) {
        let queue = SendQueue::new(1 << 20);
        let mut subscriber = Subscriber::new(self.rooms.clone(), queue.clone());
        subscriber.watch(game).await.unwrap();
        assert_eq!(messages(&queue)[0]["type"], "state");
        (subscriber, queue)
    }

    /// The game as the database has it.
    pub async fn stored(&self, game: Uuid) -> Summary {
        let found = self.store.games(&Filter::default(), 100).await.unwrap();
        rows::summaries(&self.store, &found)
            .await
            .unwrap()
            .into_iter()
            .flatten()
            .find(|found| found.id == game)
            .unwrap()
    }

    /// Time passes, as if heartbeats had been written all through it.
    pub async fn pass(&self, ms: i64) {
        let end = self.time.borrow().millis() + ms;
        self.database
            .connect()
            .await
            .run(&format!("UPDATE meta SET number = {end} WHERE name = 'beat'"))
            .await;
        self.freeze(ms);
    }

    /// Time passes without a heartbeat.
    pub fn freeze(&self, ms: i64) {
        self.time.send_modify(|now| *now = Timestamp::from_millis(now.millis() + ms));
    }

    pub async fn restart(&mut self, away_ms: i64) {
        self.rooms.close().await;
        self.freeze(away_ms);
        self.rooms = open(&self.store, &self.time).await;
    }

    /// Waits for background tasks to make something so, while `step_ms` pass between looks.
    pub async fn until(&self, step_ms: i64, mut is_so: impl AsyncFnMut() -> bool) {
        let start = Instant::now();
        while !is_so().await {
            assert!(start.elapsed() < Duration::from_secs(60), "it never came about");
            self.pass(step_ms).await;
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    }
}

pub fn messages(queue: &SendQueue) -> Vec<Value> {
    std::iter::from_fn(|| queue.pop()).map(|text| serde_json::from_slice(&text).unwrap()).collect()
}
