//! One socket's dealings with the hall: what it follows, and its requests.

use std::sync::Arc;

use hexhall_protocol::{ErrorCode, Message, Offer, Player, Refusal, Request, Seat, State, Uuid, Visibility};

use super::Hall;
use super::table::{Follower, Held, Table};
use crate::room::{Attempt, Command, Context, Room, Terms};
use crate::{Outbox, naming, refuse, unavailable};

const DEFAULT_BOT: u8 = 3;

/// A socket in the hall. It must [`depart`](Self::depart) before it is dropped.
pub struct Visitor {
    hall: Arc<Hall>,
    outbox: Arc<dyn Outbox>,
    player: Option<Player>,
    /// The games it follows, oldest first.
    tables: Vec<Arc<Table>>,
    /// The game it last created or joined.
    current: Option<Uuid>,
    follows_feed: bool,
    /// The round trip of its link, as last measured.
    pub lag_ms: u32,
}

impl Visitor {
    /// Someone who has yet to say who they are, and may only look.
    pub fn new(hall: Arc<Hall>, outbox: Arc<dyn Outbox>) -> Self {
        Self { hall, outbox, player: None, tables: Vec::new(), current: None, follows_feed: false, lag_ms: 0 }
    }

    /// Who they are.
    pub fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    /// Whether it follows a game that has a clock.
    pub fn follows_a_clock(&self) -> bool {
        self.tables.iter().any(|table| table.signs.lock().timed)
    }

    /// Says who they are, also to the games that they follow already.
    pub async fn identify(&mut self, player: Player) {
        for table in &self.tables {
            let mut held = table.held.lock().await;
            held.followers.entry(self.outbox.id()).and_modify(|follower| follower.player = player.id);
            self.hall.company_changed(table, &mut held);
        }
        self.player = Some(player);
    }

    /// Stops following anything.
    pub async fn depart(&mut self) {
        for table in std::mem::take(&mut self.tables) {
            self.unfollow(&table).await;
        }
        if self.follows_feed {
            self.hall.feed.unfollow(&*self.outbox).await;
        }
    }

    /// Carries out a request about games. What it causes is in the outbox by the time this returns.
    pub async fn handle(&mut self, request: &Request) -> Result<(), Refusal> {
        let (game, command) = match request {
            Request::Move { game, text, ply, seq, confirm } => (
                game,
                Command::Move(Attempt {
                    text,
                    ply: *ply,
                    seq: *seq,
                    confirm: *confirm,
                    lag_ms: self.lag_ms.into(),
                }),
            ),
            Request::Leave { game } => (game, Command::Leave),
            Request::Kick { game, seat } => (game, Command::Kick(*seat)),
            Request::AddBot { game, level, seat } => {
                (game, Command::AddBot { level: level.unwrap_or(DEFAULT_BOT), seat: *seat })
            }
            Request::Resign { game } => (game, Command::Resign),
            Request::Offer { game, what } => (game, Command::Offer(*what)),
            Request::Decline { game, what } => (game, Command::Decline(*what)),
            Request::Chat { game, text } => (game, Command::Chat(text)),
            _ => return Box::pin(self.handle_rest(request)).await,
        };
        let actor = self.actor()?;
        let table = self.find(game.as_deref()).await?;
        if matches!(command, Command::Offer(Offer::Rematch)) {
            Box::pin(self.check_open_games(None)).await?;
        }
        let mut held = table.held.lock().await;
        if !matches!(command, Command::Move(_)) {
            self.hall.expire_names(&mut held);
        }
        self.hall.change(&table, &mut held, |room, cx| room.handle(actor, command, cx)).await
    }

    /// The requests that need more than the room.
    async fn handle_rest(&mut self, request: &Request) -> Result<(), Refusal> {
        match request {
            Request::Create { rules, clock, visibility, rated, seat, shuffle, nonce } => {
                let terms = Terms {
                    rules: rules.clone(),
                    clock: *clock,
                    visibility: visibility.unwrap_or(Visibility::Public),
                    rated: *rated,
                    seat: seat.unwrap_or_default(),
                    shuffle: *shuffle,
                };
                self.create(&terms, nonce.as_deref()).await
            }
            Request::Join { game, seat } => self.join(game.as_deref(), *seat).await,
            Request::Watch { game } => {
                let table = self.find(game.as_deref()).await?;
                self.watch(&table).await
            }
            Request::Unwatch { game } => {
                let table = self.find(game.as_deref()).await?;
                self.tables.retain(|other| other.id != table.id);
                self.unfollow(&table).await;
                Ok(())
            }
            Request::Claim { game } => {
                let (actor, table) = (self.actor()?, self.find(game.as_deref()).await?);
                self.hall.read_presence(vec![table.clone()]).await;
                let mut held = table.held.lock().await;
                self.hall.freshen(&table, &mut held).await?;
                self.hall.send_presence(&table, &mut held);
                let gone_since = held.company.gone_since;
                self.hall
                    .change(&table, &mut held, |room, cx| room.handle(actor, Command::Claim(&gone_since), cx))
                    .await
            }
            Request::Lobby { follow: Some(false) } => {
                self.hall.feed.unfollow(&*self.outbox).await;
                Ok(())
            }
            Request::Lobby { .. } => {
                self.follows_feed = true;
                self.hall.follow_feed(&self.outbox).await
            }
            _ => refuse(ErrorCode::BadRequest, "that request is not about games"),
        }
    }

    async fn create(&mut self, terms: &Terms, nonce: Option<&str>) -> Result<(), Refusal> {
        let actor = self.actor()?.clone();
        let nonce = nonce.map(|nonce| naming::nonce("create", nonce.as_bytes()));
        let allowed = self.check_open_games(None).await.and(self.make_room(None).await);
        for _ in 0..3 {
            let mut table =
                if allowed.is_ok() { self.hall.create(&actor, terms, nonce.as_deref()).await? } else { None };
            // A repeat gets its game even if that game was the last one allowed.
            if let (None, Some(nonce)) = (&table, &nonce) {
                let earlier = self.hall.store.game_by_nonce(actor.id, nonce).await.map_err(unavailable)?;
                table = earlier.map(|game| self.hall.table(game));
            }
            if let Some(table) = table {
                self.watch(&table).await?;
                self.current = Some(table.id);
                return Ok(());
            }
            allowed.clone()?;
        }
        refuse(ErrorCode::Unavailable, "the game could not be stored; try again")
    }

    async fn join(&mut self, game: Option<&str>, seat: Option<Seat>) -> Result<(), Refusal> {
        let actor = self.actor()?.clone();
        let table = self.find(game).await?;
        self.make_room(Some(table.id)).await?;
        let allowed = self.check_open_games(Some(table.id)).await;
        let mut held = table.held.lock().await;
        self.hall.freshen(&table, &mut held).await?;
        // The last to join gets the state from just before the start, and then `started` like everyone else.
        let is_new = !held.followers.contains_key(&self.outbox.id());
        let mut before_start = None;
        let decide = |room: &mut Room, cx: &Context<'_>| {
            if room.seat_of(actor.id).is_none() {
                allowed.clone()?;
            }
            let mut change = room.handle(&actor, Command::Join(seat), cx)?;
            let started =
                change.messages.iter().find(|(_, message)| matches!(message, Message::Started { .. }));
            before_start = change.before_start.take().zip(started.map(|(_, message)| message.clone()));
            Ok(change)
        };
        self.hall.change(&table, &mut held, decide).await?;
        self.follow(&table, &mut held, before_start.filter(|_| is_new));
        self.current = Some(table.id);
        Ok(())
    }

    async fn watch(&mut self, table: &Arc<Table>) -> Result<(), Refusal> {
        self.make_room(Some(table.id)).await?;
        let mut held = table.held.lock().await;
        self.hall.freshen(table, &mut held).await?;
        self.follow(table, &mut held, None);
        Ok(())
    }

    /// Sends the state and starts to follow, under one lock, so that no event falls between the two.
    fn follow(&mut self, table: &Arc<Table>, held: &mut Held, start: Option<(Box<State>, Message)>) {
        let Some(room) = &held.room else { return };
        let player = self.player.as_ref().and_then(|player| player.id);
        let (before_start, started) = start.unzip();
        let state = before_start.unwrap_or_else(|| Box::new(self.hall.with_context(|cx| room.state(cx))));
        self.outbox.send(&Message::State { game: table.id, state });
        started.iter().for_each(|started| self.outbox.send(started));
        room.recent_chat(player).for_each(|line| self.outbox.send(&line));
        held.followers.insert(self.outbox.id(), Follower { outbox: self.outbox.clone(), player });
        if !self.tables.iter().any(|other| other.id == table.id) {
            self.tables.push(table.clone());
        }
        self.hall.listen(table, held);
        if !self.hall.company_changed(table, held) {
            self.outbox.send(&held.company.message(table.id));
        }
    }

    async fn unfollow(&self, table: &Arc<Table>) {
        let mut held = table.held.lock().await;
        if held.followers.remove(&self.outbox.id()).is_some() {
            self.hall.listen(table, &mut held);
            self.hall.company_changed(table, &mut held);
        }
    }

    fn actor(&self) -> Result<&Player, Refusal> {
        self.player().ok_or_else(|| Refusal::new(ErrorCode::Unauthorized, "say `hello` first"))
    }

    async fn find(&self, name: Option<&str>) -> Result<Arc<Table>, Refusal> {
        let has_code = |table: &&Arc<Table>, name: &str| {
            table.code.get().is_some_and(|code| code.eq_ignore_ascii_case(name))
        };
        let id = match (name, self.current) {
            (None, Some(id)) => id,
            (None, None) => {
                return refuse(
                    ErrorCode::BadRequest,
                    "`game` is needed, as this socket has created or joined none",
                );
            }
            (Some(name), _) => match (name.parse(), self.tables.iter().find(|table| has_code(table, name))) {
                (Ok(id), _) => id,
                (_, Some(table)) => table.id,
                _ => Box::pin(naming::resolve(&self.hall.store, name)).await?,
            },
        };
        Ok(self
            .tables
            .iter()
            .rev()
            .find(|table| table.id == id)
            .cloned()
            .unwrap_or_else(|| self.hall.table(id)))
    }

    /// Makes sure that this game, or a new one, can be followed, by dropping the oldest that is over.
    async fn make_room(&mut self, game: Option<Uuid>) -> Result<(), Refusal> {
        let Some(most) = self.hall.limits.followed_games else { return Ok(()) };
        if self.tables.len() < most as usize || self.tables.iter().any(|table| Some(table.id) == game) {
            return Ok(());
        }
        let Some(oldest) = self.tables.iter().position(|table| table.signs.lock().over) else {
            return refuse(
                ErrorCode::RateLimited,
                format!("a socket follows at most {most} games; `unwatch` one"),
            );
        };
        let table = self.tables.remove(oldest);
        self.unfollow(&table).await;
        Ok(())
    }

    async fn check_open_games(&self, besides: Option<Uuid>) -> Result<(), Refusal> {
        let (Some(most), Some(player)) = (self.hall.limits.open_games, self.actor()?.id) else {
            return Ok(());
        };
        let open = self.hall.store.open_games(player).await.map_err(unavailable)?;
        if open.iter().filter(|game| Some(**game) != besides).count() >= most as usize {
            return refuse(
                ErrorCode::RateLimited,
                format!("you have {most} unfinished games; finish or leave one first"),
            );
        }
        Ok(())
    }
}
