//! Wakes the sockets of a large audience a few at a time, so that other games' moves never queue behind them all.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::send_queue::SendQueue;

/// With more followers than this, watchers are woken a few at a time, and presence is sent once a second.
pub(crate) const LARGE_AUDIENCE: usize = 16;
const AT_ONCE: usize = 8;

#[derive(Default)]
pub(crate) struct FanOut {
    owed: Mutex<Vec<Arc<SendQueue>>>,
    work: Notify,
}

impl FanOut {
    pub fn wake(&self, mut queues: Vec<Arc<SendQueue>>) {
        if !queues.is_empty() {
            self.owed.lock().append(&mut queues);
            self.work.notify_one();
        }
    }

    pub async fn run(&self) {
        loop {
            self.work.notified().await;
            let owed = std::mem::take(&mut *self.owed.lock());
            for some in owed.chunks(AT_ONCE) {
                some.iter().for_each(|queue| queue.wake());
                tokio::task::yield_now().await;
            }
        }
    }
}
