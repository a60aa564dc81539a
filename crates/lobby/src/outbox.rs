//! The way to one follower's socket.

use bytes::Bytes;
use hexhall_protocol::Message;

/// Takes the messages for one socket. It never waits, so a slow reader slows nobody.
pub trait Outbox: Send + Sync {
    /// Tells it from every other outbox of this process.
    fn id(&self) -> u64;

    /// Adds a message's JSON, and tells whether a `flush` is now owed that was not before.
    fn queue(&self, text: &Bytes) -> bool;

    /// Sends what has been added, now if the socket will take it, and otherwise when it does.
    fn flush(&self);

    /// Adds a message, and sends it.
    fn send(&self, message: &Message) {
        self.queue(&encode(message));
        self.flush();
    }
}

/// A message as its JSON, which all who get it share.
pub(crate) fn encode(message: &Message) -> Bytes {
    let mut text = Vec::with_capacity(160);
    // Writing these types to memory cannot fail.
    let _ = serde_json::to_writer(&mut text, message);
    // Without spare room, `Bytes` needs no allocation of its own.
    text.into_boxed_slice().into()
}
