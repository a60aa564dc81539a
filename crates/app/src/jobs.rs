//! Work that follows a commit. A job is stored with what causes it, and is done at least once, by any node.

use std::sync::Arc;
use std::time::Duration;

use hexhall_lobby::Error;
use hexhall_protocol::{Seat, Uuid};
use hexhall_room::Command;
use hexhall_store::JobRow;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;

use crate::app::App;
use crate::push::PushMessage;

/// Finds the jobs of other processes, and those whose time has come.
const POLL: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(3600);

/// It is stored, so nothing here may be renamed.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Job {
    /// Take a banned or erased player out of their open games.
    Withdraw(Uuid),
    /// Abort a game that its tournament no longer wants.
    CallOff(Uuid),
    /// Resign for an entrant who has been removed.
    Resign {
        game: Uuid,
        seat: u8,
    },
    Push(PushMessage),
    Webhook {
        id: Uuid,
        body: String,
    },
    /// Take a game's review a little further.
    Review(Uuid),
}

/// Jobs of one kind, which never wait for those of another.
pub(crate) struct Queue {
    name: &'static str,
    /// With none, one for each of the engine's threads.
    at_once: Option<usize>,
    /// After this long, the job's node is taken to have died.
    lease: Duration,
    most_attempts: i64,
}

const GAMES: Queue =
    Queue { name: "games", at_once: Some(8), lease: Duration::from_secs(10), most_attempts: i64::MAX };
/// Long enough for an attempt that times out.
const SENDING: Duration = hexhall_delivery::TIMEOUT.saturating_add(Duration::from_secs(5));
/// It gives up after about 8 minutes.
const PUSH: Queue = Queue { name: "push", at_once: Some(16), lease: SENDING, most_attempts: 10 };
/// It gives up after about 3 days.
const WEBHOOKS: Queue = Queue { name: "webhooks", at_once: Some(32), lease: SENDING, most_attempts: 84 };
/// A server works on it only if its engine is on.
pub(crate) const REVIEWS: Queue =
    Queue { name: "reviews", at_once: None, lease: Duration::from_secs(10), most_attempts: i64::MAX };
pub(crate) const QUEUES: [&Queue; 3] = [&GAMES, &PUSH, &WEBHOOKS];

impl Job {
    /// The job as it is stored, to be done at once.
    pub fn row(&self) -> JobRow {
        let queue = match self {
            Self::Withdraw(_) | Self::CallOff(_) | Self::Resign { .. } => &GAMES,
            Self::Push(_) => &PUSH,
            Self::Webhook { .. } => &WEBHOOKS,
            Self::Review(_) => &REVIEWS,
        };
        let body = serde_json::to_string(self).unwrap_or_default();
        JobRow { id: Uuid::now_v7(), queue: queue.name.into(), body, due: 0, attempts: 0 }
    }

    async fn run(self, job: Uuid, app: &App) -> Result<(), Error> {
        match self {
            Self::Withdraw(player) => app.withdraw(player).await,
            Self::CallOff(game) => app.execute_as_host(game, Command::CallOff).await,
            Self::Resign { game, seat } => app.execute_as_host(game, Command::ResignFor(Seat(seat))).await,
            Self::Push(message) => app.send_push(message).await,
            Self::Webhook { id, body } => app.send_webhook(id, job, &body).await,
            Self::Review(game) => app.continue_review(game).await,
        }
    }
}

impl Queue {
    pub async fn work(&'static self, app: Arc<App>) {
        let at_once = self.at_once.unwrap_or(app.config.engine_threads as usize);
        let (permits, mut added) = (Arc::new(Semaphore::new(at_once)), app.store.work_added());
        while permits.acquire().await.is_ok() {
            let (free, now, until) =
                (permits.available_permits(), app.clock.now(), app.clock.after(self.lease));
            let leased = app.store.lease_jobs(self.name, free as u32, now.millis(), until.millis()).await;
            let jobs = leased.unwrap_or_default();
            let is_drained = jobs.len() < free;
            for job in jobs {
                let (shared, permit) = (app.clone(), permits.clone().try_acquire_owned());
                app.supervisor.spawn(async move {
                    self.attempt(&shared, job).await;
                    drop(permit);
                });
            }
            if is_drained {
                let _ = tokio::time::timeout(POLL, added.changed()).await;
            }
        }
    }

    async fn attempt(&self, app: &App, row: JobRow) {
        let outcome = match serde_json::from_str::<Job>(&row.body) {
            Ok(job) => job.run(row.id, app).await,
            Err(error) => Err(hexhall_store::Error::Damaged(error.to_string()).into()),
        };
        let again = outcome.err().and_then(|error| {
            let gives_up = row.attempts >= self.most_attempts;
            tracing::warn!(queue = self.name, attempt = row.attempts, gives_up, error = ?error.to_string(), "a job failed");
            let pause = Duration::from_secs(1 << (row.attempts - 1).clamp(0, 12)).min(LONGEST_PAUSE);
            (!gives_up).then(|| app.clock.after(pause).millis())
        });
        // If this fails, the lease runs out, and the job is done again.
        let _ = app.store.reschedule_job(row.id, again).await;
    }
}
