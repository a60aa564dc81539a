//! The one way in which a room changes: decide, commit, tell.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use hexhall_protocol::{ErrorCode, Message, Offer, Refusal, Uuid};
use hexhall_room::{Actor, Change, Command, Context, GameStart, Room};
use hexhall_store::Commit;

use super::{BackgroundWork, Rooms};
use crate::error::{Error, refuse};
use crate::slot::{RoomSlot, SlotState};
use crate::{naming, rows};

/// How often a command is decided again after losing to another writer.
const ATTEMPTS: usize = 16;
/// Longer than an abandoned commit can wait for a lock, or TCP go on sending it.
const UNSURE_FOR: Duration = Duration::from_secs(300);

impl Rooms {
    /// Opens a game, and gives its id. A second start by the same creator with the same `key` gives the first
    /// one's game.
    pub async fn start(&self, start: &GameStart, key: Option<&str>) -> Result<Uuid, Error> {
        for _ in 0..ATTEMPTS {
            let (room, change) = self.with_context(|cx| Room::start(start, cx))?;
            let slot = self.slot(room.summary().id);
            match self
                .commit(&slot, &mut *slot.state.lock().await, Box::new(room), change, key.map(nonce))
                .await
            {
                Err(Error::Store(hexhall_store::Error::Conflict(_))) => {}
                outcome => return outcome.map(|()| slot.id),
            }
            if let Some(game) = self.started_with(start.origin.creator(), key).await? {
                return Ok(game);
            }
        }
        refuse(ErrorCode::Unavailable, "the game could not be stored; try again")
    }

    /// The game that `creator` has started with this key.
    pub async fn started_with(
        &self,
        creator: Option<Uuid>,
        key: Option<&str>,
    ) -> Result<Option<Uuid>, Error> {
        let Some(key) = key else { return Ok(None) };
        Ok(self.store.game_by_nonce(creator, &nonce(key)).await?)
    }

    /// Carries out a command. By the time this returns, what it caused is stored, and in the followers' queues.
    pub async fn execute(&self, game: Uuid, actor: Actor<'_>, command: Command<'_>) -> Result<(), Error> {
        let slot = self.slot(game);
        if matches!(command, Command::Claim | Command::Offer(Offer::Rematch)) {
            Box::pin(self.refresh_presence(&slot)).await?;
        }
        let mut state = slot.state.lock().await;
        self.change(&slot, &mut state, |room, cx| room.execute(actor, command, cx)).await
    }

    /// Lets the room decide, commits that, and tells the followers. A flag that is due falls first.
    pub(crate) async fn change(
        &self,
        slot: &Arc<RoomSlot>,
        state: &mut SlotState,
        mut decide: impl FnMut(&mut Room, &Context<'_>) -> Result<Change, Refusal>,
    ) -> Result<(), Error> {
        let mut is_current = false;
        for _ in 0..ATTEMPTS {
            if state.room.is_none() {
                Box::pin(self.load(slot, state)).await?;
                is_current = true;
            }
            // What the room decides then depends on knowing of every outage.
            if state.room.as_ref().is_some_and(|room| room.is_ticking())
                || state.due.is_some_and(|due| due <= self.now())
            {
                self.heartbeat.confirm().await?;
            }
            self.heartbeat.last_stall().into_iter().for_each(|stall| state.presence.note_stall(stall));
            let Some(mut room) = state.room.take() else { continue };
            let (has_expired, decision) = self.with_presence(&state.presence, |cx| match room.expire(cx) {
                Some(expiry) => (true, Ok(expiry)),
                None => (false, decide(&mut room, cx)),
            });
            match decision {
                Ok(change) if !change.entries.is_empty() => {
                    match self.commit(slot, state, room, change, None).await {
                        Ok(()) if has_expired => {}
                        Err(Error::Store(hexhall_store::Error::Conflict(_))) => {}
                        outcome => return outcome,
                    }
                }
                // An answer that stores nothing holds only if the room was up to date.
                answer => {
                    state.room = Some(room);
                    if is_current || !self.may_lag() || !Box::pin(self.catch_up(slot, state)).await? {
                        return Ok(answer.map(drop)?);
                    }
                    is_current = true;
                }
            }
        }
        refuse(ErrorCode::Unavailable, "the game is changing too quickly; try again")
    }

    /// If this fails, the room is gone, and its next use replays it from the database.
    async fn commit(
        &self,
        slot: &Arc<RoomSlot>,
        state: &mut SlotState,
        room: Box<Room>,
        change: Change,
        nonce: Option<String>,
    ) -> Result<(), Error> {
        let due = self.with_presence(&state.presence, |cx| room.due(cx));
        let mut commit = Commit::from(rows::append(&room, &change, due, nonce));
        let published = self.bus.as_ref().map(|bus| (bus, commit.appends[0].events.clone()));
        let storing = async {
            let next = match change.relisted || change.rematch.is_some() {
                true => Box::pin(self.complete(&mut commit, &room, &change)).await?,
                false => None,
            };
            self.store.commit(commit).await?;
            Ok(next)
        };
        let next = storing.await.inspect_err(|error| self.note_failure(slot, error))?;
        if let Some((bus, events)) = published {
            bus.publish(slot.id, &events, change.relisted || next.is_some());
        }
        let moves = change.messages.iter().filter(|(_, message)| matches!(message, Message::Moved { .. }));
        self.moves.fetch_add(moves.count() as u64, Ordering::Relaxed);
        self.install(slot, state, room, &change, due);
        self.start_bot(slot, state);
        if let Some(next) = next {
            // Loading it starts its clock, and a bot that opens it.
            self.feed.invalidate();
            let slot = self.slot(next);
            let mut state = slot.state.lock().await;
            let _ = Box::pin(self.freshen(&slot, &mut state)).await;
            self.start_bot(&slot, &mut state);
        }
        Ok(())
    }

    /// Adds what must be stored with the end of a game, or with a rematch, whose id it gives.
    async fn complete(
        &self,
        commit: &mut Commit,
        room: &Room,
        change: &Change,
    ) -> Result<Option<Uuid>, Error> {
        if change.relisted && room.summary().status.is_over() {
            for hook in &self.settings.hooks {
                commit.effects.extend(hook.effects(room).await?);
            }
        }
        let Some(rematch) = &change.rematch else { return Ok(None) };
        self.with_context(|cx| {
            let (next, change) = Room::start(rematch, cx)?;
            commit.appends.push(rows::append(&next, &change, next.due(cx), None));
            Ok(Some(next.summary().id))
        })
    }

    fn note_failure(&self, slot: &RoomSlot, error: &Error) {
        slot.flags.lock().loaded = false;
        if matches!(error, Error::Store(hexhall_store::Error::Unavailable(_))) {
            self.heartbeat.note_failure();
            *self.unsure_until.lock() = self.settings.clock.after(UNSURE_FOR);
        }
    }

    /// Starts a search if a bot is on turn and this node is not on it already.
    pub(crate) fn start_bot(&self, slot: &Arc<RoomSlot>, state: &mut SlotState) {
        let turn = state.room.as_ref().and_then(|room| self.with_context(|cx| room.bot_turn(cx)));
        if let Some(turn) = turn.filter(|turn| state.thinking != Some((turn.ply, turn.seq))) {
            state.thinking = Some((turn.ply, turn.seq));
            let _ = self.background.send(BackgroundWork::Think(slot.clone(), Box::new(turn)));
        }
    }
}

fn nonce(key: &str) -> String {
    naming::nonce("create", key.as_bytes())
}
