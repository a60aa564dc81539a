//! Writes to the sockets of a crowd a few at a time, so that other games' moves never queue behind them all.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::Outbox;

const AT_ONCE: usize = 8;

#[derive(Default)]
pub(super) struct Crier {
    owed: Mutex<Vec<Arc<dyn Outbox>>>,
    work: Notify,
}

impl Crier {
    pub fn flush(&self, mut outboxes: Vec<Arc<dyn Outbox>>) {
        if !outboxes.is_empty() {
            self.owed.lock().append(&mut outboxes);
            self.work.notify_one();
        }
    }

    pub async fn run(&self) {
        loop {
            self.work.notified().await;
            let owed = std::mem::take(&mut *self.owed.lock());
            for some in owed.chunks(AT_ONCE) {
                some.iter().for_each(|outbox| outbox.flush());
                tokio::task::yield_now().await;
            }
        }
    }
}
