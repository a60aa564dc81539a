//! Requests that outlast a busy or failing server.

use std::time::Duration;

use hexhall_client::Error;
use hexhall_protocol::ErrorCode;

const PAUSE: Duration = Duration::from_secs(1);
/// A limit on a count never lifts, and the other games wait meanwhile.
const MOST_TRIES: usize = 10;

/// Tries again after trouble that may pass. It is only for requests whose repeat does no harm.
pub async fn insist<T>(mut request: impl AsyncFnMut() -> Result<T, Error>) -> Result<T, Error> {
    for _ in 1..MOST_TRIES {
        match request().await {
            Err(error) if may_pass(&error) => tokio::time::sleep(PAUSE).await,
            outcome => return outcome,
        }
    }
    request().await
}

pub fn may_pass(error: &Error) -> bool {
    matches!(error, Error::Interrupted | Error::Connect(_))
        || matches!(error.code(), Some(ErrorCode::RateLimited | ErrorCode::Unavailable))
}
