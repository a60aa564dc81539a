//! The one way in which a room changes: decide, commit, tell.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use hexhall_protocol::{ErrorCode, Message, Offer, Refusal, Uuid};
use hexhall_room::{Actor, Change, Command, Context, Notice, Room};
use hexhall_store::{Commit, Effect};

use super::{BackgroundWork, Rooms, Step};
use crate::error::{Error, refuse};
use crate::rows;
use crate::slot::{RoomSlot, SlotState};

/// How often a command is decided again after losing to another writer.
pub(super) const ATTEMPTS: usize = 16;
/// Longer than an abandoned commit can wait for a lock, or TCP go on sending it.
const UNSURE_FOR: Duration = Duration::from_secs(300);

impl Rooms {
    /// Carries out a command. By the time this returns, what it caused is stored, and in the followers' queues.
    pub async fn execute(&self, game: Uuid, actor: Actor<'_>, command: Command<'_>) -> Result<(), Error> {
        self.execute_with(game, actor, command, &[]).await
    }

    /// The same, storing `effects` with it if it changes the game.
    pub async fn execute_with(
        &self,
        game: Uuid,
        actor: Actor<'_>,
        command: Command<'_>,
        effects: &[Effect],
    ) -> Result<(), Error> {
        let slot = self.slot(game);
        if matches!(
            command,
            Command::Claim
                | Command::Start
                | Command::Replace { .. }
                | Command::Offer(Offer::Rematch | Offer::Replace)
        ) {
            Box::pin(self.refresh_presence(&slot)).await?;
        }
        let mut state = slot.state.lock().await;
        self.change(&slot, &mut state, effects, |room, cx| room.execute(actor, command, cx)).await
    }

    /// Lets the room decide, commits that, and tells the followers. A flag that is due falls first.
    pub(crate) async fn change(
        &self,
        slot: &Arc<RoomSlot>,
        state: &mut SlotState,
        effects: &[Effect],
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
                    match self
                        .commit(slot, state, room, change, if has_expired { &[] } else { effects })
                        .await
                    {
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
        effects: &[Effect],
    ) -> Result<(), Error> {
        let (due, notices) =
            self.with_presence(&state.presence, |cx| (room.due(cx), room.notices(&change, cx)));
        let mut commit = Commit::from(rows::append(&room, &change, due, None));
        commit.effects.extend_from_slice(effects);
        let published = self.bus.as_ref().map(|bus| (bus, commit.appends[0].events.clone()));
        let storing = async {
            if change.relisted || !notices.is_empty() {
                commit.effects.extend(Box::pin(self.effects(&room, &change, &notices)).await?);
            }
            let next = match &change.rematch {
                Some(rematch) => Some(Box::pin(self.prepare(rematch, None, &mut commit)).await?),
                None => None,
            };
            self.store.commit(commit).await?;
            Ok(next)
        };
        let next = storing.await.inspect_err(|error| self.note_failure(slot, error))?;
        if let Some((bus, events)) = published {
            bus.publish(slot.id, &events, change.relisted);
        }
        let moves = change.messages.iter().filter(|(_, message)| matches!(message, Message::Moved { .. }));
        self.moves.fetch_add(moves.count() as u64, Ordering::Relaxed);
        self.install(slot, state, room, &change, due);
        self.start_bot(slot, state);
        if let Some(next) = next {
            Box::pin(self.adopt(next)).await;
        }
        Ok(())
    }

    /// What the hooks want stored with a change.
    pub(super) async fn effects(
        &self,
        room: &Room,
        change: &Change,
        notices: &[Notice],
    ) -> Result<Vec<Effect>, Error> {
        let mut effects = Vec::new();
        for hook in &self.settings.hooks {
            effects.extend(hook.effects(Step { room, change, notices, at: self.now() }).await?);
        }
        Ok(effects)
    }

    fn note_failure(&self, slot: &RoomSlot, error: &Error) {
        slot.flags.lock().loaded = false;
        self.note_store_failure(error);
    }

    pub(super) fn note_store_failure(&self, error: &Error) {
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
