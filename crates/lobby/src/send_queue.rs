//! The messages that wait for one socket. Adding one never waits, so a slow reader slows nobody.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

use bytes::Bytes;
use hexhall_protocol::Message;
use parking_lot::Mutex;

/// An empty queue keeps room for no more messages than this.
const IDLE_CAPACITY: usize = 4;

/// Why a socket must close.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CloseReason {
    /// It fell too far behind.
    Slow,
    /// The server is stopping.
    Restart,
    /// Its token was logged out, or its player banned.
    Revoked,
}

/// Many write to it, and the socket's task reads it.
#[derive(Debug)]
pub struct SendQueue {
    id: u64,
    most_bytes: usize,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    /// JSON, shared with the other readers of each message.
    texts: VecDeque<Bytes>,
    bytes: usize,
    closed: Option<CloseReason>,
    reader: Option<Waker>,
}

/// A message as its JSON, which all who get it share.
pub(crate) fn encode(message: &Message) -> Bytes {
    let mut text = Vec::with_capacity(160);
    // Writing these types to memory cannot fail.
    let _ = serde_json::to_writer(&mut text, message);
    text.into()
}

impl SendQueue {
    /// A queue that gives up on its reader once more than `most_bytes` wait.
    pub fn new(most_bytes: usize) -> Arc<Self> {
        static IDS: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self { id: IDS.fetch_add(1, Ordering::Relaxed), most_bytes, state: Mutex::default() })
    }

    /// Tells it from every other queue of this process.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// How many bytes are waiting.
    pub fn bytes(&self) -> usize {
        self.state.lock().bytes
    }

    /// Adds a message, and wakes the reader.
    pub fn send(&self, message: &Message) {
        self.push(&encode(message));
        self.wake();
    }

    /// Adds a message's JSON, and tells whether a [`wake`](Self::wake) is now owed that was not before.
    pub(crate) fn push(&self, text: &Bytes) -> bool {
        let mut state = self.state.lock();
        if state.closed.is_some() {
            return false;
        }
        if state.bytes > self.most_bytes {
            (state.texts, state.closed) = (VecDeque::new(), Some(CloseReason::Slow));
            return true;
        }
        state.bytes += text.len();
        state.texts.push_back(text.clone());
        state.texts.len() == 1
    }

    pub(crate) fn wake(&self) {
        if let Some(reader) = self.state.lock().reader.take() {
            reader.wake();
        }
    }

    /// Takes no more messages, and has the reader end the socket.
    pub fn close(&self, reason: CloseReason) {
        self.state.lock().closed.get_or_insert(reason);
        self.wake();
    }

    /// Ready once the socket must close. Until then, the task is also woken for new messages.
    pub fn poll_closed(&self, cx: &Context<'_>) -> Poll<CloseReason> {
        let mut state = self.state.lock();
        state.reader.get_or_insert_with(|| cx.waker().clone());
        state.closed.map_or(Poll::Pending, Poll::Ready)
    }

    /// The oldest message.
    pub fn pop(&self) -> Option<Bytes> {
        let mut state = self.state.lock();
        let Some(text) = state.texts.pop_front() else {
            state.texts.shrink_to(IDLE_CAPACITY);
            return None;
        };
        state.bytes -= text.len();
        Some(text)
    }
}
