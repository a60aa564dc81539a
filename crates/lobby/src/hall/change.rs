//! The one way in which a room changes, and the ways it catches up with the database.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use hexhall_protocol::{ErrorCode, Message, Player, Refusal, Status};
use hexhall_store::{Entry, Error};
use tokio::time::Instant;

use super::Hall;
use super::table::{Held, Table};
use crate::archive::read_people;
use crate::naming::no_such_game;
use crate::room::{Audience, Change, Context, Room, Stored, Terms};
use crate::{refuse, unavailable};

/// How often a command is decided again after losing to another writer.
const ATTEMPTS: usize = 16;
/// Longer than an abandoned commit can wait for a lock, or TCP go on sending it.
const SUSPICION: Duration = Duration::from_secs(300);

impl Hall {
    /// Lets the room decide, commits that, and tells the followers. A flag that is due falls first.
    pub(super) async fn change(
        self: &Arc<Self>,
        table: &Arc<Table>,
        held: &mut Held,
        mut decide: impl FnMut(&mut Room, &Context<'_>) -> Result<Change, Refusal>,
    ) -> Result<(), Refusal> {
        let mut verified = false;
        for _ in 0..ATTEMPTS {
            if held.room.is_none() {
                Box::pin(self.load(table, held)).await?;
                verified = true;
            }
            if held.room.as_ref().is_some_and(|room| self.depends_on_time(room)) {
                self.liveness.confirm().await.map_err(unavailable)?;
            }
            let Some(mut room) = held.room.take() else { continue };
            let (expired, outcome) = self.with_context(|cx| {
                let expiry = room.expire(cx);
                let expired = expiry.is_some();
                let outcome = expiry.map_or_else(|| decide(&mut room, cx), Ok);
                let some = |mut change: Change| {
                    (!change.entries.is_empty()).then(|| (room.append(&mut change, cx), change))
                };
                (expired, outcome.map(some))
            });
            match outcome {
                Ok(Some((append, change))) => match self.commit(table, held, room, append, change).await {
                    Ok(()) if !expired => return Ok(()),
                    Ok(()) | Err(Error::Conflict(_)) => {}
                    Err(error) => return Err(self.give_up(table, error)),
                },
                answer => {
                    held.room = Some(room);
                    if verified || !self.may_lag() || !Box::pin(self.catch_up(table, held)).await? {
                        return answer.map(drop);
                    }
                    verified = true;
                }
            }
        }
        refuse(ErrorCode::Unavailable, "the game is changing too quickly; try again")
    }

    /// Commits a new game, and gives its table. `None` means that its nonce, id or code was taken.
    pub(super) async fn create(
        self: &Arc<Self>,
        creator: &Player,
        terms: &Terms,
        nonce: Option<&str>,
    ) -> Result<Option<Arc<Table>>, Refusal> {
        let (room, append, change) = self.with_context(|cx| {
            let (room, mut change) = Room::create(creator, terms, cx)?;
            let append =
                hexhall_store::Append { nonce: nonce.map(String::from), ..room.append(&mut change, cx) };
            Ok::<_, Refusal>((room, append, change))
        })?;
        let table = self.table(append.game);
        let mut held = table.held.lock().await;
        held.names_epoch = self.names_epoch.load(Ordering::Relaxed);
        match self.commit(&table, &mut held, Box::new(room), append, change).await {
            Ok(()) => Ok(Some(table.clone())),
            Err(Error::Conflict(_)) => Ok(None),
            Err(error) => Err(self.give_up(&table, error)),
        }
    }

    async fn commit(
        self: &Arc<Self>,
        table: &Arc<Table>,
        held: &mut Held,
        room: Box<Room>,
        append: hexhall_store::Append,
        mut change: Change,
    ) -> Result<(), Error> {
        let news = self.news.as_ref().map(|news| (news, append.entries.clone()));
        let next = change.rematch.as_ref().map(|rematch| rematch.game);
        let mut appends = vec![append];
        appends.extend(change.rematch.take().map(|rematch| *rematch));
        self.store.append(appends).await?;
        let moves =
            change.messages.iter().filter(|(_, message)| matches!(message, Message::Moved { .. })).count();
        self.moves.fetch_add(moves as u64, Ordering::Relaxed);
        if let Some((news, entries)) = news {
            news.tell(table.id, entries, change.relisted || next.is_some());
        }
        self.settle(table, held, room, &change);
        self.think(table, held);
        if let Some(next) = next {
            self.feed.poke();
            self.wake(self.table(next));
        }
        Ok(())
    }

    fn give_up(&self, table: &Table, error: Error) -> Refusal {
        self.liveness.trouble();
        *self.suspect_until.lock() = Some(Instant::now() + SUSPICION);
        table.signs.lock().loaded = false;
        unavailable(error)
    }

    /// Whether what the room decides now depends on knowing of every outage.
    fn depends_on_time(&self, room: &Room) -> bool {
        room.is_ticking()
            || self.with_context(|cx| room.deadline(cx).is_some_and(|deadline| deadline <= cx.now))
    }

    /// Whether the database may have entries that a room lacks. It is not kept for each room, as one may
    /// leave memory and come back before an abandoned commit lands.
    pub(super) fn may_lag(&self) -> bool {
        self.news.is_some() || self.suspect_until.lock().is_some_and(|until| Instant::now() < until)
    }

    /// Makes sure that the room is loaded, has every entry, and has its players' names of today.
    pub(super) async fn freshen(
        self: &Arc<Self>,
        table: &Arc<Table>,
        held: &mut Held,
    ) -> Result<(), Refusal> {
        self.expire_names(held);
        if held.room.is_none() {
            Box::pin(self.load(table, held)).await
        } else if self.may_lag() {
            Box::pin(self.catch_up(table, held)).await.map(drop)
        } else {
            Ok(())
        }
    }

    pub(super) fn expire_names(&self, held: &mut Held) {
        if held.names_epoch != self.names_epoch.load(Ordering::Relaxed) {
            held.room = None;
        }
    }

    /// Replays the journal, and tells the followers of any entries that they have not heard of.
    pub(super) async fn load(self: &Arc<Self>, table: &Arc<Table>, held: &mut Held) -> Result<(), Refusal> {
        table.signs.lock().loaded = false;
        held.names_epoch = self.names_epoch.load(Ordering::Relaxed);
        let entries = self.store.events(table.id, 0).await.map_err(unavailable)?;
        if entries.is_empty() {
            return Err(self.vacate(table, held));
        }
        let journal = Stored::parse(&entries).map_err(unavailable)?;
        let people = read_people(&self.store, &journal).await?;
        let told = if held.followers.is_empty() { u32::MAX } else { held.told };
        let (room, change) =
            self.with_context(|cx| Room::replay(&journal, &people, told, cx)).map_err(unavailable)?;
        if room.summary().id != table.id {
            return Err(self.vacate(table, held));
        }
        self.settle(table, held, Box::new(room), &change);
        Ok(())
    }

    /// Asks the database for entries that the room lacks, and tells whether there were any.
    pub(super) async fn catch_up(
        self: &Arc<Self>,
        table: &Arc<Table>,
        held: &mut Held,
    ) -> Result<bool, Refusal> {
        if held.room.is_none() {
            return self.load(table, held).await.map(|()| true);
        }
        let entries = self.store.events(table.id, held.told).await.map_err(unavailable)?;
        self.absorb(table, held, &entries).await.map(|()| !entries.is_empty())
    }

    /// Applies committed entries that follow the room's last.
    pub(super) async fn absorb(
        self: &Arc<Self>,
        table: &Arc<Table>,
        held: &mut Held,
        entries: &[Entry],
    ) -> Result<(), Refusal> {
        if entries.is_empty() {
            return Ok(());
        }
        let journal = Stored::parse(entries).map_err(unavailable)?;
        let people = read_people(&self.store, &journal).await?;
        let Some(mut room) = held.room.take() else { return Ok(()) };
        match self.with_context(|cx| room.follow(&journal, &people, cx)) {
            Ok(change) => self.settle(table, held, room, &change),
            Err(_) => self.load(table, held).await?,
        }
        Ok(())
    }

    /// Puts a room that agrees with the database in its place, and tells the followers what is new.
    fn settle(self: &Arc<Self>, table: &Arc<Table>, held: &mut Held, room: Box<Room>, change: &Change) {
        let summary = room.summary();
        table.code.get_or_init(|| summary.code.clone());
        held.told = room.journal_length();
        {
            let due = self.with_context(|cx| room.due(cx));
            let mut signs = table.signs.lock();
            (signs.due, signs.told, signs.loaded, signs.unused) = (due, held.told, true, 0);
            (signs.running, signs.timed, signs.over) =
                (summary.status == Status::Playing, summary.clock.is_some(), summary.status.is_over());
        }
        held.room = Some(room);
        held.broadcast(&change.messages, &self.crier);
        if change.relisted {
            self.feed.poke();
        }
        if change.relisted || held.company.is_new() {
            self.company_changed(table, held);
        }
        self.arm(table);
    }

    /// Sends away the followers of a game that does not exist, as after the host deleted it.
    fn vacate(&self, table: &Table, held: &mut Held) -> Refusal {
        let refusal = Refusal::new(ErrorCode::NotFound, format!("the host has deleted game {}", table.id));
        held.broadcast(&[(Audience::Everyone, Message::Error { id: None, refusal })], &self.crier);
        *held = Held::default();
        *table.signs.lock() = super::table::Signs { over: true, ..Default::default() };
        no_such_game()
    }
}
