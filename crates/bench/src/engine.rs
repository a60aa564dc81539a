//! Keeps the engine's queues full beside the measured games, from a thread of its own.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use hexhall_rules::{Game, Rules};
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use crate::arena::call;

/// Both are more than the server lets wait.
const GAMES: usize = 150;
const ASKERS: usize = 40;
const MOVES: usize = 60;
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_secs(1);

/// What the engine was given.
#[derive(Debug, Default, Clone, Copy, Serialize)]
pub struct Work {
    pub reviews: u64,
    pub evaluations: u64,
    /// Requests that found their queue full.
    pub refusals: u64,
}

/// It stops when this is dropped.
pub struct EngineLoad {
    failure: oneshot::Receiver<anyhow::Error>,
    work: Arc<Mutex<Work>>,
}

impl EngineLoad {
    /// Returns once the queue of reviews is full. Without a server, it does nothing.
    pub async fn start(server: Option<SocketAddr>) -> Result<Self> {
        let ((filled, full), (mut failed, failure)) = (oneshot::channel(), oneshot::channel());
        let mut load = Self { failure, work: Arc::default() };
        let Some(server) = server else { return Ok(load) };
        let (runtime, work) = (crate::one_thread()?, load.work.clone());
        std::thread::Builder::new().name("engine load".into()).spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    () = failed.closed() => {}
                    Err(error) = run(server, &work, filled) => drop(failed.send(error)),
                }
            });
        })?;
        if full.await.is_ok() { Ok(load) } else { Err(load.failure().await) }
    }

    pub async fn failure(&mut self) -> anyhow::Error {
        (&mut self.failure).await.unwrap_or_else(Into::into).context("the engine's load failed")
    }

    pub fn work(&self) -> Work {
        *self.work.lock()
    }
}

/// Moves at random, of which none is a swap or ends the game.
fn random_moves(count: usize) -> Result<Vec<String>> {
    let (mut game, mut moves) = (Game::new(&Rules::hex(11))?, Vec::new());
    while moves.len() < count {
        let (mv, mut next) = (fastrand::choice(game.legal()).context("no move is left")?, game.clone());
        next.play(mv)?;
        if next.turn().is_some() && mv.to_string() != "swap" {
            game = next;
            moves.push(mv.to_string());
        }
    }
    Ok(moves)
}

async fn run(server: SocketAddr, work: &Mutex<Work>, filled: oneshot::Sender<()>) -> Result<()> {
    let session = call(server, "players", &Value::Null, Some(json!({"name": "student"}))).await?;
    let token = serde_json::from_str::<Value>(&session)?["token"].take();
    // Whether the server took it.
    let ask = async |path: &str, body: &Value| match call(server, path, &token, Some(body.clone())).await {
        Err(error) if matches!(error.downcast_ref(), Some(ureq::Error::StatusCode(429))) => {
            work.lock().refusals += 1;
            tokio::time::sleep(PAUSE_AFTER_REFUSAL).await;
            Ok(false)
        }
        answer => answer.map(|_| true),
    };
    let (rules, mut filled) = (json!({"kind": "hex", "size": 11}), Some(filled));
    let (asking, may_ask) = tokio::sync::watch::channel(false);
    let review = async {
        for _ in 0..GAMES {
            let seats = [Value::Null, Value::Null];
            let record = json!({"rules": rules, "seats": seats, "moves": random_moves(MOVES)?});
            let imported: Value = serde_json::from_str(&call(server, "import", &token, Some(record)).await?)?;
            let game =
                imported["games"][0]["id"].as_str().with_context(|| format!("not imported: {imported}"))?;
            while !ask(&format!("games/{game}/review"), &json!({})).await? {
                asking.send_replace(true);
                filled.take().map(|filled| filled.send(()));
            }
            work.lock().reviews += 1;
        }
        anyhow::ensure!(filled.is_none(), "the queue of reviews never filled");
        std::future::pending::<Result<()>>().await
    };
    let evaluate = |_| async {
        may_ask.clone().wait_for(|may| *may).await?;
        while let Ok(moves) = random_moves(10) {
            let is_done = ask("evaluate", &json!({"rules": rules, "moves": moves})).await?;
            work.lock().evaluations += u64::from(is_done);
        }
        anyhow::Ok(())
    };
    tokio::try_join!(review, try_join_all((0..ASKERS).map(evaluate))).map(drop)
}
