//! One socket's requests: who is asking, whether they may, and what comes of it.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use hexhall_lobby::{Error, SendQueue, Subscriber, refuse, rows};
use hexhall_protocol::rest::Session;
use hexhall_protocol::{ErrorCode, Message, NewGame, Offer, Player, Refusal, Request, RequestId, Seat, Uuid};
use hexhall_room::{Actor, Attempt, Command, Terms};

use crate::access::{muted, needs_key};
use crate::address::Address;
use crate::app::App;
use crate::limits::{MessageRate, Permit};
use crate::secrets::token_hash;
use crate::sockets::AuthedSocket;

const DEFAULT_BOT: u8 = 3;

/// A socket, without its frames. It must [`close`](Self::close) before it is dropped.
pub struct Connection {
    app: Arc<App>,
    address: Address,
    queue: Arc<SendQueue>,
    subscriber: Subscriber,
    authed: Option<(Arc<AuthedSocket>, Permit<Uuid>)>,
    /// The game it last created or joined.
    current: Option<Uuid>,
    seek: Option<Uuid>,
    rate: MessageRate,
    /// The size of the last state or list that it asked for.
    unpaid_kib: u16,
    /// The round trip of its link, as last measured.
    pub lag_ms: u32,
}

/// How a request went. Its messages are in the queue.
#[derive(Debug, Clone, Copy)]
pub struct Answer {
    /// Why it was refused, if it was.
    pub refused: Option<ErrorCode>,
    /// Whether the socket is over its rate.
    pub is_flooding: bool,
}

impl Connection {
    /// Someone who has yet to say who they are.
    pub fn new(app: Arc<App>, address: Address) -> Self {
        let queue = SendQueue::new(app.config.backlog_bytes as usize);
        app.sockets.add(&queue);
        let (subscriber, rate) = (Subscriber::new(app.rooms.clone(), queue.clone()), app.limits.for_socket());
        Self {
            app,
            address,
            queue,
            subscriber,
            authed: None,
            current: None,
            seek: None,
            rate,
            unpaid_kib: 0,
            lag_ms: 0,
        }
    }

    /// What waits to be sent to it.
    pub fn queue(&self) -> &SendQueue {
        &self.queue
    }

    /// Whether it may stay: on a private server, only after a good `hello`.
    pub fn is_admitted(&self) -> bool {
        self.authed.is_some() || !self.app.accounts.key.is_private()
    }

    /// Whether it follows a game that has a clock.
    pub fn follows_a_clock(&self) -> bool {
        self.subscriber.follows_a_clock()
    }

    /// Whether its player is on turn in a game that it follows.
    pub fn is_on_turn(&self) -> bool {
        self.subscriber.is_on_turn()
    }

    /// Counts a frame that is not a request, and tells whether the socket is over its rate.
    pub fn count_frame(&self) -> bool {
        self.rate.spend(false).is_err()
    }

    /// Carries out a request, or refuses one that could not be read.
    pub async fn answer(&mut self, id: Option<RequestId>, request: Result<Request, Refusal>) -> Answer {
        let is_move = matches!(request, Ok(Request::Move { .. }));
        let allowed = self.rate.spend(is_move);
        let is_flooding = allowed.is_err();
        let outcome = match allowed.and(request) {
            Ok(request) => self.carry_out(&request).await.map_err(Refusal::from),
            Err(refusal) => Err(refusal),
        };
        let refused = outcome.as_ref().err().map(|refusal| refusal.code);
        match (outcome, id) {
            (Ok(()), None) => {}
            (Ok(()), Some(id)) => self.queue.send(&Message::new_ok(id)),
            (Err(refusal), id) => self.queue.send(&Message::new_error(id, refusal)),
        }
        // Only a move that is taken is cheap.
        Answer { refused, is_flooding: (is_move && refused.is_some() && self.count_frame()) || is_flooding }
    }

    /// Stops following anything, and forgets the socket.
    pub async fn close(&mut self) {
        self.subscriber.unfollow_all().await;
        let _ = Box::pin(self.unseek()).await;
        self.authed.iter().for_each(|(socket, _)| self.app.inboxes.unfollow(socket.id, &self.queue));
        self.app.sockets.remove(&self.queue, self.authed.take().map(|(socket, _)| socket.id));
    }

    /// What is rare is boxed, so that the future of a move stays small.
    async fn carry_out(&mut self, request: &Request) -> Result<(), Error> {
        let (game, command) = match request {
            Request::Hello { name, token, key, .. } => {
                return Box::pin(self.hello(name.as_deref(), token.as_deref(), key.as_deref())).await;
            }
            _ if !self.is_admitted() => return Err(needs_key().into()),
            Request::Move { game, text, ply, seq, confirm, .. } => (
                game,
                Command::Move(Attempt {
                    text,
                    ply: *ply,
                    seq: *seq,
                    confirm: *confirm,
                    lag_ms: self.lag_ms.into(),
                }),
            ),
            Request::Ping { .. } => return Ok(()),
            Request::Leave { game, .. } => (game, Command::Leave),
            Request::Kick { game, seat, .. } => (game, Command::Kick(*seat)),
            Request::AddBot { game, level, seat, .. } => {
                (game, Command::AddBot { level: level.unwrap_or(DEFAULT_BOT), seat: *seat })
            }
            Request::Start { game, .. } => (game, Command::Start),
            Request::Plan { game, ply, lines, .. } => (game, Command::Plan { ply: *ply, lines }),
            Request::Replace { game, seat, level, .. } => {
                (game, Command::Replace { seat: *seat, level: level.unwrap_or(DEFAULT_BOT) })
            }
            Request::Resign { game, .. } => (game, Command::Resign),
            Request::Offer { game, what, .. } => (game, Command::Offer(*what)),
            Request::Decline { game, what, .. } => (game, Command::Decline(*what)),
            Request::Claim { game, .. } => (game, Command::Claim),
            Request::Chat { game, text, .. } => (game, Command::Chat(text)),
            _ => return Box::pin(self.subscribe(request)).await,
        };
        let (id, player) = self.player()?;
        let game = self.game(game.as_deref()).await?;
        match command {
            Command::Chat(_) if self.is_muted() => return Err(muted().into()),
            Command::Chat(_) => self.app.limits.chat.spend(id)?,
            Command::Offer(Offer::Rematch) => Box::pin(self.app.check_open_games(id)).await?,
            _ => {}
        }
        self.app.rooms.execute(game, Actor::Person(&player), command).await
    }

    /// The requests that change what the socket follows.
    async fn subscribe(&mut self, request: &Request) -> Result<(), Error> {
        // Paid for at the next such request, so that moves never wait.
        self.app.limits.states.wait_to_spend(self.address, std::mem::take(&mut self.unpaid_kib).into()).await;
        let before = self.queue.bytes();
        let outcome = self.change_subscriptions(request).await;
        self.unpaid_kib = (self.queue.bytes().saturating_sub(before) / 1024).min(4096) as u16;
        outcome
    }

    async fn change_subscriptions(&mut self, request: &Request) -> Result<(), Error> {
        match request {
            Request::Create(new) => self.create(new).await,
            Request::Join { game, seat, .. } => self.join(game.as_deref(), *seat).await,
            Request::Watch { game, .. } => {
                let game = self.game(game.as_deref()).await?;
                self.subscriber.watch(game).await
            }
            Request::Unwatch { game, .. } => {
                let game = self.game(game.as_deref()).await?;
                self.subscriber.unwatch(game).await;
                Ok(())
            }
            Request::Inbox { after, .. } => {
                self.app.inboxes.follow(self.player()?.0, &self.queue, after.unwrap_or(0)).await
            }
            Request::Seek { rules, clock, rated, .. } => {
                self.seek(Terms { rated: *rated, ..Terms::new(rules.clone(), *clock) }).await
            }
            Request::Unseek { .. } => self.unseek().await,
            Request::Lobby { follow, .. } => self.subscriber.follow_lobby(follow.unwrap_or(true)).await,
            _ => refuse(ErrorCode::BadRequest, "this server does not know that request"),
        }
    }

    async fn hello(
        &mut self,
        name: Option<&str>,
        token: Option<&str>,
        key: Option<&str>,
    ) -> Result<(), Error> {
        let app = self.app.clone();
        if self.authed.as_ref().is_some_and(|(socket, _)| token.map(token_hash) != Some(socket.token)) {
            return refuse(
                ErrorCode::BadRequest,
                "this socket has said `hello` already; open another to be someone else",
            );
        }
        let invalidations_before = app.invalidations.position();
        let (Session { player, token, .. }, games, is_muted) = if let Some(token) = token {
            let mut login = app.accounts.identify(token).await?;
            app.accounts.rename_if_taken(&mut login.account).await?;
            (
                Session::new(rows::player(&login.account), login.token),
                app.store.open_games(login.account.id).await?,
                login.account.muted,
            )
        } else {
            app.accounts.key.check(key, self.address)?;
            let Some(name) = name else {
                return refuse(ErrorCode::BadRequest, "`hello` needs a `name` or a `token`");
            };
            (app.accounts.add_guest(name, self.address).await?, Vec::new(), false)
        };
        let id = player.id.unwrap_or_default();
        if self.authed.is_none() {
            let permit = app.limits.player_sockets.take(id)?;
            let (token, queue, player) =
                (token_hash(&token), self.queue.clone(), Arc::new(player.clone()).into());
            let socket = Arc::new(AuthedSocket { id, token, queue, player, is_muted: is_muted.into() });
            app.sockets.add_authed(socket.clone());
            self.authed = Some((socket, permit));
        }
        self.queue.send(&Message::new_welcome(player, token, games));
        self.subscriber.identify(id).await;
        // A ban that came during the lookup did not find this socket.
        if app.invalidations.position() != invalidations_before {
            let _ = app.sockets.recheck(&app.store, id).await;
        }
        Ok(())
    }

    async fn create(&mut self, new: &NewGame) -> Result<(), Error> {
        let ((_, player), may_follow) = (self.player()?, self.subscriber.reserve(None).await);
        let game = self.app.create_game(new, &player, self.is_muted(), may_follow).await?;
        self.subscriber.watch(game).await?;
        self.current = Some(game);
        Ok(())
    }

    async fn join(&mut self, game: Option<&str>, seat: Option<Seat>) -> Result<(), Error> {
        let (id, player) = self.player()?;
        let game = self.game(game).await?;
        let may_sit = self.app.check_may_sit(id, game).await.map_err(Refusal::from);
        self.subscriber.join(game, &player, seat, may_sit).await?;
        self.current = Some(game);
        Ok(())
    }

    async fn seek(&mut self, terms: Terms) -> Result<(), Error> {
        let (id, player) = self.player()?;
        self.app.inboxes.follow_from_now(id, &self.queue).await?;
        self.seek = Some(self.app.seek(&player, terms).await?);
        Ok(())
    }

    async fn unseek(&mut self) -> Result<(), Error> {
        match self.seek.take() {
            Some(seek) => self.app.unseek(seek).await,
            None => Ok(()),
        }
    }

    fn player(&self) -> Result<(Uuid, Arc<Player>), Error> {
        match &self.authed {
            Some((socket, _)) => Ok((socket.id, socket.player.lock().clone())),
            None => refuse(ErrorCode::Unauthorized, "say `hello` first"),
        }
    }

    async fn game(&self, name: Option<&str>) -> Result<Uuid, Error> {
        match (name, self.current) {
            (Some(name), _) => self.subscriber.resolve(name).await,
            (None, Some(game)) => Ok(game),
            (None, None) => {
                refuse(ErrorCode::BadRequest, "`game` is needed, as this socket has created or joined none")
            }
        }
    }

    fn is_muted(&self) -> bool {
        self.authed.as_ref().is_some_and(|(socket, _)| socket.is_muted.load(Ordering::Relaxed))
    }
}
