//! Why something was not done. A player hears it as a [`Refusal`], and the host reads its cause in the log.

use std::sync::atomic::{AtomicI64, Ordering};

use hexhall_protocol::{ErrorCode, Refusal, Timestamp, Uuid};
use hexhall_room::stored::Damage;

/// Why a request failed.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// It is not allowed, and the player may hear why.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The database failed.
    #[error(transparent)]
    Store(#[from] hexhall_store::Error),
    /// This game is not as it was stored.
    #[error("game {0} is damaged: {1}")]
    Damaged(Uuid, Damage),
    /// Work on a pool panicked.
    #[error("the server failed at that; its log says why")]
    Panicked,
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StartError {
    #[error("the NATS URL is wrong: {0}")]
    NatsUrl(String),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] rayon_core::ThreadPoolBuildError),
    #[error(transparent)]
    Store(#[from] hexhall_store::Error),
}

/// Fails with a refusal.
pub fn refuse<T>(code: ErrorCode, why: impl Into<String>) -> Result<T, Error> {
    Err(Refusal::new(code, why).into())
}

impl Error {
    /// Whether something stored cannot be read, so that trying again will not help.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged(..) | Self::Store(hexhall_store::Error::Damaged(_)))
    }

    /// Logs it, unless another was logged this second: one line says as much as one for each of many players.
    pub fn log(&self) {
        static LOGGED: AtomicI64 = AtomicI64::new(0);
        let second = Timestamp::now().millis() / 1000;
        if LOGGED.swap(second, Ordering::Relaxed) != second {
            tracing::warn!(error = ?self.to_string(), "a request failed");
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let (code, why) = match &error {
            Error::Refused(refusal) => return refusal.clone(),
            Error::Damaged(game, _) => (ErrorCode::Damaged, format!("game {game} is damaged; tell the host")),
            _ if error.is_damage() => (ErrorCode::Damaged, "the database is damaged; tell the host".into()),
            Error::Store(_) => {
                (ErrorCode::Unavailable, "the server cannot reach its database; try again in a moment".into())
            }
            Error::Panicked => (ErrorCode::Unavailable, error.to_string()),
        };
        error.log();
        Self::new(code, why)
    }
}
