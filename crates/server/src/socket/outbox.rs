//! The writing half of a socket.
//!
//! Whoever has a message for an idle socket writes it, which costs less than waking the socket's own task.
//! That task only takes over what the system would not take at once. Frames are made here, with
//! tungstenite's headers, because its own write buffer keeps the size of the largest message ever sent.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::net::tcp::OwnedWriteHalf;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Control, Data, OpCode};

const LONGEST_HEADER: usize = 10;
/// Up to this many waiting bytes are copied at once, which is cheaper than sharing them.
const COPIED: usize = 512;

/// Why a socket must close.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Farewell {
    /// It fell too far behind.
    Slow,
    /// The server is stopping.
    Restart,
    /// Its token was logged out, or its player banned.
    Revoked,
    /// A write failed.
    Lost,
}

pub(super) struct Outbox {
    id: u64,
    most_bytes: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Until it is detached.
    socket: Option<OwnedWriteHalf>,
    /// Frames for the peer, and how many of their bytes have gone.
    frames: Vec<u8>,
    sent: usize,
    /// The messages that come after them, still shared with their other readers, and their size.
    texts: Vec<Bytes>,
    bytes: usize,
    farewell: Option<Farewell>,
    /// The socket's task, unless it is busy or has been woken, and so will look by itself.
    task: Option<Waker>,
}

pub(super) fn frame(opcode: OpCode, payload: &[u8], into: &mut Vec<u8>) {
    // Writing to memory cannot fail.
    let _ = FrameHeader { opcode, ..FrameHeader::default() }.format(payload.len() as u64, into);
    into.extend_from_slice(payload);
}

impl hexhall_lobby::Outbox for Outbox {
    fn id(&self) -> u64 {
        self.id
    }

    fn queue(&self, text: &Bytes) -> bool {
        let mut state = self.state.lock();
        if state.farewell.is_some() || state.socket.is_none() {
            return false;
        }
        if state.bytes > self.most_bytes {
            (state.texts, state.farewell) = (Vec::new(), Some(Farewell::Slow));
            return true;
        }
        let was_empty = state.frames.is_empty() && state.texts.is_empty();
        if state.texts.is_empty() && state.frames.len() + text.len() <= COPIED {
            state.frames.reserve(text.len() + LONGEST_HEADER);
            frame(OpCode::Data(Data::Text), text, &mut state.frames);
        } else {
            state.bytes += text.len();
            state.texts.push(text.clone());
        }
        was_empty
    }

    fn flush(&self) {
        let mut state = self.state.lock();
        let is_left = state.task.is_some() && state.write().is_err();
        if let Some(task) = (is_left || state.farewell.is_some()).then(|| state.task.take()).flatten() {
            task.wake();
        }
    }
}

impl Outbox {
    /// An outbox that gives up on its reader once more than `most_bytes` wait.
    pub fn new(socket: OwnedWriteHalf, most_bytes: usize) -> Arc<Self> {
        static IDS: AtomicU64 = AtomicU64::new(0);
        let state = State { socket: Some(socket), ..State::default() }.into();
        Arc::new(Self { id: IDS.fetch_add(1, Ordering::Relaxed), most_bytes, state })
    }

    /// Takes no more messages, and has the socket's task end it.
    pub fn close(&self, farewell: Farewell) {
        let mut state = self.state.lock();
        state.farewell.get_or_insert(farewell);
        if let Some(task) = state.task.take() {
            task.wake();
        }
    }

    /// For the socket's own task, whose next `poll_flush` sends it.
    pub fn queue_control(&self, control: Control, payload: &[u8]) {
        frame(OpCode::Control(control), payload, &mut self.state.lock().frames);
    }

    /// Holds messages back until the next `poll_flush`, so that a request's answers go in one write.
    pub fn hold(&self) {
        self.state.lock().task = None;
    }

    /// Ready once all has gone to the system, or the socket must close. From then on others write to it.
    pub fn poll_flush(&self, cx: &mut Context<'_>) -> Poll<Result<(), Farewell>> {
        let mut state = self.state.lock();
        if let Some(farewell) = state.farewell {
            return Poll::Ready(Err(farewell));
        }
        if state.task.is_none() {
            state.task = Some(cx.waker().clone());
        }
        loop {
            match (state.write(), &state.socket) {
                (Ok(()), _) => return Poll::Ready(Ok(())),
                (Err(error), Some(socket)) if error.kind() == ErrorKind::WouldBlock => {
                    std::task::ready!(socket.as_ref().poll_write_ready(cx)).map_err(|_| Farewell::Lost)?;
                }
                _ => return Poll::Ready(Err(Farewell::Lost)),
            }
        }
    }

    /// Gives up the socket, with all that has yet to be written to it.
    pub fn detach(&self) -> Option<(OwnedWriteHalf, Vec<u8>)> {
        let mut state = std::mem::take(&mut *self.state.lock());
        state.frame_texts();
        Some((state.socket?, state.frames.split_off(state.sent)))
    }
}

impl State {
    fn frame_texts(&mut self) {
        let texts = std::mem::take(&mut self.texts);
        self.frames.reserve(texts.iter().map(|text| text.len() + LONGEST_HEADER).sum());
        texts.iter().for_each(|text| frame(OpCode::Data(Data::Text), text, &mut self.frames));
        self.bytes = 0;
    }

    /// Writes until nothing is left, and then holds no memory.
    fn write(&mut self) -> io::Result<()> {
        loop {
            while let Some(socket) = self.socket.as_ref().filter(|_| self.sent < self.frames.len()) {
                self.sent += socket.try_write(&self.frames[self.sent..])?;
            }
            (self.frames, self.sent) = (Vec::new(), 0);
            if self.texts.is_empty() {
                return Ok(());
            }
            self.frame_texts();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use futures_util::StreamExt;
    use hexhall_lobby::Outbox as _;
    use tokio::net::{TcpListener, TcpStream};
    use tokio::task::JoinHandle;
    use tokio_tungstenite::WebSocketStream;
    use tokio_tungstenite::tungstenite::protocol::Role;

    use super::*;

    /// An outbox, its socket's task, and the peer.
    async fn connect(most_bytes: usize) -> (Arc<Outbox>, JoinHandle<Farewell>, WebSocketStream<TcpStream>) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let peer = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let outbox = Outbox::new(listener.accept().await.unwrap().0.into_split().1, most_bytes);
        let own = outbox.clone();
        let task = tokio::spawn(poll_fn(move |cx| match own.poll_flush(cx) {
            Poll::Ready(Err(farewell)) => Poll::Ready(farewell),
            _ => Poll::Pending,
        }));
        (outbox, task, WebSocketStream::from_raw_socket(peer, Role::Client, None).await)
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn messages_arrive_whole_and_in_order_through_a_socket_that_keeps_filling() {
        let (outbox, _task, mut peer) = connect(usize::MAX).await;
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..3 {
            let sizes = [0, 100, COPIED - 10, COPIED, 70_000];
            let texts: Vec<_> =
                (0..600).map(|n| format!("{n}{}", "x".repeat(random.choice(sizes).unwrap()))).collect();
            for text in &texts {
                outbox.queue(&text.clone().into());
                if random.bool() {
                    outbox.queue_control(Control::Pong, b"between");
                }
                outbox.flush();
            }
            assert!(!outbox.state.lock().frames.is_empty(), "the socket did not fill");
            for text in texts {
                let mut message = peer.next().await.unwrap().unwrap();
                while message.is_pong() {
                    message = peer.next().await.unwrap().unwrap();
                }
                assert!(message.to_text().unwrap() == text);
            }
        }
    }

    #[tokio::test]
    async fn a_reader_that_falls_behind_is_dropped_and_its_backlog_freed() {
        let (outbox, task, _peer) = connect(10_000).await;
        while !task.is_finished() {
            outbox.queue(&Bytes::from_static(&[b'x'; 400]));
            outbox.flush();
            tokio::task::yield_now().await;
        }
        assert_eq!(task.await.unwrap(), Farewell::Slow);
        assert!(outbox.detach().unwrap().1.len() < 12_000);
    }

    #[tokio::test]
    async fn a_write_that_fails_for_another_task_ends_the_sockets_own() {
        let (outbox, task, peer) = connect(usize::MAX).await;
        drop(peer);
        while !task.is_finished() {
            outbox.queue(&Bytes::from_static(b"anyone?"));
            outbox.flush();
            tokio::task::yield_now().await;
        }
        assert_eq!(task.await.unwrap(), Farewell::Lost);
    }
}
