//! Tells the other nodes of a cluster what has been committed. News is only a short cut: any of it may
//! be lost, and the keepers find the same in the database a second later.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use async_nats::Event;
use bytes::Bytes;
use futures_util::StreamExt;
use hexhall_protocol::Uuid;
use hexhall_store::{Entry, Error};
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::Hall;
use super::presence::Exchange;
use super::table::{Held, Table};

const LOBBY: &str = "hexhall.lobby";
/// News past this much is dropped while NATS is slow.
const MOST_UNSENT: usize = 8_192;
const PRESENCE_EXCHANGE: Duration = Duration::from_millis(200);
/// Long enough for a subscription to reach NATS.
const SETTLING: Duration = Duration::from_millis(50);

pub(super) struct News {
    pub node: Uuid,
    pub presence: Exchange,
    /// The games that this node has just subscribed to.
    newly_heard: Mutex<HashSet<Uuid>>,
    client: async_nats::Client,
    unsent: mpsc::Sender<(String, Bytes)>,
}

fn subject(game: Uuid) -> String {
    format!("hexhall.game.{}", game.simple())
}

/// Games go on without NATS, so only the log can show a wrong address or password.
fn log(event: &Event, complained: &Mutex<Option<Instant>>) {
    let mut complained = complained.lock();
    match event {
        Event::Connected => tracing::info!("connected to NATS"),
        Event::Disconnected => tracing::warn!("NATS is away; play is slower until it is back"),
        Event::ClientError(_) | Event::ServerError(_)
            if complained.is_none_or(|at| at.elapsed() > Duration::from_secs(60)) =>
        {
            *complained = Some(Instant::now());
            tracing::warn!(error = ?event.to_string(), "cannot use NATS; play between nodes is slower");
        }
        _ => tracing::debug!(%event, "NATS"),
    }
}

impl News {
    /// Does not wait for NATS, as games go on without it.
    pub async fn connect(url: &str) -> Result<Self, Error> {
        // The URL may hold a password, so it is never quoted.
        let bad = |error: &dyn std::fmt::Display| Error::Refused(format!("the NATS URL is wrong: {error}"));
        let servers = url.split(',').map(|url| url.trim().parse().map_err(|error| bad(&error)));
        let servers = servers.collect::<Result<Vec<async_nats::ServerAddr>, _>>()?;
        let complained = Mutex::default();
        let mut options = async_nats::ConnectOptions::new()
            .name("hexhall")
            .no_echo()
            .retry_on_initial_connect()
            .ping_interval(Duration::from_secs(5))
            .subscription_capacity(256)
            .reconnect_delay_callback(|attempts| Duration::from_millis(100 * attempts.min(10) as u64))
            .event_callback(move |event| {
                log(&event, &complained);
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
        tokio::spawn(async move {
            while let Some((subject, payload)) = queue.recv().await {
                let _ = publisher.publish(subject, payload).await;
            }
        });
        Ok(Self {
            node: Uuid::new_v4(),
            presence: Exchange::default(),
            newly_heard: Mutex::default(),
            client,
            unsent,
        })
    }

    /// Publishes a game's new entries. With none, it says that the game's presence has changed.
    pub fn tell(&self, game: Uuid, entries: Vec<Entry>, relisted: bool) {
        if self.client.connection_state() != async_nats::connection::State::Connected {
            return;
        }
        let _ =
            self.unsent.try_send((subject(game), serde_json::to_vec(&entries).unwrap_or_default().into()));
        if relisted {
            let _ = self.unsent.try_send((LOBBY.into(), Bytes::new()));
        }
    }

    pub async fn flush(&self) {
        let _ = tokio::time::timeout(Duration::from_millis(500), self.client.flush()).await;
    }
}

impl Hall {
    pub(super) fn start_news(self: &Arc<Self>) {
        let Some(client) = self.news.as_ref().map(|news| news.client.clone()) else { return };
        self.every(PRESENCE_EXCHANGE, Self::exchange_presence);
        self.every(SETTLING, Self::catch_up_newly_heard);
        self.every(Duration::from_secs(1), |hall| async move {
            hall.read_presence(hall.tables_where(|signs| signs.followed)).await
        });
        let hall = self.clone();
        self.spawn(async move {
            let Ok(mut pokes) = client.subscribe(LOBBY).await else { return };
            while pokes.next().await.is_some() {
                hall.feed.poke();
            }
        });
    }

    /// Finds what was published between a follower's `state` and the start of the subscription. That is
    /// often the very next move, as the other player has been waiting for this one to come back.
    async fn catch_up_newly_heard(self: Arc<Self>) {
        let Some(news) = &self.news else { return };
        let games = std::mem::take(&mut *news.newly_heard.lock());
        if !games.is_empty() {
            tokio::time::sleep(SETTLING).await;
            self.catch_up_if_behind(self.tables_of(games)).await;
        }
    }

    /// Those of these games that are in memory.
    pub(super) fn tables_of(&self, games: HashSet<Uuid>) -> Vec<Arc<Table>> {
        let tables = self.tables.lock();
        games.iter().filter_map(|game| tables.get(game).cloned()).collect()
    }

    /// Keeps this node subscribed to a game for just as long as it has followers here.
    pub(super) fn listen(self: &Arc<Self>, table: &Arc<Table>, held: &mut Held) {
        let Some(news) = &self.news else { return };
        if held.followers.is_empty() {
            held.listening = None;
        } else if held.listening.is_none() {
            news.presence.unread.lock().insert(table.id);
            news.newly_heard.lock().insert(table.id);
            let stop = CancellationToken::new();
            held.listening = Some(stop.clone().drop_guard());
            self.spawn(self.clone().hear(news.client.clone(), table.clone(), stop));
        }
    }

    async fn hear(self: Arc<Self>, client: async_nats::Client, table: Arc<Table>, stop: CancellationToken) {
        let Some(Ok(mut messages)) = stop.run_until_cancelled(client.subscribe(subject(table.id))).await
        else {
            return;
        };
        while let Some(Some(message)) = stop.run_until_cancelled(messages.next()).await {
            let Ok(mut entries) = serde_json::from_slice::<Vec<Entry>>(&message.payload) else { continue };
            if let Some(news) = self.news.as_ref().filter(|_| entries.is_empty()) {
                news.presence.unread.lock().insert(table.id);
                continue;
            }
            let mut held = table.held.lock().await;
            entries.retain(|entry| entry.n > held.told);
            let follows = held.room.is_some() && entries.first().is_none_or(|entry| entry.n == held.told + 1);
            let _ = if follows {
                Box::pin(self.absorb(&table, &mut held, &entries)).await
            } else {
                Box::pin(self.catch_up(&table, &mut held)).await.map(drop)
            };
        }
    }
}
