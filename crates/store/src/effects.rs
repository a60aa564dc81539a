//! The rows that share a transaction with a game's events, or with a moderator's act.

use std::collections::HashSet;

use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use uuid::Uuid;

use crate::accounts::{self, NewGuest};
use crate::error::Result;
use crate::inbox::{self, NoticeRow};
use crate::jobs::{self, JobRow};
use crate::ratings::{self, NewRating};
use crate::reports::LogRow;
use crate::store::Store;
use crate::tournaments::{self, TournamentAppend};
use crate::writer::Transaction;
use crate::{moderation, seeks};

/// One such row.
#[derive(Debug, Clone)]
pub enum Effect {
    /// It conflicts if a registered name looks like the guest's.
    Guest(NewGuest),
    /// It conflicts if the player's rating already rests on that many games.
    Rating(NewRating),
    /// Work to do afterwards.
    Job(JobRow),
    /// A notice, and a job that is stored only if its player has a subscription to Web Push.
    Notice(Box<NoticeRow>, Option<JobRow>),
    /// Removes the seek with this id. It conflicts if that has gone.
    TakeSeek(Uuid),
    /// Blanks the event of this game that has this number, and an author.
    EraseEvent(Uuid, u32),
    /// An entry of the moderation log.
    Log(LogRow),
    /// A step of a tournament.
    Tournament(Box<TournamentAppend>),
    /// Makes this tournament due.
    WakeTournament(Uuid),
}

/// What this process has committed, for its own background tasks. Those of other processes find it by polling.
#[derive(Default)]
pub(crate) struct Signals {
    work: watch::Sender<()>,
    notified: Mutex<HashSet<Uuid>>,
    has_notices: Notify,
}

/// A part of some effects that is signalled once they are committed.
pub(crate) struct Pending {
    has_work: bool,
    notified: Vec<Uuid>,
}

impl Pending {
    pub fn of(effects: &[Effect]) -> Self {
        let mut pending = Self { has_work: false, notified: Vec::new() };
        for effect in effects {
            match effect {
                Effect::Notice(notice, _) => pending.notified.push(notice.player),
                Effect::Job(_) | Effect::Tournament(_) | Effect::WakeTournament(_) => pending.has_work = true,
                _ => {}
            }
        }
        pending
    }

    pub fn signal(self, signals: &Signals) {
        if self.has_work {
            signals.work.send_replace(());
        }
        if !self.notified.is_empty() {
            signals.notified.lock().extend(self.notified);
            signals.has_notices.notify_one();
        }
    }
}

/// Writes them with a statement or a few for each table.
pub(crate) async fn write(tx: &mut Transaction<'_>, effects: &[&Effect]) -> Result<()> {
    let (mut guests, mut ratings, mut jobs, mut notices) = (vec![], vec![], vec![], vec![]);
    let (mut seeks, mut log, mut steps, mut woken) = (vec![], vec![], vec![], vec![]);
    for effect in effects {
        match effect {
            Effect::Guest(guest) => guests.push(guest),
            Effect::Rating(rating) => ratings.push(rating),
            Effect::Job(job) => jobs.push(job),
            Effect::Notice(notice, push) => notices.push((&**notice, push.as_ref())),
            Effect::TakeSeek(seek) => seeks.push(*seek),
            Effect::EraseEvent(game, n) => moderation::erase_event(tx, *game, *n).await?,
            Effect::Log(entry) => log.push(entry),
            Effect::Tournament(step) => steps.push(&**step),
            Effect::WakeTournament(id) => woken.push(*id),
        }
    }
    // Nodes that lock rows in the same order cannot deadlock.
    ratings.sort_by_key(|rating| rating.player);
    seeks.sort_unstable();
    accounts::add_guests(tx, &guests).await?;
    ratings::put(tx, &ratings).await?;
    seeks::take(tx, &seeks).await?;
    tournaments::add(tx, &steps, woken).await?;
    inbox::add(tx, &notices).await?;
    jobs::add(tx, &jobs).await?;
    execute_for_rows!(
        tx,
        "INSERT INTO moderation_log (id, at, actor, action, player, game) ",
        log,
        |entry| [entry.id, entry.at, entry.actor, &entry.action, entry.player, entry.game],
        ""
    );
    Ok(())
}

impl Store {
    /// Changes whenever this process has committed a job, or made a tournament due.
    pub fn work_added(&self) -> watch::Receiver<()> {
        self.shared.signals.work.subscribe()
    }

    /// Waits until this process has committed notices, and gives their players. It is for one caller.
    pub async fn notified_players(&self) -> HashSet<Uuid> {
        self.shared.signals.has_notices.notified().await;
        std::mem::take(&mut self.shared.signals.notified.lock())
    }

    pub(crate) async fn commit_with(&self, mut tx: Transaction<'_>, effects: &[Effect]) -> Result<()> {
        write(&mut tx, &Vec::from_iter(effects)).await?;
        tx.commit().await.map(|()| Pending::of(effects).signal(&self.shared.signals))
    }
}
