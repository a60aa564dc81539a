//! Follows the changes that commands and other nodes make in the database: bans, logouts, names, deletions.

use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use hexhall_store::{Error, Notice};

use crate::app::App;

const POLL: Duration = Duration::from_millis(500);

/// How far the notices have been read.
pub(crate) struct Cursor {
    done: tokio::sync::Mutex<i64>,
    begun: AtomicI64,
}

impl Cursor {
    pub fn new(last: i64) -> Self {
        Self { done: last.into(), begun: last.into() }
    }

    /// Changes before any socket is looked at for a notice, so a socket that logs in meanwhile can tell.
    pub fn position(&self) -> i64 {
        self.begun.load(Ordering::SeqCst)
    }
}

/// It never returns.
pub(crate) async fn follow(app: &App) {
    loop {
        tokio::time::sleep(POLL).await;
        catch_up(app).await;
    }
}

/// Acts on the new notices now. What fails is tried again at the next poll.
pub(crate) async fn catch_up(app: &App) {
    let _ = Box::pin(read(app)).await;
}

async fn read(app: &App) -> Result<(), Error> {
    let mut done = app.notices.done.lock().await;
    for (id, notice) in app.store.notices(*done).await? {
        app.notices.begun.store(id, Ordering::SeqCst);
        match notice {
            Notice::Player(player) => app.sockets.recheck(&app.store, player).await?,
            Notice::Renamed(player) => {
                app.hall.names_changed();
                app.sockets.recheck(&app.store, player).await?;
            }
            Notice::Deleted(game) => app.hall.forget(game).await,
        }
        *done = id;
    }
    Ok(())
}
