use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use hexhall_protocol::{Message, NewGame, Player, Request, Rules, Seat, State, Uuid};
use tokio::sync::{mpsc, oneshot};

use crate::connection::{Connection, Welcome};
use crate::driver::{Answer, Call, Driver, Health};
use crate::followed::Followed;
use crate::queue::{Item, Queue, Serial};
use crate::{Address, Error, Identity};

/// One player's connection to a server. Dropping it closes the connection; the player keeps their seats.
pub struct Client {
    address: Address,
    welcome: Welcome,
    calls: mpsc::Sender<Call>,
    queue: mpsc::Receiver<(Serial, Item)>,
    health: Arc<Health>,
    games: HashMap<Uuid, Followed>,
    /// The game last created or joined. The server forgets it with each socket.
    current: Option<Uuid>,
    follows_notices: bool,
}

impl Client {
    /// Connects to the server at `url`, which is anything that an [`Address`] reads. This first
    /// connection is tried once; after it the client reconnects by itself.
    pub async fn connect(url: &str, who: Identity) -> Result<Self, Error> {
        let address: Address = url.parse()?;
        let (connection, welcome) = Connection::open(&address, who.hello(address.key())).await?;
        let (calls, call_receiver) = mpsc::channel(1);
        let (queue_sender, queue) = Queue::new();
        let health = Arc::<Health>::default();
        let driver =
            Driver::new(address.clone(), welcome.token.clone(), call_receiver, queue_sender, health.clone());
        tokio::spawn(driver.run(connection));
        Ok(Self {
            address,
            welcome,
            calls,
            queue,
            health,
            games: HashMap::new(),
            current: None,
            follows_notices: false,
        })
    }

    /// The server.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// Who the server takes us for.
    pub fn player(&self) -> &Player {
        &self.welcome.player
    }

    /// The secret that [`Identity::token`] needs to come back as this player.
    pub fn token(&self) -> &str {
        &self.welcome.token
    }

    /// The player's unfinished games, as of [`connect`](Self::connect). [`watch`](Self::watch) resumes one.
    pub fn unfinished_games(&self) -> &[Uuid] {
        &self.welcome.games
    }

    /// The player's unfinished games, as of now.
    pub async fn fetch_unfinished_games(&mut self) -> Result<Vec<Uuid>, Error> {
        Ok(self.call(Identity::token(self.token()).hello(None)).await?.games)
    }

    /// False while the client is reconnecting, and once it has given up.
    pub fn is_connected(&self) -> bool {
        !self.health.offline.load(Ordering::Relaxed)
    }

    /// Opens a public, untimed game and takes its first seat. For other options use [`arrange`](Self::arrange).
    pub async fn create(&mut self, rules: Rules) -> Result<State, Error> {
        self.follow(Request::Create(NewGame::new(rules))).await
    }

    /// Takes the seat that is kept for the player, or else the lowest free one, in the game with this id or code.
    /// A player who has a seat already only follows the game.
    pub async fn join(&mut self, game: &str) -> Result<State, Error> {
        self.follow(Request::new_join(Some(game.into()), None)).await
    }

    /// Follows the game with this id or code, without taking a seat.
    pub async fn watch(&mut self, game: &str) -> Result<State, Error> {
        self.follow(Request::new_watch(Some(game.into()))).await
    }

    /// Sends a `create`, `join` or `watch` with any options, and returns the game's state.
    /// [`next`](Self::next) hands out that state too, and then the game's events.
    pub async fn follow(&mut self, request: Request) -> Result<State, Error> {
        let state = self.call(request).await?.state;
        state.map(|state| *state).ok_or_else(|| Error::Protocol("no state came with the answer".into()))
    }

    /// Plays a move in the position that [`state`](Self::state) shows. If that position has passed, the
    /// move is refused as `stale`; it never lands on a later turn.
    pub async fn play(&mut self, game: Uuid, mv: &str) -> Result<(), Error> {
        self.send_move(game, mv, false).await
    }

    /// Like [`play`](Self::play), for a Chexs move that may lose armies.
    pub async fn play_confirmed(&mut self, game: Uuid, mv: &str) -> Result<(), Error> {
        self.send_move(game, mv, true).await
    }

    /// Sends any request and waits for its answer. The messages that it causes go to [`next`](Self::next).
    ///
    /// If you stop waiting, a request that has been sent may still happen, but is not sent again.
    pub async fn request(&mut self, request: Request) -> Result<(), Error> {
        self.call(request).await.map(drop)
    }

    /// The next message, other than the answers to requests. Cancel safe.
    pub async fn next(&mut self) -> Result<Message, Error> {
        loop {
            let Some((serial, item)) = self.queue.recv().await else { return Err(self.stopped()) };
            let message = match item {
                Item::Message(message) => message?,
                Item::Unfollowed(game) => {
                    self.games.retain(|id, followed| *id != game || followed.includes(serial));
                    continue;
                }
            };
            match (message.game().and_then(|game| self.games.get_mut(&game)), &message) {
                (Some(followed), Message::Chat { line, .. }) => {
                    if !followed.note_chat(*line) {
                        continue;
                    }
                }
                (Some(followed), _) => followed.apply(&message, serial),
                (None, Message::State { game, state, .. }) => {
                    self.games.insert(*game, Followed::new(State::clone(state), serial));
                }
                (None, _) => {}
            }
            return Ok(message);
        }
    }

    /// A followed game, as of the last state or event that you were handed.
    ///
    /// Its clocks are those of the last message that had them. If the game ended while it was
    /// followed, `ended_at` is by this machine's clock.
    pub fn state(&self, game: Uuid) -> Option<&State> {
        self.games.get(&game).map(|followed| &followed.state)
    }

    /// The player's seat in a followed game.
    pub fn seat(&self, game: Uuid) -> Option<Seat> {
        let is_me = |seat: &Option<Player>| seat.as_ref().is_some_and(|player| player.id == self.player().id);
        self.state(game)?.summary.seats.iter().position(is_me).map(|seat| Seat(seat as u8))
    }

    /// Whether the player is on turn in [`state`](Self::state), and has not yet played in that position.
    /// It is false while the game is paused.
    pub fn is_my_turn(&self, game: Uuid) -> bool {
        self.games.get(&game).is_some_and(|followed| {
            !followed.has_played()
                && followed.state.paused_until.is_none()
                && followed.state.summary.turn.is_some_and(|turn| Some(turn) == self.seat(game))
        })
    }

    /// The moves open to the seat on turn in [`state`](Self::state), in either game.
    pub fn legal_moves(&self, game: Uuid) -> Vec<String> {
        self.games.get(&game).map(Followed::legal_moves).unwrap_or_default()
    }

    async fn send_move(&mut self, game: Uuid, mv: &str, confirm: bool) -> Result<(), Error> {
        let state = self.state(game).ok_or(Error::NotFollowing)?;
        let (ply, seq) = (Some(state.summary.plies), Some(state.seq));
        let request = Request::new_move(Some(game.to_string()), mv.into(), ply, seq, confirm);
        let answer = self.call(request).await?;
        self.games.entry(game).and_modify(|followed| followed.note_played(answer.serial));
        Ok(())
    }

    async fn call(&mut self, mut request: Request) -> Result<Answer, Error> {
        if let Request::Create(NewGame { nonce, .. }) = &mut request {
            nonce.get_or_insert_with(|| Uuid::now_v7().to_string());
        }
        let game = game_field(&mut request).and_then(|name| {
            *name = name.take().or(self.current.map(|game| game.to_string()));
            self.followed_as(name.as_deref()?)
        });
        let takes_seat = matches!(request, Request::Create(_) | Request::Join { .. });
        let unfollows = game.filter(|_| matches!(request, Request::Unwatch { .. }));

        // After a lost connection, only the notices since this one tell whether the seek is still open.
        if matches!(request, Request::Seek { .. }) && !self.follows_notices {
            self.send(Request::new_inbox(None), None, true).await?;
        }
        let answer = self.send(request, game, false).await?;

        if let Some(state) = answer.state.as_deref() {
            let id = state.summary.id;
            self.games
                .entry(id)
                .and_modify(|followed| followed.reset(state.clone(), answer.serial))
                .or_insert_with(|| Followed::new(state.clone(), answer.serial));
            if takes_seat || self.seat(id).is_some() {
                self.current = Some(id);
            }
        }
        if let Some(game) = unfollows {
            self.games.remove(&game);
        }
        Ok(answer)
    }

    async fn send(
        &mut self,
        request: Request,
        game: Option<Uuid>,
        skips_old_notices: bool,
    ) -> Result<Answer, Error> {
        let follows_notices = matches!(request, Request::Inbox { .. });
        let (reply, answer) = oneshot::channel();
        self.calls
            .send(Call { request, game, skips_old_notices, reply })
            .await
            .map_err(|_| self.stopped())?;
        let answer = answer.await.map_err(|_| self.stopped())??;
        self.follows_notices |= follows_notices;
        Ok(answer)
    }

    /// The id of the game called `name`, if `name` is an id or the code of a followed game.
    fn followed_as(&self, name: &str) -> Option<Uuid> {
        let name = name.trim();
        let mut games = self.games.values().map(|followed| &followed.state.summary);
        name.parse()
            .ok()
            .or_else(|| games.find(|game| game.code.eq_ignore_ascii_case(name)).map(|game| game.id))
    }

    fn stopped(&self) -> Error {
        self.health.refused.get().cloned().map_or(Error::Stopped, Error::Refused)
    }
}

/// Leaves out the token.
impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").field("player", self.player()).finish_non_exhaustive()
    }
}

fn game_field(request: &mut Request) -> Option<&mut Option<String>> {
    match request {
        Request::Join { game, .. }
        | Request::Leave { game, .. }
        | Request::Kick { game, .. }
        | Request::Start { game, .. }
        | Request::Plan { game, .. }
        | Request::Replace { game, .. }
        | Request::Watch { game, .. }
        | Request::Unwatch { game, .. }
        | Request::Move { game, .. }
        | Request::Resign { game, .. }
        | Request::Offer { game, .. }
        | Request::Decline { game, .. }
        | Request::Claim { game, .. }
        | Request::Chat { game, .. }
        | Request::AddBot { game, .. } => Some(game),
        _ => None,
    }
}
