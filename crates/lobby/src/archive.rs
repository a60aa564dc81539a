//! Games as the database has them. Reading one replays its journal, so it shows only what is committed.

use futures_util::Stream;
use hexhall_protocol::{Refusal, Timestamp, Uuid};
use hexhall_store::{Entry, Filter, GameKey, Store};

use crate::room::{Context, People, Room, Stored};
use crate::{Limits, Pool, naming, unavailable};

/// A longer journal is replayed on the pool.
const SHORT_JOURNAL: usize = 200;
const GAMES_A_PAGE: u32 = 64;

/// Reads games without the hall.
#[derive(Clone)]
pub struct Archive {
    pub(crate) store: Store,
    pub(crate) pool: Pool,
}

/// The people whom these entries mention.
pub(crate) async fn read_people<'a>(
    store: &Store,
    entries: impl IntoIterator<Item = &'a Stored>,
) -> Result<People, Refusal> {
    let ids = entries.into_iter().flat_map(Stored::people).collect();
    store.players(ids).await.map_err(unavailable)
}

impl Archive {
    /// Long replays run on `pool`.
    pub fn new(store: Store, pool: Pool) -> Self {
        Self { store, pool }
    }

    /// The id that `name` is, or is the code of.
    pub async fn id_of(&self, name: &str) -> Result<Uuid, Refusal> {
        naming::resolve(&self.store, name).await
    }

    /// What `view` makes of the game with this id or code.
    pub async fn view<T: Send + 'static>(
        &self,
        name: &str,
        view: impl Fn(&Room, &Context<'_>) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let id = self.id_of(name).await?;
        self.view_all(vec![id], view).await?.pop().ok_or_else(naming::no_such_game)
    }

    /// The matching games as lines of JSON, newest first, a page at a time. Each page comes with its count.
    pub fn export(
        &self,
        filter: Filter,
        limit: Option<u32>,
    ) -> impl Stream<Item = Result<(Vec<u8>, usize), Refusal>> + Send + use<> {
        let start = (self.clone(), filter, limit.unwrap_or(u32::MAX));
        futures_util::stream::try_unfold(start, |(archive, mut filter, left)| async move {
            let page = archive.store.games(&filter, left.min(GAMES_A_PAGE)).await.map_err(unavailable)?;
            let Some(last) = page.last() else { return Ok(None) };
            filter.before = Some(GameKey::of(last.id));
            let line = |room: &Room, cx: &Context<'_>| {
                let mut line = serde_json::to_vec(&room.exported(cx)).unwrap_or_default();
                line.push(b'\n');
                line
            };
            let lines = archive.view_all(page.iter().map(|game| game.id).collect(), line).await?;
            Ok(Some(((lines.concat(), lines.len()), (archive, filter, left.saturating_sub(GAMES_A_PAGE)))))
        })
    }

    /// Leaves out the ids that have no game.
    pub(crate) async fn view_all<T: Send + 'static>(
        &self,
        ids: Vec<Uuid>,
        view: impl Fn(&Room, &Context<'_>) -> T + Send + 'static,
    ) -> Result<Vec<T>, Refusal> {
        let journals = self.store.journals(&ids).await.map_err(unavailable)?;
        // An imported game is one long entry.
        let weight: usize = journals.iter().flatten().map(|entry| 1 + entry.body.len() / 64).sum();
        let parse = move || {
            journals.iter().map(|entries: &Vec<Entry>| Stored::parse(entries)).collect::<Result<Vec<_>, _>>()
        };
        let journals = self.work(weight, parse).await?.map_err(unavailable)?;
        let people = read_people(&self.store, journals.iter().flatten()).await?;
        let has_clock = journals.iter().any(|journal| Room::may_be_ticking(journal));
        let outages = if has_clock { self.store.outages().await.map_err(unavailable)? } else { Vec::new() };
        let replay = move || {
            let cx = Context { now: Timestamp::now(), outages: &outages, limits: &Limits::default() };
            let mut views = Vec::new();
            for (id, journal) in ids.iter().zip(&journals).filter(|(_, journal)| !journal.is_empty()) {
                let (room, _) = Room::replay(journal, &people, u32::MAX, &cx).map_err(unavailable)?;
                views.extend((room.summary().id == *id).then(|| view(&room, &cx)));
            }
            Ok(views)
        };
        self.work(weight, replay).await?
    }

    async fn work<T: Send + 'static>(
        &self,
        weight: usize,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        if weight <= SHORT_JOURNAL { Ok(work()) } else { self.pool.run(work).await }
    }
}
