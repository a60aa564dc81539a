//! Tells the other nodes of a cluster, over NATS, what has been committed. It is only a short cut: any message may
//! be lost, and the same is found in the database a second later.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use async_nats::Event;
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use hexhall_protocol::Uuid;
use hexhall_store::{EventRow, Presence};
use parking_lot::Mutex;
use tokio::sync::mpsc;

use crate::error::StartError;
use crate::supervisor::Supervisor;

const LOBBY: &str = "hexhall.lobby";
/// Messages past this many are dropped while NATS is slow.
const MOST_UNSENT: usize = 8_192;

pub(crate) struct ClusterBus {
    pub node: Uuid,
    /// Who follows each game here, with the ids of its watchers, where the other nodes have yet to be told.
    pub unwritten_presence: Mutex<HashMap<Uuid, (Presence, Vec<Uuid>)>>,
    /// The games whose presence on other nodes has changed.
    pub unread_presence: Mutex<HashSet<Uuid>>,
    pub newly_subscribed: Mutex<HashSet<Uuid>>,
    client: async_nats::Client,
    unsent: mpsc::Sender<(String, Bytes)>,
}

fn subject(game: Uuid) -> String {
    format!("hexhall.game.{}", game.simple())
}

/// Games go on without NATS, so only the log can show a wrong address or password.
fn log(event: &Event, last_warning: &Mutex<Option<Instant>>) {
    let mut last_warning = last_warning.lock();
    match event {
        Event::Connected => tracing::info!("connected to NATS"),
        Event::Disconnected => tracing::warn!("NATS is away; play is slower until it is back"),
        Event::ClientError(_) | Event::ServerError(_)
            if last_warning.is_none_or(|at| at.elapsed() > Duration::from_secs(60)) =>
        {
            *last_warning = Some(Instant::now());
            tracing::warn!(error = ?event.to_string(), "cannot use NATS; play between nodes is slower");
        }
        _ => tracing::debug!(%event, "NATS"),
    }
}

impl ClusterBus {
    /// Does not wait for NATS, as games go on without it.
    pub async fn connect(url: &str, supervisor: &Supervisor) -> Result<Self, StartError> {
        // The URL may hold a password, so it is never quoted.
        let bad = |error: &dyn std::fmt::Display| StartError::NatsUrl(error.to_string());
        let servers = url.split(',').map(|url| url.trim().parse().map_err(|error| bad(&error)));
        let servers = servers.collect::<Result<Vec<async_nats::ServerAddr>, _>>()?;
        let last_warning = Mutex::default();
        let mut options = async_nats::ConnectOptions::new()
            .name("hexhall")
            .no_echo()
            .retry_on_initial_connect()
            .ping_interval(Duration::from_secs(5))
            .subscription_capacity(256)
            .reconnect_delay_callback(|attempts| Duration::from_millis(100 * attempts.min(10) as u64))
            .event_callback(move |event| {
                log(&event, &last_warning);
                std::future::ready(())
            });
        let decode = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
        if let Some(user) = servers.first().and_then(|server| server.username()) {
            options = match servers.first().and_then(|server| server.password()) {
                Some(password) => options.user_and_password(decode(user), decode(password)),
                None => options.token(decode(user)),
            };
        }
        let client = options.connect(servers).await.map_err(|error| bad(&error))?;
        let (unsent, mut queue) = mpsc::channel::<(String, Bytes)>(MOST_UNSENT);
        let publisher = client.clone();
        supervisor.supervise("publishing", async move {
            while let Some((subject, payload)) = queue.recv().await {
                let _ = publisher.publish(subject, payload).await;
            }
        });
        Ok(Self {
            node: Uuid::new_v4(),
            unwritten_presence: Mutex::default(),
            unread_presence: Mutex::default(),
            newly_subscribed: Mutex::default(),
            client,
            unsent,
        })
    }

    /// Publishes a game's new events. With none, it says that the game's presence has changed.
    pub fn publish(&self, game: Uuid, events: &[EventRow], relisted: bool) {
        if self.client.connection_state() != async_nats::connection::State::Connected {
            return;
        }
        let _ = self
            .unsent
            .try_send((subject(game), serde_json::to_vec(&(self.node, events)).unwrap_or_default().into()));
        if relisted {
            let _ = self.unsent.try_send((LOBBY.into(), Bytes::new()));
        }
    }

    pub async fn flush(&self) {
        let _ = tokio::time::timeout(Duration::from_millis(500), self.client.flush()).await;
    }

    /// What is published about a game, and by which node.
    pub async fn events_of(&self, game: Uuid) -> impl Stream<Item = (Uuid, Vec<EventRow>)> + use<> {
        let messages = stream::iter(self.client.subscribe(subject(game)).await).flatten();
        messages.filter_map(|message| std::future::ready(serde_json::from_slice(&message.payload).ok()))
    }

    /// An item for each change to the list of open games on another node.
    pub async fn lobby_changes(&self) -> impl Stream<Item = ()> + use<> {
        stream::iter(self.client.subscribe(LOBBY).await).flatten().map(drop)
    }
}
