//! The task behind a client. It keeps a connection up, and sees each request through to its answer.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};
use hexhall_protocol::{ErrorCode, Message, NewGame, Refusal, Request, RequestId, State, Uuid};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, sleep_until};

use crate::connection::{Broken, Connection};
use crate::inbox::{Inbox, Item, Serial, Topic};
use crate::{Address, Error, Identity};

/// A connection that lasted this long was a good one, so the next failure starts with short waits again.
const STEADY: Duration = Duration::from_secs(2);

/// Each wait is up to twice as long at random, so that a server's clients do not return as one.
const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(50))
    .with_max_delay(Duration::from_millis(2_500))
    .with_jitter()
    .without_max_times();

/// A request from the caller.
pub(crate) struct Call {
    pub request: Request,
    /// The followed game that it names, if any.
    pub game: Option<Uuid>,
    pub reply: oneshot::Sender<Result<Answer, Error>>,
}

pub(crate) struct Answer {
    /// The place in the inbox of the `state` that the request caused, or else of the answer.
    pub serial: Serial,
    pub state: Option<Box<State>>,
}

/// What the caller can ask without waiting.
#[derive(Default)]
pub(crate) struct Health {
    pub offline: AtomicBool,
    pub refused: OnceLock<Refusal>,
}

struct Pending {
    call: Call,
    /// Its id, while it is out on the present connection.
    id: Option<u64>,
    state: Option<(Serial, Box<State>)>,
}

pub(crate) struct Driver {
    address: Address,
    token: String,
    calls: mpsc::Receiver<Call>,
    inbox: Inbox,
    health: Arc<Health>,
    /// The caller makes one request at a time.
    pending: Option<Pending>,
    last_id: u64,
    backoff: ExponentialBackoff,
    /// When to try again what the server could not do just now.
    retry_at: Option<Instant>,
}

impl Driver {
    pub fn new(
        address: Address,
        token: String,
        calls: mpsc::Receiver<Call>,
        inbox: Inbox,
        health: Arc<Health>,
    ) -> Self {
        let backoff = BACKOFF.build();
        Self { address, token, calls, inbox, health, pending: None, last_id: 0, backoff, retry_at: None }
    }

    /// Runs until the client is dropped or its token is refused.
    pub async fn run(mut self, mut connection: Connection) {
        loop {
            let since = Instant::now();
            let ending = self.serve(&mut connection).await;
            self.health.offline.store(true, Ordering::Relaxed);
            connection.close().await;
            if ending.is_ok() {
                return;
            }
            if since.elapsed() > STEADY {
                self.backoff = BACKOFF.build();
            }
            self.inbox.mark_stale();
            self.retry_at = None;
            match &mut self.pending {
                Some(pending) if pending.id.is_none() || is_repeatable(&pending.call.request) => {
                    pending.id = None
                }
                _ => self.answer(Err(Error::Interrupted)),
            }
            let Some(next) = self.reconnect().await else { return };
            connection = next;
            self.health.offline.store(false, Ordering::Relaxed);
        }
    }

    async fn reconnect(&mut self) -> Option<Connection> {
        while !self.calls.is_closed() {
            sleep(self.backoff.next().unwrap_or_default()).await;
            match Connection::open(&self.address, Identity::token(&self.token).hello(None)).await {
                Ok((connection, _)) => return Some(connection),
                Err(Error::Refused(refusal))
                    if matches!(refusal.code, ErrorCode::Unauthorized | ErrorCode::Forbidden) =>
                {
                    self.health.refused.get_or_init(|| refusal);
                    break;
                }
                Err(_) => {}
            }
        }
        None
    }

    /// `Ok` when the client is dropped.
    async fn serve(&mut self, connection: &mut Connection) -> Result<(), Broken> {
        self.refresh(connection).await?;
        loop {
            self.send_pending(connection).await?;
            let retry_at = self.retry_at;
            tokio::select! {
                message = connection.receive() => match message? {
                    Ok(message) => self.receive(message),
                    Err(error) => self.inbox.push(Item::Message(Err(error))),
                },
                // A new call means that the caller has stopped waiting for the one before.
                call = self.calls.recv() => match call {
                    Some(call) => self.pending = Some(Pending { call, id: None, state: None }),
                    None => return Ok(()),
                },
                () = self.inbox.recover() => self.refresh(connection).await?,
                () = async { sleep_until(retry_at.unwrap_or_else(Instant::now)).await }, if retry_at.is_some() => {
                    self.retry_at = None;
                    self.refresh(connection).await?;
                }
            }
        }
    }

    async fn refresh(&mut self, connection: &mut Connection) -> Result<(), Broken> {
        for (id, request) in self.inbox.refresh(&mut self.last_id) {
            connection.send(Some(id), request).await?;
        }
        Ok(())
    }

    async fn send_pending(&mut self, connection: &mut Connection) -> Result<(), Broken> {
        let due = |pending: &&mut Pending| pending.id.is_none() && !pending.call.reply.is_closed();
        let Some(pending) = self.pending.as_mut().filter(due).filter(|_| self.retry_at.is_none()) else {
            return Ok(());
        };
        self.last_id += 1;
        (pending.id, pending.state) = (Some(self.last_id), None);
        connection.send(pending.id, pending.call.request.clone()).await
    }

    fn receive(&mut self, message: Message) {
        let pending_id = self.pending.as_ref().and_then(|pending| pending.id).map(RequestId::from);
        match message {
            Message::Ok { id, .. } if Some(&id) == pending_id.as_ref() => self.succeed(),
            Message::Ok { .. } | Message::Welcome { .. } => {}
            Message::Error { id: Some(id), refusal, .. } if Some(&id) == pending_id.as_ref() => {
                self.refuse(refusal)
            }
            Message::Error { id: Some(RequestId::Number(id)), refusal, .. } => {
                self.refuse_refresh(id.as_u64().unwrap_or_default(), refusal);
            }
            // The server cannot read the id of a frame that is too large, and sending it again would not help.
            Message::Error { id: None, refusal, .. }
                if refusal.code == ErrorCode::TooLarge && pending_id.is_some() =>
            {
                self.answer(Err(refusal.into()));
            }
            Message::State { game, state, .. } => {
                let is_new = !self.inbox.follows(Topic::Game(game));
                self.inbox.deliver(Message::new_state(game, state.clone()));
                if let Some(pending) = &mut self.pending
                    && (is_new || pending.call.game.is_none_or(|named| named == game))
                {
                    pending.state = Some((self.inbox.serial(), state));
                }
            }
            message => self.inbox.deliver(message),
        }
    }

    fn succeed(&mut self) {
        let Some(pending) = &mut self.pending else { return };
        let answer = match (&pending.call.request, pending.state.take()) {
            (Request::Create(_) | Request::Join { .. } | Request::Watch { .. }, Some((serial, state))) => {
                Answer { serial, state: Some(state) }
            }
            _ => Answer { serial: self.inbox.serial(), state: None },
        };
        match (&pending.call.request, pending.call.game) {
            (Request::Unwatch { .. }, Some(game)) => self.inbox.unfollow(Topic::Game(game)),
            (Request::Lobby { follow: Some(false), .. }, _) => self.inbox.unfollow(Topic::Lobby),
            _ => {}
        }
        self.backoff = BACKOFF.build();
        self.answer(Ok(answer));
    }

    fn refuse(&mut self, refusal: Refusal) {
        match &mut self.pending {
            Some(pending)
                if refusal.code == ErrorCode::Unavailable && is_repeatable(&pending.call.request) =>
            {
                pending.id = None;
                self.retry_later();
            }
            _ => self.answer(Err(refusal.into())),
        }
    }

    fn refuse_refresh(&mut self, id: u64, refusal: Refusal) {
        let Some(topic) = self.inbox.refresh_failed(id) else { return };
        if matches!(refusal.code, ErrorCode::Unavailable | ErrorCode::RateLimited) {
            self.retry_later();
        } else {
            self.inbox.unfollow(topic);
            self.inbox.deliver(Message::new_error(None, refusal));
        }
    }

    fn retry_later(&mut self) {
        self.retry_at.get_or_insert_with(|| Instant::now() + self.backoff.next().unwrap_or_default());
    }

    fn answer(&mut self, answer: Result<Answer, Error>) {
        if let Some(pending) = self.pending.take() {
            // The caller may have stopped waiting.
            let _ = pending.call.reply.send(answer);
        }
    }
}

/// Whether a second copy has no second effect, and gets the answer that the first would have.
fn is_repeatable(request: &Request) -> bool {
    matches!(
        request,
        Request::Move { ply: Some(_), .. }
            | Request::Create(NewGame { nonce: Some(_), .. })
            | Request::Join { .. }
            | Request::Watch { .. }
            | Request::Unwatch { .. }
            | Request::Lobby { .. }
            | Request::Ping { .. }
    )
}
