//! What one socket follows.

use std::sync::Arc;

use hexhall_protocol::{ErrorCode, Message, Player, Refusal, Seat, Uuid};
use hexhall_room::{Actor, Command, Context, Room};

use crate::error::{Error, refuse};
use crate::naming;
use crate::rooms::Rooms;
use crate::send_queue::SendQueue;
use crate::slot::{Follower, RoomSlot};

/// It must [`unfollow_all`](Self::unfollow_all) before it is dropped.
pub struct Subscriber {
    rooms: Arc<Rooms>,
    queue: Arc<SendQueue>,
    player: Option<Uuid>,
    /// The games it follows, oldest first.
    slots: Vec<Arc<RoomSlot>>,
    follows_lobby: bool,
}

impl Subscriber {
    /// Someone who has yet to say who they are.
    pub fn new(rooms: Arc<Rooms>, queue: Arc<SendQueue>) -> Self {
        Self { rooms, queue, player: None, slots: Vec::new(), follows_lobby: false }
    }

    /// Says who they are, also to the games that they follow already.
    pub async fn identify(&mut self, player: Uuid) {
        self.player = Some(player);
        for slot in &self.slots {
            let mut state = slot.state.lock().await;
            state.followers.entry(self.queue.id()).and_modify(|follower| follower.player = Some(player));
            self.rooms.presence_changed(slot, &mut state);
        }
    }

    /// Whether it follows a game that has a clock.
    pub fn follows_a_clock(&self) -> bool {
        self.slots.iter().any(|slot| slot.flags.lock().timed)
    }

    /// Whether its player is on turn in a game that it follows.
    pub fn is_on_turn(&self) -> bool {
        self.player.is_some() && self.slots.iter().any(|slot| slot.flags.lock().on_turn == self.player)
    }

    /// The id that `name` is, or is the code of.
    pub async fn resolve(&self, name: &str) -> Result<Uuid, Error> {
        let has_code =
            |slot: &&Arc<RoomSlot>| slot.code.get().is_some_and(|code| code.eq_ignore_ascii_case(name));
        match name.parse().ok().or_else(|| self.slots.iter().find(has_code).map(|slot| slot.id)) {
            Some(game) => Ok(game),
            None => Box::pin(naming::resolve(&self.rooms.store, name)).await,
        }
    }

    /// Follows a game.
    pub async fn watch(&mut self, game: Uuid) -> Result<(), Error> {
        self.reserve(Some(game)).await?;
        let slot = self.rooms.slot(game);
        self.rooms.read_presence(std::slice::from_ref(&slot)).await;
        let mut state = slot.state.lock().await;
        self.rooms.freshen(&slot, &mut state).await?;
        let awaited = state
            .room
            .as_ref()
            .and_then(|room| room.awaited_players().find(|(_, player)| player.id == self.player));
        if let Some(player) = awaited.map(|(_, player)| player.clone()) {
            Box::pin(self.rooms.arrive(&slot, &mut state, &player)).await?;
        }
        let follower = self.add(&slot);
        self.rooms.follow(&slot, &mut state, follower, None);
        Ok(())
    }

    /// Takes a seat, if `may_sit` allows it, and follows the game. Someone who is seated already only follows.
    pub async fn join(
        &mut self,
        game: Uuid,
        player: &Player,
        seat: Option<Seat>,
        may_sit: Result<(), Refusal>,
    ) -> Result<(), Error> {
        self.reserve(Some(game)).await?;
        let slot = self.rooms.slot(game);
        self.rooms.read_presence(std::slice::from_ref(&slot)).await;
        let mut state = slot.state.lock().await;
        self.rooms.freshen(&slot, &mut state).await?;
        // The last to join gets the state from just before the start, and then `started` like everyone else.
        let (is_new, mut opening) = (!state.followers.contains_key(&self.queue.id()), None);
        let decide = |room: &mut Room, cx: &Context<'_>| {
            if room.seat_of(player.id).is_none() {
                may_sit.clone()?;
            }
            let mut change = room.execute(Actor::Person(player), Command::Join(seat), cx)?;
            let started = change.before_start.take().filter(|_| is_new).zip(change.messages.last());
            opening =
                started.map(|(before, (_, started))| [Message::new_state(game, before), started.clone()]);
            Ok(change)
        };
        self.rooms.change(&slot, &mut state, &[], decide).await?;
        let follower = self.add(&slot);
        self.rooms.follow(&slot, &mut state, follower, opening);
        Ok(())
    }

    /// Stops following a game.
    pub async fn unwatch(&mut self, game: Uuid) {
        if let Some(index) = self.slots.iter().position(|slot| slot.id == game) {
            self.rooms.unfollow(&self.slots.remove(index), self.queue.id()).await;
        }
    }

    /// Starts or stops following the list of open games.
    pub async fn follow_lobby(&mut self, follow: bool) -> Result<(), Error> {
        self.follows_lobby = follow;
        if follow {
            return self.rooms.feed.follow(&self.queue).await;
        }
        self.rooms.feed.unfollow(&self.queue).await;
        Ok(())
    }

    /// Stops following anything.
    pub async fn unfollow_all(&mut self) {
        for slot in std::mem::take(&mut self.slots) {
            self.rooms.unfollow(&slot, self.queue.id()).await;
        }
        if self.follows_lobby {
            self.rooms.feed.unfollow(&self.queue).await;
        }
    }

    /// Makes sure that this game, or a new one, can be followed, by dropping the oldest that is over.
    pub async fn reserve(&mut self, game: Option<Uuid>) -> Result<(), Error> {
        let Some(most) = self.rooms.settings.followed_games else { return Ok(()) };
        if self.slots.len() < most as usize || self.slots.iter().any(|slot| Some(slot.id) == game) {
            return Ok(());
        }
        let Some(oldest) = self.slots.iter().find(|slot| slot.flags.lock().over).map(|slot| slot.id) else {
            return refuse(
                ErrorCode::RateLimited,
                format!("a socket follows at most {most} games; `unwatch` one"),
            );
        };
        self.unwatch(oldest).await;
        Ok(())
    }

    fn add(&mut self, slot: &Arc<RoomSlot>) -> Follower {
        if !self.slots.iter().any(|other| other.id == slot.id) {
            self.slots.push(slot.clone());
        }
        Follower { queue: self.queue.clone(), player: self.player }
    }
}
