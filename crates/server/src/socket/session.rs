//! One socket's task: it sends what waits, reads a request, and minds the heartbeat.

use std::future::poll_fn;
use std::num::NonZeroU32;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use hexhall_app::{Address, Connection, Permit};
use hexhall_protocol::{Envelope, ErrorCode, Message, Refusal, Request, Uuid};
use tokio::time::{Instant, Sleep, sleep, sleep_until};
use tokio_tungstenite::tungstenite::Message as Frame;

use super::ending::Ending;
use super::frames::Frames;
use crate::shared::Shared;

/// A socket over its rate is not read for this long after each refusal, so its flood waits in its own buffers.
const FLOOD_PAUSE: Duration = Duration::from_millis(1);
const MOST_MISSED_HEARTBEATS: u32 = 2;
/// A program may be too busy thinking to answer pings. A browser never is.
const LONGEST_THOUGHT_S: u32 = 3600;

pub(super) struct Session {
    shared: Arc<Shared>,
    connection: Connection,
    frames: Frames,
    _permit: Permit<Address>,
    /// Until the first message, or on a private server a good `hello`: by when it must come.
    hello_by: Option<Instant>,
    next_heartbeat: Instant,
    /// Heartbeats since the peer last sent anything.
    missed_heartbeats: u32,
    is_browser: bool,
    /// The ping that has yet to be answered: when it went, and what it said.
    ping: Option<(Instant, [u8; 4])>,
    has_pinged: bool,
}

fn after(seconds: NonZeroU32) -> Instant {
    Instant::now() + Duration::from_secs(seconds.get().into())
}

impl Session {
    pub fn new(
        shared: Arc<Shared>,
        frames: Frames,
        address: Address,
        permit: Permit<Address>,
        is_browser: bool,
    ) -> Self {
        Self {
            connection: Connection::new(shared.app.clone(), address),
            frames,
            _permit: permit,
            hello_by: Some(after(shared.app.config.first_message_seconds)),
            next_heartbeat: after(shared.app.config.heartbeat_seconds),
            missed_heartbeats: 0,
            is_browser,
            ping: None,
            has_pinged: false,
            shared,
        }
    }

    /// What waits only now and then is boxed, to keep an idle socket's task small.
    pub async fn run(mut self: Box<Self>) {
        let mut timer = pin!(sleep_until(self.next_timer()));
        let ending = loop {
            match poll_fn(|cx| self.poll_frame(cx, timer.as_mut())).await {
                Ok(Frame::Close(_)) => break Ending::ClosedByPeer,
                Ok(frame) => Box::pin(self.read(frame)).await,
                Err(ending) => break ending,
            }
        };
        Box::pin(self.end(ending)).await;
    }

    /// Runs the timers and sends what is queued, until a frame comes or the socket must end.
    fn poll_frame(
        &mut self,
        cx: &mut Context<'_>,
        mut timer: Pin<&mut Sleep>,
    ) -> Poll<Result<Frame, Ending>> {
        while timer.as_mut().poll(cx).is_ready() {
            self.on_timer()?;
            timer.as_mut().reset(self.next_timer());
        }
        if let Poll::Ready(reason) = self.connection.queue().poll_closed(cx) {
            return Poll::Ready(Err(Ending::ByServer(reason)));
        }
        // Nothing is read while the peer takes nothing, so it cannot pile up answers.
        ready!(self.frames.poll_send(cx, self.connection.queue()))?;
        self.frames.poll_read(cx).map_err(Ending::from)
    }

    async fn read(&mut self, frame: Frame) {
        self.missed_heartbeats = 0;
        let is_flooding = match frame {
            Frame::Text(text) => self.answer(Some(&text)).await,
            Frame::Binary(_) => self.answer(None).await,
            Frame::Pong(echo) if self.ping.is_some_and(|(_, said)| *echo == said) => {
                let round_trip = self.ping.take().map(|(sent, _)| sent.elapsed().as_millis());
                self.connection.lag_ms = round_trip.and_then(|ms| ms.try_into().ok()).unwrap_or(0);
                false
            }
            _ => self.connection.count_frame(),
        };
        if is_flooding {
            sleep(FLOOD_PAUSE).await;
        }
    }

    /// Answers a text frame, or a binary one, and tells whether the socket is over its rate.
    async fn answer(&mut self, text: Option<&str>) -> bool {
        self.shared.metrics.messages.inc();
        let (id, request) = match text.map(Envelope::parse) {
            Some(Ok(Envelope { id, request, .. })) => (id, Ok(request)),
            Some(Err((id, refusal))) => (id, Err(refusal)),
            None => {
                (None, Err(Refusal::new(ErrorCode::BadRequest, "send JSON in text frames, not binary ones")))
            }
        };
        let is_move = matches!(request, Ok(Request::Move { .. }));
        let answer = self.connection.answer(id, request).await;
        if let Some(code) = answer.refused {
            self.shared.metrics.refused(code);
        }
        self.hello_by.take_if(|_| self.connection.is_admitted());
        // Its lag must be known before its first timed move.
        if !is_move && !self.has_pinged && self.connection.follows_a_clock() {
            self.send_ping();
        }
        answer.is_flooding
    }

    fn send_ping(&mut self) {
        // It cannot be guessed, so it cannot be answered before it has arrived.
        let said = Uuid::new_v4().as_fields().0.to_be_bytes();
        self.frames.ping(said);
        (self.ping, self.has_pinged) = (Some((Instant::now(), said)), true);
    }

    fn next_timer(&self) -> Instant {
        self.hello_by.map_or(self.next_heartbeat, |by| by.min(self.next_heartbeat))
    }

    fn on_timer(&mut self) -> Result<(), Ending> {
        if self.hello_by.is_some_and(|by| by <= Instant::now()) {
            return Err(Ending::NoHello);
        }
        if self.next_heartbeat <= Instant::now() {
            let silent_s =
                self.missed_heartbeats.saturating_mul(self.shared.app.config.heartbeat_seconds.get());
            let is_thinking =
                || !self.is_browser && silent_s < LONGEST_THOUGHT_S && self.connection.is_on_turn();
            if self.missed_heartbeats >= MOST_MISSED_HEARTBEATS && !is_thinking() {
                return Err(Ending::NoPong);
            }
            self.missed_heartbeats += 1;
            self.next_heartbeat = after(self.shared.app.config.heartbeat_seconds);
            self.send_ping();
        }
        Ok(())
    }

    async fn end(&mut self, ending: Ending) {
        self.connection.close().await;
        let ((label, close), queue) = (ending.describe(), self.connection.queue());
        self.shared.metrics.closed(label);
        if ending == Ending::TooLarge {
            let why = format!("a message has at most {} bytes", self.shared.app.config.message_bytes);
            self.shared.metrics.refused(ErrorCode::TooLarge);
            queue.send(&Message::new_error(None, Refusal::new(ErrorCode::TooLarge, why)));
        }
        match close {
            Some((code, reason)) => self.frames.close(queue, code, reason).await,
            None if ending == Ending::ClosedByPeer => self.frames.acknowledge_close().await,
            None => {}
        }
    }
}
