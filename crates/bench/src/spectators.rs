//! The spectators. They have a thread of their own: on the players' thread, the time it takes to read a
//! move thousands of times would count as the latency of other games.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, stream};
use indicatif::ProgressBar;
use parking_lot::Mutex;
use tokio::sync::{oneshot, watch};
use tokio::task::JoinSet;
use tokio::time::Instant;

use crate::load::{OPENING_AT_ONCE, with_timeout};
use crate::socket::{Received, Socket};
use crate::tally::Latencies;

/// How many moves a spectator can be behind and still be timed.
const MOVES_REMEMBERED: usize = 65_536;

/// What the players' thread and the spectators' thread share.
#[derive(Default)]
pub struct WatchedGame {
    /// The game to watch, or none for the lobby.
    pub game: watch::Sender<Option<String>>,
    /// When the measuring begins and ends.
    pub window: OnceLock<Range<Instant>>,
    pub seen: Mutex<Seen>,
    /// The game and `seq` of each recent move, and when it was due.
    moves: Mutex<VecDeque<(String, u32, Instant)>>,
}

#[derive(Default)]
pub struct Seen {
    pub messages: u64,
    pub bytes: u64,
    pub latencies: Latencies,
}

impl WatchedGame {
    pub fn announce(&self, game: &str, seq: u32, due: Instant) {
        let mut moves = self.moves.lock();
        moves.truncate(MOVES_REMEMBERED);
        moves.push_front((game.into(), seq, due));
    }

    fn note(&self, received: &Received) {
        let now = Instant::now();
        if !self.window.get().is_some_and(|window| window.contains(&now)) {
            return;
        }
        let mut seen = self.seen.lock();
        seen.messages += 1;
        seen.bytes += received.text().len() as u64;
        if received.kind() == "moved" {
            let event = (received.game(), received.seq());
            if let Some((.., due)) =
                self.moves.lock().iter().find(|(game, seq, _)| (&**game, Some(*seq)) == event)
            {
                seen.latencies.add(now - *due);
            }
        }
    }
}

/// Spectators who have all arrived. They leave when this is dropped.
pub struct Spectators(oneshot::Receiver<anyhow::Error>);

impl Spectators {
    /// Connects one spectator to each of `servers`.
    pub async fn connect(
        servers: Vec<SocketAddr>,
        watched: Arc<WatchedGame>,
        bar: ProgressBar,
    ) -> Result<Self> {
        let ((arrived, arrival), (mut failed, failure)) = (oneshot::channel(), oneshot::channel());
        let runtime = crate::one_thread()?;
        std::thread::Builder::new().name("spectators".into()).spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    () = failed.closed() => {}
                    Err(error) = run_all(servers, watched, bar, arrived) => drop(failed.send(error)),
                }
            });
        })?;
        let mut spectators = Self(failure);
        if arrival.await.is_ok() { Ok(spectators) } else { Err(spectators.failure().await) }
    }

    /// Returns only if a spectator loses its socket.
    pub async fn failure(&mut self) -> anyhow::Error {
        (&mut self.0).await.unwrap_or_else(Into::into).context("a spectator failed")
    }
}

async fn run_all(
    servers: Vec<SocketAddr>,
    watched: Arc<WatchedGame>,
    bar: ProgressBar,
    arrived: oneshot::Sender<()>,
) -> Result<()> {
    let mut spectators = JoinSet::new();
    let game = watched.game.borrow().clone();
    let mut arrivals = stream::iter(servers)
        .map(|server| with_timeout(connect(server, game.as_deref())))
        .buffer_unordered(OPENING_AT_ONCE);
    while let Some(socket) = arrivals.try_next().await? {
        spectators.spawn(follow(socket, watched.clone()));
        bar.inc(1);
    }
    let _ = arrived.send(());
    match spectators.join_next().await {
        Some(outcome) => outcome?,
        None => Ok(()),
    }
}

async fn connect(server: SocketAddr, game: Option<&str>) -> Result<Socket> {
    let mut socket = Socket::open(server).await?;
    socket.send(game.map_or(r#"{"type":"lobby"}"#.into(), |game| about("watch", game))).await?;
    socket.expect(if game.is_some() { "state" } else { "lobby" }).await?;
    Ok(socket)
}

async fn follow(mut socket: Socket, watched: Arc<WatchedGame>) -> Result<()> {
    let mut games = watched.game.subscribe();
    let mut game = games.borrow().clone();
    loop {
        tokio::select! {
            biased;
            received = socket.next() => watched.note(&received?),
            _ = games.changed() => {
                let old = std::mem::replace(&mut game, games.borrow_and_update().clone());
                let (old, new) = old.zip(game.as_ref()).context("the watched game is gone")?;
                socket.send(about("unwatch", &old)).await?;
                socket.send(about("watch", new)).await?;
            }
        }
    }
}

fn about(request: &str, game: &str) -> String {
    format!(r#"{{"type":"{request}","game":"{game}"}}"#)
}
