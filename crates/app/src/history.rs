//! Games as the database has them. Reading one replays its journal, so it shows only what is committed.

use futures_util::Stream;
use hexhall_lobby::naming::{self, RANDOM};
use hexhall_lobby::{Error, Pool, StartError, WallClock, rows};
use hexhall_protocol::rest::{GamePage, MoveList};
use hexhall_protocol::{ErrorCode, Refusal, Uuid};
use hexhall_room::stored::Entry;
use hexhall_room::{Context, Limits, Outage, Room};
use hexhall_store::{GameKey, Store, Viewer};
use serde::Serialize;

use crate::query::{GameQuery, cursor};

/// A longer journal is replayed on the pool.
const SHORT_JOURNAL: usize = 200;
const USUAL_PAGE: u32 = 50;
const LARGEST_PAGE: u32 = 1_000;
const EXPORTED_AT_ONCE: u32 = 64;

/// Reads games and players, on connections and threads that play does not need.
#[derive(Clone)]
pub struct History {
    pub(crate) store: Store,
    pub(crate) pool: Pool,
    pub(crate) clock: WallClock,
}

/// A form in which a game can be had. A number is a `ply`, to show the game as it was then.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "these are the routes under `/games/{id}`")]
pub enum Format {
    State(Option<u32>),
    Moves,
    Sgf,
    Pgn,
    HexWorld,
    Svg(Option<u32>),
}

/// A game in some [`Format`].
#[derive(Debug, Clone)]
pub struct Document {
    /// The text.
    pub text: String,
    /// Whether the game is finished or aborted.
    pub is_over: bool,
}

impl History {
    pub(crate) fn new(store: &Store, pool: Pool, clock: WallClock) -> Self {
        Self { store: store.for_history(), pool, clock }
    }

    /// For a command that works on a database.
    pub fn open(store: &Store) -> Result<Self, StartError> {
        Ok(Self::new(store, Pool::new("history", 2, usize::MAX)?, WallClock::default()))
    }

    /// The game with this id or code.
    pub async fn game(&self, name: &str, format: Format) -> Result<Document, Error> {
        let game = naming::resolve(&self.store, name).await?;
        let mut documents = self.replay(vec![game], move |room, cx| document(room, format, cx)).await?;
        Ok(documents.pop().ok_or_else(naming::no_such_game)???)
    }

    /// A page of the matching games, newest first.
    pub async fn games(&self, query: &GameQuery, viewer: Viewer) -> Result<GamePage, Error> {
        let (filter, limit) = query.filter(viewer)?;
        let limit = limit.unwrap_or(USUAL_PAGE).min(LARGEST_PAGE);
        let mut found = self.store.games(&filter, limit + 1).await?;
        let has_more = found.len() > limit as usize;
        found.truncate(limit as usize);
        let mut games = Vec::with_capacity(found.len());
        for (summary, row) in rows::summaries(&self.store, &found).await?.into_iter().zip(&found) {
            match summary {
                Ok(summary) => games.push(summary),
                // The journal is the truth, so a summary that cannot be read hides no game.
                Err(error) => {
                    error.log();
                    games.extend(
                        self.replay(vec![row.id], |room, _| room.summary().clone())
                            .await?
                            .into_iter()
                            .flatten(),
                    );
                }
            }
        }
        Ok(GamePage::new(games, found.last().filter(|_| has_more).map(|row| cursor(row.id))))
    }

    /// The matching games as lines of JSON, newest first, a page at a time. Each page comes with its count.
    pub fn export(
        &self,
        query: &GameQuery,
        viewer: Viewer,
    ) -> Result<impl Stream<Item = Result<(String, usize), Error>> + Send + use<>, Error> {
        let (filter, limit) = query.filter(viewer)?;
        let start = (self.clone(), filter, limit.unwrap_or(u32::MAX));
        Ok(futures_util::stream::try_unfold(start, |(history, mut filter, left)| async move {
            let page = history.store.games(&filter, left.min(EXPORTED_AT_ONCE)).await?;
            let Some(last) = page.last() else { return Ok(None) };
            filter.before = Some(GameKey::of(last.id));
            let games = page.iter().map(|game| game.id).collect();
            let lines = history.replay(games, |room, cx| json(&room.exported(cx)) + "\n").await?;
            let count = lines.len();
            let text = lines.into_iter().collect::<Result<String, Error>>()?;
            Ok(Some(((text, count), (history, filter, left.saturating_sub(EXPORTED_AT_ONCE)))))
        }))
    }

    /// What `view` makes of each game, or the damage to it. It leaves out the ids that have no game.
    pub(crate) async fn replay<T: Send + 'static>(
        &self,
        games: Vec<Uuid>,
        view: impl Fn(&Room, &Context<'_>) -> T + Send + 'static,
    ) -> Result<Vec<Result<T, Error>>, Error> {
        let journals = self.store.journals(&games, 0).await?;
        // An imported game is one long entry.
        let weight: usize = journals.iter().flatten().map(|event| 1 + event.body.len() / 64).sum();
        let read = move || {
            let found = games.into_iter().zip(journals).filter(|(_, events)| !events.is_empty());
            found
                .map(|(game, events)| Ok((game, rows::entries(game, &events)?)))
                .collect::<Vec<Result<_, Error>>>()
        };
        let journals = self.work(weight, read).await?;
        let readable = || journals.iter().flatten().map(|(_, entries)| entries);
        let people = readable().flatten().flat_map(Entry::people).collect();
        let has_clock = readable().any(|entries| Room::may_be_ticking(entries));
        let people = rows::people(&self.store, people).await?;
        let outages = if has_clock { self.store.outages().await? } else { Vec::new() };
        let (outages, clock): (Vec<_>, _) =
            (outages.into_iter().map(rows::outage).collect(), self.clock.clone());
        let replay = move || {
            with_context(&clock, &outages, |cx| {
                let replay = |journal: Result<(Uuid, Vec<Entry>), Error>| {
                    let (game, entries) = journal?;
                    let (room, _) = Room::replay(&entries, &people, u32::MAX, cx)
                        .map_err(|damage| Error::Damaged(game, damage))?;
                    Ok((room.summary().id == game).then(|| view(&room, cx)))
                };
                journals.into_iter().filter_map(|journal| replay(journal).transpose()).collect()
            })
        };
        self.work(weight, replay).await
    }

    async fn work<T: Send + 'static>(
        &self,
        weight: usize,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        if weight <= SHORT_JOURNAL { Ok(work()) } else { self.pool.run(work).await }
    }
}

/// For rooms that take no commands, and so meet no limit.
pub(crate) fn with_context<T>(
    clock: &WallClock,
    outages: &[Outage],
    work: impl FnOnce(&Context<'_>) -> T,
) -> T {
    work(&Context::new(clock.now(), outages, &Limits::default(), RANDOM))
}

fn document(room: &Room, format: Format, cx: &Context<'_>) -> Result<Document, Refusal> {
    let state = |ply: Option<u32>| room.state_at(ply.unwrap_or(room.summary().plies), cx);
    let unwritable =
        |error: hexhall_records::WriteError| Refusal::new(ErrorCode::BadRequest, error.to_string());
    let text = match format {
        Format::State(ply) => json(&state(ply)?),
        Format::Moves => json(&MoveList::new(room.played())),
        Format::Sgf => hexhall_records::sgf(&room.exported(cx)).map_err(unwritable)?,
        Format::Pgn => hexhall_records::pgn(&room.exported(cx)).map_err(unwritable)?,
        Format::HexWorld => hexhall_records::hexworld(&room.exported(cx)).map_err(unwritable)?,
        Format::Svg(ply) => hexhall_records::svg(&state(ply)?),
    };
    Ok(Document { text, is_over: room.summary().status.is_over() })
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
