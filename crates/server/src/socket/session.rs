//! One socket's life: it writes what waits, reads a request, and minds the heartbeat.

use std::future::poll_fn;
use std::num::NonZeroU32;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use hexhall_lobby::{Outbox as _, Visitor};
use hexhall_protocol::{ErrorCode, Refusal, Uuid};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep, sleep_until};
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::coding::Control;
use tokio_tungstenite::tungstenite::{Error, Message as Frame};

use super::outbox::{Farewell, Outbox};
use super::registry::Badge;
use super::wire::Wire;
use crate::app::App;
use crate::limits::{MessageRate, Place};
use crate::peer::Address;

/// A socket over its rate is not read for this long after each refusal, so its flood waits in its own buffers.
const FLOOD_PAUSE: Duration = Duration::from_millis(1);

pub(super) struct Session {
    pub app: Arc<App>,
    pub address: Address,
    pub outbox: Arc<Outbox>,
    pub visitor: Visitor,
    pub badge: Option<(Arc<Badge>, Place<Uuid>)>,
    pub rate: MessageRate,
    wire: Wire,
    _place: Place<Address>,
    /// Until the first message, or on a private server a good `hello`: by when it must come.
    greet_by: Option<Instant>,
    next_beat: Instant,
    /// Heartbeats since the peer last sent anything.
    silent_beats: u8,
    /// The ping that has yet to be answered: when it went, and what it said.
    ping: Option<(Instant, [u8; 4])>,
    has_pinged: bool,
}

enum Step {
    Read(Frame),
    Timer,
    End(Ending),
}

#[derive(Clone, Copy)]
enum Ending {
    /// By the peer, with this code.
    Closed(Option<u16>),
    Lost,
    TooLarge,
    Malformed,
    Mute,
    Silent,
    Told(Farewell),
}

fn seconds(seconds: NonZeroU32) -> Duration {
    Duration::from_secs(seconds.get().into())
}

impl Drop for Session {
    /// Others may hold the outbox a while longer, and must not keep the socket open.
    fn drop(&mut self) {
        self.outbox.detach();
    }
}

impl Session {
    pub fn new(
        app: Arc<App>,
        stream: TcpStream,
        already_read: Vec<u8>,
        address: Address,
        place: Place<Address>,
    ) -> Self {
        let ((reading, writing), now) = (stream.into_split(), Instant::now());
        let wire = Wire::new(reading, already_read, app.config.message_bytes as usize);
        let outbox = Outbox::new(writing, app.config.backlog_bytes as usize);
        app.sockets.add(&outbox);
        Self {
            address,
            visitor: Visitor::new(app.hall.clone(), outbox.clone()),
            outbox,
            badge: None,
            rate: app.limits.for_socket(),
            wire,
            _place: place,
            greet_by: Some(now + seconds(app.config.first_message_seconds)),
            next_beat: now + seconds(app.config.heartbeat_seconds),
            silent_beats: 0,
            ping: None,
            has_pinged: false,
            app,
        }
    }

    /// What waits only now and then is boxed, to keep an idle socket's task small.
    pub async fn run(mut self: Box<Self>) {
        let mut timer = pin!(sleep_until(self.next_timer()));
        let ending = loop {
            let ending = match poll_fn(|cx| self.poll_step(cx, timer.as_mut())).await {
                Step::Read(frame) => Box::pin(self.read(frame)).await,
                Step::Timer => self.on_timer(timer.as_mut()),
                Step::End(ending) => Some(ending),
            };
            if let Some(ending) = ending {
                break ending;
            }
        };
        Box::pin(self.end(ending)).await;
    }

    fn poll_step(&mut self, cx: &mut Context<'_>, timer: Pin<&mut Sleep>) -> Poll<Step> {
        if timer.poll(cx).is_ready() {
            return Poll::Ready(Step::Timer);
        }
        // Nothing is read while the peer takes nothing, so it cannot pile up answers.
        if let Err(farewell) = ready!(self.outbox.poll_flush(cx)) {
            return Poll::Ready(Step::End(Ending::Told(farewell)));
        }
        Poll::Ready(match ready!(self.wire.poll_read(cx)) {
            Ok(frame) => Step::Read(frame),
            Err(Error::Capacity(_)) => Step::End(Ending::TooLarge),
            Err(Error::Io(_) | Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => {
                Step::End(Ending::Lost)
            }
            Err(_) => Step::End(Ending::Malformed),
        })
    }

    async fn read(&mut self, frame: Frame) -> Option<Ending> {
        self.silent_beats = 0;
        let is_flooding = match frame {
            Frame::Close(close) => return Some(Ending::Closed(close.map(|close| close.code.into()))),
            Frame::Ping(echo) => {
                self.outbox.queue_control(Control::Pong, &echo);
                self.rate.spend(false).is_err()
            }
            Frame::Text(text) => self.answer(Some(&text)).await,
            Frame::Binary(_) => self.answer(None).await,
            Frame::Pong(echo) if self.ping.is_some_and(|(_, said)| *echo == said) => {
                let round_trip = self.ping.take().map(|(sent, _)| sent.elapsed().as_millis());
                self.visitor.lag_ms = round_trip.and_then(|ms| ms.try_into().ok()).unwrap_or(0);
                false
            }
            _ => self.rate.spend(false).is_err(),
        };
        if is_flooding {
            sleep(FLOOD_PAUSE).await;
        }
        None
    }

    /// Notes that the socket has made itself known, and learns its lag before its first timed move.
    pub fn greeted(&mut self, may_have_followed: bool) {
        if self.badge.is_some() || !self.app.gate.is_private() {
            self.greet_by = None;
        }
        if may_have_followed && !self.has_pinged && self.visitor.follows_a_clock() {
            self.send_ping();
        }
    }

    fn send_ping(&mut self) {
        // It cannot be guessed, so it cannot be answered before it has arrived.
        let said = Uuid::new_v4().as_fields().0.to_be_bytes();
        self.outbox.queue_control(Control::Ping, &said);
        (self.ping, self.has_pinged) = (Some((Instant::now(), said)), true);
    }

    fn next_timer(&self) -> Instant {
        self.greet_by.map_or(self.next_beat, |by| by.min(self.next_beat))
    }

    fn on_timer(&mut self, timer: Pin<&mut Sleep>) -> Option<Ending> {
        let now = Instant::now();
        if self.greet_by.is_some_and(|by| by <= now) {
            return Some(Ending::Mute);
        }
        if self.next_beat <= now {
            if self.silent_beats >= 2 {
                return Some(Ending::Silent);
            }
            self.silent_beats += 1;
            self.next_beat = now + seconds(self.app.config.heartbeat_seconds);
            self.send_ping();
        }
        timer.reset(self.next_timer());
        None
    }

    async fn end(&mut self, ending: Ending) {
        self.visitor.depart().await;
        self.app.sockets.remove(&self.outbox, self.badge.take().map(|(badge, _)| badge.player));
        let (label, close) = match ending {
            Ending::Closed(_) => ("closed", None),
            Ending::Lost | Ending::Told(Farewell::Lost) => ("lost", None),
            Ending::TooLarge => ("too_large", Some((1009, "that message is too large"))),
            Ending::Malformed => ("malformed", Some((1002, "that is not a WebSocket frame of UTF-8 text"))),
            Ending::Mute => ("mute", Some((1008, "no `hello` came in time"))),
            Ending::Silent => ("silent", Some((1001, "pings went unanswered"))),
            Ending::Told(Farewell::Slow) => ("slow", Some((1013, "you fell too far behind; connect again"))),
            Ending::Told(Farewell::Restart) => ("restart", Some((1012, "the server is restarting"))),
            Ending::Told(Farewell::Revoked) => ("revoked", Some((1008, "your token is no longer good"))),
        };
        self.app.metrics.closed(label);
        if matches!(ending, Ending::TooLarge) {
            let why = format!("a message has at most {} bytes", self.app.config.message_bytes);
            let error = self.refusal(None, Refusal::new(ErrorCode::TooLarge, why));
            self.outbox.send(&error);
        }
        match (close, ending) {
            (Some((code, reason)), _) => self.wire.close(&self.outbox, Some(code), reason).await,
            (None, Ending::Closed(code)) => self.wire.close(&self.outbox, code, "").await,
            (None, _) => {}
        }
    }
}
