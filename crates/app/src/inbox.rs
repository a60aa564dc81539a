//! Storing notices with what they tell of, and bringing them to the sockets that follow an inbox.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use hexhall_lobby::{CommitHook, Error, SendQueue, Step, rows};
use hexhall_protocol::{Inbox, Message, Notice, NoticeKind, Timestamp, Uuid};
use hexhall_room::stored::Word;
use hexhall_store::{Effect, NoticeRow, Store};
use parking_lot::Mutex;

use crate::jobs::Job;
use crate::push::PushMessage;

const PLAYERS_AT_ONCE: usize = 2;
/// Finds the notices that other nodes have stored. A lone server looks only for those of commands.
const POLL_IN_CLUSTER: Duration = Duration::from_millis(300);
const POLL_ALONE: Duration = Duration::from_secs(5);

/// A notice that names nothing yet.
pub(crate) fn notice(to: Uuid, kind: NoticeKind, at: Timestamp, detail: Option<&str>) -> NoticeRow {
    NoticeRow {
        player: to,
        kind: kind.word().into(),
        at: at.millis(),
        detail: detail.map(String::from),
        ..NoticeRow::default()
    }
}

/// Stores a notice. One that asks for something to be done also goes out by Web Push.
pub(crate) fn post(notice: NoticeRow) -> Effect {
    use NoticeKind::{Invited, Offer, Started, Tournament, YourTurn};
    let is_pushed = matches!(
        NoticeKind::from_word(&notice.kind),
        Some(Invited | Started | YourTurn | Offer | Tournament)
    );
    let push = is_pushed.then(|| Job::Push(PushMessage::of(&notice)).row());
    Effect::Notice(Box::new(notice), push)
}

pub(crate) struct NoticeHook;

impl CommitHook for NoticeHook {
    fn effects<'a>(&'a self, step: Step<'a>) -> BoxFuture<'a, Result<Vec<Effect>, hexhall_store::Error>> {
        let game = step.room.summary();
        let effects = step.notices.iter().map(|new| {
            let row = notice(new.to, new.kind, step.at, new.detail);
            post(NoticeRow { game: Some(game.id), tournament: game.tournament, actor: new.actor, ..row })
        });
        Box::pin(std::future::ready(Ok(effects.collect())))
    }
}

/// Every player's notices.
pub struct Inboxes {
    store: Store,
    followers: Mutex<HashMap<Uuid, Vec<Follower>>>,
}

struct Follower {
    queue: Arc<SendQueue>,
    /// The number of the last notice that it has.
    told: u64,
}

impl Inboxes {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, followers: Mutex::default() }
    }

    /// A player's notices after this number.
    pub async fn read(&self, player: Uuid, after: u64) -> Result<Inbox, Error> {
        let notices = self.notices(player, after).await?;
        Ok(Inbox::new(notices, self.store.unread_notices(player).await?.try_into().unwrap_or(0)))
    }

    /// Marks a player's notices as read, up to this number.
    pub async fn mark_read(&self, player: Uuid, n: u64) -> Result<(), Error> {
        Ok(self.store.mark_read(player, n.try_into().unwrap_or(i64::MAX)).await?)
    }

    /// Sends the notices after this number, and from then on each new one.
    pub(crate) async fn follow(&self, player: Uuid, queue: &Arc<SendQueue>, after: u64) -> Result<(), Error> {
        self.unfollow(player, queue);
        let last = self.last(player).await?;
        let Inbox { notices, unread, .. } = self.read(player, after).await?;
        let told = notices.last().map_or(last, |notice| notice.n);
        queue.send(&Message::new_inbox(notices, unread));
        self.add(player, queue, told).await
    }

    /// Sends each new notice, unless this socket gets them already.
    pub(crate) async fn follow_from_now(&self, player: Uuid, queue: &Arc<SendQueue>) -> Result<(), Error> {
        if self
            .followers
            .lock()
            .get(&player)
            .is_some_and(|all| all.iter().any(|follower| follower.queue.id() == queue.id()))
        {
            return Ok(());
        }
        self.add(player, queue, self.last(player).await?).await
    }

    pub(crate) fn unfollow(&self, player: Uuid, queue: &SendQueue) {
        let mut followers = self.followers.lock();
        let Some(own) = followers.get_mut(&player) else { return };
        own.retain(|follower| follower.queue.id() != queue.id());
        if own.is_empty() {
            followers.remove(&player);
        }
    }

    pub(crate) async fn deliver_committed(self: Arc<Self>) {
        loop {
            self.deliver_all(self.store.notified_players().await).await;
        }
    }

    pub(crate) async fn poll(self: Arc<Self>, is_cluster: bool) {
        loop {
            tokio::time::sleep(if is_cluster { POLL_IN_CLUSTER } else { POLL_ALONE }).await;
            let players: Vec<Uuid> = self.followers.lock().keys().copied().collect();
            let mut last = self.store.last_notices(&players).await.unwrap_or_default();
            last.retain(|(player, n)| self.told(*player).is_some_and(|told| told < n.cast_unsigned()));
            self.deliver_all(last.into_iter().map(|(player, _)| player).collect::<Vec<_>>()).await;
        }
    }

    async fn add(&self, player: Uuid, queue: &Arc<SendQueue>, told: u64) -> Result<(), Error> {
        self.followers.lock().entry(player).or_default().push(Follower { queue: queue.clone(), told });
        // One may have been committed since `told` was read.
        self.deliver(player).await
    }

    async fn last(&self, player: Uuid) -> Result<u64, Error> {
        Ok(self.store.last_notices(&[player]).await?.pop().map_or(0, |(_, n)| n.cast_unsigned()))
    }

    /// The number of the last notice that all the player's sockets have.
    fn told(&self, player: Uuid) -> Option<u64> {
        self.followers.lock().get(&player)?.iter().map(|follower| follower.told).min()
    }

    /// What fails is found again by the next poll.
    async fn deliver_all(&self, players: impl IntoIterator<Item = Uuid>) {
        futures_util::stream::iter(players)
            .for_each_concurrent(PLAYERS_AT_ONCE, async |player| _ = self.deliver(player).await)
            .await;
    }

    async fn deliver(&self, player: Uuid) -> Result<(), Error> {
        let Some(after) = self.told(player) else { return Ok(()) };
        let notices = self.notices(player, after).await?;
        let mut followers = self.followers.lock();
        // One that has come meanwhile, and is further behind, gets its own delivery.
        for follower in
            followers.get_mut(&player).into_iter().flatten().filter(|follower| follower.told >= after)
        {
            for notice in &notices {
                if notice.n > follower.told {
                    follower.queue.send(&Message::new_notice(notice.clone()));
                    follower.told = notice.n;
                }
            }
        }
        Ok(())
    }

    async fn notices(&self, player: Uuid, after: u64) -> Result<Vec<Notice>, Error> {
        let found = self.store.notices(player, after.try_into().unwrap_or(i64::MAX)).await?;
        let people = rows::people(&self.store, found.iter().filter_map(|row| row.actor).collect()).await?;
        let notice = |row: NoticeRow| {
            let (kind, actor) = (NoticeKind::from_word(&row.kind)?, row.actor.map(|actor| people.get(actor)));
            Some(Notice::new(
                row.n.cast_unsigned(),
                kind,
                Timestamp::from_millis(row.at),
                row.game,
                row.tournament,
                actor,
                row.detail,
            ))
        };
        Ok(found.into_iter().filter_map(notice).collect())
    }
}
