//! The bounded queue of messages from the driver to the caller, and the subscriptions that fill it.

use std::collections::HashMap;

use hexhall_protocol::{Message, Notice, Request, Uuid};
use tokio::sync::mpsc;

use crate::Error;

const CAPACITY: usize = 1024;

/// A place in the queue. It tells whether a queued message is older than a request's answer.
pub(crate) type Serial = u64;

#[allow(clippy::large_enum_variant, reason = "nearly every item is a message")]
pub(crate) enum Item {
    Message(Result<Message, Error>),
    Unfollowed(Uuid),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Game(Uuid),
    Lobby,
    Notices,
}

#[derive(Clone, Copy, PartialEq)]
enum Freshness {
    /// The caller has, or will get, every message since a snapshot.
    Current,
    /// Messages were missed, so later ones are useless until a new snapshot.
    Stale,
    /// Stale, and the request with this id asks for a snapshot.
    Asked(u64),
}

pub(crate) struct Queue {
    sender: mpsc::Sender<(Serial, Item)>,
    serial: Serial,
    overflowed: bool,
    topics: HashMap<Topic, Freshness>,
    /// The number of the last notice that the caller has, or does not want.
    last_notice: u64,
}

impl Queue {
    pub fn new() -> (Self, mpsc::Receiver<(Serial, Item)>) {
        let (sender, receiver) = mpsc::channel(CAPACITY);
        (Self { sender, serial: 0, overflowed: false, topics: HashMap::new(), last_notice: 0 }, receiver)
    }

    /// The place of the last item.
    pub fn serial(&self) -> Serial {
        self.serial
    }

    pub fn follows(&self, topic: Topic) -> bool {
        self.topics.contains_key(&topic)
    }

    pub fn is_current(&self, topic: Topic) -> bool {
        self.topics.get(&topic) == Some(&Freshness::Current)
    }

    /// The id of the request that is out to refresh the topic.
    pub fn asked(&self, topic: Topic) -> Option<u64> {
        match self.topics.get(&topic)? {
            Freshness::Asked(id) => Some(*id),
            _ => None,
        }
    }

    pub fn last_notice(&self) -> u64 {
        self.last_notice
    }

    /// Starts to follow the notices after this number. Unless they are to be skipped, the stored ones are queued.
    pub fn follow_notices(&mut self, after: u64, stored: Vec<Notice>, unread: u32, skips: bool) {
        let last = stored.last().map_or(after, |notice| notice.n);
        if !skips {
            self.push(Item::Message(Ok(Message::new_inbox(stored, unread))));
        }
        self.last_notice = if self.overflowed && !skips { after } else { last };
        self.mark_fresh(Topic::Notices);
    }

    /// Queues those of the stored notices that the caller has missed.
    pub fn catch_up_on_notices(&mut self, stored: Vec<Notice>) {
        if self.follows(Topic::Notices) {
            self.mark_fresh(Topic::Notices);
            let last = self.last_notice;
            stored
                .into_iter()
                .filter(|notice| notice.n > last)
                .for_each(|notice| self.deliver_notice(notice));
        }
    }

    pub fn deliver_notice(&mut self, notice: Notice) {
        if self.is_current(Topic::Notices) {
            let n = notice.n;
            self.push(Item::Message(Ok(Message::new_notice(notice))));
            if !self.overflowed {
                self.last_notice = n;
            }
        }
    }

    fn mark_fresh(&mut self, topic: Topic) {
        self.topics.insert(topic, if self.overflowed { Freshness::Stale } else { Freshness::Current });
    }

    pub fn deliver(&mut self, message: Message) {
        let topic = match message {
            Message::Lobby { .. } | Message::LobbyChanged { .. } => Some(Topic::Lobby),
            _ => message.game().map(Topic::Game),
        };
        if let Some(topic) = topic {
            if matches!(message, Message::State { .. } | Message::Lobby { .. }) {
                self.mark_fresh(topic);
            } else if !self.is_current(topic) {
                return;
            }
        }
        self.push(Item::Message(Ok(message)));
    }

    pub fn push(&mut self, item: Item) {
        self.serial += 1;
        if !self.overflowed && self.sender.try_send((self.serial, item)).is_err() {
            self.overflowed = true;
            self.mark_stale();
        }
    }

    pub fn unfollow(&mut self, topic: Topic) {
        if let (Some(_), Topic::Game(game)) = (self.topics.remove(&topic), topic) {
            self.push(Item::Unfollowed(game));
        }
    }

    pub fn mark_stale(&mut self) {
        self.topics.values_mut().for_each(|freshness| *freshness = Freshness::Stale);
    }

    /// After an overflow, waits until the caller has caught up. Otherwise it waits forever. Cancel safe.
    pub async fn recover(&mut self) {
        if !self.overflowed || self.sender.reserve_many(CAPACITY).await.is_err() {
            std::future::pending::<()>().await;
        }
        self.overflowed = false;
    }

    /// The requests that fetch snapshots of the stale topics, each with a new id.
    pub fn refresh(&mut self, last_id: &mut u64) -> Vec<(u64, Request)> {
        let last_notice = self.last_notice;
        let stale = self.topics.iter_mut().filter(|(_, freshness)| **freshness == Freshness::Stale);
        let ask = |(topic, freshness): (&Topic, &mut Freshness)| {
            *last_id += 1;
            *freshness = Freshness::Asked(*last_id);
            // Unlike `join`, `watch` cannot take a seat back that was given up meanwhile.
            let request = match topic {
                Topic::Game(game) => Request::new_watch(Some(game.to_string())),
                Topic::Lobby => Request::new_lobby(Some(true)),
                Topic::Notices => Request::new_inbox(Some(last_notice)),
            };
            (*last_id, request)
        };
        if self.overflowed { Vec::new() } else { stale.map(ask).collect() }
    }

    /// Notes that the request `id` was refused, and returns the topic that it was to refresh.
    pub fn refresh_failed(&mut self, id: u64) -> Option<Topic> {
        let (topic, freshness) = self.topics.iter_mut().find(|(_, was)| **was == Freshness::Asked(id))?;
        *freshness = Freshness::Stale;
        Some(*topic)
    }
}
