//! The messages that wait for one socket. Adding one never waits, so a slow reader slows nobody.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

use bytes::Bytes;
use hexhall_protocol::Message;
use parking_lot::Mutex;

/// Why a socket must close.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Farewell {
    /// It fell too far behind.
    Slow,
    /// The server is stopping.
    Restart,
    /// Its token was logged out, or its player banned.
    Revoked,
}

/// A bounded queue of JSON texts.
#[derive(Debug)]
pub struct Outbox {
    id: u64,
    most_bytes: usize,
    queue: Mutex<Queue>,
}

#[derive(Debug, Default)]
struct Queue {
    texts: Vec<Bytes>,
    bytes: usize,
    farewell: Option<Farewell>,
    waker: Option<Waker>,
}

/// A message as its JSON, which all who get it share.
pub(crate) fn encode(message: &Message) -> Bytes {
    let mut text = Vec::with_capacity(160);
    // Writing these types to memory cannot fail.
    let _ = serde_json::to_writer(&mut text, message);
    text.into()
}

impl Outbox {
    /// An outbox that gives up on its reader once more than `most_bytes` wait.
    pub fn new(most_bytes: usize) -> Arc<Self> {
        static IDS: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self { id: IDS.fetch_add(1, Ordering::Relaxed), most_bytes, queue: Mutex::default() })
    }

    /// Tells it from every other outbox of this process.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Adds a message.
    pub fn send(&self, message: &Message) {
        self.push(encode(message));
    }

    pub(crate) fn push(&self, text: Bytes) {
        self.push_quietly(text);
        self.wake();
    }

    /// Adds a text without waking the reader, and tells whether the caller must see to that.
    pub(crate) fn push_quietly(&self, text: Bytes) -> bool {
        let mut queue = self.queue.lock();
        if queue.farewell.is_some() {
            return false;
        }
        if queue.bytes > self.most_bytes {
            (queue.texts, queue.farewell) = (Vec::new(), Some(Farewell::Slow));
            return true;
        }
        queue.bytes += text.len();
        queue.texts.push(text);
        queue.texts.len() == 1
    }

    pub(crate) fn wake(&self) {
        let waker = self.queue.lock().waker.take();
        if let Some(waker) = waker {
            waker.wake();
        }
    }

    /// Takes no more messages, and tells the reader why once it has those that wait.
    pub fn close(&self, farewell: Farewell) {
        self.queue.lock().farewell.get_or_insert(farewell);
        self.wake();
    }

    /// Takes all that waits.
    pub fn poll_take(&self, cx: &mut Context<'_>) -> Poll<Result<Vec<Bytes>, Farewell>> {
        let mut queue = self.queue.lock();
        if queue.texts.is_empty() {
            return queue.poll_farewell(cx).map(Err);
        }
        queue.bytes = 0;
        Poll::Ready(Ok(std::mem::take(&mut queue.texts)))
    }

    /// Waits for the end alone, as a reader does while its socket takes no more.
    pub fn poll_farewell(&self, cx: &mut Context<'_>) -> Poll<Farewell> {
        self.queue.lock().poll_farewell(cx)
    }

    /// Stops waking the reader, which is busy and will look again by itself.
    pub fn look_away(&self) {
        self.queue.lock().waker = None;
    }
}

impl Queue {
    fn poll_farewell(&mut self, cx: &mut Context<'_>) -> Poll<Farewell> {
        if self.farewell.is_none() {
            self.waker = Some(cx.waker().clone());
        }
        self.farewell.map_or(Poll::Pending, Poll::Ready)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_that_falls_behind_is_dropped_and_holds_no_memory() {
        let (outbox, mut cx) = (Outbox::new(100), Context::from_waker(Waker::noop()));
        outbox.push(vec![b'x'; 500].into());
        assert!(matches!(outbox.poll_take(&mut cx), Poll::Ready(Ok(texts)) if texts.len() == 1));
        (0..1000).for_each(|_| outbox.push(Bytes::from_static(b"0123456789")));
        assert!(outbox.queue.lock().texts.is_empty());
        assert_eq!(outbox.poll_take(&mut cx), Poll::Ready(Err(Farewell::Slow)));
    }
}
