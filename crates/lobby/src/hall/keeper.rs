//! What happens without anyone asking: beats, deadlines, looking for missed entries, and freeing memory.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use hexhall_protocol::{Message, Timestamp};
use hexhall_store::GameKey;
use tokio::time::{MissedTickBehavior, interval, sleep};

use super::Hall;
use super::table::{Signs, Table};
use crate::room::{Audience, Change};

const SECOND: Duration = Duration::from_secs(1);
/// A deadline gets its timer when it is nearer than this, which is longer than a sweep takes to come round.
const NEAR_MS: i64 = 2_000;
const DUE_POLL: Duration = Duration::from_secs(5);
const DUE_AT_ONCE: usize = 2_000;
/// A running game stays this many sweeps after its last follower, so a reload does not restart a claim's wait.
const LINGER: u32 = 60;
const TABLES_AT_ONCE: usize = 8;

impl Hall {
    pub(super) fn start_keepers(self: &Arc<Self>) {
        let hall = self.clone();
        self.spawn(async move { hall.crier.run().await });
        self.spawn(self.clone().keep_feed());
        self.spawn(self.clone().keep_beating());
        self.every(SECOND, |hall| async move { hall.sweep() });
        self.every(SECOND, Self::look_for_entries);
        self.every(DUE_POLL, Self::look_for_deadlines);
        self.start_news();
    }

    pub(super) fn every<F: Future<Output = ()> + Send>(
        self: &Arc<Self>,
        period: Duration,
        work: impl Fn(Arc<Self>) -> F + Send + 'static,
    ) {
        let hall = self.clone();
        self.spawn(async move {
            let mut ticks = interval(period);
            ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
            loop {
                ticks.tick().await;
                work(hall.clone()).await;
            }
        });
    }

    pub(super) fn tables_where(&self, wanted: impl Fn(&Signs) -> bool) -> Vec<Arc<Table>> {
        self.tables.lock().values().filter(|table| wanted(&table.signs.lock())).cloned().collect()
    }

    async fn keep_beating(self: Arc<Self>) {
        let (mut outages, mut failing) = (self.liveness.outages().len(), false);
        loop {
            sleep(if failing { SECOND / 4 } else { SECOND }).await;
            match self.liveness.beat().await {
                Err(error) if !failing => {
                    tracing::error!(error = ?error.to_string(), "games are paused until the database is back")
                }
                Ok(()) if failing => tracing::info!("the database is back"),
                _ => {}
            }
            failing = !self.liveness.is_fresh();
            let known = self.liveness.outages().len();
            if std::mem::replace(&mut outages, known) != known {
                self.spawn(self.clone().correct_clocks());
            }
        }
    }

    /// Followers have been counting down through the outage.
    async fn correct_clocks(self: Arc<Self>) {
        for table in self.tables_where(|signs| signs.timed && signs.running && signs.followed) {
            let mut held = table.held.lock().await;
            let _ = self.freshen(&table, &mut held).await;
            if let Some(room) = held.room.as_ref().filter(|room| room.is_ticking()) {
                let clocks = Message::Clocks {
                    game: table.id,
                    clocks_ms: self.with_context(|cx| room.clocks_now(cx)),
                };
                held.broadcast(&[(Audience::Everyone, clocks)], &self.crier);
            }
        }
    }

    /// Sets timers for near deadlines, sends the presence of crowded rooms, and drops unused rooms.
    fn sweep(self: &Arc<Self>) {
        let horizon = Timestamp::from_millis(Timestamp::now().millis() + NEAR_MS);
        let (mut near, mut crowded, mut dropped) = (Vec::new(), Vec::new(), Vec::new());
        self.tables.lock().retain(|_, table| {
            // Only the map hands out references, so under its lock this count cannot grow from one.
            let in_use = Arc::strong_count(table) > 1;
            let mut signs = table.signs.lock();
            signs.unused = if in_use { 0 } else { signs.unused + 1 };
            let is_near = signs.due.is_some_and(|due| due < horizon);
            if is_near {
                near.push(table.clone());
            }
            if signs.presence_changed {
                crowded.push(table.clone());
            }
            let keep =
                in_use || is_near || signs.presence_changed || (signs.running && signs.unused <= LINGER);
            if !keep {
                // Freed once the lock is released.
                dropped.push(table.clone());
            }
            keep
        });
        near.iter().for_each(|table| self.arm(table));
        let hall = self.clone();
        self.spawn(async move {
            for table in crowded {
                hall.send_presence(&table, &mut *table.held.lock().await);
            }
        });
    }

    /// Sets a timer for the table's deadline, if that is near and has none.
    pub(super) fn arm(self: &Arc<Self>, table: &Arc<Table>) {
        let mut signs = table.signs.lock();
        let Some(due) = signs.due.filter(|due| signs.armed.is_none_or(|armed| *due < armed)) else { return };
        if due.millis() - Timestamp::now().millis() > NEAR_MS {
            return;
        }
        signs.armed = Some(due);
        let (hall, table) = (self.clone(), table.clone());
        self.spawn(async move {
            sleep_until(due).await;
            let is_due = table.signs.lock().due.is_some_and(|due| due <= Timestamp::now());
            if is_due {
                hall.attend(&table, false).await;
            }
            let mut signs = table.signs.lock();
            signs.armed.take_if(|armed| *armed == due);
            // A deadline that stays overdue, as while the database is away, waits for the next sweep.
            if signs.due > Some(due) {
                drop(signs);
                hall.arm(&table);
            }
        });
    }

    /// Loads a game that has just started, in the background, so that its clock runs and a bot opens at once.
    pub(super) fn wake(self: &Arc<Self>, table: Arc<Table>) {
        let hall = self.clone();
        self.spawn(async move { hall.attend(&table, true).await });
    }

    /// Lets a flag that is due fall, and sets an overdue bot thinking.
    async fn attend(self: &Arc<Self>, table: &Arc<Table>, think_now: bool) {
        let mut held = table.held.lock().await;
        if self.change(table, &mut held, |_, _| Ok(Change::default())).await.is_err() {
            return;
        }
        let Some(room) = &held.room else { return };
        // An outage may have moved the deadline.
        let (due, bot_is_late) =
            self.with_context(|cx| (room.due(cx), room.bot_overdue_at(cx).is_some_and(|at| at <= cx.now)));
        table.signs.lock().due = due;
        if think_now || bot_is_late {
            self.think(table, &mut held);
        }
    }

    /// Finds entries that no news brought: another node's, or those of a commit that was given up on.
    async fn look_for_entries(self: Arc<Self>) {
        let may_lag = self.may_lag();
        let tables = self.tables_where(|signs| signs.followed && (may_lag || !signs.loaded));
        self.catch_up_if_behind(tables).await;
    }

    pub(super) async fn catch_up_if_behind(self: &Arc<Self>, tables: Vec<Arc<Table>>) {
        let keys: Vec<GameKey> = tables.iter().map(|table| GameKey::of(table.id)).collect();
        let Ok(lengths) = self.store.lengths(&keys).await else { return };
        let behind: Vec<_> = tables
            .into_iter()
            .filter(|table| {
                let signs = table.signs.lock();
                !signs.loaded || lengths.get(&GameKey::of(table.id)).is_none_or(|length| *length > signs.told)
            })
            .collect();
        let catch_up = |table: Arc<Table>| async move {
            drop(self.catch_up(&table, &mut *table.held.lock().await).await)
        };
        futures_util::stream::iter(behind).for_each_concurrent(TABLES_AT_ONCE, catch_up).await;
    }

    /// Finds the deadlines of games that are not in memory here, or whose copy here may be old.
    async fn look_for_deadlines(self: Arc<Self>) {
        let horizon =
            Timestamp::from_millis(Timestamp::now().millis() + DUE_POLL.as_millis() as i64 + NEAR_MS);
        let Ok(games) = self.store.due(horizon).await else { return };
        let is_kept = |game, length| {
            self.tables.lock().get(&game).is_some_and(|table| table.signs.lock().told >= length)
        };
        for (game, length, due) in
            games.into_iter().filter(|(game, length, _)| !is_kept(*game, *length)).take(DUE_AT_ONCE)
        {
            let hall = self.clone();
            self.spawn(async move {
                sleep_until(due).await;
                // Most often another node has taken a move since, and the game need not be loaded here.
                let key = GameKey::of(game);
                if hall.store.lengths(&[key]).await.is_ok_and(|lengths| lengths.get(&key) == Some(&length)) {
                    hall.attend(&hall.table(game), false).await;
                }
            });
        }
    }
}

async fn sleep_until(time: Timestamp) {
    // Both clocks round, so one more millisecond makes sure that the time has come.
    sleep(Duration::from_millis((time.millis() + 1 - Timestamp::now().millis()).try_into().unwrap_or(0)))
        .await;
}
