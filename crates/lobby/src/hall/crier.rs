//! Wakes the sockets of a crowd a few at a time, so that other games' moves never queue behind them all.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::Outbox;

const AT_ONCE: usize = 8;

#[derive(Default)]
pub(super) struct Crier {
    sleepers: Mutex<Vec<Arc<Outbox>>>,
    work: Notify,
}

impl Crier {
    pub fn wake(&self, mut outboxes: Vec<Arc<Outbox>>) {
        if !outboxes.is_empty() {
            self.sleepers.lock().append(&mut outboxes);
            self.work.notify_one();
        }
    }

    pub async fn run(&self) {
        loop {
            self.work.notified().await;
            let sleepers = std::mem::take(&mut *self.sleepers.lock());
            for some in sleepers.chunks(AT_ONCE) {
                some.iter().for_each(|outbox| outbox.wake());
                tokio::task::yield_now().await;
            }
        }
    }
}
