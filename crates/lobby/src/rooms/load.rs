//! The ways in which a room catches up with the database.

use futures_util::StreamExt;
use hexhall_protocol::{ErrorCode, Message, Refusal, Status, Timestamp, Uuid};
use hexhall_room::stored::Entry;
use hexhall_room::{Audience, Change, Context, Room};
use hexhall_store::EventRow;

use super::Rooms;
use crate::error::Error;
use crate::slot::{RoomSlot, SlotFlags, SlotState};
use crate::{naming, rows};

/// A longer journal is replayed away from the sockets' thread.
const SHORT_JOURNAL: usize = 200;

impl Rooms {
    /// Makes the rooms that show this person read their name and their chat again.
    pub async fn person_changed(&self, person: Uuid) {
        self.feed.invalidate();
        let reload = |slot: std::sync::Arc<RoomSlot>| async move {
            let mut state = slot.state.lock().await;
            let Some(old) = state.room.take_if(|room| room.mentions(person)) else { return };
            let _ = Box::pin(self.load(&slot, &mut state)).await;
            // Only this person is compared, as the load may also bring another node's changes of seats.
            let shown = |room: &Room| {
                let game = room.summary();
                game.seats
                    .iter()
                    .chain(&game.reserved)
                    .flatten()
                    .find(|player| player.id == Some(person))
                    .cloned()
            };
            if shown(&old).zip(state.room.as_deref().and_then(shown)).is_some_and(|(old, new)| old != new) {
                self.resend_state(&slot, &state);
            }
        };
        futures_util::stream::iter(self.slots_where(|_| true)).for_each_concurrent(None, reload).await;
    }

    /// Drops a game that has been deleted, and tells its followers.
    pub async fn forget(&self, game: Uuid) {
        if let Some(slot) = self.existing_slot(game) {
            let _ = self.load(&slot, &mut *slot.state.lock().await).await;
        }
        self.feed.invalidate();
    }

    /// Makes sure that the room is loaded, and has every entry.
    pub(crate) async fn freshen(&self, slot: &RoomSlot, state: &mut SlotState) -> Result<(), Error> {
        if state.room.is_none() || self.may_lag() {
            Box::pin(self.catch_up(slot, state)).await?;
        }
        Ok(())
    }

    /// Asks the database for entries that the room lacks, and tells whether there were any.
    pub(crate) async fn catch_up(&self, slot: &RoomSlot, state: &mut SlotState) -> Result<bool, Error> {
        if state.room.is_none() {
            return self.load(slot, state).await.map(|()| true);
        }
        let events = self.store.events(slot.id, state.told).await?;
        self.apply(slot, state, &events).await.map(|()| !events.is_empty())
    }

    /// Applies committed events that follow the room's last.
    pub(crate) async fn apply(
        &self,
        slot: &RoomSlot,
        state: &mut SlotState,
        events: &[EventRow],
    ) -> Result<(), Error> {
        if events.is_empty() {
            return Ok(());
        }
        if let Ok(entries) = rows::entries(slot.id, events) {
            let people = rows::people(&self.store, entries.iter().flat_map(Entry::people).collect()).await?;
            let Some(mut room) = state.room.take() else { return Ok(()) };
            if let (Ok(change), due) =
                self.with_presence(&state.presence, |cx| (room.follow(&entries, &people, cx), room.due(cx)))
            {
                self.install(slot, state, room, &change, due);
                return Ok(());
            }
        }
        self.load(slot, state).await
    }

    /// Replays the journal, and tells the followers of any entries that they have not heard of. If the game is
    /// gone or damaged, they are told that, and dropped.
    pub(crate) async fn load(&self, slot: &RoomSlot, state: &mut SlotState) -> Result<(), Error> {
        (state.room, slot.flags.lock().loaded) = (None, false);
        let told = if state.followers.is_empty() { u32::MAX } else { state.told };
        let (error, refusal) = match self.replay(slot.id, told).await {
            Ok(Some((room, change))) => {
                let due = self.with_presence(&state.presence, |cx| room.due(cx));
                self.install(slot, state, room, &change, due);
                return Ok(());
            }
            Ok(None) => (
                naming::no_such_game(),
                Refusal::new(ErrorCode::NotFound, format!("the host has deleted game {}", slot.id)),
            ),
            Err(error) if error.is_damage() => (error.clone(), error.into()),
            Err(error) => return Err(error),
        };
        state.broadcast(&[(Audience::Everyone, Message::new_error(None, refusal))], &self.fan_out);
        *state = SlotState::default();
        *slot.flags.lock() = SlotFlags { over: true, ..SlotFlags::default() };
        Err(error)
    }

    async fn replay(&self, game: Uuid, told: u32) -> Result<Option<(Box<Room>, Change)>, Error> {
        // Ids that differ only in their secret part lead to the same journal.
        if !self.store.has_game(game).await? {
            return Ok(None);
        }
        let entries = rows::entries(game, &self.store.events(game, 0).await?)?;
        if entries.is_empty() {
            return Ok(None);
        }
        let people = rows::people(&self.store, entries.iter().flat_map(Entry::people).collect()).await?;
        let (is_long, now) = (entries.len() > SHORT_JOURNAL, self.now());
        let (outages, limits) = (self.heartbeat.outages().clone(), self.settings.limits.clone());
        let replay = move || {
            Room::replay(&entries, &people, told, &Context::new(now, &outages, &limits, naming::RANDOM))
        };
        let replayed = if is_long {
            tokio::task::spawn_blocking(replay).await.map_err(|_| Error::Panicked)?
        } else {
            replay()
        };
        let (room, change) = replayed.map_err(|damage| Error::Damaged(game, damage))?;
        Ok(Some((Box::new(room), change)))
    }

    /// Puts a room that agrees with the database in its slot, and tells the followers what is new.
    pub(super) fn install(
        &self,
        slot: &RoomSlot,
        state: &mut SlotState,
        room: Box<Room>,
        change: &Change,
        due: Option<Timestamp>,
    ) {
        let game = room.summary();
        slot.code.get_or_init(|| game.code.clone());
        (state.told, state.due) = (room.journal_length(), due);
        {
            let mut flags = slot.flags.lock();
            (flags.told, flags.loaded, flags.unused) = (state.told, true, 0);
            flags.on_turn = game.turn.and_then(|seat| game.seats.get(seat.index())?.as_ref()?.id);
            (flags.running, flags.timed, flags.over) =
                (game.status == Status::Playing, game.clock.is_some(), game.status.is_over());
        }
        self.deadlines.set(slot.id, due);
        state.room = Some(room);
        state.broadcast(&change.messages, &self.fan_out);
        if change.relisted {
            self.feed.invalidate();
        }
        if change.relisted || state.presence.is_unknown() {
            self.presence_changed(slot, state);
        }
    }
}
