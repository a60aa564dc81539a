//! A running server's parts, put together.

use std::collections::HashSet;
use std::sync::Arc;

use hexhall_lobby::{Pool, Rooms, Settings, StartError, Supervisor, WallClock};
use hexhall_protocol::{ErrorCode, Refusal, Uuid};
use hexhall_store::{Meta, OpenError, Role, Store};
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use crate::access::AccessKey;
use crate::accounts::Accounts;
use crate::address::Address;
use crate::config::Config;
use crate::history::History;
use crate::inbox::{Inboxes, NoticeHook};
use crate::invalidations::Invalidations;
use crate::limits::{Limits, Permit};
use crate::members::OnlineElsewhere;
use crate::push::Push;
use crate::ratings::RatingHook;
use crate::sockets::Sockets;
use crate::study::{self, Engine};
use crate::tournaments::{TournamentHook, Tournaments};
use crate::webhooks::{WebhookHook, Webhooks};
use crate::{jobs, privacy};

/// Imports take turns step by step, and leave the history's other connections to searches.
const IMPORT_STEPS_AT_ONCE: usize = 2;
const MOST_WAITING_JOBS: usize = 256;

/// What every connection shares.
pub struct App {
    /// The host's settings.
    pub config: Config,
    /// Guests, logins and passwords.
    pub accounts: Accounts,
    /// Games and players as the database has them.
    pub history: History,
    /// Players' notices.
    pub inboxes: Arc<Inboxes>,
    /// The games in memory.
    pub rooms: Arc<Rooms>,
    /// The open sockets.
    pub sockets: Arc<Sockets>,
    /// The database.
    pub store: Store,
    /// Runs the background tasks.
    pub supervisor: Supervisor,
    pub(crate) clock: WallClock,
    pub(crate) limits: Arc<Limits>,
    pub(crate) invalidations: Arc<Invalidations>,
    pub(crate) import_steps: Semaphore,
    pub(crate) online_elsewhere: OnlineElsewhere,
    /// The ids of the seeks whose sockets are on this node.
    pub(crate) own_seeks: Mutex<HashSet<Uuid>>,
    pub(crate) engine: Engine,
    pub(crate) push: Push,
    pub(crate) tournaments: Tournaments,
    pub(crate) webhooks: Arc<Webhooks>,
}

impl App {
    /// Opens the database that the settings name, to serve it.
    pub async fn open_store(config: &Config) -> Result<Store, OpenError> {
        Store::open(&config.database, if config.nats.is_some() { Role::Node } else { Role::Server }).await
    }

    /// Starts the games' clocks and the other background tasks, on this runtime.
    pub async fn start(config: Config, store: Store, clock: WallClock) -> Result<Arc<Self>, StartError> {
        store.set_meta(&[(Meta::CopiedTo, None), (Meta::Url, Some(&config.url()))]).await?;
        let key = privacy::apply_settings(&store, &config).await?;
        let (supervisor, last_invalidation) = (Supervisor::default(), store.last_invalidation().await?);
        // Read again, as another node may have replaced it before that invalidation.
        let key = store.meta(Meta::AccessKey).await?.or(key);
        let key = Arc::new(AccessKey::new(key.as_deref(), config.key_guesses_per_minute.get()));
        let (push, webhooks) = (Push::open(&store, &config).await?, Arc::new(Webhooks::new(config.url())));
        webhooks.reload(&store).await?;
        study::add_starter_puzzles(&store).await?;
        let settings = Settings {
            limits: config.game_limits(),
            followed_games: config.limit(config.followed_games_per_socket),
            nats: config.nats.clone(),
            clock: clock.clone(),
            hooks: vec![
                Box::new(RatingHook(store.clone())),
                Box::new(NoticeHook),
                Box::new(WebhookHook(webhooks.clone())),
                Box::new(TournamentHook),
            ],
            supervisor: supervisor.clone(),
        };
        let rooms = Rooms::open(store.clone(), settings).await?;
        let (limits, sockets) = (Arc::new(Limits::new(&config)), Arc::<Sockets>::default());
        let invalidations = Arc::new(Invalidations::new(
            store.clone(),
            rooms.clone(),
            sockets.clone(),
            key.clone(),
            webhooks.clone(),
            last_invalidation,
        ));
        supervisor.supervise("invalidations", invalidations.clone().follow());
        supervisor.supervise("rate limits", limits.clone().forget_idle_keys());
        let threads = std::thread::available_parallelism().map_or(2, |cores| cores.get().clamp(2, 8));
        let app = Arc::new(Self {
            accounts: Accounts {
                store: store.clone(),
                pool: Pool::new("password", threads, MOST_WAITING_JOBS)?,
                key,
                limits: limits.clone(),
                invalidations: invalidations.clone(),
                name_length: config.name_length as usize,
            },
            history: History::new(&store, Pool::new("history", threads, MOST_WAITING_JOBS)?, clock.clone()),
            import_steps: Semaphore::new(IMPORT_STEPS_AT_ONCE),
            inboxes: Arc::new(Inboxes::new(store.clone())),
            online_elsewhere: OnlineElsewhere::default(),
            own_seeks: Mutex::default(),
            tournaments: Tournaments::default(),
            engine: Engine::new(&config)?,
            push,
            webhooks,
            config,
            rooms,
            sockets,
            store,
            supervisor,
            clock,
            limits,
            invalidations,
        });
        app.start_tasks();
        Ok(app)
    }

    fn start_tasks(self: &Arc<Self>) {
        let (supervisor, node) = (&self.supervisor, self.rooms.node());
        for queue in jobs::QUEUES {
            supervisor.supervise("jobs", queue.work(self.clone()));
        }
        supervisor.supervise("notices", self.inboxes.clone().deliver_committed());
        supervisor.supervise("stored notices", self.inboxes.clone().poll(node.is_some()));
        supervisor.supervise("seeks", self.clone().pair_seeks());
        supervisor.supervise("tournaments", self.clone().run_tournaments());
        if self.engine.pool().is_ok() {
            supervisor.supervise("reviews", jobs::REVIEWS.work(self.clone()));
            supervisor.supervise("puzzles", self.clone().search_for_puzzles());
        }
        if let Some(node) = node {
            supervisor.supervise("online", self.clone().write_online(node));
        }
    }

    /// Whether it has an access key.
    pub fn is_private(&self) -> bool {
        self.accounts.key.is_private()
    }

    /// Says why the server cannot take moves, if it cannot.
    pub fn check_ready(&self) -> Result<(), Refusal> {
        let why = match self.supervisor.failed() {
            Some(task) => format!("the background task `{task}` has ended; restart the server"),
            None if self.sockets.are_closing() => "the server is stopping".into(),
            None if !self.rooms.can_commit() => "the database does not take writes".into(),
            None => return Ok(()),
        };
        Err(Refusal::new(ErrorCode::Unavailable, why))
    }

    /// Counts an HTTP connection against its address, for as long as the permit lives.
    pub fn admit_connection(&self, from: Address) -> Result<Permit<Address>, Refusal> {
        self.limits.connections.take(from)
    }

    /// The same for a socket.
    pub fn admit_socket(&self, from: Address) -> Result<Permit<Address>, Refusal> {
        self.limits.sockets.take(from)
    }

    /// The same for an export.
    pub fn admit_export(&self, from: Address) -> Result<Permit<Address>, Refusal> {
        self.limits.running_exports.take(from)
    }

    /// Counts a PNG, which costs far more than any other form of a game.
    pub fn admit_picture(&self, from: Address) -> Result<(), Refusal> {
        self.limits.pictures.spend(from)
    }

    /// Closes every socket with 1012, and stops the clocks. The store is closed apart, once requests have ended.
    pub async fn stop(&self) {
        self.sockets.close_all();
        self.rooms.close().await;
    }
}
