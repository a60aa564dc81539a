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

use crate::link::{Heard, Link};
use crate::load::{OPENING_AT_ONCE, patiently};
use crate::tally::Latencies;

/// How many moves a spectator can be behind and still be timed.
const MOVES_REMEMBERED: usize = 65_536;

/// What the players' thread and the spectators' thread share.
#[derive(Default)]
pub struct Stage {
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

impl Stage {
    pub fn announce(&self, game: &str, seq: u32, due: Instant) {
        let mut moves = self.moves.lock();
        moves.truncate(MOVES_REMEMBERED);
        moves.push_front((game.into(), seq, due));
    }

    fn note(&self, heard: &Heard) {
        let now = Instant::now();
        if !self.window.get().is_some_and(|window| window.contains(&now)) {
            return;
        }
        let mut seen = self.seen.lock();
        seen.messages += 1;
        seen.bytes += heard.text().len() as u64;
        if heard.kind() == "moved" {
            let event = (heard.game(), heard.seq());
            if let Some((.., due)) =
                self.moves.lock().iter().find(|(game, seq, _)| (&**game, Some(*seq)) == event)
            {
                seen.latencies.add(now - *due);
            }
        }
    }
}

/// Spectators who have all arrived. They leave when this is dropped.
pub struct Crowd(oneshot::Receiver<anyhow::Error>);

impl Crowd {
    /// Connects one spectator to each of `servers`.
    pub async fn gather(servers: Vec<SocketAddr>, stage: Arc<Stage>, bar: ProgressBar) -> Result<Self> {
        let ((arrived, arrival), (mut failed, failure)) = (oneshot::channel(), oneshot::channel());
        let runtime = crate::one_thread()?;
        std::thread::Builder::new().name("spectators".into()).spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    () = failed.closed() => {}
                    Err(error) = attend(servers, stage, bar, arrived) => drop(failed.send(error)),
                }
            });
        })?;
        let mut crowd = Self(failure);
        if arrival.await.is_ok() { Ok(crowd) } else { Err(crowd.failure().await) }
    }

    /// Returns only if a spectator loses its socket.
    pub async fn failure(&mut self) -> anyhow::Error {
        (&mut self.0).await.unwrap_or_else(Into::into).context("a spectator failed")
    }
}

async fn attend(
    servers: Vec<SocketAddr>,
    stage: Arc<Stage>,
    bar: ProgressBar,
    arrived: oneshot::Sender<()>,
) -> Result<()> {
    let mut spectators = JoinSet::new();
    let game = stage.game.borrow().clone();
    let mut arrivals = stream::iter(servers)
        .map(|server| patiently(arrive(server, game.as_deref())))
        .buffer_unordered(OPENING_AT_ONCE);
    while let Some(link) = arrivals.try_next().await? {
        spectators.spawn(look_on(link, stage.clone()));
        bar.inc(1);
    }
    let _ = arrived.send(());
    match spectators.join_next().await {
        Some(outcome) => outcome?,
        None => Ok(()),
    }
}

async fn arrive(server: SocketAddr, game: Option<&str>) -> Result<Link> {
    let mut link = Link::open(server).await?;
    link.send(game.map_or(r#"{"type":"lobby"}"#.into(), |game| about("watch", game))).await?;
    link.expect(if game.is_some() { "state" } else { "lobby" }).await?;
    Ok(link)
}

async fn look_on(mut link: Link, stage: Arc<Stage>) -> Result<()> {
    let mut games = stage.game.subscribe();
    let mut game = games.borrow().clone();
    loop {
        tokio::select! {
            biased;
            heard = link.next() => stage.note(&heard?),
            _ = games.changed() => {
                let old = std::mem::replace(&mut game, games.borrow_and_update().clone());
                let (old, new) = old.zip(game.as_ref()).context("the watched game is gone")?;
                link.send(about("unwatch", &old)).await?;
                link.send(about("watch", new)).await?;
            }
        }
    }
}

fn about(request: &str, game: &str) -> String {
    format!(r#"{{"type":"{request}","game":"{game}"}}"#)
}
