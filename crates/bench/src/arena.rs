//! An arena beside the measured games, on a thread of its own like the spectators. Its board is small, so that
//! games end and are paired all the time.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio::task::JoinSet;

use crate::load::{OPENING_AT_ONCE, with_timeout};
use crate::socket::Socket;

const SIZE: u8 = 5;
/// Each bot thinks for up to this long.
const LONGEST_THOUGHT_MS: u64 = 2_000;
const STANDINGS_READ_EVERY: Duration = Duration::from_secs(1);

/// A running arena. Its bots leave when this is dropped.
pub struct Arena {
    failure: oneshot::Receiver<anyhow::Error>,
    /// Each game counts twice, once for each of its bots.
    ends: Arc<AtomicU64>,
}

impl Arena {
    /// Enters a bot through each of `servers`, and starts the arena.
    pub async fn start(servers: Vec<SocketAddr>) -> Result<Self> {
        let ((started, start), (mut failed, failure)) = (oneshot::channel(), oneshot::channel());
        let (runtime, mut arena) = (crate::one_thread()?, Self { failure, ends: Arc::default() });
        let ends = arena.ends.clone();
        std::thread::Builder::new().name("arena".into()).spawn(move || {
            runtime.block_on(async {
                tokio::select! {
                    () = failed.closed() => {}
                    Err(error) = run(servers, ends, started) => drop(failed.send(error)),
                }
            });
        })?;
        if start.await.is_ok() { Ok(arena) } else { Err(arena.failure().await) }
    }

    /// Returns only if a bot is refused, or loses its socket.
    pub async fn failure(&mut self) -> anyhow::Error {
        (&mut self.failure).await.unwrap_or_else(Into::into).context("the arena failed")
    }

    pub fn games_finished(&self) -> u64 {
        self.ends.load(Ordering::Relaxed) / 2
    }
}

/// Without a body, it is a GET.
pub async fn call(server: SocketAddr, path: &str, token: &Value, body: Option<Value>) -> Result<String> {
    let mut request = ureq::http::Request::builder().uri(format!("http://{server}/api/v1/{path}"));
    if let Some(token) = token.as_str() {
        request = request.header("authorization", format!("Bearer {token}"));
    }
    let request = request
        .method(if body.is_some() { "POST" } else { "GET" })
        .body(body.map(|body| body.to_string()).unwrap_or_default())?;
    let send = move || {
        ureq::Agent::config_builder()
            .proxy(None)
            .build()
            .new_agent()
            .run(request)?
            .body_mut()
            .read_to_string()
    };
    tokio::task::spawn_blocking(send).await?.with_context(|| format!("/{path} failed"))
}

async fn run(servers: Vec<SocketAddr>, ends: Arc<AtomicU64>, started: oneshot::Sender<()>) -> Result<()> {
    let Some(&first) = servers.first() else {
        let _ = started.send(());
        return Ok(());
    };
    let organiser = json!({"name": format!("organiser {}", fastrand::u32(..)), "engine": true});
    let token = serde_json::from_str::<Value>(&call(first, "players", &Value::Null, Some(organiser)).await?)?
        ["token"]
        .take();
    let arena = json!({"name": "Benchmark", "format": "arena", "rules": {"kind": "hex", "size": SIZE}, "clock": {"initial": 600}});
    let id =
        serde_json::from_str::<Value>(&call(first, "tournaments", &token, Some(arena)).await?)?["id"].take();
    let (path, mut bots) = (format!("tournaments/{}", id.as_str().unwrap_or_default()), JoinSet::new());
    let mut entries = stream::iter(servers)
        .map(|server| with_timeout(enter(server, &path)))
        .buffer_unordered(OPENING_AT_ONCE);
    while let Some((socket, player)) = entries.try_next().await? {
        bots.spawn(play(socket, player, ends.clone()));
    }
    call(first, &format!("{path}/start"), &token, Some(json!({}))).await?;
    let _ = started.send(());
    loop {
        tokio::select! {
            Some(outcome) = bots.join_next() => return outcome?,
            () = tokio::time::sleep(STANDINGS_READ_EVERY) => drop(call(first, &path, &Value::Null, None).await?),
        }
    }
}

async fn enter(server: SocketAddr, path: &str) -> Result<(Socket, Value)> {
    let mut socket = Socket::open(server).await?;
    socket.send(json!({"type": "hello", "name": "bot"}).to_string()).await?;
    let mut welcome: Value = serde_json::from_str(socket.expect("welcome").await?.text())?;
    socket.send(json!({"type": "inbox"}).to_string()).await?;
    call(server, &format!("{path}/players"), &welcome["token"], Some(json!({}))).await?;
    Ok((socket, welcome["player"].take()))
}

/// Plays at random in each game that the inbox names.
async fn play(mut socket: Socket, player: Value, ends: Arc<AtomicU64>) -> Result<()> {
    let (mut free, mut seat) = (Vec::<String>::new(), Value::Null);
    loop {
        let message: Value = serde_json::from_str(socket.next().await?.text())?;
        let turn = match message["type"].as_str() {
            Some("notice") if message["notice"]["kind"] == "started" => {
                socket.send(json!({"type": "join", "game": message["notice"]["game"]}).to_string()).await?;
                continue;
            }
            Some("state") => {
                let state = &message["state"];
                free = (0..SIZE * SIZE)
                    .map(|cell| format!("{}{}", char::from(b'a' + cell % SIZE), cell / SIZE + 1))
                    .collect();
                free.retain(|cell| state["moves"][0] != *cell);
                seat = json!(u8::from(state["seats"][1] == player));
                &state["turn"]
            }
            Some("moved") => {
                free.retain(|cell| message["move"] != *cell);
                &message["turn"]
            }
            Some("ended") => {
                ends.fetch_add(1, Ordering::Relaxed);
                socket.send(json!({"type": "unwatch", "game": message["game"]}).to_string()).await?;
                continue;
            }
            _ => continue,
        };
        if *turn == seat {
            tokio::time::sleep(Duration::from_millis(fastrand::u64(..LONGEST_THOUGHT_MS))).await;
            socket.send(json!({"type": "move", "move": fastrand::choice(&free)}).to_string()).await?;
        }
    }
}
