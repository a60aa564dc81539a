//! The task behind a client. It keeps a connection up, and sees each request through to its answer.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBackoff, ExponentialBuilder};
use hexhall_protocol::{
    ErrorCode, Message, NewGame, Notice, NoticeKind, Refusal, Request, RequestId, State, Uuid,
};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, sleep_until};

use crate::connection::{Broken, Connection};
use crate::queue::{Item, Queue, Serial, Topic};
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
    /// For `inbox`: whether the caller wants only the notices from now on.
    pub skips_old_notices: bool,
    pub reply: oneshot::Sender<Result<Answer, Error>>,
}

pub(crate) struct Answer {
    /// The place in the queue of the `state` that the request caused, or else of the answer.
    pub serial: Serial,
    pub state: Option<Box<State>>,
    /// For `hello`: the unfinished games.
    pub games: Vec<Uuid>,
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
    was_sent: bool,
    state: Option<(Serial, Box<State>)>,
    games: Vec<Uuid>,
}

impl Pending {
    fn new(call: Call) -> Self {
        Self { call, id: None, was_sent: false, state: None, games: Vec::new() }
    }

    fn is_seek(&self) -> bool {
        matches!(self.call.request, Request::Seek { .. })
    }
}

/// A seek that the server has taken, and forgets with each socket.
struct Seek {
    request: Request,
    /// The id with which it was sent on the present connection.
    id: Option<u64>,
}

pub(crate) struct Driver {
    address: Address,
    token: String,
    calls: mpsc::Receiver<Call>,
    queue: Queue,
    health: Arc<Health>,
    /// The caller makes one request at a time.
    pending: Option<Pending>,
    seek: Option<Seek>,
    /// A renewal can cross the pairing of the seek that it renews, and must then be withdrawn.
    owes_unseek: bool,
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
        queue: Queue,
        health: Arc<Health>,
    ) -> Self {
        let backoff = BACKOFF.build();
        Self {
            address,
            token,
            calls,
            queue,
            health,
            pending: None,
            seek: None,
            owes_unseek: false,
            last_id: 0,
            backoff,
            retry_at: None,
        }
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
            self.queue.mark_stale();
            self.retry_at = None;
            self.seek.iter_mut().for_each(|seek| seek.id = None);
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
            self.keep_seek(connection).await?;
            self.send_pending(connection).await?;
            let retry_at = self.retry_at;
            tokio::select! {
                message = connection.receive() => match message? {
                    Ok(message) => self.receive(message),
                    Err(error) => self.queue.push(Item::Message(Err(error))),
                },
                // A new call means that the caller has stopped waiting for the one before.
                call = self.calls.recv() => match call {
                    Some(call) => {
                        self.seek.take_if(|_| matches!(call.request, Request::Unseek { .. }));
                        self.pending = Some(Pending::new(call));
                    }
                    None => return Ok(()),
                },
                () = self.queue.recover() => self.refresh(connection).await?,
                () = async { sleep_until(retry_at.unwrap_or_else(Instant::now)).await }, if retry_at.is_some() => {
                    self.retry_at = None;
                    self.refresh(connection).await?;
                }
            }
        }
    }

    async fn refresh(&mut self, connection: &mut Connection) -> Result<(), Broken> {
        for (id, request) in self.queue.refresh(&mut self.last_id) {
            connection.send(Some(id), request).await?;
        }
        Ok(())
    }

    /// Renews the seek, once the missed notices have shown that it was not paired.
    async fn keep_seek(&mut self, connection: &mut Connection) -> Result<(), Broken> {
        if std::mem::take(&mut self.owes_unseek) {
            self.last_id += 1;
            connection.send(Some(self.last_id), Request::new_unseek()).await?;
        }
        let is_replaced =
            self.pending.as_ref().is_some_and(|pending| pending.is_seek() && pending.id.is_some());
        let may_send = self.retry_at.is_none() && self.queue.is_current(Topic::Notices) && !is_replaced;
        let Some(seek) = self.seek.as_mut().filter(|seek| may_send && seek.id.is_none()) else {
            return Ok(());
        };
        self.last_id += 1;
        seek.id = Some(self.last_id);
        connection.send(seek.id, seek.request.clone()).await
    }

    async fn send_pending(&mut self, connection: &mut Connection) -> Result<(), Broken> {
        let awaits_notices = self.queue.asked(Topic::Notices).is_some();
        let due = |pending: &&mut Pending| {
            pending.id.is_none() && !pending.call.reply.is_closed() && !(pending.is_seek() && awaits_notices)
        };
        let Some(pending) = self.pending.as_mut().filter(due).filter(|_| self.retry_at.is_none()) else {
            return Ok(());
        };
        self.last_id += 1;
        (pending.id, pending.state, pending.was_sent) = (Some(self.last_id), None, true);
        connection.send(pending.id, pending.call.request.clone()).await
    }

    fn receive(&mut self, message: Message) {
        let pending_id = self.pending.as_ref().and_then(|pending| pending.id).map(RequestId::from);
        match message {
            Message::Ok { id, .. } if Some(&id) == pending_id.as_ref() => self.succeed(),
            Message::Ok { .. } => {}
            Message::Welcome { games, .. } => {
                if let Some(pending) = &mut self.pending {
                    pending.games = games;
                }
            }
            Message::Inbox { notices, unread, .. } => self.receive_inbox(notices, unread),
            Message::Notice { notice, .. } => {
                let (before, pairing) =
                    (self.queue.last_notice(), last_pairing(std::slice::from_ref(&notice)));
                self.queue.deliver_notice(notice);
                self.end_seek_if_paired(before, pairing);
            }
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
                let is_new = !self.queue.follows(Topic::Game(game));
                self.queue.deliver(Message::new_state(game, state.clone()));
                if let Some(pending) = &mut self.pending
                    && (is_new || pending.call.game.is_none_or(|named| named == game))
                {
                    pending.state = Some((self.queue.serial(), state));
                }
            }
            message => self.queue.deliver(message),
        }
    }

    fn receive_inbox(&mut self, notices: Vec<Notice>, unread: u32) {
        let (before, pairing) = (self.queue.last_notice(), last_pairing(&notices));
        // Answers come in the order of their requests.
        let refresh = self.queue.asked(Topic::Notices).unwrap_or(u64::MAX);
        let call = self.pending.as_ref().filter(|pending| pending.id.is_some_and(|id| id < refresh));
        match call.map(|pending| &pending.call) {
            Some(&Call { request: Request::Inbox { after, .. }, skips_old_notices, .. }) => {
                self.queue.follow_notices(after.unwrap_or(0), notices, unread, skips_old_notices);
                // If the `ok` were lost, a repeat would bring these notices again.
                self.succeed();
            }
            _ => self.queue.catch_up_on_notices(notices),
        }
        self.end_seek_if_paired(before, pairing);
    }

    /// If the notice of that `pairing` has been queued since the one `before`.
    fn end_seek_if_paired(&mut self, before: u64, pairing: Option<u64>) {
        if !pairing.is_some_and(|n| before < n && n <= self.queue.last_notice()) {
            return;
        }
        let is_seeking_anew =
            self.pending.as_ref().is_some_and(|pending| pending.is_seek() && pending.was_sent);
        match self.seek.take() {
            Some(_) => self.owes_unseek = !is_seeking_anew,
            None if is_seeking_anew => {
                self.succeed();
                (self.seek, self.owes_unseek) = (None, true);
            }
            None => {}
        }
    }

    fn succeed(&mut self) {
        let Some(pending) = &mut self.pending else { return };
        let games = std::mem::take(&mut pending.games);
        let answer = match (&pending.call.request, pending.state.take()) {
            (Request::Create(_) | Request::Join { .. } | Request::Watch { .. }, Some((serial, state))) => {
                Answer { serial, state: Some(state), games }
            }
            _ => Answer { serial: self.queue.serial(), state: None, games },
        };
        match (&pending.call.request, pending.call.game) {
            (Request::Unwatch { .. }, Some(game)) => self.queue.unfollow(Topic::Game(game)),
            (Request::Lobby { follow: Some(false), .. }, _) => self.queue.unfollow(Topic::Lobby),
            (request @ Request::Seek { .. }, _) => {
                self.seek = Some(Seek { request: request.clone(), id: pending.id })
            }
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
        let topic = self.queue.refresh_failed(id);
        let is_seek = self.seek.as_mut().and_then(|seek| seek.id.take_if(|sent| *sent == id)).is_some();
        if topic.is_none() && !is_seek {
            return;
        }
        if matches!(refusal.code, ErrorCode::Unavailable | ErrorCode::RateLimited) {
            return self.retry_later();
        }
        match topic {
            Some(topic) => self.queue.unfollow(topic),
            None => self.seek = None,
        }
        self.queue.deliver(Message::new_error(None, refusal));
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

/// The number of the last of these notices that tells of a game which a seek has started.
fn last_pairing(notices: &[Notice]) -> Option<u64> {
    let is_pairing =
        |notice: &&Notice| notice.kind == NoticeKind::Started && notice.detail.as_deref() == Some("seek");
    notices.iter().rfind(is_pairing).map(|notice| notice.n)
}

/// Whether a second copy has no second effect, and gets the answer that the first would have.
fn is_repeatable(request: &Request) -> bool {
    matches!(
        request,
        Request::Move { ply: Some(_), .. }
            | Request::Create(NewGame { nonce: Some(_), .. })
            | Request::Hello { token: Some(_), .. }
            | Request::Start { .. }
            | Request::Seek { .. }
            | Request::Unseek { .. }
            | Request::Inbox { .. }
            | Request::Join { .. }
            | Request::Watch { .. }
            | Request::Unwatch { .. }
            | Request::Lobby { .. }
            | Request::Ping { .. }
    )
}
