//! Adding and removing a room's followers, and telling them who else is there. Nodes of a cluster tell each
//! other that through the database, as NATS may be away.

use std::sync::Arc;

use hexhall_protocol::{Message, Player, Seat, Uuid};
use hexhall_room::{Actor, Audience, Command};
use hexhall_store::{GameKey, Presence};
use tokio_util::sync::CancellationToken;

use super::{BackgroundWork, Rooms};
use crate::error::Error;
use crate::fan_out::LARGE_AUDIENCE;
use crate::presence::Surroundings;
use crate::slot::{Follower, RoomSlot, SlotState};

impl Rooms {
    /// Sends the state, or else `opening`, and adds the follower. Both happen under the slot's lock, so that no
    /// event falls between the two.
    pub(crate) fn follow(
        &self,
        slot: &Arc<RoomSlot>,
        state: &mut SlotState,
        follower: Follower,
        opening: Option<[Message; 2]>,
    ) {
        let (Some(room), queue) = (&state.room, follower.queue.clone()) else { return };
        match opening {
            Some(messages) => messages.iter().for_each(|message| queue.send(message)),
            None => queue.send(&Message::new_state(
                slot.id,
                Box::new(self.with_presence(&state.presence, |cx| room.state(cx))),
            )),
        }
        room.recent_chat(follower.player)
            .chain(room.own_plan(follower.player))
            .for_each(|line| queue.send(&line));
        state.followers.insert(queue.id(), follower);
        if self.bus.is_some() && state.subscription.is_none() {
            let stop = CancellationToken::new();
            state.subscription = Some(stop.clone().drop_guard());
            let _ = self.background.send(BackgroundWork::Subscribe(slot.clone(), stop));
        }
        if !self.presence_changed(slot, state) {
            queue.send(&state.presence.message(slot.id));
        }
    }

    pub(crate) async fn unfollow(&self, slot: &RoomSlot, queue: u64) {
        let mut state = slot.state.lock().await;
        if state.followers.remove(&queue).is_some() {
            if state.followers.is_empty() {
                state.subscription = None;
            }
            self.presence_changed(slot, &mut state);
        }
    }

    /// Sends every follower what a new one gets.
    pub(super) fn resend_state(&self, slot: &RoomSlot, state: &SlotState) {
        let Some(room) = &state.room else { return };
        let whole =
            Message::new_state(slot.id, Box::new(self.with_presence(&state.presence, |cx| room.state(cx))));
        state.broadcast(&[(Audience::Everyone, whole)], &self.fan_out);
        for follower in state.followers.values() {
            room.recent_chat(follower.player)
                .chain(room.own_plan(follower.player))
                .for_each(|line| follower.queue.send(&line));
        }
        state.broadcast(&[(Audience::Everyone, state.presence.message(slot.id))], &self.fan_out);
    }

    /// Notes that followers or seats have changed, and tells whether all followers have just heard so.
    pub(crate) fn presence_changed(&self, slot: &RoomSlot, state: &mut SlotState) -> bool {
        let mut flags = slot.flags.lock();
        (flags.followed, flags.presence_changed) = (!state.followers.is_empty(), true);
        drop(flags);
        state.followers.len() <= LARGE_AUDIENCE && self.send_presence(slot, state)
    }

    /// Counts the followers, and tells them if the count has changed.
    pub(crate) fn send_presence(&self, slot: &RoomSlot, state: &mut SlotState) -> bool {
        let elsewhere = {
            let mut flags = slot.flags.lock();
            // Without the room, seats are not known. With followers it will be loaded again.
            flags.presence_changed = state.room.is_none() && !state.followers.is_empty();
            if flags.presence_changed {
                return false;
            }
            flags.elsewhere
        };
        let mut here = Presence::default();
        for follower in state.followers.values() {
            match state.seat_of(follower) {
                Some(seat) => here.seats |= 1 << seat.0,
                None => here.watchers += 1,
            }
        }
        if let Some(bus) = self.bus.as_ref().filter(|_| here != state.presence.here) {
            bus.unwritten_presence.lock().insert(slot.id, (here, state.named_watchers()));
        }
        state.presence.here = here;
        slot.flags.lock().has_arrival = !state.arrivals().is_empty();
        let Some(room) = &state.room else { return false };
        let last_outage = self.heartbeat.outages().last().copied();
        let mut around = Surroundings { elsewhere, bots: 0, people: 0, last_outage, now: self.now() };
        for (seat, player) in room.summary().seats.iter().enumerate() {
            match player {
                Some(player) if player.bot.is_some() => around.bots |= 1 << seat,
                Some(_) if room.is_in(Seat(seat as u8)) => around.people |= 1 << seat,
                _ => {}
            }
        }
        let cut_off_before = state.presence.cut_off.clone();
        let has_changed = state.presence.update(&around);
        if has_changed {
            state.broadcast(&[(Audience::Everyone, state.presence.message(slot.id))], &self.fan_out);
        }
        // Those who stayed have been counting down a clock that stood still.
        if state.presence.cut_off != cut_off_before && room.is_ticking() {
            let (clocks, due) = self.with_presence(&state.presence, |cx| (room.clocks_now(cx), room.due(cx)));
            state.broadcast(&[(Audience::Everyone, Message::new_clocks(slot.id, clocks))], &self.fan_out);
            state.due = due;
            self.deadlines.set(slot.id, due);
        }
        has_changed
    }

    /// Lets the clock of an awaited player run.
    pub(crate) async fn arrive(
        &self,
        slot: &Arc<RoomSlot>,
        state: &mut SlotState,
        player: &Player,
    ) -> Result<(), Error> {
        self.change(slot, state, &[], |room, cx| room.execute(Actor::Person(player), Command::Arrive, cx))
            .await
    }

    /// The players who watch a game: up to 200 of each node's.
    pub async fn watchers(&self, game: Uuid) -> Result<Vec<Uuid>, Error> {
        let slot = self.slot(game);
        let mut state = slot.state.lock().await;
        self.freshen(&slot, &mut state).await?;
        let mut watchers = state.named_watchers();
        drop(state);
        if let Some(bus) = &self.bus {
            watchers.extend(self.store.watchers_elsewhere(bus.node, game, self.now().millis()).await?);
        }
        Ok(watchers)
    }

    /// Reads who follows these games on other nodes.
    pub(crate) async fn read_presence(&self, slots: &[Arc<RoomSlot>]) {
        let Some(bus) = &self.bus else { return };
        let keys: Vec<GameKey> = slots.iter().map(|slot| GameKey::of(slot.id)).collect();
        let Ok(found) = self.store.presence_elsewhere(bus.node, &keys, self.now().millis()).await else {
            return;
        };
        for (slot, key) in slots.iter().zip(keys) {
            let elsewhere = found.get(&key).copied().unwrap_or_default();
            if std::mem::replace(&mut slot.flags.lock().elsewhere, elsewhere) != elsewhere {
                self.presence_changed(slot, &mut *slot.state.lock().await);
            }
        }
    }

    /// Brings the times at which seats went up to date, before a claim or a flag rests on them.
    pub(crate) async fn refresh_presence(&self, slot: &Arc<RoomSlot>) -> Result<(), Error> {
        self.read_presence(std::slice::from_ref(slot)).await;
        let mut state = slot.state.lock().await;
        self.freshen(slot, &mut state).await?;
        self.send_presence(slot, &mut state);
        Ok(())
    }
}
