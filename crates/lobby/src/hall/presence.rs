//! Who is at a table. Nodes of a cluster tell each other through the database, as NATS may be away.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use hexhall_protocol::{Message, Seat, Timestamp, Uuid};
use hexhall_store::{GameKey, Presence};
use parking_lot::Mutex;

use super::Hall;
use super::table::{CROWD, Held, Table};
use crate::room::{Audience, MOST_SEATS};

/// The followers of one game.
#[derive(Default)]
pub(super) struct Company {
    here: Presence,
    /// What the followers last heard. Absent until the room has been loaded.
    sent: Option<Presence>,
    /// When each absent seat went, as far as this node has seen.
    pub gone_since: [Option<Timestamp>; MOST_SEATS],
}

/// The games whose presence a node has yet to write, or to read.
#[derive(Default)]
pub(super) struct Exchange {
    unwritten: Mutex<HashMap<Uuid, Presence>>,
    pub unread: Mutex<HashSet<Uuid>>,
}

impl Company {
    pub fn is_new(&self) -> bool {
        self.sent.is_none()
    }

    pub fn message(&self, game: Uuid) -> Message {
        let Presence { seats, watchers } = self.sent.unwrap_or_default();
        Message::Presence {
            game,
            connected: (0..8).filter(|seat| seats >> seat & 1 == 1).map(Seat).collect(),
            watchers,
        }
    }
}

impl Hall {
    /// Notes that followers or seats have changed, and tells whether all followers have just heard so.
    pub(super) fn company_changed(&self, table: &Table, held: &mut Held) -> bool {
        let mut signs = table.signs.lock();
        (signs.followed, signs.presence_changed) = (!held.followers.is_empty(), true);
        drop(signs);
        held.followers.len() <= CROWD && self.send_presence(table, held)
    }

    /// Counts the followers, and tells them if the count is news.
    pub(super) fn send_presence(&self, table: &Table, held: &mut Held) -> bool {
        let elsewhere = {
            let mut signs = table.signs.lock();
            // Without the room, seats are not known. With followers it will be loaded again.
            signs.presence_changed = held.room.is_none() && !held.followers.is_empty();
            if signs.presence_changed {
                return false;
            }
            signs.elsewhere
        };
        let mut here = Presence::default();
        for follower in held.followers.values() {
            match held.seat_of(follower) {
                Some(seat) => here.seats |= 1 << seat.0,
                None => here.watchers += 1,
            }
        }
        if let Some(news) = self.news.as_ref().filter(|_| here != held.company.here) {
            news.presence.unwritten.lock().insert(table.id, here);
        }
        let mut all = here.and(elsewhere);
        for seat in held.room.iter().flat_map(|room| room.summary().seats.iter().enumerate()) {
            if seat.1.as_ref().is_some_and(|player| player.bot.is_some()) {
                all.seats |= 1 << seat.0;
            }
        }
        let now = Timestamp::now();
        for (seat, gone) in held.company.gone_since.iter_mut().enumerate() {
            *gone = (all.seats >> seat & 1 == 0).then(|| gone.unwrap_or(now));
        }
        held.company.here = here;
        let is_news = held.company.sent.replace(all) != Some(all);
        if is_news {
            held.broadcast(&[(Audience::Everyone, held.company.message(table.id))], &self.crier);
        }
        is_news
    }

    /// Writes what has changed here, and reads what other nodes say has changed there.
    pub(super) async fn exchange_presence(self: Arc<Self>) {
        let Some(news) = &self.news else { return };
        let unwritten = std::mem::take(&mut *news.presence.unwritten.lock());
        let rows: Vec<_> = unwritten.iter().map(|(game, presence)| (GameKey::of(*game), *presence)).collect();
        if !rows.is_empty() && self.store.set_presence(news.node, &rows).await.is_err() {
            let mut newer = news.presence.unwritten.lock();
            for (game, presence) in unwritten {
                newer.entry(game).or_insert(presence);
            }
            return;
        }
        unwritten.into_keys().for_each(|game| news.tell(game, Vec::new(), false));
        let unread = std::mem::take(&mut *news.presence.unread.lock());
        self.read_presence(self.tables_of(unread)).await;
    }

    /// Reads who follows these games on other nodes.
    pub(super) async fn read_presence(&self, tables: Vec<Arc<Table>>) {
        let Some(news) = &self.news else { return };
        let keys: Vec<GameKey> = tables.iter().map(|table| GameKey::of(table.id)).collect();
        let Ok(found) = self.store.presence_elsewhere(news.node, &keys).await else { return };
        for (table, key) in tables.iter().zip(keys) {
            let elsewhere = found.get(&key).copied().unwrap_or_default();
            if std::mem::replace(&mut table.signs.lock().elsewhere, elsewhere) != elsewhere {
                self.company_changed(table, &mut *table.held.lock().await);
            }
        }
    }
}
